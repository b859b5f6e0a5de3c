//! Solvitaire's JSON, read and written.

use serde::Deserialize;
use serde_json::Value;

use super::infer_suits;
use crate::cards::Card;
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::options::StatedRule;
use crate::formats::program::Program;
use crate::formats::room::Room;
use crate::formats::text::card::card;
use crate::formats::{Deal, Format, ReadError, ReadOptions, ReadRemedy, Unreadable, deck};
use crate::rules::{Discard, Game, Rules};

/// What Solvitaire prints for a face-down card.
const UNSEEN: &str = "##";

/// `serde_json` refuses more than 128 levels of nesting.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "tableau piles")]
    columns: Vec<Value>,
    /// The last card is dealt first.
    #[serde(default)]
    stock: Value,
    /// Read only under `discard=cards`: whole suits that have left are told by their absence.
    #[serde(default)]
    foundations: Value,
}

/// JSON below a comment counts, so that it is refused as JSON.
pub(in crate::formats) fn is_json(text: &str) -> bool {
    text.trim_start().lines().take(4).any(|line| line.trim_start().starts_with('{'))
}

pub(super) fn read(text: &str, options: &ReadOptions, mut room: Room) -> Result<DealDraft, ReadError> {
    room.take(text.matches([',', '[']).count() + 4 * text.matches('{').count(), Room::NODE)?;
    let file: File = serde_json::from_str(text).map_err(|why| {
        let message = why.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        ReadError::new(format!("this JSON is not a Solvitaire deal of our games: {cause}")).at(why.line())
    })?;
    let game = match options.game {
        None => return Err(ReadError::from(Unreadable::NoGame).with(ReadRemedy::NameGame(likely_games(&file)))),
        Some(Game::Calculation) => return Err(ReadError::new("Solvitaire's JSON cannot hold a deal of calculation")),
        Some(game) => game,
    };
    let mut usual = Program::Solvitaire.own_rules(Rules::new(game));
    if game == Game::WillOTheWisp && marks_face_down(&file) {
        usual = usual.with("face-up", "top").expect("a rule of the game");
    }
    let rules = options.rules_given(usual, &[StatedRule::implied("columns", file.columns.len())])?;
    room.take_for(&rules)?;
    let mut draft = DealDraft::new(Format::Solvitaire, rules);
    for (number, pile) in (1..).zip(&file.columns) {
        draft.columns.push(column(pile, &rules).map_err(|error| error.within(&format!("pile {number}")))?);
    }
    draft.stock.push(names(&file.stock)?.into_iter().rev().map(|name| seen(name, &rules)).collect::<Result<_, _>>()?);
    if rules.discard() == Discard::Cards {
        draft.set_foundation_tops(
            foundation_tops(&file.foundations, &rules).map_err(|error| error.within("the foundations"))?,
        );
    }
    infer_suits(&mut draft, options)?;
    draft.notes.extend(Program::Solvitaire.rules_note(&draft.rules));
    Ok(draft)
}

/// Whether some suit letters are small, but not all. Our own exports mark face-down cards so, in any game.
fn marks_face_down(file: &File) -> bool {
    let cards = || file.columns.iter().flat_map(names).flatten();
    cards().any(has_small_suit) && !cards().all(has_small_suit)
}

fn has_small_suit(name: &str) -> bool {
    name.ends_with(['c', 's', 'h', 'd'])
}

/// Those of Solvitaire's games that have this shape.
fn likely_games(file: &File) -> Vec<Game> {
    match file.columns.len() {
        7 => vec![Game::Spiderette, Game::WillOTheWisp],
        10 if file.stock.as_array().is_none_or(Vec::is_empty) => vec![Game::SimpleSimon, Game::Spider],
        13 => vec![Game::MrsMop],
        _ => vec![Game::Spider],
    }
}

/// Solvitaire prints an empty pile as `""`.
fn names(pile: &Value) -> Result<Vec<&str>, ReadError> {
    let names = match pile {
        Value::Array(cards) => cards.iter().map(|card| card.as_str().map(str::trim)).collect(),
        _ => (pile.is_null() || pile == "").then(Vec::new),
    };
    names.ok_or_else(|| ReadError::about(&pile.to_string(), "not a list of cards"))
}

fn seen(name: &str, rules: &Rules) -> Result<Option<Card>, ReadError> {
    if name == UNSEEN { Ok(None) } else { card(name, rules).map(Some) }
}

