//! Fits the blind player's tables to its own games, by TD(λ).
//!
//! Each weight is the sum of a part that all tables share, one for the ending and one of its own. Terms are counted
//! from their means, or the number of cards would drown all else.

use super::sight::Sight;
use super::{SCALE, Thought, Values, chance, choose, values};
use crate::engines::spider::beam::blind::Ending;
use crate::engines::spider::deal::Deal;
use crate::engines::spider::evaluation::terms::*;
use crate::engines::spider::evaluation::weights::{STAGES, WeightSet, source};
use crate::engines::spider::evaluation::{Evaluation, Seat};
use crate::model::position::Position;
use crate::random::Random;

const LAMBDA: f32 = 0.5;
const GAMES_PER_STEP: u64 = 8;
const TABLES: usize = 2 * STAGES;
/// The parts of the two endings come after the tables' own, and then the part that all share.
const SHARED: usize = TABLES + 2;
/// The tables' own parts learn slowest, since they have the fewest games to learn from.
const PACE_OF_OWN: f32 = 0.1;
const PACE_OF_ENDING: f32 = 0.3;
/// Added to each squared slope, so that a rare term takes small steps. The search seeks out any noise in them.
const DAMPING: f32 = 5.0;
/// In so many games of a fresh start, only the constants move.
const GAMES_TO_CENTRE: u64 = 400;

type Row = [f32; TERMS];

pub struct BlindTuner {
    parts: Vec<Row>,
    mean_squares: Vec<Row>,
    gradient: Vec<Row>,
    /// By table: the mean of each term, the constant, and the sum and the number of the errors since the last step.
    means: Vec<Row>,
    constants: [f32; TABLES],
    errors: [(f32, f32); TABLES],
    values: Box<Values>,
    games: u64,
    is_fresh: bool,
}

/// The end of a line that was played.
struct Step {
    table: usize,
    terms: Vec<u16>,
    chance: f32,
}

impl BlindTuner {
    /// Starts from the tables for so many suits, or else afresh, from those of the search that sees every card.
    pub fn new(suits: Option<usize>) -> BlindTuner {
        let mut parts = vec![[0.0; TERMS]; SHARED + 1];
        for (table, own) in parts[..TABLES].iter_mut().enumerate() {
            *own = match suits {
                Some(suits) => values(suits)[table / STAGES][table % STAGES].map(f32::from),
                None => blindfolded(table % STAGES),
            };
        }
        let mut tuner = BlindTuner {
            mean_squares: vec![[DAMPING; TERMS]; SHARED + 1],
            gradient: vec![[0.0; TERMS]; SHARED + 1],
            means: vec![[0.0; TERMS]; TABLES],
            constants: [0.0; TABLES],
            errors: Default::default(),
            values: bytemuck::zeroed_box(),
            games: 0,
            is_fresh: suits.is_none(),
            parts,
        };
        tuner.round();
        tuner
    }

    fn weight(&self, table: usize, term: usize) -> f32 {
        self.parts[table][term] + self.parts[TABLES + table / STAGES][term] + self.parts[SHARED][term]
    }

    /// Every position has just one of the terms for its cards, so those carry the constant.
    fn round(&mut self) {
        for table in 0..TABLES {
            let constant = |term| {
                if (CARDS.start..CARDS.start + CARDS.width).contains(&term) { self.constants[table] } else { 0.0 }
            };
            self.values[table / STAGES][table % STAGES] = std::array::from_fn(|term| {
                (self.weight(table, tied(table, term)) + constant(term)).round_ties_even() as i16
            });
        }
    }

    /// Plays the game with its hidden cards drawn by lot, and learns from it. Returns whether it was won.
    pub fn learn(&mut self, position: &Position, seed: u64, rate: f32) -> bool {
        let (Some(mut sight), mut random, mut steps) = (Sight::of(position), Random::new(!seed), Vec::new()) else {
            return false;
        };
        while let Some((_, line)) = choose(&sight, &self.values, Thought::QUICK, 0) {
            let evaluation = Evaluation::of_first_stage(&sight.0, &self.values[line.ending as usize]);
            let table = line.ending as usize * STAGES + Evaluation::stage(&sight.0, 0);
            sight.follow(&line, drop);
            steps.push(Step { table, terms: terms(&sight.0, &evaluation), chance: chance(line.cost) });
            sight.show(line.ending, |unseen| random.below(unseen.len()));
        }
        let is_won = sight.0.unseen.is_empty() && crate::engines::spider::beam::wins_quickly(&sight.0);
        let mut target = f32::from(is_won);
        for step in steps.iter().rev() {
            self.count(step, step.chance - target);
            target = LAMBDA * target + (1.0 - LAMBDA) * step.chance;
        }
        self.games += 1;
        if self.games.is_multiple_of(GAMES_PER_STEP) {
            self.step(rate);
        }
        is_won
    }

