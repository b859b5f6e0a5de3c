//! A packed position in which each card has a number, so that a move can name its cards and not their columns.

use crate::spider::packed::setup::{Face, MAX_CARDS, MAX_COLUMNS, Setup};
use crate::spider::packed::step::{Action, Step};
use crate::spider::packed::tableau::Tableau;

/// A card's number, which tells it from its twin. The stock comes first, and the columns' floors after all cards.
pub(super) type Id = u8;

const FLOOR: Id = MAX_CARDS as Id;
const IDS: usize = MAX_CARDS + MAX_COLUMNS;
/// The columns of the cards that are not on the table.
const IN_STOCK: u8 = u8::MAX;
const GONE: u8 = u8::MAX - 1;

/// A move of `card`, with all that lies on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Shift { card: Id, onto: Id },
    Discard { card: Id },
    DealRow,
}

impl Named {
    pub(super) fn card(self) -> Option<Id> {
        match self {
            Named::Shift { card, .. } | Named::Discard { card } => Some(card),
            Named::DealRow => None,
        }
    }
}

/// The packed rules say what is legal and what leaves. The numbers only follow the cards.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub(super) deal: &'a Setup,
    tableau: Tableau,
    /// By card: its face, its column, and what it lies on.
    faces: [Face; IDS],
    columns: [u8; IDS],
    beneath: [Id; IDS],
    /// By column: its open card, or its floor.
    open: [Id; MAX_COLUMNS],
}

impl<'a> Numbered<'a> {
    pub(super) fn new(deal: &'a Setup) -> Numbered<'a> {
        let (faces, columns, beneath, open) = ([0; _], [IN_STOCK; _], [0; _], [0; _]);
        let mut board = Numbered { deal, tableau: Tableau::new(deal), faces, columns, beneath, open };
        board.faces[..deal.stock.len()].copy_from_slice(&deal.stock);
        let mut ids = deal.stock.len() as Id..;
        for (column, (cards, _)) in deal.tableau.iter().enumerate() {
            board.lay(FLOOR + column as Id, column);
            for (&face, id) in cards.iter().zip(&mut ids) {
                board.faces[usize::from(id)] = face;
                board.lay(id, column);
            }
        }
        board
    }

    fn lay(&mut self, card: Id, column: usize) {
        self.beneath[usize::from(card)] = std::mem::replace(&mut self.open[column], card);
        self.columns[usize::from(card)] = column as u8;
    }

    fn column(&self, card: Id) -> usize {
        self.columns[usize::from(card)].into()
    }

    pub(super) fn is_in_suit(&self, card: Id, onto: Id) -> bool {
        self.faces[usize::from(onto)] == self.faces[usize::from(card)] + 1
    }

    /// Whether the same cards have left, and each other lies on the same card, or on a floor.
    pub(super) fn is_like(&self, other: &Numbered<'_>) -> bool {
        let seat =
            |board: &Numbered<'_>, card: usize| (board.columns[card] != GONE).then(|| board.beneath[card].min(FLOOR));
        self.tableau.left == other.tableau.left
            && (0..self.deal.cards).all(|card| seat(self, card) == seat(other, card))
    }

    /// A column's cards, from the open one down.
    fn cards(&self, column: usize) -> impl Iterator<Item = Id> {
        let down = std::iter::successors(Some(self.open[column]), |&card| Some(self.beneath[usize::from(card)]));
        down.take_while(|&card| card < FLOOR)
    }

    /// Its column and how many cards move with it, itself included, if it is in a top run.
    fn run_of(&self, card: Id) -> Option<(usize, u8)> {
        let column = self.column(card);
        let length = self.tableau.columns.get(column)?.length();
        Some((column, self.cards(column).take(length.into()).position(|other| other == card)? as u8 + 1))
    }

    /// Whether the card already is where the move would put it, or has left.
    pub(super) fn is_done(&self, named: Named) -> bool {
        match named {
            Named::Shift { card, .. } | Named::Discard { card } if self.column(card) == usize::from(GONE) => true,
            Named::Shift { card, onto } => {
                self.column(card) != usize::from(IN_STOCK)
                    && self.beneath[usize::from(card)].min(FLOOR) == onto.min(FLOOR)
            }
            Named::Discard { .. } | Named::DealRow => false,
        }
    }

    /// The move as it can be made now: into another empty column, if its own is taken.
    pub(super) fn legal(&self, named: Named) -> Option<Step> {
        let step = match named {
            Named::DealRow => Step::DEAL_ROW,
            Named::Discard { card } => {
                Step::discard(self.run_of(card).filter(|&(_, count)| count == self.deal.leaving())?.0)
            }
            Named::Shift { card, onto } => {
                let space = || self.open[..self.deal.columns].iter().position(|&open| open.min(onto) >= FLOOR);
                let to = Some(self.column(onto)).filter(|&to| self.open.get(to) == Some(&onto)).or_else(space)?;
                let (from, count) = self.run_of(card)?;
                Step::shift(from, to, count)
            }
        };
        self.tableau.allows(step, self.deal).then_some(step)
    }

    /// Makes a legal move that is given by its cards, and gives it by its columns.
    pub(super) fn play(&mut self, named: Named) -> Step {
        let step = self.legal(named).expect("the move is legal");
        self.play_step(step);
        step
    }

    /// Makes a legal move, and gives it by its cards.
    pub(super) fn play_step(&mut self, step: Step) -> Named {
        let (rows_dealt, mut cards) = (usize::from(self.tableau.rows_dealt), self.tableau.cards);
        self.tableau.play(step, self.deal);
        let named = match step.action() {
            Action::Shift { from, to, count } => {
                let onto = self.open[to];
                self.open[to] = self.open[from];
                let card = self.lift(from, count, to as u8);
                self.beneath[usize::from(card)] = onto;
                Named::Shift { card, onto }
            }
            Action::Discard { from } => {
                cards -= self.deal.leaving();
                Named::Discard { card: self.lift(from, self.deal.leaving(), GONE) }
            }
            Action::DealRow => {
                for column in 0..self.deal.row(rows_dealt).len() {
                    self.lay((rows_dealt * self.deal.columns + column) as Id, column);
                    cards += 1;
                }
                Named::DealRow
            }
        };
        // A suit has left by itself.
        if self.tableau.cards < cards {
            for column in 0..self.deal.columns {
                let height: u8 = self.tableau.runs(column, self.deal).map(|run| run.length).sum();
                self.lift(column, self.cards(column).count() as u8 - height, GONE);
            }
        }
        named
    }

    /// Gives so many cards of a column to another. Returns the most buried of them.
    fn lift(&mut self, from: usize, count: u8, to: u8) -> Id {
        (0..count).fold(FLOOR, |_, _| {
            let card = self.open[from];
            (self.columns[usize::from(card)], self.open[from]) = (to, self.beneath[usize::from(card)]);
            card
        })
    }
}
