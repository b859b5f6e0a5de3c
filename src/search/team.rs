//! Shares one search between threads.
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

struct Team<'a, Step> {
    budget: Budget<'a>,
    hire_after: u64,
    board: Mutex<Board<Step>>,
    changed: Condvar,
    /// Copies of what the board says, for polling without its lock.
    task_wanted: AtomicBool,
    over: AtomicBool,
}

struct Board<Step> {
    tasks: Vec<Vec<Step>>,
    working: usize,
    idle: usize,
    outcome: Option<Outcome<Step>>,
}

/// A working thread's view of the others.
pub(crate) struct Colleagues<'a, Step> {
    team: &'a Team<'a, Step>,
    hire: &'a dyn Fn(),
}

impl<Step> Colleagues<'_, Step> {
    /// To be called at each poll. `spare_task` gives up some work if it has any. An error means: stop, it is over.
    pub(crate) fn attend(&self, spare_task: impl FnOnce() -> Option<Vec<Step>>) -> Result<(), Limit> {
        let team = self.team;
        if team.over.load(Relaxed) {
            return Err(Limit::Interrupted);
        }
        if !team.task_wanted.load(Relaxed) {
            (self.hire)();
        } else if let Some(task) = spare_task() {
            let mut board = team.board();
            board.tasks.push(task);
            team.announce(&board);
        }
        Ok(())
    }
}

/// Runs `work` on the empty line and on every task that is handed out. It returns `Lost` for a task that is finished.
pub(crate) fn share<Step: Send>(
    budget: Budget<'_>,
    work: impl Fn(Vec<Step>, &Colleagues<'_, Step>) -> Outcome<Step> + Sync,
) -> Outcome<Step> {
    let team = Team {
        budget,
        hire_after: budget.nodes_spent() + NODES_ALONE,
        board: Mutex::new(Board { tasks: vec![Vec::new()], working: 0, idle: 0, outcome: None }),
        changed: Condvar::new(),
        task_wanted: AtomicBool::new(false),
        over: AtomicBool::new(false),
    };
    thread::scope(|scope| team.serve(scope, &work));
    team.board().outcome.take().expect("a thread leaves only once there is an outcome")
}

impl<Step> Team<'_, Step> {
    fn board(&self) -> MutexGuard<'_, Board<Step>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn announce(&self, board: &Board<Step>) {
        self.task_wanted.store(board.idle > board.tasks.len(), Relaxed);
        self.over.store(board.outcome.is_some(), Relaxed);
        if board.idle > 0 {
            self.changed.notify_all();
        }
    }

    fn serve<'scope, Work>(&'scope self, scope: &'scope Scope<'scope, '_>, work: &'scope Work)
    where
        Step: Send,
        Work: Fn(Vec<Step>, &Colleagues<'_, Step>) -> Outcome<Step> + Sync,
    {
        let hire = || {
            if self.budget.nodes_spent() >= self.hire_after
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
            let mut report = Report { team: self, outcome: Outcome::Stopped(Limit::Interrupted) };
            report.outcome = work(task, &Colleagues { team: self, hire: &hire });
        }
    }

    fn next_task(&self) -> Option<Vec<Step>> {
        let mut board = self.board();
        while board.outcome.is_none() {
            if let Some(task) = board.tasks.pop() {
                board.working += 1;
                self.task_wanted.store(board.idle > board.tasks.len(), Relaxed);
                return Some(task);
            }
            board.idle += 1;
            self.task_wanted.store(true, Relaxed);
            board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
            board.idle -= 1;
        }
        None
    }
}

/// Tells the team, when dropped, how a task ended.
struct Report<'a, Step> {
    team: &'a Team<'a, Step>,
    outcome: Outcome<Step>,
}

impl<Step> Drop for Report<'_, Step> {
    fn drop(&mut self) {
        let mut board = self.team.board();
        board.working -= 1;
        let decisive = match self.outcome {
            Outcome::Won(_) => !matches!(board.outcome, Some(Outcome::Won(_))),
            Outcome::Stopped(_) => board.outcome.is_none(),
            // Each thread skipped what the others had claimed, so the loss holds only once all have finished.
            Outcome::Lost => board.outcome.is_none() && board.working == 0 && board.tasks.is_empty(),
        };
        if decisive {
            board.outcome = Some(std::mem::replace(&mut self.outcome, Outcome::Lost));
            self.team.announce(&board);
        }
    }
}
