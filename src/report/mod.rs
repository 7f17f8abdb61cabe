//! Results as people and programs read them: tables in four formats, sentences, charts and pages.

pub(crate) mod advice;
pub(crate) mod analysis;
mod answer;
pub(crate) mod balance;
pub(crate) mod chart;
pub(crate) mod check;
mod format;
pub(crate) mod game;
pub(crate) mod page;
pub(crate) mod roll;
mod rules;
pub(crate) mod simulation;
pub(crate) mod table;
pub(crate) mod throw;
pub(crate) mod turn;

pub(crate) use answer::{Answer, Block, Json};
pub(crate) use format::{Format, encode_csv};
pub(crate) use table::{Cell, Row, Table, row};
