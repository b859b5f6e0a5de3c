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
mod screen;
mod unseen;

pub use card::read_card;
use lines::{Label, TextLine};
use row::RowReader;
use unseen::Convention;

use super::draft::DealDraft;
use super::room::Room;
use super::{Deal, Format, Note, ReadError, ReadOptions, ReadRemedy, Reading, Unreadable};
use crate::cards::Rank;
use crate::rules::{Discard, Rules};
use crate::text::printable;

const LONGEST_TITLE: usize = 200;

pub(super) fn read(text: &str, options: &ReadOptions, room: Room) -> Result<Reading, ReadError> {
    let (draft, mut reading) = read_draft(text, options, room)?;
    // Stored deals must open, so canonical text means just what it says. In other text these may be oversights.
    if !draft.doubts.is_empty() && !is_canonical(text, &reading.deal) {
        return Err(doubt(&draft));
    }
    reading.notes.extend(draft.doubts);
    Ok(reading)
}

/// Whether the text is just as this deal is written, but for comments, a title, a version, and any rules from options.
fn is_canonical(text: &str, deal: &Deal) -> bool {
    let is_compared = |line: &&str| !["title:", "format:", "rules:"].iter().any(|label| line.starts_with(label));
    let lines = lines::uncommented(text).map(|(_, line, _)| line);
    lines.filter(is_compared).eq(deal.to_string().lines().filter(is_compared))
}

fn doubt(draft: &DealDraft) -> ReadError {
    let game = draft.rules.game();
    let (key, value) = if game.has_rule("face-up") { ("face-up", "all") } else { ("face-down", "0") };
    match draft.doubts[0] {
        Note::AllFaceUp => ReadError::from(Unreadable::NoFaceDownMarks(game)).with(ReadRemedy::set_rule(
            "every card is face up",
            key,
            &[value],
        )),
        _ => draft.suits_unknown(),
    }
}

/// Takes the text at its word, and leaves any doubts in the draft.
pub(super) fn read_draft(text: &str, options: &ReadOptions, mut room: Room) -> Result<(DealDraft, Reading), ReadError> {
    let mut lines = lines::split(text, &mut room)?;
    header::check_version(&lines)?;
    header::label_bare_game(&mut lines, options);
    let (rules, says_suits) = header::rules(&lines, options)?;
    room.take_for(&rules)?;
    let prose = prose::take_leading(&mut lines, &rules);
    if lines.iter().all(|line| matches!(line.label, Label::Game | Label::Title)) && rules.has_suits() {
        return Err(prose::own_up(Unreadable::NoCards.into(), &prose));
    }
    let first = prose.first().map(|line| line.whole.trim_matches(lines::is_separator));
    let title = header::only(&lines, Label::Title)?.map(|line| line.content).or(first);

    // The conventions give different numbers of cards, so the deck tells which is meant.
    let (likeliest, others) = Convention::all_for(&lines, &rules);
    let read_by = |convention, lines| {
        let mut draft = draft(text, lines, RowReader::new(rules).within(room).by(convention))?;
        draft.finish().map(|reading| (draft, reading))
    };
    let spare = if others.is_empty() { Vec::new() } else { lines.clone() };
    let (mut draft, reading) = read_by(likeliest, lines).or_else(|error| {
        let other = others.into_iter().find_map(|convention| read_by(convention, spare.clone()).ok());
        other.ok_or_else(|| prose::own_up(error, &prose))
    })?;
    let lacks_suits = !says_suits && rules.game().has_rule("suits") && reading.deal.known().is_none();
    draft.doubts.extend((lacks_suits && draft.suits_seen().len() <= 2).then_some(Note::FourSuits));
    Ok((draft, Reading { title: title.map(|title| printable(title, LONGEST_TITLE)), ..reading }))
}

fn draft<'a>(text: &'a str, mut lines: Vec<TextLine<'a>>, mut reader: RowReader) -> Result<DealDraft, ReadError> {
    let mut draft = DealDraft::new(format_of(&lines), *reader.rules());
    read_foundations(&lines, &mut draft)?;
    opening::refuse_undealt_deck(&lines, &reader)?;
    opening::take_stock_by_columns(&mut lines, &mut reader, &mut draft)?;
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
        draft.doubts.push(Note::AllFaceUp);
    }
    Ok(draft)
}

fn format_of(lines: &[TextLine]) -> Format {
    use Label::{Column, Game, Rule, Rules};
    let is_ours = |line: &TextLine| matches!(line.label, Game | Label::Format | Rules | Rule | Label::Rows | Column(_));
    if lines.iter().any(is_ours) { Format::DealText } else { Format::Board }
}

/// Says which, if some of the first lines are those of a deal, be it a sound one or not.
pub(super) fn format_of_start(text: &str) -> Option<Format> {
    let rules = Rules::new(crate::rules::Game::Spider);
    let holds_cards = |line: &TextLine| match line.label {
        Label::Game => header::game(line.content).is_ok(),
        Label::Stock | Label::Column(_) | Label::Colon => prose::looks_like_cards(line.content, &rules),
        Label::None => lines::words(line.content).count() > 1 && prose::looks_like_cards(line.content, &rules),
        _ => false,
    };
    lines::split(text, &mut { Room::ANY })
        .ok()
        .filter(|lines| lines.iter().any(holds_cards))
        .map(|lines| format_of(&lines))
}

fn read_foundations(lines: &[TextLine], draft: &mut DealDraft) -> Result<(), ReadError> {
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
        None if counts => {
            draft.foundations = (1..=draft.rules.dealt_foundations() as u32).map(Rank::of).collect();
            draft.notes.push(Note::OpeningFoundations(draft.foundations.clone()));
        }
        None => {}
    }
    let cells = header::only(lines, Label::Freecells)?;
    match cells.and_then(|line| Some((line, lines::words(line.content).find(|&word| word != "-")?))) {
        Some((line, word)) => Err(ReadError::about(word, format!("{game} has no free cells")).at(line.number)),
        None => Ok(()),
    }
}
