//! Large neighbourhood search: most attempts keep a part of the line that has come nearest to a win, and redo the rest.

use super::plan::ATTEMPTS_PER_ROUND;
use crate::spider::packed::step::Step;
use winnable_core::random::Random;

/// A line takes over even if it costs this much more, so that the search drifts across a plateau.
const TOLERANCE: i32 = 250;
/// What the line comes to cost more in each round, so that a dead end is given up.
const AGEING: i32 = 100;

/// The line that later attempts branch from.
pub(super) struct Incumbent {
    cost: i32,
    line: Vec<Step>,
}

impl Incumbent {
    pub(super) fn new() -> Incumbent {
        Incumbent { cost: i32::MAX, line: Vec::new() }
    }

    /// The steps that this attempt begins with. The first of each round starts afresh.
    pub(super) fn opening(&mut self, attempt: u32, seed: u64) -> Vec<Step> {
        if attempt.is_multiple_of(ATTEMPTS_PER_ROUND) {
            self.cost = self.cost.saturating_add(AGEING);
            return Vec::new();
        }
        // The later of two points, since a late repair is cheap.
        let mut random = Random::new(!seed);
        self.line[..random.below(self.line.len()).max(random.below(self.line.len()))].to_vec()
    }

    pub(super) fn offer(&mut self, cost: i32, line: impl FnOnce() -> Vec<Step>) {
        if cost < self.cost.saturating_add(TOLERANCE) {
            (self.cost, self.line) = (cost, line());
        }
    }
}
