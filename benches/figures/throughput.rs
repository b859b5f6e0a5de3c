//! Positions a second for depth-first search with no pruning, on one thread.

use winnable::{Game, Rules, solve};

use crate::{numbered, unpruned_dfs};

const NODES_A_DEAL: u64 = 1_000_000;
const DEALS: u64 = 20;

pub fn run() {
    let mut options = unpruned_dfs();
    options.node_limit = Some(NODES_A_DEAL);
    for game in [Game::CreepyCrawly, Game::Spider, Game::Calculation] {
        let (mut nodes, mut seconds) = (0, 0.0);
        for number in 1..=DEALS {
            let solution = solve(&numbered(Rules::new(game), number), &options).expect("valid options");
            nodes += solution.nodes;
            seconds += solution.elapsed.as_secs_f64();
        }
        println!("  {game}: {:.1} million a second, over {nodes} positions", nodes as f64 / seconds / 1e6);
    }
}
