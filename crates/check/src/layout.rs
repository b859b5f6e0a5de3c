//! Creepy Crawly as events that happen once, and what some of them tell about where the cards lie.
//!
//! A card other than a king can only go onto its target, the next card up, and then stays there until the suit leaves.
//! A king can only go to the floor of a column. So a card lies where it began, or where its event put it.

use serde::{Deserialize, Serialize};

use winnable_core::cards::Card;
use winnable_core::position::Position;
use winnable_core::rules::Discard;

/// Below 52, that a card has moved: 13 times its suit, plus its rank, less 1. A king that leaves with its suit has
/// moved. From 52 to 55, that a suit has left. 56, that the stock has been dealt.
pub type Event = u8;
pub const CARDS: Event = 52;
pub const DEALT: Event = 56;

pub fn moved(card: Card) -> Event {
    card.suit().map_or(0, |suit| 13 * suit as u8) + card.rank().number() as u8 - 1
}

pub const fn suit_left(card: Event) -> Event {
    CARDS + card / 13
}

pub const fn has(events: u64, event: Event) -> bool {
    events >> event & 1 == 1
}

/// What a card lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Base {
    Floor,
    Card(Event),
}

/// Some facts about a moment in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern {
    /// Events that have happened, a bit each.
    pub past: u64,
    /// Events that have not.
    pub future: u64,
    /// For each column, that the stock has been dealt, and what it landed on there.
    pub landed: [Option<Base>; 13],
}

impl Pattern {
    pub fn implies(&self, other: &Pattern) -> bool {
        (other.past & !self.past, other.future & !self.future) == (0, 0)
            && other.landed.iter().zip(self.landed).all(|(&theirs, ours)| theirs.is_none() || theirs == ours)
    }
}

/// Where the cards began.
pub struct Start {
    /// All that is true at first. Its events are those of this deal, and every win has them all.
    pub facts: Pattern,
    pub stock: Vec<Event>,
    /// The first card of each column.
    pub feet: Vec<Option<Event>>,
    pub kings: Vec<Event>,
    /// How far a king is above its ace.
    pub span: u8,
    pub suits_leave_unaided: bool,
    pub suits_stay: bool,
    /// The deal, and the moves of all cards but kings.
    pub before_the_end: u64,
    face_down: u64,
    base: [Option<Base>; CARDS as usize],
    cover: [Option<Event>; CARDS as usize],
}

impl Start {
    pub fn new(position: &Position) -> Start {
        let stock: Vec<Event> = position.stock().iter().copied().map(moved).collect();
        let span = position.rules().ranks() as u8 - 1;
        let mut events = stock.iter().fold(1 << DEALT, |events, card| events | 1 << card);
        let (mut past, mut face_down) = (u64::from(stock.is_empty()) << DEALT, 0);
        let (mut base, mut cover) = ([None; CARDS as usize], [None; CARDS as usize]);
        for column in position.columns() {
            let mut under = None;
            for (height, card) in column.cards.iter().copied().map(moved).enumerate() {
                events |= 1 << card;
                face_down |= u64::from(height < column.face_down) << card;
                past |= u64::from(card % 13 != span && under == Some(card + 1) && height > column.face_down) << card;
                base[usize::from(card)] = Some(under.map_or(Base::Floor, Base::Card));
                if let Some(under) = under.replace(card) {
                    cover[usize::from(under)] = Some(card);
                }
            }
        }
        let kings: Vec<Event> = (0..4).map(|suit| 13 * suit + span).filter(|&king| has(events, king)).collect();
        let future = kings.iter().fold(events, |events, &king| events | 1 << suit_left(king)) & !past;
        let feet = position.columns().iter().map(|column| column.cards.first().copied().map(moved)).collect();
        Start {
            before_the_end: kings.iter().fold(events, |events, king| events & !(1 << king)),
            facts: Pattern { past, future, ..Pattern::default() },
            stock,
            feet,
            kings,
            span,
            suits_leave_unaided: position.rules().discard() == Discard::Auto,
            suits_stay: position.rules().discard() == Discard::Never,
            face_down,
            base,
            cover,
        }
    }

    pub fn lacks_columns(&self) -> bool {
        self.feet.len() < self.kings.len()
    }

    pub fn is_king(&self, event: Event) -> bool {
        self.kings.contains(&event)
    }
}

/// What is certain at every moment that matches a pattern.
pub struct Known<'a> {
    pub start: &'a Start,
    pub pattern: &'a Pattern,
}

impl Known<'_> {
    pub fn is_past(&self, event: Event) -> bool {
        has(self.pattern.past, event)
    }

    pub fn is_future(&self, event: Event) -> bool {
        has(self.pattern.future, event)
    }

    pub fn is_in_stock(&self, card: Event) -> bool {
        self.is_future(DEALT) && self.start.stock.contains(&card)
    }

    pub fn is_face_down(&self, card: Event) -> bool {
        has(self.start.face_down, card) && self.start.cover[usize::from(card)].is_some_and(|on| self.is_future(on))
    }

    /// What a card lies on, if it is on the table.
    pub fn base(&self, card: Event) -> Option<Base> {
        let landed = || self.pattern.landed[self.start.stock.iter().position(|&dealt| dealt == card)?];
        let first = self.start.base.get(usize::from(card))?.or_else(landed);
        match self.start.is_king(card) {
            true if self.is_past(card) || first == Some(Base::Floor) => Some(Base::Floor),
            false if self.is_past(card) => Some(Base::Card(card + 1)),
            _ => first.filter(|_| self.is_future(card)),
        }
    }

    /// A card that lies on this one, if this one is on the table.
    pub fn cover(&self, card: Event) -> Option<Event> {
        let others = [self.start.cover[usize::from(card)], card.checked_sub(1)];
        let mut candidates = others.into_iter().flatten().chain(self.start.stock.iter().copied());
        candidates.find(|&on| self.base(on) == Some(Base::Card(card)))
    }

    /// The open card of the column that holds this card. Only for moments before the deal.
    pub fn top(&self, card: Event) -> Option<Event> {
        let top = std::iter::successors(Some(card), |&card| self.cover(card)).take(CARDS.into()).last()?;
        let first_cover_left = self.start.cover[usize::from(top)].is_none_or(|on| self.is_past(on));
        let none_came = top % 13 == 0 || self.is_future(top - 1) || self.is_in_stock(top - 1);
        (first_cover_left && none_came && self.cover(top).is_none()).then_some(top)
    }

    /// Whether `card` lies somewhere above `low` in one column.
    pub fn lies_above(&self, card: Event, low: Event) -> bool {
        let under = |&card: &Event| if let Some(Base::Card(under)) = self.base(card) { Some(under) } else { None };
        std::iter::successors(under(&card), under).take(CARDS.into()).any(|under| under == low)
    }

    /// No more columns than this are empty.
    pub fn most_spaces(&self) -> usize {
        let stays = |card| self.is_future(card) || self.start.is_king(card) && self.is_future(suit_left(card));
        let taken = (0..CARDS).filter(|&card| stays(card) && self.base(card) == Some(Base::Floor)).count();
        self.start.feet.len().saturating_sub(taken)
    }
}
