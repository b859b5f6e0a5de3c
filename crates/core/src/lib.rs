//! Cards, moves, rules and positions, the plain rules that say which moves are legal, and the formats of a deal.
//! Nothing here searches.
//!
//! This crate is a part of [`winnable`](https://docs.rs/winnable), which publishes what a program should use of it.

pub mod cards;
pub mod formats;
pub mod moves;
pub mod plain;
pub mod played;
pub mod position;
pub mod random;
pub mod reductions;
pub mod rules;
pub mod text;

pub use cards::{Card, Rank, Suit};
pub use formats::{DealId, DealIdError, ReadError};
pub use moves::{Move, NoSuchPlace, Place};
pub use plain::{IllegalMove, NotAWin};
pub use played::Played;
pub use position::partial::{NotPlayed, NotRevealed, PartialDeal, Slot};
pub use position::{Column, Deal, Event, InvalidLayout, Layout, Position};
pub use reductions::{Formula, ReduceError, Reduction};
pub use rules::{Discard, Family, Game, Rule, RuleError, Rules};
pub use text::ParseError;
