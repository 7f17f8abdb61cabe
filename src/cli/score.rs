//! `hotdice score`

use std::path::PathBuf;

use super::Console;
use super::options::{Changes, Engines, Printing, RULES_HELP};
use crate::error::{Error, Result};
use crate::report::roll::RollReport;
use crate::rules::Rules;
use crate::words::unknown;

/// Find the best partition of one roll, beside each engine's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice score greed-straight 1 2 3 4 5 6
  hotdice score farkle 111155 --all
  hotdice score kcd w 2 3 4 5 --keep
  hotdice score yacht 3,3,3,5,5 --combo \"full house\"")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice, as 1 1 5, 1,1,5, [1, 1, 5] or 115; w is wild
    #[arg(value_name = "DICE", required = true, allow_negative_numbers = true)]
    roll: Vec<String>,
    /// List every partition
    #[arg(long)]
    all: bool,
    /// Score the dice as a keep: all of them must score
    #[arg(long)]
    keep: bool,
    /// Score with this combination only
    #[arg(long, value_name = "NAME")]
    combo: Option<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    printing: Printing,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let roll = rules.roll(&self.roll.join(" "))?;
        let mut rules = rules.fitted_to(&roll)?.into_owned();
        if let Some(name) = &self.combo {
            let chosen = find_combo(&rules, name)?;
            rules = rules.only(|combo| combo == chosen);
            rules.file.bust = format!("no {}", rules.combo_name(chosen));
        }
        let report = RollReport { rules: &rules, roll, as_keep: self.keep };
        self.printing.answer(&report.answer(&self.engines.of(&rules), self.all)?, console)
    }
}

/// Finds a name as written or, failing that, in any case and with `_` or `-` for a space.
fn find_combo(rules: &Rules, typed: &str) -> Result<usize> {
    let names = || rules.combos().iter().map(|combo| combo.name.value.as_str());
    let loose = |name: &str| name.to_lowercase().replace(['_', '-'], " ");
    let found = names().position(|name| name == typed);
    let found = found.or_else(|| names().position(|name| loose(name) == loose(typed)));
    found.ok_or_else(|| Error::input(unknown("combination", typed, names())))
}
