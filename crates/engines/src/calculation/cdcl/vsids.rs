//! VSIDS with phase saving: the next decision is the open variable most active in recent conflicts, set as it last was.

use super::fact::{Fact, FactRow, Facts, ROWS};
use super::sharing::Sharing;
use crate::calculation::setup::Setup;
use crate::calculation::slots::{Slots, bits};

/// How much of its activity a variable keeps from one conflict to the next.
const DECAY: f32 = 0.92;

/// Only routes are ever decided. Once they are all fixed without a conflict, the order of events has no cycle, and
/// filling each slot as early as that order allows is a win.
pub(super) struct Vsids {
    /// Rows, each with the slots that it can be asked of.
    variables: Vec<(FactRow, u64)>,
    activity: Vec<f32>,
    /// The most in each row, so that most rows need not be read.
    most_activity: [f32; ROWS / 2],
    /// What the next conflict adds. Raising it stands in for lowering all the rest.
    increment: f32,
    saved_phases: Facts,
}

impl Vsids {
    pub(super) fn new(deal: &Setup, slots: &Slots) -> Vsids {
        let all = slots.of_rank.iter().fold(0, |all, slots| all | slots);
        let cards =
            deal.arrivals().iter().enumerate().rev().map(|(card, &rank)| (card, slots.of_rank[usize::from(rank)]));
        let routes =
            cards.flat_map(|(card, slots)| [(FactRow::filled_by(card), slots), (FactRow::claimed_by(card), slots)]);
        let piles: Vec<_> = match Sharing::of(deal) {
            Sharing::UnnamedPair => {
                (0..deal.cards).map(|slot| (FactRow::together_with(slot), all & !1 << slot)).collect()
            }
            Sharing::Named(count) => (0..count).map(|pile| (FactRow::on_pile(pile), all)).collect(),
        };
        Vsids {
            variables: routes.chain(piles).collect(),
            activity: vec![0.0; 32 * ROWS],
            most_activity: [0.0; _],
            increment: 1.0,
            saved_phases: Facts::NONE,
        }
    }

    #[inline]
    pub(super) fn bump(&mut self, fact: Fact) {
        let (activity, most) = (&mut self.activity[fact.variable()], &mut self.most_activity[fact.row().index() / 2]);
        *activity += self.increment;
        *most = most.max(*activity);
    }

    /// Saves the phases that a conflict is about to take back, and lets the older conflicts fade.
    pub(super) fn save_and_decay(&mut self, facts: &Facts) {
        for &(row, _) in &self.variables {
            self.saved_phases[row] = self.saved_phases[row] & !facts[!row] | facts[row];
        }
        self.increment /= DECAY;
        if self.increment > 1e30 {
            let all = self.activity.iter_mut().chain(&mut self.most_activity);
            all.for_each(|activity| *activity = if *activity > 1.0 { *activity / self.increment } else { 0.0 });
            self.increment = 1.0;
        }
    }

    /// `None` if every route is fixed.
    #[inline(never)]
    pub(super) fn next(&self, facts: &Facts) -> Option<Fact> {
        let (mut best, mut most) = (None, -1.0);
        for &(row, slots) in &self.variables {
            if self.most_activity[row.index() / 2] <= most {
                continue;
            }
            for fact in bits(slots & !facts[row] & !facts[!row]).map(|slot| row.of(slot)) {
                if self.activity[fact.variable()] > most {
                    (best, most) = (Some(fact), self.activity[fact.variable()]);
                }
            }
        }
        best.map(|fact| if self.saved_phases.has(fact) { fact } else { !fact })
    }
}
