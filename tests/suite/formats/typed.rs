//! Deals in the shapes that other programs and their users write.

use winnable::formats::{read_deal, read_deal_within};

use super::{assert_reads_as, assert_refused, numbered, openings, options, reading};
use crate::run::{run, run_with_input};

const DASHES: &str = include_str!("../../data/typed/dash-face-down.txt");

/// A two-suit opening as its player sees it, with each column's hidden cards spelled by `hidden`.
fn in_view(stock: &str, hidden: impl Fn(usize) -> String) -> String {
    let column = |column: &winnable::Column| format!("{} {}\n", hidden(column.face_down), column.top().unwrap());
    let columns: String = numbered("spider suits=2", "1").columns().iter().map(column).collect();
    format!("game: spider\nsuits: 2\n{stock}\n{columns}")
}

#[test]
fn a_bare_name_says_which_game_it_is() {
    assert_reads_as(include_str!("../../data/typed/bare-game-name.txt"), "", &numbered("spider", "11"));
    for position in openings() {
        let text = position.to_string();
        let (rest, name) = (text.split_once('\n').unwrap().1, position.game().title());
        assert_reads_as(format!("{name} Solitaire\nTuesday\n{rest}"), "", &position);
        assert_reads_as(format!("Tuesday\n{name}\n{rest}"), position.game().name(), &position);
        assert_eq!(reading(format!("Scorpion\n{text}"), "").title.as_deref(), Some("Scorpion"));
    }
}

#[test]
fn a_dash_turns_a_card_face_down_and_the_stock_may_follow_with_no_label() {
    let deal = numbered("spider", "12");
    assert_refused(
        DASHES,
        "spider",
        "lines 11 to 20 could be the stock in dealing order, or each hold the cards that one",
    );
    assert_reads_as(DASHES.replace("\nAS 8D", "\nstock by columns:\nAS 8D"), "spider", &deal);
    let columns: String = DASHES.split_inclusive('\n').take(10).collect();
    let stock: Vec<String> = deal.stock().iter().map(|card| card.to_string()).collect();
    let in_lines_of = |count| stock.chunks(count).map(|row| row.join(" ") + "\n").collect::<String>();
    assert_reads_as(format!("{columns}{}", in_lines_of(10)), "spider", &deal);
    assert_reads_as(format!("{columns}{}", in_lines_of(50)), "spider", &deal);
    assert_refused(format!("{columns}{}", in_lines_of(25)), "spider", "there are 12 columns");
}

#[test]
fn one_suit_needs_no_letters() {
    run("solve --game spider --rule suits=1 tests/data/typed/ranks-only.txt --shortest").exits(0).prints("in 9 moves");
    run("solve --game spider tests/data/typed/ranks-only.txt").refuses("line 1: \"K\": this card has no suit");
    let head = "game: spider\nsuits: 1\ncolumns: 2\n";
    assert_reads_as(format!("{head}<5> K..6\n4h 3 2 A"), "", &format!("{head}<5H> KH..6H\n4H..AH").parse().unwrap());
}

#[test]
fn a_line_that_looks_like_cards_is_never_a_title() {
    let refusal = "line 1: \"xs5xs7xc4xc8xc7\": not a card; write cards such as 7H, with a space between them";
    assert_refused(include_str!("../../data/typed/cards-run-together.txt"), "spider", refusal);
    let text = numbered("spider", "1").to_string();
    for line in [
        "*5S *7S KS",
        "5P 7K 10B",
        "5S7S4C",
        "KSQSJS",
        "5S/7S/4C",
        "S-5 H-7 C-K",
        "king of spades, 7 of hearts",
        "12 40 7 101",
        "K Q J",
        "5S! 7S!",
        "'KS', 'QD'",
        "5♠7♠",
    ] {
        let error = read_deal(format!("{line}\n{text}").as_bytes(), &options("")).unwrap_err();
        assert!(error.line == Some(1) && error.word.is_some(), "{line}: {error}");
    }
    for title in ["Cash task", "No. 7", "Two hearts", "Go on", "My 3rd try", "2026-12-25", "Spider, 4 suits", "As is"] {
        assert_eq!(reading(format!("{title}\n{text}"), "").title.as_deref(), Some(title));
    }
}

#[test]
fn an_error_owns_up_to_the_lines_that_were_passed_over() {
    assert_refused("Pik Dame\nHerz Bube\n", "spider", "(lines 1 to 2 were taken for a title)");
}

#[test]
fn short_suits_are_offered_their_rule_only_where_it_fits() {
    let file = include_str!("../../data/typed/short-suits.json");
    assert_refused(file, "spider", "give the rule ranks=3");
    assert_eq!(reading(file, "spider ranks=3").deal.stand_in().cards_left(), 24);
    assert_refused(file.replacen("3D", "2D", 1), "spider", "the cards do not add up");
}

