//! The reports on a bot, and on games that were played.

mod bot;
mod log;

pub(super) use bot::TABLES as BOT_TABLES;
pub(super) use log::{CHART as LOG_CHART, TABLES as LOG_TABLES};

use crate::base::words::{percent, rounded};
use crate::questions::Measure;

/// A value of this measure, or a difference of two.
fn amount(measure: Measure, value: f64) -> String {
    match measure {
        Measure::WinChance if value < 0.0 => format!("-{}", percent(-value)),
        Measure::WinChance => percent(value),
        _ => rounded(value),
    }
}
