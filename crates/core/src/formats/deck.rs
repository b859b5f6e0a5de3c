//! The game's full deck, which tells what the unseen cards are.

use std::collections::BTreeMap;
use std::iter::{repeat_n, successors};

use super::ReadError;
use crate::cards::{Card, Rank, Suit};
use crate::rules::Rules;

/// The most cards in a deal that has unseen ones.
pub(super) const MAX_DECK: usize = 10_000;

/// One entry for each whole suit of the full deck. Spider with fewer than four has those `seen`, of which there are no
/// more than it allows, and then spades and hearts.
pub(super) fn whole_suits(rules: &Rules, seen: &[Suit]) -> Result<Vec<Suit>, ReadError> {
    let (kinds, copies) = (rules.suits(), 4 * rules.decks() / rules.suits());
    let others = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds].into_iter().filter(|s| !seen.contains(s));
    if kinds == 3 {
        let mut suits: Vec<Suit> = seen.iter().copied().chain(others).take(kinds).collect();
        if !suits.contains(&Suit::Spades) {
            return Err(ReadError::new("of three suits, one is spades, and the deck has twice as many of those"));
        }
        suits.push(Suit::Spades);
        return Ok(suits.repeat(rules.decks()));
    }
    Ok(seen.iter().copied().chain(others).take(kinds).flat_map(|suit| repeat_n(suit, copies)).collect())
}

pub(super) fn cards_of(suits: &[Suit], rules: &Rules) -> Result<Vec<Card>, ReadError> {
    bounded(suits.iter().flat_map(|&suit| (1..=rules.ranks()).map(move |rank| Card::new(Rank::of(rank), suit))))
}

/// The cards of a foundation that is built in suit, from the ace to `top`.
pub(super) fn built_up_to(top: Card) -> impl Iterator<Item = Card> {
    (1..=top.rank().number()).filter_map(move |rank| Some(Card::new(Rank::of(rank), top.suit()?)))
}

/// The cards that Calculation's foundations still need. There are fewer foundations than ranks.
pub(super) fn cards_wanted(foundations: &[Rank], rules: &Rules) -> Result<Vec<Card>, ReadError> {
    let rest = |(index, &top)| successors(Some(top), move |&top| rules.next_on_foundation(index, top)).skip(1);
    bounded(foundations.iter().enumerate().flat_map(rest).map(Card::suitless))
}

fn bounded(cards: impl Iterator<Item = Card>) -> Result<Vec<Card>, ReadError> {
    let cards: Vec<Card> = cards.take(MAX_DECK + 1).collect();
    if cards.len() > MAX_DECK { Err(too_large()) } else { Ok(cards) }
}

pub(super) fn too_large() -> ReadError {
    ReadError::new(format!("a deal with unseen cards or discarded suits may have at most {MAX_DECK} cards"))
}

/// The deck's cards that were not seen, and the seen cards that the deck does not have; both sorted.
pub(super) fn compare(deck: &[Card], seen: impl Iterator<Item = Card>) -> (Vec<Card>, Vec<Card>) {
    let mut balance = BTreeMap::<Card, isize>::new();
    deck.iter().for_each(|&card| *balance.entry(card).or_default() += 1);
    seen.for_each(|card| *balance.entry(card).or_default() -= 1);
    let side = |sign: isize| balance.iter().flat_map(|(&card, n)| repeat_n(card, (n * sign).max(0) as usize)).collect();
    (side(1), side(-1))
}
