//! A game that is about to begin, whose face-up cards the player has still to name.

use super::draft::{DealDraft, Stretch};
use super::{DealId, DealIdError, Format, ReadError};
use crate::cards::Card;
use crate::position::partial::Slot;
use crate::position::{Deal, Position};
use crate::rules::Rules;

/// Stands for a face-up card until the player has typed it in.
pub(super) const TO_FILL_IN: &str = "__";

/// The opening layout of a game, with no card known.
///
/// ```
/// # use winnable_core as winnable;
/// let game = winnable::formats::NewGame::new("spiderette ranks=2 columns=2".parse()?)?;
/// assert_eq!(game.face_up().count(), 2);
/// let deal = game.with(&["AS".parse()?, "2H".parse()?])?;
/// assert!(deal.to_string().ends_with("1: AS\n2: ?? ?? 2H\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NewGame {
    /// Any deal of the game: only its shape is used.
    shape: Position,
}

impl NewGame {
    pub fn new(rules: Rules) -> Result<NewGame, DealIdError> {
        DealId::from(1).deal(rules).map(|shape| NewGame { shape })
    }

    /// The opening that a half-played board came from. Programs differ in which columns are the longer ones, so it is
    /// PySolFC's if the board has a face-down card that only PySolFC's has room for.
    pub fn before(board: &Position) -> Result<NewGame, DealIdError> {
        let (ours, pysol) = (NewGame::new(*board.rules())?, "pysol:1".parse::<DealId>()?.deal(*board.rules()));
        let fits = |shape: &Position| {
            shape.columns().iter().zip(board.columns()).all(|(then, now)| now.face_down <= then.face_down)
        };
        Ok(pysol.ok().filter(|shape| !fits(&ours.shape) && fits(shape)).map_or(ours, |shape| NewGame { shape }))
    }

    /// Some deal with this layout.
    pub fn shape(&self) -> &Position {
        &self.shape
    }

    /// Where the cards lie that the player can see, column by column.
    pub fn face_up(&self) -> impl Iterator<Item = Slot> {
        let columns = self.shape.columns().iter().enumerate();
        columns.flat_map(|(column, it)| (it.face_down..it.cards.len()).map(move |depth| Slot::Column { column, depth }))
    }

    /// The deal that has these cards in the slots of [`NewGame::face_up`], and all others unseen.
    pub fn with(&self, cards: &[Card]) -> Result<Deal, ReadError> {
        let wanted = self.face_up().count();
        if cards.len() != wanted {
            return Err(ReadError::new(format!("{wanted} cards lie face up, not {}", cards.len())));
        }
        let (mut draft, mut cards) = (DealDraft::new(Format::DealText, *self.shape.rules()), cards.iter().copied());
        draft.foundations = self.shape.foundations().to_vec();
        draft.stock.push(self.shape.stock().iter().map(|_| None).collect());
        for column in self.shape.columns() {
            let named = (0..column.cards.len()).map(|depth| if depth < column.face_down { None } else { cards.next() });
            draft.columns.push(Stretch { face_down: column.face_down, ..named.collect() });
        }
        Ok(draft.finish()?.deal)
    }
}

/// Deal text for the opening of a game, with `??` for each card that the player cannot see and `__` for each other.
///
/// ```
/// # use winnable_core as winnable;
/// let template = winnable::formats::blank(winnable::Rules::new(winnable::Game::Spiderette))?;
/// assert!(template.contains("stock: ??*24\n1: __\n2: ?? __\n"));
/// # Ok::<(), winnable::DealIdError>(())
/// ```
pub fn blank(rules: Rules) -> Result<String, DealIdError> {
    let opening = NewGame::new(rules)?.shape;
    let mut text = String::from("# ?? is a card that you have not seen, and ??*5 is five of them.\n");
    if !rules.has_waste_piles() {
        text += "# Write a card, such as 7H or TS, for each __. A line is a column, with its open end on the right.\n";
    }
    let canonical = opening.to_string();
    text.extend(canonical.split_inclusive('\n').take_while(|line| !line.starts_with("stock:")));
    text += &match opening.stock().len() {
        0 => "stock:\n".to_owned(),
        count => format!("stock: ??*{count}\n"),
    };
    for (number, column) in (1..).zip(opening.columns()) {
        let (unseen, seen) = (" ??".repeat(column.face_down), format!(" {TO_FILL_IN}").repeat(column.face_up().len()));
        text += &format!("{number}:{unseen}{seen}\n");
    }
    Ok(text)
}
