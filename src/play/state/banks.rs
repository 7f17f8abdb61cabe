//! Which totals a player may bank from each score.

use itertools::Itertools;

use super::decision::{Action, Freedom};
use super::race::RaceRules;
use super::standings::{Standing, Standings};
use super::steps::{StepSize, Steps};
use super::turn::TurnEnd;
use crate::base::{Context, Result, limits};
use crate::rules::{Fact, Rules};

/// What the game asks of a turn.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    /// The least total that may be banked.
    pub least: Steps,
    /// The least of those that reaches the goal, or in a last turn beats the leader.
    pub enough: Steps,
    /// A keep that takes the total past this is a bust.
    pub ceiling: Steps,
    /// Less than enough loses the game.
    pub is_last: bool,
    /// By total. Totals past its end are not barred.
    barred: &'a [bool],
}

impl Aim<'_> {
    /// A turn that is part of no game.
    pub fn for_points(least: Steps) -> Self {
        Self { least, enough: Steps::MAX, ceiling: Steps::MAX, is_last: false, barred: &[] }
    }

    /// The last turn of a final round, which needs this total.
    pub fn last(least: Steps, needed: Steps) -> Self {
        Self { enough: needed.max(least), is_last: true, ..Self::for_points(least) }
    }

    /// Whether a total that is not past the ceiling may be banked.
    #[inline(always)]
    pub fn allows(&self, total: Steps) -> bool {
        total >= self.least && self.barred.get(total.row()) != Some(&true)
    }

    /// The totals that a condition rules out, lowest first.
    pub fn barred(&self) -> impl Iterator<Item = Steps> {
        self.barred.iter().positions(|is_barred| *is_barred).map(Steps::of_row)
    }

    /// The actions that are allowed after a keep.
    #[inline(always)]
    pub fn actions(&self, freedom: Freedom, total: Steps) -> &'static [Action] {
        if total > self.ceiling { &[Action::Bust] } else { freedom.actions(self.allows(total)) }
    }

    /// The action that is taken. `banks` is asked only if the player has a choice.
    #[inline(always)]
    pub fn act(&self, freedom: Freedom, total: Steps, banks: impl FnOnce() -> bool) -> Action {
        if total > self.ceiling { Action::Bust } else { freedom.act(self.allows(total), banks) }
    }
}

/// The rules of banking for one player's dice.
#[derive(Clone, Hash)]
pub(crate) struct BankRules {
    pub race: RaceRules,
    /// Before opening and after.
    least: [Steps; 2],
    /// By the place of the score and then by total. Both lists are empty under most rules.
    barred: Vec<Vec<bool>>,
    is_out_of_reach: Vec<bool>,
    /// A total can fall again, so only a bank is held to an exact goal.
    total_can_fall: bool,
}

impl BankRules {
    /// For a player who has opened, in a turn that is part of no game.
    pub fn of_a_turn(rules: &Rules, step: StepSize) -> Result<Self> {
        let (race, least) = (RaceRules::without_a_goal(rules, step)?, least_banks(rules, step));
        Ok(Self::new(rules, race, [least[1]; 2]))
    }

    fn new(rules: &Rules, race: RaceRules, least: [Steps; 2]) -> Self {
        let total_can_fall = rules.total_can_fall();
        Self { race, least, barred: Vec::new(), is_out_of_reach: Vec::new(), total_can_fall }
    }

    pub fn of_a_race(rules: &Rules, race: RaceRules, context: &Context) -> Result<Self> {
        let least = least_banks(rules, race.step);
        let mut banks = Self::new(rules, race, least);
        if !race.is_exact() && rules.bank_if.is_none() {
            return Ok(banks);
        }
        limits::CONDITIONAL_SCORES
            .check(banks.highest_total().0 - 1)
            .map_err(|error| error.help(limits::SMALLER_RACE))?;
        for score in race.floor.until(race.goal) {
            context.check()?;
            // A last roll that gains nothing always counts.
            let least = if rules.turn.is_some() {
                least[usize::from(score > Steps::ZERO)]
            } else {
                Steps::ONE
            };
            let is_barred = |total: Steps| match &rules.bank_if {
                Some(condition) if total >= least => {
                    Ok(!condition.holds(race.step.points(score), race.step.points(total))?)
                }
                _ => Ok(false),
            };
            let totals = Steps::ZERO.until(race.goal - score);
            banks.barred.push(totals.map(is_barred).collect::<Result<_>>()?);
        }
        Ok(banks)
    }

