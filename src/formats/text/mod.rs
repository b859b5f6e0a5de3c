//! Deal text as people type it, and the board text of fc-solve and PySolFC, which is one of its spellings.
//!
//! What could be read in two ways is refused: a deal is never solved as some other deal.

pub(super) mod card;
mod header;
pub(super) mod lines;
pub(super) mod row;

pub use card::read_card;
use lines::{Label, Line};
use row::RowReader;

use super::draft::Draft;
use super::error::printable;
use super::{Format, ReadError, ReadOptions};
use crate::model::cards::Rank;
use crate::model::rules::{Discard, Rules};

const LONGEST_TITLE: usize = 200;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    let mut lines = lines::split(text)?;
    header::check_version(&lines)?;
    let rules = header::rules(&lines, options)?;
    let mut draft = Draft::new(format_of(&lines), rules);
    draft.title = take_title(&mut lines, &rules)?;
    read_foundations(&lines, &mut draft)?;

    let mut reader = RowReader::new(rules);
    add_blank_columns(text, &mut lines, &rules);
    label_bare_lines(&mut lines, &rules)?;
    let mut columns = Vec::new();
    for line in &lines {
        match line.label {
            Label::Stock => draft.stock.push(reader.stock(line.number, line.content)?),
            Label::Column(number) => columns.push((number, reader.column(line.number, line.content)?)),
            _ => {}
        }
    }
    reader.finish()?;
    columns.sort_by_key(|&(number, _)| number);
    check_numbers(columns.iter().map(|(number, row)| (*number, row.line)), &rules)?;
    draft.columns = columns.into_iter().map(|(_, row)| row).collect();
    draft.columns.resize_with(rules.columns(), Default::default);
    if lacks_face_down_marks(&draft) {
        draft.notes.push("no card is marked face down, so all are taken as face up; mark one as <7H>".to_owned());
    }
    Ok(draft)
}

fn format_of(lines: &[Line]) -> Format {
    let is_ours = |line: &Line| matches!(line.label, Label::Game | Label::Format | Label::Rules | Label::Column(_));
    if lines.iter().any(is_ours) { Format::DealText } else { Format::Board }
}

/// Whether this looks like an opening deal typed without its marks.
fn lacks_face_down_marks(draft: &Draft) -> bool {
    let heights = draft.rules.game().preset().heights.iter().map(|&height| usize::from(height));
    let is_opening = draft.columns.iter().map(|column| column.cards.len()).sum::<usize>() == heights.sum::<usize>();
    let has_marks = draft.columns.iter().any(|column| column.face_down > 0);
    is_opening && !has_marks && !draft.stock.is_empty() && draft.rules.deals_face_down()
}

/// Removes the lines of prose at the top.
fn take_title(lines: &mut Vec<Line>, rules: &Rules) -> Result<Option<String>, ReadError> {
    let count = lines.iter().take_while(|line| line.label == Label::None && is_prose(line.content, rules)).count();
    let first = lines.drain(..count).next().map(|line| line.whole.trim_matches(lines::is_separator));
    let title = header::only(lines, Label::Title)?.map(|line| line.content).or(first);
    Ok(title.map(|title| printable(title, LONGEST_TITLE)))
}

/// Whether a line can be passed over. One that may be mistyped rules or cards cannot.
fn is_prose(line: &str, rules: &Rules) -> bool {
    let body = line.split_once(':').map_or(line, |(_, body)| body);
    let words: Vec<&str> = body.split(row::ends_word).filter(|word| !word.is_empty()).take(100).collect();
    let cards = words.iter().filter(|word| RowReader::new(*rules).stock(0, word).is_ok()).count();
    let names_rule = |before: &str| {
        let before = before.trim_end().to_ascii_lowercase().replace('_', "-");
        rules.game().rule_keys().iter().any(|key| before.ends_with(key))
    };
    cards * 2 <= words.len() && !line.split(['=', ':']).rev().skip(1).any(names_rule)
}

