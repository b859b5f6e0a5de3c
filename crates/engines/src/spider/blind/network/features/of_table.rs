//! The features that take more than one column to tell.

use super::of_column::{ColumnFacts, FaceSets};
use super::rows::{suit, table};
use super::{Context, capped};
use crate::spider::packed::setup::KING;
use crate::spider::packed::tableau::Tableau;

impl Context {
    #[inline(always)]
    pub(in super::super) fn describe_table(
        &self,
        board: &Tableau,
        columns: &[&ColumnFacts],
        mut feature: impl FnMut(usize),
        mut of_suit: impl FnMut(usize, [usize; 12]),
    ) {
        let (mut cards, mut twice, mut open, mut hidden, mut empty) = (FaceSets::default(), 0, 0, 0, 0);
        for column in columns {
            twice |= column.twice | cards.within[3] & column.cards.within[3];
            cards.include(&column.cards);
            open |= column.open;
            hidden += column.hidden;
            empty += u8::from(column.hidden + column.runs == 0);
        }
        let mut suits_left = 0;
        for index in 0..4 {
            let ranks = |set: u64| (set >> (16 * index)) as u16;
            let count = |set: u64| ranks(set).count_ones() as usize;
            let copies = board.left[index << 4 | usize::from(KING)] + self.unseen_kings[index];
            suits_left += copies;
            let rows = [
                suit::RANKS + count(cards.within[0]),
                suit::RANKS + 14 + count(cards.within[1]),
                suit::RANKS + 2 * 14 + count(cards.within[2]),
                suit::RANKS + 3 * 14 + count(cards.within[3]),
                suit::RANKS + 4 * 14 + count(cards.joined[0]),
                suit::RANKS + 5 * 14 + count(cards.joined[1]),
                suit::COPIES + capped(copies, 8),
                suit::TWICE + count(twice),
                suit::FROM_KING + (ranks(cards.joined[0]) << 3).leading_ones() as usize,
                suit::FROM_ACE + (ranks(cards.joined[0]) >> 1).trailing_ones() as usize,
                suit::JOINS + count(cards.heads[2] << 1 & cards.tails[2]).min(4),
                suit::ROOM + self.stage * 4 + capped(empty, 3),
            ];
            of_suit(index, rows);
        }
        for pair in 0..9 {
            let joins = (cards.heads[pair / 3] << 1 & cards.tails[pair % 3]).count_ones();
            feature(table::JOINS + 5 * pair + joins.min(4) as usize);
        }
        feature(table::STAGE + self.variety());
        feature(table::SUITS_LEFT + capped(suits_left, 8));
        feature(table::EMPTY + self.stage * 5 + capped(empty, 4));
        feature(table::HIDDEN + capped(hidden.min(hidden / 2 + 2), 23));
        feature(table::OPEN_RANKS + open.count_ones() as usize);
        let mut outs = [open >> 1, 0, 0];
        for column in columns.iter().filter(|column| column.runs > 0) {
            let (lacks, inner_lacks) = (column.needs & !open, column.inner_needs & !open);
            let shape = capped(column.hidden, 3) * 4 + capped(column.stacks - 1, 3);
            let lack = capped(lacks.count_ones() as u8, 3) * 3 + capped(inner_lacks.count_ones() as u8, 2);
            feature(table::DIG + (shape * 12 + lack) * 3 + capped(empty, 2));
            let out = if (lacks | inner_lacks).is_power_of_two() { lacks | inner_lacks } else { 0 };
            outs[1 + usize::from(column.hidden == 0)] |= out;
        }
        let unseen = |ranks: u16| (0..16).map(|rank| (ranks >> rank & 1) * u16::from(self.unseen[rank])).sum::<u16>();
        let all = unseen(u16::MAX).max(1);
        for (index, ranks) in outs.into_iter().enumerate() {
            feature(table::OUTS + 12 * index + usize::from((14 * unseen(ranks)).div_ceil(all).min(11)));
        }
    }
}
