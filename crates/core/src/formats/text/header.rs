//! The lines of deal text that hold no cards in play.

use super::card::{card, suit_named};
use super::lines::{Label, TextLine, is_separator, rule_key, words};
use crate::cards::{Card, Rank, Suit};
use crate::formats::draft::DealDraft;
use crate::formats::options::StatedRule;
use crate::formats::{ReadError, ReadOptions, Unreadable};
use crate::position::InvalidLayout;
use crate::rules::{Game, RuleError, Rules};

/// A file has no use for more settings than this, even with repeats.
const MAX_SETTINGS: usize = 100;
/// A game's name with no label is looked for in so many lines.
const MAX_TITLE_LINES: usize = 5;

/// The line with this label, which may not come twice.
pub(super) fn only<'a>(lines: &[TextLine<'a>], label: Label) -> Result<Option<TextLine<'a>>, ReadError> {
    let mut found = lines.iter().filter(|line| line.label == label);
    let first = found.next();
    match first.zip(found.next()) {
        Some((first, second)) => {
            let name = second.whole.split(':').next().unwrap_or_default().trim();
            let cause = format!("line {} has this already; a file holds one deal", first.number);
            Err(ReadError::about(name, cause).at(second.number))
        }
        None => Ok(first.copied()),
    }
}

pub(super) fn check_version(lines: &[TextLine]) -> Result<(), ReadError> {
    match only(lines, Label::Format)? {
        Some(line) if line.content != "1" => {
            Err(ReadError::about(line.content, "this version of winnable reads format 1 only").at(line.number))
        }
        _ => Ok(()),
    }
}

/// With no `game:` line, the name of a game among the first lines serves as one. If the options name
/// another game, it is a title.
pub(super) fn label_bare_game(lines: &mut Vec<TextLine>, options: &ReadOptions) {
    let names_game =
        |line: &TextLine| game(line.content).is_ok_and(|named| options.game.is_none_or(|asked| named.0 == asked));
    let unlabelled = lines.iter().take(MAX_TITLE_LINES).take_while(|line| line.label == Label::None).count();
    if let Some(index) = lines[..unlabelled].iter().position(names_game)
        && lines.iter().all(|line| line.label != Label::Game)
    {
        // It goes last, since a title is looked for only above all labels.
        let line = lines.remove(index);
        lines.push(TextLine { label: Label::Game, ..line });
    }
}

/// The rules, and whether anyone has said how many suits there are.
pub(super) fn rules(lines: &[TextLine], options: &ReadOptions) -> Result<(Rules, bool), ReadError> {
    let game_line = only(lines, Label::Game)?;
    let line = game_line.map(|line| line.number);
    let (named, implied) =
        game_line.map(|line| game(line.content)).transpose().map_err(|error| error.at(line))?.unzip();
    let game = options.game_given(named).map_err(|error| error.at(line))?;
    let mut stated: Vec<_> =
        implied.into_iter().flatten().map(|(key, value)| StatedRule { line, key, value }).collect();
    for line in lines.iter().filter(|line| matches!(line.label, Label::Rules | Label::Rule)) {
        add_settings(line, &mut stated).map_err(|error| error.at(line.number))?;
    }
    Ok((
        options.rules_given(Rules::new(game), &stated)?,
        options.sets("suits") || stated.iter().any(|it| it.key == "suits"),
    ))
}

/// The game, and the rules that an alias sets.
pub(super) fn game(name: &str) -> Result<(Game, Vec<(String, String)>), ReadError> {
    Game::named(name).map_err(|why| match why {
        RuleError::NoSuchGame(_) => ReadError::about(name, format!("not a game; they are {}", Game::names(Game::ALL))),
        _ => ReadError::from(Unreadable::Rule(why)).of_word(name),
    })
}

fn add_settings(line: &TextLine, settings: &mut Vec<StatedRule>) -> Result<(), ReadError> {
    let mut rest = line.content;
    while !rest.is_empty() {
        let refusal = || ReadError::about(rest, "write a rule as KEY=VALUE, such as suits=2");
        let (key, tail) = rest.split_once(['=', ':']).ok_or_else(refusal)?;
        let tail = tail.trim_start_matches(is_separator);
        let (value, tail) = tail.split_once(is_separator).unwrap_or((tail, ""));
        if settings.len() == MAX_SETTINGS {
            return Err(ReadError::new("there are too many rules"));
        }
        settings.push(StatedRule { line: Some(line.number), key: rule_key(key), value: value.to_ascii_lowercase() });
        rest = tail.trim_start_matches(is_separator);
    }
    Ok(())
}

/// The top rank of each of Calculation's foundations.
pub(super) fn foundations(content: &str, rules: &Rules) -> Result<Vec<Rank>, ReadError> {
    let (found, most) = (words(content).count(), rules.ranks() as usize - 1);
    if !(1..=most).contains(&found) {
        return Err(Unreadable::Layout(InvalidLayout::FoundationCount { found, least: 1, most }).into());
    }
    words(content).map(|word| if word == "-" { Ok(Rank::EMPTY) } else { Ok(card(word, rules)?.rank()) }).collect()
}

/// The top cards under `discard=cards`: `3S AH`, or as board text has them, `S-3 H-A C-0`.
pub(super) fn foundation_tops(content: &str, rules: &Rules) -> Result<Vec<Card>, ReadError> {
    let top = |word: &str| match word.split_once('-').and_then(|(name, rank)| Some((suit_named(name)?, rank))) {
        Some((_, "0")) => None,
        Some((suit, rank)) => Some(card(&format!("{rank}{suit}"), rules).map_err(|error| error.of_word(word))),
        None => Some(card(word, rules)),
    };
    words(content).filter_map(top).collect()
}

/// The suits that a `discarded:` line names or, where that says which they are, counts.
pub(super) fn discarded(content: &str, draft: &DealDraft) -> Result<Vec<Suit>, ReadError> {
    if !draft.rules.has_suits() {
        return Err(ReadError::new(format!("no suits are discarded in {}", draft.rules.game())));
    }
    let refusal =
        |word| ReadError::about(word, "not a suit; write C, S, H or D, once for each whole suit that has left");
    let is_meant = |word: &&str| !["and", "none", "-"].iter().any(|filler| filler.eq_ignore_ascii_case(word));
    match content.parse::<u8>() {
        Ok(count) if count == 0 || draft.rules.suits() == 1 => Ok(vec![draft.only_suit(); count.into()]),
        _ => words(content).filter(is_meant).map(|word| suit_named(word).ok_or_else(|| refusal(word))).collect(),
    }
}

/// Checks board text's `Foundations: H-K C-0`, which under the other rules hold whole suits or nothing.
pub(super) fn check_board_foundations(content: &str, rules: &Rules) -> Result<(), ReadError> {
    let is_empty_or_whole = |word: &&str| match word.split_once('-') {
        Some((name, "0" | "K" | "k")) => suit_named(name).is_some(),
        _ => false,
    };
    let remedy = if rules.with("discard", "cards").is_ok() { "; single cards leave under discard=cards" } else { "" };
    let cause =
        format!("in this game only whole suits leave the table, so a foundation is empty (H-0) or full (H-K){remedy}");
    words(content).find(|word| !is_empty_or_whole(word)).map_or(Ok(()), |word| Err(ReadError::about(word, cause)))
}
