//! The cards on the table, and moves made and taken back in place.

use std::ops::Range;

use smallvec::SmallVec;

use super::deal::{Deal, Face, KING, MAX_COLUMNS, rank};
use super::step::{Action, Step};
use crate::game::Discard;

/// Stands for any face-down card. Its column and its height say which.
pub(super) const HIDDEN: Face = 15;
/// Where the first column's wall is. The bytes before it let sixteen be read back from any card.
pub(super) const FIRST_WALL: usize = 16;
/// Enough for all the cards and walls. There is room to copy this many cells from any of them.
const SPAN: usize = 120;
pub(super) const CELLS: usize = FIRST_WALL + 2 * SPAN;

/// The columns back to back, a byte a card, each after a wall of 0. The top card of an empty column is thus 0.
///
/// ```text
/// cells:  .. 0 | ## ## 9S 8S | 0 | 0 | KH 4D | 0 ..        ## is HIDDEN
/// ends:      ^ 0           ^ 1 ^ 2         ^ 3             column c is cells[ends[c] + 2 ..= ends[c + 1]]
/// ```
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) cells: [Face; CELLS],
    ends: [u8; 16],
    pub(super) rows_dealt: u8,
    /// By face: the copies on the table and in the stock.
    pub(super) left: [u8; 64],
}

/// What happened by itself in the course of a move, in order. Only a cascade of suits from tiny decks outgrows it.
pub(crate) type Events = SmallVec<[Event; 8]>;

/// A card turned up in a column or, if there is a `head`, that card left with those on it.
#[derive(Clone, Copy)]
pub(crate) struct Event {
    column: u8,
    head: Face,
}

/// Cards that can move together, or one that is face down.
pub(super) struct Run {
    pub(super) head: Face,
    pub(super) length: u8,
    pub(super) on_face_down: bool,
}

/// A run, and how many cards are beneath it. The floor has a `head` of 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Layer {
    pub(super) head: Face,
    pub(super) length: u8,
    pub(super) beneath: u8,
}

