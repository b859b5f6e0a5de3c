//! The heuristic: a weighted count of what is out of order. Lower is better.

mod features;
mod outlook;
mod pile;
mod row;
pub mod terms;
pub mod weights;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use features::Features;
pub(super) use outlook::Outlook;
pub use pile::Pile;
pub(super) use pile::{Marks, Seat};

use crate::engine::Tuning;
use crate::spider::packed::setup::Setup;
use crate::spider::packed::tableau::Tableau;
use weights::{STAGES, WeightSet, Weights};

/// One set of weights, applied to one deal.
pub struct Evaluation {
    weights: Cow<'static, [[i16; terms::TERMS]]>,
    /// By rows dealt, made when first wanted.
    outlooks: Vec<OnceLock<Box<Outlook>>>,
}

impl Evaluation {
    pub(super) fn new(deal: &Setup, weights: &'static Weights) -> Evaluation {
        Evaluation { weights: Cow::Borrowed(weights), outlooks: (0..=deal.rows()).map(|_| OnceLock::new()).collect() }
    }

    pub(super) fn fitted(deal: &Setup, table: WeightSet, tuning: &Tuning<'_>) -> Evaluation {
        match table.changed_by(tuning) {
            Some(changed) => Evaluation::with_copy_of(deal, &changed),
            None => Evaluation::new(deal, table.weights()),
        }
    }

    pub fn with_copy_of(deal: &Setup, weights: &Weights) -> Evaluation {
        Evaluation {
            weights: Cow::Owned(weights.to_vec()),
            outlooks: (0..=deal.rows()).map(|_| OnceLock::new()).collect(),
        }
    }

    /// Which of the weights apply once this many rows are dealt.
    pub fn stage(deal: &Setup, rows_dealt: usize) -> usize {
        (deal.rows() - rows_dealt).min(STAGES - 1)
    }

    pub(super) fn outlook(&self, deal: &Setup, rows_dealt: usize) -> &Outlook {
        let stage = Evaluation::stage(deal, rows_dealt);
        self.outlooks[rows_dealt].get_or_init(|| Outlook::new(deal, rows_dealt, &self.weights[stage]))
    }

    pub(super) fn score(&self, board: &Tableau, deal: &Setup) -> i32 {
        let outlook = self.outlook(deal, board.rows_dealt.into());
        let (mut cost, mut marks, mut empty) = (0, Marks::default(), 0);
        for column in 0..deal.columns {
            let pile = board.runs(column, deal).fold(outlook.empty(column), |pile, run| {
                outlook.stack(column, &pile, run.head, run.length, run.on_face_down)
            });
            cost += pile.cost;
            marks = marks | pile.marks();
            empty += u8::from(pile.length == 0);
        }
        cost + outlook.board_cost(marks, empty, board.cards)
    }
}
