//! A position of the relaxation.

use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{Face, KING, MAX_COLUMNS, Setup, rank};
use crate::spider::packed::tableau::Tableau;

#[derive(Clone, Copy, Default)]
pub(super) struct Dig {
    /// Each column without the runs that have been lifted.
    pub(super) tops: [Column; MAX_COLUMNS],
    pub(super) balances: [i8; 16],
    /// A bit for each rank whose balance is positive.
    open: u16,
    /// A bit for each face that is loose, and for each that is so more than once.
    pub(super) loose: [u64; 2],
    /// A bit for each face that is loose, or heads a run that has not been lifted and has no other on it.
    reachable: u64,
    /// By suit: loose kings less those that may have left.
    pub(super) kings: [i8; 4],
    pub(super) spare: i8,
}

/// What a lift needs and the balances do not give. A spare column makes up for either.
#[derive(Clone, Copy)]
pub(super) struct Lack {
    pub(super) place: bool,
    /// The lowest rank that would do, for an open card at the end of the head's run.
    pub(super) open_card: Option<u8>,
}

impl Lack {
    #[inline]
    pub(super) fn columns(self) -> i8 {
        i8::from(self.place) + i8::from(self.open_card.is_some())
    }
}

impl Dig {
    pub(super) fn new(board: &Tableau, deal: &Setup) -> Dig {
        // With one rank, every king is a whole suit.
        let mut dig = Dig { kings: [if deal.ranks == 1 { i8::MIN } else { 0 }; 4], ..Dig::default() };
        for column in 0..deal.columns {
            dig.uncover(column, board.columns[column], deal);
        }
        dig
    }

    /// What a lift of this head lacks, if it goes to a card one rank higher.
    #[inline]
    pub(super) fn lack_for_card(&self, head: Face, may_go_as_run: bool) -> Lack {
        let has_place = match rank(head) {
            KING => self.kings[usize::from(head >> 4 & 3)] < 0,
            rank => self.open >> (rank + 1) & 1 == 1,
        };
        self.lack(has_place, if may_go_as_run { self.sequence(head) } else { 1 << rank(head) })
    }

    /// What it lacks if it goes to an empty column.
    pub(super) fn lack_for_floor(&self, head: Face) -> Lack {
        self.lack(false, self.sequence(head))
    }

    #[inline]
    fn lack(&self, has_place: bool, ends: u16) -> Lack {
        Lack { place: !has_place, open_card: (self.open & ends == 0).then_some(ends.trailing_zeros() as u8) }
    }

    /// Whether the next card up from this one could be built on. A king needs none to leave with its suit.
    #[inline]
    pub(super) fn has_successor(&self, head: Face) -> bool {
        rank(head) == KING || self.reachable >> (head + 1) & 1 == 1
    }

    /// A bit for the rank of this card, and of each loose card of its suit that follows it without a gap.
    #[inline]
    fn sequence(&self, head: Face) -> u16 {
        let gaps = !self.loose[0] & ((1 << (head & 63)) - 1) | 1;
        (2 << rank(head)) - (2 << (gaps.ilog2() & 15))
    }

    #[inline]
    pub(super) fn lift(&mut self, column: usize, beneath: Column, deal: &Setup) {
        let head = self.tops[column].head();
        if rank(head) == KING {
            let kings = &mut self.kings[usize::from(head >> 4 & 3)];
            self.spare -= i8::from(*kings >= 0);
            *kings += 1;
        } else {
            let balance = &mut self.balances[usize::from(rank(head + 1))];
            self.spare -= i8::from(*balance <= 0);
            *balance -= 1;
            self.open &= !(u16::from(*balance == 0) << rank(head + 1));
            self.loosen(1 << (head & 63), head, deal);
        }
        self.uncover(column, beneath, deal);
    }

    #[inline]
    fn uncover(&mut self, column: usize, top: Column, deal: &Setup) {
        self.tops[column] = top;
        if top == Column::EMPTY {
            self.spare += 1;
            return;
        }
        let low = top.open();
        let balance = &mut self.balances[usize::from(rank(low))];
        self.spare += i8::from(*balance < 0);
        *balance += 1;
        self.open |= u16::from(*balance > 0) << rank(low);
        self.reachable |= (2 << (top.head() & 63)) - (1 << (low & 63));
        self.loosen((1 << (top.head() & 63)) - (1 << (low & 63)), low, deal);
    }

    /// Adds cards of the suit of `face`, none of them a king.
    #[inline]
    fn loosen(&mut self, cards: u64, face: Face, deal: &Setup) {
        let (before, suit) = (self.loose, usize::from(face >> 4 & 3));
        self.loose = [before[0] | cards, before[1] | before[0] & cards];
        let under_king = ((1 << KING) - (1 << (KING + 1 - deal.ranks))) << (16 * suit);
        for level in 0..2 {
            if self.loose[level] & under_king == under_king && before[level] & under_king != under_king {
                // Copies past the second are not counted, so all of them may leave.
                let leaving = [1, deal.copies[16 * suit + usize::from(KING)] as i8 - 1][level];
                self.spare += self.kings[suit].clamp(0, leaving);
                self.kings[suit] -= leaving;
            }
        }
    }
}
