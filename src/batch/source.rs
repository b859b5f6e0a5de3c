//! Where a batch's deals come from: a numbering, or files.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;

use super::allotment::DealSize;
use super::file::{FORMULA_MARKS, check_name};
use super::{BatchError, Deals};
use crate::formats::DealId;
use winnable_core::position::{Column, Position};
use winnable_core::random::Random;
use winnable_core::rules::{Game, Rules};

/// The deals of a batch: numbered ones, or files.
pub struct Source {
    /// Files are numbered from 1.
    pub(super) deals: Deals,
    pub(super) names: FileNames,
    pub(super) most_cards: usize,
    /// Of each file, or of all the numbered deals.
    rules: Vec<Rules>,
    files: Vec<DealFile>,
    read: Option<Box<Read>>,
    unreadable: Vec<String>,
}

enum DealFile {
    /// It is read again when its turn comes.
    Stored(PathBuf),
    /// A pipe can be read only once.
    Piped(Box<Position>),
}

type Read = dyn Fn(&Path) -> Result<Position, String> + Send + Sync;

impl Source {
    /// Refuses at once a deal that does not exist under these rules, which would otherwise fail hours into a run.
    pub fn numbered(rules: Rules, deals: Deals) -> Result<Source, BatchError> {
        let mut source = Source { rules: vec![rules], ..Source::of(deals.clone()) };
        for end in deals.hull().ranges().iter().flat_map(|&(first, last)| [first, first.with_number(last)]) {
            source.most_cards = source.position(end)?.cards_left();
        }
        Ok(source)
    }

    /// Looks through files, and folders at any depth but for hidden entries and the files in `except`.
    ///
    /// `read` reads one deal file; the message of its error should name the file.
    pub fn files<'a>(
        paths: &[PathBuf],
        except: impl IntoIterator<Item = &'a Path>,
        read: impl Fn(&Path) -> Result<Position, String> + Send + Sync + 'static,
    ) -> Source {
        let mut source = Source::of(Deals::default());
        let mut seen: HashSet<PathBuf> = except.into_iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
        let mut pending: Vec<_> = paths.iter().rev().cloned().collect();
        while let Some(path) = pending.pop() {
            let added = match fs::canonicalize(&path) {
                Ok(real) if !seen.insert(real.clone()) => continue,
                _ if path.is_dir() => entries(&path).map(|entries| pending.extend(entries.into_iter().rev())),
                _ => read(&path).and_then(|position| source.add(path, position)),
            };
            source.unreadable.extend(added.err());
        }
        Source { deals: (1..=source.files.len() as u64).into(), read: Some(Box::new(read)), ..source }
    }

    fn of(deals: Deals) -> Source {
        let (names, rules, files, unreadable) = Default::default();
        Source { deals, names, most_cards: 0, rules, files, read: None, unreadable }
    }

    fn add(&mut self, path: PathBuf, position: Position) -> Result<(), String> {
        self.most_cards = self.most_cards.max(position.cards_left());
        if self.names.add_file(&name_of(&path), &fingerprint(&position))?.number() > self.files.len() as u128 {
            self.rules.push(*position.rules());
            self.files.push(if path.is_file() { DealFile::Stored(path) } else { DealFile::Piped(Box::new(position)) });
        }
        Ok(())
    }

    /// How many deals there are.
    pub fn count(&self) -> u128 {
        self.deals.count()
    }

    /// What was wrong with each file that was left out.
    pub fn unreadable(&self) -> &[String] {
        &self.unreadable
    }

    /// A deal's number, or its file's path, as results have it.
    pub fn name(&self, deal: DealId) -> String {
        self.names.name(deal)
    }

    /// The game of every deal, if they share one.
    pub fn game(&self) -> Option<Game> {
        self.rules.first().map(Rules::game).filter(|&game| self.rules.iter().all(|rules| rules.game() == game))
    }

    /// The rules of every deal, if they share them.
    pub fn rules(&self) -> Option<Rules> {
        self.rules.first().copied().filter(|first| self.rules.iter().all(|rules| rules == first))
    }

    pub(super) fn most_columns(&self) -> usize {
        self.rules.iter().map(Rules::columns).max().unwrap_or(0)
    }

    pub(super) fn largest(&self) -> DealSize {
        DealSize { cards: self.most_cards, columns: self.most_columns() }
    }

    pub(super) fn position(&self, deal: DealId) -> Result<Position, BatchError> {
        self.position_over(deal, Vec::new())
    }

    /// A numbered deal may take over the memory of `spare`.
    pub(super) fn position_over(&self, deal: DealId, spare: Vec<Column>) -> Result<Position, BatchError> {
        let Some(read) = &self.read else {
            return Ok(deal.deal_over(self.rules[0], spare)?);
        };
        let position = match &self.files[deal.number() as usize - 1] {
            DealFile::Piped(piped) => Position::clone(piped),
            DealFile::Stored(path) => read(path).map_err(BatchError::DealFile)?,
        };
        let is_same = self.names.fingerprint(deal) == Some(&fingerprint(&position));
        is_same.then_some(position).ok_or_else(|| BatchError::DealFileChanged(self.name(deal)))
    }
}

