//! Nouns as text: the error in reading one, serde by way of `Display` and `FromStr`, and what messages have in common.

use std::fmt::Display;

pub use crate::formats::encoding::decode;

/// Text that is not the card, move or other small value that it was read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {wanted}")]
pub struct ParseError {
    text: String,
    wanted: &'static str,
}

impl ParseError {
    pub(crate) fn new(text: &str, wanted: &'static str) -> ParseError {
        ParseError { text: text.chars().take(40).collect(), wanted }
    }
}

pub(crate) fn listed(items: &[impl Display], between: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(between)
}

pub(crate) fn shortened(text: &str, most: usize) -> String {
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

/// Serialises each type as the string that its `FromStr` reads, which is what `{:#}` displays.
#[macro_export]
macro_rules! serde_as_text {
    ($($noun:ty),+) => {$(
        impl serde::Serialize for $noun {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&format_args!("{self:#}"))
            }
        }

        impl<'de> serde::Deserialize<'de> for $noun {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
