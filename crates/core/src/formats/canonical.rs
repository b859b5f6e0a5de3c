//! Writes a deal as canonical deal text.

use std::fmt;

use super::{Deal, PartialDeal, Slot};
use crate::cards::Suit;
use crate::position::Position;

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_deal(f, self, &[], |_| false)
    }
}

impl fmt::Display for PartialDeal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_deal(f, self.stand_in(), self.discarded(), |slot| self.is_unseen(slot))
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Deal::Known(position) => position.fmt(f),
            Deal::Partial(partial) => partial.fmt(f),
        }
    }
}

fn write_deal(
    f: &mut fmt::Formatter<'_>,
    position: &Position,
    discarded: &[Suit],
    is_unseen: impl Fn(Slot) -> bool,
) -> fmt::Result {
    writeln!(f, "game: {}", position.game())?;
    let rules = position.rules().to_string();
    if !rules.is_empty() {
        writeln!(f, "rules: {rules}")?;
    }
    if position.rules().has_counting_foundations() {
        write_list(f, "foundations:", position.foundations())?;
    }
    let tops = position.unfinished_foundations();
    if !tops.is_empty() {
        write_list(f, "foundations:", &tops)?;
    }
    if !discarded.is_empty() {
        write_list(f, "discarded:", discarded)?;
    }
    f.write_str("stock:")?;
    for (index, card) in position.stock().iter().enumerate() {
        if is_unseen(Slot::Stock(index)) { f.write_str(" ??") } else { write!(f, " {card}") }?;
    }
    for (column, cards) in position.columns().iter().enumerate() {
        write!(f, "\n{}:", column + 1)?;
        for (depth, card) in cards.cards.iter().enumerate() {
            match depth < cards.face_down {
                true if is_unseen(Slot::Column { column, depth }) => f.write_str(" ??"),
                true => write!(f, " <{card}>"),
                false => write!(f, " {card}"),
            }?;
        }
    }
    writeln!(f)
}

fn write_list(f: &mut fmt::Formatter<'_>, label: &str, items: &[impl fmt::Display]) -> fmt::Result {
    f.write_str(label)?;
    items.iter().try_for_each(|item| write!(f, " {item}"))?;
    writeln!(f)
}
