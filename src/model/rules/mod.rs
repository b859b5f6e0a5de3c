//! The games. Each is a preset: a family's rules of play, and a way to lay out the cards.

mod options;
mod presets;

use std::fmt;
use std::str::FromStr;

pub(crate) use options::{Discard, is_prime};
pub use options::{RuleError, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    CreepyCrawly,
    Spider,
    Calculation,
    Spiderette,
    WillOTheWisp,
    SimpleSimon,
    MrsMop,
    Scorpion,
}

/// Games that are played by the same moves, and so by the same engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Crawly,
    Spider,
    Calculation,
}

impl Game {
    pub const ALL: &[Game] = &[
        Game::CreepyCrawly,
        Game::Spider,
        Game::Calculation,
        Game::Spiderette,
        Game::WillOTheWisp,
        Game::SimpleSimon,
        Game::MrsMop,
        Game::Scorpion,
    ];

    /// The name used in deal text, on the command line and in JSON.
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

    #[doc(hidden)]
    pub const fn family(self) -> Family {
        self.preset().family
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
        Game::ALL.iter().copied().find(|game| game.name() == name).ok_or_else(|| {
            let names: Vec<_> = Game::ALL.iter().map(|game| game.name()).collect();
            RuleError(format!("no game is called {name:?}; the games are {}", names.join(", ")))
        })
    }
}
