//! The Python package. `python/winnable/__init__.pyi` has its signatures, and `docs/using/python.md` its manual.

mod batch;
mod errors;
mod players;
mod position;
mod search;
mod session;
mod settings;

/// Decides whether a deal of Creepy Crawly, Spider or Calculation solitaire can be won.
#[pyo3::pymodule(name = "winnable")]
mod module {
    #[pymodule_export]
    use crate::batch::{Rated, bench, examples, generate, rate};
    #[pymodule_export]
    use crate::errors::{IllegalMove, ProofError};
    #[pymodule_export]
    use crate::players::{View, rate_player};
    #[pymodule_export]
    use crate::position::{Move, Position, deal, read};
    #[pymodule_export]
    use crate::search::{Solution, check, hint, prove, solve};
    #[pymodule_export]
    use crate::session::{Session, Step};
}
