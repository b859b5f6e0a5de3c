//! Sorts the lines of deal text by their labels.

use crate::formats::ReadError;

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
    Foundations,
    Discarded,
    Freecells,
    Stock,
    /// Counted as the file does.
    Column(usize),
    /// A colon alone, which starts a column in board text.
    Colon,
    /// No label that we know: cards, a title or a mistake.
    None,
}

/// A line that has more than blanks and a comment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) label: Label,
    /// What follows the label, less the comment.
    pub(super) content: &'a str,
    pub(super) whole: &'a str,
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

pub(super) fn split(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    let lines = uncommented(text).take(MAX_LINES + 1).map(|(number, content, whole)| {
        let (label, content) = labelled(content).unwrap_or((Label::None, content));
        Line { number, label, content: content.trim_matches(is_separator), whole }
    });
    let lines: Vec<Line> = lines.collect();
    match lines.len() {
        0 => Err(ReadError::new("there is no deal here: the text is empty, or all comments")),
        1..=MAX_LINES => Ok(lines),
        _ => Err(ReadError::new(format!("a deal may have at most {MAX_LINES} lines"))),
    }
}

fn labelled(line: &str) -> Option<(Label, &str)> {
    let end = line.bytes().take(LONGEST_LABEL).position(|byte| matches!(byte, b':' | b'.' | b')'))?;
    let (name, content) = (line[..end].trim_matches(is_separator).to_ascii_lowercase(), &line[end + 1..]);
    if line.as_bytes()[end] != b':' {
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
        "discarded" => Label::Discarded,
        "freecells" | "fc" => Label::Freecells,
        "stock" | "talon" => Label::Stock,
        _ => column(&name)?,
    };
    Some((label, content))
}

fn column(name: &str) -> Option<Label> {
    let digits = ["column", "col", "c", "pile"].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name).trim();
    digits.parse().ok().filter(|_| !digits.starts_with('+')).map(Label::Column)
}
