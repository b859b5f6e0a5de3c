//! Trains one network: games and learning take turns, each on all cores.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;
use std::{fmt, io};

use rayon::prelude::*;
use winnable_core::DealId;
use winnable_core::random::Random;
use winnable_core::rules::Rules;
use winnable_engines::spider::blind::Thought;
use winnable_engines::spider::blind::network::{NAT, ValueNetwork};

use super::checkpoint::SavedCourse;
use super::games::{Episode, Manner, play};
use super::learner::{BATCH, Learner};
use super::record::GameRecord;

const GAMES_PER_THREAD: u64 = 128;
/// One game in so many is fair, and counts for the learning curve.
const FAIR_ONE_IN: u64 = 16;
/// It learns from the latest so many games, which take about 70 kB each.
pub const WINDOW: usize = 80_000;
/// It learns from each game so many times, once it has played enough of them not to learn them by heart.
const REUSE: usize = 3;
const ENOUGH_GAMES: usize = 10_000;
/// A network that begins from nothing has help for so many games: credit for those that it loses, and no early rows.
const GAMES_HELPED: f32 = 30_000.0;
const GAMES_PER_REPORT: u64 = 2_048;

pub struct Course {
    /// Drawn by lot for each game.
    pub rules: Vec<Rules>,
    pub games: u64,
    /// At the first game. It falls to a tenth by the last.
    pub rate: f32,
    pub width: usize,
}

/// What has happened since the last line of the learning curve.
#[derive(Default)]
struct Period {
    by_rules: BTreeMap<String, Results>,
    rated: u64,
    /// The squared errors and their number: in games that are new to the network, and in those that it learns from.
    errors: [(f32, usize); 2],
}

#[derive(Default)]
struct Results {
    games: u32,
    hopes: f32,
    fair: u32,
    won: u32,
}

impl Course {
    pub fn run(&self, learner: &mut Learner, checkpoint: &SavedCourse) -> io::Result<()> {
        let (mut window, mut gradients) = (checkpoint.games()?, Learner::gradients());
        let (mut random, mut period, began) = (Random::new(learner.games), Period::default(), Instant::now());
        let mut unsaved = 0;
        while learner.games < self.games {
            let (before, rate) = (learner.games, self.rate * (1.0 - 0.9 * learner.games as f32 / self.games as f32));
            let outcomes = self.play(learner);
            let errors: Vec<f32> =
                outcomes.par_iter().map(|(_, outcome)| outcome.record.samples(&learner.mean).1).collect();
            let fresh = outcomes.len();
            for ((rules, outcome), error) in outcomes.into_iter().zip(errors) {
                period.count(rules, &outcome, error);
                window.push_back(outcome.record);
            }
            (learner.games, unsaved) = (before + fresh as u64, unsaved + fresh);
            // While a new network improves fast, its old games mislead it.
            let most =
                if learner.is_from_nothing == 1 { WINDOW.min(learner.games as usize / 2 + fresh) } else { WINDOW };
            window.drain(..window.len().saturating_sub(most));
            let draws = fresh * REUSE * window.len().clamp(ENOUGH_GAMES / REUSE, ENOUGH_GAMES) / ENOUGH_GAMES;
            let records: Vec<&GameRecord> = (0..draws).map(|_| &window[random.below(window.len())]).collect();
            let (samples, errors): (Vec<_>, Vec<_>) =
                records.par_iter().map(|record| record.samples(&learner.mean)).unzip();
            records.iter().zip(errors).for_each(|(record, error)| period.count_error(1, record, error));
            let mut samples = samples.concat();
            random.shuffle(&mut samples);
            samples.chunks_exact(BATCH).for_each(|batch| learner.learn(batch, rate, &mut gradients));
            if before / GAMES_PER_REPORT < learner.games / GAMES_PER_REPORT || learner.games >= self.games {
                println!(
                    "{:5} s {:7} games  {}",
                    began.elapsed().as_secs(),
                    learner.games,
                    std::mem::take(&mut period)
                );
                checkpoint.save(learner, latest(&window, std::mem::take(&mut unsaved)))?;
            }
        }
        Ok(())
    }

    fn play(&self, learner: &Learner) -> Vec<(Rules, Episode)> {
        let network = ValueNetwork::read(&learner.mean.file()).expect("a file of the right size");
        let help = learner.is_from_nothing as f32 * (1.0 - learner.games as f32 / GAMES_HELPED).max(0.0);
        let reluctance = Thought::FULL.reluctance + (3.0 * help * NAT as f32) as i32;
        let thought = Thought { width: self.width, reluctance, ..Thought::FULL };
        let game = |number: u64| {
            let mut random = Random::new(number ^ learner.steps << 32);
            let rules = self.rules[random.below(self.rules.len())];
            let opening = DealId::from(crate::FIRST_DEAL + random.below(1 << 24) as u64).deal(rules);
            let manner = Manner { thought, credit: 0.5 * help, is_fair: number.is_multiple_of(FAIR_ONE_IN) };
            (rules, play(&opening.expect("rules that can be dealt"), &network, manner, random))
        };
        let count = GAMES_PER_THREAD * rayon::current_num_threads() as u64;
        (learner.games..self.games.min(learner.games + count)).into_par_iter().map(game).collect()
    }
}

fn latest(window: &VecDeque<GameRecord>, count: usize) -> impl Iterator<Item = &GameRecord> {
    window.range(window.len().saturating_sub(count)..)
}

impl Period {
    fn count(&mut self, rules: Rules, outcome: &Episode, error: f32) {
        let results = self.by_rules.entry(format!("{rules:#}")).or_default();
        (results.games, results.hopes) = (results.games + 1, results.hopes + outcome.hope);
        results.fair += u32::from(outcome.is_won.is_some());
        results.won += u32::from(outcome.is_won == Some(true));
        self.rated += outcome.rated;
        self.count_error(0, &outcome.record, error);
    }

    fn count_error(&mut self, kind: usize, record: &GameRecord, error: f32) {
        self.errors[kind] = (self.errors[kind].0 + error, self.errors[kind].1 + record.turns.len());
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [new, learnt] = self.errors.map(|(sum, count)| (sum / count as f32).sqrt());
        let games: u64 = self.by_rules.values().map(|results| u64::from(results.games)).sum();
        write!(f, "error {new:.4} new, {learnt:.4} learnt  {} ratings a game", self.rated / games)?;
        self.by_rules.iter().try_for_each(|(rules, Results { games, hopes, fair, won })| {
            write!(f, "  {rules}: expects {:.1}%, won {won} of {fair}", 100.0 * hopes / *games as f32)
        })
    }
}
