//! A relaxation that ignores the order of the stock: can one foundation, the runner, get as far as its king?
//!
//! The stock's cards are all in hand, so none is ever parked. The other foundations only help, by clearing cards off
//! the piles, and any number of them may use the same card. But none may use a card that the runner takes. So all that
//! is left to choose is which copy of each rank the runner takes, and the search tries each in turn.
//!
//! A sweep plays everything that the choices so far allow, and where nothing is chosen lets the runner clear every
//! uncovered copy. By induction over its moves, any real play that agrees with the choices uncovers no card sooner than
//! the sweep does. So the runner's copy of a rank is among those that the sweep has uncovered when it gets there.

use smallvec::SmallVec;

use super::foundations::Foundations;
use crate::any_size::work_limit::{GaveUp, WorkMeter};

/// Which card of a rank the runner takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Hand,
    /// An index into [`StockInHand::cards`].
    Pile(u32),
}

/// The runner's claim on a rank.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Earmark {
    /// It has passed the rank, or may yet take any of several copies.
    None,
    /// There is one copy, and the runner needs it.
    Sole,
    Chosen(Origin),
}

/// What a sweep has found out about a rank.
#[derive(Clone, Default)]
struct RankProgress {
    /// A helper has come to this rank.
    wanted: bool,
    /// A copy that helpers may use is in hand or uncovered.
    offered: bool,
    uncovered: SmallVec<[u32; 4]>,
    waiting: SmallVec<[u32; 4]>,
}

enum Task {
    /// The card is off its pile.
    Clear(u32),
    Uncover(u32),
    Want {
        helper: u32,
        rank: u32,
    },
}

enum SweepEnd {
    Stuck,
    /// Some choices turned out to be forced, and were made.
    Narrowed,
    /// The first rank that is still open, and the copies to choose from.
    Open(u32, Vec<Origin>),
    Finished,
}

/// Ends each pile in [`StockInHand::cards`].
const FLOOR: u32 = 0;

pub(super) struct StockInHand<'a> {
    foundations: &'a Foundations,
    /// The piles one after another, each from its top.
    cards: Vec<u32>,
    tops: Vec<u32>,
    /// These four are indexed by rank.
    in_hand: Vec<u32>,
    copies: Vec<u32>,
    claims: Vec<Earmark>,
    seen: Vec<RankProgress>,
    /// The ranks with a chosen copy, in the order of choosing.
    chosen: Vec<u32>,
    cleared: Vec<bool>,
    tasks: Vec<Task>,
}

