//! A class of positions: an outline that all of them have, and facts about how their cards may lie.
//!
//! A column is a stack of chains. The first card of each is its *head*, and the others are *loose*. A card that was
//! dealt heads a chain, and *covers* the one before it, until it moves or is found to have fallen on its own suit.

use bytemuck::{Pod, Zeroable};

use super::chained_deal::{ChainedDeal, MOST_COLUMNS, MOST_ROWS, TOP};
use super::sets::{Cards, Counts, Links, OneOf, Slots};
use crate::spider::packed::bits;

/// The heads of a column.
///
/// ```text
/// bit 15..9: first chains left, less one | bit 8..4: the rows that cover it | bit 3..0: floor
/// ```
///
/// The floor is the rank of the card at the bottom once only one of the first chains is left, and 0 before that and in
/// an empty column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Heads(u16);

impl Heads {
    const ONE_CHAIN: u16 = 1 << 9;

    #[inline(always)]
    pub(super) fn depth(self) -> usize {
        usize::from(self.0 >> 9)
    }

    #[inline(always)]
    pub(super) fn rows(self) -> u16 {
        self.0 >> 4 & 31
    }

    #[inline(always)]
    pub(super) fn floor(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// All but the floor.
    #[inline(always)]
    pub(super) fn dig(self) -> usize {
        usize::from(self.0 >> 4)
    }

    /// The row of the dealt card that heads the top chain.
    #[inline(always)]
    pub(super) fn last_row(self) -> Option<usize> {
        self.rows().checked_ilog2().map(|row| row as usize)
    }
}

/// What no move of a loose card from one parent to another changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outline {
    pub(super) heads: [Heads; MOST_COLUMNS],
    pub(super) rows_dealt: u16,
    /// By suit: how often it has left.
    pub(super) left: [u8; 4],
    /// The open cards.
    pub(super) open: Counts,
    /// By row: the cards that it still lies directly on, without saying which is in which column.
    pub(super) landed_on: [Counts; MOST_ROWS],
}

/// Each holds all that is so in any position of the class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Facts {
    /// By the parent's rank.
    pub(super) links: [Links; TOP + 1],
    pub(super) open: Cards,
    /// The cards of the columns' top chains.
    pub(super) in_reach: Cards,
    /// By column: the card on its floor.
    pub(super) floor: [Slots; 16],
    /// By row: the cards that it lies directly on, and all of their chains.
    pub(super) landed_on: [Cards; MOST_ROWS],
    pub(super) buried: [Cards; MOST_ROWS],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Class {
    pub(super) outline: Outline,
    pub(super) facts: Facts,
}

/// The same on every machine, and so the node counts are too.
#[inline(always)]
pub(super) fn hash(seed: u64, words: &[u64]) -> u64 {
    let fold = |product: u128| product as u64 ^ (product >> 64) as u64;
    words.as_chunks().0.iter().fold(seed, |hash, &[first, second]| {
        fold(u128::from(first ^ hash ^ 0x243f_6a88_85a3_08d3) * u128::from(second ^ 0x9e37_79b9_7f4a_7c15))
    })
}

impl Outline {
    #[inline(always)]
    pub(super) fn hash(&self) -> u64 {
        hash(0, bytemuck::must_cast_ref::<_, [u64; 10]>(self))
    }

    /// A bit for each empty column.
    #[inline(always)]
    pub(super) fn empty(&self, deal: &ChainedDeal) -> u16 {
        let all = self.heads.iter().rev().fold(0, |empty, heads| empty << 1 | u16::from(heads.0 == 0));
        all & ((1 << deal.columns) - 1)
    }

    /// A bit for each column that can change places with the others: after the last row, those of one chain or none.
    #[inline(always)]
    fn alike(&self, deal: &ChainedDeal) -> u16 {
        let all = self.heads.iter().rev().fold(0, |alike, heads| alike << 1 | u16::from(heads.0 < 16));
        if self.is_stock_out(deal) { all & ((1 << deal.columns) - 1) } else { 0 }
    }

