//! Chances that come of playing sampled games to their end, for where the player's own estimate is not to be trusted.

use super::expert::knows_its_chance;
use super::{Expert, MOST_MOVES_PER_CARD, Plan};
use winnable_core::moves::Move;
use winnable_core::position::partial::{NotPlayed, PartialDeal, Slot};
use winnable_core::position::{Deal, Position};
use winnable_core::rules::Family;

/// With so few unseen cards in Spider, games played out tell the chance better than the network does, and soon.
const FEW_UNSEEN: usize = 20;
const MOST_GAMES: usize = 200;
/// In a larger deal one game may take seconds.
const MOST_CARDS: usize = 104;
/// An estimate counts as so many games: one that has been calibrated, and one that has not.
const WORTH: [f32; 2] = [12.0, 2.0];
/// With no estimate, fewer games than this say nothing.
const LEAST_GAMES: usize = 8;

/// Where the estimates are in doubt, moves the first plan's chance to the share of sampled games that a hasty player wins
/// after it, and the odds of the others by the same factor. It plays for as long as `has_time` says so.
pub fn correct_chances(plans: &mut [Plan], deal: &PartialDeal, seed: u64, has_time: &dyn Fn() -> bool) {
    let is_calibrated = knows_its_chance(deal.rules());
    let is_late = deal.rules().family() == Family::Spider && deal.unseen().len() <= FEW_UNSEEN;
    if plans.first().is_none_or(|best| best.is_exact || best.chance.is_some() && is_calibrated && !is_late) {
        return;
    }
    let most = if deal.stand_in().cards_left() <= MOST_CARDS { MOST_GAMES } else { 0 };
    let (mut games, mut won) = (0, 0);
    for truth in deal.samples(seed).take(most).take_while(|_| has_time()) {
        let (mut game, mut expert) = (Referee::new(deal.clone().into(), truth), Expert::hasty(seed));
        won += usize::from(game.follow(&plans[0].moves) && game.is_won_by(&mut expert));
        games += 1;
    }
    let estimate = plans[0].chance.map(|chance| chance.clamp(1e-4, 1.0 - 1e-4));
    let worth = estimate.map_or(0.0, |_| WORTH[usize::from(!is_calibrated)]);
    let share = (won as f32 + worth * estimate.unwrap_or(0.0)) / (games as f32 + worth);
    let is_told = games >= LEAST_GAMES || is_calibrated && estimate.is_some();
    let odds = |chance: f32| chance / (1.0 - chance);
    for (index, plan) in plans.iter_mut().enumerate().filter(|(_, plan)| !plan.is_exact) {
        let times = if index == 0 {
            Some(1.0)
        } else {
            plan.chance.zip(estimate).map(|(own, best)| odds(own.min(best)) / odds(best))
        };
        plan.chance = times.filter(|_| is_told).map(|times| crate::odds::improved(share, times));
    }
}

/// Holds the real position of a game, and tells a player its cards as they show.
pub struct Referee {
    known: Deal,
    truth: Position,
}

impl Referee {
    /// `truth` must be one of the arrangements of what is `known`.
    pub fn new(known: Deal, truth: Position) -> Referee {
        let mut referee = Referee { known, truth };
        referee.show_next_card();
        referee
    }

    /// Plays the game out.
    pub fn is_won_by(&mut self, expert: &mut Expert) -> bool {
        for _ in 0..MOST_MOVES_PER_CARD * self.truth.cards_left() {
            if self.truth.is_won() || !expert.plan_for(&self.known).is_some_and(|plan| self.follow(&plan.moves)) {
                break;
            }
        }
        self.truth.is_won()
    }

    /// False if a move is illegal.
    fn follow(&mut self, line: &[Move]) -> bool {
        line.iter().all(|&next| {
            while let Err(NotPlayed::TurnsUp(slot)) = self.known.play(next) {
                self.show(slot);
            }
            self.truth.play(next).inspect(|_| self.show_next_card()).is_ok()
        })
    }

    fn show_next_card(&mut self) {
        if self.truth.rules().draws_singly() && self.known.is_unseen(Slot::Stock(0)) {
            self.show(Slot::Stock(0));
        }
    }

    fn show(&mut self, slot: Slot) {
        let card = match slot {
            Slot::Stock(index) => self.truth.stock()[index],
            Slot::Column { column, depth } => self.truth.columns()[column].cards[depth],
        };
        self.known = self.known.reveal(slot, card).expect("the truth is an arrangement of what is known");
    }
}
