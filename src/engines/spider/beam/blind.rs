//! Beam search among the moves that show no card, for the best ways to turn one up or to deal.

use super::diversity::{cheapest_first, ticket};
use super::level::{Beam, Stage};
use super::node::{Child, Node};
use super::plan::Plan;
use crate::engines::spider::deal::{Deal, UNSEEN};
use crate::engines::spider::evaluation::Evaluation;
use crate::engines::spider::evaluation::weights::Weights;
use crate::engines::spider::step::Step;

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
pub(crate) fn lines(deal: &Deal, ending: Ending, weights: &Weights, width: usize, most: usize) -> Vec<Line> {
    let (evaluation, plan) = (Evaluation::of_first_stage(deal, weights), Plan::blind(width));
    let mut beam = Beam::new(deal, &evaluation);
    let ends = beam.ends(ending, &plan);
    let mut tickets: Vec<_> = ends.iter().enumerate().map(|(index, end)| ticket(plan.price(end), index)).collect();
    beam.seen.reset(64 * most);
    beam.digs.reset(8 * most, most.div_ceil(2) as u8);
    let mut lines = Vec::with_capacity(most);
    for end in cheapest_first(&mut tickets, most).map(|index| &ends[index]) {
        let left = beam.digs.left(end.print);
        if *left > 0 && beam.seen.insert(end.print) {
            *left -= 1;
            lines.push(Line { ending, steps: beam.line_to(end.trail), cost: end.cost });
        }
        if lines.len() == most {
            break;
        }
    }
    lines
}

fn shows_card(child: &Child, stage: &Stage<'_>) -> bool {
    (stage.piles[child.source].pile.low == UNSEEN) | (stage.piles[child.target].pile.low == UNSEEN)
}

impl Beam<'_> {
    fn ends(&mut self, ending: Ending, plan: &Plan) -> Vec<Node> {
        let (mut stage, mut root, mut ends) = (self.stage(0, plan), Node::default(), Vec::with_capacity(64));
        stage.wanted.every_space = false;
        (0..self.deal.columns)
            .for_each(|column| root.columns[column] = stage.piles.lay(column, self.deal.runs(column)));
        self.trail.push(Default::default());
        self.arrive(root, &mut stage);
        self.seen.reset(plan.width * 64);
        let (mut best, mut stale, mut born) = (i32::MAX, 0, Vec::with_capacity(64));
        for _ in 0..MOST_LEVELS {
            let start = stage.nodes.len();
            self.admit(&mut stage, plan, u16::MAX);
            let Some(cost) = stage.nodes[start..].iter().map(|node| node.cost).min() else { break };
            (best, stale) = if cost < best { (cost, 0) } else { (best, stale + 1) };
            self.children.clear();
            self.tickets.clear();
            for parent in start..stage.nodes.len() {
                let node = stage.nodes[parent];
                if ending == Ending::Row {
                    ends.extend(self.ready_for_row(node, &mut stage));
                }
                node.children(&mut stage.piles, stage.wanted, |child| born.push(child));
                for child in born.drain(..) {
                    if !shows_card(&child, &stage) {
                        self.tickets.push(ticket(child.cost, self.children.len()));
                        self.children.push(Child { parent: parent as u32, ..child });
                    } else if ending == Ending::TurnUp {
                        ends.push(node.after(&child, self.follow(node.trail, child.step), &stage.piles));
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
            let child = node.best_filling(&mut stage.piles, stage.wanted).filter(|child| !shows_card(child, stage))?;
            node = node.after(&child, self.follow(node.trail, child.step), &stage.piles);
        }
        Some(node)
    }
}
