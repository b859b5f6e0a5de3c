//! A game in progress, as the page keeps it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use winnable::{Card, Deal, Move, NotPlayed, Place, Played, Slot};

use crate::words::Mistake;
use winnable_page::Story;

/// A larger deal would not fit a phone's screen.
const MOST_CARDS: usize = 104;
const MOST_COLUMNS_OR_RANKS: usize = 13;
const MOST_MOVES: usize = 5_000;
const LONGEST_DEAL_TEXT: usize = 4_096;

/// It comes from links and from the browser's storage, so nothing in it is trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub title: String,
    /// Deal text, before any move.
    pub deal: String,
    pub moves: Vec<Move>,
}

pub fn check_size(deal: &Deal) -> Result<(), Mistake> {
    let widest = deal.rules().columns().max(deal.rules().ranks() as usize);
    if deal.stand_in().cards_left() > MOST_CARDS || widest > MOST_COLUMNS_OR_RANKS {
        let limits = format!("{MOST_CARDS} cards, {MOST_COLUMNS_OR_RANKS} columns and {MOST_COLUMNS_OR_RANKS} ranks");
        return Err(Mistake::new(format!("this page takes deals of up to {limits}")));
    }
    Ok(())
}

impl Game {
    pub fn new(title: String, deal: &Deal) -> Result<Game, Mistake> {
        check_size(deal).map(|()| Game { title, deal: deal.to_string(), moves: Vec::new() })
    }

    pub fn played(&self) -> Result<Played, Mistake> {
        if self.deal.len() > LONGEST_DEAL_TEXT || self.moves.len() > MOST_MOVES {
            return Err(Mistake::new(format!(
                "this page takes games of up to {MOST_CARDS} cards and {MOST_MOVES} moves"
            )));
        }
        let deal = self.deal.parse()?;
        check_size(&deal)?;
        let mut played = Played::new(deal);
        self.moves.iter().try_for_each(|&made| played.play(made).map(drop))?;
        Ok(played)
    }

    /// The game's story with some moves to come, of which the last may show an unseen card, and what can be done now.
    pub fn view(&self, then: &[Move]) -> Result<Value, Mistake> {
        let played = self.played()?;
        let (reached, mut ahead) = (played.reached(), played.reached().stand_in().clone());
        then.iter().try_for_each(|&next| ahead.play(next))?;
        Ok(json!({
            "story": Story::of(played.start(), &[&self.moves, then].concat()),
            "rules": reached.rules(),
            "legal": reached.legal_moves(),
            "isWon": reached.stand_in().is_won(),
            "text": reached.to_string(),
        }))
    }

    /// The game after a move, or the next card that it needs to have named. `names` answers those questions in order.
    pub fn play(self, next: Option<Move>, names: &[Card]) -> Result<Value, Mistake> {
        let (mut played, mut next, mut names) = (self.played()?, next, names.iter());
        loop {
            let unseen = match next.map(|next| played.play(next)) {
                Some(Err(NotPlayed::TurnsUp(slot))) => slot,
                Some(outcome) => {
                    outcome?;
                    next = None;
                    continue;
                }
                None if played.reached().rules().draws_singly() && played.reached().is_unseen(Slot::Stock(0)) => {
                    Slot::Stock(0)
                }
                None => break,
            };
            match names.next() {
                Some(&card) => played.reveal(unseen, card)?,
                None => return Ok(question(played.reached(), unseen)),
            }
        }
        let game = Game { deal: played.start().to_string(), moves: played.moves().to_vec(), ..self };
        game.played().map(|_| json!({"game": game}))
    }
}

fn question(deal: &Deal, slot: Slot) -> Value {
    let about =
        |what: &str, column: usize| (format!("Which card {what} column {}?", column + 1), Place::Column(column as u32));
    let (question, place) = match slot {
        Slot::Stock(_) if deal.rules().draws_singly() => {
            ("What is the next card of the stock?".to_owned(), Place::Stock)
        }
        Slot::Stock(column) => about("was dealt to", column),
        Slot::Column { column, .. } => about("turned up in", column),
    };
    let pool = if let Deal::Partial(partial) = deal { partial.pool() } else { Vec::new() };
    json!({"question": question, "place": place, "pool": pool})
}
