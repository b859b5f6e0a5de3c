//! What is known of the relaxation. Real positions that differ in how their loose cards lie soon lead to the same
//! positions of it, so their verdicts are kept for the whole search. One that was given up on counts as won.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ahash::{HashMap, RandomState};

use super::dig::Dig;
use super::foundations::Foundations;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{KING, MAX_COLUMNS};
use crate::spider::packed::tableau::Tableau;

/// Threads seldom want the same one at once.
const SHARDS: usize = 16;
/// A map can be half empty, and holds its old entries while it grows.
const BYTES_PER_ENTRY: usize = 3 * size_of::<(VerdictKey, bool)>();

/// Exact: the cards that are not loose, and those that have left. The rest are loose, which gives every balance.
#[derive(PartialEq, Eq)]
pub(super) struct VerdictKey {
    fixed: [Column; MAX_COLUMNS],
    gone: [u64; 2],
    kings_left: [u8; 4],
}

impl Hash for VerdictKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(bytemuck::cast_slice(&self.fixed.map(|column| column.0)));
        hasher.write_u64(self.gone[0]);
    }
}

impl VerdictKey {
    #[inline]
    pub(super) fn of(dig: &Dig, board: &Tableau, foundations: Option<&Foundations>) -> VerdictKey {
        VerdictKey {
            fixed: dig.tops.map(Column::bared),
            gone: foundations.map_or([0; 2], |foundations| foundations.gone),
            kings_left: std::array::from_fn(|suit| board.left[suit << 4 | usize::from(KING)]),
        }
    }
}

/// Whether each position may be won. A shard that is full starts afresh.
pub struct Verdicts {
    shards: [Mutex<HashMap<VerdictKey, bool>>; SHARDS],
    entries_a_shard: usize,
}

impl Verdicts {
    pub(in crate::spider) const MOST_BYTES: usize = 192 << 20;

    pub(in crate::spider) fn new(bytes: usize) -> Verdicts {
        let shards = std::array::from_fn(|_| Mutex::new(HashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4))));
        Verdicts { shards, entries_a_shard: bytes / SHARDS / BYTES_PER_ENTRY }
    }

    /// The choice is the same on every machine, so that what is forgotten, and so the count of nodes, is too.
    fn shard(&self, name: &VerdictKey) -> MutexGuard<'_, HashMap<VerdictKey, bool>> {
        let sum = name.fixed.iter().map(|column| u64::from(column.0)).sum::<u64>();
        let index = (sum.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize % SHARDS;
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get(&self, name: &VerdictKey) -> Option<bool> {
        self.shard(name).get(name).copied()
    }

    pub(super) fn insert(&self, name: VerdictKey, may_win: bool) {
        let mut shard = self.shard(&name);
        if shard.len() >= self.entries_a_shard {
            shard.clear();
        }
        shard.insert(name, may_win);
    }
}
