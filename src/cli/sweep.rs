//! `hotdice sweep`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Console;
use super::journal::{self, Journal};
use super::options::{self, Changes, Printing, RULES_HELP};
use super::saving::{self, Saving};
use crate::balance::grid::{Shard, Vary};
use crate::balance::sweep::{Depth, Sweep};
use crate::error::{Error, Result};
use crate::files::folder::{Access, Folder};
use crate::progress::Progress;
use crate::report::balance::sweep::{self as report, Target};
use crate::words::{counted, grouped};

/// Rows are written about this often, which is the most work that an interruption loses.
const BETWEEN_WRITES: Duration = Duration::from_millis(200);

/// Work out a grid of variants of the rules, a row each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice sweep greed --vary straight=1000..3000:250
  hotdice sweep farkle --vary straight=1000..3000:100 --vary three_pairs=500..2000:100 --out grid
  hotdice sweep pig --vary game.goal=20,50,100 --game --full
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
    /// With --game, also find its length, as expected_turns
    #[arg(long, requires = "game")]
    full: bool,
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
        let rules = self.changes.fingerprint(&file);
        let depth = match (self.game, self.full) {
            (false, _) => Depth::Turn,
            (true, false) => Depth::Game,
            (true, true) => Depth::Length,
        };
        let sweep = Sweep::new(file, self.vary.clone(), self.shard, depth)?;
        if !self.game {
            options::note_unsolved_game(self.vary.iter().map(|it| &it.name), console);
        }
        let target =
            self.target.as_ref().map(|(figure, value)| Target::new(&sweep, figure, *value));
        let target = target.transpose()?;
        // Shards share a folder, and none of them has the whole grid to draw.
        let is_whole = sweep.shard.of == 1;
        let mut files = journal::file_names(&sweep).to_vec();
        if is_whole {
            files.extend(saving::names_with_page(&[], &report::chart_stems(&sweep)));
        }
        let shard = (!is_whole).then(|| format!("{}-of-{}", sweep.shard.number, sweep.shard.of));
        let access = Access { shard, ..self.saving.access(console) };
        let folder = self.saving.out.as_ref().map(|out| Folder::prepare(out, &files, access));
        let folder = folder.transpose()?;
        let mut journal = match &folder {
            Some(folder) => Journal::open(folder, &sweep, rules, self.resume, self.saving.force)?,
            None => Journal::temporary(&sweep)?,
        };
        if let Some(folder) = folder.as_ref().filter(|_| is_whole) {
            // An earlier sweep's charts and page would pass for this one's.
            let stale = saving::names_with_page(&[], &report::all_chart_stems());
            stale.iter().try_for_each(|name| folder.remove(name))?;
        }
        if self.resume {
            let (done, all) = (grouped(journal.rows), counted(sweep.len, "variant"));
            console.note(format_args!("{done} of {all} are done already"));
        }
        work(&sweep, !self.no_limit, &mut journal, console)?;

        let table = journal.table(console);
        if let Some(folder) = &folder {
            journal.finish(folder, &sweep)?;
            if let Some(label) = journal::foreign_shard(folder, &sweep, rules) {
                console.warn(format_args!(
                    "{} is of other rules or another sweep; run that shard again before \
                     joining the rows",
                    label.display()
                ));
            }
            if is_whole {
                let charts = report::charts(&sweep, table.rows());
                journal.check_reads()?;
                saving::tables_and_charts(folder, &[], &charts)?;
                saving::page(folder, &report::page(&sweep, &table, charts, target), console)?;
            } else {
                saving::tell(folder, "the rows", console);
            }
        }
        if let Some(failures) = report::failures(&sweep, &table) {
            console.warn(failures);
        }
        if let Some(ties) = target.map(|it| it.ties(&table)).filter(|ties| *ties > 1) {
            console.note(format_args!("{} are equally near the target", counted(ties, "variant")));
        }
        let nearest = target.map(|target| target.nearest(&table));
        self.printing.table(nearest.as_ref().unwrap_or(&table), console)?;
        journal.check_reads()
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
