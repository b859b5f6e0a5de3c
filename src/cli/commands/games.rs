//! `winnable games`

use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Map, Value, json};
use winnable::{Cut, DealId, Game, NamedHeuristic, Rules, cuts, heuristics};

use crate::cli::args;
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal::{self, styled};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Describe this game: its play, rule options, heuristics and pruning rules
    #[arg(value_parser = args::game_name())]
    game: Option<Game>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  winnable games
  winnable games spider";

pub fn run(args: Args) -> Result<Exit, Failure> {
    let games = args.game.as_ref().map_or(Game::ALL, std::slice::from_ref);
    match args.game {
        _ if args.json => {
            terminal::print_json(&json!({"format": 1, "games": Value::from_iter(games.iter().map(entry))}))
        }
        Some(game) => terminal::print(|out| describe(out, game)),
        None => terminal::print(list),
    }?;
    Ok(Exit::Done)
}

fn entry(&game: &Game) -> Value {
    let weights = |heuristic: &NamedHeuristic| -> Map<_, _> {
        heuristic.weights.iter().map(|weight| (weight.name.to_owned(), weight.default.into())).collect()
    };
    let heuristic = |it: &NamedHeuristic| json!({"name": it.name, "about": it.about, "weights": weights(it)});
    let cut = |it: &Cut| json!({"name": it.name, "about": it.about, "keeps_shortest": it.keeps_shortest});
    json!({
        "game": game.name(),
        "title": game.title(),
        "rules": defaults(game).map(|(key, value)| (key.to_owned(), value.into())).collect::<Map<_, _>>(),
        "heuristics": Value::from_iter(heuristics(game).iter().map(heuristic)),
        "pruning": Value::from_iter(cuts(game).iter().map(cut)),
    })
}

fn list(out: &mut dyn Write) -> io::Result<()> {
    for &game in Game::ALL {
        let rules: Vec<_> = defaults(game).map(|(key, value)| format!("{key}={value}")).collect();
        writeln!(out, "{}\n  {}\n  rules: {}", styled(Style::new().bold(), game), layout(game), rules.join(" "))?;
    }
    writeln!(out, "\n`winnable games GAME` tells how a game is played, and what each rule means.")
}

fn describe(out: &mut dyn Write, game: Game) -> io::Result<()> {
    writeln!(out, "{}: {}.\n\n{}", styled(Style::new().bold(), game.title()), layout(game), game.family().about())?;
    let rules = defaults(game)
        .map(|(key, value)| (format!("{key}={value}"), Rules::new(game).about(key).unwrap_or_default().to_owned()));
    write_table(out, "Rules (--rule), with their defaults:", rules.collect())?;
    let heuristic = |it: &NamedHeuristic| {
        let weights: Vec<_> = it.weights.iter().map(|weight| format!("{}={}", weight.name, weight.default)).collect();
        let weights = if weights.is_empty() { String::new() } else { format!(" (--weight {})", weights.join(",")) };
        (it.name.to_owned(), format!("{}{weights}", it.about))
    };
    write_table(out, "Heuristics (--heuristic), the default first:", heuristics(game).iter().map(heuristic).collect())?;
    let cuts = cuts(game).into_iter().map(|cut| (cut.name.to_owned(), cut.about.to_owned()));
    write_table(out, "Pruning rules (--no-prune):", cuts.collect())?;
    let aliases = Game::ALIASES.iter().filter(|(alias, _)| Game::named(alias).is_ok_and(|named| named.0 == game));
    let aliases: Vec<_> = aliases.map(|&(alias, meaning)| (alias.to_owned(), meaning.to_owned())).collect();
    if aliases.is_empty() { Ok(()) } else { write_table(out, "Aliases (--game):", aliases) }
}

fn write_table(out: &mut dyn Write, heading: &str, rows: Vec<(String, String)>) -> io::Result<()> {
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    writeln!(out, "\n{heading}")?;
    rows.iter().try_for_each(|(name, about)| writeln!(out, "  {name:width$}  {about}"))
}

fn defaults(game: Game) -> impl Iterator<Item = (&'static str, String)> {
    game.rule_keys().iter().filter_map(move |&key| Some((key, Rules::new(game).value(key)?)))
}

fn layout(game: Game) -> String {
    let deal = DealId::from(1).deal(Rules::new(game)).expect("every game has numbered deals");
    let (columns, stock) = (deal.columns().len(), deal.stock().len());
    if deal.rules().has_counting_foundations() {
        return format!("{} foundations, {columns} empty piles, and a stock of {stock}", deal.foundations().len());
    }
    let face_down = match deal.columns().iter().map(|column| column.face_down).sum() {
        0_usize => "all face up".to_owned(),
        count => format!("{count} of them face down"),
    };
    let dealt = deal.cards_left() - stock;
    let stock = if stock == 0 { "no stock".to_owned() } else { format!("a stock of {stock}") };
    let head = Game::ALL.iter().find(|other| other.family() == game.family()).filter(|&&head| head != game);
    let kin = head.map(|head| format!("; played as {}", head.title())).unwrap_or_default();
    format!("{dealt} cards in {columns} columns, {face_down}, and {stock}{kin}")
}
