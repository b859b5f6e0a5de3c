//! `winnable hint --ask`: the dialogue with a player who can undo.

use serde_json::json;
use winnable::hint::{Directions, Explorer, Next};
use winnable::{Deal, Options, Played, Verdict};

use super::Args;
use crate::cli::args::NamedDeal;
use crate::cli::dialogue::{Notebook, Reply, Voice, refusal};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::verdict::{self, LOST_ANYHOW, VerdictWord};
use crate::cli::show::{board, moves, words};
use crate::cli::system::progress;
use crate::cli::system::terminal::{self, Safe};

pub fn run(args: &Args, source: &NamedDeal, played: Played, options: &Options) -> Result<Exit, Failure> {
    let notebook = match (played.start(), &args.source.file) {
        (Deal::Partial(_), Some(file)) => {
            Some(Notebook::choose(source, file, &args.source.game, args.save.as_deref())?)
        }
        _ => None,
    };
    let voice = Voice { is_json: args.json };
    voice.say(None, |out| {
        board::write_with_heading(out, source, played.reached(), &[])?;
        notebook.iter().try_for_each(|notebook| {
            writeln!(out, "Each answer is saved in {}. Type help at any question.\n", Safe(notebook.path.display()))
        })
    })?;
    let mut explorer = Explorer::new(&played);
    if let Some(notebook) = &notebook
        && args.source.file.as_ref() != Some(&notebook.path)
    {
        // A folder that cannot be written to shows now, and not after the first answer.
        notebook.save(explorer.deal())?;
    }
    // How many moves stand from before those that were last given; and both, as they were before each answer.
    let (mut kept, mut earlier) = (explorer.moves_made(), Vec::new());
    loop {
        let slots = explorer.in_view();
        if slots.is_empty() {
            let verdict = match progress::during(&options.monitor, || explorer.next(options))? {
                Next::Look(directions) => {
                    kept = explorer.moves_made() - directions.moves.len();
                    direct(&voice, &directions, kept, None)?;
                    continue;
                }
                Next::Win(directions) => {
                    let kept = explorer.moves_made() - directions.moves.len();
                    return direct(&voice, &directions, kept, Some(VerdictWord::Winnable)).map(|()| Exit::Done);
                }
                Next::Lost => Verdict::Unwinnable,
                Next::Stopped(limit) => Verdict::Unknown(limit),
            };
            let reason = match (verdict, explorer.deal()) {
                (Verdict::Unwinnable, Deal::Partial(_)) => LOST_ANYHOW.to_owned(),
                _ => verdict::reason(verdict).unwrap_or_default(),
            };
            let object = json!({"verdict": verdict.name(), "reason": reason});
            voice.say(Some(object), |out| VerdictWord::from(verdict).write(out, format!(": {reason}.")))?;
            // A loss may rest on a card that was mistyped.
            if args.json || verdict != Verdict::Unwinnable || earlier.is_empty() {
                return Ok(Exit::Done);
            }
        }
        let made = explorer.moves_made();
        let now = explorer
            .game_after(made)
            .or_else(|_| explorer.game_after(made - 1))
            .expect("only the last move can show a card");
        let mut next = explorer.clone();
        let changed = match voice.ask(now.start().rules(), &slots, Some(now.reached()))? {
            Reply::Cards(cards) => next.reveal(slots.into_iter().zip(cards)).map_err(|why| refusal(why, next.deal())),
            Reply::Did(moves) => instead(&explorer, kept, &moves).map(|other| next = other),
            Reply::Back => match earlier.pop() {
                Some(before) => {
                    (explorer, kept) = before;
                    notebook.iter().try_for_each(|notebook| notebook.save(explorer.deal()))?;
                    continue;
                }
                None => Err("there is no answer to take back".to_owned()),
            },
            Reply::Quit if slots.is_empty() => return Ok(Exit::Done),
            Reply::Quit => return stop(&voice, notebook.as_ref(), made),
        };
        match changed {
            Ok(()) => {
                notebook.iter().try_for_each(|notebook| notebook.save(next.deal()))?;
                earlier.push((std::mem::replace(&mut explorer, next), kept));
            }
            Err(why) => terminal::error(why),
        }
    }
}

/// The explorer of a player who, after `kept` moves, went on with these.
fn instead(explorer: &Explorer, kept: usize, moves: &str) -> Result<Explorer, String> {
    let mut game = explorer.game_after(kept).map_err(|why| why.to_string())?;
    let last = game.play_text_up_to_unseen(moves).map_err(|why| why.to_string())?;
    Ok(last.map_or_else(|| Explorer::new(&game), |last| Explorer::before_answer(&game, last)))
}

/// `kept` counts the moves that stand after the undoing.
fn direct(voice: &Voice, directions: &Directions, kept: usize, answer: Option<VerdictWord>) -> Result<(), Failure> {
    let Directions { undo, from, moves, .. } = directions;
    let mut object = json!({"undo": undo, "moves": moves});
    answer.inspect(|answer| object["verdict"] = json!(answer));
    voice.say(Some(object), |out| {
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

fn stop(voice: &Voice, notebook: Option<&Notebook>, made: usize) -> Result<Exit, Failure> {
    let (undos, path) = (words::count(made as u64, "move"), notebook.map(|it| Safe(it.path.display()).to_string()));
    let object = json!({"verdict": "unknown", "reason": "the player stopped"});
    voice.say(Some(object), |out| {
        writeln!(out, "\nTo go on, undo {undos} and run: winnable hint --ask {}", path.unwrap_or_default())
    })?;
    Ok(Exit::Done)
}
