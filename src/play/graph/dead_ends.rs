//! Scores from which the goal is out of reach.
//!
//! An exact goal or `bank_if` can leave such scores. No player banks onto one. If a player can be
//! forced onto one, the game may never end, and is refused.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::keeps::{Endings, Ends};
use crate::base::words::grouped;
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::state::{BankRules, Rulebook, Standing, Steps, TurnEnd};
use crate::rules::Rules;

struct DeadEnds<'a> {
    banks: &'a BankRules,
    endings: Endings,
    /// By the place of the score.
    is_out_of_reach: Vec<bool>,
}

/// Bars the banks that lead to such scores, in a game of so many seats. `endings` gives the ways in
/// which a turn can end, with the totals past some highest one counted as that.
pub(super) fn rule_out_dead_ends(
    rulebook: &mut Rulebook,
    seats: usize,
    endings: impl FnOnce(Steps) -> Result<Endings>,
    context: &Context,
) -> Result<()> {
    let banks = &rulebook.banks;
    if banks.are_conditional() {
        let endings = endings(banks.highest_total())?;
        let mut dead =
            DeadEnds { banks, endings, is_out_of_reach: vec![true; banks.race.scores()] };
        dead.find(context)?;
        dead.check_can_end(rulebook.rules, &rulebook.start(seats).scores().collect_vec(), context)?;
        rulebook.banks.rule_out(dead.is_out_of_reach);
    }
    Ok(())
}

impl DeadEnds<'_> {
    fn has(&self, score: Steps) -> bool {
        self.is_out_of_reach.get(self.banks.race.place(score)) == Some(&true)
    }

    /// The scores that a turn can end on: first those that the player cannot help, and then those
    /// that may be chosen. A win counts as the goal.
    fn landings(&self, score: Steps) -> (impl Iterator<Item = Steps>, impl Iterator<Item = Steps>) {
        let (game, endings, standing) =
            (self.banks.race, &self.endings, Standing::with_score(score));
        let aim = self.banks.aim(standing, None);
        let can_happen =
            |first_at: Option<Steps>| first_at.is_some_and(|first| first <= aim.ceiling);
        let Ends { bust, wipe, win } = endings.first_at;
        let mut ends =
            endings.forced.iter().map(|total| self.banks.stop(standing, *total)).collect_vec();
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

    fn find(&mut self, context: &Context) -> Result<()> {
        // A wipe or a penalty leads down, and so may call for another sweep.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for score in self.banks.race.floor.until(self.banks.race.goal).rev() {
                context.check()?;
                let is_news = self.has(score) && {
                    let (forced, chosen) = self.landings(score);
                    forced.chain(chosen).any(|landing| !self.has(landing))
                };
                self.is_out_of_reach[self.banks.race.place(score)] &= !is_news;
                has_changed |= is_news;
            }
        }
        Ok(())
    }

    /// Follows every score that a player can come to without giving up the game.
    fn check_can_end(&self, rules: &Rules, starts: &[Steps], context: &Context) -> Result<()> {
        let mut open: BTreeSet<_> = starts.iter().copied().collect();
        let mut is_seen = vec![false; self.banks.race.scores()];
        while let Some(score) = open.pop_first() {
            context.check()?;
            if self.has(score) {
                return Err(self.dead_end(rules, score, starts.contains(&score)));
            }
            let (forced, chosen) = self.landings(score);
            let landings = forced.chain(chosen.filter(|landing| !self.has(*landing)));
            for landing in landings.filter(|landing| *landing < self.banks.race.goal) {
                if !std::mem::replace(&mut is_seen[self.banks.race.place(landing)], true) {
                    open.insert(landing);
                }
            }
        }
        Ok(())
    }

    fn dead_end(&self, rules: &Rules, score: Steps, is_a_start: bool) -> Error {
        let cause = match (self.banks.race.is_exact(), rules.bank_if.is_some()) {
            (true, true) => "game.exact and game.bank_if put",
            (true, false) => "game.exact puts",
            (false, _) => "game.bank_if puts",
        };
        let score = grouped(self.banks.race.step.points(score));
        let message = if is_a_start {
            format!("the game cannot end: {cause} the goal out of reach from {score}")
        } else {
            format!(
                "the game may never end: a player can be forced to a score of {score}, and from \
             there {cause} the goal out of reach"
            )
        };
        Error::new(ErrorKind::Rules, message)
    }
}
