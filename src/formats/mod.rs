//! Reading and writing deals, and deal numbers.

mod canonical;
mod deck;
pub mod dimacs;
mod draft;
mod encoding;
mod error;
mod imports;
pub mod notation;
mod numbered;
mod options;
mod program;
mod read;
mod text;

pub use encoding::decode;
pub use error::ReadError;
pub(crate) use error::printable;
pub use imports::{NotWritable, solvitaire_json};
pub use numbered::{DealId, DealIdError};
pub use options::ReadOptions;
pub use read::{Format, MAX_DEAL_BYTES, Reading, read_deal};
pub use text::read_card;

pub use crate::model::position::partial::{Deal, NotPlayed, NotRevealed, PartialDeal, Slot};
