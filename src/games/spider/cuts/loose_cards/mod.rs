//! Once the stock is out, a position is lost if an easier game is: the one in which a card that has moved is *loose*,
//! and from then on is wherever it does most good.
//!
//! All that is left of a position is how many runs have been *lifted* from each column. So positions that reversible
//! moves connect become one, as do all ways to choose among cards of a rank, and the easier game is soon exhausted.
//!
//! A loose card lies on a card one rank higher or on the floor of a cleared column, unless its suit has left. So the
//! *balance* of a rank, its reachable cards less the loose ones a rank lower, is the same however they lie. Each card
//! that a balance falls short by takes a cleared column, as does each loose king beyond those whose whole suit is
//! loose. The other cleared columns are *spare*. A rank whose balance is not positive can have an open card only at
//! the price of a spare column, where one more card lies on the floor.
//!
//! The first time that the head of a run moves in the real game, it needs two things:
//!
//! 1. a place: an open card one rank higher, or an empty column; a king may instead leave with its suit;
//! 2. only its own suit on top of it: some unbroken sequence of loose cards of that suit, down to an open one.
//!
//! The easier game allows a lift if the balances and spare columns could provide both. No other move changes it, so
//! every real win is a win there too. A lift from the floor, or from a card one rank higher, uses up nothing that it
//! does not give back, so it is made at once.

mod foundations;

use ahash::HashSet;

use crate::game::Discard;
use crate::games::Cut;
use crate::games::spider::board::{Board, Layer};
use crate::games::spider::deal::{Deal, Face, KING, MAX_COLUMNS, rank};
use crate::games::spider::state::bits;
use foundations::Foundations;

pub(crate) const CUT: Cut = Cut {
    name: "loose-cards",
    about: "the stock is out, and the columns cannot be cleared even if each card that has moved is then put anywhere",
    keeps_shortest: true,
};

/// With this many spare columns, or after this many positions, the easier game is taken to be won.
const PLENTY: i8 = 3;
const MOST_POSITIONS: usize = 2_000;

#[derive(Clone, Copy, Default)]
struct Dig {
    /// By column: the first run that has not been lifted, and how many have.
    tops: [Layer; MAX_COLUMNS],
    lifted: [u8; 16],
    balances: [i8; 16],
    /// A bit for each rank whose balance is positive.
    open: u16,
    /// A bit for each face that is loose, and for each that is so more than once.
    loose: [u64; 2],
    /// By suit: loose kings less those that may have left.
    kings: [i8; 4],
    spare: i8,
}

struct Search<'a> {
    board: &'a Board,
    deal: &'a Deal,
    foundations: Option<Foundations>,
    /// The positions that had a choice.
    seen: HashSet<u128>,
}

pub(in crate::games::spider) fn is_lost(board: &Board, deal: &Deal) -> bool {
    let foundations = match deal.discard {
        Discard::Cards => Foundations::of(board, deal),
        _ => None,
    };
    if deal.discard == Discard::Cards && foundations.is_none() {
        return false;
    }
    // With one rank, every king is a whole suit.
    let mut dig = Dig { kings: [if deal.ranks == 1 { i8::MIN } else { 0 }; 4], ..Dig::default() };
    for column in 0..deal.columns {
        dig.uncover(column, board.layer(column, board.span(column).len() as u8, deal), deal);
    }
    let seen = HashSet::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4));
    !Search { board, deal, foundations, seen }.may_win(&mut dig)
}

impl Search<'_> {
    fn may_win(&mut self, dig: &mut Dig) -> bool {
        let choices = self.make_free_lifts(dig);
        if dig.spare >= PLENTY || choices == 0 {
            return dig.spare >= PLENTY || dig.tops.iter().all(|top| top.head == 0);
        }
        let key = u128::from_le_bytes(dig.lifted);
        if !choices.is_power_of_two() && !self.seen.insert(key) {
            return false;
        }
        self.seen.len() > MOST_POSITIONS
            || bits(choices).any(|column| {
                !self.seen.contains(&(key + (1 << (8 * column)))) && {
                    let mut next = *dig;
                    next.lift(column, self.beneath(dig, column), self.deal);
                    self.may_win(&mut next)
                }
            })
    }

    #[inline]
    fn can_lift(&self, dig: &Dig, head: Face) -> bool {
        let is_paid_for = i8::from(!dig.has_place(head)) + i8::from(!dig.may_be_open(head)) <= dig.spare;
        (head != 0) && (is_paid_for || self.foundations.as_ref().is_some_and(|ready| ready.allow(dig, head)))
    }

    #[inline]
    fn beneath(&self, dig: &Dig, column: usize) -> Layer {
        self.board.layer(column, dig.tops[column].beneath, self.deal)
    }

    /// Returns a bit for each column that can then be lifted from at a price.
    #[inline]
    fn make_free_lifts(&self, dig: &mut Dig) -> u16 {
        loop {
            let (mut choices, before) = (0, dig.lifted);
            for column in 0..self.deal.columns {
                while self.can_lift(dig, dig.tops[column].head) {
                    let (head, beneath) = (dig.tops[column].head, self.beneath(dig, column));
                    if beneath.head != 0 && rank(beneath.head) != rank(head) + beneath.length {
                        choices |= 1 << column;
                        break;
                    }
                    dig.lift(column, beneath, self.deal);
                }
            }
            if dig.lifted == before {
                return choices;
            }
        }
    }
}

impl Dig {
    #[inline]
    fn has_place(&self, head: Face) -> bool {
        match rank(head) {
            KING => self.kings[usize::from(head >> 4 & 3)] < 0,
            rank => self.open >> (rank + 1) & 1 == 1,
        }
    }

    #[inline]
    fn may_be_open(&self, head: Face) -> bool {
        self.open & self.sequence(head) != 0
    }

    /// A bit for the rank of this card, and of each loose card of its suit that follows it without a gap.
    #[inline]
    fn sequence(&self, head: Face) -> u16 {
        let gaps = !self.loose[0] & ((1 << (head & 63)) - 1) | 1;
        (2 << rank(head)) - (2 << (gaps.ilog2() & 15))
    }

    #[inline]
    fn lift(&mut self, column: usize, beneath: Layer, deal: &Deal) {
        let head = self.tops[column].head;
        self.lifted[column] += 1;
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
    fn uncover(&mut self, column: usize, top: Layer, deal: &Deal) {
        self.tops[column] = top;
        if top.head == 0 {
            self.spare += 1;
            return;
        }
        let low = top.head + 1 - top.length;
        let balance = &mut self.balances[usize::from(rank(low))];
        self.spare += i8::from(*balance < 0);
        *balance += 1;
        self.open |= u16::from(*balance > 0) << rank(low);
        self.loosen((1 << (top.head & 63)) - (1 << (low & 63)), low, deal);
    }

    /// Adds cards of the suit of `face`, none of them a king.
    #[inline]
    fn loosen(&mut self, cards: u64, face: Face, deal: &Deal) {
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
