//! Imports point one way.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| if path.is_dir() { sources(&path) } else { vec![path] };
    paths.flat_map(within).filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

#[test]
fn each_folder_imports_only_from_those_declared_before_it() {
    let declared = include_str!("../../src/lib.rs").lines();
    let order: Vec<_> =
        declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders: Vec<_> =
        order.iter().enumerate().filter(|(_, name)| src.join(name).is_dir()).collect();
    assert_eq!(folders.len(), 10);
    for (place, name) in folders {
        for path in sources(&src.join(name)) {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(order[..=place].contains(&used), "{} uses crate::{used}", path.display());
            }
        }
    }
}
