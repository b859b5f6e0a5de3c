//! Grows the classes of the relaxation until they stop, a layer at a time. Spare threads share each layer.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::chained_deal::ChainedDeal;
use super::class::Class;
use super::graph::Graph;
use super::layers::{Keyed, Layers};
use super::relaxed::Relaxed;
use super::sets::Cards;
use crate::search::{Budget, Limit, Meter, with_best_instructions};

/// The classes in a batch. A helper's must be worth waking it for, and the others should stay in the cache.
const OWN_BATCH: usize = 8;
const HELPERS_BATCH: usize = 64;
/// A helper has this many batches at a time, so that it need not wait for the next.
const BATCHES_OUT: usize = 4;
/// One thread joins all the children, which is a quarter of the work, so more helpers would stand idle.
const MOST_HELPERS: usize = 3;
/// A helper's batches take a few megabytes, which must be a small part of the memory.
const BYTES_PER_HELPER: usize = 32 << 20;
/// A smaller fixed point is over before a thread has started.
const CLASSES_ALONE: usize = 2_000;

/// Copies of some classes, and their children.
#[derive(Default)]
struct Batch {
    /// Each is closed, and has its number and its movable cards.
    parents: Vec<(u32, Class, Cards)>,
    /// Each with its parent's number.
    children: Vec<(u32, Keyed)>,
}

impl Batch {
    fn expand(&mut self, deal: &ChainedDeal) {
        with_best_instructions(
            #[inline(always)]
            || {
                for (from, class, movable) in &self.parents {
                    if !class.is_dead_end(movable, deal) {
                        let keep = &mut |next: &mut Class| self.children.push((*from, Keyed::new(next, deal)));
                        Relaxed::new(class, deal).steps(movable, |_| true, keep);
                    }
                }
            },
        );
    }
}

/// A thread that expands the batches that it is sent, and sends them back.
struct Helper {
    to: Sender<Batch>,
    from: Receiver<Batch>,
    out: usize,
}

impl Helper {
    fn receive(&mut self, waits: bool) -> Option<Batch> {
        let batch = match waits && self.out > 0 {
            true => self.from.recv().expect("a helper answers every batch"),
            false => self.from.try_recv().ok()?,
        };
        self.out -= 1;
        Some(batch)
    }
}

/// It can be left off and taken up again.
#[derive(Default)]
pub(super) struct FixedPoint {
    layers: Layers,
    pub(super) graph: Graph,
    /// Whether an outline as good as won has been reached. Until then goals are expanded like any other.
    may_win: bool,
    spare_batches: Vec<Batch>,
}

impl FixedPoint {
    pub(super) fn new(deal: &ChainedDeal) -> FixedPoint {
        let mut fixed_point = FixedPoint::default();
        fixed_point.layers.join(&Keyed::new(&mut Class::start(deal), deal), &mut fixed_point.graph);
        fixed_point
    }

    pub(super) fn is_reached(&self) -> bool {
        self.layers.is_empty()
    }

    pub(super) fn proves_loss(&self) -> bool {
        self.is_reached() && !self.may_win
    }

    pub(super) fn has_goal(&self) -> bool {
        !self.graph.goals.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        let of_batch = |batch: &Batch| batch.children.capacity() * size_of::<(u32, Keyed)>();
        self.layers.bytes() + self.graph.bytes() + self.spare_batches.iter().map(of_batch).sum::<usize>()
    }

    /// Goes on to the fixed point, or to the first goal. A node is one class that is expanded, or reached from it.
    pub(super) fn grow(&mut self, deal: &ChainedDeal, budget: Budget<'_>) -> Result<(), Limit> {
        let wanted =
            if self.graph.classes() > CLASSES_ALONE { MOST_HELPERS.min(budget.memory / BYTES_PER_HELPER) } else { 0 };
        thread::scope(|scope| {
            let start = |borrowed| {
                let ((to, batches), (back, from)) = (channel::<Batch>(), channel());
                let help = move || {
                    for mut batch in batches {
                        batch.expand(deal);
                        let _ = back.send(batch);
                    }
                    drop(borrowed);
                };
                // If the system refuses a thread, the search goes on without it.
                thread::Builder::new().spawn_scoped(scope, help).ok().map(|_| Helper { to, from, out: 0 })
            };
            let mut helpers: Vec<_> = (0..wanted).map_while(|_| budget.borrow_thread()).map_while(start).collect();
            let ended = self.lead(&mut helpers, deal, budget.memory, &mut budget.meter());
            // A class counts as expanded once it is in a batch, so even after a limit none may be dropped.
            while let Some(batch) = helpers.iter_mut().find_map(|helper| helper.receive(true)) {
                let _ = budget.meter().charge(self.join(batch));
            }
            ended
        })
    }

    fn lead(
        &mut self,
        helpers: &mut [Helper],
        deal: &ChainedDeal,
        memory: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let had_goal = self.has_goal();
        while had_goal || !self.has_goal() {
            if self.bytes() > memory || self.graph.classes() > u32::MAX as usize / 2 {
                return Err(Limit::Memory);
            }
            let Some(queued) = self.layers.queued() else { break };
            let idle = helpers.iter_mut().filter(|helper| helper.out < BATCHES_OUT).min_by_key(|helper| helper.out);
            if let Some(helper) = idle.filter(|_| queued > HELPERS_BATCH) {
                helper.to.send(self.take(HELPERS_BATCH, deal)).expect("a helper waits until it is dropped");
                helper.out += 1;
            } else if let Some(batch) = helpers.iter_mut().find_map(|helper| helper.receive(queued == 0)) {
                meter.charge(self.join(batch))?;
            } else if queued > 0 {
                let mut batch = self.take(OWN_BATCH, deal);
                batch.expand(deal);
                meter.charge(self.join(batch))?;
            } else {
                // Nothing is queued and no batch is out, so nothing more can come to this layer.
                self.layers.forget_first();
            }
        }
        Ok(())
    }

    /// The next classes of the first layer.
    fn take(&mut self, most: usize, deal: &ChainedDeal) -> Batch {
        let mut batch = self.spare_batches.pop().unwrap_or_default();
        with_best_instructions(
            #[inline(always)]
            || {
                for _ in 0..most {
                    let Some((number, class)) = self.layers.dequeue() else { break };
                    let movable = class.close(deal);
                    if class.outline.is_goal(deal) {
                        self.graph.goals.push(number);
                        self.may_win |= class.outline.is_as_good_as_won(deal);
                    }
                    if !(self.may_win && class.outline.is_goal(deal)) {
                        batch.parents.push((number, *class, movable));
                    }
                }
            },
        );
        batch
    }

    /// Returns the batch's nodes.
    fn join(&mut self, mut batch: Batch) -> u32 {
        with_best_instructions(
            #[inline(always)]
            || {
                for children in batch.children.chunks(32) {
                    // All are looked up before any is read, so that the waits for memory overlap.
                    children.iter().for_each(|(_, child)| self.layers.fetch(child));
                    for (from, child) in children {
                        let to = self.layers.join(child, &mut self.graph);
                        self.graph.steps.push([*from, to]);
                    }
                }
            },
        );
        let nodes = batch.parents.drain(..).len() + batch.children.drain(..).len();
        self.spare_batches.push(batch);
        nodes.max(1) as u32
    }
}