fn column(pile: &Value, rules: &Rules) -> Result<Stretch, ReadError> {
    let is_face_down = |name: &str| rules.deals_face_down() && has_small_suit(name);
    let (names, mut column) = (names(pile)?, Stretch::default());
    for name in &names {
        column.push(seen(name, rules)?, is_face_down(name)).map_err(|why| ReadError::about(name, why))?;
    }
    match names.last().filter(|name| is_face_down(name)) {
        // In Solvitaire's games with no face-down cards the case means nothing, so the file may be one of those.
        Some(name) => Err(ReadError::about(name, "a small suit letter means face down, which the last card is not")),
        None => Ok(column),
    }
}

/// Solvitaire prints a list for each foundation, but reads all their cards from one list. Either is taken.
fn foundation_tops(foundations: &Value, rules: &Rules) -> Result<Vec<Card>, ReadError> {
    let piles = match foundations {
        Value::Array(piles) if piles.iter().all(|pile| pile.is_array() || pile == "") => &piles[..],
        one_list => std::slice::from_ref(one_list),
    };
    let mut cards = Vec::new();
    for pile in piles {
        for name in names(pile)? {
            cards.push(card(name, rules)?);
        }
    }
    cards.sort_unstable();
    // Sorted, the cards of one rank follow those of the rank below, which are then the last of the tops.
    let mut tops = Vec::<Card>::new();
    for copies in cards.chunk_by(|one, other| one == other) {
        let card = copies[0];
        if card.rank().number() > 1 {
            let below = tops.iter().rev().take_while(|top| top.is_just_below(card)).count();
            if below < copies.len() {
                return Err(ReadError::about(&card.to_string(), "the card below this one is missing"));
            }
            tops.truncate(tops.len() - copies.len());
        }
        tops.extend(copies);
    }
    Ok(tops)
}

/// Why Solvitaire's JSON cannot hold a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotWritable {
    #[error("Solvitaire's JSON cannot hold unseen cards")]
    UnseenCards,
    #[error("Solvitaire's JSON cannot hold a deal of calculation")]
    Calculation,
    #[error("Solvitaire's JSON cannot hold more than 13 ranks")]
    LongSuits,
    #[error("Solvitaire's JSON cannot hold face-down cards in a game that is dealt face up")]
    FaceDownCards,
    #[error("Solvitaire's JSON cannot hold two unfinished foundations of one suit")]
    TwinFoundations,
}

/// The deal as Solvitaire reads it. The file has neither the game nor the rules.
pub fn solvitaire_json(deal: &Deal) -> Result<String, NotWritable> {
    let position = match deal {
        Deal::Partial(_) => return Err(NotWritable::UnseenCards),
        _ if deal.rules().has_counting_foundations() => return Err(NotWritable::Calculation),
        _ if deal.rules().ranks() > 13 => return Err(NotWritable::LongSuits),
        Deal::Known(position) => position,
    };
    if !position.rules().deals_face_down() && position.columns().iter().any(|column| column.face_down > 0) {
        return Err(NotWritable::FaceDownCards);
    }
    let tops = position.unfinished_foundations();
    // Solvitaire would put the cards of both on one pile.
    if tops.windows(2).any(|pair| pair[0].suit() == pair[1].suit()) {
        return Err(NotWritable::TwinFoundations);
    }
    let built: Vec<Card> = tops.into_iter().flat_map(deck::built_up_to).collect();
    let foundations =
        if built.is_empty() { String::new() } else { format!(",\n  \"foundations\": {}", list(built.iter(), 0)) };
    let columns = position.columns().iter().map(|column| list(column.cards.iter(), column.face_down));
    let columns = columns.collect::<Vec<_>>().join(",\n    ");
    let stock = list(position.stock().iter().rev(), 0);
    Ok(format!("{{\n  \"tableau piles\": [\n    {columns}\n  ],\n  \"stock\": {stock}{foundations}\n}}\n"))
}

fn list<'a>(cards: impl Iterator<Item = &'a Card>, face_down: usize) -> String {
    let name = |(depth, card): (usize, &Card)| {
        let mut name = card.to_string().replace('T', "10");
        let suit = name.len() - 1;
        if depth < face_down {
            name[suit..].make_ascii_lowercase();
        }
        format!("\"{name}\"")
    };
    format!("[{}]", cards.enumerate().map(name).collect::<Vec<_>>().join(", "))
}
