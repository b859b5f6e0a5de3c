//! What `discard=cards` adds to the relaxation.
//!
//! A foundation can have grown only through cards that are loose. When it grows to rank r, each card that leaves takes
//! its own place away and frees the one that it lay on, so the one gain is a place on a card of rank r + 1. Each
//! foundation is thus like a spare column that serves only the ranks within its *reach*. And a head that leaves needs
//! no place at all.

use super::dig::{Dig, Lack};
use crate::spider::packed::bits;
use crate::spider::packed::setup::{Face, KING, Setup, rank};
use crate::spider::packed::tableau::Tableau;

/// Stand for the rank of a place: the one that a king needs, and an empty column, which no foundation reaches.
const ABOVE_KING: u8 = KING + 1;
pub(super) const FLOOR: u8 = KING + 2;
const SUITS: u64 = 0x0001_0001_0001_0001;
const KINGS: u64 = SUITS << KING;

pub(super) struct Foundations {
    /// A bit for each face that has left once, and twice. The ranks below a small deck's ace count as having left.
    /// A complete foundation has no bits.
    pub(super) gone: [u64; 2],
}

impl Foundations {
    /// `None` if a suit has more than two.
    pub(super) fn of(board: &Tableau, deal: &Setup) -> Option<Foundations> {
        let unfinished: [u8; 4] = std::array::from_fn(|suit| board.left[suit << 4 | usize::from(KING)]);
        let mut gone = [0; 2];
        for (suit, &kings) in unfinished.iter().enumerate() {
            for (level, gone) in (0..kings).zip(&mut gone) {
                let has_left = |rank: &u8| board.left[suit << 4 | usize::from(*rank)] + level < kings;
                let next = (KING + 1 - deal.ranks..KING).find(|rank| !has_left(rank)).unwrap_or(KING);
                *gone |= ((1 << next) - 1) << (16 * suit);
            }
        }
        unfinished.iter().all(|&kings| kings <= 2).then_some(Foundations { gone })
    }

    /// A bit for each face that has left or is loose, and for each that is so twice. Which kings are loose is not kept,
    /// so all count.
    #[inline]
    fn within_reach(&self, dig: &Dig) -> [u64; 2] {
        let ([gone, both_gone], [loose, both_loose]) = (self.gone, dig.loose);
        [gone | loose | KINGS, both_gone | both_loose | gone & loose | KINGS]
    }

    /// Whether this head could leave.
    #[inline]
    pub(super) fn may_take(&self, dig: &Dig, head: Face) -> bool {
        next_rank(self.within_reach(dig)[(self.gone[0] >> head & 1) as usize], usize::from(head >> 4)) >= rank(head)
    }

    /// The ranks for whose lack the foundations can make up, over and above every balance that is short.
    #[inline]
    pub(super) fn help(&self, dig: &Dig) -> Help {
        let mut help = Help::default();
        for (within, gone) in self.within_reach(dig).into_iter().zip(self.gone) {
            // A carry runs up each suit that is not complete, as far as its first face that is missing.
            let next = |faces: u64| (faces + (gone & SUITS)) & !faces;
            let mut reaches = next(within) & !next(gone);
            while reaches != 0 {
                help.add(reaches.trailing_zeros() as u8 % 16);
                reaches &= reaches - 1;
            }
        }
        if help.ranks != 0 {
            let kings = dig.kings.iter().map(|&kings| kings.max(0)).sum::<i8>();
            (0..kings).for_each(|_| help.columns += help.serve(ABOVE_KING));
            let short = dig.balances.iter().rev().fold(0, |short, &balance| short << 1 | u16::from(balance < 0));
            for rank in bits(short) {
                (dig.balances[rank]..0).for_each(|_| help.columns += help.serve(rank as u8));
            }
        }
        help
    }
}

/// The foundations that can grow and are not yet spoken for, by their reach.
#[derive(Clone, Copy, Default)]
pub(super) struct Help {
    /// Four bits for each rank: how many reach just so far.
    ranks: u64,
    /// The columns that the others set free.
    columns: i8,
}

impl Help {
    #[inline]
    fn add(&mut self, reach: u8) {
        self.ranks += 1 << (4 * reach);
    }

    /// Spends the foundation of least reach that serves this rank, which leaves the most to the rest. 1 if there is
    /// one.
    #[inline]
    fn serve(&mut self, rank: u8) -> i8 {
        let able = self.ranks >> (4 * rank) << (4 * rank);
        self.ranks -= u64::from(able != 0) << (able.trailing_zeros() & 60);
        i8::from(able != 0)
    }

    /// How many spare columns the foundations are worth to a lift, whose place is of this rank.
    #[inline]
    pub(super) fn columns_for(mut self, lack: Lack, place: u8) -> i8 {
        if self.ranks == 0 {
            return self.columns;
        }
        let for_place = if lack.place { self.serve(place) } else { 0 };
        self.columns + for_place + lack.open_card.map_or(0, |rank| self.serve(rank))
    }
}

/// The lowest rank of a suit that is not among these faces.
#[inline]
fn next_rank(faces: u64, suit: usize) -> u8 {
    (faces >> (16 * suit)).trailing_ones() as u8
}
