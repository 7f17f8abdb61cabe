//! The report on a turn.

use itertools::Itertools;
use serde_json::json;

use super::chart::{Axis, Chart, Map, Plot, Scale, Shading};
use super::{Answer, Block, Cell, Table, row};
use crate::error::Result;
use crate::play::throws::Throws;
use crate::play::turn::{Ending, Habit, Strategy, Turn, TurnKind};
use crate::rules::Rules;
use crate::words::{counted, grouped, percent, rounded};

/// With more hands than this, sentences and charts go by the number of dice.
const MOST_HANDS_SHOWN: usize = 16;
/// Rarer totals are left out of the chart, though not of the table.
const RAREST_DRAWN: f64 = 1e-7;

pub(crate) struct TurnReport<'a> {
    rules: &'a Rules,
    turn: Turn,
    ending: Ending,
    habits: Vec<Habit>,
    opening: Option<(f64, f64)>,
}

impl<'a> TurnReport<'a> {
    pub fn new(rules: &'a Rules) -> Result<Self> {
        let turn = Turn::solve(rules)?;
        let (ending, habits) = rayon::join(|| turn.ending(), || turn.habits());
        Ok(Self { rules, ending, habits: habits?, opening: turn.opening()?, turn })
    }

    /// The stems of the files of [`Self::tables`] and of [`Self::charts`].
    pub fn stems(rules: &Rules) -> (&'static [&'static str], &'static [&'static str]) {
        match rules.turn {
            Some(_) => (
                &["turn-distribution", "turn-strategy", "turn-map", "turn-habits"],
                &["turn-distribution", "turn-map"],
            ),
            None => (&["turn-distribution"], &["turn-distribution"]),
        }
    }

    fn pressed(&self) -> Option<(&Throws, &Strategy)> {
        if let TurnKind::Pressed { throws, strategy } = &self.turn.0 {
            Some((throws, strategy))
        } else {
            None
        }
    }

    pub fn tables(&self) -> Vec<Table<'static>> {
        let pressed = self.pressed().map(|(throws, strategy)| {
            [strategy_table(throws, strategy), map_table(throws, strategy), self.habits_table()]
        });
        [self.distribution_table()].into_iter().chain(pressed.into_iter().flatten()).collect()
    }

    pub fn charts(&self) -> Vec<Chart> {
        let drawn = self.ending.totals.iter().filter(|(_, chance)| *chance >= RAREST_DRAWN);
        let plot = Plot::distribution(
            "Turn total",
            &drawn.map(|(total, chance)| (*total as f64, *chance)).collect_vec(),
        );
        let note = "Under the strategy that scores most; a bust is 0".into();
        let distribution = Chart {
            subject: self.rules.name().into(),
            title: "what a turn banks".into(),
            note,
            plot,
        };
        [distribution]
            .into_iter()
            .chain(self.pressed().map(|(throws, strategy)| self.map_chart(throws, strategy)))
            .collect()
    }

    pub fn answer(&self) -> Answer<'static> {
        let (points, bust, error) =
            (self.turn.expected_points(), self.ending.bust, self.turn.error());
        let cut = self.pressed().map(|(throws, strategy)| points_of(throws, strategy.cut));
        let strategy = || self.pressed().map(|(throws, strategy)| strategy_table(throws, strategy));
        let json = json!({
            "expected_points": points,
            "bust": bust,
            "error": error,
            "cut": cut,
            "one_throw": self.pressed().is_none(),
            "findings": self.findings().iter().filter_map(Block::words).collect_vec(),
            "opening": self.opening.map(|(points, bust)| json!({ "expected_points": points, "bust": bust })),
            "strategy": strategy().map_or(json!([]), |table| table.to_json()),
            "habits": self.habits_table().to_json(),
            "distribution": self.distribution_table().to_json(),
        });
        let mut blocks = self.findings();
        blocks.extend(cut.map(|cut| Block::Sentences(match error {
            0.0 => format!("The mean is {points:.6}. Totals are followed up to {}, and higher ones provably add nothing.", grouped(cut)),
            _ => format!("The mean is {points:.6}, to within {error:.0e}; totals are followed up to {}.", grouped(cut)),
        })));
        Answer {
            blocks,
            csv: Table::new(
                "turn",
                "expected_points,bust,error,cut",
                [row![points, bust, error, cut]],
            ),
            json,
        }
    }

    pub fn findings(&self) -> Vec<Block<'static>> {
        let (name, points, bust) =
            (self.rules.name(), rounded(self.turn.expected_points()), percent(self.ending.bust));
        let Some((throws, strategy)) = self.pressed() else {
            let dice = counted(self.rules.dice(), "die");
            return vec![Block::Sentences(format!(
                "{name} has no [turn], so a turn is one throw of {dice} at its optimal score: {points} points on average, with a bust {bust} of the time."
            ))];
        };
        if !throws.can_bank(throws.least(true)) {
            return vec![Block::Sentences(format!(
                "No turn of {name} can ever bank anything: it scores {points} points on average, and busts {bust} of the time."
            ))];
        }
        let quantile = |share: f64| {
            let mut reached = self.ending.totals.iter().scan(0.0, |sum, (total, chance)| {
                Some((*total, *sum + chance)).inspect(|it| *sum = it.1)
            });
            grouped(reached.find(|(_, sum)| *sum >= share).map_or(0, |(total, _)| total))
        };
        let net =
            if throws.rules.penalty.is_some() { " in the long run, net of penalties" } else { "" };
        let mut lead = format!(
            "The best turn of {name} scores {points} points on average{net}, and busts {bust} of the time. Half of all turns bank {} or less, and 9 in 10 bank {} or less.",
            quantile(0.5),
            quantile(0.9),
        );
        if let Some((points, bust)) = self.opening {
            let least = grouped(throws.rules.opening);
            lead += &format!(
                " A player who has yet to open with {least} scores {} and busts {}.",
                rounded(points),
                percent(bust)
            );
        }
        let mut findings = vec![Block::Sentences(lead), thresholds(throws, strategy)];
        let cost = |habit: &Habit| {
            let loss = (self.turn.expected_points() - habit.points).max(0.0);
            let loss = if loss < 1e-6 {
                "nothing".into()
            } else {
                format!("{} ({})", rounded(loss), percent(loss / self.turn.expected_points().abs()))
            };
            format!("{} scores {}, which costs {loss}", describe(habit), rounded(habit.points))
        };
        findings.push(Block::Listing(
            "Simpler habits, with the best fixed total for each:".into(),
            self.habits.iter().map(cost).collect(),
        ));
        findings
    }

    fn distribution_table(&self) -> Table<'static> {
        let from_the_top =
            self.ending.totals.iter().rev().scan(0.0, |sum: &mut f64, (total, chance)| {
                *sum += chance;
                Some(row![*total, *chance, sum.min(1.0)])
            });
        Table::new(
            "turn-distribution",
            "total,probability,at_least",
            from_the_top.collect_vec().into_iter().rev(),
        )
    }

    fn habits_table(&self) -> Table<'static> {
        let rows = self.habits.iter().map(|it| {
            let name = match (it.keeps_most, it.banks_at) {
                (true, None) => "keep-most",
                (false, _) => "fixed-total",
                (true, Some(_)) => "both",
            };
            row![name, it.banks_at, it.points, (self.turn.expected_points() - it.points).max(0.0)]
        });
        Table::new("turn-habits", "habit,bank_at,expected_points,cost", rows)
    }

    fn map_chart(&self, throws: &Throws, strategy: &Strategy) -> Chart {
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
        let map = Map {
            x: Axis::new("Turn total, with the dice just kept (points)", Scale::Whole),
            y: Axis::new("Dice left to throw", Scale::Whole),
            xs: totals.iter().map(|total| points_of(throws, *total) as f64).collect(),
            ys: (0..groups.len()).map(|row| row as f64).collect(),
            shading: Shading::Named(names[..if values.contains(&2.0) { 3 } else { 2 }].into()),
            row_names: groups.into_iter().map(|(name, _)| name).collect(),
            values,
        };
        let after = if strategy.policies.len() > 1 { ", after a turn with no bust" } else { "" };
        let note = format!("For the most points a turn{after}");
        Chart {
            subject: self.rules.name().into(),
            title: "bank or throw".into(),
            note,
            plot: Plot::Map(map),
        }
    }
}

