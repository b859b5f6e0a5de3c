//! Determinization: the way to the next card that leaves the most of some sampled deals winnable.
//!
//! No move makes a lost deal winnable. So the search makes the moves that lose the fewest deals, weighs each way to a card
//! that opens as it goes, and stops when no later one can beat the best of those.

use super::{Plan, hidden_cards, hidden_slots};
use crate::search::{Limit, Outcome, nearest};
use crate::solve::{Length, Options, Solution, Verdict, solve};
use winnable_core::moves::{Move, Place};
use winnable_core::position::Position;
use winnable_core::position::partial::{PartialDeal, Slot};
use winnable_core::random::Random;

/// Deals are drawn until so many can be won, or so many have been drawn; or a quarter of those, if none can.
const WORLDS: usize = 168;
const MOST_DRAWS: usize = 360;
const DESCENTS: u64 = 3;
const NODES_FOR_A_WORLD: u64 = 5_000;
const MOST_POSITIONS: usize = 10_000;
/// Each hidden card takes off about this share of the games that could be won with it in view.
const RISK_PER_CARD: f32 = 0.005;

/// A sampled deal, and a win of it.
struct World(Position, Vec<Move>);

/// A search within so many nodes, the same on any machine, and the nodes that it took.
pub(super) fn search(position: &Position, nodes: u64, options: Options) -> (Outcome<Move>, u64) {
    match solve(position, &Options { node_limit: Some(nodes), ..options }) {
        Ok(Solution { verdict: Verdict::Winnable, moves, nodes, .. }) => (Outcome::Won(moves), nodes),
        Ok(Solution { verdict: Verdict::Unwinnable, nodes, .. }) => (Outcome::Lost, nodes),
        _ => (Outcome::Stopped(Limit::Nodes), nodes),
    }
}

fn win(position: &Position) -> Option<Vec<Move>> {
    let options = Options { length: Length::Any, ..Options::repeatable() };
    if let (Outcome::Won(moves), _) = search(position, NODES_FOR_A_WORLD, options) { Some(moves) } else { None }
}

impl World {
    fn after(&self, line: &[Move]) -> Option<World> {
        let (mut position, mut rest, mut is_followed) = (self.0.clone(), self.1.clone(), true);
        for &made in line {
            position.play(made).ok()?;
            is_followed &=
                rest.iter().position(|&planned| planned == made).inspect(|&at| _ = rest.remove(at)) == Some(0);
        }
        if !is_followed && position.check_win(&rest).is_err() {
            rest = win(&position)?;
        }
        Some(World(position, rest))
    }
}

/// The worlds that can still be won after a line, if they are more than `floor`.
fn weigh(worlds: &[World], line: &[Move], floor: usize) -> Option<Vec<World>> {
    let mut left = Vec::with_capacity(worlds.len());
    for (index, world) in worlds.iter().enumerate() {
        if left.len() + worlds.len() - index <= floor {
            return None;
        }
        left.extend(world.after(line));
    }
    (left.len() > floor).then_some(left)
}

fn after(position: &Position, line: &[Move]) -> Option<Position> {
    let mut position = position.clone();
    line.iter().all(|&made| position.play(made).is_ok()).then_some(position)
}

/// Of a column; any other place counts as very high.
fn height(position: &Position, place: Place) -> usize {
    if let Place::Column(at) = place { position.columns()[at as usize].cards.len() } else { usize::MAX }
}

/// Whether it takes a whole column to an empty one, which matters only for where the stock lands.
fn is_swap(position: &Position, one: Move) -> bool {
    height(position, one.from) == one.count as usize && height(position, one.to) == 0
}

