//! The settings of one attempt.

use super::node::Node;
use super::penalties::Penalties;
use crate::engine::Tuning;
use crate::spider::evaluation::weights::WeightSet;
use crate::spider::packed::setup::Setup;
use winnable_core::random::Random;

/// An attempt at two decks takes at most about this much memory for each position of its width.
const BYTES_PER_WIDTH: usize = 48 << 10;
const WIDEST: usize = 1 << 16;

/// Each round of attempts is this much wider than the last, and a little more. Slow growth wastes little, as each
/// attempt is a fresh chance, and it lets threads share the attempts evenly.
const GROWTH: f64 = 1.18;
pub(super) const ATTEMPTS_PER_ROUND: u32 = 3;

/// A search for any win. [`BeamPlan`] says what each of these means.
const PATIENCE: usize = 4;
const NOISE: u64 = 36;
/// The longer a deal resists, the less the weights are to be trusted about where to dig.
const FIRST_BIAS: u64 = 10;
const MORE_BIAS: u64 = 10;
const MOST_BIAS: u64 = 400;
const MOST_BIAS_WITH_ONE_DECK: u64 = 200;
/// The few hard deals of `discard=cards` are won by lines that the weights think little of.
const BLUR_FOR_SINGLE_CARDS: u64 = 4;
/// The width that earns each kind of position one more place in a level. Seven columns have far fewer kinds.
const WIDTH_PER_PLACE: usize = 512;
const WIDTH_PER_PLACE_WITH_ONE_DECK: usize = 16;
/// From this attempt on, every other tries all the moves that the first ones skip as seldom of use, and none narrows.
const ATTEMPTS_TO_VARY: u32 = 14;
/// [`BeamPlan::par`], for each card of the deal. With four suits a narrow attempt wins from under half of the positions
/// that cost so much, and from nearly all that cost half of it.
const PAR: i32 = 76;
const PAR_WITH_ONE_DECK: i32 = 60;
/// From this attempt on, every third splits runs freely.
const ATTEMPTS_TO_SPLIT: u32 = 60;

/// The same for a short win.
const SHORT_PATIENCE: usize = 6;
const SHORT_TOLL: i32 = 280;
const SHORT_WINDOW: i32 = 3000;
const SHORT_BLUR: u64 = 40;
const NARROW: usize = 32;
const NARROW_TOLL: i32 = 220;
const NARROW_WINDOW: i32 = 2400;

#[derive(Clone, Copy, Debug)]
pub struct BeamPlan {
    /// Positions in a level.
    pub width: usize,
    /// A level whose best position costs less than this has less to fear, and narrows, to an eighth near half of it.
    pub par: Option<i32>,
    /// A stage ends after this many levels without a better position.
    pub patience: usize,
    /// The cost of a move.
    pub move_cost: i32,
    /// How many positions of a level may come by the same move, and how many may have dug equally far in each column.
    pub same_change: u8,
    pub same_dig: u8,
    /// As `children::Wanted` has them.
    pub every_split: bool,
    pub every_space: bool,
    pub joins_at_once: bool,
    /// If set, all positions of a level have made the same number of moves, and a row is dealt at each level whose
    /// price is within this much of the best. Otherwise a stage starts from the best few of the last, all at once.
    pub window: Option<i32>,
    pub most_moves: u16,
    /// Costs are blurred by up to `noise`, so that attempts differ.
    pub noise: u64,
    /// Each card out of sequence costs up to `bias` more in one column than in another, so that attempts dig in
    /// different places.
    pub bias: u64,
    pub(super) penalties: Penalties,
    pub seed: u64,
}

/// What bounds the width of an attempt.
#[derive(Clone, Copy)]
pub(super) struct Room {
    memory: usize,
    bytes_per_width: usize,
    /// The width that the user has set for every attempt.
    fixed: Option<usize>,
}

impl Room {
    pub(super) fn new(deal: &Setup, tuning: &Tuning<'_>, memory: usize) -> Room {
        let times = if is_wide(deal) { 2 } else { 1 } * deal.cards.div_ceil(104).max(1);
        Room { memory, bytes_per_width: times * BYTES_PER_WIDTH, fixed: tuning.beam_width }
    }

    pub(super) fn within(self, memory: usize) -> Room {
        Room { memory, ..self }
    }

    /// The width nearest to this one that is allowed.
    pub(super) fn fit(self, width: usize) -> usize {
        self.fixed.unwrap_or(width).min(self.memory / self.bytes_per_width).clamp(1, WIDEST)
    }

    pub(super) fn bytes(self, plan: &BeamPlan) -> usize {
        plan.width * self.bytes_per_width
    }
}

