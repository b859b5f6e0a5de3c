//! The other programs whose deals we take: the games that they have, and the rules that they play by.

use std::fmt;

use super::{DealId, DealIdError, Note};
use crate::rules::{Game, Rules};

/// Another program, whose deals are played by its own rules unless others are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Program {
    Pysol,
    Kpat,
    Solvitaire,
    Windows,
}

/// A rule as a program has it.
pub(super) struct Habit {
    pub(super) key: &'static str,
    pub(super) value: &'static str,
    pub(super) words: &'static str,
}

const DEALS_ON_EMPTY: Habit =
    Habit { key: "deal-on-empty", value: "yes", words: "deals a row even with a column empty" };
const WAITS_TO_DEAL: Habit = Habit { key: "deal-on-empty", value: "no", words: "deals no row while a column is empty" };
const DISCARDS_BY_MOVE: Habit = Habit { key: "discard", value: "manual", words: "takes a whole suit off by a move" };
const DISCARDS_BY_ITSELF: Habit = Habit { key: "discard", value: "auto", words: "takes a whole suit off by itself" };
/// Solvitaire's presets ask for whole suits, under a key that the parser of version 0.10 does not read.
const DISCARDS_CARDS: Habit =
    Habit { key: "discard", value: "cards", words: "builds the foundations a card at a time" };
const RUNS_KEEP_SUIT: Habit = Habit { key: "runs-onto", value: "suit", words: "moves a run only onto its own suit" };
const ALL_FACE_UP: Habit = Habit { key: "face-up", value: "all", words: "lays every card face up" };
const TOP_FACE_UP: Habit = Habit { key: "face-up", value: "top", words: "lays only the top cards face up" };
const TRANSFERS: Habit =
    Habit { key: "between-foundations", value: "yes", words: "lets a card go from foundation to foundation" };
const FOUR_PILES: Habit = Habit { key: "piles", value: "4", words: "has four piles" };

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Program::Pysol => "PySolFC",
            Program::Kpat => "KPat",
            Program::Solvitaire => "Solvitaire",
            Program::Windows => "Windows Spider",
        })
    }
}

impl Program {
    /// How this program plays a game, if it has it.
    const fn habits(self, game: Game) -> Option<&'static [Habit]> {
        use Game::{BigSpider, Calculation, MrsMop, Scorpion, SimpleSimon, Spider, Spiderette, WillOTheWisp};
        Some(match (self, game) {
            (Program::Pysol, Spider | Spiderette | BigSpider) => &[WAITS_TO_DEAL, DISCARDS_BY_MOVE],
            (Program::Pysol, WillOTheWisp) => &[WAITS_TO_DEAL, DISCARDS_BY_MOVE, TOP_FACE_UP],
            (Program::Pysol, SimpleSimon | MrsMop | Scorpion) => &[DISCARDS_BY_MOVE],
            (Program::Pysol, Calculation) => &[FOUR_PILES, TRANSFERS],
            (Program::Kpat, Spider) => &[DEALS_ON_EMPTY, DISCARDS_BY_ITSELF],
            (Program::Kpat, SimpleSimon) => &[DISCARDS_BY_MOVE],
            (Program::Solvitaire, Spider | Spiderette) => &[DEALS_ON_EMPTY, DISCARDS_CARDS, RUNS_KEEP_SUIT],
            (Program::Solvitaire, WillOTheWisp) => &[DEALS_ON_EMPTY, DISCARDS_CARDS, RUNS_KEEP_SUIT, ALL_FACE_UP],
            (Program::Solvitaire, SimpleSimon | MrsMop) => &[DISCARDS_CARDS, RUNS_KEEP_SUIT],
            (Program::Windows, Spider) => &[WAITS_TO_DEAL, DISCARDS_BY_ITSELF],
            _ => return None,
        })
    }

    /// Refuses a deal of a game that this program does not have.
    pub(super) fn check_has(self, deal: DealId, rules: &Rules) -> Result<(), DealIdError> {
        let (program, game) = (self, rules.game());
        let suits: &[usize] = match (self, game) {
            _ if self.habits(game).is_none() => return Err(DealIdError::NoSuchGame { deal, program, game }),
            (Program::Kpat, Game::Spider) => &[1, 2, 3, 4],
            (Program::Pysol | Program::Windows, Game::Spider) => &[1, 2, 4],
            _ => &[4],
        };
        if suits.contains(&rules.suits()) {
            Ok(())
        } else {
            Err(DealIdError::OtherSuits { deal, program, game, suits })
        }
    }

    /// These rules, with the options that this program has its own way.
    pub fn own_rules(self, rules: Rules) -> Rules {
        let habits = self.habits(rules.game()).unwrap_or_default();
        habits.iter().fold(rules, |rules, habit| rules.with(habit.key, habit.value).expect("a rule of the game"))
    }

    pub(super) fn habits_broken_by(self, rules: &Rules) -> impl Iterator<Item = &'static Habit> {
        let habits = self.habits(rules.game()).unwrap_or_default();
        habits.iter().filter(|habit| rules.value(habit.key).as_deref() != Some(habit.value))
    }

    /// Says so if these are not this program's rules.
    pub(super) fn rules_note(self, rules: &Rules) -> Option<Note> {
        self.habits_broken_by(rules).next().map(|_| Note::OtherRules { program: self, rules: *rules })
    }
}
