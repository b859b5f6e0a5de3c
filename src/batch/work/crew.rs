//! Workers take deals in chunks, and steal from each other at the end. The calling thread collects their results.
//!
//! A worker's chunk and results lie on its desk, where others can reach them: so a hard deal holds up neither the
//! deals behind it nor the results before it. A desk's lock is almost never contended, and costs nanoseconds.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::Backlog;
use crate::batch::BatchError;
use crate::batch::keys::{Key, Span};
use crate::search::Monitor;

/// A chunk grows or shrinks to take about this long.
const CHUNK_TIME: Duration = Duration::from_millis(4);
const LARGEST_CHUNK: u128 = 1024;
/// A worker with this many results hands them in itself, so a slow disk slows the work and fills no memory.
const FULL_DESK: usize = 1024;
const ROUND: Duration = Duration::from_millis(50);

/// Runs `solve` on every deal until `monitor` is interrupted, which the first error does too.
///
/// `collect` gets all results, and is called at least once a round. `retire` is called as each worker ends.
pub(crate) fn work_through<T: Send>(
    deals: Backlog,
    workers: usize,
    monitor: &Monitor,
    solve: impl Fn(Key) -> Result<Option<T>, BatchError> + Sync,
    collect: impl FnMut(&mut Vec<T>) -> Result<(), BatchError> + Send,
    retire: impl Fn() + Sync,
) -> Result<(), BatchError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).build();
    let pool = pool.map_err(|error| BatchError::Failed(format!("cannot start {workers} threads: {error}")))?;
    let desks = (0..workers).map(|_| Desk(Mutex::new(Papers { deals: Span::EMPTY, results: Vec::new() }))).collect();
    let crew = Crew { queue: Mutex::new(deals), desks, collect: Mutex::new(collect), monitor, error: OnceLock::new() };
    pool.in_place_scope(|scope| {
        let (working, all_done) = mpsc::channel::<()>();
        for desk in &crew.desks {
            let (crew, solve, retire, working) = (&crew, &solve, &retire, working.clone());
            scope.spawn(move |_| {
                let _held = (working, StopOnPanic(monitor));
                crew.work(desk, solve);
                retire();
            });
        }
        drop(working);
        let (_stop, mut results) = (StopOnPanic(monitor), Vec::new());
        loop {
            let is_last = all_done.recv_timeout(ROUND) != Err(RecvTimeoutError::Timeout);
            crew.desks.iter().for_each(|desk| results.append(&mut lock(&desk.0).results));
            crew.hand_in(&mut results);
            if is_last {
                break;
            }
        }
    });
    crew.error.into_inner().map_or(Ok(()), Err)
}

struct Crew<'a, T, Collect> {
    queue: Mutex<Backlog>,
    desks: Vec<Desk<T>>,
    collect: Mutex<Collect>,
    monitor: &'a Monitor,
    error: OnceLock<BatchError>,
}

/// Aligned so that two desks never share a cache line.
#[repr(align(128))]
struct Desk<T>(Mutex<Papers<T>>);

struct Papers<T> {
    deals: Span,
    results: Vec<T>,
}

impl<T, Collect: FnMut(&mut Vec<T>) -> Result<(), BatchError>> Crew<'_, T, Collect> {
    fn work(&self, desk: &Desk<T>, solve: impl Fn(Key) -> Result<Option<T>, BatchError>) {
        let (mut chunk, mut full) = (1, Vec::new());
        while let Some(mut next) = self.refill(desk, chunk) {
            let start = Instant::now();
            loop {
                if self.monitor.is_interrupted() {
                    return;
                }
                let result = solve(next).unwrap_or_else(|error| {
                    self.fail(error);
                    None
                });
                let mut papers = lock(&desk.0);
                papers.results.extend(result);
                let following = papers.deals.next();
                if papers.results.len() >= FULL_DESK {
                    mem::swap(&mut papers.results, &mut full);
                    drop(papers);
                    self.hand_in(&mut full);
                }
                let Some(following) = following else { break };
                next = following;
            }
            chunk = if start.elapsed() < CHUNK_TIME { chunk * 2 } else { chunk / 2 }.clamp(1, LARGEST_CHUNK);
        }
    }

    /// Puts new deals on the desk, and gives the first. The queue stays locked, so no deal is ever out of sight.
    fn refill(&self, desk: &Desk<T>, chunk: u128) -> Option<Key> {
        let mut queue = lock(&self.queue);
        let steal = |other: &Desk<T>| {
            let deals = &mut lock(&other.0).deals;
            (deals.count > 0).then(|| deals.take_front(deals.count.div_ceil(2)))
        };
        let queued = queue.take_front(chunk).map_err(|error| self.fail(BatchError::no_room(error))).ok()?;
        let mut deals = queued.or_else(|| self.desks.iter().find_map(steal))?;
        let first = deals.next();
        lock(&desk.0).deals = deals;
        first
    }

    fn hand_in(&self, results: &mut Vec<T>) {
        lock(&self.collect)(results).unwrap_or_else(|error| self.fail(error));
        results.clear();
    }

    fn fail(&self, error: BatchError) {
        self.error.get_or_init(|| error);
        self.monitor.interrupt();
    }
}

/// After a panic the others only wind down, and the scope then passes the panic on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct StopOnPanic<'a>(&'a Monitor);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.interrupt();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::SeqCst;

    use super::*;
    use crate::batch::keys::Spans;

    fn deals(count: u128) -> Backlog {
        Spans::from_iter([Span { first: Key { family: 0, number: 0 }, count, step: 1 }]).into()
    }

    #[test]
    fn a_hard_deal_holds_up_no_other_deal_and_no_result() {
        let (collected, retired, mut seen) = (AtomicU64::new(0), AtomicU64::new(0), Vec::new());
        let solve = |key: Key| {
            while key.number == 3000 && (collected.load(SeqCst) < 4999 || retired.load(SeqCst) < 2) {
                thread::sleep(Duration::from_millis(1));
            }
            Ok(Some(key.number))
        };
        let collect = |results: &mut Vec<u128>| {
            collected.fetch_add(results.len() as u64, SeqCst);
            seen.append(results);
            Ok(())
        };
        let retire = || _ = retired.fetch_add(1, SeqCst);
        work_through(deals(5000), 3, &Monitor::default(), solve, collect, retire).unwrap();
        assert_eq!(seen.last(), Some(&3000));
        seen.sort_unstable();
        assert!(seen.into_iter().eq(0..5000));
    }

    #[test]
    fn an_error_in_collecting_ends_a_vast_run() {
        let full = BatchError::Failed("the disk is full".to_owned());
        let ended =
            work_through(deals(1 << 64), 2, &Monitor::default(), |_| Ok(Some(())), |_| Err(full.clone()), || ());
        assert_eq!(ended, Err(full));
    }
}
