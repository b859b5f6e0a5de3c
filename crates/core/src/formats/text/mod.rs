//! Deal text as people type it, and the board text of fc-solve and PySolFC, which is one of its spellings.
//!
//! What could be read in two ways is refused: a deal is never solved as some other deal.

mod by_columns;
mod by_rows;
pub(super) mod card;
mod header;
pub(super) mod lines;
mod opening;
pub(super) mod prose;
pub(super) mod row;
mod unseen;

pub use card::read_card;
use lines::{Label, Line};
use row::RowReader;
use unseen::Convention;

use super::draft::Draft;
use super::error::printable;
use super::room::Room;
use super::{Format, ReadError, ReadOptions, Reading};
use crate::cards::Rank;
use crate::rules::{Discard, Rules};

const LONGEST_TITLE: usize = 200;

pub(super) fn read(text: &str, options: &ReadOptions, mut room: Room) -> Result<Reading, ReadError> {
    let mut lines = lines::split(text, &mut room)?;
    header::check_version(&lines)?;
    header::label_bare_game(&mut lines, options);
    let rules = header::rules(&lines, options)?;
    room.take_for(&rules)?;
    let prose = prose::take_leading(&mut lines, &rules);
    let first = prose.first().map(|line| line.whole.trim_matches(lines::is_separator));
    let title = header::only(&lines, Label::Title)?.map(|line| line.content).or(first);

    // The conventions give different numbers of cards, so the deck tells which is meant.
    let (likeliest, others) = Convention::all_for(&lines, &rules);
    let read_by = |convention, lines| draft(text, lines, RowReader::new(rules).within(room).by(convention))?.finish();
    let spare = if others.is_empty() { Vec::new() } else { lines.clone() };
    let reading = read_by(likeliest, lines).or_else(|error| {
        let other = others.into_iter().find_map(|convention| read_by(convention, spare.clone()).ok());
        other.ok_or_else(|| prose::own_up(error, &prose))
    })?;
    Ok(Reading { title: title.map(|title| printable(title, LONGEST_TITLE)), ..reading })
}

fn draft<'a>(text: &'a str, mut lines: Vec<Line<'a>>, mut reader: RowReader) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(format_of(&lines), *reader.rules());
    read_foundations(&lines, &mut draft)?;
    let is_by_rows = by_rows::read(&mut lines, &mut reader, &mut draft)?;
    let board = if is_by_rows { Ok(()) } else { by_columns::read(text, &mut lines, &mut reader, &mut draft) };
    let stock = || lines.iter().filter(|line| line.label == Label::Stock);
    let read = if stock().count() == 1 { RowReader::whole_stock } else { RowReader::stock };
    for line in stock() {
        draft.stock.push(read(&mut reader, line.number, line.content)?);
    }
    // A word that cannot be read says more than a count of columns does.
    board.and(reader.finish())?;
    let discarded = header::only(&lines, Label::Discarded)?;
    draft.discarded =
        discarded.map(|line| header::discarded(line.content, &draft).map_err(|e| e.at(line.number))).transpose()?;
    draft.give_the_only_suit();
    if opening::lacks_face_down_marks(&draft) {
        draft.notes.push("no card is marked face down, so all are taken as face up; mark one as <7H>".to_owned());
    }
    Ok(draft)
}

fn format_of(lines: &[Line]) -> Format {
    use Label::{Column, Game, Rule, Rules};
    let is_ours = |line: &Line| matches!(line.label, Game | Label::Format | Rules | Rule | Label::Rows | Column(_));
    if lines.iter().any(is_ours) { Format::DealText } else { Format::Board }
}

/// Whether some of the first lines are those of a deal, be it a sound one or not.
pub(super) fn resembles_deal(text: &str) -> bool {
    let rules = Rules::new(crate::rules::Game::Spider);
    let holds_cards = |line: &Line| match line.label {
        Label::Game => header::game(line.content).is_ok(),
        Label::Stock | Label::Column(_) | Label::Colon => prose::looks_like_cards(line.content, &rules),
        Label::None => lines::words(line.content).count() > 1 && prose::looks_like_cards(line.content, &rules),
        _ => false,
    };
    lines::split(text, &mut { Room::ANY }).is_ok_and(|lines| lines.iter().any(holds_cards))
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
    let cells = header::only(lines, Label::Freecells)?;
    match cells.and_then(|line| Some((line, lines::words(line.content).find(|&word| word != "-")?))) {
        Some((line, word)) => Err(ReadError::about(word, format!("{game} has no free cells")).at(line.number)),
        None => Ok(()),
    }
}
