//! Chooses the moves for each card. A card's slot need not be settled when it is laid down, so many commitments are kept
//! that all fit the piles as they lie.

use super::commitment::{Commitment, FOUNDATIONS, OF_RANK, Promise, each};
use super::value::Network;
use winnable_core::moves::{Move, Place};

/// The commitments that are kept, and those that are tried when the piles are new to the player.
const WIDTH: usize = 24;
const FIRST_WIDTH: usize = 2048;
/// The choices that are judged by the card after.
const SECOND_LOOKS: usize = 4;

/// A promise for the next card, under the commitment of this index, and the chance of a win after it.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub(super) chance: f32,
    index: usize,
    promise: Promise,
}

/// The best first.
#[derive(Clone)]
pub(super) struct Planner(Vec<Commitment>);

impl Planner {
    /// For piles of these ranks, from 0, the most buried first. Finds nothing if they seem to block each other.
    pub(super) fn new(piles: &[Vec<usize>], heights: [usize; FOUNDATIONS]) -> Planner {
        let mut planner = Planner(vec![Commitment::new(piles.len(), heights)]);
        for depth in 0..piles.iter().map(Vec::len).max().unwrap_or(0) {
            for (pile, &rank) in piles.iter().enumerate().filter_map(|(pile, ranks)| Some((pile, ranks.get(depth)?))) {
                planner.lay(rank, pile, FIRST_WIDTH);
            }
        }
        planner
    }

    fn lay(&mut self, rank: usize, pile: usize, width: usize) {
        let mut found = Vec::new();
        for (index, commitment) in self.0.iter().enumerate() {
            for slot in each(commitment.open & OF_RANK[rank] & !commitment.barred(pile)) {
                let promise = Promise { slot, pile: Some(pile) };
                found.push((Network::fitted(commitment.piles).value(commitment.after(promise)), index, promise));
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.0 = found.iter().take(width).map(|&(_, index, promise)| self.0[index].after(promise)).collect();
    }

    /// The best few things to do with the next card, the best first.
    pub(super) fn choices(&self, rank: usize) -> Vec<Placing> {
        let Some(first) = self.0.first() else { return Vec::new() };
        let (network, mut found) = (Network::fitted(first.piles), Vec::new());
        for (index, commitment) in self.0.iter().enumerate() {
            let cleared = commitment.cleared(|_, _| ());
            cleared.promises(rank, |promise| found.push((network.value(cleared.after(promise)), index, promise)));
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut looks: Vec<Placing> = Vec::new();
        for (_, index, promise) in found {
            if looks.len() < SECOND_LOOKS && looks.iter().filter(|look| look.promise == promise).count() < 2 {
                let chance = network.chance(self.0[index].cleared(|_, _| ()).after(promise));
                looks.push(Placing { chance, index, promise });
            }
        }
        looks.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        looks
    }

    /// The moves up to and with that of the next card.
    pub(super) fn follow(&mut self, Placing { index, promise, .. }: Placing, rank: usize) -> Vec<Move> {
        let mut moves = self.go_up(self.0[index]);
        if let Some(pile) = promise.pile {
            self.lay(rank, pile, WIDTH);
            moves.push(Move::single(Place::Stock, Place::Column(pile as u32)));
        } else {
            self.0.retain(|commitment| commitment.open >> promise.slot & 1 == 1);
            self.0.iter_mut().for_each(|commitment| *commitment = commitment.after(promise));
            moves.push(Move::single(Place::Stock, Place::Foundation(promise.slot as u32 / 16)));
        }
        moves
    }

    /// Plays each card that this commitment lets go up, and keeps those that agree.
    fn go_up(&mut self, chosen: Commitment) -> Vec<Move> {
        let mut lifts = Vec::new();
        chosen.cleared(|pile, slot| lifts.push((pile, slot)));
        // All that wait for a card wait for any that it waits for.
        lifts.sort_by_key(|&(_, slot)| chosen.waiting[slot].count_zeros());
        self.0.retain_mut(|commitment| lifts.iter().all(|&(pile, slot)| commitment.lift(pile, slot)));
        let spell = |(pile, slot)| Move::single(Place::Column(pile as u32), Place::Foundation(slot as u32 / 16));
        lifts.into_iter().map(spell).collect()
    }
}
