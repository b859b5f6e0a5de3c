//! A template of deal text, for a player to fill in.

use super::{DealId, DealIdError};
use crate::model::rules::Rules;

/// Stands for a face-up card until the player has typed it in.
pub(super) const TO_FILL_IN: &str = "__";

/// Deal text for the opening of a game, with `??` for each card that the player cannot see and `__` for each other.
///
/// ```
/// let template = winnable::formats::blank(winnable::Rules::new(winnable::Game::Spiderette))?;
/// assert!(template.contains("stock: ??*24\n1: __\n2: ?? __\n"));
/// # Ok::<(), winnable::DealIdError>(())
/// ```
pub fn blank(rules: Rules) -> Result<String, DealIdError> {
    let opening = DealId::from(1).deal(rules)?;
    let mut text = String::from("# ?? is a card that you have not seen, and ??*5 is five of them.\n");
    if !rules.has_waste_piles() {
        text += "# Write a card, such as 7H or TS, for each __. A line is a column, with its open end on the right.\n";
    }
    let canonical = opening.to_string();
    text.extend(canonical.split_inclusive('\n').take_while(|line| !line.starts_with("stock:")));
    text += &match opening.stock().len() {
        0 => "stock:\n".to_owned(),
        count => format!("stock: ??*{count}\n"),
    };
    for (number, column) in (1..).zip(opening.columns()) {
        let (unseen, seen) = (" ??".repeat(column.face_down), format!(" {TO_FILL_IN}").repeat(column.face_up().len()));
        text += &format!("{number}:{unseen}{seen}\n");
    }
    Ok(text)
}
