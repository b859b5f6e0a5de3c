//! The proofs that Spider and Calculation are NP-hard, as programs.
//! `docs/how-it-works/reductions.md` argues both directions.

mod calculation;
mod formula;
mod spider;
mod three_sat;

pub use formula::Formula;
use three_sat::ThreeSat;

use crate::moves::Move;
use crate::plain::NotAWin;
use crate::position::Position;
use crate::rules::{Game, Rules};

/// A deal that can be won exactly when a formula is satisfiable.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::{Formula, Game, Reduction};
/// let formula = Formula::new(2, vec![vec![1, 2], vec![-1]])?;
/// let reduction = Reduction::new(Game::Spider, formula)?;
/// let win = reduction.winning_moves(&[false, true])?;
/// assert_eq!(reduction.assignment(&win)?, [false, true]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reduction {
    formula: Formula,
    normal: ThreeSat,
    gadgets: Gadgets,
    position: Position,
}

#[derive(Clone, Debug)]
enum Gadgets {
    Spider(spider::Gadgets),
    Calculation(calculation::Gadgets),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReduceError {
    #[error("there is no reduction to {0}; the games that have one are spider and calculation")]
    NoReduction(Game),
    #[error("a formula may have at most {} variables", Formula::MAX_VARIABLES)]
    TooManyVariables,
    #[error("{literal} is not a literal of a formula with {variables} variables")]
    NoSuchVariable { literal: i32, variables: usize },
    #[error("the formula is too large: its deal would have {cards} cards, and the limit is {}", Position::MAX_CARDS)]
    TooLarge { cards: u64 },
    /// `clause` counts from 1.
    #[error("the assignment leaves clause {clause} false")]
    NotSatisfied { clause: usize },
}

impl Reduction {
    /// Follows Stern (2011) for Spider, and Iwamoto and Ide (2023) for Calculation.
    pub fn new(game: Game, formula: Formula) -> Result<Reduction, ReduceError> {
        let mut normal = ThreeSat::new(&formula);
        let gadgets = match game {
            Game::Spider => Gadgets::Spider(spider::Gadgets::new(&normal)?),
            Game::Calculation => Gadgets::Calculation(calculation::Gadgets::new(&mut normal)?),
            _ => return Err(ReduceError::NoReduction(game)),
        };
        let layout = match &gadgets {
            Gadgets::Spider(gadgets) => gadgets.layout(),
            Gadgets::Calculation(gadgets) => gadgets.layout(),
        };
        let position = layout.validate().expect("a reduction lays out every card once");
        Ok(Reduction { formula, normal, gadgets, position })
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The win that a satisfying assignment stands for, written without search.
    pub fn winning_moves(&self, assignment: &[bool]) -> Result<Vec<Move>, ReduceError> {
        if let Some(index) = self.formula.first_false_clause(assignment) {
            return Err(ReduceError::NotSatisfied { clause: index + 1 });
        }
        let true_literals = self.normal.true_literals(assignment);
        let witnesses = self.normal.witnesses(&true_literals);
        Ok(match &self.gadgets {
            Gadgets::Spider(gadgets) => gadgets.win(&true_literals, &witnesses),
            Gadgets::Calculation(gadgets) => gadgets.win(&true_literals, &witnesses),
        })
    }

    /// The satisfying assignment that any win, whoever found it, has chosen on the way.
    pub fn assignment(&self, win: &[Move]) -> Result<Vec<bool>, NotAWin> {
        self.position.check_win(win)?;
        let values = match &self.gadgets {
            Gadgets::Spider(gadgets) => gadgets.values(&self.position, win),
            Gadgets::Calculation(gadgets) => gadgets.values(win),
        };
        let assignment = self.normal.assignment(&self.formula, &values);
        assert_eq!(self.formula.first_false_clause(&assignment), None, "every win satisfies the formula");
        Ok(assignment)
    }
}

fn check_size(suits: usize, ranks: usize) -> Result<(), ReduceError> {
    let cards = (suits as u64).saturating_mul(ranks as u64);
    if cards > Position::MAX_CARDS as u64 { Err(ReduceError::TooLarge { cards }) } else { Ok(()) }
}

/// Within [`check_size`], both reductions keep to the limits on ranks and columns.
fn rules(game: Game, ranks: usize, (width_key, width): (&str, usize)) -> Rules {
    let rules = Rules::new(game).with("ranks", &ranks.to_string());
    rules.and_then(|rules| rules.with(width_key, &width.to_string())).expect("a size within the limits")
}
