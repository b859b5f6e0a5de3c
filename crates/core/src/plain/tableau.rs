//! The games in which cards are built from column to column.

use super::{IllegalMove, column_at, no_such_move, require};
use crate::cards::{Card, Rank};
use crate::moves::{Move, Place};
use crate::position::{Column, Event, Position};
use crate::rules::{Building, Discard, Movable, Onto, Rules, Spaces, Stock};

#[inline(always)]
pub(super) fn play(
    position: &mut Position,
    building: Building,
    played: Move,
    observe: &mut impl FnMut(Event),
) -> Result<(), IllegalMove> {
    match (played.from, played.to) {
        (Place::Stock, Place::Tableau) => deal_row(position, building, observe),
        (Place::Column(from), Place::Column(to)) => shift(position, building, from, to, played.count as usize, observe),
        (Place::Column(from), Place::Discard) => discard(position, from, played.count, observe),
        _ => Err(no_such_move(position, played)),
    }
}

pub(super) fn legal_moves(position: &Position, building: Building) -> Vec<Move> {
    let mut moves = moves_from_columns(position, building);
    if !position.stock().is_empty()
        && column_that_bars_dealing(position).is_none()
        && move_that_bars_dealing(position, building).is_none()
    {
        moves.push(Move::DEAL);
    }
    moves
}

fn moves_from_columns(position: &Position, building: Building) -> Vec<Move> {
    let (rules, mut moves) = (position.rules(), Vec::new());
    for (from, source) in position.columns.iter().enumerate() {
        for count in 1..=movable(building, source) {
            let card = source.cards[source.cards.len() - count];
            for (to, target) in position.columns.iter().enumerate() {
                if to != from && fits(rules, building, card, count, target.top()) {
                    moves.push(Move::shift(from, to, count));
                }
            }
        }
        if rules.discard() == Discard::Cards {
            if source.top().is_some_and(|card| awaited_before(position, card).is_none()) {
                moves.push(Move::discard(from, 1));
            }
        } else if rules.discard() != Discard::Never && source.ends_in_whole_suit(rules) {
            moves.push(Move::discard(from, rules.ranks()));
        }
    }
    moves
}

/// The most cards that can leave a column together.
fn movable(building: Building, column: &Column) -> usize {
    match building.group {
        Movable::AnyFaceUp => column.face_up().len(),
        Movable::Run => column.run_length(),
    }
}

/// Whether `count` cards headed by `card` may go onto `target`, which is `None` for an empty column.
fn fits(rules: &Rules, building: Building, card: Card, count: usize, target: Option<Card>) -> bool {
    match (target, building.spaces) {
        (None, Spaces::Any) => true,
        (None, Spaces::Kings) => card.rank().number() == rules.ranks(),
        (Some(target), _) if takes_any_suit(rules, building, count) => {
            card.rank().number() + 1 == target.rank().number()
        }
        (Some(target), _) => card.is_just_below(target),
    }
}

/// The card that `card` must follow to a foundation, if none shows it. One does when more copies of it have left.
fn awaited_before(position: &Position, card: Card) -> Option<Card> {
    let lower = Card::new(Rank::new(card.rank().number() - 1)?, card.suit()?);
    (position.copies_left(lower) >= position.copies_left(card)).then_some(lower)
}

fn takes_any_suit(rules: &Rules, building: Building, count: usize) -> bool {
    match building.onto {
        Onto::NextInSuit => false,
        Onto::NextRank => count == 1 || !rules.runs_keep_suit(),
    }
}

fn column_that_bars_dealing(position: &Position) -> Option<usize> {
    let matters = position.rules().family().play().stock == Stock::Rows && !position.rules().deal_on_empty();
    position.columns.iter().position(|column| matters && column.cards.is_empty())
}

/// Taking a whole column to an empty one does not count: that can be done for ever.
fn move_that_bars_dealing(position: &Position, building: Building) -> Option<Move> {
    let counts = |played: &Move| match (played.from, played.to) {
        (Place::Column(from), Place::Column(to)) => {
            let (source, target) = (&position.columns[from as usize], &position.columns[to as usize]);
            source.cards.len() > played.count as usize || !target.cards.is_empty()
        }
        _ => true,
    };
    let waits = position.rules().variant().deal_when_stuck;
    waits.then(|| moves_from_columns(position, building).into_iter().find(counts)).flatten()
}

fn deal_row(position: &mut Position, building: Building, observe: &mut impl FnMut(Event)) -> Result<(), IllegalMove> {
    require!(!position.stock().is_empty(), IllegalMove::Empty(Place::Stock));
    if let Some(empty) = column_that_bars_dealing(position) {
        return Err(IllegalMove::ColumnIsEmpty { column: empty as u32 });
    }
    if let Some(Move { from, to, .. }) = move_that_bars_dealing(position, building) {
        return Err(IllegalMove::MoveIsLeft { from, to });
    }
    let rules = *position.rules();
    for index in 0..rules.columns() {
        let Some(card) = position.draw() else { break };
        position.columns[index].cards.push(card);
        position.columns[index].settle(index, &rules, observe);
    }
    Ok(())
}

#[inline(always)]
fn shift(
    position: &mut Position,
    building: Building,
    from: u32,
    to: u32,
    count: usize,
    observe: &mut impl FnMut(Event),
) -> Result<(), IllegalMove> {
    let (rules, source, target) = (*position.rules(), column_at(position, from)?, column_at(position, to)?);
    let held = source.cards.len();
    require!(from != to, IllegalMove::SameColumn);
    require!(
        (1..=held).contains(&count),
        IllegalMove::TooManyCards { column: from, count: count as u32, held: held as u32 }
    );
    let card = source.cards[held - count];
    require!(count <= source.face_up().len(), IllegalMove::FaceDown(card));
    require!(count <= movable(building, source), IllegalMove::NotARun(card));
    if !fits(&rules, building, card, count, target.top()) {
        return Err(match target.top() {
            None => IllegalMove::NotAKing(card),
            Some(target) if takes_any_suit(&rules, building, count) => IllegalMove::WrongRank { card, target },
            Some(target) => IllegalMove::NotNextInSuit { card, target },
        });
    }
    let (from, to) = (from as usize, to as usize);
    let [source, target] = position.columns.get_disjoint_mut([from, to]).expect("two columns that exist");
    target.cards.extend_from_slice(&source.cards[held - count..]);
    source.cards.truncate(held - count);
    source.settle(from, &rules, observe);
    target.settle(to, &rules, observe);
    Ok(())
}

fn discard(position: &mut Position, from: u32, count: u32, observe: &mut impl FnMut(Event)) -> Result<(), IllegalMove> {
    let rules = *position.rules();
    let source = column_at(position, from)?;
    if rules.discard() == Discard::Cards {
        let card = source.top().ok_or(IllegalMove::NothingToDiscard { column: from })?;
        require!(count == 1, IllegalMove::NotSingly(count));
        if let Some(lower) = awaited_before(position, card) {
            return Err(IllegalMove::Awaits { card, lower });
        }
    } else {
        require!(rules.discard() != Discard::Never, IllegalMove::SuitsStay);
        require!(source.ends_in_whole_suit(&rules), IllegalMove::NoWholeSuit { column: from });
        require!(count == rules.ranks(), IllegalMove::PartOfSuit { ranks: rules.ranks(), count });
    }
    let column = &mut position.columns[from as usize];
    column.cards.truncate(column.cards.len() - count as usize);
    column.settle(from as usize, &rules, observe);
    Ok(())
}
