//! The shortest line that moves a chosen card of Creepy Crawly.
//!
//! Jim Scott works backwards from the move that he wants to those that must come first. The length of that chain is a
//! lower bound, and usually exact; A* over the plain rules settles the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use web_time::Instant;

use super::waits::Waits;
use winnable_check::layout::{has, moved};
use winnable_core::cards::Card;
use winnable_core::moves::{Move, Place};
use winnable_core::position::{Column, Position};
use winnable_core::rules::Family;
use winnable_engines::search::{Budget, Counters, Limit, SpareThreads};
use winnable_engines::solve::{Misuse, Options, SolveError};

/// What a position costs in the table and the queue, at the largest size of deal.
const BYTES_A_POSITION: usize = 2048;

/// What [`approach`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Approach {
    /// Its last move takes the card to its target, or a king to an empty column. No such line is shorter.
    Line(Vec<Move>),
    /// No line ever moves the card.
    Never,
    Stopped(Limit),
}

/// The shortest line that moves `goal`, in Creepy Crawly or a relative.
pub fn approach(start: &Position, goal: Card, options: &Options) -> Result<Approach, SolveError> {
    if start.rules().family() != Family::Crawly {
        return Err(Misuse::NoGoals(start.game()).into());
    }
    if !start.stock().iter().chain(start.columns().iter().flat_map(|column| &column.cards)).any(|&card| card == goal) {
        return Err(Misuse::GoalNotInPlay(goal).into());
    }
    if !has(Waits::of(start).pending, moved(goal)) {
        return Err(Misuse::GoalSettled(goal).into());
    }
    let (counters, spare_threads) = (Counters::default(), SpareThreads::new(0));
    Ok(search(start, goal, options.budget(Instant::now(), &counters, &spare_threads)).unwrap_or_else(Approach::Stopped))
}

struct Visit {
    position: Position,
    moves: usize,
    /// The visit before this one, and the move from it.
    from: Option<(usize, Move)>,
}

fn search(start: &Position, goal: Card, budget: Budget<'_>) -> Result<Approach, Limit> {
    let Some(bound) = moves_needed(start, goal) else { return Ok(Approach::Never) };
    let mut visits = IndexMap::<_, _, ahash::RandomState>::default();
    visits.insert(key(start), Visit { position: start.clone(), moves: 0, from: None });
    let (mut queue, mut meter) = (BinaryHeap::from([(Reverse(bound), 0, Reverse(0))]), budget.meter());
    while let Some((_, moves, Reverse(index))) = queue.pop() {
        if visits[index].moves < moves {
            continue;
        }
        meter.tick()?;
        if visits.len() * BYTES_A_POSITION > budget.memory {
            return Err(Limit::Memory);
        }
        for played in visits[index].position.legal_moves() {
            let mut next = visits[index].position.clone();
            next.play(played).expect("the move is legal");
            if achieves(&visits[index].position, played, goal) {
                let back = std::iter::successors(Some((index, played)), |&(at, _)| visits[at].from);
                let mut line: Vec<Move> = back.map(|(_, played)| played).collect();
                line.reverse();
                return Ok(Approach::Line(line));
            }
            let key = key(&next);
            if visits.get(&key).is_none_or(|earlier| moves + 1 < earlier.moves)
                && let Some(bound) = moves_needed(&next, goal)
            {
                let (at, _) =
                    visits.insert_full(key, Visit { position: next, moves: moves + 1, from: Some((index, played)) });
                queue.push((Reverse(moves + 1 + bound), moves + 1, Reverse(at)));
            }
        }
    }
    Ok(Approach::Never)
}

/// A lower bound; `None` if the card can never move.
fn moves_needed(position: &Position, goal: Card) -> Option<usize> {
    Waits::of(position).rounds().position(|done| has(done, moved(goal)))
}

/// Columns that the stock will not land on are interchangeable.
fn key(position: &Position) -> (usize, Vec<Column>) {
    let (mut columns, stock) = (position.columns().to_vec(), position.stock().len());
    columns[stock..].sort_unstable();
    (stock, columns)
}

/// Whether the move is the card's own, or deals it onto its target.
pub(super) fn achieves(position: &Position, played: Move, goal: Card) -> bool {
    if let Place::Column(from) = played.from {
        return played.to != Place::Discard
            && position.columns()[from as usize].cards.iter().nth_back(played.count as usize - 1) == Some(&goal);
    }
    let mut landings = position.stock().iter().zip(position.columns());
    landings.any(|(&card, column)| card == goal && column.top().is_some_and(|top| goal.is_just_below(top)))
}
