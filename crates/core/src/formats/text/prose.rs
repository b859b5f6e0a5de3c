//! Tells a title from cards. A line that looks like cards, in whatever spelling, is never passed over.

use super::card::{rank_named, suit_named};
use super::lines::{Label, TextLine, is_separator};
use super::row::{RowReader, ends_word};
use crate::formats::ReadError;
use crate::rules::Rules;

/// So many words settle what a line is.
const WORDS_WEIGHED: usize = 100;

/// Removes the lines of prose at the top.
pub(super) fn take_leading<'a>(lines: &mut Vec<TextLine<'a>>, rules: &Rules) -> Vec<TextLine<'a>> {
    let count = lines.iter().take_while(|line| line.label == Label::None && is_prose(line.content, rules)).count();
    lines.drain(..count).collect()
}

/// Adds to an error about something missing that lines were passed over, in case they held it.
pub(super) fn own_up(error: ReadError, prose: &[TextLine]) -> ReadError {
    let ends = prose.first().zip(prose.last()).filter(|_| error.word.is_none());
    ReadError { title_lines: ends.map(|(first, last)| first.number as u32..=last.number as u32), ..error }
}

/// Whether a line can be passed over. One that may be mistyped rules or cards cannot.
pub(in crate::formats) fn is_prose(line: &str, rules: &Rules) -> bool {
    let names_rule = |before: &str| {
        let before = before.trim_end().to_ascii_lowercase().replace('_', "-");
        rules.game().rule_keys().iter().any(|key| before.ends_with(key))
    };
    let body = line.split_once(':').map_or(line, |(_, body)| body);
    !looks_like_cards(body, rules) && !line.split(['=', ':']).rev().skip(1).any(names_rule)
}

/// Whether most words are cards, or all could be parts of cards, as in `king of spades` or `12 40 7`.
pub(super) fn looks_like_cards(text: &str, rules: &Rules) -> bool {
    let is_weighed = |word: &&str| !word.is_empty() && !word.eq_ignore_ascii_case("of");
    let words: Vec<&str> = text.split(ends_word).filter(is_weighed).take(WORDS_WEIGHED).collect();
    let is_card = |word: &str| RowReader::is_readable(word, rules) || resembles_cards(word);
    let is_part = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation() || is_separator(c));
        let is_short = word.chars().count() <= 2 || (word.len() == 3 && word.parse::<u16>().is_ok());
        is_short
            || word
                .split(['-', '_'])
                .all(|part| part == "of" || rank_named(part).is_some() || suit_named(part).is_some())
    };
    // A title such as "Go on" is all short words too.
    let is_telling =
        |word: &&str| word.len() > 2 || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) || has_rank(word);
    words.iter().filter(|word| is_card(word)).count() * 2 > words.len()
        || ((words.len() > 2 || text.contains(" of "))
            && words.iter().all(|word| is_card(word) || is_part(word))
            && words.iter().any(is_telling))
}

fn has_rank(word: &str) -> bool {
    word.contains(['A', 'K', 'Q', 'J', 'T'])
}

/// Whether a word is a card with strange marks or in another language, or several cards run together.
fn resembles_cards(word: &str) -> bool {
    let is_suit = |c: char| suit_named(c.encode_utf8(&mut [0; 4])).is_some();
    let is_rank = |c: char| c.is_ascii_digit() || "atjqk".contains(c.to_ascii_lowercase());
    let core: Vec<char> = word.chars().filter(|&c| c.is_alphanumeric() || is_suit(c)).take(1_000).collect();
    let count = |wanted: &dyn Fn(char) -> bool| core.iter().filter(|&&c| wanted(c)).count();
    let (digits, suits, ranks) = (count(&|c| c.is_ascii_digit()), count(&is_suit), count(&is_rank));
    match core.len() {
        0 => word.contains('?'),
        2 if suits == 1 && ranks == 1 => true,
        2 | 3 if digits > 0 && digits < core.len() => true,
        // "Cash" and "task" have the same letters as cards, but no digit.
        length => {
            let is_all_cards = suits + ranks + count(&|c| matches!(c, 'x' | 'X')) == length;
            is_all_cards && suits > 0 && ranks >= suits && (digits > 0 || suits > 2)
        }
    }
}

/// Whether a word that is no card may be several with nothing between them.
pub(super) fn runs_cards_together(word: &str) -> bool {
    word.chars().filter(|c| !c.is_ascii_punctuation()).count() > 3 && resembles_cards(word)
}
