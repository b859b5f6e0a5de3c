//! From one stage to the next: which positions get a row dealt on them.

use std::cmp::Reverse;

use super::Plan;
use super::diversity::{cheapest_first, ticket};
use super::level::{Beam, Pace, Stage};
use super::node::Node;
use crate::engines::spider::step::Step;
use crate::search::Limit;

impl<'a> Beam<'a> {
    pub(super) fn deal_row(
        &mut self,
        stage: &mut Stage<'a>,
        plan: &Plan,
        pace: &mut impl Pace,
    ) -> Result<Stage<'a>, Limit> {
        let chosen = match plan.window {
            None => self.best_of_stage(stage, plan),
            Some(window) => best_of_each_level(stage, plan, window),
        };
        self.seen.reset(4 * chosen.len());
        let (mut next, mut adopted) = (self.stage(stage.rows_dealt + 1, plan), Vec::new());
        let row = self.deal.row(stage.rows_dealt);
        for index in chosen {
            pace.tick()?;
            let filled = self.fill_spaces(stage.nodes[index], stage);
            let Some(mut node) = filled.filter(|node| self.seen.insert(node.print)) else { continue };
            adopted.resize(stage.piles.len(), 0);
            for (column, id) in node.columns[..self.deal.columns].iter_mut().enumerate() {
                *id = next.piles.adopt(&stage.piles, &mut adopted, column, *id);
                *id = row.get(column).map_or(*id, |&face| next.piles.add(column, *id, face, 1));
            }
            let trail = self.follow(node.trail, Step::DEAL_ROW);
            self.arrive(Node { trail, moves: node.moves + 1, last: Step::DEAL_ROW, ..node }, &mut next);
        }
        if let Some(window) = plan.window {
            let best = next.arrivals.iter().map(|node| plan.price(node)).min().unwrap_or(0);
            next.arrivals.retain(|node| plan.price(node) <= best + window);
            next.arrivals.sort_by_key(|node| Reverse(node.moves));
        }
        Ok(next)
    }

    fn best_of_stage(&mut self, stage: &Stage<'_>, plan: &Plan) -> Vec<usize> {
        let wanted = 2 * plan.width + 1;
        self.tickets.clear();
        self.tickets.extend(stage.nodes.iter().enumerate().map(|(index, node)| ticket(plan.price(node), index)));
        self.digs.reset(wanted, plan.same_dig.saturating_mul(2));
        let varied = cheapest_first(&mut self.tickets, 2 * wanted).filter(|&index| {
            let left = self.digs.left(stage.nodes[index].print);
            std::mem::replace(left, left.saturating_sub(1)) > 0
        });
        varied.take(wanted).collect()
    }

    pub(super) fn must_fill(&self, node: &Node) -> bool {
        !self.deal.deal_on_empty && node.columns[..self.deal.columns].iter().zip(0..).any(|(&id, empty)| id == empty)
    }

    /// The position with every column occupied, if the rules ask that. A beam would never choose such moves itself.
    fn fill_spaces(&mut self, mut node: Node, stage: &mut Stage<'_>) -> Option<Node> {
        while self.must_fill(&node) {
            let child = node.best_filling(&mut stage.piles, stage.wanted)?;
            self.trail.push((node.trail, child.step));
            node = node.after(&child, self.trail.len() as u32 - 1, &stage.piles);
        }
        Some(node)
    }
}

/// Dealing early saves moves now and costs moves later, so every depth within reach of the best gets its chance.
fn best_of_each_level(stage: &Stage<'_>, plan: &Plan, window: i32) -> Vec<usize> {
    let best = stage.nodes.iter().map(|node| plan.price(node)).min().unwrap_or(0);
    let firsts = stage.each_level().flat_map(|level| level.take(plan.width.div_ceil(2)));
    firsts.filter(|&index| plan.price(&stage.nodes[index]) <= best + window).collect()
}

impl Stage<'_> {
    pub(super) fn each_level(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let ends = self.levels.iter().copied().skip(1).chain([self.nodes.len()]);
        self.levels.iter().zip(ends).map(|(&start, end)| start..end)
    }
}
