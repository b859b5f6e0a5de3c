//! Boards that were copied from the screen row by row.

use winnable::{Game, Position};

use super::{assert_reads_as, assert_refused, numbered, openings, reading};

const BOARD: &str = include_str!("../../data/typed/board-by-rows.txt");

/// Each row's cells, with `gap` for a column that has ended.
fn cells(position: &Position, marks: bool, gap: &str) -> Vec<Vec<String>> {
    let columns = position.columns();
    let depths = 0..columns.iter().map(|column| column.cards.len()).max().unwrap().max(1);
    let row = |depth: usize| {
        let cell = |column: &winnable::Column| match column.cards.get(depth) {
            Some(card) if marks && depth < column.face_down => format!("<{card}>"),
            Some(card) => card.to_string(),
            None if depth == 0 => "-".to_owned(),
            None => gap.to_owned(),
        };
        columns.iter().map(cell).collect()
    };
    depths.map(row).collect()
}

fn head(position: &Position) -> String {
    position.to_string().split_once("\n1:").unwrap().0.to_owned() + "\n"
}

fn joined(rows: Vec<Vec<String>>, separator: &str) -> String {
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

fn with_a_gap_shown() -> String {
    BOARD.replace("7c,5d,\n", "7c,5d,-\n")
}

fn boards() -> impl Iterator<Item = Position> {
    openings().filter(|position| position.game() != Game::Calculation)
}

#[test]
fn an_opening_by_rows_is_told_by_its_shape_with_a_note() {
    let board = with_a_gap_shown();
    assert_reads_as(&board, "spider", &numbered("spider", "11"));
    assert_reads_as(board.replace("\n5s", "\n\n\n\n5s"), "spider", &numbered("spider", "11"));
    let notes = reading(&board, "spider").notes;
    assert!(notes[0].to_string().contains("rows of Spider's opening"), "{notes:?}");
    for position in boards() {
        let text = head(&position) + &joined(cells(&position, true, "-"), " ");
        assert_reads_as(&text, "", &position);
        assert!(reading(&text, "").notes[0].to_string().contains("taken as the rows"), "{text}");
    }
}

#[test]
fn a_short_row_lies_on_the_face_down_cards_and_is_otherwise_never_placed_by_a_guess() {
    assert_refused(BOARD, "spider", "line 6: it is not clear which columns these cards lie on");
    for position in [numbered("spider", "1"), numbered("spider", "pysol:1"), numbered("spiderette", "1")] {
        let closed_up = |marks| joined(cells(&position, marks, ""), " ").replace("  ", " ").replace("  ", " ");
        assert_reads_as(head(&position) + &closed_up(true), "", &position);
        let unmarked = format!("{}rows:\n{}", head(&position), closed_up(false));
        match position.game() {
            Game::Spider => assert_refused(unmarked, "", "write - for each"),
            _ => assert_reads_as(unmarked, "", &position),
        }
    }
}

#[test]
fn an_indent_that_all_rows_share_moves_no_card() {
    let text = include_str!("../../data/typed/tab-indented-rows.txt");
    for indent in ["\t", "    ", "\t\t", " \t ", ""] {
        assert_reads_as(text.replace('\t', indent), "", &numbered("spider", "pysol:1"));
    }
    assert_refused(
        text.replace("8H             JC             QS             3S", "8H\t\tJC\t\tQS\t\t3S"),
        "",
        "not clear",
    );
}

#[test]
fn a_square_board_must_say_which_way_it_runs() {
    let text = include_str!("../../data/typed/scorpion-rows.txt");
    assert_refused(text, "", "line 3: these lines could be the columns, or the rows across the screen; put \"rows:\"");
    assert_reads_as(text.replace("scorpion\n", "scorpion\nrows:\n"), "", &numbered("scorpion", "1"));
    assert_refused("game: simple-simon\nranks: 2\ncolumns: 2\n2S AH\n2H AS", "", "could be the columns, or the rows");
}

#[test]
fn a_dash_that_cannot_be_a_gap_is_an_unseen_card() {
    let text = include_str!("../../data/typed/dashes-for-face-down.txt");
    let deal = reading(text, "").deal;
    assert!(deal.to_string().contains("\n1: ?? ?? ?? ?? ?? 8H\n2: ?? ?? ?? ?? TH\n"), "{deal}");
    assert_eq!(reading(text.replace("--", "- "), "").deal, deal);
    assert_eq!(reading(deal.to_string().replace("??", "--"), "").deal, deal);
}

#[test]
fn under_a_heading_an_opening_needs_no_marks() {
    for (position, heading) in boards().zip(["rows:", "By rows", "layout: rows"].iter().cycle()) {
        let text = format!("{}{heading}\n{}", head(&position), joined(cells(&position, false, "-"), " "));
        assert_reads_as(text, "", &position);
    }
    assert_reads_as(format!("rows:\n{}", with_a_gap_shown()), "spider", &numbered("spider", "11"));
    let pysol = numbered("spider", "pysol:1");
    assert_reads_as(head(&pysol) + &joined(cells(&pysol, false, "-"), " "), "", &pysol);
}

#[test]
fn a_game_in_progress_is_read_or_refused_however_its_gaps_are_shown() {
    let mut read = [0; 6];
    for mut position in boards() {
        for turn in 0..40 {
            let with = |gap| cells(&position, true, gap);
            let padded = with("").iter().map(|row| row.iter().map(|cell| format!("{cell:^6}")).collect()).collect();
            let labelled =
                (1..).zip(joined(with("."), " ").lines()).map(|(n, row)| format!("row {n}: {row}\n")).collect();
            let closed_up = with("").into_iter().map(|row| row.into_iter().filter(|cell| !cell.is_empty()).collect());
            let boards: [String; 5] =
                [joined(with("-"), " "), labelled, joined(with(""), ","), joined(with(""), "\t"), joined(padded, "")];
            for (count, board) in read.iter_mut().zip(boards) {
                let text = format!("{}rows:\n{board}", head(&position));
                match winnable::formats::read_deal(text.as_bytes(), &Default::default()) {
                    Ok(_) => assert_reads_as(&text, "", &position),
                    Err(_) => {
                        assert_refused(&text, "", "write - for each");
                        continue;
                    }
                }
                *count += 1;
            }
            let text = format!("{}rows:\n{}", head(&position), joined(closed_up.collect(), " "));
            if turn == 39 && position.game() == Game::Spider {
                assert_refused(text, "", "it is not clear which columns these cards lie on");
            }
            read[5] += 1;
            let moves = position.legal_moves();
            let Some(&next) = moves.get(turn * 7 % moves.len().max(1)) else { break };
            position.play(next).unwrap();
        }
    }
    assert!(read[0] == read[5] && read[1] == read[5] && read.iter().all(|count| count * 10 > read[5] * 9), "{read:?}");
}

#[test]
fn lines_that_could_be_rows_or_columns_are_refused() {
    let unmarked = |position: Position| head(&position) + &joined(cells(&position, false, ""), " ");
    assert_refused(unmarked(numbered("spiderette", "1")), "", "put \"rows:\" above them");
    assert_refused(BOARD, "spider columns=7", "the shape of the rows of Spider's opening");
    assert_refused(unmarked(numbered("scorpion", "1")), "", "could be the columns, or the rows");
}

#[test]
fn a_line_that_could_be_the_stock_or_its_dealt_cards_is_refused() {
    let mut position = numbered("creepy-crawly", "7");
    position.play(winnable::Move::DEAL).unwrap();
    let rows = joined(cells(&position, true, ""), " ");
    assert_refused(&rows, "creepy-crawly", "put \"rows:\" above them");
    assert_refused(format!("rows:\n{rows}"), "creepy-crawly", "or start the line with \"stock:\"");
    assert_reads_as(format!("rows:\n{} - - - -", rows.trim_end()), "creepy-crawly", &position);
}

#[test]
fn columns_above_a_stock_with_no_label_are_not_taken_for_rows() {
    for position in boards().filter(|position| !position.stock().is_empty()) {
        let text = position.to_string();
        let mut lines: Vec<&str> = text.lines().skip(1).map(|line| line.split_once(':').unwrap().1).collect();
        lines.rotate_left(1);
        assert_reads_as(lines.join("\n"), position.game().name(), &position);
    }
}

#[test]
fn no_message_offers_a_rule_for_the_number_of_columns() {
    let numbered_rows: String = (1..).zip(BOARD.lines()).map(|(number, row)| format!("{number}: {row}\n")).collect();
    for board in [BOARD.replacen("9c,ad,", "9c,", 1), numbered_rows] {
        let error = winnable::formats::read_deal(board.as_bytes(), &super::options("spider")).unwrap_err();
        assert!(error.to_string().contains("\"rows:\"") && !error.to_string().contains("columns="), "{error}");
    }
}

#[test]
fn a_row_that_does_not_fit_is_named() {
    let head = "game: spider\nrules: ranks=3 columns=3\nrows:\n";
    assert_refused(format!("{head}AS 2S\n3S"), "", "line 4: the first row has 2 places where the rules have 3");
    assert_refused(format!("{head}AS - 2S\n- 3S -"), "", "line 5: column 2 has a card here, but none in the row above");
    assert_refused(format!("{head}AS 2S 3S\nAH 2H 3H AC"), "", "line 5: this row is wider than the 3 columns");
    assert_refused(
        format!("{head}AS 2S 3S\nAH <2H> 3H"),
        "",
        "line 5: in column 2, a face-down or unseen card lies on",
    );
    assert_refused(head.replace("rows:", "oops\nrows:\nAS 2S 3S"), "", "line 3: \"oops\": not a card");
    assert_refused(format!("{head}| AS | 2S | 3S |"), "", "line 4: \"|\": in a row, write a card");
    assert_refused(head, "", "there are no rows");
}
