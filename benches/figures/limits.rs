//! By how much the command passes `--memory`, `--time-limit` and Ctrl-C, for each command, engine and strategy.
//!
//! `LIMITS_MIB` and `LIMITS_MS` set the limits, and `LIMITS_ONLY` picks the rows that contain some text.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use winnable::proof::{Proof, ProofFile};
use winnable::{Game, Rules, Strategy, strategies};
use winnable_check::Evidence;

use crate::numbered;

/// What the manual allows beyond each limit.
const ALLOWED: (f64, f64) = (16.0, 1.0);

/// A hard deal for each engine: three of the usual size, and then up to ten times as many cards. Creepy Crawly has no
/// larger size, and no deal that is hard with its pruning rules.
const DEALS: [(Game, &str, &str); 7] = [
    (Game::CreepyCrawly, "--no-prune all", "3"),
    (Game::Spider, "--rule columns=8", "4"),
    (Game::Calculation, "--rule piles=2", "3"),
    (Game::Spider, "--rule decks=4,columns=20", "1"),
    (Game::Spider, "--rule decks=19,columns=100", "1"),
    (Game::Spider, "--rule ranks=125", "1"),
    (Game::Calculation, "--rule piles=3,ranks=131", "5"),
];

/// How a run is held to its limits.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Flags,
    /// By `ulimit -v` of twice the memory, with no `--memory`.
    AddressSpace,
    /// By a signal, with no time limit.
    CtrlC,
}

pub fn run() {
    let setting = |name: &str, usual: u64| env::var(name).map_or(usual, |text| text.parse().expect("a whole number"));
    let (mebibytes, time) = (setting("LIMITS_MIB", 48), Duration::from_millis(setting("LIMITS_MS", 500)));
    let folder = tempfile::tempdir().expect("a temporary folder");
    write_inputs(folder.path());
    let (mut worst, mut broken, only) = ((f64::MIN, f64::MIN), 0, env::var("LIMITS_ONLY").unwrap_or_default());
    println!("  beyond {mebibytes} MiB and {time:?}:");
    for (line, hold, turns) in rows().into_iter().filter(|row| row.0.contains(&only)) {
        let (peak, elapsed, status) = measure(&line, hold, mebibytes, time, folder.path());
        let excess = (peak - mebibytes as f64, elapsed.as_secs_f64() - turns * time.as_secs_f64());
        let is_broken = excess.0 > ALLOWED.0 || excess.1 > ALLOWED.1 || !matches!(status.code(), Some(0..=3 | 130));
        let how = ["", ", under ulimit -v", ", by Ctrl-C"][hold as usize];
        let mark = if is_broken { "  BROKEN" } else { "" };
        println!("  {:+6.1} MiB {:+6.2} s  {line}{how} ({status}){mark}", excess.0, excess.1);
        (worst, broken) = ((worst.0.max(excess.0), worst.1.max(excess.1)), broken + u32::from(is_broken));
    }
    println!("  worst: {:+.1} MiB and {:+.2} s; {broken} rows break a limit", worst.0, worst.1);
}

/// Each command line, and how many searches it runs one after another.
fn rows() -> Vec<(String, Hold, f64)> {
    let mut rows = Vec::new();
    for (index, (game, flags, number)) in DEALS.into_iter().enumerate() {
        let game_flags = format!("--game {game} {flags}");
        let mut add = |command: &str, more: &str, hold, turns| {
            let deal = if ["rate", "bench"].contains(&command) { "--deals" } else { "--deal" };
            rows.push((format!("{command} {game_flags} {deal} {number} {more}"), hold, turns));
        };
        // The engines for any size have only the strategies that all games have.
        for strategy in if index < 3 { strategies(game) } else { Strategy::ALL.to_vec() } {
            add("solve", &format!("--strategy {strategy} --threads 1"), Hold::Flags, 1.0);
            add("solve", &format!("--strategy {strategy} --threads 4"), Hold::AddressSpace, 1.0);
        }
        add("solve", "--shortest --proof out.proof --threads 4", Hold::Flags, 1.0);
        add("solve", "--threads 4", Hold::CtrlC, 1.0);
        add("hint", "--threads 4", Hold::Flags, 1.0);
        add("rate", "--check --wins shortest", Hold::Flags, 1.0);
        add("bench", "--config strategy=best-first --config strategy=dfs", Hold::Flags, 2.0);
        rows.push((format!("rate {game_flags} --deals 1..9999 --threads 4"), Hold::CtrlC, 1.0));
        rows.push((format!("generate {game_flags} --count 999999 --threads 4"), Hold::CtrlC, 1.0));
    }
    for line in ["verify lost.txt columns.proof", "verify lost.txt keys.proof", "verify opening.txt states.proof"] {
        rows.extend([Hold::Flags, Hold::AddressSpace].map(|hold| (line.to_owned(), hold, 1.0)));
    }
    let others = [
        ("rate vast --threads 4", Hold::Flags, 4.0),
        ("rate vast --threads 4", Hold::AddressSpace, 4.0),
        ("hint unseen.txt --samples 100000 --threads 4", Hold::Flags, 1.0),
        ("hint unseen.txt --samples 100000 --threads 4", Hold::CtrlC, 1.0),
        ("solve --game spider --rule decks=1,ranks=15,columns=5 --deal 1 --proof out.proof", Hold::Flags, 1.0),
        ("rate --blind --game spider --rule decks=19,columns=100 --deals 1..99 --threads 4", Hold::CtrlC, 1.0),
        ("bench --blind --game calculation --rule ranks=131 --deals 1..99 --threads 4", Hold::CtrlC, 1.0),
    ];
    rows.into_iter().chain(others.map(|(line, hold, turns)| (line.to_owned(), hold, turns))).collect()
}

