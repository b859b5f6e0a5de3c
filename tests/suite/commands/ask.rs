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

#[test]
fn a_card_is_renamed_after_quitting_and_the_moves_stay() {
    let scratch = Scratch::new();
    let file = scratch.write("mine.txt", include_str!("../../data/stuck-opening.txt"));
    let row = "9S KS AS 9H 8S 7H QH 5H 3H JH\n";
    run_with_input(&format!("hint --ask '{file}'"), row).exits(0).prints("Still unknown: 84").prints("--resume");
    let replies = "rename JH\nrename 2S 2H\nrename JH JS\nquit\n";
    let ran = run_with_input(&format!("hint --ask --resume '{file}'"), replies).exits(0);
    ran.tells("as in: rename").tells("rename 2S 2H 3   card 5 of column 9").tells("card 6 of column 10 is now JS");
    let saved = scratch.read("mine.txt");
    assert!(saved.contains("3H JS ??*40") && saved.ends_with("1: stock to tableau; stock to tableau\n"), "{saved}");
    let newer = scratch.write("newer.txt", saved.replace("format 1:", "format 2:"));
    run(&format!("hint --ask --resume '{newer}'")).refuses("newer version");
}

#[test]
fn a_stuck_board_goes_on_from_the_start_of_its_deal_in_a_new_file() {
    let (scratch, board) = (Scratch::new(), include_str!("../../data/ask-stalls.txt"));
    let command = format!("hint --ask '{}' --node-limit 1", scratch.write("mine.txt", board));
    assert_eq!(run(&format!("{command} --json")).exits(0).json()["restart"], true);
    let ran = run_with_input(&command, "start\n6S 2S 2S JS 5S QH 6S TH 2S 8H\n").exits(0);
    ran.prints("moves that led to this board are not known").prints("Which cards were dealt to columns 1, 2");
    assert_eq!(scratch.read("mine.txt"), board);
    assert!(scratch.read("mine-start.txt").contains("?? 7S 9H 9S AH JH 9H 8S JS 8H QS\n"));
}
