//! The cards of one line, with the marks that turn them face down.

use super::card::{card, card_or_rank};
use super::lines::{is_separator, words};
use super::unseen::{Convention, stock_count};
use crate::cards::{Card, Rank};
use crate::formats::ReadError;
use crate::formats::deck::MAX_DECK;
use crate::formats::draft::{Mark, Stretch};
use crate::formats::new_game::TO_FILL_IN;
use crate::formats::room::Room;
use crate::position::Position;
use crate::rules::Rules;

const OPENERS: [char; 3] = ['<', '(', '['];
const CLOSERS: [char; 3] = ['>', ')', ']'];

/// Reads the rows of one file.
#[derive(Clone)]
pub(in crate::formats) struct RowReader {
    rules: Rules,
    /// How many more cards there may be: `??*50` and `KS..AS` take more memory than text.
    cards_left: usize,
    room: Room,
    convention: Convention,
    /// Whether some column has a `|` between its face-down and its face-up cards.
    has_divider: bool,
    /// A line such as `| 7H 5D`, which is clear only in a file that has dividers.
    leading_bar: Option<usize>,
    /// A line such as `|7H 5D`, which is clear only in a file that has none.
    leading_fixed_bar: Option<usize>,
}

/// What has been met so far on a line.
#[derive(Default)]
struct Bracketing {
    /// The bracket that is awaited, and the number of cards before its opener.
    bracket: Option<(char, usize)>,
    /// A `|` is fixed to the front of the next word.
    barred: bool,
    any_barred: bool,
    divided: bool,
}

impl RowReader {
    pub(in crate::formats) fn new(rules: Rules) -> RowReader {
        let (convention, has_divider, leading_bar, leading_fixed_bar) = Default::default();
        let (cards_left, room) = (Position::MAX_CARDS, Room::ANY);
        RowReader { rules, cards_left, room, convention, has_divider, leading_bar, leading_fixed_bar }
    }

    pub(in crate::formats) fn within(self, room: Room) -> RowReader {
        RowReader { room, ..self }
    }

