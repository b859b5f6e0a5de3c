//! A* and weighted A*, on one thread. They are complete until memory runs out, and then stop: they cannot evict.
//!
//! The bounds need not be consistent, so a position is expanded again whenever a shorter way leads to it. The costly part
//! of a bound is put off until a position's turn comes, and sends it back into the queue if it raises the bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::memory::{MemoryBudget, Reservation, headroom};
use super::table::{Revisit, TranspositionTable};
use super::{Bound, Budget, Limit, Outcome, State};

/// A step from an expanded position. The lowest price comes first, then the nearest to a win, and then the newest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting<Step> {
    price: Reverse<u64>,
    to_go: Reverse<u32>,
    parent: u32,
    step: Step,
}

struct Expanded<S: State> {
    state: S,
    moves: u32,
    arrival: Option<(u32, S::Step)>,
}

struct AStar<S: State> {
    bound: Bound,
    percent: u64,
    expanded: Vec<Expanded<S>>,
    /// What the expanded positions have stowed.
    store: Vec<u32>,
    queue: BinaryHeap<Waiting<S::Step>>,
    bytes: usize,
    generated: u64,
    hits: u64,
}

/// A win of at most `weight` times the fewest moves, if each step is one move and every pruning rule keeps a shortest win.
pub(crate) fn astar<S: State>(root: &S, bound: Bound, weight: f64, budget: Budget<'_>) -> Outcome<S::Step> {
    let (expanded, store, queue, bytes, generated, hits) = Default::default();
    let percent = (100.0 * weight).round() as u64;
    let mut search = AStar { bound, percent, expanded, store, queue, bytes, generated, hits };
    let memory = MemoryBudget::new(budget.memory);
    let outcome = search.run(root, &memory, budget);
    budget.counters.add(search.generated, search.hits);
    budget.counters.hold(memory.peak());
    outcome.unwrap_or_else(Outcome::Stopped)
}

impl<S: State> AStar<S> {
    fn run(&mut self, root: &S, memory: &MemoryBudget, budget: Budget<'_>) -> Result<Outcome<S::Step>, Limit> {
        let table =
            TranspositionTable::new(root.key().as_ref().len(), Revisit::WhenShallower, budget.memory / 2, memory)?;
        let table = table.on_if(budget.has_table);
        let (mut table, mut meter, mut reservation) = (table.handle(true), budget.meter(), Reservation::new(memory));
        let (mut node, mut steps) = (Expanded { state: root.clone(), moves: 0, arrival: None }, Vec::new());
        let mut to_go = self.bound.of(&mut node.state);
        table.claim(root.key().as_ref(), 0);
        while !node.state.is_won() {
            if table.is_full() || node.state.is_out_of_memory() || self.expanded.len() == u32::MAX as usize {
                return Err(Limit::Memory);
            }
            meter.tick()?;
            node.state.steps(&mut steps);
            meter.charge(node.state.take_nodes())?;
            self.generated += steps.len() as u64;
            for step in steps.drain(..) {
                let undo = node.state.play(step);
                if table.claim(node.state.key().as_ref(), node.moves + 1) {
                    // A move brings a win nearer by one at most.
                    let to_go = self.bound.quick(&node.state).max(to_go.saturating_sub(1));
                    self.enqueue(self.expanded.len() as u32, step, node.moves + 1, to_go);
                } else {
                    self.hits += 1;
                }
                node.state.undo(step, undo);
            }
            node.state.stow(&mut self.store);
            self.bytes += node.state.bytes() + size_of::<Expanded<S>>() - size_of::<S>();
            self.expanded.push(node);
            if reservation.cover(self.bytes + size_of_val(&self.store[..]) + size_of_val(self.queue.as_slice()))? {
                self.make_room();
            }
            let Some(next) = self.next() else { return Ok(Outcome::Lost) };
            (node, to_go) = next;
        }
        let backwards = std::iter::successors(node.arrival, |&(parent, _)| self.expanded[parent as usize].arrival);
        let mut line: Vec<_> = backwards.map(|(_, step)| step).collect();
        line.reverse();
        Ok(Outcome::Won(line))
    }

    fn enqueue(&mut self, parent: u32, step: S::Step, moves: u32, to_go: u32) {
        let price = Reverse(100 * u64::from(moves) + self.percent * u64::from(to_go));
        self.queue.push(Waiting { price, to_go: Reverse(to_go), parent, step });
    }

    /// The position whose turn it is, with its bound.
    fn next(&mut self) -> Option<(Expanded<S>, u32)> {
        loop {
            let Waiting { to_go: Reverse(to_go), parent, step, .. } = self.queue.pop()?;
            let before = &self.expanded[parent as usize];
            let (mut state, moves) = (before.state.unstowed(&self.store), before.moves + 1);
            state.play(step);
            if !self.bound.is_above(to_go, &mut state) {
                return Some((Expanded { state, moves, arrival: Some((parent, step)) }, to_go));
            }
            self.enqueue(parent, step, moves, to_go + 1);
        }
    }

    #[cold]
    fn make_room(&mut self) {
        self.store.reserve_exact(headroom::<u32>(self.store.len(), self.store.capacity()));
        self.expanded.reserve_exact(headroom::<Expanded<S>>(self.expanded.len(), self.expanded.capacity()));
        self.queue.reserve_exact(headroom::<Waiting<S::Step>>(self.queue.len(), self.queue.capacity()));
    }
}
