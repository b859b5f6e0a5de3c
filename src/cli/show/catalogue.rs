//! The heuristics, weights and pruning rules that `bench --list` describes.

use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Map, Value, json};
use winnable::{Cut, Game, NamedHeuristic, Strategy, cuts, heuristics, strategies};

use crate::cli::system::terminal::styled;

/// Games that share an engine are described once.
pub fn write(out: &mut dyn Write, games: &[Game]) -> io::Result<()> {
    let parts = |game: Game| (heuristics(game), cuts(game));
    for (index, &game) in games.iter().enumerate() {
        if games[..index].iter().any(|&earlier| parts(earlier) == parts(game)) {
            continue;
        }
        let alike: Vec<_> = games.iter().filter(|&&other| parts(other) == parts(game)).map(|one| one.name()).collect();
        writeln!(out, "{}", styled(Style::new().bold(), alike.join(", ")))?;
        write_parts(out, &heuristics(game), &cuts(game))?;
        writeln!(out, "  strategies: {}\n", names(&strategies(game)).join(", "))?;
    }
    Ok(())
}

fn write_parts(out: &mut dyn Write, heuristics: &[NamedHeuristic], cuts: &[Cut]) -> io::Result<()> {
    let names = heuristics.iter().map(|heuristic| heuristic.name).chain(cuts.iter().map(|cut| cut.name));
    let width = names.map(str::len).max().unwrap_or_default();
    writeln!(out, "  heuristics, the default first")?;
    for NamedHeuristic { name, about, weights, .. } in heuristics {
        writeln!(out, "    {name:<width$}  {about}")?;
        let weights: Vec<_> = weights.iter().map(|weight| format!("{}={}", weight.name, weight.default)).collect();
        weights.chunks(6).try_for_each(|some| writeln!(out, "    {:<width$}    {}", "", some.join(" ")))?;
    }
    writeln!(out, "  pruning rules")?;
    for Cut { name, about, keeps_shortest, .. } in cuts {
        let remark = if *keeps_shortest { "" } else { " (off in a search for the shortest win)" };
        writeln!(out, "    {name:<width$}  {about}{remark}")?;
    }
    Ok(())
}

pub fn json(games: &[Game]) -> Value {
    let heuristic = |heuristic: &NamedHeuristic| {
        let weights: Map<_, _> =
            heuristic.weights.iter().map(|one| (one.name.to_owned(), one.default.into())).collect();
        json!({"name": heuristic.name, "about": heuristic.about, "weights": weights})
    };
    let cut = |cut: &Cut| json!({"name": cut.name, "about": cut.about, "keeps_shortest": cut.keeps_shortest});
    let game = |&game: &Game| {
        let heuristics: Value = heuristics(game).iter().map(heuristic).collect();
        let (cuts, strategies) = (Value::from_iter(cuts(game).iter().map(cut)), names(&strategies(game)));
        json!({"game": game.name(), "heuristics": heuristics, "pruning_rules": cuts, "strategies": strategies})
    };
    json!({"format": 1, "games": Value::from_iter(games.iter().map(game)), "strategies": names(Strategy::ALL)})
}

fn names(strategies: &[Strategy]) -> Vec<&'static str> {
    strategies.iter().map(|strategy| strategy.name()).collect()
}
