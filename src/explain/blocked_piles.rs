//! Calculation's blocked piles: every foundation will need a card that lies under one that it wants later.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Reason, list};
use winnable_check::piles::needs;
use winnable_core::cards::{Card, Rank};
use winnable_core::position::Position;
use winnable_core::position::partial::Slot;
use winnable_engines::prove::piles::Blockage;

/// In a larger deal the reason would be too long to follow.
const MOST_CARDS: usize = 400;

/// Every unfinished foundation stops at a rank that is buried, so the cards on top of those never leave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BlockedPiles {
    pub needs: Vec<Need>,
    pub(super) marked: Vec<Slot>,
}

/// Where one foundation stops. Foundations and piles count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Need {
    pub foundation: usize,
    pub rank: Rank,
    /// Whether the foundation wants that rank next, rather than later.
    pub is_next: bool,
    /// Each pile that holds the rank, with a card above it that cannot leave.
    pub under: Vec<(usize, Card)>,
}

impl Need {
    fn lids(&self) -> impl Iterator<Item = String> {
        self.under.iter().map(|(pile, card)| format!("the {card} in pile {}", pile + 1))
    }
}

impl fmt::Display for BlockedPiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for need @ Need { foundation, rank, is_next, .. } in &self.needs {
            let (when, lids) = (if *is_next { "needs" } else { "will need" }, list(need.lids(), "and"));
            write!(f, "foundation {} {when} {rank}, which lies only under {lids}; ", foundation + 1)?;
        }
        let lids: std::collections::BTreeSet<String> = self.needs.iter().flat_map(Need::lids).collect();
        write!(f, "until then there is no place for {}", list(lids, "or"))
    }
}

pub(super) fn reason(position: &Position) -> Option<Reason> {
    if position.cards_left() > MOST_CARDS {
        return None;
    }
    let mut piles: Vec<&[Card]> = position.columns().iter().map(|pile| &pile.cards[..]).collect();
    let mut blockage = Blockage::of(position, &piles)?;
    for index in 0..piles.len() {
        let whole = std::mem::take(&mut piles[index]);
        match (!whole.is_empty()).then(|| Blockage::of(position, &piles)).flatten() {
            Some(without) => blockage = without,
            None => piles[index] = whole,
        }
    }

    let (mut stops, mut marked) = (Vec::new(), Vec::new());
    for (foundation, &takes) in blockage.takes.iter().enumerate() {
        let Some(rank) = needs(position, foundation).nth(takes as usize) else { continue };
        let mut under = Vec::new();
        for (column, (pile, &height)) in piles.iter().zip(&blockage.heights).enumerate() {
            let buried: Vec<usize> = (0..height).filter(|&depth| pile[depth].rank() == rank).collect();
            if !buried.is_empty() {
                under.push((column, pile[height - 1]));
                marked.extend(buried.into_iter().chain([height - 1]).map(|depth| Slot::Column { column, depth }));
            }
        }
        stops.push(Need { foundation, rank, is_next: takes == 0, under });
    }
    Some(Reason::BlockedPiles(BlockedPiles { needs: stops, marked }))
}
