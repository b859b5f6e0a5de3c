//! Reading and writing deals, results and formulas.
//!
//! ```
//! # use winnable_core as winnable;
//! use winnable::formats::{ReadOptions, read_deal};
//! let text = "title: From the train\ngame: spider\nrules: ranks=3 columns=2\n1: <A♠> 2♠\n2: 3♠";
//! let reading = read_deal(text.as_bytes(), &ReadOptions::default())?;
//! assert_eq!(reading.title.as_deref(), Some("From the train"));
//! assert!(reading.deal.to_string().ends_with("1: <AS> 2S\n2: 3S\n"));
//! # Ok::<(), winnable::ReadError>(())
//! ```

mod as_text;
mod canonical;
mod deck;
pub mod dimacs;
mod draft;
pub(crate) mod encoding;
mod error;
mod imports;
mod json_layout;
mod new_game;
mod notation;
mod note;
mod numbered;
mod options;
mod program;
mod read;
mod room;
mod text;
mod typed_deal;

pub use error::{ReadError, ReadRemedy, Unreadable};
pub use imports::{NotWritable, solvitaire_json};
pub use json_layout::JsonLayout;
pub use new_game::{NewGame, blank};
pub use notation::{BadMove, Claim, MovesError, Unverified, read_claim};
pub use note::Note;
pub use numbered::{DealId, DealIdError};
pub use options::ReadOptions;
pub use program::Program;
pub use read::{Format, MAX_DEAL_BYTES, Reading, read_deal, read_deal_within};
pub use text::read_card;
pub use typed_deal::TypedDeal;

pub(crate) use crate::position::Deal;
pub(crate) use crate::position::partial::{NotPlayed, PartialDeal, Slot};
