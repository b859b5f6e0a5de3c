//! A board with a line for each column, labelled or not.

use super::lines::{Label, TextLine, words};
use super::opening::{self, Opening};
use super::row::RowReader;
use super::screen::{self, ScreenRow};
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::{Note, ReadError};
use crate::rules::Rules;

const IF_ROWS: &str = "if the lines are rows across the screen, put \"rows:\" above them";

/// Fills in the draft's columns, and labels the lines of its stock.
pub(super) fn read<'a>(
    text: &'a str,
    lines: &mut Vec<TextLine<'a>>,
    reader: &mut RowReader,
    draft: &mut DealDraft,
) -> Result<(), ReadError> {
    let rules = draft.rules;
    let is_numbered = lines.iter().any(|line| matches!(line.label, Label::Column(_)));
    add_blank_columns(text, lines, &rules);
    if !is_numbered {
        take_stock_below_opening(lines, reader, draft)?;
    }
    let has_colons = lines.iter().any(|line| line.label == Label::Colon && !line.whole.trim().is_empty());
    label_bare_lines(lines, reader, draft)?;
    let mut columns = Vec::new();
    for line in lines.iter() {
        if let Label::Column(number) = line.label {
            columns.push((number, reader.column(line.number, line.content)?));
        }
    }
    columns.sort_by_key(|&(number, _)| number);
    check_numbers(columns.iter().map(|(number, row)| (*number, row.line)), &rules)?;
    draft.columns = columns.into_iter().map(|(_, row)| row).collect();
    draft.columns.resize_with(rules.columns(), Default::default);
    if !is_numbered && !has_colons && could_be_rows(lines, reader, draft) {
        let cause = "these lines could be the columns, or the rows across the screen; put \"rows:\" above rows, or number the columns";
        return Err(ReadError::unclear(cause).at(draft.columns[0].line));
    }
    Ok(())
}

/// Whether the lines, which have been read as columns, make as much sense as rows.
///
/// Rows never widen, and a face-down card has another above it and a card below. Columns can be like that too. Then the
/// game may still tell, if only the rows would have more cards face down in a column than it ever deals.
fn could_be_rows(lines: &[TextLine], reader: &RowReader, draft: &DealDraft) -> bool {
    let (rules, width) = (draft.rules, draft.rules.columns());
    let lines = lines.iter().filter(|line| matches!(line.label, Label::Column(_))).zip(&draft.columns);
    let (lines, rows): (Vec<TextLine>, Vec<&Stretch>) = lines.filter(|(line, _)| !line.whole.trim().is_empty()).unzip();
    let &[first, .., last] = &rows[..] else { return false };
    let can_lie_on = |upper: &&Stretch, lower: &&Stretch| {
        (upper.face_down..=upper.cards.len()).contains(&lower.cards.len()) && lower.face_down <= upper.face_down
    };
    if first.cards.len() > width || last.cards.is_empty() || last.face_down > 0 || !rows.is_sorted_by(can_lie_on) {
        return false;
    }
    let most_down = (0..width).map(|column| rules.dealt_face_down(column)).max().filter(|_| rules.is_full_size());
    let rows_down = rows.iter().filter(|row| row.face_down > 0).count();
    if most_down.is_some_and(|most| first.face_down <= most && rows_down > most) {
        return false;
    }
    // A first row that is short leaves out empty columns. Nobody leaves out most of them without showing where.
    let is_opening = Opening::of(&rules).is_some_and(|it| it.has_heights(rows.iter().map(|row| row.cards.len())));
    let shows_gaps =
        || screen::rows(&lines, &mut reader.clone()).is_ok_and(|rows| rows.iter().any(ScreenRow::may_have_gap));
    first.cards.len() == width || (!is_opening && (2 * first.cards.len() > width || shows_gaps()))
}

/// Lines with no label below the columns of an opening are its stock, if they have just the cards for that.
fn take_stock_below_opening(
    lines: &mut [TextLine],
    reader: &RowReader,
    draft: &mut DealDraft,
) -> Result<(), ReadError> {
    let is_bare = |line: &&TextLine| matches!(line.label, Label::None | Label::Colon);
    let width = draft.rules.columns();
    let has_stock = !draft.stock.is_empty() || lines.iter().any(|line| line.label == Label::Stock);
    let Some(opening) = Opening::of(&draft.rules).filter(|opening| opening.heights.len() == width && !has_stock) else {
        return Ok(());
    };
    let bare: Vec<TextLine> = lines.iter().filter(is_bare).take(3 * width).copied().collect();
    let Some(counts) = opening::counts(&bare, reader).filter(|counts| counts.len() > width) else { return Ok(()) };
    let (below, counts_below) = (&bare[width..], &counts[width..]);
    let span = below[0].number..=below[below.len() - 1].number;
    let is_below = |line: &TextLine| is_bare(&line) && span.contains(&line.number);
    if !opening.has_heights(counts[..width].iter().copied()) {
        return Ok(());
    }
    if opening.is_stock_in_order(counts_below) {
        lines.iter_mut().filter(|line| is_below(line)).for_each(|line| line.label = Label::Stock);
        draft.notes.push(Note::StockFromLine(*span.start()));
    } else if opening.is_stock_by_columns(counts_below) {
        let cause = format!(
            "lines {} to {} could be the stock in dealing order, or each hold the cards that one column will be dealt; \
             start each with \"stock:\", or put \"stock by columns:\" above them",
            span.start(),
            span.end()
        );
        return Err(ReadError::unclear(cause).at(*span.start()));
    }
    Ok(())
}

