//! Spider with any suit length, width and stock.

mod run;
mod seating;
mod seats;
mod steps;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use run::{Laid, Run};
use smallvec::SmallVec;

use crate::any_size::piles::{Entry, Piles};
use crate::any_size::staged_moves::{self, MOST_MOVES_UNPAGED, Page};
use crate::any_size::work_limit::WorkLimit;
use crate::any_size::{plan, twin_piles};
use crate::engine::{Cut, Engine, NamedHeuristic, Tuning};
use crate::search::{Budget, Outcome, State};
use winnable_core::cards::Card;
use winnable_core::moves::Move;
use winnable_core::position::{Column, Position};
use winnable_core::rules::{Discard, Rules, Variant};

/// Columns are kept as runs, so a move takes the same time however many cards it carries.
#[derive(Clone)]
pub(crate) struct AnySizeSpider {
    rules: Rules,
    stock: Arc<[Card]>,
    dealt: usize,
    columns: Piles<Laid>,
    /// Once the promising moves have been tried, the page of the others that is next.
    page: Option<Page>,
    cuts: Cuts,
    work_limit: WorkLimit,
}

#[derive(Clone, Copy)]
struct Cuts {
    seats: bool,
    twin_piles: bool,
    staged_moves: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Discard { from: u32 },
    Shift { from: u32, to: u32, count: u32 },
    Deal,
    TurnTo(Page),
}

impl Step {
    fn page(self) -> Option<Page> {
        if let Step::TurnTo(page) = self { Some(page) } else { None }
    }
}

/// A column, and the run that left it or `None` for one that came.
type ColumnChange = (u32, Option<Entry<Laid>>);

pub(crate) struct Undo {
    /// In order.
    changes: SmallVec<[ColumnChange; 3]>,
    dealt: usize,
    page: Option<Page>,
}

impl AnySizeSpider {
    fn has_stock(&self) -> bool {
        self.dealt < self.stock.len()
    }

    fn push(&mut self, column: usize, run: Run, face_down: u32, undo: &mut Undo) {
        self.columns.push(column, Laid::on(self.columns.top(column), run, face_down, self.rules.ranks()));
        undo.changes.push((column as u32, None));
    }

    fn pop(&mut self, column: usize, undo: &mut Undo) -> Laid {
        let entry = self.columns.pop(column);
        let laid = entry.item;
        undo.changes.push((column as u32, Some(entry)));
        laid
    }

    fn take(&mut self, column: usize, count: u32, undo: &mut Undo) -> Run {
        let top = self.pop(column, undo);
        let (rest, taken) = top.run.split(count);
        if let Some(rest) = rest {
            self.push(column, rest, top.face_down, undo);
        }
        self.let_suits_leave(column, undo);
        taken
    }

    fn put(&mut self, column: usize, run: Run, undo: &mut Undo) {
        let top = self.columns.top(column);
        let joined = top.and_then(|top| top.run.joined(run));
        if joined.is_some() {
            self.pop(column, undo);
        }
        self.push(column, joined.unwrap_or(run), top.map_or(0, |top| top.face_down), undo);
        self.let_suits_leave(column, undo);
    }

    fn ends_in_whole_suit(&self, column: usize) -> bool {
        self.columns.top(column).is_some_and(|top| top.movable() == self.rules.ranks())
    }

    fn let_suits_leave(&mut self, column: usize, undo: &mut Undo) {
        while !self.rules.manual_discard() && self.ends_in_whole_suit(column) {
            self.pop(column, undo);
        }
    }
}

impl State for AnySizeSpider {
    type Step = Step;
    type Undo = Undo;
    /// The columns' names, in order of size once the stock is gone; then the cards dealt, and the mark.
    type Key = Vec<u64>;

    fn key(&self) -> Vec<u64> {
        let mut key = Vec::with_capacity(self.columns.count() + 1);
        key.extend((0..self.columns.count()).map(|column| self.columns.name(column)));
        if !self.has_stock() && self.page.is_none() {
            key.sort_unstable();
        }
        key.push(Page::word(self.page) << 32 | self.dealt as u64);
        key
    }

    fn is_won(&self) -> bool {
        !self.has_stock() && self.columns.tops().next().is_none()
    }

    fn steps(&mut self, steps: &mut Vec<Step>) {
        self.list_steps(steps);
    }

