//! The names that a game's engines answer to.

use super::guided::{NONE, RANDOM};
use super::{Guide, Setting, SolveError};
use crate::engine::{Cut, Engine, Job, NamedHeuristic, Strategy, with_engines};
use crate::spider::evaluation::weights::{FITTED, groups};
use winnable_core::rules::Game;

/// A game's pruning rules.
pub fn cuts(game: Game) -> Vec<Cut> {
    Catalogue::of(game).cuts
}

/// A game's built-in heuristics, the default first.
pub fn heuristics(game: Game) -> Vec<NamedHeuristic> {
    Catalogue::of(game).heuristics.into_iter().chain([NONE, RANDOM]).collect()
}

/// `None` for a user's own.
pub(super) fn heuristic(game: Game, guide: &Guide) -> Result<Option<NamedHeuristic>, SolveError> {
    let all = heuristics(game);
    match guide {
        Guide::Default => Ok(Some(all[0])),
        Guide::Named(name) => match all.iter().find(|heuristic| heuristic.name == name) {
            Some(&found) => Ok(Some(found)),
            None => Err(Setting::Heuristic(game).has_no(name, all.iter().map(|heuristic| heuristic.name))),
        },
        Guide::Custom(_) => Ok(None),
    }
}

/// All the weights of a heuristic, with their defaults. Where a name has several, each is set as `NAME.INDEX`.
pub fn weights(game: Game, guide: &Guide) -> Result<Vec<(String, Vec<i32>)>, SolveError> {
    Ok(match heuristic(game, guide)? {
        Some(FITTED) => groups().collect(),
        Some(heuristic) => heuristic.weights.iter().map(|one| (one.name.to_owned(), vec![one.default])).collect(),
        None => Vec::new(),
    })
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
