//! The files in `deals/`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run::{run, run_with_input};

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn every_example_loads_and_has_the_verdict_in_its_name() {
    let mut files = files_under(Path::new("deals"));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
    assert!(files.len() >= 12);
    for file in files {
        let (name, path) = (file.file_name().unwrap().to_string_lossy(), file.display());
        assert!(fs::read_to_string(&file).unwrap().contains('#'), "{path} has no comment");
        run(&format!("deal {path}")).exits(0);
        let solve = || run(&format!("solve {path} --json --threads 1"));
        match name.split(['-', '.']).next() {
            Some("won") => run_with_input(&format!("verify {path} -"), solve().exits(0).stdout).exits(0),
            Some("lost") => solve().exits(1),
            Some("unseen") => solve().exits(3),
            _ => continue,
        };
    }
}
