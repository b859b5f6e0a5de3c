//! Fits a table of weights to the beam's own wins.
//!
//! At each level of a beam that went on to win, one position led to the win and its rivals did not. The weights are
//! moved so as to make that one the likeliest under a softmax of the costs, by RMSProp with a falling rate. The next
//! deal is searched with the new weights. Each weight is the sum of a part that all stages share and a part of its own.

use std::collections::HashSet;

use winnable_core::position::Position;
use winnable_engines::engine::Tuning;
use winnable_engines::spider::beam::level::{Beam, Stage};
use winnable_engines::spider::beam::node::Node;
use winnable_engines::spider::beam::plan::BeamPlan;
use winnable_engines::spider::evaluation::terms::{GROUPS, TERMS};
use winnable_engines::spider::evaluation::weights::{STAGES, WeightSet, Weights, disorder};
use winnable_engines::spider::evaluation::{Evaluation, Features};
use winnable_engines::spider::packed::setup::Setup;
use winnable_engines::spider::packed::tableau::Tableau;

/// The cost that stands for odds of e to 1.
const SCALE: f32 = 100.0;
/// The rivals that are drawn from each level.
const SAMPLES: f32 = 6.0;
/// How many levels the choice of where to deal a row counts for.
const ROW_WEIGHT: f32 = 2.0;
/// How fast a stage's own parts fade.
const DECAY: f32 = 0.05;
/// The index of the shared parts, after the stages' own.
const SHARED: usize = STAGES;

type Parts = Vec<[f32; TERMS]>;

pub struct Tuner {
    table: WeightSet,
    parts: Parts,
    mean_squares: Parts,
}

impl Tuner {
    /// Starts from the weights that are built in for `start` or, without it, from those of `disorder`.
    pub fn new(table: WeightSet, start: Option<WeightSet>) -> Tuner {
        let weights = start.map_or(*disorder(&Tuning::default()), |start| *start.weights());
        let mean = |term| weights.iter().map(|stage| f32::from(stage[term])).sum::<f32>() / STAGES as f32;
        let own = weights.iter().map(|stage| std::array::from_fn(|term| f32::from(stage[term]) - mean(term)));
        Tuner {
            table,
            parts: own.chain([std::array::from_fn(mean)]).collect(),
            mean_squares: vec![[3.0; TERMS]; STAGES + 1],
        }
    }

    fn weights(&self) -> Weights {
        let sum = |stage: usize, term: usize| (self.parts[stage][term] + self.parts[SHARED][term]).round() as i16;
        std::array::from_fn(|stage| std::array::from_fn(|term| sum(stage, term)))
    }

    /// Searches one deal at up to three widths, and learns from a win. Returns the nodes spent and the win's length.
    pub fn learn(&mut self, position: &Position, width: usize, rate: f32) -> (u64, Option<usize>) {
        let (Some(deal), mut nodes) = (Setup::new(position), 0) else { return (0, None) };
        let evaluation = Evaluation::with_copy_of(&deal, &self.weights());
        let mut beam = <Beam>::new(&deal, &evaluation);
        beam.history = Some(Vec::new());
        for width in [width, 3 * width, 9 * width].into_iter().take(if self.table == WeightSet::Short { 2 } else { 3 })
        {
            let plan = match self.table {
                WeightSet::Short => BeamPlan::to_shorten(width, usize::MAX, 0),
                _ => BeamPlan::winning(&deal, width, 0, 0),
            };
            if let Ok(Some(line)) = beam.attempt(&Tableau::new(&deal), &[], &plan, &mut nodes) {
                self.step(gradient(&beam, &plan), rate);
                return (nodes, Some(line.len()));
            }
        }
        (nodes, None)
    }

