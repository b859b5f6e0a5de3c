//! Fits the network to its own games, by TD(λ).

use winnable_core::random::Random;
use winnable_engines::odds::logistic;
use winnable_engines::players::calculation::commitment::{Commitment, FOUNDATIONS, OF_RANK, RANKS};
use winnable_engines::players::calculation::value::{Inputs, LANES, Lanes, Network, OUTPUT, ROWS, UNIT};

const LAMBDA: f32 = 0.5;

pub struct CalculationTuner {
    network: Network,
    piles: usize,
}

impl CalculationTuner {
    /// Starts from the network that is built in for so many piles, or else from noise.
    pub fn new(piles: usize, start: Option<usize>) -> CalculationTuner {
        let mut random = Random::new(1);
        let mut noise =
            |row| [(); LANES].map(|()| (random.below(2001) as f32 - 1000.0) * if row == OUTPUT { 2e-4 } else { 5e-5 });
        let rows = start.map_or_else(|| (0..ROWS).map(&mut noise).collect(), |piles| Network::fitted(piles).0.clone());
        CalculationTuner { network: Network(rows), piles }
    }

    /// Plays a game with its cards drawn by lot, and learns from it. Returns whether it was won.
    pub fn learn(&mut self, seed: u64, rate: f32) -> bool {
        let mut now = Commitment::new(self.piles, [1; FOUNDATIONS]);
        let copies = |rank: usize| std::iter::repeat_n(rank, (now.open & OF_RANK[rank]).count_ones() as usize);
        let (mut stock, mut seen): (Vec<usize>, _) = ((0..RANKS).flat_map(copies).collect(), Vec::with_capacity(48));
        Random::new(seed).shuffle(&mut stock);
        for rank in stock {
            seen.push(Inputs::of(&now));
            let Some((_, promise)) = self.network.best(&now, rank) else { break };
            now = now.after(promise).cleared(|_, _| ());
        }
        let mut target = f32::from(now.open == 0);
        for inputs in seen.iter().rev() {
            let hidden = self.network.hidden(inputs);
            let chance = logistic(self.network.log_odds(&hidden));
            let (step, outputs) = (rate * (target - chance), &mut self.network.0[OUTPUT]);
            let back: Lanes = std::array::from_fn(|lane| if hidden[lane] > 0.0 { step * outputs[lane] } else { 0.0 });
            outputs.iter_mut().zip(hidden).for_each(|(output, hidden)| *output += step * hidden.max(0.0));
            for &input in inputs.all() {
                self.network.0[usize::from(input)].iter_mut().zip(back).for_each(|(weight, back)| *weight += back);
            }
            target = LAMBDA * target + (1.0 - LAMBDA) * chance;
        }
        now.open == 0
    }

    /// The network's file.
    pub fn bytes(&self) -> Vec<u8> {
        self.network.0.as_flattened().iter().flat_map(|weight| ((weight / UNIT).round() as i16).to_le_bytes()).collect()
    }
}
