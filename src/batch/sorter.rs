//! An external merge sort of stored results, by deal: a few megabytes of memory, and a temporary file for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Mutex;

use indexmap::IndexSet;
use tempfile::SpooledTempFile;

use super::file::unpack;
use super::stats::{Cost, VerdictKind};
use crate::formats::DealId;

/// For sorting one batch, and later for the read buffers of all batches together.
const MEMORY: usize = if cfg!(test) { 4 << 10 } else { 2 << 20 };

/// One run's word on one deal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StoredVerdict {
    pub(super) deal: DealId,
    pub(super) run: u32,
    /// The block that the deal is in, unless it has a line.
    pub(super) block: Option<u32>,
    pub(super) class: VerdictKind,
    /// Zero for most deals of a block.
    pub(super) cost: Cost,
    /// The line as JSON, if that is wanted; or the digits of a stretch.
    pub(super) bytes: Vec<u8>,
    /// If not 0, this is a stretch: it stands for more deals, this far apart.
    pub(super) step: u64,
}

/// In the temporary file a claim is these words, and then its bytes.
type Words = [u64; 9];

pub(super) struct Sorter {
    claims: Vec<StoredVerdict>,
    bytes: usize,
    file: Mutex<SpooledTempFile>,
    /// Where in the file each sorted batch lies.
    batches: Vec<Range<u64>>,
    /// Deal 0 of each numbering.
    numberings: IndexSet<DealId>,
}

impl Sorter {
    pub(super) fn new() -> Sorter {
        let file = Mutex::new(SpooledTempFile::new(MEMORY / 2));
        Sorter { claims: Vec::new(), bytes: 0, file, batches: Vec::new(), numberings: IndexSet::new() }
    }

    pub(super) fn push(&mut self, claim: StoredVerdict) -> io::Result<()> {
        self.bytes += size_of::<StoredVerdict>() + claim.bytes.len();
        self.claims.push(claim);
        if self.bytes >= MEMORY { self.spill() } else { Ok(()) }
    }

    /// Writes out the claims that are in memory, as one more batch.
    pub(super) fn spill(&mut self) -> io::Result<()> {
        self.claims.sort_unstable();
        let mut out = BufWriter::with_capacity(64 << 10, self.file.get_mut().expect("no reader panicked"));
        let start = out.seek(SeekFrom::End(0))?;
        for StoredVerdict { deal, run, block, class, cost, bytes, step } in self.claims.drain(..) {
            let pair = |high: u64, low: u32| high << 32 | u64::from(low);
            let optional = |number: Option<u32>| number.map_or(0, |number| number + 1);
            let words: Words = [
                deal.number() as u64,
                pair((deal.number() >> 64) as u64, self.numberings.insert_full(deal.with_number(0)).0 as u32),
                pair(run.into(), optional(block)),
                pair(class as u64, optional(cost.length)),
                optional(cost.lower_bound).into(),
                cost.nodes,
                cost.nanoseconds,
                step,
                bytes.len() as u64,
            ];
            out.write_all(bytemuck::bytes_of(&words)).and_then(|()| out.write_all(&bytes))?;
        }
        self.batches.push(start..out.stream_position()?);
        self.bytes = 0;
        Ok(())
    }

    fn read(&self, batch: &mut impl BufRead) -> io::Result<Option<StoredVerdict>> {
        if batch.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut words = Words::default();
        batch.read_exact(bytemuck::bytes_of_mut(&mut words))?;
        let [low, high, origin, verdict, bound, nodes, nanoseconds, step, length] = words;
        let mut bytes = vec![0; length as usize];
        batch.read_exact(&mut bytes)?;
        let deal = self.numberings[high as u32 as usize].with_number(u128::from(high >> 32) << 64 | u128::from(low));
        let class = VerdictKind::from_code((verdict >> 32) as u8).ok_or(io::ErrorKind::InvalidData)?;
        let cost = Cost {
            nodes,
            nanoseconds,
            length: (verdict as u32).checked_sub(1),
            lower_bound: (bound as u32).checked_sub(1),
        };
        Ok(Some(StoredVerdict {
            deal,
            run: (origin >> 32) as u32,
            block: (origin as u32).checked_sub(1),
            class,
            cost,
            bytes,
            step,
        }))
    }

