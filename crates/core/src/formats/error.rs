//! Why a file is not a deal, and what would make it one.

use std::fmt;
use std::ops::RangeInclusive;

use crate::cards::{Card, Suit};
use crate::position::InvalidLayout;
use crate::rules::{Game, RuleError};
use crate::text::{listed, printable, shortened};

/// A message quotes no more of a word than this many characters.
const LONGEST_WORD: usize = 40;
const LONGEST_SENTENCE: usize = 600;

/// Why some text is not a deal. It displays as one line, with whatever it quotes escaped.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::formats::{ReadRemedy, Unreadable};
/// let error = "1: AS\n2: 2S".parse::<winnable::Deal>().unwrap_err();
/// assert_eq!(*error.cause, Unreadable::NoGame);
/// assert!(matches!(error.remedy, Some(ReadRemedy::NameGame(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// Counted from 1; absent where no one line is at fault.
    pub line: Option<usize>,
    /// The word at fault, cut short if very long.
    pub word: Option<String>,
    pub cause: Box<Unreadable>,
    pub remedy: Option<ReadRemedy>,
    /// The lines that were taken for a title, where they may hold what is missing.
    pub title_lines: Option<RangeInclusive<u32>>,
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    #[error("the file names no game")]
    NoGame,
    #[error("the file is a deal of {stated}, not of {asked}")]
    OtherGame { stated: Game, asked: Game },
    #[error("the file has {key}={stated}, not {key}={asked}")]
    OtherRule { key: String, stated: String, asked: String },
    #[error("{}", printable(&.0.to_string(), LONGEST_SENTENCE))]
    Rule(RuleError),
    #[error("there is no deal here: no line has any cards")]
    NoCards,
    #[error("{0}")]
    Layout(InvalidLayout),
    /// Some card has too many copies, and `lines` are those on which it stands.
    #[error("{why}; {card} is on lines {}", listed(lines, ", "))]
    Doubled { why: InvalidLayout, card: Card, lines: Vec<usize> },
    /// `card` is of the suit of which the fewest cards are seen.
    #[error("the cards are of {found} suits where the rules have {allowed}, and {card} is of the rarest")]
    StraySuit { card: Card, found: usize, allowed: usize },
    /// Unseen cards could be of suits that no seen card has.
    #[error(
        "the cards that are seen are all of {}, so it is not clear how many suits the deck has",
        listed(seen, " and ")
    )]
    SuitsUnknown { seen: Vec<Suit> },
    #[error("no card is above rank {highest}, but a suit has {ranks}")]
    ShortSuits { highest: u32, ranks: u32 },
    /// `others` are the deck's cards that are not seen.
    #[error("{marked} cards are marked unseen, but the deck has {} others:{}", others.len(), some_of(others))]
    UnseenCount { marked: usize, others: Vec<Card> },
    #[error("{missing} cards of the deck are nowhere, so the stock may be missing")]
    NoStock { missing: usize },
    #[error("this is the opening of {}, but no card is marked face down, as in <7H>", .0.title())]
    NoFaceDownMarks(Game),
    /// The text could be more than one deal. The sentence says how to write the one that is meant.
    #[error("{0}")]
    Unclear(String),
    /// The text breaks the rules of its format, or the file is damaged. The sentence says how.
    #[error("{0}")]
    Malformed(String),
    #[error("the file's encoding is unknown here; save it as UTF-8, or as UTF-16 with a byte-order mark")]
    Encoding,
    #[error(
        "this is neither text nor a saved game of a known kind; if it is text, save it as UTF-8, or as UTF-16 with a \
         byte-order mark"
    )]
    NotText,
    #[error("the deal is too large for the memory limit")]
    TooLargeForMemory,
}

/// What would let a file be read. Each caller has its own way to name a game or a rule, and so its own words for this.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadRemedy {
    /// Set [`ReadOptions::game`](super::ReadOptions::game). These are the games that the file could be of.
    NameGame(Vec<Game>),
    /// Give this rule one of these values, in the file or in [`ReadOptions::rules`](super::ReadOptions::rules).
    /// `when` completes "if ...".
    SetRule {
        when: &'static str,
        key: &'static str,
        values: Vec<String>,
    },
    /// Mend the text as this sentence says.
    Edit(String),
    MoreMemory,
}

impl ReadRemedy {
    pub(super) fn set_rule(when: &'static str, key: &'static str, values: &[impl ToString]) -> ReadRemedy {
        ReadRemedy::SetRule { when, key, values: values.iter().map(ToString::to_string).collect() }
    }
}

impl fmt::Display for ReadRemedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReadRemedy::NameGame(games) => write!(f, "say which it is: {}", Game::names(games)),
            ReadRemedy::SetRule { when, key, values } => {
                write!(f, "if {when}, give the rule {key}={}", values.join(&format!(" or {key}=")))
            }
            ReadRemedy::Edit(sentence) => f.write_str(sentence),
            ReadRemedy::MoreMemory => f.write_str("raise the limit"),
        }
    }
}

impl ReadError {
    /// Sentences may come from other parsers, which quote their input as it is.
    pub(super) fn new(sentence: impl fmt::Display) -> ReadError {
        Unreadable::Malformed(printable(&sentence.to_string(), LONGEST_SENTENCE)).into()
    }

    pub(super) fn about(word: &str, sentence: impl fmt::Display) -> ReadError {
        ReadError::new(sentence).of_word(word)
    }

    pub(super) fn unclear(sentence: impl Into<String>) -> ReadError {
        Unreadable::Unclear(sentence.into()).into()
    }

    pub(super) fn of_word(self, word: &str) -> ReadError {
        let error = if word.contains(char::REPLACEMENT_CHARACTER) { Unreadable::Encoding.into() } else { self };
        ReadError { word: Some(shortened(word, LONGEST_WORD)), ..error }
    }

    pub(super) fn at(self, line: impl Into<Option<usize>>) -> ReadError {
        ReadError { line: self.line.or(line.into()), ..self }
    }

    pub(super) fn with(self, remedy: impl Into<Option<ReadRemedy>>) -> ReadError {
        ReadError { remedy: remedy.into(), ..self }
    }

    /// Names the part of a file that has no lines to speak of.
    pub(super) fn within(self, part: &str) -> ReadError {
        ReadError { cause: ReadError::new(format!("in {part}: {}", self.cause)).cause, ..self }
    }

    /// The message, with a caller's own words for the cause and the remedy.
    pub fn worded(&self, cause: impl fmt::Display, remedy: Option<impl fmt::Display>) -> String {
        let line = self.line.map(|line| format!("line {line}: "));
        let word = self.word.as_ref().map(|word| format!("{word:?}: "));
        let title = self.title_lines.clone().map(RangeInclusive::into_inner).map(|(first, last)| match first == last {
            true => format!(" (line {first} was taken for a title)"),
            false => format!(" (lines {first} to {last} were taken for a title)"),
        });
        let remedy = remedy.map(|remedy| format!("; {remedy}"));
        [line, word, Some(cause.to_string()), remedy, title].into_iter().flatten().collect()
    }
}

impl From<Unreadable> for ReadError {
    fn from(cause: Unreadable) -> ReadError {
        ReadError { line: None, word: None, cause: Box::new(cause), remedy: None, title_lines: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&self.cause, self.remedy.as_ref()))
    }
}

impl std::error::Error for ReadError {}

fn some_of(cards: &[Card]) -> String {
    const MOST: usize = 20;
    let more = if cards.len() > MOST { " and more" } else { "" };
    cards.iter().take(MOST).map(|card| format!(" {card}")).chain([more.to_owned()]).collect()
}
