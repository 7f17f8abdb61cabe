//! A report as one HTML file, which needs no network and, but for its explorer, no script.

mod dice;
mod entry;
mod explorer;
mod figure;
mod grid;

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use dice::draw_partition;
pub(crate) use dice::draw_roll;
pub(crate) use entry::Entry;
pub(crate) use explorer::explorer;
pub(crate) use grid::Grid;

use super::chart::Chart;
use crate::analysis::{Details, Finding};
use crate::base::words::{shortened, unbroken};
use crate::rules::Rules;

/// The browser is told to fetch nothing, whatever the page may hold.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// The tables of a page share this many bytes, and so do its charts.
const TABLE_BYTES: usize = 400_000;
const CHART_BYTES: usize = 800_000;
const LONGEST_TITLE: usize = 120;

pub(crate) struct Page {
    pub title: String,
    pub about: String,
    /// Whether faces are drawn as pips, and not written.
    pub has_pips: bool,
    pub sections: Vec<Section>,
}

pub(crate) struct Section {
    title: &'static str,
    parts: Vec<Part>,
}

pub(crate) enum Part {
    Markup(Markup),
    Grid(Grid),
    Chart(Box<Chart>),
}

impl Section {
    pub fn new(title: &'static str) -> Self {
        Self { title, parts: Vec::new() }
    }

    /// Leaves out a chart in which nothing varies.
    pub fn with(mut self, parts: impl IntoIterator<Item = impl Into<Part>>) -> Self {
        let is_flat = |part: &Part| matches!(part, Part::Chart(chart) if !chart.plot.varies());
        self.parts.extend(parts.into_iter().map(Into::into).filter(|part| !is_flat(part)));
        self
    }

    pub fn findings(findings: impl IntoIterator<Item = Finding>) -> Self {
        Self::new("Findings").with(findings.into_iter().map(words))
    }

    /// Links to the tables that lie beside the page.
    pub fn files<'a>(stems: impl IntoIterator<Item = &'a str>) -> Self {
        let tables = stems.into_iter().map(|stem| format!("{stem}.csv"));
        Self::new("Files").with([html! {
            p { "This page rounds its decimals. The files written beside it have every row at full \
                 precision, and each chart as SVG and PNG." }
            ul.files { @for name in tables { li { (link(&name)) } } }
        }])
    }
}

impl Page {
    /// A page on one rule set.
    pub fn about(rules: &Rules, title: String, sections: Vec<Section>) -> Self {
        Self { title, about: rules.file.about.clone(), has_pips: rules.has_pips(), sections }
    }

    pub fn html(&self) -> io::Result<String> {
        let title = shortened(&self.title, LONGEST_TITLE);
        let sections = render(&self.sections, TABLE_BYTES)?;
        let body = html! {
            header {
                h1 { (title) }
                @if !self.about.is_empty() { p { (shortened(&self.about, 1000)) } }
                nav aria-label="Sections" {
                    @for (title, _) in &sections { a href={ "#" (anchor(title)) } { (title) } " " }
                }
            }
            main {
                @for (title, parts) in &sections {
                    section id=(anchor(title)) { h2 { (title) } (parts) }
                }
            }
            footer { "Worked out by hotdice " (env!("CARGO_PKG_VERSION")) "." }
            script type="module" { (PreEscaped(include_str!("tables.js"))) }
        };
        Ok(document(&title, self.has_pips, "", &body))
    }
}

fn anchor(title: &str) -> String {
    title.trim_end_matches('?').to_lowercase().replace(' ', "-")
}

/// The title and the contents of each section that has any.
pub(crate) fn render(
    sections: &[Section],
    table_bytes: usize,
) -> io::Result<Vec<(&'static str, Markup)>> {
    let parts = || sections.iter().flat_map(|section| &section.parts);
    let grids =
        parts().filter_map(|part| if let Part::Grid(part) = part { Some(part) } else { None });
    let grid_bytes = fair_share(grids.map(Grid::bytes).collect(), table_bytes);
    let charts = parts().filter(|part| matches!(part, Part::Chart(_))).count();
    let render = |part: &Part| match part {
        Part::Markup(markup) => Ok(markup.clone()),
        Part::Grid(grid) => Ok(grid.render(grid_bytes)),
        Part::Chart(chart) => figure::figure(chart, CHART_BYTES / charts),
    };
    let section = |section: &Section| {
        Ok((section.title, html! { @for part in &section.parts { (render(part)?) "\n" } }))
    };
    sections.iter().filter(|section| !section.parts.is_empty()).map(section).collect()
}

/// A whole HTML file, whose `style` follows that of every page.
pub(crate) fn document(title: &str, has_pips: bool, style: &'static str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) " · hotdice" }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body.pips[has_pips] { (body) }
        }
    };
    page.into_string() + "\n"
}

/// The most that any one may have of `total`, once those that need less are served.
fn fair_share(mut needs: Vec<usize>, mut total: usize) -> usize {
    needs.sort_unstable();
    for (served, need) in needs.iter().enumerate() {
        let share = total / (needs.len() - served);
        if *need > share {
            return share;
        }
        total -= need;
    }
    usize::MAX
}

/// A link to a file beside the page.
fn link(file: &str) -> Markup {
    html! { a href=(file) { (file) } }
}

/// A paragraph with the words between backticks set as code. It is not for users' free text,
/// whose backticks are its own.
pub(crate) fn with_code(text: String) -> Markup {
    html! { p { (code_set_off(&text)) } }
}

pub(crate) fn code_set_off(text: &str) -> Markup {
    html! {
        @for (place, piece) in text.split('`').enumerate() {
            @if place % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

impl From<String> for Part {
    fn from(sentences: String) -> Self {
        Self::Markup(html! { p { (sentences) } })
    }
}

/// A finding as a paragraph, with its details beneath it.
pub(crate) fn words(finding: Finding) -> Markup {
    let sentences = finding.paragraph();
    html! {
        @match &finding.details {
            Details::Lines(_) => { p { (sentences) } (list(&finding)) }
            Details::Partitions(scorings) => {
                p {
                    @for words in unbroken(&sentences).into_iter().map(str::trim_end) {
                        @if words.contains(' ') { span.choice { (words) } } @else { (words) } " "
                    }
                }
                dl.scorings {
                    @for (scorer, partition) in scorings {
                        div { dt { (scorer) } dd { (draw_partition(partition)) } }
                    }
                }
            }
        }
    }
}

/// The lines beneath a finding, if it has any.
pub(crate) fn list(finding: &Finding) -> Markup {
    let lines = finding.lines_in_prose();
    html! { @if !lines.is_empty() { ul { @for line in lines { li { (line) } } } } }
}

impl From<Markup> for Part {
    fn from(markup: Markup) -> Self {
        Self::Markup(markup)
    }
}

impl From<Grid> for Part {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<Chart> for Part {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart.into())
    }
}
