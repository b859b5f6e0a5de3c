//! Tables for a terminal.

use std::fmt;

use super::tables::{KEY, align};
use crate::batch::compare::Comparison;

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading())?;
        for mut table in self.tables(str::to_owned) {
            align(&mut table);
            table.iter().try_for_each(|row| writeln!(f, "{}", row.join("  ")))?;
            writeln!(f)?;
        }
        f.write_str(KEY)
    }
}
