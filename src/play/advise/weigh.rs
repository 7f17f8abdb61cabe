//! The worth of each keep and action, for points or for the win.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Advice;
use super::situation::Situation;
use crate::context::Context;
use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::play::game::{Game, GameKind, Race, Solution};
use crate::play::model::{
    Action, Aim, Ends, KeepEnumerator, KeepTable, Position, Positions, Seat, Steps, TurnModel,
    blame_step, ties,
};
use crate::play::press::{Terms, TurnSolver};
use crate::rules::Effect;
use crate::words::counted;

/// What the actions of a turn are worth.
struct Worths<'a, Bank, Throw> {
    aim: Aim<'a>,
    bust: f64,
    wipe: f64,
    /// For points, a throw that wins is like any other.
    win: Option<f64>,
    /// Both are by total and position.
    bank: Bank,
    throw: Throw,
}

pub(super) struct Weighed {
    /// That of the best option, or of the end of the turn.
    pub value: f64,
    /// Best first.
    pub options: Vec<Advice>,
    /// What leaves no options, if a combination does.
    pub effect: Option<Effect>,
}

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
            None => self.one_throw(|points| Ok((Action::Bank, points as f64))),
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

    fn for_the_win(&self, solution: &Solution, context: &Context) -> Result<Weighed> {
        let (game, player) = (solution.game.states.game, &solution.game.players[Seat::FIRST]);
        let (table, turn) = (KeepTable::new(self.rules, context)?, &player.turn);
        let state = self.state(game)?;
        let leader = Some(state.theirs.score).filter(|score| *score >= game.goal);
        let aim = player.banks.aim(state.mine, leader);
        if let Some(last_turn) = player.last_turn.as_ref().filter(|_| aim.is_last) {
            let bank = |total, _| f64::from(total >= aim.enough);
            let throw =
                |total: Steps, position| Ok(last_turn.throw(total.short_of(aim.enough), position));
            let worths = Worths { aim, bust: 0.0, wipe: 0.0, win: Some(1.0), bank, throw };
            return self.rank(&table, turn, worths, context);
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

    fn rank(
        &self,
        table: &KeepTable,
        turn: &TurnModel,
        worths: Worths<impl Fn(Steps, Position) -> f64, impl Fn(Steps, Position) -> Result<f64>>,
        context: &Context,
    ) -> Result<Weighed> {
        let (so_far, keeps) = (self.total(turn.step)?, self.keeps(table, context)?);
        let ended = match keeps.effect() {
            Some(Effect::Win) => worths.win,
            Some(Effect::Wipe) => Some(worths.wipe),
            Some(Effect::Bust) => Some(worths.bust),
            _ => None,
        };
        if let Some(value) = ended {
            return Ok(Weighed { value, options: Vec::new(), effect: keeps.effect() });
        }
        let mut options = Vec::new();
        for keep in keeps.keeps().unique_by(|keep| (keep.row, keep.next)) {
            let choice = turn.choice(keep);
            let (total, next) = (so_far + choice.gain, choice.next);
            let overshoots = total > worths.aim.ceiling;
            let left = (turn.may_throw(next) && !overshoots).then_some(next);
            for &action in worths.aim.actions(turn.freedoms[next], total) {
                let value = match action {
                    Action::Bank => (worths.bank)(total, next),
                    Action::Throw => (worths.throw)(total, next)?,
                    Action::Bust => worths.bust,
                };
                let positions = &turn.positions;
                let unlike = |words: fn(&Positions, Position) -> String| {
                    (!positions.are_alike())
                        .then(|| left.map(|it| words(positions, it)).unwrap_or_default())
                };
                let advice = Advice {
                    left: left.map_or(0, |it| positions.size(it)),
                    hand: unlike(Positions::places),
                    hand_names: unlike(Positions::names),
                    overshoots,
                    ..self.advice(table.keeps.rolls.roll(keep.row), keep.points, action, value)
                };
                options.push((turn.ties.key(&choice), advice));
            }
        }
        let mut options = best_first(options);
        let value = options.first().map_or(worths.bust, |best| best.value);
        options.iter_mut().for_each(|it| it.gives_up = (value - it.value).max(0.0));
        Ok(Weighed { value, options, effect: None })
    }

    fn keeps<'t>(&self, table: &'t KeepTable, context: &Context) -> Result<KeepEnumerator<'t>> {
        let position = table.position_of((&self.dice, &self.held), self.rules, context)?;
        let position = position.ok_or_else(|| {
            let (thrown, held) = (counted(self.roll.len(), "die"), self.held);
            Error::input(format!("no turn comes to throw {thrown} with only {held} set aside"))
                .help(message!["give ", option("held"), " all the dice that have left the hand"])
        })?;
        let mut keeps = KeepEnumerator::new(table, position);
        self.dice.iter().for_each(|die| keeps.push(*die));
        Ok(keeps)
    }

    /// A keep that leaves nothing to throw.
    fn advice(&self, keep: Roll, points: i64, action: Action, value: f64) -> Advice {
        let none_left = (!self.hands.are_alike()).then(String::new);
        Advice {
            keep,
            points,
            total: self.options.total.saturating_add(points),
            left: 0,
            action,
            value,
            gives_up: 0.0,
            hand: none_left.clone(),
            hand_names: none_left,
            overshoots: false,
        }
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
