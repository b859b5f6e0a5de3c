//! Asks for cards and reads the replies: in words, or in lines of JSON.

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};
use winnable::formats::{NewGame, read_card};
use winnable::{Card, Deal, NotRevealed, Rules, Slot};

use crate::cli::exit::Failure;
use crate::cli::show::board;
use crate::cli::system::{signals, terminal};

const LONGEST_ANSWER: u64 = 64 << 10;

const HELP: &str = "
  7H, or 7H KD 2S ...   the cards that are asked for, or the first few of them
  back                  take back your last answer
  rename 7H 7S          mend a card that has the wrong name, however long ago it was named
  did MOVES             say what you played in place of the moves last listed, such as: did 8S -> 9S; deal
  start                 with undo, go on from the start of the deal
  board                 show the cards as they lie
  quit                  stop for now
";

/// What a player says to a question.
pub enum Reply {
    /// At least one, and no more than were asked for.
    Cards(Vec<Card>),
    Back,
    /// Moves, made in place of those that were given.
    Did(String),
    /// The old name, the new one, and which of several copies it is, from 1.
    Rename(Card, Card, Option<usize>),
    Start,
    Quit,
}

pub struct Voice {
    pub is_json: bool,
}

impl Voice {
    pub fn say(
        &self,
        object: Option<Value>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match object {
            _ if !self.is_json => terminal::print(write),
            Some(mut object) => {
                object["format"] = json!(1);
                terminal::print_json(&object)
            }
            None => Ok(()),
        }
    }

    /// Asks until it has a reply. The slots are those of the deal as it began, and `now` is what `board` shows.
    pub fn ask(&self, rules: &Rules, slots: &[Slot], now: Option<&Deal>) -> Result<Reply, Failure> {
        loop {
            self.question(rules, slots, now.is_none())?;
            let Some(line) = read_line()? else { return Ok(Reply::Quit) };
            let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            match (&*word.to_ascii_lowercase(), now) {
                ("quit" | "exit", _) => return Ok(Reply::Quit),
                ("back" | "undo", _) => return Ok(Reply::Back),
                ("help" | "?", _) => self.say(None, |out| writeln!(out, "{HELP}"))?,
                ("board" | "did" | "rename" | "start", None) => terminal::error("the game has not begun"),
                ("board", Some(now)) => self.say(None, |out| writeln!(out).and(board::write(out, now, &[])))?,
                ("did", _) => return Ok(Reply::Did(rest.to_owned())),
                ("start", _) => return Ok(Reply::Start),
                ("rename", _) => match renaming(rest, rules) {
                    Ok(reply) => return Ok(reply),
                    Err(why) => terminal::error(why),
                },
                _ => match cards(&line, rules, slots.len()) {
                    Ok(cards) if cards.is_empty() => {}
                    Ok(cards) => return Ok(Reply::Cards(cards)),
                    Err(why) => terminal::error(format!("{why}; type help for what you can say")),
                },
            }
        }
    }

    /// Asks for the face-up cards of a new game. `None` if the player quits.
    pub fn opening(&self, game: &NewGame, answers: &mut Vec<Vec<Card>>) -> Result<Option<Deal>, Failure> {
        let rules = *game.shape().rules();
        let slots: Vec<Slot> = game.face_up().collect();
        loop {
            let cards = answers.concat();
            let Some(&next) = slots.get(cards.len()) else {
                match game.with(&cards) {
                    Ok(deal) => return Ok(Some(deal)),
                    Err(why) if answers.pop().is_none() => return Err(Failure::input(why)),
                    Err(why) => {
                        terminal::error(format!("{why}; give your last answer again, or type back for the one before"))
                    }
                }
                continue;
            };
            // A person is asked a column at a time, unless each has one card.
            let column = |slot: &Slot| if let Slot::Column { column, .. } = slot { *column } else { 0 };
            let is_asked =
                |slot: &&Slot| self.is_json || slots.len() <= rules.columns() || column(slot) == column(&next);
            match self.ask(
                &rules,
                &slots[cards.len()..].iter().take_while(is_asked).copied().collect::<Vec<_>>(),
                None,
            )? {
                Reply::Cards(cards) => answers.push(cards),
                Reply::Quit => return Ok(None),
                _ => drop(answers.pop()),
            }
        }
    }

    fn question(&self, rules: &Rules, slots: &[Slot], is_opening: bool) -> Result<(), Failure> {
        let place = |slot: &Slot| match *slot {
            Slot::Stock(index) => json!({"stock": index + 1}),
            Slot::Column { column, depth } => json!({"column": column + 1, "depth": depth + 1}),
        };
        let column = |slot: &Slot| match *slot {
            Slot::Stock(index) => (index % rules.columns() + 1).to_string(),
            Slot::Column { column, .. } => (column + 1).to_string(),
        };
        let columns = slots.iter().map(column).collect::<Vec<_>>().join(", ");
        self.say(Some(json!({"ask": slots.iter().map(place).collect::<Vec<_>>()})), |out| match slots {
            [] => write!(out, "Type rename or back if a card was mistyped, or quit. "),
            _ if rules.draws_singly() => write!(out, "What is the next card of the stock? "),
            [_] if is_opening => write!(out, "Which card is face up in column {columns}? "),
            [first, .., last] if is_opening && column(first) == column(last) => {
                write!(out, "Which {} cards are face up in column {}, the open one last? ", slots.len(), column(first))
            }
            _ if is_opening => write!(out, "Which cards are face up in columns {columns}? "),
            [Slot::Column { .. }] => write!(out, "Which card turned up in column {columns}? "),
            [_] => write!(out, "Which card was dealt to column {columns}? "),
            _ => write!(out, "Which cards were dealt to columns {columns}? "),
        })
    }
}

/// `None` at the end of the input, or on a signal.
fn read_line() -> Result<Option<String>, Failure> {
    let mut bytes = Vec::new();
    let read = signals::while_idle(|| match signals::received() {
        Some(_) => Ok(0),
        None => io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut bytes),
    });
    let length = read.map_err(|error| Failure::other(format!("cannot read the answer: {error}")))?;
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

fn cards(line: &str, rules: &Rules, most: usize) -> Result<Vec<Card>, String> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let cards: Vec<Card> =
        words.map(|word| read_card(word, rules).map_err(|error| error.to_string())).collect::<Result<_, _>>()?;
    match cards.len() {
        count if count > most => Err(format!("that is {count} cards, but the question is about {most}")),
        _ => Ok(cards),
    }
}

fn renaming(words: &str, rules: &Rules) -> Result<Reply, String> {
    let usage = || "give the wrong name and then the right one, as in: rename 7H 7S".to_owned();
    let card = |word| read_card(word, rules).map_err(|error| error.to_string());
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        [old, new] => Ok(Reply::Rename(card(old)?, card(new)?, None)),
        [old, new, copy] => Ok(Reply::Rename(card(old)?, card(new)?, Some(copy.parse().map_err(|_| usage())?))),
        _ => Err(usage()),
    }
}

/// Why an answer cannot be right.
pub fn refusal(why: NotRevealed, deal: &Deal) -> String {
    match (why, deal) {
        (NotRevealed::NotInPool(_), Deal::Partial(partial)) => {
            let names: Vec<_> = partial.pool().iter().map(Card::to_string).collect();
            format!("{why}, which are {}; if you see it, an earlier card is wrong: rename mends it", names.join(" "))
        }
        _ => why.to_string(),
    }
}
