//! However a board is written, by rows or by columns, it is read as the same deal or refused.

use winnable::formats::{ReadOptions, read_deal};
use winnable::{Deal, DealId, Game, Position, Rules};
use winnable_core::random::Random;

const SEPARATORS: [&str; 7] = [" ", "   ", ",", ", ", ";", "\t", "\u{A0}"];
const INDENTS: [&str; 6] = ["", " ", "    ", "\t", " \t", ","];

/// What stands in a row for a column that has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Gap {
    Dash,
    /// An empty field, or as many blanks as a card takes.
    Blank,
    /// As `Blank`, but the row ends with its last card.
    Trimmed,
    /// The cards are closed up.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
struct Style {
    separator: &'static str,
    indent: &'static str,
    /// `None` is a line for each column.
    rows: Option<Gap>,
    /// With `rows:`, or with each column's number.
    is_labelled: bool,
    marks_face_down: bool,
}

impl Style {
    fn write(self, position: &Position) -> String {
        let columns = position.columns();
        let cell = |column: usize, depth: usize| {
            let card = columns[column].cards.get(depth)?;
            Some(if self.marks_face_down && depth < columns[column].face_down {
                format!("<{card}>")
            } else {
                card.to_string()
            })
        };
        let line = |label: String, cells: Vec<String>| format!("{label}{}{}", self.indent, cells.join(self.separator));
        let column = |column: usize| {
            let cells: Vec<String> = (0..).map_while(|depth| cell(column, depth)).collect();
            let label = if self.is_labelled { format!("{}:", column + 1) } else { String::new() };
            line(label, if cells.is_empty() { vec!["-".to_owned()] } else { cells })
        };
        let row = |gap: Gap, depth: usize| {
            let is_aligned = self.separator.trim_matches([' ', '\u{A0}']).is_empty() && gap != Gap::Nothing;
            let gap_cell = || match gap {
                _ if depth == 0 || gap == Gap::Dash => Some("-".to_owned()),
                Gap::Nothing => None,
                _ => Some(String::new()),
            };
            let cells = (0..columns.len()).filter_map(|column| cell(column, depth).or_else(gap_cell));
            let row = line(String::new(), cells.map(|it| if is_aligned { format!("{it:4}") } else { it }).collect());
            if gap == Gap::Trimmed { row.trim_end_matches([' ', ',', ';', '\t', '\u{A0}']).to_owned() } else { row }
        };
        let height = columns.iter().map(|column| column.cards.len()).max().unwrap_or(0);
        let lines: Vec<String> = match self.rows {
            None => (0..columns.len()).map(column).collect(),
            Some(gap) => self
                .is_labelled
                .then(|| "rows:".to_owned())
                .into_iter()
                .chain((0..height).map(|at| row(gap, at)))
                .collect(),
        };
        let text = position.to_string();
        format!("{}\n{}\n", text.split_once("\n1:").unwrap().0, lines.join("\n"))
    }
}

/// Each game in each numbering that has it, and small boards that are about as tall as they are wide.
fn openings(random: &mut Random) -> Vec<Position> {
    let small =
        ["scorpion ranks=4 columns=4", "simple-simon ranks=3 columns=3", "spider ranks=2 columns=3 face-down=0"];
    let small = small.into_iter().chain(["mrs-mop ranks=2 columns=4", "creepy-crawly ranks=7 columns=5 face-down=0"]);
    let rules = Game::ALL.iter().map(|&game| Rules::new(game)).chain(small.map(|rules| rules.parse().unwrap()));
    let names = ["1", "pysol:1", "kpat:1", "solvitaire:1"].map(|name| name.parse::<DealId>().unwrap());
    let pairs = rules.flat_map(|rules| names.map(|name| (rules, name)));
    pairs.filter_map(|(rules, name)| name.with_number(1 + random.below(30_000) as u128).deal(rules).ok()).collect()
}

fn styles(marks_face_down: bool) -> impl Iterator<Item = Style> {
    let shapes = [None, Some(Gap::Dash), Some(Gap::Blank), Some(Gap::Trimmed), Some(Gap::Nothing)];
    let spacings = SEPARATORS.into_iter().flat_map(|separator| INDENTS.map(|indent| (separator, indent)));
    spacings.flat_map(move |(separator, indent)| {
        let style = move |rows, is_labelled| Style { separator, indent, rows, is_labelled, marks_face_down };
        shapes.into_iter().flat_map(move |rows| [style(rows, false), style(rows, true)])
    })
}

/// Asserts that the board is not read as another deal, and that it is read if it leaves nothing to guess.
fn check(position: &Position, style: Style) {
    let text = style.write(position);
    match read_deal(text.as_bytes(), &ReadOptions::default()) {
        // Text just as it is printed is taken at its word, and this has no face-down cards.
        Ok(reading)
            if reading.deal.to_string().split_whitespace().eq(text.split_whitespace()) && !style.marks_face_down => {}
        Ok(reading) => assert_eq!(reading.deal, Deal::Known(position.clone()), "{style:?}\n{text}"),
        Err(error) => {
            let is_plain = style.is_labelled && style.marks_face_down && matches!(style.rows, None | Some(Gap::Dash));
            assert!(!is_plain, "{error}\n{text}");
        }
    }
}

#[test]
fn an_opening_is_read_as_the_same_deal_or_refused() {
    for position in openings(&mut Random::new(1)) {
        // Only the opening of a full-size game is known to have face-down cards that are not marked.
        let styles = styles(true).chain(styles(false).filter(|_| position.rules().ranks() == 13));
        styles
            .filter(|it| it.rows.is_none() || !position.rules().has_waste_piles())
            .for_each(|it| check(&position, it));
    }
}

#[test]
fn a_game_in_progress_is_read_as_the_same_deal_or_refused() {
    let all: Vec<Style> = styles(true).collect();
    for mut random in winnable_testing::decks(2).map(Random::new) {
        for mut position in openings(&mut random) {
            for _ in 0..40 {
                let moves = position.legal_moves();
                let Some(&next) = moves.get(random.below(moves.len())) else { break };
                position.play(next).unwrap();
                if position.columns().iter().any(|column| !column.cards.is_empty()) {
                    (0..6).for_each(|_| check(&position, all[random.below(all.len())]));
                }
            }
        }
    }
}
