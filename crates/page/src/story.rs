//! A deal and its moves, as the data that `table.js` draws. Its types are described at the top of that file.

use serde::Serialize;
use winnable_core::{Card, Deal, DealId, Discard, Event, Move, Place, Position, Rank, Slot, Suit};

#[derive(Serialize)]
pub struct Story {
    /// `None` is an unseen card.
    cards: Vec<Option<Card>>,
    places: Vec<Spot>,
    /// Before any move.
    piles: Vec<Pile>,
    steps: Vec<Step>,
    /// How many cards of the stock are dealt at a time.
    row: usize,
    /// After the last move.
    #[serde(skip)]
    end: Vec<Pile>,
}

/// The king of each whole suit that has left the table. Where another program chose other suits than our deals have,
/// or the deck is not a real one, that cannot be told.
pub fn finished_suits(deal: &Deal) -> Vec<Card> {
    let (position, rules) = (deal.stand_in(), deal.rules());
    let Some(king) = Rank::new(rules.ranks()).filter(|_| rules.has_suits() && rules.deck_size() <= 104) else {
        return Vec::new();
    };
    let gone = |opening: Position| {
        let copies = |suit| Some(vec![suit; opening.copies_of(suit).checked_sub(position.copies_of(suit))?]);
        Suit::ALL.into_iter().map(copies).collect::<Option<Vec<_>>>()
    };
    let suits = match deal {
        Deal::Partial(partial) => partial.discarded().to_vec(),
        Deal::Known(_) => DealId::from(1).deal(*rules).ok().and_then(gone).unwrap_or_default().concat(),
    };
    suits.into_iter().map(|suit| Card::new(king, suit)).collect()
}

/// A place on the table. They come in this order: any stock, the foundations, the columns.
#[derive(Serialize)]
struct Spot {
    kind: &'static str,
    /// What words call it.
    name: String,
    /// What moves call it. All the foundations that take suits have the same.
    id: Place,
}

/// Indices into the story's cards, the most buried first.
#[derive(Clone, Default, PartialEq, Serialize)]
struct Pile {
    cards: Vec<usize>,
    down: usize,
    /// The card that a counting foundation takes next.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<Card>,
}

#[derive(Serialize)]
struct Step {
    text: String,
    moving: Vec<usize>,
    target: Option<usize>,
    changes: Vec<(usize, Pile)>,
}

impl Story {
    /// The moves must be legal. The last may show an unseen card, which stays unnamed.
    pub fn of(deal: &Deal, moves: &[Move]) -> Story {
        let (position, rules) = (deal.stand_in(), deal.rules());
        let (cards, places, piles, steps, end) = Default::default();
        let row = if rules.draws_singly() { 1 } else { rules.columns() };
        let mut story = Story { cards, places, piles, steps, row, end };
        if !position.stock().is_empty() {
            let stock = (0..position.stock().len()).rev().map(|index| deal.card(Slot::Stock(index)));
            story.add("stock", "the stock".to_owned(), Place::Stock, stock);
        }
        for (index, &top) in (0..).zip(position.foundations()) {
            let name = format!("foundation {}", index + 1);
            // What lies under the top card is needed only if it can come to light.
            let under = |&rank: &Rank| {
                rules.variant().between_foundations.then(|| rules.before_on_foundation(index as usize, rank))
            };
            let ranks: Vec<Rank> =
                std::iter::successors(Some(top), under).take_while(|&rank| rank != Rank::EMPTY).collect();
            story.add(
                "foundation",
                name,
                Place::Foundation(index),
                ranks.into_iter().rev().map(Card::suitless).map(Some),
            );
        }
        let tops = [finished_suits(deal), position.unfinished_foundations()].concat();
        if rules.has_suits() && rules.discard() != Discard::Never {
            let built: usize = tops.iter().map(|top| top.rank().number() as usize).sum();
            for index in 0..(position.cards_left() + built) / rules.ranks() as usize {
                story.add("foundation", "a foundation".to_owned(), Place::Discard, tops.get(index).copied().map(Some));
            }
        }
        for (column, pile) in position.columns().iter().enumerate() {
            let cards = (0..pile.cards.len()).map(|depth| deal.card(Slot::Column { column, depth }));
            story.add("column", format!("{} {}", rules.column_noun(), column + 1), Place::Column(column as u32), cards);
        }

        let mut position = position.clone();
        story.update(&position);
        story.piles = story.end.clone();
        let mut tops = tops;
        story.steps = moves.iter().map(|&played| story.play(&mut position, &mut tops, played)).collect();
        story
    }

    /// The index of the card that lies in a slot after the last move.
    pub fn card_at_end(&self, slot: Slot) -> Option<usize> {
        self.slots(&self.end).find(|it| it.0 == slot).map(|it| it.1)
    }

    /// Each slot of the deal before any move, with the index of its card.
    pub fn slots_at_start(&self) -> impl Iterator<Item = (Slot, usize)> {
        self.slots(&self.piles)
    }

