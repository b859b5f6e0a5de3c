//! Where a batch's deals come from: a numbering, or files.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::deals::Deals;
use super::file::FORMULA_MARKS;
use super::keys::{Key, Names, Span};
use super::{BatchError, Plan};
use crate::model::position::Position;
use crate::model::rules::{Game, Rules};
use crate::random::Random;
use crate::solve::Options;

pub enum Source {
    Numbered(Rules, Deals),
    Files(DealFiles),
}

/// Reads one deal file. The message of an error names the file.
type Read = Box<dyn Fn(&Path) -> Result<Position, String> + Sync>;

/// Deal files that have been read once, and will be again when their turn comes.
pub struct DealFiles {
    read: Read,
    files: Vec<DealFile>,
    names: Names,
    most_cards: usize,
}

struct DealFile {
    path: PathBuf,
    rules: Rules,
    /// A pipe can be read only once.
    piped: Option<Box<Position>>,
}

impl DealFiles {
    /// Looks through files, and folders at any depth but for hidden entries. What cannot be read goes to `unreadable`.
    pub fn find(paths: &[PathBuf], except: Option<&Path>, read: Read, mut unreadable: impl FnMut(String)) -> Self {
        let mut found = DealFiles { read, files: Vec::new(), names: Names::default(), most_cards: 0 };
        let mut seen: HashSet<PathBuf> = except.and_then(|path| fs::canonicalize(path).ok()).into_iter().collect();
        let mut pending: Vec<_> = paths.iter().rev().cloned().collect();
        while let Some(path) = pending.pop() {
            if fs::canonicalize(&path).is_ok_and(|real| !seen.insert(real)) {
                continue;
            }
            let added = match path.is_dir() {
                true => entries(&path).map(|entries| pending.extend(entries.into_iter().rev())),
                false => found.add(path),
            };
            added.unwrap_or_else(&mut unreadable);
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    fn add(&mut self, path: PathBuf) -> Result<(), String> {
        let position = (self.read)(&path)?;
        self.most_cards = self.most_cards.max(position.cards_left());
        if self.names.add_file(&name_of(&path), &fingerprint(&position))? == Key::of_file(self.files.len()) {
            let (rules, piped) = (*position.rules(), (!path.is_file()).then(|| Box::new(position)));
            self.files.push(DealFile { path, rules, piped });
        }
        Ok(())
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
    let mixed = position.to_string().bytes().fold(0, |mixed, byte| Random::new(mixed ^ u64::from(byte)).next());
    format!("x{mixed:016x}")
}

impl Source {
    /// All the deals, in the order of their keys.
    pub(crate) fn keys(&self) -> Result<(Names, Vec<Span>), BatchError> {
        match self {
            Source::Numbered(rules, deals) => {
                deals.check(*rules)?;
                let mut names = Names::default();
                let spans = names.add_deals(deals);
                Ok((names, spans))
            }
            Source::Files(found) => Ok((
                found.names.clone(),
                vec![Span { first: Key::of_file(0), count: found.files.len() as u128, step: 1 }],
            )),
        }
    }

    pub(crate) fn position(&self, key: Key, names: &Names) -> Result<Position, String> {
        match self {
            Source::Numbered(rules, _) => names.numbered(key).deal(*rules).map_err(|error| error.to_string()),
            Source::Files(found) => {
                let file = &found.files[key.file_index().expect("a file's key")];
                let position = file.piped.as_deref().cloned().map_or_else(|| (found.read)(&file.path), Ok)?;
                let is_same = names.fingerprint(key) == Some(&fingerprint(&position));
                is_same.then_some(position).ok_or_else(|| format!("{} changed during the run", names.name(key)))
            }
        }
    }

    /// How to share out threads and memory between so many of these deals.
    pub fn plan(&self, options: &Options, deals: u128) -> Plan {
        Plan::new(options, deals, if let Source::Files(found) = self { found.most_cards } else { 0 })
    }

    /// The game of every deal, if they share one.
    pub fn game(&self) -> Option<Game> {
        self.shared(|rules| rules.game())
    }

    pub fn one_game(&self) -> Result<Game, BatchError> {
        self.game().ok_or_else(|| BatchError::Input("these deals are of several games; take one at a time".to_owned()))
    }

    /// The rules of every deal, if they share them.
    pub fn rules(&self) -> Option<Rules> {
        self.shared(|rules| rules)
    }

    fn shared<T: PartialEq>(&self, part: impl Fn(Rules) -> T) -> Option<T> {
        match self {
            Source::Numbered(rules, _) => Some(part(*rules)),
            Source::Files(found) => {
                let first = part(found.files.first()?.rules);
                found.files.iter().all(|file| part(file.rules) == first).then_some(first)
            }
        }
    }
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
