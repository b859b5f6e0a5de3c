//! What the commands that take many deals read alike.

use std::path::{Path, PathBuf};

use winnable::batch::Source;
use winnable::formats::ReadOptions;
use winnable::{Deal, Deals, Options, Position, Rules};

use super::deal::read_file;
use super::{GameArgs, SearchArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::words::count;
use crate::cli::system::{files, memory, terminal};

const LARGEST_LIST: u64 = 256 << 20;

pub fn numbered(rules: Rules, deals: Deals, search: &SearchArgs) -> Result<Source, Failure> {
    memory::check_numbered(&rules, search.memory)?;
    Ok(Source::numbered(rules, deals)?)
}

/// The value of `--deals`: numbers and ranges, or `@FILE`.
pub fn deals(text: &str) -> Result<Deals, Failure> {
    let Some(path) = list_file(text) else {
        return text.parse().map_err(|cause| Failure::input(format!("--deals: {cause}")));
    };
    let listed = Deals::read(&files::read(path, LARGEST_LIST)?);
    listed.map_err(|cause| Failure::input(format!("{}: {cause}", files::name(path))))
}

/// The file that `--deals` names.
fn list_file(deals: &str) -> Option<&Path> {
    deals.strip_prefix('@').map(Path::new)
}

/// The files that a batch is given, which no output may replace.
pub fn inputs<'a>(files: &'a [PathBuf], deals: Option<&'a str>) -> impl Iterator<Item = &'a Path> {
    files.iter().map(PathBuf::as_path).chain(deals.and_then(list_file))
}

/// The deals of files and folders. Each that cannot be read is reported.
pub fn deal_files<'a>(
    paths: &[PathBuf],
    game: &GameArgs,
    search: &SearchArgs,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Source, Failure> {
    let (options, memory) = (game.read_options(), search.memory);
    let source =
        Source::files(paths, outputs.into_iter().map(PathBuf::as_path), move |path| read_known(path, &options, memory));
    source.unreadable().iter().for_each(terminal::error);
    if source.count() == 0 { Err(Failure::input("there is no deal to solve")) } else { Ok(source) }
}

fn read_known(path: &Path, options: &ReadOptions, memory: Option<u64>) -> Result<Position, String> {
    match read_file(path, options, memory).map_err(|failure| failure.message().unwrap_or_default().to_owned())?.deal {
        Deal::Known(position) => Ok(position),
        Deal::Partial(_) => {
            Err(format!("{}: some cards are unseen, and this command needs them all", files::name(path)))
        }
    }
}

/// How a run ends that has solved all the rest.
pub fn exit(unreadable: usize) -> Result<Exit, Failure> {
    match unreadable {
        0 => Ok(Exit::Done),
        _ => Err(Failure::input(format!("{} could not be solved", count(unreadable as u64, "file")))),
    }
}

/// A node limit lifts the default time limit, so that results do not depend on the machine.
pub fn options(search: &SearchArgs) -> Result<Options, Failure> {
    let mut options = search.options()?;
    if search.node_limit.is_some() && search.time_limit.is_none() {
        options.time_limit = None;
    }
    Ok(options)
}
