//! Calculation under `between-foundations=yes`, for up to 13 ranks, 13 piles and 104 cards.
//!
//! A *transfer* takes the top card of one foundation to another. Foundations then no longer only grow, which the other
//! engines' cuts all rest on. So those engines are asked only for a win, and a loss comes from the search here.

mod foundations;
mod stock_in_hand;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;

use super::{Packed, blocked_piles, empty_piles};
use crate::engine::{Cut, Engine, NamedHeuristic, Tuning};
use crate::search::{Budget, Outcome, State, dfs};
use foundations::TwoWayFoundations;
use winnable_core::moves::{Move, Place};
use winnable_core::position::Position;
use winnable_core::rules::{Rule, Variant};

const MOST_RANKS: usize = 13;
const MOST_PILES: usize = 13;
const MOST_CARDS: usize = 104;

/// Ranks count from 1, and the last card of a pile or of the stock is the open one.
#[derive(Clone)]
pub(crate) struct WithTransfers {
    foundations: TwoWayFoundations,
    piles: SmallVec<[Vec<u8>; 4]>,
    stock: Vec<u8>,
    cuts_blocked_piles: bool,
    cuts_empty_piles: bool,
    /// What the cut has spent since the search last asked.
    nodes: u32,
}

impl WithTransfers {
    fn open_card(&self, place: Place) -> Option<u8> {
        match place {
            Place::Column(pile) => self.piles[pile as usize].last().copied(),
            Place::Foundation(index) => self.foundations.top(index as usize),
            _ => self.stock.last().copied(),
        }
    }

    fn carry(&mut self, from: Place, to: Place) {
        let card = self.open_card(from).expect("a step starts from a card");
        match from {
            Place::Column(pile) => drop(self.piles[pile as usize].pop()),
            Place::Foundation(index) => self.foundations.lower(index as usize),
            _ => drop(self.stock.pop()),
        }
        match to {
            Place::Column(pile) => self.piles[pile as usize].push(card),
            Place::Foundation(index) => self.foundations.raise(index as usize),
            _ => self.stock.push(card),
        }
    }

    /// A card is best laid on one that will be wanted soon after it, and worst on one that will be wanted first.
    fn cost_of_laying(&self, card: u8, pile: &[u8]) -> i32 {
        let wait = |rank: u8| self.foundations.wait_for(rank);
        let buried = pile.iter().filter(|&&under| wait(under) < wait(card)).count() as i32;
        16 * buried + pile.last().map_or(MOST_RANKS as i32 - wait(card), |&under| (wait(under) - wait(card)).abs())
    }
}

impl State for WithTransfers {
    type Step = Move;
    type Undo = ();
    /// The foundations and the stock's length; then a nibble for each card of the piles, sorted, and 0 after each pile.
    type Key = [u64; 1 + (MOST_CARDS + MOST_PILES).div_ceil(16)];

    fn key(&self) -> Self::Key {
        let mut piles: SmallVec<[&Vec<u8>; MOST_PILES]> = self.piles.iter().collect();
        piles.sort_unstable();
        let mut key = [0; _];
        key[0] = self.foundations.key() << 8 | self.stock.len() as u64;
        for (at, &rank) in piles.into_iter().flat_map(|pile| pile.iter().chain(&[0])).enumerate() {
            key[1 + at / 16] |= u64::from(rank) << (4 * (at % 16));
        }
        key
    }

    fn is_won(&self) -> bool {
        self.lower_bound() == 0
    }

