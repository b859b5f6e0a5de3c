//! What more than one target checks.

use winnable::formats::{ReadOptions, Unreadable, read_deal, solvitaire_json};
use winnable::{Deal, Game, Position, ReadError};

/// Parts an input that holds two files.
pub fn two_files(bytes: &[u8]) -> (&[u8], &[u8]) {
    const FORM_FEED: u8 = 0x0C;
    bytes.iter().position(|&byte| byte == FORM_FEED).map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + 1..]))
}

/// Whether a number in the text may make a vast deal, which is allowed but would take all the fuzzer's time.
pub fn may_be_vast(text: &[u8]) -> bool {
    let numbers = text.split(|byte| !byte.is_ascii_digit());
    let mut numbers = numbers.filter_map(|digits| str::from_utf8(digits).ok()?.parse::<usize>().ok());
    numbers.any(|number| (2_000..=Position::MAX_CARDS).contains(&number))
}

/// A deal of modest size from a file that names its game.
pub fn small_deal(bytes: &[u8]) -> Option<Deal> {
    if may_be_vast(bytes) { None } else { Some(read_deal(bytes, &ReadOptions::default()).ok()?.deal) }
}

/// Reads a file as it is, and with a game named if it asks for that. It must give a sound deal or a clean error.
pub fn check_deal_file(bytes: &[u8]) {
    let read = |game| {
        let read = read_deal(bytes, &ReadOptions { game, rules: Vec::new() }).inspect_err(check_error)?;
        read.title
            .iter()
            .cloned()
            .chain(read.notes.iter().map(ToString::to_string))
            .for_each(|it| check_printable(&it));
        check_deal(&read.deal);
        Ok::<(), ReadError>(())
    };
    if read(None).is_err_and(|error| *error.cause == Unreadable::NoGame) {
        for game in [Game::Spider, Game::ALL[bytes.len() % Game::ALL.len()]] {
            read(Some(game)).ok();
        }
    }
}

pub fn check_error(error: &ReadError) {
    check_printable(&error.to_string());
}

fn check_printable(text: &str) {
    assert!(text.len() < 4096 && !text.contains(char::is_control), "{text:?}");
}

fn check_deal(deal: &Deal) {
    let reread = |text: String, options| read_deal(text.as_bytes(), &options).map(|read| read.deal);
    assert_eq!(reread(deal.to_string(), ReadOptions::default()).as_ref(), Ok(deal), "{deal}");
    let position = match deal {
        Deal::Known(position) => position.clone(),
        Deal::Partial(partial) => partial.samples(1).next().expect("samples do not end"),
    };
    assert_eq!(position.to_layout().validate().as_ref(), Ok(&position));
    if let Ok(json) = solvitaire_json(deal) {
        let (rules, game) = (deal.rules(), deal.rules().game());
        let rules = game.rule_keys().iter().filter_map(|&key| Some((key.to_owned(), rules.value(key)?))).collect();
        assert_eq!(reread(json, ReadOptions { game: Some(game), rules }).as_ref(), Ok(deal), "{deal}");
    }
}
