//! The packed position, as the complete searches see it.

use std::sync::Arc;

use super::board::{Before, Board, Columns};
use super::bound;
use super::column::{Base, Column};
use super::cuts::{Cuts, loose_cards, safe_discard, same_columns, too_few_cards};
use super::deal::{Deal, Face, rank};
use super::judge::Judge;
use super::judge::weights::{DISORDER, Table, disorder};
use super::key::Key;
use super::step::{Action, Step};
use crate::game::Discard;
use crate::games::Tuning;
use crate::search::{Seen, State};

#[derive(Clone)]
pub(crate) struct Spider {
    pub(super) board: Board,
    pub(super) shared: Arc<Shared>,
    /// Whether the last step may be reversible, so that `loose-cards` would find what it found before. It only saves work.
    shuffled: bool,
}

/// What all positions of one search have in common.
pub(super) struct Shared {
    pub(super) deal: Deal,
    pub(super) cuts: Cuts,
    pub(super) judge: Judge,
    pub(super) verdicts: loose_cards::Verdicts,
    moves_for_stock: Vec<u8>,
}

/// The order in which depth-first search tries moves.
mod lateness {
    pub(super) const DISCARD: u8 = 0;
    pub(super) const JOIN: u8 = 1;
    pub(super) const UNCOVER: u8 = 2;
    pub(super) const UNCOVER_INTO_SPACE: u8 = 3;
    pub(super) const SHUFFLE: u8 = 4;
    pub(super) const DEAL_ROW: u8 = 5;
    pub(super) const SPLIT: u8 = 6;
}

impl Spider {
    pub(super) fn new(deal: Deal, tuning: &Tuning<'_>) -> Spider {
        let (board, moves_for_stock) = (Board::new(&deal), bound::moves_for_stock(&deal));
        let judge = match tuning.uses(&DISORDER) {
            true => Judge::with_copy_of(&deal, &disorder(tuning)),
            false => Judge::new(&deal, Table::for_winning(&deal).weights()),
        };
        let verdicts = loose_cards::Verdicts::new(loose_cards::Verdicts::MOST_BYTES);
        Spider {
            board,
            shuffled: false,
            shared: Arc::new(Shared { deal, cuts: Cuts::new(tuning), judge, verdicts, moves_for_stock }),
        }
    }

    /// The columns from this one on are interchangeable.
    #[inline]
    fn first_alike(&self) -> usize {
        let deal = &self.shared.deal;
        if self.shared.cuts.same_columns { same_columns::first_out_of_reach(&self.board, deal) } else { deal.columns }
    }

    #[inline(always)]
    fn key_of(&self, columns: &Columns) -> Key {
        let (alike, rows_dealt) = (self.first_alike()..self.shared.deal.columns, self.board.rows_dealt);
        match alike.len() {
            0 => Key::new(columns, alike.end, rows_dealt),
            _ => Key::new(&same_columns::sorted(columns, alike.clone()), alike.end, rows_dealt),
        }
    }

    fn is_lost_with_loose_cards(&self, board: &Board) -> bool {
        let Shared { deal, cuts, verdicts, .. } = &*self.shared;
        cuts.loose_cards && loose_cards::is_lost(board, deal, verdicts)
    }

    /// Appends the steps in no order.
    #[inline(always)]
    fn list_steps(&self, steps: &mut Vec<Step>) {
        let (board, Shared { deal, cuts, .. }) = (&self.board, &*self.shared);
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
        if in_stock == 0 && !self.shuffled && self.is_lost_with_loose_cards(board) {
            return;
        }
        let columns = &board.columns[..deal.columns];
        self.list_shifts(steps);
        for (from, column) in columns.iter().enumerate().filter(|_| deal.discard != Discard::Auto) {
            let is_wanted = || *column != Column::EMPTY && board.foundations_for(column.open()) > 0;
            if if singly { is_wanted() } else { column.length() == deal.ranks } {
                steps.push(Step::discard(from).ranked(lateness::DISCARD));
            }
        }
        if in_stock > 0 && (deal.deal_on_empty || !columns.contains(&Column::EMPTY)) {
            // Nearly all of the last rows of a lost deal end at once, and this keeps them out of the table.
            let is_tested = cuts.loose_cards && in_stock <= deal.columns;
            if !is_tested || !self.is_lost_with_loose_cards(&board.after(Step::DEAL_ROW, deal)) {
                steps.push(Step::DEAL_ROW.ranked(lateness::DEAL_ROW));
            }
        }
    }

