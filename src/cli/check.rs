//! `hotdice check`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use hotdice::{CheckOptions, Question, ResultsLayout, Scorer};

use super::options::{Changes, Printing, RULES_HELP};
use super::program::{seconds, watch_signals};
use super::saving::Saving;
use super::{Console, Failure, Result};

/// After `--` these go to the scorer, but were more likely meant for `check`.
const OWN_FLAGS: [&str; 8] =
    ["--out", "--keep", "--combo", "--boxes", "--format", "--set", "--dice", "--timeout"];

/// Check a scorer against the optimum, and say what is wrong with it
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("scorer").required(true).args(["results", "command", "stray"]))]
#[command(override_usage = "hotdice check [OPTIONS] <RULES> (--results <FILE> | -- <COMMAND>...)")]
#[command(after_help = "\
A scorer is a program around your function. In Python, adapter.py is:
  import sys
  answers, sys.stdout = sys.stdout, sys.stderr
  from my_game import score
  for line in sys.stdin:
      print(score([int(die) for die in line.split()]), file=answers)

Examples:
  hotdice check farkle -- python3 adapter.py
  hotdice check kcd --keep -- node score.js {}
  hotdice check greed-koans --results cases.csv
  hotdice check yacht --combo \"full house\" -- ./scorer
  hotdice check yahtzee --boxes -- python3 boxes.py

Exit status: 0 right on every roll, 1 differences, 2 refused or failed.")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// Taken only to say where it should have gone.
    #[arg(hide = true)]
    stray: Vec<OsString>,
    /// The scorer. It reads a roll a line and prints a number a line; with {} among its
    /// arguments, it is run once a roll with the dice there
    #[arg(last = true, conflicts_with_all = layout_flags())]
    command: Vec<OsString>,
    /// Check scores in a table: CSV, Markdown, Gherkin, JSON, xlsx and the like (- for standard
    /// input)
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    #[command(flatten)]
    options: CheckOptions,
    /// Check every combination alone. Each line is its name, a tab and a roll, unless the scorer
    /// takes the name as the argument {box}
    #[arg(long, conflicts_with = "results")]
    boxes: bool,
    /// Give up when the scorer neither reads nor answers for so many seconds
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    layout: ResultsLayout,
}

fn layout_flags() -> Vec<clap::Id> {
    let flags = <ResultsLayout as clap::Args>::augment_args(clap::Command::new("layout"));
    flags.get_arguments().map(|flag| flag.get_id().clone()).collect()
}

impl Args {
    pub fn run(self, console: &Console) -> Result<u8> {
        self.check_words(console)?;
        let rules = self.changes.load(&self.rules, console)?;
        let folder = self.saving.prepare(Question::Check, &[&rules], console)?;
        if self.results.as_ref().is_some_and(|path| path.as_os_str() == "-") {
            console.await_input();
        }
        let scorer = match self.command.split_first() {
            Some((program, arguments)) => {
                watch_signals()?;
                let command = if self.boxes { Scorer::command_by_box } else { Scorer::command };
                command(program, arguments, self.timeout)
            }
            None => Scorer::results(self.results.unwrap_or_default(), self.layout),
        };
        let verdict = hotdice::check(&rules, scorer, &self.options, &console.context)?;
        folder.save(&verdict, console)?;
        self.printing.print(&verdict, console)?;
        Ok(u8::from(!verdict.is_right()))
    }

    /// Catches words on the wrong side of `--`.
    fn check_words(&self, console: &Console) -> Result<()> {
        if let Some(stray) = self.stray.first() {
            return Err(Failure(format!(
                "`{}` needs a flag before it\n\
                 help: put -- before a command to run, or --results before a file of scores",
                stray.to_string_lossy().replace(char::is_control, "?")
            )));
        }
        if let Some(flag) =
            OWN_FLAGS.iter().find(|flag| self.command.iter().any(|word| word == *flag))
        {
            console.note(&format!("{flag} comes after --, so it goes to the scorer"));
        }
        Ok(())
    }
}
