//! `generate`, and the player that grades its deals.

use serde_json::Value;
use winnable::batch::{Difficulty, generate};
use winnable::players::{View, wins};
use winnable::{Card, Game, Move, Options, Place};

use crate::run::{Scratch, run, run_with_input};

#[test]
fn each_deal_comes_with_its_number_its_layout_and_a_win() {
    let scratch = Scratch::new();
    for game in ["creepy-crawly", "calculation", "spider-1-suit"] {
        for (difficulty, rates) in [("easy", 0.5..1.1), ("medium", 0.125..0.5), ("hard", 0.0..0.125)] {
            let lines =
                run(&format!("generate --game {game} --count 2 --difficulty {difficulty} --json")).exits(0).stdout;
            assert_eq!(lines.lines().count(), 2);
            for line in lines.lines() {
                let json: Value = serde_json::from_str(line).unwrap();
                assert!(json["difficulty"] == difficulty && rates.contains(&json["win_rate"].as_f64().unwrap()));
                let numbered = run(&format!("deal --game {game} --deal {}", json["deal"].as_str().unwrap())).stdout;
                assert_eq!(run_with_input("deal -", line).stdout, numbered);
                let file = scratch.write("deal.json", line);
                run(&format!("verify {file} {file}")).exits(0);
            }
        }
    }
}

#[test]
fn the_seed_chooses_the_deals_and_the_threads_do_not() {
    let deals = |flags: &str| run(&format!("generate --game creepy-crawly --count 300 {flags}")).exits(0).stdout;
    assert_eq!(deals("--threads 1"), deals("--threads 3"));
    assert!(deals("--seed 2").starts_with("deal 20000000"));
}

#[test]
fn an_order_that_no_deal_fits_is_given_up() {
    run("generate --game creepy-crawly --rule ranks=1 --difficulty hard").refuses("none of 2000 deals");
    run("generate --game spider --rule ranks=500").refuses("up to 1000 cards");
}

/// Shares no judgement with `Casual`: it takes the first move from the left that is any use, and parks a card of
/// Calculation on the lowest pile.
fn leftmost(view: &View) -> Option<Move> {
    let (moves, column) = (view.legal_moves(), |place| if let Place::Column(at) = place { at as usize } else { 0 });
    if view.rules().has_waste_piles() {
        let height = |to| if let Place::Column(_) = to { 1 + view.column(column(to)).1.len() } else { 0 };
        return moves.iter().copied().min_by_key(|one| height(one.to));
    }
    let is_useful = |one: &&Move| {
        let ((face_down, cards), count) = (view.column(column(one.from)), one.count as usize);
        let follows = |pair: &[Card]| pair[0].rank().number() == pair[1].rank().number() + 1;
        let is_in_order =
            view.rules().game() == Game::Spider && cards.len() > count && follows(&cards[cards.len() - count - 1..]);
        !is_in_order && (face_down + cards.len() > count || !view.column(column(one.to)).1.is_empty())
    };
    let shifts = moves.iter().filter(|&&one| one != Move::DEAL);
    shifts.clone().find(is_useful).or(moves.iter().find(|&&one| one == Move::DEAL)).copied()
}

/// `WINNABLE_GRADED` sets the deals of each difficulty, and `--nocapture` shows the manual's table.
#[test]
fn the_grade_predicts_how_a_different_player_does() {
    let count = std::env::var("WINNABLE_GRADED").map_or(60, |count| count.parse().unwrap());
    for rules in ["creepy-crawly", "calculation piles=6", "spider suits=1"] {
        let won = Difficulty::ALL.map(|difficulty| {
            let (mut won, mut options) = (0, Options::default());
            options.length = winnable::Length::Any;
            let play = |one: winnable::batch::Graded| {
                won += u64::from(wins(&one.position, &mut leftmost).unwrap());
                true
            };
            generate(rules.parse().unwrap(), count, Some(difficulty), &options, play).map(|()| won).unwrap()
        });
        println!("{rules}: of {count} easy, medium and hard deals it wins {won:?}");
        assert!(won[0] >= won[1] && won[1] >= won[2] && won[0] > 2 * won[2], "{rules}: {won:?}");
    }
}

#[test]
fn the_time_limit_stops_the_grading_of_a_deal_too() {
    let options = Options { threads: 1, time_limit: Some(std::time::Duration::ZERO), ..Options::default() };
    // Were each of these deals graded in full, some would be delivered, or this would take many minutes.
    let ended = generate("spider decks=3 columns=15".parse().unwrap(), 1, None, &options, |_| true);
    assert!(matches!(ended, Err(winnable::BatchError::NoDealFits { .. })));
}
