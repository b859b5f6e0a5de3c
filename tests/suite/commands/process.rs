//! Terminals, pipes, full disks and signals.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::os::fd::FromRawFd;
use std::process::Command;
use std::ptr::{null, null_mut};

use super::{CRAWLY, ENDLESS};
use crate::run::{Ran, command, run};

/// What a terminal is sent when it is the command's standard output.
fn on_terminal(mut command: Command) -> String {
    let (mut screen, mut device) = (0, 0);
    // SAFETY: the null pointers ask for defaults, and nothing else owns the two new descriptors.
    let (mut screen, device) = unsafe {
        assert_eq!(libc::openpty(&mut screen, &mut device, null_mut(), null(), null()), 0);
        (File::from_raw_fd(screen), File::from_raw_fd(device))
    };
    let mut child = command.env("TERM", "xterm").env_remove("CLICOLOR").stdout(device).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(&mut screen).read_line(&mut line).unwrap();
    assert!(child.wait().unwrap().success());
    line
}

#[test]
fn colour_is_for_terminals_that_have_not_refused_it() {
    assert!(!run("games").stdout.contains('\u{1b}'));
    assert!(on_terminal(command("games")).contains('\u{1b}'));
    let mut refusing = command("games");
    refusing.env("NO_COLOR", "1");
    assert_eq!(on_terminal(refusing), "creepy-crawly\r\n");
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_exit_code() {
    for (line, code) in [
        (&*format!("solve {CRAWLY}"), 0),
        ("solve deals/creepy-crawly/lost.txt --json", 1),
        (&*format!("deal {CRAWLY}"), 0),
        (&*format!("hint {CRAWLY}"), 0),
        ("completions bash", 0),
        ("man", 0),
        ("--help", 0),
    ] {
        let (_, writer) = io::pipe().unwrap();
        assert_eq!(Ran::of(command(line).stdout(writer), b"").exits(code).stderr, "", "{line}");
    }
}

#[test]
fn a_full_disk_is_a_failure_and_not_a_verdict() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    Ran::of(command("solve deals/creepy-crawly/lost.txt").stdout(full), b"").exits(4).tells("cannot write");
}

#[test]
fn a_long_search_shows_progress_and_a_signal_gets_its_report() {
    let searches = [(libc::SIGINT, 130), (libc::SIGTERM, 143)]
        .map(|(signal, code)| (command(&format!("{ENDLESS} --json")).spawn().unwrap(), signal, code));
    for (mut child, signal, code) in searches {
        let mut progress = [0; 10];
        child.stderr.as_mut().unwrap().read_exact(&mut progress).unwrap();
        // SAFETY: the process is a child that has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as i32, signal) };
        let result = Ran::from(child.wait_with_output().unwrap()).exits(code).prints("interrupted").json();
        assert_eq!(&progress, b"searching:");
        assert!(result["verdict"] == "unknown" && result["nodes"].as_u64() > Some(0), "{result}");
    }
}
