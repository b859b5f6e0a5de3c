//! Scores positions between two rows of the stock, from tables in which the terms are summed beforehand.

use super::features::Features;
use super::pile::{Marks, Pile, Seat};
use super::terms::*;
use crate::spider::packed::setup::{Face, Setup, rank};

/// A power of two, so that an index needs no check.
const SLOTS: usize = TERMS.next_power_of_two();

pub struct Outlook {
    pub features: Features,
    weights: [i16; SLOTS],
    /// By seat and face: [`Features::head_terms`] and [`Features::under_terms`].
    head_costs: [[i32; 64]; 4],
    under_costs: [[i32; 64]; 4],
    /// By seat and length.
    length_costs: [[i16; 16]; 4],
    columns: [ColumnCosts; 32],
    /// By face: the two halves of an index into [`ColumnCosts::ends`].
    takes: [u8; 64],
    rooms: [u8; 64],
    /// By empty columns and then by count: [`Features::board_terms`].
    count_costs: [[[i16; 16]; 8]; 5],
}

/// The sums that depend on what the stock brings to a column.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct ColumnCosts {
    /// By face: [`Features::open_terms`].
    open: [i16; 64],
    /// [`Features::ends_terms`].
    ends: [i16; 32],
    /// By depth and king: [`Features::depth_terms`] and [`Features::king_term`].
    depths: [[i16; 4]; 8],
}

impl Outlook {
    pub(super) fn new(deal: &Setup, rows_dealt: usize, weights: &[i16; TERMS]) -> Box<Outlook> {
        let features = Features::new(deal, rows_dealt);
        let mut outlook = Box::new(Outlook {
            takes: features.rows[0].takes.map(|takes| 8 * takes),
            rooms: std::array::from_fn(|face| features.rows[0].room_in_suit(face as Face)),
            features,
            weights: [0; _],
            head_costs: [[0; _]; _],
            under_costs: [[0; _]; _],
            length_costs: std::array::from_fn(|seat| std::array::from_fn(|at| weights[LENGTH.at(seat, at.min(13))])),
            columns: bytemuck::Zeroable::zeroed(),
            count_costs: [[[0; _]; _]; _],
        });
        outlook.weights[..TERMS].copy_from_slice(weights);
        for face in (0..64).filter(|&face| deal.copies[usize::from(face)] > 0) {
            for seat in [Seat::Floor, Seat::Soft, Seat::Hard, Seat::Hidden] {
                let (head, under) = (outlook.features.head_terms(seat, face), outlook.features.under_terms(seat, face));
                outlook.head_costs[seat as usize][usize::from(face)] = outlook.sum(head);
                outlook.under_costs[seat as usize][usize::from(face)] = outlook.sum(under);
            }
        }
        for column in 0..deal.columns {
            let is_as_the_last = column > 0 && outlook.features.rows[0].cards[column - 1] == 0;
            outlook.columns[column] = if is_as_the_last { outlook.columns[column - 1] } else { outlook.costs(column) };
        }
        for (empty, costs) in outlook.count_costs.iter_mut().enumerate() {
            for (group, costs) in [UNCOVER, JOIN, VACATE, CARRY, VARIETY, CARDS].into_iter().zip(costs) {
                let row = &weights[group.at(empty.min(group.rows - 1), 0u8)..][..group.width];
                *costs = [row[group.width - 1]; _];
                costs[..group.width].copy_from_slice(row);
            }
        }
        outlook
    }

