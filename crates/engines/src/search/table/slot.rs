//! An entry of the table's index.

/// ```text
///  63            35 34    31   30   29             0
/// [ top of the hash |  work  | busy | cell number + 1 ]      all zero: empty
/// ```
///
/// The hash only finds candidates: a hit is decided by the whole key in the cell. `work` is the bit length of the
/// number of nodes below the position. `busy` locks the cell, once the table is full and cells get rewritten.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct IndexEntry(pub(super) u64);

impl IndexEntry {
    pub(super) const EMPTY: IndexEntry = IndexEntry(0);
    pub(super) const HASH_BITS: u32 = 29;
    pub(super) const BUSY: u64 = 1 << 30;
    const HASH_SHIFT: u32 = 64 - IndexEntry::HASH_BITS;
    const WORK_SHIFT: u32 = 31;
    const MOST_WORK: u64 = 15;

    pub(super) fn new(hash: u64, cell: usize) -> IndexEntry {
        IndexEntry(hash << IndexEntry::HASH_SHIFT | (cell as u64 + 1))
    }

    /// The same on every machine, so that what a full table evicts, and so the node count, is too.
    #[inline(always)]
    pub(super) fn hash_of(key: &[u64]) -> u64 {
        let fold = |hash: u64, words: &[u64]| {
            let second = words.get(1).copied().unwrap_or(0);
            let product = u128::from(hash ^ words[0]) * u128::from(second ^ 0x9E37_79B9_7F4A_7C15);
            (product >> 64) as u64 ^ product as u64
        };
        key.chunks(2).fold(0x243F_6A88_85A3_08D3, fold).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> IndexEntry::HASH_SHIFT
    }

    pub(super) fn hash(self) -> u64 {
        self.0 >> IndexEntry::HASH_SHIFT
    }

    pub(super) fn cell(self) -> usize {
        (self.0 & (IndexEntry::BUSY - 1)) as usize - 1
    }

    pub(super) fn work(self) -> u64 {
        self.0 >> IndexEntry::WORK_SHIFT & IndexEntry::MOST_WORK
    }

    pub(super) fn with_work(self, nodes: u64) -> IndexEntry {
        let work = u64::from(64 - nodes.leading_zeros()).clamp(self.work(), IndexEntry::MOST_WORK);
        IndexEntry(self.0 & !(IndexEntry::MOST_WORK << IndexEntry::WORK_SHIFT) | work << IndexEntry::WORK_SHIFT)
    }
}
