//! Depth-first search: complete, on a stack in the heap, with or without a bound on the length of a win.

use std::cell::Cell;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use indexmap::IndexSet;

use super::budget::Meter;
use super::memory::{BLOCK_BYTES, MemoryBudget, Reservation, headroom};
use super::parallel::{Worker, in_parallel};
use super::table::{Handle, Revisit, TranspositionTable};
use super::{Bound, Budget, Limit, Outcome, Seen, State, after};

pub(crate) fn dfs<S: State>(root: &S, budget: Budget<'_>) -> Outcome<S::Step> {
    let memory = MemoryBudget::new(budget.memory);
    match table_for(root, Revisit::Never, &memory, budget) {
        Ok(table) => search(root, &mut vec![Vec::new()], None, &table, &memory, budget),
        Err(limit) => Outcome::Stopped(limit),
    }
}

/// A quarter of the memory is kept for the stacks, which cannot evict.
pub(super) fn table_for<'a>(
    root: &impl State,
    revisit: Revisit,
    memory: &'a MemoryBudget,
    budget: Budget<'_>,
) -> Result<TranspositionTable<'a>, Limit> {
    let table = TranspositionTable::new(root.key().as_ref().len(), revisit, budget.memory / 4 * 3, memory)?;
    Ok(table.on_if(budget.has_table))
}

/// An iteration of IDA*. Only wins of at most `moves` moves are looked for, and `Lost` means that there is none.
pub(super) struct Iteration {
    pub(super) moves: u32,
    pub(super) bound: Bound,
    /// The least number of moves for which the search would have seen more.
    pub(super) next: AtomicU32,
}

/// Searches below each task. If a limit on nodes stops an iteration, `tasks` is left with all that it has yet to search.
pub(super) fn search<S: State>(
    root: &S,
    tasks: &mut Vec<Vec<S::Step>>,
    iteration: Option<&Iteration>,
    table: &TranspositionTable<'_>,
    memory: &MemoryBudget,
    budget: Budget<'_>,
) -> Outcome<S::Step> {
    let untried = Mutex::new(Ok(Vec::new()));
    let outcome = in_parallel(budget, tasks, |task, worker| {
        let mut dfs = Dfs {
            state: after(root, &task),
            // Every other task is split from the first, or from those.
            table: table.handle(task.is_empty()),
            // An engine sets memory aside for the first copy of its position.
            copy_bytes: root.bytes_to_grow()
                + if task.is_empty() { 0 } else { root.bytes().saturating_sub(size_of::<S>()) },
            frame_bytes: size_of::<Frame<S>>() + root.bytes_to_undo(),
            task,
            iteration,
            frames: Vec::with_capacity(64),
            steps: Vec::with_capacity(256),
            pinned: IndexSet::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4)),
            spent_frames: 0,
            nodes: 0,
            generated: 0,
            hits: 0,
            meter: budget.meter(),
            reservation: Reservation::new(memory),
            worker,
        };
        let outcome = dfs.run();
        budget.counters.add(dfs.generated, dfs.hits);
        if let (Some(_), Err(limit)) = (iteration, &outcome) {
            leave(&mut untried.lock().unwrap_or_else(PoisonError::into_inner), *limit, || dfs.untried());
        }
        outcome.unwrap_or_else(Outcome::Stopped)
    });
    budget.counters.hold(memory.peak());
    match (untried.into_inner().unwrap_or_else(PoisonError::into_inner), outcome) {
        (Err(limit), Outcome::Stopped(_)) => Outcome::Stopped(limit),
        (untried, outcome) => {
            tasks.extend(untried.unwrap_or_default());
            outcome
        }
    }
}

/// Adds what a stopped thread had yet to search. Memory can run out in the middle of a node, and then that is not known. So
/// such a limit outranks whichever came first in another thread, or the iteration would be taken up again with a hole in it.
pub(super) fn leave<T, I: IntoIterator<Item = T>>(
    untried: &mut Result<Vec<T>, Limit>,
    limit: Limit,
    own: impl FnOnce() -> I,
) {
    match untried {
        Ok(tasks) if matches!(limit, Limit::Nodes | Limit::Interrupted) => tasks.extend(own()),
        Ok(_) => *untried = Err(limit),
        Err(_) => {}
    }
}

/// Counts the positions that a table spares the making of.
struct Counting<T>(T, Cell<u64>);

