//! The rule of the piles: a card that is put on a pile goes up before every card that is waiting there.
//!
//! That is a clause for each two slots and each range of cards that may fill the upper one: some 20,000 in the usual
//! game. They are never stored. One pass of word operations finds those that have a single way out. Speaking of ranges
//! lets the rule work before a slot's card is chosen, which halves the conflicts.

use smallvec::SmallVec;

use super::fact::{Fact, FactRow};
use super::trail::{Antecedent, Conflict, Trail};
use crate::calculation::setup::Setup;
use crate::calculation::slots::{MOST_SLOTS, Slots, bits};

/// One of the clauses: the card for the slot `upper` may cover the card for `lower`. It is one of the cards of its rank
/// from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cover {
    first: u8,
    last: u8,
    upper: u8,
    lower: u8,
}

pub(super) struct Stacking {
    rank: [u8; MOST_SLOTS],
    /// By card, the slots of its rank.
    options: Vec<u64>,
    /// By rank, its cards in order of arrival.
    copies: [SmallVec<[u8; 16]>; 16],
    /// By card and rank, the last card of that rank to arrive before it.
    last_before: Vec<[Option<u8>; 16]>,
}

impl Stacking {
    pub(super) fn new(deal: &Setup, slots: &Slots) -> Stacking {
        let (mut copies, mut last_before) = (<[SmallVec<_>; 16]>::default(), Vec::with_capacity(deal.cards));
        for (card, &rank) in (0..).zip(deal.arrivals()) {
            last_before.push(copies.each_ref().map(|copies| copies.last().copied()));
            copies[usize::from(rank)].push(card);
        }
        let options = deal.arrivals().iter().map(|&rank| slots.of_rank[usize::from(rank)]).collect();
        Stacking { rank: slots.rank, options, copies, last_before }
    }

    /// Facts that cannot all hold. `None` if the lower slot's card cannot arrive soon enough to be covered.
    #[inline]
    pub(super) fn forbidden(&self, cover: Cover) -> Option<[Fact; 6]> {
        let [first, last, upper, lower] = [cover.first, cover.last, cover.upper, cover.lower].map(usize::from);
        let claimed_before = |slot: usize| {
            self.last_before[first][usize::from(self.rank[slot])].map(|card| FactRow::claimed_by(card.into()).of(slot))
        };
        let claimed = FactRow::claimed_by(last).of(upper);
        Some([
            claimed,
            claimed_before(upper).map_or(claimed, |fact| !fact),
            claimed_before(lower)?,
            FactRow::waits_for(last).of(lower),
            Fact::together(upper, lower),
            Fact::sooner(lower, upper),
        ])
    }

    /// One pass over the slots. What it finds may call for another.
    #[inline(never)]
    pub(super) fn propagate(&self, trail: &mut Trail) -> Result<(), Conflict> {
        // By card: the slots whose cards are known to arrive before it, and those whose cards may.
        let (mut arrived, mut perhaps_arrived) = ([0; MOST_SLOTS + 1], [0; MOST_SLOTS + 1]);
        for (card, &options) in self.options.iter().enumerate() {
            let (facts, claimed) = (trail.facts(), FactRow::claimed_by(card));
            arrived[card + 1] = arrived[card] & !options | facts[claimed];
            perhaps_arrived[card + 1] = perhaps_arrived[card] & !options | options & !facts[!claimed];
        }
        for upper in 0..self.options.len() {
            let (facts, later, shared) = (trail.facts(), FactRow::later_than(upper), FactRow::together_with(upper));
            let (sooner, together) = (facts[!later], facts[shared]);
            let copies = &self.copies[usize::from(self.rank[upper])][..];
            let (mut start, mut end) = (0, copies.len());
            for (at, &card) in copies[..copies.len() - 1].iter().enumerate() {
                let claimed = FactRow::claimed_by(card.into()).of(upper);
                start = if facts.has(!claimed) { at + 1 } else { start };
                end = if facts.has(claimed) { end.min(at + 1) } else { end };
            }
            // Bounds that have crossed are a conflict, which the stored clauses are about to find.
            let Some(candidates @ [_, ..]) = copies.get(start..end) else { continue };
            let (first, last) = (candidates[0], candidates[candidates.len() - 1]);
            let cover = Cover { first, last, upper: upper as u8, lower: 0 };

            let (below, waits) = (arrived[usize::from(first)], FactRow::waits_for(last.into()));
            let (waiting, doomed) = (facts[waits], sooner & together);
            let open = perhaps_arrived[usize::from(first)] & !(facts[!waits] | facts[later] | facts[!shared]);
            let lowers = open & (below & waiting & (sooner | together) | doomed & (below | waiting));
            if lowers != 0 {
                self.enforce(trail, cover, lowers, &arrived)?;
            }
            // Cards at either end of the range that would cover a doomed slot's card are ruled out.
            for pair in candidates.windows(2).filter(|_| doomed != 0) {
                let early = doomed & below & trail.facts()[FactRow::waits_for(pair[0].into())];
                let late = doomed & waiting & arrived[usize::from(pair[1])];
                if early | late != 0 {
                    self.enforce(trail, Cover { last: pair[0], ..cover }, early & early.wrapping_neg(), &arrived)?;
                    self.enforce(trail, Cover { first: pair[1], ..cover }, late & late.wrapping_neg(), &arrived)?;
                }
            }
        }
        Ok(())
    }

    /// For each of these lower slots, at most one of the forbidden facts is not known to hold: it must be false.
    #[inline(never)]
    fn enforce(&self, trail: &mut Trail, cover: Cover, lowers: u64, arrived: &[u64]) -> Result<(), Conflict> {
        for lower in bits(lowers) {
            let cover = self.widened(trail, Cover { lower: lower as u8, ..cover }, arrived);
            let Some(forbidden) = self.forbidden(cover) else { continue };
            let last = forbidden.into_iter().find(|&fact| !trail.facts().has(fact)).unwrap_or(forbidden[0]);
            debug_assert!(forbidden.iter().all(|&fact| fact == last || trail.facts().has(fact)));
            trail.imply(!last, Antecedent::Stacking(cover))?;
        }
        Ok(())
    }

    /// The same clause for as early a range as still applies, which makes for a more general learnt clause.
    #[inline]
    fn widened(&self, trail: &Trail, mut cover: Cover, arrived: &[u64]) -> Cover {
        let (upper, rank) = (usize::from(cover.upper), usize::from(self.rank[usize::from(cover.upper)]));
        let previous = |card: u8| self.last_before[usize::from(card)][rank];
        let is_too_early = |card: u8| trail.facts().has(!FactRow::claimed_by(card.into()).of(upper));
        while let Some(earlier) = previous(cover.first)
            && arrived[usize::from(earlier)] >> cover.lower & 1 != 0
            && is_too_early(earlier)
            && previous(earlier).is_none_or(is_too_early)
        {
            cover.first = earlier;
        }
        cover
    }
}
