//! Runs the `console` blocks of the README and the manual.
//!
//! A line that starts with `$ ` goes to the shell, and the lines after it are what it prints on both streams. There,
//! `...` stands for any lines and `[..]` for any text in a line. Each page runs in a folder with a copy of `deals/`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use snapbox::{Assert, IntoData};

use crate::examples::files_under;

/// Each command of a page, with its output.
fn transcripts(page: &str) -> Vec<(String, String)> {
    let (mut found, mut is_inside) = (Vec::<(String, String)>::new(), false);
    for line in page.lines() {
        match (line.strip_prefix("$ "), found.last_mut()) {
            _ if line.starts_with("```") => is_inside = line == "```console",
            _ if !is_inside => {}
            (Some(command), _) => found.push((command.to_owned(), String::new())),
            (None, Some((command, _))) if command.ends_with(['\\', '|']) => *command += &format!("\n{line}"),
            (None, last) => last.expect("a block starts with a command").1 += &format!("{line}\n"),
        }
    }
    found
}

fn output_of(command: &str, folder: &Path) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_winnable")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .env("PATH", format!("{}:{}", program.display(), env::var("PATH").unwrap()))
        .env("NO_COLOR", "1")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output();
    // A slow machine adds lines of progress.
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    text.lines().filter(|line| !line.starts_with("searching: ")).map(|line| format!("{}\n", line.trim_end())).collect()
}

/// `WINNABLE_PAGE` names the one page to run.
#[test]
fn every_command_prints_what_the_page_shows() {
    let mut pages = files_under(Path::new("docs"));
    pages.push(PathBuf::from("README.md"));
    pages.retain(|page| page.exists() && page.extension().is_some_and(|extension| extension == "md"));
    let pages = env::var_os("WINNABLE_PAGE").map_or(pages, |page| vec![page.into()]);
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages {
        let folder = tempfile::tempdir().unwrap();
        assert!(Command::new("cp").args(["-R", "deals"]).arg(folder.path()).status().unwrap().success());
        for (command, expected) in transcripts(&fs::read_to_string(&page).unwrap()) {
            let (actual, expected) = (output_of(&command, folder.path()).into_data(), expected.into_data());
            let compared = Assert::new().normalize_paths(false).try_eq(None, actual, expected);
            failures.extend(compared.err().map(|difference| format!("{}: $ {command}\n{difference}", page.display())));
            count += 1;
        }
    }
    assert!(count > 0 && failures.is_empty(), "{}", failures.join("\n"));
}
