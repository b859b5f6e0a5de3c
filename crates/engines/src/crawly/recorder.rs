//! Plays steps and writes down their moves. It keeps each card's place, so that no column need be walked.

use super::bits::{each, has};
use super::board::Places;
use super::facts::{ALL_GONE, DEALT, FIRST_GONE};
use super::state::{Crawly, Step};
use winnable_core::moves::Move;

pub(super) struct Recorder {
    /// Its key is not kept up.
    pub(super) state: Crawly,
    places: Places,
}

impl Recorder {
    /// `start` must be as it was packed.
    pub(super) fn new(start: &Crawly) -> Recorder {
        Recorder { state: start.clone(), places: start.board.places.clone() }
    }

    fn lay(&mut self, card: u8, column: usize) {
        (self.places.columns[usize::from(card & 63)], self.places.depths[usize::from(card & 63)]) =
            (column as u8, self.places.heights[column & 15]);
        self.places.heights[column & 15] += 1;
    }

    #[inline]
    pub(super) fn column(&self, card: u8) -> usize {
        usize::from(self.places.columns[usize::from(card & 63)] & 15)
    }

    #[inline(always)]
    pub(super) fn make(&mut self, step: Step) -> Move {
        let (board, before) = (&self.state.board, self.state.node.facts);
        let made = match step.act {
            DEALT => {
                (0..board.stock().len()).for_each(|column| self.lay(self.state.board.stock()[column], column));
                Move::DEAL
            }
            suit @ FIRST_GONE.. => Move::discard(self.column(board.king_of(suit)), u32::from(board.span) + 1),
            king if has(board.kings, king) => self.shift(king, step.to.into()),
            card => self.shift(card, self.column(card + 1)),
        };
        self.state.advance(step);
        for suit in each(self.state.node.facts & !before & ALL_GONE) {
            self.places.heights[self.column(self.state.board.king_of(suit))] -= self.state.board.span as i8 + 1;
        }
        made
    }

    /// One pass over all the cards, which compiles to a few vector instructions.
    #[inline(always)]
    fn shift(&mut self, card: u8, to: usize) -> Move {
        let (from, lowest) = (self.column(card), self.places.depths[usize::from(card & 63)]);
        let (count, rise) = (self.places.heights[from] - lowest, self.places.heights[to & 15] - lowest);
        for (column, depth) in self.places.columns.iter_mut().zip(&mut self.places.depths) {
            let goes = u8::from((*column == from as u8) & (*depth >= lowest)).wrapping_neg();
            *column ^= goes & (from ^ to) as u8;
            *depth = depth.wrapping_add(goes as i8 & rise);
        }
        self.places.heights[from] = lowest;
        self.places.heights[to & 15] += count;
        Move::shift(from, to, count as usize)
    }
}
