//! Takes the detours out of a win. Depth-first search can wander for thousands of moves among reversible ones.

use ahash::{HashMap, RandomState};

use crate::engine::Engine;
use crate::search::State;
use crate::spider::packed::step::Step;
use crate::spider::state::Spider;
use winnable_core::moves::Move;

/// About what the index takes for each move of the win.
const BYTES_PER_MOVE: usize = 64;

/// From each position, takes the move that leads furthest along the win. `root` must have no cuts.
pub(crate) fn take(root: &Spider, win: Vec<Move>, memory: usize) -> Vec<Move> {
    if win.len() > memory / BYTES_PER_MOVE {
        return win;
    }
    let (hasher, mut state) = (RandomState::with_seeds(1, 2, 3, 4), root.clone());
    let mut places = HashMap::with_capacity_and_hasher(win.len(), hasher.clone());
    for (place, &played) in win.iter().enumerate() {
        if state.is_out_of_memory() {
            return win;
        }
        state.play(Step::of(played));
        places.insert(hasher.hash_one(state.key()), place);
    }
    let (mut state, mut shorter, mut steps) = (root.clone(), Vec::new(), Vec::new());
    while !state.is_won() && shorter.len() < win.len() && !state.is_out_of_memory() {
        steps.clear();
        state.steps(&mut steps);
        let place = |&step: &Step| {
            let undo = state.play(step);
            let place = places.get(&hasher.hash_one(state.key()));
            state.undo(step, undo);
            Some((place?, step))
        };
        let Some((_, step)) = steps.iter().filter_map(place).max() else { break };
        state.push_moves(step, &mut shorter);
        state.play(step);
    }
    // Two positions with one hash could have led it astray, or memory run out.
    if state.is_won() { shorter } else { win }
}
