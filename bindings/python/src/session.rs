//! A real game, followed from card to card.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use winnable::formats::read_card;
use winnable::session::{self, Next};
use winnable::{Card, Played, Slot};

use crate::errors::{IllegalMove, mistake, of_solving};
use crate::position::{Move, Position, moves};
use crate::settings::Search;

/// A column and a depth in it, or `None` and an index into the stock.
type Spot = (Option<usize>, usize);

fn spot(slot: Slot) -> Spot {
    match slot {
        Slot::Stock(index) => (None, index),
        Slot::Column { column, depth } => (Some(column), depth),
    }
}

/// What `Session.advise` asks of the player.
#[pyclass(frozen, get_all, module = "winnable")]
#[derive(Default)]
pub struct Step {
    kind: &'static str,
    slots: Vec<Spot>,
    undo: usize,
    moves: Vec<Py<Move>>,
    wins: bool,
    chance: Option<f32>,
    reason: Option<String>,
}

/// The moves that a player has made, and every card that has been seen.
#[pyclass(module = "winnable")]
pub struct Session(session::Session);

impl Session {
    fn card(&self, name: &str) -> PyResult<Card> {
        read_card(name, self.0.game().start().rules()).map_err(mistake)
    }
}

#[pymethods]
impl Session {
    #[new]
    #[pyo3(signature = (position, *, can_undo))]
    fn new(position: &Position, can_undo: bool) -> Session {
        Session(session::Session::new(Played::new(position.0.clone()), can_undo))
    }

    /// The position before any move, with every card that has been named.
    #[getter]
    fn start(&self) -> Position {
        Position(self.0.game().start().clone())
    }

    /// The position after the last move whose cards are named.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.game().reached().clone())
    }

    #[getter]
    fn moves(&self) -> Vec<Move> {
        moves(&self.0.moves())
    }

    /// How many cards are still unknown.
    #[getter]
    fn unseen(&self) -> usize {
        self.0.unseen()
    }

    /// Whether the session began in the middle of a game.
    #[getter]
    fn lacks_earlier_moves(&self) -> bool {
        self.0.lacks_earlier_moves()
    }

    /// What to do now. It makes no move.
    #[pyo3(signature = (**options))]
    fn advise(&mut self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Step> {
        let step = |kind| Step { kind, ..Step::default() };
        Ok(match Search::new(options)?.run(py, |options| self.0.advise(options).map_err(of_solving))? {
            Next::Name(slots) => Step { slots: slots.into_iter().map(spot).collect(), ..step("name") },
            Next::Follow(to) => {
                let moves = to.moves.into_iter().map(|made| Py::new(py, Move(made))).collect::<PyResult<_>>()?;
                Step { undo: to.undo, moves, wins: to.wins, chance: to.chance, ..step("follow") }
            }
            Next::Won => step("won"),
            Next::Lost(reason) => Step { reason: Some(reason.to_string()), ..step("lost") },
            Next::Stuck(limit) => Step { reason: limit.map(|limit| limit.to_string()), ..step("stuck") },
        })
    }

    /// Does all that the last advice says.
    fn follow(&mut self) {
        self.0.follow();
    }

    #[pyo3(signature = (played, /))]
    fn play(&mut self, played: &Move) -> PyResult<()> {
        self.0.play(played.0).map_err(|why| IllegalMove::new_err(format!("{}: {why}", played.0)))
    }

    #[pyo3(signature = (count = 1))]
    fn undo(&mut self, count: usize) {
        self.0.undo(count);
    }

    /// Names the first of the cards that are asked for.
    fn name(&mut self, cards: Vec<String>) -> PyResult<()> {
        let cards = cards.iter().map(|name| self.card(name)).collect::<PyResult<Vec<_>>>()?;
        self.0.name(&cards).map_err(mistake)
    }

    /// Mends a card's name. Returns the slot of any card that had to take the old name in exchange.
    fn rename(&mut self, slot: Spot, card: &str) -> PyResult<Option<Spot>> {
        let (slot, card) =
            (slot.0.map_or(Slot::Stock(slot.1), |column| Slot::Column { column, depth: slot.1 }), self.card(card)?);
        Ok(self.0.rename(slot, card).map_err(mistake)?.exchanged.map(spot))
    }

    /// The same game from its opening, with the cards of this session that cannot have moved since.
    fn restarted(&self, opening: &Position) -> Session {
        Session(self.0.restarted(opening.0.clone()))
    }
}
