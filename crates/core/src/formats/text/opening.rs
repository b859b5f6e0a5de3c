//! The shape of a game's opening, which can settle what lines with no labels are.

use super::header;
use super::lines::{Label, TextLine};
use super::row::RowReader;
use crate::formats::ReadError;
use crate::formats::draft::{DealDraft, Stretch};
use crate::rules::{Game, Rules};

/// No opening has a line longer than this, in bytes, or more lines than this, however it is typed.
const LONGEST_LINE: usize = 2_000;
const MOST_LINES: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub(super) heights: &'static [u8],
    stock: usize,
    /// Every program that has the game lays its columns out in this order.
    pub(super) has_one_order: bool,
}

impl Opening {
    pub(super) fn of(rules: &Rules) -> Option<Opening> {
        let preset = rules.game().preset();
        let stock = 52 * preset.decks - preset.heights.iter().map(|&height| usize::from(height)).sum::<usize>();
        let has_one_order = !matches!(rules.game(), Game::Spider | Game::SimpleSimon);
        (!rules.has_waste_piles() && rules.ranks() == 13 && rules.has_usual_dealing()).then_some(Opening {
            heights: preset.heights,
            stock,
            has_one_order,
        })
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
pub(super) fn counts(lines: &[TextLine], reader: &RowReader) -> Option<Vec<usize>> {
    let count = |line: &TextLine| {
        let cards = (line.content.len() <= LONGEST_LINE).then(|| reader.clone().stock(line.number, line.content));
        Some(cards?.ok()?.cards.len())
    };
    if lines.len() > MOST_LINES { None } else { lines.iter().map(count).collect() }
}

/// A whole deck on one line does not say which of its cards lie where: programs deal it in different ways.
pub(super) fn refuse_undealt_deck(lines: &[TextLine], reader: &RowReader) -> Result<(), ReadError> {
    let rules = reader.rules();
    let holds_cards = |line: &&TextLine| {
        matches!(line.label, Label::None | Label::Colon | Label::Column(_) | Label::Row | Label::Stock)
    };
    let mut lines = lines.iter().filter(holds_cards);
    let Some(line) = lines.next().filter(|_| lines.next().is_none() && rules.columns() > 1) else { return Ok(()) };
    let Some(&[cards]) = counts(&[*line], reader).as_deref() else { return Ok(()) };
    let (foundations, width) = (rules.dealt_foundations(), rules.columns());
    let cause = match rules.deck_size().checked_sub(cards as u64) {
        Some(0) if rules.has_waste_piles() => format!(
            "this line is a whole deck; leave out the {foundations} cards that start on the foundations, and write the \
             others after \"stock:\", the first to be drawn first"
        ),
        Some(0) => format!(
            "this line is a whole deck, which programs deal in different ways; lay it out as it lies on the table, either \
             with a line for each column, from \"1:\" to \"{width}:\", or in rows of {width} below \"rows:\", and \
             write any cards that are left after \"stock:\""
        ),
        Some(missing) if rules.has_waste_piles() && missing == foundations as u64 && line.label == Label::None => {
            "this line has the cards of a whole stock; start it with \"stock:\", the first to be drawn first".to_owned()
        }
        _ => return Ok(()),
    };
    Err(ReadError::unclear(cause).at(line.number))
}

/// Takes the lines below `stock by columns:`, each of which has the cards that one column will be dealt.
pub(super) fn take_stock_by_columns(
    lines: &mut Vec<TextLine>,
    reader: &mut RowReader,
    draft: &mut DealDraft,
) -> Result<(), ReadError> {
    let Some(heading) = header::only(lines, Label::StockByColumns)? else { return Ok(()) };
    let (width, start) = (draft.rules.columns(), 1 + lines.iter().take_while(|it| it.number != heading.number).count());
    let count = lines[start..].iter().take_while(|line| line.label == Label::None).take(width).count();
    let read = lines.drain(start..start + count).map(|line| reader.stock(line.number, line.content));
    let columns = read.collect::<Result<Vec<_>, _>>()?;
    let deals = columns.first().map_or(0, |column| column.cards.len());
    let is_dealt_from_left = columns.is_sorted_by(|left, right| left.cards.len() >= right.cards.len())
        && columns.last().is_some_and(|last| last.cards.len() + 1 >= deals);
    if count < width
        || !is_dealt_from_left
        || !heading.content.is_empty()
        || lines.iter().any(|it| it.label == Label::Stock)
    {
        let cause =
            format!("the whole stock must follow, in {width} lines with as many cards as each column will be dealt");
        return Err(ReadError::new(cause).at(heading.number));
    }
    let mut stock = Stretch::default();
    for (deal, column) in (0..deals).flat_map(|deal| columns.iter().map(move |column| (deal, column))) {
        stock.cards.extend(column.cards.get(deal));
        stock.marks.extend(column.marks.get(deal).cloned());
    }
    draft.stock.push(stock);
    Ok(())
}

/// Whether this looks like an opening deal typed without its marks.
pub(super) fn lacks_face_down_marks(draft: &DealDraft) -> bool {
    let heights = draft.columns.iter().map(|column| column.cards.len());
    let is_opening = Opening::of(&draft.rules).is_some_and(|opening| opening.has_heights(heights));
    let has_marks = draft.columns.iter().any(|column| column.face_down > 0);
    is_opening && !has_marks && !draft.stock.is_empty() && draft.rules.deals_face_down()
}
