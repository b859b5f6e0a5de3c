//! A closed set that is not listed: the checker follows every legal move from the deal by the plain rules, and meets no
//! win. Lemmas end some lines and spare it some moves.

use ahash::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::loose_cards::{LooseCards, Runs};
use super::{Allowance, MOST_COLUMNS, copies, is_in_scope, rank, suit};
use crate::{Flaw, demand};
use winnable_core::moves::{Move, Place};
use winnable_core::position::{Column, Position};
use winnable_core::rules::Discard;

/// With room for each map's index and its growth.
const BYTES_PER_POSITION: usize = 2 * size_of::<Key>();
const BYTES_PER_COLUMN: usize = 256;

/// A position: the rows dealt, and each column's number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Key {
    rows_dealt: u32,
    columns: [u32; MOST_COLUMNS],
}

struct Reached {
    columns: IndexMap<Column, Runs, RandomState>,
    keys: IndexSet<Key, RandomState>,
    loose_cards: LooseCards,
}

pub fn check(start: &Position, allowance: &mut Allowance<'_>) -> Result<(), Flaw> {
    demand!(is_in_scope(start), "the proof's lemmas are not for these rules or this size");
    let loose_cards = LooseCards::new(*start.rules());
    let mut reached = Reached { columns: IndexMap::default(), keys: IndexSet::default(), loose_cards };
    let first = reached.key_of(start, 0);
    reached.add(first, start, allowance)?;
    // One position for each length of the stock, whose columns are overwritten: a copy for each move would cost more
    // than all the rest.
    let (mut by_rows_dealt, mut number) = (vec![start.clone()], 0);
    while let Some(&key) = reached.keys.get_index(number) {
        number += 1;
        (allowance.watch)(reached.bytes() + reached.loose_cards.bytes())?;
        let rows_dealt = key.rows_dealt as usize;
        let position = &mut by_rows_dealt[rows_dealt];
        (0..position.columns().len()).for_each(|column| reached.restore(position, &key, column));
        demand!(!position.is_won(), "the deal can be won");
        if has_too_few_cards(position) || reached.is_lost_with_loose_cards(&key, position, allowance)? {
            continue;
        }
        let mut after_row = None;
        for played in safe_discard(position).map_or_else(|| position.legal_moves(), |played| vec![played]) {
            if played == Move::DEAL {
                after_row = Some(position.clone());
                continue;
            }
            let columns = [played.from, played.to].into_iter().filter_map(|place| match place {
                Place::Column(column) => Some(column as usize),
                _ => None,
            });
            let mut next = key;
            position.play(played).map_err(|why| Flaw(why.to_string()))?;
            for column in columns {
                next.columns[column] = reached.number_of(&position.columns()[column]);
                reached.restore(position, &key, column);
            }
            reached.add(next, position, allowance)?;
        }
        if let Some(mut position) = after_row {
            position.play(Move::DEAL).map_err(|why| Flaw(why.to_string()))?;
            let next = reached.key_of(&position, key.rows_dealt + 1);
            // Most last rows end at once, and need not be kept.
            if !reached.is_lost_with_loose_cards(&next, &position, allowance)? {
                reached.add(next, &position, allowance)?;
            }
            if by_rows_dealt.len() == rows_dealt + 1 {
                by_rows_dealt.push(position);
            }
        }
    }
    Ok(())
}

impl Reached {
    fn bytes(&self) -> usize {
        BYTES_PER_POSITION * self.keys.len() + BYTES_PER_COLUMN * self.columns.len()
    }

    fn number_of(&mut self, column: &Column) -> u32 {
        let known = self.columns.get_index_of(column);
        let number = known.unwrap_or_else(|| self.columns.insert_full(column.clone(), self.loose_cards.runs(column)).0);
        u32::try_from(number).expect("memory runs out first")
    }

    fn key_of(&mut self, position: &Position, rows_dealt: u32) -> Key {
        let mut key = Key { rows_dealt, ..Key::default() };
        key.columns.iter_mut().zip(position.columns()).for_each(|(number, column)| *number = self.number_of(column));
        key
    }

    /// Makes one column of the position that of the key.
    fn restore(&self, position: &mut Position, key: &Key, column: usize) {
        let (kept, _) = self.columns.get_index(key.columns[column] as usize).expect("it was numbered");
        winnable_core::position::unchecked::set_column(position, column, kept);
    }

    /// `like` has the stock that goes with the key.
    ///
    /// Lemma (symmetry): no rule tells apart columns that no row will be dealt to. So those are sorted.
    fn add(&mut self, mut key: Key, like: &Position, allowance: &mut Allowance<'_>) -> Result<(), Flaw> {
        let columns = like.columns().len();
        key.columns[like.stock().len().min(columns)..columns].sort_unstable();
        if self.keys.insert(key) { allowance.count_states(1) } else { Ok(()) }
    }

    fn is_lost_with_loose_cards(
        &mut self,
        key: &Key,
        position: &Position,
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Flaw> {
        let bytes = self.bytes();
        let columns = key.columns[..position.columns().len()].iter().map(|&number| self.columns[number as usize]);
        self.loose_cards.holds(position, columns, (allowance, bytes))
    }
}

/// Lemma (too few cards): only a row adds cards to the table. If the next needs a card in every column, and there are
/// fewer cards than columns, it is never dealt.
pub fn has_too_few_cards(position: &Position) -> bool {
    let in_stock = position.stock().len();
    in_stock > 0 && !position.rules().deal_on_empty() && position.cards_left() - in_stock < position.columns().len()
}

/// Lemma (safe discard): under `discard=cards`, if there is a win, one starts by discarding an open card when no copy
/// of the next lower in its suit is left, and no card two ranks lower.
///
/// Leave the card out of a win. A card that was put on it can go to its foundation instead, which is ready, and be left
/// out too: it came alone, and nothing is ever put on it. Every other move stays legal, as what was open or empty still
/// is, and no foundation is behind. Only a row can be barred, by an emptied column, so the lemma is not for such rules
/// until the stock is out. Each use leaves fewer cards, so none is put off for ever.
pub fn safe_discard(position: &Position) -> Option<Move> {
    let rules = position.rules();
    if rules.discard() != Discard::Cards || !(rules.deal_on_empty() || position.stock().is_empty()) {
        return None;
    }
    let left = copies(position);
    let is_safe =
        |card| left[suit(card)][rank(card) - 1] == 0 && left.iter().all(|suit| suit[rank(card).saturating_sub(2)] == 0);
    let column = position.columns().iter().position(|column| column.top().is_some_and(is_safe))?;
    Some(Move::discard(column, 1))
}