/// Each deal file's name and the fingerprint of its cards, in the order of their numbers. Empty for numbered deals.
#[derive(Clone, Debug, Default)]
pub(super) struct FileNames(IndexMap<String, String>);

impl FileNames {
    pub(super) fn add_file(&mut self, name: &str, fingerprint: &str) -> Result<DealId, String> {
        check_name("name of a deal file", name)?;
        check_name("fingerprint", fingerprint)?;
        let entry = self.0.entry(name.to_owned());
        let deal = DealId::from(entry.index() as u64 + 1);
        if entry.or_insert_with(|| fingerprint.to_owned()) == fingerprint {
            Ok(deal)
        } else {
            Err(format!("the deal in {name} has changed since this result; keep the results in separate files"))
        }
    }

    pub(super) fn are_files(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn name(&self, deal: DealId) -> String {
        self.file(deal).map_or_else(|| deal.to_string(), |(name, _)| name.clone())
    }

    pub(super) fn fingerprint(&self, deal: DealId) -> Option<&str> {
        Some(self.file(deal)?.1)
    }

    fn file(&self, deal: DealId) -> Option<(&String, &String)> {
        self.0.get_index((deal.number() as usize).checked_sub(1)?)
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    // A pipe that nobody named would be waited on for ever.
    paths.retain(|path| !is_hidden(path) && (path.is_file() || path.is_dir() || !path.exists()));
    paths.sort();
    Ok(paths)
}

/// A path as result files name it: on one line, and never so that a spreadsheet takes it for a formula.
fn name_of(path: &Path) -> String {
    let plain: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    let mut name = String::new();
    for chunk in plain.as_os_str().as_encoded_bytes().utf8_chunks() {
        chunk.valid().chars().for_each(|c| if c.is_control() { name.extend(c.escape_default()) } else { name.push(c) });
        name += &chunk.invalid().escape_ascii().to_string();
    }
    if let Some(space) = name.chars().next_back().filter(|last| last.is_whitespace()) {
        name.pop();
        name.extend(space.escape_unicode());
    }
    if name.starts_with(FORMULA_MARKS) || name.starts_with(char::is_whitespace) { format!("./{name}") } else { name }
}

/// Tells a file that was edited from the one that was rated. The letter keeps a spreadsheet from seeing a number.
fn fingerprint(position: &Position) -> String {
    let mixed = position.to_string().bytes().fold(0, |mixed, byte| Random::new(mixed ^ u64::from(byte)).next_u64());
    format!("x{mixed:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_on_one_line() {
        assert_eq!(name_of(Path::new("./deals/a\nb.txt")), "deals/a\\nb.txt");
        assert_eq!(name_of(Path::new("=1+1.txt")), "./=1+1.txt");
    }
}
