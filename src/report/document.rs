//! The files of a report, and their names.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use itertools::Itertools;

use super::Format;
use super::chart::{Chart, ChartLayout};
use super::page::Page;
use crate::analysis::Table;
use crate::base::Context;

pub(crate) const PAGE: &str = "index.html";

type Drawing = fn(&Chart, &mut dyn Write) -> io::Result<()>;

const CHART_FORMATS: &[(&str, Drawing)] = &[
    ("svg", |chart, out| out.write_all(chart.svg(ChartLayout::File)?.as_bytes())),
    #[cfg(not(target_arch = "wasm32"))]
    ("png", Chart::write_png),
];

/// One file of a [`Report`](crate::Report). Its bytes are made as they are written.
pub struct Document<'a> {
    name: String,
    write: Box<Writing<'a>>,
}

type Writing<'a> = dyn Fn(&mut dyn Write, &Context) -> io::Result<()> + Send + Sync + 'a;

impl<'a> Document<'a> {
    /// The name of the file, such as `summary.csv`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes the file.
    pub fn write(&self, out: &mut dyn Write, context: &Context) -> io::Result<()> {
        (self.write)(out, context)
    }

    pub(super) fn new(
        name: &str,
        write: impl Fn(&mut dyn Write, &Context) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), write: Box::new(write) }
    }

    pub(crate) fn table(table: Table<'a>, format: Format) -> Self {
        let name = format!("{}.{}", table.name, format.extension());
        Self::new(&name, move |out, context| format.write(&table, out, context))
    }

    pub(super) fn text(name: &str, text: String) -> Self {
        Self::new(name, move |out, _| out.write_all(text.as_bytes()))
    }

    /// Each table as CSV, each chart in each format, and then any page.
    pub(super) fn all(
        tables: impl IntoIterator<Item = Table<'a>>,
        charts: impl IntoIterator<Item = Chart>,
        page: Option<Page>,
    ) -> Vec<Self> {
        let tables = tables.into_iter().map(|table| Self::table(table, Format::Csv));
        let page =
            page.map(|page| Self::new(PAGE, move |out, _| out.write_all(page.html()?.as_bytes())));
        tables.chain(charts.into_iter().flat_map(Self::chart)).chain(page).collect()
    }

    fn chart(chart: Chart) -> Vec<Self> {
        let (stem, chart) = (chart.name, Arc::new(chart));
        let document = |&(extension, draw): &(_, Drawing)| {
            let chart = chart.clone();
            Self::new(&format!("{stem}.{extension}"), move |out, _| draw(&chart, out))
        };
        CHART_FORMATS.iter().map(document).collect()
    }
}

impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The names of the files that hold these tables and charts.
pub(super) fn names(tables: &[&str], charts: &[&str]) -> Vec<String> {
    let tables = tables.iter().map(|stem| format!("{stem}.csv"));
    let charts = charts.iter().cartesian_product(CHART_FORMATS);
    tables.chain(charts.map(|(stem, (extension, _))| format!("{stem}.{extension}"))).collect()
}

pub(super) fn names_with_page(tables: &[&str], charts: &[&str]) -> Vec<String> {
    [names(tables, charts), vec![PAGE.into()]].concat()
}
