//! Imports point one way, and the command is a user of the library like any other.

use std::collections::{BTreeMap, BTreeSet};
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
    let order: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(order.len() >= 5);
    for (place, name) in order.iter().enumerate() {
        for path in sources(&folder.join(name)) {
            for used in names_after(&code(&path), prefix) {
                assert!(order[..=place].contains(&used), "{} uses {prefix}{used}", path.display());
            }
        }
    }
}

#[test]
fn each_module_imports_only_from_those_declared_before_it() {
    assert_layered(&src(), "lib.rs", "crate::");
    assert_layered(&src().join("play"), "mod.rs", "crate::play::");
}

#[test]
fn no_files_of_a_folder_import_each_other_by_name_in_a_circle() {
    let mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for path in sources(&src()).into_iter().filter(|path| !path.ends_with("mod.rs")) {
        let code = code(&path);
        let siblings =
            names_after(&code, "super::").map(|name| path.with_file_name(format!("{name}.rs")));
        imports.insert(path.clone(), siblings.filter(|it| it.exists()).collect());
    }
    // Files that import none of those left are taken away. What then remains is on a circle.
    loop {
        let is_leaf =
            |(_, used): &(_, &BTreeSet<PathBuf>)| used.iter().all(|it| !imports.contains_key(it));
        let Some(leaf) = imports.iter().find(is_leaf).map(|(path, _)| path.clone()) else { break };
        imports.remove(&leaf);
    }
    assert!(imports.is_empty(), "{imports:#?}");
}

#[test]
fn only_the_command_names_a_flag() {
    for path in sources(&src()).into_iter().filter(|path| !path.starts_with(src().join("cli"))) {
        // A style sheet's custom property looks like one.
        let code = code(&path).replace("--exact:", "");
        let flag = names_after(&code, "--").find(|it| it.starts_with(char::is_lowercase));
        assert_eq!(flag, None, "{}", path.display());
    }
}
