//! Gives each pile of cards a number, so that a key takes one word for a pile of any height.
//!
//! No number ever stands for two different piles, which is all that a verdict needs. Once there is no more room, a pile
//! that comes up again gets another number, and the search merely fails to recognise it.

use ahash::AHashMap;

/// The name of a pile with no cards.
pub(crate) const EMPTY: u64 = 1;

/// What tells apart two piles that differ only in their top entry.
pub(crate) type Encoding = [u32; 3];

/// An entry of the map, with its share of the empty buckets and of the old map while it grows.
const BYTES_A_NAME: usize = 112;

pub(crate) struct Names {
    known: AHashMap<(u64, Encoding), u64>,
    most: usize,
    last: u64,
}

impl Names {
    pub(crate) fn new() -> Names {
        Names { known: AHashMap::new(), most: 1 << 22, last: EMPTY }
    }

    pub(crate) fn keep_within(&mut self, bytes: usize) {
        self.most = bytes / BYTES_A_NAME;
    }

    /// The name of the pile that has `top` on the pile named `beneath`.
    pub(crate) fn of(&mut self, beneath: u64, top: Encoding) -> u64 {
        if let Some(&name) = self.known.get(&(beneath, top)) {
            return name;
        }
        let name = self.fresh();
        if self.known.len() < self.most {
            self.known.insert((beneath, top), name);
        }
        name
    }

    pub(crate) fn fresh(&mut self) -> u64 {
        self.last += 1;
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_register_keeps_old_names_and_never_repeats_one() {
        let mut names = Names::new();
        names.keep_within(2 * BYTES_A_NAME);
        let given = [1, 2, 3, 1, 2, 3].map(|top| names.of(EMPTY, [top, 0, 0]));
        assert_eq!(given, [2, 3, 4, 2, 3, 5]);
    }
}
