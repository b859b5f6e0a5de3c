//! Statements about one win of Calculation.
//!
//! Cards are numbered in order of arrival: the piles from the left, each from its bottom, and then the stock. A *slot*
//! is a place still to be filled on a foundation; they are numbered foundation by foundation, each in its order.

use std::ops::Not;

use serde::{Deserialize, Serialize};

/// A number that is none of the statements below stands for one that no premise mentions, which is harmless.
///
/// ```text
///  bits 15..13: kind | 12..7: first number | 6..1: second number | 0: negated
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Literal(u16);

impl Literal {
    /// Cards, slots and piles are numbered below this.
    pub(super) const RANGE: usize = 64;
    pub(super) const COUNT: usize = 1 << 16;
    pub const END: Literal = Literal(u16::MAX);

    fn new(kind: usize, first: usize, second: usize) -> Literal {
        assert!(first.max(second) < Literal::RANGE);
        Literal((kind << 13 | first << 7 | second << 1) as u16)
    }

    /// The slot is still empty when the card arrives.
    pub fn waits_for(card: usize, slot: usize) -> Literal {
        Literal::new(0, card, slot)
    }

    /// One slot is filled before another.
    pub fn sooner(first: usize, second: usize) -> Literal {
        if first < second { Literal::new(1, first, second) } else { !Literal::new(1, second, first) }
    }

    pub fn fills(card: usize, slot: usize) -> Literal {
        Literal::new(2, card, slot)
    }

    /// The slot, which is of this card's rank, is filled by it or by an earlier card.
    pub fn claimed_by(card: usize, slot: usize) -> Literal {
        Literal::new(3, card, slot)
    }

    /// The cards of two slots pass over the same pile.
    pub fn together(one: usize, other: usize) -> Literal {
        Literal::new(4, one.min(other), one.max(other))
    }

    /// The slot's card passes over the pile. A card that goes straight up is taken to touch the first pile on its way.
    pub fn on_pile(pile: usize, slot: usize) -> Literal {
        Literal::new(5, pile, slot)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}
