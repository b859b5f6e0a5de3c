//! The rules that other programs play by, from the file to the checked proof.

use winnable::formats::JsonLayout;
use winnable::{Deal, Played};

use crate::run::{Scratch, run, run_with_input};

const TRANSFERS: &str = "--rule between-foundations=yes";
const WON_BY_TRANSFER: &str = "tests/data/typed/pysol-calculation.txt";

fn is_proved_lost(file: &str, flags: &str) {
    let scratch = Scratch::new();
    let proof = scratch.path("lost.proof");
    run(&format!("solve {file} {flags} --proof {proof}")).exits(1);
    run(&format!("verify {file} {proof} {flags}")).exits(0).prints("unwinnable");
}

#[test]
fn a_scorpion_whose_suits_stay_needs_a_column_for_each() {
    let (scratch, small) = (Scratch::new(), "tests/data/typed/scorpion-suit-stays.txt");
    let full = scratch.write("1284.txt", &run("deal --game scorpion --deal 1284").stdout);
    for file in [small, &full] {
        run(&format!("solve {file}")).exits(0);
        run(&format!("solve {file} --rule discard=manual")).exits(0);
        is_proved_lost(file, "--rule discard=never");
    }
}

#[test]
fn a_win_with_suits_that_stay_ends_in_four_columns_from_king_to_ace() {
    let deal = "--game scorpion --deal 1 --rule discard=never";
    let win = run(&format!("solve {deal} --json")).exits(0).stdout;
    let end = run_with_input(&format!("deal {deal} --played -"), win).exits(0).stdout;
    let suit = |suit| "KQJT98765432A".chars().map(|rank| format!(" {rank}{suit}")).collect::<String>();
    assert!("CSHD".chars().all(|it| end.contains(&format!(":{}\n", suit(it)))), "{end}");
    run_with_input("solve -", &end).exits(0).prints("0 moves");
    let column = end.lines().find(|line| line.ends_with("AC")).unwrap().split(':').next().unwrap();
    run_with_input(&format!("deal - --played 'c{column} to foundation (13 cards)'"), &end)
        .refuses("stays in its column");
}

#[test]
fn a_move_between_foundations_wins_what_is_otherwise_lost() {
    is_proved_lost(WON_BY_TRANSFER, "");
    let shown = run(&format!("solve {WON_BY_TRANSFER} {TRANSFERS} --shortest")).exits(0).prints("in 5 moves").stdout;
    assert!(shown.contains("from foundation 2"), "{shown}");
    let end = run_with_input(&format!("deal {WON_BY_TRANSFER} {TRANSFERS} --played -"), &shown).exits(0).stdout;
    assert!(end.contains("foundations: K K K K\n"), "{end}");
    run_with_input(&format!("deal {WON_BY_TRANSFER} --played -"), shown).refuses("no move from f2 to f4");
    run("deal --game calculation --deal pysol:1").exits(0).prints("rules: between-foundations=yes\n");
    run("solve --game calculation --deal pysol:1 --strategy cdcl").refuses("cannot play under between-foundations=yes");
}

#[test]
fn blocked_piles_are_no_reason_where_a_foundation_can_give_up_a_card() {
    let text = std::fs::read_to_string(WON_BY_TRANSFER).unwrap();
    let reason = |text: &str| winnable::explain::in_cards(&text.parse().unwrap());
    assert!(reason(&text).is_some() && reason(&format!("{text}between-foundations: yes")).is_none());
}

#[test]
fn a_loss_with_moves_between_foundations_is_proved_though_the_stock_is_long() {
    let scratch = Scratch::new();
    let stock = "2 3 4 5 6 7 8 9 T J Q 4 6 8 T Q A 3 5 7 9 J 6 9 Q 2 5 8 J A 4 7 T 8 Q 3 7 J 2 6 T A 5 9";
    let (queens, others): (Vec<_>, Vec<_>) = stock.split(' ').partition(|&rank| rank == "Q");
    let text = format!("game: calculation\nstock: {}\n1: {} K K K K\n2:\n3:\n4:\n", others.join(" "), queens.join(" "));
    is_proved_lost(&scratch.write("kings-on-queens.txt", &text), TRANSFERS);
}

#[test]
fn a_foundation_that_has_given_up_its_first_card_is_written_as_a_dash() {
    let mut game = Played::new("game: calculation\nbetween-foundations: yes\nstock: 48".parse::<Deal>().unwrap());
    game.play_text("2 -> foundation 1 from foundation 2").unwrap();
    let (deal, text) = (game.reached(), game.reached().to_string());
    assert!(text.contains("foundations: 2 - 3 4\n"), "{text}");
    assert_eq!(text.parse().as_ref(), Ok(deal));
    assert_eq!(serde_json::to_string(&JsonLayout::of(deal)).unwrap().parse().as_ref(), Ok(deal));
    super::assert_refused(text.replace("=yes", "=no"), "", "foundation 2 is empty, which it can be only under");
}
