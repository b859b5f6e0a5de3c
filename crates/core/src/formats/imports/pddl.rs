//! The Spider problems of the International Planning Competition of 2018, in PDDL.
//!
//! A card is named as `card-d0-s3-v1`, by its deck, suit and value, each from 0. The cards are placed by the facts of the initial
//! state. The facts that give the rules and the goal must be those that the names imply, or it is another game.

use std::collections::{BTreeMap, BTreeSet};

use crate::cards::{Card, Rank, Suit};
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::options::StatedRule;
use crate::formats::room::Room;
use crate::formats::{Format, ReadError, ReadOptions};
use crate::rules::{Game, Rules};

const SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];

/// What follows an opening bracket as far as the next bracket, and the line that it starts on.
type Atom<'a> = (usize, Vec<&'a str>);

fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.split(';').next().unwrap_or_default())
}

pub(super) fn is_problem(text: &str) -> bool {
    let first = uncommented(text).flat_map(str::chars).filter(|c| !c.is_whitespace()).take(7);
    first.collect::<String>().eq_ignore_ascii_case("(define")
}

fn atoms(text: &str) -> Result<Vec<Atom<'_>>, ReadError> {
    let (mut atoms, mut depth, mut is_open) = (Vec::<Atom<'_>>::new(), 0, false);
    for (line, content) in (1..).zip(uncommented(text)) {
        for part in content.split_inclusive(['(', ')']) {
            let words = part.trim_end_matches(['(', ')']).split_whitespace();
            atoms.last_mut().filter(|_| is_open).into_iter().for_each(|(_, all)| all.extend(words.clone()));
            if part.ends_with('(') {
                atoms.push((line, Vec::new()));
                (depth, is_open) = (depth + 1, true);
            } else if part.ends_with(')') {
                (depth, is_open) = (depth - 1, false);
            }
        }
    }
    if depth == 0 { Ok(atoms) } else { Err(ReadError::new("the brackets of this PDDL do not match; is it cut short?")) }
}

fn card(name: &str, line: usize) -> Result<Card, ReadError> {
    let read = || {
        let (suit, value) = name.strip_prefix("card-d")?.split_once("-s")?.1.split_once("-v")?;
        Some(Card::new(
            Rank::new(value.parse::<u32>().ok()?.checked_add(1)?)?,
            *SUITS.get(suit.parse::<usize>().ok()?)?,
        ))
    };
    read().ok_or_else(|| ReadError::about(name, "a card is named as card-d0-s3-v12, with a suit from 0 to 3").at(line))
}

/// The facts of the initial state, by their predicates.
struct Facts<'a>(&'a [Atom<'a>]);

impl<'a> Facts<'a> {
    fn of<const N: usize>(&self, predicate: &'static str) -> impl Iterator<Item = (usize, [&'a str; N])> + use<'a, N> {
        let named = self.0.iter().filter(move |(_, words)| words.first() == Some(&predicate));
        named.filter_map(|(line, words)| Some((*line, words[1..].try_into().ok()?)))
    }

    /// The facts of a predicate must be so many, and each must hold of its cards.
    fn check<const N: usize>(
        &self,
        predicate: &'static str,
        count: usize,
        holds: impl Fn([Card; N]) -> bool,
    ) -> Result<(), ReadError> {
        let mut found = BTreeSet::new();
        for (line, names) in self.of::<N>(predicate) {
            let cards: Vec<Card> = names.iter().map(|name| card(name, line)).collect::<Result<_, _>>()?;
            if !holds(std::array::from_fn(|index| cards[index])) {
                return Err(ReadError::about(predicate, "this does not hold in Spider").at(line));
            }
            found.insert(names);
        }
        let cause = format!("Spider with these cards has {count} such facts, not {}", found.len());
        if found.len() == count { Ok(()) } else { Err(ReadError::about(predicate, cause)) }
    }
}

