//! Why a file is not a deal.

use std::fmt;

use super::encoding::SAVE_AS_UTF_8;

/// A message quotes no more of a word than this many characters.
const LONGEST_WORD: usize = 40;

/// Why some text is not a deal. It displays as one line, with whatever it quotes escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// Counted from 1; absent where no one line is at fault.
    pub line: Option<usize>,
    /// The word at fault, cut short if very long.
    pub word: Option<String>,
    pub cause: String,
}

impl ReadError {
    /// Causes may come from other parsers, which quote their input as it is.
    pub(super) fn new(cause: impl fmt::Display) -> ReadError {
        ReadError { line: None, word: None, cause: printable(&cause.to_string(), 600) }
    }

    pub(super) fn about(word: &str, cause: impl fmt::Display) -> ReadError {
        if word.contains(char::REPLACEMENT_CHARACTER) {
            let cause = format!("the file's encoding is unknown here; {SAVE_AS_UTF_8}");
            return ReadError { word: Some(shortened(word, LONGEST_WORD)), ..ReadError::new(cause) };
        }
        ReadError { word: Some(shortened(word, LONGEST_WORD)), ..ReadError::new(cause) }
    }

    pub(super) fn at(self, line: impl Into<Option<usize>>) -> ReadError {
        ReadError { line: self.line.or(line.into()), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(word) = &self.word {
            write!(f, "{word:?}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Text that is safe to show on one line of a terminal.
pub fn printable(text: &str, most: usize) -> String {
    let reorders = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    shortened(text, most).replace(|c: char| c.is_control() || reorders(c), " ")
}
