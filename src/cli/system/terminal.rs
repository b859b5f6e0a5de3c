//! Standard output and standard error. Unlike `println!`, nothing here panics when a pipe closes.

use std::fmt::{self, Display, Write as _};
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::cli::exit::{Exit, Failure};

/// Writes to standard output, buffered. A closed pipe is no error, so the command keeps its own exit code.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()).map_err(Failure::from) {
        Err(Failure::ClosedPipe) => Ok(()),
        result => result,
    }
}

/// Prints one of many lines at once. Here a closed pipe is an error, so that the rest need not be made.
pub fn print_line(line: &str) -> Result<(), Failure> {
    Ok(writeln!(io::stdout().lock(), "{line}")?)
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, SafeJson))?;
        writeln!(out)
    })
}

/// JSON lets stand some characters that steer a terminal. This escapes them too.
struct SafeJson;

impl serde_json::ser::Formatter for SafeJson {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        text.split_inclusive(steers_terminal).try_for_each(|piece| match piece.chars().next_back() {
            Some(last) if steers_terminal(last) => {
                write!(out, "{}\\u{:04x}", &piece[..piece.len() - last.len_utf8()], u32::from(last))
            }
            _ => out.write_all(piece.as_bytes()),
        })
    }
}

/// Prints the help, or what is wrong with the arguments, which it may quote.
pub fn usage(error: &clap::Error) -> ExitCode {
    let is_unsafe = |argument: std::ffi::OsString| argument.to_string_lossy().contains(steers_terminal);
    if !error.use_stderr() || !std::env::args_os().any(is_unsafe) {
        error.exit();
    }
    for line in error.render().to_string().split_terminator('\n') {
        let _ = writeln!(io::stderr(), "{}", Safe(line));
    }
    ExitCode::from(Exit::BadInput as u8)
}

pub fn error(message: impl Display) {
    tell("error", AnsiColor::Red, message);
}

/// Something that the user should know, and that is not a result.
pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let (style, message) = (colour.on_default().bold(), message.to_string());
    let lines: Vec<_> = message.lines().map(|line| Safe(line).to_string()).collect();
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n  "));
}

/// Text for standard output, styled only on a terminal and without `NO_COLOR`.
pub fn styled(style: Style, text: impl Display) -> impl Display {
    static COLOURED: LazyLock<bool> = LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    fmt::from_fn(move |f| if *COLOURED { write!(f, "{style}{text}{style:#}") } else { write!(f, "{text}") })
}

/// A user's text, such as a title or a file name, with every character that could steer a terminal spelled out.
pub struct Safe<T>(pub T);

impl<T: Display> Display for Safe<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |c: char| if steers_terminal(c) { write!(f, "{}", c.escape_default()) } else { f.write_char(c) };
        self.0.to_string().chars().try_for_each(spell)
    }
}

/// Control characters, and those that reorder text.
fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
