//! What the command line says about a file, and how that meets what the file says.

use super::ReadError;
use crate::rules::{Game, Rules};

/// The values of `--game` and `--rule`. Each fills in what a file leaves open, and is an error where it says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub game: Option<Game>,
    pub rules: Vec<(String, String)>,
}

/// A rule that a file states.
pub(super) struct Setting {
    pub(super) line: Option<usize>,
    pub(super) key: String,
    pub(super) value: String,
}

impl Setting {
    /// For a rule that follows from another program's file.
    pub(super) fn implied(key: &str, value: impl ToString) -> Setting {
        Setting { line: None, key: key.to_owned(), value: value.to_string() }
    }
}

impl ReadOptions {
    pub(super) fn game_given(&self, stated: Option<Game>) -> Result<Game, ReadError> {
        match (stated, self.game) {
            (Some(stated), Some(asked)) if stated != asked => {
                Err(ReadError::new(format!("the file is a deal of {stated}, but --game says {asked}")))
            }
            _ => stated.or(self.game).ok_or_else(|| {
                ReadError::new(format!("the file names no game: pass --game with one of {}", game_names()))
            }),
        }
    }

    pub(super) fn rules_given(&self, game: Game, stated: &[Setting]) -> Result<Rules, ReadError> {
        let stated = stated.iter().map(|setting| (setting.line, &setting.key, &setting.value, "the file"));
        let asked = self.rules.iter().map(|(key, value)| (None, key, value, "--rule"));
        let (mut rules, mut settled) = (Rules::new(game), Vec::new());
        for (line, key, value, source) in stated.chain(asked) {
            let next =
                rules.with(key, value).map_err(|why| ReadError::about(&format!("{key}={value}"), why).at(line))?;
            match settled.iter().find(|(settled, _, _)| *settled == key) {
                Some(&(_, first_line, first_source)) if next != rules => {
                    let first = rules.value(key).unwrap_or_default();
                    let cause = format!("{first_source} has {key}={first}, but {source} says {key}={value}");
                    return Err(ReadError::new(cause).at(line.or(first_line)));
                }
                Some(_) => {}
                None => settled.push((key, line, source)),
            }
            rules = next;
        }
        Ok(rules)
    }
}

pub(super) fn game_names() -> String {
    Game::ALL.iter().map(|game| game.name()).collect::<Vec<_>>().join(", ")
}
