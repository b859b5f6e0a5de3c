//! Brute force by the plain rules.

use std::collections::HashSet;

use indexmap::IndexSet;
use winnable_core::{Move, Position};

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
pub fn game_graph(start: &Position) -> Option<(IndexSet<Position, ahash::RandomState>, Vec<bool>)> {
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
    let mut wins = vec![false; positions.len()];
    let mut open: Vec<usize> = (0..positions.len()).filter(|&number| positions[number].is_won()).collect();
    while let Some(number) = open.pop() {
        if !std::mem::replace(&mut wins[number], true) {
            open.extend(&parents[number]);
        }
    }
    Some((positions, wins))
}
