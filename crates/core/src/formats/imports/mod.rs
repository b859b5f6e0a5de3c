//! Other programs' files. Each gives its game and its cards, and is played by its program's rules.

mod coolo;
mod kpat;
mod pddl;
mod pickle;
mod pysol;
mod solvitaire;
mod windows;
mod windows_xp;
mod xml;

pub(super) use solvitaire::is_json;
pub use solvitaire::{NotWritable, solvitaire_json};

use super::draft::DealDraft;
use super::room::Room;
use super::{Format, ReadError, ReadOptions, Reading, encoding, json_layout, text};

/// The longest file of another program that is read. A KPat save of a thousand moves takes a twentieth of this.
const MAX_IMPORT_BYTES: usize = 8 << 20;

type Recogniser = fn(&str) -> bool;
type Reader = fn(&str, &ReadOptions, Room) -> Result<DealDraft, ReadError>;

/// Each kind of text file: how to tell it, and how to read it.
const KINDS: [(Recogniser, Reader); 4] = [
    (solvitaire::is_json, solvitaire::read),
    (xml::is_xml, read_xml),
    (pddl::is_problem, pddl::read),
    (coolo::is_game, coolo::read),
];

/// Reads a file by its kind. What is no other program's is deal text.
pub(super) fn read_any(bytes: &[u8], options: &ReadOptions, mut room: Room) -> Result<Reading, ReadError> {
    if pysol::is_save(bytes) {
        return check_size(bytes).and_then(|()| pysol::read(bytes, options))?.finish();
    }
    if windows_xp::is_save(bytes) {
        return windows_xp::read(bytes, options)?.finish();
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

pub(super) fn format_of(start: &[u8]) -> Option<Format> {
    let of_text = |text: &str| {
        if json_layout::is_layout(text) {
            Some(Format::Json)
        } else if xml::is_xml(text) || solvitaire::is_json(text) {
            let (kpat, solvitaire) = (Format::Kpat, Format::Solvitaire);
            let signs = [
                ("<kpat-game", kpat),
                ("<dealer", kpat),
                ("<Root", Format::Windows),
                ("\"tableau piles\"", solvitaire),
            ];
            signs.into_iter().find(|(sign, _)| text.contains(sign)).map(|(_, format)| format)
        } else if pddl::is_problem(text) {
            text.to_ascii_lowercase().contains("(problem").then_some(Format::Pddl)
        } else if coolo::is_game(text) {
            Some(Format::Coolo)
        } else {
            text::format_of_start(text)
        }
    };
    if pysol::is_save(start) {
        Some(Format::Pysol)
    } else if windows::is_save(start) || windows_xp::is_save(start) {
        Some(Format::Windows)
    } else {
        of_text(&encoding::decode(start).ok()?)
    }
}

fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() > MAX_IMPORT_BYTES {
        return Err(ReadError::new(format!("another program's file may take at most {} MiB", MAX_IMPORT_BYTES >> 20)));
    }
    Ok(())
}

fn read_xml(text: &str, options: &ReadOptions, mut room: Room) -> Result<DealDraft, ReadError> {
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

/// Sets Spider's `suits` by the cards, unless the options have: none of these files states it.
///
/// Unseen cards could be of more suits than are seen, unless some card has more copies than such a deck would hold.
fn infer_suits(draft: &mut DealDraft, options: &ReadOptions) -> Result<(), ReadError> {
    if !draft.rules.game().has_rule("suits") || options.sets("suits") {
        return Ok(());
    }
    let suits = draft.suits_seen().len().next_power_of_two();
    draft.rules = draft.rules.with("suits", &suits.to_string()).unwrap_or(draft.rules);
    let could_have_more = suits < 4 && draft.most_copies() * 2 * suits <= 4 * draft.rules.decks();
    if could_have_more && draft.has_unseen() { Err(draft.suits_unknown()) } else { Ok(()) }
}
