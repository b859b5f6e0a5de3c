//! Iwamoto and Ide's deal as they print it, with its tail laid out a foundation at a time, and how to cheat at it.

use winnable::{Card, Formula, Game, Move, Place, Position, Rank};

use super::papers::reduced;
use super::{all_clauses_but, formula};

/// The foundations, by their steps, that take the literal cards and the green ones.
fn owners(n: u32, m: u32) -> impl Iterator<Item = u32> + Clone {
    (n + 3..n + 6 * m + 2).step_by(2)
}

fn as_printed(formula: Formula, n: u32, m: u32) -> Position {
    let mut layout = reduced(Game::Calculation, formula).to_layout();
    let (king, rank) = (layout.rules.ranks(), |number| Rank::new(number).unwrap());
    let (target_pile, others) = layout.columns.split_last_mut().unwrap();
    others.iter_mut().for_each(|pile| drop(pile.cards.drain(..2)));
    let rest_of_first: Vec<Card> = target_pile.cards.drain(1..target_pile.cards.len() - 1).rev().collect();
    layout.stock.truncate(layout.stock.iter().position(|card| card.rank().number() == king).unwrap());
    let layers = (2 * n + 12 * m + 2).div_ceil(n + 2);
    (3..=n + 2).for_each(|step| layout.foundations[step as usize - 1] = rank(step * layers));

    let mut spare_gates: Vec<u32> = (1..=m).flat_map(|clause| [3 * n + 18 * m + 4 * clause + 3; 2]).collect();
    for (step, top) in (1..).zip(&layout.foundations).skip(1) {
        let is_owner = owners(n, m).any(|owner| owner == step);
        let mut number = if step == 2 { 2 * n + 4 } else { top.number() * if is_owner { 3 } else { 1 } };
        while number != king {
            number = (number + step - 1) % king + 1;
            match spare_gates.iter().position(|&gate| gate == number) {
                Some(at) => _ = spare_gates.remove(at),
                None => layout.stock.push(Card::suitless(rank(number))),
            }
        }
    }
    layout.stock.extend(rest_of_first);
    layout.validate().unwrap()
}

/// Builds a foundation from the first source that serves, until none does or its top is `last`.
fn build(position: &mut Position, step: u32, sources: &[Place], last: u32) {
    let to = Place::Foundation(step - 1);
    while position.foundations()[step as usize - 1].number() != last
        && sources.iter().any(|&from| position.play(Move { from, to, count: 1 }).is_ok())
    {}
}

#[test]
fn a_contradiction_can_be_won() {
    for (contradiction, n, m) in [(formula(1, &[&[1], &[-1]]), 2, 2), (all_clauses_but(None), 4, 8)] {
        let position = &mut as_printed(contradiction, n, m);
        let (king, steps) = (position.rules().ranks(), position.foundations().len() as u32);
        // From the right, so that every variable is made false. Only the first clause is then left false.
        let piles: Vec<Place> = (0..position.columns().len() as u32).rev().map(Place::Column).collect();
        let anywhere = [&[Place::Stock], &piles[..]].concat();
        let build_owners = |position: &mut Position| owners(n, m).for_each(|f| build(position, f, &piles, 3 * f));

        build(position, 1, &anywhere, 3 * n + 18 * m + 3);
        build(position, n + 3, &[Place::Stock], 2 * n + 6);
        for _ in 0..=2 * m {
            build_owners(position);
            build(position, 1, &piles, king);
        }
        build(position, 2, &piles, 2 * n + 6);
        build_owners(position);
        (2..=steps).chain([1]).for_each(|step| build(position, step, &anywhere, king));
        assert!(position.is_won(), "{position}");
    }
}
