//! Sixteen small counters that change in one vector addition. Writing a single one would stall the next read of them
//! all.

/// By lane, 1 in that lane.
pub(super) const ONLY: [[u8; 16]; 16] = shifted(1);
/// By lane, 1 in each later lane.
pub(super) const TO_THE_RIGHT: [[u8; 16]; 16] = shifted(0x0101_0101_0101_0101_0101_0101_0101_0100);

const fn shifted(pattern: u128) -> [[u8; 16]; 16] {
    let (mut table, mut lane) = ([[0; 16]; 16], 0);
    while lane < 16 {
        table[lane] = (pattern << (8 * lane)).to_le_bytes();
        lane += 1;
    }
    table
}

#[inline(always)]
pub(super) fn plus(lanes: [u8; 16], change: [u8; 16]) -> [u8; 16] {
    std::array::from_fn(|lane| lanes[lane] + change[lane])
}

#[inline(always)]
pub(super) fn less(lanes: [u8; 16], change: [u8; 16]) -> [u8; 16] {
    std::array::from_fn(|lane| lanes[lane] - change[lane])
}
