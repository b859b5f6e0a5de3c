//! Imports run one way, and what judges a verdict depends on nothing that found it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::examples::files_under;

/// Each part of `src/`, with the others that it may import. A file belongs to the first part that holds it.
const LAYERS: &[(&str, &[&str])] = &[
    ("random", &[]),
    ("odds", &[]),
    ("model/plain", &["model"]),
    ("model", &["random"]),
    ("proof/check", &["model"]),
    ("search", &[]),
    ("reductions", &["model"]),
    ("formats", &["random", "model", "reductions"]),
    ("engines", &["random", "odds", "model", "search"]),
    ("solve", &["random", "model", "search", "engines"]),
    ("proof", &["random", "model", "search", "engines", "solve"]),
    ("explain", &["model", "search", "engines", "solve", "proof"]),
    ("players", &["random", "odds", "model", "engines", "solve"]),
    ("hint", &["random", "model", "search", "solve", "explain", "players"]),
    ("batch", &["random", "model", "search", "formats", "solve", "proof", "explain", "players"]),
];

/// Each file of the library, as its module's path and its code, without tests and comments.
fn modules() -> Vec<(PathBuf, String)> {
    let module = |file: PathBuf| {
        let path = file.strip_prefix("src").unwrap().with_extension("");
        let is_left_out =
            path.iter().any(|name| ["tests", "testing", "cli", "main", "lib"].iter().any(|&it| name == it));
        let source = (!is_left_out && file.extension()? == "rs").then(|| fs::read_to_string(&file).unwrap())?;
        let lines = source.split("#[cfg(test)]\nmod tests {").next()?.lines();
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        Some((if path.ends_with("mod") { path.parent()?.to_owned() } else { path }, code))
    };
    files_under(Path::new("src")).into_iter().filter_map(module).collect()
}

/// What a module names by a path from `crate` or `super`, as far as that path runs before any brace.
fn imports(module: &Path, code: &str) -> Vec<PathBuf> {
    let code = code.replace("pub(in crate::", "");
    let paths = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    let resolve = |path: &str| {
        path.split("::").fold(module.to_owned(), |at, name| match name {
            "crate" => PathBuf::new(),
            "super" => at.parent().unwrap().to_owned(),
            _ => at.join(name),
        })
    };
    paths.filter(|path| path.starts_with("crate::") || path.starts_with("super::")).map(resolve).collect()
}

fn forbidden_imports(module: &Path, code: &str) -> Vec<PathBuf> {
    let layer = LAYERS.iter().find(|(part, _)| module.starts_with(part));
    let (part, allowed) = layer.unwrap_or_else(|| panic!("{} is in no layer", module.display()));
    let is_allowed = |path: &PathBuf| allowed.iter().chain([part]).any(|other| path.starts_with(other));
    imports(module, code).into_iter().filter(|path| !is_allowed(path)).collect()
}

#[test]
fn every_module_imports_only_from_the_layers_below_it() {
    let modules = modules();
    let faults = modules.iter().map(|(module, code)| (module, forbidden_imports(module, code)));
    assert_eq!(faults.filter(|(_, paths)| !paths.is_empty()).collect::<Vec<_>>(), []);
    assert!(modules.iter().any(|(module, _)| module == Path::new("proof/check")));
}

#[test]
fn the_plain_rules_and_the_checker_reach_nothing_but_the_model_by_any_route() {
    for (module, code) in [
        ("model/plain/tableau", "use crate::search::dfs;"),
        ("model/plain", "let won = super::super::engines::play();"),
        ("proof/check", "use super::prove;"),
        ("proof/check/piles", "use crate::{solve, Position};"),
        ("proof/check/piles", "use super::super::{prove};"),
    ] {
        assert_eq!(forbidden_imports(Path::new(module), code).len(), 1, "{module}: {code}");
    }
}

/// These compile for WebAssembly, and then fail when they are called.
#[test]
fn the_core_uses_neither_files_nor_the_standard_clock() {
    for (module, code) in modules().into_iter().filter(|(module, _)| !module.starts_with("batch")) {
        let uses_clock = |line: &str| line.contains("std::time::") && line.contains("Instant");
        assert!(!code.lines().any(uses_clock), "{} must use web_time::Instant", module.display());
        assert!(!code.contains("std::fs"), "{} uses files", module.display());
    }
}

/// The command is a crate of its own, so it can reach only what is public.
#[test]
fn nothing_public_is_hidden_from_the_documentation_but_the_tuners_door() {
    let root = fs::read_to_string("src/lib.rs").unwrap().replace("#[doc(hidden)]\npub mod tuning", "");
    for (module, code) in modules().into_iter().chain([("lib".into(), root)]) {
        assert!(!code.contains("doc(hidden)"), "{} has a hidden item", module.display());
    }
}
