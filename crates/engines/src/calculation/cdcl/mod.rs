//! CDCL (conflict-driven clause learning) over the routes of the cards: a complete search.
//!
//! A win fixes each card's slot and pile, and an order of all arrivals and fillings. (A card that goes straight up can
//! be thought to touch a pile on its way.) The clauses of `given`, `sharing` and `stacking` hold of every win, and so
//! does all that is learnt, since it follows from them by resolution and the transitivity of order. So a conflict that
//! rests on no decision shows that there is no win. The proof is the list of learnt clauses, each of which can be
//! checked by reverse unit propagation.

mod analysis;
mod clauses;
mod fact;
mod given;
mod sharing;
mod stacking;
mod trace;
mod trail;
mod vsids;

use analysis::{Analysis, Grounds};
use clauses::Clauses;
pub(crate) use fact::Fact;
use fact::FactRow;
use sharing::Sharing;
use stacking::Stacking;
pub(crate) use trace::Tracer;
use trail::{Antecedent, Conflict, Trail};
use vsids::Vsids;

use super::setup::Setup;
use super::slots::{Plan, Route, Slots};
use crate::engine::Cut;
use crate::search::{Budget, Limit, Luby};

pub(super) const CUT: Cut = Cut {
    name: "learning",
    about: "under auto, CDCL: learns from each conflict which choices of foundation and pile caused it",
    keeps_shortest: true,
};

/// Conflicts between restarts, times a term of Luby's sequence.
const RESTART_UNIT: u64 = 100;
/// Conflicts before the learnt clauses are first reduced, and how many more each time after. Since that gap grows
/// without end, the search is complete.
const FIRST_REDUCTION: u64 = 1000;
const REDUCTION_GROWTH: u64 = 200;
/// Conflicts between two looks at the memory in use.
const WEIGHING_GAP: u64 = 256;
/// The search may take this much memory whatever the budget, like the stacks of the other searches.
const FREE_BYTES: usize = 512 << 10;

struct Search {
    piles: Sharing,
    trail: Trail,
    clauses: Clauses,
    stacking: Stacking,
    vsids: Vsids,
    analysis: Analysis,
}

/// A winning plan, or `None` if there is none. Each decision and each conflict counts as a node.
pub(super) fn search(
    deal: &Setup,
    slots: &Slots,
    empty_piles: bool,
    budget: Budget<'_>,
) -> Result<Option<Plan>, Limit> {
    let Ok(mut search) = Search::new(deal, slots, empty_piles) else { return Ok(None) };
    Ok(search.run(budget, |_| 0)?.then(|| search.plan(deal)))
}

impl Search {
    fn new(deal: &Setup, slots: &Slots, empty_piles: bool) -> Result<Search, Conflict> {
        let piles = Sharing::of(deal);
        let (mut trail, mut clauses) = (Trail::new(deal.cards, piles), Clauses::new());
        let require: given::Require<'_> = &mut |clause| clauses.require(&mut trail, clause);
        given::order(deal, slots, require)?;
        given::matching(deal, slots, require)?;
        if piles != Sharing::UnnamedPair {
            given::piles(deal, slots, require)?;
            if empty_piles {
                given::empty_piles_in_turn(deal, slots, require)?;
            }
        }
        let (stacking, vsids) = (Stacking::new(deal, slots), Vsids::new(deal, slots));
        Ok(Search { piles, trail, clauses, stacking, vsids, analysis: Analysis::new() })
    }

    /// Whether there is a win. `note` is told each learnt clause, and says how many bytes it holds.
    fn run(&mut self, budget: Budget<'_>, mut note: impl FnMut(&[Fact]) -> usize) -> Result<bool, Limit> {
        let (mut meter, mut conflicts) = (budget.meter(), 0);
        let (mut luby, mut restart_at) = (Luby::starting_at(1), RESTART_UNIT);
        let (mut reduction_gap, mut reduce_at) = (FIRST_REDUCTION, FIRST_REDUCTION);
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
                luby = luby.next();
                restart_at = conflicts + RESTART_UNIT * luby.term;
            } else if conflicts >= reduce_at {
                self.trail.back_to(0);
                if self.clauses.reduce(&mut self.trail).is_err() {
                    return Ok(false);
                }
                reduction_gap += REDUCTION_GROWTH;
                reduce_at = conflicts + reduction_gap;
            } else if let Some(decision) = self.vsids.next(self.trail.facts()) {
                self.trail.decide(decision);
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
        let (glue, level) = self.analysis.learn(conflict, grounds, &mut self.vsids);
        self.analysis.used.drain(..).for_each(|clause| self.clauses.note_use(clause));
        self.vsids.save_and_decay(self.trail.facts());
        self.trail.back_to(level);
        let learnt = &self.analysis.clause;
        let reason =
            if learnt.len() == 1 { Antecedent::Given } else { self.clauses.add(&mut self.trail, learnt, glue) };
        self.trail.establish(learnt[0], reason);
    }

    fn plan(&self, deal: &Setup) -> Plan {
        let (facts, mut plan) = (self.trail.facts(), [Route::default(); _]);
        for (card, route) in plan.iter_mut().enumerate().take(deal.cards) {
            let slot = facts[FactRow::filled_by(card)].trailing_zeros() as usize;
            *route = Route { slot: slot as u8, pile: self.piles.chosen(&self.trail, slot) as u8 };
        }
        plan
    }
}
