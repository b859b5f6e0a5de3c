//! What `rate --sweep` and `merge --by-rules` show alike.

use std::path::Path;

use winnable::batch::Sweep;

use crate::cli::exit::Failure;
use crate::cli::system::{outputs, terminal};

/// Prints the table, unless there has been JSON in its place, and writes the plot.
pub fn report(sweep: &Sweep, is_json: bool, plot: Option<&Path>) -> Result<(), Failure> {
    if !is_json {
        terminal::print(|out| writeln!(out, "{sweep}"))?;
    }
    plot.map_or(Ok(()), |plot| outputs::write_plot(plot, &sweep.to_svg()))
}
