//! The shape of a game's opening, which can settle what lines with no labels are.

use super::lines::Line;
use super::row::RowReader;
use crate::formats::ReadError;
use crate::formats::draft::{Draft, Row};
use crate::rules::Rules;

/// No opening has a line longer than this, in bytes, or more lines than this, however it is typed.
const LONGEST_LINE: usize = 2_000;
const MOST_LINES: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub(super) heights: &'static [u8],
    stock: usize,
}

impl Opening {
    pub(super) fn of(rules: &Rules) -> Option<Opening> {
        let preset = rules.game().preset();
        let stock = 52 * preset.decks - preset.heights.iter().map(|&height| usize::from(height)).sum::<usize>();
        (!rules.has_waste_piles() && rules.ranks() == 13 && rules.has_usual_dealing())
            .then_some(Opening { heights: preset.heights, stock })
    }

    /// The columns that have a card in the row at this depth.
    pub(super) fn columns_in_row(self, depth: usize) -> Vec<usize> {
        (0..self.heights.len()).filter(|&column| depth < self.heights[column].into()).collect()
    }

    /// How many cards each row has.
    pub(super) fn rows(self) -> Vec<usize> {
        (0..).map(|depth| self.columns_in_row(depth).len()).take_while(|&count| count > 0).collect()
    }

    /// Whether columns of these heights are the opening's. Programs differ in which of them are the long ones.
    pub(super) fn has_heights(self, heights: impl Iterator<Item = usize>) -> bool {
        let mut heights: Vec<usize> = heights.take(self.heights.len() + 1).collect();
        let mut wanted: Vec<usize> = self.heights.iter().map(|&height| height.into()).collect();
        heights.sort_unstable();
        wanted.sort_unstable();
        heights == wanted
    }

    /// Whether lines of so many cards are the whole stock: in one line, or a line for each time that it is dealt.
    pub(super) fn is_stock_in_order(self, counts: &[usize]) -> bool {
        let is_by_deals = counts.split_last().is_some_and(|(_, rest)| rest.iter().all(|&n| n == self.heights.len()));
        is_by_deals && counts.iter().sum::<usize>() == self.stock
    }

    /// Whether they are the whole stock, a line for the cards that each column will be dealt.
    pub(super) fn is_stock_by_columns(self, counts: &[usize]) -> bool {
        counts.len() == self.heights.len() && counts.iter().all(|&count| count * counts.len() == self.stock)
    }
}

/// The cards on each line, if the lines are few and short enough for an opening, and all of cards.
pub(super) fn counts(lines: &[Line], reader: &RowReader) -> Option<Vec<usize>> {
    let count = |line: &Line| {
        let cards = (line.content.len() <= LONGEST_LINE).then(|| reader.clone().stock(line.number, line.content));
        Some(cards?.ok()?.cards.len())
    };
    if lines.len() > MOST_LINES { None } else { lines.iter().map(count).collect() }
}

/// The stock, from a line for each column.
pub(super) fn stock_by_columns(lines: &[Line], reader: &mut RowReader) -> Result<Row, ReadError> {
    let columns = lines.iter().map(|line| reader.stock(line.number, line.content)).collect::<Result<Vec<_>, _>>()?;
    let deals = columns.first().map_or(0, |column| column.cards.len());
    let mut stock = Row::default();
    for (deal, column) in (0..deals).flat_map(|deal| columns.iter().map(move |column| (deal, column))) {
        stock.cards.push(column.cards[deal]);
        stock.marks.extend(column.marks.get(deal).cloned());
    }
    Ok(stock)
}

/// Whether this looks like an opening deal typed without its marks.
pub(super) fn lacks_face_down_marks(draft: &Draft) -> bool {
    let heights = draft.columns.iter().map(|column| column.cards.len());
    let is_opening = Opening::of(&draft.rules).is_some_and(|opening| opening.has_heights(heights));
    let has_marks = draft.columns.iter().any(|column| column.face_down > 0);
    is_opening && !has_marks && !draft.stock.is_empty() && draft.rules.deals_face_down()
}
