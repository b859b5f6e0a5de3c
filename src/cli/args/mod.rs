//! Groups of flags that several commands share.

pub mod batch;
mod deal;
mod game;
mod played;
pub mod proof;
pub mod search;

pub use deal::{DealArgs, NamedDeal};
pub use game::{GameArgs, GameName, game_name};
pub use played::PlayedArgs;
pub use search::{HeuristicArgs, SOLVER_FLAGS, SearchArgs};

/// Splits `KEY=VALUE`.
fn setting(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write a name, =, and a value")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}
