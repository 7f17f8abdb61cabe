//! The worth of each keep and action, for points, for a target or for the win.

use super::rank::{Weighed, Worths};
use super::situation::Situation;
use crate::context::Context;
use crate::dice::Roll;
use crate::error::Result;
use crate::play::game::{Game, GameKind, Race, Solution};
use crate::play::model::{
    Action, Aim, Ends, KeepTable, Position, Seat, Steps, TurnModel, blame_step,
};
use crate::play::press::{LastTurn, Terms, TurnSolver};

impl Situation<'_> {
    pub fn weigh(&self, context: &Context) -> Result<Weighed> {
        if self.rules.card.is_some() {
            return self.on_a_card(context);
        }
        let game =
            self.options.scores.map(|_| Game::between(&[self.rules], context)).transpose()?;
        match game.as_ref().map(|game| &game.kind) {
            Some(GameKind::Pressed(solution)) => self.for_the_win(solution, context),
            Some(GameKind::Rerolled(race)) => self.with_rerolls(Some(race), context),
            Some(GameKind::OneThrow(race, _)) => {
                self.one_throw(|points| self.in_a_race(race, points, context))
            }
            None if self.rules.turn.is_some() => match self.options.target {
                Some(target) => self.for_a_target(target, context),
                None => self.for_points(context),
            },
            None if self.rules.reroll.is_some() => self.with_rerolls(None, context),
            None => {
                self.check_reach(|target| target <= self.rules.most_points.max(0))?;
                self.one_throw(|points| Ok((Action::Bank, self.worth_of(points))))
            }
        }
    }

    fn for_points(&self, context: &Context) -> Result<Weighed> {
        let table = KeepTable::new(self.rules, context)?;
        let turn = TurnModel::for_points(self.rules, &table, context)?;
        let (least, step) = (turn.least(true), turn.step);
        let weigh = || {
            let solver = TurnSolver::new(&turn, context)?;
            let bust = solver.strategy(Terms::at_least(least))?.bust_worths[self.options.busts[0]];
            // To hold a total is to start a turn in which a bust costs that much more.
            let throw = |total: Steps, position: Position| {
                let bust = bust - total.to_f64();
                let plan = solver.plan(Terms::at_least((least - total).max(Steps::ONE)), bust)?;
                let gain = turn.throws[position].worth(bust, |it| plan.worth(it.gain, it.next));
                Ok(step.mean_points(total.to_f64() + gain))
            };
            let bank = |total: Steps, _| step.mean_points(total.to_f64());
            let (aim, bust) = (Aim::for_points(least), step.mean_points(bust));
            self.rank(
                &table,
                &turn,
                Worths { aim, bust, wipe: bust, win: None, bank, throw },
                context,
            )
        };
        weigh().map_err(blame_step(self.rules, step))
    }

    fn for_a_target(&self, target: i64, context: &Context) -> Result<Weighed> {
        let table = KeepTable::new(self.rules, context)?;
        let turn = TurnModel::for_points(self.rules, &table, context)?;
        // The total may be more than a turn can make, if it was taken over from another player.
        let lacking =
            |target: i64| turn.step.steps(target.saturating_sub(self.options.total).max(0));
        self.check_reach(|target| turn.can_bank(lacking(target)))?;
        let aim = Aim::last(turn.least(true), turn.needed_for(target));
        let chances = LastTurn::for_target(&turn, aim.enough, context);
        let chances = chances.map_err(blame_step(self.rules, turn.step))?;
        self.for_enough((&table, &turn), (aim, &chances), None, context)
    }

    /// For the chance to bank what the aim asks. `win` is the worth of a throw that wins at once.
    fn for_enough(
        &self,
        (table, turn): (&KeepTable, &TurnModel),
        (aim, chances): (Aim, &LastTurn),
        win: Option<f64>,
        context: &Context,
    ) -> Result<Weighed> {
        let bank = |total, _| f64::from(total >= aim.enough);
        let throw = |total: Steps, position| {
            Ok(chances.throw(total.short_of(aim.enough), position).min(1.0))
        };
        self.rank(table, turn, Worths { aim, bust: 0.0, wipe: 0.0, win, bank, throw }, context)
    }

    fn for_the_win(&self, solution: &Solution, context: &Context) -> Result<Weighed> {
        let (game, player) = (solution.game.states.game, &solution.game.players[Seat::FIRST]);
        let (table, turn) = (KeepTable::new(self.rules, context)?, &player.turn);
        let state = self.state(game)?;
        let leader = Some(state.theirs.score).filter(|score| *score >= game.goal);
        let aim = player.banks.aim(state.mine, leader);
        if let Some(last_turn) = player.last_turn.as_ref().filter(|_| aim.is_last) {
            return self.for_enough((&table, turn), (aim, last_turn), Some(1.0), context);
        }
        let prospects = solution.prospects(&[state], context)?.swap_remove(0);
        let (after_bank, Ends { bust, wipe, win }) =
            (solution.after_bank(state), solution.ends(state));
        let chance = |solved: f64| solved.clamp(0.0, 1.0);
        let worths = Worths {
            aim,
            bust: chance(bust),
            wipe: chance(wipe),
            win: Some(win),
            bank: |total, position| chance(after_bank(total, position)),
            throw: |total, position| {
                Ok(chance(solution.after_throw(state, &prospects, total, position)))
            },
        };
        self.rank(&table, turn, worths, context)
    }

    /// With no `[turn]` there is nothing to choose, but the roll's points still have a value.
    fn one_throw(&self, value: impl Fn(i64) -> Result<(Action, f64)>) -> Result<Weighed> {
        let best = self.rules.score(&self.roll)?;
        let (action, value) = value(best.points())?;
        let dice = best.combinations().iter().flat_map(|it| it.dice.faces()).copied();
        let keep = Roll::of(self.rules.hand.faces, dice).sorted();
        let advice = (!best.is_bust()).then(|| self.advice(keep, best.points(), action, value));
        Ok(Weighed { value, options: Vec::from_iter(advice), effect: None })
    }

    fn in_a_race(&self, race: &Race, points: i64, context: &Context) -> Result<(Action, f64)> {
        let (game, state) = (race.game, self.state(race.game)?);
        let (theirs, run) = (state.theirs.score, |score| race.run(Seat::FIRST, score, context));
        let end = race.banks[state.mover].stop(state.mine, game.step.steps(points));
        let value = match game.after_turn(state.mine, end).score {
            score if theirs >= game.goal => f64::from(score >= game.target(Some(theirs))),
            score if score < game.goal => {
                1.0 - race.mover_wins(state.mover.next(2), &run(theirs)?, &run(score)?)
            }
            score if game.replies(state.mover, 2) > 0 => 1.0 - race.overtakes(theirs, score),
            _ => 1.0,
        };
        Ok((if end.is_bust() { Action::Bust } else { Action::Bank }, value))
    }
}
