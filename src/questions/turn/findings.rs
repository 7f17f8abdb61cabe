//! What a solved turn shows, in plain sentences.

use itertools::Itertools;
use textwrap::core::display_width;

use super::result::TurnResult;
use crate::analysis::Finding;
use crate::base::words::{counted, grouped, percent, rounded};
use crate::base::{Context, message, option, option_with, question};
use crate::play::solve::quantile;
use crate::play::state::Action;
use crate::play::turn::{ActionRun, BankFrom, BankTotal, Banking, Habit, TargetOdds};
use crate::rules::{Counters, Scope};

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
            let start = Counters::at_the_start(&self.rules.counters, 0);
            let times = self.rules.times_by_counters.as_ref().map(|times| times.at(start).into());
            return vec![self.with_rerolls(times.unwrap_or(reroll.times))];
        }
        if self.one_throw {
            let (dice, section) = (counted(self.rules.dice(), "die"), self.rules.turn_section());
            let left_out = self.rules.left_out(Scope::Turn).map(Finding::new);
            return [Finding::new(format!(
                "{name} has no {section}, so a turn is one throw of {dice} at its optimal score: \
                 {points} points on average, with a bust {bust} of the time."
            ))]
            .into_iter()
            .chain(left_out)
            .collect();
        }
        if self.banking.as_ref().map_or(self.bust == 1.0, |banking| !banking.can_bank()) {
            return vec![Finding::new(format!(
                "No turn of {name} can ever bank anything: it scores {points} points on \
                 average, and busts {bust} of the time."
            ))];
        }
        let has_penalty = self.rules.turn.is_some_and(|turn| turn.penalty.is_some());
        let net = if has_penalty { " in the long run, net of penalties" } else { "" };
        let mut lead = format!(
            "The best turn of {name} scores {points} points on average{net}, and busts {bust} of \
             the time. At least half of all turns bank {}, and at least 9 in 10 bank {}.",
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
        let mut findings = vec![Finding::new(lead)];
        findings.extend(self.when_to_bank().or_else(|| self.too_many_stops(context)));
        findings.extend(self.past_the_goal(context));
        let habits = self.habits.iter().map(|habit| self.cost_of(habit)).collect_vec();
        let lead = "Simpler habits, with the best fixed total for each:";
        findings.extend((!habits.is_empty()).then(|| Finding::with_lines(lead.into(), habits)));
        findings
    }

    /// The totals from which to bank, if the turn has any and they are few enough to list.
    pub(crate) fn when_to_bank(&self) -> Option<Finding> {
        match &self.banking {
            Some(banking) => banking.can_bank().then(|| thresholds(banking)),
            None => self.stops(),
        }
    }

    fn too_many_stops(&self, context: &Context) -> Option<Finding> {
        let count = self.strategy.iter().filter(|row| row.busts == 0).count();
        let hint = message![
            question("advise"),
            " weighs any of them, and ",
            option("out"),
            " writes them all."
        ];
        let sentence = format!(
            "Whether to bank depends on which of {} positions the turn is in.",
            grouped(count)
        );
        (count > 0).then(|| Finding::new(sentence).with_hint(context.spell(hint)))
    }

    /// When to bank, on a graph of no special shape.
    fn stops(&self) -> Option<Finding> {
        /// More positions than this are left to the table.
        const MOST_LISTED: usize = 30;
        let rows = self.strategy.iter().filter(|row| row.busts == 0).collect_vec();
        if self.cut.is_none() && !rows.is_empty() && rows.iter().all(|row| row.bank_from.is_none())
        {
            return Some(Finding::new("The best turn never banks while it may throw on.".into()));
        }
        if rows.len() > MOST_LISTED {
            return None;
        }
        let width = rows.iter().map(|row| display_width(&self.position(row))).max()?;
        let line = |row: &&BankFrom| {
            let (name, total) = (
                self.position(row),
                row.bank_from
                    .map(|total| if row.is_always { "always".into() } else { grouped(total) }),
            );
            let never = if self.cut.is_some() { "at no total that was solved" } else { "never" };
            format!(
                "{name}{}  {}",
                " ".repeat(width - display_width(&name)),
                total.unwrap_or(never.into())
            )
        };
        let after =
            if rows.len() < self.strategy.len() { ", after a turn with no bust" } else { "" };
        let lead = format!("With these dice left to throw, bank from this total{after}:");
        Some(Finding::with_lines(lead, rows.iter().map(line).collect()))
    }

    /// "2 dice, holding 1 1, saves = 1"
    pub(crate) fn position(&self, row: &BankFrom) -> String {
        let places = row
            .hand
            .as_ref()
            .filter(|places| !places.is_empty())
            .map(|places| format!(" ({places})"));
        let dice = counted(row.left, "die") + &places.unwrap_or_default();
        let held = row.held.map(|held| format!("holding {held}"));
        let aside = row.aside.as_ref().map(|kinds| format!("aside: {kinds}"));
        [Some(dice), held, aside, row.counters.clone()].into_iter().flatten().join(", ")
    }

    fn with_rerolls(&self, times: usize) -> Finding {
        let [median, high] =
            [0.5, 0.9].map(|share| grouped(quantile(&self.distribution, share).unwrap_or(0)));
        let mut text = format!(
            "The best turn of {}, with up to {}, scores {} points on average. At least half of all \
             turns score {median} or less, and at least 9 in 10 score {high} or less.",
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
        let throws_past = |run: &ActionRun| run.action == Action::Throw && run.to >= goal;
        self.banking.as_ref().map_or_else(|| self.map.iter().any(throws_past), |banking| banking.throws_past(goal)).then(|| {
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
            Some(total) if total != 0 => format!("{} or less", grouped(total)),
            _ => "nothing".into(),
        }
    }

    /// "12.50 (2.31%)"
    pub(crate) fn loss(&self, cost: f64) -> String {
        match cost / self.expected_points.abs() {
            // Two solves of one turn differ by so much.
            _ if cost.abs() < 1e-6 => "nothing".into(),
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
