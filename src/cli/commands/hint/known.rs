//! Prints a hint with every card known.

use std::io::{self, Write};

use serde_json::{Value, json};
use winnable::explain::in_cards;
use winnable::hint::{Advice, Blame};
use winnable::{Deal, Move, Played, Verdict};

use crate::cli::show::verdict::{self, VerdictWord};
use crate::cli::show::{moves, words};

pub fn json(played: &Played, advice: &Advice) -> Value {
    let mut object = json!({
        "verdict": advice.verdict.name(),
        "estimate": false,
        "move": advice.win.first(),
        "safe": choices(advice, VerdictWord::Winnable),
        "losing": choices(advice, VerdictWord::Unwinnable),
        "undecided": choices(advice, VerdictWord::Unknown),
        "nodes": advice.nodes,
    });
    match reason(played, advice) {
        Some(reason) => object["reason"] = json!(reason),
        None => object["moves"] = json!(advice.win),
    }
    match advice.blame {
        Some(Blame::Deal) => object["lost_at"] = json!(0),
        Some(Blame::Move { number, instead }) => {
            (object["lost_at"], object["instead"]) = (json!(number), json!(instead))
        }
        Some(Blame::Between { first, last }) => object["lost_between"] = json!([first.unwrap_or(0), last]),
        None => {}
    }
    object
}

pub fn write(out: &mut dyn Write, played: &Played, advice: &Advice) -> io::Result<()> {
    let Some(&next) = advice.win.first() else {
        let reason = reason(played, advice).unwrap_or_else(|| "the game is already won".to_owned());
        VerdictWord::from(advice.verdict).write(out, format!(": {reason}."))?;
        return advice.blame.map_or(Ok(()), |blame| write_blame(out, played, blame));
    };
    VerdictWord::Winnable.write(out, ".")?;
    writeln!(out, "Next move: {}", moves::tell(played.reached(), next))?;
    if advice.stretch > 1 {
        writeln!(out, "\nIt makes progress with these moves:")?;
        moves::write_numbered(out, played.reached(), &advice.win[..advice.stretch], played.moves().len())?;
    }
    for (answer, heading) in [
        (VerdictWord::Winnable, "Moves that also keep the deal winnable:"),
        (VerdictWord::Unwinnable, "Moves that lose:"),
        (VerdictWord::Unknown, "Moves not decided in the time (--time-limit gives more):"),
    ] {
        let others: Vec<Move> = choices(advice, answer).into_iter().filter(|&other| other != next).collect();
        if !others.is_empty() {
            writeln!(out, "\n{heading}")?;
            others
                .iter()
                .try_for_each(|&other| writeln!(out, "  {}", moves::tell(played.reached(), other).aligned()))?;
        }
    }
    if !advice.choices.is_empty() && advice.choices.iter().all(|&(_, verdict)| verdict == Verdict::Winnable) {
        writeln!(out, "\nNo move loses.")?;
    }
    Ok(())
}

fn reason(played: &Played, advice: &Advice) -> Option<String> {
    let deadlock = (advice.verdict == Verdict::Unwinnable).then(|| in_cards(played.reached().stand_in())).flatten();
    deadlock.map(|reason| reason.to_string()).or_else(|| verdict::reason(advice.verdict))
}

fn choices(advice: &Advice, answer: VerdictWord) -> Vec<Move> {
    advice
        .choices
        .iter()
        .filter(|(_, verdict)| VerdictWord::from(*verdict) == answer)
        .map(|&(choice, _)| choice)
        .collect()
}

fn write_blame(out: &mut dyn Write, played: &Played, blame: Blame) -> io::Result<()> {
    match blame {
        Blame::Deal => writeln!(out, "No move is to blame: the deal was lost from the start."),
        Blame::Move { number, instead } => {
            let mut before = played.start().stand_in().clone();
            played.moves()[..number - 1].iter().for_each(|&made| before.play(made).expect("it was played before"));
            let before = Deal::Known(before);
            writeln!(out, "Move {number} lost the game: {}", moves::tell(&before, played.moves()[number - 1]))?;
            let undos = words::count((played.moves().len() + 1 - number) as u64, "move");
            writeln!(out, "Undo {undos}, and play instead: {}", moves::tell(&before, instead))
        }
        Blame::Between { first: Some(first), last } => {
            writeln!(out, "One of moves {first} to {last} lost the game; the limits came before it was found.")
        }
        Blame::Between { first: None, last } => {
            writeln!(out, "The game was lost by move {last}; the limits came before the moves up to it were decided.")
        }
    }
}
