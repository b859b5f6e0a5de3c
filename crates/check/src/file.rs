//! Proof files. This is the only module that knows of bincode.
//!
//! ```text
//! [ "winnable proof\n\0" | version: u32 | body's length: u64 | body's CRC-32: u32 | body ]      little-endian
//! ```

use bincode::config;
use serde::{Deserialize, Serialize};

use crate::piles::Lemma;
use crate::{Evidence, Extent, Flaw, Limits, Proof, USUAL_MEMORY, lists};
use winnable_core::position::Position;
use winnable_core::rules::Rules;

/// No larger file is written or read.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

const MAGIC: &[u8; 16] = b"winnable proof\n\0";
const HEADER_BYTES: usize = 32;
const NEWEST_VERSION: u32 = 3;

/// A proof, tied to its deal and rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProofFile {
    /// Canonical deal text. No part of a file is a `String`: bincode would allocate whatever length that claimed.
    #[serde(deserialize_with = "lists::list")]
    deal: Vec<u8>,
    pub proof: Proof,
}

/// Why some bytes are not a proof file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("this is not a proof file")]
    Foreign,
    #[error("the proof file is of version {0}, and this program reads versions 1 to {NEWEST_VERSION}")]
    Version(u32),
    #[error("the proof file is larger than the limit of {}", bytesize::ByteSize(MAX_FILE_BYTES))]
    TooLarge,
    #[error("the proof is too large for the memory limit")]
    OutOfMemory,
    #[error("the proof file is cut short")]
    Truncated,
    #[error("the proof file is damaged: {0}")]
    Damaged(String),
}

/// Whether these bytes begin as a proof file does.
pub fn is_proof_file(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic)
}

/// Puts the header before a body.
pub fn seal(version: u32, body: &[u8]) -> Vec<u8> {
    [&header(version, body), body].concat()
}

fn header(version: u32, body: &[u8]) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    [MAGIC, &version.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes()].concat()
}

impl ProofFile {
    pub fn new(position: &Position, proof: Proof) -> ProofFile {
        ProofFile { deal: position.to_string().into_bytes(), proof }
    }

    /// The rules of the deal that it is tied to, unless the file is damaged there.
    pub fn rules(&self) -> Option<Rules> {
        // A crafted line could be as long as the file.
        let mut lines = str::from_utf8(&self.deal[..self.deal.len().min(1 << 10)]).ok()?.lines();
        let game = lines.next()?.strip_prefix("game: ")?;
        format!("{game} {}", lines.next()?.strip_prefix("rules: ").unwrap_or_default()).parse().ok()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        // The body can be large, so it is written in its place.
        let mut bytes = vec![0; HEADER_BYTES];
        bincode::serde::encode_into_std_write(self, &mut bytes, config::standard())
            .expect("every part of a proof has an encoding");
        let header = header(self.version(), &bytes[HEADER_BYTES..]);
        bytes[..HEADER_BYTES].copy_from_slice(&header);
        bytes
    }

    /// The first that had this kind of proof, so that every program that can check the file reads it.
    fn version(&self) -> u32 {
        match &self.proof.0 {
            Evidence::ClosedSet(set) if set.lemmas.values().any(|lemma| *lemma == Lemma::StuckInHand) => 3,
            Evidence::PrunedArrangement { .. } => 3,
            Evidence::Win(_) | Evidence::ClosedSet(_) | Evidence::Nogoods(_) | Evidence::LearntClauses(_) => 1,
            Evidence::EndlessPlaces | Evidence::AnyArrangement { .. } | Evidence::Exhaustion { .. } => 2,
        }
    }

    /// Takes time in proportion to the bytes, and at most 2 GiB, whatever they say.
    pub fn from_bytes(bytes: &[u8]) -> Result<ProofFile, FileError> {
        ProofFile::from_bytes_within(bytes, USUAL_MEMORY)
    }

    /// Refuses a proof that would take more than `memory` bytes, counting the file's own.
    pub fn from_bytes_within(bytes: &[u8], memory: usize) -> Result<ProofFile, FileError> {
        if !is_proof_file(bytes) {
            return Err(FileError::Foreign);
        }
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let mut body = bytes;
        take::<{ MAGIC.len() }>(&mut body)?;
        let version = u32::from_le_bytes(take(&mut body)?);
        if !(1..=NEWEST_VERSION).contains(&version) {
            return Err(FileError::Version(version));
        }
        let (length, checksum) = (u64::from_le_bytes(take(&mut body)?), u32::from_le_bytes(take(&mut body)?));
        let damaged = |why: &str| FileError::Damaged(why.to_owned());
        if (body.len() as u64) < length {
            return Err(FileError::Truncated);
        } else if body.len() as u64 > length || crc32fast::hash(body) != checksum {
            return Err(damaged("its length or its checksum is wrong"));
        }
        let decode = || bincode::serde::decode_from_slice::<ProofFile, _>(body, config::standard());
        match lists::within(memory.saturating_sub(bytes.len()), body.len(), decode).ok_or(FileError::OutOfMemory)? {
            Ok((file, _)) if file.version() != version => Err(damaged("its proof is not of its version")),
            Ok((file, read)) if read == body.len() => Ok(file),
            Ok(_) => Err(damaged("something follows the proof")),
            Err(_) => Err(damaged("its body is not a proof")),
        }
    }

    /// Succeeds only if the file is for this position under these rules, and its claim is true.
    pub fn check(&self, position: &Position) -> Result<(), Flaw> {
        self.check_deal(position)?;
        self.proof.check(position)
    }

    /// As [`ProofFile::check`], with the limits of [`Proof::check_within`].
    pub fn check_within(&self, position: &Position, limits: &impl Limits) -> Result<Extent, Flaw> {
        self.check_deal(position)?;
        self.proof.check_within(position, limits)
    }

    fn check_deal(&self, position: &Position) -> Result<(), Flaw> {
        if self.deal != position.to_string().as_bytes() {
            return Err(Flaw("the proof is for another deal, or for other rules".to_owned()));
        }
        Ok(())
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FileError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(FileError::Truncated)?;
    *bytes = rest;
    Ok(*taken)
}