/// PySolFC writes an empty column as a blank line. That is safe to take where the lines come out exactly, and no
/// stock can land on the wrong column.
fn add_blank_columns<'a>(text: &'a str, lines: &mut Vec<TextLine<'a>>, rules: &Rules) {
    let count = |labels: &[Label]| lines.iter().filter(|line| labels.contains(&line.label)).count();
    let (headers, filled) = (count(&[Label::Foundations, Label::Freecells]), count(&[Label::None]));
    if headers + filled == lines.len() && text.lines().count() == headers + rules.columns() {
        let blanks = (1..).zip(text.lines()).filter(|(_, whole)| whole.trim().is_empty());
        lines.extend(blanks.map(|(number, whole)| TextLine { number, label: Label::Colon, content: "", whole }));
        lines.sort_by_key(|line| line.number);
    }
}

/// Decides whether each line without a label is a column or more of the stock.
fn label_bare_lines(lines: &mut [TextLine], reader: &RowReader, draft: &DealDraft) -> Result<(), ReadError> {
    let rules = reader.rules();
    for line in lines.iter().filter(|line| line.label == Label::None) {
        if let Some((name, _)) = line.content.split_once(':') {
            let cause =
                "not a label; they are game, rules, title, stock, foundations, discarded, rows and a column's number";
            return Err(ReadError::about(name, cause).at(line.number));
        }
        reader.clone().stock(line.number, line.content)?;
    }
    let count = |wanted: fn(Label) -> bool| lines.iter().filter(|line| wanted(line.label)).count();
    let numbered = count(|label| matches!(label, Label::Column(_)));
    let unnumbered = count(|label| matches!(label, Label::None | Label::Colon));
    // Calculation's piles may be left out, so there the number of lines does not settle what they are.
    let is_calculation = rules.has_waste_piles();
    let stock_runs_on =
        numbered > 0 || (is_calculation && unnumbered != rules.columns() && is_wrapped_stock(lines, draft));
    let (mut previous, mut columns) = (Label::None, 0);
    for line in lines {
        let after_stock = line.label == Label::None && previous == Label::Stock;
        if after_stock && stock_runs_on {
            line.label = Label::Stock;
        } else if matches!(line.label, Label::None | Label::Colon) {
            if numbered > 0 || (after_stock && (is_calculation || unnumbered > rules.columns())) {
                let cause =
                    "it is not clear where these cards lie; start the line with \"stock:\" or a column's number";
                return Err(ReadError::unclear(cause).of_word(line.content).at(line.number));
            }
            columns += 1;
            line.label = Label::Column(columns);
        }
        previous = line.label;
    }
    Ok(())
}

/// Whether lines with no label can only be more of Calculation's stock: the game has not begun, and they are too long for
/// a row across the piles.
fn is_wrapped_stock(lines: &[TextLine], draft: &DealDraft) -> bool {
    let first = lines.iter().find(|line| line.label == Label::None);
    draft.foundations.iter().map(|top| top.number() as usize).eq(1..=draft.foundations.len())
        && first.is_none_or(|line| words(line.content).nth(draft.rules.columns()).is_some())
}

/// Checks that the sorted columns are those from 1 to the rules' number. Calculation may have none.
fn check_numbers(columns: impl Iterator<Item = (usize, Option<usize>)>, rules: &Rules) -> Result<(), ReadError> {
    let (noun, wanted) = (rules.column_noun(), rules.columns());
    let (mut found, mut last_line) = (0, None);
    for (number, line) in columns {
        let cause = match number {
            0 => format!("{noun}s are numbered from 1"),
            _ if number == found => format!("{noun} {number} is on line {} already", last_line.unwrap_or_default()),
            _ if number > found + 1 => format!("{noun} {0} is missing; write \"{0}:\" for an empty one", found + 1),
            _ => {
                (found, last_line) = (number, line);
                continue;
            }
        };
        return Err(ReadError::new(cause).at(line));
    }
    if found == wanted || (found == 0 && rules.has_waste_piles()) {
        return Ok(());
    }
    // A rule for the number of columns is never offered: it would make a mistyped deal pass for another.
    let count = if found == 1 { format!("is 1 {noun}") } else { format!("are {found} {noun}s") };
    let mut cause = format!("there {count} where the rules have {wanted}");
    if found > 0 && !rules.has_waste_piles() {
        cause += &format!("; {IF_ROWS}");
    }
    if (1..wanted).contains(&found) {
        cause += &format!("; an empty {noun} is written as its number alone, such as \"{wanted}:\"");
    }
    Err(ReadError::new(cause).at(last_line))
}
