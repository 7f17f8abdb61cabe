//! `hotdice sweep`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use hotdice::{RuleFile, SweepOptions};

use super::options::{Changes, Printing, RULES_HELP};
use super::saving::Saving;
use super::solving::limits;
use super::{Console, Result};

/// On a terminal, rows wait no longer than this for those that they are aligned with.
const PATIENCE: Duration = Duration::from_secs(1);

/// Work out a grid of variants of the rules, a row each
#[derive(clap::Args)]
// The library refuses these options of simulated games.
#[command(mut_arg("even_seats", |flag| flag.hide(true)))]
#[command(mut_arg("show", |flag| flag.hide(true)))]
#[command(after_help = "\
Examples:
  hotdice sweep greed --vary straight=1000..3000:250
  hotdice sweep farkle --vary straight=1000..3000:100 --vary three_pairs=500..2000:100 --out grid
  hotdice sweep pig --vary game.goal=20,50,100 --game --full
  hotdice sweep pig --vary players=2..8 --games 20000
  hotdice sweep pig --vary game.goal=50..150:10 --players 4 --target rounds_mean=8
  hotdice sweep yahtzee --vary card.bonus.from=55..70:5
  hotdice sweep greed --vary three_pairs=0..3000:50 --target turn_points=500")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    options: SweepOptions,
    /// Go on from the rows that an interrupted run left in --out
    #[arg(long, requires = "out")]
    resume: bool,
    /// Solve a game or a card even if it is past the limits on memory and work
    #[arg(long)]
    no_limit: bool,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let file = RuleFile::open(&self.rules)?;
        let options = self.options.changes(self.changes);
        let saving = self.saving.options(console).map(|saving| saving.resume(self.resume));
        let context = console.context.clone().limits(limits(self.no_limit));
        if saving.is_none() {
            let patience = io::stdout().is_terminal().then_some(PATIENCE);
            return self.printing.stream(console, |format, out| {
                hotdice::sweep_into(&file, &options, format, patience, out, &context)
            });
        }
        let result = hotdice::sweep_on_disk(&file, &options, saving.as_ref(), &context)?;
        self.printing.print(&result, console)
    }
}
