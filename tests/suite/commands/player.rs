//! A scripted player, who has an app with undo and tells `hint --ask` only the cards that are in view.

use std::io::{BufRead, BufReader, Write};

use serde_json::Value;
use winnable::{Card, DealId, Game, Move, Options, Position, Rules, Verdict, solve};

use crate::run::{Scratch, command, run};

/// The positions that undo goes back through, the deal first.
struct App {
    history: Vec<Position>,
    questions: usize,
    moves: usize,
    undos: usize,
}

impl App {
    fn now(&self) -> &Position {
        &self.history[self.history.len() - 1]
    }

    fn follow(&mut self, undos: usize, moves: Vec<Move>) {
        self.history.truncate(self.history.len() - undos);
        (self.undos, self.moves) = (self.undos + undos, self.moves + moves.len());
        for played in moves {
            let mut next = self.now().clone();
            next.play(played).expect("the app takes the move");
            self.history.push(next);
        }
    }

    /// Fails if the card is not in view.
    fn look(&self, place: &Value) -> Card {
        let (deal, index) = (&self.history[0], |key: &str| Some(place[key].as_u64()? as usize - 1));
        if let Some(index) = index("stock") {
            let shown = deal.stock().len() - self.now().stock().len() + usize::from(deal.game() == Game::Calculation);
            assert!(index < shown, "{place} is not dealt");
            return deal.stock()[index];
        }
        let (column, depth) = (index("column").unwrap(), index("depth").unwrap());
        assert!(depth >= self.now().columns()[column].face_down, "{place} is face down");
        deal.columns()[column].cards[depth]
    }
}

fn as_first_seen(deal: &Position) -> String {
    let text = deal.to_string();
    let line = |line: &str| match line.starts_with("stock:") {
        true => format!("stock:{}", " ??".repeat(deal.stock().len())),
        false => {
            line.split(' ').map(|word| if word.starts_with('<') { "??" } else { word }).collect::<Vec<_>>().join(" ")
        }
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// Returns the app as the dialogue leaves it, and the last verdict.
fn play(deal: &Position) -> (App, Value) {
    let scratch = Scratch::new();
    let file = scratch.write("deal.txt", as_first_seen(deal));
    let mut child = command(&format!("hint --ask --json --threads 1 '{file}'")).spawn().unwrap();
    let (mut answers, lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let (mut app, mut verdict) = (App { history: vec![deal.clone()], questions: 0, moves: 0, undos: 0 }, Value::Null);
    for line in lines {
        let said: Value = serde_json::from_str(&line.unwrap()).unwrap();
        if let Some(undos) = said["undo"].as_u64() {
            app.follow(undos as usize, serde_json::from_value(said["moves"].clone()).unwrap());
        }
        if let Some(places) = said["ask"].as_array() {
            app.questions += 1;
            let cards: Vec<_> = places.iter().map(|place| app.look(place).to_string()).collect();
            writeln!(answers, "{}", cards.join(" ")).unwrap();
        }
        verdict = said["verdict"].clone();
    }
    assert!(child.wait().unwrap().success());
    if app.now().is_won() {
        assert_eq!(run(&format!("deal '{file}'")).stdout, deal.to_string());
    }
    (app, verdict)
}

fn deals(rules: Rules, verdict: Verdict) -> impl Iterator<Item = Position> {
    let all = (1..).map(move |number| DealId::from(number).deal(rules).unwrap());
    all.filter(move |deal| solve(deal, &Options::default()).unwrap().verdict == verdict)
}

/// `WINNABLE_PLAYER_DEALS` sets how many winnable deals are played.
fn finishes_winnable_deals(rules: Rules, usual_count: usize) {
    let count = std::env::var("WINNABLE_PLAYER_DEALS").map_or(usual_count, |count| count.parse().unwrap());
    let games: Vec<App> = deals(rules, Verdict::Winnable).take(count).map(|deal| play(&deal).0).collect();
    let won = games.iter().filter(|app| app.now().is_won()).count();
    let mean = |of: fn(&App) -> usize| games.iter().map(of).sum::<usize>() as f64 / count as f64;
    let (questions, moves, undos) = (mean(|app| app.questions), mean(|app| app.moves), mean(|app| app.undos));
    println!(
        "{}: won {won} of {count}; a deal: {questions:.0} questions, {moves:.0} moves, {undos:.0} undos",
        rules.game()
    );
    assert!(100 * won >= 95 * count);
}

#[test]
fn finishes_creepy_crawly() {
    finishes_winnable_deals(Rules::new(Game::CreepyCrawly), 20);
}

#[test]
fn finishes_two_suit_spider() {
    finishes_winnable_deals(Rules::new(Game::Spider).with("suits", "2").unwrap(), 1);
}

#[test]
fn finishes_calculation() {
    finishes_winnable_deals(Rules::new(Game::Calculation), 1);
}

#[test]
fn is_told_when_the_deal_is_lost() {
    for deal in deals(Rules::new(Game::CreepyCrawly), Verdict::Unwinnable).take(10) {
        assert_eq!(play(&deal).1, "unwinnable", "{deal}");
    }
}
