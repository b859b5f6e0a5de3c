//! Spreads deals over a pool of threads.
//!
//! Each thread takes a chunk of deals at a time, in which every deal is a job that rayon can steal. A result waits in
//! its thread's tray, where the collector can reach it. So a hard deal holds up neither the deals behind it nor the
//! results before it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::BatchError;
use crate::formats::DealId;
use winnable_engines::search::Monitor;

/// Enough deals of ten microseconds that the threads seldom meet at a lock.
const CHUNK: usize = 256;
const ROUND: Duration = Duration::from_millis(50);

/// Aligned so that two trays never share a cache line.
#[repr(align(128))]
struct Tray<T>(Mutex<Vec<T>>);

/// Runs `solve` on every deal until `monitor` is interrupted, which the first error does too.
///
/// `collect` gets all results, and is called at least once a round. A thread hands in its own after each chunk, so a
/// slow disk slows the work and fills no memory.
pub(super) fn work_through<T: Send>(
    deals: impl Iterator<Item = Result<DealId, BatchError>> + Send,
    workers: usize,
    monitor: &Monitor,
    solve: impl Fn(DealId) -> Result<T, BatchError> + Sync,
    collect: impl FnMut(Vec<T>) -> Result<(), BatchError> + Send,
) -> Result<(), BatchError> {
    let (deals, collect, error) = (Mutex::new(deals), Mutex::new(collect), Mutex::new(None));
    let trays: Vec<_> = (0..workers).map(|_| Tray(Mutex::new(Vec::new()))).collect();
    let fail = |cause| {
        lock(&error).get_or_insert(cause);
        monitor.interrupt();
    };
    let hand_in = |tray: &Tray<T>| {
        let results = mem::take(&mut *lock(&tray.0));
        lock(&collect)(results).unwrap_or_else(fail);
    };
    let own_tray = || &trays[rayon::current_thread_index().expect("a thread of the pool")];
    let take = |deal| {
        let _stop = StopOnPanic(monitor);
        if !monitor.is_interrupted() {
            solve(deal).map_or_else(fail, |result| lock(&own_tray().0).push(result));
        }
    };
    let next_chunk = || lock(&deals).by_ref().take(CHUNK).collect::<Result<Vec<_>, _>>().map_err(fail).ok();
    let (working, all_done) = mpsc::channel::<()>();
    let work = |_: rayon::BroadcastContext<'_>| {
        let _stop = StopOnPanic(monitor);
        while let Some(chunk) = next_chunk().filter(|chunk| !chunk.is_empty() && !monitor.is_interrupted()) {
            chunk.into_par_iter().with_max_len(1).for_each(take);
            hand_in(own_tray());
        }
    };
    let make_rounds = || {
        let (_stop, all_done) = (StopOnPanic(monitor), all_done);
        while all_done.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout) {
            trays.iter().for_each(hand_in);
        }
        trays.iter().for_each(hand_in);
    };
    let no_thread = |cause: io::Error| BatchError::NoThread(cause.into());
    thread::scope(|scope| {
        let _working = working;
        thread::Builder::new().spawn_scoped(scope, make_rounds).map_err(no_thread)?;
        pool(workers).map(|pool| drop(pool.broadcast(work))).map_err(|cause| no_thread(io::Error::other(cause)))
    })?;
    lock(&error).take().map_or(Ok(()), Err)
}

/// If the system refuses so many threads, fewer do the work.
fn pool(threads: usize) -> Result<ThreadPool, rayon::ThreadPoolBuildError> {
    let built = ThreadPoolBuilder::new().num_threads(threads).build();
    if built.is_err() && threads > 1 { pool(threads / 2) } else { built }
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
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;

    use super::*;

    #[test]
    fn a_hard_deal_holds_up_no_other_deal_and_no_result() {
        let (collected, mut seen) = (AtomicUsize::new(0), Vec::new());
        let solve = |deal: DealId| {
            while deal.number() == 3000 && collected.load(SeqCst) < 4999 {
                thread::sleep(Duration::from_millis(1));
            }
            Ok(deal.number())
        };
        let collect = |results: Vec<u128>| {
            collected.fetch_add(results.len(), SeqCst);
            seen.extend(results);
            Ok(())
        };
        work_through((0..5000).map(|number| Ok(number.into())), 3, &Monitor::default(), solve, collect).unwrap();
        assert_eq!(seen.last(), Some(&3000));
        seen.sort_unstable();
        assert!(seen.into_iter().eq(0..5000));
    }

    #[test]
    fn an_error_in_collecting_ends_a_vast_run() {
        let deals = (0..).map(|number| Ok(number.into()));
        let ended = work_through(deals, 2, &Monitor::default(), |_| Ok(()), |_| Err(BatchError::NoResults));
        assert!(matches!(ended, Err(BatchError::NoResults)));
    }
}
