//! Reads a deal in any format, which it tells by content.

use std::str::FromStr;

use super::room::Room;
use super::{Deal, Note, Program, ReadError, ReadOptions, imports};
use crate::position::Position;

/// The longest file that is read: room for [`Position::MAX_CARDS`] face-down cards of the highest ranks.
pub const MAX_DEAL_BYTES: usize = 256 << 20;

/// The kind of file that a deal came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    DealText,
    /// The board text of fc-solve and PySolFC.
    Board,
    Solvitaire,
    Coolo,
    Kpat,
    Windows,
    /// A saved game of PySolFC.
    Pysol,
    /// A Spider problem of the planning competition of 2018.
    Pddl,
    /// Our [JSON layout](super::JsonLayout).
    Json,
}

impl Format {
    /// The kind of a file that starts with these bytes, if it is meant as a deal, be it one with a mistake.
    pub fn of(start: &[u8]) -> Option<Format> {
        imports::format_of(start)
    }

    /// The program that writes such files, and by whose rules they are played.
    pub fn program(self) -> Option<Program> {
        match self {
            Format::Solvitaire => Some(Program::Solvitaire),
            Format::Pysol => Some(Program::Pysol),
            Format::Kpat => Some(Program::Kpat),
            Format::Windows => Some(Program::Windows),
            Format::DealText | Format::Board | Format::Coolo | Format::Pddl | Format::Json => None,
        }
    }

    /// Whether the file may be written over with deal text.
    pub fn is_ours(self) -> bool {
        self == Format::DealText
    }
}

/// A deal, and what else its file had to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    pub deal: Deal,
    /// Free of control characters.
    pub title: Option<String>,
    /// Remarks for the user, such as a card that was filled in.
    pub notes: Vec<Note>,
    pub format: Format,
}

/// Reads a file's bytes as a deal.
pub fn read_deal(bytes: &[u8], options: &ReadOptions) -> Result<Reading, ReadError> {
    read_deal_within(bytes, options, usize::MAX)
}

/// As [`read_deal`], but refuses a deal that would take more than `memory` bytes to read, counting the file's own.
pub fn read_deal_within(bytes: &[u8], options: &ReadOptions, memory: usize) -> Result<Reading, ReadError> {
    if bytes.len() > MAX_DEAL_BYTES {
        return Err(ReadError::new(format!("a deal may take at most {} MiB", MAX_DEAL_BYTES >> 20)));
    }
    let mut room = Room::new(memory);
    room.take(bytes.len(), 1)?;
    imports::read_any(bytes, options, room)
}

/// Reads deal text in which every card is known.
///
/// ```
/// # use winnable_core as winnable;
/// let position: winnable::Position = "game: spider\nrules: ranks=3 columns=2\n1: <AS> 2S\n2: 3S".parse()?;
/// assert_eq!(position.cards_left(), 3);
/// # Ok::<(), winnable::ReadError>(())
/// ```
impl FromStr for Position {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Position, ReadError> {
        match read_deal(text.as_bytes(), &ReadOptions::default())?.deal {
            Deal::Known(position) => Ok(position),
            Deal::Partial(partial) => Err(ReadError::new(format!("{} cards are unseen", partial.unseen().len()))),
        }
    }
}
