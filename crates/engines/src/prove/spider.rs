//! Finds which of the checker's arguments shows a loss of Spider soonest. Working one out is its check.

use super::NoProof;
use crate::prove::limits::CheckWatch;
use crate::search::{Budget, Limit};
use winnable_check::Evidence;
use winnable_check::Flaw;
use winnable_check::spider::any_arrangement::FixedPoint;
use winnable_check::spider::{Allowance, endless_places, exhaustion};
use winnable_core::position::Position;

/// Steps of the fixed point for each of the exhaustion. The search too favours its relaxation.
const SHARE: usize = 3;

pub(super) fn find(position: &Position, budget: Budget<'_>) -> Result<Evidence, NoProof> {
    if endless_places::holds(position) {
        return Ok(Evidence::EndlessPlaces);
    }
    let (mut watch, mut rival) = (CheckWatch::new(budget), FixedPoint::new(position));
    let found = exhaust(position, &mut watch, &mut rival);
    let (Err(NoProof::Stopped(Limit::Memory)), Some(mut fixed_point)) = (&found, rival) else { return found };
    // Side by side they did not fit, so each has the memory to itself.
    while watch.step(fixed_point.bytes()).is_ok() {
        match fixed_point.step() {
            Some(true) => return Ok(Evidence::PrunedArrangement { states: fixed_point.states }),
            Some(false) => break,
            None => {}
        }
    }
    drop(fixed_point);
    match watch.stopped_by {
        None | Some(Limit::Memory) => exhaust(position, &mut watch, &mut None),
        Some(limit) => Err(limit.into()),
    }
}

/// The exhaustion, with the `rival` working beside it until that ends.
fn exhaust(
    position: &Position,
    watch: &mut CheckWatch<'_>,
    rival: &mut Option<FixedPoint>,
) -> Result<Evidence, NoProof> {
    let mut from_rival = None;
    let mut take_turns = |bytes| {
        watch.step(bytes + rival.as_ref().map_or(0, FixedPoint::bytes))?;
        let Some(fixed_point) = rival else { return Ok(()) };
        match (0..SHARE).find_map(|_| fixed_point.step()) {
            Some(true) => {
                from_rival = Some(Evidence::PrunedArrangement { states: fixed_point.states });
                return Err(Flaw("the fixed point came first".to_owned()));
            }
            Some(false) => *rival = None,
            None => {}
        }
        Ok(())
    };
    let mut allowance = Allowance::new(u64::MAX, &mut take_turns);
    match exhaustion::check(position, &mut allowance).map(|()| allowance.states) {
        Ok(states) => Ok(Evidence::Exhaustion { states }),
        Err(flaw) => from_rival.ok_or_else(|| watch.stopped_by.map_or(NoProof::failed_check(flaw), NoProof::Stopped)),
    }
}
