//! The files of a report, and their names.

use std::fmt;
use std::io::{self, Write};

use super::Format;
use super::chart::{Chart, Layout};
use super::page::Page;
use crate::context::Context;
use crate::table::Table;

pub(crate) const PAGE: &str = "index.html";

/// One file of a [`Report`](crate::Report). Its bytes are made as they are written.
pub struct Document<'a> {
    name: String,
    write: Box<Writing<'a>>,
}

type Writing<'a> = dyn Fn(&mut dyn Write, &Context) -> io::Result<()> + 'a;

impl<'a> Document<'a> {
    /// The name of the file, such as `summary.csv`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes the file.
    pub fn write(&self, out: &mut dyn Write, context: &Context) -> io::Result<()> {
        (self.write)(out, context)
    }

    pub(crate) fn table(table: Table<'a>, format: Format) -> Self {
        let name = format!("{}.{}", table.name, format.extension());
        Self { name, write: Box::new(move |out, context| format.write(&table, out, context)) }
    }

    pub(super) fn text(name: &str, text: String) -> Self {
        Self { name: name.into(), write: Box::new(move |out, _| out.write_all(text.as_bytes())) }
    }

    /// Each table as CSV, each chart as SVG and as PNG, and then any page.
    pub(super) fn all(
        tables: impl IntoIterator<Item = Table<'a>>,
        charts: impl IntoIterator<Item = Chart>,
        page: Option<Page>,
    ) -> Vec<Self> {
        let tables = tables.into_iter().map(|table| Self::table(table, Format::Csv));
        let page = page.map(|page| Self {
            name: PAGE.into(),
            write: Box::new(move |out, _| out.write_all(page.html()?.as_bytes())),
        });
        tables.chain(charts.into_iter().flat_map(Self::chart)).chain(page).collect()
    }

    fn chart(chart: Chart) -> [Self; 2] {
        let [svg, png] = chart_files(chart.name);
        let chart = std::rc::Rc::new(chart);
        let same = chart.clone();
        [
            Self {
                name: svg,
                write: Box::new(move |out, _| out.write_all(chart.svg(Layout::File)?.as_bytes())),
            },
            Self { name: png, write: Box::new(move |out, _| same.write_png(out)) },
        ]
    }
}

impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("name", &self.name).finish_non_exhaustive()
    }
}

fn chart_files(stem: &str) -> [String; 2] {
    [format!("{stem}.svg"), format!("{stem}.png")]
}

/// The names of the files that hold these tables and charts.
pub(super) fn names(tables: &[&str], charts: &[&str]) -> Vec<String> {
    let tables = tables.iter().map(|stem| format!("{stem}.csv"));
    tables.chain(charts.iter().flat_map(|stem| chart_files(stem))).collect()
}

pub(super) fn names_with_page(tables: &[&str], charts: &[&str]) -> Vec<String> {
    [names(tables, charts), vec![PAGE.into()]].concat()
}
