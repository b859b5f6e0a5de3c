//! Result files: JSON Lines, or CSV. They are only ever appended to, so a crash can tear no more than the last line.

mod block;
mod header;
mod line;
mod lock;
mod reader;
mod table;
mod writer;

pub(super) use block::{Block, Packer, unpack};
pub(super) use header::{Header, Method};
pub(super) use line::Line;
pub(super) use lock::Locked;
pub(super) use reader::{Ending, Reader};
pub(crate) use table::csv_cell;
pub(super) use table::{FORMULA_MARKS, check_name};
pub(super) use writer::{Writer, cannot_write};

use std::path::Path;

/// The version of the layout.
const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    JsonLines,
    Csv,
}

impl Syntax {
    pub(super) fn for_new(path: &Path) -> Syntax {
        let is_csv = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        if is_csv { Syntax::Csv } else { Syntax::JsonLines }
    }
}

fn check_format(format: Option<u32>) -> Result<(), String> {
    match format {
        Some(FORMAT) => Ok(()),
        Some(other) => Err(format!("this is format {other}, and this version of winnable reads format {FORMAT}")),
        None => Err("this is no result of winnable: it names no format".to_owned()),
    }
}
