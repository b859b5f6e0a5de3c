//! What `discard=cards` adds to the easier game.
//!
//! A foundation can have grown only through cards that are loose. When it grows to rank r, each card that leaves takes
//! its own place away and frees the one that it lay on, so the one gain is a place on a card of rank r + 1. Each
//! foundation is thus like a spare column that serves only the ranks within its *reach*. And a head that leaves needs
//! no place at all.

use super::Dig;
use crate::games::spider::board::Board;
use crate::games::spider::deal::{Deal, Face, KING, rank};

/// Stands for the rank of the place that a king needs.
const ABOVE_KING: u8 = KING + 1;

pub(super) struct Foundations {
    /// A bit for each face that has left once, and twice. The ranks below a small deck's ace count as having left.
    gone: [u64; 2],
    /// By suit: how many are not complete.
    unfinished: [u8; 4],
}

impl Foundations {
    /// `None` if a suit has more than two.
    pub(super) fn of(board: &Board, deal: &Deal) -> Option<Foundations> {
        let unfinished: [u8; 4] = std::array::from_fn(|suit| board.left[suit << 4 | usize::from(KING)]);
        let mut gone = [0; 2];
        for (suit, &kings) in unfinished.iter().enumerate() {
            for (level, gone) in (0..kings).zip(&mut gone) {
                let has_left = |rank: &u8| board.left[suit << 4 | usize::from(*rank)] + level < kings;
                let next = (KING + 1 - deal.ranks..KING).find(|rank| !has_left(rank)).unwrap_or(KING);
                *gone |= ((1 << next) - 1) << (16 * suit);
            }
        }
        unfinished.iter().all(|&kings| kings <= 2).then_some(Foundations { gone, unfinished })
    }

    /// Whether a lift that the spare columns cannot pay for is possible all the same.
    #[inline(never)]
    pub(super) fn allow(&self, dig: &Dig, head: Face) -> bool {
        let ([gone, both_gone], [loose, both_loose]) = (self.gone, dig.loose);
        let within = [gone | loose, both_gone | both_loose | gone & loose];
        let reach = |faces: u64, suit: usize| (faces >> (16 * suit)).trailing_ones() as u8;
        if reach(within[(gone >> head & 1) as usize], usize::from(head >> 4)) >= rank(head) {
            return true;
        }
        let mut reaching = [0; 16];
        for (suit, &unfinished) in self.unfinished.iter().enumerate() {
            for (&within, &gone) in within.iter().zip(&self.gone).take(unfinished.into()) {
                // Which kings are loose is not kept, so a suit that reaches its king is taken to pass it.
                match reach(within, suit) {
                    KING => reaching[usize::from(ABOVE_KING)] += 1,
                    rank => reaching[usize::from(rank)] += i8::from(rank > reach(gone, suit)),
                }
            }
        }
        let mut needs = dig.balances.map(|balance| (-balance).max(0));
        needs[usize::from(ABOVE_KING)] = dig.kings.iter().map(|&kings| kings.max(0)).sum();
        let (lacks_place, lacks_open, sequence) = (!dig.has_place(head), !dig.may_be_open(head), dig.sequence(head));
        needs[usize::from(rank(head) + 1)] += i8::from(lacks_place);
        needs[sequence.trailing_zeros() as usize] += i8::from(lacks_open);
        let (mut waiting, mut served) = (0, 0);
        for (needs, reaching) in needs.into_iter().zip(reaching) {
            let met = reaching.min(waiting + needs);
            (waiting, served) = (waiting + needs - met, served + met);
        }
        i8::from(lacks_place) + i8::from(lacks_open) <= dig.spare + served
    }
}
