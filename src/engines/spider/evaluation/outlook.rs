//! Scores positions between two rows of the stock, knowing what is still to come.

use super::pile::{Marks, Pile, Seat};
use super::terms::*;
use crate::engines::spider::deal::{Deal, Face, KING, UNSEEN, rank};

/// A power of two, so that an index needs no check.
const SLOTS: usize = TERMS.next_power_of_two();

/// Counts the bits of a set of ranks: not every x86-64 has an instruction for it.
static ONES: [u8; 1 << 14] = {
    let (mut ones, mut set) = ([0; 1 << 14], 0);
    while set < ones.len() {
        ones[set] = set.count_ones() as u8;
        set += 1;
    }
    ones
};

pub(crate) struct Outlook {
    weights: [i16; SLOTS],
    /// By column: the card of the next row, its kind, and whether a king follows it.
    next: [Face; 16],
    fate: [u8; 16],
    doomed: [bool; 16],
    /// By rank, as [`SURPLUS`] has it.
    surplus: [u8; 16],
    /// By face, as [`SUIT`] has it.
    suit: [u8; 64],
    /// By face: 1 if it could take a card of the next row, or go onto one, and 2 if in suit.
    takes: [u8; 64],
    goes: [u8; 64],
    /// By seat and face: the sums of [`Outlook::head_terms`] and [`Outlook::under_terms`].
    head_costs: [[i32; 64]; 4],
    under_costs: [[i32; 64]; 4],
}

impl Outlook {
    pub(super) fn new(deal: &Deal, rows_dealt: usize, weights: &[i16; TERMS]) -> Box<Outlook> {
        let mut outlook = Box::new(Outlook {
            weights: [0; SLOTS],
            next: [0; 16],
            fate: [0; 16],
            doomed: std::array::from_fn(|column| deal.row(rows_dealt + 1).get(column).map(|&f| rank(f)) == Some(KING)),
            surplus: [3; 16],
            suit: [0; 64],
            takes: [0; 64],
            goes: [0; 64],
            head_costs: [[0; 64]; 4],
            under_costs: [[0; 64]; 4],
        });
        outlook.weights[..TERMS].copy_from_slice(weights);
        outlook.count_cards(deal, rows_dealt);
        if deal.unseen.is_empty() {
            outlook.study_row(deal.row(rows_dealt));
        }
        for face in (0..64).filter(|&face| deal.copies[usize::from(face)] > 0 || face == UNSEEN) {
            for seat in [Seat::Floor, Seat::Soft, Seat::Hard, Seat::Hidden] {
                let (head, under) = (outlook.head_terms(seat, face), outlook.under_terms(seat, face));
                outlook.head_costs[seat as usize][usize::from(face)] = outlook.sum(head);
                outlook.under_costs[seat as usize][usize::from(face)] = outlook.sum(under);
            }
        }
        outlook
    }

    fn count_cards(&mut self, deal: &Deal, rows_dealt: usize) {
        let mut out = deal.copies.map(i32::from);
        deal.stock_after(rows_dealt).iter().chain(&deal.unseen).for_each(|&face| out[usize::from(face)] -= 1);
        let of_rank = |rank: usize| out[rank..].iter().step_by(16).sum::<i32>();
        for rank in 1..KING.into() {
            self.surplus[rank] = ((of_rank(rank + 1) - of_rank(rank)).clamp(-3, 3) + 3) as u8;
        }
        for suit in (0..64).step_by(16) {
            let faces = suit + 1..=suit + usize::from(KING);
            let missing = faces.clone().filter(|&face| out[face] == 0 && deal.copies[face] > 0).count().min(2);
            faces.for_each(|face| {
                self.suit[face] = (missing as i32 * 3 + (out[face + 1] - out[face]).signum() + 1) as u8
            });
        }
    }

    fn study_row(&mut self, row: &[Face]) {
        for &face in row {
            for alike in (usize::from(rank(face))..64).step_by(16) {
                let fit = 1 + u8::from(alike == usize::from(face));
                self.takes[alike + 1] = self.takes[alike + 1].max(fit);
                self.goes[alike - 1] = self.goes[alike - 1].max(fit);
            }
        }
        for (column, &face) in row.iter().enumerate() {
            self.next[column] = face;
            self.fate[column] = match self.goes[usize::from(face)] {
                _ if rank(face) == KING => 1,
                0 => 2 + self.takes[usize::from(face)].min(1),
                fit => 3 + fit,
            };
        }
    }

    #[inline(always)]
    fn sum<const N: usize>(&self, terms: [usize; N]) -> i32 {
        terms.iter().map(|term| i32::from(self.weights[term % SLOTS])).sum()
    }

    /// `beneath` with a run on it, in this column. The run must not continue that of `beneath`.
    #[inline]
    pub(crate) fn stack(&self, column: usize, beneath: &Pile, head: Face, length: u8, face_down: bool) -> Pile {
        let mut pile = beneath.covered(head, length, face_down);
        pile.buried_cost = beneath.buried_cost
            + self.head_costs[pile.seat as usize][usize::from(head & 63)]
            + self.under_costs[pile.seat as usize][usize::from(beneath.low & 63)]
            + self.sum(Outlook::pair_terms(&pile, beneath));
        pile.cost = pile.buried_cost + self.sum(self.top_terms(column, &pile));
        pile
    }

