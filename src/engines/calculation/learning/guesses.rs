//! What to guess next: the open question most often to blame for recent conflicts, answered as it last was.

use super::fact::{Fact, Facts, ROWS, Row};
use super::sharing::Piles;
use crate::engines::calculation::deal::Deal;
use crate::engines::calculation::slots::{Slots, bits};

/// How much of its blame a question keeps from one conflict to the next.
const DECAY: f32 = 0.92;

/// Only routes are ever guessed. Once they are all fixed without a conflict, the order of events has no cycle, and
/// filling each slot as early as that order allows is a win.
pub(super) struct Guesses {
    /// Rows, each with the slots that it can be asked of.
    questions: Vec<(Row, u64)>,
    blame: Vec<f32>,
    /// The most in each row, so that most rows need not be read.
    most_blame: [f32; ROWS / 2],
    /// The blame for the next conflict. Raising it stands in for lowering all the rest.
    dose: f32,
    last_true: Facts,
}

impl Guesses {
    pub(super) fn new(deal: &Deal, slots: &Slots) -> Guesses {
        let all = slots.of_rank.iter().fold(0, |all, slots| all | slots);
        let cards =
            deal.arrivals().iter().enumerate().rev().map(|(card, &rank)| (card, slots.of_rank[usize::from(rank)]));
        let routes = cards.flat_map(|(card, slots)| [(Row::filled_by(card), slots), (Row::claimed_by(card), slots)]);
        let piles: Vec<_> = match Piles::of(deal) {
            Piles::UnnamedPair => (0..deal.cards).map(|slot| (Row::together_with(slot), all & !1 << slot)).collect(),
            Piles::Named(count) => (0..count).map(|pile| (Row::on_pile(pile), all)).collect(),
        };
        Guesses {
            questions: routes.chain(piles).collect(),
            blame: vec![0.0; 32 * ROWS],
            most_blame: [0.0; _],
            dose: 1.0,
            last_true: Facts::NONE,
        }
    }

    #[inline]
    pub(super) fn blame(&mut self, fact: Fact) {
        let (blame, most) = (&mut self.blame[fact.variable()], &mut self.most_blame[fact.row().index() / 2]);
        *blame += self.dose;
        *most = most.max(*blame);
    }

    /// Notes the answers that a conflict is about to take back, and lets the older conflicts fade.
    pub(super) fn remember(&mut self, facts: &Facts) {
        for &(row, _) in &self.questions {
            self.last_true[row] = self.last_true[row] & !facts[!row] | facts[row];
        }
        self.dose /= DECAY;
        if self.dose > 1e30 {
            let all = self.blame.iter_mut().chain(&mut self.most_blame);
            all.for_each(|blame| *blame = if *blame > 1.0 { *blame / self.dose } else { 0.0 });
            self.dose = 1.0;
        }
    }

    /// `None` if every route is fixed.
    #[inline(never)]
    pub(super) fn next(&self, facts: &Facts) -> Option<Fact> {
        let (mut best, mut most) = (None, -1.0);
        for &(row, slots) in &self.questions {
            if self.most_blame[row.index() / 2] <= most {
                continue;
            }
            for fact in bits(slots & !facts[row] & !facts[!row]).map(|slot| row.of(slot)) {
                if self.blame[fact.variable()] > most {
                    (best, most) = (Some(fact), self.blame[fact.variable()]);
                }
            }
        }
        best.map(|fact| if self.last_true.has(fact) { fact } else { !fact })
    }
}
