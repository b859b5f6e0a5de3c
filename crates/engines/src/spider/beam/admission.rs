//! Which candidates make up the next level.

use super::BeamPlan;
use super::level::{Beam, Stage};
use super::node::{Child, WON};
use crate::spider::packed::step::Step;

impl<const LANES: usize> Beam<'_, LANES> {
    /// Makes a level from the best of the children, and of the arrivals that have made at most `moves` moves.
    #[inline(always)]
    pub(super) fn admit(&mut self, stage: &mut Stage<'_, LANES>, plan: &BeamPlan, moves: u16) {
        let due = stage.arrivals.iter().rposition(|node| node.moves > moves).map_or(0, |later| later + 1);
        for (node, parent) in stage.arrivals[due..].iter().zip(due as u32..) {
            self.queue.push(plan.price(node), Child { cost: node.cost, parent, step: Step::DEAL_ROW });
        }
        self.changes.reset(plan.width, plan.same_change);
        self.digs.reset(plan.width, plan.same_dig);
        let first = stage.nodes.len();
        let mut full = first + plan.width;
        for child in &mut self.queue {
            if child.step != Step::DEAL_ROW {
                let parent = &stage.nodes[child.parent as usize];
                let change = parent.fingerprint_of(child.step, &stage.piles);
                let fingerprint = parent.fingerprint.wrapping_add(change);
                let (change, dig) =
                    (self.changes.left(parent.kind_of(child.step, change, &stage.piles)), self.digs.left(fingerprint));
                if (*change == 0) | (*dig == 0) && child.cost > WON || !self.seen.insert(fingerprint) {
                    continue;
                }
                (*change, *dig) = (change.saturating_sub(1), dig.saturating_sub(1));
                self.trail.push((parent.trail, child.step));
                stage.nodes.push_mut(*parent).make(child, fingerprint, self.trail.len() as u32 - 1, &mut stage.piles);
            } else if self.seen.insert(stage.arrivals[child.parent as usize].fingerprint) {
                stage.nodes.push(stage.arrivals[child.parent as usize]);
            }
            if stage.nodes.len() == first + 1 && plan.narrows {
                let empty = stage.nodes[first].spaces().count_ones() as usize;
                full = first
                    + (3 * plan.width).div_ceil(3 + empty * if stage.rows_dealt == self.deal.rows() { 3 } else { 1 });
            }
            if stage.nodes.len() == full {
                break;
            }
        }
        stage.arrivals.truncate(due);
    }
}
