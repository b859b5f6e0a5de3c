//! Fits the weights of the quick rollouts by hill climbing.

use super::reinforce::Fitted;
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_engines::calculation::rollout::board::FoundationCards;
use winnable_engines::calculation::rollout::quick::{FITTED, Weights, roll_out};
use winnable_engines::calculation::setup::Setup;
use winnable_engines::calculation::slots::{Route, Slots};
use winnable_engines::search::with_best_instructions;

const POLICIES: usize = 4;
const STEPS: usize = 600;
/// The deals that judge a step.
const SAMPLE: usize = 6_000;

fn wins(cards: &FoundationCards, weights: &Weights) -> bool {
    with_best_instructions(
        #[inline(always)]
        || roll_out(cards, weights, &mut [Route::default(); _]) == 0,
    )
}

/// Starts from the weights that are built in. The deals must be fresh ones of the usual size.
pub fn fit_quick(deals: impl Iterator<Item = Position>) -> Fitted {
    let pack = |position| {
        let deal = Setup::new(&position).filter(FoundationCards::suits).expect("a fresh deal of the usual size");
        FoundationCards::new(&deal, &Slots::new(&deal).expect("few enough cards"))
    };
    let (mut left, mut random): (Vec<_>, _) = (deals.map(pack).collect(), Random::new(1));
    let (mut fitted, all) = (Fitted { weights: "[\n".to_owned(), wins: Vec::new() }, left.len());
    for policy in 0..POLICIES {
        let score = |weights: &Weights| left.iter().take(SAMPLE).filter(|cards| wins(cards, weights)).count();
        let mut weights = FITTED[policy.min(FITTED.len() - 1)];
        let mut best = score(&weights);
        for _ in 0..STEPS {
            let mut other = weights;
            for _ in 0..1 + random.below(3) {
                let (weight, reach) = (&mut other[random.below(weights.len())], 1 << random.below(5));
                *weight = weight.saturating_add_signed(random.below(2 * reach + 1) as i8 - reach as i8);
            }
            let score = score(&other);
            if score >= best {
                (weights, best) = (other, score);
            }
        }
        left.retain(|cards| !wins(cards, &weights));
        fitted.weights += &format!("    {weights:?},\n");
        fitted.wins.push(1.0 - left.len() as f32 / all as f32);
    }
    Fitted { weights: fitted.weights + "]\n", ..fitted }
}
