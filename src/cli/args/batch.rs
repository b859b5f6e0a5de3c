//! What the commands that take many deals read alike.

use std::path::{Path, PathBuf};

use winnable::batch::Source;
use winnable::formats::{MAX_DEAL_BYTES, ReadOptions, read_deal};
use winnable::{Deal, Deals, Options, Position, Rules};

use super::{GameArgs, SearchArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::words::count;
use crate::cli::system::{files, terminal};

const LARGEST_LIST: u64 = 256 << 20;

/// The value of `--deals`: numbers and ranges, or `@FILE`.
pub fn deals(text: &str, rules: Rules) -> Result<Deals, Failure> {
    let deals = read_deals(text)?;
    deals.iter().next().and_then(|first| first.rules_note(&rules)).inspect(|note| terminal::note(note));
    Ok(deals)
}

fn read_deals(text: &str) -> Result<Deals, Failure> {
    let Some(path) = list_file(text) else {
        return text.parse().map_err(|cause| Failure::input(format!("--deals: {cause}")));
    };
    let listed = Deals::read(&files::read(path, LARGEST_LIST)?);
    listed.map_err(|cause| Failure::input(format!("{}: {cause}", files::name(path))))
}

/// The file that `--deals` names, which no output may replace.
pub fn list_file(deals: &str) -> Option<&Path> {
    deals.strip_prefix('@').map(Path::new)
}

/// The deals of files and folders. Each that cannot be read is reported.
pub fn deal_files(paths: &[PathBuf], game: &GameArgs, output: Option<&Path>) -> Result<Source, Failure> {
    output.iter().try_for_each(|output| files::check_output(output, paths.iter().map(PathBuf::as_path)))?;
    let options = ReadOptions { game: game.game, rules: game.rule.clone() };
    let source = Source::files(paths, output, move |path| read_file(path, &options));
    source.unreadable().iter().for_each(terminal::error);
    if source.count() == 0 { Err(Failure::input("there is no deal to solve")) } else { Ok(source) }
}

fn read_file(path: &Path, options: &ReadOptions) -> Result<Position, String> {
    let bytes = files::read(path, MAX_DEAL_BYTES as u64);
    let bytes = bytes.map_err(|failure| failure.message().unwrap_or_default().to_owned())?;
    match read_deal(&bytes, options).map(|reading| reading.deal) {
        Ok(Deal::Known(position)) => Ok(position),
        Ok(Deal::Partial(_)) => {
            Err(format!("{}: some cards are unseen, and this command needs them all", files::name(path)))
        }
        Err(error) => Err(format!("{}: {error}", files::name(path))),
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
