//! What the commands that take many deals read alike.

use std::path::Path;

use winnable::{Deals, Options, Rules};

use super::SearchArgs;
use crate::cli::exit::Failure;
use crate::cli::system::{files, terminal};

const LARGEST_LIST: u64 = 256 << 20;

/// The value of `--deals`: numbers and ranges, or `@FILE`.
pub fn deals(text: &str, rules: Rules) -> Result<Deals, Failure> {
    let deals = read_deals(text)?;
    deals.iter().next().and_then(|first| first.rules_note(&rules)).inspect(|note| terminal::note(note));
    Ok(deals)
}

fn read_deals(text: &str) -> Result<Deals, Failure> {
    let Some(path) = list_file(Some(text)) else {
        return text.parse().map_err(|cause| Failure::input(format!("--deals: {cause}")));
    };
    let listed = Deals::read(&files::read(path, LARGEST_LIST)?);
    listed.map_err(|cause| Failure::input(format!("{}: {cause}", files::name(path))))
}

/// The file that `--deals` names, which no output may replace.
pub fn list_file(deals: Option<&str>) -> Option<&Path> {
    deals?.strip_prefix('@').map(Path::new)
}

/// A node limit lifts the default time limit, so that results do not depend on the machine.
pub fn options(search: &SearchArgs) -> Result<Options, Failure> {
    let mut options = search.options()?;
    if search.node_limit.is_some() && search.time_limit.is_none() {
        options.time_limit = None;
    }
    Ok(options)
}
