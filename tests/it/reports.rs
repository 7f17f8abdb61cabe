//! The committed reports are what `analyze` writes today.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use crate::support::{Sandbox, files_in};

/// Only CSV, SVG and the ledger are committed. Git may have changed their line ends.
fn committed_kinds(folder: &Path) -> BTreeMap<String, String> {
    let files = if folder.exists() { files_in(folder) } else { BTreeMap::new() };
    let files = files.into_iter().filter(|(it, _)| !it.ends_with(".png") && !it.ends_with(".html"));
    files.map(|(name, it)| (name, String::from_utf8_lossy(&it).replace("\r\n", "\n"))).collect()
}

fn assert_fresh(rules: &str) {
    let (sandbox, folder) = (Sandbox::new(), format!("reports/{rules}"));
    sandbox.stdout(&format!("analyze {rules}"));
    let fresh = committed_kinds(&sandbox.path(&folder));
    let committed = committed_kinds(&Path::new(env!("CARGO_MANIFEST_DIR")).join(&folder));
    assert!(!fresh.is_empty());
    let problem = |name| match (fresh.get(name), committed.get(name)) {
        (_, None) => Some(format!("{name} is missing")),
        (None, _) => Some(format!("{name} is no longer written, so delete it")),
        (new, old) => (new != old).then(|| format!("{name} differs")),
    };
    let problems = fresh.keys().chain(committed.keys()).unique().filter_map(problem).join("; ");
    assert!(
        problems.is_empty(),
        "{folder} is stale: {problems}.\nRefresh it with `cargo run --release -- analyze {rules}`"
    );
}

#[test]
fn greed_is_fresh() {
    assert_fresh("greed");
}

#[test]
fn greed_straight_is_fresh() {
    assert_fresh("greed-straight");
}

#[test]
fn cul_de_chouette_is_fresh() {
    assert_fresh("cul-de-chouette");
}
