//! Cards as someone laid them out, and the checks that make them a position.

use std::fmt;

use super::{Column, Position};
use crate::cards::{Card, Rank, Suit};
use crate::rules::{Discard, FoundationKind, Rules, Stock};

/// A message lists no more wrong cards than this.
const MOST_CARDS_NAMED: usize = 20;

/// An arrangement of cards that nothing has checked yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    pub rules: Rules,
    /// In dealing order.
    pub stock: Vec<Card>,
    pub columns: Vec<Column>,
    /// The top rank of each of Calculation's foundations.
    pub foundations: Vec<Rank>,
}

/// Why a layout is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidLayout {
    #[error("there are {found} columns where the rules have {wanted}")]
    ColumnCount { found: usize, wanted: usize },
    #[error("there are more than {} cards", Position::MAX_CARDS)]
    TooManyCards,
    #[error("{card} is not a card of this game: {why}")]
    ForeignCard { card: Card, why: String },
    /// Each list names a card once for every copy that is lacking or too many, and is cut short if very long.
    #[error("{}", WrongCards(missing, extra))]
    WrongCards { missing: Vec<Card>, extra: Vec<Card> },
    #[error("the cards are of {found} suits where the rules have {allowed}")]
    TooManySuits { found: usize, allowed: usize },
    #[error("the stock has {found} cards, but is dealt once, onto {columns} columns")]
    StockTooLong { found: usize, columns: usize },
    #[error("column {} has more cards face down than it can have", column + 1)]
    FaceDown { column: usize },
    #[error("there are {found} foundations where there can be {least} to {most}")]
    FoundationCount { found: usize, least: usize, most: usize },
    #[error("foundation {} is empty, which it can be only under between-foundations=yes", foundation + 1)]
    EmptyFoundation { foundation: usize },
}

struct WrongCards<'a>(&'a [Card], &'a [Card]);

impl fmt::Display for WrongCards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the cards do not add up")?;
        for (label, cards) in [("missing", self.0), ("doubled or extra", self.1)] {
            if !cards.is_empty() {
                let names: Vec<_> = cards.iter().take(MOST_CARDS_NAMED).map(Card::to_string).collect();
                let more = if cards.len() > MOST_CARDS_NAMED { " and more" } else { "" };
                write!(f, "; {label}: {}{more}", names.join(" "))?;
            }
        }
        Ok(())
    }
}

impl Layout {
    /// The rules' number of columns, and no cards.
    pub fn new(rules: Rules) -> Layout {
        Layout {
            rules,
            stock: Vec::new(),
            columns: std::iter::repeat_with(Column::default).take(rules.columns()).collect(),
            foundations: Vec::new(),
        }
    }

    /// Checks that the rules allow this layout, then turns up exposed cards and lets whole suits leave.
    pub fn validate(self) -> Result<Position, InvalidLayout> {
        self.check_shape()?;
        self.check_each_card()?;
        match self.rules.family().play().foundations {
            FoundationKind::Counting => self.check_foundations_want_the_cards()?,
            FoundationKind::Suits { .. } if self.rules.discard() == Discard::Cards => {
                self.check_low_cards_left_first()?
            }
            FoundationKind::Suits { .. } => self.check_whole_suits(&[])?,
        }
        Ok(self.trust())
    }

    /// As [`Layout::validate`], but no card is taken to be on a foundation unless one of these `tops` says so.
    pub(crate) fn validate_with_foundations(self, tops: &[Card]) -> Result<Position, InvalidLayout> {
        if self.rules.discard() != Discard::Cards {
            return self.validate();
        }
        self.check_shape()?;
        self.check_each_card()?;
        self.check_whole_suits(tops)?;
        Ok(self.trust())
    }

    /// For a layout that is valid by construction.
    pub(crate) fn trust(self) -> Position {
        let Layout { rules, stock, mut columns, foundations } = self;
        for (index, column) in columns.iter_mut().enumerate() {
            column.settle(index, &rules, &mut |_| ());
        }
        Position { rules, stock: stock.into(), dealt: 0, columns, foundations }
    }

    fn cards(&self) -> impl Iterator<Item = Card> {
        self.stock.iter().chain(self.columns.iter().flat_map(|column| &column.cards)).copied()
    }

    fn check_shape(&self) -> Result<(), InvalidLayout> {
        let columns = self.rules.columns();
        if self.columns.len() != columns {
            return Err(InvalidLayout::ColumnCount { found: self.columns.len(), wanted: columns });
        }
        if self.cards().count() > Position::MAX_CARDS {
            return Err(InvalidLayout::TooManyCards);
        }
        if self.rules.family().play().stock == Stock::OneRow && self.stock.len() > columns {
            return Err(InvalidLayout::StockTooLong { found: self.stock.len(), columns });
        }
        let all_face_up = self.rules.has_waste_piles() || self.rules.all_face_up();
        let may_be_down = |column: &Column| if all_face_up { 0 } else { column.cards.len() };
        if let Some(column) = self.columns.iter().position(|column| column.face_down > may_be_down(column)) {
            return Err(InvalidLayout::FaceDown { column });
        }
        let (least, most) =
            if self.rules.has_counting_foundations() { (1, self.rules.ranks() as usize - 1) } else { (0, 0) };
        if !(least..=most).contains(&self.foundations.len()) {
            return Err(InvalidLayout::FoundationCount { found: self.foundations.len(), least, most });
        }
        Ok(())
    }

