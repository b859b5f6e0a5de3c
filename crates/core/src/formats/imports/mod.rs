//! Other programs' files. Each gives its game and its cards, and a note compares its rules with ours.

mod coolo;
mod kpat;
mod pickle;
mod pysol;
mod solvitaire;
mod windows;
mod xml;

pub use solvitaire::{NotWritable, solvitaire_json};

use super::draft::Draft;
use super::options::Setting;
use super::room::Room;
use super::{ReadError, ReadOptions, Reading, encoding, json_layout, text};
use crate::rules::{Game, Rules};

/// The longest file of another program that is read. A KPat save of a thousand moves takes a twentieth of this.
const MAX_IMPORT_BYTES: usize = 8 << 20;

type Recogniser = fn(&str) -> bool;
type Reader = fn(&str, &ReadOptions, Room) -> Result<Draft, ReadError>;

/// Each kind of text file: how to tell it, and how to read it.
const KINDS: [(Recogniser, Reader); 3] =
    [(solvitaire::is_json, solvitaire::read), (xml::is_xml, read_xml), (coolo::is_game, coolo::read)];

/// Reads a file by its kind. What is no other program's is deal text.
pub(super) fn read_any(bytes: &[u8], options: &ReadOptions, mut room: Room) -> Result<Reading, ReadError> {
    if pysol::is_save(bytes) {
        return check_size(bytes).and_then(|()| pysol::read(bytes, options))?.finish();
    }
    if windows::is_save(bytes) {
        check_size(bytes)?;
        room.take(bytes.len(), 2)?;
        // Its lines are in no editor, so their numbers would not help.
        let draft = read_xml(&windows::xml_of(bytes)?, options, room);
        return draft.map_err(|error| ReadError { line: None, ..error })?.finish();
    }
    room.take(encoding::bytes_to_decode(bytes), 1)?;
    let text = encoding::decode(bytes)?;
    let text = encoding::unfenced(&text);
    if json_layout::is_layout(text) {
        return json_layout::read(text, options, room);
    }
    match KINDS.iter().find(|(is_kind, _)| is_kind(text)) {
        Some((_, read)) => check_size(bytes).and_then(|()| read(text, options, room))?.finish(),
        None => text::read(text, options, room),
    }
}

pub(super) fn resembles_deal(start: &[u8]) -> bool {
    let is_text_of_deal = |text: &str| {
        if json_layout::is_layout(text) {
            true
        } else if xml::is_xml(text) || solvitaire::is_json(text) {
            ["<kpat-game", "<dealer", "<Root", "\"tableau piles\""].iter().any(|sign| text.contains(sign))
        } else {
            coolo::is_game(text) || text::resembles_deal(text)
        }
    };
    pysol::is_save(start) || windows::is_save(start) || encoding::decode(start).is_ok_and(|text| is_text_of_deal(&text))
}

fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() > MAX_IMPORT_BYTES {
        return Err(ReadError::new(format!("another program's file may take at most {} MiB", MAX_IMPORT_BYTES >> 20)));
    }
    Ok(())
}

fn read_xml(text: &str, options: &ReadOptions, mut room: Room) -> Result<Draft, ReadError> {
    room.take(2 * text.matches('<').count() + text.matches('=').count(), Room::NODE / 2)?;
    let document = xml::parse(text)?;
    let root = document.root_element();
    match root.tag_name().name() {
        "kpat-game" => kpat::read(root, options),
        "dealer" => kpat::read_legacy(root, options),
        "Root" => windows::read(root, options),
        name => Err(ReadError::about(name, "this XML is a saved game of neither KPat nor Windows Spider")),
    }
}

/// The rules for a file that can only hold a full-size deal of this game, and that `implies` some others.
fn full_size_rules(
    game: Game,
    implies: impl IntoIterator<Item = Setting>,
    options: &ReadOptions,
) -> Result<Rules, ReadError> {
    let usual = Rules::new(options.game_given(Some(game))?);
    let columns = format!("{}s", usual.column_noun());
    let size = [Setting::implied("ranks", usual.ranks()), Setting::implied(&columns, usual.columns())];
    options.rules_given(game, &size.into_iter().chain(implies).collect::<Vec<_>>())
}

/// Sets Spider's `suits` by the cards, unless `--rule` has: none of these files states it.
fn infer_suits(draft: &mut Draft, options: &ReadOptions) {
    if !draft.rules.game().has_rule("suits") || options.rules.iter().any(|(key, _)| key == "suits") {
        return;
    }
    let suits = draft.suits_seen().len().next_power_of_two();
    draft.rules = draft.rules.with("suits", &suits.to_string()).unwrap_or(draft.rules);
    if suits < 4 && draft.has_unseen() {
        draft.notes.push(format!("going by the seen cards, suits={suits}; if there are more, pass --rule suits=N"));
    }
}
