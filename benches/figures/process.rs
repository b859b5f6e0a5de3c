//! The whole process: the time and the peak memory for an easy deal.

use std::process::{Child, Command, Stdio};
use std::time::Instant;

use crate::median;

pub fn run() {
    for game in ["creepy-crawly", "calculation", "spider --rule suits=1"] {
        let milliseconds = (1..=51).map(|number| {
            let start = Instant::now();
            start_solving(&format!("--game {game} --deal {number}")).wait().expect("it was started");
            start.elapsed().as_secs_f64() * 1e3
        });
        println!("  {game}: median {:.1} ms", median(milliseconds.collect()));
    }
    for game in ["creepy-crawly", "calculation", "spider"] {
        let arguments = format!("--game {game} --deal 1");
        if let Some(kib) = peak_kib(start_solving(&arguments)) {
            println!("  {:5.1} MiB: {arguments}", kib as f64 / 1024.0);
        }
    }
}

fn start_solving(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winnable"));
    command.arg("solve").args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().expect("cargo builds the binary for its benchmarks")
}

#[cfg(target_os = "linux")]
fn peak_kib(child: Child) -> Option<libc::c_long> {
    let mut usage = std::mem::MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the child has not been waited for, and any bytes, zero or the kernel's, are a valid `rusage`.
    unsafe {
        let waited = libc::wait4(child.id() as libc::pid_t, std::ptr::null_mut(), 0, usage.as_mut_ptr());
        (waited > 0).then(|| usage.assume_init().ru_maxrss)
    }
}

#[cfg(not(target_os = "linux"))]
fn peak_kib(mut child: Child) -> Option<i64> {
    child.wait().ok().and(None)
}
