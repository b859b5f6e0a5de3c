//! Reads the moves that a player has made: typed as the command prints them, or as JSON.

mod json;
mod resolve;
mod typed;

pub use json::{Claim, read_claim};

use crate::formats::{Deal, NotPlayed, Slot, decode};
use crate::model::cards::Card;
use crate::model::moves::Move;
use crate::model::position::{Event, Position};
use typed::Typed;

/// Why some text is not a list of legal moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MovesError(String);

/// A game so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The deal before any move, with the unseen cards that the moves have named.
    pub start: Deal,
    pub moves: Vec<Move>,
    pub reached: Deal,
}

impl Played {
    /// No moves yet.
    pub fn new(deal: Deal) -> Played {
        Played { start: deal.clone(), moves: Vec::new(), reached: deal }
    }

    /// Makes the moves in a file.
    pub fn read(deal: Deal, bytes: &[u8]) -> Result<Played, MovesError> {
        let text = decode(bytes).map_err(|error| MovesError(error.to_string()))?;
        let mut played = Played::new(deal);
        if json::is_json(&text) {
            for (number, next) in (1..).zip(json::read_moves(&text)?) {
                let refusal = |why| MovesError(format!("move {number} ({} to {}): {why}", next.from, next.to));
                played.make(next, &Typed::default()).map_err(refusal)?;
            }
        } else {
            for (line, words) in typed::split(&text) {
                let number = played.moves.len() + 1;
                let refusal = |why| MovesError(format!("line {line}: move {number} ({:?}): {why}", quoted(words)));
                played.make_typed(words).map_err(refusal)?;
            }
        }
        Ok(played)
    }

    fn make_typed(&mut self, words: &str) -> Result<(), String> {
        let typed = Typed::read(words, self.reached.rules())?;
        if self.reached.rules().draws_singly() && typed.may_be_from_stock() {
            // What the card is decides where it may go, so it is needed first.
            if let (Deal::Partial(partial), Some(&card)) = (&self.reached, typed.cards.first())
                && partial.is_unseen(Slot::Stock(0))
                && (typed.from.is_some() || partial.stand_in().columns().iter().all(|pile| pile.top() != Some(card)))
            {
                self.reveal(Slot::Stock(0), card)?;
            }
        }
        self.make(resolve::resolve(&typed, &self.reached)?, &typed)
    }

    /// `typed` may name the unseen cards that the move shows. Those that it names and that are known must be right.
    fn make(&mut self, next: Move, typed: &Typed) -> Result<(), String> {
        let mut events = Vec::new();
        loop {
            let stock = visible(&self.reached).stock();
            let row: Vec<Card> =
                stock.iter().copied().take(typed.dealt.len().min(self.start.rules().columns())).collect();
            let outcome = match &mut self.reached {
                Deal::Known(position) => position.play_observed(next, |event| events.push(event)).map_err(From::from),
                Deal::Partial(partial) => partial.play(next).map(|happened| events = happened),
            };
            match outcome {
                Ok(()) => break check_named_cards(typed, &row, &events).map(|()| self.moves.push(next)),
                Err(NotPlayed::TurnsUp(slot)) => {
                    let (named, example) = match slot {
                        Slot::Stock(_) if next != Move::DEAL => (None, "7 to pile 2, from the stock"),
                        Slot::Stock(index) => (typed.dealt.get(index).copied().flatten(), "deal 5H 9C ..."),
                        Slot::Column { column, .. } => (self.named_in(column, next, typed), "7H to 8H turns up 5C"),
                    };
                    let cause = NotPlayed::TurnsUp(slot);
                    let how = || format!("{cause}; write it in the deal, or name it as in {example:?}");
                    self.reveal(slot, named.ok_or_else(how)?)?;
                }
                Err(why) => break Err(why.to_string()),
            }
        }
    }

    /// A move that completes a suit can turn up two cards. Then both must be named, in the order in which they show.
    fn named_in(&self, column: usize, next: Move, typed: &Typed) -> Option<Card> {
        let mut columns = Vec::new();
        let note = |event| columns.extend(if let Event::TurnedUp { column, .. } = event { Some(column) } else { None });
        visible(&self.reached).clone().play_observed(next, note).ok()?;
        let index = columns.iter().rposition(|&other| other == column)?;
        (columns.len() == typed.turned_up.len()).then(|| typed.turned_up[index])
    }

    /// `slot` is a place in the position reached.
    fn reveal(&mut self, slot: Slot, card: Card) -> Result<(), String> {
        let dealt = visible(&self.start).stock().len() - visible(&self.reached).stock().len();
        let at_start = if let Slot::Stock(index) = slot { Slot::Stock(index + dealt) } else { slot };
        for (deal, slot) in [(&mut self.reached, slot), (&mut self.start, at_start)] {
            if let Deal::Partial(partial) = deal {
                *deal = partial.reveal(slot, card).map_err(|why| why.to_string())?;
            }
        }
        Ok(())
    }
}

/// A position with the deal's shape and its seen cards. The others in it are a guess.
pub fn visible(deal: &Deal) -> &Position {
    match deal {
        Deal::Known(position) => position,
        Deal::Partial(partial) => partial.stand_in(),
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