pub(super) fn read(text: &str, options: &ReadOptions, mut room: Room) -> Result<DealDraft, ReadError> {
    room.take(text.len() + text.matches('(').count() * 64 + text.split_whitespace().count() * 32, 2)?;
    let text = text.to_ascii_lowercase();
    let atoms = atoms(&text)?;
    let section = |name| atoms.iter().position(|(_, words)| words.first() == Some(&name));
    let is_spider = atoms.iter().any(|(_, words)| words[..] == [":domain", "spider"]);
    let (Some(init), Some(goal), true) = (section(":init"), section(":goal"), is_spider) else {
        return Err(ReadError::new("this PDDL is no problem of the domain spider, with an :init and a :goal"));
    };
    let (facts, goal) = (Facts(&atoms[init..goal.max(init)]), Facts(&atoms[goal..]));
    let (columns, stock) = lay_out(&facts)?;
    let cards: Vec<Card> = columns.iter().chain(&stock).flat_map(|row| row.cards.iter().flatten().copied()).collect();
    let ranks = cards.iter().map(|card| card.rank().number()).max().unwrap_or(1);
    let suits = cards.iter().map(|card| card.suit()).collect::<BTreeSet<_>>().len();

    let mut copies = BTreeMap::<_, usize>::new();
    cards.iter().for_each(|card| *copies.entry(card.suit()).or_default() += usize::from(card.rank().number() == 1));
    let (all, links) = (copies.values().sum::<usize>(), ranks as usize - 1);
    let in_suit = copies.values().map(|copies| copies * copies).sum::<usize>();
    facts.check("can-continue-group", links * in_suit, |[card, next]| card.is_just_below(next))?;
    facts.check("can-be-placed-on", links * all * all, |[card, next]| {
        card.rank().number() + 1 == next.rank().number()
    })?;
    facts.check("is-ace", all, |[card]| card.rank().number() == 1)?;
    facts.check("is-king", all, |[card]| card.rank().number() == ranks)?;
    if goal
        .of("on")
        .filter(|&(_, [_, place])| place == "discard")
        .map(|(_, [name, _])| name)
        .collect::<BTreeSet<_>>()
        .len()
        != cards.len()
    {
        return Err(ReadError::new(format!("the goal is not to discard all {} cards", cards.len())));
    }

    options.game_given(Some(Game::Spider))?;
    let size = [("ranks", ranks as usize), ("columns", columns.len()), ("suits", suits.max(1))];
    let usual = Rules::new(Game::Spider).with("discard", "manual").expect("a rule of the game");
    let rules = options.rules_given(usual, &size.map(|(key, value)| StatedRule::implied(key, value)))?;
    let mut draft = DealDraft::new(Format::Pddl, rules);
    (draft.columns, draft.stock) = (columns, stock);
    Ok(draft)
}

/// The columns, and the rows of the stock.
fn lay_out(facts: &Facts<'_>) -> Result<(Vec<Stretch>, Vec<Stretch>), ReadError> {
    let mut covers = BTreeMap::new();
    for (line, [name, place]) in facts.of("on") {
        if covers.insert(place, (line, name)).is_some_and(|(_, other)| other != name) {
            return Err(ReadError::about(place, "two cards lie on this").at(line));
        }
    }
    let piles =
        facts.of("part-of-tableau").filter(|(_, [part, pile])| part == pile).map(|(_, [pile, _])| (pile.len(), pile));
    let piles: BTreeSet<_> = piles.collect();
    let mut columns = vec![Stretch::default(); piles.len()];
    for (column, &(_, mut place)) in columns.iter_mut().zip(&piles) {
        while let Some((line, name)) = covers.remove(place) {
            column.cards.push(Some(card(name, line)?));
            (column.line, place) = (Some(line), name);
        }
    }
    let to_deal = facts.of("to-deal").map(|(line, [name, pile, row, _])| ((row, pile), (line, name)));
    let (mut to_deal, mut stock): (BTreeMap<_, _>, _) = (to_deal.collect(), Vec::new());
    let mut next: BTreeMap<_, _> = facts.of("next-deal").map(|(_, [row, next])| (row, next)).collect();
    let mut current = facts.of("current-deal").next().map(|(_, [row])| row);
    while let Some((row, following)) = current.and_then(|row| next.remove_entry(row)) {
        let dealt = |&(_, pile): &(usize, _)| match to_deal.remove(&(row, pile)) {
            Some((line, name)) => card(name, line).map(Some),
            None => Err(ReadError::about(row, format!("this row has no card for {pile}"))),
        };
        stock.push(piles.iter().map(dealt).collect::<Result<_, _>>()?);
        current = Some(following);
    }
    Ok((columns, stock))
}
