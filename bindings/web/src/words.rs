//! The library's messages, for a player who has no command line.

use std::error::Error;

use serde::Serialize;
use winnable::ReadError;

/// Why a request was refused.
#[derive(Debug, Serialize)]
pub struct Mistake {
    pub message: String,
    /// The line of the text that is at fault, from 1, and the word in it.
    pub line: Option<usize>,
    pub word: Option<String>,
}

impl Mistake {
    pub fn new(message: impl ToString) -> Mistake {
        Mistake { message: without_flags(&message.to_string()), line: None, word: None }
    }

    pub fn in_text(error: ReadError) -> Mistake {
        Mistake { line: error.line, word: error.word, ..Mistake::new(error.cause) }
    }
}

impl<E: Error> From<E> for Mistake {
    fn from(error: E) -> Mistake {
        Mistake::new(error)
    }
}

/// Where the library names a flag, the page has a choice of game and rules. Advice to pass one is left out.
pub fn without_flags(message: &str) -> String {
    let message = message.replace("but --rule says", "but you chose");
    let advice = ["--", "`winnable"].iter().filter_map(|flag| message.find(flag)).min();
    let end = advice.and_then(|flag| message[..flag].rfind([';', ':']));
    message[..end.unwrap_or(message.len())].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_to_pass_a_flag_is_left_out() {
        assert_eq!(without_flags("the file names no game: pass --game with one of a, b"), "the file names no game");
        assert_eq!(
            without_flags("the file has suits=1, but --rule says suits=2"),
            "the file has suits=1, but you chose suits=2"
        );
        assert_eq!(without_flags("missing: 7H; doubled: 8H"), "missing: 7H; doubled: 8H");
    }
}
