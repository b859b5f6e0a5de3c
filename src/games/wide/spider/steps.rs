//! Lists a position's moves: first those that make progress, then the row from the stock, then the rest.

use super::run::Laid;
use super::{Step, WideSpider, seats};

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

impl WideSpider {
    pub(super) fn list_steps(&self, steps: &mut Vec<Step>) {
        if self.cuts.seats && !self.others_only && seats::is_lost(self) {
            return;
        }
        let mut rated = self.rated_steps(self.others_only || !self.cuts.put_off);
        if self.others_only {
            rated.retain(|&(merit, _)| merit == Merit::Idle);
        } else if self.cuts.put_off {
            rated.retain(|&(merit, _)| merit != Merit::Idle);
            rated.push((Merit::Idle, Step::Others));
        }
        rated.sort_unstable();
        steps.extend(rated.into_iter().map(|(_, step)| step));
    }

    /// Moves that split a face-up run are all idle, and are left out unless `splits`.
    fn rated_steps(&self, splits: bool) -> Vec<(Merit, Step)> {
        let mut seats: Vec<_> = self.columns.tops().map(|(column, top)| (top.run.seat(), column)).collect();
        seats.sort_unstable();
        let mut empty: Vec<_> = (0..self.columns.count()).filter(|&at| self.columns.top(at).is_none()).collect();
        let mut rated = Vec::new();
        if self.has_stock() && (empty.is_empty() || self.rules.deal_on_empty()) {
            rated.push((Merit::Deals, Step::Deal));
        }
        let twins = self.cuts.twin_piles && !self.has_stock();
        if twins {
            empty.truncate(1);
        }
        for (from, top) in self.columns.tops() {
            if self.ends_in_whole_suit(from) {
                rated.push((Merit::Discards, Step::Discard { from: from as u32 }));
            }
            let (least, most, below) = (if splits { 1 } else { top.movable() }, top.movable(), top.run.seat());
            let fitting = seats[seats.partition_point(|seat| seat.0 < below + least)..].iter();
            let seated = fitting.take_while(|seat| seat.0 <= below + most).map(|&(rank, to)| (to, rank - below));
            let floored = empty.iter().flat_map(|&to| (least..=most).map(move |count| (to, count)));
            // A whole column moved into an empty one only changes places with it.
            for (to, count) in seated.chain(floored.filter(|&(_, count)| !twins || count < top.height)) {
                let step = Step::Shift { from: from as u32, to: to as u32, count };
                rated.push((self.merit(from, top, to, count), step));
            }
        }
        rated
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
