//! Why work on many deals stopped.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Difficulty;
use crate::proof::NoProof;
use crate::{DealIdError, IllegalMove, RuleError, SolveError};

/// Why work on many deals stopped. [`BatchError::is_mistake`] tells whether the caller can put it right.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// Some text is no list of deals, shard, verdict, difficulty, configuration or name.
    #[error("{0}")]
    Syntax(String),
    /// A deal file cannot be read, in the words of the reader that [`Source::files`](super::Source::files) was given.
    #[error("{0}")]
    DealFile(String),
    #[error("{0} changed during the run")]
    DealFileChanged(String),
    #[error(transparent)]
    NoSuchDeal(#[from] DealIdError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("{0} is swept twice")]
    SweptTwice(String),
    #[error("a sweep may have at most {0} mixes of rules")]
    TooManyMixes(usize),
    #[error("these deals are of several games; take one at a time")]
    SeveralGames,
    /// Two deals come from programs whose rules differ in these keys.
    #[error(
        "deals {one} and {other} are played by different rules; take one numbering at a time, or set {}",
        keys.join(" and ")
    )]
    SeveralRules { one: String, other: String, keys: Vec<&'static str> },
    #[error("there is no configuration to compare")]
    NoConfig,
    /// A deal is too large to be played blind, and so to be graded.
    #[error("a blind player takes up to {0} cards, and as many columns")]
    TooLargeToPlay(usize),
    #[error(
        "none of {tried} deals in a row is {} under these rules",
        wanted.map_or("won within the limits".to_owned(), |wanted| format!("winnable and {wanted}"))
    )]
    NoDealFits { tried: u64, wanted: Option<Difficulty> },

    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: Arc<io::Error> },
    /// A line of a result file cannot be read, or does not belong with the others.
    #[error("{}, line {line}: {cause}", path.display())]
    BadLine { path: PathBuf, line: u64, cause: String },
    #[error("these files hold no results")]
    NoResults,
    #[error("of {} and {}, one has verdicts and one a blind player's games", .0.display(), .1.display())]
    VerdictsAndGames(PathBuf, PathBuf),
    #[error("{} is no part of a sweep: it has {holds}", path.display())]
    NotOfASweep { path: PathBuf, holds: String },
    /// The file is left as it was.
    #[error("cannot write {}: {obstacle}", path.display())]
    Refused { path: PathBuf, obstacle: Obstacle },

    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: Arc<io::Error> },
    #[error("cannot use a temporary file in {}: {}", std::env::temp_dir().display(), .0)]
    TemporaryFile(Arc<io::Error>),
    #[error("cannot start a thread: {0}")]
    NoThread(Arc<io::Error>),
    #[error("stopped while reading results")]
    Interrupted,
    /// `won` and `lost` name two files, or two configurations.
    #[error("two verdicts contradict: deal {deal} is winnable in {won} and unwinnable in {lost}")]
    Contradiction { deal: String, won: String, lost: String },
    #[error(transparent)]
    Solving(#[from] SolveError),
    /// The proof of a loss failed its check.
    #[error(transparent)]
    Proving(NoProof),
    #[error("{player} made an illegal move: {cause}")]
    IllegalMove { player: String, cause: IllegalMove },

    #[error("deal {deal}: {cause}")]
    InDeal { deal: String, cause: Box<BatchError> },
    #[error("configuration {name}: {cause}")]
    InConfig { name: String, cause: SolveError },
}

/// Why a file is not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    #[error("its folder does not exist")]
    NoFolder,
    #[error("it is not a plain file")]
    NotAFile,
    #[error("another run is writing it")]
    Busy,
    #[error("it exists, and is not just an earlier merger")]
    NotAMerger,
    /// What its results are about.
    #[error("it holds results for {0}")]
    OtherSubject(String),
    /// The name of a column or field that someone has added.
    #[error("that would drop its field {0:?}")]
    ForeignField(String),
    /// The first deal that the old file knows more of.
    #[error("that would drop its result for deal {0}")]
    WouldLose(String),
    /// How short its wins were made, if that was asked for.
    #[error("it holds {}", .0.as_ref().map_or("wins whose lengths were not asked for".to_owned(), |kind| format!("wins of another kind ({kind})")))]
    OtherWins(Option<String>),
    /// That search, in the form of a [`Config`](super::Config).
    #[error("it holds the nodes and times of another search ({0})")]
    OtherSearch(String),
    #[error("it holds wins that were shortened under other limits")]
    OtherLimits,
    #[error("its columns were changed")]
    ChangedColumns,
    #[error("its columns have no place for the lengths of wins")]
    NoLengthColumns,
}

impl BatchError {
    /// Whether what was asked for, or a file that was named, is wrong. Otherwise something failed: the disk is full,
    /// say, or two verdicts contradict.
    pub fn is_mistake(&self) -> bool {
        use BatchError::*;
        match self {
            InDeal { cause, .. } => cause.is_mistake(),
            Solving(cause) => matches!(cause, SolveError::Usage(_)),
            Unwritable { .. } | TemporaryFile(_) | NoThread(_) | Interrupted => false,
            Contradiction { .. } | Proving(_) | IllegalMove { .. } => false,
            _ => true,
        }
    }

    pub(super) fn in_deal(self, deal: String) -> BatchError {
        BatchError::InDeal { deal, cause: Box::new(self) }
    }

    pub(super) fn unreadable(path: &Path, cause: io::Error) -> BatchError {
        BatchError::Unreadable { path: path.to_owned(), cause: cause.into() }
    }

    pub(super) fn unwritable(path: &Path, cause: io::Error) -> BatchError {
        BatchError::Unwritable { path: path.to_owned(), cause: cause.into() }
    }

    pub(super) fn no_room(cause: io::Error) -> BatchError {
        BatchError::TemporaryFile(cause.into())
    }
}

impl Obstacle {
    pub(super) fn at(self, path: &Path) -> BatchError {
        BatchError::Refused { path: path.to_owned(), obstacle: self }
    }
}
