//! The game in reverse. A move takes the top card off a foundation, says which card of the stock it was, and puts it
//! on a pile whose cards all arrived before it. Cards go back to the stock by themselves, the last to arrive first.

use super::policy::{self, Features, bucket};
use crate::calculation::setup::Setup;
use crate::calculation::slots::{Plan, Route, Slots, bits};

const MOST_FOUNDATIONS: usize = 4;
pub const MOST_CARDS: usize = 48;
pub(super) const NO_CARD: i8 = -64;

/// The deal, by foundation and by height: how many of the deal's cards are on it, so 0 for none.
pub struct FoundationCards {
    pub(super) count: usize,
    pub(super) full: [u8; MOST_FOUNDATIONS],
    pub(super) first_slot: [u8; MOST_FOUNDATIONS],
    /// The cards of the rank at that height, a bit each in order of arrival.
    pub(super) at: [[u64; 16]; MOST_FOUNDATIONS],
    /// That rank; 0 for none.
    pub(super) ranks: [[u8; 16]; MOST_FOUNDATIONS],
    /// By rank: its cards in order of arrival, and then [`NO_CARD`].
    pub(super) copies: [[i8; 4]; 16],
    /// The least height of that rank on another foundation; 13 if there is none.
    elsewhere: [[u8; 16]; MOST_FOUNDATIONS],
}

/// ```text
///  bits 9..8: foundation | 7..6: pile | 5..0: card
/// ```
#[derive(Clone, Copy)]
pub struct Choice(pub(super) u16);

/// Sets of cards have a bit for each, in order of arrival. So a pile's top card is its highest bit, and it can take
/// just those cards whose bits are higher still.
///
/// ```text
///  built    0 0 1 1 0 1 0 1    still on the foundations; the two that arrive last are back in the stock
///  piles[0] 0 0 0 0 1 0 1 0    can take cards 4 and 5
/// ```
pub struct Board<'a, const PILES: usize> {
    cards: &'a FoundationCards,
    built: u64,
    heights: [u8; MOST_FOUNDATIONS],
    piles: [u64; PILES],
}

impl FoundationCards {
    /// Whether the deal can be played backwards.
    pub fn suits(deal: &Setup) -> bool {
        deal.laid == 0 && deal.foundations <= MOST_FOUNDATIONS && deal.cards <= MOST_CARDS
    }

    pub fn new(deal: &Setup, slots: &Slots) -> FoundationCards {
        let (mut of_rank, mut copies, mut counts) = ([0; 16], [[NO_CARD; _]; 16], [0; 16]);
        for (card, rank) in deal.arrivals().iter().map(|&rank| usize::from(rank % 16)).enumerate() {
            of_rank[rank] |= 1 << card;
            copies[rank][counts[rank] % 4] = card as i8;
            counts[rank] += 1;
        }
        let full: [u8; MOST_FOUNDATIONS] = std::array::from_fn(|foundation| deal.left[foundation]);
        let first_slot = std::array::from_fn(|foundation| slots.first[foundation]);
        let mut cards = FoundationCards {
            count: deal.cards,
            full,
            first_slot,
            at: [[0; _]; _],
            ranks: [[0; _]; _],
            copies,
            elsewhere: [[0; _]; _],
        };
        for (rank, &copies) in of_rank.iter().enumerate().filter(|&(_, &copies)| copies != 0) {
            let heights: [u8; MOST_FOUNDATIONS] =
                std::array::from_fn(|at| (full[at] + 1).checked_sub(deal.slots[rank][at]).unwrap_or(13));
            for (foundation, height) in heights.map(usize::from).into_iter().enumerate() {
                let others = (0..MOST_FOUNDATIONS).filter(|&other| other != foundation);
                (cards.at[foundation][height], cards.ranks[foundation][height]) = (copies, rank as u8);
                cards.elsewhere[foundation][height] = others.map(|other| heights[other]).fold(13, u8::min);
            }
        }
        cards
    }
}

/// How many bits there are up to the highest that is set.
#[inline(always)]
pub(super) fn length(set: u64) -> u32 {
    u64::BITS - set.leading_zeros()
}

/// The first `count` cards, for a count below 64.
#[inline(always)]
pub(super) fn first(count: u32) -> u64 {
    (1 << count) - 1
}

