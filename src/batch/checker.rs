//! Proves and checks the losses of a run, and counts how that went.

use std::sync::Mutex;

use serde::Serialize;

use super::BatchError;
use crate::model::position::Position;
use crate::proof::{NoProof, prove};
use crate::solve::{Options, Solution};

const MOST_REFUSALS_NAMED: usize = 20;

pub struct Checker {
    most_bytes: u64,
    so_far: Mutex<Checked>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Checked {
    pub checked: u64,
    /// The losses whose proofs would pass a limit.
    pub refused: u64,
    /// By the deal's name.
    #[serde(skip)]
    pub first_refusals: Vec<(String, NoProof)>,
}

impl Checker {
    pub fn new(most_bytes: u64) -> Checker {
        Checker { most_bytes, so_far: Mutex::default() }
    }

    /// A loss whose proof fails is an error, which ends the run.
    pub(super) fn check(
        &self,
        position: &Position,
        solution: &Solution,
        options: &Options,
        name: impl Fn() -> String,
    ) -> Result<(), BatchError> {
        let proved = prove(position, solution, options, self.most_bytes).map(drop);
        let mut so_far = self.so_far.lock().expect("no worker panicked");
        match proved {
            Err(fault @ NoProof::Fault(_)) => return Err(BatchError::Failed(format!("deal {}: {fault}", name()))),
            _ if options.monitor.is_interrupted() => {}
            Ok(()) => so_far.checked += 1,
            Err(why) => {
                so_far.refused += 1;
                if so_far.first_refusals.len() < MOST_REFUSALS_NAMED {
                    so_far.first_refusals.push((name(), why));
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Checked {
        self.so_far.into_inner().expect("no worker panicked")
    }
}
