//! The turn, as parts of a page.

use itertools::Itertools;

use super::{COLUMNS_IN_WORDS, COMBINATIONS, TABLES, TARGETS, charts, precision};
use crate::base::Context;
use crate::base::words::{counted, listed};
use crate::play::solve::TotalOdds;
use crate::play::turn::{BankTotal, Banking, Habit, TargetOdds};
use crate::questions::TurnResult;
use crate::report::page::{Entry, Grid, Part, with_code};

/// The tail of a turn's totals has no end.
const MOST_TOTALS: usize = 100;
const MOST_IN_A_SENTENCE: usize = 6;

pub(in crate::report) fn parts(turn: &TurnResult, context: &Context) -> Vec<Part> {
    if !turn.combinations.is_empty() {
        return with_rerolls(turn);
    }
    let can_bank = turn.banking.as_ref().is_none_or(Banking::can_bank);
    let Some(precision) = precision(turn).filter(|_| can_bank) else { return Vec::new() };
    let lead = format!(
        "This is the strategy that scores most a turn, whatever the opponent does. {precision}"
    );
    let mut parts = vec![lead.into()];
    parts.extend(turn.banking.as_ref().map(thresholds).or_else(|| stops(turn)).map(Part::from));
    parts.extend(turn.past_the_goal(context).map(|finding| with_code(finding.paragraph()).into()));
    parts.extend((!turn.habits.is_empty()).then(|| habits_grid(&turn.habits).into()));
    parts.extend(odds(turn));
    parts
}

fn with_rerolls(turn: &TurnResult) -> Vec<Part> {
    let lead = format!("This is the turn that scores most, played by itself. {COLUMNS_IN_WORDS}");
    let rows = turn.combinations.iter().map(|odds| {
        let chances = [odds.available, odds.used, odds.alone].map(Entry::chance);
        [Entry::text(&odds.combination)].into_iter().chain(chances).collect()
    });
    let columns = ["Combination", "Available", "Used", "Alone"];
    let grid = Grid::new("Odds of each combination after the re-rolls", columns, rows);
    let mut parts = vec![lead.into(), grid.part_of(turn.combinations.len(), COMBINATIONS).into()];
    parts.extend(odds(turn));
    parts
}

fn odds(turn: &TurnResult) -> Vec<Part> {
    let mut parts = charts(turn).into_iter().map(Part::from).collect_vec();
    parts.extend(turn.sample_target().map(|odds| turn.on_a_target(odds).into()));
    parts.extend((!turn.targets.is_empty()).then(|| targets_grid(&turn.targets).into()));
    parts.push(totals_grid(&turn.distribution).into());
    parts
}

fn targets_grid(targets: &[TargetOdds]) -> Grid {
    let row = |odds: &TargetOdds| {
        vec![
            Entry::whole(odds.target),
            Entry::chance(odds.target_chance),
            Entry::chance(odds.at_least),
        ]
    };
    let columns = ["Target", "Playing for it", "Playing for the most points"];
    Grid::new("The chance of a target or more", columns, targets.iter().take(MOST_TOTALS).map(row))
        .part_of(targets.len(), TARGETS)
        .foldable(false)
}

/// When to bank, if all dice are alike: in a sentence or, where the dice held matter, in a table.
pub(in crate::report) fn rule_of_thumb(turn: &TurnResult) -> Vec<Part> {
    let are_alike = |banking: &&Banking| banking.can_bank() && banking.turn.positions.are_alike();
    let Some(banking) = turn.banking.as_ref().filter(are_alike) else { return Vec::new() };
    let totals = banking.bank_totals(true).into_iter().take(MOST_IN_A_SENTENCE);
    let totals = totals.filter_map(|(hand, totals)| Some((hand, totals.into_iter().next()?)));
    // A total past the goal is no advice for a game.
    let goal = turn.rules.game.map_or(f64::MAX.next_down(), |game| game.goal as f64);
    let banked = totals.filter(|(_, total)| total.least <= goal).collect_vec();
    let after = if banking.strategy.plans.len() > 1 { " after a turn with no bust" } else { "" };
    let opened = banking.once_opened();
    if banked.is_empty() {
        Vec::new()
    } else if turn.rules.moves.with_held.is_empty() {
        let banked = banked.iter().map(|(hand, total)| format!("from {} with {hand}", total.words));
        vec![format!("To score most{after}, bank {} left to throw{opened}.", listed(banked)).into()]
    } else {
        let lead = format!(
            "To score most{after}, bank from the totals below{opened}. Where there is a range, the \
             dice held decide."
        );
        let row = |(hand, total): &(String, BankTotal)| {
            vec![Entry::text(hand), Entry::figure(total.least, &total.words)]
        };
        let grid =
            Grid::new("When to bank", ["Left to throw", "Bank from"], banked.iter().map(row));
        vec![lead.into(), grid.into()]
    }
}

fn habits_grid(habits: &[Habit]) -> Grid {
    let row = |habit: &Habit| {
        vec![
            Entry::text(&habit.in_words()),
            Entry::decimal(habit.expected_points),
            Entry::decimal(habit.noticeable_cost().unwrap_or(0.0)),
        ]
    };
    Grid::new("Simpler habits", ["Habit", "Scores", "Costs"], habits.iter().map(row))
}

fn totals_grid(totals: &[TotalOdds]) -> Grid {
    let likeliest = totals.iter().rev().sorted_by(|a, b| b.probability.total_cmp(&a.probability));
    let rows = likeliest.take(MOST_TOTALS).map(|odds| {
        // Every turn banks at least the lowest total, though the floats add up to a hair less.
        let at_least = if odds.total == totals[0].total { 1.0 } else { odds.at_least };
        vec![Entry::whole(odds.total), Entry::chance(odds.probability), Entry::chance(at_least)]
    });
    Grid::new(
        "Odds of each turn total, playing for the most points",
        ["Total", "Exactly", "At least"],
        rows,
    )
    .part_of(totals.len(), TABLES[0])
    .likeliest_first()
    .foldable(false)
}

/// When to bank, on a graph of no special shape.
fn stops(turn: &TurnResult) -> Option<Grid> {
    let rows = turn.strategy.iter().filter(|row| row.busts == 0).take(MOST_TOTALS).map(|row| {
        let total = if row.is_always {
            Entry::text("always")
        } else {
            row.bank_from.map_or(Entry::text("throw on"), Entry::whole)
        };
        vec![Entry::text(&turn.position(row)), total, Entry::percent(row.bust)]
    });
    let grid = Grid::new(
        "The turn total from which to bank",
        ["Left to throw", "Bank from", "A throw busts"],
        rows,
    );
    (!turn.strategy.is_empty()).then(|| grid.part_of(turn.strategy.len(), TABLES[1]))
}

fn thresholds(banking: &Banking) -> Grid {
    let counts = banking.strategy.plans.len();
    let headings = (0..counts).map(|busts| match counts {
        1 => "Bank from".into(),
        _ => format!("After {}", counted(busts, "bust")),
    });
    let rows = banking.bank_totals(false).into_iter().map(|(hand, totals)| {
        let totals = totals.iter().map(|total| Entry::figure(total.least, &total.words));
        [Entry::text(&hand)].into_iter().chain(totals).collect()
    });
    let columns = ["Left to throw".to_string()].into_iter().chain(headings);
    Grid::new(format!("The turn total from which to bank{}", banking.once_opened()), columns, rows)
}
