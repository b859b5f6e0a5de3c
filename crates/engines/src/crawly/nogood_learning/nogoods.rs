//! The nogood store: the patterns that are known to be lost.

use crate::crawly::bits::each;
use crate::crawly::facts::{Landing, Pattern};

/// Past this many, the older half is forgotten. Facts only accumulate, so the search cannot loop, and forgetting costs
/// only time. A full deal learns some tens at most.
const MOST: usize = 4096;

#[derive(Default)]
pub(super) struct Nogoods {
    pub(super) known: Vec<(Pattern, Landing)>,
    /// A proof needs them all.
    pub(super) never_forgets: bool,
}

impl Nogoods {
    /// `landing` says what the pattern's *landed* facts mean.
    pub(super) fn add(&mut self, pattern: Pattern, landing: Landing) {
        if self.known.len() == MOST && !self.never_forgets {
            self.known.drain(..MOST / 2);
        }
        self.known.reserve(16);
        self.known.push((pattern, landing));
    }

    #[inline]
    pub(super) fn matching(&self, facts: u64, landing: &Landing) -> Option<Pattern> {
        let fits = |(pattern, meant): &&(Pattern, Landing)| {
            pattern.matches(facts) && each(pattern.landed_columns()).map(usize::from).all(|at| meant[at] == landing[at])
        };
        self.known.iter().find(fits).map(|&(pattern, _)| pattern)
    }
}
