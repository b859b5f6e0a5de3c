//! Positions and moves. Neither changes once it is made.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use winnable::formats::{JsonLayout, ReadOptions, read_deal};
use winnable::{Deal, DealId, Game, Slot};

use crate::errors::{IllegalMove, mistake, of_reading};
use crate::settings;

/// The opening position of a numbered deal.
#[pyfunction]
#[pyo3(signature = (game, number, **rules))]
pub fn deal(game: &str, number: &Bound<'_, PyAny>, rules: Option<&Bound<'_, PyDict>>) -> PyResult<Position> {
    let id = number.to_string().parse::<DealId>().map_err(mistake)?;
    let given = rules.into_iter().flatten().map(|(key, value)| settings::setting(&key, &value));
    let rules = settings::rules(game, given, &id.into())?;
    Ok(Position(id.deal(rules).map_err(mistake)?.into()))
}

/// Reads deal text, the JSON layout, or the bytes of another program's file.
#[pyfunction]
#[pyo3(signature = (text, game = None, **rules))]
pub fn read(text: &Bound<'_, PyAny>, game: Option<&str>, rules: Option<&Bound<'_, PyDict>>) -> PyResult<Position> {
    let bytes =
        if text.is_instance_of::<PyString>() { text.extract::<String>()?.into_bytes() } else { text.extract()? };
    let (game, implied) = game.map(Game::named).transpose().map_err(mistake)?.unzip();
    let given = rules.into_iter().flatten().map(|(key, value)| settings::setting(&key, &value));
    let options = ReadOptions { game, rules: implied.into_iter().flatten().chain(given).collect() };
    Ok(Position(read_deal(&bytes, &options).map_err(of_reading)?.deal))
}

/// The cards of a game at one moment. `str` gives its deal text.
#[pyclass(frozen, eq, module = "winnable")]
#[derive(PartialEq)]
pub struct Position(pub Deal);

impl Position {
    pub fn known(&self) -> PyResult<&winnable::Position> {
        self.0.known().ok_or_else(|| mistake("some cards are unseen, and this needs them all"))
    }

    fn card(&self, slot: Slot) -> Option<String> {
        self.0.card(slot).map(|card| card.to_string())
    }
}

#[pymethods]
impl Position {
    #[getter]
    fn game(&self) -> &'static str {
        self.0.rules().game().name()
    }

    /// Every rule of the game, by the keyword that sets it.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (rules, found) = (self.0.rules(), PyDict::new(py));
        for key in rules.game().rule_keys() {
            let (value, key) = (rules.value(key).unwrap_or_default(), key.replace('-', "_"));
            match value.parse::<u32>() {
                Ok(number) => found.set_item(key, number),
                Err(_) if value == "yes" || value == "no" => found.set_item(key, value == "yes"),
                Err(_) => found.set_item(key, value),
            }?;
        }
        Ok(found)
    }

    /// Each column's cards, the open one last. An unseen card is `None`.
    #[getter]
    fn columns(&self) -> Vec<Vec<Option<String>>> {
        let cards = |(column, held): (usize, &winnable::Column)| {
            (0..held.cards.len()).map(|depth| self.card(Slot::Column { column, depth })).collect()
        };
        self.0.stand_in().columns().iter().enumerate().map(cards).collect()
    }

    /// How many cards of each column are face down.
    #[getter]
    fn face_down(&self) -> Vec<usize> {
        self.0.stand_in().columns().iter().map(|column| column.face_down).collect()
    }

    /// The cards still to be dealt, the next one first.
    #[getter]
    fn stock(&self) -> Vec<Option<String>> {
        (0..self.0.stand_in().stock().len()).map(|index| self.card(Slot::Stock(index))).collect()
    }

    /// The top rank of each of Calculation's foundations.
    #[getter]
    fn foundations(&self) -> Vec<u32> {
        self.0.stand_in().foundations().iter().map(|rank| rank.number()).collect()
    }

    #[getter]
    fn is_won(&self) -> bool {
        self.0.stand_in().is_won()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(Move).collect()
    }

    /// The position after a move.
    #[pyo3(signature = (played, /))]
    fn play(&self, played: &Move) -> PyResult<Position> {
        let mut deal = self.0.clone();
        deal.play(played.0).map_err(|why| IllegalMove::new_err(format!("{}: {why}", played.0)))?;
        Ok(Position(deal))
    }

    /// The JSON layout, which `read` takes back.
    fn to_json(&self) -> String {
        serde_json::to_string(&JsonLayout::of(&self.0)).expect("a deal is plain data")
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Position of {:#}, with {} cards left>", self.0.rules(), self.0.stand_in().cards_left())
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.__str__()).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("winnable")?.getattr("read")?, (self.__str__(),)))
    }
}

/// One act of the player's, such as `Move("c3 to c6 (2 cards)")`.
#[pyclass(frozen, eq, hash, module = "winnable")]
#[derive(PartialEq, Hash)]
pub struct Move(pub winnable::Move);

#[pymethods]
impl Move {
    #[new]
    fn new(text: &str) -> PyResult<Move> {
        text.parse().map(Move).map_err(mistake)
    }

    #[getter]
    fn source(&self) -> String {
        self.0.from.to_string()
    }

    #[getter]
    fn target(&self) -> String {
        self.0.to.to_string()
    }

    #[getter]
    fn count(&self) -> u32 {
        self.0.count
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.__str__(),)
    }
}

pub fn moves(line: &[winnable::Move]) -> Vec<Move> {
    line.iter().copied().map(Move).collect()
}
