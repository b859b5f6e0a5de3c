//! Spider's pruning rules, a file each. `any-arrangement` is a search of its own, in `arrangements`.

pub(super) mod endless_places;
pub(super) mod loose_cards;
pub(super) mod safe_discard;
pub(super) mod same_columns;
pub(super) mod too_few_cards;

use super::arrangements;
use crate::engine::{Cut, Tuning};

pub(super) const ALL: &[Cut] = &[
    same_columns::CUT,
    too_few_cards::CUT,
    loose_cards::CUT,
    safe_discard::CUT,
    endless_places::CUT,
    arrangements::CUT,
];

/// Which of them are on.
#[derive(Clone, Copy)]
pub struct Cuts {
    pub(super) same_columns: bool,
    pub(super) too_few_cards: bool,
    pub(super) loose_cards: bool,
    /// Whether `loose-cards` is tried on the last row before it is dealt. A bound on the moves ends most of them sooner.
    pub(super) tests_last_row: bool,
    pub(super) safe_discard: bool,
    pub(super) endless_places: bool,
    pub(super) any_arrangement: bool,
}

impl Cuts {
    pub(super) fn new(tuning: &Tuning<'_>) -> Cuts {
        Cuts {
            same_columns: tuning.allows(&same_columns::CUT),
            too_few_cards: tuning.allows(&too_few_cards::CUT),
            loose_cards: tuning.allows(&loose_cards::CUT),
            tests_last_row: tuning.allows(&loose_cards::CUT) && !tuning.shortest,
            safe_discard: tuning.allows(&safe_discard::CUT),
            endless_places: tuning.allows(&endless_places::CUT),
            any_arrangement: tuning.allows(&arrangements::CUT),
        }
    }
}
