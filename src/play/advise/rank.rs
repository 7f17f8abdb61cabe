//! Lists what a player can do, best first.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Advice;
use super::situation::Situation;
use crate::context::Context;
use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::play::model::{
    Action, Aim, Freedom, KeepEnumerator, KeepTable, Position, Positions, Steps, TurnModel, ties,
};
use crate::rules::Effect;
use crate::words::counted;

/// What the actions of a turn are worth.
pub(super) struct Worths<'a, Bank, Throw> {
    pub aim: Aim<'a>,
    pub bust: f64,
    pub wipe: f64,
    /// For points, a throw that wins is like any other.
    pub win: Option<f64>,
    /// Both are by total and position.
    pub bank: Bank,
    pub throw: Throw,
}

pub(super) struct Weighed {
    /// That of the best option, or of the end of the turn.
    pub value: f64,
    /// Best first.
    pub options: Vec<Advice>,
    /// What leaves no options, if a combination does.
    pub effect: Option<Effect>,
}

impl Weighed {
    /// `options` are in order, and `bust` is the value if there are none.
    pub fn of(mut options: Vec<Advice>, bust: f64) -> Self {
        let value = options.first().map_or(bust, |best| best.value);
        for it in &mut options {
            it.gives_up = if ties::beats(value, it.value) { value - it.value } else { 0.0 };
        }
        Self { value, options, effect: None }
    }
}

impl Advice {
    fn leaving(self, positions: &Positions, left: Position) -> Self {
        let are_unlike = !positions.are_alike();
        Self {
            left: positions.size(left),
            hand: are_unlike.then(|| positions.places(left)),
            hand_names: are_unlike.then(|| positions.names(left)),
            ..self
        }
    }
}

impl Situation<'_> {
    pub fn rank(
        &self,
        table: &KeepTable,
        turn: &TurnModel,
        worths: Worths<impl Fn(Steps, Position) -> f64, impl Fn(Steps, Position) -> Result<f64>>,
        context: &Context,
    ) -> Result<Weighed> {
        let (so_far, position) = (self.total(turn.step)?, self.position(table, context)?);
        if self.options.offer.is_some() {
            return self.rank_offer(&turn.positions, (so_far, position), worths.throw);
        }
        if self.options.left.is_some() {
            let options = self.actions(turn, &worths, (Roll::EMPTY, 0), (so_far, position))?;
            return Ok(Weighed::of(ties::ranked(options, |it| it.value), worths.bust));
        }
        let mut keeps = KeepEnumerator::new(table, position);
        self.dice.iter().for_each(|die| keeps.push(*die));
        let ended = match keeps.effect() {
            Some(Effect::Win) => worths.win,
            Some(Effect::Wipe) => Some(worths.wipe),
            Some(Effect::Bust) => Some(worths.bust),
            _ => None,
        };
        if let Some(value) = ended {
            return Ok(Weighed { value, options: Vec::new(), effect: keeps.effect() });
        }
        let (mut legal, mut options) = (Vec::new(), Vec::new());
        keeps.list(&mut legal, |keep| keep);
        for keep in legal.into_iter().unique_by(|keep| (keep.row, keep.next)) {
            let (choice, kept) =
                (turn.choice(keep), (table.keeps.rolls.roll(keep.row), keep.points));
            let actions = self.actions(turn, &worths, kept, (so_far + choice.gain, choice.next))?;
            options.extend(actions.into_iter().map(|advice| (turn.ties.key(&choice), advice)));
        }
        Ok(Weighed::of(best_first(options), worths.bust))
    }

    /// What may be done after a keep of some points, which leads to a total and a position.
    fn actions(
        &self,
        turn: &TurnModel,
        worths: &Worths<impl Fn(Steps, Position) -> f64, impl Fn(Steps, Position) -> Result<f64>>,
        (keep, points): (Roll, i64),
        (total, next): (Steps, Position),
    ) -> Result<Vec<Advice>> {
        // Every turn opens with a throw.
        let freedom = if total == Steps::ZERO { Freedom::MustThrow } else { turn.freedoms[next] };
        let overshoots = total > worths.aim.ceiling;
        let weigh = |&action: &Action| {
            let value = match action {
                Action::Bank => (worths.bank)(total, next),
                Action::Throw => (worths.throw)(total, next)?,
                _ => worths.bust,
            };
            let advice = self.advice(keep, points, action, value);
            Ok(match freedom != Freedom::MustStop && !overshoots {
                true => advice.leaving(&turn.positions, next),
                false => Advice { overshoots, ..advice },
            })
        };
        worths.aim.actions(freedom, total).iter().map(weigh).collect()
    }

    /// A tie goes to the fresh start.
    fn rank_offer(
        &self,
        positions: &Positions,
        (total, position): (Steps, Position),
        throw: impl Fn(Steps, Position) -> Result<f64>,
    ) -> Result<Weighed> {
        let start = |total, position| {
            Ok(self
                .advice(Roll::EMPTY, 0, Action::Throw, throw(total, position)?)
                .leaving(positions, position))
        };
        let afresh = Advice { total: 0, ..start(Steps::ZERO, Position::WHOLE)? };
        Ok(Weighed::of(ties::ranked(vec![afresh, start(total, position)?], |it| it.value), 0.0))
    }

    fn position(&self, table: &KeepTable, context: &Context) -> Result<Position> {
        table.position_of((&self.dice, &self.held), self.rules, context)?.ok_or_else(|| {
            let (thrown, held) = (counted(self.dice.len(), "die"), self.held);
            Error::input(format!("no turn comes to throw {thrown} with only {held} set aside"))
                .help(message!["give ", option("held"), " all the dice that have left the hand"])
        })
    }

    /// A keep that leaves nothing to throw.
    pub fn advice(&self, keep: Roll, points: i64, action: Action, value: f64) -> Advice {
        let none_left = (!self.hands.are_alike()).then(String::new);
        Advice {
            keep,
            points,
            total: self.options.total.saturating_add(points),
            left: 0,
            action,
            of_box: None,
            value,
            gives_up: 0.0,
            hand: none_left.clone(),
            hand_names: none_left,
            overshoots: false,
        }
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
