//! Ranks, suits and cards.

use std::fmt;
use std::str::FromStr;

use super::text::ParseError;
use crate::serde_as_text;

serde_as_text!(Rank, Suit, Card);

/// A card's rank, counted from the ace at 1. Generalised games go far above 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u32);

impl Rank {
    /// The highest rank of any game.
    pub const MAX: u32 = 1 << 24;

    /// In place of a rank: the top of a foundation of Calculation that has no cards, as it can under
    /// `between-foundations=yes`. Its number is 0, it displays as `-`, and no card has it.
    pub const EMPTY: Rank = Rank(0);

    /// The rank with this number, if it is from 1 to [`Rank::MAX`].
    pub const fn new(number: u32) -> Option<Rank> {
        if number >= 1 && number <= Rank::MAX { Some(Rank(number)) } else { None }
    }

    /// For a number that is in range by construction.
    pub const fn of(number: u32) -> Rank {
        Rank::new(number).expect("a rank from 1 to Rank::MAX")
    }

    /// 1 for an ace, 13 for a king.
    pub const fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match "-A23456789TJQK".get(self.0 as usize..=self.0 as usize) {
            Some(letter) => f.write_str(letter),
            None => write!(f, "{}", self.0),
        }
    }
}

/// Reads `A`, `T`, `J`, `Q` or `K` in either case, or a number.
impl FromStr for Rank {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Rank, ParseError> {
        let letters = [("A", 1), ("T", 10), ("J", 11), ("Q", 12), ("K", 13)];
        let named = letters.into_iter().find(|(letter, _)| letter.eq_ignore_ascii_case(word));
        let number = named.map(|(_, number)| number).or_else(|| word.parse().ok());
        number.and_then(Rank::new).ok_or_else(|| ParseError::new(word, "a rank, such as 7, T or K"))
    }
}

/// The four suits, in the order in which numbered deals use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Clubs,
    Spades,
    Hearts,
    Diamonds,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];

    /// `C`, `S`, `H` or `D`.
    pub const fn letter(self) -> char {
        ['C', 'S', 'H', 'D'][self as usize]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// Reads a suit's letter, in either case.
impl FromStr for Suit {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Suit, ParseError> {
        let letter = word.parse::<char>().ok().map(|letter| letter.to_ascii_uppercase());
        let suit = Suit::ALL.into_iter().find(|suit| Some(suit.letter()) == letter);
        suit.ok_or_else(|| ParseError::new(word, "a suit: C, S, H or D"))
    }
}

/// A rank and, except in Calculation, a suit.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::{Card, Rank, Suit};
/// let ten = Rank::new(10).unwrap();
/// assert_eq!(Card::new(ten, Suit::Hearts).to_string(), "TH");
/// assert_eq!(Card::suitless(ten).to_string(), "T");
/// assert_eq!("10h".parse(), Ok(Card::new(ten, Suit::Hearts)));
/// ```
//  bit 30..28: suit, or 4 for none | bit 27..0: rank. Within a suit, the next higher card is the next number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u32);

impl Card {
    const SUIT_SHIFT: u32 = 28;

    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card((suit as u32) << Card::SUIT_SHIFT | rank.0)
    }

    /// A card of Calculation, where suits play no part.
    pub const fn suitless(rank: Rank) -> Card {
        Card(4 << Card::SUIT_SHIFT | rank.0)
    }

    /// The card so many ranks higher, which must exist.
    pub(crate) const fn raised(self, ranks: u32) -> Card {
        Card(self.0 + ranks)
    }

    pub const fn rank(self) -> Rank {
        Rank(self.0 & ((1 << Card::SUIT_SHIFT) - 1))
    }

    pub fn suit(self) -> Option<Suit> {
        Suit::ALL.get(usize::from(self.suit_index())).copied()
    }

    /// The suit's place in [`Suit::ALL`], or 4 for none.
    pub const fn suit_index(self) -> u8 {
        (self.0 >> Card::SUIT_SHIFT) as u8
    }

    /// Whether `higher` is the next card up in this card's suit.
    pub const fn is_just_below(self, higher: Card) -> bool {
        self.0 + 1 == higher.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rank().fmt(f)?;
        self.suit().map_or(Ok(()), |suit| suit.fmt(f))
    }
}

/// Reads a rank and then a suit, or a rank alone. [`read_card`](crate::formats::read_card) takes more spellings, and
/// checks the card against a game's rules.
impl FromStr for Card {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Card, ParseError> {
        let suited = word.split_at_checked(word.len().saturating_sub(1));
        let suited = suited.and_then(|(rank, suit)| Some(Card::new(rank.parse().ok()?, suit.parse().ok()?)));
        let card = suited.or_else(|| word.parse().ok().map(Card::suitless));
        card.ok_or_else(|| ParseError::new(word, "a card, such as 7H, TS or KD"))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
