//! Proof files, checked against the deal that they name. No accepted proof of loss may meet a win.

#![no_main]

use std::collections::HashSet;

use winnable::proof::ProofFile;
use winnable::{Deal, Options, Position};

const HEADER_BYTES: usize = 32;
/// A few bytes can ask for a loss of Spider to be worked out at any length.
const MOST_STEPS: u64 = 2_000;
const MOST_POSITIONS: usize = 500;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ProofFile::from_bytes(bytes).ok();
    // Sealing the body afresh gets a changed file past its checksum.
    let Some((header, body)) = bytes.split_at_checked(HEADER_BYTES) else { return };
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    let sealed = [&header[..HEADER_BYTES - 12], &length.to_le_bytes(), &checksum.to_le_bytes(), body].concat();
    let Ok(file) = ProofFile::from_bytes(&sealed) else { return };
    let Some(Deal::Known(position)) = deal_text(body).and_then(winnable_fuzz::small_deal) else { return };
    let options = Options { node_limit: Some(MOST_STEPS), ..Options::default() };
    if file.proof.check_within(&position, &options).is_ok() && !file.proof.claims_win() {
        assert!(!finds_a_win(position));
    }
});

/// The body starts with this text, after its length: one byte, or 251 and two more.
fn deal_text(body: &[u8]) -> Option<&[u8]> {
    match *body {
        [length @ 0..251, ref rest @ ..] => rest.get(..length.into()),
        [251, low, high, ref rest @ ..] => rest.get(..u16::from_le_bytes([low, high]).into()),
        _ => None,
    }
}

fn finds_a_win(start: Position) -> bool {
    let (mut seen, mut open) = (HashSet::new(), vec![start]);
    while let Some(position) = open.pop().filter(|_| seen.len() < MOST_POSITIONS) {
        if position.is_won() {
            return true;
        }
        for legal in position.legal_moves() {
            let mut next = position.clone();
            next.play(legal).expect("a legal move");
            if seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    false
}
