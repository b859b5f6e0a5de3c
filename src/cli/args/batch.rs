//! What the commands that take many deals read alike.

use std::path::Path;

use winnable::{Deals, Options};

use super::SearchArgs;
use crate::cli::exit::Failure;
use crate::cli::system::files;

const LARGEST_LIST: u64 = 256 << 20;

/// The value of `--deals`: numbers and ranges, or `@FILE`.
pub fn deals(text: &str) -> Result<Deals, Failure> {
    let Some(path) = text.strip_prefix('@').map(Path::new) else {
        return text.parse().map_err(|cause| Failure::input(format!("--deals: {cause}")));
    };
    let listed = Deals::read(&files::read(path, LARGEST_LIST)?);
    listed.map_err(|cause| Failure::input(format!("{}: {cause}", files::name(path))))
}

/// A node limit lifts the default time limit, so that results do not depend on the machine.
pub fn options(search: &SearchArgs) -> Result<Options, Failure> {
    let mut options = search.options()?;
    if search.node_limit.is_some() && search.time_limit.is_none() {
        options.time_limit = None;
    }
    Ok(options)
}
