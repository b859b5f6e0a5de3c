//! Calculation.

use super::{IllegalMove, column_at, no_such_move, require};
use crate::cards::{Card, Rank};
use crate::moves::{Move, Place};
use crate::position::Position;

#[inline(always)]
pub(super) fn play(position: &mut Position, played: Move) -> Result<(), IllegalMove> {
    require!(played.count == 1, IllegalMove::NotSingly(played.count));
    let card = match played.from {
        Place::Stock => position.stock().first().copied(),
        Place::Column(pile) => column_at(position, pile)?.top(),
        Place::Foundation(index) if position.rules().variant().between_foundations => {
            require!((index as usize) < position.foundations.len(), IllegalMove::NoSuchPlace(played.from));
            top_of(position, index as usize)
        }
        _ => return Err(no_such_move(position, played)),
    };
    let card = card.ok_or(IllegalMove::Empty(played.from))?;
    match played.to {
        Place::Column(pile) => {
            column_at(position, pile)?;
            require!(played.from == Place::Stock, IllegalMove::LeftTheStock(card));
            position.columns[pile as usize].cards.push(card);
        }
        Place::Foundation(foundation) => {
            let index = foundation as usize;
            require!(index < position.foundations.len(), IllegalMove::NoSuchPlace(played.to));
            let next = wanted(position, index).ok_or(IllegalMove::Complete { foundation })?;
            require!(next == card.rank(), IllegalMove::NotWanted { foundation, wanted: next, card });
            position.foundations[index] = next;
        }
        _ => return Err(no_such_move(position, played)),
    }
    match played.from {
        Place::Column(pile) => drop(position.columns[pile as usize].cards.pop()),
        Place::Foundation(index) => {
            position.foundations[index as usize] = position.rules().before_on_foundation(index as usize, card.rank());
        }
        _ => drop(position.draw()),
    }
    Ok(())
}

pub(super) fn legal_moves(position: &Position) -> Vec<Move> {
    let piles = (0..).map(Place::Column).zip(&position.columns);
    let next = position.stock().first().map(|&card| (Place::Stock, card));
    let mut open: Vec<_> = piles.clone().filter_map(|(at, pile)| Some((at, pile.top()?))).chain(next).collect();
    if position.rules().variant().between_foundations {
        let top = |index: usize| Some((Place::Foundation(index as u32), top_of(position, index)?));
        open.extend((0..position.foundations.len()).filter_map(top));
    }
    let mut moves = Vec::new();
    for index in 0..position.foundations.len() {
        let fitting = open.iter().filter(|(_, card)| Some(card.rank()) == wanted(position, index));
        moves.extend(fitting.map(|&(from, _)| Move::single(from, Place::Foundation(index as u32))));
    }
    if next.is_some() {
        moves.extend(piles.map(|(pile, _)| Move::single(Place::Stock, pile)));
    }
    moves
}

fn top_of(position: &Position, foundation: usize) -> Option<Card> {
    Some(position.foundations[foundation]).filter(|&top| top != Rank::EMPTY).map(Card::suitless)
}

fn wanted(position: &Position, foundation: usize) -> Option<Rank> {
    position.rules().next_on_foundation(foundation, position.foundations[foundation])
}
