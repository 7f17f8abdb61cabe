//! A sweep whose variants go to disk as they finish.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::checks::Checks;
use super::folder::{Folder, MayReplace, Whole};
use super::journal::{Columns, Journal};
use super::replace::scratch_file;
use super::resume::{Earlier, SweepFiles};
use super::save_options::SaveOptions;
use crate::balance::sweep::{Store, SweepGrid, Sweeper};
use crate::balance::{Shard, SweepOptions, SweepResult};
use crate::base::words::{counted, grouped};
use crate::base::{Context, Error, Result, message, option};
use crate::report::balance::sweep::stream::VariantStream;
use crate::report::balance::sweep::{charted, page_and_charts};
use crate::report::{Format, Report};
use crate::rules::RuleFile;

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
    let clock = || started.elapsed();
    let mut sweeper = Sweeper::new(&grid, &clock, context);
    let Some(saving) = saving else {
        let mut journal = Journal::temporary(&grid)?;
        sweeper.fill(&mut journal)?;
        return SweepResult::new(grid.clone(), journal, context);
    };
    let files = SweepFiles::new(&grid, &options.changes);
    // The shards of a grid are one question.
    let asked = ("sweep".into(), Some(files.spelled(Shard { number: 1, ..grid.shard })));
    let mut folder =
        Folder::open(&saving.clone().rules([&grid.file]), asked, files.shard.as_deref())?;
    let earlier = files.earlier_rows(saving)?;
    // Shards share a folder, and none of them has the whole grid to draw.
    let drawn = if files.shard.is_none() { page_and_charts(charted(&grid)) } else { Vec::new() };
    let (finished, label) = (vec![files.finished.clone()], vec![files.label.clone()]);
    match &earlier {
        Some(rows) if rows.is_finished => folder.expect(drawn, MayReplace::Unchanged)?,
        Some(_) => folder.expect([finished, drawn].concat(), MayReplace::Unchanged)?,
        None => folder.expect([finished, label, drawn].concat(), MayReplace::Own)?,
    }
    let is_at_risk = |earlier: &&Earlier| {
        !earlier.is_sure || earlier.is_finished && !folder.is_unchanged(&files.finished)
    };
    if let Some(rows) = earlier.as_ref().filter(is_at_risk) {
        let copy = rows.keep_a_copy()?;
        context
            .note(format!("the earlier rows are kept as {}, as they may differ", copy.display()));
    }
    let earlier = earlier.as_ref().map(|rows| rows.path.as_path());
    let mut journal = start((&grid, &files), &folder, earlier, &mut sweeper, context)?;
    sweeper.fill(&mut journal)?;
    let (name, hash) = (files.finished.clone(), journal.sync()?);
    let path = std::mem::replace(&mut journal.path, folder.path().join(&name));
    let (mut whole, _lock) =
        (vec![Whole { name, path, hash, scratch: None }], journal.checks.take());
    let result = SweepResult::new(grid.clone(), journal, context)?;
    if files.shard.is_none() {
        let mut documents = Report::from(&result).documents(context);
        documents.retain(|document| document.name() != files.finished);
        whole.extend(folder.draft_all(&documents, context)?);
        result.all.check_reads()?;
    }
    folder.publish(whole, context)?;
    if let Some(label) = files.foreign_shard(folder.path()) {
        context.warn(format!(
            "{} is of other rules or another sweep; run that shard again before joining the rows",
            label.display()
        ));
    }
    Ok(result)
}

/// As [`sweep`](crate::sweep), but writes the report to `out` row by row, and stops if that fails.
///
/// To be aligned, the first 512 rows are held back, or those that come within any `patience`. With a
/// target, nothing is known before the end. An error of the sweep's own is inside the [`io::Error`].
pub fn sweep_into(
    file: &RuleFile,
    options: &SweepOptions,
    format: Format,
    patience: Option<Duration>,
    out: &mut dyn Write,
    context: &Context,
) -> io::Result<()> {
    let grid = SweepGrid::new(file, options, context).map_err(io::Error::other)?;
    let (started, mut journal) =
        (Instant::now(), Journal::temporary(&grid).map_err(io::Error::other)?);
    let clock = || started.elapsed();
    let mut sweeper = Sweeper::new(&grid, &clock, context);
    let mut stream = grid.target.is_none().then(|| VariantStream::new(&grid, format));
    sweeper.begin(grid.len);
    while journal.len() < grid.len {
        let variants = sweeper.next_batch(journal.len()..grid.len, &mut std::iter::empty());
        let variants = variants.map_err(io::Error::other)?;
        if let Some(stream) = &mut stream {
            stream.write(&variants, patience.is_none_or(|patience| clock() < patience), out)?;
        }
        journal.append(variants).map_err(io::Error::other)?;
    }
    let result = SweepResult::new(grid.clone(), journal, context).map_err(io::Error::other)?;
    match stream {
        Some(stream) => stream.close(out, context),
        None => Report::from(&result).write(format, out, context),
    }
}

/// The partial file, with the `earlier` rows up to the last that can be trusted. Those between are
/// solved again, and until that is done the earlier file stands.
fn start(
    (grid, files): (&SweepGrid, &SweepFiles),
    folder: &Folder,
    earlier: Option<&Path>,
    sweeper: &mut Sweeper,
    context: &Context,
) -> Result<Journal> {
    let checks = Checks::open(folder.path().join(&files.checks), grid, &files.spelled(grid.shard))?;
    let trusted = |rows: &Path| {
        let failed = |cause: io::Error| {
            let advice =
                message!["start again with ", option("force"), " and no ", option("resume")];
            Error::io("go on with", rows, cause).help(advice)
        };
        checks.trusted(rows).map(|lines| lines.take(grid.len)).map_err(failed)
    };
    let (mut found, mut kept, mut end) = (0, 0, 0);
    for line in earlier.map(trusted).transpose()?.into_iter().flatten() {
        found += 1;
        (kept, end) = if line.is_some() { (kept + 1, found) } else { (kept, end) };
    }
    if earlier.is_some() {
        context.note(format!(
            "{} of {} are done already",
            grouped(kept),
            counted(grid.len, "variant")
        ));
    }
    if found > kept {
        context.note(format!(
            "solving {} again: any that gave an error, was changed, or is from another version",
            counted(found - kept, "row")
        ));
    }
    let (lines, columns) =
        (earlier.map(trusted).transpose()?.into_iter().flatten(), Columns::of(grid));
    let variants = lines.take(end).map(|line| columns.parse(&line?).next()?);

    let partial = folder.path().join(&files.partial);
    let failed = |cause| Error::io("write", &partial, cause);
    let (file, scratch) = scratch_file(folder.path()).map_err(failed)?.into_parts();
    let lock: File = file.try_clone().map_err(failed)?;
    let opening = folder.opening(&files.finished);
    let mut journal = Journal::new((file, partial.clone()), grid, opening, Some(checks))?;
    sweeper.mend(&mut journal, variants, end)?;
    journal.sync()?;
    folder
        .commit(vec![folder.draft(&files.label, |out| writeln!(out, "{:#}", files.identity()))?])?;
    fs::rename(&scratch, &partial).and_then(|()| lock.unlock().or(Ok(()))).map_err(failed)?;
    Ok(journal)
}
