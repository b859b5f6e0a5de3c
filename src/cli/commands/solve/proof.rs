//! `solve --proof`

use std::path::Path;

use bytesize::ByteSize;
use serde::Serialize;
use winnable::proof::{NoProof, prove_to_file};
use winnable::{Answer, Deal, Options};

use crate::cli::args::proof::refusal;
use crate::cli::exit::Failure;
use crate::cli::system::{files, terminal};

/// A checked proof file's bytes, or why there are none. Either way the verdict stands.
pub struct ProofAttempt(Result<Vec<u8>, String>);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ProofOutcome {
    Bytes(usize),
    Refused(String),
}

impl ProofAttempt {
    /// A proof that fails its check is an error: it puts the verdict in doubt.
    pub fn of(deal: &Deal, answer: &Answer, options: &Options, limit: u64) -> Result<ProofAttempt, Failure> {
        let Some((position, solution)) = deal.known().zip(answer.solution()) else {
            return Ok(ProofAttempt(Err("a proof is for a deal with every card known".to_owned())));
        };
        match prove_to_file(position, &solution, options, limit) {
            Err(fault @ NoProof::Fault(_)) => Err(Failure::other(fault)),
            Err(NoProof::Unknown) => Ok(ProofAttempt(Err(NoProof::Unknown.to_string()))),
            made => Ok(ProofAttempt(made.map_err(|why| format!("the verdict stands, but {}", refusal(&why))))),
        }
    }

    /// For the JSON.
    pub fn outcome(&self) -> ProofOutcome {
        self.0.as_ref().map_or_else(|why| ProofOutcome::Refused(why.clone()), |bytes| ProofOutcome::Bytes(bytes.len()))
    }

    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        match &self.0 {
            Ok(bytes) => {
                files::write_atomically(path, |out| out.write_all(bytes))?;
                terminal::note(format!(
                    "wrote a checked proof of {} to {}",
                    ByteSize(bytes.len() as u64),
                    path.display()
                ));
            }
            Err(why) => terminal::note(format!("{} was not written: {why}", path.display())),
        }
        Ok(())
    }
}
