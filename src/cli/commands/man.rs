//! `winnable man`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::cli::Cli;
use crate::cli::exit::{Exit, Failure};
use crate::cli::system::terminal;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args;

const EXAMPLES: &str = "\
Examples:
  winnable man | man -l -
  winnable man > ~/.local/share/man/man1/winnable.1";

pub fn run(_: Args) -> Result<Exit, Failure> {
    terminal::print(write_page).map(|()| Exit::Done)
}

/// One page, with a section for each command.
fn write_page(out: &mut dyn Write) -> io::Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    write_section(out, "DESCRIPTION", &page)?;
    program.get_subcommands().try_for_each(|command| {
        write_section(out, &format!("WINNABLE {}", command.get_name().to_uppercase()), &Man::new(command.clone()))
    })
}

/// What would be the sections of a page become the paragraphs of one section.
fn write_section(out: &mut dyn Write, heading: &str, page: &Man) -> io::Result<()> {
    let mut roff = Vec::new();
    page.render_description_section(&mut roff)?;
    page.render_synopsis_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    page.render_extra_section(&mut roff)?;
    writeln!(out, ".SH \"{heading}\"")?;
    String::from_utf8_lossy(&roff).lines().try_for_each(|line| match line.strip_prefix(".SH ") {
        Some("DESCRIPTION" | "SYNOPSIS" | "OPTIONS" | "EXTRA") => writeln!(out, ".PP"),
        Some(group) => writeln!(out, ".SS {group}"),
        None => writeln!(out, "{line}"),
    })
}
