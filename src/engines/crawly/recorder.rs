//! Plays steps and writes down their moves. It keeps each card's place, so that no column need be walked.

use super::bits::{each, has, lowest};
use super::board::NOWHERE;
use super::facts::{ALL_GONE, DEALT, FIRST_GONE};
use super::state::{Crawly, Step};
use crate::model::moves::Move;

#[derive(Clone)]
pub(super) struct Recorder {
    /// Its key is not kept up.
    pub(super) state: Crawly,
    /// By card: its column, and how many cards are beneath it.
    columns: [u8; 64],
    depths: [i8; 64],
    heights: [i8; 16],
}

impl Recorder {
    /// `start` must be as it was packed.
    pub(super) fn new(start: &Crawly) -> Recorder {
        let mut recorder = Recorder { state: start.clone(), columns: [NOWHERE; 64], depths: [0; 64], heights: [0; 16] };
        for (column, &foot) in start.board.feet().iter().enumerate() {
            let mut card = foot;
            while card < NOWHERE {
                recorder.lay(card, column);
                card = lowest(start.board.over(card));
            }
        }
        recorder
    }

    fn lay(&mut self, card: u8, column: usize) {
        (self.columns[usize::from(card & 63)], self.depths[usize::from(card & 63)]) =
            (column as u8, self.heights[column & 15]);
        self.heights[column & 15] += 1;
    }

    #[inline]
    pub(super) fn column(&self, card: u8) -> usize {
        usize::from(self.columns[usize::from(card & 63)] & 15)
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
            self.heights[self.column(self.state.board.king_of(suit))] -= self.state.board.span as i8 + 1;
        }
        made
    }

    /// One pass over all the cards, which compiles to a few vector instructions.
    #[inline(always)]
    fn shift(&mut self, card: u8, to: usize) -> Move {
        let (from, lowest) = (self.column(card), self.depths[usize::from(card & 63)]);
        let (count, rise) = (self.heights[from] - lowest, self.heights[to & 15] - lowest);
        for (column, depth) in self.columns.iter_mut().zip(&mut self.depths) {
            let goes = u8::from((*column == from as u8) & (*depth >= lowest)).wrapping_neg();
            *column ^= goes & (from ^ to) as u8;
            *depth = depth.wrapping_add(goes as i8 & rise);
        }
        self.heights[from] = lowest;
        self.heights[to & 15] += count;
        Move::shift(from, to, count as usize)
    }
}
