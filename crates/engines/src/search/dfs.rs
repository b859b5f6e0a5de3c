//! Depth-first search: complete, on a stack in the heap, with or without a bound on the length of a win.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexSet;

use super::budget::Meter;
use super::memory::{BLOCK_BYTES, MemoryBudget, Reservation, headroom};
use super::parallel::{Worker, in_parallel};
use super::table::{Handle, Revisit, TranspositionTable};
use super::{Budget, Limit, Outcome, State, after};

pub(crate) fn dfs<S: State>(root: &S, budget: Budget<'_>) -> Outcome<S::Step> {
    search(root, None, budget)
}

/// Only wins of at most `moves` moves are looked for, and `Lost` means that there is none.
pub(super) struct Bound {
    pub(super) moves: u32,
    /// The least bound under which the search would have seen more.
    pub(super) next: AtomicU32,
}

pub(super) fn search<S: State>(root: &S, bound: Option<&Bound>, budget: Budget<'_>) -> Outcome<S::Step> {
    let memory = MemoryBudget::new(budget.memory);
    let revisit = if bound.is_some() { Revisit::WhenShallower } else { Revisit::Never };
    // The rest is kept for the stacks, which cannot evict.
    let table = match TranspositionTable::new(root.key().as_ref().len(), revisit, budget.memory / 4 * 3, &memory) {
        Ok(table) => table,
        Err(limit) => return Outcome::Stopped(limit),
    };
    in_parallel(budget, |task, worker| {
        let mut dfs = Dfs {
            state: after(root, &task),
            // Every other task is split from the first, or from those.
            table: table.handle(task.is_empty()),
            // An engine sets memory aside for the first copy of its position.
            copy_bytes: root.bytes_to_grow()
                + if task.is_empty() { 0 } else { root.bytes().saturating_sub(size_of::<S>()) },
            frame_bytes: size_of::<Frame<S>>() + root.bytes_to_undo(),
            task,
            bound,
            frames: Vec::with_capacity(64),
            steps: Vec::with_capacity(256),
            pinned: IndexSet::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4)),
            spent_frames: 0,
            nodes: 0,
            meter: budget.meter(),
            reservation: Reservation::new(&memory),
            worker,
        };
        dfs.run().unwrap_or_else(Outcome::Stopped)
    })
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
    bound: Option<&'a Bound>,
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
        self.state.is_won() && self.bound.is_none_or(|bound| self.depth() <= bound.moves)
    }

    /// The steps from the root through the first `frames` frames, and then `last`.
    fn line(&self, frames: usize, last: Option<S::Step>) -> Vec<S::Step> {
        let taken = self.frames[..frames].iter().filter_map(|frame| Some(frame.arrival.as_ref()?.0));
        self.task.iter().copied().chain(taken).chain(last).collect()
    }

    #[inline]
    fn is_new(&mut self, may_return: bool) -> bool {
        let depth = self.depth();
        if let Some(bound) = self.bound {
            let needed = depth + self.state.lower_bound();
            if needed > bound.moves {
                if needed < bound.next.load(Relaxed) {
                    bound.next.fetch_min(needed, Relaxed);
                }
                return false;
            }
        }
        let key = self.state.key();
        // A bound keeps paths finite by itself.
        let pins = may_return && self.table.is_evicting() && self.bound.is_none();
        if pins {
            return !self.pinned.contains(&key) && self.table.claim(key.as_ref(), depth) && self.pinned.insert(key);
        }
        self.table.claim(key.as_ref(), depth)
    }

    #[inline]
    fn expand(&mut self, arrival: Option<(S::Step, S::Undo)>, may_return: bool) -> Result<(), Limit> {
        if self.state.is_out_of_memory() {
            return Err(Limit::Memory);
        }
        let polled = self.meter.tick()?;
        let next = self.steps.len();
        match self.table.claimed() {
            Some(claimed) => self.state.unseen_steps(&mut self.steps, &claimed),
            None => self.state.steps(&mut self.steps),
        }
        self.meter.charge(self.state.take_nodes())?;
        let pins_before = (!may_return).then_some(self.pinned.len() as u32);
        self.frames.push(Frame { next, end: self.steps.len(), arrival, pins_before, nodes_before: self.nodes });
        self.nodes += 1;
        if self.reservation.cover(self.bytes())? {
            self.make_room();
        }
        if polled {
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
                self.table.record_work(self.state.key().as_ref(), self.depth(), below);
            }
            self.pinned.truncate(frame.pins_before.map_or(usize::MAX, |count| count as usize));
        }
        if let Some((step, undo)) = frame.arrival {
            self.state.undo(step, undo);
        }
    }

    /// Gives up the untried step nearest the root, which is likely to hold the most work.
    fn split_task(&mut self) -> Option<Vec<S::Step>> {
        let mut first = self.spent_frames;
        if self.table.is_evicting() && self.bound.is_none() {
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
