//! A position's fingerprint: a lossy hash that a move changes by one product. It sums over the cards, by the column that each
//! is in, and over the seats that no move can restore.

use crate::spider::evaluation::Seat;
use crate::spider::packed::setup::Face;

/// The low bits depend only on how far down each column has been dug.
pub(super) const DIG_BITS: u32 = 20;

const fn mix(number: usize) -> u64 {
    let word = (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word ^ word >> 29
}

/// By face, the sum of the keys of the lower ones; then by column, its factor and the keys of its seats.
static KEYS: ([u64; 64], [u64; 32], [[u64; 4]; 32]) = {
    let (mut sums, mut factors, mut seats, mut at) = ([0; 64], [0; 32], [[0; 4]; 32], 0);
    while at < 128 {
        let own = at + at / 64 * 256;
        (sums[at % 64], factors[at / 4]) = (mix(at % 64), mix(64 + own) << DIG_BITS);
        seats[at / 4] = [mix(128 + own), 0, mix(192 + own), mix(192 + own)];
        at += 1;
    }
    (sums, factors, seats)
};

/// The part for `count` cards from `low` up.
#[inline(always)]
pub(super) fn cards(column: usize, low: Face, count: u8) -> u64 {
    let sum = |face: Face| KEYS.0[usize::from(face & 63)];
    sum(low + count).wrapping_sub(sum(low)).wrapping_mul(KEYS.1[column & 31])
}

#[inline(always)]
pub(super) fn seat(column: usize, seat: Seat) -> u64 {
    KEYS.2[column & 31][seat as usize]
}
