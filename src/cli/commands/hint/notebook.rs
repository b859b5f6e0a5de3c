//! The file in which `--ask` keeps the cards that the player has seen.

use std::fs;
use std::path::{Path, PathBuf};

use winnable::Deal;
use winnable::formats::{Format, MAX_DEAL_BYTES, decode};

use crate::cli::args::NamedDeal;
use crate::cli::exit::Failure;
use crate::cli::system::{files, outputs};

pub struct Notebook {
    pub path: PathBuf,
    /// The title and comments, which outlive the rewriting.
    preamble: String,
}

impl Notebook {
    /// The only file that it will replace is the deal's own, and only if that is deal text.
    pub fn choose(source: &NamedDeal, file: &Path, save: Option<&Path>) -> Result<Notebook, Failure> {
        let is_ours = source.format.is_some_and(Format::is_ours) && file.is_file();
        let path = match save {
            Some(path) => path.to_owned(),
            None if is_ours => file.to_owned(),
            None if file.is_file() => file.with_added_extension("txt"),
            None => return Err(Failure::input("pass --save FILE, to keep the cards that you turn up")),
        };
        let is_the_deal =
            fs::canonicalize(&path).is_ok_and(|path| fs::canonicalize(file).is_ok_and(|file| file == path));
        outputs::check_place(&path)?;
        let refusal = match (is_the_deal, is_ours) {
            (true, false) => "it is another program's file; pass --save with a new name",
            (false, _) if path.exists() => {
                "it exists; give it as the deal to go on from it, or pass --save with a new name"
            }
            _ => return Ok(Notebook { path, preamble: preamble(source, is_ours.then_some(file))? }),
        };
        Err(Failure::input(format!("the answers will not be saved in {}: {refusal}", path.display())))
    }

    pub fn save(&self, deal: &Deal) -> Result<(), Failure> {
        files::write_atomically(&self.path, |out| write!(out, "{}{deal}", self.preamble))
    }
}

fn preamble(source: &NamedDeal, deal_text: Option<&Path>) -> Result<String, Failure> {
    let bytes = deal_text.map(|path| files::read(path, MAX_DEAL_BYTES as u64)).transpose()?.unwrap_or_default();
    let text = decode(&bytes).map_err(Failure::input)?;
    let comments = text.lines().filter_map(|line| Some(format!("#{}\n", line.split_once('#')?.1)));
    Ok(comments.chain(source.title.iter().map(|title| format!("title: {title}\n"))).collect())
}
