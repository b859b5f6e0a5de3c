//! The two relaxations under test: the engine's and the checker's.

use std::array::from_fn;

use super::portrait::{Name, Portrait, Stack, Tips};
use crate::spider::arrangements::chained_deal::ChainedDeal;
use crate::spider::arrangements::class::Class;
use crate::spider::arrangements::layers::Keyed;
use crate::spider::arrangements::relaxed::Relaxed;
use crate::spider::arrangements::sets::{Cards, Counts};
use crate::spider::packed::setup::Setup;
use winnable_check::spider::any_arrangement::state::State;
use winnable_check::spider::any_arrangement::{AbstractMove, chained_deal as checker};
use winnable_core::Position;

pub(super) trait Relaxation: Sized {
    type Class: Copy;

    fn start(position: &Position) -> (Self, Self::Class);
    /// As [`Tracker::new`](super::portrait::Tracker::new) takes them.
    fn names(&self) -> Vec<Name>;
    /// Closes the class, and returns those that are one move from it, as the fixed point would keep them.
    fn expand(&self, class: &mut Self::Class, takes: impl Fn(AbstractMove) -> bool) -> Vec<Self::Class>;
    fn is_dead_end(&self, class: Self::Class) -> bool;
    fn join_facts(class: &mut Self::Class, other: &Self::Class);
    fn portrait(&self, class: &Self::Class) -> Portrait;
}

pub(super) type OfEngine = ChainedDeal;
pub(super) type OfChecker = checker::ChainedDeal;

impl Relaxation for OfEngine {
    type Class = Class;

    fn start(position: &Position) -> (Self, Class) {
        let deal = ChainedDeal::new(&Setup::new(position).unwrap()).unwrap();
        let start = Keyed::new(&mut Class::start(&deal), &deal).class;
        (deal, start)
    }

    fn names(&self) -> Vec<Name> {
        let chains = self.chains.iter().flatten();
        let on_table = chains.flat_map(|it| (it.tip.rank..=it.head.rank).rev().map(|rank| (rank, it.cards[rank])));
        on_table.chain(self.stock.iter().map(|card| (card.rank, card.slots))).collect()
    }

    fn expand(&self, class: &mut Class, takes: impl Fn(AbstractMove) -> bool) -> Vec<Class> {
        let (movable, mut found) = (class.close(self), Vec::new());
        Relaxed::new(class, self).steps(&movable, takes, &mut |next| found.push(Keyed::new(next, self).class));
        found
    }

    fn is_dead_end(&self, mut class: Class) -> bool {
        let movable = class.close(self);
        class.is_dead_end(&movable, self)
    }

    fn join_facts(class: &mut Class, other: &Class) {
        class.facts.join(&other.facts);
    }

    fn portrait(&self, class @ Class { outline, facts }: &Class) -> Portrait {
        let tips = |counts: Counts, cards: Cards| Tips { counts: from_fn(|rank| counts.of(rank) as u8), cards };
        let stack = |column: usize| {
            let (unmoved, fallen) = (outline.heads[column].depth(), outline.heads[column].rows() as u8);
            let floor = class.head_before(0, column, self).filter(|_| unmoved == 0);
            Stack { unmoved, fallen, floor: floor.map_or((0, 0), |card| (card.rank, card.slots)) }
        };
        Portrait {
            rows_dealt: outline.rows_dealt.into(),
            suits_left: outline.left,
            columns: (0..self.columns).map(stack).collect(),
            open: tips(outline.open, facts.open),
            landed_on: from_fn(|row| tips(outline.landed_on[row], facts.landed_on[row])),
            links: widened(facts.links.map(|links| links.0.to_le_bytes())),
            in_reach: facts.in_reach,
            buried: facts.buried,
        }
    }
}

impl Relaxation for OfChecker {
    type Class = State;

    fn start(position: &Position) -> (Self, State) {
        let (deal, mut start) = checker::ChainedDeal::new(position).unwrap();
        deal.sort_floors(&mut start);
        (deal, start)
    }

    fn names(&self) -> Vec<Name> {
        self.chains.iter().flatten().chain(&self.rows).flatten().map(|card| (card.rank, card.cards)).collect()
    }

    fn expand(&self, state: &mut State, takes: impl Fn(AbstractMove) -> bool) -> Vec<State> {
        let (movable, mut found) = (self.close(&state.key, &mut state.may), Vec::new());
        self.expand(state, &movable, takes, &mut found);
        found.iter_mut().for_each(|next| self.sort_floors(next));
        found
    }

    fn is_dead_end(&self, state: State) -> bool {
        self.is_dead_end(&state)
    }

    fn join_facts(state: &mut State, other: &State) {
        state.may.join(&other.may);
    }

    fn portrait(&self, State { key, may }: &State) -> Portrait {
        let tips = |counts, cards| Tips { counts: widened(counts), cards: widened(cards) };
        let stack = |column: usize| Stack {
            unmoved: key.heads[column].into(),
            fallen: key.fallen[column],
            floor: (key.floor[column].into(), may.floor[column]),
        };
        Portrait {
            rows_dealt: key.rows_dealt.into(),
            suits_left: key.suits_left,
            columns: (0..self.columns()).map(stack).collect(),
            open: tips(key.open, may.open),
            landed_on: from_fn(|row| tips(key.landed_on[row], may.landed_on[row])),
            links: widened(may.links.map(|links| links.0)),
            in_reach: widened(may.in_reach),
            buried: may.buried.map(widened),
        }
    }
}

fn widened<T: Copy + Default, const RANKS: usize>(by_rank: [T; RANKS]) -> [T; 16] {
    from_fn(|rank| by_rank.get(rank).copied().unwrap_or_default())
}
