//! How much memory the process may use, and how much of that a search gets.

use bytesize::ByteSize;

pub use winnable::machine::{memory as limit, threads};
use winnable::{Position, Rules};

use crate::cli::exit::Failure;

/// The program's code, stacks and buffers.
const OWN_USE: u64 = 6 << 20;
/// A deal of this size fits within that.
const EVERYDAY_DEAL: usize = 2 << 20;
/// A card and a column, in the deal and in the copies that replay and tell its moves.
const PER_CARD: usize = 20;
const PER_COLUMN: usize = 128;
/// The address space that one of glibc's arenas takes.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
const ARENA: u64 = 64 << 20;

/// What to tell someone who asked for more than `ulimit -v` allows.
pub fn cuts(memory: Option<u64>, threads: Option<usize>) -> impl Iterator<Item = String> {
    let memory = memory.filter(|&asked| limit(memory) < asked).map(|_| format!("--memory {}", ByteSize(limit(memory))));
    let threads =
        threads.filter(|&asked| self::threads(asked) < asked).map(|n| format!("--threads {}", self::threads(n)));
    memory.into_iter().chain(threads).map(|flag| format!("ulimit leaves room for only {flag}"))
}

/// A limit too small for the process itself still leaves a tiny table, which is a way to make it forget.
pub fn for_search(whole_process: u64) -> usize {
    whole_process.saturating_sub(OWN_USE).max(whole_process / 4).try_into().unwrap_or(usize::MAX)
}

/// What reading a deal may take.
pub fn for_deal(asked: Option<u64>) -> usize {
    for_search(limit(asked)).max(EVERYDAY_DEAL)
}

/// What is left for the search once the deal and the copies that replay and tell its moves are paid for, so many
/// `times` over.
pub fn beside_deal(memory: usize, deal: &Position, times: usize) -> Result<usize, Failure> {
    let bytes = times * (PER_CARD * deal.cards_left() + PER_COLUMN * deal.columns().len());
    if bytes > memory.max(EVERYDAY_DEAL) { Err(too_large()) } else { Ok(memory.saturating_sub(bytes).max(memory / 4)) }
}

/// A few digits in the rules can ask for millions of cards or columns.
pub fn check_numbered(rules: &Rules, asked: Option<u64>) -> Result<(), Failure> {
    let bytes = (rules.columns() * PER_COLUMN) as u64 + rules.deck_size() * PER_CARD as u64;
    if bytes > for_deal(asked) as u64 { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> Failure {
    Failure::input("the deal is too large for the memory limit; raise --memory")
}

/// To be called before any thread starts.
pub fn tune_allocator() {
    // SAFETY: no other thread runs, and these settings only choose where later blocks come from.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        // Once glibc has freed a large block, it serves the next ones from heaps that it keeps. Searches that follow
        // each other, each within `--memory`, would then pass it together. A fixed threshold stops that.
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        // It would give each thread an arena. They get an eighth of the address space.
        if let Some(bytes) = winnable::machine::address_space() {
            libc::mallopt(libc::M_ARENA_MAX, (bytes / 8 / ARENA).clamp(1, 1024) as i32);
        }
    }
}
