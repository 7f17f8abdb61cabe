//! `hotdice check`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::Console;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::check::command::{Scorer, stop_children};
use crate::check::questions::{distinct_rolls, orderings};
use crate::check::results::{Layout, read_results};
use crate::check::{Sample, judge};
use crate::dice::{Face, Roll};
use crate::error::{Error, Result};
use crate::files::number::DecimalMark;
use crate::report;
use crate::rules::Rules;

const OWN_FLAGS: [&str; 6] = ["--out", "--keep", "--format", "--set", "--dice", "--timeout"];

/// Check a scorer against the optimum, and say what is wrong with it
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("scorer").required(true).args(["results", "command", "stray"]))]
#[command(override_usage = "hotdice check [OPTIONS] <RULES> (--results <FILE> | -- <COMMAND>...)")]
#[command(after_help = "\
A scorer is a program around your function. In Python, adapter.py is:
  import sys
  from my_game import score
  for line in sys.stdin:
      print(score([int(die) for die in line.split()]))

Examples:
  hotdice check farkle -- python3 adapter.py
  hotdice check kcd --keep -- node score.js {}
  hotdice check greed-koans --results cases.csv

Exit status: 0 right on every roll, 1 differences, 2 refused or failed.")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// Taken only to say where it should have gone.
    #[arg(hide = true)]
    stray: Vec<OsString>,
    /// The scorer. It reads a roll a line and prints a number a line; with {} among its
    /// arguments, it is run once a roll with the dice there
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Check scores in a CSV, TSV, JSON or JSON Lines file (- for standard input)
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Check the scores of keeps: every die must score, or the answer is 0
    #[arg(long)]
    keep: bool,
    /// Give up when the scorer neither reads nor answers for so long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    layout: LayoutArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Where a results file is ambiguous")]
struct LayoutArgs {
    /// The column of the dice, by name or place from 1 (repeat it for a column a die)
    #[arg(long, value_name = "COLUMN", conflicts_with = "command")]
    dice_column: Vec<String>,
    /// The column of the score, by name or place from 1
    #[arg(long, value_name = "COLUMN", conflicts_with = "command")]
    score_column: Option<String>,
    /// What parts the columns: one character, or `tab`
    #[arg(long, value_name = "CHAR", value_parser = delimiter, conflicts_with = "command")]
    delimiter: Option<u8>,
    /// The mark before decimals
    #[arg(long, value_name = "MARK", conflicts_with = "command")]
    decimal: Option<DecimalMark>,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|seconds| *seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| Error::input("expected a number of seconds above 0"))
}

fn delimiter(text: &str) -> Result<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        [byte] if !b"\"\n\r".contains(byte) => Ok(*byte),
        _ => Err(Error::input("expected one character such as ; or the word tab")),
    }
}

impl Args {
    pub fn run(self, console: &Console) -> Result<ExitCode> {
        if let Some(stray) = self.stray.first() {
            let error = Error::input(format!("`{}` needs a flag before it", stray.display()));
            return Err(
                error.help("put -- before a command to run, or --results before a file of scores")
            );
        }
        if let Some(flag) =
            self.command.iter().find(|word| OWN_FLAGS.iter().any(|flag| word == flag))
        {
            console
                .note(format_args!("{} comes after --, so it goes to the scorer", flag.display()));
        }
        let rules = self.changes.load(&self.rules, console)?;
        let rolls = distinct_rolls(&rules)?;
        let folder = self.saving.prepare(&saving::names(&[report::check::DIFFERENCES], &[]))?;
        let samples = match self.command.split_first() {
            Some((program, arguments)) => {
                ask(&Scorer { program, arguments, timeout: self.timeout }, &rules, &rolls, console)?
            }
            None => self.read(&rules, console)?,
        };
        let verdict = judge(&rules, &rolls, samples, self.keep, console)?;
        let answer = report::check::answer(&verdict);
        if let Some(folder) = folder {
            saving::table(&folder, &answer.csv)?;
            saving::tell(&folder, "the differences", console);
        }
        self.printing.answer(&answer, console)?;
        Ok(ExitCode::from(u8::from(!verdict.is_right())))
    }

    fn read(&self, rules: &Rules, console: &Console) -> Result<Vec<Sample>> {
        let path = self.results.clone().unwrap_or_default();
        let LayoutArgs { dice_column, score_column, delimiter, decimal } = &self.layout;
        let layout = Layout {
            delimiter: *delimiter,
            dice_columns: dice_column.clone(),
            score_column: score_column.clone(),
            decimal: *decimal,
        };
        let results = read_results(&path, &layout, rules.hand.sides)?;
        results.notes.iter().for_each(|note| console.note(note));
        // The rolls that stretch the rules furthest are tried first, so that a refusal
        // names its row.
        for size in [Roll::len, |dice: &Roll| dice.count(Face::WILD)] {
            if let Some((row, sample)) =
                results.samples.iter().rev().max_by_key(|(_, it)| size(&it.dice))
            {
                let fitted = rules.fitted_to(&sample.dice).and_then(|rules| rules.space());
                fitted.map_err(|error| error.at(format_args!("{}: row {row}", path.display())))?;
            }
        }
        Ok(results.samples.into_iter().map(|(_, sample)| sample).collect())
    }
}

fn ask(scorer: &Scorer, rules: &Rules, rolls: &[Roll], console: &Console) -> Result<Vec<Sample>> {
    // The scorer has a process group of its own, which the terminal's Ctrl-C does not reach.
    let interrupted = || {
        let _stopped = stop_children();
        std::process::exit(130);
    };
    ctrlc::set_handler(interrupted)
        .map_err(|cause| Error::input(format!("cannot watch for Ctrl-C: {cause}")))?;
    let lines = if scorer.runs_once_a_roll() { rolls.into() } else { orderings(rules, rolls) };
    let scores = scorer.ask(&lines, console)?;
    Ok(lines.into_iter().zip(scores).map(|(dice, score)| Sample { dice, score }).collect())
}
