//! One self-contained web page that plays a solution.

mod story;

use std::io::{self, Write};

use winnable::{Deal, Move, Position, Slot};

use super::exit::Failure;
use story::Story;

const MOST_CARDS: usize = 1_000;
const MOST_COLUMNS: usize = 100;

pub struct Page<'a> {
    pub title: String,
    /// May have several lines.
    pub verdict: String,
    pub deal: &'a Deal,
    pub moves: &'a [Move],
    /// Cards to point out, such as those of a deadlock.
    pub marked: &'a [Slot],
}

pub fn check_size(position: &Position) -> Result<(), Failure> {
    if position.cards_left() > MOST_CARDS || position.columns().len().max(position.foundations().len()) > MOST_COLUMNS {
        return Err(Failure::input(format!("--html draws at most {MOST_CARDS} cards and {MOST_COLUMNS} columns")));
    }
    Ok(())
}

impl Page<'_> {
    /// The user's text enters only as JSON strings, which the script shows as text.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let template = include_str!("page.html")
            .replace("{{style}}", include_str!("page.css"))
            .replace("{{script}}", include_str!("page.js"));
        let (before, after) = template.split_once("{{story}}").expect("the template has a place for the story");
        // With no `<` in it, nothing can end the element that holds it.
        let story = serde_json::to_string(&Story::of(self))?.replace('<', "\\u003c");
        write!(out, "{before}{story}{after}")
    }
}
