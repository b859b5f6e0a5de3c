//! Where `hint --ask` keeps its answers, and what it does with wrong ones.

use crate::run::{Scratch, run, run_with_input};

/// The only move turns up the card in column 1.
const DEAL: &str = "# Tuesday's game\ngame: creepy-crawly\nrules: ranks=2 columns=4\ndiscarded: C\n\
                    1: ?? AS\n2: ?? ?? AH\n3: 2S\n4:\n";

#[test]
fn an_answer_is_saved_at_once_and_the_comments_are_kept() {
    let scratch = Scratch::new();
    let file = scratch.write("mine.txt", DEAL);
    run_with_input(&format!("hint --ask '{file}'"), "2d\nquit\n").exits(0).prints("Which card turned up in column 1?");
    let saved = scratch.read("mine.txt");
    assert!(saved.starts_with("# Tuesday's game\n") && saved.contains("1: <2D> AS\n2: ?? ?? AH"), "{saved}");
}

#[test]
fn a_wrong_answer_is_asked_again_and_changes_nothing() {
    let scratch = Scratch::new();
    let file = scratch.write("mine.txt", DEAL);
    let ran = run_with_input(&format!("hint --ask '{file}'"), "banana\n2S\n2H 2D\n").exits(0);
    let ran = ran.tells("banana").tells("2S is not among the unseen cards, which are 2H AD 2D").tells("2 cards");
    assert_eq!(ran.stdout.matches("Which card").count(), 4);
    assert_eq!(scratch.read("mine.txt"), DEAL);
}

#[test]
fn no_file_but_the_deals_own_is_written_over() {
    let scratch = Scratch::new();
    let (file, other) = (scratch.write("mine.txt", DEAL), scratch.write("other.txt", "precious"));
    run(&format!("hint --ask '{file}' --save '{other}'")).refuses("it exists");
    run_with_input(&format!("hint --ask '{file}' --save '{}'", scratch.path("new.txt")), "2H\n").exits(0);
    assert_eq!((scratch.read("mine.txt"), scratch.read("other.txt")), (DEAL.to_owned(), "precious".to_owned()));
    assert!(scratch.read("new.txt").contains("1: <2H> AS"));
}

#[test]
fn another_programs_file_is_never_written_over() {
    let tops = ["AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "TS"];
    let columns = (0..10).map(|at| format!("Play{at}:{} {}", " |XX".repeat(if at < 4 { 5 } else { 4 }), tops[at]));
    let rows = (0..5).map(|row| format!("Deal{row}:{}", " |XX".repeat(10)));
    let (scratch, save) = (Scratch::new(), columns.chain(rows).collect::<Vec<_>>().join("\n"));
    let file = scratch.write("saved.game", &save);
    let command = format!("hint --ask '{file}' --rule suits=1 --node-limit 1");
    run(&format!("{command} --save '{file}'")).refuses("another program's file");
    run(&command).exits(0).prints("saved.game.txt");
    assert_eq!(scratch.read("saved.game"), save);
    assert!(scratch.read("saved.game.txt").starts_with("game: spider\n"));
}

#[test]
fn the_deal_cannot_come_from_where_the_answers_do() {
    run_with_input("hint --ask -", DEAL).refuses("standard input");
}
