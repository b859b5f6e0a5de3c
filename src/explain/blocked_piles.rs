//! Calculation's blocked piles: every foundation will need a card that lies under one that it wants later.

use super::{Reason, list};
use winnable_check::piles::needs;
use winnable_core::cards::Card;
use winnable_core::position::Position;
use winnable_core::position::partial::Slot;
use winnable_engines::prove::piles::Blockage;

/// In a larger deal the reason would be too long to follow.
const MOST_CARDS: usize = 400;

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

    let (mut clauses, mut marked, mut lids) = (Vec::new(), Vec::new(), Vec::new());
    for (foundation, &takes) in blockage.takes.iter().enumerate() {
        let Some(rank) = needs(position, foundation).nth(takes as usize) else { continue };
        let mut above = Vec::new();
        for (column, (pile, &height)) in piles.iter().zip(&blockage.heights).enumerate() {
            let buried: Vec<usize> = (0..height).filter(|&depth| pile[depth].rank() == rank).collect();
            if !buried.is_empty() {
                above.push(format!("the {} in pile {}", pile[height - 1], column + 1));
                marked.extend(buried.into_iter().chain([height - 1]).map(|depth| Slot::Column { column, depth }));
            }
        }
        let when = if takes == 0 { "needs" } else { "will need" };
        clauses.push(format!(
            "foundation {} {when} {rank}, which lies only under {}",
            foundation + 1,
            list(&above, "and")
        ));
        lids.extend(above);
    }
    lids.sort();
    lids.dedup();
    let words =
        format!("{}; until then there is no place for {} (blocked piles)", clauses.join("; "), list(lids, "or"));
    Some(Reason { words, marked })
}