    pub(super) fn by(self, convention: Convention) -> RowReader {
        RowReader { convention, ..self }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn room(&mut self) -> &mut Room {
        &mut self.room
    }

    pub(super) fn takes_for_unseen(&self, dash: &str) -> bool {
        self.convention.dash == Some(dash)
    }

    pub(super) fn is_readable(word: &str, rules: &Rules) -> bool {
        RowReader::new(*rules).spelled(word).is_ok()
    }

    /// A stock of one line, which may be a number of unseen cards.
    pub(super) fn whole_stock(&mut self, line: usize, text: &str) -> Result<Stretch, ReadError> {
        match stock_count(text).filter(|_| self.convention.counts_stock) {
            Some(0) => self.stock(line, ""),
            Some(count) => {
                let row = self.stock(line, &format!("??*{count}"))?;
                Ok(Stretch { marks: vec![Mark::new(text, false); count], ..row })
            }
            None => self.stock(line, text).map_err(|error| {
                let mut words = words(text);
                let is_count = words.next().is_some_and(|first| first.parse::<u32>().is_ok())
                    && words.next().is_some_and(|noun| noun.len() > 2 && noun.chars().all(char::is_alphabetic));
                let cause = "write the stock's cards, or just how many cards are unseen, as in \"stock: 50\"";
                if is_count { ReadError::about(text, cause).at(line) } else { error }
            }),
        }
    }

    pub(in crate::formats) fn column(&mut self, line: usize, text: &str) -> Result<Stretch, ReadError> {
        self.row(line, text, true).map_err(|error| error.at(line))
    }

    /// Cards of the stock, where face-down marks mean nothing.
    pub(in crate::formats) fn stock(&mut self, line: usize, text: &str) -> Result<Stretch, ReadError> {
        self.row(line, text, false).map_err(|error| error.at(line))
    }

    pub(in crate::formats) fn finish(self) -> Result<(), ReadError> {
        let cause = "this could turn the next card face down, or none; write <7H> for a face-down card";
        let unclear = if self.has_divider { self.leading_fixed_bar } else { self.leading_bar };
        unclear.map_or(Ok(()), |line| Err(ReadError::unclear(cause).of_word("|").at(line)))
    }

    fn row(&mut self, line: usize, text: &str, is_column: bool) -> Result<Stretch, ReadError> {
        let (mut row, mut marks) = (Stretch { line: Some(line), ..Stretch::default() }, Bracketing::default());
        let (mut rest, mut after_word) = (text, false);
        while let Some(next) = rest.chars().next() {
            let length = rest.find(ends_word).unwrap_or(rest.len());
            let (word, tail) = rest.split_at(if length == 0 { next.len_utf8() } else { length });
            if length > 0 {
                let face_down = std::mem::take(&mut marks.barred) || marks.bracket.is_some();
                self.add(word, is_column.then_some(face_down), &mut row)?;
            } else if next == '|' && is_column {
                let before_word = tail.starts_with(|c| !ends_word(c));
                self.bar(before_word && (!after_word || marks.any_barred), &mut marks, &mut row)?;
            } else if !is_separator(next) {
                bracket(next, &mut marks, &row, is_column && tail.chars().all(is_separator))?;
            }
            (rest, after_word) = (tail, length > 0 || CLOSERS.contains(&next));
        }
        if let Some((closer, _)) = marks.bracket {
            return Err(ReadError::new(format!("a bracket is not closed: {closer:?} is missing")));
        }
        if marks.divided && row.face_down == 0 && row.cards.len() > 1 {
            self.leading_bar.get_or_insert(line);
        } else if marks.any_barred && row.face_down == 1 && row.cards.len() > 1 {
            self.leading_fixed_bar.get_or_insert(line);
        }
        Ok(row)
    }

    /// A `|` either marks the card that it is fixed to, or divides the face-down cards from the others.
    fn bar(&mut self, is_fixed: bool, marks: &mut Bracketing, row: &mut Stretch) -> Result<(), ReadError> {
        if marks.divided || (marks.any_barred && !is_fixed) {
            let cause = "it is not clear which cards are face down; write |7H |3S 5D, or 7H 3S | 5D";
            return Err(ReadError::unclear(cause).of_word("|"));
        }
        if is_fixed {
            (marks.barred, marks.any_barred) = (true, true);
        } else {
            marks.divided = true;
            row.face_down = row.cards.len();
            self.has_divider |= row.face_down > 0;
        }
        Ok(())
    }

    /// `face_down` is `None` in the stock.
    fn add(&mut self, word: &str, face_down: Option<bool>, row: &mut Stretch) -> Result<(), ReadError> {
        let (cards, crossed) = self.spelled(word)?;
        let Spelled { first, count } = cards;
        let too_many = || ReadError::about(word, format!("there are more than {} cards", Position::MAX_CARDS));
        self.cards_left = self.cards_left.checked_sub(count).ok_or_else(too_many)?;
        self.room.take(count, Room::CARD)?;
        if Position::MAX_CARDS - self.cards_left <= MAX_DECK {
            let needs_brackets = face_down == Some(false) && (crossed || first.is_none());
            row.marks.extend(std::iter::repeat_n(Mark::new(word, needs_brackets), count));
        }
        for index in 0..count as u32 {
            let card = first.map(|first| lower(first, index));
            match face_down {
                Some(face_down) => row.push(card, face_down || crossed).map_err(|why| ReadError::about(word, why))?,
                None => row.cards.push(card),
            }
        }
        Ok(())
    }

    /// The cards that a word stands for, and whether an `x` or a `-` turns them face down.
    fn spelled(&self, word: &str) -> Result<(Spelled, bool), ReadError> {
        let single = |first| Spelled { first, count: 1 };
        if let Some(count) = self.convention.unseen_in(word) {
            let refusal =
                || ReadError::about(word, format!("write a number of unseen cards, from 1 to {MAX_DECK}, as ??*50"));
            return (1..=MAX_DECK)
                .contains(&count)
                .then_some((Spelled { first: None, count }, false))
                .ok_or_else(refusal);
        }
        match word.as_bytes() {
            _ if word == TO_FILL_IN => Err(ReadError::about(word, "write here the card that lies face up, such as 7H")),
            b"-" | b"--" | b"empty" | b"Empty" | b"EMPTY" => Ok((Spelled { first: None, count: 0 }, false)),
            b"x" | b"X" => Err(ReadError::about(word, "write ?? for an unseen card, or x7H for a face-down one")),
            [b'x' | b'X' | b'-', ..] => {
                let card = self.card(&word[1..]).map_err(|error| error.of_word(word))?;
                Ok((single(Some(card)), true))
            }
            bytes if bytes.contains(&b'.') => Ok((self.run(word)?, false)),
            _ => Ok((single(Some(self.card(word)?)), false)),
        }
    }

    /// With one suit, a card needs no letter for it. The draft gives it that suit.
    fn card(&self, word: &str) -> Result<Card, ReadError> {
        if self.rules.suits() == 1 { card_or_rank(word, &self.rules) } else { card(word, &self.rules) }
    }

    fn run(&self, word: &str) -> Result<Spelled, ReadError> {
        let Some((high, low)) = word.split_once("..") else {
            return self.card(word).map(|card| Spelled { first: Some(card), count: 1 });
        };
        let refusal = || ReadError::about(word, "a run goes down in one suit, such as KS..6S");
        let (high, low) = self.card(high).ok().zip(self.card(low).ok()).ok_or_else(refusal)?;
        if !self.rules.has_suits() || high.suit() != low.suit() || high.rank() <= low.rank() {
            return Err(refusal());
        }
        Ok(Spelled { first: Some(high), count: (high.rank().number() - low.rank().number() + 1) as usize })
    }
}

/// A run down from `first`, or so many unseen cards.
struct Spelled {
    first: Option<Card>,
    count: usize,
}

fn lower(card: Card, by: u32) -> Card {
    let rank = Rank::of(card.rank().number() - by);
    card.suit().map_or(Card::suitless(rank), |suit| Card::new(rank, suit))
}

pub(super) fn ends_word(c: char) -> bool {
    is_separator(c) || matches!(c, '|' | '<' | '>' | '(' | ')' | '[' | ']')
}

fn bracket(symbol: char, marks: &mut Bracketing, row: &Stretch, ends_column: bool) -> Result<(), ReadError> {
    let refuse = |cause| Err(ReadError::about(&symbol.to_string(), cause));
    if let Some(kind) = OPENERS.iter().position(|&opener| opener == symbol) {
        if marks.bracket.replace((CLOSERS[kind], row.cards.len())).is_some() {
            return refuse("a bracket opens inside another");
        }
    } else if CLOSERS.contains(&symbol) {
        match marks.bracket.take() {
            Some((closer, 0)) if closer == symbol && ends_column && row.cards.len() > 1 => {
                return refuse(
                    "brackets round a whole column could be a list, or mean face down; leave the last card out of them",
                );
            }
            Some((closer, _)) if closer == symbol => {}
            _ => return refuse("this bracket closes none"),
        }
    }
    Ok(())
}
