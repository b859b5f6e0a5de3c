//! The requests that search. The page makes them in a worker, which it stops by ending it.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use winnable::explain::Reason;
use winnable::hint::{Blame, Effort, Estimate, Hint, advise};
use winnable::proof::{NoProof, prove_to_file};
use winnable::session::Next;
use winnable::{Conclusion, Deal, DealId, Length, Move, Options, Played, Rules, Verdict, ask, solve};

use crate::game::Game;
use crate::words::Mistake;
use winnable_page::Story;

/// What a phone can spare. A search whose table is full forgets, and goes on.
const MEMORY: usize = 192 << 20;
const LARGEST_PROOF: u64 = 16 << 20;
/// A deal that takes more is passed over for the next.
const NODES_FOR_A_DEAL: u64 = 200_000;
const SAMPLES_A_SECOND: f64 = 100.0;

fn options(seconds: f64) -> Result<Options, Mistake> {
    let time_limit = Some(Duration::try_from_secs_f64(seconds)?);
    Ok(Options { threads: 1, memory: MEMORY, time_limit, ..Options::default() })
}

/// The game with the session's advice, or else an answer that says why it has none.
pub fn lead(mut game: Game, seconds: f64) -> Result<Value, Mistake> {
    let mut answer = match game.session.advise(&options(seconds)?)? {
        Next::Lost(reason) => {
            let story = game.story();
            // With undo the reason is about the cards as they lay at the start.
            let card_in = |&slot: &_| match game.session.can_undo() {
                true => story.slots_at_start().find(|it| it.0 == slot).map(|it| it.1),
                false => story.card_at_end(slot),
            };
            let marked: Vec<_> = reason.marked().iter().filter_map(card_in).collect();
            json!({"verdict": "unwinnable", "reason": reason.to_string(), "marked": marked})
        }
        Next::Stuck(_) => json!({"verdict": "unknown"}),
        _ => return Ok(json!({"game": game, "answer": null})),
    };
    if game.session.can_undo() {
        answer["blame"] = json!({"first": 0, "last": 0});
    }
    Ok(json!({"game": game, "answer": answer}))
}

/// Whether the game can still be won. A win becomes its advice, which the hints then keep to.
pub fn consult(mut game: Game, seconds: f64) -> Result<Value, Mistake> {
    let (answer, win) = judge(game.session.game(), seconds)?;
    if !win.is_empty() {
        game.session.adopt(&win)?;
    }
    Ok(json!({"game": game, "answer": answer}))
}

fn judge(played: &Played, seconds: f64) -> Result<(Value, Vec<Move>), Mistake> {
    let (options, mut effort) = (options(seconds)?, Effort::default());
    (effort.time, effort.samples) = (None, (seconds * SAMPLES_A_SECOND) as u64);
    if played.reached().known().is_none()
        && let Hint::Estimated(estimate) = advise(played, &options, effort)?
    {
        return Ok((estimated(&estimate), Vec::new()));
    }
    // The page keeps to one win by itself, and shows no verdict on the other moves. So a win needs no advice.
    let found = ask(played.reached(), &options)?;
    let mut answer = json!({"verdict": found.conclusion.name(), "nodes": found.nodes});
    let Conclusion::Lost(reason) = &found.conclusion else { return Ok((answer, found.conclusion.moves().to_vec())) };
    if *reason != Reason::CompleteSearch {
        let story = Story::of(played.start(), played.moves());
        answer["marked"] = reason.marked().iter().filter_map(|&slot| story.card_at_end(slot)).collect();
        answer["reason"] = json!(reason.to_string());
    }
    let mut rest = options;
    rest.time_limit = rest.time_limit.map(|limit| limit.saturating_sub(found.elapsed));
    if !played.moves().is_empty()
        && let Hint::Exact(advice) = advise(played, &rest, effort)?
    {
        let (first, last) = match advice.blame {
            None => (0, played.moves().len()),
            Some(Blame::Deal) => (0, 0),
            Some(Blame::Move { number, .. }) => (number, number),
            Some(Blame::Between { first, last }) => (first.unwrap_or(0), last),
        };
        answer["blame"] = json!({"first": first, "last": last});
    }
    Ok((answer, Vec::new()))
}

fn estimated(estimate: &Estimate) -> Value {
    let verdict = if estimate.is_lost() { "unwinnable" } else { "unknown" };
    let (reason, chance) =
        (estimate.lost.as_ref().map(Reason::to_string), estimate.plan.as_ref().and_then(|plan| plan.chance));
    let is_sure = estimate.plan.as_ref().is_some_and(|plan| plan.is_exact && chance == Some(1.0));
    let (tally, nodes) = (estimate.tally, estimate.nodes);
    json!({"verdict": verdict, "tally": tally, "nodes": nodes, "reason": reason, "chance": chance, "isSure": is_sure})
}

/// A checked proof file for the position that has been reached.
pub fn prove(played: &Played, seconds: f64) -> Result<Value, Mistake> {
    let position = played.reached().known().ok_or_else(|| Mistake::new("a proof needs every card to be known"))?;
    let options = options(seconds)?;
    match prove_to_file(position, &solve(position, &options)?, &options, LARGEST_PROOF) {
        Ok(bytes) => Ok(json!(BASE64_STANDARD.encode(bytes))),
        Err(fault @ NoProof::Fault(_)) => Err(fault.into()),
        Err(NoProof::Unknown) => Err(Mistake::new("the verdict stands, but the time ran out before it was proved")),
        Err(why) => Err(Mistake::new(format!("the verdict stands, but {why}"))),
    }
}

/// The first numbered deal from `from` on that is soon won.
pub fn winnable_deal(rules: Rules, from: u64, seconds: f64) -> Result<Value, Mistake> {
    let (mut options, mut id) = (options(seconds)?, DealId::from(from));
    (options.node_limit, options.length) = (Some(NODES_FOR_A_DEAL), Length::Any);
    while let Some(time_left) = options.time_limit {
        let position = id.deal(rules)?;
        let solution = solve(&position, &options)?;
        if solution.verdict == Verdict::Winnable {
            return Ok(json!({"game": Game::new(format!("Deal {id}"), &Deal::Known(position))?, "notes": []}));
        }
        options.time_limit = time_left.checked_sub(solution.elapsed);
        id = id.with_number(id.number() + 1);
    }
    Err(Mistake::new("no deal was won in the time; by these rules few can be, but you can try again"))
}
