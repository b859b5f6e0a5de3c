//! Other names for the games, and names that stand for a game under certain rules.

use std::collections::BTreeSet;

use super::{Game, RuleError, Rules};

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
    ("hopscotch", "calculation"),
];

impl Game {
    /// The other names that [`Game::named`] knows, each with what it means.
    pub const ALIASES: &[(&str, &str)] = ALIASES;

    /// The game that people call so, in any case and spacing, with the options that the name sets. Any name may
    /// have "solitaire" in it, or a number of suits.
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
        let mut words = if name.len() <= LONGEST_NAME { words_of(name) } else { Vec::new() };
        words.retain(|word| word != "solitaire" && word != "patience");
        let count = words.windows(2).position(|pair| pair[0].parse::<u8>().is_ok() && pair[1] == "suit");
        let suits = count.and_then(|at| words.drain(at..at + 2).next());
        let sorted = |words: &[String]| words.iter().cloned().collect::<BTreeSet<_>>();
        let is_it =
            |known: &str| sorted(&words_of(known)) == sorted(&words) || words_of(known).concat() == words.concat();
        let mut names = Game::ALL.iter().map(|game| (game.name(), game.name())).chain(ALIASES.iter().copied());
        let (_, meaning) =
            names.find(|(known, _)| is_it(known)).ok_or_else(|| RuleError::NoSuchGame(name.to_owned()))?;
        let game: Game = meaning.split(' ').next().unwrap_or_default().parse()?;
        let settings = meaning.split(' ').filter_map(|word| word.split_once('='));
        let mut settings: Vec<_> = settings.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        // A game that has no choice of suits has four.
        settings
            .extend(suits.filter(|count| game.has_rule("suits") || count != "4").map(|count| ("suits".into(), count)));
        Rules::new(game).with_all(&settings).map(|_| (game, settings))
    }
}

/// The words of a name, each in one spelling. A digit starts a word of its own, as in `spider2suits`.
fn words_of(name: &str) -> Vec<String> {
    let spellings = [("one", "1"), ("single", "1"), ("two", "2"), ("three", "3"), ("four", "4"), ("suits", "suit")];
    let usual = |word: &str| spellings.iter().find(|(other, _)| *other == word).map_or(word, |it| it.1).to_owned();
    let spaced = ('1'..='4').fold(name.to_lowercase(), |name, digit| name.replace(digit, &format!(" {digit} ")));
    let spaced = spaced.replace("solitaire", " solitaire ");
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(usual).collect()
}
