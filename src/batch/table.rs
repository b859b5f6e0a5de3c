//! Tidy data: any result files as one plain table.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use tempfile::SpooledTempFile;

use super::collate::{Collator, DealHistory};
use super::file::{Header, ResultLine, ResultReader, check_own_fields, csv_row};
use super::merge::open;
use super::record::SEARCHED;
use super::source::FileNames;
use super::{BatchError, VerdictKind};
use winnable_core::rules::{Game, Rules};
use winnable_engines::search::{Limit, Monitor};

const FIRST_TITLES: [&str; 3] = ["deal", "game", "rules"];
const TITLES: [&str; 8] =
    ["verdict", "reason_kind", "nodes", "seconds", "win_length", "shortest", "reason", "lower_bound"];
const BLIND_TITLES: [&str; 6] = ["player", "seed", "outcome", "seconds", "moves_made", "turned_up"];

/// CSV with one row of titles and then a row for each deal, to be [read](Read).
#[derive(Debug)]
pub struct DealTable {
    /// The files that end in half a line, which was left out.
    pub torn: Vec<String>,
    csv: SpooledTempFile,
}

impl DealTable {
    /// Whether `path` holds an earlier table. It is an error if that has a column which a new one would drop.
    pub fn is_earlier(path: &Path) -> Result<bool, BatchError> {
        let rules = Game::ALL.iter().flat_map(|game| game.rule_keys());
        let titles = FIRST_TITLES.iter().chain(rules).chain(&TITLES).chain(&BLIND_TITLES);
        check_own_fields(path, &["deal,game,rules,"], &titles.map(|title| title.replace('-', "_")).collect::<Vec<_>>())
    }
}

impl Read for DealTable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.csv.read(buffer)
    }
}

/// Turns result files of any games and rules into one table: each deal once, with its last verdict.
///
/// ```
/// use winnable::batch::{Rating, Source, table};
/// # let folder = tempfile::tempdir()?;
/// let (file, mut rating) = (folder.path().join("results.jsonl"), Rating::default());
/// rating.out = Some(file.clone());
/// rating.run(&Source::numbered("calculation piles=5".parse()?, (1..=10).into())?, |_| ())?;
///
/// let csv = std::io::read_to_string(table(&[file], &Default::default())?)?;
/// assert!(csv.starts_with("deal,game,rules,piles,ranks,between_foundations,verdict,"));
/// assert_eq!(csv.lines().count(), 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn table(paths: &[PathBuf], monitor: &Monitor) -> Result<DealTable, BatchError> {
    let groups = groups(paths)?;
    let occurs =
        |game: &&Game| groups.iter().any(|(header, _)| header.game.as_ref().is_none_or(|it| it == game.name()));
    let keys: IndexSet<&str> = Game::ALL.iter().filter(occurs).flat_map(|game| game.rule_keys()).copied().collect();
    let is_blind = groups[0].0.blind.is_some();
    if let Some((_, paths)) = groups.iter().find(|(header, _)| header.blind.is_some() != is_blind) {
        return Err(BatchError::VerdictsAndGames(groups[0].1[0].clone(), paths[0].clone()));
    }
    let last = if is_blind { &BLIND_TITLES[..] } else { &TITLES };
    let titles = FIRST_TITLES.iter().chain(&keys).chain(last).map(|title| title.replace('-', "_"));
    let (mut out, mut torn) = (BufWriter::new(SpooledTempFile::new(1 << 20)), Vec::new());
    out.write_all(csv_row(titles).as_bytes()).map_err(BatchError::no_room)?;
    for (_, paths) in &groups {
        let mut collator = Collator::new(FileNames::default(), None, true, monitor);
        for path in paths {
            torn.extend(collator.read(path, &open(path)?)?.is_torn.then(|| path.display().to_string()));
        }
        let mut rule_cells = IndexMap::new();
        collator.tally(|collator, known| {
            let (line, header) = (known.line().unwrap_or_default(), &collator.runs[known.best().run as usize].header);
            let subject = match &line.game {
                Some(game) => (Some(game.to_string()), line.rules.clone().or(Some(String::new()))),
                None => (header.game.clone(), header.rules.clone()),
            };
            let rules = rule_cells.entry(subject).or_insert_with_key(|(game, rules)| cells_of(game, rules, &keys));
            let cells = [collator.names.name(known.best().deal)].into_iter().chain(rules.iter().cloned());
            let last = match header.blind.as_ref().zip(line.outcome.zip(line.seconds)) {
                Some((blind, (outcome, seconds))) => {
                    let counts = [line.moves_made.map(u64::from), line.turned_up];
                    let counts = counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default());
                    let game =
                        [blind.player.clone(), blind.seed.to_string(), outcome.name().to_owned(), seconds.to_string()];
                    game.into_iter().chain(counts).collect()
                }
                None => outcome(known, line).to_vec(),
            };
            out.write_all(csv_row(cells.chain(last)).as_bytes()).map_err(BatchError::no_room)?;
            Ok(false)
        })?;
    }
    let mut csv = out.into_inner().map_err(|error| BatchError::no_room(error.into_error()))?;
    csv.rewind().map_err(BatchError::no_room)?;
    Ok(DealTable { torn, csv })
}

