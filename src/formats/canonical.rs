//! Writes a position as canonical deal text.

use std::fmt;

use crate::game::Game;
use crate::position::Position;

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "game: {}", self.game())?;
        let rules = self.rules().to_string();
        if !rules.is_empty() {
            writeln!(f, "rules: {rules}")?;
        }
        if self.game() == Game::Calculation {
            f.write_str("foundations:")?;
            self.foundations().iter().try_for_each(|rank| write!(f, " {rank}"))?;
            writeln!(f)?;
        }
        f.write_str("stock:")?;
        self.stock().iter().try_for_each(|card| write!(f, " {card}"))?;
        for (number, column) in (1..).zip(self.columns()) {
            write!(f, "\n{number}:")?;
            column.cards[..column.face_down].iter().try_for_each(|card| write!(f, " <{card}>"))?;
            column.face_up().iter().try_for_each(|card| write!(f, " {card}"))?;
        }
        writeln!(f)
    }
}
