//! Rows across the screen, and what their spacing shows of the columns that their cards lie on.

use std::ops::Range;

use super::lines::{TextLine, is_separator};
use super::row::RowReader;
use crate::cards::Card;
use crate::formats::ReadError;
use crate::formats::draft::{Mark, Stretch};
use crate::formats::room::Room;

const GAPS: [&str; 4] = ["-", "--", ".", "empty"];
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The memory that a cell takes while a board is read.
const CELL_BYTES: usize = 2 * size_of::<Cell>();
/// So many blanks could hold a card. Cards of unequal widths leave fewer.
const WIDE: usize = 3;

/// A card, or the mark of a gap.
pub(super) struct Cell {
    /// The card, with `None` for an unseen one, and whether it is face down.
    pub(super) card: Option<(Option<Card>, bool)>,
    pub(super) mark: Option<Mark>,
    /// How many delimiters come before it.
    field: usize,
    /// The characters of the line that it takes up.
    span: Range<usize>,
}

pub(super) struct ScreenRow {
    pub(super) line: usize,
    pub(super) cells: Vec<Cell>,
    /// The column of each cell, if the spacing shows it. Cells that are closed up count from the first column.
    pub(super) places: Option<Vec<usize>>,
}

/// The rows, less the indent that they share. Their places are not yet known.
pub(super) fn rows(lines: &[TextLine], reader: &mut RowReader) -> Result<Vec<ScreenRow>, ReadError> {
    let first = lines.first().map_or("", TextLine::untrimmed);
    let indent = &first.as_bytes()[..first.len() - first.trim_start_matches(is_separator).len()];
    let shared = |line: &TextLine| indent.iter().zip(line.untrimmed().bytes()).take_while(|(a, b)| *a == b).count();
    let indent = lines.iter().map(shared).min().unwrap_or(0);
    lines.iter().map(|line| ScreenRow::read(line.number, &line.untrimmed()[indent..], reader)).collect()
}

/// Works out each row's places. The first row must span the board, and so shows where each column is.
pub(super) fn find_places(rows: &mut [ScreenRow], width: usize) -> Result<(), ReadError> {
    let Some(first) = rows.first() else { return Err(ReadError::new("there are no rows below \"rows:\"")) };
    let (has_fields, indent) = (first.has_a_field_for_each_cell(), first.cells.first().map_or(0, |cell| cell.field));
    let spanned = first.cells.last().filter(|_| has_fields).map_or(first.cells.len(), |last| last.field + 1 - indent);
    if spanned != width {
        let cause = format!(
            "the first row has {spanned} places where the rules have {width} columns; an empty column is written -"
        );
        return Err(ReadError::new(cause).at(first.line));
    }
    let heads: Vec<Range<usize>> = first.cells.iter().map(|cell| cell.span.clone()).collect();
    let mut aligned = rows.iter().map(|row| row.places_under(&heads)).collect::<Option<Vec<_>>>().map(Vec::into_iter);
    for row in rows {
        let in_order = (0..row.cells.len()).collect();
        row.places = match &mut aligned {
            Some(places) => places.next(),
            None if row.cells.len() == width => Some(in_order),
            None if has_fields && row.has_a_field_for_each_cell() && (width > 1 || !row.is_delimited()) => {
                row.cells.iter().map(|cell| cell.field.checked_sub(indent)).collect()
            }
            // Tabs among spaces, or spaces that fit no columns, may leave room for any number of cards.
            None => (!row.leaves_room()).then_some(in_order),
        };
    }
    Ok(())
}

impl ScreenRow {
    fn read(line: usize, text: &str, reader: &mut RowReader) -> Result<ScreenRow, ReadError> {
        let (mut cells, mut at) = (Vec::new(), 0);
        for (field, words) in text.split(DELIMITERS).enumerate() {
            for word in words.split(is_separator) {
                let span = at..at + word.chars().count();
                at = span.end + 1;
                let is_gap = GAPS.contains(&word) && !reader.takes_for_unseen(word);
                let row = if is_gap || word.is_empty() { Stretch::default() } else { reader.column(line, word)? };
                if row.cards.is_empty() && !is_gap && !word.is_empty() {
                    return Err(ReadError::about(word, "in a row, write a card, or - for a gap").at(line));
                }
                reader.room().take(row.cards.len() + usize::from(is_gap), CELL_BYTES - Room::CARD)?;
                let cards = (0..).zip(row.cards).map(|(depth, card)| Some((card, depth < row.face_down)));
                let mut marks = row.marks.into_iter();
                for card in cards.chain(is_gap.then_some(None)) {
                    cells.push(Cell { card, mark: marks.next(), field, span: span.clone() });
                }
            }
        }
        Ok(ScreenRow { line, cells, places: None })
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.card.is_some())
    }

    /// The columns that its cards are shown to lie on.
    pub(super) fn columns(&self) -> Option<Vec<usize>> {
        let places = self.places.as_ref()?.iter().zip(&self.cells);
        Some(places.filter(|(_, cell)| cell.card.is_some()).map(|(&place, _)| place).collect())
    }

    /// Whether a place is shown to be free. Empty fields at the end do not count, since a spreadsheet adds them unasked.
    pub(super) fn has_gap(&self) -> bool {
        self.columns().is_some_and(|columns| !columns.into_iter().eq(0..self.cells.len()))
    }

    /// Whether it has a gap's mark, or spacing that could be meant as one.
    pub(super) fn may_have_gap(&self) -> bool {
        self.leaves_room() || self.cards().count() < self.cells.len()
    }

    fn is_delimited(&self) -> bool {
        self.cells.last().is_some_and(|last| last.field > 0)
    }

    fn has_a_field_for_each_cell(&self) -> bool {
        self.cells.is_sorted_by(|left, right| left.field < right.field)
    }

    fn leaves_room(&self) -> bool {
        let starts_late = self.cells.first().is_some_and(|first| first.field > 0 || first.span.start > 0);
        let are_apart = |pair: &[Cell]| match pair[1].field - pair[0].field {
            0 => pair[1].span.start >= pair[0].span.end + WIDE,
            1 => !self.has_a_field_for_each_cell(),
            _ => true,
        };
        starts_late || self.cells.windows(2).any(are_apart)
    }

    /// The column of each cell, if the row is laid out with spaces so that each stands under just one of `heads`.
    fn places_under(&self, heads: &[Range<usize>]) -> Option<Vec<usize>> {
        let (mut places, mut end) = (Vec::<usize>::new(), heads.first()?.start.saturating_sub(1));
        for Cell { span, .. } in &self.cells {
            let place = heads.partition_point(|head| head.end <= span.start);
            let head = heads.get(place)?;
            let is_nested =
                |inner: &Range<usize>, outer: &Range<usize>| outer.start <= inner.start && inner.end <= outer.end;
            let next = places.last().map_or(0, |last| last + 1);
            // A row that has drifted must not pass for one with a gap.
            let is_clear = match place == next {
                true => head.start < span.end,
                false => place > next && span.start >= end + WIDE && (is_nested(span, head) || is_nested(head, span)),
            };
            if self.is_delimited() || !is_clear || heads.get(place + 1).is_some_and(|right| right.start < span.end) {
                return None;
            }
            places.push(place);
            end = span.end;
        }
        Some(places)
    }
}