    fn slots<'a>(&'a self, piles: &'a [Pile]) -> impl Iterator<Item = (Slot, usize)> {
        self.places.iter().zip(piles).flat_map(|(spot, Pile { cards, .. })| {
            cards.iter().enumerate().filter_map(move |(depth, &card)| match spot.id {
                Place::Stock => Some((Slot::Stock(cards.len() - 1 - depth), card)),
                Place::Column(column) => Some((Slot::Column { column: column as usize, depth }, card)),
                _ => None,
            })
        })
    }

    fn add(&mut self, kind: &'static str, name: String, id: Place, cards: impl IntoIterator<Item = Option<Card>>) {
        let first = self.cards.len();
        self.cards.extend(cards);
        self.places.push(Spot { kind, name, id });
        self.end.push(Pile { cards: (first..self.cards.len()).collect(), ..Pile::default() });
    }

    fn index_of(&self, place: Place) -> usize {
        self.places.iter().position(|spot| spot.id == place).expect("a legal move names places that exist")
    }

    /// Turns the cards as they lie in this position, and notes what the foundations need.
    fn update(&mut self, position: &Position) {
        let rules = *position.rules();
        for (pile, spot) in self.end.iter_mut().zip(&self.places) {
            match spot.id {
                Place::Stock => pile.down = pile.cards.len().saturating_sub(rules.draws_singly().into()),
                Place::Column(index) => pile.down = position.columns()[index as usize].face_down,
                Place::Foundation(index) => {
                    let top = position.foundations()[index as usize];
                    pile.needs = rules.next_on_foundation(index as usize, top).map(Card::suitless);
                }
                _ => {}
            }
        }
    }

    /// Moves the page's cards as the plain rules move the position's. `tops` has the card by which each foundation of
    /// a suit was last added to.
    fn play(&mut self, position: &mut Position, tops: &mut Vec<Card>, played: Move) -> Step {
        let (before, from, mut events) = (self.end.clone(), self.index_of(played.from), Vec::new());
        let target = match (played.from, played.to) {
            (Place::Column(from), Place::Discard) => {
                position.columns()[from as usize].top().map(|card| self.foundation_for(card, tops))
            }
            _ => (played != Move::DEAL).then(|| self.index_of(played.to)),
        };
        let text = target.map_or("Deal from the stock".to_owned(), |target| self.tell(position, from, target, played));
        position.play_observed(played, |event| events.push(event)).expect("the move is legal");
        let first_column = self.index_of(Place::Column(0));
        let moving = match target {
            Some(target) => self.carry(from, target, played.count as usize),
            None => {
                let dealt = before[from].cards.len() - position.stock().len();
                (0..dealt).flat_map(|column| self.carry(from, first_column + column, 1)).collect()
            }
        };
        // An unseen card is played as a guess, which must not be seen to complete a suit.
        let is_guess = moving.iter().any(|&card| self.cards[card].is_none());
        for event in events.into_iter().filter(|_| !is_guess) {
            if let Event::SuitLeft { column, king } = event {
                let foundation = self.foundation_for(king, tops);
                self.carry(first_column + column, foundation, position.rules().ranks() as usize);
            }
        }
        self.update(position);
        if is_guess {
            (first_column..before.len()).for_each(|place| self.end[place].down = before[place].down);
        }
        let changes = self.end.iter().cloned().enumerate().filter(|(place, pile)| *pile != before[*place]).collect();
        Step { text, moving, target, changes }
    }

    /// `7H and 2 more from column 3 to 8H in column 6`
    fn tell(&self, position: &Position, from: usize, to: usize, played: Move) -> String {
        let name = |id: &usize| self.cards[*id].map_or("The next card".to_owned(), |card| card.to_string());
        let first = self.end[from].cards.iter().nth_back(played.count as usize - 1).map(name).unwrap_or_default();
        let more = if played.count > 1 { format!(" and {} more", played.count - 1) } else { String::new() };
        let onto = match self.end[to].cards.last() {
            _ if position.rules().has_waste_piles() || played.to == Place::Discard => String::new(),
            Some(top) => format!("{} in ", name(top)),
            None => "empty ".to_owned(),
        };
        format!("{first}{more} from {} to {onto}{}", self.places[from].name, self.places[to].name)
    }

    /// A single card goes onto the one below it. An ace, or a whole suit, takes the next empty foundation.
    fn foundation_for(&self, card: Card, tops: &mut Vec<Card>) -> usize {
        let is_below = |top: &Card| top.suit() == card.suit() && top.rank().number() + 1 == card.rank().number();
        let index = tops.iter().position(is_below).unwrap_or(tops.len());
        tops.resize(tops.len().max(index + 1), card);
        tops[index] = card;
        self.index_of(Place::Discard) + index
    }

    fn carry(&mut self, from: usize, to: usize, count: usize) -> Vec<usize> {
        let source = &mut self.end[from].cards;
        let moving = source.split_off(source.len() - count);
        if self.places[to].id == Place::Discard {
            // A suit that has left shows its king.
            self.end[to].cards.extend(moving.iter().rev());
        } else {
            self.end[to].cards.extend(&moving);
        }
        moving
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_card_goes_to_the_foundation_that_shows_the_one_below_it() {
        let text = "game: spider\nrules: discard=cards ranks=3 columns=1\nfoundations: 2S\n1: 3H 3S 2H AH";
        let moves = [Move { from: Place::Column(0), to: Place::Discard, count: 1 }; 4];
        let story = Story::of(&text.parse().unwrap(), &moves);
        let heights: Vec<usize> = story.piles.iter().map(|pile| pile.cards.len()).collect();
        assert_eq!(heights[heights.len() - 3..], [1, 0, 4]);
        let targets: Vec<usize> = story.steps.iter().filter_map(|step| step.target).collect();
        let begun = heights.len() - 3;
        assert_eq!(targets, [begun + 1, begun + 1, begun, begun + 1]);
    }

    #[test]
    fn a_dealt_card_that_has_no_name_completes_no_suit() {
        let text = "game: spider\nrules: suits=2 ranks=2 columns=2 decks=1\ndiscarded: S H\nstock: ?? ??\n1: 2S\n2: 2H";
        let story = Story::of(&text.parse().unwrap(), &[Move::DEAL]);
        let heights: Vec<usize> = story.end.iter().map(|pile| pile.cards.len()).collect();
        assert_eq!(heights, [0, 1, 1, 0, 0, 2, 2]);
    }
}
