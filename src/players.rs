//! Blind players: those who cannot peek at a hidden card, or take a move back.
//!
//! ```
//! use winnable::players::{Expert, View, wins};
//! let position = winnable::DealId::from(2).deal("calculation".parse()?)?;
//! assert!(wins(&position, &mut Expert::new(0))?);
//! let mut hasty = |view: &View| view.legal_moves().first().copied();
//! assert!(!wins(&position, &mut hasty)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use winnable_engines::players::{
    Casual, Contestant, Expert, MOST_CARDS, NoSuchPlayer, Plan, Player, Referee, View, play_out, wins,
};
