//! From one stage to the next: which positions get a row dealt on them.

use std::cmp::Reverse;

use super::BeamPlan;
use super::children::Parent;
use super::fingerprint;
use super::level::{Beam, Pace, Stage};
use super::node::{Child, Node};
use crate::search::Limit;
use crate::spider::evaluation::Seat;
use crate::spider::packed::step::Step;

impl<'a, const LANES: usize> Beam<'a, LANES> {
    #[inline(always)]
    pub(super) fn deal_row(
        &mut self,
        stage: &mut Stage<'a, LANES>,
        plan: &BeamPlan,
        pace: &mut impl Pace,
    ) -> Result<Stage<'a, LANES>, Limit> {
        let chosen = match plan.window {
            None => self.best_of_stage(stage, plan),
            Some(window) => best_of_each_level(stage, plan, window),
        };
        self.seen.reset(4 * chosen.len());
        // By column of this stage: its number in the next, before the row and after it.
        let (mut next, mut adopted, mut dealt) = (self.stage(stage.rows_dealt + 1, plan), Vec::new(), Vec::new());
        let row = self.deal.row(stage.rows_dealt);
        for index in chosen {
            pace.tick()?;
            let filled = self.fill_spaces(stage.nodes[index], stage);
            let Some(mut node) = filled.filter(|node| self.seen.insert(node.fingerprint)) else { continue };
            adopted.resize(stage.piles.len(), 0);
            dealt.resize(stage.piles.len(), 0);
            for (column, id) in node.columns[..self.deal.columns].iter_mut().enumerate() {
                let (old, known) = (*id, &mut dealt[*id as usize]);
                if *known == 0 {
                    let before = next.piles.adopt(&stage.piles, &mut adopted, column, *id);
                    *known = row.get(column).map_or(before, |&face| next.piles.add(column, before, face, 1));
                }
                *id = *known;
                let top = &next.piles[*id].pile;
                // The row's cards would add the same to every fingerprint, but not their seats.
                let seat = if top.length == 1 { top.seat } else { Seat::Soft };
                node.fingerprint = node.fingerprint.wrapping_add(fingerprint::seat(column, seat));
                let old = &stage.piles[old].pile;
                let completes =
                    row.get(column).is_some_and(|&card| old.low == card + 1) & (old.length + 1 == self.deal.ranks);
                node.cards = node.cards + u8::from(column < row.len()) - u8::from(completes) * self.deal.ranks;
            }
            let trail = self.follow(node.trail, Step::DEAL_ROW);
            self.arrive(Node { trail, moves: node.moves + 1, last: Step::DEAL_ROW, ..node }, &mut next);
        }
        if let Some(window) = plan.window {
            let best = next.arrivals.iter().map(|node| plan.price(node)).min().unwrap_or(0);
            next.arrivals.retain(|node| plan.price(node) <= best + window);
            next.arrivals.sort_unstable_by_key(|node| (Reverse(node.moves), node.trail));
        }
        Ok(next)
    }

    fn best_of_stage(&mut self, stage: &Stage<'_, LANES>, plan: &BeamPlan) -> Vec<usize> {
        let wanted = 2 * plan.width;
        self.queue.reset(stage.nodes.iter().map(|node| plan.price(node)).min().unwrap_or(0));
        for (node, parent) in stage.nodes.iter().zip(0..) {
            self.queue.push(plan.price(node), Child { parent, ..Child::default() });
        }
        self.digs.reset(wanted, plan.same_dig);
        let varied = self.queue.by_ref().map(|child| child.parent as usize).filter(|&index| {
            let left = self.digs.left(stage.nodes[index].fingerprint);
            std::mem::replace(left, left.saturating_sub(1)) > 0
        });
        varied.take(wanted).collect()
    }

    pub(super) fn must_fill(&self, node: &Node<LANES>) -> bool {
        !self.deal.deal_on_empty && node.spaces() != 0
    }

    /// The position with every column occupied, if the rules ask that. A beam would never choose such moves itself.
    #[inline(always)]
    fn fill_spaces(&mut self, mut node: Node<LANES>, stage: &mut Stage<'_, LANES>) -> Option<Node<LANES>> {
        while self.must_fill(&node) {
            let child = Parent::new(&node, &stage.piles, stage.wanted).best_filling()?;
            self.trail.push((node.trail, child.step));
            node = node.after(child, self.trail.len() as u32 - 1, &mut stage.piles);
        }
        Some(node)
    }
}

/// Dealing early saves moves now and costs moves later, so every depth within reach of the best gets its chance.
fn best_of_each_level<const LANES: usize>(stage: &Stage<'_, LANES>, plan: &BeamPlan, window: i32) -> Vec<usize> {
    let best = stage.nodes.iter().map(|node| plan.price(node)).min().unwrap_or(0);
    let firsts = stage.each_level().flat_map(|level| level.take(plan.width.div_ceil(2)));
    firsts.filter(|&index| plan.price(&stage.nodes[index]) <= best + window).collect()
}

impl<const LANES: usize> Stage<'_, LANES> {
    pub fn each_level(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let ends = self.levels.iter().copied().skip(1).chain([self.nodes.len()]);
        self.levels.iter().zip(ends).map(|(&start, end)| start..end)
    }
}
