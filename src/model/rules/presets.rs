//! What tells each game from the others of its family. Numbered deals follow from this table, so no row may change.

use super::{Family, Game};

pub(crate) struct Preset {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) family: Family,
    pub(super) rule_keys: &'static [&'static str],
    pub(crate) decks: usize,
    /// The cards in each column at the start. The rest are the stock.
    pub(crate) heights: &'static [u8],
    /// How many of them are face down; none in the columns that are not listed.
    pub(super) face_down: &'static [u8],
}

const CREEPY_CRAWLY: Preset = Preset {
    name: "creepy-crawly",
    title: "Creepy Crawly",
    family: Family::Crawly,
    rule_keys: &["ranks", "columns"],
    decks: 1,
    heights: &[6; 8],
    face_down: &[1; 8],
};

const SPIDER: Preset = Preset {
    name: "spider",
    title: "Spider",
    family: Family::Spider,
    rule_keys: &["suits", "deal-on-empty", "discard", "runs-onto", "ranks", "columns"],
    decks: 2,
    heights: &[6, 6, 6, 6, 5, 5, 5, 5, 5, 5],
    face_down: &[5, 5, 5, 5, 4, 4, 4, 4, 4, 4],
};

impl Game {
    pub(crate) const fn preset(self) -> &'static Preset {
        match self {
            Game::CreepyCrawly => &CREEPY_CRAWLY,
            Game::Spider => &SPIDER,
            Game::Calculation => &Preset {
                name: "calculation",
                title: "Calculation",
                family: Family::Calculation,
                rule_keys: &["piles", "ranks"],
                decks: 1,
                heights: &[0; 4],
                face_down: &[],
            },
            Game::Spiderette => &Preset {
                name: "spiderette",
                title: "Spiderette",
                decks: 1,
                heights: &[1, 2, 3, 4, 5, 6, 7],
                face_down: &[0, 1, 2, 3, 4, 5, 6],
                ..SPIDER
            },
            Game::WillOTheWisp => &Preset {
                name: "will-o-the-wisp",
                title: "Will o' the Wisp",
                rule_keys: &["suits", "deal-on-empty", "discard", "runs-onto", "face-up", "ranks", "columns"],
                decks: 1,
                heights: &[3; 7],
                face_down: &[2; 7],
                ..SPIDER
            },
            Game::SimpleSimon => &Preset {
                name: "simple-simon",
                title: "Simple Simon",
                decks: 1,
                heights: &[8, 8, 8, 7, 6, 5, 4, 3, 2, 1],
                face_down: &[],
                ..SPIDER
            },
            Game::MrsMop => &Preset { name: "mrs-mop", title: "Mrs Mop", heights: &[8; 13], face_down: &[], ..SPIDER },
            Game::Scorpion => &Preset {
                name: "scorpion",
                title: "Scorpion",
                rule_keys: &["discard", "ranks", "columns"],
                heights: &[7; 7],
                face_down: &[3; 4],
                ..CREEPY_CRAWLY
            },
        }
    }
}
