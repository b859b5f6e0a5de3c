//! The strongest player that we have for each game.

use std::collections::VecDeque;

use super::calculation::Calculator;
use super::endgame::{BlindOdds, Endgame, Means};
use super::{Casual, Player, View, sampling};
use crate::search::{Limit, Monitor, Outcome};
use crate::solve::{Length, Options};
use crate::spider::blind::{self, BuiltIn, Thought};
use winnable_core::moves::Move;
use winnable_core::position::partial::PartialDeal;
use winnable_core::position::{Deal, Position};
use winnable_core::rules::{Family, Rules};

/// Plans as far as the next card that shows, and keeps to its plan. So it never goes round in circles.
///
/// Under rules that it has no method for, it plays greedily.
#[derive(Clone)]
pub struct Expert {
    seed: u64,
    thought: Thought,
    care: Care,
    /// For the solver.
    options: Options,
    calculator: Option<Calculator>,
    greedy: Casual,
    planned: VecDeque<Move>,
}

/// What it spends on the end of a game.
#[derive(Clone, Copy)]
struct Care {
    /// The search for a win, once every card is in view.
    nodes_to_finish: u64,
    length: Length,
    /// With up to so many arrangements of the unseen cards it searches them all, within so many nodes.
    arrangements: u64,
    nodes_for_an_ending: u64,
}

const IN_PLAY: Care =
    Care { nodes_to_finish: 300_000, length: Length::Tidy, arrangements: 24, nodes_for_an_ending: 100_000 };
const IN_ADVICE: Care = Care { arrangements: 720, nodes_for_an_ending: 3_000_000, ..IN_PLAY };
const IN_HASTE: Care = Care { nodes_to_finish: 10_000, length: Length::Any, arrangements: 0, nodes_for_an_ending: 0 };
/// With more, a position has too many moves to try them all.
const MOST_CARDS_IN_AN_ENDING: usize = 104;
const MOST_COLUMNS_IN_AN_ENDING: usize = 20;

/// Moves of which none shows an unseen card, unless it is the last.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// At least one.
    pub moves: Vec<Move>,
    /// How likely the player is to win from here, under rules for which that is known.
    pub chance: Option<f32>,
    /// Whether the chance is the true one with the best play after these moves, and no estimate.
    pub is_exact: bool,
}

impl Plan {
    pub(super) fn estimated(moves: Vec<Move>, chance: Option<f32>) -> Plan {
        Plan { moves, chance, is_exact: false }
    }

    /// An estimate gives way to the bounds, as far as they reach.
    fn bounded(self, odds: BlindOdds) -> Plan {
        let [least, most] = [odds.won, odds.at_most].map(|won| won as f32 / odds.arrangements as f32);
        Plan { chance: Some(self.chance.unwrap_or(least).clamp(least, most)), is_exact: odds.is_exact(), ..self }
    }
}

impl Expert {
    /// The seed decides which cards it imagines.
    pub fn new(seed: u64) -> Expert {
        let (greedy, planned) = (Casual::without_slips(), VecDeque::new());
        Expert {
            seed,
            thought: Thought::FULL,
            care: IN_PLAY,
            options: Options::repeatable(),
            calculator: None,
            greedy,
            planned,
        }
    }

    /// Weaker in Spider, and many times as fast.
    pub fn hasty(seed: u64) -> Expert {
        Expert { thought: Thought::HASTY, care: IN_HASTE, ..Expert::new(seed) }
    }

    #[doc(hidden)]
    pub fn thinking(seed: u64, thought: Thought) -> Expert {
        Expert { thought, ..Expert::new(seed) }
    }

    /// `None` if it gives up. It takes the moves to be made; if others are, go on with a new player.
    pub fn plan(&mut self, view: &View) -> Option<Plan> {
        self.plan_for(&view.deal())
    }

    /// The same for a deal that may name some of its hidden cards. In Calculation the next card must be known.
    pub fn plan_for(&mut self, deal: &Deal) -> Option<Plan> {
        let plan = self.plans(deal, 1, &|| true).into_iter().next()?;
        Some(if plan.is_exact || knows_its_chance(deal.rules()) { plan } else { Plan { chance: None, ..plan } })
    }

    /// Up to `most` plans that lead to different cards, the best first. It takes more trouble over an ending than it
    /// does in play, for as long as `has_time` says so. The chances are rough until they have been through
    /// [`correct_chances`](super::correct_chances).
    #[doc(hidden)]
    pub fn advice(seed: u64, deal: &Deal, most: usize, has_time: &dyn Fn() -> bool) -> Vec<Plan> {
        Expert { care: IN_ADVICE, ..Expert::new(seed) }.plans(deal, most, has_time)
    }

    fn plans(&mut self, deal: &Deal, most: usize, has_time: &dyn Fn() -> bool) -> Vec<Plan> {
        let mut plans = match deal {
            Deal::Known(position) => match self.finish(position) {
                Outcome::Won(moves) => vec![Plan { moves, chance: Some(1.0), is_exact: true }],
                Outcome::Stopped(_) => self.in_spider(deal, most).unwrap_or_default(),
                Outcome::Lost => Vec::new(),
            },
            Deal::Partial(partial) if !partial.shown_by(None).is_empty() => Vec::new(),
            Deal::Partial(partial) => {
                let estimates = self.estimates(deal, partial, most);
                let is_ending = partial.arrangement_count().is_some_and(|count| count <= self.care.arrangements)
                    && deal.stand_in().cards_left() <= MOST_CARDS_IN_AN_ENDING
                    && deal.rules().columns() <= MOST_COLUMNS_IN_AN_ENDING;
                if is_ending { self.in_ending(deal, partial, estimates, has_time) } else { estimates }
            }
        };
        plans.retain(|plan| !plan.moves.is_empty());
        plans.truncate(most);
        plans
    }

