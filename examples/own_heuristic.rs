//! Measures a heuristic of your own against the built-in ones.

use winnable::{BatchError, Config, Game, Options, Position, Rules, Strategy, bench};

/// Positions with lower scores are tried first: turn cards up, and keep the stock for last.
fn hidden_cards(position: &Position) -> i32 {
    let face_down: usize = position.columns().iter().map(|column| column.face_down).sum();
    face_down as i32 - 10 * position.stock().len() as i32
}

fn main() -> Result<(), BatchError> {
    let mut options = Options::default();
    options.strategy = Strategy::Dfs;
    (options.node_limit, options.time_limit) = (Some(2000), None);

    let configs = ["default".parse()?, "heuristic=random".parse()?, Config::custom("hidden-cards", hidden_cards)];
    println!("{}", bench(Rules::new(Game::CreepyCrawly), &"1..200".parse()?, &configs, &options)?);
    Ok(())
}
