//! The session's advice, in words or as a line of JSON.

use serde_json::json;
use winnable::Verdict;
use winnable::session::{Directions, Next, Session};

use super::{Voice, has_way_out};
use crate::cli::exit::Failure;
use crate::cli::show::verdict::{self, VerdictWord};
use crate::cli::show::{board, moves, words};

const WAY_OUT: &str = "The moves that led to this board are not known, so there is no telling how far to undo.";

/// `session` has yet to follow them.
pub fn directions(voice: &Voice, session: &Session, directions: &Directions) -> Result<(), Failure> {
    let (&Directions { undo, ref moves, wins, chance, .. }, mut from) = (directions, session.clone());
    from.undo(undo);
    let (kept, from) = (from.moves().len(), from.game().reached());
    let mut object = json!({"undo": undo, "moves": moves, "unseen": session.unseen()});
    if !session.can_undo() {
        object["chance"] = json!(chance.map(verdict::hundredths));
    }
    if wins {
        (object["verdict"], object["outcome"]) = (json!(VerdictWord::Winnable), json!("won"));
    }
    voice.say(Some(object), |out| {
        match (session.can_undo(), wins, chance) {
            (true, true, _) => VerdictWord::Winnable.write(out, ". Every card is now known.")?,
            (true, false, _) => writeln!(out, "Still unknown: {}.", words::count(session.unseen() as u64, "card"))?,
            (false, false, Some(chance)) => writeln!(out, "Chance of winning: {}", verdict::percent(chance))?,
            _ => {}
        }
        if undo > 0 {
            let point = if kept == 0 { "the start".to_owned() } else { format!("just after move {kept}") };
            writeln!(out, "Undo {}, back to {point}:\n", words::count(undo as u64, "move"))?;
            board::write(out, from, &[]).and(writeln!(out))?;
        }
        moves::write_numbered(out, from, moves, kept)?;
        if wins && !session.can_undo() { writeln!(out, "The game is won.") } else { Ok(()) }
    })
}

pub fn ending(voice: &Voice, session: &Session, end: &Next) -> Result<(), Failure> {
    let (word, reason) = match end {
        Next::Lost(reason) if session.unseen() > 0 => (VerdictWord::Unwinnable, verdict::lost_anyhow(reason)),
        Next::Lost(reason) => (VerdictWord::Unwinnable, reason.to_string()),
        Next::Stuck(Some(limit)) => (Verdict::Unknown(*limit).into(), verdict::limit_and_remedy(*limit)),
        Next::Stuck(None) => (VerdictWord::Unknown, "the player finds no way on".to_owned()),
        _ => {
            let object = json!({"undo": 0, "moves": [], "verdict": VerdictWord::Winnable, "outcome": "won"});
            return voice.say(Some(object), |out| VerdictWord::Winnable.write(out, ". The game is won."));
        }
    };
    let mut object = json!({"verdict": word, "reason": reason});
    if has_way_out(session) {
        object["restart"] = json!(true);
    } else if !session.can_undo() {
        object["outcome"] = json!("lost");
    }
    voice.say(Some(object), |out| {
        word.write(out, format!(": {reason}."))?;
        let offer = "Type start to undo them all and go on from the deal's start: you then type its face-up cards.";
        if has_way_out(session) { writeln!(out, "{WAY_OUT}\n{offer}") } else { Ok(()) }
    })
}

/// In JSON it is directions to do nothing, which any reader can follow.
pub fn delay(voice: &Voice, session: &Session) -> Result<(), Failure> {
    voice.say(Some(json!({"undo": 0, "moves": [], "searching": true})), |out| {
        writeln!(out, "No way on has been found yet. The search goes on; Ctrl-C stops it, and loses no answer.")?;
        let offer = "The deal may be easier to win from its start.";
        if has_way_out(session) { writeln!(out, "{WAY_OUT}\n{offer}") } else { Ok(()) }
    })
}
