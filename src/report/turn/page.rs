//! The turn, as parts of a page.

use itertools::Itertools;

use super::strategy::{bank_totals, once_opened};
use super::{TurnReport, describe};
use crate::play::throws::Throws;
use crate::play::turn::{Habit, Strategy};
use crate::report::page::{Entry, Grid, Part, with_code};
use crate::words::{counted, listed};

/// The tail of a turn's totals has no end.
const MOST_TOTALS: usize = 100;
const MOST_IN_A_SENTENCE: usize = 6;

impl TurnReport<'_> {
    pub fn parts(&self) -> Vec<Part> {
        let Some(((throws, strategy), precision)) = self.banking().zip(self.precision()) else {
            return Vec::new();
        };
        let lead = format!(
            "This is the strategy that scores most a turn, whatever the opponent does. {precision}"
        );
        let mut parts = vec![lead.into(), thresholds(throws, strategy).into()];
        parts.extend(self.past_the_goal().map(|it| with_code(it).into()));
        parts.push(self.habits_grid().into());
        parts.extend(self.charts().into_iter().rev().map(Part::from));
        parts.push(self.totals_grid().into());
        parts
    }

    /// The strategy, if any turn can bank.
    fn banking(&self) -> Option<(&Throws, &Strategy)> {
        self.pressed().filter(|(throws, _)| throws.can_bank(throws.least(true)))
    }

    /// When to bank, in a sentence, if all dice are alike.
    pub fn rule_of_thumb(&self) -> Option<String> {
        let (throws, strategy) = self.banking().filter(|(throws, _)| throws.hands.are_alike())?;
        let totals = bank_totals(throws, strategy).into_iter().take(MOST_IN_A_SENTENCE);
        let totals = totals.filter_map(|(hand, totals)| Some((hand, totals.into_iter().next()?)));
        // A total past the goal is no advice for a game.
        let goal = self.rules.game.map_or(f64::MAX.next_down(), |game| game.goal as f64);
        let banked = totals.filter(|(_, (total, _))| *total <= goal);
        let banked = listed(banked.map(|(hand, (_, total))| format!("from {total} with {hand}")));
        let after = if strategy.policies.len() > 1 { " after a turn with no bust" } else { "" };
        (!banked.is_empty()).then(|| {
            format!("To score most{after}, bank {banked} left to throw{}.", once_opened(throws))
        })
    }

    fn habits_grid(&self) -> Grid {
        let row = |habit: &Habit| {
            let cost = Some(self.cost(habit)).filter(|cost| *cost >= super::LEAST_COST);
            vec![
                Entry::text(describe(habit).trim_end_matches(',')),
                Entry::decimal(habit.points),
                Entry::decimal(cost.unwrap_or(0.0)),
            ]
        };
        Grid::new("Simpler habits", ["Habit", "Scores", "Costs"], self.habits.iter().map(row))
    }

    fn totals_grid(&self) -> Grid {
        let totals = self.totals_from_the_top().into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1));
        let rows = totals.take(MOST_TOTALS).map(|(total, exactly, at_least)| {
            // Every turn banks at least the lowest total, though the floats add up to a hair less.
            let at_least = if total == self.ending.totals[0].0 { 1.0 } else { at_least };
            vec![Entry::whole(total), Entry::chance(exactly), Entry::chance(at_least)]
        });
        Grid::new("Odds of each turn total", ["Total", "Exactly", "At least"], rows)
            .part_of(self.ending.totals.len(), "turn-distribution")
            .likeliest_first()
            .foldable(false)
    }
}

fn thresholds(throws: &Throws, strategy: &Strategy) -> Grid {
    let counts = (0..strategy.policies.len()).map(|busts| match strategy.policies.len() {
        1 => "Bank from".into(),
        _ => format!("After {}", counted(busts, "bust")),
    });
    let rows = bank_totals(throws, strategy).into_iter().map(|(hand, totals)| {
        let totals = totals.iter().map(|(total, words)| Entry::figure(*total, words));
        [Entry::text(&hand)].into_iter().chain(totals).collect()
    });
    let columns = ["Left to throw".to_string()].into_iter().chain(counts);
    Grid::new(format!("The turn total from which to bank{}", once_opened(throws)), columns, rows)
}
