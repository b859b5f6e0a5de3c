//! Fits the policies by Williams's REINFORCE, and rewrites the files in `weights/`:
//!
//! ```text
//! cargo test --profile quick --lib fit_the_policy -- --ignored
//! ```

use std::fmt::Write;

use super::board::{Board, Cards};
use super::policy::{Features, UNIT, WASTE, WEIGHTS};
use crate::formats::DealId;
use crate::game::Game;
use crate::games::calculation::deal::Deal;
use crate::games::calculation::slots::{Route, Slots};
use crate::games::testing::rules;
use crate::random::Random;

/// Clear of the deals that figures are reported on.
const FIRST_DEAL: u64 = 6_000_001;
const DEALS: u64 = 200_000;
const DEALS_A_STEP: u64 = 16;
/// Each try is judged against the others at the same deal.
const TRIES_A_DEAL: usize = 6;
const LEARNING_RATE: f32 = 0.3;

/// One try, and how its logarithmic likelihood falls with each weight.
#[derive(Default)]
struct Try {
    won: bool,
    moves: usize,
    slopes: Vec<(Features, f32)>,
}

impl Try {
    fn play<const PILES: usize>(&mut self, cards: &Cards, weights: &[f32], random: &mut Random) {
        let (mut board, mut plan, mut choices) = (Board::<PILES>::won(cards), [Route::default(); _], Vec::new());
        self.moves = 0;
        self.slopes.clear();
        loop {
            choices.clear();
            board.choices(|choice, features| {
                choices.push((choice, features, -features.iter().map(|&at| weights[at]).sum::<f32>()));
            });
            let Some(best) = choices.iter().map(|choice| choice.2).reduce(f32::max) else { break };
            choices.iter_mut().for_each(|choice| choice.2 = (choice.2 - best).exp());
            let total: f32 = choices.iter().map(|choice| choice.2).sum();
            let mut draw = total * random.below(1 << 24) as f32 / (1 << 24) as f32;
            let drawn = choices.iter().position(|choice| {
                draw -= choice.2;
                draw < 0.0
            });
            let drawn = drawn.unwrap_or(0);
            for (at, &(_, features, odds)) in choices.iter().enumerate() {
                let slope = f32::from(at == drawn) - odds / total;
                if slope.abs() > 0.01 {
                    self.slopes.push((features, slope));
                }
            }
            board.take(choices[drawn].0, &mut plan);
            self.moves += 1;
        }
        self.won = board.is_at_start();
    }

    /// Getting far counts too, or there would be nothing to learn from while wins are rare.
    fn reward(&self) -> f32 {
        f32::from(self.won) + self.moves as f32 / 48.0
    }
}

fn fit<const PILES: usize>() {
    let (mut weights, mut gradient, mut squares) = (vec![0.0; WEIGHTS], vec![0.0_f32; WEIGHTS], vec![1.0; WEIGHTS]);
    (0..256).for_each(|at| weights[WASTE.at(0, at / 16, at % 16)] = 0.7 * (at / 16) as f32);
    let (rules, random) = (rules(Game::Calculation, &[("piles", &PILES)]), &mut Random::new(1));
    let (mut tries, mut wins): ([Try; TRIES_A_DEAL], _) = (Default::default(), [0; 10]);
    for count in 0..DEALS {
        let deal = Deal::new(&DealId::from(FIRST_DEAL + count).deal(rules).unwrap()).unwrap();
        let cards = Cards::new(&deal, &Slots::new(&deal).unwrap());
        tries.iter_mut().for_each(|one| one.play::<PILES>(&cards, &weights, random));
        let won = tries.iter().filter(|one| one.won).count();
        wins[(count * 10 / DEALS) as usize] += won;
        let mean = tries.iter().map(Try::reward).sum::<f32>() / TRIES_A_DEAL as f32;
        // The time goes to the deals that are seldom won, so they weigh more.
        let weight = 3.0 / (won + 1) as f32;
        for one in tries.iter().filter(|_| won < TRIES_A_DEAL) {
            let advantage = weight * (one.reward() - mean);
            for (features, slope) in &one.slopes {
                features.iter().for_each(|&at| gradient[at] += advantage * slope);
            }
        }
        if (count + 1) % DEALS_A_STEP == 0 {
            // AdaGrad.
            for ((weight, slope), square) in weights.iter_mut().zip(&mut gradient).zip(&mut squares) {
                *square += *slope * *slope;
                *weight -= LEARNING_RATE * std::mem::take(slope) / square.sqrt();
            }
        }
    }
    assert!(wins[9] > wins[0], "wins in each tenth of the run: {wins:?}");
    write(PILES, &weights);
}

fn write(piles: usize, weights: &[f32]) {
    let mut text = String::new();
    for (count, weight) in (1..).zip(weights) {
        let after = if count % 256 == 0 && count < WEIGHTS {
            "\n\n"
        } else if count % 16 == 0 {
            "\n"
        } else {
            " "
        };
        write!(text, "{}{after}", (weight * UNIT as f32).round() as i8).unwrap();
    }
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/calculation/rewind/weights");
    std::fs::write(format!("{folder}/{piles}-piles.txt"), text).unwrap();
}

#[test]
#[ignore = "rewrites the weights"]
fn fit_the_policy() {
    fit::<2>();
    fit::<3>();
    fit::<4>();
}
