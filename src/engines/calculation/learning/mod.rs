//! A complete search that guesses routes for the cards in any order, and learns a clause from each dead end.
//!
//! A win fixes each card's slot and pile, and an order of all arrivals and fillings. (A card that goes straight up can
//! be thought to touch a pile on its way.) The clauses of `given`, `sharing` and `stacking` hold of every win, and so
//! does all that is learnt, since it follows from them by resolution and the transitivity of order. So a conflict that
//! rests on no guess shows that there is no win. The witness is the list of learnt clauses, each of which can be
//! checked by assuming it false and propagating.

mod analysis;
mod clauses;
mod fact;
mod given;
mod guesses;
mod sharing;
mod stacking;
mod trail;
mod witness;

use analysis::{Analysis, Grounds};
use clauses::Clauses;
use fact::{Fact, Row};
use guesses::Guesses;
use sharing::Piles;
use stacking::Stacking;
use trail::{Conflict, Reason, Trail};
pub(crate) use witness::Witness;

use super::deal::Deal;
use super::slots::{Plan, Route, Slots};
use crate::engines::Cut;
use crate::search::{Budget, Limit};

pub(super) const CUT: Cut = Cut {
    name: "learning",
    about: "auto learns from each dead end which choices of foundation and pile caused it",
    keeps_shortest: true,
};

/// Conflicts between restarts, times a term of Luby's sequence.
const RESTART_UNIT: u64 = 100;
/// Conflicts before the learnt clauses are first cleared out, and how many more each time after. Since that gap grows
/// without end, the search is complete.
const FIRST_CLEARING: u64 = 1000;
const CLEARING_GROWTH: u64 = 200;
/// Conflicts between two looks at the memory in use.
const WEIGHING_GAP: u64 = 256;
/// The search may take this much memory whatever the budget, like the stacks of the other searches.
const FREE_BYTES: usize = 512 << 10;

struct Search {
    piles: Piles,
    trail: Trail,
    clauses: Clauses,
    stacking: Stacking,
    guesses: Guesses,
    analysis: Analysis,
}

/// A winning plan, or `None` if there is none. Each guess and each conflict counts as a node.
pub(super) fn search(deal: &Deal, slots: &Slots, empty_piles: bool, budget: Budget<'_>) -> Result<Option<Plan>, Limit> {
    let Ok(mut search) = Search::new(deal, slots, empty_piles) else { return Ok(None) };
    Ok(search.run(budget, |_| 0)?.then(|| search.plan(deal)))
}

impl Search {
    fn new(deal: &Deal, slots: &Slots, empty_piles: bool) -> Result<Search, Conflict> {
        let piles = Piles::of(deal);
        let (mut trail, mut clauses) = (Trail::new(deal.cards, piles), Clauses::new());
        let require: given::Require<'_> = &mut |clause| clauses.require(&mut trail, clause);
        given::order(deal, slots, require)?;
        given::matching(deal, slots, require)?;
        if piles != Piles::UnnamedPair {
            given::piles(deal, slots, require)?;
            if empty_piles {
                given::empty_piles_in_turn(deal, slots, require)?;
            }
        }
        let (stacking, guesses) = (Stacking::new(deal, slots), Guesses::new(deal, slots));
        Ok(Search { piles, trail, clauses, stacking, guesses, analysis: Analysis::new() })
    }

    /// Whether there is a win. `note` is told each lesson, and says how many bytes it holds.
    fn run(&mut self, budget: Budget<'_>, mut note: impl FnMut(&[Fact]) -> usize) -> Result<bool, Limit> {
        let (mut meter, mut conflicts) = (budget.meter(), 0);
        let (mut luby, mut restart_at) = ((1_u64, 1), RESTART_UNIT);
        let (mut clearing_gap, mut clear_at) = (FIRST_CLEARING, FIRST_CLEARING);
        loop {
            meter.tick()?;
            if let Err(conflict) = self.propagate() {
                if self.trail.level() == 0 {
                    return Ok(false);
                }
                self.learn(conflict);
                let noted = note(&self.analysis.clause);
                conflicts += 1;
                if conflicts % WEIGHING_GAP == 0
                    && noted + self.clauses.bytes() + self.trail.bytes() > budget.memory.saturating_add(FREE_BYTES)
                {
                    return Err(Limit::Memory);
                }
            } else if conflicts >= restart_at {
                self.trail.back_to(0);
                // Knuth's "reluctant doubling".
                luby = if luby.0 & luby.0.wrapping_neg() == luby.1 { (luby.0 + 1, 1) } else { (luby.0, 2 * luby.1) };
                restart_at = conflicts + RESTART_UNIT * luby.1;
            } else if conflicts >= clear_at {
                self.trail.back_to(0);
                if self.clauses.clear_out(&mut self.trail).is_err() {
                    return Ok(false);
                }
                clearing_gap += CLEARING_GROWTH;
                clear_at = conflicts + clearing_gap;
            } else if let Some(guess) = self.guesses.next(self.trail.facts()) {
                self.trail.guess(guess);
            } else {
                return Ok(true);
            }
        }
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.clauses.propagate(&mut self.trail)?;
            let known = self.trail.entries.len();
            self.piles.propagate(&mut self.trail)?;
            self.stacking.propagate(&mut self.trail)?;
            if self.trail.entries.len() == known {
                return Ok(());
            }
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        let grounds = Grounds { trail: &self.trail, clauses: &self.clauses, stacking: &self.stacking };
        let (glue, level) = self.analysis.learn(conflict, grounds, &mut self.guesses);
        self.analysis.used.drain(..).for_each(|clause| self.clauses.note_use(clause));
        self.guesses.remember(self.trail.facts());
        self.trail.back_to(level);
        let lesson = &self.analysis.clause;
        let reason = if lesson.len() == 1 { Reason::Given } else { self.clauses.add(&mut self.trail, lesson, glue) };
        self.trail.establish(lesson[0], reason);
    }

    fn plan(&self, deal: &Deal) -> Plan {
        let (facts, mut plan) = (self.trail.facts(), [Route::default(); _]);
        for (card, route) in plan.iter_mut().enumerate().take(deal.cards) {
            let slot = facts[Row::filled_by(card)].trailing_zeros() as usize;
            *route = Route { slot: slot as u8, pile: self.piles.chosen(&self.trail, slot) as u8 };
        }
        plan
    }
}
