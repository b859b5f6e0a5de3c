//! Rollouts on four piles that score all sixteen candidates at once, in vector lanes and with no branch. The policy is
//! cruder than the tables, but a move costs a fifth as much, and most deals need no more.

use std::array::from_fn;
use std::hint::select_unpredictable;

use bytemuck::cast;
use wide::{i8x16, u8x16, u16x8, u32x4};

use super::board::{FoundationCards, NO_CARD, first, length};
use crate::calculation::slots::{Plan, Route};

/// One for each term of `costs`.
pub type Weights = [u8; 10];

/// Tried in turn: each was fitted to the deals that those before it do not win. `climb.rs` finds them.
pub const FITTED: &[Weights] = &include!("weights/quick.in");

/// By foundation, 1 in each of its lanes. There is one for each card of the rank on top of it.
const LANES: [[u32; 4]; 4] = [[ONES, 0, 0, 0], [0, ONES, 0, 0], [0, 0, ONES, 0], [0, 0, 0, ONES]];
const ONES: u32 = 0x0101_0101;

/// Plays as [`Board`](super::board::Board) does. Returns how many cards were left on the foundations, so 0 for a win.
#[inline(always)]
pub fn roll_out(cards: &FoundationCards, weights: &Weights, plan: &mut Plan) -> u32 {
    let weights = weights.map(|weight| u16x8::splat(weight.into()));
    let (mut built, mut piles, mut heights) = (first(cards.count as u32), [0; 4], cards.full.map(usize::from));
    let mut ranks: [usize; 4] = from_fn(|at| cards.ranks[at][heights[at]].into());
    let mut lowness: u8x16 = cast(cards.full.map(|height| u32::from(12 - height) * ONES));
    // By rank and copy: how many cards that are still built arrive before it.
    let mut orders: [i8x16; 4] = cast(cards.copies);
    for left in (1..=cards.count as i8).rev() {
        let by_rank: &[u32; 16] = bytemuck::cast_ref(&orders);
        let earlier: i8x16 = cast(from_fn::<_, 4, _>(|at| by_rank[ranks[at] % 16]));
        let tops: [u32; 4] = from_fn(|pile| length(piles[pile]));
        let shut_out = from_fn(|pile| i8x16::from_array([(built & first(tops[pile])).count_ones() as i8; 16]));
        let costs = costs(earlier, lowness, shut_out, i8x16::splat(left - 1) - earlier, &weights);
        let least = costs.reduce_min();
        if least == u8::MAX {
            return left as u32;
        }
        let lane = costs.simd_eq(u8x16::from_array([least; 16])).to_bitmask().trailing_zeros() as usize % 16;
        let (at, rank) = (lane / 4, ranks[lane / 4] % 16);
        let (card, taken) = (cards.copies[rank][lane % 4] as u32 % 64, by_rank[rank] >> (lane % 4 * 8));
        let fit = |pile: usize| card.wrapping_sub(tops[pile]) << 2 | pile as u32;
        let pile = fit(0).min(fit(1)).min(fit(2).min(fit(3))) as usize % 4;
        heights[at] -= 1;
        (ranks[at], lowness) = (cards.ranks[at][heights[at] % 16].into(), lowness + cast::<_, u8x16>(LANES[at]));
        plan[card as usize] = Route { slot: cards.first_slot[at] + heights[at] as u8, pile: pile as u8 };
        built ^= 1 << card;
        // In registers: a store to one pile would stall the read of them all.
        piles = from_fn(|other| {
            select_unpredictable(other == pile, piles[other] | 1 << card, piles[other]) & first(length(built))
        });
        let taken = i8x16::from_array([taken as i8; 16]);
        for order in &mut orders {
            *order = (*order + order.simd_gt(taken)) | order.simd_eq(taken) & i8x16::splat(NO_CARD);
        }
    }
    0
}

/// `u8::MAX` only where no pile takes the card.
#[inline(always)]
fn costs(earlier: i8x16, lowness: u8x16, shut_out: [i8x16; 4], later: i8x16, weights: &[u16x8; 10]) -> u8x16 {
    let (gaps, splat): ([i8x16; 4], _) = (from_fn(|pile| earlier - shut_out[pile]), i8x16::splat);
    let [a, b, c, d]: [u8x16; 4] = cast(gaps);
    let gap: i8x16 = cast(a.min(b).min(c.min(d)));
    // The cards that the move shuts out of its pile. The last to arrive goes straight back to the stock.
    let waste: i8x16 = cast(cast::<_, u8x16>(gap & later.simd_gt(splat(0))).min(u8x16::splat(15)));
    let refusals =
        splat(0) - gaps[0].is_negative() - gaps[1].is_negative() - gaps[2].is_negative() - gaps[3].is_negative();
    let turned = |bytes: i8x16, bits: u32| -> i8x16 {
        cast(cast::<_, u32x4>(bytes) << bits | cast::<_, u32x4>(bytes) >> (32 - bits))
    };
    let gone = earlier.is_negative() + turned(earlier.is_negative(), 16);
    let (any_waste, is_last_pile) = (waste.min(splat(1)), refusals.simd_eq(splat(3)));
    let terms = [
        any_waste,
        waste.min(splat(3)),
        waste & refusals.simd_gt(splat(0)),
        waste,
        any_waste & is_last_pile,
        waste & is_last_pile,
        splat(5) - later.min(splat(5)),
        cast(lowness),
        refusals,
        // The cards of its rank that are still built.
        splat(4) + gone + turned(gone, 8),
    ];
    // No processor multiplies bytes, so they go two at a time. A product that overflows only spoils a cost.
    let cost = |at: usize| -> u8x16 { cast(cast::<_, u16x8>(terms[at]) * weights[at]) };
    let pair = |at: usize| cost(at).saturating_add(cost(at + 1));
    let early = pair(6).saturating_add(cost(9).saturating_add(cast(earlier))).saturating_add(cost(8));
    let costs = pair(0).saturating_add(early).saturating_add(pair(2).saturating_add(pair(4)));
    costs.min(u8x16::splat(u8::MAX - 1)) | cast::<_, u8x16>(gap.is_negative())
}
