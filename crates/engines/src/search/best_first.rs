//! Greedy best-first search with a queue for each stage of the game, served in turn.
//!
//! With one queue, a search that has rushed through the stock never returns to improve its opening. It is complete
//! until memory runs out, and then stops: it cannot evict.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::memory::{MemoryBudget, Reservation, headroom};
use super::parallel::{Worker, in_parallel};
use super::table::{Revisit, TranspositionTable};
use super::{Budget, Limit, Outcome, State, after};

/// How many positions a stage expands before the next has its turn.
const TURN: usize = 8;

pub(crate) fn best_first<S: State>(root: &S, budget: Budget<'_>) -> Outcome<S::Step> {
    let memory = MemoryBudget::new(budget.memory);
    let table = match TranspositionTable::new(root.key().as_ref().len(), Revisit::Never, budget.memory / 2, &memory) {
        Ok(table) => table.on_if(budget.has_table),
        Err(limit) => return Outcome::Stopped(limit),
    };
    let outcome = in_parallel(budget, &mut vec![Vec::new()], |task, worker| {
        let start = after(root, &task);
        let mut frontier = Frontier {
            task,
            expanded: Vec::new(),
            store: Vec::new(),
            queues: Vec::new(),
            stage: 0,
            served: 0,
            bytes: 0,
            generated: 0,
            hits: 0,
        };
        let outcome = frontier.run(start, &table, &memory, budget, worker);
        budget.counters.add(frontier.generated, frontier.hits);
        outcome.unwrap_or_else(Outcome::Stopped)
    });
    budget.counters.hold(memory.peak());
    outcome
}

/// A step from an expanded position. A waiting position is stored as just this, and made when its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge<Step> {
    parent: u32,
    step: Step,
}

/// The lowest score first and, among equals, the newest.
type StageQueue<Step> = BinaryHeap<(Reverse<i32>, Edge<Step>)>;

/// A position, and the step that reached it.
type Expanded<S> = (S, Option<Edge<<S as State>::Step>>);

struct Frontier<S: State> {
    task: Vec<S::Step>,
    expanded: Vec<Expanded<S>>,
    /// What the expanded positions have stowed.
    store: Vec<u32>,
    queues: Vec<StageQueue<S::Step>>,
    stage: usize,
    served: usize,
    bytes: usize,
    generated: u64,
    hits: u64,
}

impl<S: State> Frontier<S> {
    fn run(
        &mut self,
        start: S,
        table: &TranspositionTable<'_>,
        memory: &MemoryBudget,
        budget: Budget<'_>,
        worker: &Worker<'_, S::Step>,
    ) -> Result<Outcome<S::Step>, Limit> {
        if start.is_won() {
            return Ok(Outcome::Won(self.line(None)));
        }
        let (mut table, mut meter, mut reservation) = (table.handle(false), budget.meter(), Reservation::new(memory));
        let (mut next, mut steps) = (Some((start, None)), Vec::new());
        while let Some((state, edge)) = next {
            if table.claim(state.key().as_ref(), 0) {
                if table.is_full() || state.is_out_of_memory() || self.expanded.len() == u32::MAX as usize {
                    return Err(Limit::Memory);
                }
                let polled = meter.tick()?;
                if let Some(winning) = self.expand(state, edge, &mut steps) {
                    return Ok(Outcome::Won(self.line(Some(winning))));
                }
                meter.charge(self.expanded.last_mut().map_or(0, |(state, _)| state.take_nodes()))?;
                if reservation.cover(self.bytes)? {
                    self.make_room();
                }
                if polled {
                    table.release();
                    worker.poll(|| self.pop().map(|edge| self.line(Some(edge))))?;
                }
            } else {
                self.hits += 1;
            }
            next = self.pop().map(|edge| (self.end_of(edge), Some(edge)));
        }
        Ok(Outcome::Lost)
    }

    /// Queues the position's steps, and returns one that wins.
    fn expand(&mut self, mut state: S, edge: Option<Edge<S::Step>>, steps: &mut Vec<S::Step>) -> Option<Edge<S::Step>> {
        let (parent, mut winning) = (self.expanded.len() as u32, None);
        state.steps(steps);
        self.generated += steps.len() as u64;
        self.bytes += size_of_val(&edge) + steps.len() * size_of::<(i32, Edge<S::Step>)>();
        for step in steps.drain(..) {
            let undo = state.play(step);
            if state.is_won() {
                winning = Some(Edge { parent, step });
            }
            let stage = state.stage();
            if stage >= self.queues.len() {
                self.queues.resize_with(stage + 1, StageQueue::new);
            }
            self.queues[stage].push((Reverse(state.score()), Edge { parent, step }));
            state.undo(step, undo);
        }
        let stowed_before = self.store.len();
        state.stow(&mut self.store);
        self.bytes += state.bytes() + size_of_val(&self.store[stowed_before..]);
        self.expanded.push((state, edge));
        self.served += 1;
        winning
    }

    fn end_of(&self, edge: Edge<S::Step>) -> S {
        let mut state = self.expanded[edge.parent as usize].0.unstowed(&self.store);
        state.play(edge.step);
        state
    }

    #[cold]
    fn make_room(&mut self) {
        self.store.reserve_exact(headroom::<u32>(self.store.len(), self.store.capacity()));
        self.expanded.reserve_exact(headroom::<Expanded<S>>(self.expanded.len(), self.expanded.capacity()));
        for queue in &mut self.queues {
            queue.reserve_exact(headroom::<(i32, Edge<S::Step>)>(queue.len(), queue.capacity()));
        }
    }

    fn pop(&mut self) -> Option<Edge<S::Step>> {
        for _ in 0..=self.queues.len() {
            if self.served < TURN
                && let Some((_, edge)) = self.queues.get_mut(self.stage)?.pop()
            {
                return Some(edge);
            }
            self.served = 0;
            self.stage = (self.stage + 1) % self.queues.len().max(1);
        }
        None
    }

    fn line(&self, last: Option<Edge<S::Step>>) -> Vec<S::Step> {
        let backwards = std::iter::successors(last, |edge| self.expanded[edge.parent as usize].1);
        let mut line: Vec<_> = backwards.map(|edge| edge.step).chain(self.task.iter().rev().copied()).collect();
        line.reverse();
        line
    }
}
