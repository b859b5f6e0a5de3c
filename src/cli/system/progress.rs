//! Shows on standard error that a long search is alive.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use winnable::Monitor;

use crate::cli::show::words;

const QUIET_START: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(250);

/// Runs `search`, which reports to `monitor`.
pub fn during<T>(monitor: &Monitor, search: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // If the system refuses a thread, the search goes on unwatched.
        let _ = thread::Builder::new().spawn_scoped(scope, move || watch(monitor, &ended));
        let _running = running;
        search()
    })
}

/// A terminal gets one line that is redrawn. A log gets a line each time that the wait has doubled.
fn watch(monitor: &Monitor, ended: &Receiver<()>) {
    let (start, earlier_nodes, mut stderr) = (Instant::now(), monitor.nodes(), io::stderr());
    let (mut wait, mut drawn) = (QUIET_START, 0);
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let nodes = words::count(monitor.nodes() - earlier_nodes, "position");
        let ends =
            monitor.lengths().map(|ends| format!("; {} moves, and no win has fewer than {}", ends.end(), ends.start()));
        let line =
            format!("searching: {} s, {nodes}{} (Ctrl-C stops)", start.elapsed().as_secs(), ends.unwrap_or_default());
        if stderr.is_terminal() {
            (wait, drawn) = (REDRAW, line.len().max(drawn));
            let _ = write!(stderr, "\r{line:drawn$}");
        } else {
            wait = start.elapsed();
            let _ = writeln!(stderr, "{line}");
        }
    }
    if drawn > 0 {
        let _ = write!(stderr, "\r{}\r", " ".repeat(drawn));
    }
}
