//! The spellings of one card.

use super::prose::runs_cards_together;
use crate::cards::{Card, Rank, Suit};
use crate::formats::{ReadError, encoding};
use crate::rules::Rules;

/// Reads one card of a game, in any spelling that deal text allows. Calculation's cards lose their suit.
pub fn read_card(word: &str, rules: &Rules) -> Result<Card, ReadError> {
    let word: String = word.trim().chars().filter_map(encoding::plain).collect();
    card(&word, rules)
}

pub(in crate::formats) fn card(word: &str, rules: &Rules) -> Result<Card, ReadError> {
    match card_or_rank(word, rules)? {
        card if card.suit().is_some() || !rules.has_suits() => Ok(card),
        _ => Err(ReadError::about(word, "this card has no suit; write C, S, H or D next to its rank")),
    }
}

/// As [`card`], but a bare rank is a card with no suit.
pub(super) fn card_or_rank(word: &str, rules: &Rules) -> Result<Card, ReadError> {
    let refuse = |cause: &str| Err(ReadError::about(word, cause));
    let Some((rank, suit)) = picture(word).or_else(|| rank_and_suit(word, rules)) else {
        return refuse(match rules.has_suits() {
            false => "not a card; write a rank, such as 7, T or K",
            true if runs_cards_together(word) => "not a card; write cards such as 7H, with a space between them",
            true => "not a card; write a rank and a suit, such as 7H, TS or KD",
        });
    };
    if rank.number() > rules.ranks() {
        return refuse(&format!("not a card of this game, which has {} ranks", rules.ranks()));
    }
    Ok(suit.filter(|_| rules.has_suits()).map_or(Card::suitless(rank), |suit| Card::new(rank, suit)))
}

fn rank_and_suit(word: &str, rules: &Rules) -> Option<(Rank, Option<Suit>)> {
    let (first, last) = (word.chars().next()?, word.chars().next_back()?);
    let (name, suit) = match (suit(first), suit(last)) {
        (_, Some(suit)) => (&word[..word.len() - last.len_utf8()], Some(suit)),
        (Some(suit), _) => (&word[first.len_utf8()..], Some(suit)),
        _ => (word, None),
    };
    let number = match name.as_bytes() {
        [b'A' | b'a'] => 1,
        [b'T' | b't'] => 10,
        [b'0'] if rules.ranks() <= 13 => 10,
        [b'J' | b'j'] => 11,
        [b'Q' | b'q'] => 12,
        [b'K' | b'k'] => 13,
        [b'1'..=b'9', ..] => name.parse().ok()?,
        _ => return None,
    };
    Some((Rank::new(number)?, suit))
}

/// A rank by its name, in either case.
pub(in crate::formats) fn rank_named(name: &str) -> Option<Rank> {
    let names = "ace two three four five six seven eight nine ten jack queen king".split(' ');
    (1..).zip(names).find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(number, _)| Rank::of(number))
}

/// A suit by its letter, its symbol or its name.
pub(in crate::formats) fn suit_named(word: &str) -> Option<Suit> {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let is_name = ["club", "spade", "heart", "diamond"].iter().any(|name| name.eq_ignore_ascii_case(singular));
    word.chars().next().filter(|first| is_name || first.len_utf8() == word.len()).and_then(suit)
}

fn suit(symbol: char) -> Option<Suit> {
    match symbol {
        'C' | 'c' | '♣' | '♧' => Some(Suit::Clubs),
        'S' | 's' | '♠' | '♤' => Some(Suit::Spades),
        'H' | 'h' | '♥' | '♡' | '❤' => Some(Suit::Hearts),
        'D' | 'd' | '♦' | '♢' => Some(Suit::Diamonds),
        _ => None,
    }
}

/// Unicode's playing cards, which have a knight between the jack and the queen.
fn picture(word: &str) -> Option<(Rank, Option<Suit>)> {
    let code = word.parse::<char>().ok().map(u32::from)?.checked_sub(0x1F0A0)?;
    let suit = *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(code as usize / 16)?;
    let number = match code % 16 {
        number @ 1..=11 => number,
        number @ 13..=14 => number - 1,
        _ => return None,
    };
    Some((Rank::of(number), Some(suit)))
}
