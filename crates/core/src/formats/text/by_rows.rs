//! A board copied from the screen row by row, the most buried cards first.
//!
//! A row with a card for each column that has not ended needs nothing more. A shorter one must show where its cards
//! lie, unless the board has the shape of the game's opening.

use std::ops::Range;

use super::header;
use super::lines::{Label, Line, is_separator};
use super::opening::{self, Opening};
use super::row::RowReader;
use crate::cards::Card;
use crate::formats::draft::{Draft, Mark, Row};
use crate::formats::room::Room;
use crate::formats::{Note, ReadError};

const GAPS: [&str; 4] = ["-", "--", ".", "empty"];
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The memory that a cell takes while a board is read.
const CELL_BYTES: usize = 2 * size_of::<Cell>();

/// A card, or the mark of a gap.
struct Cell {
    /// The card, with `None` for an unseen one, and whether it is face down.
    card: Option<(Option<Card>, bool)>,
    /// Its place in the row, in which an empty field of a spreadsheet counts.
    slot: usize,
    /// The characters of the line that it takes up.
    span: Range<usize>,
    mark: Option<Mark>,
}

struct ScreenRow {
    line: usize,
    cells: Vec<Cell>,
    is_delimited: bool,
}

/// Fills in the draft's columns, and labels the lines of its stock. False if the board is not by rows.
pub(super) fn read(lines: &mut [Line], reader: &mut RowReader, draft: &mut Draft) -> Result<bool, ReadError> {
    let heading = header::only(lines, Label::Rows)?;
    let is_row = |line: &Line| match line.label {
        Label::Column(_) => heading.is_some(),
        label => matches!(label, Label::None | Label::Row),
    };
    let is_said = heading.is_some() || lines.iter().any(|line| line.label == Label::Row);
    let is_first = |line: &Line| is_row(line) && heading.is_none_or(|heading| line.number > heading.number);
    let start = lines.iter().position(is_first).unwrap_or(lines.len());
    let mut block = start..start + lines[start..].iter().take_while(|line| is_row(line)).count();

    let counts = opening::counts(&lines[block.clone()], reader).unwrap_or_default();
    let has_stock = lines.iter().any(|line| line.label == Label::Stock);
    let opening = Opening::of(&draft.rules).filter(|opening| match counts.strip_prefix(&opening.rows()[..]) {
        Some([]) => true,
        // Below a row as long as itself, a line of the stock could as well be one that has been dealt.
        Some(rest) => !has_stock && opening.is_stock_in_order(rest) && rest[0] > counts[counts.len() - rest.len() - 1],
        None => false,
    });
    match opening {
        _ if is_said => {}
        Some(opening) if is_by_rows(opening, &lines[block.clone()], &counts, reader)? => {}
        _ => return Ok(false),
    }
    if let Some(opening) = opening {
        let end = start + opening.rows().len();
        lines[end..block.end].iter_mut().for_each(|line| line.label = Label::Stock);
        block.end = end;
    }
    label_the_rest(lines, block.clone(), reader)?;
    draft.columns = columns(&lines[block], opening, reader)?;
    if let Some(opening) = opening {
        finish_opening(opening, is_said, draft);
    }
    Ok(true)
}

/// Whether lines in the shape of an opening's rows are those. It is in doubt only if there is one for each column.
fn is_by_rows(opening: Opening, lines: &[Line], counts: &[usize], reader: &RowReader) -> Result<bool, ReadError> {
    let rules = reader.rules();
    let is_usual_width = rules.columns() == opening.heights.len();
    let depth = opening.rows().len();
    if lines.len() != rules.columns() && depth != rules.columns() {
        return Ok(is_usual_width);
    }
    let (lines, counts) = (&lines[..depth], &counts[..depth]);
    let board = columns(lines, Some(opening), &mut reader.clone()).unwrap_or_default();
    let has_opening_marks = (0..).zip(&board).all(|(index, column)| column.face_down == rules.dealt_face_down(index));
    if is_usual_width && !board.is_empty() && has_opening_marks && rules.deals_face_down() {
        return Ok(true);
    }
    let has_marks = |line: &Line| reader.clone().column(line.number, line.content).is_ok_and(|row| row.face_down > 0);
    let is_square = counts.iter().all(|&count| count == counts.len());
    if is_usual_width && (is_square || lines.iter().any(has_marks)) {
        return Ok(false);
    }
    let cause = format!(
        "these lines have the shape of the rows of {}'s opening; if they are, put \"rows:\" above them and leave out \
         any rule for columns, and if they are columns, number them as \"1:\"",
        rules.game().title()
    );
    Err(ReadError::new(cause).at(lines[0].number))
}

