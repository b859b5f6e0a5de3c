//! The other programs whose deals we take, and the rules that they play by.

use crate::game::{Family, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Program {
    Pysol,
    Kpat,
    Solvitaire,
    Windows,
}

impl Program {
    /// One line on how this program's rules differ from these, with the flags that match them.
    pub(super) fn rules_note(self, rules: &Rules) -> Option<String> {
        let (name, deal_on_empty, discard) = match self {
            Program::Pysol => ("PySolFC", "no", "manual"),
            Program::Kpat => ("KPat", "yes", "auto"),
            Program::Solvitaire => ("Solvitaire", "yes", "manual"),
            Program::Windows => ("Windows Spider", "no", "auto"),
        };
        let theirs = match rules.family() {
            Family::Spider => vec![("deal-on-empty", deal_on_empty), ("discard", discard)],
            Family::Calculation => vec![("piles", "4")],
            Family::Crawly => Vec::new(),
        };
        let differing = theirs.into_iter().filter(|&(key, value)| rules.value(key).as_deref() != Some(value));
        let (habits, flags): (Vec<_>, Vec<_>) =
            differing.map(|(key, value)| (habit(value), format!("--rule {key}={value}"))).unzip();
        (!flags.is_empty()).then(|| format!("{name} {}; to match it, pass {}", habits.join(" and "), flags.join(" ")))
    }
}

fn habit(value: &str) -> &'static str {
    match value {
        "yes" => "deals a row even with a column empty",
        "no" => "deals no row while a column is empty",
        "manual" => "takes a whole suit off by a move",
        "auto" => "takes a whole suit off by itself",
        _ => "has four piles",
    }
}
