//! Reads the moves that a player has made: typed, or as JSON.

mod error;
mod json;
mod resolve;
mod table;
mod typed;

pub use error::{BadMove, MovesError};
pub use json::{Claim, Unverified, read_claim};

use crate::cards::Card;
use crate::formats::encoding::{decode, unfenced};
use crate::formats::{Deal, NotPlayed, Slot};
use crate::moves::Move;
use crate::played::Played;
use crate::position::Event;
use typed::{Piece, Typed};

impl Played {
    /// Makes the moves in a file: typed, or as JSON.
    pub fn read(deal: impl Into<Deal>, bytes: &[u8]) -> Result<Played, MovesError> {
        let text = decode(bytes)?;
        Played::new(deal).after_text(unfenced(&text))
    }

    /// Makes all of the moves in a text, such as `QC -> KC turns up 5H; column 3 to 6; deal`, or none of them.
    pub fn play_text(&mut self, text: &str) -> Result<(), MovesError> {
        let text = decode(text.as_bytes())?;
        *self = self.clone().after_text(unfenced(&text))?;
        Ok(())
    }

    /// As [`Played::play_text`], but the last move may show a card without naming it. That move is returned, not made.
    pub fn play_text_up_to_unseen(&mut self, text: &str) -> Result<Option<Move>, MovesError> {
        let Err(refusal) = self.play_text(text) else { return Ok(None) };
        let (mut game, (before, last)) =
            (self.clone(), text.trim().trim_end_matches(';').rsplit_once(';').unwrap_or(("", text)));
        game.play_text(before)?;
        let typed = Typed::read(last.trim(), game.reached().rules())
            .ok()
            .filter(|it| it.turned_up.is_empty() && it.dealt.is_empty());
        let last = typed.and_then(|typed| resolve::resolve(&typed, game.reached()).ok());
        let last = last.filter(|&last| matches!(game.play(last), Err(NotPlayed::TurnsUp(_)))).ok_or(refusal)?;
        *self = game;
        Ok(Some(last))
    }

    fn after_text(mut self, text: &str) -> Result<Played, MovesError> {
        if json::is_json(text) {
            for (number, next) in (self.moves().len() + 1..).zip(json::read_moves(text)?) {
                let refusal = |cause| MovesError {
                    line: None,
                    at: Some((number, format!("{} to {}", next.from, next.to))),
                    cause,
                };
                self.make(next, &Typed::default()).map_err(refusal)?;
            }
        } else {
            for Piece { line, text: words, row } in typed::split(text) {
                let number = self.moves().len() + 1;
                let refusal = |cause| MovesError { line: Some(line), at: Some((number, quoted(words))), cause };
                row.transpose()
                    .map_err(BadMove::from)
                    .and_then(|row| self.make_typed(row.as_deref().unwrap_or(words)))
                    .map_err(refusal)?;
            }
        }
        Ok(self)
    }

    fn make_typed(&mut self, words: &str) -> Result<(), BadMove> {
        let typed = Typed::read(words, self.reached().rules())?;
        if self.reached().rules().draws_singly() && typed.may_be_from_stock() {
            // What the card is decides where it may go, so it is needed first.
            if let (Deal::Partial(partial), Some(&card)) = (self.reached(), typed.cards.first())
                && partial.is_unseen(Slot::Stock(0))
                && (typed.from.is_some() || partial.stand_in().columns().iter().all(|pile| pile.top() != Some(card)))
            {
                self.reveal(Slot::Stock(0), card)?;
            }
        }
        self.make(resolve::resolve(&typed, self.reached())?, &typed)
    }

    /// `typed` may name the unseen cards that the move shows. Those that it names and that are known must be right.
    fn make(&mut self, next: Move, typed: &Typed) -> Result<(), BadMove> {
        loop {
            let stock = self.reached().stand_in().stock();
            let row: Vec<Card> =
                stock.iter().copied().take(typed.dealt.len().min(self.start().rules().columns())).collect();
            match self.play(next) {
                Ok(events) => break Ok(check_named_cards(typed, &row, &events)?),
                Err(NotPlayed::TurnsUp(slot)) => {
                    let (named, example) = match slot {
                        Slot::Stock(_) if next != Move::DEAL => (None, "7 to pile 2, from the stock"),
                        Slot::Stock(index) => (typed.dealt.get(index).copied().flatten(), "deal 5H 9C ..."),
                        Slot::Column { column, .. } => (self.named_in(column, next, typed), "7H to 8H turns up 5C"),
                    };
                    self.reveal(slot, named.ok_or(BadMove::ShowsUnseen { slot, example })?)?;
                }
                Err(NotPlayed::Illegal(why)) => break Err(why.into()),
                Err(NotPlayed::MovesUnseen) => break Err(BadMove::MovesUnseen),
            }
        }
    }

    /// A move that completes a suit can turn up two cards. Then both must be named, in the order in which they show.
    fn named_in(&self, column: usize, next: Move, typed: &Typed) -> Option<Card> {
        let mut columns = Vec::new();
        let note = |event| columns.extend(if let Event::TurnedUp { column, .. } = event { Some(column) } else { None });
        self.reached().stand_in().clone().play_observed(next, note).ok()?;
        let index = columns.iter().rposition(|&other| other == column)?;
        (columns.len() == typed.turned_up.len()).then(|| typed.turned_up[index])
    }
}

fn check_named_cards(typed: &Typed, row: &[Card], events: &[Event]) -> Result<(), String> {
    for (index, named) in typed.dealt.iter().enumerate() {
        if let Some(named) = named.filter(|named| row.get(index) != Some(named)) {
            return Err(format!("in this deal, column {} is not dealt {named}", index + 1));
        }
    }
    let turns_up = |named| events.iter().any(|event| matches!(event, Event::TurnedUp { card, .. } if card == named));
    match typed.turned_up.iter().find(|named| !turns_up(*named)) {
        Some(named) => Err(format!("in this deal, it does not turn up {named}")),
        None => Ok(()),
    }
}

fn quoted(words: &str) -> String {
    words.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(60).collect()
}
