//! Turns what Creepy Crawly's search learns into a proof: only the nogoods that are needed, each with its witnesses.

use super::NoProof;
use crate::crawly::{self, learn};
use crate::search::Budget;
use winnable_check::layout::{Base, Pattern, Start};
use winnable_check::nogoods::{Nogood, follow};
use winnable_core::position::Position;

/// `None` if the position is lost only because the stock may not be dealt at will, which nogoods cannot say.
pub(super) fn find(position: &Position, budget: Budget<'_>) -> Result<Option<Vec<Nogood>>, NoProof> {
    let pattern = |crawly::Nogood { done, undone, landed }| Pattern {
        past: done,
        future: undone,
        landed: landed.map(|on| Some(on?.map_or(Base::Floor, Base::Card))),
    };
    let learned: Vec<Pattern> = match learn(position, budget)? {
        Some(learned) => learned.into_iter().map(pattern).collect(),
        None if position.rules().variant().deal_when_stuck => return Ok(None),
        None => return Err(NoProof::found_a_win()),
    };
    let start = Start::new(position);
    let mut linker = Linker { start: &start, learned: &learned, numbers: vec![None; learned.len()], proof: Vec::new() };
    match linker.witness(&start.facts, learned.len()) {
        Some(Some(_)) => Ok(Some(linker.proof)),
        _ => Err(NoProof::Fault("a nogood that it learned has a way out".to_owned())),
    }
}

struct Linker<'a> {
    start: &'a Start,
    learned: &'a [Pattern],
    /// Each learned pattern's number in the proof, once it has one.
    numbers: Vec<Option<u32>>,
    proof: Vec<Nogood>,
}

impl Linker<'_> {
    /// The number in the proof of one of the first `known` patterns that `next` implies, if there is one.
    /// `None` if that turns out to be no nogood.
    fn witness(&mut self, next: &Pattern, known: usize) -> Option<Option<u32>> {
        let Some(index) = self.learned[..known].iter().position(|earlier| next.implies(earlier)) else {
            return Some(None);
        };
        if self.numbers[index].is_none() {
            let (pattern, mut witnesses) = (self.learned[index], Vec::new());
            follow(self.start, &pattern, |next| {
                let witness = self.witness(next, index)?;
                witnesses.push(witness);
                Some(witness.is_some())
            })?;
            self.numbers[index] = Some(self.proof.len() as u32);
            self.proof.push(Nogood { pattern, witnesses });
        }
        Some(self.numbers[index])
    }
}
