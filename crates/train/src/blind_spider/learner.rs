//! Adam, with a running mean of the weights, which is steadier than they are and is what plays.

use rayon::prelude::*;
use winnable_core::random::Random;
use winnable_engines::spider::blind::network::Parameters;
use winnable_engines::spider::blind::network::features::{Footing, STAGES, column};

use super::gradient::{add_gradients, vectorised};
use super::record::Sample;

pub const BATCH: usize = 1024;
/// A thread that took fewer samples would spend longer on adding its gradient to the others.
const LEAST_SHARE: usize = 128;
const DECAY: f32 = 0.05;
const STEPS_TO_WARM_UP: f32 = 200.0;
const STEPS_IN_MEAN: f32 = 2_000.0;

/// All that training needs in order to go on. A checkpoint is its bytes.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Learner {
    weights: Parameters<f32>,
    pub mean: Parameters<f32>,
    momentum: Parameters<f32>,
    variance: Parameters<f32>,
    pub steps: u64,
    pub games: u64,
    /// 1 if it began with random weights.
    pub is_from_nothing: u64,
    padding: [u64; 5],
}

impl Learner {
    pub fn from(weights: &Parameters<f32>) -> Box<Learner> {
        let mut learner = bytemuck::zeroed_box::<Learner>();
        learner.weights.all_mut().copy_from_slice(weights.all());
        learner.mean.all_mut().copy_from_slice(weights.all());
        learner
    }

    /// Random weights, but for a count of runs and face-down cards, which plays well enough to learn from.
    pub fn from_nothing() -> Box<Learner> {
        let (mut weights, mut random) = (bytemuck::zeroed_box::<Parameters<f32>>(), Random::new(1));
        let mut fill = |part: &mut [f32], spread: f32| {
            part.fill_with(|| spread * (random.below(2001) as f32 / 1000.0 - 1.0));
        };
        fill(weights.column.as_flattened_mut(), 0.08);
        fill(weights.rank.as_flattened_mut(), 0.15);
        fill(weights.suit.as_flattened_mut(), 0.08);
        fill(weights.table.as_flattened_mut(), 0.03);
        fill(weights.first.as_flattened_mut(), 0.05);
        fill(weights.second.as_flattened_mut(), 0.17);
        fill(weights.output.as_flattened_mut().as_flattened_mut(), 0.02);
        for (index, weight) in weights.direct[column::HIDDEN..column::EMPTY].iter_mut().enumerate() {
            *weight = 0.25 * (index % 2) as f32 - 0.12 * (index / 2) as f32;
        }
        weights.direct[column::EMPTY] = 0.3;
        for (seat, cost) in
            [(Footing::Soft, 0.08), (Footing::Hard, 0.2), (Footing::Hidden, 0.1), (Footing::Floor, 0.05)]
        {
            weights.direct[column::HEAD + seat as usize * 3 * 13..][..3 * 13].fill(-cost);
        }
        for (variety, bias) in weights.bias.iter_mut().enumerate() {
            *bias = [1.0, 0.5].map(|base| base + 0.8 * (variety % STAGES) as f32);
        }
        let mut learner = Learner::from(&weights);
        learner.is_from_nothing = 1;
        learner
    }

    /// Room for the gradient of each thread that a batch can keep busy.
    pub fn gradients() -> Vec<Box<Parameters<f32>>> {
        (0..rayon::current_num_threads().min(BATCH / LEAST_SHARE)).map(|_| bytemuck::zeroed_box()).collect()
    }

    /// One step on a batch.
    pub fn learn(&mut self, batch: &[Sample<'_>], rate: f32, gradients: &mut [Box<Parameters<f32>>]) {
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut *gradients);
        shares.for_each(|(share, gradient)| add_gradients(&self.weights, share, gradient));
        let (total, others) = gradients.split_first_mut().expect("a thread");
        for other in others {
            total.all_mut().iter_mut().zip(other.all_mut()).for_each(|(total, part)| *total += std::mem::take(part));
        }
        self.steps += 1;
        let rate = rate * (self.steps as f32 / STEPS_TO_WARM_UP).min(1.0);
        let blend = 1.0 / (1.0 + self.steps as f32 / 4.0).min(STEPS_IN_MEAN);
        let moments = self.momentum.all_mut().iter_mut().zip(self.variance.all_mut());
        let weights = self.weights.all_mut().iter_mut().zip(self.mean.all_mut());
        vectorised(
            #[inline(always)]
            || {
                for ((slope, (momentum, variance)), (weight, mean)) in
                    total.all_mut().iter_mut().zip(moments).zip(weights)
                {
                    // The least slope keeps the momentum of a rare feature from becoming a denormal number, which is slow.
                    let slope = std::mem::take(slope) + 1e-12;
                    *momentum += 0.1 * (slope - *momentum);
                    *variance += 0.005 * (slope * slope + 1e-5 - *variance);
                    *weight -= rate * (*momentum / variance.sqrt() + DECAY * *weight);
                    *mean += blend * (*weight - *mean);
                }
            },
        );
    }
}
