//! One line for many deals: their counts, what they took, and two bits for each.
//!
//! With those two bits, resuming, retrying and merging are as exact as with a line a deal, in a 300th of the room.

use std::mem;

use serde::{Deserialize, Serialize};

use super::ResultLine;
use crate::batch::source::FileNames;
use crate::batch::stats::{Cost, CostHistograms, HardDeal, RunningTotal, VerdictCounts, VerdictKind};
use crate::formats::DealId;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const MOST_DEALS: usize = 1 << 16;
/// A hole of more deals than this costs more than a new stretch does.
const WIDEST_HOLE: u128 = 128;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::batch) struct PackedBlock {
    #[serde(flatten)]
    pub(in crate::batch) counts: VerdictCounts,
    pub(in crate::batch) stretches: Vec<Stretch>,
    pub(in crate::batch) effort: CostHistograms,
    pub(in crate::batch) hardest: Vec<HardDeal>,
}

/// The deals `first`, `first + step` and so on, three to each base-64 digit of `packed`:
///
/// ```text
/// 'h' = 33 = 10      00      01         01 winnable, 10 unwinnable, 11 unknown, 00 not in this block
///            third   second  first
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::batch) struct Stretch {
    pub(in crate::batch) first: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) fingerprint: Option<String>,
    pub(in crate::batch) step: u64,
    pub(in crate::batch) packed: String,
}

/// The verdict at a position of a stretch; `None` past its end, or at a character that is no digit.
pub(in crate::batch) fn unpack(packed: &[u8], position: usize) -> Option<Option<VerdictKind>> {
    let value = match *packed.get(position / 3)? {
        digit @ b'A'..=b'Z' => digit - b'A',
        digit @ b'a'..=b'z' => digit - b'a' + 26,
        digit @ b'0'..=b'9' => digit - b'0' + 52,
        b'+' => 62,
        b'/' => 63,
        _ => return None,
    };
    Some(VerdictKind::from_code(value >> (position % 3 * 2) & 3))
}

/// Gathers deals into a block.
#[derive(Default)]
pub(super) struct Packer {
    deals: Vec<(DealId, VerdictKind)>,
    tally: RunningTotal,
}

impl Packer {
    pub(super) fn add(&mut self, deal: DealId, class: VerdictKind, cost: Cost) {
        self.deals.push((deal, class));
        self.tally.count(deal, class, cost);
    }

    pub(super) fn effort(&mut self) -> &mut CostHistograms {
        &mut self.tally.effort
    }

    pub(super) fn is_full(&self) -> bool {
        self.deals.len() >= MOST_DEALS
    }

    /// The line for the deals added since the last one, if there are any. Most of them lie `step` apart.
    pub(super) fn take_line(&mut self, step: u64, names: &FileNames) -> Option<ResultLine> {
        self.deals.first()?;
        self.deals.sort_unstable();
        let is_near = |&(deal, _): &(DealId, VerdictKind), &(next, _): &(DealId, VerdictKind)| {
            let is_in_step =
                |distance: u128| distance.is_multiple_of(step.into()) && distance <= WIDEST_HOLE * u128::from(step);
            !names.are_files() && deal.with_number(next.number()) == next && is_in_step(next.number() - deal.number())
        };
        let stretches = self.deals.chunk_by(is_near).map(|deals| stretch(deals, step, names)).collect();
        self.deals.clear();
        let tally = mem::take(&mut self.tally);
        let block =
            PackedBlock { counts: tally.counts, stretches, hardest: tally.hardest(names), effort: tally.effort };
        Some(ResultLine { block: Some(Box::new(block)), ..ResultLine::new() })
    }
}

fn stretch(deals: &[(DealId, VerdictKind)], step: u64, names: &FileNames) -> Stretch {
    let first = deals[0].0;
    let mut values = Vec::new();
    for &(deal, class) in deals {
        let position = ((deal.number() - first.number()) / u128::from(step)) as usize;
        values.resize(position / 3 + 1, 0);
        values[position / 3] |= (class as usize) << (position % 3 * 2);
    }
    let packed = values.into_iter().map(|value| char::from(DIGITS[value])).collect();
    Stretch { first: names.name(first), fingerprint: names.fingerprint(first).map(str::to_owned), step, packed }
}
