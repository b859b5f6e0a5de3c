//! Runs the `console` blocks of the README and the manual, and follows their links.
//!
//! A line that starts with `$ ` goes to the shell, and the lines after it are what it prints on both streams. There,
//! `...` stands for any lines and `[..]` for any text in a line. Each page runs in a folder with a copy of `deals/`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use snapbox::{Assert, IntoData};

use crate::examples::files_under;

fn pages() -> Vec<PathBuf> {
    let mut pages = files_under(Path::new("docs"));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(PathBuf::from("README.md"));
    pages
}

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
    let is_progress = |line: &str| line.starts_with("searching: ") || line.contains(" of ") && line.ends_with(" left");
    text.lines().filter(|line| !is_progress(line)).map(|line| format!("{}\n", line.trim_end())).collect()
}

/// `WINNABLE_PAGE` is the path of the one page to run, such as `docs/using/hints.md`.
#[test]
fn every_command_prints_what_the_page_shows() {
    let pages = env::var_os("WINNABLE_PAGE").map_or_else(pages, |page| vec![page.into()]);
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

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// Whether the page has a heading to which GitHub gives this anchor.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    prose(page).lines().filter(|line| line.starts_with('#')).any(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).eq(anchor.chars())
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        let text = prose(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').expect("a link is closed").0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || has_anchor(&target, anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
            count += 1;
        }
    }
    assert!(count > 0 && broken.is_empty(), "{}", broken.join("\n"));
}