/// Up to `most` plans that lead to different cards, the best first.
pub(super) fn plans(deal: &PartialDeal, seed: u64, most: usize) -> Vec<Plan> {
    let (start, mut worlds, mut drawn) = (deal.stand_in(), Vec::with_capacity(WORLDS), 0);
    let are_few = deal.arrangement_count().is_some_and(|count| count <= WORLDS as u64);
    let samples: &mut dyn Iterator<Item = Position> =
        if are_few { &mut deal.arrangements() } else { &mut deal.samples(seed) };
    for sample in samples {
        worlds.extend(win(&sample).map(|win| World(sample, win)));
        drawn += 1;
        if !are_few && (worlds.len() == WORLDS || drawn == if worlds.is_empty() { MOST_DRAWS / 4 } else { MOST_DRAWS })
        {
            break;
        }
    }
    let (mut plans, mut taken) = (Vec::new(), Vec::new());
    while plans.len() < most {
        let mut best = Way::default();
        (0..DESCENTS).for_each(|descent| descend(start, &worlds, descent, &taken, &mut best));
        let Some(moves) = best.moves.or_else(|| plans.is_empty().then(|| shortest_way(start))?) else { break };
        let chance = best.worlds as f32 / drawn as f32 * (1.0 - RISK_PER_CARD * deal.unseen().len() as f32);
        taken.extend(after(start, &moves).as_ref().map(hidden_slots));
        let ceiling = plans.last().and_then(|last: &Plan| last.chance).unwrap_or(1.0);
        plans.push(Plan::estimated(moves, Some(chance.min(ceiling))));
    }
    plans
}

/// A way to a card, and how many worlds can be won after it.
#[derive(Default)]
struct Way {
    worlds: usize,
    moves: Option<Vec<Move>>,
}

/// Among equal moves, the first descent keeps its empty columns for last, and the others choose by lot. It passes over
/// the ways that leave hidden what one of `taken` does.
fn descend(start: &Position, all: &[World], descent: u64, taken: &[Vec<Slot>], best: &mut Way) {
    let shows = |position: &Position, line: &[Move]| {
        after(position, line).is_some_and(|end| hidden_cards(&end) < hidden_cards(start))
    };
    let (mut position, mut made, mut kept, mut random) =
        (start.clone(), Vec::new(), None::<Vec<World>>, Random::new(descent));
    while let worlds = kept.as_deref().unwrap_or(all)
        && worlds.len() > best.worlds
    {
        let (swaps, mut moves): (Vec<_>, Vec<_>) =
            position.legal_moves().into_iter().partition(|&one| is_swap(&position, one));
        moves.sort_by_key(|&one| (one == Move::DEAL, height(&position, one.to) == 0));
        let lines = moves.iter().map(|&one| vec![one]).chain(swaps.iter().map(|&swap| vec![swap, Move::DEAL]));
        let (showing, mut quiet): (Vec<_>, Vec<_>) = lines.partition(|line| shows(&position, line));
        for line in showing.into_iter().filter(|_| descent == 0 || !made.is_empty()) {
            let is_taken = |end: Position| taken.contains(&hidden_slots(&end));
            if (taken.is_empty() || !after(&position, &line).is_some_and(is_taken))
                && let Some(left) = weigh(worlds, &line, best.worlds)
            {
                *best = Way { worlds: left.len(), moves: Some([&made[..], &line].concat()) };
            }
        }
        if descent > 0 {
            random.shuffle(&mut quiet);
        }
        let mut next: Option<(Vec<World>, Move)> = None;
        for line in quiet.iter().filter(|line| line.len() == 1) {
            let floor = next.as_ref().map_or(best.worlds, |(left, _)| left.len());
            next = weigh(worlds, line, floor).map(|left| (left, line[0])).or(next);
        }
        let Some((left, chosen)) = next else { return };
        position.play(chosen).expect("a legal move");
        kept = Some(left);
        made.push(chosen);
    }
}

/// The fewest moves that show a card, by breadth-first search.
pub fn shortest_way(start: &Position) -> Option<Vec<Move>> {
    let distance = |position: &Position| usize::from(hidden_cards(position) == hidden_cards(start));
    let go_on = |stored| if stored < MOST_POSITIONS { Ok(()) } else { Err(Limit::Nodes) };
    if let Outcome::Won(line) = nearest(start, distance, go_on) { Some(line) } else { None }
}