impl<T: Seen> Seen for Counting<T> {
    #[inline(always)]
    fn prefetch(&self, key: &[u64]) -> u64 {
        self.0.prefetch(key)
    }

    #[inline(always)]
    fn has(&self, hash: u64, key: &[u64]) -> bool {
        let has = self.0.has(hash, key);
        self.1.set(self.1.get() + u64::from(has));
        has
    }
}

/// A position on the current path.
struct Frame<S: State> {
    /// `steps[next..end]` are still to be tried.
    next: usize,
    end: usize,
    /// How the position was reached; nothing for the first of a task.
    arrival: Option<(S::Step, S::Undo)>,
    /// If no position above this one can recur below it: how many pins outlast it.
    pins_before: Option<u32>,
    nodes_before: u64,
}

/// One thread's search below one task.
struct Dfs<'a, S: State> {
    state: S,
    task: Vec<S::Step>,
    iteration: Option<&'a Iteration>,
    copy_bytes: usize,
    frame_bytes: usize,
    frames: Vec<Frame<S>>,
    steps: Vec<S::Step>,
    /// Once the table evicts, it no longer detects cycles. So from then on, positions
    /// reached by steps that can be taken back are also held here, until the search backs out of the last step that
    /// cannot. Every path is then finite, and each such group of positions is walked once a visit.
    pinned: IndexSet<S::Key, ahash::RandomState>,
    /// This many of the first frames need not be looked at for a task to hand out.
    spent_frames: usize,
    nodes: u64,
    generated: u64,
    hits: u64,
    table: Handle<'a>,
    meter: Meter<'a>,
    reservation: Reservation<'a>,
    worker: &'a Worker<'a, S::Step>,
}

