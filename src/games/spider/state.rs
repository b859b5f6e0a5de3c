//! The packed position, as the complete searches see it.

use std::sync::Arc;

use super::board::{Board, Events};
use super::bound;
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
    /// The last step, if it may be reversible and nothing came of it. It only saves work.
    shuffle: Option<Step>,
}

/// What all positions of one search have in common.
pub(super) struct Shared {
    pub(super) deal: Deal,
    pub(super) cuts: Cuts,
    pub(super) judge: Judge,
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
        Spider {
            board,
            shuffle: None,
            shared: Arc::new(Shared { deal, cuts: Cuts::new(tuning), judge, moves_for_stock }),
        }
    }

    #[inline]
    fn interchangeable(&self) -> u16 {
        if self.shared.cuts.same_columns { same_columns::out_of_reach(&self.board, &self.shared.deal) } else { 0 }
    }
}

#[inline]
fn lateness_of_shift(head: Face, beneath: Face, target: Face) -> u8 {
    let uncovers = rank(beneath) != rank(head) + 1;
    match target {
        _ if beneath == head + 1 => lateness::SPLIT,
        _ if target == head + 1 => lateness::JOIN,
        0 if uncovers && beneath != 0 => lateness::UNCOVER_INTO_SPACE,
        1.. if uncovers => lateness::UNCOVER,
        _ => lateness::SHUFFLE,
    }
}

impl State for Spider {
    type Step = Step;
    type Undo = Events;
    type Key = Key;

    #[inline]
    fn key(&self) -> Key {
        let (board, deal) = (&self.board, &self.shared.deal);
        match self.interchangeable() {
            0 => Key::new(&board.cells, board.rows_dealt, deal),
            columns => Key::new(&same_columns::sorted(board, columns, deal), board.rows_dealt, deal),
        }
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.board.cards(&self.shared.deal) == 0 && self.shared.deal.row(self.board.rows_dealt.into()).is_empty()
    }

    fn steps(&mut self, steps: &mut Vec<Step>) {
        let (board, deal, first) = (&self.board, &self.shared.deal, steps.len());
        if self.shared.cuts.too_few_cards && too_few_cards::is_lost(board, deal) {
            return;
        }
        let singly = deal.discard == Discard::Cards;
        if singly
            && self.shared.cuts.safe_discard
            && let Some(from) = safe_discard::column(board, deal)
        {
            return steps.push(Step::discard(from));
        }
        let rows_left =
            if self.shared.cuts.loose_cards { deal.rows() - usize::from(board.rows_dealt) } else { usize::MAX };
        if rows_left == 0 && self.shuffle.is_none() && loose_cards::is_lost(board, deal) {
            return;
        }
        let (mut by_rank, mut open_ranks) = ([0u16; 16], 0u16);
        for column in 0..deal.columns {
            by_rank[usize::from(rank(board.top(column)))] |= 1 << column;
            open_ranks |= 1 << rank(board.top(column));
        }
        let (empty, alike) = (by_rank[0], self.interchangeable());
        let spaces = empty & !alike | empty & alike & (empty & alike).wrapping_neg();
        for from in (0..deal.columns).filter(|from| empty >> from & 1 == 0) {
            let (low, run) = (board.top(from), board.run(from));
            let fitting = if empty == 0 { open_ranks >> (rank(low) + 1) } else { u16::MAX };
            for count in bits(fitting & ((1 << run) - 1)).map(|bit| bit as u8 + 1) {
                let (head, beneath) = (low + count - 1, board.under(from, count));
                let futile = if beneath == 0 && alike >> from & 1 == 1 { alike } else { 0 };
                for to in bits(by_rank[usize::from(rank(head + 1))] | spaces & !futile) {
                    if deal.runs_keep_suit && count > 1 && ![0, head + 1].contains(&board.top(to)) {
                        continue;
                    }
                    steps.push(Step::shift(from, to, count).ranked(lateness_of_shift(head, beneath, board.top(to))));
                }
            }
            if if singly { board.foundations_for(low) > 0 } else { run == deal.ranks } {
                steps.push(Step::discard(from).ranked(lateness::DISCARD));
            }
        }
        if (empty == 0 || deal.deal_on_empty) && !deal.row(board.rows_dealt.into()).is_empty() {
            // Nearly all of the last rows of a lost deal end at once, and this keeps them out of the table.
            if rows_left != 1 || !loose_cards::is_lost(&board.after(Step::DEAL_ROW, deal), deal) {
                steps.push(Step::DEAL_ROW.ranked(lateness::DEAL_ROW));
            }
        }
        steps[first..].sort_unstable();
    }

    /// Leaves out the step back to where the search came from.
    fn unseen_steps(&mut self, steps: &mut Vec<Step>, _: &impl Seen) {
        let first = steps.len();
        self.steps(steps);
        if let Some((from, to, count)) = self.shuffle.map(Step::parts)
            && let Some(back) = steps[first..].iter().position(|step| step.parts() == (to, from, count))
        {
            steps.remove(first + back);
        }
    }

    #[inline(always)]
    fn play(&mut self, step: Step) -> Events {
        let may_return = self.may_return_after(step);
        let events = self.board.play(step, &self.shared.deal);
        self.shuffle = (may_return && events.is_empty()).then_some(step);
        events
    }

    #[inline(always)]
    fn undo(&mut self, step: Step, events: Events) {
        self.shuffle = None;
        self.board.undo(step, &events, &self.shared.deal);
    }

    /// No move lays a card on one that is not a rank higher, so the number of cards that lie so only falls until the
    /// next row.
    #[inline]
    fn may_return_after(&self, step: Step) -> bool {
        let Action::Shift { from, count, .. } = step.action() else { return false };
        let beneath = self.board.under(from, count);
        beneath == 0 || rank(beneath) == rank(self.board.top(from)) + count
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
