//! The names that a game's engines answer to.

use super::guided::{NONE, RANDOM};
use crate::engine::{Cut, Engine, Job, NamedHeuristic, Strategy, with_engines};
use winnable_core::rules::Game;

/// A game's pruning rules.
pub fn cuts(game: Game) -> Vec<Cut> {
    Catalogue::of(game).cuts
}

/// A game's built-in heuristics, the default first.
pub fn heuristics(game: Game) -> Vec<NamedHeuristic> {
    Catalogue::of(game).heuristics.into_iter().chain([NONE, RANDOM]).collect()
}

/// A game's strategies: those of every game, and then its own.
pub fn strategies(game: Game) -> Vec<Strategy> {
    [Strategy::ALL, &Catalogue::of(game).strategies].concat()
}

#[derive(Default)]
struct Catalogue {
    strategies: Vec<Strategy>,
    cuts: Vec<Cut>,
    heuristics: Vec<NamedHeuristic>,
}

impl Catalogue {
    fn of(game: Game) -> Catalogue {
        let mut catalogue = Catalogue::default();
        with_engines(game, &mut catalogue);
        catalogue
    }
}

impl Job for Catalogue {
    type Output = ();

    fn run<E: Engine>(&mut self) -> Option<()> {
        self.strategies.extend(E::SPECIAL);
        add_new(&mut self.cuts, E::CUTS, |cut| cut.name);
        add_new(&mut self.heuristics, E::HEURISTICS, |heuristic| heuristic.name);
        None
    }
}

/// A game's engines may share a name, and then one flag serves both.
fn add_new<T: Copy>(list: &mut Vec<T>, items: &[T], name: impl Fn(&T) -> &'static str) {
    for item in items {
        if list.iter().all(|listed| name(listed) != name(item)) {
            list.push(*item);
        }
    }
}
