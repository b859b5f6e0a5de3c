//! The commands for one deal, run as a user runs them.

mod ask;
mod help;
mod hint;
#[cfg(target_os = "linux")]
mod limits;
mod outputs;
mod play;
mod played;
mod player;
#[cfg(target_os = "linux")]
mod process;
mod solve;
mod unseen;
mod verify;

const CRAWLY: &str = "deals/creepy-crawly/won.txt";
const SMALL_SPIDER: &str = "deals/spider/won-small.txt";
/// A search that no machine finishes: the shortest win of a full Spider deal.
const ENDLESS: &str = "solve --game spider --deal 42 --strategy ida --threads 1";
