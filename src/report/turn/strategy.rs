//! When to bank: as sentences, as tables and as a map.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::play::throws::Throws;
use crate::play::turn::{Plan, Strategy};
use crate::report::chart::{Axis, Chart, Map, Plot, Scale, Shading};
use crate::report::{Block, Cell, Table, row};
use crate::words::{counted, grouped};

/// With more hands than this, sentences and charts go by the number of dice.
const MOST_HANDS_SHOWN: usize = 16;

pub(super) fn points_of(throws: &Throws, steps: usize) -> i64 {
    (steps as i64).saturating_mul(throws.step)
}

/// The hands that can be thrown again, fewest dice first.
fn throwable(throws: &Throws) -> Vec<usize> {
    throws
        .hands
        .by_size()
        .into_iter()
        .filter(|hand| throws.may_throw(*hand) || throws.hands.count == 1)
        .collect()
}

/// Each hand under its name or, where there are many, those of each size together.
fn hand_groups(throws: &Throws) -> Vec<(String, Vec<usize>)> {
    let hands = &throws.hands;
    let name = |hand: &usize| match hands.are_alike() || hands.count > MOST_HANDS_SHOWN {
        true => counted(hands.size(*hand), "die"),
        false => hands.names(*hand),
    };
    throwable(throws)
        .into_iter()
        .chunk_by(name)
        .into_iter()
        .map(|(name, hands)| (name, hands.collect()))
        .collect()
}

/// For each group of hands, and in it each count of busts: the least total from which to bank,
/// and the same in words.
pub(super) fn bank_totals(
    throws: &Throws,
    strategy: &Strategy,
) -> Vec<(String, Vec<(f64, String)>)> {
    let of_hands = |plan: &Plan, hands: &[usize]| {
        let totals = hands.iter().map(|hand| (*hand, plan.bank_from[*hand]));
        let (least, most) =
            totals.minmax_by_key(|(_, total)| total.unwrap_or(usize::MAX)).into_option()?;
        let word = |(hand, total): (usize, Option<usize>)| match total {
            Some(total) => grouped(points_of(throws, total)),
            None if throws.throws[hand].bust == 0.0 || !throws.may_bank(hand) => "never".into(),
            // Throwing is best as far as totals were followed, and nothing is known past that.
            None => "at no total that was solved".into(),
        };
        let link = if most.1.is_some() { " to " } else { ", or with some dice " };
        let words = [least, most].map(word).into_iter().dedup().join(link);
        Some((least.1.map_or(f64::MAX, |total| points_of(throws, total) as f64), words))
    };
    let of_group = |(name, hands): (String, Vec<usize>)| {
        (name, plans(strategy).filter_map(|plan| of_hands(plan, &hands)).collect())
    };
    hand_groups(throws).into_iter().map(of_group).collect()
}

/// The plan for each count of busts in a row.
fn plans(strategy: &Strategy) -> impl Iterator<Item = &Plan> + Clone {
    strategy.policies.iter().filter_map(|policy| policy.plan())
}

pub(super) fn thresholds(throws: &Throws, strategy: &Strategy) -> Block<'static> {
    let groups = bank_totals(throws, strategy);
    let width = groups.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    let line = |(name, totals): &(String, Vec<(f64, String)>)| {
        format!(
            "{name}{}  {}",
            " ".repeat(width - name.width()),
            totals.iter().map(|(_, words)| words).format(" / ")
        )
    };
    let counts = match strategy.policies.len() {
        1 => String::new(),
        counts => format!(", after {} busts in a row", (0..counts).join(" / ")),
    };
    Block::Listing(
        format!(
            "With these dice left to throw, bank from this total{counts}{}:",
            once_opened(throws)
        ),
        groups.iter().map(line).collect(),
    )
}

pub(super) fn strategy_table(throws: &Throws, strategy: &Strategy) -> Table<'static> {
    let rows = plans(strategy).enumerate().cartesian_product(throwable(throws)).map(
        |((busts, plan), hand)| {
            let from = plan.bank_from[hand].map(|total| points_of(throws, total));
            row![
                busts,
                throws.hands.size(hand),
                places(throws, hand),
                from,
                throws.throws[hand].bust
            ]
        },
    );
    Table::new("turn-strategy", "busts,left,hand,bank_from,bust", rows)
}

