//! Files that were cut short, damaged by accident or altered on purpose.

use super::*;
use winnable_check::FileError;
use winnable_check::file::seal;

const HEADER_BYTES: usize = 32;

fn files(count: u64) -> impl Iterator<Item = (Position, Vec<u8>)> {
    let file = |position| (ProofFile::new(&position, proof_of(&position)).to_bytes(), position);
    small_decks(count).map(file).filter(|(bytes, _)| bytes.len() < 1000).map(|(bytes, position)| (position, bytes))
}

#[test]
fn every_truncation_and_every_flipped_bit_is_an_error() {
    for (_, bytes) in files(4) {
        for length in 1..bytes.len() {
            assert_eq!(ProofFile::from_bytes(&bytes[..length]), Err(FileError::Truncated));
        }
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(ProofFile::from_bytes(&flipped).is_err());
        }
        assert!(ProofFile::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
    }
}

#[test]
fn an_altered_body_with_a_good_checksum_never_proves_what_is_false() {
    let (mut random, mut decoded) = (Random::new(1), 0);
    for (position, bytes) in files(40) {
        let is_winnable = proof_of(&position).claims_win();
        let after_deal = position.to_string().len();
        for _ in 0..300 {
            let mut body = bytes[HEADER_BYTES..].to_vec();
            for _ in 0..=random.below(3) {
                let at = after_deal + random.below(body.len() - after_deal);
                body[at] = [0, 1, 2, body[at] ^ 1, 251, 252, 253, random.next_u64() as u8][random.below(8)];
            }
            if let Ok(file) = ProofFile::from_bytes(&seal(bytes[16].into(), &body)) {
                decoded += 1;
                assert!(file.check(&position).is_err() || file.proof.claims_win() == is_winnable, "{position}");
            }
        }
    }
    assert!(decoded > 1000, "{decoded}");
}

#[test]
fn a_vast_stated_length_allocates_nothing_to_match() {
    let vast = [&[253][..], &(1_u64 << 46).to_le_bytes()].concat();
    for before in [&[][..], &[0, 0], &[0, 1], &[0, 1, 1], &[0, 1, 0, 0], &[0, 1, 0, 0, 0], &[0, 2]] {
        assert!(matches!(ProofFile::from_bytes(&seal(1, &[before, &vast].concat())), Err(FileError::Damaged(_))));
    }
}
