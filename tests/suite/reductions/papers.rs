//! The papers' own numbers, and the fault in the width that Stern prints.

use winnable::{Column, Formula, Game, Position, Reduction, Verdict};

use super::{check, formula, solved};

fn ranks(column: &Column) -> Vec<u32> {
    column.cards.iter().map(|card| card.rank().number()).collect()
}

pub fn reduced(game: Game, formula: Formula) -> Position {
    Reduction::new(game, formula).unwrap().position().clone()
}

#[test]
fn iwamoto_and_ides_example_has_their_numbers() {
    let example = formula(4, &[&[1, -2, 3], &[-1, -2, -4], &[-1, 3, 4]]);
    let reduction = Reduction::new(Game::Calculation, example.clone()).unwrap();
    let deal = reduction.position();
    assert_eq!((deal.foundations().len(), deal.rules().ranks()), (24, 83));
    assert!(ranks(&deal.columns()[1]).ends_with(&[38, 26, 6]));
    assert!(ranks(&deal.columns()[8]).ends_with(&[73, 21, 70]));
    assert_eq!(ranks(&deal.columns()[17]), [4, 83, 82]);
    let assignment = vec![true, false, true, false];
    assert_eq!(reduction.assignment(&reduction.winning_moves(&assignment).unwrap()), Ok(assignment));
    check(Game::Calculation, &example);
}

#[test]
fn sterns_example_has_his_numbers() {
    let example = formula(3, &[&[1, 2, 3], &[-1, 2, 3], &[-1, -2, -3]]);
    let deal = reduced(Game::Spider, example.clone());
    let bottoms: Vec<u32> = deal.columns().iter().map(|column| ranks(column)[0]).collect();
    assert_eq!(bottoms[..11], [11, 15, 21, 27, 31, 37, 41, 61, 61, 61, 43]);
    assert_eq!(ranks(&deal.columns()[1]), [15, 9, 10]);
    assert_eq!(ranks(&deal.columns()[7]), [61, 44, 13, 14]);
    check(Game::Spider, &example);
}

#[test]
fn sterns_printed_width_lets_a_contradiction_be_won() {
    let mut layout = reduced(Game::Spider, formula(1, &[&[1], &[-1]])).to_layout();
    let printed_width = 6 * 2 + 2 + 10;
    layout.rules = layout.rules.with("columns", &printed_width.to_string()).unwrap();
    layout.columns.resize(printed_width, Column::default());
    assert_eq!(solved(&layout.validate().unwrap()).verdict, Verdict::Winnable);
}