/// A row for each run of totals with one action. The last run of a hand goes as far as is known.
pub(super) fn map_table(throws: &Throws, strategy: &Strategy) -> Table<'static> {
    let mut rows = Vec::new();
    for ((busts, plan), hand) in plans(strategy).enumerate().cartesian_product(throwable(throws)) {
        let mut from = 1;
        for (count, banks) in plan
            .sure_totals(hand)
            .map(|total| throws.may_bank(hand) && plan.banks(total, hand))
            .dedup_with_count()
        {
            let (first, last) = (points_of(throws, from), points_of(throws, from + count - 1));
            rows.push(row![
                busts,
                throws.hands.size(hand),
                places(throws, hand),
                first,
                last,
                if banks { "bank" } else { "throw" }
            ]);
            from += count;
        }
    }
    Table::new("turn-map", "busts,left,hand,from,to,action", rows)
}

fn places(throws: &Throws, hand: usize) -> Cell {
    (!throws.hands.are_alike()).then(|| throws.hands.places(hand)).into()
}

pub(super) fn map_chart(subject: &str, throws: &Throws, strategy: &Strategy) -> Chart {
    const MOST_COLUMNS: usize = 400;
    let (groups, plan) = (hand_groups(throws), strategy.policies[0].plan());
    // The highest threshold is often far above the rest, and would squeeze them.
    let thresholds = groups
        .iter()
        .filter_map(|(_, hands)| hands.iter().map(|hand| plan?.bank_from[*hand]).max()?)
        .sorted()
        .collect_vec();
    let last = match thresholds[..] {
        [.., second, highest] if highest > 3 * second => second,
        _ => thresholds.last().copied().unwrap_or(strategy.cut),
    };
    let known = groups
        .iter()
        .flat_map(|(_, hands)| hands)
        .filter_map(|hand| Some(plan?.sure_totals(*hand).end))
        .min();
    let totals = (1..(last + last / 4 + 3).min(known.unwrap_or(2).max(2)))
        .step_by(last / MOST_COLUMNS + 1)
        .collect_vec();
    let cell = |hands: &[usize], total: usize| {
        let banks = |hand: &usize| {
            throws.may_bank(*hand) && plan.is_some_and(|plan| plan.banks(total, *hand))
        };
        hands.iter().map(banks).all_equal_value().map_or(2.0, f64::from)
    };
    let values = groups
        .iter()
        .flat_map(|(_, hands)| totals.iter().map(|total| cell(hands, *total)))
        .collect_vec();
    let names = ["throw", "bank", "depends on which dice"].map(String::from);
    let edge = totals.last().map_or(0, |total| points_of(throws, *total)) as f64;
    let mark = |(_, totals): (String, Vec<(f64, String)>)| match totals.into_iter().next() {
        Some((total, words)) if total <= edge => (total, format!("bank from {words}")),
        Some((total, words)) if total < f64::MAX => (total, format!("bank from {words} →")),
        _ => (f64::MAX, "throw throughout".into()),
    };
    let map = Map {
        x: Axis::new("Turn total, with the dice just kept (points)", Scale::Whole),
        y: Axis::new("Dice left to throw", Scale::Whole),
        xs: totals.iter().map(|total| points_of(throws, *total) as f64).collect(),
        ys: (0..groups.len()).map(|row| row as f64).collect(),
        shading: Shading::Named(names[..if values.contains(&2.0) { 3 } else { 2 }].into()),
        row_names: groups.into_iter().map(|(name, _)| name).collect(),
        row_marks: bank_totals(throws, strategy).into_iter().map(mark).collect(),
        contour: None,
        values,
    };
    let after = if strategy.policies.len() > 1 { ", after a turn with no bust" } else { "" };
    let note = format!("For the most points a turn{after}, whatever the score");
    Chart {
        name: "turn-map",
        subject: subject.into(),
        title: "bank or throw".into(),
        note,
        plot: Plot::Map(map.into()),
    }
}

/// The end of a sentence on when to bank, under rules that ask more of a first turn.
pub(super) fn once_opened(throws: &Throws) -> &'static str {
    if throws.least(false) > throws.least(true) { ", once you have opened" } else { "" }
}

/// Says so if the turn that scores most would throw on with a total that reaches the goal.
pub(super) fn past_the_goal(throws: &Throws, strategy: &Strategy, goal: i64) -> Option<String> {
    let throws_on = |(plan, hand): (&Plan, usize)| {
        throws.may_bank(hand) && plan.bank_from[hand].is_none_or(|it| points_of(throws, it) > goal)
    };
    plans(strategy).cartesian_product(throwable(throws)).any(throws_on).then(|| {
        format!(
            "This plays for points and ignores the goal of {}, so with some dice it throws on past \
             it. To play to win, use `hotdice advise` with --scores MINE,THEIRS.",
            grouped(goal)
        )
    })
}