    fn count(&mut self, step: &Step, error: f32) {
        let (gradient, means) = (&mut self.gradient[step.table], &mut self.means[step.table]);
        let pace = (1.0 / (1.0 + self.games as f32)).max(0.002);
        for (slope, mean) in gradient.iter_mut().zip(&mut *means) {
            *slope -= error * *mean;
            *mean *= 1.0 - pace;
        }
        for term in step.terms.iter().map(|&term| tied(step.table, term.into())) {
            gradient[term] += error;
            means[term] += pace;
        }
        self.errors[step.table] = (self.errors[step.table].0 + error, self.errors[step.table].1 + 1.0);
    }

    /// RMSProp. The constants make up for what the step does to the mean position.
    fn step(&mut self, rate: f32) {
        let mean = |tuner: &BlindTuner, table: usize| {
            (0..TERMS).map(|term| tuner.means[table][term] * tuner.weight(table, term)).sum::<f32>()
        };
        let before: [f32; TABLES] = std::array::from_fn(|table| mean(self, table));
        let is_centring = self.is_fresh && self.games <= GAMES_TO_CENTRE;
        for (table, shared) in (0..TABLES).flat_map(|table| [(table, TABLES + table / STAGES), (table, SHARED)]) {
            let [own, shared] = self.gradient.get_disjoint_mut([table, shared]).expect("two parts");
            shared.iter_mut().zip(own).for_each(|(shared, own)| *shared += *own);
        }
        for (index, gradient) in self.gradient.iter_mut().enumerate() {
            let rate = match index {
                _ if is_centring => 0.0,
                SHARED => rate,
                TABLES.. => rate * PACE_OF_ENDING,
                _ => rate * PACE_OF_OWN,
            };
            for ((part, mean_square), slope) in
                self.parts[index].iter_mut().zip(&mut self.mean_squares[index]).zip(gradient)
            {
                *mean_square += 0.01 * (*slope * *slope + DAMPING - *mean_square);
                *part += rate * std::mem::take(slope) / mean_square.sqrt();
            }
        }
        for (table, before) in before.into_iter().enumerate() {
            let (error, count) = std::mem::take(&mut self.errors[table]);
            self.constants[table] += before - mean(self, table) + rate * SCALE / 4.0 * error / count.max(8.0);
            if is_centring {
                self.constants[table] = SCALE - before;
            }
        }
        self.round();
    }

    /// The text of the tables' file.
    pub fn source(&self) -> String {
        let [turn_up, row] = [Ending::TurnUp, Ending::Row].map(|ending| source(&self.values[ending as usize]));
        format!("[\n// Where a card turns up\n{turn_up},\n// Where a row is dealt\n{row}]\n")
    }
}

/// The term whose weight this one shares. The gaps are too many to learn, and a row covers every move that was open.
fn tied(table: usize, term: usize) -> usize {
    let groups =
        if table / STAGES == Ending::Row as usize { &[GAP, UNCOVER, JOIN, VACATE, CARRY, VARIETY][..] } else { &[GAP] };
    let group = groups.iter().find(|group| (group.start..group.start + group.rows * group.width).contains(&term));
    group.map_or(term, |group| term - (term - group.start) % group.width)
}

/// A stage of the table for four suits, with what it knows of hidden cards and coming rows averaged out.
fn blindfolded(stage: usize) -> Row {
    let mut row = WeightSet::FourSuits.weights()[stage].map(|weight| 0.4 * f32::from(weight));
    let mean = |terms: &[f32]| terms.iter().sum::<f32>() / terms.len() as f32;
    let ranks = |row: &Row, first: usize| mean(&row[first + 1..=first + 13]);
    let (floor, hidden) = (Seat::Floor as u8, Seat::Hidden as u8);
    row[DOOM.start] += row[OPEN.start] - ranks(&row, OPEN.start);
    for unseen in [HEAD.at(floor, 0_u8), HEAD.at(hidden, 0_u8), UNDER.at(hidden, 0_u8), OPEN.start] {
        row[unseen] = ranks(&row, unseen);
    }
    for first in (GAP.start..OPEN.start).step_by(GAP.width) {
        row[first] = mean(&row[first..first + GAP.width]);
    }
    for shape in (0..SHAPE.width).filter(|_| stage > 0) {
        row[SHAPE.start + shape] = mean(&[2_u8, 3, 4, 5].map(|fate| row[SHAPE.at(fate, shape)]));
    }
    row[FIT.start..DOOM.start].fill(0.0);
    row
}

fn terms(deal: &Deal, evaluation: &Evaluation) -> Vec<u16> {
    let mut terms = Vec::with_capacity(512);
    evaluation.outlook(deal, 0).features.each_term(deal, |term| terms.push(term as u16));
    terms
}