    /// Whether it depends on the score, beyond the opening, which totals may be banked.
    pub fn are_conditional(&self) -> bool {
        !self.barred.is_empty()
    }

    /// For each score by its place, the least total that is barred, if the banks are conditional.
    pub fn first_barred(&self) -> Vec<Steps> {
        let first = |barred: &Vec<bool>| barred.iter().position(|is_barred| *is_barred);
        self.barred.iter().map(|barred| first(barred).map_or(Steps::MAX, Steps::of_row)).collect()
    }

    /// From this total on, more makes no difference to whether it may be banked.
    pub fn highest_total(&self) -> Steps {
        (self.race.goal - self.race.floor + Steps::ONE).max(self.least[0])
    }

    /// Bars the banks that lead to some scores, which go by their places. From those the goal is
    /// out of reach, so to bank there would be to lose for sure.
    pub fn rule_out(&mut self, is_out_of_reach: Vec<bool>) {
        for (place, barred) in self.barred.iter_mut().enumerate() {
            let landings = barred.iter_mut().zip(&is_out_of_reach[place..]).skip(1);
            landings.for_each(|(barred, is_out_of_reach)| *barred |= is_out_of_reach);
        }
        self.is_out_of_reach = is_out_of_reach;
    }

    #[inline(always)]
    pub fn aim(&self, standing: Standing, leader: Option<Steps>) -> Aim<'_> {
        let least = self.least[usize::from(standing.has_opened())];
        let enough = self.enough(standing, leader);
        let aim = Aim { enough, is_last: leader.is_some(), ..Aim::for_points(least) };
        let Some(barred) = self.barred.get(self.race.place(standing.score)) else { return aim };
        let ceiling =
            if self.total_can_fall { Steps::MAX } else { self.race.ceiling(standing.score) };
        Aim { enough: enough.min(ceiling + Steps::ONE), ceiling, barred, ..aim }
    }

    /// The least total that may be banked and that reaches the goal, or beats the leader.
    #[inline(always)]
    pub fn enough(&self, standing: Standing, leader: Option<Steps>) -> Steps {
        let least = self.least[usize::from(standing.has_opened())];
        standing.score.short_of(self.race.target(leader)).max(least)
    }

    /// A bank past an exact goal is a bust.
    pub fn judge(&self, standings: &Standings, end: TurnEnd) -> TurnEnd {
        match end {
            TurnEnd::Bank(total)
                if self.total_can_fall
                    && total > self.race.ceiling(standings.of_the_mover().score) =>
            {
                TurnEnd::Bust
            }
            end => end,
        }
    }

    /// From this total on, a bank wins at once however the game stands, if there is such a total.
    pub fn sure_to_win(&self, rules: &Rules) -> Option<Steps> {
        let is_decisive =
            self.race.has_goal() && !self.race.has_final_round() && !self.race.is_exact();
        (is_decisive && !rules.triggers.iter().any(|trigger| trigger.sets(Fact::Score)))
            .then(|| (self.race.goal - self.race.floor).max(self.least[0]))
    }

    /// How a turn ends that cannot go on from this total.
    #[inline]
    pub fn stop(&self, standing: Standing, total: Steps) -> TurnEnd {
        if self.barred.is_empty() && total >= self.least[0] {
            return TurnEnd::Bank(total);
        }
        match self.aim(standing, None).actions(Freedom::MustStop, total) {
            [Action::Bank] => TurnEnd::Bank(total),
            _ => TurnEnd::Bust,
        }
    }

    /// How a turn ends whose last roll has this score, or has none.
    #[inline]
    pub fn stop_on(&self, standing: Standing, score: Option<i64>) -> TurnEnd {
        score.map_or(TurnEnd::Bust, |points| self.stop(standing, self.race.step.steps(points)))
    }

    /// Whether no play can take a score to the goal.
    #[inline]
    pub fn is_out_of_reach(&self, score: Steps) -> bool {
        self.is_out_of_reach.get(self.race.place(score)) == Some(&true)
    }
}

/// The least total that may be banked, before opening and after. A last roll counts at any score.
pub(crate) fn least_banks(rules: &Rules, step: StepSize) -> [Steps; 2] {
    let Some(turn) = rules.turn else { return [Steps::MIN; 2] };
    // Every keep of a regular turn pays something.
    let lowest = turn.min_bank.max(rules.has_regular_turn().into());
    [turn.opening, 0].map(|least| step.steps(least.max(lowest)))
}
