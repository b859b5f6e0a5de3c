//! `--game` and `--rule`.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use winnable::formats::ReadOptions;
use winnable::{Deals, Game, Rules};

use crate::cli::exit::Failure;
use crate::cli::system::terminal;

/// The flags, with the rules that an alias of a game sets among the others.
#[derive(Clone, Debug)]
pub struct GameArgs {
    pub game: Option<Game>,
    pub rule: Vec<(String, String)>,
}

#[derive(clap::Args)]
struct Flags {
    /// Needed for a deal number, or a file that names no game; an alias such as relaxed-spider sets rules too
    #[arg(long, value_parser = GameName)]
    game: Option<(Game, Vec<(String, String)>)>,
    /// Set a rule, such as suits=2, discard=manual or piles=3, over any that another program's deal brings; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = super::setting)]
    rule: Vec<(String, String)>,
}

impl clap::Args for GameArgs {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

impl clap::FromArgMatches for GameArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<GameArgs, clap::Error> {
        let Flags { game, rule } = Flags::from_arg_matches(matches)?;
        let (game, implied) = game.unzip();
        Ok(GameArgs { game, rule: [implied.unwrap_or_default(), rule].concat() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        GameArgs::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// Reads a game's name or alias. It lists the names, for the help, the completions and its refusal.
#[derive(Clone)]
pub struct GameName;

impl TypedValueParser for GameName {
    type Value = (Game, Vec<(String, String)>);

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<Self::Value, clap::Error> {
        Game::named(&value.to_string_lossy()).map_err(|_| {
            let names = PossibleValuesParser::new(Game::ALL.iter().map(|game| game.name()));
            names.parse_ref(command, arg, value).expect_err("every name of a game is known")
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Game::ALL.iter().map(|game| game.name().into())))
    }
}

/// For a command that takes a game and no rules.
pub fn game_name() -> impl TypedValueParser<Value = Game> {
    GameName.map(|(game, _)| game)
}

impl GameArgs {
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { game: self.game, rules: self.rule.clone() }
    }

    /// The rules for where no file or deal number brings any.
    pub fn rules(&self) -> Result<Rules, Failure> {
        Ok(Rules::new(self.named_game()?).with_all(&self.rule)?)
    }

    /// The rules of the program that numbered these deals, but for those that the flags set.
    pub fn rules_for(&self, deals: &Deals) -> Result<Rules, Failure> {
        self.rules()?;
        let rules = deals.rules(self.named_game()?, &self.rule)?;
        deals.iter().take(1).flat_map(|first| first.notes(&rules)).for_each(terminal::note);
        Ok(rules)
    }

    /// The game, once it is clear that the flags do not contradict each other.
    pub(super) fn named_game(&self) -> Result<Game, Failure> {
        for (index, (key, value)) in self.rule.iter().enumerate() {
            if let Some((_, other)) =
                self.rule[..index].iter().find(|(earlier, other)| earlier == key && other != value)
            {
                return Err(Failure::input(format!("--rule sets {key} to both {other} and {value}")));
            }
        }
        self.game.ok_or_else(|| Failure::input("name the game with --game; `winnable games` lists them"))
    }
}
