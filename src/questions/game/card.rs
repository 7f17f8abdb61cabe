//! What the question `game` finds on a card.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::GameOptions;
use super::to_win::Chances;
use crate::analysis::Finding;
use crate::base::words::{counted, grouped, percent, rounded};
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::solve::{CardPlay, Forecast, SolvedCard, TotalOdds, distribution, quantile};
use crate::play::state::Filled;
use crate::play::state::ties::{self, certain_if_near};
use crate::play::turn::{Habit, HabitName, TargetOdds, beside};
use crate::rules::Rules;

/// A game on a card. The spread and the tables are of play for the best mean, and need
/// [`full`](crate::GameOptions::full).
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CardResult {
    /// The mean final score.
    pub expected_points: f64,
    /// Its standard deviation.
    pub std_dev: Option<f64>,
    /// The least score that half of all games do not pass.
    pub median: Option<i64>,
    /// How many states were solved.
    pub states: usize,
    /// The chances of the target, if one was given. In JSON its fields stand beside these.
    #[serde(flatten)]
    pub target: Option<TargetOdds>,
    /// With two players, the first one's chance when both play to win. A tie counts as half a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_player_wins: Option<f64>,
    /// What the figures show.
    pub findings: Vec<Finding>,
    /// Each box, in file order.
    pub boxes: Option<Vec<BoxOdds>>,
    /// The card's `bonus`, and its `repeat` if that pays anything.
    pub bonuses: Option<Vec<BonusOdds>>,
    /// What greedy play scores.
    pub habits: Option<Vec<Habit>>,
    /// The chance of each final score, lowest first, unless that would take too much memory.
    pub distribution: Option<Vec<TotalOdds>>,
    /// With a target, the best chance of every final score or more, lowest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targets: Option<Vec<TargetOdds>>,
    #[serde(skip)]
    pub(crate) rules: Rules,
}

/// What a box holds at the end of a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BoxOdds {
    /// The name of its combination.
    #[serde(rename = "box")]
    pub name: String,
    /// Its mean points.
    pub mean: f64,
    /// The chance that it holds 0.
    pub zero: f64,
    /// Its mean points with greedy play.
    pub greedy_mean: f64,
    /// The chance that it then holds 0.
    pub greedy_zero: f64,
}

/// Points that belong to no box.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BonusOdds {
    /// `bonus` or `repeat`, as the rule file has it.
    pub bonus: &'static str,
    /// The chance that a game pays it at least once.
    pub chance: f64,
    /// Its mean points in a game.
    pub mean: f64,
    /// That chance with greedy play.
    pub greedy_chance: f64,
    /// That mean with greedy play.
    pub greedy_mean: f64,
}

/// With `full`, it also follows every game of best play and of greedy play.
pub(crate) fn solve_card(
    rules: Rules,
    options: &GameOptions,
    context: &Context,
) -> Result<CardResult> {
    let (model, full) = (SolvedCard::model_of(&rules, context)?, options.full);
    // These are the larger solves, so any refusal comes at once.
    let Chances { first_player_wins, target, targets } =
        Chances::of(&rules, &model, options, context)?;
    let card = SolvedCard::after(&model, Filled::default(), context)?;
    let follow = |play, with_scores| {
        Forecast::new(&card.states, (play, model.start()), with_scores, context)
    };
    let best = (full || target.is_some()).then(|| follow(card.play(), true)).transpose()?;
    let totals = best.as_ref().and_then(|best| best.distribution.as_deref()).map(distribution);
    if target.is_some() && totals.is_none() {
        let problem = "the final scores are too many and too fine to follow";
        return Err(Error::new(ErrorKind::Limit, problem).help("use rounder scores"));
    }
    let with_the_mean = |targets| beside(totals.as_deref().unwrap_or_default(), targets);
    let mut result = CardResult {
        expected_points: card.mean(),
        std_dev: None,
        median: None,
        states: card.states.len,
        target: with_the_mean(Vec::from_iter(target)).pop(),
        first_player_wins,
        targets: targets.map(with_the_mean),
        findings: Vec::new(),
        boxes: None,
        bonuses: None,
        habits: None,
        distribution: None,
        rules,
    };
    if let Some(best) = best.filter(|_| full) {
        let greedy = follow(CardPlay::Greedy, false)?;
        result.std_dev = Some((best.mean_square - best.mean.powi(2)).max(0.0).sqrt());
        result.distribution = totals;
        result.median = result.distribution.as_deref().and_then(|totals| quantile(totals, 0.5));
        result.boxes = Some(boxes(&result.rules, &card, [&best, &greedy]));
        result.bonuses = Some(bonuses(&card, [&best, &greedy]));
        let cost = ties::loss(card.mean(), greedy.mean);
        let habit =
            Habit { habit: HabitName::Greedy, bank_at: None, expected_points: greedy.mean, cost };
        result.habits = Some(vec![habit]);
    }
    result.findings = result.describe();
    Ok(result)
}