/// Byte `i` holds `i`.
const STAIRS: u128 = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Board {
    pub(super) fn new(deal: &Deal) -> Board {
        let mut board = Board { cells: [0; CELLS], ends: [FIRST_WALL as u8 - 1; 16], rows_dealt: 0, left: deal.copies };
        let mut end = FIRST_WALL - 1;
        for column in 0..15 {
            if let Some((cards, face_down)) = deal.tableau.get(column) {
                board.cells[end + 2..][..cards.len()].copy_from_slice(cards);
                board.cells[end + 2..][..*face_down].fill(HIDDEN);
                end += 1 + cards.len();
            }
            board.ends[column + 1] = end as u8;
        }
        board
    }

    #[inline]
    fn end(&self, column: usize) -> usize {
        self.ends[(column + 1) & 15].into()
    }

    /// Where a column's cards are among the cells.
    #[inline]
    pub(super) fn span(&self, column: usize) -> Range<usize> {
        usize::from(self.ends[column & 15]) + 2..self.end(column) + 1
    }

    #[inline]
    pub(super) fn column(&self, column: usize) -> &[Face] {
        &self.cells[self.span(column)]
    }

    /// The card under the top `count` of a column; 0 if there is none.
    #[inline]
    pub(super) fn under(&self, column: usize, count: u8) -> Face {
        self.cells[self.end(column) - usize::from(count)]
    }

    #[inline]
    pub(super) fn top(&self, column: usize) -> Face {
        self.under(column, 0)
    }

    /// The length of the run of one suit at the top of a column that is not empty.
    #[inline]
    pub(super) fn run(&self, column: usize) -> u8 {
        self.run_to(self.end(column))
    }

    #[inline]
    fn run_to(&self, end: usize) -> u8 {
        let from_top = u128::from_be_bytes(*self.cells[end - 15..].first_chunk().expect("cells to spare"));
        let eight = u128::from(u64::from(from_top as u8) * EACH_BYTE);
        ((from_top ^ ((eight << 64 | eight) + STAIRS)).trailing_zeros() / 8) as u8
    }

    pub(super) fn ends_in_whole_suit(&self, column: usize, deal: &Deal) -> bool {
        rank(self.top(column)) + deal.ranks == KING + 1 && self.run(column) == deal.ranks
    }

    /// Under `discard=cards`, how many foundations want this card next.
    #[inline]
    pub(super) fn foundations_for(&self, face: Face) -> u8 {
        self.left[usize::from(face & 63)] - self.left[usize::from((face - 1) & 63)]
    }

    /// A column's runs, the most buried first.
    pub(super) fn runs(&self, column: usize, deal: &Deal) -> impl Iterator<Item = Run> {
        let (mut height, mut on_face_down) = (0, false);
        self.column(column).chunk_by(|&beneath, &face| beneath == face + 1).map(move |cells| {
            let head = if cells[0] == HIDDEN { deal.tableau[column].0[height] } else { cells[0] };
            height += cells.len();
            Run {
                head,
                length: cells.len() as u8,
                on_face_down: std::mem::replace(&mut on_face_down, cells[0] == HIDDEN),
            }
        })
    }

    /// The top run among the first `height` cards of a column.
    #[inline]
    pub(super) fn layer(&self, column: usize, height: u8, deal: &Deal) -> Layer {
        let end = self.span(column).start + usize::from(height) - 1;
        match self.cells[end] {
            0 => Layer::default(),
            HIDDEN => Layer { head: deal.tableau[column].0[usize::from(height) - 1], length: 1, beneath: height - 1 },
            low => {
                let length = if self.cells[end - 1] == low + 1 { self.run_to(end) } else { 1 };
                Layer { head: low + length - 1, length, beneath: height - length }
            }
        }
    }

    #[inline]
    pub(super) fn cards(&self, deal: &Deal) -> usize {
        self.end(MAX_COLUMNS) + 1 - FIRST_WALL - deal.columns
    }

    #[inline(always)]
    pub(super) fn play(&mut self, step: Step, deal: &Deal) -> Events {
        let mut events = Events::new();
        match step.action() {
            Action::Shift { from, to, count } => {
                self.shift(from, to, count);
                self.settle(from, deal, &mut events);
                self.settle(to, deal, &mut events);
            }
            Action::DealRow => {
                for (column, &face) in deal.row(self.rows_dealt.into()).iter().enumerate() {
                    self.add(column, face, 1);
                    self.settle(column, deal, &mut events);
                }
                self.rows_dealt += 1;
            }
            Action::Discard { from } => {
                self.discard(from, deal, &mut events);
                self.settle(from, deal, &mut events);
            }
        }
        events
    }

    #[inline]
    pub(super) fn after(mut self, step: Step, deal: &Deal) -> Board {
        self.play(step, deal);
        self
    }

    #[inline(always)]
    pub(super) fn undo(&mut self, step: Step, events: &Events, deal: &Deal) {
        for event in events.iter().rev() {
            match event.head {
                0 => self.cells[self.end(event.column.into())] = HIDDEN,
                head => {
                    self.add(event.column.into(), head, deal.leaving());
                    (0..deal.leaving()).for_each(|below| self.left[usize::from(head - below)] += 1);
                }
            }
        }
        match step.action() {
            Action::Shift { from, to, count } => self.shift(to, from, count),
            Action::DealRow => {
                self.rows_dealt -= 1;
                (0..deal.row(self.rows_dealt.into()).len()).for_each(|column| self.remove(column, 1));
            }
            Action::Discard { .. } => {}
        }
    }

    /// Swaps the cards with all that lies between them and their place. Each copy is of a fixed size, which needs no
    /// branch, and runs over what the next one writes.
    #[inline(always)]
    fn shift(&mut self, from: usize, to: usize, count: u8) {
        let (source, target) = (self.end(from) + 1, self.end(to) + 1);
        let head = source - usize::from(count);
        let (start, middle, end) = (head.min(target), if from < to { source } else { head }, source.max(target));
        let read = |at: usize| *self.cells[at..].first_chunk::<SPAN>().expect("cells to spare");
        let (first, second, rest) = (read(start), read(middle), read(end));
        self.cells[start..][..SPAN].copy_from_slice(&second);
        self.cells[start + end - middle..][..SPAN].copy_from_slice(&first);
        self.cells[end..][..SPAN].copy_from_slice(&rest);
        self.move_ends(from, count.wrapping_neg());
        self.move_ends(to, count);
    }

    #[inline]
    fn write_run(&mut self, start: usize, head: Face, count: u8) {
        for below in 0..count {
            self.cells[start + usize::from(below)] = head - below;
        }
    }

    /// Moves the end of a column and of all to its right.
    #[inline]
    fn move_ends(&mut self, column: usize, by: u8) {
        for (index, end) in (0..16).zip(&mut self.ends) {
            *end = end.wrapping_add(if index > column as u8 { by } else { 0 });
        }
    }

    fn add(&mut self, column: usize, head: Face, count: u8) {
        let (start, last) = (self.end(column) + 1, self.end(MAX_COLUMNS));
        self.cells.copy_within(start..=last, start + usize::from(count));
        self.write_run(start, head, count);
        self.move_ends(column, count);
    }

    fn remove(&mut self, column: usize, count: u8) {
        let (start, last, cards) = (self.end(column) + 1, self.end(MAX_COLUMNS), usize::from(count));
        // The zeros after the last column come along, and clear what is left behind.
        self.cells.copy_within(start..=last + cards, start - cards);
        self.move_ends(column, count.wrapping_neg());
    }

    #[cold]
    fn discard(&mut self, column: usize, deal: &Deal, events: &mut Events) {
        let head = self.under(column, deal.leaving() - 1);
        events.push(Event { column: column as u8, head });
        self.remove(column, deal.leaving());
        (0..deal.leaving()).for_each(|below| self.left[usize::from(head - below)] -= 1);
    }

    #[inline(always)]
    fn settle(&mut self, column: usize, deal: &Deal, events: &mut Events) {
        let top = self.top(column);
        if (top == HIDDEN) | (deal.discard == Discard::Auto) & (rank(top) + deal.ranks == KING + 1) {
            self.turn_up_and_discard(column, deal, events);
        }
    }

    fn turn_up_and_discard(&mut self, column: usize, deal: &Deal, events: &mut Events) {
        loop {
            if self.top(column) == HIDDEN {
                self.cells[self.end(column)] = deal.tableau[column].0[self.span(column).len() - 1];
                events.push(Event { column: column as u8, head: 0 });
            }
            if deal.discard != Discard::Auto || !self.ends_in_whole_suit(column, deal) {
                return;
            }
            self.discard(column, deal, events);
        }
    }
}
