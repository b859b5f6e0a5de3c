//! Ctrl-C and SIGTERM stop the search, and the command then reports what there is.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::SeqCst;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;
use winnable::Monitor;

use crate::cli::exit::{Exit, Failure};

/// The exit code for the last signal, or 0.
static RECEIVED: AtomicU8 = AtomicU8::new(0);
/// How many more signals are taken gently; the next ends the process. `timeout` alone sends two.
static PATIENCE: AtomicU8 = AtomicU8::new(2);

/// The monitor that signals interrupt. Until the first call they simply end the process.
pub fn monitor() -> Result<Monitor, Failure> {
    static MONITOR: LazyLock<std::io::Result<Monitor>> = LazyLock::new(|| {
        let monitor = Monitor::default();
        for (signal, exit) in [(SIGINT, Exit::Interrupted), (SIGTERM, Exit::Terminated)] {
            let monitor = monitor.clone();
            let handle = move || {
                if PATIENCE.fetch_sub(1, SeqCst) == 0 {
                    low_level::exit(exit as i32);
                }
                RECEIVED.store(exit as u8, SeqCst);
                monitor.interrupt();
            };
            // SAFETY: the handler only touches atomics and calls `_exit`, which are safe during a signal.
            unsafe { low_level::register(signal, handle) }?;
        }
        // Caught, a file-size limit is an error in writing, like a full disk.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
        Ok(monitor)
    });
    MONITOR.as_ref().cloned().map_err(|error| Failure::other(format!("cannot watch for Ctrl-C: {error}")))
}

/// The exit that a signal has called for. It overrides the command's own.
pub fn received() -> Option<Exit> {
    [Exit::Interrupted, Exit::Terminated].into_iter().find(|&exit| exit as u8 == RECEIVED.load(SeqCst))
}

/// Waits for the user, with nothing left to report: a signal meanwhile ends the process at once.
pub fn while_idle<T>(wait: impl FnOnce() -> T) -> T {
    let patience = PATIENCE.swap(0, SeqCst);
    let result = wait();
    PATIENCE.store(patience, SeqCst);
    result
}
