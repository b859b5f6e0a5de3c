//! A board copied from the screen row by row, the most buried cards first.
//!
//! A row with a card for each column that has not ended needs nothing more. A shorter one must show where its cards
//! lie, unless the face-down cards that they cover, or the game's opening, leave them no choice.

use std::ops::Range;

use super::header;
use super::lines::{Label, TextLine};
use super::opening::{self, Opening};
use super::row::RowReader;
use super::screen::{self, ScreenRow};
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::{Note, ReadError};

/// Fills in the draft's columns, and labels the lines of its stock. False if the board is not by rows.
pub(super) fn read(lines: &mut [TextLine], reader: &mut RowReader, draft: &mut DealDraft) -> Result<bool, ReadError> {
    let heading = header::only(lines, Label::Rows)?;
    let is_row = |line: &TextLine| match line.label {
        Label::Column(_) => heading.is_some(),
        label => matches!(label, Label::None | Label::Row),
    };
    let is_said = heading.is_some() || lines.iter().any(|line| line.label == Label::Row);
    let is_first = |line: &TextLine| is_row(line) && heading.is_none_or(|heading| line.number > heading.number);
    let start = lines.iter().position(is_first).unwrap_or(lines.len());
    let mut block = start..start + lines[start..].iter().take_while(|line| is_row(line)).count();

    let counts = opening::counts(&lines[block.clone()], reader).unwrap_or_default();
    let has_stock = !draft.stock.is_empty() || lines.iter().any(|line| line.label == Label::Stock);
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
fn is_by_rows(opening: Opening, lines: &[TextLine], counts: &[usize], reader: &RowReader) -> Result<bool, ReadError> {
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
    let has_marks =
        |line: &TextLine| reader.clone().column(line.number, line.content).is_ok_and(|row| row.face_down > 0);
    let is_square = counts.iter().all(|&count| count == counts.len());
    if is_usual_width && (is_square || lines.iter().any(has_marks)) {
        return Ok(false);
    }
    let cause = format!(
        "these lines have the shape of the rows of {}'s opening; if they are, put \"rows:\" above them and leave out \
         any rule for columns, and if they are columns, number them as \"1:\"",
        rules.game().title()
    );
    Err(ReadError::unclear(cause).at(lines[0].number))
}

/// Beside the rows, cards can only be the stock.
fn label_the_rest(lines: &mut [TextLine], block: Range<usize>, reader: &RowReader) -> Result<(), ReadError> {
    for index in (0..block.start).chain(block.end..lines.len()) {
        let follows_stock = index > 0 && lines[index - 1].label == Label::Stock;
        match lines[index].label {
            Label::None if follows_stock => lines[index].label = Label::Stock,
            Label::None | Label::Colon | Label::Column(_) | Label::Row => {
                reader.clone().stock(lines[index].number, lines[index].content)?;
                let cause = "it is not clear where these cards lie; keep the rows together, and label the stock";
                return Err(ReadError::unclear(cause).of_word(lines[index].content).at(lines[index].number));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Turns an opening's hidden cards face down where none is marked, and says what was taken for granted.
fn finish_opening(opening: Opening, is_said: bool, draft: &mut DealDraft) {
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

fn columns(lines: &[TextLine], opening: Option<Opening>, reader: &mut RowReader) -> Result<Vec<Stretch>, ReadError> {
    let width = reader.rules().columns();
    let mut rows = screen::rows(lines, reader)?;
    screen::find_places(&mut rows, width)?;
    // Someone who has kept the place of a card in one row is taken to have done so in all. The first row does not
    // count, as it has to show its empty columns.
    let keeps_places = rows.iter().skip(1).any(ScreenRow::has_gap);
    // With marks, it may be a game in progress whose rows happen to be as long as the opening's.
    let has_marks = rows.iter().flat_map(ScreenRow::cards).any(|cell| matches!(cell.card, Some((_, true))));
    let (mut columns, mut open) = (vec![Stretch::default(); width], (0..width).collect::<Vec<_>>());
    for (depth, row) in rows.iter().enumerate() {
        let refuse = |cause: String| Err(ReadError::new(cause).at(row.line));
        let is_covered = |&column: &usize| depth > 0 && columns[column].face_down == depth;
        let (count, covered) = (row.cards().count(), open.iter().copied().filter(is_covered).collect::<Vec<_>>());
        let taken = match row.columns() {
            _ if count == open.len() && !row.has_gap() => open.clone(),
            Some(shown) if depth == 0 || keeps_places || count > open.len() => shown,
            _ if count == covered.len() => covered.clone(),
            _ if let Some(opening) = opening.filter(|it| it.has_one_order && !has_marks) => {
                opening.columns_in_row(depth)
            }
            _ => {
                let stock = if opening.is_some() { "" } else { ", or start the line with \"stock:\"" };
                let cause = format!(
                    "it is not clear which columns these cards lie on; write - for each that has none in this row{stock}"
                );
                return Err(ReadError::unclear(cause).at(row.line));
            }
        };
        match taken.iter().find(|column| open.binary_search(column).is_err()) {
            Some(column) if *column >= width => return refuse(format!("this row is wider than the {width} columns")),
            Some(column) => {
                let advice = "a face-down card is written ??";
                return refuse(format!("column {} has a card here, but none in the row above; {advice}", column + 1));
            }
            None => {}
        }
        if let Some(column) = covered.iter().find(|column| taken.binary_search(column).is_err()) {
            return refuse(format!("column {} has no card here, but a face-down one in the row above", column + 1));
        }
        for (&column, cell) in taken.iter().zip(row.cards()) {
            if let Some(Err(why)) = cell.card.map(|(card, face_down)| columns[column].push(card, face_down)) {
                return refuse(format!("in column {}, {why}", column + 1));
            }
            columns[column].marks.extend(cell.mark.clone());
            columns[column].line = Some(row.line);
        }
        open = taken;
    }
    Ok(columns)
}
