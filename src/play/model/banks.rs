//! Which totals a player may bank from each score.
//!
//! An exact goal or `bank_if` can leave scores from which the goal is out of reach. To bank one is
//! to lose for sure, so it counts as not allowed. If a player can be forced onto one, the game may
//! never end, and is refused.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::game::{GameModel, Standing, TurnEnd};
use super::reach::Endings;
use super::steps::Steps;
use super::throw::Ends;
use super::turn::{Action, Freedom, TurnModel};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::rules::Rules;
use crate::words::grouped;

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
    fn allows(&self, total: Steps) -> bool {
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
    game: GameModel,
    /// Before opening and after.
    least: [Steps; 2],
    /// By the place of the score and then by total. Both lists are empty under most rules.
    barred: Vec<Vec<bool>>,
    is_out_of_reach: Vec<bool>,
}

impl BankRules {
    /// For a game among so many `seats`.
    pub fn pressed(
        (rules, seats): (&Rules, usize),
        game: GameModel,
        turn: &TurnModel,
        context: &Context,
    ) -> Result<Self> {
        let least = [false, true].map(|opened| turn.least(opened));
        Self::new((rules, seats), game, least, |highest| turn.endings(highest, context), context)
    }

    /// For a turn of one throw, which has one of these totals.
    pub fn one_throw(
        (rules, seats): (&Rules, usize),
        game: GameModel,
        totals: impl Iterator<Item = Steps>,
        context: &Context,
    ) -> Result<Self> {
        let endings = |_| Ok(Endings { forced: totals.collect(), ..Endings::default() });
        Self::new((rules, seats), game, [Steps::MIN; 2], endings, context)
    }

    fn new(
        (rules, seats): (&Rules, usize),
        game: GameModel,
        least: [Steps; 2],
        endings: impl FnOnce(Steps) -> Result<Endings>,
        context: &Context,
    ) -> Result<Self> {
        let mut banks = Self { game, least, barred: Vec::new(), is_out_of_reach: Vec::new() };
        if !game.is_exact() && rules.bank_if.is_none() {
            return Ok(banks);
        }
        let highest = (game.goal - game.floor + Steps::ONE).max(least[0]);
        limits::CONDITIONAL_SCORES
            .check(highest.0 - 1)
            .map_err(|it| it.help(limits::SMALLER_RACE))?;
        for score in game.floor.until(game.goal) {
            context.check()?;
            let is_barred = |total: Steps| match &rules.bank_if {
                Some(condition)
                    if total >= Steps::ONE.max(least[usize::from(score > Steps::ZERO)]) =>
                {
                    condition.holds(game.step.points(score), game.step.points(total)).map(|it| !it)
                }
                _ => Ok(false),
            };
            banks
                .barred
                .push(Steps::ZERO.until(game.goal - score).map(is_barred).collect::<Result<_>>()?);
        }
        let endings = endings(highest)?;
        banks.find_dead_ends(&endings, context)?;
        banks.check_can_end((rules, seats), &endings, context)?;
        for (place, barred) in banks.barred.iter_mut().enumerate() {
            let landings = barred.iter_mut().zip(&banks.is_out_of_reach[place..]).skip(1);
            landings.for_each(|(barred, is_out_of_reach)| *barred |= is_out_of_reach);
        }
        Ok(banks)
    }

