//! The library's errors as exceptions. A caller's mistake is a `ValueError`.

use std::fmt::Display;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};
use winnable::formats::{ReadRemedy, Unreadable};
use winnable::{BatchError, ReadError, SolveError};

create_exception!(winnable, IllegalMove, PyValueError, "A move that the rules forbid.");
create_exception!(winnable, ProofError, PyValueError, "A proof that cannot be made, or that shows nothing.");

pub fn mistake(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// With the keywords that would help.
pub fn of_reading(error: ReadError) -> PyErr {
    let keyword = |key: &str, value: &str| match value.parse::<u32>() {
        Ok(number) => format!("{}={number}", key.replace('-', "_")),
        Err(_) => format!("{}={value:?}", key.replace('-', "_")),
    };
    let cause = match &*error.cause {
        Unreadable::OtherGame { stated, asked } => format!("the text is a deal of {stated}, but game is \"{asked}\""),
        Unreadable::OtherRule { key, stated, asked } => {
            format!("the text has {key}={stated}, but the call has {}", keyword(key, asked))
        }
        cause => cause.to_string(),
    };
    let pass = |keywords: Vec<String>| format!("pass {}", keywords.join(" or "));
    let remedy = error.remedy.as_ref().map(|remedy| match remedy {
        ReadRemedy::NameGame(games) => pass(games.iter().map(|game| keyword("game", game.name())).collect()),
        ReadRemedy::SetRule { when, key, values } => {
            format!("if {when}, {}", pass(values.iter().map(|value| keyword(key, value)).collect()))
        }
        other => other.to_string(),
    });
    mistake(error.worded(cause, remedy))
}

pub fn of_solving(error: SolveError) -> PyErr {
    of_batch(error.into())
}

pub fn of_batch(error: BatchError) -> PyErr {
    if error.is_mistake() { mistake(error) } else { PyRuntimeError::new_err(error.to_string()) }
}
