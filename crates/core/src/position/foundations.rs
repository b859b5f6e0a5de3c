//! The foundations under `discard=cards`. A position does not store them: they follow from the cards that are left.

use std::iter::repeat_n;

use super::Position;
use crate::cards::{Card, Rank, Suit};
use crate::rules::Discard;

impl Position {
    /// The top card of each foundation that is begun and not complete, by suit and then from the highest.
    pub fn unfinished_foundations(&self) -> Vec<Card> {
        if self.rules.discard() != Discard::Cards {
            return Vec::new();
        }
        let (layout, mut tops) = (self.to_layout(), Vec::new());
        for suit in Suit::ALL {
            for (index, copies) in layout.copies_by_rank(Some(suit)).windows(2).enumerate().rev() {
                tops.extend(repeat_n(Card::new(Rank::of(index as u32 + 1), suit), (copies[1] - copies[0]) as usize));
            }
        }
        tops
    }
}
