//! The rule `discard=cards`, as a player meets it.

use winnable::explain::best_line;
use winnable::{Game, Move, Place, Position, Rules};

use crate::run::{Ran, Scratch, run, run_with_input};

const HEAD: &str = "game: spider\nrules: discard=cards ranks=3 columns=3\n";
const TWINS: &str = "1: <3S> 2S AS\n2: 3S AS\n3: 2S\n";

fn deal(cards: &str) -> Position {
    format!("{HEAD}{cards}").parse().unwrap()
}

fn after(moves: &str) -> Ran {
    run_with_input(&format!("deal - --played '{moves}'"), format!("{HEAD}{TWINS}"))
}

#[test]
fn only_the_spider_family_has_the_rule() {
    let having = Game::ALL.iter().filter(|&&game| Rules::new(game).with("discard", "cards").is_ok());
    let names: Vec<&str> = having.map(|game| game.name()).collect();
    assert_eq!(
        names,
        ["spider", "spiderette", "will-o-the-wisp", "simple-simon", "mrs-mop", "spider-three-decks", "big-spider"]
    );
    run("deal --game scorpion --deal 1 --rule discard=cards").refuses("auto, manual or never");
    run("games spiderette").exits(0).prints("auto, manual or cards");
}

#[test]
fn a_whole_suit_leaves_only_a_card_at_a_time() {
    let position = deal("1: 3S 2S AS\n2:\n3:");
    let up = Move { from: Place::Column(0), to: Place::Discard, count: 1 };
    assert_eq!(position.legal_moves().into_iter().filter(|legal| legal.to == Place::Discard).collect::<Vec<_>>(), [up]);
    assert!(position.check_win(&[Move { count: 3, ..up }]).unwrap_err().to_string().contains("one at a time"));
    assert!(position.check_win(&[up; 2]).is_err());
    assert_eq!(position.check_win(&[up; 3]), Ok(()));
}

#[test]
fn each_twin_needs_a_foundation_of_its_own() {
    after("2S -> foundation from column 3").refuses("2S cannot go to a foundation, as none shows AS");
    after("c1 to foundation; c3 to foundation; c1 to foundation").refuses("move 3").tells("none shows AS");
    after("c1 to foundation; c3 to foundation; c3 to foundation").refuses("column 3 is empty");
    after("c1 to foundation; foundation to c3").exits(2);
    let moves = r#"[{"from":"c1","to":"foundation"},{"from":"c2","to":"foundation"},{"from":"c1","to":"foundation"}]"#;
    after(moves).exits(0).prints("foundations: 2S AS\nstock:\n1: 3S\n2: 3S\n3: 2S\n");
}

#[test]
fn a_layout_is_valid_only_if_lower_cards_left_first() {
    let mut layout = deal(TWINS).to_layout();
    layout.columns[2].cards.clear();
    assert_eq!(layout.clone().validate().unwrap_err().to_string(), "the cards do not add up; missing: 2S");
    layout.columns[1].cards.pop();
    assert!(layout.validate().unwrap().to_string().contains("foundations: 2S\n"));
}

#[test]
fn the_best_line_counts_no_king_of_a_partly_built_suit() {
    let line = best_line(&deal("foundations: 2S 2H AC\n1: <2C> 3S\n2: 3H\n3: 3C"), 0).unwrap();
    assert_eq!((line.placed, line.of), (1, 1));
}

#[test]
fn a_deal_too_large_for_the_rule_is_refused_with_the_limit() {
    let deal = "game: spider\nrules: discard=cards ranks=14 columns=1\n1: 14S..AS";
    run_with_input("solve -", deal).exits(2).tells("only up to 13 ranks, 20 columns and 208 cards");
}

#[test]
fn a_win_is_shown_with_its_foundations_and_read_back_in_both_forms() {
    let file = Scratch::new();
    let deal = file.write("deal.txt", format!("{HEAD}foundations: AS\n1: <3S> 2S\n2: 3S AS\n3: 2S"));
    let text = run(&format!("solve {deal}")).exits(0).prints("Foundations: AS\n").prints("AS → foundation");
    for win in [text, run(&format!("solve {deal} --json")).exits(0)] {
        let reached = run(&format!("deal {deal} --played {}", file.write("win", win.stdout))).exits(0);
        assert!(reached.stdout.parse::<Position>().unwrap().is_won(), "{reached:?}");
    }
}

#[test]
fn a_hint_sends_a_card_up_where_whole_suits_are_stuck() {
    let deal = "game: spider\nrules: ranks=3 columns=1\n1: 3S 3H 2S 2H AS AH";
    run_with_input("hint - --rule discard=manual", deal).prints("unwinnable");
    run_with_input("hint - --rule discard=cards", deal).exits(0).prints("Next move: AH → foundation");
}

#[test]
fn a_loss_has_a_proof_that_verifies() {
    let file = Scratch::new();
    let deal = file.write("deal.txt", format!("{HEAD}foundations: AH\n1: <2H> <AS> <2S> 3S\n2: <AC> 3C\n3: <2C> 3H"));
    let proof = file.path("proof");
    run(&format!("solve {deal} --proof {proof}")).exits(1).prints("a complete search found no win");
    run(&format!("verify {deal} {proof}")).exits(0);
}

#[test]
fn solvitaires_deal_97_of_simple_simon_is_won_only_a_card_at_a_time() {
    run("solve --game simple-simon --deal solvitaire:97 --rule discard=manual,runs-onto=any").exits(1);
    run("solve --game simple-simon --deal solvitaire:97 --rule discard=cards,runs-onto=any").exits(0);
}
