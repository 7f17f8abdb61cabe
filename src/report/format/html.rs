//! The start of a table as plain HTML, worded as in a terminal.

use itertools::Itertools;
use maud::{Markup, html};

use super::text::{Style, in_percent, shown};
use crate::analysis::Table;

const MOST_ROWS: usize = 60;

pub(in crate::report) fn table(table: &Table) -> Markup {
    let rows = table.rows().take(MOST_ROWS + 1).collect_vec();
    let is_cut = rows.len() > MOST_ROWS;
    let rows = if table.is_in_percent { in_percent(rows) } else { rows };
    html! {
        table {
            thead { tr { @for name in &table.columns { th scope="col" { (name) } } } }
            tbody {
                @for row in rows.into_iter().take(MOST_ROWS) {
                    tr { @for cell in row { td { (shown(cell, Style::Terminal)) } } }
                }
            }
        }
        @if is_cut { p { "These are the first " (MOST_ROWS) " rows." } }
    }
}
