//! A game in progress, as the page keeps it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use winnable::session::Session;
use winnable::{Card, Deal, Move, Played, Slot};
use winnable_page::Story;

use crate::words::Mistake;

/// A larger deal would not fit a phone's screen.
pub const MOST_CARDS: usize = 104;
const MOST_COLUMNS_OR_RANKS: usize = 13;
const MOST_MOVES: usize = 5_000;

/// It comes from links and from the browser's storage, so nothing in it is trusted.
#[derive(Serialize, Deserialize)]
pub struct Game {
    pub title: String,
    #[serde(flatten)]
    pub session: Session,
}

/// What the player does. Cards are counted as in the game's [`Story`].
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    Play(Move),
    Undo(usize),
    Name(Card),
    Rename(usize, Card),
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
        check_size(deal).map(|()| Game { title, session: Session::new(Played::new(deal.clone()), false) })
    }

    pub fn checked(self) -> Result<Game, Mistake> {
        if self.session.game().moves().len() > MOST_MOVES {
            return Err(Mistake::new(format!("this page takes games of up to {MOST_MOVES} moves")));
        }
        check_size(self.session.game().start()).map(|()| self)
    }

    pub fn story(&self) -> Story {
        Story::of(self.session.game().start(), &self.session.moves())
    }

    /// The game's story with some moves to come, of which the last may show an unseen card, and what can be done now.
    pub fn view(&self, then: &[Move]) -> Result<Value, Mistake> {
        let (session, mut ahead) = (&self.session, self.session.clone());
        then.iter().try_for_each(|&next| ahead.play(next))?;
        let (story, reached) = (Story::of(session.game().start(), &ahead.moves()), session.game().reached());
        let card_in = |slot| story.slots_at_start().find(|it| it.0 == slot).map(|it| it.1);
        let question = session.asked().first().map(|&slot| {
            let pool = if let Deal::Partial(partial) = reached { partial.pool() } else { Vec::new() };
            json!({"words": question(reached, slot), "card": card_in(slot), "pool": pool})
        });
        Ok(json!({
            "rules": reached.rules(),
            "legal": if question.is_some() { Vec::new() } else { reached.legal_moves() },
            "isWon": reached.stand_in().is_won(),
            "text": reached.to_string(),
            "question": question,
            "directions": session.directions(),
            "unseen": session.unseen(),
            "named": session.last_named().and_then(card_in),
            "lacksEarlierMoves": session.lacks_earlier_moves(),
            "story": story,
        }))
    }

    pub fn act(mut self, act: Act) -> Result<Value, Mistake> {
        let mut answer = json!({});
        match act {
            Act::Play(played) => self.session.play(played)?,
            Act::Undo(count) => self.session.undo(count),
            Act::Name(card) => self.session.name(&[card])?,
            Act::Rename(index, card) => {
                let slot = self.story().slots_at_start().find(|it| it.1 == index);
                let (slot, _) =
                    slot.ok_or_else(|| Mistake::new("that card was on its foundation when the game began"))?;
                let renamed = self.session.rename(slot, card)?;
                answer = json!({"isExchanged": renamed.exchanged.is_some(), "dropped": renamed.dropped});
            }
        }
        answer["game"] = json!(self.checked()?);
        Ok(answer)
    }
}

fn question(deal: &Deal, slot: Slot) -> String {
    match slot {
        Slot::Stock(_) if deal.rules().draws_singly() => "What is the next card of the stock?".to_owned(),
        Slot::Stock(index) => format!("Which card was dealt to column {}?", index % deal.rules().columns() + 1),
        Slot::Column { column, .. } => format!("Which card turned up in column {}?", column + 1),
    }
}
