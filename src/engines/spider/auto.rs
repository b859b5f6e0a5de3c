//! The default strategy: the searches take turns, each turn longer than the last.

use super::arrangements::Arrangements;
use super::beam::BeamSearch;
use super::cuts::endless_places;
use super::deal::Deal;
use super::state::Spider;
use crate::engines::{Engine, Tuning};
use crate::model::moves::{Move, Place};
use crate::model::position::Position;
use crate::model::rules::Discard;
use crate::search::{Budget, Limit, Outcome, dfs};

/// The beam wins nearly any position with three empty columns in far fewer nodes than this.
const NODES_TO_FINISH: u64 = 20_000;

/// The nodes that each search gets in one turn.
struct Shares {
    beam: u64,
    relaxation: u64,
    classes: u64,
    depth_first: u64,
}

impl Shares {
    fn of(turn: u32, deal: &Deal, arrangements: Option<&Arrangements>) -> Shares {
        // The beam wins all but one in a thousand such deals in its first turn, and hardly any is lost.
        let is_opening = deal.cards > 52 && deal.rows() > 2;
        let nodes = (if is_opening { 250_000u64 } else { 1_000 }).saturating_mul(1 << turn.min(62));
        // Depth-first search starts afresh, so its turns must grow fast. A node of it takes as long as four of the beam's.
        let depth_first = |share: u64| if turn.is_multiple_of(2) { nodes / share } else { 0 };
        let Some(arrangements) = arrangements else {
            let depth_first = depth_first(if is_opening { 128 } else { 2 });
            return Shares { beam: nodes, relaxation: 0, classes: 0, depth_first };
        };
        // What the beam has not won early it seldom wins late.
        let is_late = nodes > 30_000 && !is_opening;
        Shares {
            beam: if is_late { 30_000 + nodes / 8 } else { nodes },
            relaxation: nodes / if arrangements.may_prove_loss() && is_late { 1 } else { 8 },
            classes: if arrangements.is_guided() {
                nodes
            } else if is_late || is_opening {
                nodes / 8
            } else {
                0
            },
            depth_first: depth_first(if deal.rows() == 0 && !is_late {
                2
            } else if is_opening {
                128
            } else {
                16
            }),
        }
    }
}

pub(super) fn decide(
    root: &Spider,
    position: &Position,
    tuning: &Tuning<'_>,
    budget: Budget<'_>,
) -> Result<Outcome<Move>, Limit> {
    let (deal, cuts) = (&root.shared.deal, root.shared.cuts);
    if cuts.endless_places {
        budget.meter().tick()?;
        if endless_places::is_lost(deal) {
            return Ok(Outcome::Lost);
        }
    }
    let beam = BeamSearch::new(root, tuning.seed);
    if let Some(win) = beam.run(Shares::of(0, deal, None).beam, budget)? {
        return Ok(Outcome::Won(win));
    }
    let mut arrangements = Arrangements::new(deal, cuts.any_arrangement);
    let rest = |kept: &Option<Arrangements>| Budget {
        memory: budget.memory.saturating_sub(kept.as_ref().map_or(0, Arrangements::bytes)),
        ..budget
    };
    for turn in 0.. {
        let nodes = Shares::of(turn, deal, arrangements.as_ref()).depth_first;
        match (nodes > 0).then(|| dfs(root, rest(&arrangements).slice(nodes))) {
            None | Some(Outcome::Stopped(Limit::Nodes)) => {}
            // The others can go on in any memory, but only a limit might ever end them on a lost position.
            Some(Outcome::Stopped(Limit::Memory)) if budget.deadline.is_some() => {}
            Some(Outcome::Stopped(Limit::Memory))
                if arrangements.as_ref().is_some_and(Arrangements::may_prove_loss) => {}
            Some(outcome) => return Ok(root.spelled(outcome)),
        }
        if let Some(arrangements) = &mut arrangements {
            if arrangements.relax(Shares::of(turn, deal, Some(arrangements)).relaxation, budget)?.is_some() {
                return Ok(Outcome::Lost);
            }
            let (nodes, spare) =
                (Shares::of(turn, deal, Some(arrangements)).classes, Budget { memory: budget.memory / 8, ..budget });
            if let Some(win) =
                arrangements.seek(nodes, tuning.seed, budget, |line| finish(position, line, tuning, spare))?
            {
                return Ok(Outcome::Won(win));
            }
        }
        if let Some(win) = beam.run(Shares::of(turn + 1, deal, arrangements.as_ref()).beam, rest(&arrangements))? {
            return Ok(Outcome::Won(win));
        }
    }
    unreachable!("a turn of all the nodes that there are has ended")
}

/// Plays the line, and has the beam win from its end.
fn finish(
    start: &Position,
    mut line: Vec<Move>,
    tuning: &Tuning<'_>,
    budget: Budget<'_>,
) -> Result<Option<Vec<Move>>, Limit> {
    line.retain(|played| played.to != Place::Discard || start.rules().discard() != Discard::Auto);
    let mut position = start.clone();
    // A suit that left by itself before the line meant it to may spoil the rest.
    if line.iter().any(|&played| position.play(played).is_err()) {
        return Ok(None);
    }
    if position.is_won() {
        return Ok(Some(line));
    }
    let end = Spider::pack(&position, tuning).expect("no larger than the start");
    Ok(BeamSearch::new(&end, tuning.seed).run(NODES_TO_FINISH, budget)?.map(|rest| [line, rest].concat()))
}

/// The relaxation by which a position is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refutation {
    EndlessPlaces,
    AnyArrangement { states: u64 },
}

/// `None` if neither relaxation shows the position lost, however long it runs in this memory.
pub(crate) fn refute(position: &Position, budget: Budget<'_>) -> Result<Option<Refutation>, Limit> {
    let Some(deal) = Deal::new(position).filter(|_| Spider::accepts(position.rules().variant())) else {
        return Ok(None);
    };
    if endless_places::is_lost(&deal) {
        return Ok(Some(Refutation::EndlessPlaces));
    }
    let Some(mut arrangements) = Arrangements::new(&deal, true) else { return Ok(None) };
    Ok(arrangements.relax(u64::MAX, budget)?.map(|states| Refutation::AnyArrangement { states }))
}
