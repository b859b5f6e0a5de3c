//! `spider.sav`, the saved game of Spider Solitaire in Windows XP.
//!
//! The layout and the shuffle are as Luke Warnut's decompilation of the game, SpiderSolitaireXP, shows them. The file
//! holds no cards, only their places in a deck that is shuffled again from the seed. All is little-endian 32-bit numbers:
//!
//! ```text
//! suits | seed | cards drawn | cards on the table | moves | rows dealt | 4 counts and 8 suits of the finished runs
//! for each of 10 columns: its cards, its face-down cards, and each card's place in the deck
//! score
//! ```

use crate::cards::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::cards::{Card, Rank};
use crate::formats::draft::{DealDraft, Stretch};
use crate::formats::numbered::microsoft_rand;
use crate::formats::options::StatedRule;
use crate::formats::{Format, Program, ReadError, ReadOptions};
use crate::rules::{Game, Rules};

const DECK: usize = 104;
const LAID_OUT: usize = 54;
const COLUMNS: usize = 10;
const HEADER: usize = 18;

fn numbers(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number) as usize)
}

/// The file has no signature, but the cards drawn must agree with the rows dealt.
pub(super) fn is_save(bytes: &[u8]) -> bool {
    let header: Vec<usize> = numbers(bytes).take(6).collect();
    matches!(header[..], [1 | 2 | 4, _, drawn, _, _, rows @ 0..=5] if drawn == LAID_OUT + COLUMNS * rows)
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<DealDraft, ReadError> {
    let damaged = || ReadError::new("this saved game of Windows XP's Spider is cut short or damaged");
    let mut numbers = numbers(bytes);
    let header: Vec<usize> = numbers.by_ref().take(HEADER).collect();
    let &[suits, seed, drawn, ..] = &header[..] else { return Err(damaged()) };
    let usual = Program::Windows.own_rules(Rules::new(Game::Spider));
    let mut draft =
        DealDraft::new(Format::Windows, options.full_size_variant(usual, [StatedRule::implied("suits", suits)])?);
    let mut deck = shuffled(suits, seed as u32);
    draft.stock.push(deck.split_off(drawn).into_iter().collect());
    for _ in 0..COLUMNS {
        let (count, face_down) = numbers.next().zip(numbers.next()).ok_or_else(damaged)?;
        // Each card is taken out of the deck, so that none can lie in two places.
        let cards = (0..count).map(|_| deck.get_mut(numbers.next()?)?.take().map(Some));
        let cards = cards.collect::<Option<Stretch>>().filter(|_| face_down <= count).ok_or_else(damaged)?;
        draft.columns.push(Stretch { face_down, ..cards });
    }
    // Only the score is left.
    if numbers.count() != 1 {
        return Err(damaged());
    }
    draft.title = Some(format!("Windows XP Spider game {}", seed as i32));
    draft.notes.extend(Program::Windows.rules_note(&draft.rules));
    Ok(draft)
}

/// Each card in turn takes a random place, and draws again while that is taken. So none is left empty.
fn shuffled(suits: usize, seed: u32) -> Vec<Option<Card>> {
    let suits = match suits {
        1 => [Spades; 4],
        2 => [Spades, Hearts, Hearts, Spades],
        _ => [Clubs, Diamonds, Hearts, Spades],
    };
    let (mut deck, mut rand) = (vec![None; DECK], microsoft_rand(seed));
    for index in 0..DECK {
        let place = std::iter::repeat_with(|| rand(DECK)).find(|&place| deck[place].is_none());
        deck[place.expect("the draws never end")] =
            Some(Card::new(Rank::of(index as u32 % 13 + 1), suits[index / 13 % 4]));
    }
    deck
}
