//! Solvitaire's numbering, for Spider and its relatives.

use rand_mt::Mt;

use super::dealing::{by_rank, lay_out, row_by_row, shuffle};
use crate::cards::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::position::Layout;
use crate::rules::{Game, Rules};

pub(super) fn deal(rules: Rules, number: u32) -> Layout {
    let game = rules.game();
    let mut deck = by_rank(game, [Clubs, Hearts, Spades, Diamonds]);
    shuffle(&mut deck, boost_uniform(Mt::new(number)));
    let places = match game {
        Game::Spiderette => diagonal(7).collect(),
        Game::SimpleSimon => diagonal(10).take(deck.len()).collect(),
        _ => row_by_row(game),
    };
    // The stock is taken off the deck first, a card at a time, which turns it over.
    deck[places.len()..].reverse();
    deck.rotate_left(places.len());
    lay_out(rules, deck, &places)
}

/// Rows from the right, each a card shorter than the one before.
fn diagonal(columns: usize) -> impl Iterator<Item = usize> {
    (0..columns).flat_map(move |row| (row..columns).rev())
}

/// Boost's `uniform_int_distribution`: equal buckets, and another draw for a number past the last.
fn boost_uniform(mut twister: Mt) -> impl FnMut(usize) -> usize {
    move |bound| loop {
        let bucket = (u64::from(twister.next_u32()) / ((1 << 32) / bound as u64)) as usize;
        if bucket < bound {
            return bucket;
        }
    }
}