#[test]
fn a_rule_may_stand_on_a_line_of_its_own() {
    let position = numbered("spider suits=2 deal-on-empty=yes", "1");
    for lines in
        ["suits: 2\nDeal on empty: yes", "suits=2\ndeal_on_empty = yes", "Suits:,2,,\nrules: deal-on-empty: yes"]
    {
        assert_reads_as(position.to_string().replace("rules: suits=2 deal-on-empty=yes", lines), "", &position);
    }
    assert_refused(format!("{position}suits: 4"), "", "suits is set to both 2 and 4");
    assert_refused(format!("{position}piles: 4"), "", "spider has no rule \"piles\"");
}

#[test]
fn unseen_cards_may_be_counted() {
    let expected = reading(in_view("stock: ??*50", |count| "?? ".repeat(count)), "").deal;
    let spellings: [fn(usize) -> String; 5] = [
        |count| "?".repeat(count),
        |count| "??".repeat(count),
        |count| format!("?*{count}"),
        |count| format!("{count}*??"),
        |count| format!("?x{count}"),
    ];
    for hidden in spellings {
        for stock in ["stock: 50", "stock: 50 cards", "stock: ?*50"] {
            assert_eq!(reading(in_view(stock, hidden), "").deal, expected, "{}", in_view(stock, hidden));
        }
    }
    let staircase = "game: spiderette\nstock: 24\nAS\n? 2S\n?? 3H\n??? 4D\n???? 5C\n????? 6S\n?????? 7S";
    assert!(reading(staircase, "").deal.to_string().contains("\n3: ?? ?? 3H\n4: ?? ?? ?? 4D\n"));
}

#[test]
fn the_deck_tells_a_count_of_the_stock_from_a_card() {
    let head = "game: spider\nsuits: 1\ncolumns: 2\ndiscarded: 7\nstock: 10\n";
    assert!(
        reading(format!("{head}1: K Q\n2: J"), "").deal.to_string().contains(&format!("stock:{}\n", " ??".repeat(10)))
    );
    assert!(reading(format!("{head}K Q J\n9..A"), "").deal.to_string().contains("stock: TS\n"));
    assert!(reading("game: calculation\nfoundations: K K K 9\nstock: 13", "").deal.to_string().contains("stock: K\n"));
    assert!(reading("game: calculation\nstock: 48", "").deal.to_string().contains(&" ??".repeat(48)));
}

#[test]
fn with_one_suit_the_suits_that_have_left_may_be_counted() {
    let text = "game: spider\nsuits: 1\ncolumns: 2\ndiscarded: 6\n?? ?? KC..3C\nAC KC..2C";
    assert!(reading(text, "").deal.to_string().contains("discarded: C C C C C C\n"));
    assert_refused(text.replace("suits: 1", "suits: 2"), "", "\"6\": not a suit");
}

#[test]
fn unseen_cards_with_no_stock_are_told_what_to_add() {
    let hidden = |count| "?? ".repeat(count);
    assert_refused(in_view("", hidden), "", "add `stock: ??*50`");
    assert_refused(in_view("stock: 5", hidden), "", "write `stock: ??*50`");
}

#[test]
fn a_blank_deal_is_a_deal_once_the_cards_in_view_are_filled_in() {
    for position in openings() {
        let mut text = run(&format!("deal --game {} --blank", position.game())).exits(0).stdout;
        text = text.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect();
        if text.contains("__") {
            assert_refused(&text, "", "\"__\": write here the card that lies face up");
        }
        for card in position.columns().iter().flat_map(|column| column.face_up()) {
            text = text.replacen("__", &card.to_string(), 1);
        }
        let hidden = position.stock().len() + position.columns().iter().map(|column| column.face_down).sum::<usize>();
        assert_eq!(run_with_input("deal -", text).exits(0).stdout.matches("??").count(), hidden);
    }
    run("deal --game spider --rule suits=2 --blank").prints("rules: suits=2\nstock: ??*50\n1: ?? ?? ?? ?? ?? __\n");
    run("deal --blank").refuses("--game");
}

#[test]
fn a_whole_deck_on_one_line_is_told_how_to_lay_it_out() {
    let deck = include_str!("../../data/typed/scorpion-one-line.txt");
    for label in ["", "rows:\n", "stock: ", "1: "] {
        assert_refused(
            format!("{label}{deck}"),
            "scorpion",
            "this line is a whole deck, which programs deal in different ways",
        );
    }
    assert_refused(deck, "calculation", "whole deck; leave out the 4 cards that start on the foundations");
    let cards: Vec<&str> = deck.split_whitespace().collect();
    let rows: Vec<String> = cards.chunks(7).map(|row| row.join(" ")).collect();
    assert_reads_as(
        format!("rows:\n{}\nstock: {}", rows[..7].join("\n"), rows[7]),
        "scorpion",
        &numbered("scorpion", "1"),
    );
}

