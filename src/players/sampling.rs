//! Determinization: the way to the next card that leaves the most of some sampled deals winnable.
//!
//! No move makes a lost deal winnable, so a line's count bounds that of all its continuations. Best-first search by that
//! bound meets the best way to a card first, and it weighs a line only when that line's turn comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use ahash::AHashSet;

use super::{Plan, hidden_cards};
use crate::model::moves::Move;
use crate::model::position::Position;
use crate::solve::{Length, Options, Verdict, solve};

/// Deals are drawn until so many can be won, or so many have been drawn.
const WORLDS: usize = 128;
const MOST_DRAWS: usize = 320;
const NODES_FOR_A_WORLD: u64 = 5_000;
const MOST_LINES_WEIGHED: usize = 60;
const MOST_LINES: usize = 3_000;
/// Each hidden card takes off about this share of the games that could be won with it in view.
const RISK_PER_CARD: f32 = 0.004;

/// A sampled deal, and a win of it.
struct World(Position, Vec<Move>);

struct Line {
    moves: Vec<Move>,
    /// Stands for all the worlds, which look alike until a card shows.
    end: Position,
    /// Those that can still be won at its end or, until it is weighed, a move before.
    worlds: Rc<[World]>,
    is_weighed: bool,
}

/// A win within so many nodes, the same on any machine.
pub(super) fn win(position: &Position, nodes: u64, length: Length) -> Option<Vec<Move>> {
    let options = Options { node_limit: Some(nodes), length, ..Options::repeatable() };
    solve(position, &options).ok().filter(|solution| solution.verdict == Verdict::Winnable).map(|won| won.moves)
}

impl World {
    fn after(&self, made: Move) -> Option<World> {
        let (mut position, mut rest) = (self.0.clone(), self.1.clone());
        position.play(made).ok()?;
        let at = rest.iter().position(|&planned| planned == made).inspect(|&at| _ = rest.remove(at));
        if at != Some(0) && position.check_win(&rest).is_err() {
            rest = win(&position, NODES_FOR_A_WORLD, Length::Any)?;
        }
        Some(World(position, rest))
    }
}

/// `samples` must look like `start`. With none that can be won, this is the shortest way to a card.
pub(crate) fn plan(start: &Position, samples: impl Iterator<Item = Position>) -> Option<Plan> {
    let mut drawn = 0;
    let solved = |sample| win(&sample, NODES_FOR_A_WORLD, Length::Any).map(|win| World(sample, win));
    let worlds: Rc<[World]> =
        samples.take(MOST_DRAWS).inspect(|_| drawn += 1).filter_map(solved).take(WORLDS).collect();
    let hidden = hidden_cards(start);
    let plan = |moves, worlds: usize| {
        let chance = worlds as f32 / drawn.max(1) as f32 * (1.0 - RISK_PER_CARD * hidden as f32);
        Plan { moves, chance: Some(chance) }
    };
    let shows = |position: &Position| hidden_cards(position) < hidden;
    let turn = |line: &Line, index| (line.worlds.len(), shows(&line.end), Reverse(line.moves.len()), Reverse(index));
    let mut lines = vec![Line { moves: Vec::new(), end: start.clone(), worlds: worlds.clone(), is_weighed: true }];
    let (mut queue, mut seen) = (BinaryHeap::from([turn(&lines[0], 0)]), AHashSet::from([start.clone()]));
    let (mut weighed, mut best) = (0, None);
    while let Some((.., Reverse(index))) = queue.pop().filter(|_| weighed < MOST_LINES_WEIGHED) {
        let line = &mut lines[index];
        if let (false, Some(&last)) = (line.is_weighed || line.worlds.is_empty(), line.moves.last()) {
            line.worlds = line.worlds.iter().filter_map(|world| world.after(last)).collect();
            (line.is_weighed, weighed) = (true, weighed + 1);
            best = best.max(shows(&line.end).then_some((line.worlds.len(), Reverse(index))));
            queue.push(turn(line, index));
        } else if shows(&line.end) {
            return Some(plan(line.moves.clone(), line.worlds.len()));
        } else if seen.len() < MOST_LINES {
            let mut moves = line.end.legal_moves();
            moves.sort_by_key(|&one| one == Move::DEAL);
            for made in moves {
                let Line { moves, end, worlds, .. } = &lines[index];
                let mut end = end.clone();
                if end.play(made).is_ok() && seen.insert(end.clone()) {
                    let line =
                        Line { moves: [moves, &[made][..]].concat(), end, worlds: worlds.clone(), is_weighed: false };
                    queue.push(turn(&line, lines.len()));
                    lines.push(line);
                }
            }
        }
    }
    if let Some((worlds @ 1.., Reverse(index))) = best {
        return Some(plan(lines.swap_remove(index).moves, worlds));
    }
    let World(position, win) = worlds.first()?;
    let mut position = position.clone();
    let last = win.iter().position(|&made| position.play(made).is_ok() && shows(&position))?;
    Some(plan(win[..=last].to_vec(), worlds.len()))
}
