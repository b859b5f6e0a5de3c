//! A game in progress: a deal, and the legal moves made in it.

use serde::{Deserialize, Serialize};

use super::cards::Card;
use super::moves::Move;
use super::position::partial::{NotPlayed, NotRevealed, Slot};
use super::position::{Deal, Event};

/// A game so far. Its moves are legal, and every card that they have shown is named.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::{Deal, NotPlayed, Played};
/// let deal: Deal = "game: creepy-crawly\nrules: ranks=2 columns=3\ndiscarded: C D\n1: ?? 2H\n2: ?? 2S\n3:".parse()?;
/// let (mut game, shift) = (Played::new(deal), "c1 to c3".parse()?);
/// while let Err(NotPlayed::TurnsUp(slot)) = game.play(shift) {
///     game.reveal(slot, "AS".parse()?)?;
/// }
/// game.play_text("AS -> 2S; AH -> 2H")?;
/// assert!(game.reached().stand_in().is_won());
/// assert_eq!(game.undo(), Some("c2 to c3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredGame", into = "StoredGame")]
pub struct Played {
    start: Deal,
    moves: Vec<Move>,
    reached: Deal,
}

impl Played {
    /// No moves yet.
    pub fn new(deal: impl Into<Deal>) -> Played {
        let start = deal.into();
        Played { reached: start.clone(), moves: Vec::new(), start }
    }

    /// The deal before any move, with every card that has been named since.
    pub fn start(&self) -> &Deal {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The deal as it lies now.
    pub fn reached(&self) -> &Deal {
        &self.reached
    }

    /// Makes a move, and tells what followed from it; or leaves the game as it was.
    pub fn play(&mut self, played: Move) -> Result<Vec<Event>, NotPlayed> {
        self.reached.play(played).inspect(|_| self.moves.push(played))
    }

    /// Names the card in a slot of the deal as it lies now.
    pub fn reveal(&mut self, slot: Slot, card: Card) -> Result<(), NotRevealed> {
        let reached = self.reached.reveal(slot, card)?;
        if self.reached.is_unseen(slot) {
            let dealt = self.start.stand_in().stock().len() - reached.stand_in().stock().len();
            let at_start = if let Slot::Stock(index) = slot { Slot::Stock(index + dealt) } else { slot };
            (self.start, self.reached) = (self.start.reveal(at_start, card)?, reached);
        }
        Ok(())
    }

    /// Takes back the last move. The cards that it showed stay known.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.reached = self.start.clone();
        self.moves.iter().for_each(|&made| drop(self.reached.play(made).expect("it was played before")));
        Some(last)
    }
}

/// What is stored of a game. The moves are checked when it is read.
#[derive(Serialize, Deserialize)]
struct StoredGame {
    deal: Deal,
    moves: Vec<Move>,
}

impl From<Played> for StoredGame {
    fn from(game: Played) -> StoredGame {
        StoredGame { deal: game.start, moves: game.moves }
    }
}

impl TryFrom<StoredGame> for Played {
    type Error = String;

    fn try_from(record: StoredGame) -> Result<Played, String> {
        let mut game = Played::new(record.deal);
        for (number, made) in (1..).zip(record.moves) {
            game.play(made).map_err(|why| format!("move {number} ({made}): {why}"))?;
        }
        Ok(game)
    }
}
