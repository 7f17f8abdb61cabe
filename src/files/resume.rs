//! Which sweep the rows in a folder belong to, and whether a run may go on from them.
//!
//! `NAME.partial.csv` grows row by row and becomes `NAME.csv` when it is whole. `NAME.resume.json`
//! says which sweep the rows belong to.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::first_wording::first_wording;
use super::folder::{BOM, Folder, SaveOptions, another_folder};
use crate::balance::sweep::SweepGrid;
use crate::balance::{Figure, Shard, Vary};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::Changes;

const FORMAT: u64 = 1;

/// The files of one shard of a sweep.
pub(super) struct SweepFiles<'a> {
    grid: &'a SweepGrid,
    /// A hash of the rule file's text and of the changes to it.
    rules: u128,
    /// `1-of-3`, unless the shard is the whole grid.
    pub shard: Option<String>,
    pub finished: String,
    pub partial: String,
    pub label: String,
}

impl<'a> SweepFiles<'a> {
    pub fn new(grid: &'a SweepGrid, changes: &Changes) -> Self {
        let Shard { number, of } = grid.shard;
        let shard = (of > 1).then(|| format!("{number}-of-{of}"));
        let stem = shard.iter().fold("sweep".into(), |stem, shard| format!("{stem}-{shard}"));
        let [finished, partial, label] =
            ["csv", "partial.csv", "resume.json"].map(|it| format!("{stem}.{it}"));
        let least = changes.min_dice.map(|least| format!("{least}.."));
        let dice = least.into_iter().chain(changes.dice.map(|most| most.to_string())).join("");
        let rules = format!("{}\0{}\0{dice}", first_wording(grid.file.text()), changes.spelled());
        Self { grid, rules: xxh3_128(rules.as_bytes()), shard, finished, partial, label }
    }

    /// All that the rows of a shard depend on. Stored labels hold it, so its form cannot change.
    fn identity(&self, Shard { number, of }: Shard) -> Value {
        let solved = self.grid.figures.iter().rfind(|it| !matches!(it, Figure::Simulated(_)));
        let game = match solved {
            Some(Figure::ExpectedTurns) => "full",
            Some(Figure::FirstPlayerWins) => "true",
            _ => "false",
        };
        let varied = self.grid.varied.iter().map(Vary::spelled).join(" ");
        let mut sweep = format!("{varied} game={game} shard={number}/{of}");
        sweep.extend(self.grid.simulated.iter().map(|it| format!(" {}", it.spelled())));
        json!({ "format": FORMAT, "rules": format!("{:032x}", self.rules), "sweep": sweep })
    }

    /// Whether the rows in a folder are those of this sweep.
    pub fn is_in(&self, folder: &Path) -> bool {
        read_label(&folder.join(&self.label)).is_ok_and(|it| it == self.identity(self.grid.shard))
    }

    /// The label of a shard in the folder that would be joined with this one, but is of another
    /// sweep.
    pub fn foreign_shard(&self, folder: &Folder) -> Option<PathBuf> {
        let of = self.grid.shard.of;
        let ending = format!("-of-{of}.resume.json");
        let foreign = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let number = name.strip_prefix("sweep-")?.strip_suffix(&ending)?.parse().ok()?;
            (read_label(&entry.path()).ok()? != self.identity(Shard { number, of }))
                .then(|| entry.path())
        };
        fs::read_dir(folder.path()).ok()?.flatten().filter_map(foreign).min()
    }

    /// Opens and locks the partial file. It holds the earlier rows if the run goes on from them.
    pub fn open(&self, folder: &Folder, options: &SaveOptions) -> Result<File> {
        let (earlier, path) =
            (self.earlier_rows(folder, options)?, folder.path().join(&self.partial));
        folder.claim(&self.partial)?;
        let failed = |cause| Error::io("write", &path, &cause);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let mut file = file.map_err(failed)?;
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::input(format!("another run is writing {}", path.display())));
        }
        match earlier {
            Some(earlier) if earlier == path => {}
            Some(finished) => {
                file.set_len(0).map_err(failed)?;
                File::open(finished)
                    .and_then(|mut rows| io::copy(&mut rows, &mut file))
                    .map_err(failed)?;
            }
            None => {
                // The old rows go before the label changes, so that no crash can leave them
                // under it.
                file.set_len(0).map_err(failed)?;
                folder.remove(&self.finished)?;
                folder.write(&self.label, |out| {
                    writeln!(out, "{:#}", self.identity(self.grid.shard))
                })?;
            }
        }
        Ok(file)
    }

    /// The file of rows to go on from. Rows that would be lost or mixed up are refused.
    fn earlier_rows(&self, folder: &Folder, options: &SaveOptions) -> Result<Option<PathBuf>> {
        let has_rows = |path: &PathBuf| {
            File::open(path).is_ok_and(|file| BufReader::new(file).lines().nth(1).is_some())
        };
        let paths = [&self.partial, &self.finished].map(|name| folder.path().join(name));
        let Some(earlier) = paths.into_iter().find(has_rows) else { return Ok(None) };
        let holds = |what| Error::input(format!("{} holds {what}", earlier.display()));
        let force = || message![", or start again with ", option("force")];
        if options.resume {
            let start_again = || message![another_folder(), force(), " and no ", option("resume")];
            let stored = read_label(&folder.path().join(&self.label))
                .map_err(|it| it.help(start_again()))?;
            return match stored == self.identity(self.grid.shard) {
                true => Ok(Some(earlier)),
                false => Err(holds("rows of other rules or another sweep").help(start_again())),
            };
        }
        match earlier.ends_with(&self.partial) && !options.force {
            true => Err(holds("an unfinished sweep").help(message![
                "go on with ",
                option("resume"),
                force()
            ])),
            false => Ok(None),
        }
    }
}

fn read_label(path: &Path) -> Result<Value> {
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, &cause))?;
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