fn boxes(rules: &Rules, card: &SolvedCard, forecasts: [&Forecast; 2]) -> Vec<BoxOdds> {
    let odds = |(of_box, places): (usize, &std::ops::Range<usize>)| {
        let mean_of = |figure: fn(i64) -> f64| {
            forecasts.map(|forecast| {
                let entries = places
                    .clone()
                    .map(|place| (card.model().entries[place], forecast.entries[place]));
                entries.fold(0.0, |sum, (entry, chance)| sum + chance * figure(entry.points))
            })
        };
        let [mean, greedy_mean] = mean_of(|points| points as f64);
        let [zero, greedy_zero] = mean_of(|points| f64::from(points == 0)).map(certain_if_near);
        BoxOdds { name: rules.combo_name(of_box).into(), mean, zero, greedy_mean, greedy_zero }
    };
    card.model().entries_of.iter().enumerate().map(odds).collect()
}

fn bonuses(card: &SolvedCard, forecasts: [&Forecast; 2]) -> Vec<BonusOdds> {
    // The figures are the chance of being paid at all, and the mean number of times.
    let odds = |bonus, points: i64, figures: fn(&Forecast) -> (f64, f64)| {
        let [(chance, mean), (greedy_chance, greedy_mean)] = forecasts
            .map(figures)
            .map(|(chance, times)| (certain_if_near(chance), times * points as f64 + 0.0));
        BonusOdds { bonus, chance, mean, greedy_chance, greedy_mean }
    };
    let bonus = card.model().boxes.rules.bonus.as_ref();
    let bonus =
        bonus.map(|bonus| odds("bonus", bonus.points, |forecast| (forecast.bonus, forecast.bonus)));
    let repeat = card.model().boxes.paid_repeat();
    let repeat = repeat.map(|repeat| {
        odds("repeat", repeat.points, |forecast| (forecast.any_repeat, forecast.repeats))
    });
    bonus.into_iter().chain(repeat).collect()
}

impl CardResult {
    fn describe(&self) -> Vec<Finding> {
        // Past 13 digits in all, the rounding of floats would show.
        let decimals =
            (12.0 - self.expected_points.abs().log10().floor()).clamp(0.0, 10.0) as usize;
        let mut lead = format!(
            "The card of {} has {}. Played for the best mean, it scores {} points ({:.decimals$}).",
            self.rules.name(),
            counted(self.rules.combos().len(), "box"),
            rounded(self.expected_points),
            self.expected_points,
        );
        if let Some(std_dev) = self.std_dev {
            lead += &format!(" The standard deviation is {}.", rounded(std_dev));
            let at = |share| Some(grouped(quantile(self.distribution.as_ref()?, share)?));
            lead += &match [0.1, 0.5, 0.9].map(at) {
                [Some(low), Some(median), Some(high)] => format!(
                    " The median is {median}, and at least 8 in 10 games score from {low} to {high}."
                ),
                _ => " The scores are too many and too fine for their distribution to be kept."
                    .into(),
            };
        }
        let bonuses = self.bonuses.iter().flatten().map(|odds| {
            let what = if odds.bonus == "bonus" { "The bonus is won" } else { "A repeat is paid" };
            format!("{what} in {} of games.", percent(odds.chance))
        });
        let habits = self.habits.iter().flatten().map(|habit| {
            format!(
                "Greedy play goes for the most points in each turn, and fills the box that pays \
                 most. It scores {}, which costs {}.",
                rounded(habit.expected_points),
                habit.noticeable_cost().map_or("nothing".into(), rounded),
            )
        });
        let lead = [lead].into_iter().chain(bonuses).join(" ");
        let target = self.target.map(|odds| {
            format!(
                "A player who wants only a final score of {} or more gets it {} of the time ({:.10}). \
                 One who plays for the best mean gets it {} of the time.",
                grouped(odds.target),
                percent(odds.target_chance),
                odds.target_chance,
                percent(odds.at_least)
            )
        });
        let duel = self.first_player_wins.map(|wins| {
            format!(
                "When two players both play to win, the first wins {} of games ({wins:.10}). A tie \
                 counts as half a win.",
                percent(wins)
            )
        });
        [lead].into_iter().chain(target).chain(duel).chain(habits).map(Finding::new).collect()
    }
}

impl fmt::Debug for CardResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CardResult").field("findings", &self.findings).finish_non_exhaustive()
    }
}
