//! Fits one of Spider's tables of weights, and writes it over the file that is compiled in.
//!
//!     cargo run --profile quick --example tune_spider -- four-suits --deals 5000

use std::error::Error;
use std::path::Path;

use clap::{Parser, ValueEnum};
use winnable::tuning::{Tuner, WeightSet};
use winnable::{DealId, Game, Position, Rules};

#[derive(Parser)]
struct Arguments {
    table: Name,
    /// Start from this table, or from the heuristic `disorder` [default: the table itself]
    #[arg(long)]
    from: Option<Name>,
    /// The first deal to learn from; lower numbers are kept for reporting
    #[arg(long, default_value_t = 6_000_001)]
    first: u64,
    #[arg(long, default_value_t = 5_000)]
    deals: u64,
    /// The width of the first attempt at each deal
    #[arg(long, default_value_t = 12)]
    width: usize,
    /// About how far a weight moves for the first deal; it falls to nothing by the last
    #[arg(long, default_value_t = 2.0)]
    rate: f32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    FourSuits,
    TwoSuits,
    OneSuit,
    OneDeck,
    NoStock,
    SingleCards,
    Short,
    Disorder,
}

impl Name {
    fn table(self) -> Option<WeightSet> {
        match self {
            Name::FourSuits => Some(WeightSet::FourSuits),
            Name::TwoSuits => Some(WeightSet::TwoSuits),
            Name::OneSuit => Some(WeightSet::OneSuit),
            Name::OneDeck => Some(WeightSet::OneDeck),
            Name::NoStock => Some(WeightSet::NoStock),
            Name::SingleCards => Some(WeightSet::SingleCards),
            Name::Short => Some(WeightSet::Short),
            Name::Disorder => None,
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { table: name, from, first, deals, width, rate } = Arguments::parse();
    let table = name.table().ok_or("disorder has no table: set its weights by name")?;
    let mut tuner = Tuner::new(table, from.unwrap_or(name).table());
    let (mut nodes, mut lengths, period) = (0, Vec::new(), deals.div_ceil(5));
    for done in 1..=deals {
        let rate = rate * (1.02 - done as f32 / deals as f32);
        let (spent, length) = tuner.learn(&deal(table, first + done - 1)?, width.max(1), rate);
        nodes += spent;
        lengths.extend(length);
        if done % period == 0 {
            let (won, moves) = (lengths.len(), lengths.drain(..).sum::<usize>() as f32);
            let nodes = std::mem::take(&mut nodes) / period;
            eprintln!(
                "{done} deals: won {won} of {period}, {nodes} nodes a deal, {:.1} moves a win",
                moves / won as f32
            );
        }
    }
    let file = format!("{}.in", name.to_possible_value().expect("no name is hidden").get_name());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engines/spider/evaluation/weights").join(file);
    Ok(std::fs::write(path, tuner.source())?)
}

fn deal(table: WeightSet, number: u64) -> Result<Position, Box<dyn Error>> {
    let rules = Rules::new(Game::Spider);
    let rules = match table {
        WeightSet::OneDeck => Rules::new([Game::Spiderette, Game::WillOTheWisp][number as usize % 2]),
        WeightSet::NoStock => Rules::new(if number.is_multiple_of(3) { Game::MrsMop } else { Game::SimpleSimon }),
        WeightSet::SingleCards => {
            let others = [Game::Spider, Game::MrsMop, Game::SimpleSimon, Game::WillOTheWisp, Game::WillOTheWisp];
            let game = others.get(number as usize % 10).copied().unwrap_or(Game::Spiderette);
            let onto = if number.is_multiple_of(7) { "any" } else { "suit" };
            Rules::new(game).with("deal-on-empty", "yes")?.with("discard", "cards")?.with("runs-onto", onto)?
        }
        WeightSet::OneSuit => rules.with("suits", "1")?,
        WeightSet::TwoSuits => rules.with("suits", "2")?,
        WeightSet::Short if number.is_multiple_of(8) => rules.with("suits", "2")?,
        WeightSet::FourSuits if number.is_multiple_of(4) => rules.with("deal-on-empty", "yes")?,
        _ => rules,
    };
    Ok(DealId::from(number).deal(rules)?)
}