    pub(crate) fn empty(&self, column: usize) -> Pile {
        Pile { cost: self.sum(self.top_terms(column, &Pile::default())), ..Pile::default() }
    }

    /// What a position costs beyond its columns.
    #[inline(always)]
    pub(crate) fn board_cost(&self, marks: Marks, empty: u8, cards: u8) -> i32 {
        self.sum(Outlook::board_terms(marks, empty, cards))
    }

    /// The terms of the deal's first position.
    pub(crate) fn each_term(&self, deal: &Deal, mut count: impl FnMut(usize)) {
        let (mut marks, mut empty, mut cards) = (Marks::default(), 0, 0);
        for column in 0..deal.columns {
            let pile = deal.runs(column).fold(Pile::default(), |beneath, run| {
                let pile = beneath.covered(run.head, run.length, run.on_face_down);
                self.run_terms(&pile, &beneath).for_each(&mut count);
                pile
            });
            self.top_terms(column, &pile).into_iter().for_each(&mut count);
            marks.iter_mut().zip(pile.marks()).for_each(|(all, own)| *all |= own);
            (empty, cards) = (empty + u8::from(pile.length == 0), cards + pile.height);
        }
        Outlook::board_terms(marks, empty, cards).into_iter().for_each(count);
    }

    /// The terms of the top run of `pile` that stay when it is covered.
    pub(crate) fn run_terms(&self, pile: &Pile, beneath: &Pile) -> impl Iterator<Item = usize> + use<> {
        let under = self.under_terms(pile.seat, beneath.low.max(1)).into_iter().take(2 * usize::from(beneath.low > 0));
        self.head_terms(pile.seat, pile.head).into_iter().chain(Outlook::pair_terms(pile, beneath)).chain(under)
    }

    #[inline]
    fn head_terms(&self, seat: Seat, head: Face) -> [usize; 3] {
        let (seat, surplus) = (seat as usize, self.surplus[usize::from(rank(head))]);
        [HEAD.at(seat, rank(head)), SURPLUS.at(seat, surplus), SUIT.at(seat, self.suit[usize::from(head)])]
    }

    #[inline]
    fn under_terms(&self, seat: Seat, under: Face) -> [usize; 2] {
        let demand = self.surplus[usize::from(rank(under)).saturating_sub(1)];
        [UNDER.at(seat as usize, rank(under)), DEMAND.at(seat as usize, demand)]
    }

    #[inline(always)]
    fn pair_terms(pile: &Pile, beneath: &Pile) -> [usize; 3] {
        let (seat, in_suit) = (pile.seat as u8, u8::from((pile.head ^ beneath.low < 16) & (beneath.low != UNSEEN)));
        let gap = GAP.at((seat & 1) * 2 + in_suit, KING + rank(pile.head) - rank(beneath.low));
        let buries_its_place = (beneath.ranks_beneath >> (rank(pile.head) + 1)) as u8 & 1;
        [
            COVERED.at(seat, beneath.length),
            DEPTH.at(seat, beneath.hard.min(5) * 2 + buries_its_place),
            if matches!(pile.seat, Seat::Hard | Seat::Hidden) { gap } else { GAP.start },
        ]
    }

    #[inline(always)]
    pub(crate) fn top_terms(&self, column: usize, pile: &Pile) -> [usize; 8] {
        let (next, fate) = (self.next[column & 15], self.fate[column & 15]);
        let depth = pile.hard.min(5) + u8::from(pile.length != 0);
        [
            OPEN.at(0u8, rank(pile.low)),
            LENGTH.at(pile.seat as u8, pile.length),
            SHAPE.at(fate, depth * 3 + pile.king),
            FIT.at(fate, u8::from(rank(pile.low) == rank(next) + 1) + u8::from(pile.low == next + 1)),
            AFTER.at(fate, self.takes[usize::from(pile.low & 63)] * 3 + self.goes[usize::from(pile.head & 63)]),
            DOOM.at(self.doomed[column & 15], depth),
            SOFT.at(pile.hard.min(3), pile.soft.min(7)),
            STAIRS.at(pile.hard.min(3), pile.stairs.min(5)),
        ]
    }

    #[inline(always)]
    pub(crate) fn board_terms([ranks, open, wanted]: Marks, empty: u8, cards: u8) -> [usize; 6] {
        let ones = |set: u64| ONES[set as usize % ONES.len()];
        let (empty, joins) = (empty.min(4), open & wanted | (open & wanted) >> 32);
        [
            UNCOVER.at(empty, ones(ranks & ranks >> 16).min(3)),
            JOIN.at(empty, ones(joins | joins >> 16).min(3)),
            VACATE.at(empty, ones(ranks & ranks >> 32).min(2)),
            CARRY.at(empty, ones(ranks & ranks >> 48).min(2)),
            VARIETY.at(0u8, ones(ranks)),
            CARDS.at(0u8, cards / 13),
        ]
    }
}
