//! A position of Calculation, packed.

use std::sync::Arc;

use super::bound::Detours;
use super::fit::Fit;
use super::lanes::{ONLY, TO_THE_RIGHT, less, plus};
use super::nibbles::Nibbles;
use super::setup::{MAX_PILES, Setup};
use super::{blocked_piles, empty_piles, sure_play};
use crate::engine::Tuning;
use crate::search::{Seen, State};
use winnable_core::moves::{Move, Place};

/// The whole position is one string of nibbles, which is also its key: four words in the usual game.
///
/// ```text
///  9 11 12 12 | 7 13 13 | 0 | 0 | 8 | 0 | 5 9 | 0 0 ...
///  each foundation's next slot, then the piles from the left, top card first, with a 0 after each
/// ```
///
/// Here pile 1 is `K K 7` and pile 2 is empty. The number of cards dealt follows from the rest.
#[derive(Clone)]
pub(crate) struct Packed {
    pub(super) shared: Arc<Shared>,
    nibbles: Nibbles,
    /// Where each pile starts in the string.
    starts: [u8; 16],
    /// The foundations' next slots again, as one vector.
    pub(super) lefts: [u8; 16],
    /// The index of the next card to arrive.
    pub(super) next: u8,
    cards_left: u8,
}

pub(super) struct Shared {
    pub(super) deal: Setup,
    pub(super) fit: Fit,
    pub(super) detours: Option<Detours>,
    empty_piles: bool,
    sure_play: bool,
    blocked_piles: bool,
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Lift { pile: u8, foundation: u8 },
    Play { foundation: u8 },
    Stack { pile: u8 },
}

impl Step {
    pub(super) fn to_move(self) -> Move {
        match self {
            Step::Lift { pile, foundation } => {
                Move::single(Place::Column(pile.into()), Place::Foundation(foundation.into()))
            }
            Step::Play { foundation } => Move::single(Place::Stock, Place::Foundation(foundation.into())),
            Step::Stack { pile } => Move::single(Place::Stock, Place::Column(pile.into())),
        }
    }
}

impl Packed {
    pub(super) fn new(deal: Setup, tuning: &Tuning<'_>) -> Packed {
        let shared = Arc::new(Shared {
            fit: Fit::new(tuning),
            detours: if tuning.shortest { Detours::new(&deal) } else { None },
            empty_piles: tuning.allows(&empty_piles::CUT),
            sure_play: tuning.allows(&sure_play::CUT),
            blocked_piles: tuning.allows(&blocked_piles::CUT),
            deal,
        });
        let deal = &shared.deal;
        let mut nibbles = Nibbles::new(deal.foundations + deal.cards + deal.piles - 1);
        (0..deal.foundations).for_each(|foundation| nibbles.add(foundation, deal.left[foundation] as i8));
        let starts = std::array::from_fn(|pile| (deal.foundations + pile) as u8);
        let lefts = std::array::from_fn(|foundation| deal.left.get(foundation).copied().unwrap_or(0));
        let mut state = Packed {
            nibbles,
            starts,
            lefts,
            next: deal.laid as u8,
            cards_left: deal.cards as u8,
            shared: shared.clone(),
        };
        deal.starting_piles().zip(deal.arrivals()).for_each(|(pile, &rank)| state.push(pile, rank));
        state
    }

    #[inline]
    pub(super) fn deal(&self) -> &Setup {
        &self.shared.deal
    }

    /// The foundation's next slot; 0 if it is complete.
    #[inline]
    pub(super) fn left(&self, foundation: usize) -> u8 {
        self.lefts[foundation % 16]
    }

    #[inline]
    fn wanted(&self, foundation: usize) -> u8 {
        self.deal().wanted[foundation][usize::from(self.left(foundation))]
    }

    /// The rank this many cards below the top of a pile; 0 just past its bottom.
    #[inline]
    pub(super) fn card(&self, pile: usize, depth: usize) -> u8 {
        let at = usize::from(self.starts[pile % 16]) + depth;
        // The last pile's 0 is not stored if the string is full.
        if at < 128 { self.nibbles.get(at) } else { 0 }
    }

    pub(super) fn height(&self, pile: usize) -> usize {
        (0..).take_while(|&depth| self.card(pile, depth) != 0).count()
    }

    #[inline(always)]
    fn push(&mut self, pile: usize, rank: u8) {
        self.nibbles.insert(self.starts[pile % 16].into(), rank);
        self.starts = plus(self.starts, TO_THE_RIGHT[pile % 16]);
    }

    #[inline(always)]
    fn pop(&mut self, pile: usize) {
        self.nibbles.remove(self.starts[pile % 16].into());
        self.starts = less(self.starts, TO_THE_RIGHT[pile % 16]);
    }