impl<'a, const PILES: usize> Board<'a, PILES> {
    pub fn won(cards: &'a FoundationCards) -> Board<'a, PILES> {
        Board { cards, built: first(cards.count as u32), heights: cards.full, piles: [0; PILES] }
    }

    pub fn is_at_start(&self) -> bool {
        self.built == 0
    }

    /// Offers each card that a foundation's top may be, on the pile that it fits most closely.
    #[inline(always)]
    pub fn choices(&self, mut offer: impl FnMut(Choice, Features)) {
        let (built, cards) = (self.built, self.cards);
        // The piles from the earliest top card to the latest, each as its length and then two bits for which it is.
        let mut order: [u32; PILES] = std::array::from_fn(|pile| length(self.piles[pile]) << 2 | pile as u32);
        for sorted in 1..PILES {
            for at in (0..sorted).rev() {
                (order[at], order[at + 1]) = (order[at].min(order[at + 1]), order[at].max(order[at + 1]));
            }
        }
        let shut_out = order.map(|pile| (built & first(pile >> 2)).count_ones());
        let heights = self.heights.map(|height| usize::from(height % 16));
        let beneath = |depth: usize| {
            (0..MOST_FOUNDATIONS).fold(0, |set, at| set | cards.at[at][heights[at].saturating_sub(depth)])
        };
        let (wanted_now, wanted_soon) = (beneath(0), beneath(1) | beneath(2));
        let (lowest, highest) =
            heights.iter().fold((12, 0), |(low, high), &height| (height.min(low), height.max(high)));
        let (count, open) = (built.count_ones(), !first(order[0] >> 2));

        for (foundation, &height) in heights.iter().enumerate() {
            let copies = cards.at[foundation][height] & built;
            let elsewhere = usize::from(cards.elsewhere[foundation][height]);
            let balance = policy::BALANCE.at(0, height - lowest, highest - height);
            for card in bits(copies & open).map(|card| card as u32) {
                let place = order[1..].iter().filter(|&&pile| pile >> 2 <= card).count();
                let earlier = (built & first(card)).count_ones();
                let later = count - 1 - earlier;
                // The cards that this one shuts out of the pile. The last to arrive goes straight back to the stock.
                let skipped = if later == 0 { 0 } else { built & first(card) & !first(order[place] >> 2) };
                let waste = bucket(skipped.count_ones());
                let headroom = if place + 1 == PILES { 0 } else { shut_out[(place + 1) % PILES] - earlier + 1 };
                let twins = copies ^ 1 << card;
                let earlier_twins = (twins & first(card)).count_ones() as usize;
                let later_twins = twins.count_ones() as usize - earlier_twins;
                let before_twins = (built & (twins.wrapping_sub(1) & !twins)).count_ones();
                let [now, soon] = [wanted_now, wanted_soon].map(|wanted| bucket((skipped & wanted).count_ones()));
                let features = [
                    policy::WASTE.at(0, waste, bucket(later)),
                    policy::DEPTH.at(place, waste, bucket(earlier)),
                    policy::HEADROOM.at(place, waste, bucket(headroom)),
                    policy::SKIPPED.at(place, now, soon),
                    policy::SLOT.at(foundation, height, bucket(later)),
                    policy::TWINS.at(0, 4 * earlier_twins + later_twins, bucket(later)),
                    policy::FIRST_TWIN.at(earlier_twins.min(1), elsewhere, bucket(before_twins)),
                    balance,
                ];
                offer(Choice((foundation as u32 * 256 + order[place] % 4 * 64 + card) as u16), features);
            }
        }
    }

    #[inline(always)]
    pub fn take(&mut self, Choice(choice): Choice, plan: &mut Plan) {
        let [foundation, pile, card] = [choice >> 8 & 3, choice >> 6 & 3, choice & 63].map(usize::from);
        self.heights[foundation] -= 1;
        plan[card] = Route { slot: self.cards.first_slot[foundation] + self.heights[foundation], pile: pile as u8 };
        self.built ^= 1 << card;
        let not_back = first(length(self.built));
        self.piles = std::array::from_fn(|at| (self.piles[at] | u64::from(at == pile) << card) & not_back);
    }
}
