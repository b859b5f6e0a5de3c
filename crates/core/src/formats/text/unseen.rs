//! The ways in which people count the cards that they have not seen.

use super::card::card;
use super::lines::{Label, Line};
use super::row::ends_word;
use crate::rules::Rules;

/// How one file means what could be meant in several ways.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Convention {
    marks: Marks,
    /// `stock: 10` is ten unseen cards, and not a ten.
    pub(super) counts_stock: bool,
}

/// What a word of nothing but question marks stands for.
#[derive(Clone, Copy, Debug, Default)]
enum Marks {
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
    pub(super) fn all_for(lines: &[Line], rules: &Rules) -> (Convention, Vec<Convention>) {
        let with_marks = || lines.iter().filter(|line| line.content.contains("??"));
        let lengths = || with_marks().flat_map(|line| line.content.split(ends_word)).filter_map(run_of_marks);
        let mut marks = vec![Marks::Mixed];
        if lengths().any(|length| length > 2) {
            marks.extend(lengths().any(|length| length == 2).then_some(Marks::Single));
            marks.extend(lengths().all(|length| length % 2 == 0).then_some(Marks::Paired));
        }
        let mut stock = lines.iter().filter(|line| line.label == Label::Stock);
        let counts_stock: &[bool] = match (stock.next(), stock.next()) {
            (Some(line), None) if stock_count(line.content).is_some() => match card(line.content, rules) {
                Err(_) if rules.suits() > 1 || stock_count(line.content) > Some(rules.ranks() as usize) => &[true],
                // As a count, 1 would be filled in as the ace that it names.
                _ if line.content == "1" => &[false],
                _ if lines.iter().any(|line| line.content.contains('?')) => &[true, false],
                _ => &[false, true],
            },
            _ => &[false],
        };
        let each = |&counts_stock| marks.iter().map(move |&marks| Convention { marks, counts_stock });
        let mut all: Vec<Convention> = counts_stock.iter().flat_map(each).collect();
        (all.remove(0), all)
    }

    /// How many unseen cards a word stands for, if it is a spelling of those. 0 is a count that cannot be read.
    pub(super) fn unseen_in(self, word: &str) -> Option<usize> {
        let is_one = |word: &str| matches!(word, "??" | "?" | "XX" | "xx" | "Xx");
        if !word.contains(['?', 'x', 'X']) {
            return None;
        }
        match (run_of_marks(word), self.marks) {
            (Some(length), Marks::Paired) => return Some(length / 2),
            (Some(2), Marks::Mixed) => return Some(1),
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

/// The number in `stock: 50` or `stock: 50 cards`.
pub(super) fn stock_count(content: &str) -> Option<usize> {
    content.strip_suffix("cards").unwrap_or(content).trim_end().parse().ok()
}
