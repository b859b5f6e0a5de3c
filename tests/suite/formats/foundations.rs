//! The foundations of `discard=cards`, in each format.

use serde_json::{Value, json};
use winnable::formats::solvitaire_json;

use super::*;

const HEAD: &str = "game: spiderette\nrules: discard=cards ranks=4 columns=2\n";
const CARDS: &str = "stock: 4H\n1: <3H> 4S\n2: 2H\n";

fn half_built() -> Position {
    format!("{HEAD}foundations: 3S AH\n{CARDS}").parse().unwrap()
}

#[test]
fn canonical_text_names_each_unfinished_foundation() {
    assert_eq!(half_built().to_string(), format!("{HEAD}foundations: 3S AH\n{CARDS}"));
    let twins =
        "game: spider\nrules: discard=cards ranks=3 columns=1\nfoundations: 2S AS AS\nstock:\n1: 3S 3S 3S 2S 2S\n";
    assert_eq!(twins.parse::<Position>().unwrap().to_string(), twins);
    assert!(!numbered("spider discard=cards", "1").to_string().contains("foundations"));
}

#[test]
fn board_text_and_complete_foundations_read_as_the_same_position() {
    for line in ["foundations: ♥a, 3s 4C", "Founds: H-A C-0 D-4 S-3"] {
        assert_reads_as(
            format!("{line}\nTalon: 4H\n: <3H> 4S\n: 2H\n"),
            "spiderette discard=cards ranks=4 columns=2",
            &half_built(),
        );
    }
}

#[test]
fn a_card_is_on_a_foundation_only_if_the_text_says_so() {
    let refused = |line: &str, expected| assert_refused(format!("{HEAD}{line}\n{CARDS}"), "", expected);
    refused("foundations: 3S", "missing: AH; name the top of each foundation");
    refused("foundations: 2S AH", "missing: 3S");
    refused("foundations: 3S 2H", "line 6: \"2H\": the cards do not add up; doubled or extra: 2H");
    refused("foundations: 3S AH AC", "missing: 2C 3C 4C");
    refused("foundations: 3S H-9", "line 3: \"H-9\": not a card of this game");
    assert_refused(format!("{HEAD}1: 4S 3S\n2: 2S"), "", "missing: AS");
    assert_refused(half_built().to_string().replace("=cards", "=manual"), "", "single cards leave under discard=cards");
}

#[test]
fn cards_on_the_foundations_are_not_among_the_unseen() {
    let text = format!("{HEAD}foundations: 3S AH\ndiscarded: C D\nstock: ??\n1: ?? 4S\n2: 2H\n");
    let Deal::Partial(mut deal) = reading(&text, "").deal else { panic!("two cards are unseen") };
    assert_eq!((format!("{:?}", deal.pool()), deal.to_string()), ("[3H, 4H]".to_owned(), text.clone()));
    deal.play(serde_json::from_value(json!({"from": "c2", "to": "foundation"})).unwrap()).unwrap();
    assert_eq!(deal.to_string(), text.replace("AH", "2H").replace("2: 2H", "2:"));
    assert_refused(text.replace("3S AH", "3S"), "", "2 cards are marked unseen, but the deck has 3 others: AH 3H 4H");
}

#[test]
fn solvitaire_json_holds_the_foundations_as_it_reads_or_prints_them() {
    let written = solvitaire_json(&Deal::Known(half_built())).unwrap();
    let mut file: Value = serde_json::from_str(&written).unwrap();
    assert_eq!(file["foundations"], json!(["AS", "2S", "3S", "AH"]));
    let words = "spiderette discard=cards ranks=4 suits=4 deal-on-empty=no runs-onto=any";
    assert_reads_as(written, words, &half_built());
    file["foundations"] = json!([["AC", "2C", "3C", "4C"], ["AH"], ["AS", "2S", "3S"], ""]);
    assert_reads_as(file.to_string(), words, &half_built());
    file["foundations"] = json!(["AS", "3S", "AH"]);
    assert_refused(file.to_string(), words, "\"3S\": in the foundations: the card below this one is missing");
    file["foundations"] = json!(["AS", "2S", "3S"]);
    assert_refused(file.to_string(), words, "missing: AH");
}

#[test]
fn two_foundations_of_one_suit_are_read_from_solvitaire_but_not_written() {
    let file = json!({"tableau piles": [["3S", "3S", "2S"]], "foundations": [["AS"], ["AS", "2S"]]});
    let deal = reading(file.to_string(), "spider discard=cards ranks=3").deal;
    assert!(deal.to_string().contains("foundations: 2S AS\n"), "{deal}");
    assert!(solvitaire_json(&deal).unwrap_err().to_string().contains("two unfinished foundations"));
}