pub(super) fn is_wide(deal: &Setup) -> bool {
    deal.columns > <Node>::COLUMNS
}

impl BeamPlan {
    /// The attempt of this number in a search for any win, after so many that would have gained by more width.
    pub(super) fn to_win(deal: &Setup, attempt: u32, crowded: u32, seed: u64, room: Room) -> BeamPlan {
        let (first, more) = match WeightSet::for_winning(deal) {
            WeightSet::OneSuit
            | WeightSet::TwoSuits
            | WeightSet::OneDeck
            | WeightSet::NoStock
            | WeightSet::SingleCards => (1.0, 1.0),
            WeightSet::FourSuits | WeightSet::Short => (6.0, 3.0),
        };
        let rounds = crowded.div_ceil(ATTEMPTS_PER_ROUND).min(100);
        let width = (0..rounds).fold(first, |width: f64, _| width * GROWTH + more);
        let seed = Random::new(seed ^ u64::from(attempt) << 32).next_u64();
        BeamPlan::winning(deal, room.fit(width as usize), seed, attempt)
    }

    pub fn winning(deal: &Setup, width: usize, seed: u64, attempt: u32) -> BeamPlan {
        let table = WeightSet::for_winning(deal);
        let par = if table == WeightSet::OneDeck { PAR_WITH_ONE_DECK } else { PAR } * deal.cards as i32;
        let (per_place, most_bias) = match table {
            WeightSet::OneDeck | WeightSet::SingleCards => (WIDTH_PER_PLACE_WITH_ONE_DECK, MOST_BIAS_WITH_ONE_DECK),
            _ => (WIDTH_PER_PLACE, MOST_BIAS),
        };
        let each = (1 + width / per_place).min(255) as u8;
        let blur = u64::from(attempt > 0) * if table == WeightSet::SingleCards { BLUR_FOR_SINGLE_CARDS } else { 1 };
        BeamPlan {
            width,
            par: (attempt < ATTEMPTS_TO_VARY).then_some(par),
            // A wider beam has more lines that may yet turn up something.
            patience: PATIENCE + width.ilog2() as usize + width.min(8) / 3,
            move_cost: 0,
            same_change: each,
            same_dig: each,
            every_space: attempt >= ATTEMPTS_TO_VARY && attempt.is_multiple_of(2),
            joins_at_once: attempt < ATTEMPTS_TO_VARY || attempt % 2 == 1,
            every_split: attempt >= ATTEMPTS_TO_SPLIT && attempt.is_multiple_of(3),
            window: None,
            most_moves: u16::MAX - 1000,
            noise: blur * NOISE,
            bias: blur * (FIRST_BIAS + MORE_BIAS * u64::from(attempt)).min(most_bias),
            penalties: Penalties::NONE,
            seed,
        }
    }

    /// An attempt at a win of at most `most_moves`. A narrow one must keep to few ideas, and vary them more.
    pub fn to_shorten(width: usize, most_moves: usize, seed: u64) -> BeamPlan {
        let is_narrow = width <= NARROW;
        BeamPlan {
            width,
            par: None,
            patience: if is_narrow { SHORT_PATIENCE / 2 } else { SHORT_PATIENCE },
            move_cost: if is_narrow { NARROW_TOLL } else { SHORT_TOLL },
            same_change: if is_narrow { 1 } else { (width.isqrt() / 5 + 1).min(255) as u8 },
            same_dig: if is_narrow { 1 } else { (width.isqrt() / 2 + 1).min(255) as u8 },
            every_split: false,
            every_space: !is_narrow,
            joins_at_once: is_narrow,
            window: Some(if is_narrow { NARROW_WINDOW } else { SHORT_WINDOW }),
            most_moves: most_moves.min(60_000) as u16,
            noise: if is_narrow { 0 } else { SHORT_BLUR },
            bias: if is_narrow { 0 } else { SHORT_BLUR },
            penalties: Penalties::NONE,
            seed,
        }
    }

    /// The width of a level whose best position has this cost.
    #[inline]
    pub(super) fn width_at(&self, cost: i32) -> usize {
        let Some(par) = self.par.filter(|&par| cost < par) else { return self.width };
        let share = (2 * cost - par).max(par / 8).max(1);
        (self.width as u64 * share as u64).div_ceil(par.max(1) as u64) as usize
    }

    /// What positions that have made different numbers of moves are compared by.
    #[inline]
    pub fn price<const LANES: usize>(&self, node: &Node<LANES>) -> i32 {
        node.cost + self.move_cost * i32::from(node.moves)
    }
}