    #[inline(always)]
    pub fn aim(&self, standing: Standing, leader: Option<Steps>) -> Aim<'_> {
        let least = self.least[usize::from(standing.has_opened())];
        let enough = self.enough(standing, leader);
        let aim = Aim { enough, is_last: leader.is_some(), ..Aim::for_points(least) };
        let Some(barred) = self.barred.get(self.game.place(standing.score)) else { return aim };
        let ceiling = self.game.ceiling(standing.score);
        Aim { enough: enough.min(ceiling + Steps::ONE), ceiling, barred, ..aim }
    }

    /// The least total that may be banked and that reaches the goal, or beats the leader.
    #[inline(always)]
    pub fn enough(&self, standing: Standing, leader: Option<Steps>) -> Steps {
        let least = self.least[usize::from(standing.has_opened())];
        standing.score.short_of(self.game.target(leader)).max(least)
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

    /// Whether no play can take a score to the goal.
    #[inline]
    pub fn is_out_of_reach(&self, score: Steps) -> bool {
        self.is_out_of_reach.get(self.game.place(score)) == Some(&true)
    }

    /// The scores that a turn can end on: first those that the player cannot help, and then those
    /// that may be chosen. A win counts as the goal.
    fn landings<'a>(
        &'a self,
        score: Steps,
        endings: &'a Endings,
    ) -> (impl Iterator<Item = Steps>, impl Iterator<Item = Steps>) {
        let (game, standing) = (self.game, Standing::with_score(score));
        let aim = self.aim(standing, None);
        let can_happen = |first_at: Option<Steps>| first_at.is_some_and(|it| it <= aim.ceiling);
        let Ends { bust, wipe, win } = endings.first_at;
        let mut ends = endings.forced.iter().map(|total| self.stop(standing, *total)).collect_vec();
        ends.extend((can_happen(bust) || game.is_exact()).then_some(TurnEnd::Bust));
        ends.extend(can_happen(wipe).then_some(TurnEnd::Wipe));
        // Any bust may be the one that brings a penalty, or one that does not.
        let standings = [standing, Standing { busts: game.penalty.counts - 1, ..standing }];
        let forced = ends.into_iter().cartesian_product(standings);
        let forced = forced.map(move |(end, standing)| game.after_turn(standing, end).score);
        let chosen = endings.chosen.range(..=aim.ceiling).filter(move |total| aim.allows(**total));
        (
            forced.chain(can_happen(win).then_some(game.goal)),
            chosen.map(move |total| score + *total),
        )
    }

    fn find_dead_ends(&mut self, endings: &Endings, context: &Context) -> Result<()> {
        self.is_out_of_reach = vec![true; self.game.scores()];
        // A wipe or a penalty leads down, and so may call for another sweep.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for score in self.game.floor.until(self.game.goal).rev() {
                context.check()?;
                let is_news = self.is_out_of_reach(score) && {
                    let (forced, chosen) = self.landings(score, endings);
                    forced.chain(chosen).any(|it| !self.is_out_of_reach(it))
                };
                self.is_out_of_reach[self.game.place(score)] &= !is_news;
                has_changed |= is_news;
            }
        }
        Ok(())
    }

    /// Follows every score that a player can come to without giving up the game.
    fn check_can_end(
        &self,
        (rules, seats): (&Rules, usize),
        endings: &Endings,
        context: &Context,
    ) -> Result<()> {
        let starts = rules.game_rules()?.start.map(|points| self.game.step.steps(points));
        let starts = &starts[..seats];
        let mut open: BTreeSet<_> = starts.iter().copied().collect();
        let mut is_seen = vec![false; self.game.scores()];
        while let Some(score) = open.pop_first() {
            context.check()?;
            if self.is_out_of_reach(score) {
                return Err(self.dead_end(rules, score, starts.contains(&score)));
            }
            let (forced, chosen) = self.landings(score, endings);
            let landings = forced.chain(chosen.filter(|it| !self.is_out_of_reach(*it)));
            for landing in landings.filter(|it| *it < self.game.goal) {
                if !std::mem::replace(&mut is_seen[self.game.place(landing)], true) {
                    open.insert(landing);
                }
            }
        }
        Ok(())
    }

    fn dead_end(&self, rules: &Rules, score: Steps, is_a_start: bool) -> Error {
        let cause = match (self.game.is_exact(), rules.bank_if.is_some()) {
            (true, true) => "game.exact and game.bank_if put",
            (true, false) => "game.exact puts",
            (false, _) => "game.bank_if puts",
        };
        let score = grouped(self.game.step.points(score));
        let message = match is_a_start {
            true => format!("the game cannot end: {cause} the goal out of reach from {score}"),
            false => format!(
                "the game may never end: a player can be forced to a score of {score}, and from \
                 there {cause} the goal out of reach"
            ),
        };
        Error::new(ErrorKind::Rules, message)
    }
}
