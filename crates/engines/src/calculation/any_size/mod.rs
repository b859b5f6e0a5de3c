//! Calculation with any number of ranks, foundations and piles.

mod foundations;
mod locked_piles;
mod misfit;
mod steps;
mod stock_in_hand;
mod sure_play;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use foundations::Foundations;

use crate::any_size::names::Encoding;
use crate::any_size::piles::{Entry, Item, Piles};
use crate::any_size::staged_moves::{self, MOST_MOVES_UNPAGED, Page};
use crate::any_size::work_limit::WorkLimit;
use crate::any_size::{plan, twin_piles};
use crate::engine::{Cut, Engine, NamedHeuristic, Tuning};
use crate::search::{Budget, Outcome, State};
use winnable_core::moves::{Move, Place};
use winnable_core::position::Position;
use winnable_core::rules::Variant;

#[derive(Clone)]
pub(crate) struct AnySizeCalculation {
    stock: Arc<[u32]>,
    dealt: usize,
    /// Where in the stock its last king is. A king is a card of the top rank, whatever that is.
    last_king: Option<usize>,
    piles: Piles<Parked>,
    foundations: Foundations,
    cards_left: u32,
    /// The sum of the parked cards' misfits.
    misfit: i64,
    /// Once the promising moves have been tried, the page of the others that is next.
    page: Option<Page>,
    cuts: Cuts,
    work_limit: WorkLimit,
}

#[derive(Clone, Copy)]
struct Cuts {
    locked_piles: bool,
    sure_play: bool,
    twin_piles: bool,
    staged_moves: bool,
}

/// A card on a pile.
#[derive(Clone, Copy)]
struct Parked {
    rank: u32,
    /// The kings in the pile, from this card down.
    kings: u32,
    misfit: u32,
}

impl Item for Parked {
    type Words = [u32; 3];

    fn to_words(self) -> [u32; 3] {
        [self.rank, self.kings, self.misfit]
    }

    fn from_words(words: &[u32]) -> Parked {
        Parked { rank: words[0], kings: words[1], misfit: words[2] }
    }

    fn encoding(&self) -> Encoding {
        [self.rank, 0, 0]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Unpark { pile: u32, foundation: u32 },
    Build { foundation: u32 },
    Park { pile: u32 },
    TurnTo(Page),
}

impl Step {
    fn page(self) -> Option<Page> {
        if let Step::TurnTo(page) = self { Some(page) } else { None }
    }
}

pub(crate) struct Undo {
    unparked: Option<Entry<Parked>>,
    page: Option<Page>,
}

impl AnySizeCalculation {
    fn king(&self) -> u32 {
        self.foundations.ranks()
    }

    fn park(&mut self, pile: usize, rank: u32, misfit: u32) {
        let kings = self.piles.top(pile).map_or(0, |top| top.kings) + u32::from(rank == self.king());
        self.piles.push(pile, Parked { rank, kings, misfit });
        self.misfit += i64::from(misfit);
    }
}

impl State for AnySizeCalculation {
    type Step = Step;
    type Undo = Undo;
    /// The piles' names in order of size, the foundations' heights, and the mark. The stock follows from those.
    type Key = Vec<u64>;

    fn key(&self) -> Vec<u64> {
        let mut key: Vec<u64> = (0..self.piles.count()).map(|pile| self.piles.name(pile)).collect();
        if self.page.is_none() {
            key.sort_unstable();
        }
        key.extend(self.foundations.words());
        key.push(Page::word(self.page));
        key
    }

    fn is_won(&self) -> bool {
        self.cards_left == 0
    }

    fn steps(&mut self, steps: &mut Vec<Step>) {
        self.list_steps(steps);
    }

    fn play(&mut self, step: Step) -> Undo {
        let page = std::mem::replace(&mut self.page, step.page());
        let mut unparked = None;
        match step {
            Step::Unpark { pile, .. } => {
                let entry = unparked.insert(self.piles.pop(pile as usize));
                self.misfit -= i64::from(entry.item.misfit);
            }
            Step::Build { .. } => self.dealt += 1,
            Step::Park { pile } => {
                let (pile, rank) = (pile as usize, self.stock[self.dealt]);
                self.park(pile, rank, self.misfit_on(pile, rank));
                self.dealt += 1;
            }
            Step::TurnTo(_) => {}
        }
        if let Step::Unpark { foundation, .. } | Step::Build { foundation } = step {
            self.foundations.raise(foundation);
            self.cards_left -= 1;
        }
        Undo { unparked, page }
    }

