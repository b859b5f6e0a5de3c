//! The list of games. Numbered deals follow from it, so no layout may change.

use super::{Discard, Family, Variant};
use crate::cards::Rank;

pub(crate) struct Preset {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) family: Family,
    /// The default of each option that bears on play.
    pub(super) variant: Variant,
    pub(super) rule_keys: &'static [&'static str],
    /// The values that `discard` may take.
    pub(super) discards: &'static [Discard],
    pub(super) most_ranks: u32,
    pub(super) most_columns: u32,
    pub(crate) decks: usize,
    /// The cards in each column at the start. The rest are the stock.
    pub(crate) heights: &'static [u8],
    /// How many of them are face down; none in the columns that are not listed.
    pub(super) face_down: &'static [u8],
}

/// Declares [`Game`], [`Game::ALL`] and each game's preset from one list.
macro_rules! games {
    ($($game:ident => $preset:expr,)+) => {
        /// A game, by name. [`Rules`](super::Rules) adds the values of its options.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Game {
            $($game,)+
        }

        impl Game {
            pub const ALL: &[Game] = &[$(Game::$game,)+];

            pub(crate) const fn preset(self) -> &'static Preset {
                match self {
                    $(Game::$game => &$preset,)+
                }
            }
        }
    };
}

games! {
    CreepyCrawly => CREEPY_CRAWLY,
    Spider => SPIDER,
    Calculation => Preset {
        name: "calculation",
        title: "Calculation",
        family: Family::Calculation,
        variant: Variant::USUAL,
        rule_keys: &["piles", "ranks", "between-foundations"],
        discards: &[],
        most_ranks: Rank::MAX,
        most_columns: 1 << 20,
        decks: 1,
        heights: &[0; 4],
        face_down: &[],
    },
    Spiderette => Preset {
        name: "spiderette",
        title: "Spiderette",
        decks: 1,
        heights: &[1, 2, 3, 4, 5, 6, 7],
        face_down: &[0, 1, 2, 3, 4, 5, 6],
        ..SPIDER
    },
    WillOTheWisp => Preset {
        name: "will-o-the-wisp",
        title: "Will o' the Wisp",
        decks: 1,
        heights: &[3; 7],
        face_down: &[2; 7],
        ..SPIDER
    },
    SimpleSimon => Preset {
        name: "simple-simon",
        title: "Simple Simon",
        decks: 1,
        heights: &[8, 8, 8, 7, 6, 5, 4, 3, 2, 1],
        ..OPEN_SPIDER
    },
    MrsMop => Preset { name: "mrs-mop", title: "Mrs Mop", heights: &[8; 13], ..OPEN_SPIDER },
    Scorpion => Preset {
        name: "scorpion",
        title: "Scorpion",
        rule_keys: &["discard", "deal-when", "ranks", "columns", "height", "face-down"],
        // With a longer stock, the engine's key would have no room to say which whole suits have been kept.
        most_columns: 12,
        heights: &[7; 7],
        face_down: &[3; 4],
        ..CREEPY_CRAWLY
    },
    SpiderThreeDecks => Preset {
        name: "spider-three-decks",
        title: "Spider Three Decks",
        variant: Variant { deal_on_empty: true, discard: Discard::Manual, ..Variant::USUAL },
        decks: 3,
        heights: &[5, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4],
        face_down: &[4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3],
        ..SPIDER
    },
    BigSpider => Preset {
        name: "big-spider",
        title: "Big Spider",
        variant: Variant { discard: Discard::Manual, ..Variant::USUAL },
        decks: 3,
        heights: &[6; 13],
        face_down: &[5; 13],
        ..SPIDER
    },
}

const CREEPY_CRAWLY: Preset = Preset {
    name: "creepy-crawly",
    title: "Creepy Crawly",
    family: Family::Crawly,
    variant: Variant::USUAL,
    rule_keys: &["ranks", "columns", "height", "face-down"],
    discards: &[Discard::Auto, Discard::Manual, Discard::Never],
    // The family has no generalised form.
    most_ranks: 13,
    most_columns: 13,
    decks: 1,
    heights: &[6; 8],
    face_down: &[1; 8],
};

const SPIDER: Preset = Preset {
    name: "spider",
    title: "Spider",
    family: Family::Spider,
    variant: Variant::USUAL,
    rule_keys: &[
        "suits",
        "deal-on-empty",
        "discard",
        "runs-onto",
        "face-up",
        "ranks",
        "columns",
        "decks",
        "height",
        "face-down",
    ],
    discards: &[Discard::Auto, Discard::Manual, Discard::Cards],
    most_ranks: Rank::MAX,
    most_columns: 1 << 20,
    decks: 2,
    heights: &[6, 6, 6, 6, 5, 5, 5, 5, 5, 5],
    face_down: &[5, 5, 5, 5, 4, 4, 4, 4, 4, 4],
};

/// What the relatives with no card face down share.
const OPEN_SPIDER: Preset = Preset {
    rule_keys: &["suits", "deal-on-empty", "discard", "runs-onto", "ranks", "columns", "decks", "height", "face-down"],
    face_down: &[],
    ..SPIDER
};
