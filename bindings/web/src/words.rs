//! The library's errors, in words for a player who has a form in place of a command line.

use std::error::Error;

use serde::Serialize;
use winnable::ReadError;
use winnable::formats::{ReadRemedy, Unreadable};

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
        Mistake { message: message.to_string(), line: None, word: None }
    }

    /// For text that the player has pasted, and can mend. The page shows the line and the word by itself.
    pub fn in_text(mut error: ReadError) -> Mistake {
        let (line, word) = (error.line.take(), error.word.take());
        let cause = match &*error.cause {
            Unreadable::OtherGame { stated, asked } => {
                format!("this is a deal of {}, but you chose {}", stated.title(), asked.title())
            }
            Unreadable::OtherRule { key, stated, asked } => {
                format!("this deal has {key}={stated}, but you chose {key}={asked}")
            }
            cause => cause.to_string(),
        };
        let remedy = error.remedy.as_ref().and_then(|remedy| match remedy {
            ReadRemedy::SetRule { when, key, values } => {
                let lines: Vec<_> = values.iter().map(|value| format!("“{key}: {value}”")).collect();
                Some(format!("if {when}, add the line {}", lines.join(" or ")))
            }
            ReadRemedy::Edit(sentence) => Some(sentence.clone()),
            _ => None,
        });
        Mistake { message: error.worded(cause, remedy), line, word }
    }
}

impl<E: Error> From<E> for Mistake {
    fn from(error: E) -> Mistake {
        Mistake::new(error)
    }
}
