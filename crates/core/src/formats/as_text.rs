//! Deals and deal numbers in serde: each is a string, as it displays.

use std::str::FromStr;

use super::{DealId, ReadError, ReadOptions, read_deal};
use crate::position::{Deal, Position};
use crate::serde_as_text;

serde_as_text!(Deal, Position, DealId);

/// Reads deal text. [`read_deal`] also gives its title and notes, and can supply what the text leaves open.
impl FromStr for Deal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Deal, ReadError> {
        Ok(read_deal(text.as_bytes(), &ReadOptions::default())?.deal)
    }
}
