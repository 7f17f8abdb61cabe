//! Writes the files that follow from the library's options, results, rule file and presets, and
//! fails if one of them is stale. To bring them up to date:
//!
//! ```sh
//! UPDATE_GENERATED=1 cargo test --test generated
//! ```

mod flags;
mod keyword_types;
mod python;
mod records;
mod reference;
mod review;
mod schemas;
mod typescript;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

/// The first line of each file, as a comment.
const NOTICE: &str =
    "Generated: do not edit. Run `UPDATE_GENERATED=1 cargo test --test generated`.";

/// The width of a line for ruff and for prettier.
const WIDTH: usize = 100;

/// A path from the root of the repository, and the text that belongs there.
type File = (String, String);

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Breaks text at its spaces. The first line starts with `first`, and the others with `rest`.
fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(rest)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

fn files() -> Vec<File> {
    let (questions, records) = (flags::questions(), records::records());
    let template = fs::read_to_string(root().join(python::TEMPLATE)).unwrap();
    let sources = [
        ("bindings/python/hotdice/_questions.py", python::questions(&template, &questions)),
        ("bindings/python/hotdice/results.py", python::results(&records)),
        ("bindings/web/js/options.ts", typescript::options(&questions)),
        ("bindings/web/js/results.ts", typescript::results(&records)),
        ("docs/options.md", reference::page(&questions)),
        ("src/balance/review/presets.json", review::presets()),
    ];
    sources.into_iter().map(|(path, text)| (path.into(), text)).chain(schemas::files()).collect()
}

#[test]
fn no_generated_file_is_stale() {
    let mut stale = Vec::new();
    for (name, text) in files() {
        let path = root().join(&name);
        if fs::read_to_string(&path).is_ok_and(|found| found == text) {
            continue;
        }
        if env::var_os("UPDATE_GENERATED").is_some() {
            fs::write(path, text).unwrap();
        } else {
            stale.push(name);
        }
    }
    assert!(stale.is_empty(), "{stale:#?} are stale. {NOTICE}");
}

#[test]
fn each_question_has_a_schema_and_no_other_is_published() {
    let questions = flags::questions().into_iter().map(|question| question.name);
    let others = schemas::parts_of_a_match().into_iter().map(|(name, _)| name).chain(["rule-file"]);
    let expected = questions.chain(others.map(String::from));
    let expected: BTreeSet<_> = expected.map(|name| format!("docs/schemas/{name}.json")).collect();
    let written: BTreeSet<_> = schemas::files().into_iter().map(|(path, _)| path).collect();
    assert_eq!(written, expected);
    for entry in fs::read_dir(root().join("docs/schemas")).unwrap() {
        let path = format!("docs/schemas/{}", entry.unwrap().file_name().display());
        assert!(written.contains(&path), "nothing generates {path}");
    }
}
