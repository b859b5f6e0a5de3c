//! How a command ends.

use std::fmt::Display;
use std::io;

use winnable::batch::Obstacle;
use winnable::{BatchError, DealIdError, RuleError, SolveError, Verdict};

/// The exit codes, which scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Done; the deal is winnable; the claim holds.
    Done = 0,
    /// The deal is unwinnable, or the claim is not shown. Never an error.
    No = 1,
    BadInput = 2,
    Unknown = 3,
    Failed = 4,
    Interrupted = 130,
    Terminated = 143,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Exit {
        match verdict {
            Verdict::Winnable => Exit::Done,
            Verdict::Unwinnable => Exit::No,
            Verdict::Unknown(_) => Exit::Unknown,
        }
    }
}

/// Why a command stopped early. The message may quote the user's text as it is: it is made safe when printed.
#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    Other(String),
    /// Whoever was reading standard output has seen enough.
    ClosedPipe,
}

impl Failure {
    /// Bad input or usage: exit 2.
    pub fn input(message: impl Display) -> Failure {
        Failure::BadInput(message.to_string())
    }

    /// Anything else that went wrong: exit 4.
    pub fn other(message: impl Display) -> Failure {
        Failure::Other(message.to_string())
    }

    /// After a panic.
    pub fn fault() -> Failure {
        Failure::other("this is a fault in winnable; please report it, with the deal")
    }

    pub fn exit(&self) -> Exit {
        match self {
            Failure::BadInput(_) => Exit::BadInput,
            Failure::Other(_) => Exit::Failed,
            Failure::ClosedPipe => Exit::Done,
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Failure::BadInput(message) | Failure::Other(message) => Some(message),
            Failure::ClosedPipe => None,
        }
    }
}

/// For an error in writing to standard output. An error in a file must name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::other(format!("cannot write the output: {error}")),
        }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        match error {
            SolveError::Usage(_) => Failure::input(error),
            _ => Failure::other(error),
        }
    }
}

impl From<RuleError> for Failure {
    fn from(error: RuleError) -> Failure {
        Failure::input(error)
    }
}

impl From<DealIdError> for Failure {
    fn from(error: DealIdError) -> Failure {
        Failure::input(error)
    }
}

impl From<BatchError> for Failure {
    fn from(error: BatchError) -> Failure {
        let remedy = match &error {
            BatchError::Refused { obstacle, .. } => match obstacle {
                Obstacle::Busy => "; wait for it, or give this one its own --out and merge the two",
                Obstacle::NotAMerger | Obstacle::WouldLose(_) => "; remove it, or name it as an input too",
                Obstacle::ForeignField(_) => "; give --out another name",
                Obstacle::OtherWins(_) => "; give --out another name, or --wins as it was",
                Obstacle::OtherSearch(_) | Obstacle::OtherLimits => {
                    "; give --out another name, or add --retry-unknown to keep these results and solve only the rest"
                }
                Obstacle::ChangedColumns => "; merge it into a new file first",
                Obstacle::NoLengthColumns => "; merge it into a .jsonl file first",
                _ => "",
            },
            BatchError::TemporaryFile(_) => "; set TMPDIR to another folder",
            _ => "",
        };
        let message = format!("{error}{remedy}");
        if error.is_mistake() { Failure::input(message) } else { Failure::other(message) }
    }
}
