//! The other programs whose deals we take: the games that they have, and the rules that they play by.

use super::Format;
use crate::rules::{Game, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Program {
    Pysol,
    Kpat,
    Solvitaire,
    Windows,
}

/// A rule as a program has it.
struct Habit {
    key: &'static str,
    value: &'static str,
    words: &'static str,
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
const FOUR_PILES: Habit = Habit { key: "piles", value: "4", words: "has four piles" };

impl Format {
    /// These rules, changed to those of the program that writes such files, where that is known.
    pub fn home_rules(self, rules: Rules) -> Rules {
        match self {
            Format::Solvitaire => Program::Solvitaire.own_rules(rules),
            // A save of Relaxed Spider has set this rule, and keeps it.
            Format::Pysol if rules.deal_on_empty() => rules.with("discard", "manual").unwrap_or(rules),
            Format::Pysol => Program::Pysol.own_rules(rules),
            Format::Kpat => Program::Kpat.own_rules(rules),
            Format::Windows => Program::Windows.own_rules(rules),
            Format::DealText | Format::Board | Format::Coolo | Format::Json => rules,
        }
    }
}

impl Program {
    const fn name(self) -> &'static str {
        match self {
            Program::Pysol => "PySolFC",
            Program::Kpat => "KPat",
            Program::Solvitaire => "Solvitaire",
            Program::Windows => "Windows Spider",
        }
    }

    /// How this program plays a game, if it has it.
    const fn habits(self, game: Game) -> Option<&'static [Habit]> {
        use Game::{Calculation, MrsMop, Scorpion, SimpleSimon, Spider, Spiderette, WillOTheWisp};
        Some(match (self, game) {
            (Program::Pysol, Spider | Spiderette) => &[WAITS_TO_DEAL, DISCARDS_BY_MOVE],
            (Program::Pysol, WillOTheWisp) => &[WAITS_TO_DEAL, DISCARDS_BY_MOVE, TOP_FACE_UP],
            (Program::Pysol, SimpleSimon | MrsMop | Scorpion) => &[DISCARDS_BY_MOVE],
            (Program::Pysol, Calculation) => &[FOUR_PILES],
            (Program::Kpat, Spider) => &[DEALS_ON_EMPTY, DISCARDS_BY_ITSELF],
            (Program::Kpat, SimpleSimon) => &[DISCARDS_BY_MOVE],
            (Program::Solvitaire, Spider | Spiderette) => &[DEALS_ON_EMPTY, DISCARDS_CARDS, RUNS_KEEP_SUIT],
            (Program::Solvitaire, WillOTheWisp) => &[DEALS_ON_EMPTY, DISCARDS_CARDS, RUNS_KEEP_SUIT, ALL_FACE_UP],
            (Program::Solvitaire, SimpleSimon | MrsMop) => &[DISCARDS_CARDS, RUNS_KEEP_SUIT],
            (Program::Windows, Spider) => &[WAITS_TO_DEAL, DISCARDS_BY_ITSELF],
            _ => return None,
        })
    }

    /// Says why this program deals no such game.
    pub(super) fn check_has(self, rules: &Rules) -> Result<(), String> {
        let (name, game) = (self.name(), rules.game());
        if self.habits(game).is_none() {
            return Err(format!("{name} does not have {}", game.title()));
        }
        if rules.suits() != 4 && (game != Game::Spider || self == Program::Solvitaire) {
            return Err(format!("{name} deals {} with four suits; leave out suits", game.title()));
        }
        if rules.suits() == 3 && self != Program::Kpat {
            return Err(format!("{name} deals {} with one, two or four suits", game.title()));
        }
        Ok(())
    }

    /// What this program allows in a game that no rule of ours does.
    const fn liberty(self, game: Game) -> Option<&'static str> {
        match (self, game) {
            (Program::Pysol, Game::Calculation) => Some(
                "PySolFC lets a top card go from foundation to foundation, which no rule here does, so a deal that is \
                 lost here may be won there",
            ),
            _ => None,
        }
    }

    /// These rules, with the options that this program has its own way.
    pub(super) fn own_rules(self, rules: Rules) -> Rules {
        let habits = self.habits(rules.game()).unwrap_or_default();
        habits.iter().fold(rules, |rules, habit| rules.with(habit.key, habit.value).unwrap_or(rules))
    }

    /// One line on how this program's rules differ from these, with the flags that match them.
    pub(super) fn rules_note(self, rules: &Rules) -> Option<String> {
        let differs = |habit: &&Habit| rules.value(habit.key).as_deref() != Some(habit.value);
        let differing: Vec<&Habit> = self.habits(rules.game())?.iter().filter(differs).collect();
        let words: Vec<&str> = differing.iter().map(|habit| habit.words).collect();
        let flags: Vec<String> =
            differing.iter().map(|habit| format!("--rule {}={}", habit.key, habit.value)).collect();
        let matching = format!("{} {}; to match it, pass {}", self.name(), words.join(" and "), flags.join(" "));
        joined([self.liberty(rules.game()).map(str::to_owned), (!differing.is_empty()).then_some(matching)])
    }
}

/// Remarks as one line, if there are any.
pub(super) fn joined(remarks: [Option<String>; 2]) -> Option<String> {
    remarks.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}
