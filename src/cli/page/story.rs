//! The data that the page's script draws. Its types are described at the top of `page.js`.
//!
//! The places are the stock, then the homes, then the columns. A home is a foundation, or where whole suits go.

use serde::Serialize;
use winnable::{Card, Deal, Event, Move, Place, Position, Slot};

use super::Page;
use crate::cli::show::moves::Narrator;

const STOCK: usize = 0;
const FIRST_HOME: usize = 1;

#[derive(Serialize)]
pub(super) struct Story<'a> {
    title: &'a str,
    verdict: &'a str,
    cards: Vec<Face>,
    places: Vec<Label>,
    piles: Vec<Pile>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Face {
    rank: String,
    suit: String,
    marked: bool,
}

#[derive(Serialize)]
struct Label {
    kind: &'static str,
    label: String,
}

/// Indices into the story's cards, the most buried first.
#[derive(Clone, Default, PartialEq, Serialize)]
struct Pile {
    cards: Vec<usize>,
    down: usize,
}

#[derive(Serialize)]
struct Step {
    text: String,
    moving: Vec<usize>,
    target: Option<usize>,
    changes: Vec<(usize, Pile)>,
}

impl<'a> Story<'a> {
    pub(super) fn of(page: &'a Page<'_>) -> Story<'a> {
        let position = page.deal.stand_in();
        let (cards, places, piles, steps) = Default::default();
        let mut story = Story { title: &page.title, verdict: &page.verdict, cards, places, piles, steps };
        let face = |slot: Option<Slot>, card: Card| match (page.deal, slot) {
            (Deal::Partial(partial), Some(slot)) if partial.is_unseen(slot) => {
                Face { rank: "?".to_owned(), suit: String::new(), marked: false }
            }
            _ => Face {
                rank: card.rank().to_string(),
                suit: card.suit().map(|suit| suit.to_string()).unwrap_or_default(),
                marked: slot.is_some_and(|slot| page.marked.contains(&slot)),
            },
        };

        let stock = position.stock().iter().enumerate().rev().map(|(at, &card)| face(Some(Slot::Stock(at)), card));
        story.add("stock", "Stock".to_owned(), stock, face_down_in_stock(position));
        for (step, &top) in (1..).zip(position.foundations()) {
            story.add("home", format!("by {step}s"), [face(None, Card::suitless(top))], 0);
        }
        let tops = position.unfinished_foundations();
        if position.rules().has_suits() {
            let built: usize = tops.iter().map(|top| top.rank().number() as usize).sum();
            for home in 0..(position.cards_left() + built) / position.rules().ranks() as usize {
                story.add("home", String::new(), tops.get(home).map(|&top| face(None, top)), 0);
            }
        }
        let first_column = story.piles.len();
        for (column, pile) in position.columns().iter().enumerate() {
            let faces = (0..).zip(&pile.cards).map(|(depth, &card)| face(Some(Slot::Column { column, depth }), card));
            story.add("column", (column + 1).to_string(), faces, pile.face_down);
        }

        let mut table = Table { position: position.clone(), piles: story.piles.clone(), tops, first_column };
        let mut narrator = Narrator::plain(page.deal.clone());
        story.steps = page.moves.iter().map(|&played| table.play(played, narrator.tell(played).to_string())).collect();
        story
    }

    fn add(&mut self, kind: &'static str, label: String, faces: impl IntoIterator<Item = Face>, down: usize) {
        let first = self.cards.len();
        self.cards.extend(faces);
        self.places.push(Label { kind, label });
        self.piles.push(Pile { cards: (first..self.cards.len()).collect(), down });
    }
}

/// Calculation's next card is in view.
fn face_down_in_stock(position: &Position) -> usize {
    position.stock().len().saturating_sub(usize::from(position.rules().draws_singly()))
}

/// Moves the page's cards as the plain rules move the position's.
struct Table {
    position: Position,
    piles: Vec<Pile>,
    /// The card by which each home of a suit was last added to. They fill from the left.
    tops: Vec<Card>,
    first_column: usize,
}

impl Table {
    fn play(&mut self, played: Move, text: String) -> Step {
        let (before, mut events) = (self.piles.clone(), Vec::new());
        let target = match (played.from, played.to) {
            (Place::Column(from), Place::Discard) => {
                self.position.columns()[from as usize].top().map(|card| self.take_home_for(card))
            }
            _ => (played != Move::DEAL).then(|| self.index_of(played.to)),
        };
        self.position.play_observed(played, |event| events.push(event)).expect("a win has been replayed");
        let moving = match target {
            Some(target) => self.carry(self.index_of(played.from), target, played.count as usize),
            None => {
                let dealt = before[STOCK].cards.len() - self.position.stock().len();
                (0..dealt).flat_map(|column| self.carry(STOCK, self.first_column + column, 1)).collect()
            }
        };
        for event in events {
            if let Event::SuitLeft { column, king } = event {
                let (home, suit) = (self.take_home_for(king), self.position.rules().ranks() as usize);
                self.carry(self.first_column + column, home, suit);
            }
        }
        self.piles[STOCK].down = face_down_in_stock(&self.position);
        for (pile, column) in self.piles[self.first_column..].iter_mut().zip(self.position.columns()) {
            pile.down = column.face_down;
        }
        let changes = self.piles.iter().cloned().enumerate().filter(|(place, pile)| *pile != before[*place]).collect();
        Step { text, moving, target, changes }
    }

    fn index_of(&self, place: Place) -> usize {
        match place {
            Place::Column(index) => self.first_column + index as usize,
            Place::Foundation(index) => FIRST_HOME + index as usize,
            _ => STOCK,
        }
    }

    /// A single card goes onto the one below it. An ace, or a whole suit, takes the next empty home.
    fn take_home_for(&mut self, card: Card) -> usize {
        let is_below = |top: &Card| top.suit() == card.suit() && top.rank().number() + 1 == card.rank().number();
        let home = self.tops.iter().position(is_below).unwrap_or(self.tops.len());
        self.tops.resize(self.tops.len().max(home + 1), card);
        self.tops[home] = card;
        FIRST_HOME + home
    }

    fn carry(&mut self, from: usize, to: usize, count: usize) -> Vec<usize> {
        let source = &mut self.piles[from].cards;
        let mut cards = source.split_off(source.len() - count);
        if to < self.first_column {
            // A suit that has left shows its king.
            cards.reverse();
        }
        self.piles[to].cards.extend(&cards);
        cards
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_card_goes_to_the_home_that_shows_the_one_below_it() {
        let text = "game: spider\nrules: discard=cards ranks=3 columns=1\nfoundations: 2S\n1: 3H 3S 2H AH";
        let deal = Deal::Known(text.parse().unwrap());
        let moves = [Move { from: Place::Column(0), to: Place::Discard, count: 1 }; 4];
        let page = Page { title: String::new(), verdict: String::new(), deal: &deal, moves: &moves, marked: &[] };
        let story = Story::of(&page);
        let heights: Vec<usize> = story.piles.iter().map(|pile| pile.cards.len()).collect();
        assert_eq!(heights, [0, 1, 0, 4]);
        let targets: Vec<usize> = story.steps.iter().filter_map(|step| step.target).collect();
        assert_eq!(targets, [2, 2, 1, 2]);
    }
}
