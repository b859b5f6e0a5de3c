//! Deal text with cards that the player has not seen.

use winnable::{Deal, PartialDeal};

use super::{assert_reads_as, assert_refused, numbered, openings, reading};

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
    assert_eq!(reading(&text, "").notes, [format!("card 1 of the stock can only be {}", position.stock()[0])]);
}

#[test]
fn the_unseen_cards_must_make_up_the_deck() {
    let text = numbered("creepy-crawly", "1").to_string();
    assert_refused(hiding(&text, 3, "??*2"), "", "2 cards are marked unseen, but the deck has 3 others");
    let two_suits = hiding(&numbered("spider suits=2", "1").to_string(), 3, "??*3");
    assert_refused(two_suits.replace("rules: suits=2", ""), "", "with fewer suits, give suits=2 or suits=1");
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
