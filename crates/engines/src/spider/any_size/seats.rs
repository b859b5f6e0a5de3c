//! Gives up when the cards that must move before any suit can leave would have nowhere to be.
//!
//! Cut each column into blocks: its longest stretches of descending ranks, whatever their suits. With no stock, a
//! block's head that has moved lies ever after on a card one rank higher, its seat, or on the floor of a column. And a
//! suit leaves only when the blocks above each of its cards have moved. So if every suit has a card whose copies all
//! lie at least `d` blocks down one column, then before the first suit leaves there is, for each depth up to `d`, a
//! moment when just so many of that column's blocks have moved. If no [`Seating`] fits one of those moments, the
//! position is lost. Face-down cards count as face up, which only makes the game easier.

use super::AnySizeSpider;
use super::seating::{Block, Seating};
use crate::engine::Cut;
use winnable_core::cards::Suit;

pub(super) const CUT: Cut = Cut {
    name: "seats",
    about: "in large deals, gives up when the cards that must move before a suit can leave have nowhere to lie",
    keeps_shortest: true,
};

/// Listing a column's blocks costs as much as looking at so many cards.
const WORK_A_COLUMN: usize = 64;

/// Where the copies of a card are.
#[derive(Clone, Copy)]
enum Copies {
    Nowhere,
    /// All in one column, the highest under `depth` blocks.
    In {
        column: u32,
        depth: u32,
    },
    Scattered,
}

pub(super) fn is_lost(state: &AnySizeSpider) -> bool {
    let ranks = state.rules.ranks() as usize;
    !state.has_stock()
        && state.work_limit.proves(|meter| {
            meter.charge(state.columns.tops().map(|(_, top)| top.height as usize + WORK_A_COLUMN).sum())?;
            let (blocks, copies) = survey(state);
            let mut seating = Seating::new(&blocks, ranks);
            for (column, depth) in depths_to_dig(&copies, blocks.len()).into_iter().enumerate() {
                for moved in 1..=depth as usize {
                    if !seating.exists(column, moved, meter)? {
                        return Ok(true);
                    }
                }
            }
            Ok(false)
        })
}

/// Each column's blocks from the top, and for each suit that is left the copies of each rank.
fn survey(state: &AnySizeSpider) -> (Vec<Vec<Block>>, [Vec<Copies>; Suit::ALL.len()]) {
    let mut copies: [Vec<Copies>; _] = Default::default();
    let mut columns = vec![Vec::<Block>::new(); state.columns.count()];
    for (column, blocks) in (0..).zip(&mut columns) {
        for run in state.columns.downwards(column as usize).map(|laid| laid.run) {
            let (head, seat) = (run.head as usize, run.seat() as usize);
            match blocks.last_mut() {
                Some(above) if above.head == seat => above.head = head,
                _ => blocks.push(Block { head, seat }),
            }
            let of_suit = &mut copies[run.suit as usize];
            of_suit.resize(state.rules.ranks() as usize, Copies::Nowhere);
            for card in &mut of_suit[seat..head] {
                *card = match *card {
                    Copies::Nowhere => Copies::In { column, depth: blocks.len() as u32 - 1 },
                    Copies::In { column: other, .. } if other == column => *card,
                    _ => Copies::Scattered,
                };
            }
        }
    }
    (columns, copies)
}

/// For each column, how many of its blocks must move whichever suit leaves first.
fn depths_to_dig(copies: &[Vec<Copies>], columns: usize) -> Vec<u32> {
    let for_suit = |cards: &Vec<Copies>| {
        let mut depths = vec![0; columns];
        for &card in cards {
            if let Copies::In { column, depth } = card {
                depths[column as usize] = depth.max(depths[column as usize]);
            }
        }
        depths
    };
    let least = |a: Vec<u32>, b: Vec<u32>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    copies.iter().filter(|cards| !cards.is_empty()).map(for_suit).reduce(least).unwrap_or_default()
}