/// Beside the rows, cards can only be the stock.
fn label_the_rest(lines: &mut [Line], block: Range<usize>, reader: &RowReader) -> Result<(), ReadError> {
    for index in (0..block.start).chain(block.end..lines.len()) {
        let follows_stock = index > 0 && lines[index - 1].label == Label::Stock;
        match lines[index].label {
            Label::None if follows_stock => lines[index].label = Label::Stock,
            Label::None | Label::Colon | Label::Column(_) | Label::Row => {
                reader.clone().stock(lines[index].number, lines[index].content)?;
                let cause = "it is not clear where these cards lie; keep the rows together, and label the stock";
                return Err(ReadError::about(lines[index].content, cause).at(lines[index].number));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Turns an opening's hidden cards face down where none is marked, and says what was taken for granted.
fn finish_opening(opening: Opening, is_said: bool, draft: &mut Draft) {
    let rules = draft.rules;
    draft.notes.extend((!is_said).then_some(Note::ByRows(rules.game())));
    let width = draft.columns.len();
    if rules.deals_face_down() && draft.columns.iter().all(|column| column.face_down == 0) {
        let only_tops_show = (0..width).all(|at| rules.dealt_face_down(at) + 1 == usize::from(opening.heights[at]));
        for (index, column) in draft.columns.iter_mut().enumerate() {
            let below_top = column.cards.len().saturating_sub(1);
            column.face_down = if only_tops_show { below_top } else { rules.dealt_face_down(index).min(below_top) };
        }
        draft.notes.push(Note::TurnedFaceDown);
    }
}

fn columns(lines: &[Line], opening: Option<Opening>, reader: &mut RowReader) -> Result<Vec<Row>, ReadError> {
    let width = reader.rules().columns();
    let mut rows = lines.iter().map(|line| ScreenRow::read(line, reader)).collect::<Result<Vec<_>, _>>()?;
    find_slots(&mut rows, width)?;
    // Someone who has kept the place of a card in one row is taken to have done so in all.
    let keeps_places = rows.iter().any(ScreenRow::has_gap);
    let (mut columns, mut open) = (vec![Row::default(); width], (0..width).collect::<Vec<_>>());
    for (depth, row) in rows.iter().enumerate() {
        let refuse = |cause: String| ReadError::new(cause).at(row.line);
        let slots: Vec<usize> = row.cards().map(|(slot, _)| slot).collect();
        open = match opening {
            _ if slots.len() == open.len() && !row.has_gap() => open,
            _ if slots.len() > open.len() || row.has_gap() || keeps_places => {
                match slots.iter().find(|slot| open.binary_search(slot).is_err()) {
                    Some(slot) if *slot >= width => {
                        return Err(refuse(format!("this row is wider than the {width} columns")));
                    }
                    Some(slot) => {
                        return Err(refuse(format!("column {} has a card here, but none in the row above", slot + 1)));
                    }
                    None => slots,
                }
            }
            Some(opening) => opening.columns_in_row(depth),
            None => {
                let cause =
                    "it is not clear which columns these cards lie on; write - for each that has none in this row";
                return Err(refuse(format!("{cause}, or start the line with \"stock:\"")));
            }
        };
        let marks = row.cells.iter().filter(|cell| cell.card.is_some()).map(|cell| cell.mark.clone());
        for ((&column, (_, (card, face_down))), mark) in open.iter().zip(row.cards()).zip(marks) {
            columns[column].marks.extend(mark);
            let pushed = columns[column].push(card, face_down);
            pushed.map_err(|why| refuse(format!("in column {}, {why}", column + 1)))?;
            columns[column].line = Some(row.line);
        }
    }
    Ok(columns)
}

/// Makes the slots count from the first column. The first row must span the board, and so shows where each column is.
fn find_slots(rows: &mut [ScreenRow], width: usize) -> Result<(), ReadError> {
    let Some(first) = rows.first() else { return Err(ReadError::new("there are no rows below \"rows:\"")) };
    let (indent, end) =
        (first.cells.first().map_or(0, |cell| cell.slot), first.cells.last().map_or(0, |cell| cell.slot + 1));
    if end - indent != width {
        let cause = format!(
            "the first row has {} places where the rules have {width} columns; an empty column is written -",
            end - indent
        );
        return Err(ReadError::new(cause).at(first.line));
    }
    let heads: Vec<Range<usize>> = first.cells.iter().map(|cell| cell.span.clone()).collect();
    let aligned: Option<Vec<Vec<usize>>> = rows.iter().map(|row| row.slots_under(&heads)).collect();
    for (index, row) in rows.iter_mut().enumerate() {
        let indent = if row.is_delimited { indent.min(row.cells.first().map_or(0, |cell| cell.slot)) } else { 0 };
        for (at, cell) in row.cells.iter_mut().enumerate() {
            cell.slot = aligned.as_ref().map_or(cell.slot - indent, |slots| slots[index][at]);
        }
    }
    Ok(())
}

impl ScreenRow {
    fn read(line: &Line, reader: &mut RowReader) -> Result<ScreenRow, ReadError> {
        let text = line.untrimmed();
        let is_delimited = text.trim_end_matches(is_separator).contains(DELIMITERS);
        let (mut cells, mut at, mut slot) = (Vec::new(), 0, 0);
        for field in text.split(DELIMITERS) {
            let first_slot = slot;
            for word in field.split(is_separator) {
                let span = at..at + word.chars().count();
                at = span.end + 1;
                let is_gap = GAPS.contains(&word);
                let row = if is_gap { Row::default() } else { reader.column(line.number, word)? };
                if row.cards.is_empty() && !is_gap && !word.is_empty() {
                    return Err(ReadError::about(word, "in a row, write a card, or - for a gap").at(line.number));
                }
                reader.room().take(row.cards.len() + 1, CELL_BYTES - Room::CARD)?;
                let cards = (0..).zip(row.cards).map(|(depth, card)| Some((card, depth < row.face_down)));
                let mut marks = row.marks.into_iter();
                for card in cards.chain(is_gap.then_some(None)) {
                    let mark = marks.next();
                    cells.push(Cell { card, slot, span: span.clone(), mark });
                    slot += 1;
                }
            }
            slot = slot.max(first_slot + 1);
        }
        Ok(ScreenRow { line: line.number, cells, is_delimited })
    }

    fn cards(&self) -> impl Iterator<Item = (usize, (Option<Card>, bool))> {
        self.cells.iter().filter_map(|cell| Some((cell.slot, cell.card?)))
    }

    /// Whether a place is left free. Empty fields at the end do not count, since a spreadsheet adds them unasked.
    fn has_gap(&self) -> bool {
        (0..).zip(&self.cells).any(|(index, cell)| cell.card.is_none() || cell.slot != index)
    }

    /// The column of each cell, if the row is laid out with spaces so that each stands under just one of `heads`.
    fn slots_under(&self, heads: &[Range<usize>]) -> Option<Vec<usize>> {
        let (mut slots, mut end) = (Vec::<usize>::new(), heads.first()?.start.saturating_sub(1));
        for Cell { span, .. } in &self.cells {
            let slot = heads.partition_point(|head| head.end <= span.start);
            let overlaps = |slot: usize| heads.get(slot).is_some_and(|head| head.start < span.end);
            let next = slots.last().map_or(0, |last| last + 1);
            // Cards of unequal widths drift, and must not pass for a gap.
            let is_clear = slot == next || (slot > next && span.start >= end + 3);
            if self.is_delimited || !is_clear || !overlaps(slot) || overlaps(slot + 1) {
                return None;
            }
            slots.push(slot);
            end = span.end;
        }
        Some(slots)
    }
}
