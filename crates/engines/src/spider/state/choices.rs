//! The steps that the cuts leave open in a position, each ranked by how late to try it.

use super::{Shared, Spider};
use crate::spider::cuts::{loose_cards, safe_discard, too_few_cards};
use crate::spider::packed::bits;
use crate::spider::packed::column::{Base, Column};
use crate::spider::packed::setup::{Face, rank};
use crate::spider::packed::step::Step;
use winnable_core::rules::Discard;

/// The order in which depth-first search tries moves.
mod lateness {
    pub(crate) const DISCARD: u8 = 0;
    pub(crate) const JOIN: u8 = 1;
    pub(crate) const UNCOVER: u8 = 2;
    pub(crate) const UNCOVER_INTO_SPACE: u8 = 3;
    pub(crate) const SHUFFLE: u8 = 4;
    pub(crate) const DEAL_ROW: u8 = 5;
    pub(crate) const SPLIT: u8 = 6;
}

impl Spider {
    /// Appends the steps in no order.
    #[inline(always)]
    pub(crate) fn list_steps(&mut self, steps: &mut Vec<Step>) {
        let (board, Shared { deal, cuts, verdicts, .. }) = (&self.board, &*self.shared);
        if cuts.too_few_cards && too_few_cards::is_lost(board, deal) {
            return;
        }
        let singly = deal.discard == Discard::Cards;
        if singly
            && cuts.safe_discard
            && let Some(from) = safe_discard::column(board, deal)
        {
            return steps.push(Step::discard(from));
        }
        let in_stock = deal.stock_after(board.rows_dealt.into()).len();
        if in_stock == 0
            && !self.shuffled
            && cuts.loose_cards
            && loose_cards::is_lost(board, deal, verdicts, &mut self.nodes)
        {
            return;
        }
        self.list_shifts(steps);
        if deal.discard != Discard::Auto {
            let discards = (0..deal.columns).map(Step::discard).filter(|&step| board.allows(step, deal));
            steps.extend(discards.map(|step| step.ranked(lateness::DISCARD)));
        }
        if in_stock > 0 && board.allows(Step::DEAL_ROW, deal) {
            // Nearly all of the last rows of a lost deal end at once, and this keeps them out of the table.
            let is_tested = cuts.tests_last_row && in_stock <= deal.columns;
            if !is_tested || !loose_cards::is_lost(&board.after(Step::DEAL_ROW, deal), deal, verdicts, &mut self.nodes)
            {
                steps.push(Step::DEAL_ROW.ranked(lateness::DEAL_ROW));
            }
        }
    }

    #[inline(always)]
    fn list_shifts(&self, steps: &mut Vec<Step>) {
        let deal = &self.shared.deal;
        let columns = &self.board.columns[..deal.columns];
        let (mut by_rank, mut open_ranks) = ([0u32; 16], 0u16);
        for (index, column) in columns.iter().enumerate() {
            by_rank[usize::from(rank(column.open()))] |= 1 << index;
            open_ranks |= 1 << rank(column.open());
        }
        let (empty, alike) = (by_rank[0], u32::MAX << self.first_alike());
        let spaces = empty & !alike | empty & alike & (empty & alike).wrapping_neg();
        let fitting = |column: Column| {
            let counts = if empty == 0 { open_ranks >> (rank(column.open()) + 1) } else { u16::MAX };
            counts & ((1 << column.length()) - 1)
        };
        let sources = columns.iter().rev().fold(0, |sources, &column| sources << 1 | u32::from(fitting(column) != 0));
        for from in bits(sources) {
            let (source, base) = (columns[from], deal.bases.beneath(columns[from]));
            for count in bits(fitting(source)).map(|bit| bit as u8 + 1) {
                let (head, base) = (source.open() + count - 1, (count == source.length()).then_some(base));
                let is_whole = base.is_some_and(|base| base.column == Column::EMPTY);
                let futile = if is_whole && alike >> from & 1 == 1 { alike } else { 0 };
                for to in bits(by_rank[usize::from(rank(head + 1))] | spaces & !futile) {
                    let target = columns[to].open();
                    if !deal.runs_keep_suit || self.board.allows(Step::shift(from, to, count), deal) {
                        steps.push(Step::shift(from, to, count).ranked(lateness_of_shift(head, base, target)));
                    }
                }
            }
        }
    }
}

/// `base` is what the cards lie on, unless they are only part of a run.
#[inline]
fn lateness_of_shift(head: Face, base: Option<Base>, target: Face) -> u8 {
    let Some(base) = base else { return lateness::SPLIT };
    match target {
        _ if target == head + 1 => lateness::JOIN,
        0 if !base.takes_back(head) => lateness::UNCOVER_INTO_SPACE,
        1.. if !base.takes_back(head) || base.column == Column::EMPTY => lateness::UNCOVER,
        _ => lateness::SHUFFLE,
    }
}
