//! Lemma (any arrangement): a deal is lost if an abstract interpretation of it reaches no win.
//!
//! A [`State`] stands for many positions: all that have its key and whose facts are among its own. For every move from
//! one of them, either [`ChainedDeal::close`] has made the state stand for the result too, or [`ChainedDeal::expand`] gives states
//! that lead to one that does. The facts of each key are joined, and the key is expanded again whenever they grow. So
//! at the fixed point some state stands for each position that play can reach, short of passing a dead end, from which
//! no game is won.

pub mod chained_deal;
mod dead_end;
mod inference;
mod moves;
pub mod state;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use ahash::RandomState;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::Allowance;
use crate::{Flaw, demand};
use chained_deal::ChainedDeal;
pub use moves::AbstractMove;
use state::{Facts, Key, State};
use winnable_core::position::Position;

/// With this many empty columns after the last row, a win is all but sure to turn up.
const PLENTY: usize = 5;
/// With room for the map's index and its growth.
const BYTES_PER_STATE: usize = size_of::<State>() * 3 / 2;

/// The states that have come equally far.
#[derive(Default)]
struct Layer {
    /// With each key, whether it is in the queue.
    facts: IndexMap<Key, (Facts, bool), RandomState>,
    queue: VecDeque<usize>,
}

impl Layer {
    /// Whether the key is new.
    fn join(&mut self, state: &State) -> bool {
        match self.facts.entry(state.key) {
            Entry::Vacant(entry) => {
                self.queue.push_back(entry.index());
                entry.insert((state.may, true));
                true
            }
            Entry::Occupied(mut entry) => {
                let (facts, is_queued) = entry.get_mut();
                if facts.join(&state.may) && !std::mem::replace(is_queued, true) {
                    self.queue.push_back(entry.index());
                }
                false
            }
        }
    }
}

/// The fixed point, as far as it has been worked out.
pub struct FixedPoint {
    deal: ChainedDeal,
    layers: BTreeMap<(u8, i32), Layer>,
    found: Vec<State>,
    /// The keys met so far, and those still in a layer.
    pub states: u64,
    held: usize,
}

impl FixedPoint {
    /// `None` if the lemma is not for these rules or this size.
    pub fn new(position: &Position) -> Option<FixedPoint> {
        let (deal, start) = ChainedDeal::new(position)?;
        Some(FixedPoint { deal, layers: BTreeMap::new(), found: vec![start], states: 0, held: 0 })
    }

    pub fn bytes(&self) -> usize {
        self.held * BYTES_PER_STATE
    }

    /// Expands one state. `Some` at the end, with whether the lemma holds.
    pub fn step(&mut self) -> Option<bool> {
        let FixedPoint { deal, layers, found, states, held } = self;
        for state in &mut *found {
            deal.sort_floors(state);
            if layers.entry(state.key.progress()).or_default().join(state) {
                (*states, *held) = (*states + 1, *held + 1);
            }
        }
        found.clear();
        let Some(mut layer) = layers.first_entry() else { return Some(true) };
        let Some(index) = layer.get_mut().queue.pop_front() else {
            // No move leads back to an earlier layer.
            *held -= layer.remove().facts.len();
            return None;
        };
        let (&key, (may, is_queued)) = layer.get_mut().facts.get_index_mut(index).expect("it was queued");
        *is_queued = false;
        let movable = deal.close(&key, may);
        let state = State { key, may: *may };
        if deal.is_dealt(&key) && deal.empty_columns(&state).count() >= PLENTY.min(deal.columns()) {
            return Some(false);
        }
        if !deal.is_dead_end(&state) {
            deal.expand(&state, &movable, |_| true, found);
        }
        debug_assert!(found.iter().all(|next| next.key.progress() >= key.progress()), "a finished layer is forgotten");
        None
    }
}

pub fn check(position: &Position, prunes: bool, allowance: &mut Allowance<'_>) -> Result<(), Flaw> {
    let mut fixed_point = FixedPoint::new(position)
        .ok_or_else(|| Flaw("the proof's lemma is not for these rules or this size".into()))?;
    fixed_point.deal.prunes = prunes;
    loop {
        let end = fixed_point.step();
        allowance.count_states(fixed_point.states - allowance.states)?;
        if let Some(holds) = end {
            demand!(holds, "the lemma of any arrangement does not hold: columns may be cleared after the last row");
            return Ok(());
        }
        (allowance.watch)(fixed_point.bytes())?;
    }
}
