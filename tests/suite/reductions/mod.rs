//! The reductions from 3SAT, and the solver against a SAT solver.

mod command;
mod papers;
mod printed_calculation;
mod sat;

use sat::{Dice, model};
use winnable::{Formula, Game, Options, Position, ReduceError, Reduction, Solution, Verdict, solve};

const GAMES: [Game; 2] = [Game::Calculation, Game::Spider];

fn formula(variables: usize, clauses: &[&[i32]]) -> Formula {
    Formula::new(variables, clauses.iter().map(|clause| clause.to_vec()).collect()).unwrap()
}

fn solved(position: &Position) -> Solution {
    let mut options = Options::default();
    (options.threads, options.time_limit, options.node_limit) = (1, None, Some(200_000));
    solve(position, &options).unwrap()
}

/// Asserts that the solver, given only the deal, agrees with batsat, and that both directions of the proof work.
fn check(game: Game, formula: &Formula) -> Solution {
    let reduction = Reduction::new(game, formula.clone()).unwrap();
    let (solution, model) = (solved(reduction.position()), model(formula));
    let expected = if model.is_some() { Verdict::Winnable } else { Verdict::Unwinnable };
    assert_eq!(solution.verdict, expected, "{game} for {formula:?}");
    if let Some(model) = model {
        assert_eq!(formula.first_false_clause(&reduction.assignment(&solution.moves).unwrap()), None);
        assert_eq!(reduction.position().check_win(&reduction.winning_moves(&model).unwrap()), Ok(()));
    }
    solution
}

/// The clauses over three variables, but for one.
fn all_clauses_but(left_out: Option<i32>) -> Formula {
    let clause = |signs: i32| (1..=3).map(|v| if signs >> (v - 1) & 1 == 1 { -v } else { v }).collect();
    Formula::new(3, (0..8).filter(|&signs| Some(signs) != left_out).map(clause).collect()).unwrap()
}

#[test]
fn the_eight_clauses_over_three_variables_are_lost_and_any_seven_are_won() {
    for game in GAMES {
        assert_eq!(check(game, &all_clauses_but(None)).verdict, Verdict::Unwinnable);
        for left_out in 0..8 {
            assert_eq!(check(game, &all_clauses_but(Some(left_out))).verdict, Verdict::Winnable);
        }
    }
}

/// `WINNABLE_FORMULAS` sets how many are tried.
#[test]
fn the_solver_agrees_with_a_sat_solver_on_seeded_formulas() {
    let count = std::env::var("WINNABLE_FORMULAS").map_or(24, |count| count.parse().unwrap());
    let small = |seed| {
        let mut dice = Dice::new(seed);
        let (variables, clauses) = (dice.roll(2, 4), dice.roll(3, 8));
        dice.formula(variables, clauses, (1, 3))
    };
    let half = |satisfiable| (0..).map(small).filter(move |f| model(f).is_some() == satisfiable).take(count / 2);
    for game in GAMES {
        let solutions: Vec<_> = half(true).chain(half(false)).map(|formula| check(game, &formula)).collect();
        let slowest = solutions.iter().map(|solution| solution.elapsed).max().unwrap();
        println!("{game}: {} verdicts agree; the slowest took {slowest:.2?}", solutions.len());
    }
}

#[test]
fn formulas_of_any_shape_are_brought_to_the_papers_form() {
    let formulas = [
        formula(0, &[]),
        formula(0, &[&[]]),
        formula(3, &[&[1, 2, 3]]),
        formula(900, &[&[900, 900, -7, 900], &[7]]),
        formula(1, &[&[1, -1]]),
        formula(5, &[&[1, 2, 3, 4, 5], &[-1], &[-2], &[-3], &[-5]]),
        formula(4, &[&[1, 2, 3, 4], &[-1], &[-2], &[-3], &[-4]]),
    ];
    for game in GAMES {
        let won = formulas.each_ref().map(|formula| check(game, formula).verdict == Verdict::Winnable);
        assert_eq!(won, [true, false, true, true, true, true, false]);
    }
}

#[test]
fn every_satisfying_assignment_becomes_a_win_and_is_read_back() {
    let mut wins = 0;
    for (seed, game) in (0..40).zip(GAMES.into_iter().cycle()) {
        let formula = Dice::new(seed).formula(4, 1 + seed as usize / 6, (1, 6));
        let is_used = |variable| formula.clauses().iter().flatten().any(|literal| literal.abs() == variable);
        let reduction = Reduction::new(game, formula.clone()).unwrap();
        for bits in 0..16 {
            let assignment: Vec<bool> = (1..=4).map(|v| bits >> (v - 1) & 1 == 1 && is_used(v)).collect();
            match (reduction.winning_moves(&assignment), formula.first_false_clause(&assignment)) {
                (Ok(win), None) => {
                    assert_eq!(reduction.assignment(&win), Ok(assignment));
                    wins += 1;
                }
                (refusal, index) => assert_eq!(refusal, Err(ReduceError::NotSatisfied { clause: index.unwrap() + 1 })),
            }
        }
    }
    assert!(wins > 200);
}

#[test]
fn a_deal_past_the_limit_is_refused() {
    for (game, clauses) in [(Game::Calculation, 400), (Game::Spider, 130_000)] {
        let formula = Formula::new(1, vec![vec![1]; clauses]).unwrap();
        assert!(matches!(Reduction::new(game, formula), Err(ReduceError::TooLarge { .. })));
    }
}
