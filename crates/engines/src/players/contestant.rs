//! Players by name.

use std::fmt;
use std::sync::Arc;

use super::scott::scott;
use super::{Casual, Expert, Player, View};
use crate::spider::blind::Thought;
use winnable_core::random::Random;
use winnable_core::rules::{Family, Game};

/// A name, and a way to make a fresh player of that name from a seed.
#[derive(Clone)]
pub struct Contestant {
    name: String,
    make: Arc<dyn Fn(u64) -> Box<dyn Player> + Send + Sync>,
}

/// A name that none of a game's players has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NoSuchPlayer(String);

impl Contestant {
    pub fn new<P: Player + 'static>(name: &str, make: impl Fn(u64) -> P + Send + Sync + 'static) -> Contestant {
        Contestant { name: name.to_owned(), make: Arc::new(move |seed| Box::new(make(seed))) }
    }

    /// Our players of a game, the strongest first.
    pub fn all(game: Game) -> Vec<Contestant> {
        let random = |seed| {
            let mut random = Random::new(seed);
            move |view: &View| view.legal_moves().get(random.below(view.legal_moves().len())).copied()
        };
        let mut all = vec![Contestant::new("expert", Expert::new)];
        all.extend((game.family() == Family::Crawly).then(|| Contestant::new("scott", |_| scott)));
        all.push(Contestant::new("greedy", |_| Casual::without_slips()));
        all.extend([Contestant::new("casual", Casual::new), Contestant::new("random", random)]);
        all
    }

    /// One of [`Contestant::all`], or Spider's expert with other settings, such as `expert:width=16:network=off`.
    pub fn named(game: Game, name: &str) -> Result<Contestant, NoSuchPlayer> {
        if let Some(settings) = name.strip_prefix("expert:").filter(|_| game.family() == Family::Spider) {
            let set = |thought: Thought, setting: &str| {
                let unknown =
                    || NoSuchPlayer(format!("the expert has no setting {setting:?}; it takes {}", Thought::SETTINGS));
                setting.split_once('=').and_then(|(key, value)| thought.with(key, value)).ok_or_else(unknown)
            };
            let thought = settings.split(':').try_fold(Thought::FULL, set)?;
            return Ok(Contestant::new(name, move |seed| Expert::thinking(seed, thought)));
        }
        let all = Contestant::all(game);
        all.iter().find(|one| one.name == name).cloned().ok_or_else(|| {
            let names: Vec<_> = all.iter().map(Contestant::name).collect();
            NoSuchPlayer(format!("{game} has no player called {name:?}; its players are {}", names.join(", ")))
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// For one game.
    pub fn player(&self, seed: u64) -> Box<dyn Player> {
        (self.make)(seed)
    }
}

impl fmt::Debug for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Contestant").field(&self.name).finish()
    }
}
