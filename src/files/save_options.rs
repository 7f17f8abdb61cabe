//! Where results are saved, and what they answer.

use std::fmt::Display;
use std::path::PathBuf;

use derive_setters::Setters;
use itertools::Itertools;

use super::ledger::path_from;
use crate::rules::RuleFile;

/// Options that change no figure, or that are part of the rules.
const NO_BEARING: &str = "rules set dice name out force resume bom format threads no_limit no_cache \
                          timeout skip_rows read_rows delimiter decimal category";

/// Options that may name a file.
const FILES: [&str; 4] = ["inventory", "hand", "versus", "results"];

/// Where and how results are saved.
///
/// A folder replaces a file only with the answer to the same question. [`Self::rules`] and
/// [`Self::option`] tell it what a [`Question`](crate::Question) does not.
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct SaveOptions {
    /// The folder.
    #[setters(into)]
    pub(super) out: PathBuf,
    /// Replaces files that were edited, that answer another question or that hotdice did not write.
    pub(super) force: bool,
    /// Opens each CSV file with a byte order mark, which Excel needs to read it as UTF-8.
    pub(super) bom: bool,
    /// Goes on from the rows that an interrupted sweep left in the folder.
    pub(super) resume: bool,
    #[setters(skip)]
    pub(super) rules: Vec<RuleFile>,
    #[setters(skip)]
    options: Vec<(String, String)>,
}

impl SaveOptions {
    /// Saves to this folder, which is made if need be.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        let (rules, options) = Default::default();
        Self { out: out.into(), force: false, bom: false, resume: false, rules, options }
    }

    /// The rules that are asked about, as [`Rules`](crate::Rules) or as [`RuleFile`]s.
    pub fn rules(self, rules: impl IntoIterator<Item = impl AsRef<RuleFile>>) -> Self {
        Self { rules: rules.into_iter().map(|file| file.as_ref().clone()).collect(), ..self }
    }

    /// An option that the question is asked with, by its [`keyword`](crate::keyword).
    pub fn option(mut self, name: &str, value: impl Display) -> Self {
        let bears = !NO_BEARING.split_whitespace().contains(&name) && !name.ends_with("_column");
        self.options.extend(bears.then(|| (name.into(), value.to_string())));
        self
    }

    /// "full, target=500". The folder must exist.
    pub(super) fn spelled(&self) -> String {
        let spell = |(name, value): &(String, String)| {
            let path = path_from(&self.out, value).filter(|_| FILES.contains(&name.as_str()));
            let value = path.as_ref().unwrap_or(value);
            if value == "true" { name.clone() } else { format!("{name}={value}") }
        };
        self.options.iter().sorted_by_key(|(name, _)| name).map(spell).join(", ")
    }
}
