//! Results as people and programs read them: tables in four formats, sentences and charts.

mod answer;
pub(crate) mod chart;
pub(crate) mod check;
mod format;
pub(crate) mod roll;
pub(crate) mod table;
pub(crate) mod throw;

pub(crate) use answer::{Answer, Block};
pub(crate) use format::Format;
pub(crate) use table::{Cell, Row, Table, row};
