//! KPat's saved games of Spider and Simple Simon.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::infer_suits;
use super::xml::{attribute, children, fault, number};
use crate::cards::{Card, Rank, Suit};
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::options::StatedRule;
use crate::formats::program::Program;
use crate::formats::text::card::{rank_named, suit_named};
use crate::formats::{Format, ReadError, ReadOptions};
use crate::rules::{Game, Rules};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum KpatPile {
    /// A row of the stock.
    Redeal(usize),
    Column(usize),
    /// A suit that has left.
    Gone(usize),
}

/// A game's piles with their names, in the order in which legacy saves number them, from 1.
fn piles(game: Game) -> Vec<(String, KpatPile)> {
    let named = |name, count, kind: fn(usize) -> KpatPile| (0..count).map(move |at| (format!("{name}{at}"), kind(at)));
    if game == Game::Spider {
        named("redeals", 5, KpatPile::Redeal)
            .chain(named("stack", 10, KpatPile::Column))
            .chain(named("legs", 8, KpatPile::Gone))
            .collect()
    } else {
        named("target", 4, KpatPile::Gone).chain(named("store", 10, KpatPile::Column)).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    pile: KpatPile,
    depth: usize,
    card: Card,
    face_up: bool,
}

/// The first `<state>` places every card, and each later one those that changed. After the current one come redos.
pub(super) fn read(root: Node, options: &ReadOptions) -> Result<DealDraft, ReadError> {
    let game = game(root, "game-type", &["spider"], "simplesimon")?;
    let piles = piles(game);
    let mut cards = BTreeMap::<u32, Placed>::new();
    let mut is_dealt_face_up = None;
    for state in children(root, "state") {
        for change in children(state, "move") {
            let pile = attribute(change, "pile", |name| Some(piles.iter().find(|(known, _)| known == name)?.1))?;
            let first = usize::from(number::<u8>(change, "position")?);
            for (depth, node) in (first..).zip(children(change, "card")) {
                let id = number(node, "id")?;
                let card = Card::new(attribute(node, "rank", rank_named)?, attribute(node, "suit", suit_named)?);
                let was_up = cards.get(&id).is_some_and(|placed| placed.face_up);
                let face_up = node.attribute("turn").map_or(was_up, |turn| turn == "face-up");
                cards.insert(id, Placed { pile, depth, card, face_up });
            }
        }
        let is_hidden = |placed: &Placed| matches!(placed.pile, KpatPile::Column(_)) && !placed.face_up;
        let in_stock = cards.values().filter(|placed| matches!(placed.pile, KpatPile::Redeal(_))).count();
        is_dealt_face_up.get_or_insert(in_stock == 50 && !cards.values().any(is_hidden));
        if state.attribute("current") == Some("true") {
            break;
        }
    }
    // The save does not name this option, but its first state shows it.
    let face_up = (is_dealt_face_up == Some(true)).then(|| StatedRule::implied("face-up", "all"));
    draft(
        options.full_size_variant(Program::Kpat.own_rules(Rules::new(game)), face_up)?,
        cards.into_values().collect(),
        number(root, "deal-number")?,
        options,
    )
}

/// The older kind of save, which lists each pile as it lies.
pub(super) fn read_legacy(root: Node, options: &ReadOptions) -> Result<DealDraft, ReadError> {
    let game = game(root, "id", &["14", "15", "16", "17", "50"], "9")?;
    let piles = piles(game);
    let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
    let mut cards = Vec::new();
    for node in children(root, "pile") {
        let pile = attribute(node, "index", |index| Some(piles.get(index.parse::<usize>().ok()?.checked_sub(1)?)?.1))?;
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
    draft(options.full_size_rules(Program::Kpat, game)?, cards, number(root, "number")?, options)
}

fn game(root: Node, key: &str, spider: &[&str], simple_simon: &str) -> Result<Game, ReadError> {
    match root.attribute(key).unwrap_or_default() {
        name if spider.contains(&name) => Ok(Game::Spider),
        name if name == simple_simon => Ok(Game::SimpleSimon),
        name => Err(fault(root, name, "of KPat's games, only Spider and Simple Simon are read")),
    }
}

fn draft(
    rules: Rules,
    mut cards: Vec<Placed>,
    deal_number: u32,
    options: &ReadOptions,
) -> Result<DealDraft, ReadError> {
    let game = rules.game();
    let deck = 52 * game.preset().decks;
    if cards.len() != deck {
        return Err(ReadError::new(format!("the save has {} cards where {} has {deck}", cards.len(), game.title())));
    }
    let mut draft = DealDraft::new(Format::Kpat, rules);
    draft.columns.resize_with(10, Stretch::default);
    cards.sort();
    for cards in cards.chunk_by(|a, b| a.pile == b.pile) {
        let pile = cards[0].pile;
        let name = piles(game).into_iter().find(|&(_, known)| known == pile).map(|(name, _)| name).unwrap_or_default();
        let damaged = |why| ReadError::about(&name, why);
        if !cards.iter().map(|placed| placed.depth).eq(0..cards.len()) {
            return Err(damaged("the save leaves a gap in this pile, or has two cards in one place"));
        }
        match pile {
            KpatPile::Redeal(_) if cards.len() != 10 => {
                return Err(damaged("a row of the stock has 10 cards, or none"));
            }
            KpatPile::Redeal(_) => draft.stock.push(cards.iter().rev().map(|placed| Some(placed.card)).collect()),
            KpatPile::Column(index) => {
                for placed in cards {
                    draft.columns[index].push(Some(placed.card), !placed.face_up).map_err(damaged)?;
                }
            }
            KpatPile::Gone(_) => {}
        }
    }
    infer_suits(&mut draft, options)?;
    // The suits that have left count: without its diamonds, a deck of four would look like one of three.
    let suits = Suit::ALL.iter().filter(|&&suit| cards.iter().any(|placed| placed.card.suit() == Some(suit))).count();
    if suits == 3 && !options.sets("suits") {
        draft.rules = draft.rules.with("suits", "3").unwrap_or(draft.rules);
    }
    draft.title = Some(format!("KPat deal {deal_number}"));
    draft.notes.extend(Program::Kpat.rules_note(&draft.rules));
    Ok(draft)
}
