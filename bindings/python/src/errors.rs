//! The library's errors as exceptions. A caller's mistake is a `ValueError`.

use std::fmt::Display;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};
use winnable::{BatchError, SolveError};

create_exception!(winnable, IllegalMove, PyValueError, "A move that the rules forbid.");
create_exception!(winnable, ProofError, PyValueError, "A proof that cannot be made, or that shows nothing.");

pub fn mistake(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn of_solving(error: SolveError) -> PyErr {
    of_batch(error.into())
}

pub fn of_batch(error: BatchError) -> PyErr {
    if error.is_mistake() { mistake(error) } else { PyRuntimeError::new_err(error.to_string()) }
}
