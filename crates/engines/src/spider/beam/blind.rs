//! Beam search among the moves that show no card, for the best ways to turn one up or to deal.

use super::children::Parent;
use super::level::{Beam, Stage};
use super::node::{Child, Node};
use super::plan::Plan;
use crate::search::with_best_instructions;
use crate::spider::evaluation::Evaluation;
use crate::spider::evaluation::weights::Weights;
use crate::spider::packed::setup::{Setup, UNSEEN};
use crate::spider::packed::step::Step;

const MOST_LEVELS: usize = 100;

/// How a line comes to show a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    TurnUp,
    Row,
}

/// Moves that show no card until the last, which turns one up, or after which a row is to be dealt.
pub(crate) struct Line {
    pub(crate) ending: Ending,
    pub(crate) steps: Vec<Step>,
    pub(crate) cost: i32,
}

/// Up to `most` lines, the best first, and no more than half of them alike in how far they dig.
pub(crate) fn lines(deal: &Setup, ending: Ending, weights: &Weights, width: usize, most: usize) -> Vec<Line> {
    let (evaluation, plan) = (Evaluation::of_first_stage(deal, weights), Plan::blind(width));
    let mut beam = Beam::new(deal, &evaluation);
    let ends = with_best_instructions(
        #[inline(always)]
        || beam.ends(ending, &plan),
    );
    let mut order: Vec<_> = ends.iter().collect();
    order.sort_by_key(|end| plan.price(end));
    beam.seen.reset(64 * most);
    beam.digs.reset(8 * most, most.div_ceil(2) as u8);
    let mut lines = Vec::with_capacity(most);
    for end in order {
        let left = beam.digs.left(end.fingerprint);
        if *left > 0 && beam.seen.insert(end.fingerprint) {
            *left -= 1;
            lines.push(Line { ending, steps: beam.line_to(end.trail), cost: end.cost });
        }
        if lines.len() == most {
            break;
        }
    }
    lines
}

fn shows_card(node: &Node, step: Step, stage: &Stage<'_>) -> bool {
    node.uncovered_by(step, &stage.piles).contains(&UNSEEN)
}

impl Beam<'_> {
    #[inline(always)]
    fn ends(&mut self, ending: Ending, plan: &Plan) -> Vec<Node> {
        let (mut stage, mut root, mut ends) = (self.stage(0, plan), Node::default(), Vec::with_capacity(64));
        (0..self.deal.columns)
            .for_each(|column| root.columns[column] = stage.piles.lay(column, self.deal.runs(column)));
        self.trail.push(Default::default());
        root.count(&stage.piles, self.deal.columns);
        self.arrive(root, &mut stage);
        self.seen.reset(plan.width * 64);
        let (mut best, mut stale, mut born) = (i32::MAX, 0, Vec::with_capacity(64));
        for _ in 0..MOST_LEVELS {
            let start = stage.nodes.len();
            self.admit(&mut stage, plan, u16::MAX);
            let Some(cost) = stage.nodes[start..].iter().map(|node| node.cost).min() else { break };
            (best, stale) = if cost < best { (cost, 0) } else { (best, stale + 1) };
            self.queue.reset(cost);
            for parent in start..stage.nodes.len() {
                let node = stage.nodes[parent];
                if ending == Ending::Row {
                    ends.extend(self.ready_for_row(node, &mut stage));
                }
                let found = &mut |cost, step| born.push(Child { cost, parent: parent as u32, step });
                Parent::new(&node, &stage.piles, stage.wanted).children(found);
                for child in born.drain(..) {
                    if !shows_card(&node, child.step, &stage) {
                        self.queue.push(child.cost, child);
                    } else if ending == Ending::TurnUp {
                        ends.push(node.after(child, self.follow(node.trail, child.step), &mut stage.piles));
                    }
                }
            }
            if stale >= plan.patience {
                break;
            }
        }
        ends
    }

    /// The position with every column occupied, if the rules ask that and it shows no card.
    fn ready_for_row(&mut self, mut node: Node, stage: &mut Stage<'_>) -> Option<Node> {
        while self.must_fill(&node) {
            let child = Parent::new(&node, &stage.piles, stage.wanted).best_filling();
            let child = child.filter(|child| !shows_card(&node, child.step, stage))?;
            node = node.after(child, self.follow(node.trail, child.step), &mut stage.piles);
        }
        Some(node)
    }
}
