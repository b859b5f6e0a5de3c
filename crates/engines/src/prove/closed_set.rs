//! Lists every position that can be reached, by the plain rules.

use std::collections::BTreeMap;

use ahash::RandomState;
use indexmap::IndexSet;

use super::NoProof;
use crate::search::{Budget, Limit};
use winnable_check::closed_set::{ClosedSet, bytes_of_moves, key_length, read_key, write_column, write_key};
use winnable_check::piles::Lemma;
use winnable_core::moves::Move;
use winnable_core::position::{Column, Position};

/// What an entry of a hash set costs besides its contents, here and again in the checker.
const ENTRY_BYTES: usize = 112;

#[derive(Default)]
struct Enumerated {
    columns: IndexSet<Column, RandomState>,
    keys: IndexSet<Box<[u32]>, RandomState>,
    /// The file will be no smaller.
    file_bytes: u64,
    memory: usize,
    key: Vec<u32>,
}

/// `choose` gives the moves to follow from a position, and the lemma that excuses the rest.
pub(super) fn enumerate(
    start: &Position,
    budget: Budget<'_>,
    most_bytes: u64,
    choose: impl Fn(&Position) -> (Vec<Move>, Option<Lemma>),
) -> Result<ClosedSet, NoProof> {
    let (mut reached, mut lemmas, mut meter) = (Enumerated::default(), BTreeMap::new(), budget.meter());
    reached.add(start);
    let mut number = 0;
    while let Some(key) = reached.keys.get_index(number) {
        let position =
            read_key(start, key, |at| reached.columns.get_index(at)).expect("a move leaves a valid position");
        if position.is_won() {
            return Err(NoProof::found_a_win());
        }
        if reached.memory.saturating_add(bytes_of_moves(&position)) > budget.memory {
            return Err(Limit::Memory.into());
        }
        let (moves, lemma) = choose(&position);
        if position.rules().variant().between_foundations {
            meter.charge(Lemma::StuckInHand.steps())?;
        }
        if let Some(lemma) = lemma {
            lemmas.insert(number, lemma);
            reached.memory += ENTRY_BYTES + 4 * position.foundations().len();
        }
        for played in moves {
            meter.tick()?;
            let mut next = position.clone();
            next.play(played).expect("the move is legal");
            reached.add(&next);
            if reached.file_bytes > most_bytes {
                return Err(NoProof::TooLarge(most_bytes));
            } else if reached.memory > budget.memory {
                return Err(Limit::Memory.into());
            }
        }
        number += 1;
    }
    let columns = reached.columns.into_iter().map(|column| write_column(&column)).collect();
    let mut keys = Vec::with_capacity(reached.keys.len() * key_length(start));
    reached.keys.into_iter().for_each(|key| keys.extend_from_slice(&key));
    Ok(ClosedSet { columns, key_length: key_length(start), keys, lemmas })
}

impl Enumerated {
    fn add(&mut self, position: &Position) {
        let Enumerated { columns, keys, file_bytes, memory, key } = self;
        let number_of = |column: &Column| {
            let number = columns.get_index_of(column).unwrap_or_else(|| {
                *file_bytes += 2 + column.cards.len() as u64;
                *memory += 2 * ENTRY_BYTES + 8 * column.cards.len();
                columns.insert_full(column.clone()).0
            });
            u32::try_from(number).ok()
        };
        write_key(position, number_of, key).expect("the limit on size comes first");
        if !keys.contains(&key[..]) {
            keys.insert(key[..].into());
            *file_bytes += key.iter().map(|&number| if number < 251 { 1 } else { 3 }).sum::<u64>();
            *memory += ENTRY_BYTES + 8 * key.len();
        }
    }
}