    fn play(&mut self, step: Step) -> Undo {
        let page = std::mem::replace(&mut self.page, step.page());
        let mut undo = Undo { changes: SmallVec::new(), dealt: self.dealt, page };
        match step {
            Step::Discard { from } => {
                self.pop(from as usize, &mut undo);
            }
            Step::Shift { from, to, count } => {
                let run = self.take(from as usize, count, &mut undo);
                self.put(to as usize, run, &mut undo);
            }
            Step::Deal => {
                for column in 0..self.columns.count().min(self.stock.len() - self.dealt) {
                    self.put(column, Run::of(self.stock[self.dealt]), &mut undo);
                    self.dealt += 1;
                }
            }
            Step::TurnTo(_) => {}
        }
        undo
    }

    fn undo(&mut self, _: Step, undo: Undo) {
        (self.dealt, self.page) = (undo.dealt, undo.page);
        for (column, left) in undo.changes.into_iter().rev() {
            match left {
                Some(entry) => self.columns.restore(column as usize, entry),
                None => _ = self.columns.pop(column as usize),
            }
        }
    }

    fn may_return_after(&self, step: Step) -> bool {
        matches!(step, Step::Shift { .. } | Step::TurnTo(_))
    }

    /// Each row must be dealt, and each run that no king heads must move.
    fn lower_bound(&self) -> u32 {
        let rows = (self.stock.len() - self.dealt).div_ceil(self.columns.count());
        rows as u32 + self.columns.tops().map(|(_, top)| top.loose_runs).sum::<u32>()
    }

    fn score(&self) -> i32 {
        self.columns.tops().map(|(_, top)| top.score()).sum()
    }

    fn stage(&self) -> usize {
        self.dealt.div_ceil(self.columns.count())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.columns.heap_bytes()
    }

    fn bytes_to_grow(&self) -> usize {
        (self.stock.len() - self.dealt) * (size_of::<Entry<Laid>>() + 2 * size_of::<ColumnChange>())
    }

    fn stow(&mut self, store: &mut Vec<u32>) {
        self.columns.stow(store);
    }

    fn unstowed(&self, store: &[u32]) -> AnySizeSpider {
        let (stock, work_limit) = (self.stock.clone(), self.work_limit.clone());
        AnySizeSpider { columns: self.columns.unstowed(store).0, stock, work_limit, ..*self }
    }
}

impl Engine for AnySizeSpider {
    const CUTS: &[Cut] = &[seats::CUT, twin_piles::CUT, staged_moves::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[];

    fn accepts(variant: Variant) -> bool {
        let Variant { deal_on_empty: _, deal_when_stuck, discard, runs_keep_suit, between_foundations: _ } = variant;
        !deal_when_stuck && matches!(discard, Discard::Auto | Discard::Manual) && !runs_keep_suit
    }

    fn fits(position: &Position, memory: usize) -> bool {
        let runs = |column: &Column| column.cards.chunk_by(|beneath, above| above.is_just_below(*beneath)).count();
        Piles::<Laid>::fit(position.columns().iter().map(runs), memory)
    }

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<AnySizeSpider> {
        let most_moves = position.columns().len() as u64 * position.cards_left() as u64;
        if most_moves > MOST_MOVES_UNPAGED && !tuning.allows(&staged_moves::CUT) {
            return None;
        }
        let (rules, mut columns) = (*position.rules(), Piles::new(position.columns().len()));
        for (index, column) in position.columns().iter().enumerate() {
            for cards in column.cards.chunk_by(|beneath, above| above.is_just_below(*beneath)) {
                let run = Run { length: cards.len() as u32, ..Run::of(cards[0]) };
                columns.push(index, Laid::on(columns.top(index), run, column.face_down as u32, rules.ranks()));
            }
        }
        let cuts = Cuts {
            seats: tuning.allows(&seats::CUT),
            twin_piles: tuning.allows(&twin_piles::CUT),
            staged_moves: tuning.allows(&staged_moves::CUT),
        };
        let stock = position.stock().into();
        Some(AnySizeSpider { rules, stock, dealt: 0, columns, page: None, cuts, work_limit: WorkLimit::new() })
    }

    fn take_share<'a>(&mut self, budget: Budget<'a>) -> Budget<'a> {
        self.work_limit.heed(budget);
        self.columns.reserve(budget)
    }

    fn push_moves(&self, step: Step, moves: &mut Vec<Move>) {
        moves.push(match step {
            Step::Discard { from } => Move::discard(from as usize, self.rules.ranks()),
            Step::Shift { from, to, count } => Move::shift(from as usize, to as usize, count as usize),
            Step::Deal => Move::DEAL,
            Step::TurnTo(_) => return,
        });
    }

    fn auto(&self, position: &Position, _: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        self.in_moves(plan::search(self, position.cards_left(), |step| step.page().is_some(), budget))
    }
}
