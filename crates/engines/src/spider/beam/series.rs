//! The order of the attempts at a win: they grow wider and build on each other, until a restart.

use super::incumbent::Incumbent;
use super::penalties::Penalties;
use super::plan::{BeamPlan, Room};
use crate::search::Luby;
use crate::spider::packed::setup::Setup;
use crate::spider::packed::step::Step;
use winnable_core::random::Random;

/// Restarts follow Luby's sequence, in units of this many positions. On hard deals a narrow attempt wins as often for
/// each node as a wide one, and its nodes, which stay in the cache, take half the time.
const RESTART_UNIT: u64 = 500_000;
/// In units. A deal that outlasts the first run has had a wide beam.
const FIRST_RUN: u64 = 4;

pub(super) struct Series {
    seed: u64,
    /// Since the last restart: the attempts, those that filled their beam, and the positions that they took up.
    attempts: u32,
    crowded: u32,
    pub(super) positions: u64,
    luby: Luby,
    pub(super) incumbent: Incumbent,
    pub(super) penalties: Penalties,
}

impl Series {
    pub(super) fn new(seed: u64) -> Series {
        Series {
            seed,
            attempts: 0,
            crowded: 0,
            positions: 0,
            luby: Luby::starting_at(FIRST_RUN),
            incumbent: Incumbent::new(),
            penalties: Penalties::NONE,
        }
    }

    /// The next attempt, and the steps that it begins with.
    pub(super) fn next(&mut self, deal: &Setup, room: Room) -> (BeamPlan, Vec<Step>) {
        if self.positions >= self.luby.term * RESTART_UNIT {
            *self = Series { luby: self.luby.next(), ..Series::new(Random::new(self.seed).next_u64()) };
        }
        let plan = BeamPlan {
            penalties: self.penalties,
            ..BeamPlan::to_win(deal, self.attempts, self.crowded, self.seed, room)
        };
        let opening = self.incumbent.opening(self.attempts, plan.seed);
        self.attempts += 1;
        (plan, opening)
    }

    pub(super) fn count(&mut self, positions: usize, was_crowded: bool) {
        self.positions += positions as u64;
        self.crowded += u32::from(was_crowded);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Tuning;
    use winnable_core::DealId;

    #[test]
    fn each_restart_narrows_the_beam_and_draws_new_attempts() {
        let (mut series, mut units, mut seeds) = (Series::new(0), Vec::new(), Vec::new());
        let deal = Setup::new(&DealId::from(1).deal("spider".parse().unwrap()).unwrap()).unwrap();
        let room = Room::new(&deal, &Tuning::default(), usize::MAX);
        for _ in 0..32 {
            let (plan, _) = series.next(&deal, room);
            series.count(RESTART_UNIT as usize, true);
            match units.last_mut() {
                Some(count) if plan.width > 6 => *count += 1,
                _ => units.push(1),
            }
            seeds.push(plan.seed);
        }
        assert_eq!(units, [4, 1, 1, 2, 1, 1, 2, 4, 8, 1, 1, 2, 1, 1, 2]);
        assert!((1..seeds.len()).all(|at| !seeds[..at].contains(&seeds[at])));
    }
}
