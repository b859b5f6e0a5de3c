//! A deal that is being tapped in. It is checked by writing it as deal text, and reading that as the command would.

use std::iter::repeat_n;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use winnable::formats::NewGame;
use winnable::{Card, Deal, DealId, Position, Rank, ReadError, Rules, Slot};
use winnable_page::finished_suits;

use crate::game::Game;

/// `None` is a card that has not been seen, or not yet entered.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    rules: Rules,
    /// Every card of the game, with each copy, wherever it lies.
    deck: Vec<Card>,
    /// The next card first.
    stock: Vec<Option<Card>>,
    /// How many cards of the stock are dealt at a time, and how many it has at the start of a game.
    row: usize,
    longest_stock: usize,
    /// The top card of each. A king is a whole suit.
    foundations: Vec<Option<Card>>,
    columns: Vec<Column>,
}

#[derive(Serialize, Deserialize)]
struct Column {
    cards: Vec<Option<Card>>,
    down: usize,
}

/// Where a mistake is: a column, the stock or the foundations, and perhaps one card.
#[derive(Default, Serialize)]
struct Fault {
    message: String,
    column: Option<usize>,
    card: Option<String>,
}

impl Draft {
    /// The game's opening layout, with no card entered.
    pub fn blank(game: &NewGame) -> Draft {
        let mut draft = Draft::of(&game.shape().clone().into());
        let columns = draft.columns.iter_mut().flat_map(|column| &mut column.cards);
        draft.stock.iter_mut().chain(columns).for_each(|card| *card = None);
        draft
    }

    pub fn of(deal: &Deal) -> Draft {
        let (position, rules) = (deal.stand_in(), *deal.rules());
        let opening = DealId::from(1).deal(rules).ok();
        let column = |(column, pile): (usize, &winnable::Column)| Column {
            cards: (0..pile.cards.len()).map(|depth| deal.card(Slot::Column { column, depth })).collect(),
            down: pile.face_down,
        };
        let counting = position.foundations().iter().map(|&top| (top != Rank::EMPTY).then(|| Card::suitless(top)));
        let mut draft = Draft {
            rules,
            deck: cards_in(position),
            stock: (0..position.stock().len()).map(|index| deal.card(Slot::Stock(index))).collect(),
            row: if rules.draws_singly() { 1 } else { rules.columns() },
            longest_stock: opening.as_ref().map_or(0, |opening| opening.stock().len()).max(position.stock().len()),
            foundations: counting.chain(position.unfinished_foundations().into_iter().map(Some)).collect(),
            columns: position.columns().iter().enumerate().map(column).collect(),
        };
        draft.deck.extend(draft.on_foundations());
        if rules.has_suits() {
            for top in finished_suits(deal) {
                draft.foundations.push(Some(top));
                draft.deck.extend(suit_up_to(top));
            }
            draft.foundations.resize(draft.deck.len() / rules.ranks() as usize, None);
        }
        draft
    }

    /// The cards that are still to be placed, and the game or what is wrong with it.
    pub fn check(&self) -> Value {
        let laid = self.stock.iter().chain(self.columns.iter().flat_map(|column| &column.cards));
        let left = without(self.deck.clone(), laid.flatten().copied().chain(self.on_foundations()).collect());
        let surplus = self.cards_laid().saturating_sub(self.deck.len());
        match self.game() {
            Ok(game) => json!({"left": left, "surplus": surplus, "game": game}),
            Err(fault) => json!({"left": left, "surplus": surplus, "fault": fault}),
        }
    }

    fn cards_laid(&self) -> usize {
        let in_columns: usize = self.columns.iter().map(|column| column.cards.len()).sum();
        self.stock.len() + in_columns + self.on_foundations().count()
    }

    fn game(&self) -> Result<Game, Fault> {
        let noun = self.rules.column_noun();
        if let Some(index) = self.columns.iter().position(|it| it.cards.iter().skip(it.down).any(Option::is_none)) {
            let message = format!("{noun} {} has a face-up card that is not filled in", index + 1);
            return Err(Fault { message, column: Some(index), card: None });
        }
        let (found, wanted, stock) = (self.cards_laid(), self.deck.len(), self.stock.len());
        if found != wanted {
            let remedy = if found < wanted { "the foundations" } else { "the rows that were dealt" };
            let message = format!(
                "there are {found} cards, {stock} of them in the stock, where the game has {wanted}; check the {noun}s and {remedy}"
            );
            return Err(Fault { message, ..Fault::default() });
        }
        let lines = self.lines();
        let deal = lines.join("\n").parse().map_err(|ReadError { line, word, cause, .. }| Fault {
            message: cause.to_string(),
            column: line.and_then(|line| line.checked_sub(lines.len() - self.columns.len() + 1)),
            card: word,
        })?;
        Game::new(String::new(), &deal).map_err(|mistake| Fault { message: mistake.message, ..Fault::default() })
    }

