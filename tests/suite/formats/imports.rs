//! The text files of Solvitaire, fc-solve, PySolFC and coolo/spider.

use winnable::formats::{Format, Program, solvitaire_json};
use winnable::{Deal, Game, Position};

use super::{as_in, assert_reads_as, assert_refused, numbered, openings, reading};
use crate::run::{run, run_with_input};

fn json(position: &Position) -> String {
    solvitaire_json(&Deal::Known(position.clone())).unwrap()
}

/// What follows each label of canonical text, from the stock on.
fn rows(position: &Position) -> Vec<String> {
    let text = position.to_string();
    let lines = text.lines().skip_while(|line| !line.starts_with("stock"));
    lines.map(|line| line.split_once(':').unwrap().1.trim().to_owned()).collect()
}

fn coolo_game(position: &Position) -> String {
    let rows = rows(position);
    let columns =
        rows[1..].iter().enumerate().map(|(at, row)| format!("Play{at}: {}\n", row.replace('<', "|").replace('>', "")));
    let stock: Vec<&str> = rows[0].split(' ').collect();
    let deals = stock.chunks(10).enumerate().map(|(at, row)| format!("Deal{at}: {}\n", row.join(" ")));
    format!("# typed in\n{}Off:\n", columns.chain(deals).collect::<String>())
}

#[test]
fn solvitaire_deals_from_the_end_of_its_stock_and_marks_face_down_by_case() {
    let file = r#"{"tableau piles": [["Ks", "10s", "QS"], ["JS"], []],
                   "stock": ["AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S"]}"#;
    let expected = "game: spider\nrules: suits=1 columns=3\nstock: 9S..AS\n1: <KS> <TS> QS\n2: JS\n3:".parse().unwrap();
    assert_reads_as(file, "spider", &as_in(Program::Solvitaire, &expected));
    let value = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(value(&json(&expected)), value(file));
}

#[test]
fn solvitaire_json_reads_back_in_every_game_that_it_can_hold() {
    for position in openings().filter(|position| position.game() != Game::Calculation) {
        let mut expected = as_in(Program::Solvitaire, &position).to_layout();
        // Solvitaire lays Will o' the Wisp face up, but the file marks the cards that are not.
        if position.game() == Game::WillOTheWisp && position.columns()[0].face_down > 0 {
            (expected.rules, expected.columns) =
                (expected.rules.with("face-up", "top").unwrap(), position.columns().to_vec());
        }
        assert_reads_as(json(&position), position.game().name(), &expected.validate().unwrap());
    }
}

#[test]
fn the_case_means_nothing_in_solvitaires_face_up_games() {
    for words in ["simple-simon", "mrs-mop", "will-o-the-wisp face-up=all"] {
        let position = numbered(words, "1");
        assert_reads_as(json(&position).to_lowercase(), words, &as_in(Program::Solvitaire, &position));
    }
    assert_refused(json(&numbered("spider", "1")).to_lowercase(), "spider", "a small suit letter means face down");
}

#[test]
fn what_solvitaire_prints_is_read_with_its_hidden_cards_unseen() {
    let file = r###"{"tableau piles": [["##", "##", "AC"], ["2C", "AD", "2D", "AH"], ""],
                     "foundations": ["", "", "", ""], "stock": ["2H"]}"###;
    let text = reading(file, "spiderette ranks=2").deal.to_string();
    assert!(text.ends_with("stock: 2H\n1: ?? ?? AC\n2: 2C AD 2D AH\n3:\n"), "{text}");
}

#[test]
fn solvitaire_json_names_no_game_so_the_message_says_what_to_pass() {
    for game in ["spider", "spiderette", "will-o-the-wisp", "simple-simon", "mrs-mop"] {
        run_with_input("deal -", json(&numbered(game, "1"))).refuses(&format!("--game {game}"));
    }
}