fn points_of(throws: &Throws, steps: usize) -> i64 {
    (steps as i64).saturating_mul(throws.step)
}

fn describe(habit: &Habit) -> String {
    match (habit.keeps_most, habit.banks_at.map(grouped)) {
        (_, None) => "always keeping the most points".into(),
        (false, Some(total)) => format!("always banking from {total}"),
        (true, Some(total)) => format!("both, banking from {total},"),
    }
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
        false => format!("{} ({})", counted(hands.size(*hand), "die"), hands.places(*hand)),
    };
    throwable(throws)
        .into_iter()
        .chunk_by(name)
        .into_iter()
        .map(|(name, hands)| (name, hands.collect()))
        .collect()
}

fn thresholds(throws: &Throws, strategy: &Strategy) -> Block<'static> {
    let groups = hand_groups(throws);
    let width = groups.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let line = |(name, hands): &(String, Vec<usize>)| {
        let of_count = strategy.policies.iter().filter_map(|policy| policy.plan()).map(|plan| {
            let totals = hands
                .iter()
                .map(|hand| (*hand, plan.bank_from[*hand]))
                .minmax_by_key(|(_, total)| total.unwrap_or(usize::MAX));
            let word = |(hand, total): (usize, Option<usize>)| match total {
                Some(total) => grouped(points_of(throws, total)),
                None if throws.throws[hand].bust == 0.0 || !throws.may_bank(hand) => "never".into(),
                None => {
                    format!("{} or more", grouped(points_of(throws, plan.sure_totals(hand).end)))
                }
            };
            totals.into_option().into_iter().flat_map(<[_; 2]>::from).map(word).dedup().join(" to ")
        });
        format!("{name:width$}  {}", of_count.format(" / "))
    };
    let counts = match strategy.policies.len() {
        1 => String::new(),
        counts => format!(", after {} busts in a row", (0..counts).join(" / ")),
    };
    Block::Listing(
        format!("With so many dice left to throw, bank from this total{counts}:"),
        groups.iter().map(line).collect(),
    )
}

fn strategy_table(throws: &Throws, strategy: &Strategy) -> Table<'static> {
    let plans = strategy.policies.iter().filter_map(|policy| policy.plan()).enumerate();
    let rows = plans.cartesian_product(throwable(throws)).map(|((busts, plan), hand)| {
        let from = plan.bank_from[hand].map(|total| points_of(throws, total));
        row![busts, throws.hands.size(hand), places(throws, hand), from, throws.throws[hand].bust]
    });
    Table::new("turn-strategy", "busts,left,hand,bank_from,bust", rows)
}

/// A row for each run of totals with one action. The last run of a hand goes as far as is known.
fn map_table(throws: &Throws, strategy: &Strategy) -> Table<'static> {
    let mut rows = Vec::new();
    for ((busts, plan), hand) in strategy
        .policies
        .iter()
        .filter_map(|policy| policy.plan())
        .enumerate()
        .cartesian_product(throwable(throws))
    {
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
