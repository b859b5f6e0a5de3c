//! A loss in any game: a set of positions that holds the start, holds no win, and that no move leaves.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use serde::{Deserialize, Serialize};

use super::piles::Lemma;
use super::{Flaw, demand};
use winnable_core::cards::{Card, Rank, Suit};
use winnable_core::position::{Column, Layout, Position};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClosedSet {
    /// Each different column once, as by [`write_column`].
    pub columns: Vec<Vec<u32>>,
    pub key_length: usize,
    /// The positions, one after another, as by [`write_key`].
    pub keys: Vec<u32>,
    /// By a position's number, why not all of its moves need be followed.
    pub lemmas: BTreeMap<usize, Lemma>,
}

impl ClosedSet {
    pub(super) fn check(&self, start: &Position) -> Result<(), Flaw> {
        let fits = self.key_length == key_length(start) && self.keys.len().is_multiple_of(self.key_length);
        demand!(fits, "the positions are not of this deal's shape");
        let columns = self.columns.iter().map(|numbers| read_column(numbers)).collect::<Option<Vec<_>>>();
        let columns = columns.ok_or_else(|| Flaw("a column holds something that is no card".to_owned()))?;
        let numbers: AHashMap<&Column, u32> = columns.iter().zip(0..).collect();
        let members: AHashSet<&[u32]> = self.keys.chunks(self.key_length).collect();
        let mut key = Vec::new();
        let mut is_member = |position: &Position| {
            write_key(position, |column| numbers.get(column).copied(), &mut key).is_some() && members.contains(&key[..])
        };

        demand!(is_member(start), "the deal itself is not among the positions");
        for (number, key) in self.keys.chunks(self.key_length).enumerate() {
            let position = read_key(start, key, |number| columns.get(number));
            let position = position.ok_or_else(|| Flaw(format!("position {number} is not one of this deal")))?;
            demand!(!position.is_won(), "position {number} is won");
            let moves = match self.lemmas.get(&number) {
                None => Some(position.legal_moves()),
                Some(lemma) => lemma.moves_to_follow(&position),
            };
            for played in moves.ok_or_else(|| Flaw(format!("the lemma does not hold in position {number}")))? {
                let mut next = position.clone();
                next.play(played).map_err(|why| Flaw(why.to_string()))?;
                let (from, to) = (played.from, played.to);
                demand!(is_member(&next), "the move from {from} to {to} leads from position {number} out of the set");
            }
        }
        Ok(())
    }
}

pub fn key_length(position: &Position) -> usize {
    1 + position.foundations().len() + position.columns().len()
}

/// The length of the stock, each foundation's top rank, and each column's number.
///
/// Lemma (symmetry): no rule tells apart columns that no row will be dealt to. So those are sorted.
pub fn write_key(
    position: &Position,
    mut number_of: impl FnMut(&Column) -> Option<u32>,
    key: &mut Vec<u32>,
) -> Option<()> {
    key.clear();
    key.push(position.stock().len() as u32);
    key.extend(position.foundations().iter().map(|top| top.number()));
    let first_column = key.len();
    for column in position.columns() {
        key.push(number_of(column)?);
    }
    let dealt_to = if position.rules().draws_singly() { 0 } else { position.stock().len() };
    key[first_column + dealt_to.min(position.columns().len())..].sort_unstable();
    Some(())
}

/// The position of a key of the right length, if that is valid and no larger than `start`.
pub fn read_key<'a>(start: &Position, key: &[u32], column: impl Fn(usize) -> Option<&'a Column>) -> Option<Position> {
    let (tops, numbers) = key[1..].split_at(start.foundations().len());
    let columns = numbers.iter().map(|&number| column(number as usize)).collect::<Option<Vec<_>>>()?;
    if columns.iter().map(|column| column.cards.len()).sum::<usize>() > start.cards_left() {
        return None;
    }
    let mut layout = Layout::new(*start.rules());
    layout.stock = start.stock()[start.stock().len().checked_sub(key[0] as usize)?..].to_vec();
    layout.columns = columns.into_iter().cloned().collect();
    layout.foundations = tops.iter().map(|&top| Rank::new(top)).collect::<Option<_>>()?;
    layout.validate().ok()
}

/// How many cards are face down, and then each card: five times its rank, plus 0 to 3 for its suit or 4 for none.
pub fn write_column(column: &Column) -> Vec<u32> {
    let cards = column.cards.iter().map(|card| 5 * card.rank().number() + card.suit().map_or(4, |suit| suit as u32));
    std::iter::once(column.face_down as u32).chain(cards).collect()
}

fn read_column(numbers: &[u32]) -> Option<Column> {
    let card = |&number: &u32| {
        let rank = Rank::new(number / 5)?;
        Some(Suit::ALL.get(number as usize % 5).map_or(Card::suitless(rank), |&suit| Card::new(rank, suit)))
    };
    let (&face_down, cards) = numbers.split_first()?;
    Some(Column { cards: cards.iter().map(card).collect::<Option<_>>()?, face_down: face_down as usize })
}
