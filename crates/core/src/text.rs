//! Nouns as text: the error in reading one, and serde by way of `Display` and `FromStr`.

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
