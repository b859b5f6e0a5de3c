//! A loss in any game: a set of positions that holds the start, holds no win, and that no move leaves.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use serde::{Deserialize, Serialize};

use super::piles::Lemma;
use super::{Checkpoint, Flaw, demand, lists};
use winnable_core::cards::{Card, Rank, Suit};
use winnable_core::moves::Move;
use winnable_core::position::{Column, Layout, Position};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClosedSet {
    /// Each different column once, as by [`write_column`].
    #[serde(deserialize_with = "lists::list_of_lists")]
    pub columns: Vec<Vec<u32>>,
    pub key_length: usize,
    /// The positions, one after another, as by [`write_key`].
    #[serde(deserialize_with = "lists::list")]
    pub keys: Vec<u32>,
    /// By a position's number, why not all of its moves need be followed.
    #[serde(with = "lists::pairs")]
    pub lemmas: BTreeMap<usize, Lemma>,
}

impl ClosedSet {
    /// Returns the number of different positions.
    pub(super) fn check(&self, start: &Position, watch: Checkpoint<'_>) -> Result<u64, Flaw> {
        let fits = self.key_length == key_length(start) && self.keys.len().is_multiple_of(self.key_length);
        demand!(fits, "the positions are not of this deal's shape");
        let held = self.bytes_to_check();
        watch(held)?;
        let mut columns = Vec::with_capacity(self.columns.len());
        for numbers in &self.columns {
            watch(held)?;
            columns
                .push(read_column(numbers).ok_or_else(|| Flaw("a column holds something that is no card".to_owned()))?);
        }
        let mut numbers = AHashMap::with_capacity(columns.len());
        columns
            .iter()
            .zip(0..)
            .try_for_each(|(column, number)| watch(held).map(|()| _ = numbers.insert(column, number)))?;
        let mut members = AHashSet::with_capacity(self.keys.len() / self.key_length);
        self.keys.chunks(self.key_length).try_for_each(|key| watch(held).map(|()| _ = members.insert(key)))?;
        let mut key = Vec::new();
        let mut is_member = |position: &Position| {
            write_key(position, |column| numbers.get(column).copied(), &mut key).is_some() && members.contains(&key[..])
        };

        demand!(is_member(start), "the deal itself is not among the positions");
        for (number, key) in self.keys.chunks(self.key_length).enumerate() {
            let position = read_key(start, key, |number| columns.get(number));
            let position = position.ok_or_else(|| Flaw(format!("position {number} is not one of this deal")))?;
            demand!(!position.is_won(), "position {number} is won");
            watch(held.saturating_add(bytes_of_moves(&position)))?;
            let moves = match self.lemmas.get(&number) {
                None => Some(position.legal_moves()),
                Some(lemma) => {
                    (0..lemma.steps()).try_for_each(|_| watch(held))?;
                    lemma.moves_to_follow(&position)
                }
            };
            for played in moves.ok_or_else(|| Flaw(format!("the lemma does not hold in position {number}")))? {
                watch(held)?;
                let mut next = position.clone();
                next.play(played).map_err(|why| Flaw(why.to_string()))?;
                let (from, to) = (played.from, played.to);
                demand!(is_member(&next), "the move from {from} to {to} leads from position {number} out of the set");
            }
        }
        Ok(members.len() as u64)
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_lemma = |lemma: &Lemma| match lemma {
            Lemma::Blocked(takes) => lists::MAP_ENTRY_BYTES + lists::bytes_of::<u32>(takes.len()),
            Lemma::SurePlay(_) | Lemma::StuckInHand => lists::MAP_ENTRY_BYTES,
        };
        let columns = self.columns.iter().map(|numbers| size_of_val(numbers) + lists::bytes_of::<u32>(numbers.len()));
        size_of_val(&*self.keys) + columns.chain(self.lemmas.values().map(of_lemma)).sum::<usize>()
    }

    /// For the columns as cards, and for the two hash tables.
    fn bytes_to_check(&self) -> usize {
        let table =
            |entries: usize| (entries + entries / 7).next_power_of_two().saturating_mul(size_of::<&[u32]>() + 1);
        let columns = self.columns.iter().map(|numbers| size_of::<Column>() + lists::bytes_of::<Card>(numbers.len()));
        columns.sum::<usize>() + table(self.columns.len()) + table(self.keys.len() / self.key_length)
    }
}

/// Room for a position's legal moves, of which a wide one can have billions: one from each open place to each other,
/// and one for each face-up card into each empty column.
pub fn bytes_of_moves(position: &Position) -> usize {
    let columns = position.columns();
    let moves = if position.rules().has_waste_piles() {
        let foundations = position.foundations().len();
        let transfers = if position.rules().variant().between_foundations { foundations } else { 0 };
        (columns.len() + transfers + 1).saturating_mul(foundations + 1)
    } else {
        let empty = columns.iter().filter(|column| column.cards.is_empty()).count();
        let face_up: usize = columns.iter().map(|column| column.face_up().len()).sum();
        (columns.len() - empty).saturating_pow(2).saturating_add(empty.saturating_mul(face_up))
    };
    moves.saturating_mul(size_of::<Move>())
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
    layout.foundations =
        tops.iter().map(|&top| if top == 0 { Some(Rank::EMPTY) } else { Rank::new(top) }).collect::<Option<_>>()?;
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
    let mut column = Column { cards: Vec::with_capacity(cards.len()), face_down: face_down as usize };
    cards.iter().try_for_each(|number| card(number).map(|card| column.cards.push(card)))?;
    Some(column)
}
