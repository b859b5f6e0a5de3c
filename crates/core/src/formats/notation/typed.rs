//! The words of one typed move: cards, places, or both, as in `[QC, 3H] -> KC  column 3 to 6  turns up 5H`.

use super::table::Heading;
use crate::cards::Card;
use crate::formats::read_card;
use crate::moves::Place;
use crate::rules::Rules;

const ARROWS: [&str; 7] = ["-->", "->", "=>", "→", "⟶", "➡", ">"];
const FILLERS: [&str; 9] = ["the", "a", "an", "move", "and", "row", "unseen", "card", "cards"];
const SUITS: [&str; 4] = ["clubs", "spades", "hearts", "diamonds"];

/// All that a typed move says. What it leaves out, the position has to settle.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Typed {
    /// The cards that move, or the first of them.
    pub(super) cards: Vec<Card>,
    pub(super) count: Option<u32>,
    pub(super) from: Option<Place>,
    pub(super) to: Option<Place>,
    /// The card that they go onto, with `None` for an empty column.
    pub(super) onto: Option<Option<Card>>,
    /// The row that is dealt, with `None` for `??`.
    pub(super) dealt: Vec<Option<Card>>,
    pub(super) turned_up: Vec<Card>,
}

/// One move of a text.
pub(super) struct Piece<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    /// For a row of a table: the same move in words, or what is wrong with the row.
    pub(super) row: Option<Result<String, String>>,
}

/// The moves of a text. A verdict above them, with all before it, is passed over.
pub(super) fn split(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let start = text.lines().position(|line| line.trim_start().starts_with("Verdict:")).map_or(0, |last| last + 1);
    let mut heading = None;
    (1..).zip(text.lines()).skip(start).flat_map(move |(line, whole)| {
        let content = whole.split('#').next().unwrap_or_default();
        let titles = Heading::of(content).inspect(|&titles| heading = Some(titles));
        let row =
            heading.or_else(|| Heading::implied_by(whole)).filter(|_| titles.is_none()).and_then(|it| it.words(whole));
        let typed = if titles.is_some() || row.is_some() { "" } else { content };
        let typed =
            typed.split(';').filter(|piece| piece.contains(|c: char| !c.is_whitespace() && !matches!(c, ',' | '"')));
        let row = row.map(|row| Piece { line, text: whole, row: Some(row) });
        row.into_iter().chain(typed.map(move |text| Piece { line, text, row: None }))
    })
}

impl Typed {
    pub(super) fn read(text: &str, rules: &Rules) -> Result<Typed, String> {
        let spaced =
            ARROWS.iter().fold(without_number(text)?.to_lowercase(), |text, arrow| text.replace(arrow, " to "));
        let spaced = spaced.replace('…', " ... ").replace('-', " to ");
        let words = spaced.split(|c: char| c.is_whitespace() || ",;[]():\"".contains(c));
        let words: Vec<&str> =
            words.map(|word| if word == "..." { word } else { word.trim_end_matches('.') }).collect();
        let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
        let effects = words.iter().position(|word| *word == "turns" || SUITS.contains(word)).unwrap_or(words.len());
        let mut reader = Reader { rules, words: &words[..effects], typed: Typed::default(), side: Side::Source };
        match reader.words {
            ["deal", ..] => reader.row()?,
            // From, to and count, as other solvers list their moves.
            [from, to, count] | ["move", from, to, count]
                if rules.has_suits() && [from, to, count].iter().all(|word| word.parse::<u32>().is_ok()) =>
            {
                reader.typed.count = count.parse().ok();
                reader.words = &reader.words[..reader.words.len() - 1];
                reader.cards_and_places()?;
            }
            _ => reader.cards_and_places()?,
        }
        reader.words = &words[effects..];
        reader.effects()?;
        Ok(reader.typed)
    }

    pub(super) fn may_be_from_stock(&self) -> bool {
        self.from.is_none_or(|from| from == Place::Stock)
    }
}

/// Drops the `12.` or `12)` in front. In `1:2>3` the first number may be a column, so that is refused.
fn without_number(text: &str) -> Result<&str, String> {
    let text = text.trim_start();
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let Some(rest) = after.strip_prefix(['.', ')', ':']).filter(|_| after.len() < text.len()) else { return Ok(text) };
    if !after.starts_with(')') && rest.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(
            "the first number could count the moves, or be a column and the second a place in it; put a space \
                    after a move's number, or write a move such as \"column 1 to 3 (2 cards)\""
                .to_owned(),
        );
    }
    Ok(rest)
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Source,
    /// After an arrow, until the target is named.
    Target,
    /// After `from`.
    Origin,
}

struct Reader<'a> {
    rules: &'a Rules,
    words: &'a [&'a str],
    typed: Typed,
    side: Side,
}

