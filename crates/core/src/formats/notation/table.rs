//! Moves as a spreadsheet saves them: a row for each, with or without a heading that names `from`, `to` and `count`.

const DELIMITERS: [char; 3] = [',', ';', '\t'];

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(DELIMITERS).map(|cell| cell.trim().trim_matches('"').trim())
}

/// Which cell of a row holds what. Any others are the user's own.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    from: usize,
    to: usize,
    count: Option<usize>,
}

impl Heading {
    pub(super) fn of(line: &str) -> Option<Heading> {
        let find = |name: &str| cells(line).position(|cell| cell.eq_ignore_ascii_case(name));
        Some(Heading { from: find("from")?, to: find("to")?, count: find("count") })
    }

    /// That of a row of two or three numbers. One whose cell is empty, or shows an error such as `#N/A`, counts too:
    /// it would otherwise pass for another move, or for a comment.
    pub(super) fn implied_by(line: &str) -> Option<Heading> {
        let is_error = |cell: &str| {
            cell.starts_with('#') && cell.len() > 1 && !cell.contains(|c: char| c == ' ' || c.is_lowercase())
        };
        let row: Vec<&str> = cells(line.split(" #").next()?.trim_end_matches([',', ';', '\t', ' '])).take(4).collect();
        let numbers = row.iter().filter(|cell| whole(cell).parse::<u32>().is_ok()).count();
        let others = row.iter().filter(|cell| cell.is_empty() || is_error(cell)).count();
        (numbers >= 2 && numbers + others == row.len() && row.len() <= 3).then_some(Heading {
            from: 0,
            to: 1,
            count: Some(2),
        })
    }

    /// A row's move in words, or what is wrong with it. `None` if the line is no row, or is one that says `deal`.
    pub(super) fn words(self, line: &str) -> Option<Result<String, String>> {
        let row: Vec<&str> = cells(line.trim_start_matches(' ')).collect();
        let is_other = |cell: &&str| cell.is_empty() || cell.eq_ignore_ascii_case("deal");
        if row.len() < 2 || row.iter().all(is_other) || line.trim_start().starts_with("# ") {
            return None;
        }
        let cell = |at: usize| row.get(at).map_or("", |cell| whole(cell.split(" #").next().unwrap_or_default()));
        let (from, to, count) = (cell(self.from), cell(self.to), self.count.map_or("", cell));
        Some(match [from, to, count].map(|cell| cell.starts_with('#')) {
            [false, false, false] if !from.is_empty() && !to.is_empty() => {
                Ok(format!("{from} to {to} {count} {}", if count.is_empty() { "" } else { "cards" }))
            }
            _ => Err("a cell of this row is empty, or holds an error".to_owned()),
        })
    }
}

/// `5` for `5.0`.
fn whole(cell: &str) -> &str {
    cell.strip_suffix(".0").unwrap_or(cell)
}