#[test]
fn other_json_is_refused() {
    assert_refused(r#"{"tableau piles": [], "cells": []}"#, "spider", "unknown field `cells`");
    assert_refused(r#"{"tableau piles": [[7]]}"#, "spider", "in pile 1: not a list of cards");
    assert_refused("// a comment\n{\"tableau piles\": []}", "spider", "line 1: this JSON is not a Solvitaire deal");
    assert_refused(format!(r#"{{"tableau piles": {}"#, "[".repeat(100_000)), "spider", "recursion limit");
    assert_refused(format!("{{{}}}", " ".repeat(8 << 20)), "spider", "at most 8 MiB");
}

#[test]
fn what_solvitaire_json_cannot_hold_is_not_written() {
    let refusal = |text: &str| solvitaire_json(&reading(text, "").deal).unwrap_err().to_string();
    assert!(refusal(&numbered("calculation", "1").to_string()).contains("calculation"));
    assert!(refusal(include_str!("../../data/deal-text-1.txt")).contains("unseen cards"));
    assert!(refusal("game: spider\nrules: ranks=14 columns=1\n1: AS 14S..2S").contains("more than 13 ranks"));
    assert!(refusal("game: mrs-mop\nrules: ranks=2 columns=1\n1: <AS> 2S").contains("face-down cards"));
}

#[test]
fn the_command_converts_both_ways() {
    let converted = run("deal --game spider --deal 1 --to solvitaire").exits(0).stdout;
    let expected = as_in(Program::Solvitaire, &numbered("spider", "1"));
    assert_eq!(run_with_input("deal --game spider -", converted).exits(0).stdout, expected.to_string());
}

#[test]
fn board_text_is_a_line_a_column() {
    for game in ["simple-simon", "scorpion", "spider"] {
        let position = numbered(game, "1");
        let rows = rows(&position);
        let talon = if rows[0].is_empty() { String::new() } else { format!("Talon: {}\n", rows[0]) };
        let plain = format!("{talon}{}\n", rows[1..].join("\n").replace('T', "10"));
        let with_colons = format!("Foundations: H-0 C-0 D-0 S-0\nFreecells:\n{talon}: {}\n", rows[1..].join("\n: "));
        for board in [plain, with_colons] {
            assert_reads_as(&board, game, &position);
            assert_eq!(reading(&board, game).format, Format::Board);
            assert_refused(&board, "", "names no game");
        }
    }
}

#[test]
fn a_blank_line_of_board_text_is_an_empty_column() {
    let expected = "game: simple-simon\nrules: columns=4\n1:\n2: KS..2S\n3: AS\n4:".parse().unwrap();
    assert_reads_as("Founds: H-K C-K D-K\n\nKS..2S\nAS\n\n", "simple-simon columns=4", &expected);
    assert_refused("Talon: 2S\n\nKS..3S\nAS\n\n", "spider columns=4", "there are 2 columns");
}

#[test]
fn board_text_of_another_game_is_refused() {
    assert_refused("Founds: H-5\nAS", "spider", "only whole suits leave the table");
    assert_refused("FC: - 7H\nAS", "spider", "spider has no free cells");
}

#[test]
fn a_coolo_game_is_read_with_its_number_of_suits() {
    for words in ["spider", "spider suits=2", "spider suits=1"] {
        let position = numbered(words, "1");
        assert_reads_as(coolo_game(&position), "", &position);
    }
}

#[test]
fn a_coolo_game_in_progress_has_runs_unseen_cards_and_suits_that_have_left() {
    let empty: String =
        (3..10).map(|at| format!("Play{at}:\n")).chain((0..5).map(|at| format!("Deal{at}:\n"))).collect();
    let file = format!("Play0: |XX |XX KS..2S\nPlay1: KH..3H\nPlay2: AH\n{empty}Off: KS KS KS KH KH KH\n");
    let Deal::Partial(partial) = reading(&file, "").deal else { panic!("two cards are unseen") };
    assert_eq!(format!("{:?} {}", partial.pool(), partial.rules()), "[AS, 2H] suits=2");
    assert_refused(file.replace("Off: KS", "Off:"), "", "the deck has 15 others");
}

#[test]
fn a_damaged_coolo_game_is_refused() {
    let file = coolo_game(&numbered("spider", "1"));
    assert_refused(file.replace("Play9", "Play8"), "", "line 11: \"Play8\": this line comes twice");
    assert_refused(file.replace("Deal4", "# Deal4"), "", "the line Deal4: is missing");
    assert_refused(file.replace("Deal0:", "Deal0: AS"), "", "has 10 cards or none, not 11");
    assert_refused(&file, "scorpion", "the file is a deal of spider");
}