impl<'a> Reader<'a> {
    fn take(&mut self) -> Option<&'a str> {
        self.words.split_off_first().copied()
    }

    fn card(&self, word: &str) -> Result<Card, String> {
        read_card(word, self.rules).map_err(|error| match word.chars().count() {
            0..=3 => error.to_string(),
            _ => "this is not a move; write one such as \"QC -> KC\", \"column 3 to 6\" or \"deal\"".to_owned(),
        })
    }

    fn row(&mut self) -> Result<(), String> {
        (self.typed.from, self.typed.to) = (Some(Place::Stock), Some(Place::Tableau));
        self.take();
        while let Some(word) = self.take() {
            match word {
                "??" => self.typed.dealt.push(None),
                "from" | "stock" => {}
                _ if FILLERS.contains(&word) || self.words.first() == Some(&"cards") => {}
                "to" => return Err(several_moves()),
                _ => self.typed.dealt.push(Some(self.card(word)?)),
            }
        }
        Ok(())
    }

    fn cards_and_places(&mut self) -> Result<(), String> {
        let mut is_abridged = false;
        while let Some(word) = self.take() {
            let counted = word.parse().ok().filter(|_| matches!(self.words.first(), Some(&"cards" | &"card")));
            if let Some(count) = counted {
                once(&mut self.typed.count, count)?;
            } else if let Some(place) = self.place(word)? {
                self.set_place(place)?;
            } else {
                match word {
                    "to" | "onto" | "on" => self.side = Side::Target,
                    "from" => self.side = Side::Origin,
                    "..." => is_abridged = true,
                    "empty" if matches!(self.words, ["column", _]) => {}
                    "empty" | "space" => {
                        self.words = self.words.strip_prefix(&["column"]).unwrap_or(self.words);
                        self.set_onto(None)?;
                    }
                    _ if FILLERS.contains(&word) && (word != "a" || self.rules.has_suits()) => {}
                    _ if self.side == Side::Target => self.set_onto(Some(self.card(word)?))?,
                    _ if self.typed.onto.is_some() || self.typed.to.is_some() => return Err(several_moves()),
                    _ if is_abridged => drop(self.card(word)?),
                    _ => self.typed.cards.push(self.card(word)?),
                }
            }
        }
        if self.side != Side::Source || self.typed == Typed::default() {
            return Err("this move is not complete".to_owned());
        }
        if self.typed.cards.len() > 1 && !is_abridged {
            once(&mut self.typed.count, self.typed.cards.len() as u32)?;
        }
        Ok(())
    }

    /// `c3` is a column, never a club. A bare number is a column, except in Calculation, where it is a card.
    fn place(&mut self, word: &str) -> Result<Option<Place>, String> {
        let index = |word: &str| word.parse::<u32>().ok()?.checked_sub(1);
        let place = match word {
            "column" | "col" | "pile" => Place::Column,
            "foundation" if self.rules.has_counting_foundations() => Place::Foundation,
            _ if self.rules.has_suits() && index(word).is_some() => return Ok(index(word).map(Place::Column)),
            _ => return Ok(word.parse().ok().or(word.strip_prefix('p').and_then(index).map(Place::Column))),
        };
        match self.words.first().copied().and_then(index) {
            Some(number) => Ok(self.take().map(|_| place(number))),
            None => Err(format!("{word:?} needs its number, from 1")),
        }
    }

    fn set_place(&mut self, place: Place) -> Result<(), String> {
        // With no arrow, as in `c3 c6`, the second place is the target.
        let is_target = self.side == Side::Target || (self.side == Side::Source && self.typed.from.is_some());
        self.side = Side::Source;
        let field = if is_target { &mut self.typed.to } else { &mut self.typed.from };
        field.replace(place).map_or(Ok(()), |_| Err(several_moves()))
    }

    fn set_onto(&mut self, card: Option<Card>) -> Result<(), String> {
        if self.rules.has_waste_piles() {
            return Err("say which pile or foundation, as in \"7 -> pile 2\" or \"7 -> foundation 1\"".to_owned());
        }
        self.side = Side::Source;
        self.typed.onto.replace(card).map_or(Ok(()), |_| Err(several_moves()))
    }

    fn effects(&mut self) -> Result<(), String> {
        while let Some(word) = self.take() {
            match word {
                "turns" | "up" | "leave" | "more" => {}
                _ if FILLERS.contains(&word) || SUITS.contains(&word) || self.words.first() == Some(&"more") => {}
                "to" => return Err(several_moves()),
                _ => self.typed.turned_up.push(self.card(word)?),
            }
        }
        Ok(())
    }
}

fn once(count: &mut Option<u32>, number: u32) -> Result<(), String> {
    match count.replace(number) {
        Some(other) if other != number => Err(format!("this names both {other} cards and {number}")),
        _ => Ok(()),
    }
}

fn several_moves() -> String {
    "this reads as more than one move; put each on its own line, or a ; between them".to_owned()
}
