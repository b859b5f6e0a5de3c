//! Finds where Calculation's lemmas apply.

use winnable_check::piles::{Lemma, needs};
use winnable_core::cards::Card;
use winnable_core::moves::{Move, Place};
use winnable_core::position::Position;
use winnable_core::rules::{Family, Variant};

/// The fewest moves that a closed set must follow from here, and the lemma that excuses the rest.
pub(super) fn choose(position: &Position) -> (Vec<Move>, Option<Lemma>) {
    let with_lemma = |lemma: Lemma| Some((lemma.moves_to_follow(position)?, Some(lemma)));
    let shortcut = || {
        let piles: Vec<&[Card]> = position.columns().iter().map(|pile| &pile.cards[..]).collect();
        let places = (0..piles.len() as u32).map(Place::Column).chain([Place::Stock]);
        let blocked = Blockage::of(position, &piles).map(|blockage| Lemma::Blocked(blockage.takes));
        blocked.into_iter().chain(places.map(Lemma::SurePlay)).chain([Lemma::StuckInHand]).find_map(with_lemma)
    };
    let has_lemmas = position.rules().family() == Family::Calculation;
    has_lemmas.then(shortcut).flatten().unwrap_or_else(|| (position.legal_moves(), None))
}

/// Where play stops in an easier game: the stock is in hand, and a card that has come open can be used again and again.
pub struct Blockage {
    /// How many more cards each foundation takes.
    pub takes: Vec<u32>,
    /// How many cards are left on each pile.
    pub heights: Vec<usize>,
}

impl Blockage {
    /// `piles` stand for the position's own, and every card that is not on them is in hand. `None` if they empty,
    /// and under rules by which a foundation can give up a card.
    pub fn of(position: &Position, piles: &[&[Card]]) -> Option<Blockage> {
        if position.rules().variant() != Variant::USUAL {
            return None;
        }
        let rank = |card: &Card| card.rank().number() as usize;
        let slots = position.rules().ranks() as usize + 1;
        let (mut open, mut taken) = (vec![0_u32; slots], vec![0_u32; slots]);
        let cards = position.stock().iter().chain(position.columns().iter().flat_map(|pile| &pile.cards));
        cards.for_each(|card| open[rank(card)] += 1);
        piles.iter().flat_map(|pile| pile.iter().rev().skip(1)).for_each(|buried| open[rank(buried)] -= 1);

        let mut needs: Vec<_> = (0..position.foundations().len()).map(|at| needs(position, at).peekable()).collect();
        let (mut takes, mut heights) = (vec![0; needs.len()], piles.iter().map(|pile| pile.len()).collect::<Vec<_>>());
        let mut lost = ahash::AHashMap::<(usize, usize), u32>::new();
        loop {
            for (needs, takes) in needs.iter_mut().zip(&mut takes) {
                while let Some(next) = needs.next_if(|next| open[next.number() as usize] > 0) {
                    taken[next.number() as usize] += 1;
                    *takes += 1;
                }
            }
            if needs.iter_mut().all(|needs| needs.peek().is_none()) {
                return None;
            }
            let mut is_stuck = true;
            for (index, (pile, height)) in piles.iter().zip(&mut heights).enumerate() {
                while let [under @ .., top] = &pile[..*height] {
                    let lost = lost.entry((index, rank(top))).or_default();
                    if *lost >= taken[rank(top)] {
                        break;
                    }
                    (*lost, *height, is_stuck) = (*lost + 1, *height - 1, false);
                    under.last().into_iter().for_each(|card| open[rank(card)] += 1);
                }
            }
            if is_stuck {
                return Some(Blockage { takes, heights });
            }
        }
    }
}
