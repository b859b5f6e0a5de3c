//! The network that gives the odds of winning a position without peeking.
//!
//! ```text
//! each column -> column tower -> summed ---------+
//! each rank   -> rank tower   -> side by side ---+-> first layer -> second layer -> odds if a card is turned up next
//! each suit   -> suit tower   -> summed ---------+        ^                      -> odds if a row is dealt next
//! the whole table ----------------------------------------+
//! ```
//!
//! Every unit is a rectifier. The trainer works in `f32`, and the player in wrapping 16- and 32-bit integers, whose sums
//! do not depend on their order. So every processor gets the same values.

mod evaluator;
pub mod features;
mod layer;

use bytemuck::{Pod, Zeroable};

pub(super) use evaluator::{Appraisal, Evaluator};
use features::STAGES;

/// The widths of the towers and the layers.
pub const COLUMN: usize = 64;
pub const RANK: usize = 16;
pub const SUIT: usize = 16;
pub const FIRST: usize = 64;
pub const SECOND: usize = 32;
/// The first layer's inputs are the columns' sum, each rank, and the suits' sum.
pub const INPUTS: usize = SUITS_AT + SUIT;
pub const SUITS_AT: usize = COLUMN + 13 * RANK;

/// The integer that stands for 1 is 2 to this power: in a unit's activity, in a layer's weight, and in log-odds.
const ACTIVITY_BITS: u32 = 9;
const WEIGHT_BITS: u32 = 12;
const ODDS_BITS: u32 = 11;
/// Log-odds of 1.
pub const NAT: i32 = 1 << ODDS_BITS;

/// A file of weights is this, with `T` a little-endian `i16`.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Parameters<T> {
    pub column: [[T; COLUMN]; features::column::ROWS],
    pub rank: [[T; RANK]; features::rank::ROWS],
    pub suit: [[T; SUIT]; features::suit::ROWS],
    pub table: [[T; FIRST]; features::table::ROWS],
    pub second_bias: [[T; SECOND]; STAGES],
    pub first: [[T; FIRST]; INPUTS],
    pub second: [[T; SECOND]; FIRST],
    pub output: [[[T; SECOND]; 2]; STAGES],
    /// A column's features also count straight toward the odds.
    pub direct: [T; features::column::ROWS.next_multiple_of(32)],
    pub bias: [[T; 2]; (3 * STAGES).next_multiple_of(16)],
}

const _: () =
    assert!((features::rank::ROWS * RANK).is_multiple_of(32) && (features::suit::ROWS * SUIT).is_multiple_of(32));

// SAFETY: it holds only arrays of `T`.
unsafe impl<T: Pod> Zeroable for Parameters<T> {}
// SAFETY: each field is a multiple of 32 items, and so of the alignment, which leaves no padding.
unsafe impl Pod for Parameters<i16> {}
// SAFETY: as above.
unsafe impl Pod for Parameters<f32> {}

/// The integer that stands for 1 in each weight, in order.
fn scales() -> impl Iterator<Item = f32> {
    let (layers, odds) = (std::mem::offset_of!(Parameters<i16>, first), std::mem::offset_of!(Parameters<i16>, direct));
    let parts =
        [(layers, ACTIVITY_BITS), (odds - layers, WEIGHT_BITS), (size_of::<Parameters<i16>>() - odds, ODDS_BITS)];
    parts.into_iter().flat_map(|(bytes, bits)| std::iter::repeat_n((1 << bits) as f32, bytes / 2))
}

fn integers(file: &[u8]) -> Option<impl Iterator<Item = i16>> {
    (file.len() == size_of::<Parameters<i16>>())
        .then(|| file.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)))
}

impl Parameters<f32> {
    /// `None` if the file is of another size.
    pub fn read(file: &[u8]) -> Option<Box<Parameters<f32>>> {
        let mut weights = bytemuck::zeroed_box::<Parameters<f32>>();
        let read = integers(file)?.zip(scales()).map(|(integer, scale)| f32::from(integer) / scale);
        weights.all_mut().iter_mut().zip(read).for_each(|(weight, read)| *weight = read);
        Some(weights)
    }

    pub fn file(&self) -> Vec<u8> {
        let rounded = self.all().iter().zip(scales()).map(|(weight, scale)| (weight * scale).round_ties_even() as i16);
        rounded.flat_map(i16::to_le_bytes).collect()
    }

    pub fn all(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// Parameters as the player uses them, with the layers' rows paired as `layer` wants.
pub struct ValueNetwork(Box<Parameters<i16>>);

impl ValueNetwork {
    /// `None` if the file is of another size.
    pub fn read(file: &[u8]) -> Option<ValueNetwork> {
        let mut weights = bytemuck::zeroed_box::<Parameters<i16>>();
        let all: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *weights));
        all.iter_mut().zip(integers(file)?).for_each(|(weight, read)| *weight = read);
        layer::pair_rows(&mut weights.first);
        layer::pair_rows(&mut weights.second);
        Some(ValueNetwork(weights))
    }
}

/// The chance that has these log-odds, in units of [`NAT`].
pub fn chance(value: i32) -> f32 {
    crate::odds::logistic(value as f32 / NAT as f32)
}

/// The log-odds of a chance, which is taken to be neither 0 nor 1.
pub(super) fn value(chance: f32) -> i32 {
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    (libm::logf(chance / (1.0 - chance)) * NAT as f32) as i32
}
