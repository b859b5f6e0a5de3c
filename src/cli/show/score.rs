//! The reports on blind players.

use serde::Serialize;
use winnable::batch::{Figure, Paired, Score, Sheet};

use super::words::{count, grouped};
use crate::cli::exit::Failure;
use crate::cli::system::terminal::{self, Safe};

#[derive(Serialize)]
struct ScoreJson<'a, T> {
    format: u32,
    game: Option<&'a str>,
    rules: Option<&'a str>,
    #[serde(flatten)]
    score: &'a Score,
    #[serde(flatten)]
    more: T,
}

/// `more` is what only the JSON has.
pub fn print(
    game: Option<&str>,
    rules: Option<&str>,
    score: &Score,
    more: Option<impl Serialize>,
) -> Result<(), Failure> {
    if let Some(more) = more {
        return terminal::print_json(&ScoreJson { format: 1, game, rules, score, more });
    }
    let rules = rules.filter(|rules| !rules.is_empty()).map(|rules| format!(" ({rules})")).unwrap_or_default();
    terminal::print(|out| {
        let (game, deals) = (Safe(game.unwrap_or("several games")), count(score.deals, "deal"));
        writeln!(out, "{game}{}: {deals}, played blind by {}\n", Safe(rules), Safe(&score.player))?;
        writeln!(out, "won  {:>13}\nlost {:>13}\n", grouped(score.won), grouped(score.lost))?;
        writeln!(out, "win rate: {} (95% Wilson interval)", Figure::Interval(score.interval))?;
        score.moves_per_win.iter().try_for_each(|moves| writeln!(out, "{moves:.0} moves in a game that is won"))?;
        score.turned_up_per_game.iter().try_for_each(|cards| writeln!(out, "{cards:.1} cards turned up in a game"))?;
        writeln!(out, "{} a game", Figure::Seconds(score.seconds_per_game))
    })
}

/// A row of titles, and one for each player.
pub fn table(players: &[Paired]) -> Sheet {
    let titles = ["player", "deals", "won", "win rate", "time a game", "only this", "only first", "difference"];
    let row = |(index, Paired { score, only_this, only_first, difference: [low, high], .. }): (usize, &Paired)| {
        let difference = format!("{:+.1} to {:+.1} points", 100.0 * low, 100.0 * high);
        let paired = [grouped(*only_this), grouped(*only_first), difference]
            .map(|cell| if index > 0 { cell } else { String::new() });
        let (rate, time) =
            (Figure::Interval(score.interval).to_string(), Figure::Seconds(score.seconds_per_game).to_string());
        [score.player.clone(), grouped(score.deals), grouped(score.won), rate, time].into_iter().chain(paired).collect()
    };
    let rows = [titles.map(str::to_owned).to_vec()].into_iter().chain(players.iter().enumerate().map(row));
    Sheet { rows: rows.collect(), labels: 1 }
}

/// The same in plain numbers.
pub fn csv(players: &[Paired]) -> String {
    let row = |Paired { score, only_this, only_first, difference: [least, most], .. }: &Paired| {
        let Score { player, deals, won, lost, interval: [low, high], seconds_per_game, .. } = score;
        format!(
            "{player},{deals},{won},{lost},{low},{high},{seconds_per_game},{only_this},{only_first},{least},{most}\n"
        )
    };
    let titles = "player,deals,won,lost,rate_low,rate_high,seconds_per_game,only_this,only_first,difference_low,difference_high\n";
    players.iter().map(row).fold(titles.to_owned(), |text, row| text + &row)
}
