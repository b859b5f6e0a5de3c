//! Luby's sequence 1, 1, 2, 1, 1, 2, 4, ...: the lengths of runs between restarts, where the best length is not known.

/// Knuth's pair, by which each term follows from the last.
#[derive(Clone, Copy)]
pub(crate) struct Luby {
    block: u64,
    pub(crate) term: u64,
}

impl Luby {
    /// `term` is a power of two. All that comes before its first time is skipped.
    pub(crate) fn starting_at(term: u64) -> Luby {
        Luby { block: term, term }
    }

    pub(crate) fn next(self) -> Luby {
        match self.term.ilog2() == self.block.trailing_zeros() {
            true => Luby { block: self.block + 1, term: 1 },
            false => Luby { term: 2 * self.term, ..self },
        }
    }
}
