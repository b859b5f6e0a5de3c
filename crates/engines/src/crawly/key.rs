//! The exact key of a position.
//!
//! ```text
//!  127     53   52    51                   0
//! [  places  | dealt | moved, a bit a card  ]
//! ```
//!
//! Before the deal, `places` names the shifted king in each column that the stock will land on; the other columns are
//! interchangeable. After it all are, and `places` names what each stock card still lies on, in base 53, so that
//! thirteen fit. Which suits are gone follows from the rest, unless they leave by a move. Then the stock has at most
//! twelve cards, and the top four bits tell.

use super::bits::{bit, each, has};
use super::facts::{ALL_GONE, DEALT, FIRST_GONE};
use super::state::{Crawly, Step};

impl Crawly {
    pub(super) fn encode_places(&self) -> u128 {
        let (board, facts) = (&self.board, self.node.facts);
        let discarded = if board.manual_discard { u128::from((facts & ALL_GONE) >> FIRST_GONE) << 71 } else { 0 };
        let places: u128 = if has(facts, DEALT) {
            each(board.stock_cards & !facts).map(|card| self.landing_code(card)).sum()
        } else {
            let kings = (0..).zip(self.feet).filter(|&(_, foot)| has(board.kings & facts, foot));
            kings.map(|(column, king)| self.king_code(king, column)).sum()
        };
        discarded | places
    }

    /// The key after a move or a shift. Where a suit would leave, it is the key of no position, or right all the same.
    #[inline(always)]
    pub(super) fn key_after(&self, step: Step) -> [u64; 2] {
        key(self.node.facts | bit(step.act), self.places_after(step))
    }

    /// What [`Crawly::encode_places`] will give after a move or a shift, unless a suit leaves.
    #[inline(always)]
    pub(super) fn places_after(&self, Step { act, to }: Step) -> u128 {
        let (board, facts) = (&self.board, self.node.facts);
        if has(facts, DEALT) {
            if has(board.stock_cards & !facts, act) { self.places - self.landing_code(act) } else { self.places }
        } else if has(board.kings, act) {
            let from = self.feet.iter().position(|&foot| foot == act && has(facts, act));
            self.places + self.king_code(act, to.into()) - from.map_or(0, |from| self.king_code(act, from))
        } else {
            self.places
        }
    }

    #[inline]
    fn landing_code(&self, card: u8) -> u128 {
        let digit = (self.board.stock_cards & (bit(card) - 1)).count_ones();
        u128::from(self.board.under(card).min(52)) * POWERS_OF_53[digit as usize]
    }

    #[inline]
    fn king_code(&self, king: u8, column: usize) -> u128 {
        if column < self.board.stock().len() { (u64::from(king / 13 + 1) << (3 * column)).into() } else { 0 }
    }
}

const POWERS_OF_53: [u128; 13] = {
    let (mut powers, mut at) = ([1; 13], 1);
    while at < powers.len() {
        powers[at] = powers[at - 1] * 53;
        at += 1;
    }
    powers
};

#[inline(always)]
pub(super) fn key(facts: u64, places: u128) -> [u64; 2] {
    let facts = facts & (bit(FIRST_GONE) - 1) | (facts >> DEALT & 1) << FIRST_GONE;
    [facts | (places as u64) << 53, (places >> 11) as u64]
}
