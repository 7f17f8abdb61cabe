//! The exact fractions of a turn, each in one cell.

use crate::analysis::{Cell, Table, row};
use crate::base::words::grouped;
use crate::dice::Fraction;
use crate::questions::TurnFractions;
use crate::report::Block;

fn cell(exact: &Fraction) -> Cell {
    Cell::Digits(exact.to_string())
}

/// Those that stand alone, by their keys.
pub(super) fn named(exact: &TurnFractions) -> impl Iterator<Item = (&'static str, &Fraction)> {
    let target = exact.target.iter();
    let target = target
        .flat_map(|odds| [("target_chance", &odds.target_chance), ("at_least", &odds.at_least)]);
    [("expected_points", &exact.expected_points), ("bust", &exact.bust)].into_iter().chain(target)
}

/// The table of all targets is left out where one was given.
pub(super) fn blocks(exact: &TurnFractions) -> impl Iterator<Item = Block<'_>> {
    let mut text = format!("The exact mean is {}.", exact.expected_points);
    if !exact.bust.is_zero() {
        text += &format!(" The chance of a bust is {}.", exact.bust);
    }
    if let Some(odds) = &exact.target {
        text += &format!(
            " The best chance of {} or more is {}.",
            grouped(odds.target),
            odds.target_chance
        );
    }
    let boxes =
        exact.combinations.iter().map(|odds| row![odds.combination.as_str(), cell(&odds.alone)]);
    let targets = exact.targets.iter().filter(|_| exact.target.is_none());
    let targets =
        targets.map(|odds| row![odds.target, cell(&odds.target_chance), cell(&odds.at_least)]);
    let tables = [
        Table::new("", "combination,alone", boxes),
        Table::new("", "target,target_chance,at_least", targets),
    ];
    let tables = tables.into_iter().filter(|table| table.rows().next().is_some());
    [Block::sentences(text)].into_iter().chain(tables.map(Block::Table))
}