fn read_foundations(lines: &[Line], draft: &mut Draft) -> Result<(), ReadError> {
    let (game, counts) = (draft.rules.game(), draft.rules.has_counting_foundations());
    match header::only(lines, Label::Foundations)? {
        Some(line) if counts => {
            draft.foundations = header::foundations(line.content, &draft.rules).map_err(|e| e.at(line.number))?;
        }
        Some(line) if draft.rules.discard() == Discard::Cards => {
            let tops = header::foundation_tops(line.content, &draft.rules).map_err(|error| error.at(line.number))?;
            draft.set_foundation_tops(tops);
        }
        Some(line) => header::check_board_foundations(line.content, &draft.rules).map_err(|e| e.at(line.number))?,
        None if counts && draft.rules.ranks() == 13 => {
            draft.foundations = (1..=4).map(Rank::of).collect();
            draft.notes.push("there is no foundations line, so they are taken to show A 2 3 4".to_owned());
        }
        None if counts => return Err(ReadError::new("there is no \"foundations:\" line")),
        None => {}
    }
    if let Some(line) = header::only(lines, Label::Discarded)? {
        if counts {
            return Err(ReadError::new("no suits are discarded in calculation").at(line.number));
        }
        draft.discarded = Some(header::discarded(line.content).map_err(|error| error.at(line.number))?);
    }
    let cells = header::only(lines, Label::Freecells)?;
    match cells.and_then(|line| Some((line, lines::words(line.content).find(|&word| word != "-")?))) {
        Some((line, word)) => Err(ReadError::about(word, format!("{game} has no free cells")).at(line.number)),
        None => Ok(()),
    }
}

/// PySolFC writes an empty column as a blank line. That is safe to take where the lines come out exactly, and no
/// stock can land on the wrong column.
fn add_blank_columns<'a>(text: &'a str, lines: &mut Vec<Line<'a>>, rules: &Rules) {
    let count = |labels: &[Label]| lines.iter().filter(|line| labels.contains(&line.label)).count();
    let (headers, filled) = (count(&[Label::Foundations, Label::Freecells]), count(&[Label::None]));
    if headers + filled == lines.len() && text.lines().count() == headers + rules.columns() {
        let blanks = (1..).zip(text.lines()).filter(|(_, whole)| whole.trim().is_empty());
        lines.extend(blanks.map(|(number, whole)| Line { number, label: Label::Colon, content: "", whole }));
        lines.sort_by_key(|line| line.number);
    }
}

/// Decides whether each line without a label is a column or more of the stock.
fn label_bare_lines(lines: &mut [Line], rules: &Rules) -> Result<(), ReadError> {
    for line in lines.iter().filter(|line| line.label == Label::None) {
        if let Some((name, _)) = line.content.split_once(':') {
            let cause = "not a label; they are game, rules, title, stock, foundations, discarded and a column's number";
            return Err(ReadError::about(name, cause).at(line.number));
        }
        RowReader::new(*rules).stock(line.number, line.content)?;
    }
    let count = |wanted: fn(Label) -> bool| lines.iter().filter(|line| wanted(line.label)).count();
    let numbered = count(|label| matches!(label, Label::Column(_)));
    let unnumbered = count(|label| matches!(label, Label::None | Label::Colon));
    // Calculation's piles may be left out, so there the number of lines does not settle what they are.
    let is_calculation = rules.has_waste_piles();
    let stock_runs_on = numbered > 0 || (is_calculation && unnumbered != rules.columns());
    let (mut previous, mut columns) = (Label::None, 0);
    for line in lines {
        let after_stock = line.label == Label::None && previous == Label::Stock;
        if after_stock && stock_runs_on {
            line.label = Label::Stock;
        } else if matches!(line.label, Label::None | Label::Colon) {
            if numbered > 0 || (after_stock && (is_calculation || unnumbered > rules.columns())) {
                let cause =
                    "it is not clear where these cards lie; start the line with \"stock:\" or a column's number";
                return Err(ReadError::about(line.content, cause).at(line.number));
            }
            columns += 1;
            line.label = Label::Column(columns);
        }
        previous = line.label;
    }
    Ok(())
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
    let mut cause = format!("there are {found} {noun}s where the rules have {wanted}");
    if found > 0 {
        let if_empty =
            if found < wanted { format!("write \"{wanted}:\" or \"-\" for an empty one, or ") } else { String::new() };
        cause += &format!("; {if_empty}give the rule {noun}s={found}");
    }
    Err(ReadError::new(cause).at(last_line))
}