/// Sorts the result files of a sweep by their rules, into sets that can be [merged](super::merge()).
pub fn by_rules(paths: &[PathBuf]) -> Result<Vec<(Rules, Vec<PathBuf>)>, BatchError> {
    let with_rules = |(header, paths): (Header, Vec<PathBuf>)| match rules_of(&header.game, &header.rules) {
        Some(rules) if header.files.is_none() && header.blind.is_none() => Ok((rules, paths)),
        _ => Err(BatchError::NotOfASweep { path: paths[0].clone(), holds: header.subject() }),
    };
    let mut groups = groups(paths)?.into_iter().map(with_rules).collect::<Result<Vec<_>, _>>()?;
    groups.sort_by_cached_key(|(rules, _)| {
        let values = rules.game().rule_keys().iter().filter_map(|key| rules.value(key));
        values.map(|value| (value.parse::<u32>().ok(), value)).collect::<Vec<_>>()
    });
    Ok(groups)
}

fn rules_of(game: &Option<String>, settings: &Option<String>) -> Option<Rules> {
    format!("{} {}", game.as_ref()?, settings.as_ref()?).parse().ok()
}

fn groups(paths: &[PathBuf]) -> Result<Vec<(Header, Vec<PathBuf>)>, BatchError> {
    let mut groups = IndexMap::<_, (Header, Vec<_>)>::new();
    for path in paths {
        if path.exists() && !path.is_file() {
            return Err(BatchError::unreadable(path, io::Error::other("it is not a plain file")));
        }
        if let Some(header) = ResultReader::new(path, &open(path)?).next_line()?.and_then(|line| line.run) {
            groups.entry(header.subject()).or_insert((*header, Vec::new())).1.push(path.clone());
        }
    }
    if groups.is_empty() {
        return Err(BatchError::NoResults);
    }
    Ok(groups.into_values().collect())
}

/// The game, the rules as text, and then the value of each rule that the game has.
fn cells_of(game: &Option<String>, settings: &Option<String>, keys: &IndexSet<&str>) -> Vec<String> {
    let rules = rules_of(game, settings);
    let cell = |key: &&str| match rules.and_then(|rules| rules.value(key)).unwrap_or_default() {
        value if value == "yes" || value == "no" => boolean(value == "yes").to_owned(),
        // Where the other values are numbers.
        value if value == "usual" => String::new(),
        value => value,
    };
    // pandas would drop the rows of an empty cell from a grouping.
    let settings = settings.clone().map(|settings| if settings.is_empty() { "default".to_owned() } else { settings });
    [game.clone(), settings].map(Option::unwrap_or_default).into_iter().chain(keys.iter().map(cell)).collect()
}

/// In the one spelling that both base R and pandas read as a Boolean.
fn boolean(value: bool) -> &'static str {
    if value { "TRUE" } else { "FALSE" }
}

/// A deal of a block has its verdict alone.
fn outcome(known: &DealHistory, line: ResultLine) -> [String; TITLES.len()] {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let (class, length) = (known.best().class, known.best().cost.length);
    let limits = [(Limit::Time, "time-limit"), (Limit::Nodes, "node-limit"), (Limit::Memory, "memory-limit")];
    let kind = match (class, line.reason.as_deref()) {
        (VerdictKind::Winnable, _) => Some("win"),
        (_, None) => None,
        (VerdictKind::Unwinnable, Some(reason)) => Some(if reason == SEARCHED { "search" } else { "cards" }),
        (VerdictKind::Unknown, Some(reason)) => {
            limits.iter().find(|(limit, _)| limit.to_string() == reason).map(|it| it.1)
        }
    };
    let shortest = length.map(|_| boolean(line.shortest == Some(true)));
    [
        class.name().to_owned(),
        cell(kind),
        cell(line.nodes),
        cell(line.seconds),
        cell(length),
        cell(shortest),
        cell(line.reason),
        cell(known.best().cost.lower_bound),
    ]
}
