//! Deal numbers, ours and other programs'.

use winnable::{DealId, Game, Rules};

use super::{numbered, rules};
use crate::run::run;

const PINNED: &str = include_str!("../../data/numbered-deals.txt");

fn refusal(words: &str, name: &str) -> String {
    name.parse::<DealId>().and_then(|id| id.deal(rules(words))).unwrap_err().to_string()
}

fn note(words: &str, name: &str) -> Option<String> {
    name.parse::<DealId>().unwrap().rules_note(&rules(words))
}

#[test]
fn numbered_deals_never_change() {
    for (name, expected) in
        PINNED.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(" = ").unwrap())
    {
        let words: Vec<&str> = name.split(' ').collect();
        let text = numbered(&format!("{} {}", words[0], words[2..].join(" ")), words[1]).to_string();
        let rows =
            text.lines().skip_while(|line| !line.starts_with("stock")).map(|line| line.split_once(':').unwrap().1);
        assert_eq!(rows.collect::<Vec<_>>().join(" /").trim(), expected, "{name}");
    }
}

#[test]
fn every_game_is_pinned_in_every_numbering_that_has_it() {
    for game in Game::ALL {
        for name in ["1", "pysol:1", "kpat:1", "solvitaire:1"] {
            let exists = name.parse::<DealId>().unwrap().deal(Rules::new(*game)).is_ok();
            assert_eq!(PINNED.contains(&format!("\n{game} {name} ")), exists, "{game} {name}");
        }
    }
}

#[test]
fn every_numbered_deal_is_a_valid_whole_deck() {
    for game in Game::ALL {
        for first in ["1", "pysol:1", "pysol:ms1", "kpat:1", "solvitaire:1"].map(|name| name.parse::<DealId>().unwrap())
        {
            for position in (31_950..32_050).filter_map(|number| first.with_number(number).deal(Rules::new(*game)).ok())
            {
                assert_eq!((position.cards_left() + position.foundations().len()) % 52, 0);
                assert_eq!(position.to_layout().validate(), Ok(position));
            }
        }
    }
}

#[test]
fn a_number_chooses_the_cards_and_never_the_rules() {
    assert_eq!(numbered("spider", "solvitaire:1").rules(), &Rules::new(Game::Spider));
    assert_eq!(numbered("spider discard=manual", "kpat:9").columns(), numbered("spider", "kpat:9").columns());
    assert_eq!(numbered("calculation piles=2", "pysol:9").stock(), numbered("calculation", "pysol:9").stock());
}

#[test]
fn a_number_is_read_as_its_program_shows_it() {
    for (typed, name) in [
        ("PySol:#00042", "pysol:42"),
        (" 42 ", "42"),
        ("pysol:MS42", "pysol:ms42"),
        ("pysol:12,345", "pysol:12345"),
        ("1 000 000", "1000000"),
    ] {
        assert_eq!(typed.parse::<DealId>().unwrap().to_string(), name);
    }
}

#[test]
fn a_number_out_of_range_is_refused_with_the_range() {
    assert!(refusal("spider", "18446744073709551616").contains("from 0 to 18446744073709551615"));
    assert!(refusal("spider", "pysol:100000000000000000001").contains("to pysol:100000000000000000000"));
    assert!(refusal("spider", "kpat:0").contains("from kpat:1 to kpat:2147483647"));
    assert!(refusal("spider", "solvitaire:-1").contains("from solvitaire:0 to solvitaire:2147483647"));
    assert!(refusal("spider", "pysol:1,2").contains("is not a deal number"));
    assert!(refusal("spider", "windows:1").contains("or start with pysol:, kpat: or solvitaire:"));
}

#[test]
fn a_deal_that_a_program_does_not_have_is_refused() {
    assert!(refusal("creepy-crawly", "pysol:1").ends_with("PySolFC does not have Creepy Crawly"));
    assert!(refusal("calculation", "kpat:1").ends_with("KPat does not have Calculation"));
    assert!(refusal("spider suits=2", "solvitaire:1").contains("with four suits"));
    assert!(refusal("spiderette suits=1", "pysol:1").contains("with four suits"));
    assert!(refusal("spider ranks=5", "kpat:1").contains("only a full-size deal"));
}

#[test]
fn a_note_gives_the_flags_that_match_the_other_programs_rules() {
    let cases = [
        ("spider", "pysol:1", "discard=manual"),
        ("spider", "kpat:1", "deal-on-empty=yes"),
        ("spider", "solvitaire:1", "deal-on-empty=yes discard=cards runs-onto=suit"),
        ("simple-simon", "solvitaire:1", "discard=cards runs-onto=suit"),
        ("will-o-the-wisp", "solvitaire:1", "deal-on-empty=yes discard=cards runs-onto=suit face-up=all"),
        ("calculation piles=3", "pysol:1", "piles=4"),
    ];
    for (words, name, matching) in cases {
        let flags = format!("pass --rule {}", matching.replace(' ', " --rule "));
        assert!(note(words, name).is_some_and(|note| note.contains(&flags)), "{words} {name}");
        assert!(note(&format!("{words} {matching}"), name).is_none_or(|note| note.ends_with("may be won there")));
    }
    assert_eq!(note("spider", "1"), None);
    assert_eq!(note("spider discard=manual", "pysol:1"), None);
    assert!(note("spider discard=manual", "pysol:0").is_some_and(|note| note.starts_with("PySolFC has no deal 0")));
    assert!(note("scorpion", "pysol:1").is_some_and(|note| note.ends_with("pass --rule discard=manual")));
}

#[test]
fn the_command_keeps_the_note_out_of_the_deal() {
    let ran = run("deal --game spider --deal kpat:1").exits(0).tells("--rule deal-on-empty=yes");
    assert_eq!(ran.stdout, numbered("spider", "kpat:1").to_string());
}
