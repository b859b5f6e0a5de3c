//! Other names for the games, and names that stand for a game under certain rules.

use super::{Game, RuleError};

const LONGEST_NAME: usize = 100;

/// Each name, and the rules that it means.
const ALIASES: &[(&str, &str)] = &[
    ("spider-solitaire", "spider"),
    ("relaxed-spider", "spider deal-on-empty=yes"),
    ("open-spider", "spider face-up=all"),
    ("spider-1-suit", "spider suits=1"),
    ("spider-2-suits", "spider suits=2"),
    ("spider-3-suits", "spider suits=3"),
    ("spider-4-suits", "spider suits=4"),
    ("broken-intervals", "calculation"),
];

impl Game {
    /// The other names that [`Game::named`] knows, each with what it means.
    pub const ALIASES: &[(&str, &str)] = ALIASES;

    /// The game that people call so, in any case and spacing, with the options that the name sets.
    ///
    /// ```
    /// # use winnable_core as winnable;
    /// use winnable::Game;
    /// assert_eq!(Game::named("Relaxed Spider")?, (Game::Spider, vec![("deal-on-empty".into(), "yes".into())]));
    /// assert_eq!(Game::named("Two-suit Spider")?, Game::named("Spider (2 suits)")?);
    /// assert_eq!(Game::named("Mrs. Mop")?, (Game::MrsMop, vec![]));
    /// # Ok::<(), winnable::RuleError>(())
    /// ```
    pub fn named(name: &str) -> Result<(Game, Vec<(String, String)>), RuleError> {
        let words = if name.len() <= LONGEST_NAME { gist(name) } else { Vec::new() };
        let names = Game::ALL.iter().map(|game| (game.name(), game.name())).chain(ALIASES.iter().copied());
        let Some((_, meaning)) = names.into_iter().find(|(known, _)| gist(known) == words) else {
            return name.parse().map(|game| (game, Vec::new()));
        };
        let settings = meaning.split(' ').filter_map(|word| word.split_once('='));
        let game = meaning.split(' ').next().unwrap_or_default().parse()?;
        Ok((game, settings.map(|(key, value)| (key.to_owned(), value.to_owned())).collect()))
    }
}

/// The words of a name, in no order and each in one spelling.
fn gist(name: &str) -> Vec<String> {
    let spellings = [("one", "1"), ("two", "2"), ("three", "3"), ("four", "4"), ("suits", "suit")];
    let usual = |word: &str| spellings.iter().find(|(other, _)| *other == word).map_or(word, |it| it.1).to_owned();
    let lower = name.to_lowercase();
    let mut words: Vec<_> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(usual).collect();
    words.sort();
    words
}
