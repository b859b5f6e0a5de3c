//! Fits a policy by Williams's REINFORCE.

use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_engines::calculation::rollout::board::{Board, FoundationCards, MOST_CARDS};
use winnable_engines::calculation::rollout::policy::{Features, UNIT, WASTE, WEIGHTS};
use winnable_engines::calculation::setup::Setup;
use winnable_engines::calculation::slots::{Route, Slots};

const DEALS_PER_STEP: u64 = 16;
/// Each rollout is judged against the others at the same deal.
const ROLLOUTS_PER_DEAL: usize = 6;
const LEARNING_RATE: f32 = 0.3;

/// One rollout, and how its logarithmic likelihood falls with each weight.
#[derive(Default)]
struct Rollout {
    won: bool,
    moves: usize,
    slopes: Vec<(Features, f32)>,
}

impl Rollout {
    fn play<const PILES: usize>(&mut self, cards: &FoundationCards, weights: &[f32], random: &mut Random) {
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
        f32::from(self.won) + self.moves as f32 / MOST_CARDS as f32
    }
}

/// A policy, and how it did while it was being fitted.
pub struct Fitted {
    /// The text of a file in `weights/`.
    pub weights: String,
    /// The share of the rollouts that won, as the fitting went on.
    pub wins: Vec<f32>,
}

/// Starts from a policy that only avoids waste. The deals must be fresh ones of the usual size.
pub fn fit<const PILES: usize>(deals: impl Iterator<Item = Position>) -> Fitted {
    let (mut weights, mut gradient, mut squares) = (vec![0.0; WEIGHTS], vec![0.0_f32; WEIGHTS], vec![1.0; WEIGHTS]);
    (0..256).for_each(|at| weights[WASTE.at(0, at / 16, at % 16)] = 0.7 * (at / 16) as f32);
    let (mut rollouts, mut wins, random) = (<[Rollout; ROLLOUTS_PER_DEAL]>::default(), Vec::new(), &mut Random::new(1));
    for (count, position) in (1..).zip(deals) {
        let deal = Setup::new(&position).filter(FoundationCards::suits).expect("a fresh deal of the usual size");
        let cards = FoundationCards::new(&deal, &Slots::new(&deal).expect("few enough cards"));
        rollouts.iter_mut().for_each(|one| one.play::<PILES>(&cards, &weights, random));
        let won = rollouts.iter().filter(|one| one.won).count();
        wins.push(won as f32 / ROLLOUTS_PER_DEAL as f32);
        let mean = rollouts.iter().map(Rollout::reward).sum::<f32>() / ROLLOUTS_PER_DEAL as f32;
        // The time goes to the deals that are seldom won, so they weigh more.
        let weight = 3.0 / (won + 1) as f32;
        for one in rollouts.iter().filter(|_| won < ROLLOUTS_PER_DEAL) {
            let advantage = weight * (one.reward() - mean);
            for (features, slope) in &one.slopes {
                features.iter().for_each(|&at| gradient[at] += advantage * slope);
            }
        }
        if count % DEALS_PER_STEP == 0 {
            // AdaGrad.
            for ((weight, slope), square) in weights.iter_mut().zip(&mut gradient).zip(&mut squares) {
                *square += *slope * *slope;
                *weight -= LEARNING_RATE * std::mem::take(slope) / square.sqrt();
            }
        }
    }
    Fitted { weights: text(&weights), wins }
}

/// Sixteen numbers a line, and a blank line between pages.
fn text(weights: &[f32]) -> String {
    let number = |weight: &f32| ((weight * UNIT as f32).round() as i8).max(-i8::MAX).to_string();
    let line = |row: &[f32]| row.iter().map(number).collect::<Vec<_>>().join(" ") + "\n";
    weights.chunks(256).map(|page| page.chunks(16).map(line).collect::<String>()).collect::<Vec<_>>().join("\n")
}

#[test]
fn fitting_improves_the_policy() {
    let deal = |number| winnable_core::DealId::from(number).deal("calculation".parse().unwrap()).unwrap();
    let fitted = fit::<4>((6_000_001..6_001_501).map(deal));
    let wins: Vec<f32> = fitted.wins.chunks(300).map(|part| part.iter().sum()).collect();
    assert!(wins[4] > 1.2 * wins[0], "{wins:?}");
    let shipped = include_str!("../../../engines/src/calculation/rollout/weights/4-piles.txt");
    assert_eq!(fitted.weights.lines().count(), shipped.lines().count());
}
