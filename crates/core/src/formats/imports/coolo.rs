//! The `.game` files of Stephan Kulow's Spider solver, coolo/spider.

use super::infer_suits;
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::room::Room;
use crate::formats::text::lines::uncommented;
use crate::formats::text::prose::is_prose;
use crate::formats::text::row::RowReader;
use crate::formats::{Format, ReadError, ReadOptions};
use crate::rules::{Game, Rules};

/// Ten columns, five rows of the stock, and the suits that have left.
const LINES: usize = 16;

/// A line's place among the sixteen, and what follows its label.
fn labelled(line: &str) -> Option<(usize, &str)> {
    let end = line.bytes().take(16).position(|byte| byte == b':')?;
    let label = line[..end].trim_end_matches([' ', '\t', '"']);
    Some(((0..LINES).find(|&place| label_of(place).eq_ignore_ascii_case(label))?, &line[end + 1..]))
}

fn label_of(place: usize) -> String {
    match place {
        0..10 => format!("Play{place}"),
        10..15 => format!("Deal{}", place - 10),
        _ => "Off".to_owned(),
    }
}

/// Our own text may have a title such as "Deal1: hard", so it takes a column to tell.
pub(super) fn is_game(text: &str) -> bool {
    uncommented(text).take(LINES).any(|(_, line, _)| matches!(labelled(line), Some((0..10, _))))
}

pub(super) fn read(text: &str, options: &ReadOptions, room: Room) -> Result<DealDraft, ReadError> {
    let mut draft = DealDraft::new(Format::Coolo, options.full_size_variant(Rules::new(Game::Spider), [])?);
    let mut reader = RowReader::new(draft.rules).within(room);
    let mut rows: [Option<Stretch>; LINES] = Default::default();
    let is_title = |line: &str| labelled(line).is_none() && is_prose(line, &draft.rules);
    for (number, line, _) in uncommented(text).skip_while(|(_, line, _)| is_title(line)) {
        let unknown = || ReadError::about(line, "the lines are Play0: to Play9:, Deal0: to Deal4: and Off:").at(number);
        let (place, content) = labelled(line).ok_or_else(unknown)?;
        let row = if place < 10 { reader.column(number, content) } else { reader.stock(number, content) }?;
        if (10..15).contains(&place) && ![0, 10].contains(&row.cards.len()) {
            let cause = format!("a row of the stock has 10 cards or none, not {}", row.cards.len());
            return Err(ReadError::about(&label_of(place), cause).at(number));
        }
        if rows[place].replace(row).is_some() {
            return Err(ReadError::about(&label_of(place), "this line comes twice").at(number));
        }
    }
    reader.finish()?;
    let [rows @ .., off] = rows;
    for (place, row) in rows.into_iter().enumerate() {
        let row = row.ok_or_else(|| ReadError::new(format!("the line {}: is missing", label_of(place))))?;
        if place < 10 { &mut draft.columns } else { &mut draft.stock }.push(row);
    }
    // One card, the king, stands for each suit that has left.
    let off = off.unwrap_or_default();
    let suits: Option<Vec<_>> = off.cards.iter().map(|&card| card?.suit()).collect();
    draft.discarded = Some(suits.ok_or_else(|| ReadError::about("XX", "name the suit's king").at(off.line))?);
    draft.give_the_only_suit();
    infer_suits(&mut draft, options)?;
    Ok(draft)
}
