//! The options in a game's rules.

use std::fmt;
use std::str::FromStr;

use super::opening::Dealing;
use super::{Building, Columns, Discard, Family, FoundationKind, Game, Movable, RuleError, Stock, Variant};
use crate::cards::Rank;

const MOST_DECKS: u32 = 1 << 20;

/// A game with a value for each of its options. It displays as the options that differ from the default.
///
/// `{:#}` puts the game's name before them, which is the form that `FromStr` and serde use.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::{Game, Rules};
/// let rules = Rules::new(Game::Spider).with("suits", "2")?.with("discard", "auto")?;
/// assert_eq!(rules.to_string(), "suits=2");
/// # Ok::<(), winnable::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    game: Game,
    suits: u32,
    variant: Variant,
    all_face_up: bool,
    ranks: u32,
    columns: u32,
    pub(super) dealing: Dealing,
}

impl Rules {
    /// The game's default rules.
    pub const fn new(game: Game) -> Rules {
        let preset = game.preset();
        Rules {
            game,
            suits: 4,
            variant: preset.variant,
            all_face_up: false,
            ranks: 13,
            columns: preset.heights.len() as u32,
            dealing: Dealing { decks: preset.decks as u32, height: None, face_down: None },
        }
    }

    /// These rules with one option set, by its key and value as deal text spells them.
    pub fn with(mut self, key: &str, value: &str) -> Result<Rules, RuleError> {
        let game = self.game;
        let Some(&key) = game.rule_keys().iter().find(|known| **known == key) else {
            return Err(RuleError::NoSuchRule { game, key: key.to_owned() });
        };
        let refuse =
            |wanted: &str| RuleError::NoSuchValue { game, key, value: value.to_owned(), wanted: wanted.to_owned() };
        let switch = |off: &str, on: &str| match value {
            _ if value == off || value == on => Ok(value == on),
            _ => Err(refuse(&format!("{off} or {on}"))),
        };
        let size = |most: u32| {
            value.parse().ok().filter(|n| (1..=most).contains(n)).ok_or_else(|| refuse(&format!("from 1 to {most}")))
        };
        let count = |least: u32| match value.parse() {
            _ if value == "usual" => Ok(None),
            Ok(count) if (least..=Rank::MAX).contains(&count) => Ok(Some(count)),
            _ => Err(refuse(&format!("usual, or from {least} to {}", Rank::MAX))),
        };
        match key {
            "decks" => self.dealing.decks = size(MOST_DECKS)?,
            "height" => self.dealing.height = count(1)?,
            "face-down" => self.dealing.face_down = count(0)?,
            "suits" => self.suits = size(4).map_err(|_| refuse("1, 2, 3 or 4"))?,
            "deal-on-empty" => self.variant.deal_on_empty = switch("no", "yes")?,
            "deal-when" => self.variant.deal_when_stuck = switch("any", "stuck")?,
            "discard" => {
                let named = game.preset().discards.iter().find(|way| way.name() == value);
                self.variant.discard = *named.ok_or_else(|| refuse(&game.discards()))?;
            }
            "runs-onto" => self.variant.runs_keep_suit = switch("any", "suit")?,
            "between-foundations" => self.variant.between_foundations = switch("no", "yes")?,
            "face-up" => self.all_face_up = switch("top", "all")?,
            "ranks" => self.ranks = size(game.preset().most_ranks)?,
            _ => self.columns = size(game.preset().most_columns)?,
        }
        if self.has_counting_foundations() && !is_prime(self.ranks) {
            return Err(refuse("a prime"));
        }
        Ok(self)
    }

    /// These rules with each of some options set, in their order.
    pub fn with_all(self, settings: &[(String, String)]) -> Result<Rules, RuleError> {
        settings.iter().try_fold(self, |rules, (key, value)| rules.with(key, value))
    }