    fn step(&mut self, mut gradient: Parts, rate: f32) {
        gradient[SHARED] = std::array::from_fn(|term| gradient[..STAGES].iter().map(|stage| stage[term]).sum());
        for (index, (parts, mean_squares)) in self.parts.iter_mut().zip(&mut self.mean_squares).enumerate() {
            let (rate, decay) = if index == SHARED { (rate, 0.0) } else { (rate / 2.0, DECAY * rate / SCALE) };
            for ((part, mean_square), slope) in parts.iter_mut().zip(mean_squares).zip(gradient[index]) {
                *mean_square += 0.002 * (slope * slope + 0.3 - *mean_square);
                *part += rate * slope / mean_square.sqrt() - decay * *part;
            }
        }
    }

    /// The text of the table's file.
    pub fn source(&self) -> String {
        source(&self.weights())
    }
}

/// How much more of each term the likely rivals have than the winning line.
fn gradient(beam: &Beam<'_>, plan: &BeamPlan) -> Parts {
    let stages = beam.history.as_deref().unwrap_or_default();
    let winner = stages.last().and_then(|stage| stage.nodes.iter().min_by_key(|node| node.cost));
    let line: HashSet<u32> = winner.into_iter().flat_map(|winner| beam.way_back(winner.trail)).collect();
    let mut gradient = vec![[0.0; TERMS]; STAGES + 1];
    for stage in stages {
        let gradient = &mut gradient[Evaluation::stage(beam.deal, stage.rows_dealt)];
        // The row, too, is dealt on a choice among positions: those of the whole stage.
        let for_row = (stage.rows_dealt < beam.deal.rows() && plan.window.is_none()).then_some(0..stage.nodes.len());
        for (level, weight) in stage.each_level().map(|level| (level, 1.0)).chain(for_row.map(|all| (all, ROW_WEIGHT)))
        {
            let level = &stage.nodes[level];
            let Some(chosen) = level.iter().rfind(|node| line.contains(&node.trail)) else { continue };
            let best = level.iter().map(|node| plan.price(node)).min().unwrap_or(0);
            let odds = |node: &Node| ((best - plan.price(node)) as f32 / SCALE).exp();
            // Systematic sampling: rivals are drawn at even steps along the sum of the odds, from a random start.
            let step = level.iter().map(odds).sum::<f32>() / SAMPLES;
            let mut passed = (chosen.fingerprint >> 54) as f32 / 1024.0;
            for rival in level {
                passed += odds(rival) / step;
                if passed >= 1.0 && rival.trail != chosen.trail {
                    let share = weight * passed.floor() / SAMPLES;
                    each_term(stage, rival, chosen, |term| gradient[term] += share);
                    each_term(stage, chosen, rival, |term| gradient[term] -= share);
                }
                passed = passed.fract();
            }
        }
    }
    gradient
}

/// The terms of a position, less those of the columns that it shares with another.
fn each_term(stage: &Stage<'_>, node: &Node, other: &Node, mut count: impl FnMut(usize)) {
    let (piles, columns) = (&stage.piles, stage.wanted.columns);
    let (marks, features) = (node.marks(piles, columns).0, &piles.outlook.features);
    Features::board_terms(marks, node.spaces().count_ones() as u8, node.cards).into_iter().for_each(&mut count);
    for column in (0..columns).filter(|&column| node.columns[column] != other.columns[column]) {
        features.top_terms(column, &piles[node.columns[column]].pile).for_each(&mut count);
        for entry in piles.runs(node.columns[column]) {
            features.run_terms(&entry.pile, &piles[entry.beneath].pile).for_each(&mut count);
        }
    }
}

/// A table as a Rust array, which the compiler holds to the size of the terms.
fn source(weights: &Weights) -> String {
    let mut text = String::from("[\n");
    for (stage, weights) in weights.iter().enumerate() {
        text += &format!("// Rows in the stock: {stage}\n[\n");
        for group in GROUPS {
            let numbers = weights[group.start..][..group.rows * group.width].iter().map(|weight| format!("{weight},"));
            text += &format!("/* {} */ {}\n", group.name, numbers.collect::<String>());
        }
        text += "],\n";
    }
    text + "]\n"
}
