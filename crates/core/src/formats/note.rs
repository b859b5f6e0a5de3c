//! What a reader has to say of a deal that it has read.
//!
//! A note never stands for a guess between two deals: that is an error. It tells what the text left out and the rules or
//! the deck supplied, or it repeats what exact text says where that is unusual.

use std::fmt;

use super::Program;
use crate::cards::{Card, Rank};
use crate::position::partial::Slot;
use crate::rules::{Game, Rules};
use crate::text::listed;

/// A remark for the user. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// An unseen card is the only one that the deck has left for its place.
    OnlyCard { slot: Slot, card: Card },
    /// Calculation's foundations were left out, and the cards are those of its opening.
    OpeningFoundations(Vec<Rank>),
    /// The lines are the rows of this game's opening, and cannot be its columns.
    ByRows(Game),
    /// An opening by rows has no face-down marks, and the rules say which cards are face down.
    TurnedFaceDown,
    /// The lines from this one on can only be the stock.
    StockFromLine(usize),
    /// Canonical text has an opening with every card face up, in a game that deals some face down.
    AllFaceUp,
    /// Canonical text has the default of four suits, and shows no more than two.
    FourSuits,
    /// Options have overridden some rules of the program that the deal comes from.
    OtherRules { program: Program, rules: Rules },
    /// `pysol:0`
    NoSuchDeal(Program),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::OnlyCard { slot, card } => write!(f, "{slot} can only be {card}"),
            Note::OpeningFoundations(tops) => {
                write!(f, "there is no foundations line, so they are taken to show {}", listed(tops, " "))
            }
            Note::ByRows(game) => write!(f, "the lines are taken as the rows of {}'s opening", game.title()),
            Note::TurnedFaceDown => f.write_str("cards are turned face down as the game deals them"),
            Note::StockFromLine(line) => {
                write!(f, "the cards from line {line} on are taken as the stock, in dealing order")
            }
            Note::AllFaceUp => f.write_str("no card is marked face down, so all are face up; one is marked as <7H>"),
            Note::FourSuits => f.write_str("the deck has four suits, as the rules name no other number"),
            Note::OtherRules { program, rules } => {
                let habits = program.habits_broken_by(rules);
                let habits: Vec<_> = habits.map(|it| format!("{} ({}={})", it.words, it.key, it.value)).collect();
                write!(f, "these are not the rules of {program}, which {}", habits.join(" and "))
            }
            Note::NoSuchDeal(program) => write!(f, "{program} has no such deal: this is what its shuffle would give"),
        }
    }
}

impl serde::Serialize for Note {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
