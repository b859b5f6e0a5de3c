//! Scores the children of a level. A wide level has outgrown the cache, so its children are also fingerprinted while their
//! parent is at hand, and laid out in order. Idle threads share that work, and the next level is the same without them.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use super::BeamPlan;
use super::admission::Candidate;
use super::children::Parent;
use super::level::{Beam, Pace, Stage};
use super::node::{Child, Node};
use super::queue::BUCKETS;
use crate::search::{Limit, with_best_instructions};

/// From this width on, an attempt keeps its candidates in [`Shares`].
pub(super) const WIDE_LEVEL: usize = 1_024;
/// A thread takes as long to start as some hundreds of positions take to expand.
pub(super) const PARENTS_PER_THREAD: usize = 1_024;

/// The candidates that each thread has found, by their bucket in the queue.
pub(super) type Shares = Vec<[Vec<Candidate>; BUCKETS]>;

impl<const LANES: usize> Stage<'_, LANES> {
    /// Gives each child of these positions, after its parent and its price.
    #[inline(always)]
    fn children(&self, parents: Range<usize>, plan: &BeamPlan, mut found: impl FnMut(&Node<LANES>, i32, Child)) {
        for (node, parent) in self.nodes[parents.clone()].iter().zip(parents.start as u32..) {
            let move_cost = plan.move_cost * i32::from(node.moves + 1);
            Parent::new(node, &self.piles, self.wanted).children(
                #[inline(always)]
                |cost, step| found(node, cost + move_cost, Child { cost, parent, step }),
            );
        }
    }
}

impl<const LANES: usize> Beam<'_, LANES> {
    /// Finds the children of the stage's last level, which begins at `start`.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        stage: &Stage<'_, LANES>,
        start: usize,
        plan: &BeamPlan,
        pace: &mut impl Pace,
    ) -> Result<(), Limit> {
        let level = start..stage.nodes.len();
        level.clone().try_for_each(|_| pace.tick())?;
        if plan.width >= WIDE_LEVEL {
            self.expand_wide(stage, level, plan);
        } else {
            stage.children(
                level,
                plan,
                #[inline(always)]
                |_, price, child| self.queue.push(price, child),
            );
            self.generated += self.queue.pushed() as u64;
        }
        Ok(())
    }

    #[inline(never)]
    fn expand_wide(&mut self, stage: &Stage<'_, LANES>, level: Range<usize>, plan: &BeamPlan) {
        let helpers: Vec<_> =
            (1..level.len() / PARENTS_PER_THREAD).map_while(|_| self.lender?.borrow_thread()).collect();
        self.shares.resize_with(1 + helpers.len(), || [const { Vec::new() }; _]);
        let (queue, edge) = (&self.queue, |share: usize| level.start + level.len() * share / (1 + helpers.len()));
        let shares = Mutex::new(self.shares.iter_mut().enumerate());
        let next = || shares.lock().expect("nothing panics under this lock").next();
        let work = || {
            while let Some((share, buckets)) = next() {
                with_best_instructions(
                    #[inline(always)]
                    || {
                        stage.children(
                            edge(share)..edge(share + 1),
                            plan,
                            #[inline(always)]
                            |node, price, child| {
                                buckets[queue.bucket(price)].push(Candidate::new(node, child, &stage.piles))
                            },
                        );
                    },
                );
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others take its share.
            helpers.iter().for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        self.generated += self.shares.iter().flatten().map(|bucket| bucket.len() as u64).sum::<u64>();
    }
}
