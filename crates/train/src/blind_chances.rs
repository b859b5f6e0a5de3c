//! Sets the chances that the expert states against the games that it wins.
//!
//! The moments of one game go together, so a game counts once in each fifth of the scale: at the first moment that its
//! chance lies there. A later moment would be chosen with hindsight.

use std::error::Error;
use std::fmt;
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;
use winnable_core::{DealId, Position, Rules};
use winnable_engines::players::{Expert, View};
use winnable_engines::spider::blind::Thought;

/// A stated chance may be so far from the share won, or as far as sampling explains.
const TOLERANCE: f64 = 0.05;

#[derive(Args)]
pub struct Arguments {
    /// Such as "spider suits=2"
    rules: Rules,
    #[arg(long, default_value_t = 50_000_001)]
    first: u64,
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// A setting of Spider's player, such as width=16; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print each game too: whether it was won, its moves, and at each plan the unseen cards and the chance
    #[arg(long)]
    each: bool,
}

struct Forecasts {
    /// The number of unseen cards, and the chance stated.
    stated: Vec<(usize, f32)>,
    is_won: bool,
    moves: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Fifth {
    games: f64,
    stated: f64,
    /// Of the number won, if the chances are true.
    variance: f64,
    won: f64,
}

pub fn check(Arguments { rules, first, games, set, each }: Arguments) -> Result<(), Box<dyn Error>> {
    let deals = (0..games).map(|index| DealId::from(first + index).deal(rules)).collect::<Result<Vec<_>, _>>()?;
    let with =
        |thought: Thought, setting: &String| setting.split_once('=').and_then(|(key, value)| thought.with(key, value));
    let thought = set.iter().try_fold(Thought::FULL, with).ok_or("the player has no such setting")?;
    let start = Instant::now();
    let all: Vec<Forecasts> = deals.into_par_iter().map(|deal| play(deal, thought)).collect();
    all.iter().filter(|_| each).for_each(|game| println!("{} {} {:?}", u8::from(game.is_won), game.moves, game.stated));
    let lengths: Vec<usize> = all.iter().filter(|game| game.is_won).map(|game| game.moves).collect();
    let (won, moves) = (lengths.len(), lengths.iter().sum::<usize>() / lengths.len().max(1));
    println!("{rules:#}: won {won} of {games}, in {moves} moves each; {:.0} s in all", start.elapsed().as_secs_f64());
    fifths(&all).iter().filter(|fifth| fifth.games > 0.0).for_each(|fifth| println!("{fifth}"));
    Ok(())
}

fn play(mut position: Position, thought: Thought) -> Forecasts {
    let (mut expert, mut stated, mut moves) = (Expert::thinking(0, thought), Vec::new(), 0);
    while let view = View::of(&position)
        && let Some(plan) = expert.plan(&view)
    {
        stated.extend(plan.chance.map(|chance| (view.unseen().len(), chance)));
        plan.moves.iter().for_each(|&planned| position.play(planned).expect("a legal move"));
        moves += plan.moves.len();
    }
    Forecasts { stated, is_won: position.is_won(), moves }
}

fn fifths(games: &[Forecasts]) -> [Fifth; 5] {
    std::array::from_fn(|index| {
        let mut fifth = Fifth::default();
        for game in games {
            let mut chances = game.stated.iter().map(|&(_, chance)| f64::from(chance));
            if let Some(chance) = chances.find(|chance| ((5.0 * chance) as usize).min(4) == index) {
                (fifth.games, fifth.won) = (fifth.games + 1.0, fifth.won + f64::from(game.is_won));
                (fifth.stated, fifth.variance) = (fifth.stated + chance, fifth.variance + chance * (1.0 - chance));
            }
        }
        fifth
    })
}

impl Fifth {
    /// Whether the chances hold, but for a sampling error of so many standard deviations.
    fn is_honest(&self, deviations: f64) -> bool {
        (self.stated - self.won).abs() <= (TOLERANCE * self.games).max(deviations * self.variance.sqrt())
    }
}

impl fmt::Display for Fifth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [stated, won, error] =
            [self.stated, self.won, 1.96 * self.variance.sqrt()].map(|sum| 100.0 * sum / self.games);
        let remark = if self.is_honest(1.96) { "" } else { "  off" };
        write!(f, "{:6} games: stated {stated:4.1}%, won {won:4.1}% ± {error:.1}{remark}", self.games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stated_chances_are_honest_in_all_three_games() {
        for (rules, count) in [("calculation piles=3", 30), ("creepy-crawly", 24), ("will-o-the-wisp", 24)] {
            let deal = |number: u64| DealId::from(number).deal(rules.parse().unwrap()).unwrap();
            let mut games: Vec<Forecasts> =
                (1..=count).into_par_iter().map(|number| play(deal(number), Thought::HASTY)).collect();
            let is_honest = |games: &[Forecasts]| fifths(games).iter().all(|fifth| fifth.is_honest(3.0));
            assert!(is_honest(&games), "{rules}: {:?}", fifths(&games));
            // So few games do show a player who boasts.
            let chances = games.iter_mut().flat_map(|game| &mut game.stated);
            chances.for_each(|(_, chance)| *chance = chance.powf(0.2));
            assert!(!is_honest(&games), "{rules}: {:?}", fifths(&games));
        }
    }
}
