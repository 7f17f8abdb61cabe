//! What a solved turn shows, in plain sentences.

use itertools::Itertools;
use textwrap::core::display_width;

use super::result::TurnResult;
use crate::analysis::Finding;
use crate::base::words::{counted, grouped, percent, rounded};
use crate::base::{Context, message, option_with, question};
use crate::play::solve::quantile;
use crate::play::turn::{BankTotal, Banking, Habit, TargetOdds};
use crate::rules::Scope;

impl TurnResult {
    pub(super) fn describe(&self, context: &Context) -> Vec<Finding> {
        let mut findings = self.describe_best_turn(context);
        match self.target {
            Some(odds) => findings.insert(1, Finding::new(self.on_a_target(odds))),
            None => findings
                .extend(self.sample_target().map(|odds| Finding::new(self.on_a_target(odds)))),
        }
        findings.extend(self.cheat_sheet.iter().map(|sheet| {
            let (points, cost) = (rounded(sheet.expected_points), self.loss(sheet.cost));
            Finding::new(format!("Playing by the cheat sheet scores {points}, which costs {cost}."))
        }));
        findings
    }

    /// The target that one turn in ten passes, if it pays to play for it.
    pub(crate) fn sample_target(&self) -> Option<TargetOdds> {
        let total = quantile(&self.distribution, 0.9)?;
        let odds = self.targets.iter().find(|odds| odds.target == total)?;
        (percent(odds.target_chance) != percent(odds.at_least)).then_some(*odds)
    }

    pub(crate) fn on_a_target(&self, odds: TargetOdds) -> String {
        let (target, chance) = (grouped(odds.target), percent(odds.target_chance));
        if self.one_throw {
            format!("The chance of {target} or more is {chance}.")
        } else {
            format!(
                "A player who wants only {target} or more in this turn gets it {chance} of the \
             time. One who plays for the most points on average gets it {} of the time.",
                percent(odds.at_least)
            )
        }
    }

    fn describe_best_turn(&self, context: &Context) -> Vec<Finding> {
        let (name, points, bust) =
            (self.rules.name(), rounded(self.expected_points), percent(self.bust));
        if let Some(reroll) = self.rules.reroll {
            return vec![self.with_rerolls(reroll.times)];
        }
        let Some(banking) = &self.banking else {
            let (dice, section) = (counted(self.rules.dice(), "die"), self.rules.turn_section());
            let left_out = self.rules.left_out(Scope::Turn).map(Finding::new);
            return [Finding::new(format!(
                "{name} has no {section}, so a turn is one throw of {dice} at its optimal score: \
                 {points} points on average, with a bust {bust} of the time."
            ))]
            .into_iter()
            .chain(left_out)
            .collect();
        };
        if !banking.can_bank() {
            return vec![Finding::new(format!(
                "No turn of {name} can ever bank anything: it scores {points} points on \
                 average, and busts {bust} of the time."
            ))];
        }
        let net =
            if banking.turn.penalty.points > 0 { " in the long run, net of penalties" } else { "" };
        let mut lead = format!(
            "The best turn of {name} scores {points} points on average{net}, and busts {bust} of \
             the time. Half of all turns bank {}, and 9 in 10 bank {}.",
            self.quantile(0.5),
            self.quantile(0.9),
        );
        if let Some((opening, turn)) = self.opening.zip(self.rules.turn) {
            lead += &format!(
                " A player who has yet to open with {} scores {} and busts {}.",
                grouped(turn.opening),
                rounded(opening.expected_points),
                percent(opening.bust)
            );
        }
        lead.extend(self.rules.left_out(Scope::Turn).map(|sentence| format!(" {sentence}")));
        let mut findings = vec![Finding::new(lead), thresholds(banking)];
        findings.extend(self.past_the_goal(context));
        findings.push(Finding::with_lines(
            "Simpler habits, with the best fixed total for each:".into(),
            self.habits.iter().map(|habit| self.cost_of(habit)).collect(),
        ));
        findings
    }

    fn with_rerolls(&self, times: usize) -> Finding {
        let [median, high] =
            [0.5, 0.9].map(|share| grouped(quantile(&self.distribution, share).unwrap_or(0)));
        let mut text = format!(
            "The best turn of {}, with up to {}, scores {} points on average. Half of all turns \
             score {median} or less, and 9 in 10 score {high} or less.",
            self.rules.name(),
            counted(times, "re-roll"),
            rounded(self.expected_points),
        );
        if self.bust > 0.0 {
            text += &format!(" Nothing fits the last roll {} of the time.", percent(self.bust));
        }
        text.extend(self.rules.left_out(Scope::Turn).map(|sentence| format!(" {sentence}")));
        Finding::new(text)
    }

    /// Says so if the turn that scores most would throw on with a total that reaches the goal.
    pub(crate) fn past_the_goal(&self, context: &Context) -> Option<Finding> {
        let goal = self.rules.game?.goal;
        self.banking.as_ref()?.throws_past(goal).then(|| {
            let caveat = format!(
                "This plays for points and ignores the goal of {}, so with some dice it throws on \
                 past it.",
                grouped(goal)
            );
            let scores = option_with("scores", "MINE,THEIRS");
            let hint = message!["To play to win, use ", question("advise"), " with ", scores, "."];
            Finding::new(caveat).with_hint(context.spell(hint))
        })
    }

    fn quantile(&self, share: f64) -> String {
        match quantile(&self.distribution, share) {
            Some(total @ 1..) => format!("{} or less", grouped(total)),
            _ => "nothing".into(),
        }
    }

    /// "12.50 (2.31%)"
    pub(crate) fn loss(&self, cost: f64) -> String {
        match cost / self.expected_points.abs() {
            _ if cost == 0.0 => "nothing".into(),
            share if share.is_finite() => format!("{} ({})", rounded(cost), percent(share)),
            _ => rounded(cost),
        }
    }

    fn cost_of(&self, habit: &Habit) -> String {
        let cost = self.loss(habit.noticeable_cost().unwrap_or(0.0));
        format!(
            "{} scores {}, which costs {cost}",
            habit.in_words(),
            rounded(habit.expected_points)
        )
    }
}

fn thresholds(banking: &Banking) -> Finding {
    let groups = banking.bank_totals(false);
    let width = groups.iter().map(|(name, _)| display_width(name)).max().unwrap_or(0);
    let line = |(name, totals): &(String, Vec<BankTotal>)| {
        let gap = " ".repeat(width - display_width(name));
        format!("{name}{gap}  {}", totals.iter().map(|total| &total.words).format(" / "))
    };
    let counts = match banking.strategy.plans.len() {
        1 => String::new(),
        counts => format!(", after {} busts in a row", (0..counts).join(" / ")),
    };
    let opened = banking.once_opened();
    let lead = format!("With these dice left to throw, bank from this total{counts}{opened}:");
    Finding::with_lines(lead, groups.iter().map(line).collect())
}