/// Large files are made by the command or piece by piece, since a child's peak memory starts from this process's.
fn write_inputs(folder: &Path) {
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).expect("the folder is writable");
    let copy = |from: &str, to: &str| write(to, &fs::read(from).expect("benchmarks run in the repository"));
    copy("deals/spider/unseen.txt", "unseen.txt");
    copy("tests/version-1/proofs/positions.txt", "lost.txt");
    let opening = numbered(Rules::new(Game::Spider), 1);
    write("opening.txt", opening.to_string().as_bytes());
    write("states.proof", &ProofFile::new(&opening, Proof(Evidence::Exhaustion { states: u64::MAX })).to_bytes());

    let stored = fs::read("tests/version-1/proofs/positions.proof").expect("benchmarks run in the repository");
    for name in ["columns.proof", "keys.proof"] {
        let mut file = ProofFile::from_bytes(&stored).expect("a stored proof");
        let Evidence::ClosedSet(set) = &mut file.proof.0 else { unreachable!("it is a closed set") };
        match name {
            "columns.proof" => set.columns.resize(400_000, Vec::new()),
            _ => set.keys = set.keys.repeat(3_000_000 / set.keys.len()),
        }
        write(name, &file.to_bytes());
    }
    fs::create_dir(folder.join("vast")).expect("the folder is writable");
    for number in 1..=4 {
        let file = fs::File::create(folder.join(format!("vast/{number}.txt"))).expect("the folder is writable");
        let line = format!("deal --game spider --rule ranks=30000 --deal {number}");
        Command::new(env!("CARGO_BIN_EXE_winnable")).args(line.split(' ')).stdout(file).status().expect("it starts");
    }
}

/// The peak of resident memory in MiB, the time, and how the run ended.
fn measure(line: &str, hold: Hold, mebibytes: u64, time: Duration, folder: &Path) -> (f64, Duration, ExitStatus) {
    let (memory, time_limit) = (format!("--memory {mebibytes}MiB"), format!("--time-limit {}", time.as_secs_f64()));
    let (cap, limits) = match hold {
        Hold::Flags => ("unlimited".to_owned(), format!("{memory} {time_limit}")),
        Hold::AddressSpace => ((2048 * mebibytes).to_string(), time_limit),
        Hold::CtrlC if line.contains("--blind") => ("unlimited".to_owned(), memory),
        Hold::CtrlC => ("unlimited".to_owned(), format!("{memory} --time-limit none")),
    };
    let most_seconds = 10 + 8 * time.as_secs();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -v {cap}; ulimit -t {most_seconds}; exec \"$0\" {line} {limits}")]);
    shell.arg(env!("CARGO_BIN_EXE_winnable")).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    #[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells its peak memory")]
    let child = shell.spawn().expect("sh starts");
    let (mut status, mut usage) = (0, std::mem::MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: the child has not been waited for, and any bytes, zero or the kernel's, are a valid `rusage`.
    let kibibytes = unsafe {
        if hold == Hold::CtrlC {
            thread::sleep(time);
            libc::kill(child.id() as libc::pid_t, libc::SIGINT);
        }
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, usage.as_mut_ptr());
        usage.assume_init().ru_maxrss
    };
    (kibibytes as f64 / 1024.0, start.elapsed(), ExitStatus::from_raw(status))
}
