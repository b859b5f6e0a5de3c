//! What is known of a position exactly, and what is only known to be possible.
//!
//! A column is a stack of *chains*: face-up cards that descend by one rank, in any suits. A chain starts at its *head*
//! and ends at its *tip*. A head is a card that has not moved since the start, a card of the stock that lies where it
//! fell, or the card on the floor. The cards of each column's last chain are *in reach*, and its tip is *open*.

use std::array::from_fn;

use crate::spider::ByRank;

pub const MOST_COLUMNS: usize = 13;
pub const MOST_ROWS: usize = 5;

/// Some cards of one rank, a bit each. Twins have different bits.
pub type Cards = u8;

/// Which cards of one rank lie on which of the next: for each of the higher, its children.
#[derive(Clone, Copy, Default)]
pub struct Links(pub [Cards; Cards::BITS as usize]);

impl Links {
    /// Each of the children on each of the parents.
    pub fn between(parents: Cards, children: Cards) -> Links {
        Links(from_fn(|parent| children * (parents >> parent & 1)))
    }

    pub fn and(self, other: Links) -> Links {
        Links(from_fn(|parent| self.0[parent] & other.0[parent]))
    }

    pub fn add(&mut self, other: Links) {
        self.0 = from_fn(|parent| self.0[parent] | other.0[parent]);
    }

    /// Only those that join these parents to these children.
    pub fn among(self, parents: Cards, children: Cards) -> Links {
        self.and(Links::between(parents, children))
    }

    pub fn parents(self) -> Cards {
        self.0.iter().rev().fold(0, |parents, &children| parents << 1 | Cards::from(children != 0))
    }

    pub fn children(self) -> Cards {
        self.0.iter().fold(0, |all, children| all | children)
    }
}

/// What is exact.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub rows_dealt: u8,
    /// For each column, how many heads of the start it still has, not counting one on the floor.
    pub heads: [u8; MOST_COLUMNS],
    /// For each column, a bit for each row whose card is still a head there. One dealt to the floor has none.
    pub fallen: [u8; MOST_COLUMNS],
    /// The rank on each floor. It is 0 for an empty column, and for one that has `heads`.
    pub floor: [u8; MOST_COLUMNS],
    /// How many cards of each rank are open.
    pub open: ByRank<u8>,
    /// For each row, how many of its `fallen` cards lie on each rank.
    pub landed_on: [ByRank<u8>; MOST_ROWS],
    pub suits_left: [u8; 4],
}

impl Key {
    /// No move lowers this.
    pub fn progress(&self) -> (u8, i32) {
        let sum = |counts: &[u8]| counts.iter().map(|&count| i32::from(count)).sum::<i32>();
        let fallen = self.fallen.map(|rows| rows.count_ones() as u8);
        (self.rows_dealt, sum(&self.suits_left) - sum(&self.heads) - sum(&fallen))
    }
}

/// What may be so. Whatever is so must be here; more does no harm.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// Within chains, by the rank of the parent.
    pub links: ByRank<Links>,
    pub open: ByRank<Cards>,
    pub in_reach: ByRank<Cards>,
    /// Of the rank that the key gives.
    pub floor: [Cards; MOST_COLUMNS],
    /// For each row, the cards of the chains that its `fallen` cards lie on, and the tips of those chains.
    pub buried: [ByRank<Cards>; MOST_ROWS],
    pub landed_on: [ByRank<Cards>; MOST_ROWS],
}

impl Facts {
    /// Adds the other's facts, and says whether any was new.
    pub fn join(&mut self, other: &Facts) -> bool {
        let mut new = 0;
        let mut join = |own: &mut [Cards], other: &[Cards]| {
            for (own, other) in own.iter_mut().zip(other) {
                new |= other & !*own;
                *own |= other;
            }
        };
        let Facts { links, open, in_reach, floor, buried, landed_on } = self;
        links.iter_mut().zip(&other.links).for_each(|(own, other)| join(&mut own.0, &other.0));
        join(open, &other.open);
        join(in_reach, &other.in_reach);
        join(floor, &other.floor);
        join(buried.as_flattened_mut(), other.buried.as_flattened());
        join(landed_on.as_flattened_mut(), other.landed_on.as_flattened());
        new != 0
    }
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub key: Key,
    pub may: Facts,
}

/// One card, known to be of this rank and among these.
#[derive(Clone, Copy)]
pub struct OneOf {
    pub rank: usize,
    pub cards: Cards,
}

impl State {
    pub fn open(&mut self, card: OneOf) {
        self.key.open[card.rank] += 1;
        self.may.open[card.rank] |= card.cards;
    }

    /// One open card of this rank is so no longer.
    pub fn cover(&mut self, rank: usize) {
        self.key.open[rank] -= 1;
        if self.key.open[rank] == 0 {
            self.may.open[rank] = 0;
        }
    }

    pub fn set_floor(&mut self, column: usize, card: OneOf) {
        (self.key.floor[column], self.may.floor[column]) = (card.rank as u8, card.cards);
    }
}