impl<'a> StockInHand<'a> {
    pub(super) fn new(
        foundations: &'a Foundations,
        hand: &[u32],
        piles: impl Iterator<Item = impl Iterator<Item = u32>>,
    ) -> StockInHand<'a> {
        let (mut cards, mut tops) = (Vec::new(), Vec::new());
        for pile in piles {
            tops.push(cards.len() as u32);
            cards.extend(pile.chain([FLOOR]));
        }
        let mut in_hand = vec![0; foundations.ranks() as usize + 1];
        hand.iter().for_each(|&rank| in_hand[rank as usize] += 1);
        let mut copies = in_hand.clone();
        cards.iter().for_each(|&rank| copies[rank as usize] += 1);
        let (claims, seen, chosen, cleared, tasks) = Default::default();
        StockInHand { foundations, cards, tops, in_hand, copies, claims, seen, chosen, cleared, tasks }
    }

    /// The least work of a sweep.
    pub(super) fn size(&self) -> usize {
        self.cards.len() + self.copies.len() + self.foundations.wants().len()
    }

    /// The ranks that a foundation needs before its king.
    fn route(&self, runner: u32) -> impl Iterator<Item = u32> + use<'a> {
        let foundations = self.foundations;
        let ranks = std::iter::successors(foundations.next(runner), move |&rank| Some(foundations.after(runner, rank)));
        ranks.take_while(|&rank| rank != foundations.ranks())
    }

    pub(super) fn can_finish(&mut self, runner: u32, meter: &mut WorkMeter<'_>) -> Result<bool, GaveUp> {
        if let Some(missing) = self.route(runner).position(|rank| self.copies[rank as usize] == 0) {
            return meter.charge(missing).map(|()| false);
        }
        self.claims = vec![Earmark::None; self.copies.len()];
        self.chosen.clear();
        for rank in self.route(runner).filter(|&rank| self.copies[rank as usize] == 1) {
            self.claims[rank as usize] = Earmark::Sole;
        }
        // Each choice that is still to be tried, with how many choices come before it.
        let mut untried: Vec<(usize, u32, Origin)> = Vec::new();
        loop {
            match self.sweep(runner, meter)? {
                SweepEnd::Finished => return Ok(true),
                SweepEnd::Narrowed => continue,
                SweepEnd::Open(rank, sources) => {
                    untried.extend(sources.into_iter().map(|s| (self.chosen.len(), rank, s)))
                }
                SweepEnd::Stuck => {}
            }
            let Some((kept, rank, source)) = untried.pop() else { return Ok(false) };
            self.chosen.drain(kept..).for_each(|rank| self.claims[rank as usize] = Earmark::None);
            self.choose(rank, source);
        }
    }

    fn choose(&mut self, rank: u32, source: Origin) {
        self.claims[rank as usize] = Earmark::Chosen(source);
        self.chosen.push(rank);
    }

    fn sweep(&mut self, runner: u32, meter: &mut WorkMeter<'_>) -> Result<SweepEnd, GaveUp> {
        meter.charge(self.size())?;
        self.start_sweep(runner);
        let (chosen_before, mut open) = (self.chosen.len(), None);
        for rank in self.route(runner) {
            self.let_helpers_play(meter)?;
            let (at, claim) = (rank as usize, self.claims[rank as usize]);
            let parked = self.seen[at].uncovered.iter().map(|&card| Origin::Pile(card));
            let sources: SmallVec<[Origin; 4]> = (parked.chain((self.in_hand[at] > 0).then_some(Origin::Hand)))
                .filter(|&source| !matches!(claim, Earmark::Chosen(chosen) if chosen != source))
                .collect();
            match *sources {
                [] => return Ok(SweepEnd::Stuck),
                [only] if claim == Earmark::None => self.choose(rank, only),
                [_, _, ..] if open.is_none() => open = Some(SweepEnd::Open(rank, sources.to_vec())),
                _ => {}
            }
            for source in sources {
                if let Origin::Pile(card) = source {
                    self.tasks.push(Task::Clear(card));
                }
            }
        }
        Ok(if self.chosen.len() > chosen_before { SweepEnd::Narrowed } else { open.unwrap_or(SweepEnd::Finished) })
    }

    fn start_sweep(&mut self, runner: u32) {
        self.seen.clear();
        self.seen.extend(self.in_hand.iter().zip(&self.claims).map(|(&in_hand, claim)| {
            let claimed = u32::from(matches!(claim, Earmark::Sole | Earmark::Chosen(Origin::Hand)));
            RankProgress { offered: in_hand > claimed, ..RankProgress::default() }
        }));
        self.cleared.clear();
        self.cleared.resize(self.cards.len(), false);
        let helpers = self.foundations.wants().iter().filter(|want| want.1 != runner);
        self.tasks.clear();
        self.tasks.extend(helpers.map(|&(rank, helper)| Task::Want { helper, rank }));
        self.tasks.extend(self.tops.iter().map(|&card| Task::Uncover(card)));
    }

    fn let_helpers_play(&mut self, meter: &mut WorkMeter<'_>) -> Result<(), GaveUp> {
        while let Some(task) = self.tasks.pop() {
            meter.charge(1)?;
            match task {
                Task::Clear(card) if std::mem::replace(&mut self.cleared[card as usize], true) => {}
                Task::Clear(card) => self.tasks.push(Task::Uncover(card + 1)),
                Task::Uncover(card) if self.cards[card as usize] == FLOOR => {}
                Task::Uncover(card) => self.uncover(card),
                Task::Want { rank, .. } if rank == self.foundations.ranks() => {}
                Task::Want { helper, rank } => self.want(helper, rank),
            }
        }
        Ok(())
    }

    fn uncover(&mut self, card: u32) {
        let rank = self.cards[card as usize];
        let seen = &mut self.seen[rank as usize];
        seen.uncovered.push(card);
        if self.claims[rank as usize].spares(card) {
            seen.offered = true;
            self.tasks.extend(seen.waiting.drain(..).map(|helper| Task::Want { helper, rank }));
            self.tasks.extend(seen.wanted.then_some(Task::Clear(card)));
        }
    }

    fn want(&mut self, helper: u32, rank: u32) {
        let (seen, claim) = (&mut self.seen[rank as usize], self.claims[rank as usize]);
        if !std::mem::replace(&mut seen.wanted, true) {
            self.tasks.extend(seen.uncovered.iter().filter(|&&card| claim.spares(card)).map(|&card| Task::Clear(card)));
        }
        if seen.offered {
            self.tasks.push(Task::Want { helper, rank: self.foundations.after(helper, rank) });
        } else {
            seen.waiting.push(helper);
        }
    }
}

impl Earmark {
    /// Whether helpers may use this card of the rank.
    fn spares(self, card: u32) -> bool {
        self != Earmark::Sole && self != Earmark::Chosen(Origin::Pile(card))
    }
}