#[test]
fn words_may_follow_a_count_and_name_the_suits_that_have_left() {
    let (text, words) = (include_str!("../../data/typed/words-after-count.txt"), "spider ranks=3 columns=3 decks=1");
    let deal = reading(text, words).deal;
    assert!(deal.to_string().ends_with("discarded: C D\nstock:\n1: ?? 2S AS\n2: ?? 2H\n3: AH\n"), "{deal}");
    let other =
        text.replace("Suits removed: Clubs,", "Completed suits: clubs and").replace("0 cards remaining", "None");
    assert_eq!(reading(other, words).deal, deal);
    assert_refused(text.replace("0 cards", "2 deals"), words, "or just how many cards are unseen");
}

#[test]
fn calculation_of_any_size_has_its_default_foundations() {
    run("solve tests/data/typed/calculation-five-ranks.txt").exits(0).prints("taken to show A 2 3 4");
    let position = numbered("calculation ranks=3", "1");
    assert_reads_as(position.to_string().replace("foundations: A 2\n", ""), "", &position);
}

#[test]
fn a_number_that_could_be_a_column_is_not_dropped_from_a_move() {
    let after = |moves: &str| run(&format!("deal tests/data/typed/moves-with-position.txt --played '{moves}'"));
    for unclear in ["1:2>3", "1.2>3", "1:2 3"] {
        after(unclear).refuses("the first number could count the moves, or be a column");
    }
    for numbered in ["1: 2>3", "1)2>3", "1.c2 to c3"] {
        assert_eq!(after(numbered).exits(0).stdout, after("2>3").stdout);
    }
}

#[test]
fn a_move_may_be_from_to_and_count() {
    let after = |moves: &str| run(&format!("deal --game spider --deal 11 --played '{moves}'"));
    assert_eq!(after("move 5 9 1; 5 4 1").exits(0).stdout, after("c5 c9; c5 c4").stdout);
    assert_eq!(after("```csv\nfrom;to;count\n5;9;1\n5;4;1\n```").exits(0).stdout, after("c5 c9; c5 c4").stdout);
    after("move 5 9 2").refuses("face down");
    for table in
        ["Count,To,From,Remarks,\n1,9,5,good,\n# so far\n,4,5", "5.0,9.0,1.0\n5\t4 # next", "from,to\nc5,c9\n5,4,"]
    {
        assert_eq!(after(table).exits(0).stdout, after("c5 c9; c5 c4").stdout);
    }
    for table in ["from,to,count\n#N/A,9,1\n5,4,1", "#REF!,9,1", ",9,1", "5;;1"] {
        after(table).refuses("a cell of this row is empty, or holds an error");
    }
}

#[test]
fn rules_that_apps_have_change_the_verdict() {
    run("solve tests/data/typed/scorpion-deal-when-stuck.txt").exits(0);
    run("solve tests/data/typed/scorpion-deal-when-stuck.txt --rule deal-when=stuck").exits(1);
}

#[test]
fn a_deal_that_cannot_fit_in_memory_is_refused_before_it_is_made() {
    let run_of = |ranks: u32| format!("game: spider\nrules: ranks={ranks} columns=2\n1: AS {ranks}S..2S\n2:");
    let json = format!("{{\"tableau piles\": [{}[]]}}", "[],".repeat(100_000));
    let xml = format!("<kpat-game>{}</kpat-game>", "<a/>".repeat(100_000));
    let piles = "game: calculation\npiles: 1000000\nstock: 48".to_owned();
    for file in [run_of(16_000_000), run_of(200_000), "-\n".repeat(1 << 20), piles, json, xml] {
        let words = if file.starts_with(['-', '{']) { "spider" } else { "" };
        let error = read_deal_within(file.as_bytes(), &options(words), 4 << 20).unwrap_err();
        assert!(error.to_string().contains("too large for the memory limit"), "{error}");
    }
    assert!(read_deal_within(run_of(100_000).as_bytes(), &options(""), 4 << 20).is_ok());
    run_with_input("solve - --memory 16MiB", run_of(16_000_000)).refuses("raise --memory");
    run_with_input("hint - --memory 8MiB", "#".repeat(3 << 20)).refuses("raise --memory");
    run("solve --game calculation --deal 1 --rule piles=1000000 --memory 16MiB").refuses("raise --memory");
}
