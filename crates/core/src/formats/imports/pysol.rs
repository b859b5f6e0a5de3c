//! PySolFC's saved games, `.pso`: a series of pickles.
//!
//! ```text
//! "PySolFC" | version | version tuple | bookmark | game version | game id | seed | generator's state
//! number of stacks | for each: number of cards, and for each card its id and whether it is face up | ... | "EOF"
//! ```

use super::pickle::{Pickles, Value};
use crate::cards::{Card, Rank, Suit};
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::options::StatedRule;
use crate::formats::program::Program;
use crate::formats::{Format, ReadError, ReadOptions};
use crate::rules::{Game, Rules};

/// A key and its value.
type Rule = (&'static str, &'static str);

/// Each game's id, and the rule by which PySolFC tells it from another of its games.
const GAMES: [(i64, Game, Option<Rule>); 12] = [
    (11, Game::Spider, None),
    (10, Game::Spider, Some(("deal-on-empty", "yes"))),
    (269, Game::Spider, Some(("suits", "1"))),
    (270, Game::Spider, Some(("suits", "2"))),
    (461, Game::Spider, Some(("face-up", "all"))),
    (384, Game::BigSpider, None),
    (24, Game::Spiderette, None),
    (48, Game::WillOTheWisp, None),
    (50, Game::SimpleSimon, None),
    (309, Game::MrsMop, None),
    (29, Game::Scorpion, None),
    (256, Game::Calculation, None),
];

/// The cards of a stack, the most buried first, and whether each is face up.
type Stack = Vec<(Card, bool)>;

pub(super) fn is_save(bytes: &[u8]) -> bool {
    Pickles(&bytes[..bytes.len().min(64)]).next() == Some(Value::Text(b"PySolFC"))
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<DealDraft, ReadError> {
    let mut pickles = Pickles(bytes);
    let id = integer(pickles.nth(5))?;
    let &(_, game, rule) = GAMES.iter().find(|(known, ..)| *known == id).ok_or_else(|| {
        ReadError::new(format!(
            "this is a save of PySolFC's game {id}; those read are Spider (with 1, 2 or 4 suits, Relaxed or Open), \
             Big Spider, Spiderette, Will o' the Wisp, Simple Simon, Mrs. Mop, Scorpion and Calculation"
        ))
    })?;
    let plain = Program::Pysol.own_rules(Rules::new(game));
    let usual = rule.map_or(plain, |(key, value)| plain.with(key, value).expect("a rule of the game"));
    // The cards settle the suits. A rule of play may be overridden.
    let suits = rule.filter(|(key, _)| *key == "suits").map(|(key, value)| StatedRule::implied(key, value));
    let mut draft = DealDraft::new(Format::Pysol, options.full_size_variant(usual, suits)?);
    draft.title = pickles.next().and_then(deal_number).map(|number| format!("PySolFC deal {number}"));

    let suits = match rule {
        Some(("suits", "1")) => [Suit::Clubs; 4],
        Some(("suits", _)) => [Suit::Clubs, Suit::Clubs, Suit::Hearts, Suit::Hearts],
        _ => Suit::ALL,
    };
    // The generator's state.
    pickles.next();
    let stacks = stacks(&mut pickles, &draft.rules, suits)?;
    if pickles.last() != Some(Value::Text(b"EOF")) {
        return Err(damaged());
    }
    if draft.rules.has_waste_piles() {
        calculation(&stacks, &mut draft)
    } else {
        tableau(&stacks, &mut draft)?
    }
    // Relaxed Spider's own rule is no difference from Spider's.
    let usual = if id == 10 { draft.rules.with("deal-on-empty", "no").unwrap_or(draft.rules) } else { draft.rules };
    draft.notes.extend(Program::Pysol.rules_note(&usual));
    Ok(draft)
}

fn damaged() -> ReadError {
    ReadError::new("this saved game of PySolFC is cut short or damaged")
}

fn integer(value: Option<Value>) -> Result<i64, ReadError> {
    if let Some(Value::Integer(number)) = value { Ok(number) } else { Err(damaged()) }
}

/// Bit 1000 of the seed marks a Microsoft-style number, and bit 999 a deal that has no number.
fn deal_number(seed: Value) -> Option<String> {
    let low = |bytes: &[u8]| bytes.iter().take(16).rev().fold(0, |sum, &byte| sum << 8 | u128::from(byte));
    match seed {
        Value::Integer(number) => Some(number.to_string()),
        Value::LongDigits(digits) => str::from_utf8(digits).ok()?.parse::<u128>().ok().map(|n| n.to_string()),
        Value::LongBytes(bytes) if bytes.len() <= 16 => Some(low(bytes).to_string()),
        Value::LongBytes(bytes @ [.., 0, 1]) => Some(format!("ms{}", low(bytes))),
        _ => None,
    }
}

/// A card's id counts through the ranks, then the suits, then the decks. Each must come once.
fn stacks(pickles: &mut Pickles, rules: &Rules, suits: [Suit; 4]) -> Result<Vec<Stack>, ReadError> {
    let decks = rules.game().preset().decks;
    let wanted = 1 + 4 * decks + rules.columns() + usize::from(rules.has_waste_piles());
    let mut number = || integer(pickles.next()).and_then(|number| usize::try_from(number).map_err(|_| damaged()));
    if number()? != wanted {
        return Err(damaged());
    }
    let (mut stacks, mut is_placed) = (vec![Stack::new(); wanted], vec![false; 52 * decks]);
    for stack in &mut stacks {
        for _ in 0..number()? {
            let id = number()?;
            *is_placed.get_mut(id).filter(|is_placed| !**is_placed).ok_or_else(damaged)? = true;
            let rank = Rank::of(id as u32 % 13 + 1);
            let card = if rules.has_suits() { Card::new(rank, suits[id / 13 % 4]) } else { Card::suitless(rank) };
            stack.push((card, number()? != 0));
        }
    }
    if is_placed.contains(&false) { Err(damaged()) } else { Ok(stacks) }
}

/// The talon, the foundations and then the columns.
fn tableau(stacks: &[Stack], draft: &mut DealDraft) -> Result<(), ReadError> {
    draft.stock.push(stacks[0].iter().rev().map(|&(card, _)| Some(card)).collect());
    for stack in &stacks[stacks.len() - draft.rules.columns()..] {
        let mut column = Stretch::default();
        stack.iter().try_for_each(|&(card, face_up)| column.push(Some(card), !face_up)).map_err(|_| damaged())?;
        draft.columns.push(column);
    }
    Ok(())
}

/// The foundations, the piles, the talon, and the waste, which holds the stock's next card.
fn calculation(stacks: &[Stack], draft: &mut DealDraft) {
    let (foundations, rest) = stacks.split_at(4);
    let (piles, stock) = rest.split_at(4);
    draft.foundations = foundations.iter().map(|cards| cards.last().map_or(Rank::EMPTY, |top| top.0.rank())).collect();
    draft.columns = piles.iter().map(|pile| pile.iter().map(|&(card, _)| Some(card)).collect()).collect();
    draft.stock.push(stock.iter().flatten().rev().map(|&(card, _)| Some(card)).collect());
}
