//! Deal text, other programs' files, and deal numbers.

mod by_rows;
mod foundations;
mod imports;
mod numbers;
mod orientation;
mod other_rules;
mod pddl;
mod real_saves;
mod refusals;
mod saves;
mod sizes;
mod spellings;
mod typed;
mod unseen;

use winnable::formats::{Program, ReadOptions, Reading, read_deal};
use winnable::{Deal, DealId, Game, Position, Rules};

/// The options for words such as `spider suits=2`; there may be none.
fn options(words: &str) -> ReadOptions {
    let (rules, games): (Vec<&str>, Vec<&str>) = words.split_whitespace().partition(|word| word.contains('='));
    let setting = |word: &&str| word.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned()));
    ReadOptions {
        game: games.first().map(|name| name.parse().unwrap()),
        rules: rules.iter().filter_map(setting).collect(),
    }
}

fn rules(words: &str) -> Rules {
    let ReadOptions { game, rules } = options(words);
    rules.iter().fold(Rules::new(game.unwrap()), |rules, (key, value)| rules.with(key, value).unwrap())
}

fn numbered(words: &str, name: &str) -> Position {
    name.parse::<DealId>().unwrap().deal(rules(words)).unwrap()
}

/// One opening deal of each game.
fn openings() -> impl Iterator<Item = Position> {
    Game::ALL.iter().map(|game| numbered(game.name(), "7"))
}

#[track_caller]
fn reading(file: impl AsRef<[u8]>, words: &str) -> Reading {
    let file = file.as_ref();
    read_deal(file, &options(words)).unwrap_or_else(|error| panic!("{error}, in:\n{}", String::from_utf8_lossy(file)))
}

fn notes(file: impl AsRef<[u8]>, words: &str) -> Vec<String> {
    reading(file, words).notes.iter().map(ToString::to_string).collect()
}

/// The same cards, under the rules of the program that a file comes from.
fn as_in(program: Program, position: &Position) -> Position {
    let mut layout = position.to_layout();
    layout.rules = program.own_rules(layout.rules);
    if layout.rules.all_face_up() {
        layout.columns.iter_mut().for_each(|column| column.face_down = 0);
    }
    layout.validate().unwrap()
}

#[track_caller]
fn assert_reads_as(file: impl AsRef<[u8]>, words: &str, expected: &Position) {
    assert_eq!(reading(&file, words).deal, Deal::Known(expected.clone()), "{}", String::from_utf8_lossy(file.as_ref()));
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, words: &str, expected: &str) {
    match read_deal(file.as_ref(), &options(words)) {
        Ok(reading) => panic!("expected {expected:?}, but it was read as:\n{}", reading.deal),
        Err(error) => assert!(error.to_string().contains(expected), "{expected:?} is not in: {error}"),
    }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}
