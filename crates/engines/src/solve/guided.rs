//! The heuristics that suit any engine: none, random, and a user's own.

use super::options::{Guide, Heuristic, Options};
use crate::engine::{Engine, NamedHeuristic};
use crate::search::State;
use winnable_core::position::Position;
use winnable_core::random::Random;

pub(super) const NONE: NamedHeuristic =
    NamedHeuristic { name: "none", about: "moves in a fixed order that knows nothing of the game", weights: &[] };
pub(super) const RANDOM: NamedHeuristic =
    NamedHeuristic { name: "random", about: "moves in an order drawn from the seed", weights: &[] };

impl Guide {
    /// Whether it is one of these, rather than one of an engine's own.
    pub(super) fn suits_any_engine(&self) -> bool {
        match self {
            Guide::Default => false,
            Guide::Named(name) => name == NONE.name || name == RANDOM.name,
            Guide::Custom(_) => true,
        }
    }
}

/// An engine's state with its steps in another order. The steps themselves, and the bound, stay the engine's.
#[derive(Clone)]
pub(super) struct Guided<'a, E> {
    state: E,
    order: Order<'a>,
}

#[derive(Clone)]
enum Order<'a> {
    Fixed,
    Random(u64),
    /// The plain position is played along, for the heuristic to look at.
    Custom(&'a dyn Heuristic, Position),
}

impl<'a, E: Engine> Guided<'a, E> {
    /// `None` if the options ask for one of the engine's own heuristics.
    pub(super) fn new(state: &E, position: &Position, options: &'a Options) -> Option<Guided<'a, E>> {
        let order = match &options.heuristic {
            Guide::Named(name) if name == NONE.name => Order::Fixed,
            Guide::Named(name) if name == RANDOM.name => Order::Random(options.seed),
            Guide::Custom(heuristic) => Order::Custom(heuristic.as_ref(), position.clone()),
            _ => return None,
        };
        Some(Guided { state: state.clone(), order })
    }

    fn random(&self, seed: u64) -> Random {
        Random::new(self.key().as_ref().iter().fold(seed, |mixed, word| Random::new(mixed ^ word).next_u64()))
    }
}

impl<E: Engine> State for Guided<'_, E> {
    type Step = E::Step;
    type Undo = (E::Undo, Option<Box<Position>>);
    type Key = E::Key;

    fn key(&self) -> E::Key {
        self.state.key()
    }

    fn is_won(&self) -> bool {
        self.state.is_won()
    }

    fn steps(&mut self, steps: &mut Vec<E::Step>) {
        let first = steps.len();
        self.state.steps(steps);
        let steps = &mut steps[first..];
        steps.sort_unstable();
        match self.order {
            Order::Fixed => {}
            Order::Random(seed) => self.random(seed).shuffle(steps),
            Order::Custom(..) => steps.sort_by_cached_key(|&step| {
                let undo = self.play(step);
                let score = self.score();
                self.undo(step, undo);
                score
            }),
        }
    }

    fn take_nodes(&mut self) -> u32 {
        self.state.take_nodes()
    }

    fn play(&mut self, step: E::Step) -> Self::Undo {
        let mut before = None;
        if let Order::Custom(_, position) = &mut self.order {
            before = Some(Box::new(position.clone()));
            let mut moves = Vec::new();
            self.state.push_moves(step, &mut moves);
            moves.into_iter().for_each(|played| position.play(played).expect("an engine's steps are legal"));
        }
        (self.state.play(step), before)
    }

    fn undo(&mut self, step: E::Step, (undo, before): Self::Undo) {
        self.state.undo(step, undo);
        if let (Order::Custom(_, position), Some(before)) = (&mut self.order, before) {
            *position = *before;
        }
    }

    fn may_return_after(&self, step: E::Step) -> bool {
        self.state.may_return_after(step)
    }

    fn lower_bound(&self) -> u32 {
        self.state.lower_bound()
    }

    fn needs_more_than(&mut self, moves: u32) -> bool {
        self.state.needs_more_than(moves)
    }

    fn score(&self) -> i32 {
        match &self.order {
            Order::Fixed => 0,
            Order::Random(seed) => self.random(*seed).next_u64() as i32,
            Order::Custom(heuristic, position) => heuristic.score(position),
        }
    }

    fn stage(&self) -> usize {
        self.state.stage()
    }

    fn is_out_of_memory(&self) -> bool {
        self.state.is_out_of_memory()
    }

    fn bytes(&self) -> usize {
        self.state.bytes() + size_of::<Order<'_>>() + self.bytes_to_undo()
    }

    fn stow(&mut self, store: &mut Vec<u32>) {
        self.state.stow(store);
    }

    fn unstowed(&self, store: &[u32]) -> Self {
        Guided { state: self.state.unstowed(store), order: self.order.clone() }
    }

    fn bytes_to_grow(&self) -> usize {
        self.state.bytes_to_grow()
    }

    /// A copy of the plain position.
    fn bytes_to_undo(&self) -> usize {
        match &self.order {
            Order::Custom(_, position) => {
                size_of::<Position>() + 8 * position.cards_left() + 64 * position.columns().len()
            }
            _ => 0,
        }
    }
}
