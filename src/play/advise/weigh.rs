//! The worth of each keep and action, for points or for the win.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Advice;
use super::situation::Situation;
use crate::context::Context;
use crate::dice::Roll;
use crate::error::Result;
use crate::play::game::{Game, GameKind, Race, Solution};
use crate::play::model::{
    Action, KeepEnumerator, KeepTable, Position, Seat, Steps, TurnModel, blame_step, ties,
};
use crate::play::press::{Terms, TurnSolver};

/// What the actions of a turn are worth.
struct Worths<Bank, Throw> {
    /// The least total that may be banked.
    least: Steps,
    bust: f64,
    /// By total.
    bank: Bank,
    /// By total and position.
    throw: Throw,
}

/// The value of the best option or of the bust, and all the options, best first.
type Weighed = (f64, Vec<Advice>);

impl Situation<'_> {
    pub fn weigh(&self, context: &Context) -> Result<Weighed> {
        let game =
            self.options.scores.map(|_| Game::between(&[self.rules], context)).transpose()?;
        match game.as_ref().map(|game| &game.kind) {
            Some(GameKind::Pressed(solution)) => self.for_the_win(solution, context),
            Some(GameKind::OneThrow(race)) => {
                self.one_throw(|points| self.in_a_race(race, points, context))
            }
            None if self.rules.turn.is_some() => self.for_points(context),
            None => self.one_throw(|points| Ok(points as f64)),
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
            let bank = |total: Steps| step.mean_points(total.to_f64());
            self.rank(&table, &turn, Worths { least, bust: step.mean_points(bust), bank, throw })
        };
        weigh().map_err(blame_step(self.rules, step))
    }

    fn for_the_win(&self, solution: &Solution, context: &Context) -> Result<Weighed> {
        let (game, player) = (solution.game.states.game, &solution.game.players[Seat::FIRST]);
        let (table, turn) = (KeepTable::new(self.rules, context)?, &player.turn);
        let state = self.state(game)?;
        let leader = Some(state.theirs.score).filter(|score| *score >= game.goal);
        let aim = game.aim(turn, state.mine, leader);
        if let Some(last_turn) = player.last_turn.as_ref().filter(|_| aim.is_last) {
            let bank = |total| f64::from(total >= aim.enough);
            let throw = |total: Steps, position| {
                Ok(last_turn.throw(turn, total.short_of(aim.enough), position))
            };
            return self.rank(&table, turn, Worths { least: aim.least, bust: 0.0, bank, throw });
        }
        let prospects = solution.prospects(&[state], context)?.swap_remove(0);
        let after_bank = solution.after_bank(state);
        let worths = Worths {
            least: aim.least,
            bust: solution.after_bust(state).clamp(0.0, 1.0),
            bank: |total| after_bank(total).clamp(0.0, 1.0),
            throw: |total, position| {
                Ok(solution.after_throw(state, &prospects, total, position).clamp(0.0, 1.0))
            },
        };
        self.rank(&table, turn, worths)
    }

    fn rank(
        &self,
        table: &KeepTable,
        turn: &TurnModel,
        worths: Worths<impl Fn(Steps) -> f64, impl Fn(Steps, Position) -> Result<f64>>,
    ) -> Result<Weighed> {
        let (so_far, mut keeps) = (self.total(turn.step)?, KeepEnumerator::new(table));
        self.dice.iter().for_each(|die| keeps.push(*die));
        let mut options = Vec::new();
        for keep in keeps.keeps() {
            let choice = turn.choice(keep);
            let (total, next) = (so_far + choice.gain, choice.next);
            for &action in turn.freedoms[next].actions(total >= worths.least) {
                let value = match action {
                    Action::Bank => (worths.bank)(total),
                    Action::Throw => (worths.throw)(total, next)?,
                    Action::Bust => worths.bust,
                };
                let (dice, left) =
                    (table.rolls.roll(keep.row), turn.may_throw(next).then_some(next));
                options.push((
                    turn.ties.key(&choice),
                    self.advice(dice, keep.points, left, action, value),
                ));
            }
        }
        let mut options = best_first(options);
        let best = options.first().map_or(worths.bust, |best| best.value);
        options.iter_mut().for_each(|it| it.gives_up = (best - it.value).max(0.0));
        Ok((best, options))
    }

    /// `left` is the position to throw from, if a throw is allowed.
    fn advice(
        &self,
        keep: Roll,
        points: i64,
        left: Option<Position>,
        action: Action,
        value: f64,
    ) -> Advice {
        let (positions, are_unlike) = (&self.positions, !self.positions.are_alike());
        Advice {
            keep,
            points,
            total: self.options.total.saturating_add(points),
            left: left.map_or(0, |it| positions.size(it)),
            action,
            value,
            gives_up: 0.0,
            hand: are_unlike.then(|| left.map(|it| positions.places(it)).unwrap_or_default()),
            hand_names: are_unlike.then(|| left.map(|it| positions.names(it)).unwrap_or_default()),
        }
    }

    /// With no `[turn]` there is nothing to choose, but the roll's points still have a value.
    fn one_throw(&self, value: impl Fn(i64) -> Result<f64>) -> Result<Weighed> {
        let best = self.rules.score(&self.roll)?;
        let value = value(best.points())?;
        let keep =
            Roll::of(best.combinations().iter().flat_map(|it| it.dice.faces()).copied()).sorted();
        let advice =
            (!best.is_bust()).then(|| self.advice(keep, best.points(), None, Action::Bank, value));
        Ok((value, Vec::from_iter(advice)))
    }

    fn in_a_race(&self, race: &Race, points: i64, context: &Context) -> Result<f64> {
        let (game, state) = (race.game, self.state(race.game)?);
        let (theirs, run) = (state.theirs.score, |score| race.run(Seat::FIRST, score, context));
        Ok(match race.after(state.mine.score, game.step.steps(points)) {
            score if theirs >= game.goal => f64::from(score >= game.target(Some(theirs))),
            score if score < game.goal => 1.0 - race.first_wins(&run(theirs)?, &run(score)?),
            score if game.final_round => 1.0 - race.overtakes(theirs, score),
            _ => 1.0,
        })
    }
}

/// The option that the rule for ties takes, and then the others by value. Of those, equal ones
/// list a bank first, and then the most points. Each comes with its keep's place in that rule.
fn best_first(mut options: Vec<(impl Ord, Advice)>) -> Vec<Advice> {
    options.sort_by_key(|(_, it)| (it.action, Reverse(it.points)));
    let mut options = ties::ranked(options, |(_, it)| it.value);
    let tied = options.iter().take_while(|(_, it)| !ties::beats(options[0].1.value, it.value));
    if let Some(taken) = tied.position_min_by_key(|(keep, it)| (keep, it.action)) {
        options[..=taken].rotate_right(1);
    }
    options.into_iter().map(|(_, advice)| advice).collect()
}
