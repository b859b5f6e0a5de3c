//! The saved games of Spider Solitaire in Windows Vista and 7.
//!
//! ```text
//! "RGMH" | 4: version | 8: header length | 12: picture offset | 20: picture length | ...
//! a PNG picture | XML length | XML, in UTF-16
//! ```

use roxmltree::Node;

use super::infer_suits;
use super::xml::{children, fault, text_of};
use crate::cards::Card;
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::program::Program;
use crate::formats::text::card::{rank_named, suit_named};
use crate::formats::{Format, ReadError, ReadOptions};
use crate::rules::Game;

pub(super) fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RGMH")
}

/// The game pads its XML with a few bytes that may be anything.
pub(super) fn xml_of(bytes: &[u8]) -> Result<String, ReadError> {
    const END: &str = "</Root>";
    let field = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let xml = || {
        let after_picture = field(8)?.checked_add(field(12)?)?.checked_add(field(20)?)?;
        let length = field(after_picture)?;
        let mut xml = encoding_rs::UTF_16LE.decode(bytes.get(after_picture + 4..)?.get(..length)?).0.into_owned();
        xml.truncate(xml.find(END).map_or(xml.len(), |start| start + END.len()));
        Some(xml)
    };
    xml().ok_or_else(|| ReadError::new("this Windows saved game is cut short or damaged"))
}

pub(super) fn read(root: Node, options: &ReadOptions) -> Result<DealDraft, ReadError> {
    let stacks = root.descendants().filter(|node| node.has_tag_name("CardStack"));
    let stacks = stacks.map(|stack| Ok((text_of(stack, "Name")?, stack))).collect::<Result<Vec<_>, ReadError>>()?;
    // The stacks are stored in any order. The twelfth holds the suits that have left.
    let cards_in = |name: &str| match stacks.iter().find(|(known, _)| *known == name) {
        Some(&(_, stack)) if stacks.len() == 12 => {
            children(stack, "Cards").flat_map(|n| children(n, "Card")).map(card).collect()
        }
        _ => Err::<Vec<_>, _>(ReadError::new(
            "this saved game is not of Spider, which has Stack1 to Stack10, Deck and Complete",
        )),
    };
    let mut draft = DealDraft::new(Format::Windows, options.full_size_rules(Program::Windows, Game::Spider)?);
    for name in (1..=10).map(|number| format!("Stack{number}")) {
        let mut column = Stretch::default();
        for (card, face_up) in cards_in(&name)? {
            column.push(Some(card), !face_up).map_err(|why| ReadError::about(&name, why))?;
        }
        draft.columns.push(column);
    }
    // The last card is the top one, and goes to the first column.
    draft.stock.push(cards_in("Deck")?.into_iter().rev().map(|(card, _)| Some(card)).collect());
    infer_suits(&mut draft, options)?;
    let seed =
        children(root, "GameState").next().and_then(|state| text_of(state, "GameSeed").ok()?.parse::<i64>().ok());
    draft.title = seed.map(|seed| format!("Windows Spider game {seed}"));
    draft.notes.extend(Program::Windows.rules_note(&draft.rules));
    Ok(draft)
}

/// A card, named like `TenOfClubs` with a number after it for each further copy, and whether it is face up.
fn card(node: Node) -> Result<(Card, bool), ReadError> {
    let name = text_of(node, "Name")?;
    let parts = name.trim_end_matches(|c: char| c.is_ascii_digit()).split_once("Of");
    let card = parts.and_then(|(rank, suit)| Some(Card::new(rank_named(rank)?, suit_named(suit)?)));
    let face_up = text_of(node, "FaceUp")?.eq_ignore_ascii_case("true");
    Ok((card.ok_or_else(|| fault(node, name, "not a card"))?, face_up))
}
