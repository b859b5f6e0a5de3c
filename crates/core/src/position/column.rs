//! A column of cards, and what happens at its open end by itself.

use crate::cards::Card;
use crate::rules::{Discard, Rules};

/// A column of Creepy Crawly or Spider, or a pile of Calculation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column {
    /// The most buried card first.
    pub cards: Vec<Card>,
    /// How many of the first cards are face down.
    pub face_down: usize,
}

/// Something that a move brings about by itself. Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    TurnedUp {
        column: usize,
        card: Card,
    },
    /// The whole suit headed by `king` left the column.
    SuitLeft {
        column: usize,
        king: Card,
    },
}

impl Column {
    /// The card at the open end.
    pub fn top(&self) -> Option<Card> {
        self.cards.last().copied()
    }

    pub fn face_up(&self) -> &[Card] {
        self.cards.get(self.face_down..).unwrap_or_default()
    }

    /// The length of the face-up descending run of one suit at the open end.
    pub(crate) fn run_length(&self) -> usize {
        let pairs = self.face_up().windows(2).rev().take_while(|pair| pair[1].is_just_below(pair[0]));
        pairs.count() + usize::from(!self.face_up().is_empty())
    }

    #[inline(always)]
    pub(crate) fn ends_in_whole_suit(&self, rules: &Rules) -> bool {
        let ranks = rules.ranks() as usize;
        // A first look at the two ends, which nearly always settles it.
        let ends = self.cards.get(self.cards.len().saturating_sub(ranks)).zip(self.cards.last());
        ends.is_some_and(|(king, ace)| king.rank().number() == ace.rank().number() + rules.ranks() - 1)
            && self.run_length() == ranks
    }

    /// Turns up exposed cards and lets whole suits leave, until neither is due.
    #[inline(always)]
    pub(crate) fn settle(&mut self, column: usize, rules: &Rules, observe: &mut impl FnMut(Event)) {
        while let Some(card) = self.top() {
            let turns_up = self.face_down == self.cards.len();
            self.face_down -= usize::from(turns_up);
            if turns_up {
                observe(Event::TurnedUp { column, card });
            }
            if rules.discard() != Discard::Auto || !self.ends_in_whole_suit(rules) || rules.has_counting_foundations() {
                return;
            }
            let rest = self.cards.len() - rules.ranks() as usize;
            observe(Event::SuitLeft { column, king: self.cards[rest] });
            self.cards.truncate(rest);
        }
    }
}
