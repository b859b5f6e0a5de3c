//! Blind players, ours and those written in Python.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use winnable::batch::VerdictCounts;
use winnable::players::{self, Expert};

use crate::errors::{IllegalMove, mistake};
use crate::position::{Move, moves};
use crate::settings;

/// All that a player can see. It holds no hidden card.
#[pyclass(frozen, module = "winnable")]
pub struct View {
    /// Each column's face-up cards, the open one last.
    #[pyo3(get)]
    face_up: Vec<Vec<String>>,
    /// How many cards of each column are face down.
    #[pyo3(get)]
    face_down: Vec<usize>,
    /// How many cards are still to be dealt.
    #[pyo3(get)]
    stock: usize,
    /// The stock's next card, in a game that shows it.
    #[pyo3(get)]
    next_card: Option<String>,
    #[pyo3(get)]
    foundations: Vec<u32>,
    moves: Vec<winnable::Move>,
}

#[pymethods]
impl View {
    fn legal_moves(&self) -> Vec<Move> {
        moves(&self.moves)
    }
}

impl From<&players::View> for View {
    fn from(view: &players::View) -> View {
        let columns = (0..view.rules().columns()).map(|index| view.column(index));
        let (face_down, face_up) =
            columns.map(|(down, up)| (down, up.iter().map(ToString::to_string).collect())).unzip();
        let next_card = view.next_card().map(|card| card.to_string());
        let foundations = view.foundations().iter().map(|rank| rank.number()).collect();
        View { face_up, face_down, stock: view.stock(), next_card, foundations, moves: view.legal_moves().to_vec() }
    }
}

/// Has a player who cannot peek or undo play each deal once; by default, our expert.
#[pyfunction]
#[pyo3(signature = (game, deals, player = None, *, seed = 0, **rules))]
pub fn rate_player<'py>(
    game: &str,
    deals: &Bound<'py, PyAny>,
    player: Option<&Bound<'py, PyAny>>,
    seed: u64,
    rules: Option<&Bound<'_, PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, mut counts, mut wins) = (deals.py(), VerdictCounts::default(), Vec::new());
    let given = rules.into_iter().flatten().map(|(key, value)| settings::setting(&key, &value));
    let deals = settings::deals(deals)?;
    let rules = settings::rules(game, given, &deals)?;
    for deal in deals.iter() {
        py.check_signals()?;
        let (position, mut raised) = (deal.deal(rules).map_err(mistake)?, Ok(()));
        let is_won = match player {
            None => py.detach(|| players::wins(&position, &mut Expert::new(seed))),
            Some(player) => players::wins(&position, &mut |view: &players::View| {
                let ask =
                    || Ok(player.call1((View::from(view),))?.extract::<Option<PyRef<'_, Move>>>()?.map(|it| it.0));
                ask().map_err(|error: PyErr| raised = Err(error)).ok()?
            }),
        };
        match raised.and(is_won.map_err(|why| IllegalMove::new_err(format!("deal {deal}: {why}"))))? {
            true => wins.push(deal.to_string()),
            false => counts.unwinnable += 1,
        }
    }
    counts.winnable = wins.len() as u64;
    let summary = PyDict::new(py);
    summary.set_item("deals", counts.deals())?;
    summary.set_item("won", counts.winnable)?;
    summary.set_item("lost", counts.unwinnable)?;
    summary.set_item("interval", <(f64, f64)>::from(counts.interval()))?;
    summary.set_item("won_deals", wins)?;
    Ok(summary)
}
