//! A chart in a page, drawn twice: wide, and for a phone.

use std::io;

use maud::{Markup, PreEscaped, html};

use super::link;
use crate::base::words::capitalized;
use crate::report::chart::{Chart, ChartLayout};

/// What plotters spells out and a page does without. Its text has quotes escaped, so is not hit.
const NEEDLESS: [&str; 4] = [
    r#" xmlns="http://www.w3.org/2000/svg""#,
    r#" opacity="1""#,
    r#" stroke="none""#,
    r#" font-family="sans-serif""#,
];

pub(super) fn figure(chart: &Chart, most_bytes: usize) -> io::Result<Markup> {
    let lean = |svg: String| NEEDLESS.iter().fold(svg, |svg, text| svg.replace(text, ""));
    let (wide, narrow) =
        (lean(chart.svg(ChartLayout::Page)?), lean(chart.svg(ChartLayout::Phone)?));
    let title = capitalized(&chart.title);
    let words = format!("{title}. {}", chart.describe());
    let file = format!("{}.svg", chart.name);
    Ok(html! {
        figure {
            figcaption { h3 { (title) } p.note { (chart.note) "." } }
            @if wide.len() + narrow.len() <= most_bytes {
                div.chart.wide role="img" aria-label=(words) { (PreEscaped(wide)) }
                div.chart.narrow role="img" aria-label=(words) { (PreEscaped(narrow)) }
            } @else {
                p.note { "Too detailed for this page: it is only in " (link(&file)) "." }
            }
        }
    })
}
