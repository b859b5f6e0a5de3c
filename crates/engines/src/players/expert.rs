//! The strongest player that we have for each game.

use std::collections::VecDeque;

use super::calculation::Calculator;
use super::{Casual, Player, View, sampling};
use crate::solve::Length;
use crate::spider::blind::{self, Thought};
use winnable_core::moves::Move;
use winnable_core::random::Random;
use winnable_core::rules::Family;

/// The search for a win, once every card is in view.
const NODES_TO_FINISH: u64 = 300_000;

/// Plans as far as the next card that shows, and keeps to its plan. So it never goes round in circles.
///
/// Under rules that it has no method for, it plays greedily.
#[derive(Clone)]
pub struct Expert {
    seed: u64,
    thought: Thought,
    calculator: Option<Calculator>,
    greedy: Casual,
    planned: VecDeque<Move>,
}

/// Moves of which none shows a card, unless it is the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// At least one.
    pub moves: Vec<Move>,
    /// How likely the player is to win from here, under rules for which that is known.
    pub chance: Option<f32>,
}

impl Expert {
    /// The seed decides which cards it imagines.
    pub fn new(seed: u64) -> Expert {
        let (greedy, planned) = (Casual::without_slips(), VecDeque::new());
        Expert { seed, thought: Thought::FULL, calculator: None, greedy, planned }
    }

    /// Weaker in Spider, and many times as fast.
    pub fn hasty(seed: u64) -> Expert {
        Expert { thought: Thought::QUICK, ..Expert::new(seed) }
    }

    /// `None` if it gives up. It takes the moves to be made; if others are, go on with a new player.
    pub fn plan(&mut self, view: &View) -> Option<Plan> {
        let stand_in = view.arranged(view.unseen());
        let plan = match view.rules().family() {
            _ if view.unseen().is_empty() => {
                Some(Plan { moves: sampling::win(&stand_in, NODES_TO_FINISH, Length::Tidy)?, chance: Some(1.0) })
            }
            Family::Crawly => {
                let (mut order, mut random) = (view.unseen().to_vec(), Random::new(self.seed));
                let sample = || {
                    random.shuffle(&mut order);
                    view.arranged(&order)
                };
                sampling::plan(&stand_in, std::iter::repeat_with(sample))
            }
            Family::Spider if blind::can_plan(&stand_in) => match blind::plan(&stand_in, self.thought, self.seed) {
                Some((moves, chance)) => Some(Plan { moves, chance }),
                None => Some(Plan { moves: sampling::shortest_way(&stand_in)?, chance: Some(0.0) }),
            },
            Family::Calculation if Calculator::knows(view) => {
                self.calculator.get_or_insert_with(|| Calculator::new(view)).plan(view)
            }
            Family::Spider | Family::Calculation => Some(Plan { moves: vec![self.greedy.choose(view)?], chance: None }),
        };
        plan.filter(|plan| !plan.moves.is_empty())
    }
}

impl Player for Expert {
    fn choose(&mut self, view: &View) -> Option<Move> {
        if self.planned.is_empty() {
            self.planned = self.plan(view)?.moves.into();
        }
        self.planned.pop_front()
    }
}
