//! The limit on the size of a proof, and what to say when there is none.

use bytesize::ByteSize;
use winnable::proof::{MAX_FILE_BYTES, NoProof};

use crate::cli::show::verdict;

/// For `--proof-limit`.
pub fn limit(text: &str) -> Result<u64, String> {
    let most = ByteSize(MAX_FILE_BYTES);
    Some(super::search::size(text)?).filter(|&bytes| bytes <= most.0).ok_or_else(|| format!("the most is {most}"))
}

/// Why there is no proof, and the flag that might help.
pub fn refusal(why: &NoProof) -> String {
    match *why {
        NoProof::TooLarge(limit) if limit < MAX_FILE_BYTES => format!("{why}; raise --proof-limit"),
        NoProof::Stopped(limit) => format!("while proving it {}", verdict::limit_and_remedy(limit)),
        _ => why.to_string(),
    }
}
