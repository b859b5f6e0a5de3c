//! Fits one of Spider's tables of weights, and writes it over the file that is compiled in.

mod tuner;

use std::error::Error;

use clap::Args;
use tuner::Tuner;
use winnable_core::{DealId, Game, Position, Rules};
use winnable_engines::spider::evaluation::weights::WeightSet;

#[derive(Args)]
pub struct Arguments {
    #[arg(value_parser = WeightSet::ALL.map(WeightSet::name))]
    table: String,
    /// Start from this table, or from the heuristic `disorder` [default: the table itself]
    #[arg(long, value_parser = [&WeightSet::ALL.map(WeightSet::name)[..], &["disorder"]].concat())]
    from: Option<String>,
    /// The first deal to learn from
    #[arg(long, default_value_t = crate::FIRST_DEAL)]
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

/// `None` for a name that is no table's.
fn table(name: &str) -> Option<WeightSet> {
    WeightSet::ALL.into_iter().find(|table| table.name() == name)
}

pub fn train(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { table: name, from, first, deals, width, rate } = arguments;
    let (table, start) = (table(&name).expect("a table's name"), table(from.as_ref().unwrap_or(&name)));
    let mut tuner = Tuner::new(table, start);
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
    crate::write_weights(&format!("spider/evaluation/weights/{name}.in"), tuner.source())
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

#[test]
fn the_tuner_learns_to_win_in_fewer_nodes() {
    let deal = |number| deal(WeightSet::FourSuits, number).unwrap();
    let nodes = |tuner: &mut Tuner| (1..=20).map(|number| tuner.learn(&deal(number), 4, 0.0).0).sum::<u64>();
    let mut tuner = Tuner::new(WeightSet::FourSuits, None);
    let before = nodes(&mut tuner);
    for number in 101..=400 {
        tuner.learn(&deal(number), 4, 3.0);
    }
    let after = nodes(&mut tuner);
    assert!(after < before * 3 / 4, "from {before} nodes to {after}");
}