    fn steps(&mut self, steps: &mut Vec<Move>) {
        if self.cuts_blocked_piles {
            let (is_stuck, nodes) = stock_in_hand::is_stuck(self);
            self.nodes += nodes;
            if is_stuck {
                return;
            }
        }
        let builds = |from: Place| {
            let wanting = self.open_card(from).into_iter().flat_map(|card| self.foundations.wanting(card));
            wanting.map(move |to| Move::single(from, Place::Foundation(to as u32)))
        };
        steps.extend((0..self.piles.len() as u32).map(Place::Column).chain([Place::Stock]).flat_map(builds));
        steps.extend((0..self.foundations.count() as u32).map(Place::Foundation).flat_map(builds));
        let Some(&card) = self.stock.last() else { return };
        let first_empty = self.piles.iter().position(Vec::is_empty);
        let is_spare =
            |&pile: &usize| self.cuts_empty_piles && self.piles[pile].is_empty() && Some(pile) != first_empty;
        let mut piles: SmallVec<[usize; MOST_PILES]> = (0..self.piles.len()).filter(|pile| !is_spare(pile)).collect();
        piles.sort_by_key(|&pile| self.cost_of_laying(card, &self.piles[pile]));
        steps.extend(piles.into_iter().map(|pile| Move::single(Place::Stock, Place::Column(pile as u32))));
    }

    fn take_nodes(&mut self) -> u32 {
        std::mem::take(&mut self.nodes)
    }

    fn play(&mut self, step: Move) {
        self.carry(step.from, step.to);
    }

    fn undo(&mut self, step: Move, (): ()) {
        self.carry(step.to, step.from);
    }

    fn may_return_after(&self, step: Move) -> bool {
        matches!(step.from, Place::Foundation(_))
    }

    /// Each card that is left must go up.
    fn lower_bound(&self) -> u32 {
        (self.stock.len() + self.piles.iter().map(Vec::len).sum::<usize>()) as u32
    }

    fn score(&self) -> i32 {
        let misfit = |pile: &Vec<u8>| (1..pile.len()).map(|at| self.cost_of_laying(pile[at], &pile[..at])).sum::<i32>();
        16 * self.lower_bound() as i32 + self.piles.iter().map(misfit).sum::<i32>()
    }

    fn stage(&self) -> usize {
        self.stock.len()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * self.lower_bound() as usize + 48 * (1 + self.piles.len())
    }
}

impl Engine for WithTransfers {
    const CUTS: &[Cut] = &[empty_piles::CUT, blocked_piles::CUT];
    const HEURISTICS: &[NamedHeuristic] = &[];

    fn accepts(variant: Variant) -> bool {
        variant == Variant { between_foundations: true, ..Variant::USUAL }
    }

    fn pack(position: &Position, tuning: &Tuning<'_>) -> Option<WithTransfers> {
        let (ranks, piles) = (position.rules().ranks() as usize, position.columns());
        if ranks > MOST_RANKS || piles.len() > MOST_PILES || position.cards_left() > MOST_CARDS {
            return None;
        }
        let rank = |card: &winnable_core::Card| card.rank().number() as u8;
        Some(WithTransfers {
            foundations: TwoWayFoundations::of(position),
            piles: piles.iter().map(|pile| pile.cards.iter().map(rank).collect()).collect(),
            stock: position.stock().iter().rev().map(rank).collect(),
            cuts_blocked_piles: tuning.allows(&blocked_piles::CUT),
            cuts_empty_piles: tuning.allows(&empty_piles::CUT),
            nodes: 0,
        })
    }

    fn push_moves(&self, step: Move, moves: &mut Vec<Move>) {
        moves.push(step);
    }

    /// A win that makes no transfer is a win here too, and far quicker to find. Failing that, the search tries them.
    fn auto(&self, position: &Position, tuning: &Tuning<'_>, budget: Budget<'_>) -> Outcome<Move> {
        let mut layout = position.to_layout();
        layout.rules = layout.rules.set(Rule::BetweenFoundations(false)).expect("a rule of Calculation");
        match layout
            .validate()
            .ok()
            .and_then(|strict| Some(Packed::pack(&strict, tuning)?.auto(&strict, tuning, budget)))
        {
            Some(Outcome::Lost) | None => dfs(self, budget),
            Some(won_or_stopped) => won_or_stopped,
        }
    }
}