    #[inline(always)]
    fn key_after(&self, step: Step) -> Nibbles {
        let (mut key, start) = (self.nibbles, |pile: u8| usize::from(self.starts[usize::from(pile % 16)]));
        match step {
            Step::Lift { pile, .. } => key.remove(start(pile)),
            Step::Play { .. } => (),
            Step::Stack { pile } => key.insert(start(pile), self.deal().arrivals()[usize::from(self.next)]),
        }
        if let Step::Lift { foundation, .. } | Step::Play { foundation } = step {
            key.add(foundation.into(), -1);
        }
        key
    }

    /// Appends a step to each foundation in `takers`. If no other step need be tried, drops those from `first` on.
    #[inline]
    fn offer(&self, rank: u8, mut takers: u16, step: impl Fn(u8) -> Step, steps: &mut Vec<Step>, first: usize) -> bool {
        let sure = takers != 0 && self.shared.sure_play && sure_play::applies(self, rank);
        if sure {
            steps.truncate(first);
        }
        while takers != 0 {
            steps.push(step(takers.trailing_zeros() as u8));
            takers &= takers - 1;
        }
        sure
    }
}

impl State for Packed {
    type Step = Step;
    type Undo = ();
    type Key = Nibbles;

    #[inline]
    fn key(&self) -> Nibbles {
        self.nibbles
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.cards_left == 0
    }

    fn steps(&mut self, steps: &mut Vec<Step>) {
        let (shared, first) = (&*self.shared, steps.len());
        if shared.blocked_piles && blocked_piles::applies(self) {
            return;
        }
        let mut takers = [0_u16; 16];
        for foundation in 0..shared.deal.foundations {
            takers[usize::from(self.wanted(foundation) % 16)] |= 1 << foundation;
        }
        takers[0] = 0;
        for pile in 0..shared.deal.piles as u8 {
            let rank = self.card(pile.into(), 0);
            if self.offer(rank, takers[usize::from(rank)], |foundation| Step::Lift { pile, foundation }, steps, first) {
                return;
            }
        }
        let Some(&rank) = shared.deal.arrivals().get(usize::from(self.next)) else { return };
        if self.offer(rank, takers[usize::from(rank)], |foundation| Step::Play { foundation }, steps, first) {
            return;
        }
        let (mut piles, mut count) = ([0; MAX_PILES], 0);
        for pile in 0..shared.deal.piles {
            if !(shared.empty_piles && empty_piles::applies(self, pile)) {
                let mut entry = u32::from(Fit::misfit(self, self.card(pile, 0), rank)) << 8 | pile as u32;
                // An insertion sort without branches.
                for earlier in &mut piles[..count] {
                    (*earlier, entry) = (entry.min(*earlier), entry.max(*earlier));
                }
                piles[count] = entry;
                count += 1;
            }
        }
        steps.extend(piles[..count].iter().map(|&pile| Step::Stack { pile: pile as u8 }));
    }

    /// Leaves out nothing, but has the table fetch every step's entry at once.
    #[inline]
    fn unseen_steps(&mut self, steps: &mut Vec<Step>, seen: &impl Seen) {
        let first = steps.len();
        self.steps(steps);
        steps[first..].iter().for_each(|&step| _ = seen.prefetch(self.key_after(step).as_ref()));
    }

    #[inline]
    fn play(&mut self, step: Step) {
        match step {
            Step::Lift { pile, .. } => self.pop(pile.into()),
            Step::Play { .. } => self.next += 1,
            Step::Stack { pile } => {
                self.push(pile.into(), self.deal().arrivals()[usize::from(self.next)]);
                self.next += 1;
            }
        }
        if let Step::Lift { foundation, .. } | Step::Play { foundation } = step {
            self.nibbles.add(foundation.into(), -1);
            self.lefts = less(self.lefts, ONLY[usize::from(foundation % 16)]);
            self.cards_left -= 1;
        }
    }

    #[inline]
    fn undo(&mut self, step: Step, (): ()) {
        if let Step::Lift { foundation, .. } | Step::Play { foundation } = step {
            self.nibbles.add(foundation.into(), 1);
            self.lefts = plus(self.lefts, ONLY[usize::from(foundation % 16)]);
            self.cards_left += 1;
        }
        match step {
            Step::Lift { pile, foundation } => self.push(pile.into(), self.wanted(foundation.into())),
            Step::Play { .. } => self.next -= 1,
            Step::Stack { pile } => {
                self.pop(pile.into());
                self.next -= 1;
            }
        }
    }

    #[inline]
    fn may_return_after(&self, _: Step) -> bool {
        false
    }

    fn lower_bound(&self) -> u32 {
        let detours = self.shared.detours.as_ref();
        u32::from(self.cards_left + detours.map_or(0, |table| table.at(self.next.into(), |at| self.left(at))))
    }

    fn score(&self) -> i32 {
        self.shared.fit.score(self)
    }

    fn stage(&self) -> usize {
        usize::from(self.next) - self.deal().laid
    }
}