    /// An option's value as deal text spells it, if the game has that option.
    pub fn value(&self, key: &str) -> Option<String> {
        let count = |count: Option<u32>| count.map_or("usual".to_owned(), |count| count.to_string());
        self.game.has_rule(key).then(|| match key {
            "decks" => self.dealing.decks.to_string(),
            "height" => count(self.dealing.height),
            "face-down" => count(self.dealing.face_down),
            "suits" => self.suits.to_string(),
            "deal-on-empty" => if self.variant.deal_on_empty { "yes" } else { "no" }.to_owned(),
            "deal-when" => if self.variant.deal_when_stuck { "stuck" } else { "any" }.to_owned(),
            "discard" => self.variant.discard.name().to_owned(),
            "runs-onto" => if self.variant.runs_keep_suit { "suit" } else { "any" }.to_owned(),
            "between-foundations" => if self.variant.between_foundations { "yes" } else { "no" }.to_owned(),
            "face-up" => if self.all_face_up { "all" } else { "top" }.to_owned(),
            "ranks" => self.ranks.to_string(),
            _ => self.columns.to_string(),
        })
    }

    /// An option's values and what they mean, in a line, if the game has that option.
    pub fn about(&self, key: &str) -> Option<&'static str> {
        self.game.has_rule(key).then(|| match key {
            "suits" => "4, 3, 2 or 1: how many different suits the cards have",
            "deal-on-empty" => "no or yes: whether a row may be dealt while a column is empty",
            "deal-when" => "any or stuck: whether the stock may be dealt at any time, or only when no move is left",
            "discard" if self.game.preset().discards.contains(&Discard::Cards) => {
                "auto, manual or cards: a whole suit leaves by itself, or by a move, or cards go up singly from the ace"
            }
            "discard" => "auto, manual or never: a whole suit leaves by itself, or by a move, or stays in its column",
            "between-foundations" => "no or yes: whether the top card of a foundation may go to another",
            "runs-onto" => "any or suit: the cards that may take a run of two or more",
            "face-up" => "top or all: which cards of a numbered deal start face up",
            "decks" => "how many decks of four suits a numbered deal has",
            "height" => "how many cards each column of a numbered deal starts with",
            "face-down" => "how many cards of each such column start face down, the last never",
            "ranks" if self.has_counting_foundations() => "the top rank, which must be a prime",
            "ranks" => "the length of a suit",
            _ if self.has_waste_piles() => "the number of waste piles",
            _ => "the number of columns",
        })
    }

    pub const fn game(&self) -> Game {
        self.game
    }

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

    /// Whether the foundations count by ones, twos and so on, as in Calculation. Otherwise they take suits.
    pub const fn has_counting_foundations(&self) -> bool {
        matches!(self.family().play().foundations, FoundationKind::Counting)
    }

    /// Whether cards have suits as well as ranks.
    pub const fn has_suits(&self) -> bool {
        !self.has_counting_foundations()
    }

    /// Whether the columns are waste piles, which cards enter only from the stock and leave only for a foundation.
    pub const fn has_waste_piles(&self) -> bool {
        matches!(self.family().play().columns, Columns::Waste)
    }

    /// Whether the stock is played a card at a time, with the next one in view. Otherwise it is dealt in rows.
    pub const fn draws_singly(&self) -> bool {
        matches!(self.family().play().stock, Stock::Cards)
    }

    /// What the game calls a column: `column` or `pile`.
    pub const fn column_noun(&self) -> &'static str {
        if self.has_waste_piles() { "pile" } else { "column" }
    }

    /// Whether cards leave a column together only as a descending run of one suit.
    pub const fn moves_only_runs(&self) -> bool {
        matches!(self.family().play().columns, Columns::Built(Building { group: Movable::Run, .. }))
    }

    pub const fn decks(&self) -> usize {
        self.dealing.decks as usize
    }

    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// How many different suits the cards may be of.
    pub const fn suits(&self) -> usize {
        self.suits as usize
    }

    /// Whether one of several rows may be dealt while a column is empty.
    pub const fn deal_on_empty(&self) -> bool {
        self.variant.deal_on_empty
    }

    /// How cards leave the table, where the foundations take suits.
    pub const fn discard(&self) -> Discard {
        self.variant.discard
    }

    /// Whether the rule is `discard=manual`. Where it is not, whole suits need not leave by themselves.
    pub const fn manual_discard(&self) -> bool {
        matches!(self.variant.discard, Discard::Manual)
    }

    /// Whether two or more cards may go onto a card only if it is of their suit.
    pub const fn runs_keep_suit(&self) -> bool {
        self.variant.runs_keep_suit
    }

    /// Whether the rule is `face-up=all`.
    pub const fn all_face_up(&self) -> bool {
        self.all_face_up
    }

    /// How many cards lie face down in a column, counted from 0, when a full-size deal is laid out.
    pub(crate) fn dealt_face_down(&self, column: usize) -> usize {
        if self.all_face_up { 0 } else { self.game.preset().face_down.get(column).map_or(0, |&count| count.into()) }
    }

    /// Whether a deal is laid out with any card face down.
    pub(crate) fn deals_face_down(&self) -> bool {
        !self.all_face_up && self.dealing.face_down.map_or(!self.game.preset().face_down.is_empty(), |count| count > 0)
    }

    /// The ranks that a counting foundation takes, from its first to its king; none if there is no such foundation.
    ///
    /// ```
    /// # use winnable_core as winnable;
    /// let rules: winnable::Rules = "calculation ranks=5".parse()?;
    /// assert_eq!(rules.foundation_ranks(1).map(|rank| rank.number()).collect::<Vec<_>>(), [2, 4, 1, 3, 5]);
    /// # Ok::<(), winnable::RuleError>(())
    /// ```
    pub fn foundation_ranks(self, foundation: usize) -> impl Iterator<Item = Rank> {
        let exists = self.has_counting_foundations() && foundation < self.ranks as usize - 1;
        let first = exists.then(|| Rank::of(foundation as u32 + 1));
        std::iter::successors(first, move |&top| self.next_on_foundation(foundation, top))
    }

    /// The rank that Calculation's foundation of this index (from 0) takes after `top`, unless it is complete.
    pub fn next_on_foundation(&self, foundation: usize, top: Rank) -> Option<Rank> {
        let next = top.number() + foundation as u32 + 1;
        (top.number() != self.ranks).then(|| Rank::of(if next > self.ranks { next - self.ranks } else { next }))
    }

    /// The rank under `top` on that foundation: [`Rank::EMPTY`] if `top` is its first card.
    pub fn before_on_foundation(&self, foundation: usize, top: Rank) -> Rank {
        let (top, step) = (top.number(), foundation as u32 + 1);
        Rank::new(if top >= step { top - step } else { top + self.ranks - step }).unwrap_or(Rank::EMPTY)
    }
}

impl Game {
    /// `auto, manual or cards`
    fn discards(self) -> String {
        let mut names: Vec<_> = self.preset().discards.iter().map(|way| way.name()).collect();
        let last = names.pop().unwrap_or_default();
        format!("{} or {last}", names.join(", "))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Rules::new(self.game);
        let unusual = self.game.rule_keys().iter().filter(|key| self.value(key) != usual.value(key));
        let settings = unusual.filter_map(|key| Some(format!("{key}={}", self.value(key)?)));
        let name = f.alternate().then(|| self.game.to_string());
        f.write_str(&name.into_iter().chain(settings).collect::<Vec<_>>().join(" "))
    }
}

/// Reads a game's name or alias, and then any options, as in `spider suits=2`.
impl FromStr for Rules {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Rules, RuleError> {
        let mut words = text.split_whitespace();
        let (game, settings) = Game::named(words.next().unwrap_or_default())?;
        let usual = Rules::new(game).with_all(&settings)?;
        words.try_fold(usual, |rules, word| match word.split_once('=') {
            Some((key, value)) => rules.with(key, value),
            None => Err(RuleError::NotASetting(word.to_owned())),
        })
    }
}

pub(crate) fn is_prime(number: u32) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}
