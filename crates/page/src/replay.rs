//! One self-contained web page that plays a solution.

use std::io::{self, Write};

use serde_json::json;
use winnable_core::{Deal, Move, Position, Slot};

use crate::story::Story;

const MOST_CARDS: usize = 1_000;
const MOST_COLUMNS: usize = 100;

/// Each after those that it imports.
const SCRIPTS: [&str; 4] = [
    include_str!("../assets/dom.js"),
    include_str!("../assets/table.js"),
    include_str!("../assets/replay.js"),
    include_str!("../assets/page.js"),
];
const STYLES: [&str; 2] = [include_str!("../assets/table.css"), include_str!("../assets/screen.css")];

pub struct Replay<'a> {
    pub title: String,
    /// May have several lines.
    pub verdict: String,
    pub deal: &'a Deal,
    pub moves: &'a [Move],
    /// Cards to point out, such as those of a deadlock.
    pub marked: &'a [Slot],
}

#[derive(Debug, thiserror::Error)]
#[error("a page draws at most {MOST_CARDS} cards and {MOST_COLUMNS} columns")]
pub struct TooLargeToDraw;

pub fn check_size(position: &Position) -> Result<(), TooLargeToDraw> {
    if position.cards_left() > MOST_CARDS || position.columns().len().max(position.foundations().len()) > MOST_COLUMNS {
        return Err(TooLargeToDraw);
    }
    Ok(())
}

impl Replay<'_> {
    /// The user's text enters only as JSON strings, which the script shows as text.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        // The modules become one, so they have nothing to import.
        let script = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
        let template = include_str!("../assets/page.html")
            .replace("{{style}}", &STYLES.concat())
            .replace("{{script}}", &script.collect::<Vec<_>>().join("\n"));
        let (before, after) = template.split_once("{{data}}").expect("the template has a place for the data");
        let story = Story::of(self.deal, self.moves);
        let marked: Vec<usize> = self.marked.iter().filter_map(|&slot| story.card_at_end(slot)).collect();
        let data = json!({"title": self.title, "verdict": self.verdict, "marked": marked, "story": story});
        // With no `<` in it, nothing can end the element that holds it.
        write!(out, "{before}{}{after}", data.to_string().replace('<', "\\u003c"))
    }
}
