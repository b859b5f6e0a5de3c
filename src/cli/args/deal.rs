//! Where a deal comes from: a file, standard input or a number.

use std::path::{Path, PathBuf};

use winnable::formats::{Format, MAX_DEAL_BYTES, Note, ReadOptions, Reading, read_deal_within};
use winnable::{Deal, DealId, Rules};

use super::GameArgs;
use crate::cli::exit::Failure;
use crate::cli::show::reading;
use crate::cli::system::{files, memory, terminal};

#[derive(Clone, Debug, clap::Args)]
pub struct DealArgs {
    /// Deal text or another program's file; - is standard input
    #[arg(required_unless_present = "deal")]
    pub file: Option<PathBuf>,
    /// A numbered deal: 42, pysol:42, kpat:42 or solvitaire:42
    #[arg(long, value_name = "ID", conflicts_with = "file", requires = "game")]
    pub deal: Option<DealId>,
    #[command(flatten)]
    pub game: GameArgs,
}

/// A deal, with what its source had to say.
pub struct NamedDeal {
    pub deal: Deal,
    /// The deal's number, or the file's path.
    pub name: String,
    pub title: Option<String>,
    pub notes: Vec<Note>,
    /// `None` for a numbered deal.
    pub format: Option<Format>,
}

impl DealArgs {
    /// `memory` is the value of `--memory`, in a command that has it.
    pub fn load(&self, memory: Option<u64>) -> Result<NamedDeal, Failure> {
        match (&self.file, self.deal) {
            (Some(path), _) => NamedDeal::read(path, &self.game, memory),
            (None, Some(id)) => {
                let rules = id.home_rules(Rules::new(self.game.named_game()?)).with_all(&self.game.rule)?;
                memory::check_numbered(&rules, memory)?;
                let (deal, notes) = (Deal::Known(id.deal(rules)?), id.notes(&rules));
                Ok(NamedDeal { deal, name: id.to_string(), title: None, notes, format: None })
            }
            (None, None) => Err(Failure::input("name a file, or give --game and --deal")),
        }
    }
}

/// Reads a deal within the process's memory. `memory` is the value of `--memory`.
pub fn read_file(path: &Path, options: &ReadOptions, memory: Option<u64>) -> Result<Reading, Failure> {
    let room = memory::for_deal(memory);
    parse(path, &bytes_of(path, room)?, options, room)
}

fn bytes_of(path: &Path, room: usize) -> Result<Vec<u8>, Failure> {
    files::read_within(path, MAX_DEAL_BYTES as u64, room)
}

fn parse(path: &Path, bytes: &[u8], options: &ReadOptions, room: usize) -> Result<Reading, Failure> {
    read_deal_within(bytes, options, room)
        .map_err(|error| Failure::input(format!("{}: {}", files::name(path), reading::error(&error))))
}

impl NamedDeal {
    pub fn read(path: &Path, game: &GameArgs, memory: Option<u64>) -> Result<NamedDeal, Failure> {
        read_file(path, &game.read_options(), memory).map(|reading| NamedDeal::of(path, reading))
    }

    /// For a result or a proof that was `played` by certain rules. Our usual rules take the place of another
    /// program's, since stored files were played by them. No other rule does: a file must not choose its own.
    pub fn read_as_played(
        path: &Path,
        game: &GameArgs,
        played: Option<Rules>,
        memory: u64,
    ) -> Result<NamedDeal, Failure> {
        let (room, mut options) = (memory::for_deal(Some(memory)), game.read_options());
        let bytes = bytes_of(path, room)?;
        let reading = parse(path, &bytes, &options, room);
        let Some((program, played)) = Format::of(&bytes).and_then(Format::program).zip(played) else {
            return reading.map(|reading| NamedDeal::of(path, reading));
        };
        let (own, is_set) = (program.own_rules(played), |key: &str| game.rule.iter().any(|(set, _)| set == key));
        let is_usual = |key: &str| played.value(key) == Rules::new(played.game()).value(key);
        let keys = played.game().rule_keys().iter();
        let keys = keys.filter(|key| own.value(key) != played.value(key) && is_usual(key) && !is_set(key));
        options.rules.extend(keys.filter_map(|&key| Some((key.to_owned(), played.value(key)?))));
        parse(path, &bytes, &options, room).or(reading).map(|reading| NamedDeal::of(path, reading))
    }

    fn of(path: &Path, Reading { deal, title, notes, format, .. }: Reading) -> NamedDeal {
        NamedDeal { deal, name: path.display().to_string(), title, notes, format: Some(format) }
    }

    /// `Spider (suits=2), deal 42`. It holds the user's own text.
    pub fn heading(&self) -> String {
        let rules = self.deal.rules();
        let game = rules.game().title();
        let unusual = Some(rules.to_string()).filter(|text| !text.is_empty());
        let source = match (&self.title, self.format, Path::new(&self.name).file_name()) {
            (Some(title), ..) => format!(": {title}"),
            (_, None, _) => format!(", deal {}", self.name),
            (_, _, Some(file)) if file != "-" => format!(", {}", file.display()),
            _ => String::new(),
        };
        format!("{game}{}{source}", unusual.map(|text| format!(" ({text})")).unwrap_or_default())
    }

    /// For a command whose standard output is for programs.
    pub fn print_notes(&self) {
        self.notes.iter().for_each(terminal::note);
    }
}
