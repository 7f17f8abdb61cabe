//! `--out`: tables, charts and the page as files in a folder.

use std::path::PathBuf;

use super::Console;
use crate::error::Result;
use crate::files::folder::{Access, Folder};
use crate::report::chart::{Chart, Layout};
use crate::report::page::Page;
use crate::report::{Format, Table};
use crate::words::printable;

pub(super) const PAGE: &str = "index.html";

#[derive(clap::Args)]
pub(super) struct Saving {
    /// Write files to this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub out: Option<PathBuf>,

    /// Replace files of the same names that hotdice did not write
    #[arg(long)]
    pub force: bool,
}

impl Saving {
    /// The folder of `--out`, if given, checked for these files.
    pub fn prepare(&self, names: &[String], console: &Console) -> Result<Option<Folder>> {
        self.out.as_ref().map(|out| Folder::prepare(out, names, self.access(console))).transpose()
    }

    pub fn access(&self, console: &Console) -> Access {
        Access { force: self.force, bom: console.wants_bom, shard: None }
    }
}

/// The names of the files that hold these tables and charts.
pub(super) fn names(tables: &[&str], charts: &[&str]) -> Vec<String> {
    let charts = charts.iter().flat_map(|stem| [format!("{stem}.svg"), format!("{stem}.png")]);
    tables.iter().map(|stem| format!("{stem}.csv")).chain(charts).collect()
}

pub(super) fn names_with_page(tables: &[&str], charts: &[&str]) -> Vec<String> {
    [names(tables, charts), vec![PAGE.into()]].concat()
}

pub(super) fn table(folder: &Folder, table: &Table) -> Result<()> {
    folder.write(&format!("{}.csv", table.name), |out| Format::Csv.write(table, out))
}

pub(super) fn tables_and_charts(folder: &Folder, tables: &[Table], charts: &[Chart]) -> Result<()> {
    tables.iter().try_for_each(|it| table(folder, it))?;
    charts.iter().try_for_each(|chart| {
        let name = chart.name;
        folder.write(&format!("{name}.svg"), |out| {
            out.write_all(chart.svg(Layout::File)?.as_bytes())
        })?;
        folder.write(&format!("{name}.png"), |out| chart.write_png(out))
    })
}

/// Writes the page, last of all, and says where to find it.
pub(super) fn page(folder: &Folder, page: &Page, console: &Console) -> Result<()> {
    folder.write(PAGE, |out| out.write_all(page.html()?.as_bytes()))?;
    let path = printable(&folder.path().join(PAGE).display().to_string());
    console.tell(format_args!("Wrote the report {path}, with its tables and charts beside it"));
    Ok(())
}

pub(super) fn tell(folder: &Folder, what: &str, console: &Console) {
    console
        .tell(format_args!("Wrote {what} to {}", printable(&folder.path().display().to_string())));
}
