//! When to bank, as a chart.

use super::CHARTS;
use crate::play::turn::{BankTotal, Banking};
use crate::report::chart::{Axis, Chart, Map, Plot, Scale, Shading};

const MOST_COLUMNS: usize = 400;

pub(in crate::report) fn chart(subject: &str, banking: &Banking) -> Chart {
    let (actions, groups) = (banking.action_map(MOST_COLUMNS), banking.bank_totals(false));
    let names = ["throw", "bank", "depends on which dice"].map(String::from);
    let edge = actions.totals.last().map_or(0.0, |total| *total as f64);
    let mark = |(_, totals): &(String, Vec<BankTotal>)| match totals.first() {
        Some(total) if total.least <= edge => (total.least, format!("bank from {}", total.words)),
        Some(total) if total.least < f64::MAX => {
            (total.least, format!("bank from {} →", total.words))
        }
        _ => (f64::MAX, "throw throughout".into()),
    };
    let map = Map {
        x: Axis::new("Turn total, with the dice just kept (points)", Scale::Whole),
        y: Axis::new("Dice left to throw", Scale::Whole),
        xs: actions.totals.iter().map(|total| *total as f64).collect(),
        ys: (0..groups.len()).map(|row| row as f64).collect(),
        shading: Shading::Named(names[..if actions.banks.contains(&None) { 3 } else { 2 }].into()),
        row_marks: groups.iter().map(mark).collect(),
        row_names: groups.into_iter().map(|(name, _)| name).collect(),
        contour: None,
        values: actions.banks.iter().map(|banks| banks.map_or(2.0, f64::from)).collect(),
    };
    let after = if banking.strategy.plans.len() > 1 { ", after a turn with no bust" } else { "" };
    Chart {
        name: CHARTS[1],
        subject: subject.into(),
        title: "bank or throw".into(),
        note: format!("For the most points a turn{after}, whatever the score"),
        plot: Plot::Map(map.into()),
    }
}
