//! Lists what a player can do, best first.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Advice;
use crate::base::{Context, Result};
use crate::dice::Face;
use crate::play::solve::{ExactTurn, Objective, Values};
use crate::play::state::{Action, LegalAction, Menus, State, ties};

/// The option that the rule for ties takes, and then the others by value. Of those, equal ones list
/// the end of the turn first, then the most points or the most dice held, and then the lowest dice.
///
/// On a card that is played for a chance, `means` are the values of the mean, and they break ties first.
pub(super) fn rank(
    state: &State,
    menus: &Menus,
    (values, means): (&Values, Option<&Values>),
    exact: Option<(Objective, &Context)>,
) -> Result<Vec<Advice>> {
    if state.turn.has_ended() {
        return Ok(Vec::new());
    }
    let (menu, mut options) =
        (menus.of(state.rulebook, &state.standings, &state.turn)?, Vec::new());
    for action in menu.all_shown(state.rulebook, &state.standings) {
        let (place, last) = (action.index, state.with_turn(menu.after(action.index)));
        let alone =
            || State { standings: state.standings.alone(state.standings.mover), ..last.clone() };
        let mean = means.map(|means| means.value(&alone())).transpose()?;
        let advice = Advice { mean, ..Advice::of(action, values.value(&last)?) };
        let ends_first = if advice.action == Action::Score { Action::Bank } else { advice.action };
        let points = if advice.of_box.is_none() { advice.points } else { 0 };
        let lowest_first = advice.keep.faces().iter().rev().copied().collect_vec();
        let order = (
            advice.triggers.len(),
            ends_first,
            Reverse((points, held_by_kind(&last))),
            lowest_first,
        );
        options.push((order, place, advice));
    }
    if let Some((objective, context)) = exact {
        let lasts = (0..options.len()).map(|action| menu.after(action)).collect();
        let fractions = ExactTurn::new(state, lasts, context)?.values(objective, context)?;
        options
            .iter_mut()
            .zip(fractions)
            .for_each(|((.., advice), exact)| advice.fraction = Some(exact));
    }
    options.sort_by(|a, b| a.0.cmp(&b.0));
    let mean = |advice: &Advice| advice.mean.unwrap_or(0.0);
    let options = ties::ranked(options, |(.., advice)| mean(advice));
    let mut options = ties::ranked(options, |(.., advice)| advice.value);
    let best = options.iter().map(|(.., advice)| advice.value).fold(f64::MIN, f64::max);
    let tied = options.iter().take_while(|(.., advice)| !ties::beats(best, advice.value));
    let tied = tied.take_while(|(.., advice)| !ties::beats(mean(&options[0].2), mean(advice)));
    if let Some(taken) = tied.position_min_by_key(|(_, place, _)| place) {
        options[..=taken].rotate_right(1);
    }
    let best = options.first().map_or(0.0, |(.., advice)| advice.value);
    let with_cost = |(.., advice): (_, _, Advice)| Advice {
        gives_up: ties::loss(best, advice.value),
        ..advice
    };
    Ok(options.into_iter().map(with_cost).collect())
}

fn held_by_kind(state: &State) -> Vec<(usize, Vec<Face>)> {
    let of_kind = |kind| {
        let dice = state.turn.dice.iter().filter(|die| die.kind == kind);
        let faces = dice.filter_map(|die| die.face).sorted().collect_vec();
        (faces.len(), faces)
    };
    (0..state.rulebook.hands.kinds.len()).rev().map(of_kind).collect()
}

impl Advice {
    fn of(legal: LegalAction, value: f64) -> Self {
        Self {
            keep: legal.keep,
            points: legal.points,
            total: legal.total,
            left: legal.left,
            action: legal.action,
            of_box: legal.of_box,
            value,
            gives_up: 0.0,
            mean: None,
            fraction: None,
            hand: legal.hand,
            hand_names: legal.hand_names,
            triggers: legal.triggers,
            picked: legal.picked,
            overshoots: legal.overshoots,
        }
    }
}
