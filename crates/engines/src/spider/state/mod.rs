//! The packed position, as the complete searches see it.

mod choices;
mod count;
mod deadlocks;
mod key;

use std::sync::{Arc, OnceLock};

use crate::engine::Tuning;
use crate::search::{Seen, State, with_best_instructions};
use crate::spider::cuts::{Cuts, loose_cards, same_columns};
use crate::spider::evaluation::Evaluation;
use crate::spider::evaluation::weights::{DISORDER, WeightSet, disorder};
use crate::spider::packed::setup::Setup;
use crate::spider::packed::step::{Action, Step};
use crate::spider::packed::tableau::{Before, Columns, Tableau};
use count::Count;
use key::Key;
use winnable_core::rules::Discard;

#[derive(Clone)]
pub(crate) struct Spider {
    pub(crate) board: Tableau,
    pub(crate) shared: Arc<Shared>,
    /// Whether the last step may be reversible, so that `loose-cards` would find nothing new. It only saves work.
    pub(crate) shuffled: bool,
    /// What `loose-cards` has spent that the search has not counted yet.
    pub(crate) nodes: u32,
    /// As many spare moves as the deadlocks are likely to force, at most. It too only saves work.
    spare_moves: u8,
}

/// What all positions of one search have in common.
pub(crate) struct Shared {
    pub(crate) deal: Setup,
    pub(crate) cuts: Cuts,
    pub(crate) evaluation: Evaluation,
    pub(crate) verdicts: loose_cards::Verdicts,
    count: OnceLock<Count>,
}

impl Spider {
    pub(crate) fn new(deal: Setup, tuning: &Tuning<'_>) -> Spider {
        let (board, count) = (Tableau::new(&deal), OnceLock::new());
        let evaluation = match tuning.uses(&DISORDER) {
            true => Evaluation::with_copy_of(&deal, &disorder(tuning)),
            false => Evaluation::fitted(&deal, WeightSet::for_winning(&deal), tuning),
        };
        let verdicts = loose_cards::Verdicts::new(loose_cards::Verdicts::MOST_BYTES);
        Spider {
            board,
            shuffled: false,
            nodes: 0,
            spare_moves: u8::MAX,
            shared: Arc::new(Shared { deal, cuts: Cuts::new(tuning), evaluation, verdicts, count }),
        }
    }

    #[inline]
    fn count(&self) -> &Count {
        self.shared.count.get_or_init(|| Count::new(&self.shared.deal))
    }

    /// Whether the step links a card that has no twin, which leaves the deadlocks as they are.
    #[inline]
    fn is_plain_link(&self, step: Step) -> bool {
        let Action::Shift { from, to, count } = step.action() else { return false };
        let next = self.board.columns[from].open() + count;
        self.board.columns[to].open() == next && self.board.left[usize::from(next & 63)] == 1
    }

    /// The columns from this one on are interchangeable.
    #[inline]
    pub(crate) fn first_alike(&self) -> usize {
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

    /// Turns this position's key into that after a step, if it is a shift. Where a suit would leave, the result is
    /// the key of no position.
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

impl State for Spider {
    type Step = Step;
    type Undo = (Before, u8);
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

    #[inline]
    fn take_nodes(&mut self) -> u32 {
        std::mem::take(&mut self.nodes)
    }

    #[inline(always)]
    fn play(&mut self, step: Step) -> (Before, u8) {
        let (may_return, cards, spare_moves) = (self.may_return_after(step), self.board.cards, self.spare_moves);
        if spare_moves < u8::MAX && !self.is_plain_link(step) {
            self.spare_moves = if step.is_shift() { spare_moves + 1 } else { u8::MAX };
        }
        let before = self.board.play(step, &self.shared.deal);
        self.shuffled = may_return && self.board.cards == cards;
        (before, spare_moves)
    }

    #[inline(always)]
    fn undo(&mut self, step: Step, (before, spare_moves): (Before, u8)) {
        (self.shuffled, self.spare_moves) = (false, spare_moves);
        self.board.undo(step, &before, &self.shared.deal);
    }

    /// No move lays a card on one that is not a rank higher, so the number of cards that lie so only falls until the
    /// next row.
    #[inline]
    fn may_return_after(&self, step: Step) -> bool {
        let Action::Shift { from, count, .. } = step.action() else { return false };
        let source = self.board.columns[from];
        count < source.length() || self.shared.deal.bases.beneath(source).takes_back(source.head())
    }

    #[inline]
    fn is_out_of_memory(&self) -> bool {
        self.shared.deal.bases.is_full()
    }

    #[inline]
    fn lower_bound(&self) -> u32 {
        self.count().of(&self.board, &self.shared.deal)
    }

    fn needs_more_than(&mut self, moves: u32) -> bool {
        let (Some(spare), deal) = (moves.checked_sub(self.lower_bound()), &self.shared.deal) else { return true };
        if deal.discard == Discard::Cards || spare >= self.spare_moves.into() {
            return false;
        }
        let found = with_best_instructions(
            #[inline(always)]
            || deadlocks::waits(&self.board, deal, self.count().may_bring_luck(&self.board)).feedback_set(spare),
        );
        found.inspect(|&size| self.spare_moves = size.min(u8::MAX.into()) as u8).is_none()
    }

    fn score(&self) -> i32 {
        self.shared.evaluation.score(&self.board, &self.shared.deal)
    }

    fn stage(&self) -> usize {
        self.board.rows_dealt.into()
    }
}
