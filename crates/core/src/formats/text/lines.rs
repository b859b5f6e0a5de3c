//! Sorts the lines of deal text by their labels.

use crate::formats::room::Room;
use crate::formats::{ReadError, Unreadable};
use crate::rules::Game;

/// Room for every column of the widest deal, and as many lines again.
const MAX_LINES: usize = 1 << 21;
/// No label is longer, in bytes, so a vast line need not be searched for one.
const LONGEST_LABEL: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Format,
    Title,
    Game,
    Rules,
    /// One rule by its own name, as `suits: 2` or `suits=2`. The content starts with that name.
    Rule,
    Foundations,
    Discarded,
    Freecells,
    Stock,
    /// Says that each line below holds the cards that one column will be dealt.
    StockByColumns,
    /// Counted as the file does.
    Column(usize),
    /// Says that the lines below are rows across the screen.
    Rows,
    /// One of those, with a label of its own.
    Row,
    /// A colon alone, which starts a column in board text.
    Colon,
    /// No label that we know: cards, a title or a mistake.
    None,
}

/// A line that has more than blanks and a comment.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextLine<'a> {
    pub(super) number: usize,
    pub(super) label: Label,
    /// What follows the label, less the comment.
    pub(super) content: &'a str,
    pub(super) whole: &'a str,
}

impl<'a> TextLine<'a> {
    /// The content, with the blanks and empty fields before it.
    pub(super) fn untrimmed(&self) -> &'a str {
        let text = self.whole.split('#').next().unwrap_or_default();
        if self.label == Label::None { text } else { text.split_once([':', '.', ')']).map_or(text, |(_, rest)| rest) }
    }
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"' | '\u{B}' | '\u{C}')
}

pub(in crate::formats) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The numbered lines that have more than blanks and a comment: without the comment, and whole.
pub(in crate::formats) fn uncommented(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    (1..).zip(text.lines()).filter_map(|(number, whole)| {
        let content = whole.split_once('#').map_or(whole, |(content, _)| content).trim_matches(is_separator);
        (!content.is_empty()).then_some((number, content, whole))
    })
}

pub(super) fn split<'a>(text: &'a str, room: &mut Room) -> Result<Vec<TextLine<'a>>, ReadError> {
    match uncommented(text).take(MAX_LINES + 1).count() {
        0 => return Err(Unreadable::NoCards.into()),
        count @ ..=MAX_LINES => room.take(count, Room::LINE)?,
        _ => return Err(ReadError::new(format!("a deal may have at most {MAX_LINES} lines"))),
    }
    let lines = uncommented(text).map(|(number, content, whole)| {
        let (label, content) = labelled(content).unwrap_or((Label::None, content));
        TextLine { number, label, content: content.trim_matches(is_separator), whole }
    });
    Ok(lines.collect())
}

fn labelled(line: &str) -> Option<(Label, &str)> {
    if says_rows(line) {
        return Some((Label::Rows, ""));
    }
    let end = line.bytes().take(LONGEST_LABEL).position(|byte| matches!(byte, b':' | b'.' | b')' | b'='))?;
    let (name, content) = (line[..end].trim_matches(is_separator).to_ascii_lowercase(), &line[end + 1..]);
    let mark = line.as_bytes()[end];
    if matches!(mark, b':' | b'=') && Game::ALL.iter().any(|game| game.has_rule(&rule_key(&name))) {
        return Some((Label::Rule, line));
    }
    if mark == b'=' {
        return None;
    }
    if mark != b':' {
        // `3.` and `3)` number a list, but `3.1` is a date.
        return column(&name).filter(|_| content.chars().next().is_none_or(is_separator)).map(|label| (label, content));
    }
    let label = match name.as_str() {
        "" => Label::Colon,
        "format" => Label::Format,
        "title" => Label::Title,
        "game" => Label::Game,
        "rules" | "rule" => Label::Rules,
        "foundations" | "foundation" | "founds" => Label::Foundations,
        _ if names_suits_gone(&name) => Label::Discarded,
        "stock by columns" => Label::StockByColumns,
        "freecells" | "fc" => Label::Freecells,
        "stock" | "talon" => Label::Stock,
        _ if name.strip_prefix("row").is_some_and(|number| number.trim().parse::<usize>().is_ok()) => Label::Row,
        _ => column(&name)?,
    };
    Some((label, content))
}

/// `discarded`, `suits removed`, `completed suits` and the like.
fn names_suits_gone(name: &str) -> bool {
    let verb = name.strip_prefix("suits ").or_else(|| name.strip_suffix(" suits"));
    matches!(verb.unwrap_or(name), "discarded" | "removed") || matches!(verb, Some("completed" | "finished" | "gone"))
}

fn says_rows(line: &str) -> bool {
    let spellings = ["rows", "byrows", "byrow", "rowbyrow", "layoutrows"];
    let letters =
        || line.chars().filter(|&c| !is_separator(c) && !matches!(c, ':' | '-')).map(|c| c.to_ascii_lowercase());
    line.len() <= LONGEST_LABEL && spellings.iter().any(|spelling| letters().eq(spelling.chars()))
}

/// A rule's name, however it is typed.
pub(super) fn rule_key(name: &str) -> String {
    name.trim_matches(is_separator).to_ascii_lowercase().replace(['_', ' '], "-")
}

fn column(name: &str) -> Option<Label> {
    let digits = ["column", "col", "c", "pile"].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name).trim();
    digits.parse().ok().filter(|_| !digits.starts_with('+')).map(Label::Column)
}
