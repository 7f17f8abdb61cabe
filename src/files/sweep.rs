//! A sweep whose variants go to disk as they finish.

use std::time::Instant;

use super::first_wording::uncorrected;
use super::folder::{Folder, SaveOptions};
use super::journal::Journal;
use super::resume::SweepFiles;
use crate::balance::sweep::{Store, SweepGrid, fill};
use crate::balance::{SweepOptions, SweepResult};
use crate::context::Context;
use crate::error::Result;
use crate::message::{message, option};
use crate::report::Report;
use crate::report::balance::sweep::{charted, every_figure, page_and_charts};
use crate::rules::RuleFile;
use crate::words::{counted, grouped};

/// As [`sweep`](crate::sweep), but the variants go to a file as they finish, so memory stays flat.
///
/// With `saving`, that file is in its folder, where an interrupted run can go on, and the charts
/// and the page are written beside it. Otherwise the file is a temporary one.
pub fn sweep_on_disk(
    file: &RuleFile,
    options: &SweepOptions,
    saving: Option<&SaveOptions>,
    context: &Context,
) -> Result<SweepResult> {
    let (grid, started) = (SweepGrid::new(file, options, context)?, Instant::now());
    let Some(saving) = saving else {
        let mut journal = Journal::temporary(&grid)?;
        fill(&grid, &mut journal, || started.elapsed(), context)?;
        return SweepResult::new(grid, journal, context);
    };
    let grid = as_begun(file, options, saving, context).unwrap_or(grid);
    let files = SweepFiles::new(&grid, &options.changes);
    let (folder, mut journal) = start(&grid, &files, saving, context)?;
    fill(&grid, &mut journal, || started.elapsed(), context)?;
    folder.claim(&files.finished)?;
    journal.finish(&folder.path().join(&files.finished))?;
    if let Some(label) = files.foreign_shard(&folder) {
        context.warn(format!(
            "{} is of other rules or another sweep; run that shard again before joining the rows",
            label.display()
        ));
    }
    let result = SweepResult::new(grid.clone(), journal, context)?;
    if files.shard.is_some() {
        context.saved(&format!("Wrote {} to {}", files.finished, folder.path().display()));
    } else {
        let mut documents = Report::from(&result).documents(context);
        documents.retain(|document| document.name() != files.finished);
        result.all.check_reads()?;
        folder.write_all(&documents, context)?;
    }
    Ok(result)
}

/// The sweep to resume, if it was begun before its preset was corrected. Rows of the two must not mix.
fn as_begun(
    file: &RuleFile,
    options: &SweepOptions,
    saving: &SaveOptions,
    context: &Context,
) -> Option<SweepGrid> {
    let earlier = uncorrected(file).filter(|_| saving.resume)?;
    let grid = SweepGrid::new(&earlier, options, &Context::default()).ok()?;
    SweepFiles::new(&grid, &options.changes).is_in(&saving.out).then_some(())?;
    context.warn(message![
        "this sweep was begun before its preset was corrected, and goes on under the rules that it \
         began with\nhelp: for the corrected rules, start again with ",
        option("force"),
        " and no ",
        option("resume")
    ]);
    Some(grid)
}

fn start(
    grid: &SweepGrid,
    files: &SweepFiles,
    saving: &SaveOptions,
    context: &Context,
) -> Result<(Folder, Journal)> {
    // Shards share a folder, and none of them has the whole grid to draw.
    let drawn =
        |figures: &[_]| if files.shard.is_none() { page_and_charts(figures) } else { Vec::new() };
    let rows = [&files.finished, &files.partial, &files.label].map(String::clone);
    let folder = Folder::prepare_for(
        saving,
        [rows.into(), drawn(charted(grid))].concat(),
        files.shard.as_deref(),
    )?;
    let (file, path) = (files.open(&folder, saving)?, folder.path().join(&files.partial));
    let journal = Journal::open(file, path, grid, folder.opening(&files.finished))?;
    // An earlier sweep's charts and page would pass for this one's.
    drawn(&every_figure()).iter().try_for_each(|name| folder.remove(name))?;
    if saving.resume {
        let (done, all) = (grouped(journal.len()), counted(grid.len, "variant"));
        context.note(format!("{done} of {all} are done already"));
    }
    Ok((folder, journal))
}
