//! Prints a hint with unseen cards.

use std::io::{self, Write};

use serde_json::{Value, json};
use winnable::hint::{Estimate, Prospect};
use winnable::players::Plan;
use winnable::{Played, Slot};

use crate::cli::show::moves;
use crate::cli::show::verdict::{self, VerdictWord};

pub fn json(estimate: &Estimate) -> Value {
    let (answer, reason) = answer_and_reason(estimate);
    let entry = |Prospect { first, tally, .. }: &Prospect| json!({"move": first, "winnable": tally.winnable, "unwinnable": tally.unwinnable, "unknown": tally.unknown});
    let plan = |plan: &Plan| json!({"moves": plan.moves, "chance": plan.chance.map(verdict::hundredths), "exact": plan.is_exact});
    json!({
        "verdict": answer,
        "reason": reason,
        "estimate": answer == VerdictWord::Unknown,
        "move": estimate.best(),
        "plan": estimate.plan.as_ref().map(|plan| &plan.moves),
        "chance": estimate.plan.as_ref().and_then(|plan| plan.chance).map(verdict::hundredths),
        "plans": estimate.plan.iter().chain(&estimate.others).map(plan).collect::<Vec<_>>(),
        "arrangements": estimate.tally,
        "ranking": estimate.prospects.iter().map(entry).collect::<Vec<_>>(),
        "nodes": estimate.nodes,
    })
}

pub fn write(out: &mut dyn Write, played: &Played, estimate: &Estimate) -> io::Result<()> {
    let ((answer, reason), deal, made) = (answer_and_reason(estimate), played.reached(), played.moves().len());
    answer.write(out, format!(": {reason}."))?;
    let Some(best) = estimate.best() else { return Ok(()) };
    writeln!(out, "Next move, as an estimate: {}", moves::tell(deal, best))?;
    if let Some(plan) = &estimate.plan {
        chance(plan)
            .iter()
            .try_for_each(|chance| writeln!(out, "Chance of winning without peeking or undo: {chance}"))?;
        if plan.moves.len() > 1 {
            writeln!(out, "\nIt makes progress with these moves:")?;
            moves::write_numbered(out, deal, &plan.moves, made)?;
        }
    }
    for other in &estimate.others {
        writeln!(out, "\nAnother plan{}:", chance(other).map(|chance| format!(", {chance}")).unwrap_or_default())?;
        moves::write_numbered(out, deal, &other.moves, made)?;
    }
    if deal.rules().draws_singly() && deal.is_unseen(Slot::Stock(0)) {
        writeln!(out, "The next card of the stock is unseen: write it in for a hint that can use the foundations.")?;
    }
    writeln!(out, "\n`winnable play` goes on from card to card. If you can undo, --ask finds the cards out.")
}

fn chance(plan: &Plan) -> Option<String> {
    plan.chance.map(|chance| match chance {
        1.0 if plan.is_exact => "certain".to_owned(),
        0.0 if plan.is_exact => "none".to_owned(),
        _ if plan.is_exact => format!("{:.1}%, with every arrangement tried", 100.0 * chance),
        _ => verdict::percent(chance),
    })
}

fn answer_and_reason(estimate: &Estimate) -> (VerdictWord, String) {
    let noun = if estimate.is_complete { "arrangement" } else { "sampled arrangement" };
    match estimate.tally.total() {
        _ if let Some(reason) = &estimate.lost => (VerdictWord::Unwinnable, verdict::lost_anyhow(reason)),
        0 => (VerdictWord::Unknown, "no arrangement was finished within the limits; raise --time-limit".to_owned()),
        _ => (VerdictWord::Unknown, verdict::share(estimate.tally, noun)),
    }
}
