//! The report on a turn.

mod page;
mod strategy;

use itertools::Itertools;
use serde_json::{Value, json};

use super::chart::{Chart, Plot};
use super::{Answer, Block, Json, Table, row};
use crate::error::Result;
use crate::play::throws::Throws;
use crate::play::turn::{Ending, Habit, Strategy, Turn, TurnKind};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::words::{counted, grouped, percent, rounded};
use strategy::{map_chart, map_table, past_the_goal, points_of, strategy_table, thresholds};

/// A turn's total has no end, so its charts stop at totals that are reached this rarely.
pub(super) const RAREST_DRAWN: f64 = 1e-6;
/// A habit that seems to cost less costs nothing.
const LEAST_COST: f64 = 1e-6;

type Stems = (&'static [&'static str], &'static [&'static str]);

pub(crate) struct TurnReport<'a> {
    rules: &'a Rules,
    turn: Turn,
    ending: Ending,
    habits: Vec<Habit>,
    opening: Option<(f64, f64)>,
}

impl<'a> TurnReport<'a> {
    pub fn new(rules: &'a Rules, progress: &dyn Progress) -> Result<Self> {
        let turn = Turn::solve(rules)?;
        let (ending, habits) = rayon::join(|| turn.ending(), || turn.habits(progress));
        Ok(Self { rules, ending, habits: habits?, opening: turn.opening()?, turn })
    }

    /// The stems of the files of [`Self::tables`] and of [`Self::charts`], given a `[turn]`.
    pub const STEMS: Stems = (
        &["turn-distribution", "turn-strategy", "turn-map", "turn-habits"],
        &["turn-distribution", "turn-map"],
    );

    pub fn stems(rules: &Rules) -> Stems {
        let (tables, charts) = Self::STEMS;
        if rules.turn.is_some() { Self::STEMS } else { (&tables[..1], &charts[..1]) }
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
        let plot = Plot::distribution("Turn total", &self.ending.totals, RAREST_DRAWN);
        let note = "Under the strategy that scores most; a bust is 0".into();
        let distribution = Chart {
            name: "turn-distribution",
            subject: self.rules.name().into(),
            title: "what a turn banks".into(),
            note,
            plot,
        };
        [distribution]
            .into_iter()
            .chain(
                self.pressed()
                    .map(|(throws, strategy)| map_chart(self.rules.name(), throws, strategy)),
            )
            .collect()
    }

    pub fn json(&self) -> Value {
        let strategy = || self.pressed().map(|(throws, strategy)| strategy_table(throws, strategy));
        let opening =
            self.opening.map(|(points, bust)| json!({ "expected_points": points, "bust": bust }));
        json!({
            "expected_points": self.turn.expected_points(),
            "bust": self.ending.bust,
            "error": self.turn.error(),
            "cut": self.cut(),
            "one_throw": self.pressed().is_none(),
            "findings": self.findings().iter().filter_map(Block::words).collect_vec(),
            "opening": opening,
            "strategy": strategy().map_or(json!([]), |table| table.to_json()),
            "habits": self.habits_table().to_json(),
            "distribution": self.distribution_table().to_json(),
        })
    }

    pub fn answer(&self) -> Answer<'static> {
        let mut blocks = self.findings();
        blocks.extend(self.precision().map(Block::Sentences));
        let figures =
            row![self.turn.expected_points(), self.ending.bust, self.turn.error(), self.cut()];
        let csv = Table::new("turn", "expected_points,bust,error,cut", [figures]);
        Answer { blocks, csv, json: Json::Whole(self.json()) }
    }

    /// The highest total that was followed.
    fn cut(&self) -> Option<i64> {
        self.pressed().map(|(throws, strategy)| points_of(throws, strategy.cut))
    }

    fn precision(&self) -> Option<String> {
        let (points, cut) = (self.turn.expected_points(), grouped(self.cut()?));
        Some(match self.turn.error() {
            0.0 => format!(
                "The mean is {points:.6}. Totals are followed up to {cut}, and higher ones \
                 provably add nothing."
            ),
            error => format!(
                "The mean is {points:.6}, to within {error:.0e}; totals are followed up to {cut}."
            ),
        })
    }

    pub fn past_the_goal(&self) -> Option<String> {
        let (throws, strategy) = self.pressed()?;
        past_the_goal(throws, strategy, self.rules.game?.goal)
    }

    /// What a habit loses beside the best turn.
    fn cost(&self, habit: &Habit) -> f64 {
        (self.turn.expected_points() - habit.points).max(0.0)
    }

    pub fn findings(&self) -> Vec<Block<'static>> {
        let (name, points, bust) =
            (self.rules.name(), rounded(self.turn.expected_points()), percent(self.ending.bust));
        let Some((throws, strategy)) = self.pressed() else {
            let dice = counted(self.rules.dice(), "die");
            return vec![Block::Sentences(format!(
                "{name} has no [turn], so a turn is one throw of {dice} at its optimal score: \
                 {points} points on average, with a bust {bust} of the time."
            ))];
        };
        if !throws.can_bank(throws.least(true)) {
            return vec![Block::Sentences(format!(
                "No turn of {name} can ever bank anything: it scores {points} points on \
                 average, and busts {bust} of the time."
            ))];
        }
        let quantile = |share: f64| {
            let mut reached = self.ending.totals.iter().scan(0.0, |sum, (total, chance)| {
                Some((*total, *sum + chance)).inspect(|it| *sum = it.1)
            });
            match reached.find(|(_, sum)| *sum >= share) {
                Some((total @ 1.., _)) => format!("{} or less", grouped(total)),
                _ => "nothing".into(),
            }
        };
        let net =
            if throws.rules.penalty.is_some() { " in the long run, net of penalties" } else { "" };
        let mut lead = format!(
            "The best turn of {name} scores {points} points on average{net}, and busts {bust} of \
             the time. Half of all turns bank {}, and 9 in 10 bank {}.",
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
        findings.extend(self.past_the_goal().map(Block::Sentences));
        let cost = |habit: &Habit| {
            let loss = self.cost(habit);
            let loss = if loss < LEAST_COST {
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

    /// Each total from the highest down, with its chance and the chance of at least it.
    fn totals_from_the_top(&self) -> Vec<(i64, f64, f64)> {
        let add = |sum: &mut f64, &(total, chance): &(i64, f64)| {
            *sum += chance;
            Some((total, chance, sum.min(1.0)))
        };
        self.ending.totals.iter().rev().scan(0.0, add).collect()
    }

    fn distribution_table(&self) -> Table<'static> {
        let totals = self.totals_from_the_top().into_iter().rev();
        let rows = totals.map(|(total, exactly, at_least)| row![total, exactly, at_least]);
        Table::new("turn-distribution", "total,probability,at_least", rows)
    }

    fn habits_table(&self) -> Table<'static> {
        let rows = self.habits.iter().map(|it| {
            let name = match (it.keeps_most, it.banks_at) {
                (true, None) => "keep-most",
                (false, _) => "fixed-total",
                (true, Some(_)) => "both",
            };
            row![name, it.banks_at, it.points, self.cost(it)]
        });
        Table::new("turn-habits", "habit,bank_at,expected_points,cost", rows)
    }
}

fn describe(habit: &Habit) -> String {
    match (habit.keeps_most, habit.banks_at.map(grouped)) {
        (_, None) => "always keeping the most points".into(),
        (false, Some(total)) => format!("always banking from {total}"),
        (true, Some(total)) => format!("both, banking from {total},"),
    }
}
