//! Tables for people to read.

use std::fmt;

/// Rows of cells under a row of titles. It displays in aligned columns, each row on a line of its own.
///
/// ```
/// let rows = [["player", "won"], ["expert", "7"]].map(|row| row.map(str::to_owned).to_vec());
/// let sheet = winnable::batch::Sheet { rows: rows.to_vec(), labels: 1 };
/// assert_eq!(sheet.to_string(), "player  won\nexpert    7\n");
/// assert_eq!(sheet.to_markdown(), "| player | won |\n| :----- | --: |\n| expert |   7 |\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// The titles first.
    pub rows: Vec<Vec<String>>,
    /// So many columns on the left hold words, and are aligned to the left. The others hold figures.
    pub labels: usize,
}

impl Sheet {
    /// As a table in Markdown, in which the text of a label stays text.
    pub fn to_markdown(&self) -> String {
        let mut escaped = self.clone();
        for label in escaped.rows.iter_mut().flat_map(|row| row.iter_mut().take(self.labels)) {
            let escape = |c| "\\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c]);
            *label = label.chars().flat_map(escape).collect();
        }
        let mut rows = escaped.padded();
        let rule = |(column, title): (usize, &String)| {
            let dashes = "-".repeat(title.chars().count().max(2) - 1);
            if column < self.labels { format!(":{dashes}") } else { format!("{dashes}:") }
        };
        if let Some(titles) = rows.first() {
            rows.insert(1, titles.iter().enumerate().map(rule).collect());
        }
        rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
    }

    fn padded(&self) -> Vec<Vec<String>> {
        let mut rows = self.rows.clone();
        for column in 0..rows.iter().map(Vec::len).min().unwrap_or(0) {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
            for cell in rows.iter_mut().map(|row| &mut row[column]) {
                *cell = if column < self.labels { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
            }
        }
        rows
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.padded().iter().try_for_each(|row| writeln!(f, "{}", row.join("  ").trim_end()))
    }
}
