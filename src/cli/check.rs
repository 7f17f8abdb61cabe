//! `hotdice check`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use super::Console;
use super::layout::ResultsLayout;
use super::options::{Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::check::categories::{Record, judge_by_category, keep_only};
use crate::check::command::{Scorer, stop_children_on_signals};
use crate::check::questions::{distinct_rolls, orderings};
use crate::check::results::Results;
use crate::check::{Sample, judge};
use crate::dice::{Face, Roll};
use crate::error::{Error, Result};
use crate::files::text;
use crate::limits;
use crate::report;
use crate::rules::Rules;

const OWN_FLAGS: [&str; 7] =
    ["--out", "--keep", "--combo", "--format", "--set", "--dice", "--timeout"];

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

Exit status: 0 right on every roll, 1 differences, 2 refused or failed.")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// Taken only to say where it should have gone.
    #[arg(hide = true)]
    stray: Vec<OsString>,
    /// The scorer. It reads a roll a line and prints a number a line; with {} among its
    /// arguments, it is run once a roll with the dice there
    #[arg(last = true, conflicts_with_all = ResultsLayout::IDS)]
    command: Vec<OsString>,
    /// Check scores in a table: CSV, Markdown, Gherkin, JSON, xlsx and the like (- for standard
    /// input)
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Check the scores of keeps: every die must score, or the answer is 0
    #[arg(long)]
    keep: bool,
    /// Score each roll in this combination alone
    #[arg(long, value_name = "NAME")]
    combo: Option<String>,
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
    layout: ResultsLayout,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|seconds| *seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| Error::input("expected a number of seconds above 0"))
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
        let combo = self.combo.as_ref().map(|name| rules.find_combo(name)).transpose()?;
        let mut checked = combo.map_or_else(|| Ok(rules.clone()), |combo| rules.in_combo(combo))?;
        if let Some(combo) = combo {
            checked.file.name += &format!(", in \"{}\" alone", rules.combo_name(combo));
        }
        let rolls = distinct_rolls(&checked)?;
        let folder =
            self.saving.prepare(&saving::names(&[report::check::DIFFERENCES], &[]), console)?;
        let verdict = match self.command.split_first() {
            Some((program, arguments)) => {
                let scorer = Scorer { program, arguments, timeout: self.timeout };
                let samples = ask(&scorer, &checked, &rolls, console)?;
                judge(&checked, &rolls, samples, self.keep, console)?
            }
            None => {
                let answers = self.read(&rules, combo, console)?;
                judge_by_category(&checked, &rolls, answers, self.keep, console)?
            }
        };
        let answer = report::check::answer(&verdict);
        if let Some(folder) = folder {
            saving::table(&folder, &answer.csv)?;
            saving::tell(&folder, "the differences", console);
        }
        self.printing.answer(&answer, console)?;
        Ok(ExitCode::from(u8::from(!verdict.is_right())))
    }

    fn read(&self, rules: &Rules, combo: Option<usize>, console: &Console) -> Result<Vec<Record>> {
        let (path, limit) =
            (self.results.as_deref().unwrap_or(Path::new("-")), limits::RESULTS_BYTES);
        let name = if path == "-" { Path::new("standard input") } else { path };
        let bytes = if path == "-" {
            text::read_stream(std::io::stdin(), name, limit)
        } else {
            text::read(path, limit)
        }?;
        let found =
            Results { rules, decimal: self.layout.decimal }.read(&bytes, &self.layout.layout());
        let (mut rows, mut notes) = found.map_err(|error| error.at(name.display()))?;
        notes.extend(combo.and_then(|combo| keep_only(combo, &mut rows)));
        notes.iter().for_each(|note| console.note(note));
        if rows.is_empty() {
            return Err(Error::input("no row is left to check").at(name.display()));
        }
        // The rolls that stretch the rules furthest are tried first, so that a refusal
        // names its row.
        for size in [Roll::len, |dice: &Roll| dice.count(Face::WILD)] {
            if let Some((row, (sample, _))) =
                rows.iter().rev().max_by_key(|(_, it)| size(&it.0.dice))
            {
                let fitted = rules.fitted_to(&sample.dice).and_then(|rules| rules.space());
                fitted.map_err(|error| error.at(format_args!("{}: row {row}", name.display())))?;
            }
        }
        Ok(rows.into_iter().map(|(_, answer)| answer).collect())
    }
}

fn ask(scorer: &Scorer, rules: &Rules, rolls: &[Roll], console: &Console) -> Result<Vec<Sample>> {
    stop_children_on_signals()
        .map_err(|cause| Error::input(format!("cannot watch for Ctrl-C: {cause}")))?;
    let lines = if scorer.runs_once_a_roll() { rolls.into() } else { orderings(rules, rolls) };
    let scores = scorer.ask(&lines, console)?;
    Ok(lines.into_iter().zip(scores).map(|(dice, score)| Sample { dice, score }).collect())
}