    fn finish(&self, position: &Position) -> Outcome<Move> {
        sampling::search(
            position,
            self.care.nodes_to_finish,
            Options { length: self.care.length, ..self.options.clone() },
        )
        .0
    }

    fn estimates(&mut self, deal: &Deal, partial: &PartialDeal, most: usize) -> Vec<Plan> {
        let view = || View::of(deal.stand_in());
        let any_card = || sampling::shortest_way(deal.stand_in()).map(|moves| Plan::estimated(moves, Some(0.0)));
        match deal.rules().family() {
            Family::Crawly => sampling::plans(partial, self.seed, most),
            Family::Spider if let Some(plans) = self.in_spider(deal, most) => {
                if plans.is_empty() {
                    any_card().into_iter().collect()
                } else {
                    plans
                }
            }
            Family::Calculation if Calculator::knows(&view()) => {
                self.calculator.get_or_insert_with(|| Calculator::new(&view())).plans(&view(), most)
            }
            _ => self.greedy.choose(&view()).map(|chosen| Plan::estimated(vec![chosen], None)).into_iter().collect(),
        }
    }

    /// `None` in another game, or under rules that the network cannot play.
    fn in_spider(&self, deal: &Deal, most: usize) -> Option<Vec<Plan>> {
        let built_in = (deal.rules().family() == Family::Spider).then(|| BuiltIn::of(deal.rules()))?;
        let lines = blind::lines(deal, built_in.network(), self.thought, most, self.seed)?;
        let mut ceiling = 1.0_f32;
        let plan = |line: blind::BlindLine| {
            // A line that the price of its moves has put second is not shown as the better.
            let chance = line.value.map(|value| built_in.chance(value, deal).min(ceiling));
            ceiling = chance.unwrap_or(ceiling);
            Plan::estimated(line.moves, chance)
        };
        Some(lines.into_iter().map(plan).collect())
    }

    fn in_ending(
        &mut self,
        deal: &Deal,
        partial: &PartialDeal,
        plans: Vec<Plan>,
        has_time: &dyn Fn() -> bool,
    ) -> Vec<Plan> {
        let mut endgame = Endgame::new(EndingLimits {
            nodes: self.care.nodes_for_an_ending,
            options: self.options.clone(),
            has_time,
        });
        let (odds, line) = endgame.best(partial, plans.first().map(|plan| &plan.moves[..]));
        let is_new = !line.is_empty() && plans.first().is_none_or(|plan| plan.moves != line);
        let (mut others, mut plans) = (plans.into_iter(), Vec::new());
        if is_new {
            // Its promises are not those of this line.
            self.calculator = None;
            plans.push(Plan::estimated(line, None).bounded(odds));
        } else {
            plans.extend(others.next().map(|first| first.bounded(odds)));
        }
        plans.extend(others.map(|plan| {
            let own = endgame.odds_after(deal, &plan.moves);
            plan.bounded(BlindOdds { at_most: own.at_most.min(odds.at_most).max(own.won), ..own })
        }));
        plans
    }
}

/// Whether its estimates have been checked against its games under these rules.
pub(super) fn knows_its_chance(rules: &Rules) -> bool {
    rules.family() != Family::Spider || BuiltIn::of(rules).is_calibrated_for(rules)
}

/// The line of a hasty player of Spider, where an exact ending begins its search.
pub fn suggestion(deal: &Deal) -> Option<Vec<Move>> {
    Expert::hasty(0).in_spider(deal, 1)?.pop().map(|plan| plan.moves)
}

/// The limits of an ending.
struct EndingLimits<'a> {
    nodes: u64,
    options: Options,
    has_time: &'a dyn Fn() -> bool,
}

impl EndingLimits<'_> {
    /// A position of the plain rules takes as long as so many of the solver's.
    const NODES_A_POSITION: u64 = 50;
    const NODES_A_SEARCH: u64 = 20_000;
}

impl Means for EndingLimits<'_> {
    fn solve(&mut self, position: &Position) -> Outcome<Move> {
        if let Err(limit) = self.go_on() {
            return Outcome::Stopped(limit);
        }
        let options = Options { length: Length::Any, ..self.options.clone() };
        let (outcome, nodes) = sampling::search(position, EndingLimits::NODES_A_SEARCH, options);
        self.nodes = self.nodes.saturating_sub(nodes);
        outcome
    }

    fn go_on(&mut self) -> Result<(), Limit> {
        self.nodes = self.nodes.checked_sub(EndingLimits::NODES_A_POSITION).ok_or(Limit::Nodes)?;
        ((self.has_time)() && !self.options.monitor.is_interrupted()).then_some(()).ok_or(Limit::Time)
    }

    fn suggest(&mut self, deal: &Deal) -> Option<Vec<Move>> {
        suggestion(deal)
    }
}

impl Player for Expert {
    fn choose(&mut self, view: &View) -> Option<Move> {
        if self.planned.is_empty() {
            self.planned = self.plan(view)?.moves.into();
        }
        self.planned.pop_front()
    }

    fn keep_to(&mut self, memory: usize, monitor: &Monitor) {
        (self.options.memory, self.options.monitor) = (self.options.memory.min(memory), monitor.clone());
    }
}
