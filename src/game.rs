//! The games, and the options in their rules.

use std::fmt;
use std::str::FromStr;

use crate::cards::Rank;

/// The most columns or piles that a deal may have.
const MAX_COLUMNS: u32 = 1 << 20;
/// Creepy Crawly has no generalised form: its ranks and its columns stop here.
const MAX_CRAWLY_SIZE: u32 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    CreepyCrawly,
    Spider,
    Calculation,
}

impl Game {
    pub const ALL: &[Game] = &[Game::CreepyCrawly, Game::Spider, Game::Calculation];

    /// The name used in deal text, on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Game::CreepyCrawly => "creepy-crawly",
            Game::Spider => "spider",
            Game::Calculation => "calculation",
        }
    }

    /// The keys of the game's rule options, in the order in which deal text lists them.
    pub const fn rule_keys(self) -> &'static [&'static str] {
        match self {
            Game::CreepyCrawly => &["ranks", "columns"],
            Game::Spider => &["suits", "deal-on-empty", "discard", "ranks", "columns"],
            Game::Calculation => &["piles", "ranks"],
        }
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

/// A game, rule or value that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RuleError(String);

/// A game with a value for each of its options. It displays as the options that differ from the default.
///
/// ```
/// use winnable::{Game, Rules};
/// let rules = Rules::new(Game::Spider).with("suits", "2")?.with("discard", "auto")?;
/// assert_eq!(rules.to_string(), "suits=2");
/// # Ok::<(), winnable::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    game: Game,
    suits: u32,
    deal_on_empty: bool,
    manual_discard: bool,
    ranks: u32,
    columns: u32,
}

impl Rules {
    /// The game's default rules.
    pub const fn new(game: Game) -> Rules {
        let columns = match game {
            Game::CreepyCrawly => 8,
            Game::Spider => 10,
            Game::Calculation => 4,
        };
        Rules { game, suits: 4, deal_on_empty: false, manual_discard: false, ranks: 13, columns }
    }

    /// These rules with one option set, as by `--rule KEY=VALUE`.
    pub fn with(mut self, key: &str, value: &str) -> Result<Rules, RuleError> {
        let (game, keys) = (self.game, self.game.rule_keys());
        if !keys.contains(&key) {
            return Err(RuleError(format!("{game} has no rule {key:?}; its rules are {}", keys.join(", "))));
        }
        let refuse = |wanted: &str| RuleError(format!("{key} must be {wanted} in {game}, not {value:?}"));
        let switch = |off: &str, on: &str| match value {
            _ if value == off || value == on => Ok(value == on),
            _ => Err(refuse(&format!("{off} or {on}"))),
        };
        let size = |most: u32| {
            let most = if game == Game::CreepyCrawly { MAX_CRAWLY_SIZE } else { most };
            value.parse().ok().filter(|n| (1..=most).contains(n)).ok_or_else(|| refuse(&format!("from 1 to {most}")))
        };
        match key {
            "suits" => {
                self.suits = value.parse().ok().filter(|n| [1, 2, 4].contains(n)).ok_or_else(|| refuse("1, 2 or 4"))?;
            }
            "deal-on-empty" => self.deal_on_empty = switch("no", "yes")?,
            "discard" => self.manual_discard = switch("auto", "manual")?,
            "ranks" => self.ranks = size(Rank::MAX)?,
            _ => self.columns = size(MAX_COLUMNS)?,
        }
        if game == Game::Calculation && !is_prime(self.ranks) {
            return Err(refuse("a prime"));
        }
        Ok(self)
    }

    /// An option's value as deal text spells it, if the game has that option.
    pub fn value(&self, key: &str) -> Option<String> {
        self.game.rule_keys().contains(&key).then(|| match key {
            "suits" => self.suits.to_string(),
            "deal-on-empty" => if self.deal_on_empty { "yes" } else { "no" }.to_owned(),
            "discard" => if self.manual_discard { "manual" } else { "auto" }.to_owned(),
            "ranks" => self.ranks.to_string(),
            _ => self.columns.to_string(),
        })
    }

    pub const fn game(&self) -> Game {
        self.game
    }

    /// The length of a suit.
    pub const fn ranks(&self) -> u32 {
        self.ranks
    }

    /// The number of columns, or of Calculation's piles.
    pub const fn columns(&self) -> usize {
        self.columns as usize
    }

    pub(crate) const fn suits(&self) -> usize {
        self.suits as usize
    }

    pub(crate) const fn deal_on_empty(&self) -> bool {
        self.deal_on_empty
    }

    pub(crate) const fn manual_discard(&self) -> bool {
        self.manual_discard
    }

    /// The rank that Calculation's foundation of this index (from 0) takes after `top`, unless it is complete.
    pub(crate) fn next_on_foundation(&self, foundation: usize, top: Rank) -> Option<Rank> {
        let next = top.number() + foundation as u32 + 1;
        (top.number() != self.ranks).then(|| Rank::of(if next > self.ranks { next - self.ranks } else { next }))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Rules::new(self.game);
        let unusual = self.game.rule_keys().iter().filter(|key| self.value(key) != usual.value(key));
        let settings: Vec<_> = unusual.filter_map(|key| Some(format!("{key}={}", self.value(key)?))).collect();
        f.write_str(&settings.join(" "))
    }
}

pub(crate) fn is_prime(number: u32) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}
