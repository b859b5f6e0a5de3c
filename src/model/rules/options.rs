//! The options in a game's rules.

use std::fmt;

use super::{Family, Game};
use crate::model::cards::Rank;

/// The most columns or piles that a deal may have.
const MAX_COLUMNS: u32 = 1 << 20;
/// Creepy Crawly has no generalised form: its ranks and its columns stop here.
const MAX_CRAWLY_SIZE: u32 = 13;
/// With a longer stock, the engine's key would have no room to say which whole suits have been kept.
const MAX_SCORPION_COLUMNS: u32 = 12;

/// A game, rule or value that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RuleError(pub(super) String);

/// How cards leave the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Discard {
    /// A whole suit leaves by itself.
    Auto,
    /// A whole suit leaves by a move.
    Manual,
    /// An open card leaves by a move, to a foundation of its suit that is built up from the ace.
    Cards,
}

impl Discard {
    const fn name(self) -> &'static str {
        match self {
            Discard::Auto => "auto",
            Discard::Manual => "manual",
            Discard::Cards => "cards",
        }
    }
}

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
    discard: Discard,
    runs_keep_suit: bool,
    all_face_up: bool,
    ranks: u32,
    columns: u32,
}

impl Rules {
    /// The game's default rules.
    pub const fn new(game: Game) -> Rules {
        let columns = game.preset().heights.len() as u32;
        Rules {
            game,
            suits: 4,
            deal_on_empty: false,
            discard: Discard::Auto,
            runs_keep_suit: false,
            all_face_up: false,
            ranks: 13,
            columns,
        }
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
            let most = match game.family() {
                Family::Crawly if game == Game::Scorpion && key == "columns" => MAX_SCORPION_COLUMNS,
                Family::Crawly => MAX_CRAWLY_SIZE,
                _ => most,
            };
            value.parse().ok().filter(|n| (1..=most).contains(n)).ok_or_else(|| refuse(&format!("from 1 to {most}")))
        };
        match key {
            "suits" => {
                self.suits = value.parse().ok().filter(|n| [1, 2, 4].contains(n)).ok_or_else(|| refuse("1, 2 or 4"))?;
            }
            "deal-on-empty" => self.deal_on_empty = switch("no", "yes")?,
            "discard" if game.family() == Family::Spider => {
                let named =
                    [Discard::Auto, Discard::Manual, Discard::Cards].into_iter().find(|way| way.name() == value);
                self.discard = named.ok_or_else(|| refuse("auto, manual or cards"))?;
            }
            "discard" => self.discard = if switch("auto", "manual")? { Discard::Manual } else { Discard::Auto },
            "runs-onto" => self.runs_keep_suit = switch("any", "suit")?,
            "face-up" => self.all_face_up = switch("top", "all")?,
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
            "discard" => self.discard.name().to_owned(),
            "runs-onto" => if self.runs_keep_suit { "suit" } else { "any" }.to_owned(),
            "face-up" => if self.all_face_up { "all" } else { "top" }.to_owned(),
            "ranks" => self.ranks.to_string(),
            _ => self.columns.to_string(),
        })
    }

    pub const fn game(&self) -> Game {
        self.game
    }

    #[doc(hidden)]
    pub const fn family(&self) -> Family {
        self.game.family()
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

    pub(crate) const fn discard(&self) -> Discard {
        self.discard
    }

    /// Whether the rule is `discard=manual`. Where it is not, whole suits need not leave by themselves.
    pub(crate) const fn manual_discard(&self) -> bool {
        matches!(self.discard, Discard::Manual)
    }

    /// Whether two or more cards may go onto a card only if it is of their suit.
    pub(crate) const fn runs_keep_suit(&self) -> bool {
        self.runs_keep_suit
    }

    pub(crate) const fn all_face_up(&self) -> bool {
        self.all_face_up
    }

    /// How many cards lie face down in a column, counted from 0, when a full-size deal is laid out.
    pub(crate) fn dealt_face_down(&self, column: usize) -> usize {
        if self.all_face_up { 0 } else { self.game.preset().face_down.get(column).map_or(0, |&count| count.into()) }
    }

    /// Whether a full-size deal is laid out with any card face down.
    pub(crate) fn deals_face_down(&self) -> bool {
        !self.all_face_up && !self.game.preset().face_down.is_empty()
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
