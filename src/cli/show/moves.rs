//! Tells moves by their cards and columns, in words that `--played` reads back.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anstyle::Style;
use winnable::{Card, Deal, Event, Move, NotPlayed, Place, Slot, Suit};

use super::board::style_of;
use crate::cli::system::terminal::styled;

/// Longer lists, which only generalised games have, are abridged.
const MOST_CARDS_NAMED: usize = 52;
const MOST_EFFECTS_NAMED: usize = 8;
/// Where the parts of a line start, unless those before them are too long.
const ROUTE_AT: usize = 26;
const EFFECTS_AT: usize = 44;

/// Follows a game, and tells each move. A move that shows an unseen card must be the last.
struct Narrator {
    deal: Deal,
}

/// A move in words.
#[derive(Default)]
pub struct Told {
    /// `[QC, 3H, 7H] → KC`
    action: String,
    /// `column 3 to 6`
    route: String,
    /// `turns up 5H, the clubs leave`
    effects: String,
}

impl Narrator {
    /// The move must be legal.
    fn tell(&mut self, played: Move) -> Told {
        let (action, route) = if played == Move::DEAL { (self.row(), String::new()) } else { self.shift(played) };
        let effects = match self.deal.play(played) {
            Ok(events) => self.effects(&events),
            Err(NotPlayed::TurnsUp(Slot::Stock(_))) => String::new(),
            Err(NotPlayed::TurnsUp(_)) => "turns up an unseen card".to_owned(),
            Err(why) => panic!("only legal moves are told: {why}"),
        };
        Told { action, route, effects }
    }

    fn name_in_stock(&self, index: usize) -> String {
        self.deal.card(Slot::Stock(index)).map_or_else(|| "??".to_owned(), name)
    }

    fn row(&self) -> String {
        match self.deal.stand_in().stock().len().min(self.deal.rules().columns()) {
            count if count > MOST_CARDS_NAMED => format!("deal {count} cards"),
            count => (0..count).fold("deal".to_owned(), |row, index| row + " " + &self.name_in_stock(index)),
        }
    }

    fn shift(&self, played: Move) -> (String, String) {
        let (position, noun) = (self.deal.stand_in(), self.deal.rules().column_noun());
        let (cards, origin) = match played.from {
            Place::Column(index) => {
                let cards = &position.columns()[index as usize].cards;
                (self.group(&cards[cards.len() - played.count as usize..]), format!("{noun} {}", index + 1))
            }
            Place::Foundation(index) => {
                (position.foundations()[index as usize].to_string(), format!("foundation {}", index + 1))
            }
            _ => (self.name_in_stock(0), "the stock".to_owned()),
        };
        let target = match played.to {
            Place::Column(index) if !position.rules().has_waste_piles() => {
                let top = position.columns()[index as usize].top();
                let target = top.map_or_else(|| "empty column".to_owned(), name);
                return (format!("{cards} → {target}"), format!("{origin} to {}", index + 1));
            }
            Place::Column(index) => format!("pile {}", index + 1),
            Place::Foundation(index) => format!("foundation {}", index + 1),
            other => other.to_string(),
        };
        (format!("{cards} → {target}"), format!("from {origin}"))
    }

    fn group(&self, cards: &[Card]) -> String {
        match *cards {
            [card] => name(card),
            [first, .., last] if cards.len() > MOST_CARDS_NAMED => {
                format!("[{}, ..., {}] ({} cards)", name(first), name(last), cards.len())
            }
            _ => format!("[{}]", cards.iter().map(|&card| name(card)).collect::<Vec<_>>().join(", ")),
        }
    }

    fn effects(&self, events: &[Event]) -> String {
        let tell = |event: &Event| match *event {
            Event::TurnedUp { card, .. } => Some(format!("turns up {}", name(card))),
            Event::SuitLeft { king, .. } => Some(format!("the {} leave", plural(king.suit()?))),
            _ => None,
        };
        let mut effects: Vec<String> = events.iter().take(MOST_EFFECTS_NAMED).filter_map(tell).collect();
        if events.len() > MOST_EFFECTS_NAMED {
            effects.push(format!("and {} more", events.len() - MOST_EFFECTS_NAMED));
        }
        effects.join(", ")
    }
}

fn name(card: Card) -> String {
    styled(style_of(card), card).to_string()
}

fn plural(suit: Suit) -> &'static str {
    ["clubs", "spades", "hearts", "diamonds"][suit as usize]
}

impl Told {
    /// In columns that line up from move to move.
    pub fn aligned(&self) -> String {
        let line = pad(self.action.clone(), ROUTE_AT) + &self.route;
        let mut line = pad(line.trim_end().to_owned(), EFFECTS_AT) + &self.effects;
        line.truncate(line.trim_end().len());
        line
    }
}

/// The move as part of a sentence.
impl Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.action)?;
        [&self.route, &self.effects].iter().filter(|part| !part.is_empty()).try_for_each(|part| write!(f, ", {part}"))
    }
}

fn pad(mut text: String, width: usize) -> String {
    let shown: usize = anstream::adapter::strip_str(&text).map(|piece| piece.chars().count()).sum();
    text.extend(std::iter::repeat_n(' ', width.saturating_sub(shown).max(2)));
    text
}

/// One move from this deal, for the terminal.
pub fn tell(deal: &Deal, played: Move) -> Told {
    Narrator { deal: deal.clone() }.tell(played)
}

/// Lists the moves of a game in which `made` came before them.
pub fn write_numbered(out: &mut dyn Write, deal: &Deal, moves: &[Move], made: usize) -> io::Result<()> {
    let (mut narrator, width) = (Narrator { deal: deal.clone() }, (made + moves.len()).to_string().len().max(3));
    (made + 1..).zip(moves).try_for_each(|(number, &played)| {
        let number = format!("{number:width$}.");
        writeln!(out, "{} {}", styled(Style::new().dimmed(), number), narrator.tell(played).aligned())
    })
}
