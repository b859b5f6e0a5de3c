//! Runs the `winnable` command as a user would, from the top of the repository.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// Runs `winnable` with the words of `line` as its arguments. Single quotes keep words together.
pub fn run(line: &str) -> Ran {
    run_with_input(line, "")
}

pub fn run_with_input(line: &str, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(&mut command(line), input.as_ref())
}

/// The command, not yet started, with its three streams piped.
pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winnable"));
    for (index, part) in line.split('\'').enumerate() {
        if index % 2 == 0 {
            command.args(part.split_whitespace())
        } else {
            command.arg(part)
        };
    }
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A finished run. Its checks return it, so that they can be chained.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &[u8]) -> Ran {
        let mut child = command.spawn().expect("winnable starts");
        let mut stdin = child.stdin.take().expect("standard input is piped");
        thread::scope(|scope| {
            // A command that refuses its arguments reads nothing.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().expect("winnable ends").into()
        })
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Standard output contains the text.
    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(self.stdout.contains(text), "{text:?} is not in:\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Standard error contains the text.
    #[track_caller]
    pub fn tells(self, text: &str) -> Ran {
        assert!(self.stderr.contains(text), "{text:?} is not in:\n{}", self.stderr);
        self
    }

    /// Bad input: exit 2, no result, and an error that contains the text.
    #[track_caller]
    pub fn refuses(self, text: &str) -> Ran {
        assert_eq!(self.stdout, "");
        self.exits(2).tells(text)
    }

    /// Standard output, which must be one JSON value and nothing else.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

/// A folder that is removed when the test ends.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().expect("a temporary folder"))
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Writes a file, and returns its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), contents).expect("the file is written");
        self.path(name)
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the file exists")
    }
}
