//! A wrong deal gets the line, the word and the cause, and is never read as some other deal.

use std::fs::File;

use winnable::formats::{MAX_DEAL_BYTES, read_deal};

use super::{assert_refused, numbered, openings, options, utf16};
use crate::run::{Scratch, run, run_with_input};

/// Two lines, after which a deal is six cards in two columns.
const HEAD: &str = "game: spider\nrules: ranks=3 columns=2\n";

#[track_caller]
fn assert_each_refused(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(rest, expected)| assert_refused(format!("{HEAD}{rest}"), "", expected));
}

#[test]
fn a_word_that_is_no_card_is_quoted_with_its_line() {
    assert_each_refused(&[
        ("1: AS 2S 3X\n2:", r#"line 3: "3X": not a card"#),
        ("1: AS 2S\n\n2: 3", r#"line 5: "3": this card has no suit"#),
        ("1: AS 2S 4S\n2:", r#"line 3: "4S": not a card of this game, which has 3 ranks"#),
        ("1: AS2S 3S\n2:", r#""AS2S": not a card"#),
        ("1: AS..3S\n2:", "a run goes down in one suit"),
        ("1: AS 2S\n2: 99999999999S", "not a card"),
        ("1: AS 2S\n2: \u{1B}c", r#""\u{1b}c""#),
    ]);
}

#[test]
fn missing_and_doubled_cards_are_named() {
    let text = numbered("creepy-crawly", "1").to_string();
    assert_refused(text.replace("QH", "7C"), "", "missing: QH; doubled or extra: 7C");
    assert_refused(text.replace("<QH>", "").replace("QH", ""), "", "missing: QH");
    assert_each_refused(&[(
        "1: AS 2S\n2: 3S 2S",
        r#"line 4: "2S": the cards do not add up; doubled or extra: 2S; 2S is on lines 3, 4"#,
    )]);
    let text = numbered("calculation", "1").to_string();
    assert_refused(text.replacen(" 9", " 8", 1), "", "missing: 9; doubled or extra: 8");
}

#[test]
fn no_deal_survives_the_loss_of_a_card_or_of_a_line_of_cards() {
    for position in openings() {
        let text = position.to_string();
        for line in text.lines().skip(1).filter(|line| !line.ends_with(':') && !line.starts_with("foundations")) {
            let without_last_card = text.replace(line, line.rsplit_once(' ').unwrap().0);
            for damaged in [without_last_card, text.replace(line, "")] {
                assert!(read_deal(damaged.as_bytes(), &options("")).is_err(), "{damaged}");
            }
        }
    }
}

#[test]
fn unclear_face_down_marks_are_refused() {
    assert_each_refused(&[
        ("1: AS <2S> 3S\n2:", "a face-down or unseen card lies on a face-up one"),
        ("1: AS | 2S | 3S\n2:", "it is not clear which cards are face down"),
        ("1: |AS 2S| 3S\n2:", "it is not clear which cards are face down"),
        ("1: | AS 2S\n2: 3S", "line 3: \"|\": this could turn the next card face down, or none"),
        ("1: AH 2H|3H\n2: |AS 2S 3S", "line 4: \"|\": this could turn the next card face down, or none"),
        ("1: [AS, 2S, 3S]\n2:", "brackets round a whole column could be a list"),
        ("1: <AS 2S 3S\n2:", "a bracket is not closed"),
        ("1: <AS) 2S 3S\n2:", "this bracket closes none"),
        ("1: x AS 2S 3S\n2:", "write ?? for an unseen card"),
    ]);
    assert_refused("game: will-o-the-wisp\nrules: face-up=all ranks=2 columns=1\n1: <AS> 2S", "", "line 3: column 1");
}

#[test]
fn cards_with_no_clear_place_are_refused() {
    assert_each_refused(&[
        ("1: AS\n2S\n2: 3S", "line 4: \"2S\": it is not clear where these cards lie"),
        ("stock: AH\n2H 3H\nAS\n2S 3S", "line 4: \"2H 3H\": it is not clear where these cards lie"),
        ("1: AS\n1: 2S 3S", "line 4: column 1 is on line 3 already"),
        ("0: AS\n1: 2S 3S", "columns are numbered from 1"),
        ("2: AS 2S 3S", "column 1 is missing"),
        ("1: AS 2S 3S", "there is 1 column where the rules have 2"),
        ("1: AS\n2: 2S\n3: 3S", "there are 3 columns where the rules have 2"),
        ("1: AS\n2: 2S\nwaste: 3S", "line 5: \"waste\": not a label"),
    ]);
}

#[test]
fn a_mistyped_rule_is_not_taken_for_a_title() {
    let text = numbered("spider", "1").to_string();
    for line in ["with deal-on-empty=yes", "my discard: manual", "ruls: discard=manual"] {
        assert_refused(format!("{line}\n{text}"), "", "line 1");
    }
}

#[test]
fn the_file_and_the_flags_must_agree() {
    let text = numbered("spider suits=2", "1").to_string();
    run_with_input("deal - --game calculation", &text)
        .refuses("line 1: the file is a deal of spider, but --game says calc");
    run_with_input("deal - --rule suits=4", &text).refuses("line 2: the file has suits=2, but --rule says suits=4");
    assert_refused(text.replace("suits=2", "suits=1"), "", "the cards are of 2 suits where the rules have 1");
    assert_refused(text.replace("suits=2", "piles=3"), "", "spider has no rule \"piles\"");
    assert_refused(text.replace("suits=2", "suits"), "", "write a rule as KEY=VALUE");
    run_with_input("deal -", text.replace("game: spider", "")).refuses("the file names no game; pass --game");
    assert_refused(text.replace("spider", "klondike"), "", "\"klondike\": not a game; they are creepy-crawly, spider");
    assert_refused(format!("format: 2\n{text}"), "", "reads format 1 only");
    assert_refused(text.repeat(2), "", "line 1 has this already; a file holds one deal");
}

#[test]
fn what_is_not_text_is_refused() {
    assert_refused("", "", "there is no deal here");
    assert_refused("# only this\n\n", "spider", "there is no deal here");
    assert_refused(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "", "neither text nor a saved game");
}

#[test]
fn an_encoding_is_never_guessed() {
    assert_refused(
        utf16("game: spider", u16::to_le_bytes),
        "",
        "save it as UTF-8, or as UTF-16 with a byte-order mark",
    );
    assert_refused(
        [HEAD.as_bytes(), b"1: AS\xA02S 3S\n2:"].concat(),
        "",
        "line 3: \"AS\u{FFFD}2S\": the file's encoding",
    );
}

#[test]
fn a_message_stays_one_short_line() {
    let error = read_deal(format!("{HEAD}1: {}\n2:", "Z\u{7}".repeat(100_000)).as_bytes(), &options("")).unwrap_err();
    assert!(error.to_string().len() < 300 && !error.to_string().contains(char::is_control), "{error}");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert_refused(vec![0; MAX_DEAL_BYTES + 1], "", "a deal may take at most 256 MiB");
    assert_refused("-\n".repeat((1 << 21) + 1), "spider", "at most 2097152 lines");
    assert_each_refused(&[("stock: ??*99999999999", "write a number of unseen cards, from 1 to 10000")]);
    assert_refused("game: spider\nrules: ranks=99999999\n", "", "ranks must be from 1 to 16777216");
}

#[test]
fn the_command_refuses_a_vast_file_by_its_size() {
    let scratch = Scratch::new();
    File::create(scratch.path("vast.txt")).unwrap().set_len(MAX_DEAL_BYTES as u64 + 1).unwrap();
    run(&format!("deal {}", scratch.path("vast.txt"))).refuses("larger than the limit of 256");
}

#[test]
fn the_command_names_the_file_the_line_and_the_word() {
    run_with_input("solve -", format!("{HEAD}1: AS 2S 3X\n2:")).refuses("standard input: line 3: \"3X\": not a card");
}
