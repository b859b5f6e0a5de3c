//! Brute force by the plain rules.

use std::collections::{HashSet, VecDeque};

use indexmap::IndexSet;
use winnable_core::{Move, Position};

type Positions = IndexSet<Position, ahash::RandomState>;

/// The fewest moves that win, by breadth-first search over the plain rules.
pub fn brute_force(start: &Position) -> Option<usize> {
    let mut seen: HashSet<Position, ahash::RandomState> = [start.clone()].into_iter().collect();
    let (mut layer, mut depth) = (vec![start.clone()], 0);
    while !layer.is_empty() {
        if layer.iter().any(Position::is_won) {
            return Some(depth);
        }
        let children = layer.iter().flat_map(|at| at.legal_moves().into_iter().map(move |played| child(at, played)));
        layer = children.filter(|child| seen.insert(child.clone())).collect();
        depth += 1;
    }
    None
}

pub fn child(position: &Position, played: Move) -> Position {
    let mut child = position.clone();
    child.play(played).unwrap();
    child
}

/// Every position that play can reach, and whether it can be won. `None` if there are too many for a quick test.
pub fn game_graph(start: &Position) -> Option<(Positions, Vec<bool>)> {
    let (positions, distances) = distances(start)?;
    Some((positions, distances.iter().map(Option::is_some).collect()))
}

/// The same with each position's fewest moves to a win.
pub fn distances(start: &Position) -> Option<(Positions, Vec<Option<u32>>)> {
    let (mut positions, mut parents) = (IndexSet::from_iter([start.clone()]), vec![Vec::new()]);
    let mut number = 0;
    while let Some(position) = positions.get_index(number).cloned() {
        for played in position.legal_moves() {
            let mut next = position.clone();
            next.play(played).unwrap();
            let (child, _) = positions.insert_full(next);
            parents.resize(positions.len(), Vec::new());
            parents[child].push(number);
        }
        number += 1;
        if positions.len() > 3000 {
            return None;
        }
    }
    let mut distances = vec![None; positions.len()];
    let wins = (0..positions.len()).filter(|&number| positions[number].is_won());
    let mut open: VecDeque<(usize, u32)> = wins.map(|number| (number, 0)).collect();
    while let Some((number, distance)) = open.pop_front() {
        if distances[number].is_none() {
            distances[number] = Some(distance);
            open.extend(parents[number].iter().map(|&parent| (parent, distance + 1)));
        }
    }
    Some((positions, distances))
}