    /// The empty columns that a card need be tried in: after the last row they are all alike.
    #[inline(always)]
    pub(super) fn spaces(&self, deal: &ChainedDeal) -> u16 {
        let empty = self.empty(deal);
        if self.is_stock_out(deal) { empty & empty.wrapping_neg() } else { empty }
    }

    #[inline(always)]
    pub(super) fn is_stock_out(&self, deal: &ChainedDeal) -> bool {
        usize::from(self.rows_dealt) == deal.rows
    }

    pub(super) fn may_deal(&self, deal: &ChainedDeal) -> bool {
        !self.is_stock_out(deal) && (deal.deal_on_empty || self.empty(deal) == 0)
    }

    /// How many heads lie on another card.
    #[inline(always)]
    pub(super) fn breaks(&self) -> u32 {
        self.heads.iter().map(|heads| heads.depth() as u32 + heads.rows().count_ones()).sum()
    }

    /// No move lowers this, and only one to or from a floor leaves it as it was.
    #[inline(always)]
    pub(super) fn progress(&self) -> u32 {
        (u32::from(self.rows_dealt) << 8) + 128 + self.left.map(u32::from).iter().sum::<u32>() - self.breaks()
    }

    /// With the stock out and three columns empty, the beam nearly always finishes the game.
    #[inline(always)]
    pub(super) fn is_goal(&self, deal: &ChainedDeal) -> bool {
        self.has_cleared(3, deal)
    }

    /// With five it is not worth looking further for a loss. Every win passes through such an outline.
    #[inline(always)]
    pub(super) fn is_as_good_as_won(&self, deal: &ChainedDeal) -> bool {
        self.has_cleared(5, deal)
    }

    #[inline(always)]
    fn has_cleared(&self, columns: usize, deal: &ChainedDeal) -> bool {
        self.is_stock_out(deal) && self.empty(deal).count_ones() as usize >= deal.columns.min(columns)
    }
}

impl Facts {
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64; 40] {
        bytemuck::must_cast_ref(self)
    }

    /// Takes in all of `other`. Returns whether any of it was new.
    #[inline(always)]
    pub(super) fn join(&mut self, other: &Facts) -> bool {
        let mut new = 0;
        for (word, other) in bytemuck::must_cast_mut::<_, [u64; 40]>(self).iter_mut().zip(other.words()) {
            new |= other & !*word;
            *word |= other;
        }
        new != 0
    }
}

impl Class {
    pub(super) fn start(deal: &ChainedDeal) -> Class {
        let mut class = Class::zeroed();
        class.facts.links = deal.links;
        for (column, chains) in deal.chains.iter().enumerate().filter(|(_, chains)| !chains.is_empty()) {
            class.outline.heads[column] = Heads(Heads::ONE_CHAIN * (chains.len() as u16 - 1));
            class.expose(column, deal);
        }
        class
    }

    #[inline(always)]
    pub(super) fn head(&self, column: usize, deal: &ChainedDeal) -> Option<OneOf> {
        self.head_before(MOST_ROWS, column, deal)
    }

    /// The head of the last chain that is older than this row.
    #[inline(always)]
    pub(super) fn head_before(&self, row: usize, column: usize, deal: &ChainedDeal) -> Option<OneOf> {
        let heads = self.outline.heads[column];
        match ((heads.rows() & ((1 << row) - 1)).checked_ilog2(), heads.depth(), heads.floor()) {
            (Some(row), ..) => Some(deal.dealt(row as usize, column)),
            (None, 0, 0) => None,
            (None, 0, rank) => Some(OneOf { rank, slots: self.facts.floor[column] }),
            (None, depth, _) => Some(deal.chains[column][depth].head),
        }
    }

