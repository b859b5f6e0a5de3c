//! Losses of Spider and its relatives. Each proof names an argument, and the checker works that out afresh.

pub mod any_arrangement;
pub mod endless_places;
pub mod exhaustion;
pub mod loose_cards;

use super::{Flaw, demand};
use winnable_core::cards::Card;
use winnable_core::position::Position;
use winnable_core::rules::{Discard, Family, Variant};

const MOST_RANKS: usize = 13;
const MOST_COLUMNS: usize = 20;
const MOST_CARDS: usize = 208;

/// Indexed by rank. The entries below the ace and above the king stay zero.
type ByRank<T> = [T; MOST_RANKS + 2];

/// Whether the arguments here are about this game, and their tables can hold it.
pub fn is_in_scope(position: &Position) -> bool {
    let rules = position.rules();
    let Variant { deal_on_empty: _, deal_when_stuck, discard, runs_keep_suit: _, between_foundations: _ } =
        rules.variant();
    rules.family() == Family::Spider
        && !deal_when_stuck
        && rules.ranks() as usize <= MOST_RANKS
        && rules.columns() <= MOST_COLUMNS
        && discard != Discard::Never
        && position.cards_left() <= MOST_CARDS
}

/// What bounds a check: the number of states that the proof gives, and whoever waits for it.
pub struct Allowance<'a> {
    pub states: u64,
    most_states: u64,
    /// Is told the bytes in use at each step, and may end the check.
    watch: &'a mut dyn FnMut(usize) -> Result<(), Flaw>,
}

impl<'a> Allowance<'a> {
    pub fn new(most_states: u64, watch: &'a mut dyn FnMut(usize) -> Result<(), Flaw>) -> Self {
        Allowance { states: 0, most_states, watch }
    }

    fn count_states(&mut self, more: u64) -> Result<(), Flaw> {
        self.states += more;
        demand!(self.states <= self.most_states, "there are more states than the {} of the proof", self.most_states);
        Ok(())
    }
}

fn rank(card: Card) -> usize {
    card.rank().number() as usize
}

fn suit(card: Card) -> usize {
    card.suit().expect("every card of Spider has a suit") as usize
}

/// How many copies of each card the stock and the columns hold, by suit.
fn copies(position: &Position) -> [ByRank<u8>; 4] {
    let mut copies = [ByRank::default(); 4];
    for cards in position.columns().iter().map(|column| &column.cards[..]).chain([position.stock()]) {
        cards.iter().for_each(|&card| copies[suit(card)][rank(card)] += 1);
    }
    copies
}
