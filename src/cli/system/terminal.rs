//! Standard output and standard error. Unlike `println!`, nothing here panics when a pipe closes.

use std::fmt::{self, Display, Write as _};
use std::io::{self, BufWriter, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::cli::exit::Failure;

/// Writes to standard output, buffered. A closed pipe is no error, so the command keeps its own exit code.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()).map_err(Failure::from) {
        Err(Failure::ClosedPipe) => Ok(()),
        result => result,
    }
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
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
        self.0.to_string().chars().try_for_each(|c| {
            let reorders_text = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || reorders_text { write!(f, "{}", c.escape_default()) } else { f.write_char(c) }
        })
    }
}
