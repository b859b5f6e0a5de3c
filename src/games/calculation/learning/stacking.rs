//! The rule of the piles: a card that is put on a pile goes up before every card that is waiting there.
//!
//! That is a clause for each card, each slot that it might fill, each other slot and each pile: some 30,000 in the
//! usual game. They are never stored. One pass of word operations finds all that have a single way out.

use super::fact::{Fact, Row};
use super::trail::{Conflict, Reason, Trail};
use crate::games::calculation::deal::Deal;
use crate::games::calculation::slots::{MOST_SLOTS, Slots, bits};

/// One of the clauses: `card`, bound for the slot `upper`, may cover the card bound for `lower` on `pile`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cover {
    card: u8,
    upper: u8,
    lower: u8,
    pile: u8,
}

pub(super) struct Stacking {
    piles: usize,
    rank: [u8; MOST_SLOTS],
    /// By card, the slots of its rank.
    options: Vec<u64>,
    /// By card and rank, the last card of that rank to arrive before it.
    last_before: Vec<[u8; 16]>,
}

impl Stacking {
    pub(super) fn new(deal: &Deal, slots: &Slots) -> Stacking {
        let mut last = [0; 16];
        let last_before = (0..).zip(deal.arrivals()).map(|(card, &rank)| {
            let before = last;
            last[usize::from(rank)] = card;
            before
        });
        let options = deal.arrivals().iter().map(|&rank| slots.of_rank[usize::from(rank)]).collect();
        Stacking { piles: deal.piles, rank: slots.rank, options, last_before: last_before.collect() }
    }

    /// Facts that cannot all hold.
    #[inline]
    pub(super) fn forbidden(&self, cover: Cover) -> [Fact; 6] {
        let [card, upper, lower, pile] = [cover.card, cover.upper, cover.lower, cover.pile].map(usize::from);
        let on_pile = Row::on_pile(pile, self.piles);
        [
            Row::filled_by(card).of(upper),
            Row::claimed_by(self.last_before[card][usize::from(self.rank[lower])].into()).of(lower),
            Row::waits_for(card).of(lower),
            on_pile.of(upper),
            on_pile.of(lower),
            Fact::sooner(lower, upper),
        ]
    }

    /// One pass over the cards. What it finds may call for another.
    #[inline(never)]
    pub(super) fn propagate(&self, trail: &mut Trail) -> Result<(), Conflict> {
        // The slots whose cards are known to have arrived by now, and those whose cards may have.
        let (mut arrived, mut perhaps_arrived) = (0, 0);
        for (card, &options) in self.options.iter().enumerate() {
            let (fills, waits) = (Row::filled_by(card), Row::waits_for(card));
            for upper in bits(options & !trail.facts()[!fills]) {
                let (facts, later) = (trail.facts(), Row::later_than(upper));
                let (waiting, sooner) = (facts[waits], facts[!later]);
                let crossing = arrived & waiting & sooner;
                let open = perhaps_arrived & !facts[!waits] & !facts[later] & !(1 << upper);
                let nearly_crossing = open & (arrived & waiting | sooner & (arrived | waiting));
                let everywhere = |holds: u64| (holds >> upper & 1).wrapping_neg();
                let sure = everywhere(facts[fills]);
                for pile in 0..self.piles {
                    let (facts, on_pile) = (trail.facts(), Row::on_pile(pile, self.piles));
                    let (on, off) = (facts[on_pile], facts[!on_pile]);
                    let both_known = sure & everywhere(on) & (nearly_crossing & on | crossing & !off);
                    let one_known = (sure & !everywhere(off) | everywhere(on)) & crossing & on;
                    if both_known | one_known != 0 {
                        let cover = Cover { card: card as u8, upper: upper as u8, lower: 0, pile: pile as u8 };
                        self.enforce(trail, cover, both_known | one_known)?;
                    }
                }
            }
            let (facts, claimed) = (trail.facts(), Row::claimed_by(card));
            arrived = arrived & !options | facts[claimed];
            perhaps_arrived = perhaps_arrived & !options | options & !facts[!claimed];
        }
        Ok(())
    }

    /// For each of these lower slots, at most one of the forbidden facts is not known to hold: it must be false.
    #[inline(never)]
    fn enforce(&self, trail: &mut Trail, cover: Cover, lowers: u64) -> Result<(), Conflict> {
        for lower in bits(lowers) {
            let cover = Cover { lower: lower as u8, ..cover };
            let forbidden = self.forbidden(cover);
            debug_assert!(forbidden.iter().filter(|&&fact| !trail.facts().has(fact)).count() <= 1);
            let last = forbidden
                .into_iter()
                .fold(forbidden[0], |last, fact| if trail.facts().has(fact) { last } else { fact });
            trail.imply(!last, Reason::Stacking(cover))?;
        }
        Ok(())
    }
}
