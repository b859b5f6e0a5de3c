//! The `winnable` command.

mod cli;

fn main() -> std::process::ExitCode {
    return_large_blocks_to_the_system();
    cli::run()
}

/// Once glibc has freed a large block, it serves the next ones from heaps that it keeps. Searches that follow each
/// other, each within `--memory`, would then pass it together. A fixed threshold stops that.
fn return_large_blocks_to_the_system() {
    // SAFETY: no other thread has started, and these settings only choose where later blocks come from.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}
