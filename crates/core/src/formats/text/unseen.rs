//! The ways in which people count the cards that they have not seen.

use super::card::card;
use super::lines::{Label, TextLine, words};
use super::row::ends_word;
use crate::rules::Rules;

/// How one file means what could be meant in several ways.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Convention {
    marks: QuestionMarks,
    /// `stock: 10` is ten unseen cards, and not a ten.
    pub(super) counts_stock: bool,
    /// A dash that is a face-down card, and not a gap.
    pub(super) dash: Option<&'static str>,
}

/// What a word of nothing but question marks stands for.
#[derive(Clone, Copy, Debug, Default)]
enum QuestionMarks {
    /// `??` is one card, and `?????` five.
    #[default]
    Mixed,
    /// `??` is two cards.
    Single,
    /// `????` is two cards.
    Paired,
}

impl Convention {
    /// The likeliest convention of these lines, and the others that they leave open. Most files leave none.
    pub(super) fn all_for(lines: &[TextLine], rules: &Rules) -> (Convention, Vec<Convention>) {
        let with_marks = || lines.iter().filter(|line| line.content.contains("??"));
        let lengths = || with_marks().flat_map(|line| line.content.split(ends_word)).filter_map(run_of_marks);
        let mut marks = vec![QuestionMarks::Mixed];
        if lengths().any(|length| length > 2) {
            marks.extend(lengths().any(|length| length == 2).then_some(QuestionMarks::Single));
            marks.extend(lengths().all(|length| length % 2 == 0).then_some(QuestionMarks::Paired));
        }
        let mut stock = lines.iter().filter(|line| line.label == Label::Stock);
        let counts_stock: &[bool] = match (stock.next(), stock.next()) {
            (Some(line), None) if stock_count(line.content).is_some() => match card(line.content, rules) {
                Err(_)
                    if rules.suits() > 1
                        || line.content.parse::<u32>().is_err()
                        || stock_count(line.content) > Some(rules.ranks() as usize) =>
                {
                    &[true]
                }
                // As a count, 1 would be filled in as the ace that it names.
                _ if line.content == "1" => &[false],
                _ if lines.iter().any(|line| line.content.contains('?')) => &[true, false],
                _ => &[false, true],
            },
            _ => &[false],
        };
        let each = |&counts_stock| marks.iter().map(move |&marks| Convention { marks, counts_stock, dash: None });
        let mut all: Vec<Convention> = counts_stock.iter().flat_map(each).collect();
        if let dash @ Some(_) = dash_that_is_no_gap(lines) {
            all = all.iter().map(|&convention| Convention { dash, ..convention }).chain(all.iter().copied()).collect();
        }
        (all.remove(0), all)
    }

    /// How many unseen cards a word stands for, if it is a spelling of those. 0 is a count that cannot be read.
    pub(super) fn unseen_in(self, word: &str) -> Option<usize> {
        let is_one = |word: &str| matches!(word, "??" | "?" | "XX" | "xx" | "Xx");
        if self.dash == Some(word) {
            return Some(1);
        } else if !word.contains(['?', 'x', 'X']) {
            return None;
        }
        match (run_of_marks(word), self.marks) {
            (Some(length), QuestionMarks::Paired) => return Some(length / 2),
            (Some(2), QuestionMarks::Mixed) => return Some(1),
            (Some(length), _) => return Some(length),
            (None, _) if is_one(word) => return Some(1),
            (None, _) => {}
        }
        match word.split_once(['*', '×']).or_else(|| word.split_once('x'))? {
            (mark, count) | (count, mark) if is_one(mark) => Some(count.parse().unwrap_or(0)),
            _ => None,
        }
    }
}

fn run_of_marks(word: &str) -> Option<usize> {
    (!word.is_empty() && word.bytes().all(|byte| byte == b'?')).then_some(word.len())
}

/// A gap cannot lie under a card. So dashes that fill the first row, or that a column starts with, are cards.
fn dash_that_is_no_gap(lines: &[TextLine]) -> Option<&'static str> {
    let is_by_rows = lines.iter().any(|line| matches!(line.label, Label::Rows | Label::Row));
    let board =
        || lines.iter().filter(|it| matches!(it.label, Label::Column(_) | Label::Row | Label::Colon | Label::None));
    let first = board().next()?;
    let is_long = |line: &TextLine| words(line.content).nth(1).is_some();
    let fills_first = |dash: &&str| is_long(first) && words(first.content).all(|word| word == *dash);
    // One dash before the cards may be the bullet of a list.
    let starts_column = |line: &TextLine| !is_by_rows && is_long(line) && words(line.content).next() == Some("--");
    let is_in_column = board().any(|line| starts_column(line) && line.label != Label::None) || starts_column(first);
    ["--", "-"].into_iter().find(fills_first).or(is_in_column.then_some("--"))
}

/// The number in `stock: 50`, `stock: 50 cards remaining` or `stock: none`.
pub(super) fn stock_count(content: &str) -> Option<usize> {
    const FILLERS: [&str; 12] =
        ["cards", "card", "left", "remaining", "remain", "undealt", "unseen", "hidden", "in", "the", "stock", "total"];
    let is_filler = |word: &&str| FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word));
    let mut others = words(content).map(|word| word.trim_matches(['(', ')', '.'])).filter(|word| !is_filler(word));
    let count = others.next().filter(|_| others.next().is_none())?;
    if ["none", "no"].iter().any(|zero| zero.eq_ignore_ascii_case(count)) { Some(0) } else { count.parse().ok() }
}
