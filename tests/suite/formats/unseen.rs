//! Deal text with cards that the player has not seen.

use winnable::formats::TypedDeal;
use winnable::{Deal, PartialDeal, Slot};

use super::{assert_reads_as, assert_refused, notes, numbered, openings, options, reading};

fn partial(text: &str) -> PartialDeal {
    match reading(text, "").deal {
        Deal::Partial(partial) => partial,
        Deal::Known(position) => panic!("every card is known in:\n{position}"),
    }
}

/// The text with its stock's first cards unseen.
fn hiding(text: &str, count: usize, spelling: &str) -> String {
    let (before, after) = text.split_once("stock: ").unwrap();
    format!("{before}stock: {spelling} {}", after.splitn(count + 1, ' ').last().unwrap())
}

#[test]
fn unseen_cards_are_the_rest_of_the_deck() {
    for position in openings().filter(|position| position.stock().len() > 3) {
        for spelling in ["?? ?? ??", "??*3", "XX ? xx", "?? XX*2"] {
            let partial = partial(&hiding(&position.to_string(), 3, spelling));
            assert_eq!(partial.unseen().len(), 3);
            assert!(partial.arrangements().any(|arrangement| arrangement == position));
            assert_eq!(reading(partial.to_string(), "").deal, Deal::Partial(partial));
        }
    }
}

#[test]
fn a_card_that_can_only_be_one_is_filled_in() {
    let position = numbered("scorpion", "1");
    let text = hiding(&position.to_string(), 1, "??");
    assert_reads_as(&text, "", &position);
    assert_eq!(notes(&text, ""), [format!("card 1 of the stock can only be {}", position.stock()[0])]);
}

#[test]
fn the_unseen_cards_must_make_up_the_deck() {
    let text = numbered("creepy-crawly", "1").to_string();
    assert_refused(hiding(&text, 3, "??*2"), "", "2 cards are marked unseen, but the deck has 3 others");
    let two_suits = hiding(&numbered("spider suits=2", "1").to_string(), 3, "??*3");
    assert_refused(two_suits.replace("rules: suits=2", ""), "", "if the deck has fewer suits, give the rule suits=2");
}

#[test]
fn with_few_suits_seen_their_number_must_be_said_unless_the_text_is_canonical() {
    let text = "game: spiderette\nrules: ranks=2 columns=2\nstock: ?? ?? ?? ??\n1: ?? 2S\n2: ?? AH\n";
    assert_eq!(
        notes(format!("# kept\ntitle: mine\n{text}"), ""),
        ["the deck has four suits, as the rules name no other number"]
    );
    assert_eq!(reading(text, "discard=manual").deal.rules().suits(), 4);
    let typed = text.replace("?? ?? ?? ??", "4");
    assert_refused(&typed, "", "all of S and H, so it is not clear how many suits the deck has");
    assert_eq!(reading(&typed, "suits=4").deal.to_string(), text);
    assert_eq!(reading(&typed, "suits=2").deal.rules().suits(), 2);
}

#[test]
fn cards_are_written_into_the_users_text_where_they_were_unseen() {
    let head = "\u{FEFF}Spiderette\r\n# caf\u{E9} \u{2014} mine\r\nranks=2 columns=2 suits=4\r\n";
    for (before, after) in [
        (
            "stock: 4\r\n? 2\u{2660}\u{FE0F}  # deep\r\n(xx) ah",
            "stock: AC ??*3\r\n? 2\u{2660}\u{FE0F}  # deep\r\n(2H) ah",
        ),
        ("2: |XX ah\r\n1: ?? 2s\r\ntalon: ?, ?, ?*2", "2: |2H ah\r\n1: ?? 2s\r\ntalon: AC, ?, ?*2"),
        (
            "rows:\r\n??    ??   # top\r\n2S    AH\r\nstock: ????",
            "rows:\r\n??    <2H>   # top\r\n2S    AH\r\nstock: AC ??*3",
        ),
    ] {
        let text = format!("{head}{before}");
        let (typed, deal) = (TypedDeal::read(text.as_bytes(), &options("")).unwrap(), reading(&text, "").deal);
        assert_eq!(typed.updated(&deal), text.as_bytes());
        let deal = deal.reveal(Slot::Stock(0), "AC".parse().unwrap()).unwrap();
        let deal = deal.reveal(Slot::Column { column: 1, depth: 0 }, "2H".parse().unwrap()).unwrap();
        assert_eq!(String::from_utf8(typed.updated(&deal)).unwrap(), format!("{head}{after}"));
    }
}

#[test]
fn a_card_that_was_named_wrongly_is_corrected_where_it_stands() {
    let text = "spiderette\nranks=3 columns=2\ndiscarded: C D\nx2h, 2s..as # mine\nah 3h 3s\n";
    let corrected = "spiderette\nranks=3 columns=2\ndiscarded: C D\n<AH>, 2s..as # mine\n2H 3h 3s\n";
    let typed = TypedDeal::read(text.as_bytes(), &options("")).unwrap();
    assert_eq!(typed.updated(&reading(corrected, "").deal), corrected.as_bytes());
}

#[test]
fn the_users_text_gains_the_game_and_rules_that_came_beside_it() {
    let (text, words) = ("stock: 4\n1: ?? 2S\n2: ?? AH", "spiderette suits=2 ranks=2 columns=2");
    let updated = TypedDeal::read(text.as_bytes(), &options(words)).unwrap().updated(&reading(text, words).deal);
    assert_eq!(
        String::from_utf8(updated).unwrap(),
        format!("{text}\ngame: spiderette\nrules: suits=2 ranks=2 columns=2\n")
    );
}

#[test]
fn suits_that_have_left_must_be_named() {
    let text = "game: creepy-crawly\nrules: ranks=3 columns=2\nstock: ?? ??\n1: AS 2S\n2: AH 2H\n";
    assert_refused(text, "", "name the suits that have left");
    assert_eq!(partial(&format!("{text}discarded: clubs ♦")).arrangement_count(), Some(2));
    assert_refused(format!("{text}discarded: C C"), "", "C is discarded more often than the deck has it");
}

#[test]
fn an_unseen_card_is_never_face_up() {
    let head = "game: creepy-crawly\nrules: ranks=3 columns=2\ndiscarded: C D H\n";
    assert_refused(format!("{head}1: ?? ??\n2: AS"), "", "line 4: \"??\": this card is at the open end of column 1");
    assert_refused(format!("{head}1: AS ?? ??\n2:"), "", "lies on a face-up one");
}
