//! Every way of typing a deal gives the same deal.

use winnable::formats::Format;
use winnable::{Card, Column, Game, Position};

use super::{assert_reads_as, assert_refused, notes, numbered, openings, reading, utf16};

type Spelling = fn(&str, &str) -> String;
type Marking = fn(&[String], &[String]) -> Vec<String>;

fn symbol(suit: &str, symbols: [&str; 4]) -> String {
    "CSHD".find(suit).filter(|_| !suit.is_empty()).map_or("", |index| symbols[index]).to_owned()
}

/// From a rank and a suit, which is empty in Calculation.
const CARDS: [Spelling; 9] = [
    |rank, suit| format!("{rank}{suit}"),
    |rank, suit| format!("{rank}{suit}").to_lowercase(),
    |rank, suit| format!("{}{}", rank.replace('T', "10"), suit.to_lowercase()),
    |rank, suit| format!("{}{suit}", rank.replace('T', "0").replace('A', "1").replace('K', "13")),
    |rank, suit| format!("{suit}{}", rank.replace('T', "10")),
    |rank, suit| format!("{rank}{}", symbol(suit, ["♣", "♠", "♥", "♦"])),
    |rank, suit| format!("{}{rank}", symbol(suit, ["♧", "♤", "♡", "♢"])),
    |rank, suit| format!("{rank}{}", symbol(suit, ["♣\u{FE0F}", "♠\u{FE0F}", "❤\u{FE0F}", "♦\u{FE0F}"])),
    |rank, suit| format!("{rank}{}", if suit.is_empty() { "H" } else { suit }),
];

fn each(down: &[String], up: &[String], mark: fn(&String) -> String) -> Vec<String> {
    down.iter().map(mark).chain(up.iter().cloned()).collect()
}

/// From a column's face-down cards, of which there is at least one, and its face-up ones.
const FACE_DOWN: [Marking; 8] = [
    |down, up| each(down, up, |card| format!("-{card}")),
    |down, up| each(down, up, |card| format!("<{card}>")),
    |down, up| each(down, up, |card| format!("({card})")),
    |down, up| each(down, up, |card| format!("[{card}]")),
    |down, up| each(down, up, |card| format!("|{card}")),
    |down, up| each(down, up, |card| format!("x{card}")),
    |down, up| [&[format!("({})", down.join(" "))], up].concat(),
    |down, up| [down, &["|".to_owned()], up].concat(),
];

const SEPARATORS: [&str; 6] = [" ", ",", ", ", "\t", "\u{A0}", "; "];

fn typed(position: &Position, spelling: Spelling, marking: Marking, separator: &str) -> String {
    let spell =
        |card: &Card| spelling(&card.rank().to_string(), &card.suit().map(|s| s.to_string()).unwrap_or_default());
    let words = |cards: &[Card]| cards.iter().map(spell).collect::<Vec<_>>();
    let mut lines = vec![format!("game: {}", position.game())];
    lines.push(format!("stock:{separator}{}", words(position.stock()).join(separator)));
    if position.game() == Game::Calculation {
        let tops: Vec<Card> = position.foundations().iter().copied().map(Card::suitless).collect();
        lines.push(format!("foundations: {}", words(&tops).join(separator)));
    }
    for (number, Column { cards, face_down }) in (1..).zip(position.columns()) {
        let (down, up) = (words(&cards[..*face_down]), words(&cards[*face_down..]));
        lines.push(format!("{number}: {}", if down.is_empty() { up } else { marking(&down, &up) }.join(separator)));
    }
    lines.join("\n")
}

/// Puts a new label in place of each column's number.
fn relabelled(text: &str, label: impl Fn(&str) -> String) -> String {
    let relabel = |line: &str| match line.split_once(':') {
        Some((number, cards)) if number.parse::<u8>().is_ok() => format!("{}{cards}\n", label(number)),
        _ => format!("{line}\n"),
    };
    text.lines().map(relabel).collect()
}

#[test]
fn canonical_text_reads_back_at_every_stage_of_a_game() {
    for mut position in openings() {
        for turn in 0..60 {
            assert_reads_as(position.to_string(), "", &position);
            let moves = position.legal_moves();
            let Some(&next) = moves.get(turn * 7 % moves.len().max(1)) else { break };
            position.play(next).unwrap();
        }
    }
}

#[test]
fn every_spelling_goes_with_every_face_down_mark_and_separator() {
    for position in openings() {
        for spelling in CARDS {
            for marking in FACE_DOWN {
                for separator in SEPARATORS {
                    assert_reads_as(typed(&position, spelling, marking, separator), "", &position);
                }
            }
        }
    }
}

#[test]
fn the_encoding_and_the_line_ends_do_not_matter() {
    for position in openings() {
        let text = typed(&position, CARDS[5], FACE_DOWN[0], " ");
        for text in [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{FEFF}{text}"), text] {
            assert_reads_as(&text, "", &position);
            assert_reads_as(utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes), "", &position);
            assert_reads_as(utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes), "", &position);
            assert_reads_as([text.as_bytes(), b"\n# caf\xE9"].concat(), "", &position);
        }
    }
}

#[test]
fn lines_come_in_any_order_among_blanks_and_comments() {
    for position in openings() {
        let text = position.to_string();
        let lines: Vec<String> = text.lines().rev().map(|line| format!("\n  # AS\n\t{line}  # KS\n")).collect();
        assert_reads_as(lines.concat(), "", &position);
        assert_reads_as(text.to_uppercase(), "", &position);
        assert_reads_as(format!("```text\n{text}```\n"), "", &position);
    }
}

