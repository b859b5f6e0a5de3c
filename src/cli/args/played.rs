//! `--played`.

use std::ffi::OsString;
use std::path::Path;

use winnable::formats::MAX_DEAL_BYTES;
use winnable::{Deal, Played};

use super::DealArgs;
use crate::cli::exit::Failure;
use crate::cli::system::files;

#[derive(Clone, Debug, clap::Args)]
pub struct PlayedArgs {
    /// The moves made so far, as solve prints them or as JSON: a file, or the moves themselves with ; between
    #[arg(long, value_name = "MOVES")]
    played: Option<OsString>,
}

impl PlayedArgs {
    pub fn uses_standard_input(&self) -> bool {
        self.played.as_ref().is_some_and(|moves| files::is_standard_input(Path::new(moves)))
    }

    /// Makes the moves in the deal that came from `source`.
    pub fn apply(&self, deal: Deal, source: &DealArgs) -> Result<Played, Failure> {
        let Some(moves) = &self.played else { return Ok(Played::new(deal)) };
        let path = Path::new(moves);
        if self.uses_standard_input() && source.file.as_deref().is_some_and(files::is_standard_input) {
            return Err(Failure::input("the deal and the moves cannot both come from standard input"));
        }
        let looks_like_a_file = !moves.to_string_lossy().contains([' ', '\n', '>', '→', '{', ';'])
            && (path.extension().is_some() || path.components().count() > 1);
        if self.uses_standard_input() || path.exists() || looks_like_a_file {
            let played = Played::read(deal, &files::read(path, MAX_DEAL_BYTES as u64)?);
            played.map_err(|error| Failure::input(format!("{}: {error}", files::name(path))))
        } else {
            let played = Played::read(deal, moves.as_encoded_bytes());
            played.map_err(|error| Failure::input(format!("--played names no file, and read as moves: {error}")))
        }
    }
}