    /// The claims that have been spilled, in order.
    pub(super) fn sorted(&self) -> io::Result<Sorted<'_>> {
        let buffer = (MEMORY / self.batches.len().max(1)).clamp(256, 64 << 10);
        let open = |unread: &Range<u64>| BufReader::with_capacity(buffer, Section(&self.file, unread.clone()));
        let mut sorted =
            Sorted { sorter: self, batches: self.batches.iter().map(open).collect(), heap: BinaryHeap::new() };
        (0..self.batches.len()).try_for_each(|batch| sorted.refill(batch))?;
        Ok(sorted)
    }
}

pub(super) struct Sorted<'a> {
    sorter: &'a Sorter,
    batches: Vec<BufReader<Section<'a>>>,
    /// The next claim of each batch, with its index; and of each begun stretch, with the position in it.
    heap: BinaryHeap<Reverse<(StoredVerdict, Option<usize>, usize)>>,
}

impl Sorted<'_> {
    pub(super) fn next_deal(&self) -> Option<DealId> {
        self.heap.peek().map(|Reverse((claim, ..))| claim.deal)
    }

    /// The next claim, if it is about `deal`. A stretch comes a deal at a time.
    pub(super) fn take(&mut self, deal: DealId) -> io::Result<Option<StoredVerdict>> {
        let is_due = self.next_deal() == Some(deal);
        let Some(Reverse((mut claim, batch, position))) = is_due.then(|| self.heap.pop()).flatten() else {
            return Ok(None);
        };
        batch.map_or(Ok(()), |batch| self.refill(batch))?;
        if let step @ 1.. = std::mem::take(&mut claim.step) {
            let bytes = std::mem::take(&mut claim.bytes);
            let mut later = (position + 1..).map_while(|next| Some((next, unpack(&bytes, next)?)));
            if let Some((next, class)) = later.find_map(|(next, class)| Some((next, class?))) {
                let deal = deal.with_number(deal.number() + (next - position) as u128 * u128::from(step));
                self.heap.push(Reverse((StoredVerdict { deal, class, bytes, step, ..claim }, None, next)));
            }
        }
        Ok(Some(claim))
    }

    fn refill(&mut self, batch: usize) -> io::Result<()> {
        self.heap.extend(self.sorter.read(&mut self.batches[batch])?.map(|claim| Reverse((claim, Some(batch), 0))));
        Ok(())
    }
}

/// What is still unread of one batch.
struct Section<'a>(&'a Mutex<SpooledTempFile>, Range<u64>);

impl Read for Section<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut file, unread) = (self.0.lock().expect("no reader panicked"), &mut self.1);
        file.seek(SeekFrom::Start(unread.start))?;
        (&mut *file).take(unread.end - unread.start).read(buffer).inspect(|&read| unread.start += read as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winnable_core::random::Random;

    #[test]
    fn claims_come_back_whole_and_in_order_however_many_batches_they_fill() {
        let (mut random, numberings) = (Random::new(5), ["pysol:1", "1"].map(|name| name.parse::<DealId>().unwrap()));
        for count in [0, 3, 3000] {
            let claim = |run| {
                let [block, length, lower_bound] = [(); 3].map(|()| (random.below(3) as u32).checked_sub(1));
                let cost = Cost { nodes: random.next_u64(), nanoseconds: random.next_u64(), length, lower_bound };
                let deal = numberings[random.below(2)].with_number((random.below(900) as u128) << 60);
                let (class, bytes) = (VerdictKind::ALL[random.below(3)], vec![run as u8; random.below(400)]);
                StoredVerdict { deal, run, block, class, cost, bytes, step: 0 }
            };
            let (mut claims, mut sorter): (Vec<_>, _) = ((0..count).map(claim).collect(), Sorter::new());
            claims.iter().try_for_each(|claim| sorter.push(claim.clone())).and_then(|()| sorter.spill()).unwrap();
            let mut sorted = sorter.sorted().unwrap();
            claims.sort();
            assert!(std::iter::from_fn(|| sorted.take(sorted.next_deal()?).unwrap()).eq(claims));
        }
    }
}
