//! Which sweep the rows in a folder belong to, and whether a run may go on from them.
//!
//! `NAME.partial.csv` grows row by row and becomes `NAME.csv` when it is whole. `NAME.resume.json`
//! says which sweep the rows belong to.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::folder::{BOM, another_folder};
use super::save_options::SaveOptions;
use crate::balance::sweep::SweepGrid;
use crate::balance::{Figure, Shard, Vary};
use crate::base::{Error, Result, message, option};
use crate::rules::{Changes, PRESETS};

const FORMAT: u64 = 1;

/// The files of one shard of a sweep.
pub(super) struct SweepFiles<'a> {
    grid: &'a SweepGrid,
    /// A hash of the rule file's text and of the changes to it.
    rules: u128,
    /// A preset's name and the changes to it, which outlast a rewording of its text.
    preset: Option<String>,
    /// `1-of-3`, unless the shard is the whole grid.
    pub shard: Option<String>,
    pub finished: String,
    pub partial: String,
    pub label: String,
    pub checks: String,
}

impl<'a> SweepFiles<'a> {
    pub fn new(grid: &'a SweepGrid, changes: &Changes) -> Self {
        let (Shard { number, of }, text) = (grid.shard, grid.file.text());
        let shard = (of > 1).then(|| format!("{number}-of-{of}"));
        let stem = shard.iter().fold("sweep".into(), |stem, shard| format!("{stem}-{shard}"));
        let [finished, partial, label] =
            ["csv", "partial.csv", "resume.json"].map(|ending| format!("{stem}.{ending}"));
        let rules = xxh3_128(
            format!("{text}\0{}\0{}", changes.spelled(), changes.spelled_dice()).as_bytes(),
        );
        let preset = PRESETS.iter().find(|(_, preset)| *preset == text);
        let preset = preset.map(|(name, _)| format!("{name} {}", grid.file.changes).trim().into());
        Self {
            grid,
            rules,
            preset,
            shard,
            finished,
            partial,
            label,
            checks: format!(".hotdice-{stem}.checks"),
        }
    }

    /// All but the rules that the rows depend on. Stored labels hold it, so its form cannot change.
    pub fn spelled(&self, Shard { number, of }: Shard) -> String {
        let solved = self
            .grid
            .figures
            .iter()
            .rfind(|figure| matches!(figure, Figure::ExpectedTurns | Figure::FirstPlayerWins));
        let game = match solved {
            Some(Figure::ExpectedTurns) => "full",
            Some(Figure::FirstPlayerWins) => "true",
            _ => "false",
        };
        let varied = self.grid.varied.iter().map(Vary::spelled).join(" ");
        let mut sweep = format!("{varied} game={game} shard={number}/{of}");
        sweep.extend(self.grid.simulated.iter().map(|games| format!(" {}", games.spelled())));
        sweep
    }

    /// What the label holds.
    pub fn identity(&self) -> Value {
        let (rules, sweep) = (format!("{:032x}", self.rules), self.spelled(self.grid.shard));
        json!({ "format": FORMAT, "rules": rules, "sweep": sweep, "preset": self.preset })
    }

    /// Whether a label is this sweep's. It is `None` if that cannot be told: one with no key
    /// `preset` knows a preset only by the hash of a text that may since have been reworded.
    fn is_labelled(&self, label: &Value) -> Option<bool> {
        let ours = self.identity();
        match (&self.preset, label.get("preset")) {
            _ if label["sweep"] != ours["sweep"] => Some(false),
            _ if label["rules"] == ours["rules"] => Some(true),
            (Some(preset), stored) => stored.map(|stored| stored == preset),
            (None, _) => Some(false),
        }
    }

    /// The label of a shard in the folder that would be joined with this one, but is of another
    /// sweep.
    pub fn foreign_shard(&self, folder: &Path) -> Option<PathBuf> {
        let (of, ours) = (self.grid.shard.of, self.identity());
        let ending = format!("-of-{of}.resume.json");
        let foreign = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let number = name.strip_prefix("sweep-")?.strip_suffix(&ending)?.parse().ok()?;
            let label = read_label(&entry.path()).ok()?;
            let is_alike = label["sweep"] == self.spelled(Shard { number, of })
                && label["rules"] == ours["rules"];
            (!is_alike).then(|| entry.path())
        };
        fs::read_dir(folder).ok()?.flatten().filter_map(foreign).min()
    }

    /// The rows to go on from. Those that would be lost or mixed up are refused.
    pub fn earlier_rows(&self, options: &SaveOptions) -> Result<Option<Earlier>> {
        let has_rows = |path: &PathBuf| {
            File::open(path).is_ok_and(|file| BufReader::new(file).lines().nth(1).is_some())
        };
        let paths = [&self.partial, &self.finished].map(|name| options.out.join(name));
        let Some(path) = paths.into_iter().find(has_rows) else { return Ok(None) };
        let is_finished = path.ends_with(&self.finished);
        if !options.resume && (is_finished || options.force) {
            return Ok(None);
        }
        let holds = |what| Error::input(format!("{} holds {what}", path.display()));
        let force = || message![", or start again with ", option("force")];
        let start_again = || message![another_folder(), force(), " and no ", option("resume")];
        let label =
            read_label(&options.out.join(&self.label)).map_err(|error| error.help(start_again()));
        match self.is_labelled(&label?) {
            // The folder then decides, as it does for any answer, whether it may be replaced.
            None | Some(false) if is_finished => Ok(None),
            Some(false) => Err(holds("rows of other rules or another sweep").help(start_again())),
            is_ours if options.resume => {
                Ok(Some(Earlier { path, is_finished, is_sure: is_ours.is_some() }))
            }
            _ => Err(holds("an unfinished sweep").help(message![
                "go on with ",
                option("resume"),
                force()
            ])),
        }
    }
}

/// The rows of an earlier run.
pub(super) struct Earlier {
    pub path: PathBuf,
    pub is_finished: bool,
    /// Whether they are known to be of the same rules.
    pub is_sure: bool,
}

impl Earlier {
    /// Copies them to a name that is free, which it gives.
    pub fn keep_a_copy(&self) -> Result<PathBuf> {
        let name = |number| self.path.with_extension(format!("earlier-{number}.csv"));
        let copy = name((1..u32::MAX).find(|number| !name(*number).exists()).unwrap_or(0));
        fs::copy(&self.path, &copy).map_err(|cause| Error::io("write", &copy, cause))?;
        Ok(copy)
    }
}

fn read_label(path: &Path) -> Result<Value> {
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
    let label: Value =
        serde_json::from_slice(bytes.strip_prefix(BOM).unwrap_or(&bytes)).unwrap_or_default();
    let is_hash = |text: &str| text.len() == 32 && u128::from_str_radix(text, 16).is_ok();
    let is_whole = label["rules"].as_str().is_some_and(is_hash) && label["sweep"].is_string();
    let problem = match label["format"].as_u64() {
        Some(FORMAT) if is_whole => return Ok(label),
        Some(format) if format > FORMAT => "was written by a newer hotdice",
        _ => "is damaged, so the rows beside it cannot be matched to a sweep",
    };
    Err(Error::input(format!("{} {problem}", path.display())))
}
