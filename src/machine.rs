//! What this machine, its container and `ulimit` leave room for. The command and Python take their defaults from here.
//!
//! ```
//! let memory = winnable::machine::memory(None).try_into()?;
//! let options = winnable::Options { memory, ..Default::default() };
//! assert!(options.memory <= 2 << 30);
//! # Ok::<(), std::num::TryFromIntError>(())
//! ```

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

const USUAL_MEMORY: u64 = 2 << 30;
/// The address space that a thread's stack takes.
const STACK: u64 = 2 << 20;

/// The bytes to work in: those `asked` for, or else 2 GiB or half of what there is.
///
/// They are never above half of the [`address_space`]. That counts what is reserved and never touched, and a process
/// that passes it is ended.
pub fn memory(asked: Option<u64>) -> u64 {
    static PRESENT: LazyLock<u64> = LazyLock::new(|| present().unwrap_or(u64::MAX));
    let wanted = asked.unwrap_or_else(|| USUAL_MEMORY.min(*PRESENT / 2));
    wanted.min(address_space().map_or(u64::MAX, |bytes| bytes / 2))
}

/// How many of the threads the [`address_space`] has room for: their stacks get an eighth of it.
pub fn threads(wanted: usize) -> usize {
    address_space().map_or(wanted, |bytes| (wanted as u64).min(bytes / 8 / STACK).max(1) as usize)
}

/// The RAM, or the limit of the process's control group if that is less.
fn present() -> Option<u64> {
    let (mut system, this) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[this]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let group = system.process(this).and_then(|process| process.cgroup_limits()).map(|limits| limits.total_memory);
    group.into_iter().chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// The lesser of `ulimit -v` and `ulimit -d`, if either is set.
#[cfg(unix)]
pub fn address_space() -> Option<u64> {
    let soft_limit = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: `limit` is valid to write to, and a failure leaves it as it is.
        unsafe { libc::getrlimit(resource, &mut limit) };
        // The type is narrower on some systems.
        #[allow(clippy::unnecessary_cast)]
        (limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur as u64)
    };
    [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().filter_map(soft_limit).min()
}

#[cfg(not(unix))]
pub fn address_space() -> Option<u64> {
    None
}
