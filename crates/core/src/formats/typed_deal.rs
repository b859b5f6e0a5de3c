//! Deal text as its user typed it, into which cards are written as they are seen.

use std::ops::Range;

use super::draft::Mark;
use super::encoding::{decode, plain, unfenced};
use super::room::Room;
use super::{ReadError, ReadOptions, read_deal, text};
use crate::cards::Card;
use crate::position::Deal;
use crate::position::partial::Slot;

/// A file of deal text, which can be brought up to date without being rearranged.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::formats::TypedDeal;
/// let text = "Spiderette\nranks=2 columns=2\ndiscarded: C D\n? 2s  # the deep one\n? 2h\n";
/// let (typed, deal) = (TypedDeal::read(text.as_bytes(), &Default::default())?, text.parse::<winnable::Deal>()?);
/// let deal = deal.reveal(winnable::Slot::Column { column: 0, depth: 0 }, "AH".parse()?)?;
/// assert!(typed.updated(&deal).ends_with(b"<AH> 2s  # the deep one\n<AS> 2h\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TypedDeal {
    /// UTF-8, but for any stray bytes in comments.
    bytes: Vec<u8>,
    /// Each card in the order of the text, with the bytes of the word that stands for it.
    cards: Vec<(Slot, Option<Card>, Mark)>,
}

impl TypedDeal {
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<TypedDeal, ReadError> {
        let (decoded, encoding, _) = encoding_rs::UTF_8.decode(bytes);
        let bytes = if encoding == encoding_rs::UTF_8 { bytes } else { decoded.as_bytes() }.to_vec();
        let text = decode(&bytes)?;
        let mut cards = text::read_draft(unfenced(&text), options, Room::ANY)?.0.marks();
        cards.sort_by_key(|(slot, _, mark)| (mark.word.start, *slot));
        let (origin, mut sources) = (text.as_ptr().addr(), sources(&bytes).peekable());
        let mut last = (usize::MAX, 0..0);
        for (_, _, Mark { word, .. }) in &mut cards {
            let Range { start, end } = word.start - origin..word.end - origin;
            if start != last.0 {
                let within = std::iter::from_fn(|| sources.next_if(|&(at, _)| at < end)).filter(|&(at, _)| at >= start);
                last = (start, within.map(|(_, raw)| raw).reduce(|one, next| one.start..next.end).unwrap_or_default());
            }
            *word = last.1.clone();
        }
        drop((sources, text));
        Ok(TypedDeal { bytes, cards })
    }

    /// The comments, each with its `#`.
    pub fn comments(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.bytes);
        text.split(['\n', '\r']).filter_map(|line| Some(line[line.find('#')?..].to_owned())).collect()
    }

    /// Text that reads as `deal` with no options. That should be this text's deal, with some cards named or corrected.
    ///
    /// Each card is written in place of the word for it, and any game and rules that the options gave are added at the end. If
    /// the text would then be read otherwise, it is kept as a comment above the deal's canonical text.
    pub fn updated(&self, deal: &Deal) -> Vec<u8> {
        let (rules, filled) = (deal.rules(), self.filled_in(deal));
        let has_crlf = self.bytes.windows(2).any(|pair| pair == b"\r\n");
        let ended = |lines: &str| lines.replace('\n', if has_crlf { "\r\n" } else { "\n" }).into_bytes();
        // Left unsaid, four suits are in doubt while few are seen.
        let suits = if rules.game().has_rule("suits") && rules.suits() == 4 { "suits=4" } else { "" };
        let (game, rules) =
            (format!("game: {}\n", rules.game()), format!("rules: {}\n", format!("{suits} {rules}").trim()));
        let additions = [String::new(), game.clone(), rules.clone(), game + &rules];
        let with = |lines: String| {
            let is_open = !lines.is_empty() && !filled.ends_with(b"\n");
            [filled.clone(), ended(if is_open { "\n" } else { "" }), ended(&lines)].concat()
        };
        let reads_back = |text: &Vec<u8>| read_deal(text, &ReadOptions::default()).is_ok_and(|read| read.deal == *deal);
        additions.into_iter().map(with).find(reads_back).unwrap_or_else(|| {
            let text = String::from_utf8_lossy(&self.bytes).replace("\r\n", "\n");
            let lines = text.trim_start_matches('\u{FEFF}').split_terminator(['\n', '\r', '\u{2028}', '\u{2029}']);
            ended(&lines.map(|line| format!("# {line}\n")).chain([deal.to_string()]).collect::<String>())
        })
    }

    fn filled_in(&self, deal: &Deal) -> Vec<u8> {
        let (mut text, mut done) = (Vec::new(), 0);
        for word in self.cards.chunk_by(|(.., one), (.., next)| one.word == next.word) {
            let (cards, mark) = (word.iter().map(|&(slot, ..)| deal.card(slot)).collect::<Vec<_>>(), &word[0].2);
            if cards.iter().eq(word.iter().map(|(_, typed, _)| typed)) {
                continue;
            }
            let spelled = spelled(&cards, mark.needs_brackets);
            text.extend_from_slice(&self.bytes[done..mark.word.start]);
            text.extend_from_slice(spelled.as_bytes());
            // A longer word takes up spare blanks, so that what follows stays under its column.
            let blanks = self.bytes[mark.word.end..].iter().take_while(|&&byte| byte == b' ').count();
            let is_before_comment = self.bytes.get(mark.word.end + blanks) == Some(&b'#');
            let spare = if is_before_comment { 0 } else { blanks.saturating_sub(1) };
            done = mark.word.end + spare.min(spelled.len().saturating_sub(mark.word.len()));
        }
        [&text, &self.bytes[done..]].concat()
    }
}

fn spelled(cards: &[Option<Card>], needs_brackets: bool) -> String {
    let word = |run: &[Option<Card>]| match run {
        [Some(card)] if needs_brackets => format!("<{card}>"),
        [Some(card)] => card.to_string(),
        [_] => "??".to_owned(),
        _ => format!("??*{}", run.len()),
    };
    cards.chunk_by(|one, next| one.is_none() && next.is_none()).map(word).collect::<Vec<_>>().join(" ")
}

/// For each character that [`decode`] gives: where it starts in that text, and the bytes that it comes from.
fn sources(bytes: &[u8]) -> impl Iterator<Item = (usize, Range<usize>)> {
    let characters = bytes.utf8_chunks().flat_map(|chunk| {
        let stray = (!chunk.invalid().is_empty()).then_some((char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
        chunk.valid().chars().map(|c| (c, c.len_utf8())).chain(stray)
    });
    let (mut read, mut written) = (0, 0);
    characters.filter_map(move |(c, length)| {
        let source = read..read + length;
        read += length;
        let c = plain(c).filter(|_| !bytes[source.start..].starts_with(b"\r\n"))?;
        written += c.len_utf8();
        Some((written - c.len_utf8(), source))
    })
}
