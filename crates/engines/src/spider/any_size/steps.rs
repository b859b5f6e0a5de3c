//! Lists a position's moves: first those that make progress, then the row from the stock, then the rest.

use super::run::Laid;
use super::{AnySizeSpider, Step, seats};
use crate::any_size::staged_moves::{LOOKED_AT, MOST_PROMISING, Page};

/// What a step achieves, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Discards,
    JoinsItsSuit,
    /// Takes a run off the floor or a wrong rank, or turns a card up, and puts the run on another suit.
    Seats,
    /// The same, but into an empty column.
    Uncovers,
    Deals,
    /// Could be taken back at once, with nothing gained.
    Idle,
}

/// Where cards can go.
struct Targets {
    /// The rank that each column with cards takes, and the column; sorted.
    seats: Vec<(u32, usize)>,
    empty: Vec<usize>,
    /// Whether the order of the columns plays no part.
    twins: bool,
}

impl AnySizeSpider {
    pub(super) fn list_steps(&self, steps: &mut Vec<Step>) {
        if self.cuts.seats && self.page.is_none() && seats::is_lost(self) {
            return;
        }
        let targets = self.targets();
        let (mut rated, next) = match self.page {
            Some(page) => page.of(self.rated_steps(&targets, true)),
            None if self.cuts.staged_moves => (self.promising_steps(&targets), Some(Page::FIRST)),
            None => (self.rated_steps(&targets, true).collect(), None),
        };
        rated.sort_unstable();
        steps.extend(rated.into_iter().map(|(_, step)| step).chain(next.map(Step::TurnTo)));
    }

    fn targets(&self) -> Targets {
        let mut seats: Vec<_> = self.columns.tops().map(|(column, top)| (top.run.seat(), column)).collect();
        seats.sort_unstable();
        let twins = self.cuts.twin_piles && !self.has_stock();
        let empty = (0..self.columns.count()).filter(|&at| self.columns.top(at).is_none());
        Targets { seats, empty: empty.take(if twins { 1 } else { usize::MAX }).collect(), twins }
    }

    fn promising_steps(&self, targets: &Targets) -> Vec<(Merit, Step)> {
        let looked_at = self.rated_steps(targets, false).take(LOOKED_AT);
        let mut rated: Vec<_> = looked_at.filter(|&(merit, _)| merit != Merit::Idle).collect();
        if rated.len() > MOST_PROMISING {
            rated.select_nth_unstable(MOST_PROMISING);
            rated.truncate(MOST_PROMISING);
        }
        rated
    }

    /// Moves that split a face-up run are all idle, and are left out unless `splits`.
    fn rated_steps(&self, targets: &Targets, splits: bool) -> impl Iterator<Item = (Merit, Step)> {
        let may_deal = self.has_stock() && (targets.empty.is_empty() || self.rules.deal_on_empty());
        let from_columns = self.columns.tops().flat_map(move |(from, top)| {
            let discard = self.ends_in_whole_suit(from).then_some(Step::Discard { from: from as u32 });
            let shifts = targets.for_run(top, if splits { 1 } else { top.movable() }).map(move |(to, count)| {
                (self.merit(from, top, to, count), Step::Shift { from: from as u32, to: to as u32, count })
            });
            discard.map(|step| (Merit::Discards, step)).into_iter().chain(shifts)
        });
        may_deal.then_some((Merit::Deals, Step::Deal)).into_iter().chain(from_columns)
    }

    fn merit(&self, from: usize, top: Laid, to: usize, count: u32) -> Merit {
        let (target, whole_run) = (self.columns.top(to), count == top.run.length);
        if whole_run && target.is_some_and(|target| target.run.suit == top.run.suit) {
            return Merit::JoinsItsSuit;
        }
        let turns_up = top.face_down > 0 && top.height - count == top.face_down;
        let support = self.columns.downwards(from).nth(1);
        let unseated = whole_run && support.is_none_or(|support| support.run.seat() != top.run.head);
        match target {
            _ if !turns_up && !unseated => Merit::Idle,
            Some(_) => Merit::Seats,
            None if count == top.height => Merit::Idle,
            None => Merit::Uncovers,
        }
    }
}

impl Targets {
    /// Each column that takes at least `least` cards of this run, and how many.
    fn for_run(&self, top: Laid, least: u32) -> impl Iterator<Item = (usize, u32)> {
        let (most, below) = (top.movable(), top.run.seat());
        let fitting = self.seats[self.seats.partition_point(|seat| seat.0 < below + least)..].iter();
        let seated = fitting.take_while(move |seat| seat.0 <= below + most).map(move |&(rank, to)| (to, rank - below));
        // A whole column moved into an empty one only changes places with it.
        let most_to_floor = most - u32::from(self.twins && most == top.height);
        seated.chain(self.empty.iter().flat_map(move |&to| (least..=most_to_floor).map(move |count| (to, count))))
    }
}