    /// Takes the top head off a column. If it was dealt, returns its row: the caller must then choose what it covered.
    #[inline(always)]
    pub(super) fn behead(&mut self, column: usize, deal: &ChainedDeal) -> Option<usize> {
        let heads = &mut self.outline.heads[column];
        let row = heads.last_row();
        if let Some(row) = row {
            heads.0 ^= 16 << row;
        } else if heads.depth() > 0 {
            heads.0 -= Heads::ONE_CHAIN;
            self.expose(column, deal);
        } else {
            (heads.0, self.facts.floor[column]) = (0, 0);
        }
        row
    }

    #[inline(always)]
    fn expose(&mut self, column: usize, deal: &ChainedDeal) {
        let depth = self.outline.heads[column].depth();
        let chain = &deal.chains[column][depth];
        self.add_open(chain.tip);
        self.facts.in_reach.iter_mut().zip(chain.cards).for_each(|(in_reach, slots)| *in_reach |= slots);
        if depth == 0 {
            self.put_on_floor(chain.head, column);
        }
    }

    #[inline(always)]
    pub(super) fn add_open(&mut self, card: OneOf) {
        self.outline.open.add(card.rank);
        self.facts.open[card.rank] |= card.slots;
    }

    #[inline(always)]
    pub(super) fn take_open(&mut self, rank: usize) {
        self.outline.open.take(rank);
        if !self.outline.open.has(rank) {
            self.facts.open[rank] = 0;
        }
    }

    #[inline(always)]
    pub(super) fn put_on_floor(&mut self, card: OneOf, column: usize) {
        (self.outline.heads[column], self.facts.floor[column]) = (Heads(card.rank as u16), card.slots);
    }

    /// Puts it on any open card of the next rank.
    #[inline(always)]
    pub(super) fn put_on_card(&mut self, card: OneOf) {
        self.facts.links[card.rank + 1] |= Links::between(self.facts.open[card.rank + 1], card.slots);
        self.take_open(card.rank + 1);
    }

    /// Covers every column. Returns a bit for each that a short row did not reach: the caller must uncover those.
    pub(super) fn deal_row(&mut self, deal: &ChainedDeal) -> u16 {
        let (row, mut missed) = (usize::from(self.outline.rows_dealt), 0);
        self.outline.rows_dealt += 1;
        self.outline.landed_on[row] = std::mem::take(&mut self.outline.open);
        self.facts.landed_on[row] = std::mem::take(&mut self.facts.open);
        self.facts.buried[row] = std::mem::take(&mut self.facts.in_reach);
        for column in 0..deal.columns {
            let is_empty = self.outline.heads[column].0 == 0;
            let Some(&card) = deal.stock.get(row * deal.columns + column) else {
                missed |= u16::from(!is_empty) << column;
                continue;
            };
            self.add_open(card);
            self.facts.in_reach[card.rank] |= card.slots;
            match is_empty {
                true => self.put_on_floor(card, column),
                false => self.outline.heads[column].0 |= 16 << row,
            }
        }
        missed
    }

    /// Sorted floors of one rank could have come in either order. Giving each the cards of all keeps the fixed point
    /// the same whatever the order of work, so that the proof checker's is never larger.
    #[inline(always)]
    pub(super) fn blur_floors(&mut self, deal: &ChainedDeal) {
        let (mut by_rank, heads, floors) = (Cards::default(), self.outline.heads, self.outline.alike(deal));
        bits(floors).for_each(|column| by_rank[usize::from(heads[column].0)] |= self.facts.floor[column]);
        bits(floors).for_each(|column| self.facts.floor[column] = by_rank[usize::from(heads[column].0)]);
    }

    #[inline(always)]
    pub(super) fn sort_floors(&mut self, deal: &ChainedDeal) {
        let (mut columns, mut count) = ([0; MOST_COLUMNS], 0);
        for column in bits(self.outline.alike(deal)) {
            columns[count] = column;
            count += 1;
            for pair in columns[..count].windows(2).rev() {
                let [left, right] = [pair[0], pair[1]].map(|at| (self.outline.heads[at], self.facts.floor[at]));
                if left <= right {
                    break;
                }
                self.outline.heads.swap(pair[0], pair[1]);
                self.facts.floor.swap(pair[0], pair[1]);
            }
        }
    }
}
