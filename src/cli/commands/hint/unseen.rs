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
    json!({
        "verdict": answer,
        "reason": reason,
        "estimate": answer == VerdictWord::Unknown,
        "move": estimate.best(),
        "plan": estimate.plan.as_ref().map(|plan| &plan.moves),
        "chance": estimate.plan.as_ref().and_then(|plan| plan.chance).map(verdict::hundredths),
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
    if let Some(Plan { moves, chance, .. }) = &estimate.plan {
        let chance = chance.map(verdict::percent);
        chance.iter().try_for_each(|chance| writeln!(out, "Chance of winning without peeking or undo: {chance}"))?;
        if moves.len() > 1 {
            writeln!(out, "\nIt makes progress with these moves:")?;
            moves::write_numbered(out, deal, moves, made)?;
        }
    }
    if deal.rules().draws_singly() && deal.is_unseen(Slot::Stock(0)) {
        writeln!(out, "The next card of the stock is unseen: write it in for a hint that can use the foundations.")?;
    }
    if estimate.prospects.iter().all(|prospect| prospect.tally.unwinnable == estimate.tally.unwinnable) {
        return writeln!(
            out,
            "\n`winnable play` goes on from card to card. If you can undo, --ask finds the cards out."
        );
    }
    writeln!(out, "\nEach move, with how often a win was found after it:")?;
    for Prospect { first, tally, .. } in &estimate.prospects {
        let undecided = if tally.unknown > 0 { format!(", {} undecided", tally.unknown) } else { String::new() };
        let told = moves::tell(deal, *first).aligned_without_effects();
        writeln!(out, "  {told}{} of {}{undecided}", tally.winnable, tally.total())?;
    }
    writeln!(out, "\nThese wins use cards that you cannot see. If you can undo, --ask finds them out.")
}

fn answer_and_reason(estimate: &Estimate) -> (VerdictWord, String) {
    let noun = if estimate.is_complete { "arrangement" } else { "sampled arrangement" };
    match estimate.tally.total() {
        _ if let Some(reason) = &estimate.lost => (VerdictWord::Unwinnable, verdict::lost_anyhow(reason)),
        0 => (VerdictWord::Unknown, "no arrangement was finished within the limits; raise --time-limit".to_owned()),
        _ => (VerdictWord::Unknown, verdict::share(estimate.tally, noun)),
    }
}
