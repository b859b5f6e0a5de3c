//! Which candidates make up the next level.

use super::BeamPlan;
use super::expansion::WIDE_LEVEL;
use super::level::{Beam, Stage};
use super::node::{Child, Node, WON};
use super::piles::Piles;
use super::queue::BUCKETS;
use crate::spider::packed::step::Step;

/// What a candidate of a wide level will read is fetched this many candidates before its turn.
const FETCHED_AHEAD: usize = 8;

/// A child, with all that it takes to turn it away.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    child: Child,
    /// Of its move.
    kind: u32,
    fingerprint: u64,
}

impl Candidate {
    /// No quota holds a position back just after a row.
    #[inline(always)]
    fn arrival(child: Child) -> Candidate {
        Candidate { child, kind: 0, fingerprint: 0 }
    }

    #[inline(always)]
    pub(super) fn new<const LANES: usize>(parent: &Node<LANES>, child: Child, piles: &Piles<'_>) -> Candidate {
        let change = parent.fingerprint_of(child.step, piles);
        let kind = parent.kind_of(child.step, change, piles) as u32;
        Candidate { child, kind, fingerprint: parent.fingerprint.wrapping_add(change) }
    }
}

impl<const LANES: usize> Beam<'_, LANES> {
    /// Makes a level from the best of the children, and of the arrivals that have made at most `moves` moves.
    #[inline(always)]
    pub(super) fn admit(&mut self, stage: &mut Stage<'_, LANES>, plan: &BeamPlan, moves: u16) {
        let due = stage.arrivals.iter().rposition(|node| node.moves > moves).map_or(0, |later| later + 1);
        let arrivals = stage.arrivals[due..].iter().zip(due as u32..);
        let arrivals =
            arrivals.map(|(node, parent)| (plan.price(node), Child { cost: node.cost, parent, step: Step::DEAL_ROW }));
        self.changes.reset(plan.width, plan.same_change);
        self.digs.reset(plan.width, plan.same_dig);
        let first = stage.nodes.len();
        let mut full = usize::MAX;
        let mut is_full = |nodes: &[Node<LANES>]| {
            if nodes.len() == first + 1 {
                full = first + plan.width_at(nodes[first].cost);
            }
            nodes.len() == full
        };
        if plan.width >= WIDE_LEVEL {
            self.shares.resize_with(self.shares.len().max(1), || [const { Vec::new() }; _]);
            let last = self.shares.last_mut().expect("there is at least one");
            for (price, child) in arrivals {
                last[self.queue.bucket(price)].push(Candidate::arrival(child));
            }
            self.take_from_shares(stage, is_full);
        } else {
            arrivals.for_each(|(price, child)| self.queue.push(price, child));
            while let Some(child) = self.queue.next() {
                let candidate = match child.step {
                    Step::DEAL_ROW => Candidate::arrival(child),
                    _ => Candidate::new(&stage.nodes[child.parent as usize], child, &stage.piles),
                };
                if self.take(candidate, stage) && is_full(&stage.nodes) {
                    break;
                }
            }
        }
        stage.arrivals.truncate(due);
    }

    /// Takes candidates, the cheapest first, until the level is full, and drops the rest.
    #[inline(always)]
    fn take_from_shares(&mut self, stage: &mut Stage<'_, LANES>, mut is_full: impl FnMut(&[Node<LANES>]) -> bool) {
        let mut shares = std::mem::take(&mut self.shares);
        'level: for bucket in (0..BUCKETS).flat_map(|bucket| shares.iter().map(move |share| &share[bucket])) {
            for (at, &candidate) in bucket.iter().enumerate() {
                if let Some(later) = bucket.get(at + FETCHED_AHEAD) {
                    self.seen.fetch(later.fingerprint);
                    stage.nodes.get(later.child.parent as usize).into_iter().for_each(Node::fetch);
                }
                if self.take(candidate, stage) && is_full(&stage.nodes) {
                    break 'level;
                }
            }
        }
        // Prices drift from bucket to bucket, and each must not keep room for the most that it ever had.
        for bucket in shares.iter_mut().flatten() {
            if bucket.capacity() > 4 * bucket.len() + 64 {
                *bucket = Vec::new();
            }
            bucket.clear();
        }
        self.shares = shares;
    }

    /// Adds it to the level, unless it has been seen or the level has enough like it.
    #[inline(always)]
    fn take(&mut self, Candidate { child, kind, fingerprint }: Candidate, stage: &mut Stage<'_, LANES>) -> bool {
        if child.step == Step::DEAL_ROW {
            let arrival = &stage.arrivals[child.parent as usize];
            let is_new = self.seen.insert(arrival.fingerprint);
            stage.nodes.extend(is_new.then_some(arrival));
            return is_new;
        }
        let (change, dig) = (self.changes.left(kind.into()), self.digs.left(fingerprint));
        if (*change == 0) | (*dig == 0) && child.cost > WON || !self.seen.insert(fingerprint) {
            return false;
        }
        (*change, *dig) = (change.saturating_sub(1), dig.saturating_sub(1));
        let parent = &stage.nodes[child.parent as usize];
        self.trail.push((parent.trail, child.step));
        stage.nodes.push_mut(*parent).make(child, fingerprint, self.trail.len() as u32 - 1, &mut stage.piles);
        true
    }
}