    fn undo(&mut self, step: Step, undo: Undo) {
        self.page = undo.page;
        match step {
            Step::Unpark { pile, .. } => {
                let entry = undo.unparked.expect("the card that the step took");
                self.misfit += i64::from(entry.item.misfit);
                self.piles.restore(pile as usize, entry);
            }
            Step::Build { .. } => self.dealt -= 1,
            Step::Park { pile } => {
                self.misfit -= i64::from(self.piles.pop(pile as usize).item.misfit);
                self.dealt -= 1;
            }
            Step::TurnTo(_) => {}
        }
        if let Step::Unpark { foundation, .. } | Step::Build { foundation } = step {
            self.foundations.lower(foundation);
            self.cards_left += 1;
        }
    }

    fn may_return_after(&self, _: Step) -> bool {
        false
    }

    fn lower_bound(&self) -> u32 {
        self.cards_left
    }

    fn score(&self) -> i32 {
        self.misfit.try_into().unwrap_or(i32::MAX)
    }

    fn stage(&self) -> usize {
        self.dealt
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.piles.heap_bytes() + self.foundations.heap_bytes()
    }

    fn bytes_to_grow(&self) -> usize {
        (self.stock.len() - self.dealt) * size_of::<Entry<Parked>>()
    }

    fn stow(&mut self, store: &mut Vec<u32>) {
        self.piles.stow(store);
        self.foundations.stow(store);
    }

    fn unstowed(&self, store: &[u32]) -> AnySizeCalculation {
        let ((piles, rest), stock, work_limit) =
            (self.piles.unstowed(store), self.stock.clone(), self.work_limit.clone());
        AnySizeCalculation { piles, foundations: self.foundations.unstowed(rest), stock, work_limit, ..*self }
    }
}

impl Engine for AnySizeCalculation {
    const CUTS: &[Cut] = &[locked_piles::CUT, sure_play::CUT, twin_piles::CUT, staged_moves::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[];

    fn accepts(variant: Variant) -> bool {
        variant == Variant::USUAL
    }

    fn fits(position: &Position, memory: usize) -> bool {
        Piles::<Parked>::fit(position.columns().iter().map(|pile| pile.cards.len()), memory)
    }

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<AnySizeCalculation> {
        let most_moves = position.columns().len() as u64 * position.foundations().len() as u64;
        if most_moves > MOST_MOVES_UNPAGED && !tuning.allows(&staged_moves::CUT) {
            return None;
        }
        let ranks = position.rules().ranks();
        let stock: Arc<[u32]> = position.stock().iter().map(|card| card.rank().number()).collect();
        let mut state = AnySizeCalculation {
            last_king: stock.iter().rposition(|&rank| rank == ranks),
            stock,
            dealt: 0,
            piles: Piles::new(position.columns().len()),
            foundations: Foundations::new(ranks, position.foundations()),
            cards_left: position.cards_left() as u32,
            misfit: 0,
            page: None,
            cuts: Cuts {
                locked_piles: tuning.allows(&locked_piles::CUT),
                sure_play: tuning.allows(&sure_play::CUT),
                twin_piles: tuning.allows(&twin_piles::CUT),
                staged_moves: tuning.allows(&staged_moves::CUT),
            },
            work_limit: WorkLimit::new(),
        };
        for (pile, column) in position.columns().iter().enumerate() {
            column.cards.iter().for_each(|card| state.park(pile, card.rank().number(), misfit::LEAST));
        }
        Some(state)
    }

    fn take_share<'a>(&mut self, budget: Budget<'a>) -> Budget<'a> {
        self.work_limit.heed(budget);
        self.piles.reserve(budget)
    }

    fn push_moves(&self, step: Step, moves: &mut Vec<Move>) {
        moves.push(match step {
            Step::Unpark { pile, foundation } => Move::single(Place::Column(pile), Place::Foundation(foundation)),
            Step::Build { foundation } => Move::single(Place::Stock, Place::Foundation(foundation)),
            Step::Park { pile } => Move::single(Place::Stock, Place::Column(pile)),
            Step::TurnTo(_) => return,
        });
    }

    fn auto(&self, position: &Position, _: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        self.in_moves(plan::search(self, position.cards_left(), |step| step.page().is_some(), budget))
    }
}