    fn costs(&self, column: usize) -> ColumnCosts {
        let (features, mut costs): (_, ColumnCosts) = (&self.features, bytemuck::Zeroable::zeroed());
        let open = |low: Face| self.sum(features.open_terms(column, low)) as i16;
        // A suit matters only to the two faces that the column's next cards would join.
        let joined = [0, 1].map(|row| features.rows[row].cards[column] + 1);
        for rank in 0..14 {
            // No card has this suit.
            costs.open[usize::from(rank)] = open(64 + rank);
        }
        [16, 32, 48].into_iter().for_each(|suit| costs.open.copy_within(..16, suit));
        joined.into_iter().filter(|&face| rank(face) < 14).for_each(|face| costs.open[usize::from(face)] = open(face));
        for takes in 0..3 {
            for room in 0..6 {
                costs.ends[usize::from(8 * takes + room)] = self.sum(features.ends_terms(column, takes, room)) as i16;
            }
        }
        for (depth, costs) in (0..7).zip(&mut costs.depths) {
            let sum = self.sum(features.depth_terms(column, depth));
            *costs = [0, 1, 2, 2].map(|king| (sum + self.sum([features.king_term(column, depth, king)])) as i16);
        }
        costs
    }

    #[inline(always)]
    fn sum<const N: usize>(&self, terms: [usize; N]) -> i32 {
        let mut sum = 0;
        for term in terms {
            sum += i32::from(self.weights[term % SLOTS]);
        }
        sum
    }

    pub(crate) fn empty(&self, column: usize) -> Pile {
        let bare = self.shape_cost(column, &Pile::default());
        Pile { bare, cost: bare + self.ends_cost(column, Seat::Floor, 0, 0, 0), ..Pile::default() }
    }

    /// `beneath` with a run on it, in this column. The run must not continue that of `beneath`.
    #[inline(always)]
    pub(crate) fn stack(&self, column: usize, beneath: &Pile, head: Face, length: u8, face_down: bool) -> Pile {
        let mut pile = beneath.covered(head, length, face_down);
        pile.bare = beneath.bare - self.shape_cost(column, beneath)
            + self.shape_cost(column, &pile)
            + self.head_cost(pile.seat, head)
            + self.under_costs[pile.seat as usize][usize::from(beneath.low & 63)]
            + self.sum(Features::pair_terms(&pile, beneath));
        pile.cost = pile.bare + self.ends_cost(column, pile.seat, head, pile.low, length);
        pile
    }

    #[inline(always)]
    fn shape_cost(&self, column: usize, pile: &Pile) -> i32 {
        i32::from(self.columns[column & 31].depths[usize::from(pile.depth() & 7)][usize::from(pile.king & 3)])
            + self.sum(Features::soft_terms(pile.hard, pile.soft, pile.stairs))
    }

    /// The part of a column's cost that changes as its top run grows or shrinks.
    #[inline(always)]
    pub(crate) fn ends_cost(&self, column: usize, seat: Seat, head: Face, low: Face, length: u8) -> i32 {
        let (costs, head, low) = (&self.columns[column & 31], usize::from(head & 63), usize::from(low & 63));
        i32::from(costs.open[low])
            + i32::from(costs.ends[usize::from(self.takes[low] | self.rooms[head]) & 31])
            + i32::from(self.length_costs[seat as usize][usize::from(length & 15)])
    }

    #[inline(always)]
    pub(crate) fn head_cost(&self, seat: Seat, head: Face) -> i32 {
        self.head_costs[seat as usize][usize::from(head & 63)]
    }

    /// What [`Pile::bare`] would be with a run on a soft seat here, less that run's [`Outlook::head_cost`].
    #[inline(always)]
    pub(crate) fn covered_cost(&self, pile: &Pile) -> i32 {
        pile.bare - self.sum(Features::soft_terms(pile.hard, pile.soft, pile.stairs))
            + self.sum(Features::soft_terms(pile.hard, pile.soft + 1, pile.stairs + 1))
            + self.under_costs[Seat::Soft as usize][usize::from(pile.low & 63)]
            + self.sum(Features::seat_terms(Seat::Soft, rank(pile.low), pile))
            + self.sum([GAP.start])
    }

    /// What a position costs beyond its columns.
    #[inline(always)]
    pub(crate) fn board_cost(&self, marks: Marks, empty: u8, cards: u8) -> i32 {
        let costs = &self.count_costs[usize::from(empty.min(4))];
        let counted = costs.iter().zip(marks.counts()).map(|(costs, count)| i32::from(costs[count % 16]));
        counted.sum::<i32>() + i32::from(costs[5][usize::from(cards / 13).min(15)])
    }
}