#[test]
fn columns_take_other_labels_or_none() {
    for position in openings() {
        for label in ["", ":", "N.", "N)", "cN:", "Col N:", "column N :", "Pile N:"] {
            let text = relabelled(&position.to_string(), |number| label.replace('N', number));
            assert_reads_as(text, "", &position);
        }
    }
}

#[test]
fn a_first_line_of_prose_is_the_title() {
    for position in openings() {
        for title in ["A hard deal", "Deal #7", "Tuesday: lost twice (phone)", "Game 12", "25.12.2026", "Deal1: hard"] {
            let text = format!("{title}\n\n{position}");
            assert_reads_as(&text, "", &position);
            assert_eq!(reading(&text, "").title.as_deref(), Some(title));
        }
    }
}

#[test]
fn a_title_loses_its_control_characters() {
    let text = format!("title: a\u{1B}[2Jb\u{202E}c\n{}", numbered("spider", "1"));
    assert_eq!(reading(text, "").title.as_deref(), Some("a [2Jb c"));
}

#[test]
fn a_game_is_named_as_in_a_sentence_or_by_the_flag() {
    for position in openings() {
        let (text, game) = (position.to_string(), position.game());
        assert_reads_as(text.replacen(game.name(), game.title(), 1), "", &position);
        assert_reads_as(text.split_once('\n').unwrap().1, game.name(), &position);
    }
}

#[test]
fn rules_come_from_the_file_and_from_flags() {
    let position = numbered("spider suits=2 deal-on-empty=yes", "1");
    let with = |rules: &str| position.to_string().replace("rules: suits=2 deal-on-empty=yes", rules);
    assert_reads_as(with("Rules: Deal_On_Empty = YES, suits=2"), "", &position);
    assert_reads_as(with("rule: suits=2\nrule: deal-on-empty=yes"), "", &position);
    assert_reads_as(with("rules: suits=2"), "suits=2 deal-on-empty=yes", &position);
}

#[test]
fn the_stock_may_run_over_several_lines() {
    let head = "game: spider\nrules: ranks=3 columns=2\n1: 3S\n2: AS\n";
    let position = format!("{head}stock: 2S AH 2H 3H").parse().unwrap();
    assert_reads_as(format!("{head}stock: 2S AH\nstock: 2H 3H"), "", &position);
    assert_reads_as(format!("{head}Talon: <2S> |AH\n  2H 3H"), "", &position);
}

#[test]
fn lines_below_calculations_stock_are_more_of_it_only_if_they_cannot_be_piles() {
    let position = numbered("calculation", "1");
    let cards: Vec<String> = position.stock().iter().map(ToString::to_string).collect();
    let broken_after = |count: usize| format!("stock: {}\n{}", cards[..count].join(" "), cards[count..].join(" "));
    assert_reads_as(broken_after(24), "calculation", &position);
    assert_refused(broken_after(44), "calculation", "it is not clear where these cards lie");
    assert_refused(
        "foundations: K K K 7\nstock: K 9\n5 A T 6 2 J",
        "calculation",
        "it is not clear where these cards lie",
    );
}

#[test]
fn runs_pictures_and_empty_columns_have_short_spellings() {
    let head = "game: spider\nrules: columns=2\n";
    let position = format!("{head}1: AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\n2:").parse().unwrap();
    for columns in ["1: AS KS..2S\n2: -", "🂡 🂮 🂭 🂫 TS..2S\nempty", ": ＡＳ KS..2S\n:"] {
        assert_reads_as(format!("{head}{columns}"), "", &position);
    }
}

#[test]
fn ranks_above_thirteen_are_numbers() {
    let position: Position = "game: spider\nrules: ranks=100 columns=2\n1: 99S..AS\n2: S100".parse().unwrap();
    assert!(position.to_string().contains(" 15S 14S KS QS "));
    assert_reads_as(position.to_string(), "", &position);
}

#[test]
fn an_opening_calculation_deal_needs_only_its_stock() {
    let position = numbered("calculation", "1");
    let text = position.to_string();
    let stock = text.lines().find(|line| line.starts_with("stock")).unwrap();
    assert_reads_as(stock, "calculation", &position);
    assert_eq!(notes(stock, "calculation"), ["there is no foundations line, so they are taken to show A 2 3 4"]);
}

#[test]
fn an_opening_with_no_face_down_marks_is_refused_unless_it_is_canonical_text() {
    for position in openings() {
        let (text, rule) = (position.to_string(), position.game().has_rule("face-up"));
        let unmarked = text.replace(['<', '>'], "");
        assert!(notes(&text, "").is_empty());
        if unmarked != text {
            // The last release wrote this, and so it must open.
            assert_eq!(reading(&unmarked, "").deal.to_string(), unmarked);
            assert!(notes(&unmarked, "")[0].starts_with("no card is marked face down"));
            let (typed, remedy) = (unmarked.to_lowercase(), if rule { "face-up=all" } else { "face-down=0" });
            assert_refused(&typed, "", &format!("if every card is face up, give the rule {remedy}"));
            assert!(notes(&typed, remedy).is_empty());
        }
    }
}

#[test]
fn version_1_is_still_read() {
    let read = reading(include_str!("../../data/deal-text-1.txt"), "");
    let expected = "game: spider\nrules: suits=2 deal-on-empty=yes discard=manual ranks=3 columns=3\n\
                    discarded: S S S H H H\nstock: ?? 2H\n1: ?? <3S> AS\n2: AH\n3:\n";
    assert_eq!((read.deal.to_string().as_str(), read.format), (expected, Format::DealText));
    assert_eq!(read.title.as_deref(), Some("An ending"));
}