impl<S: State> Dfs<'_, S> {
    fn run(&mut self) -> Result<Outcome<S::Step>, Limit> {
        if self.is_won_in_time() {
            return Ok(Outcome::Won(self.line(0, None)));
        }
        if self.is_new(false) {
            self.expand(None, false)?;
        }
        while let Some(frame) = self.frames.last_mut() {
            if frame.next == frame.end {
                self.back_out();
                continue;
            }
            let step = self.steps[frame.next];
            frame.next += 1;
            self.generated += 1;
            let may_return = self.state.may_return_after(step);
            let undo = self.state.play(step);
            if self.is_won_in_time() {
                return Ok(Outcome::Won(self.line(self.frames.len(), Some(step))));
            }
            if self.is_new(may_return) {
                self.expand(Some((step, undo)), may_return)?;
            } else {
                self.state.undo(step, undo);
            }
        }
        Ok(Outcome::Lost)
    }

    /// The depth of the position that is not on the stack yet, or no longer.
    fn depth(&self) -> u32 {
        (self.task.len() + self.frames.len()) as u32
    }

    fn is_won_in_time(&self) -> bool {
        self.state.is_won() && self.iteration.is_none_or(|iteration| self.depth() <= iteration.moves)
    }

    /// The steps from the root through the first `frames` frames, and then `last`.
    fn line(&self, frames: usize, last: Option<S::Step>) -> Vec<S::Step> {
        let taken = self.frames[..frames].iter().filter_map(|frame| Some(frame.arrival.as_ref()?.0));
        self.task.iter().copied().chain(taken).chain(last).collect()
    }

    /// What the table keeps of the position that is not on the stack: the fewer the moves that are left, the higher. So what
    /// an iteration has searched stays searched in the next, unless that comes to it with more moves left.
    fn mark(&self) -> u32 {
        self.iteration.map_or(0, |iteration| !(iteration.moves - self.depth()))
    }

    #[inline]
    fn is_new(&mut self, may_return: bool) -> bool {
        let Some(iteration) = self.iteration else { return self.claim(self.state.key(), may_return) };
        let mut needed = self.depth() + iteration.bound.quick(&self.state);
        if needed <= iteration.moves {
            let (left, key) = (iteration.moves - self.depth(), self.state.key());
            self.table.prefetch(key.as_ref());
            if !iteration.bound.is_above(left, &mut self.state) {
                // A bound keeps paths finite by itself, so nothing is pinned.
                return self.claim(key, false);
            }
            needed = iteration.moves + 1;
        }
        if needed < iteration.next.load(Relaxed) {
            iteration.next.fetch_min(needed, Relaxed);
        }
        false
    }

    #[inline(always)]
    fn claim(&mut self, key: S::Key, may_return: bool) -> bool {
        let (mark, pins) = (self.mark(), may_return && self.table.is_evicting());
        if pins && self.pinned.contains(&key) {
            return false;
        }
        let is_new = self.table.claim(key.as_ref(), mark);
        self.hits += u64::from(!is_new);
        is_new && (!pins || self.pinned.insert(key))
    }

    #[inline]
    fn expand(&mut self, arrival: Option<(S::Step, S::Undo)>, may_return: bool) -> Result<(), Limit> {
        if self.state.is_out_of_memory() {
            return Err(Limit::Memory);
        }
        let mut polled = self.meter.tick();
        // An iteration may be taken up again. This position is claimed, so its steps must be among those that are left.
        if self.iteration.is_none() {
            polled?;
        }
        let next = self.steps.len();
        if let Some(claimed) = self.table.claimed() {
            let seen = Counting(claimed, Cell::new(0));
            self.state.unseen_steps(&mut self.steps, &seen);
            (self.generated, self.hits) = (self.generated + seen.1.get(), self.hits + seen.1.get());
        } else {
            self.state.steps(&mut self.steps);
        }
        polled = polled.and_then(|polled| self.meter.charge(self.state.take_nodes()).map(|()| polled));
        let pins_before = (!may_return).then_some(self.pinned.len() as u32);
        self.frames.push(Frame { next, end: self.steps.len(), arrival, pins_before, nodes_before: self.nodes });
        self.nodes += 1;
        if self.reservation.cover(self.bytes())? {
            self.make_room();
        }
        if polled? {
            self.table.release();
            self.worker.poll(|| self.split_task())?;
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let heap_of_key = match self.pinned.first().map(|key| size_of_val(key.as_ref())) {
            Some(bytes) if bytes > size_of::<S::Key>() => bytes + BLOCK_BYTES,
            _ => 0,
        };
        self.copy_bytes
            + self.frames.len() * self.frame_bytes
            + self.steps.len() * size_of::<S::Step>()
            + self.pinned.capacity() * (size_of::<S::Key>() + 24)
            + self.pinned.len() * heap_of_key
    }

    #[cold]
    fn make_room(&mut self) {
        self.frames.reserve_exact(headroom::<Frame<S>>(self.frames.len(), self.frames.capacity()));
        self.steps.reserve_exact(headroom::<S::Step>(self.steps.len(), self.steps.capacity()));
    }

    #[inline]
    fn back_out(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.steps.truncate(self.frames.last().map_or(0, |parent| parent.end));
        self.spent_frames = self.spent_frames.min(self.frames.len());
        if self.table.is_evicting() {
            let below = self.nodes - frame.nodes_before - 1;
            if below > 0 {
                self.table.record_work(self.state.key().as_ref(), self.mark(), below);
            }
            self.pinned.truncate(frame.pins_before.map_or(usize::MAX, |count| count as usize));
        }
        if let Some((step, undo)) = frame.arrival {
            self.state.undo(step, undo);
        }
    }

    /// A task for each untried step, with the next to be tried last.
    fn untried(&self) -> impl Iterator<Item = Vec<S::Step>> {
        self.frames.iter().enumerate().flat_map(move |(index, frame)| {
            self.steps[frame.next..frame.end].iter().rev().map(move |&step| self.line(index + 1, Some(step)))
        })
    }

    /// Gives up the untried step nearest the root, which is likely to hold the most work.
    fn split_task(&mut self) -> Option<Vec<S::Step>> {
        let mut first = self.spent_frames;
        if self.table.is_evicting() && self.iteration.is_none() {
            // Pins do not travel with a task, so threads could pass a cycle round for ever. Past a step that cannot be
            // taken back, a task is closer to the end of the game than the one that it came from.
            first = first.max(1 + self.frames[1..].iter().position(|frame| frame.pins_before.is_some())?);
        }
        // The newest frame is left alone, so that this thread does not give away all that it has.
        let index = (first..self.frames.len() - 1).find(|&index| self.frames[index].next < self.frames[index].end)?;
        self.spent_frames = index;
        self.table.share();
        let step = self.steps[self.frames[index].next];
        self.frames[index].next += 1;
        Some(self.line(index + 1, Some(step)))
    }
}
