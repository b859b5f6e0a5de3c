//! The rules, as data. A game is a preset: a family's way of play, a layout, and the options that it offers.

mod aliases;
mod error;
mod family;
mod opening;
mod options;
mod presets;
mod rule;
mod variant;

use std::fmt;
use std::str::FromStr;

pub use error::RuleError;
pub use family::Family;
pub(crate) use family::{Building, Columns, FoundationKind, Movable, Onto, Spaces, Stock};
pub use options::Rules;
pub(crate) use options::is_prime;
pub use presets::Game;
pub use rule::Rule;
pub use variant::Discard;
pub use variant::Variant;

crate::serde_as_text!(Game, Rules);

impl Game {
    /// The name used in deal text and in JSON.
    pub const fn name(self) -> &'static str {
        self.preset().name
    }

    /// The name as it is written in a sentence.
    pub const fn title(self) -> &'static str {
        self.preset().title
    }

    /// The keys of the game's rule options, in the order in which deal text lists them.
    pub const fn rule_keys(self) -> &'static [&'static str] {
        self.preset().rule_keys
    }

    /// Whether the game offers the rule option with this key.
    pub fn has_rule(self, key: &str) -> bool {
        self.rule_keys().contains(&key)
    }

    /// The way in which the game is played.
    pub const fn family(self) -> Family {
        self.preset().family
    }

    pub(crate) fn names(games: &[Game]) -> String {
        crate::text::listed(games, ", ")
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Game {
    type Err = RuleError;

    fn from_str(name: &str) -> Result<Game, RuleError> {
        Game::ALL.iter().copied().find(|game| game.name() == name).ok_or_else(|| RuleError::NoSuchGame(name.to_owned()))
    }
}
