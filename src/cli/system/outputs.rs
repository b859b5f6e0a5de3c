//! Keeps an output from replacing a file that cannot be made again. Every command asks before it does any work.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use same_file::Handle;
use winnable::Rules;
use winnable::batch::Sweep;
use winnable::batch::holds_results;
use winnable::formats::Format;
use winnable::proof::is_proof_file;

use super::files::{folder_of, is_standard_input, write_atomically};
use crate::cli::exit::Failure;

/// A file is told by so many of its first bytes.
const BYTES_LOOKED_AT: u64 = 64 << 10;

/// Refuses an output that has nowhere to go, is one of the inputs, or holds a deal or a batch's results.
pub fn check<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
    check_results(path, inputs)?;
    if holds_results(&start_of(path)) {
        Err(refusal(path, "it holds results; remove it first, or choose another name"))
    } else {
        Ok(())
    }
}

/// The same for a file of results, which a batch itself goes on with or refuses.
pub fn check_results<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
    check_place(path)?;
    if inputs.into_iter().any(|input| is_same_file(path, input)) {
        return Err(refusal(path, "it is also the input"));
    }
    let start = start_of(path);
    // A proof has its deal inside.
    if !is_proof_file(&start) && !holds_results(&start) && Format::of(&start).is_some() {
        return Err(refusal(path, "it holds a deal; remove it first, or choose another name"));
    }
    Ok(())
}

/// As [`check`], but the command may replace what it wrote before.
pub fn check_renewal<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
    is_earlier: bool,
) -> Result<(), Failure> {
    if is_earlier { check_results(path, inputs) } else { check(path, inputs) }
}

/// Refuses a file that the command's report is being sent to as well.
pub fn check_not_printed_to(path: &Path) -> Result<(), Failure> {
    match plain_file(path) {
        Some(file) if Handle::stdout().is_ok_and(|stdout| stdout == file) => {
            Err(refusal(path, "it is also standard output"))
        }
        _ => Ok(()),
    }
}

/// A plot comes last, when a file of results may have appeared under another spelling of its name.
pub fn write_plot(path: &Path, svg: &str) -> Result<(), Failure> {
    check(path, [])?;
    write_atomically(path, |out| out.write_all(svg.as_bytes()))
}

/// The result file for one set of a sweep's rules, which the plot must not replace.
pub fn file_of_sweep(out: Option<&Path>, rules: Rules, plot: Option<&Path>) -> Result<Option<PathBuf>, Failure> {
    match (out.map(|out| Sweep::file_for(out, rules)), plot) {
        (Some(file), Some(plot)) if collide(&file, plot) => Err(refusal(plot, "--plot and --out name the same file")),
        (file, _) => Ok(file),
    }
}

/// Refuses an output that has nowhere to go.
pub fn check_place(path: &Path) -> Result<(), Failure> {
    if path.is_dir() {
        Err(refusal(path, "it is a folder"))
    } else if !folder_of(path).is_dir() {
        Err(refusal(path, "its folder does not exist"))
    } else {
        Ok(())
    }
}

/// Whether two outputs, which need not exist yet, would be one file.
pub fn collide(one: &Path, other: &Path) -> bool {
    one == other || is_same_file(one, other) || place(one).is_some_and(|one| Some(one) == place(other))
}

/// Where a new file of this name would be. A link may lead to a file that does not exist yet.
fn place(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    let target = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let path = std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS).last()?;
    Some(fs::canonicalize(folder_of(&path)).ok()?.join(path.file_name()?))
}

fn refusal(path: &Path, why: &str) -> Failure {
    Failure::input(format!("cannot write {}: {why}", path.display()))
}

/// Nothing else is opened: a pipe would wait for its other end.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn is_same_file(output: &Path, input: &Path) -> bool {
    let input = || if is_standard_input(input) { Handle::stdin().ok() } else { plain_file(input) };
    plain_file(output).is_some_and(|output| Some(output) == input())
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        // A file that cannot be read shows nothing.
        let _ = File::open(path).and_then(|file| file.take(BYTES_LOOKED_AT).read_to_end(&mut start));
    }
    start
}
