//! `hotdice compare`

use std::path::PathBuf;

use itertools::Itertools;

use super::Console;
use super::cache::Solving;
use super::options::{self, Changes, Printing};
use super::saving::{self, Saving};
use crate::balance::compare::Contender;
use crate::error::{Error, Result};
use crate::limits;
use crate::report::balance::compare::{CHARTS, CompareReport, TABLES};
use crate::rules::Rules;
use crate::words::printable;

/// Set rule sets side by side, and list the rolls that they score differently
#[derive(clap::Args)]
#[command(after_help = "\
Rules that are given alone, or twice, are compared with themselves under --set.
Otherwise --set changes them all.

Examples:
  hotdice compare farkle farkle-flat zilch
  hotdice compare greed --set straight=2500 --game --out straights")]
pub(super) struct Args {
    /// Rule files, or presets' names
    #[arg(required = true)]
    rules: Vec<PathBuf>,
    /// Also solve each game, for the first player's edge and the length
    #[arg(long)]
    game: bool,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let sets = self.load(console)?;
        if !self.game {
            options::note_unsolved_game(self.changes.set.iter().map(|(name, _)| name), console);
        }
        let folder = self.saving.prepare(&saving::names_with_page(&TABLES, &CHARTS), console)?;
        self.solving.with(console, |effort| {
            let contenders = sets
                .iter()
                .map(|(label, rules)| Contender::new(label.clone(), rules, self.game, effort));
            let contenders: Vec<_> = contenders.try_collect()?;
            let is_before_and_after = sets.len() == 2 && self.rules.iter().all_equal();
            let changes = if is_before_and_after { &self.changes.set[..] } else { &[] };
            let report = CompareReport::new(&contenders, changes);
            if let Some(folder) = folder {
                saving::tables_and_charts(&folder, &report.tables(), &report.charts())?;
                saving::page(&folder, &report.page(), console)?;
            }
            self.printing.answer(&report.answer(), console)
        })
    }

    /// Each rule set, under a label that no other has.
    fn load(&self, console: &Console) -> Result<Vec<(String, Rules)>> {
        limits::RULE_SETS.check(self.rules.len())?;
        let settings = self.changes.settings();
        if self.rules.len() == 1 && settings.is_empty() {
            return Err(Error::input("there is nothing to compare with")
                .help("name more rules, or a change with --set"));
        }
        let paths = self.rules.iter().cycle().take(self.rules.len().max(2)).collect_vec();
        let with_itself = !paths.iter().all_unique();
        let mut sets: Vec<(String, Rules)> = Vec::new();
        for (place, path) in paths.iter().enumerate() {
            let is_changed = !with_itself || paths[..place].contains(path);
            let changes = if is_changed { self.changes.clone() } else { self.changes.dice_only() };
            let suffix = if with_itself && is_changed { settings.as_str() } else { "" };
            let mut label = printable(format!("{} {suffix}", path.display()).trim());
            if ["n", "dice"].contains(&label.as_str())
                || sets.iter().any(|(other, _)| *other == label)
            {
                label += &format!(" ({})", place + 1);
            }
            let rules = changes
                .load(path, console)
                .map_err(|error| error.help(format_args!("this is about {}", path.display())))?;
            sets.push((label, rules));
        }
        Ok(sets)
    }
}
