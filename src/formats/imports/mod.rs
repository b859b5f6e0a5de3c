//! Other programs' files. Each gives its cards and never its rules, which a note compares with ours.

mod coolo;
mod kpat;
mod solvitaire;
mod windows;
mod xml;

pub use solvitaire::{NotWritable, solvitaire_json};

use super::draft::Draft;
use super::options::Setting;
use super::{ReadError, ReadOptions, encoding, text};
use crate::model::cards::Rank;
use crate::model::rules::{Game, Rules};

/// The longest file of another program that is read. A KPat save of a thousand moves takes a twentieth of this.
const MAX_IMPORT_BYTES: usize = 8 << 20;

type Recogniser = fn(&str) -> bool;
type Reader = fn(&str, &ReadOptions) -> Result<Draft, ReadError>;

/// Each kind of text file: how to tell it, and how to read it.
const KINDS: [(Recogniser, Reader); 3] =
    [(solvitaire::is_json, solvitaire::read), (xml::is_xml, read_xml), (coolo::is_game, coolo::read)];

/// Reads a file by its kind. What is no other program's is deal text.
pub(super) fn read_any(bytes: &[u8], options: &ReadOptions) -> Result<Draft, ReadError> {
    if windows::is_save(bytes) {
        check_size(bytes)?;
        // Its lines are in no editor, so their numbers would not help.
        let draft = read_xml(&encoding::decode(windows::xml_of(bytes)?)?, options);
        return draft.map_err(|error| ReadError { line: None, ..error });
    }
    let text = encoding::decode(bytes)?;
    let text = unfenced(&text).unwrap_or(&text);
    match KINDS.iter().find(|(is_kind, _)| is_kind(text)) {
        Some((_, read)) => check_size(bytes).and_then(|()| read(text, options)),
        None => text::read(text, options),
    }
}

/// The inside of a Markdown code block, as copied from a forum. Its lines keep their numbers.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(&inside[inside.find('\n')?..])
}

fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() > MAX_IMPORT_BYTES {
        return Err(ReadError::new(format!("another program's file may take at most {} MiB", MAX_IMPORT_BYTES >> 20)));
    }
    Ok(())
}

fn read_xml(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    match root.tag_name().name() {
        "kpat-game" => kpat::read(root, options),
        "dealer" => kpat::read_legacy(root, options),
        "Root" => windows::read(root, options),
        name => Err(ReadError::about(name, "this XML is a saved game of neither KPat nor Windows Spider")),
    }
}

/// The rules for a file that can only hold a full-size deal of this game.
fn full_size_rules(game: Game, options: &ReadOptions) -> Result<Rules, ReadError> {
    let usual = Rules::new(options.game_given(Some(game))?);
    options.rules_given(game, &[Setting::implied("ranks", usual.ranks()), Setting::implied("columns", usual.columns())])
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

/// A rank as saved games name it, in either case.
fn rank_named(name: &str) -> Option<Rank> {
    let names = "ace two three four five six seven eight nine ten jack queen king".split(' ');
    (1..).zip(names).find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(number, _)| Rank::of(number))
}
