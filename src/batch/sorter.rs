//! Sorts any number of stored results by deal in a few megabytes, with a temporary file for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::mem;
use std::ops::Range;

use super::keys::Key;
use super::stats::{Class, Cost};

/// For sorting one batch, and later for the read buffers of all batches together.
const MEMORY: usize = if cfg!(test) { 4 << 10 } else { 2 << 20 };

/// What one line says about one deal or, for a stretch, about several from `key` on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item {
    pub(super) key: Key,
    /// Which of the runs found it.
    pub(super) run: u32,
    pub(super) kind: Kind,
    /// A stretch's digits, or a listed result as JSON if that is wanted.
    pub(super) bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Stretch {
        step: u64,
        position: usize,
    },
    /// One of the hardest deals of a block.
    Noted(Class, Cost),
    Listed(Class, Cost),
}

/// In the temporary file an item is six words, and then its bytes:
///
/// ```text
/// | number | family, run | length, class, kind | nodes or step | nanoseconds |
///    128       32     32     48      8     8      64              64
/// ```
type Words = [u64; 6];

impl Item {
    fn write(&self, out: &mut impl Write) -> io::Result<usize> {
        let (kind, class, first, second) = match self.kind {
            Kind::Stretch { step, .. } => (0, 0, step, 0),
            Kind::Noted(class, cost) => (1, class as u64, cost.nodes, cost.nanoseconds),
            Kind::Listed(class, cost) => (2, class as u64, cost.nodes, cost.nanoseconds),
        };
        let origin = u64::from(self.key.family) << 32 | u64::from(self.run);
        let words: Words = [
            self.key.number as u64,
            (self.key.number >> 64) as u64,
            origin,
            (self.bytes.len() as u64) << 16 | class << 8 | kind,
            first,
            second,
        ];
        out.write_all(bytemuck::bytes_of(&words))?;
        out.write_all(&self.bytes)?;
        Ok(size_of::<Words>() + self.bytes.len())
    }

    fn read(mut fill: impl FnMut(&mut [u8]) -> io::Result<()>) -> io::Result<Item> {
        let mut words = Words::default();
        fill(bytemuck::bytes_of_mut(&mut words))?;
        let [low, high, origin, shape, nodes, nanoseconds] = words;
        let number = u128::from(high) << 64 | u128::from(low);
        let mut bytes = vec![0; (shape >> 16) as usize];
        fill(&mut bytes)?;
        let kind = match (shape as u8, Class::from_code((shape >> 8) as u8)) {
            (_, None) => Kind::Stretch { step: nodes, position: 0 },
            (1, Some(class)) => Kind::Noted(class, Cost { nodes, nanoseconds }),
            (_, Some(class)) => Kind::Listed(class, Cost { nodes, nanoseconds }),
        };
        Ok(Item { key: Key { family: (origin >> 32) as u32, number }, run: origin as u32, kind, bytes })
    }
}

#[derive(Default)]
pub(super) struct Sorter {
    items: Vec<Item>,
    bytes: usize,
    file: Option<File>,
    /// Where in the file each sorted batch lies.
    batches: Vec<Range<u64>>,
}

impl Sorter {
    pub(super) fn push(&mut self, item: Item) -> io::Result<()> {
        self.bytes += size_of::<Item>() + item.bytes.len();
        self.items.push(item);
        if self.bytes >= MEMORY { self.spill() } else { Ok(()) }
    }

    fn spill(&mut self) -> io::Result<()> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?),
        };
        self.items.sort_unstable();
        let (mut out, start) =
            (BufWriter::with_capacity(64 << 10, file), self.batches.last().map_or(0, |last| last.end));
        let length: usize = self.items.drain(..).map(|item| item.write(&mut out)).sum::<io::Result<_>>()?;
        self.batches.push(start..start + length as u64);
        self.bytes = 0;
        out.flush()
    }

    pub(super) fn sorted(mut self) -> io::Result<Sorted> {
        if self.file.is_some() {
            self.spill()?;
        }
        let mut heap: BinaryHeap<_> =
            mem::take(&mut self.items).into_iter().map(|item| Reverse((item, None))).collect();
        let buffer = (MEMORY / self.batches.len().max(1)).clamp(256, 64 << 10);
        let mut batches: Vec<_> = self.batches.into_iter().map(|unread| Batch::new(unread, buffer)).collect();
        for (index, batch) in batches.iter_mut().enumerate() {
            heap.extend(batch.next(self.file.as_ref())?.map(|item| Reverse((item, Some(index)))));
        }
        Ok(Sorted { file: self.file, batches, heap })
    }
}

pub(super) struct Sorted {
    file: Option<File>,
    batches: Vec<Batch>,
    /// The first unread item of each batch or, if nothing was spilled, all of them.
    heap: BinaryHeap<Reverse<(Item, Option<usize>)>>,
}

impl Sorted {
    pub(super) fn next_key(&self) -> Option<Key> {
        self.heap.peek().map(|Reverse((item, _))| item.key)
    }

    /// The next item, if it is at `key`.
    pub(super) fn take(&mut self, key: Key) -> io::Result<Option<Item>> {
        let Some(mut top) = self.heap.peek_mut().filter(|top| top.0.0.key == key) else { return Ok(None) };
        let following = top.0.1.map(|batch| self.batches[batch].next(self.file.as_ref())).transpose()?.flatten();
        Ok(Some(match following {
            Some(following) => mem::replace(&mut top.0.0, following),
            None => PeekMut::pop(top).0.0,
        }))
    }
}

struct Batch {
    unread: Range<u64>,
    buffer: Vec<u8>,
    used: usize,
}

impl Batch {
    fn new(unread: Range<u64>, buffer: usize) -> Batch {
        Batch { unread, buffer: vec![0; buffer], used: buffer }
    }

    fn next(&mut self, file: Option<&File>) -> io::Result<Option<Item>> {
        let file = file.filter(|_| !self.unread.is_empty() || self.used < self.buffer.len());
        file.map(|file| Item::read(|bytes| self.fill(file, bytes))).transpose()
    }

    fn fill(&mut self, mut file: &File, mut bytes: &mut [u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            if self.used == self.buffer.len() {
                self.buffer.truncate((self.unread.end - self.unread.start).try_into().unwrap_or(usize::MAX));
                file.seek(SeekFrom::Start(self.unread.start))?;
                file.read_exact(&mut self.buffer)?;
                (self.used, self.unread.start) = (0, self.unread.start + self.buffer.len() as u64);
            }
            self.used += bytes.write(&self.buffer[self.used..])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn items_come_back_whole_and_in_order_whether_or_not_they_spill() {
        let mut random = Random::new(5);
        for count in [0, 3, 3000] {
            let item = |run| {
                let cost = Cost { nodes: random.next(), nanoseconds: random.next() };
                let stretch = Kind::Stretch { step: cost.nodes, position: 0 };
                let kind = [stretch, Kind::Noted(Class::Unknown, cost), Kind::Listed(Class::Winnable, cost)];
                let key = Key { family: random.below(2) as u32, number: (random.below(900) as u128) << 60 };
                Item { key, run, kind: kind[random.below(3)], bytes: vec![run as u8; random.below(400)] }
            };
            let (mut items, mut sorter): (Vec<_>, _) = ((0..count).map(item).collect(), Sorter::default());
            items.iter().for_each(|item| sorter.push(item.clone()).unwrap());
            let mut sorted = sorter.sorted().unwrap();
            items.sort();
            assert!(std::iter::from_fn(|| sorted.take(sorted.next_key()?).unwrap()).eq(items));
        }
    }
}
