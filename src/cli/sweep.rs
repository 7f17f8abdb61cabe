//! `hotdice sweep`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;

use super::Console;
use super::journal::{self, Journal};
use super::options::{self, Changes, Printing, RULES_HELP, Saving};
use crate::balance::sweep::{Shard, Sweep, Vary};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::report::balance::sweep as report;
use crate::report::{Cell, Row, Table};
use crate::words::{counted, grouped, unknown};

const NEAREST_SHOWN: usize = 5;
/// Rows are written about this often, which is the most work that an interruption loses.
const BETWEEN_WRITES: Duration = Duration::from_millis(200);

/// Work out a grid of variants of the rules, a row each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice sweep greed --vary straight=1000..3000:250
  hotdice sweep farkle --vary straight=1000..3000:100 --vary three_pairs=500..2000:100 --out grid
  hotdice sweep pig --vary game.goal=20,50,100 --game
  hotdice sweep greed --vary three_pairs=0..3000:50 --target turn_points=500")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// A param or setting, and its values as A..B:STEP, as A,B,C or as both (repeats, to
    /// make a grid)
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    vary: Vec<Vary>,
    /// Also solve each variant's game, for first_player_wins
    #[arg(long)]
    game: bool,
    /// Print only the five variants nearest to a figure, nearest first
    #[arg(long, value_name = "FIGURE=VALUE", value_parser = target)]
    target: Option<(String, f64)>,
    /// Work out only share I of N; the shares' rows together are the whole
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,
    /// Go on from the rows that an interrupted run left in --out
    #[arg(long, requires = "out")]
    resume: bool,
    /// Solve a game even if it is past the limits on memory and work
    #[arg(long, requires = "game")]
    no_limit: bool,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

fn target(text: &str) -> Result<(String, f64)> {
    let (figure, value) = options::assignment(text)?;
    let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
    Ok((
        figure,
        value
            .ok_or_else(|| Error::input("expected a figure and a number, as in turn_points=500"))?,
    ))
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let file = self.changes.open(&self.rules)?;
        let (name, rules) = (file.name.clone(), self.changes.fingerprint(&file));
        let sweep = Sweep::new(file, self.vary.clone(), self.shard, self.game)?;
        let target = self
            .target
            .as_ref()
            .map(|(figure, value)| Ok((figure_column(&sweep, figure)?, *value)))
            .transpose()?;
        let charts = report::chart_stems(&sweep);
        let folder = self
            .saving
            .prepare(&[&journal::file_names(&sweep)[..], &chart_files(&charts)].concat())?;
        let mut journal = match &folder {
            Some(folder) => Journal::open(folder, &sweep, rules, self.resume, self.saving.force)?,
            None => Journal::temporary(&sweep)?,
        };
        if let Some(folder) = folder.as_ref().filter(|_| sweep.shard.of == 1) {
            // An earlier sweep's charts would pass for this one's.
            let stale = chart_files(&report::all_chart_stems());
            stale.iter().try_for_each(|name| folder.remove(name))?;
        }
        if self.resume {
            console.tell(format_args!(
                "note: {} of {} are done already",
                grouped(journal.rows),
                counted(sweep.len, "variant")
            ));
        }
        work(&sweep, !self.no_limit, &mut journal, console)?;

        let table = journal.table(console);
        if let Some(folder) = &folder {
            journal.finish(folder, &sweep)?;
            if let Some(label) = journal::foreign_shard(folder, &sweep, rules) {
                console.tell(format_args!(
                    "warning: {} is of other rules or another sweep; run that shard again before joining the rows",
                    label.display()
                ));
            }
            let drawn = report::charts(&sweep, &name, table.rows());
            journal.check_reads()?;
            charts
                .iter()
                .zip(drawn)
                .try_for_each(|(stem, chart)| options::save_chart(folder, stem, &chart))?;
            options::tell_saved(
                folder,
                if charts.is_empty() { "the rows" } else { "the rows and charts" },
                console,
            );
        }
        let failed = table.rows().filter(|row| row.last() != Some(&Cell::Empty)).count();
        if failed > 0 {
            console.tell(format_args!(
                "warning: {} of {} gave an error, which is in the row",
                grouped(failed),
                counted(sweep.len, "variant")
            ));
        }
        match target {
            Some((column, value)) => {
                self.printing.table(&nearest(&table, column, value), console)?
            }
            None => self.printing.table(&table, console)?,
        }
        journal.check_reads()
    }
}

fn chart_files(stems: &[String]) -> Vec<String> {
    options::file_names(&[], &stems.iter().map(String::as_str).collect_vec())
}

fn figure_column(sweep: &Sweep, figure: &str) -> Result<usize> {
    match report::figure_names(sweep).position(|name| name == figure) {
        Some(place) => Ok(sweep.varied.len() + place),
        None if figure == "first_player_wins" => {
            Err(Error::input("--target first_player_wins needs --game"))
        }
        None => Err(Error::input(unknown("figure", figure, report::figure_names(sweep)))),
    }
}

/// Works out the rows that the journal lacks, in batches that grow or shrink to take a set time.
fn work(
    sweep: &Sweep,
    limited: bool,
    journal: &mut Journal,
    progress: &dyn Progress,
) -> Result<()> {
    progress.begin("Sweeping", (sweep.len - journal.rows) as u64);
    let least = rayon::current_num_threads();
    let mut batch = least;
    while journal.rows < sweep.len {
        let (started, places) = (Instant::now(), journal.rows..sweep.len.min(journal.rows + batch));
        let rows = places
            .into_par_iter()
            .with_max_len(1)
            .map(|place| report::row(sweep, place, &sweep.run(place, limited)));
        journal.append(rows.inspect(|_| progress.advance(1)).collect())?;
        batch = if started.elapsed() < BETWEEN_WRITES { 2 * batch } else { batch / 2 }
            .clamp(least, 256 * least);
    }
    Ok(())
}

fn nearest(table: &Table, column: usize, wanted: f64) -> Table<'static> {
    let with_gap = table
        .rows()
        .enumerate()
        .filter_map(|(place, row)| Some((row[column].number()? - wanted, place, row)));
    let nearest = with_gap
        .k_smallest_by(NEAREST_SHOWN, |a, b| a.0.abs().total_cmp(&b.0.abs()).then(a.1.cmp(&b.1)));
    let rows =
        nearest.map(|(gap, _, row)| -> Row { row.into_iter().chain([gap.into()]).collect() });
    Table::new("nearest", &format!("{},off_target", table.columns.join(",")), rows)
}
