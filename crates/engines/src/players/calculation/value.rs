//! The chance of winning from a commitment, by a network with one hidden layer.

use std::sync::LazyLock;

use super::commitment::{Commitment, FOUNDATIONS, MOST_PILES, OF_RANK, Promise, RANKS, each};
use crate::odds::logistic;

pub const LANES: usize = 64;
pub type Lanes = [f32; LANES];
/// A file holds each weight as a little-endian `i16`, in these units.
pub const UNIT: f32 = 1.0 / 2048.0;

// Where each group of inputs starts. Piles are in order of how much they bar.
/// For each open slot: which piles would take its card, or that it is ready.
const ROOM: usize = 0;
/// For each open slot: how many of other foundations wait for it.
const HOLDS_UP: usize = ROOM + 64 * 17;
/// For each pile and foundation: the first open slot that it bars, and how many its top card waits for.
const BARS: usize = HOLDS_UP + 64 * 6;
const WAITS: usize = BARS + MOST_PILES * FOUNDATIONS * 14;
/// For each rank that is still to come: its open slots, those that have somewhere to go, and the piles that take one.
const OUTLOOK: usize = WAITS + MOST_PILES * FOUNDATIONS * 14;
/// The cards still to come.
const LEFT: usize = OUTLOOK + 4 * 5 * 6;
pub const OUTPUT: usize = LEFT + 53;
pub const ROWS: usize = OUTPUT + 1;

/// A row for each input, and then the output's.
pub struct Network(pub Vec<Lanes>);

impl Network {
    /// Fitted for four piles, or else for three.
    pub fn fitted(piles: usize) -> &'static Network {
        static THREE: LazyLock<Network> = LazyLock::new(|| Network::read(include_bytes!("three-piles.bin")));
        static FOUR: LazyLock<Network> = LazyLock::new(|| Network::read(include_bytes!("four-piles.bin")));
        if piles < 4 { &THREE } else { &FOUR }
    }

    pub(super) fn read(bytes: &[u8]) -> Network {
        let rows = bytes.as_chunks().0.as_chunks::<LANES>().0;
        Network(rows.iter().map(|row| row.map(|weight| f32::from(i16::from_le_bytes(weight)) * UNIT)).collect())
    }

    /// The hidden layer before its ReLU.
    #[inline]
    pub fn hidden(&self, inputs: &Inputs) -> Lanes {
        let mut sums = [0.0; LANES];
        for &input in inputs.all() {
            sums.iter_mut().zip(&self.0[usize::from(input)]).for_each(|(sum, weight)| *sum += weight);
        }
        sums
    }

    /// Summed in a fixed order, so that every machine agrees.
    #[inline]
    pub fn log_odds(&self, hidden: &Lanes) -> f32 {
        let mut sums = [0.0; 16];
        for (hidden, weights) in hidden.as_chunks::<16>().0.iter().zip(self.0[OUTPUT].as_chunks::<16>().0) {
            (0..16).for_each(|lane| sums[lane] += hidden[lane].max(0.0) * weights[lane]);
        }
        sums.iter().sum()
    }

    /// The log-odds of a win, once all cards have gone up that can.
    pub(super) fn value(&self, commitment: Commitment) -> f32 {
        let cleared = commitment.cleared(|_, _| ());
        if cleared.open == 0 { 100.0 } else { self.log_odds(&self.hidden(&Inputs::of(&cleared))) }
    }

    /// The best that can be done with a card, in a commitment that is cleared.
    pub fn best(&self, commitment: &Commitment, rank: usize) -> Option<(f32, Promise)> {
        let mut best = None;
        commitment.promises(rank, |promise| {
            let value = self.value(commitment.after(promise));
            if best.is_none_or(|(best, _)| value > best) {
                best = Some((value, promise));
            }
        });
        best
    }

    /// The chance of a win, by expectimax over the next card.
    pub(super) fn chance(&self, commitment: Commitment) -> f32 {
        let cleared = commitment.cleared(|_, _| ());
        let after = |rank: usize| {
            let best = self.best(&cleared, rank).map_or(0.0, |(value, _)| logistic(value));
            best * (cleared.open & OF_RANK[rank]).count_ones() as f32
        };
        if cleared.open == 0 { 1.0 } else { (0..RANKS).map(after).sum::<f32>() / cleared.open.count_ones() as f32 }
    }
}

pub struct Inputs([u16; 160], usize);

impl Inputs {
    pub fn all(&self) -> &[u16] {
        &self.0[..self.1]
    }

    #[inline]
    pub fn of(commitment: &Commitment) -> Inputs {
        let mut inputs = Inputs([0; 160], 0);
        let mut add = |input: usize| {
            inputs.0[inputs.1] = input as u16;
            inputs.1 += 1;
        };
        let (open, ready) = (commitment.open, commitment.ready());
        let mut piles: [usize; MOST_PILES] = std::array::from_fn(|pile| pile);
        let bars = piles.map(|pile| (commitment.barred(pile) & open).count_ones());
        piles.sort_by_key(|&pile| bars[pile]);
        let (room, tops) = (piles.map(|pile| open & !commitment.barred(pile)), piles.map(|pile| commitment.tops[pile]));
        let mut waits = [[0; MOST_PILES]; FOUNDATIONS];
        for slot in each(open) {
            let (waiting, takers) =
                (commitment.waiting[slot], room.iter().fold(0, |takers, room| takers * 2 + (room >> slot & 1)));
            add(ROOM + 17 * slot + if ready >> slot & 1 == 1 { 16 } else { takers as usize });
            let held_up = (waiting & open & !(0xffff << (slot & 48))).count_ones();
            add(HOLDS_UP + 6 * slot + (held_up * held_up / 2 + held_up + 1).ilog2().min(5) as usize);
            waits[slot / 16].iter_mut().zip(tops).for_each(|(waits, top)| *waits += (waiting >> top & 1) as usize);
        }
        for (pile, foundation) in (0..MOST_PILES).flat_map(|pile| (0..FOUNDATIONS).map(move |other| (pile, other))) {
            let (at, barred) = (14 * (FOUNDATIONS * pile + foundation), open & !room[pile]);
            add(BARS + at + (barred >> (16 * foundation) | 1 << RANKS).trailing_zeros() as usize);
            add(WAITS + at + waits[foundation][pile]);
        }
        let anywhere = room.iter().fold(ready, |anywhere, room| anywhere | room);
        for slots in OF_RANK.map(|slots| slots & open).into_iter().filter(|&slots| slots != 0) {
            let takers = if slots & ready != 0 { 5 } else { room.iter().filter(|&room| room & slots != 0).count() };
            add(OUTLOOK + 6 * (5 * (slots.count_ones() - 1) + (slots & anywhere).count_ones()) as usize + takers);
        }
        add(LEFT + open.count_ones() as usize);
        inputs
    }
}
