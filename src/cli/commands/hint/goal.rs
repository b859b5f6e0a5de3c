//! `hint --goal`

use std::io::{self, Write};

use serde_json::{Value, json};
use winnable::explain::{Approach, approach, in_cards};
use winnable::formats::read_card;
use winnable::{Card, Deal, Length, Options, Played, Position, Verdict, solve};

use crate::cli::exit::Failure;
use crate::cli::show::verdict;
use crate::cli::show::{moves, words};

pub struct Goal {
    card: Card,
    approach: Approach,
    /// Of the position that the line leads to, and why if it is not winnable.
    after: Option<(Verdict, Option<String>)>,
    /// Of the position as it is.
    before: Verdict,
}

impl Goal {
    pub fn pursue(word: &str, deal: &Deal, options: &Options) -> Result<Goal, Failure> {
        let Deal::Known(position) = deal else { return Err(Failure::input("--goal needs every card to be known")) };
        let card = read_card(word, position.rules()).map_err(|error| Failure::input(format!("--goal: {error}")))?;
        let approach = approach(position, card, options)?;
        let mut options = options.clone();
        options.length = Length::Any;
        let decide = |position: &Position| solve(position, &options).map(|solution| solution.verdict);
        let mut after = None;
        if let Approach::Line(line) = &approach {
            let mut reached = position.clone();
            line.iter().for_each(|&played| reached.play(played).expect("the line is legal"));
            let verdict = decide(&reached)?;
            after = Some((verdict, in_cards(&reached).map(|reason| reason.to_string()).or(verdict::reason(verdict))));
        }
        Ok(Goal { card, approach, after, before: decide(position)? })
    }

    pub fn json(&self) -> Value {
        let mut object = json!({"goal": self.card.to_string(), "verdict": self.before.name()});
        match &self.approach {
            Approach::Line(line) => (object["reachable"], object["moves"]) = (json!(true), json!(line)),
            Approach::Never => object["reachable"] = json!(false),
            Approach::Stopped(limit) => {
                (object["reachable"], object["reason"]) = (Value::Null, json!(verdict::limit_and_remedy(*limit)));
            }
        }
        if let Some((verdict, reason)) = &self.after {
            object["verdict_after"] = json!(verdict.name());
            reason.iter().for_each(|reason| object["reason"] = json!(reason));
        }
        object
    }

    pub fn write(&self, out: &mut dyn Write, played: &Played) -> io::Result<()> {
        let card = self.card;
        match &self.approach {
            Approach::Line(line) => {
                writeln!(out, "The shortest line that moves {card} has {}:", words::count(line.len() as u64, "move"))?;
                moves::write_numbered(out, played.reached(), line, played.moves().len())?;
            }
            Approach::Never => writeln!(out, "No line ever moves {card}.")?,
            Approach::Stopped(limit) => {
                writeln!(out, "No line that moves {card} was found: {}.", verdict::limit_and_remedy(*limit))?;
            }
        }
        match &self.after {
            Some((Verdict::Winnable, _)) => return writeln!(out, "After it the deal can still be won."),
            Some((after, reason)) => {
                writeln!(out, "After it the deal is {}: {}.", after.name(), reason.as_deref().unwrap_or_default())?;
            }
            None => {}
        }
        writeln!(out, "As it stands, the deal is {}.", self.before.name())
    }
}
