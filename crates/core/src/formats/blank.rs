//! A template of deal text, for a player to fill in.

use super::{DealId, DealIdError, ReadError};
use crate::cards::Card;
use crate::position::Deal;
use crate::position::partial::Slot;
use crate::rules::Rules;

/// Stands for a face-up card until the player has typed it in.
pub(super) const TO_FILL_IN: &str = "__";

/// Deal text for the opening of a game, with `??` for each card that the player cannot see and `__` for each other.
///
/// ```
/// # use winnable_core as winnable;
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

/// Where the cards that [`blank`] asks for lie, in its order.
pub fn blank_slots(rules: Rules) -> Result<Vec<Slot>, DealIdError> {
    let opening = DealId::from(1).deal(rules)?;
    let columns = opening.columns().iter().enumerate();
    Ok(columns
        .flat_map(|(column, it)| (it.face_down..it.cards.len()).map(move |depth| Slot::Column { column, depth }))
        .collect())
}

/// The deal of a text from [`blank`], with these cards written in.
pub fn filled_in(blank: &str, cards: &[Card]) -> Result<Deal, ReadError> {
    let lines = blank.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect::<String>();
    let names = cards.iter().map(Card::to_string).chain(std::iter::repeat(String::new()));
    lines.split(TO_FILL_IN).zip(names).map(|(text, name)| text.to_owned() + &name).collect::<String>().parse()
}
