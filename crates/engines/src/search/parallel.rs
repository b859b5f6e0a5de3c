//! Parallel search by work sharing: one queue of tasks, and workers that split their subtrees on demand.
//!
//! A task is a line of steps from the root, to a position that has not been claimed yet. A search starts as one task on
//! the calling thread. If it lasts, it borrows spare threads, and whoever is working hands tasks to whoever is idle.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::{Budget, Limit, Outcome};

/// A search that ends within this many nodes would lose more by starting a thread than it gained.
const NODES_ALONE: u64 = 2_000;

struct Pool<'a, Step> {
    budget: Budget<'a>,
    spawn_after: u64,
    queue: Mutex<TaskQueue<Step>>,
    changed: Condvar,
    /// Copies of the queue's state, for polling without its lock.
    task_wanted: AtomicBool,
    over: AtomicBool,
}

struct TaskQueue<Step> {
    tasks: Vec<Vec<Step>>,
    working: usize,
    idle: usize,
    outcome: Option<Outcome<Step>>,
}

/// One thread's handle on the pool.
pub(crate) struct Worker<'a, Step> {
    pool: &'a Pool<'a, Step>,
    spawn: &'a dyn Fn(),
}

impl<Step> Worker<'_, Step> {
    /// To be called at each poll. `split_task` gives up some work if it has any. An error means: stop, it is over.
    pub(crate) fn poll(&self, split_task: impl FnOnce() -> Option<Vec<Step>>) -> Result<(), Limit> {
        let pool = self.pool;
        if pool.over.load(Relaxed) {
            return Err(Limit::Interrupted);
        }
        if !pool.task_wanted.load(Relaxed) {
            (self.spawn)();
        } else if let Some(task) = split_task() {
            let mut queue = pool.queue();
            queue.tasks.push(task);
            pool.announce(&queue);
        }
        Ok(())
    }
}

/// Runs `work` on the `tasks`, from the last, and on every task that is handed out. It returns `Lost` for a task that is
/// finished. Those that were never begun are left in `tasks`, which must not be empty.
pub(crate) fn in_parallel<Step: Send>(
    budget: Budget<'_>,
    tasks: &mut Vec<Vec<Step>>,
    work: impl Fn(Vec<Step>, &Worker<'_, Step>) -> Outcome<Step> + Sync,
) -> Outcome<Step> {
    let pool = Pool {
        budget,
        spawn_after: budget.nodes_spent() + NODES_ALONE,
        queue: Mutex::new(TaskQueue { tasks: std::mem::take(tasks), working: 0, idle: 0, outcome: None }),
        changed: Condvar::new(),
        task_wanted: AtomicBool::new(false),
        over: AtomicBool::new(false),
    };
    thread::scope(|scope| pool.serve(scope, &work));
    let mut queue = pool.queue();
    *tasks = std::mem::take(&mut queue.tasks);
    queue.outcome.take().expect("a thread leaves only once there is an outcome")
}

impl<Step> Pool<'_, Step> {
    fn queue(&self) -> MutexGuard<'_, TaskQueue<Step>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn announce(&self, queue: &TaskQueue<Step>) {
        self.task_wanted.store(queue.idle > queue.tasks.len(), Relaxed);
        self.over.store(queue.outcome.is_some(), Relaxed);
        if queue.idle > 0 {
            self.changed.notify_all();
        }
    }

    fn serve<'scope, Work>(&'scope self, scope: &'scope Scope<'scope, '_>, work: &'scope Work)
    where
        Step: Send,
        Work: Fn(Vec<Step>, &Worker<'_, Step>) -> Outcome<Step> + Sync,
    {
        let spawn = || {
            if self.budget.nodes_spent() >= self.spawn_after
                && let Some(borrowed) = self.budget.borrow_thread()
            {
                // If the system refuses a thread, the search goes on without it.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    self.serve(scope, work);
                    drop(borrowed);
                });
            }
        };
        while let Some(task) = self.next_task() {
            // A panic drops the report unfilled, which releases the others; the scope then passes the panic on.
            let mut report = TaskEnd { pool: self, outcome: Outcome::Stopped(Limit::Interrupted) };
            report.outcome = work(task, &Worker { pool: self, spawn: &spawn });
        }
    }

    fn next_task(&self) -> Option<Vec<Step>> {
        let mut queue = self.queue();
        while queue.outcome.is_none() {
            if let Some(task) = queue.tasks.pop() {
                queue.working += 1;
                self.task_wanted.store(queue.idle > queue.tasks.len(), Relaxed);
                return Some(task);
            }
            queue.idle += 1;
            self.task_wanted.store(true, Relaxed);
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.idle -= 1;
        }
        None
    }
}

/// Tells the pool, when dropped, how a task ended.
struct TaskEnd<'a, Step> {
    pool: &'a Pool<'a, Step>,
    outcome: Outcome<Step>,
}

impl<Step> Drop for TaskEnd<'_, Step> {
    fn drop(&mut self) {
        let mut queue = self.pool.queue();
        queue.working -= 1;
        let decisive = match self.outcome {
            Outcome::Won(_) => !matches!(queue.outcome, Some(Outcome::Won(_))),
            Outcome::Stopped(_) => queue.outcome.is_none(),
            // Each thread skipped what the others had claimed, so the loss holds only once all have finished.
            Outcome::Lost => queue.outcome.is_none() && queue.working == 0 && queue.tasks.is_empty(),
        };
        if decisive {
            queue.outcome = Some(std::mem::replace(&mut self.outcome, Outcome::Lost));
            self.pool.announce(&queue);
        }
    }
}
