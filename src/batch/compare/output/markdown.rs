//! Tables in Markdown.

use super::tables::{KEY, align};
use crate::batch::compare::Comparison;

impl Comparison {
    /// The comparison as Markdown: a table for nodes, and one for time.
    pub fn to_markdown(&self) -> String {
        let mut markdown = format!("{}\n\n", self.heading());
        for mut table in self.tables(escaped) {
            align(&mut table);
            let dashes = |title: &String| "-".repeat(title.chars().count() - 1);
            let mut rule: Vec<_> = table[0].iter().map(|title| dashes(title) + ":").collect();
            rule[0] = format!(":{}", dashes(&table[0][0]));
            table.insert(1, rule);
            markdown.extend(table.iter().map(|row| format!("| {} |\n", row.join(" | "))));
            markdown.push('\n');
        }
        markdown + KEY + "\n"
    }
}

fn escaped(name: &str) -> String {
    name.chars().flat_map(|c| "\\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
