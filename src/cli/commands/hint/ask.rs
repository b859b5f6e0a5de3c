//! `winnable hint --ask`: the dialogue with a player who can undo.

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};
use winnable::formats::read_card;
use winnable::hint::{Directions, Explorer, Next};
use winnable::{Card, Deal, NotRevealed, Options, Played, Slot, Verdict};

use super::Args;
use super::notebook::Notebook;
use crate::cli::args::NamedDeal;
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::verdict::{self, Answer, LOST_ANYHOW};
use crate::cli::show::{board, moves, words};
use crate::cli::system::terminal::{self, Safe};
use crate::cli::system::{progress, signals};

const LONGEST_ANSWER: u64 = 64 << 10;

pub fn run(args: &Args, source: &NamedDeal, played: Played, options: &Options) -> Result<Exit, Failure> {
    let notebook = match (played.start(), &args.source.file) {
        (Deal::Partial(_), Some(file)) => Some(Notebook::choose(source, file, args.save.as_deref())?),
        _ => None,
    };
    let voice = Voice { is_json: args.json };
    voice.say(None, |out| {
        board::write_with_heading(out, source, played.reached(), &[])?;
        notebook.iter().try_for_each(|notebook| {
            writeln!(out, "Each answer is saved in {}. Type quit to stop.\n", Safe(notebook.path.display()))
        })
    })?;
    let mut explorer = Explorer::new(&played);
    if let Some(notebook) = &notebook
        && args.source.file.as_ref() != Some(&notebook.path)
    {
        // A folder that cannot be written to shows now, and not after the first answer.
        notebook.save(explorer.deal())?;
    }
    loop {
        while let (Some(notebook), slots @ [_, ..]) = (&notebook, &explorer.in_view()[..]) {
            voice.ask(explorer.deal(), slots)?;
            let Some(line) = read_answer()? else { return voice.stop(notebook, explorer.moves_made()) };
            match take_answer(&mut explorer, slots, &line) {
                Ok(()) => notebook.save(explorer.deal())?,
                Err(why) => terminal::error(why),
            }
        }
        let verdict = match progress::during(&options.monitor, || explorer.next(options))? {
            Next::Look(directions) => {
                voice.direct(&directions, explorer.moves_made(), None)?;
                continue;
            }
            Next::Win(directions) => {
                return voice.direct(&directions, explorer.moves_made(), Some(Answer::Winnable)).map(|()| Exit::Done);
            }
            Next::Lost => Verdict::Unwinnable,
            Next::Stopped(limit) => Verdict::Unknown(limit),
        };
        let reason = match (verdict, explorer.deal()) {
            (Verdict::Unwinnable, Deal::Partial(_)) => LOST_ANYHOW.to_owned(),
            _ => verdict::reason(verdict).unwrap_or_default(),
        };
        let object = json!({"verdict": verdict.name(), "reason": reason});
        voice.say(Some(object), |out| Answer::from(verdict).write(out, format!(": {reason}.")))?;
        return Ok(Exit::Done);
    }
}

/// `None` if the player has had enough.
fn read_answer() -> Result<Option<String>, Failure> {
    let mut bytes = Vec::new();
    let read = signals::while_idle(|| match signals::received() {
        Some(_) => Ok(0),
        None => io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut bytes),
    });
    let length = read.map_err(|error| Failure::other(format!("cannot read the answer: {error}")))?;
    let line = String::from_utf8_lossy(&bytes).into_owned();
    Ok((length > 0 && !line.trim().eq_ignore_ascii_case("quit")).then_some(line))
}

/// An answer may name the first few of the cards that are asked for.
fn take_answer(explorer: &mut Explorer, slots: &[Slot], line: &str) -> Result<(), String> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let cards = words.map(|word| read_card(word, explorer.deal().rules()).map_err(|error| error.to_string()));
    let cards: Vec<Card> = cards.collect::<Result<_, _>>()?;
    if cards.len() > slots.len() {
        return Err(format!("that is {} cards, but the question is about {}", cards.len(), slots.len()));
    }
    explorer.reveal(slots.iter().copied().zip(cards)).map_err(|why| match (why, explorer.deal()) {
        (NotRevealed::NotInPool(_), Deal::Partial(partial)) => {
            let names: Vec<_> = partial.pool().iter().map(Card::to_string).collect();
            format!("{why}, which are {}; if you see it, a card in the file is wrong", names.join(" "))
        }
        _ => why.to_string(),
    })
}

/// Speaks to a person, or in lines of JSON to a program.
struct Voice {
    is_json: bool,
}

impl Voice {
    fn say(&self, object: Option<Value>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        match object {
            _ if !self.is_json => terminal::print(write),
            Some(mut object) => {
                object["format"] = json!(1);
                terminal::print_json(&object)
            }
            None => Ok(()),
        }
    }

    /// `made` counts the moves that stand once the directions are followed.
    fn direct(&self, directions: &Directions, made: usize, answer: Option<Answer>) -> Result<(), Failure> {
        let Directions { undo, from, moves, .. } = directions;
        let mut object = json!({"undo": undo, "moves": moves});
        answer.inspect(|answer| object["verdict"] = json!(answer));
        self.say(Some(object), |out| {
            let kept = made - moves.len();
            answer.map_or(Ok(()), |answer| answer.write(out, ". Every card is now known."))?;
            if *undo > 0 {
                let point = if kept == 0 { "the start".to_owned() } else { format!("just after move {kept}") };
                writeln!(out, "Undo {}, back to {point}:\n", words::count(*undo as u64, "move"))?;
                board::write(out, from, &[])?;
                writeln!(out)?;
            }
            moves::write_numbered(out, from, moves, kept)
        })
    }

    fn ask(&self, deal: &Deal, slots: &[Slot]) -> Result<(), Failure> {
        let place = |slot: &Slot| match *slot {
            Slot::Stock(index) => json!({"stock": index + 1}),
            Slot::Column { column, depth } => json!({"column": column + 1, "depth": depth + 1}),
        };
        let column = |slot: &Slot| match *slot {
            Slot::Stock(index) => (index % deal.stand_in().columns().len() + 1).to_string(),
            Slot::Column { column, .. } => (column + 1).to_string(),
        };
        let columns = slots.iter().map(column).collect::<Vec<_>>().join(", ");
        self.say(Some(json!({"ask": slots.iter().map(place).collect::<Vec<_>>()})), |out| match slots {
            _ if deal.rules().draws_singly() => write!(out, "What is the next card of the stock? "),
            [Slot::Column { .. }] => write!(out, "Which card turned up in column {columns}? "),
            [_] => write!(out, "Which card was dealt to column {columns}? "),
            _ => write!(out, "Which cards were dealt to columns {columns}? "),
        })
    }

    fn stop(&self, notebook: &Notebook, made: usize) -> Result<Exit, Failure> {
        let (undos, path) = (words::count(made as u64, "move"), Safe(notebook.path.display()));
        let object = json!({"verdict": "unknown", "reason": "the player stopped"});
        self.say(Some(object), |out| writeln!(out, "\nTo go on, undo {undos} and run: winnable hint --ask {path}"))?;
        Ok(Exit::Done)
    }
}
