//! `--played`.

use winnable::Position;

use super::{CRAWLY, SMALL_SPIDER};
use crate::run::{Ran, run, run_with_input};

fn after(deal: &str, moves: &str) -> Ran {
    run_with_input(&format!("deal {deal} --played -"), moves)
}

#[test]
fn what_solve_prints_is_read_back_in_both_forms() {
    let manual_discard = &format!("{SMALL_SPIDER} --rule discard=manual");
    for deal in [CRAWLY, SMALL_SPIDER, manual_discard, "deals/calculation/won.txt"] {
        for form in ["", "--json"] {
            let reached = after(deal, &run(&format!("solve {deal} {form}")).exits(0).stdout).exits(0);
            assert!(reached.stdout.parse::<Position>().unwrap().is_won(), "{reached:?}");
        }
    }
}

#[test]
fn a_move_may_be_spelled_in_many_ways() {
    let expected = after(CRAWLY, r#"[{"from": "c2", "to": "c8", "count": 3}]"#).exits(0).prints("2S AS 9H 9D").stdout;
    for spelling in [
        "  1. [AS, 9H, 9D] → 2S         column 2 to 8",
        "AS -> 2S",
        "as-2s",
        "A♠ onto 2♠ # a comment\r\n",
        "column 2 to 8",
        "c2 c8",
        "2 > 8 (3 cards)",
        r#"{"from": "c2", "to": "c8", "count": 3}"#,
    ] {
        assert_eq!(after(CRAWLY, spelling).exits(0).stdout, expected, "{spelling}");
    }
    assert_eq!(run(&format!("deal {CRAWLY} --played 'AS -> 2S'")).stdout, expected);
}

#[test]
fn a_wrong_move_is_refused_with_its_line_and_cause() {
    for (moves, cause) in [
        ("AS -> 2S\n\n3S -> 5S", "line 3: move 2"),
        ("AS -> 5S", "5S is not the next higher card"),
        ("2H -> 3H", "2H cannot be taken"),
        ("deal; deal", "the stock is empty"),
        ("deal 2H", "column 1 is not dealt 2H"),
        ("AS -> 2S turns up TD", "does not turn up TD"),
        ("AS -> 2S 3S -> 4S", "more than one move"),
        ("resign", "this is not a move"),
        (r#"[{"from": "c2", "to": "c8", "count": 4000000000}]"#, "move 1"),
    ] {
        after(CRAWLY, moves).refuses(cause);
    }
    run(&format!("deal {CRAWLY} --played missing.txt")).refuses("cannot read missing.txt");
}

#[test]
fn a_move_that_could_be_two_is_refused() {
    run_with_input("deal - --played 'AS -> 2S'", "game: spider\nrules: ranks=2 columns=4\n1: AS\n2: 2S\n3: AS\n4: 2S")
        .refuses("say which");
}

#[test]
fn a_move_must_name_the_unseen_cards_that_it_shows() {
    let unseen = "deals/creepy-crawly/unseen.txt";
    after(unseen, "AS -> 2S; 3S -> 4S; 8S -> 9S").refuses("card 1 of column 6, which has not been seen");
    after(unseen, "AS -> 2S; 3S -> 4S; 8S -> 9S turns up KD; deal QH 4H KH 5H")
        .exits(0)
        .prints("stock:\n")
        .prints("6: KD\n");
    after(unseen, "deal QH 4H KH 5S").refuses("5S is not among the unseen cards");
}

#[test]
fn a_move_that_turns_up_two_unseen_cards_names_them_in_order() {
    let deal = "game: creepy-crawly\nrules: ranks=2 columns=5\nstock: ?? ??\n1: ?? AS\n2: ?? 2S\n3: AC\n4: 2C\n5:";
    run_with_input("deal - --played 'AS -> 2S turns up 2H, the spades leave, turns up AD'", deal)
        .exits(0)
        .prints("1: 2H\n2: AD\n");
}