    #[inline(always)]
    fn list_shifts(&self, steps: &mut Vec<Step>) {
        let deal = &self.shared.deal;
        let columns = &self.board.columns[..deal.columns];
        let (mut by_rank, mut open_ranks) = ([0u16; 16], 0u16);
        for (index, column) in columns.iter().enumerate() {
            by_rank[usize::from(rank(column.open()))] |= 1 << index;
            open_ranks |= 1 << rank(column.open());
        }
        let (empty, alike) = (by_rank[0], u16::MAX << self.first_alike());
        let spaces = empty & !alike | empty & alike & (empty & alike).wrapping_neg();
        let fitting = |column: Column| {
            let counts = if empty == 0 { open_ranks >> (rank(column.open()) + 1) } else { u16::MAX };
            counts & ((1 << column.length()) - 1)
        };
        let sources = columns.iter().rev().fold(0, |sources, &column| sources << 1 | u16::from(fitting(column) != 0));
        for from in bits(sources) {
            let (source, base) = (columns[from], deal.bases.beneath(columns[from]));
            for count in bits(fitting(source)).map(|bit| bit as u8 + 1) {
                let (head, base) = (source.open() + count - 1, (count == source.length()).then_some(base));
                let is_whole = base.is_some_and(|base| base.column == Column::EMPTY);
                let futile = if is_whole && alike >> from & 1 == 1 { alike } else { 0 };
                for to in bits(by_rank[usize::from(rank(head + 1))] | spaces & !futile) {
                    let target = columns[to].open();
                    if !deal.runs_keep_suit || count == 1 || [0, head + 1].contains(&target) {
                        steps.push(Step::shift(from, to, count).ranked(lateness_of_shift(head, base, target)));
                    }
                }
            }
        }
    }

    /// Turns this position's key into that after a step, if it is a shift. Where a suit would leave, the result is the key
    /// of no position.
    #[inline(always)]
    fn change_key(&self, key: &mut Key, step: Step) {
        let (Action::Shift { from, to, count }, deal) = (step.action(), &self.shared.deal) else { return };
        let [source, target] = self.board.shifted(from, to, count, deal);
        if self.first_alike() == deal.columns {
            key.replace(from, self.board.columns[from], source);
            key.replace(to, self.board.columns[to], target);
        } else {
            let mut columns = self.board.columns;
            (columns[from], columns[to]) = (source, target);
            *key = self.key_of(&columns);
        }
    }
}

/// Whether a head that lies on this base could come back to it.
#[inline]
fn takes_back(base: Base, head: Face) -> bool {
    base.column == Column::EMPTY || !base.face_down && rank(base.column.open()) == rank(head) + 1
}

/// `base` is what the cards lie on, unless they are only part of a run.
#[inline]
fn lateness_of_shift(head: Face, base: Option<Base>, target: Face) -> u8 {
    let Some(base) = base else { return lateness::SPLIT };
    match target {
        _ if target == head + 1 => lateness::JOIN,
        0 if !takes_back(base, head) => lateness::UNCOVER_INTO_SPACE,
        1.. if !takes_back(base, head) || base.column == Column::EMPTY => lateness::UNCOVER,
        _ => lateness::SHUFFLE,
    }
}

impl State for Spider {
    type Step = Step;
    type Undo = Before;
    type Key = Key;

    #[inline]
    fn key(&self) -> Key {
        self.key_of(&self.board.columns)
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.board.cards == 0 && self.shared.deal.row(self.board.rows_dealt.into()).is_empty()
    }

    fn steps(&mut self, steps: &mut Vec<Step>) {
        let first = steps.len();
        self.list_steps(steps);
        steps[first..].sort_unstable();
    }

    fn unseen_steps(&mut self, steps: &mut Vec<Step>, seen: &impl Seen) {
        let (first, key) = (steps.len(), self.key());
        self.list_steps(steps);
        // The table is asked about a batch at a time, so that the waits for memory overlap.
        let (mut kept, mut batch) = (first, [(key, 0); 8]);
        for start in (first..steps.len()).step_by(batch.len()) {
            let indices = start..steps.len().min(start + batch.len());
            for ((child, hash), &step) in batch.iter_mut().zip(&steps[indices.clone()]) {
                *child = key;
                self.change_key(child, step);
                *hash = seen.prefetch(child.as_ref());
            }
            for ((child, hash), index) in batch.iter().zip(indices) {
                steps[kept] = steps[index];
                kept += usize::from(!steps[index].is_shift() || !seen.has(*hash, child.as_ref()));
            }
        }
        steps.truncate(kept);
        steps[first..].sort_unstable();
    }

    #[inline(always)]
    fn play(&mut self, step: Step) -> Before {
        let (may_return, cards) = (self.may_return_after(step), self.board.cards);
        let before = self.board.play(step, &self.shared.deal);
        self.shuffled = may_return && self.board.cards == cards;
        before
    }

    #[inline(always)]
    fn undo(&mut self, step: Step, before: Before) {
        self.shuffled = false;
        self.board.undo(step, &before, &self.shared.deal);
    }

    /// No move lays a card on one that is not a rank higher, so the number of cards that lie so only falls until the
    /// next row.
    #[inline]
    fn may_return_after(&self, step: Step) -> bool {
        let Action::Shift { from, count, .. } = step.action() else { return false };
        let source = self.board.columns[from];
        count < source.length() || takes_back(self.shared.deal.bases.beneath(source), source.head())
    }

    #[inline]
    fn is_out_of_memory(&self) -> bool {
        self.shared.deal.bases.is_full()
    }

    fn lower_bound(&self) -> u32 {
        let for_stock = self.shared.moves_for_stock[usize::from(self.board.rows_dealt)];
        u32::from(for_stock) + bound::moves_for_table(&self.board, &self.shared.deal)
    }

    fn score(&self) -> i32 {
        self.shared.judge.score(&self.board, &self.shared.deal)
    }

    fn stage(&self) -> usize {
        self.board.rows_dealt.into()
    }
}

/// The indices of the bits that are set.
#[inline]
pub(super) fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}
