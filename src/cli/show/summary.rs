//! The report of `rate` and `merge`.

use std::io::{self, Write};

use anstyle::Style;
use winnable::batch::{Figure, Spread, Summary, VerdictCounts};

use super::words::{count, grouped};
use crate::cli::system::terminal::{Safe, styled};

pub fn write(out: &mut dyn Write, game: Option<&str>, rules: Option<&str>, summary: &Summary) -> io::Result<()> {
    let rules = rules.filter(|rules| !rules.is_empty()).map(|rules| format!(" ({rules})")).unwrap_or_default();
    writeln!(out, "{}{}: {}", Safe(game.unwrap_or("several games")), Safe(rules), count(summary.deals, "deal"))?;
    if summary.deals == 0 {
        return Ok(());
    }
    let VerdictCounts { winnable, unwinnable, unknown } = summary.counts;
    let interval = Figure::Interval(summary.interval);
    writeln!(out)?;
    for (name, deals) in [("winnable", winnable), ("unwinnable", unwinnable), ("unknown", unknown)] {
        let share = Figure::Share(deals as f64 / summary.deals as f64, summary.interval);
        writeln!(out, "{name:<10} {:>13} {share:>12}", grouped(deals))?;
    }
    let rate = styled(Style::new().bold(), format!("win rate: {interval}"));
    let undecided = if unknown > 0 { ", with the unknown deals counted against both ends" } else { "" };
    writeln!(out, "\n{rate} (95% Wilson interval{undecided})\n")?;

    let row =
        |label: &str, cells: [String; 6]| format!("{label:<6}{}", cells.map(|cell| format!(" {cell:>11}")).concat());
    let cells = |Spread { mean, p50, p90, p99, p999, max, .. }, figure: fn(f64) -> Figure| {
        [mean, p50, p90, p99, p999, max].map(|value| figure(value).to_string())
    };
    writeln!(out, "{}", row("a deal", ["mean", "median", "90%", "99%", "99.9%", "most"].map(str::to_owned)))?;
    writeln!(out, "{}", row("time", cells(summary.seconds_per_deal, Figure::Seconds)))?;
    writeln!(out, "{}", row("nodes", cells(summary.nodes_per_deal, Figure::Amount)))?;
    if let Some(moves) = summary.moves_per_win {
        writeln!(out, "{}", row("moves", cells(moves, Figure::Amount)))?;
    }
    if let Some(bounds) = summary.lower_bound_per_win {
        writeln!(out, "{}", row("bound", cells(bounds, Figure::Amount)))?;
    }
    if let Some(proved) = summary.proved_shortest {
        let share = Figure::Share(proved as f64 / winnable as f64, [0.0, 1.0]);
        writeln!(out, "\nproved shortest: {} of {} ({share})", grouped(proved), count(winnable, "win"))?;
    }

    if !summary.mixed.is_empty() {
        writeln!(out, "\n{}", summary.mixed)?;
    }

    let names: Vec<_> = summary.hardest.iter().map(|hard| Safe(&hard.deal).to_string()).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("hardest".len(), usize::max);
    writeln!(out, "\n{:<width$}  {:<10} {:>14} {:>10}", "hardest", "verdict", "nodes", "time")?;
    for (name, hard) in names.iter().zip(&summary.hardest) {
        let (verdict, nodes, time) = (hard.verdict.name(), grouped(hard.nodes), Figure::Seconds(hard.seconds));
        writeln!(out, "{name:<width$}  {verdict:<10} {nodes:>14} {time:>10}")?;
    }
    Ok(())
}
