//! The rule `runs-onto=suit`, as a player meets it.

use crate::run::{Ran, run, run_with_input};

fn after(rule: &str, moves: &str) -> Ran {
    let deal = format!("game: spider\nrules: {rule} ranks=3 columns=4\n1: 3H 2S AS\n2: 3D\n3: AH 2H AD 3S\n4: 2D\n");
    run_with_input(&format!("deal - --played '{moves}'"), deal)
}

#[test]
fn a_run_goes_only_onto_its_own_suit_and_a_card_anywhere() {
    after("runs-onto=any", "2S to column 2").exits(0).prints("2: 3D 2S AS\n");
    after("runs-onto=suit", "2S to column 2").refuses("3D is not the next higher card of 2S's suit");
    after("runs-onto=suit", "2S to column 3").exits(0).prints("3: AH 2H AD\n");
    after("runs-onto=suit", "AS to column 4; 2S to column 2").exits(0).prints("2: 3D 2S\n");
}

#[test]
fn the_rule_can_lose_a_deal() {
    let solve = "solve --game simple-simon --deal solvitaire:16629 --rule discard=cards";
    run(&format!("{solve} --rule runs-onto=any")).exits(0);
    run(&format!("{solve} --rule runs-onto=suit")).exits(1);
}

#[test]
fn a_deal_too_large_to_pack_is_refused() {
    let columns: String = (1..=21).map(|column| format!("{column}: AS 2S\n")).collect();
    run_with_input("solve -", format!("game: spider\nrules: runs-onto=suit ranks=2 columns=21\n{columns}"))
        .refuses("runs-onto=suit");
}
