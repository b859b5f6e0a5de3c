//! `--game` and `--rule`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use winnable::{Game, Rules};

use crate::cli::exit::Failure;

#[derive(Clone, Debug, clap::Args)]
pub struct GameArgs {
    /// Needed for a deal number, or a file that names no game
    #[arg(long, value_parser = game_name())]
    pub game: Option<Game>,
    /// Set a rule, such as suits=2, deal-on-empty=yes, discard=manual, discard=cards or piles=3; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = super::setting)]
    pub rule: Vec<(String, String)>,
}

/// Lists the names, for the help and the completions.
pub fn game_name() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.iter().map(|game| game.name())).try_map(|name| name.parse::<Game>())
}

impl GameArgs {
    /// The rules for where no file can name the game.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let missing = || Failure::input("name the game with --game; `winnable games` lists them");
        let mut rules = Rules::new(self.game.ok_or_else(missing)?);
        for (index, (key, value)) in self.rule.iter().enumerate() {
            if let Some((_, other)) =
                self.rule[..index].iter().find(|(earlier, other)| earlier == key && other != value)
            {
                return Err(Failure::input(format!("--rule sets {key} to both {other} and {value}")));
            }
            rules = rules.with(key, value)?;
        }
        Ok(rules)
    }
}
