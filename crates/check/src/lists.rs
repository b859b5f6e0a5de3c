//! Reads a proof's lists within a limit on memory. One byte of a file can stand for 24 in memory, so each list is paid
//! for before it is made.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// What the allocator adds to a block.
const BLOCK_BYTES: usize = 16;
/// An entry of a map, with its share of the tree's half-empty nodes.
pub(crate) const MAP_ENTRY_BYTES: usize = 64;

#[derive(Clone, Copy)]
struct ListBudget {
    /// No list has more items than its file has bytes.
    most_items: usize,
    /// `None` once a list did not fit.
    bytes_left: Option<usize>,
}

thread_local! {
    /// Serde hands no state down to a field.
    static BUDGET: Cell<Option<ListBudget>> = const { Cell::new(None) };
}

/// Runs `read` on a file of this length. `None` if its lists would take more than `memory` bytes.
pub(crate) fn within<T>(memory: usize, file_length: usize, read: impl FnOnce() -> T) -> Option<T> {
    BUDGET.set(Some(ListBudget { most_items: file_length, bytes_left: Some(memory) }));
    let result = read();
    BUDGET.take()?.bytes_left.map(|_| result)
}

/// The memory that the items of a list take.
pub(crate) fn bytes_of<T>(items: usize) -> usize {
    if items == 0 { 0 } else { items.saturating_mul(size_of::<T>()).saturating_add(BLOCK_BYTES) }
}

fn pay<E: Error>(items: usize, bytes: usize) -> Result<(), E> {
    let Some(mut budget) = BUDGET.get() else { return Ok(()) };
    if items > budget.most_items {
        return Err(E::custom("a list is longer than its file"));
    }
    budget.bytes_left = budget.bytes_left.and_then(|left| left.checked_sub(bytes));
    BUDGET.set(Some(budget));
    budget.bytes_left.map(drop).ok_or_else(|| E::custom("a list is too large for the memory limit"))
}

/// Every list that a proof stores is read by this function, or by one below.
pub(crate) fn list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct PaidList<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for PaidList<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let length = items.size_hint().filter(|_| BUDGET.get().is_some()).unwrap_or(0);
            pay::<A::Error>(length, bytes_of::<T>(length))?;
            let mut list = Vec::with_capacity(length);
            while let Some(item) = items.next_element()? {
                list.push(item);
            }
            Ok(list)
        }
    }
    from.deserialize_seq(PaidList(PhantomData))
}

pub(crate) fn list_of_lists<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Vec<u32>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct InnerList(#[serde(deserialize_with = "list")] Vec<u32>);
    Ok(list::<InnerList, D>(from)?.into_iter().map(|inner| inner.0).collect())
}

/// A map that is stored as a list of pairs.
pub(crate) mod pairs {
    use super::*;

    pub(crate) fn serialize<V: serde::Serialize, S: serde::Serializer>(
        map: &BTreeMap<usize, V>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub(crate) fn deserialize<'de, V: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<BTreeMap<usize, V>, D::Error> {
        let pairs = list::<(usize, V), D>(from)?;
        pay::<D::Error>(pairs.len(), pairs.len() * MAP_ENTRY_BYTES)?;
        Ok(pairs.into_iter().collect())
    }
}
