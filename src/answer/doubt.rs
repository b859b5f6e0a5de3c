//! Why a deal is left open, and what would help.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Doubt {
    Stopped(Limit),
    /// A limit stopped the search of a Spider that is too large for the packed engine. A higher one seldom helps.
    TooLarge(Limit),
    /// Every arrangement of the unseen cards was decided, and some are won. The moves depend on which one it is.
    DependsOnUnseen,
    TooManyArrangements {
        unseen: usize,
    },
}

/// What a caller can do about a [`Doubt`]. Each front end has its own words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    MoreTime,
    MoreNodes,
    MoreMemory,
    /// [`advise`](crate::hint::advise) gives a move without a verdict.
    Hint,
}

impl Doubt {
    /// The limit that stopped the search, if one did.
    pub fn limit(self) -> Option<Limit> {
        if let Doubt::Stopped(limit) | Doubt::TooLarge(limit) = self { Some(limit) } else { None }
    }

    /// There is none for a search that its caller interrupted.
    pub fn remedy(self) -> Option<Remedy> {
        match self {
            Doubt::Stopped(Limit::Time) => Some(Remedy::MoreTime),
            Doubt::Stopped(Limit::Nodes) => Some(Remedy::MoreNodes),
            Doubt::Stopped(Limit::Memory) => Some(Remedy::MoreMemory),
            Doubt::Stopped(_) | Doubt::TooLarge(_) => None,
            Doubt::DependsOnUnseen | Doubt::TooManyArrangements { .. } => Some(Remedy::Hint),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Doubt::Stopped(limit) => limit.fmt(f),
            Doubt::TooLarge(limit) => write!(
                f,
                "{limit}, and the deal is too large for the strong search, which takes up to 13 ranks, 20 columns and 208 cards"
            ),
            Doubt::DependsOnUnseen => f.write_str("the moves depend on how the unseen cards lie"),
            Doubt::TooManyArrangements { unseen } => {
                write!(f, "the {unseen} unseen cards can lie in too many ways to try")
            }
        }
    }
}
