//! Work on many deals: win rates, result files that can be resumed and merged, and comparisons of ways to search.
//!
//! ```
//! use winnable::batch::{Rating, Source, merge};
//! use winnable::{Game, Monitor, Rules};
//! # let folder = tempfile::tempdir()?;
//! let source = Source::numbered(Rules::new(Game::CreepyCrawly), (1..=1000).into())?;
//! let files = ["odd.jsonl", "even.jsonl"].map(|name| folder.path().join(name));
//!
//! let mut rating = Rating::default();
//! for (shard, file) in ["1/2", "2/2"].iter().zip(&files) {
//!     (rating.shard, rating.out) = (shard.parse()?, Some(file.clone()));
//!     assert_eq!(rating.run(&source, |_progress| ())?.solved, 500);
//! }
//! let summary = merge(&files, None, &Monitor::default())?.summary;
//! let [low, high] = summary.interval;
//! assert!(summary.deals == 1000 && low < 0.49 && 0.49 < high);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | choose deals | [`Source`] |
//! | measure a win rate | [`Rating`] |
//! | measure or compare blind players | [`BlindRating`], [`compare_players`] |
//! | join result files | [`merge()`] |
//! | get them as one plain table | [`table()`] |
//! | rate a grid of rules | [`Sweep`] |
//! | make winnable deals of a difficulty | [`generate()`] |
//! | compare ways to search | [`compare()`], or [`bench()`] for numbered deals |
//! | write a report of your own, in the style of ours | [`Figure`], [`Sheet`] |

mod allotment;
mod blind;
mod collate;
mod compare;
mod deals;
mod differences;
mod error;
mod figure;
mod file;
mod generate;
mod merge;
mod plot;
mod rate;
mod record;
mod resume;
mod shard;
mod sheet;
mod sorter;
mod source;
mod stats;
mod sweep;
mod table;
mod workers;

pub use blind::{BlindRating, Paired, Score, compare_players};
pub use compare::{Comparison, Config, Measure, Ratio, Standing, bench, compare};
pub use deals::Deals;
pub use differences::Differences;
pub use error::{BatchError, Obstacle};
pub use figure::Figure;
pub use file::holds_results;
pub use generate::{Difficulty, Graded, generate};
pub use merge::{Merged, Ranges, merge};
pub use rate::{Finding, Progress, Proofs, Rated, Rating};
pub use shard::Shard;
pub use sheet::Sheet;
pub use source::Source;
pub use stats::{HardDeal, Spread, Summary, VerdictCounts, VerdictKind, sample_size};
pub use sweep::Sweep;
pub use table::{DealTable, by_rules, table};
