//! How a numbered deal of any size is laid out. `docs/reference/games.md` defines it, and it never changes.

use smallvec::SmallVec;

use super::{RuleError, Rules, Stock};
use crate::position::Position;

/// For each column, how many cards it starts with, and how many of them are face down.
pub(crate) type Opening = SmallVec<[(usize, usize); 13]>;

impl Rules {
    /// How many cards a numbered deal has, with those that start on Calculation's foundations.
    pub const fn deck_size(&self) -> u64 {
        let suits = if self.has_counting_foundations() { self.dealt_foundations() } else { 4 * self.decks() };
        suits as u64 * self.ranks() as u64
    }

    /// Each of Calculation's foundations needs a step of its own, so there are fewer of them than ranks.
    pub(crate) const fn dealt_foundations(&self) -> usize {
        match self.ranks() as usize - 1 {
            _ if !self.has_counting_foundations() => 0,
            fewer @ ..4 => fewer,
            _ => 4,
        }
    }

    /// Whether the deck and the layout are those of the game as it is played. Calculation's piles start empty anyway.
    pub(crate) fn is_full_size(&self) -> bool {
        let usual = Rules::new(self.game());
        let has_usual_columns = self.columns() == usual.columns() || self.has_waste_piles();
        self.ranks() == usual.ranks() && has_usual_columns && self.has_usual_dealing()
    }

    /// Whether `decks`, `height` and `face-down` are as the game has them.
    pub(crate) fn has_usual_dealing(&self) -> bool {
        self.dealing == Rules::new(self.game()).dealing
    }

    /// Calculation's is empty.
    pub(crate) fn opening(&self) -> Result<Opening, RuleError> {
        let (preset, cards, columns) = (self.game().preset(), self.deck_size(), self.columns());
        let usual = |column: usize| (usize::from(preset.heights[column]), self.dealt_face_down(column));
        if cards > Position::MAX_CARDS as u64 {
            return Err(RuleError::TooManyCards(cards));
        } else if self.has_waste_piles() {
            return Ok(Opening::new());
        } else if self.is_full_size() {
            return Ok((0..columns).map(usual).collect());
        }
        let model = |column: usize| usual(column * preset.heights.len() / columns);
        let least = if self.family().play().stock == Stock::OneRow { cards.saturating_sub(columns as u64) } else { 0 };
        let share =
            cards * preset.heights.iter().map(|&height| u64::from(height)).sum::<u64>() / (52 * preset.decks as u64);
        let laid = self.dealing.height.map_or(share.max(least), |height| u64::from(height) * columns as u64);
        if laid > cards {
            return Err(RuleError::TooHigh { laid, deck: cards });
        } else if laid < least {
            return Err(RuleError::TooLow { laid, deck: cards });
        }
        let hides_all_but_last = (0..preset.heights.len()).map(usual).all(|(height, down)| down + 1 == height);
        let weight = |column| if self.dealing.height.is_some() { 1 } else { model(column).0 as u64 };
        let (all_weight, mut weight_before) = ((0..columns).map(weight).sum::<u64>(), 0);
        let column = |column| {
            let start = (laid * weight_before).div_ceil(all_weight);
            weight_before += weight(column);
            let height = ((laid * weight_before).div_ceil(all_weight) - start) as usize;
            let usual_down = if hides_all_but_last { height } else { model(column).1 };
            let down = self.dealing.face_down.map_or(usual_down, |down| down as usize);
            (height, if self.all_face_up() { 0 } else { down.min(height.saturating_sub(1)) })
        };
        Ok((0..columns).map(column).collect())
    }
}

/// The options that shape a numbered deal, and have no bearing on play. `None` is as the game has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Dealing {
    pub(super) decks: u32,
    pub(super) height: Option<u32>,
    pub(super) face_down: Option<u32>,
}
