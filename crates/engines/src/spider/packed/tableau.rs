//! The cards on the table, and moves made and taken back in place.

use smallvec::SmallVec;

use crate::spider::packed::column::{Base, Column};
use crate::spider::packed::setup::{Face, MAX_COLUMNS, Setup, rank};
use crate::spider::packed::step::{Action, Step};
use winnable_core::rules::Discard;

/// With a word to spare, in which a key has the rows dealt.
pub(crate) type Columns = [Column; MAX_COLUMNS + 2];

#[derive(Clone, Copy)]
pub struct Tableau {
    pub(crate) columns: Columns,
    pub(crate) rows_dealt: u8,
    /// On the table.
    pub(crate) cards: u8,
    /// By face: the copies on the table and in the stock.
    pub(crate) left: [u8; 64],
}

/// The board before a move.
pub(crate) struct Before {
    columns: Columns,
    cards: u8,
}

/// Cards that can move together, or one that is face down.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) head: Face,
    pub(crate) length: u8,
    pub(crate) on_face_down: bool,
}

impl Tableau {
    pub fn new(deal: &Setup) -> Tableau {
        Tableau::of_runs(deal, 0, |column| deal.runs(column))
    }

    /// From each column's runs, the most buried first.
    fn of_runs<R: Iterator<Item = Run>>(deal: &Setup, rows_dealt: u8, runs: impl Fn(usize) -> R) -> Tableau {
        let mut board = Tableau { columns: Columns::default(), rows_dealt, cards: 0, left: [0; 64] };
        for (index, column) in board.columns[..deal.columns].iter_mut().enumerate() {
            for Run { head, length, on_face_down } in runs(index) {
                *column = deal.bases.cover(Base { column: *column, face_down: on_face_down }, head, length);
                (0..length).for_each(|below| board.left[usize::from(head - below)] += 1);
                board.cards += length;
            }
        }
        deal.stock_after(rows_dealt.into()).iter().for_each(|&face| board.left[usize::from(face)] += 1);
        board
    }

    /// A column's runs, the most buried first.
    pub(crate) fn runs(&self, column: usize, deal: &Setup) -> impl Iterator<Item = Run> + use<> {
        let (mut runs, mut column) = (SmallVec::<[Run; 32]>::new(), self.columns[column]);
        while column != Column::EMPTY {
            let base = deal.bases.beneath(column);
            runs.push(Run { head: column.head(), length: column.length(), on_face_down: base.face_down });
            column = base.column;
        }
        runs.into_iter().rev()
    }

    /// Under `discard=cards`, how many foundations want this card next.
    #[inline]
    pub(crate) fn foundations_for(&self, face: Face) -> u8 {
        self.left[usize::from(face & 63)] - self.left[usize::from((face - 1) & 63)]
    }

    /// Whether the step is legal.
    #[inline]
    pub(crate) fn allows(&self, step: Step, deal: &Setup) -> bool {
        match step.action() {
            Action::Shift { from, to, count } => {
                let (source, target) = (self.columns[from], self.columns[to].open());
                let (next, may_leave_suit) = (source.open() + count, count == 1 || !deal.runs_keep_suit);
                count <= source.length()
                    && (target == 0 || target == next || may_leave_suit && rank(target) == rank(next))
            }
            Action::DealRow => {
                let is_full = !self.columns[..deal.columns].contains(&Column::EMPTY);
                usize::from(self.rows_dealt) < deal.rows() && (deal.deal_on_empty || is_full)
            }
            Action::Discard { from } => {
                let column = self.columns[from];
                column.length() >= deal.leaving()
                    && (deal.discard != Discard::Cards || self.foundations_for(column.open()) > 0)
            }
        }
    }

    /// The columns after a shift, before any suit that it completes has left.
    #[inline(always)]
    pub(crate) fn shifted(&self, from: usize, to: usize, count: u8, deal: &Setup) -> [Column; 2] {
        let source = self.columns[from];
        [deal.bases.take(source, count), deal.bases.add(self.columns[to], source.open() + count - 1, count)]
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, step: Step, deal: &Setup) -> Before {
        let before = Before { columns: self.columns, cards: self.cards };
        match step.action() {
            Action::Shift { from, to, count } => {
                [self.columns[from], self.columns[to]] = self.shifted(from, to, count, deal);
                self.settle(from, deal);
                self.settle(to, deal);
            }
            Action::DealRow => self.deal(deal.row(self.rows_dealt.into()), deal),
            Action::Discard { from } => self.discard(from, deal),
        }
        before
    }

    /// Deals these cards as the next row.
    #[inline(always)]
    pub(crate) fn deal(&mut self, row: &[Face], deal: &Setup) {
        for (column, &face) in row.iter().enumerate() {
            self.columns[column] = deal.bases.add(self.columns[column], face, 1);
            self.cards += 1;
            self.settle(column, deal);
        }
        self.rows_dealt += 1;
    }

    /// Names the unseen card that has been bared in a column.
    pub(crate) fn turn_up(&mut self, column: usize, face: Face, deal: &Setup) {
        self.columns[column] = deal.bases.cover(deal.bases.beneath(self.columns[column]), face, 1);
        self.settle(column, deal);
    }

    #[inline]
    pub(crate) fn after(mut self, step: Step, deal: &Setup) -> Tableau {
        self.play(step, deal);
        self
    }

    #[inline(always)]
    pub(crate) fn undo(&mut self, step: Step, before: &Before, deal: &Setup) {
        let cards = self.cards;
        (self.columns, self.cards) = (before.columns, before.cards);
        match step.action() {
            Action::DealRow => {
                self.rows_dealt -= 1;
                if cards != before.cards + deal.row(self.rows_dealt.into()).len() as u8 {
                    self.recount(deal);
                }
            }
            Action::Discard { from } if deal.leaving() == 1 => self.left[usize::from(self.columns[from].open())] += 1,
            _ if cards != before.cards => self.recount(deal),
            _ => {}
        }
    }

    #[cold]
    fn recount(&mut self, deal: &Setup) {
        *self = Tableau::of_runs(deal, self.rows_dealt, |column| self.runs(column, deal));
    }

    fn discard(&mut self, column: usize, deal: &Setup) {
        let open = self.columns[column].open();
        self.columns[column] = deal.bases.take(self.columns[column], deal.leaving());
        self.cards -= deal.leaving();
        (0..deal.leaving()).for_each(|above| self.left[usize::from(open + above)] -= 1);
    }

    #[inline(always)]
    fn settle(&mut self, column: usize, deal: &Setup) {
        while self.columns[column].length() == deal.ranks && deal.discard == Discard::Auto {
            self.discard(column, deal);
        }
    }
}
