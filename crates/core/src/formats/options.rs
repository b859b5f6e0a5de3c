//! What a caller says about a file, and how that meets what the file says.

use super::{Program, ReadError, ReadRemedy, Unreadable};
use crate::rules::{Game, Rules};

/// A game and rules for a file. Each fills in what the file leaves open, and is an error where it says otherwise.
///
/// Another program's file leaves the rules of play open: they are that program's, but for those that are given here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub game: Option<Game>,
    /// Keys with their values, as [`Rules::with`] takes them.
    pub rules: Vec<(String, String)>,
}

/// A rule that a file states.
pub(super) struct StatedRule {
    pub(super) line: Option<usize>,
    pub(super) key: String,
    pub(super) value: String,
}

impl StatedRule {
    /// For a rule that follows from the cards of another program's file.
    pub(super) fn implied(key: &str, value: impl ToString) -> StatedRule {
        StatedRule { line: None, key: key.to_owned(), value: value.to_string() }
    }
}

impl ReadOptions {
    pub(super) fn sets(&self, key: &str) -> bool {
        self.rules.iter().any(|(given, _)| given == key)
    }

    pub(super) fn game_given(&self, stated: Option<Game>) -> Result<Game, ReadError> {
        let unnamed = || ReadError::from(Unreadable::NoGame).with(ReadRemedy::NameGame(Game::ALL.to_vec()));
        match (stated, self.game) {
            (Some(stated), Some(asked)) if stated != asked => Err(Unreadable::OtherGame { stated, asked }.into()),
            _ => stated.or(self.game).ok_or_else(unnamed),
        }
    }

    /// The `usual` rules, changed by what the file states and then by these options.
    pub(super) fn rules_given(&self, usual: Rules, stated: &[StatedRule]) -> Result<Rules, ReadError> {
        let stated = stated.iter().map(|setting| (setting.line, &setting.key, &setting.value, true));
        let asked = self.rules.iter().map(|(key, value)| (None, key, value, false));
        let (mut rules, mut settled) = (usual, Vec::new());
        for (line, key, value, is_stated) in stated.chain(asked) {
            let refusal = |why| ReadError::from(Unreadable::Rule(why)).of_word(&format!("{key}={value}")).at(line);
            let next = rules.with(key, value).map_err(refusal)?;
            match settled.iter().find(|(settled, _, _)| *settled == key) {
                Some(&(_, first_line, was_stated)) if next != rules => {
                    let [first, second] = [rules, next].map(|rules| rules.value(key).unwrap_or_default());
                    let error = match (was_stated, is_stated) {
                        (true, false) => {
                            Unreadable::OtherRule { key: key.clone(), stated: first, asked: second }.into()
                        }
                        _ => ReadError::new(format!("{key} is set to both {first} and {second}")),
                    };
                    return Err(error.at(line.or(first_line)));
                }
                Some(_) => {}
                None => settled.push((key, line, is_stated)),
            }
            rules = next;
        }
        Ok(rules)
    }

    /// The rules of a program's game, for a file that can only hold a full-size deal.
    pub(super) fn full_size_rules(&self, program: Program, game: Game) -> Result<Rules, ReadError> {
        self.full_size_variant(program.own_rules(Rules::new(game)), [])
    }

    /// The same for a game with rules of its own, whose cards imply some more.
    pub(super) fn full_size_variant(
        &self,
        usual: Rules,
        implied: impl IntoIterator<Item = StatedRule>,
    ) -> Result<Rules, ReadError> {
        self.game_given(Some(usual.game()))?;
        let columns = format!("{}s", usual.column_noun());
        let size = [StatedRule::implied("ranks", usual.ranks()), StatedRule::implied(&columns, usual.columns())];
        self.rules_given(usual, &size.into_iter().chain(implied).collect::<Vec<_>>())
    }
}
