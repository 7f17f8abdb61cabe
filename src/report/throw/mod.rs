//! One throw, in charts and in sections of a page.

mod charts;
mod page;

use itertools::Itertools;

pub(super) use charts::{CHARTS, charts};
pub(super) use page::{differences_section, explorer_section, odds_section};

use crate::rules::Engine;

/// Says what an engine is, for a reader who only plays.
pub(super) fn explain_engines(engines: impl Iterator<Item = Engine>) -> Option<String> {
    let habits = engines.map(|engine| format!("{engine} {}", engine.habit())).join("; ");
    (!habits.is_empty())
        .then(|| format!("An engine is a simple way to program the scoring: {habits}."))
}