    /// Deal text, with the columns last.
    fn lines(&self) -> Vec<String> {
        let name = |card: &Option<Card>| card.map_or(" ??".to_owned(), |card| format!(" {card}"));
        let is_whole = |top: &Card| top.suit().is_some() && top.rank().number() == self.rules.ranks();
        let (whole, begun): (Vec<_>, Vec<_>) =
            self.foundations.iter().partition(|top| top.as_ref().is_some_and(is_whole));
        // A counting foundation keeps its place when it is empty.
        let top = |top: &Option<Card>| match top {
            None if self.rules.has_suits() => String::new(),
            None => " -".to_owned(),
            top => name(top),
        };
        // Every rule is spelled out, so that the reader has no doubt of any.
        let setting = |key: &&str| format!(" {key}={}", self.rules.value(key).unwrap_or_default());
        let labelled = [
            ("game:", format!(" {}", self.rules.game())),
            ("rules:", self.rules.game().rule_keys().iter().map(setting).collect()),
            ("foundations:", begun.into_iter().map(top).collect()),
            (
                "discarded:",
                whole.into_iter().filter_map(|top| top.and_then(Card::suit)).map(|suit| format!(" {suit}")).collect(),
            ),
            ("stock:", self.stock.iter().map(name).collect()),
        ];
        let column = |(number, column): (usize, &Column)| {
            let downs = repeat_n(true, column.down).chain(std::iter::repeat(false));
            let cards = column.cards.iter().zip(downs).map(|(card, is_down)| match card {
                Some(card) if is_down => format!(" <{card}>"),
                _ => name(card),
            });
            format!("{number}:{}", cards.collect::<String>())
        };
        let headers = labelled.into_iter().filter(|(_, rest)| !rest.is_empty());
        headers.map(|(label, rest)| format!("{label} {rest}")).chain((1..).zip(&self.columns).map(column)).collect()
    }

    fn on_foundations(&self) -> impl Iterator<Item = Card> + use<> {
        let cards = |(index, top): (usize, &Option<Card>)| match *top {
            Some(top) if top.suit().is_none() => {
                let below = self.rules.foundation_ranks(index).map(Card::suitless).take_while(|&card| card != top);
                below.chain([top]).collect()
            }
            top => top.into_iter().flat_map(suit_up_to).collect::<Vec<_>>(),
        };
        self.foundations.iter().enumerate().flat_map(cards).collect::<Vec<_>>().into_iter()
    }
}

fn suit_up_to(top: Card) -> impl Iterator<Item = Card> {
    (1..=top.rank().number()).filter_map(move |number| Some(Card::new(Rank::new(number)?, top.suit()?)))
}

fn cards_in(position: &Position) -> Vec<Card> {
    position.stock().iter().chain(position.columns().iter().flat_map(|column| &column.cards)).copied().collect()
}

/// `cards`, less one copy for each in `taken`.
fn without(mut cards: Vec<Card>, taken: Vec<Card>) -> Vec<Card> {
    for card in taken {
        cards.iter().position(|&held| held == card).map(|index| cards.remove(index));
    }
    cards
}

#[cfg(test)]
mod tests {
    use winnable::{Options, solve};

    use super::*;

    #[test]
    fn every_position_of_a_win_comes_back_from_its_draft() {
        let mut options = Options::default();
        (options.threads, options.node_limit) = (1, Some(100_000));
        let variants = ["spider suits=2 discard=cards", "scorpion discard=manual"].map(|rules| rules.parse().unwrap());
        for rules in crate::opening::offered().map(Rules::new).chain(variants) {
            let mut position = DealId::from(2).deal(rules).unwrap();
            let deck = Draft::blank(&NewGame::new(rules).unwrap()).deck.len();
            for next in solve(&position, &options).unwrap().moves {
                let draft = Draft::of(&position.clone().into());
                let checked = draft.check();
                assert_eq!((&checked["left"], &checked["game"]["deal"]), (&json!([]), &json!(position)));
                assert_eq!(draft.deck.len(), deck);
                position.play(next).unwrap();
            }
        }
    }
}
