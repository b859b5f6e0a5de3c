//! Measures what reduced deals cost to solve as the formulas grow, and prints `docs/images/reductions-cost.svg`.

mod plot;
#[path = "../../tests/suite/reductions/sat.rs"]
mod sat;

use std::time::Duration;

use cpu_time::ThreadTime;
use plot::{MOST_VARIABLES, Series};
use plotters::style::RGBColor;
use winnable::{Game, Options, Reduction, Verdict, solve};

const FORMULAS_A_POINT: usize = 5;
const CLAUSES_A_VARIABLE: usize = 4;
/// A line ends at its first point above this.
const LAST_SECONDS: f64 = 0.5;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The median CPU time, in seconds. A deal that is not decided counts as infinite.
fn cost(game: Game, variables: usize, satisfiable: bool) -> f64 {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, Some(TIME_LIMIT));
    let formulas = (0..).map(|seed| sat::Dice::new(seed).formula(variables, CLAUSES_A_VARIABLE * variables, (3, 3)));
    let time = |formula| {
        let reduction = Reduction::new(game, formula).expect("a formula within the limits");
        let start = ThreadTime::now();
        let verdict = solve(reduction.position(), &options).expect("the default options").verdict;
        if let Verdict::Unknown(_) = verdict {
            return f64::INFINITY;
        }
        assert_eq!(verdict, if satisfiable { Verdict::Winnable } else { Verdict::Unwinnable });
        start.elapsed().as_secs_f64()
    };
    let fitting = formulas.filter(|formula| sat::model(formula).is_some() == satisfiable);
    let mut seconds: Vec<f64> = fitting.take(FORMULAS_A_POINT).map(time).collect();
    seconds.sort_by(f64::total_cmp);
    eprintln!("{game}, {variables} variables, satisfiable {satisfiable}: {seconds:.4?}");
    seconds[FORMULAS_A_POINT / 2]
}

fn line(game: Game, satisfiable: bool) -> Series {
    let mut points = Vec::new();
    for variables in (2..=MOST_VARIABLES).step_by(2) {
        let seconds = cost(game, variables, satisfiable);
        points.extend(seconds.is_finite().then_some((variables, seconds)));
        if seconds > LAST_SECONDS {
            break;
        }
    }
    Series {
        label: format!("{game}, {}", if satisfiable { "winnable" } else { "unwinnable" }),
        colour: if game == Game::Spider { RGBColor(0x00, 0x72, 0xb2) } else { RGBColor(0xd5, 0x5e, 0x00) },
        dashed: !satisfiable,
        points,
    }
}

fn main() {
    let series = [Game::Calculation, Game::Spider].map(|game| [line(game, true), line(game, false)]);
    let mut svg = String::new();
    plot::draw(series.as_flattened(), &mut svg).expect("a string takes any drawing");
    print!("{svg}");
}
