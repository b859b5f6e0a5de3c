//! KPat's saved games of Spider.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::xml::{attribute, children, fault, number};
use super::{infer_suits, rank_named, spider_rules};
use crate::cards::{Card, Rank, Suit};
use crate::formats::draft::{Draft, Row};
use crate::formats::program::Program;
use crate::formats::text::card::suit_named;
use crate::formats::{Format, ReadError, ReadOptions};

const DECK: usize = 104;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pile {
    /// A row of the stock.
    Redeal(usize),
    Column(usize),
    /// A suit that has left.
    Leg(usize),
}

impl Pile {
    /// In the order in which legacy saves number them, from 1.
    fn all() -> impl Iterator<Item = Pile> {
        (0..5).map(Pile::Redeal).chain((0..10).map(Pile::Column)).chain((0..8).map(Pile::Leg))
    }

    fn name(self) -> String {
        match self {
            Pile::Redeal(index) => format!("redeals{index}"),
            Pile::Column(index) => format!("stack{index}"),
            Pile::Leg(index) => format!("legs{index}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    pile: Pile,
    depth: usize,
    card: Card,
    face_up: bool,
}

/// The first `<state>` places every card, and each later one those that changed. After the current one come redos.
pub(super) fn read(root: Node, options: &ReadOptions) -> Result<Draft, ReadError> {
    require_spider(root, "game-type", &["spider"])?;
    let mut cards = BTreeMap::<u32, Placed>::new();
    for state in children(root, "state") {
        for change in children(state, "move") {
            let pile = attribute(change, "pile", |name| Pile::all().find(|pile| pile.name() == name))?;
            let first = usize::from(number::<u8>(change, "position")?);
            for (depth, node) in (first..).zip(children(change, "card")) {
                let id = number(node, "id")?;
                let card = Card::new(attribute(node, "rank", rank_named)?, attribute(node, "suit", suit_named)?);
                let was_up = cards.get(&id).is_some_and(|placed| placed.face_up);
                let face_up = node.attribute("turn").map_or(was_up, |turn| turn == "face-up");
                cards.insert(id, Placed { pile, depth, card, face_up });
            }
        }
        if state.attribute("current") == Some("true") {
            break;
        }
    }
    draft(cards.into_values().collect(), number(root, "deal-number")?, options)
}

/// The older kind of save, which lists each pile as it lies.
pub(super) fn read_legacy(root: Node, options: &ReadOptions) -> Result<Draft, ReadError> {
    require_spider(root, "id", &["14", "15", "16", "17", "50"])?;
    let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
    let mut cards = Vec::new();
    for node in children(root, "pile") {
        let pile = attribute(node, "index", |index| Pile::all().nth(index.parse::<usize>().ok()?.checked_sub(1)?))?;
        for (depth, node) in children(node, "card").enumerate() {
            let rank = attribute(node, "value", |value| Rank::new(value.parse().ok()?))?;
            let suit = attribute(node, "suit", |suit| suits.get(suit.parse::<usize>().ok()?).copied())?;
            cards.push(Placed {
                pile,
                depth,
                card: Card::new(rank, suit),
                face_up: number::<u8>(node, "faceup")? != 0,
            });
        }
    }
    draft(cards, number(root, "number")?, options)
}

fn require_spider(root: Node, key: &str, spider: &[&str]) -> Result<(), ReadError> {
    match root.attribute(key).unwrap_or_default() {
        game if spider.contains(&game) => Ok(()),
        game => Err(fault(root, game, "this is a save of another of KPat's games; only its Spider is one of ours")),
    }
}

fn draft(mut cards: Vec<Placed>, deal_number: u32, options: &ReadOptions) -> Result<Draft, ReadError> {
    if cards.len() != DECK {
        return Err(ReadError::new(format!("the save has {} cards where Spider has {DECK}", cards.len())));
    }
    let mut draft = Draft::new(Format::Kpat, spider_rules(options)?);
    draft.columns.resize_with(10, Row::default);
    cards.sort();
    for cards in cards.chunk_by(|a, b| a.pile == b.pile) {
        let pile = cards[0].pile;
        let damaged = |why| ReadError::about(&pile.name(), why);
        if !cards.iter().map(|placed| placed.depth).eq(0..cards.len()) {
            return Err(damaged("the save leaves a gap in this pile, or has two cards in one place"));
        }
        match pile {
            Pile::Redeal(_) if cards.len() != 10 => return Err(damaged("a row of the stock has 10 cards, or none")),
            Pile::Redeal(_) => draft.stock.push(cards.iter().rev().map(|placed| Some(placed.card)).collect()),
            Pile::Column(index) => {
                for placed in cards {
                    draft.columns[index].push(Some(placed.card), !placed.face_up).map_err(damaged)?;
                }
            }
            Pile::Leg(_) => {}
        }
    }
    infer_suits(&mut draft, options);
    draft.title = Some(format!("KPat deal {deal_number}"));
    draft.notes.extend(Program::Kpat.rules_note(&draft.rules));
    Ok(draft)
}
