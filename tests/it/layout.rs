//! Imports point one way, and the command is a user of the library like any other.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Compiled here, the command can reach public items only.
#[path = "../../src/cli/mod.rs"]
mod cli;
const _: fn() -> ExitCode = cli::main;

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The Rust files of a module, given its path with no extension.
fn sources(module: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(module) else { return vec![module.with_extension("rs")] };
    let paths = entries.map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| if path.is_dir() { sources(&path) } else { vec![path] };
    paths.flat_map(within).filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

/// A file without its comments and its unit tests.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name after each `prefix`.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = code.split(prefix).skip(1).map(|rest| rest.trim_start_matches('{'));
    rests.map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

fn assert_layered(folder: &Path, declaring: &str, prefix: &str) {
    let text = fs::read_to_string(folder.join(declaring)).unwrap();
    let order: Vec<_> = text
        .lines()
        .filter_map(|line| {
            line.trim_start_matches("pub(crate) ").strip_prefix("mod ")?.strip_suffix(';')
        })
        .collect();
    assert!(order.len() >= 5);
    for (place, name) in order.iter().enumerate() {
        for path in sources(&folder.join(name)) {
            for used in names_after(&code(&path), prefix) {
                assert!(order[..=place].contains(&used), "{} uses {prefix}{used}", path.display());
            }
        }
    }
}

/// Visibility keeps a folder's insides to itself, but it cannot say that imports point one way.
#[test]
fn each_module_imports_only_from_those_declared_before_it() {
    assert_layered(&src(), "lib.rs", "crate::");
    assert_layered(&src().join("play"), "mod.rs", "crate::play::");
}
