//! Calculation.

use super::{IllegalMove, column_at, illegal, no_such_move, require};
use crate::cards::{Card, Rank};
use crate::moves::{Move, Place};
use crate::position::Position;

#[inline(always)]
pub(super) fn play(position: &mut Position, played: Move) -> Result<(), IllegalMove> {
    require!(played.count == 1, "cards move one at a time, not {} together", played.count);
    let card = match played.from {
        Place::Stock => position.stock().first().copied(),
        Place::Column(pile) => column_at(position, pile)?.top(),
        _ => return Err(no_such_move(position, played)),
    };
    let card = card.ok_or_else(|| illegal(move || format!("{} is empty", played.from)))?;
    match played.to {
        Place::Column(pile) => {
            column_at(position, pile)?;
            require!(played.from == Place::Stock, "{card} is on a pile, so it can only go to a foundation");
            position.columns[pile as usize].cards.push(card);
        }
        Place::Foundation(index) => {
            let index = index as usize;
            require!(index < position.foundations.len(), "there is no {}", played.to);
            let next = wanted(position, index).ok_or_else(|| illegal(move || format!("{} is complete", played.to)))?;
            require!(next == card.rank(), "foundation {} needs {next} next, not {card}", index + 1);
            position.foundations[index] = next;
        }
        _ => return Err(no_such_move(position, played)),
    }
    match played.from {
        Place::Column(pile) => position.columns[pile as usize].cards.pop(),
        _ => position.draw(),
    };
    Ok(())
}

pub(super) fn legal_moves(position: &Position) -> Vec<Move> {
    let piles = (0..).map(Place::Column).zip(&position.columns);
    let next = position.stock().first().map(|&card| (Place::Stock, card));
    let open: Vec<(Place, Card)> = piles.clone().filter_map(|(at, pile)| Some((at, pile.top()?))).chain(next).collect();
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

fn wanted(position: &Position, foundation: usize) -> Option<Rank> {
    position.rules().next_on_foundation(foundation, position.foundations[foundation])
}