    fn check_each_card(&self) -> Result<(), InvalidLayout> {
        let suited = self.rules.has_suits();
        let may_be_empty = self.rules.variant().between_foundations;
        if let Some(foundation) = self.foundations.iter().position(|&top| top == Rank::EMPTY && !may_be_empty) {
            return Err(InvalidLayout::EmptyFoundation { foundation });
        }
        let tops = self.foundations.iter().filter(|&&top| top != Rank::EMPTY).map(|&top| Card::suitless(top));
        for card in self.cards().chain(tops) {
            let why = if !(1..=self.rules.ranks()).contains(&card.rank().number()) {
                format!("there are {} ranks", self.rules.ranks())
            } else if card.suit().is_some() != suited {
                if suited { "it has no suit" } else { "it has a suit" }.to_owned()
            } else {
                continue;
            };
            return Err(InvalidLayout::ForeignCard { card, why });
        }
        Ok(())
    }

    /// How many cards of each rank, the ace first, this suit has.
    pub(super) fn copies_by_rank(&self, suit: Option<Suit>) -> Vec<u32> {
        let mut copies = vec![0; self.rules.ranks() as usize];
        for card in self.cards().filter(|card| card.suit() == suit) {
            copies[card.rank().number() as usize - 1] += 1;
        }
        copies
    }

    /// How many cards of each rank this suit has on the foundations with these tops.
    fn copies_on_foundations(&self, suit: Suit, tops: &[Card]) -> Vec<u32> {
        let mut copies = vec![0; self.rules.ranks() as usize];
        for top in tops.iter().filter(|top| top.suit() == Some(suit)) {
            copies[top.rank().number() as usize - 1] += 1;
        }
        (1..copies.len()).rev().for_each(|index| copies[index - 1] += copies[index]);
        copies
    }

    /// The cards of the foundations with these `tops` count too.
    fn check_whole_suits(&self, tops: &[Card]) -> Result<(), InvalidLayout> {
        let (mut difference, mut suits) = (Difference::default(), 0);
        let are_distinct = self.rules.family().play().foundations == FoundationKind::Suits { distinct: true };
        for suit in Suit::ALL {
            let mut held = self.copies_by_rank(Some(suit));
            let begun = tops.iter().filter(|top| top.suit() == Some(suit)).count() as u32;
            if begun > 0 {
                held.iter_mut().zip(self.copies_on_foundations(suit, tops)).for_each(|(held, built)| *held += built);
            }
            let mut sorted = held.clone();
            // The median is the number of whole suits that the fewest corrections lead to.
            let median = *sorted.select_nth_unstable(held.len() / 2).1;
            let wanted = if are_distinct { median.min(1) } else { median.max(begun) };
            suits += usize::from(wanted > 0);
            for (rank, &copies) in (1..).zip(&held) {
                difference.note(Card::new(Rank::of(rank), suit), copies, wanted);
            }
        }
        difference.into_result()?;
        self.check_suit_count(suits)
    }

    /// Foundations are built from the ace, so no card has fewer copies left than the one below it.
    fn check_low_cards_left_first(&self) -> Result<(), InvalidLayout> {
        let (mut difference, mut suits) = (Difference::default(), 0);
        for suit in Suit::ALL {
            let mut wanted = 0;
            for (rank, copies) in (1..).zip(self.copies_by_rank(Some(suit))) {
                wanted = copies.max(wanted);
                difference.note(Card::new(Rank::of(rank), suit), copies, wanted);
            }
            suits += usize::from(wanted > 0);
        }
        difference.into_result()?;
        self.check_suit_count(suits)
    }

    fn check_suit_count(&self, suits: usize) -> Result<(), InvalidLayout> {
        if suits > self.rules.suits() {
            return Err(InvalidLayout::TooManySuits { found: suits, allowed: self.rules.suits() });
        }
        Ok(())
    }

    fn check_foundations_want_the_cards(&self) -> Result<(), InvalidLayout> {
        let (mut wanted, mut total) = (vec![0; self.rules.ranks() as usize], 0);
        for (foundation, mut top) in self.foundations.iter().copied().enumerate() {
            while let Some(next) = self.rules.next_on_foundation(foundation, top) {
                wanted[next.number() as usize - 1] += 1;
                top = next;
                total += 1;
            }
            if total > Position::MAX_CARDS {
                return Err(InvalidLayout::TooManyCards);
            }
        }
        let mut difference = Difference::default();
        for (rank, (held, wanted)) in (1..).zip(self.copies_by_rank(None).into_iter().zip(wanted)) {
            difference.note(Card::suitless(Rank::of(rank)), held, wanted);
        }
        difference.into_result()
    }
}

#[derive(Default)]
struct Difference {
    missing: Vec<Card>,
    extra: Vec<Card>,
}

impl Difference {
    fn note(&mut self, card: Card, held: u32, wanted: u32) {
        let list = if held < wanted { &mut self.missing } else { &mut self.extra };
        let room = MOST_CARDS_NAMED + 1 - list.len();
        list.extend(std::iter::repeat_n(card, room.min(held.abs_diff(wanted) as usize)));
    }

    fn into_result(self) -> Result<(), InvalidLayout> {
        if self.missing.is_empty() && self.extra.is_empty() {
            return Ok(());
        }
        Err(InvalidLayout::WrongCards { missing: self.missing, extra: self.extra })
    }
}
