//! Reading and writing deals, and deal numbers.

mod canonical;
mod numbered;

pub use numbered::{DealId, DealIdError};
