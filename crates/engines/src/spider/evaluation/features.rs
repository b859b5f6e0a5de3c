//! Which terms a position has between two rows of the stock, knowing what is still to come.

use super::pile::{Marks, Pile, Seat};
use super::row::Row;
use super::terms::*;
use crate::spider::packed::setup::{Face, KING, Setup, rank};

pub struct Features {
    /// The next rows, if they are known.
    pub(super) rows: [Row; 4],
    /// By rank, as [`SURPLUS`] has it.
    surplus: [u8; 16],
    /// By face, as [`SUIT`] has it.
    suit: [u8; 64],
}

impl Features {
    pub(super) fn new(deal: &Setup, rows_dealt: usize) -> Features {
        let row = |ahead| Row::new(deal.row(rows_dealt + ahead));
        let mut features = Features { rows: std::array::from_fn(row), surplus: [3; _], suit: [0; _] };
        let mut out = deal.copies.map(i32::from);
        deal.stock_after(rows_dealt).iter().for_each(|&face| out[usize::from(face)] -= 1);
        let of_rank = |rank: usize| out[rank..].iter().step_by(16).sum::<i32>();
        for rank in 1..KING.into() {
            features.surplus[rank] = ((of_rank(rank + 1) - of_rank(rank)).clamp(-3, 3) + 3) as u8;
        }
        for suit in (0..64).step_by(16) {
            let faces = suit + 1..=suit + usize::from(KING);
            let missing = faces.clone().filter(|&face| out[face] == 0 && deal.copies[face] > 0).count().min(2);
            for face in faces {
                features.suit[face] = (missing as i32 * 3 + (out[face + 1] - out[face]).signum() + 1) as u8;
            }
        }
        features
    }

    /// The terms of the top run of `pile` that stay when it is covered.
    pub fn run_terms(&self, pile: &Pile, beneath: &Pile) -> impl Iterator<Item = usize> + use<> {
        let under = (beneath.low > 0).then(|| self.under_terms(pile.seat, beneath.low)).into_iter().flatten();
        self.head_terms(pile.seat, pile.head).into_iter().chain(Features::pair_terms(pile, beneath)).chain(under)
    }

    #[inline(always)]
    pub(super) fn head_terms(&self, seat: Seat, head: Face) -> [usize; 5] {
        let (seat, [next, second, ..]) = (seat as usize, &self.rows);
        [
            HEAD.at(seat, rank(head)),
            SURPLUS.at(seat, self.surplus[usize::from(rank(head))]),
            SUIT.at(seat, self.suit[usize::from(head)]),
            ROOM.at(seat, next.room_in_suit(head)),
            ROOM_LATER.at(seat, second.room_in_suit(head)),
        ]
    }

    #[inline(always)]
    pub(super) fn under_terms(&self, seat: Seat, under: Face) -> [usize; 3] {
        let (seat, demand) = (seat as usize, self.surplus[usize::from(rank(under)).saturating_sub(1)]);
        [UNDER.at(seat, rank(under)), DEMAND.at(seat, demand), NEED.at(seat, self.rows[0].need_in_suit(under))]
    }

    #[inline(always)]
    pub(super) fn pair_terms(pile: &Pile, beneath: &Pile) -> [usize; 3] {
        let (seat, in_suit) = (pile.seat as u8, u8::from(pile.head ^ beneath.low < 16));
        let gap = GAP.at((seat & 1) * 2 + in_suit, KING + rank(pile.head) - rank(beneath.low));
        let [covered, depth] = Features::seat_terms(pile.seat, rank(pile.head) + 1, beneath);
        [covered, depth, if pile.seat.is_hard() { gap } else { GAP.start }]
    }

    /// For a run that could go on a card of the rank `place`.
    #[inline(always)]
    pub(super) fn seat_terms(seat: Seat, place: u8, beneath: &Pile) -> [usize; 2] {
        let buries_its_place = (u32::from(beneath.ranks_beneath) >> place) as u8 & 1;
        [COVERED.at(seat as u8, beneath.length), DEPTH.at(seat as u8, beneath.hard.min(5) * 2 + buries_its_place)]
    }

    pub fn top_terms(&self, column: usize, pile: &Pile) -> impl Iterator<Item = usize> + use<> {
        let ends =
            self.ends_terms(column, self.rows[0].takes[usize::from(pile.low)], self.rows[0].room_in_suit(pile.head));
        (self.open_terms(column, pile.low).into_iter().chain(ends))
            .chain([LENGTH.at(pile.seat as u8, pile.length), self.king_term(column, pile.depth(), pile.king)])
            .chain(self.depth_terms(column, pile.depth()))
            .chain(Features::soft_terms(pile.hard, pile.soft, pile.stairs))
    }

    #[inline(always)]
    pub(super) fn open_terms(&self, column: usize, low: Face) -> [usize; 5] {
        let [next, second, ..] = &self.rows;
        [
            OPEN.at(0u8, rank(low)),
            FIT.at(next.fates[column], next.fit(column, low)),
            FIT_LATER.at(next.mobilities[column], second.fit(column, low)),
            OPEN_NEED.at(next.mobilities[column], next.need(low)),
            OPEN_NEED_LATER.at(next.mobilities[column], second.need(low)),
        ]
    }

    /// By what the open card takes, and the head's [`Row::room_in_suit`].
    #[inline(always)]
    pub(super) fn ends_terms(&self, column: usize, takes: u8, room: u8) -> [usize; 2] {
        let (next, goes) = (&self.rows[0], if room < 2 { 0 } else { 1 + room % 2 });
        [AFTER.at(next.fates[column], takes * 3 + goes), TOP_ROOM.at(next.mobilities[column], room)]
    }

    #[inline(always)]
    pub(super) fn king_term(&self, column: usize, depth: u8, king: u8) -> usize {
        SHAPE.at(self.rows[0].fates[column], depth * 3 + king)
    }

    #[inline(always)]
    pub(super) fn depth_terms(&self, column: usize, depth: u8) -> [usize; 5] {
        let [next, second, third, fourth] = std::array::from_fn(|row| self.rows[row].mobilities[column & 31]);
        [
            DOOM.at(second == 1, depth),
            NEXT.at(next, depth),
            SECOND.at(second * 3 + next / 2, depth),
            THIRD.at(third, depth),
            FOURTH.at(fourth, depth),
        ]
    }

    #[inline(always)]
    pub(super) fn soft_terms(hard: u8, soft: u8, stairs: u8) -> [usize; 2] {
        [SOFT.at(hard.min(3), soft.min(7)), STAIRS.at(hard.min(3), stairs.min(5))]
    }

    pub fn board_terms(marks: Marks, empty: u8, cards: u8) -> [usize; 6] {
        let (empty, [uncover, join, vacate, carry, variety]) = (empty.min(4), marks.counts());
        [
            UNCOVER.at(empty, uncover.min(3)),
            JOIN.at(empty, join.min(3)),
            VACATE.at(empty, vacate.min(2)),
            CARRY.at(empty, carry.min(2)),
            VARIETY.at(0u8, variety),
            CARDS.at(0u8, (cards / 13).min(8)),
        ]
    }
}
