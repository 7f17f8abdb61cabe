//! Lists what a player can do, best first.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Advice;
use crate::base::Result;
use crate::base::words::tallied;
use crate::dice::{Face, Roll};
use crate::play::solve::Values;
use crate::play::state::{Action, Decision, Freedom, Phase, State, TurnEnd, ties};

/// The option that the rule for ties takes, and then the others by value. Of those, equal ones list
/// the end of the turn first, then the most points or the most dice held, and then the lowest dice.
pub(super) fn rank(state: &State, values: &Values) -> Result<Vec<Advice>> {
    let mut options = Vec::new();
    for (place, way) in state.ways_on()?.iter().enumerate() {
        let Some((_, last)) = way.last() else { continue };
        let advice = describe(state, way, values.value(last)?);
        let ends_first = if advice.action == Action::Score { Action::Bank } else { advice.action };
        let points = if advice.of_box.is_none() { advice.points } else { 0 };
        let lowest_first = advice.keep.faces().iter().rev().copied().collect_vec();
        let order = (ends_first, Reverse((points, held_by_kind(last))), lowest_first);
        options.push((order, place, advice));
    }
    options.sort_by(|a, b| a.0.cmp(&b.0));
    let mut options = ties::ranked(options, |(.., advice)| advice.value);
    let best = options.iter().map(|(.., advice)| advice.value).fold(f64::MIN, f64::max);
    let tied = options.iter().take_while(|(.., advice)| !ties::beats(best, advice.value));
    if let Some(taken) = tied.position_min_by_key(|(_, place, _)| place) {
        options[..=taken].rotate_right(1);
    }
    let best = options.first().map_or(0.0, |(.., advice)| advice.value);
    let with_cost = |(.., advice): (_, _, Advice)| Advice {
        gives_up: if ties::beats(best, advice.value) { best - advice.value } else { 0.0 },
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

/// Some decisions in a row, as one option.
fn describe(state: &State, way: &[(Decision, State)], value: f64) -> Advice {
    let (rules, step) = (state.rulebook.rules, state.rulebook.step());
    let showing = |state: &State| rules.arrange(state.turn.roll(rules.hand.faces));
    let (mut keep, mut points, mut action, mut of_box) = (Roll::EMPTY, 0, Action::Throw, None);
    if let Phase::Kept(_) = state.turn.phase {
        keep = showing(state);
    }
    // The total and the dice left are those of the last state that the turn has not ended in.
    let (mut open, mut written) = (state, None);
    for (decision, after) in way {
        match decision {
            Decision::StartAfresh | Decision::TakeOffer => {}
            Decision::Keep(kept) => (keep, points) = (kept.dice, kept.points),
            Decision::Then(Action::Bank) if action == Action::Score => {}
            Decision::Then(then) => action = *then,
            Decision::Reroll(_) => (keep, action) = (showing(after), Action::Reroll),
            Decision::Stop => {
                (keep, points, action) =
                    (showing(state), step.points(after.turn.total), Action::Score);
            }
            Decision::Fill(entry) => {
                (points, of_box) = (entry.points, Some(rules.combo_name(entry.of_box).into()));
                written = Some(
                    state.rulebook.end_turn(&mut after.standings.clone(), TurnEnd::Fill(*entry)),
                );
            }
        }
        open = if after.end().is_none() { after } else { open };
    }
    let overshoots = open.turn.total > state.aim().ceiling;
    let may_go_on = open.turn.phase != Phase::Kept(Freedom::MustStop) && !overshoots;
    let left =
        open.turn.unthrown().filter(|_| may_go_on).map(|die| die.place).sorted().collect_vec();
    let are_told_apart =
        !state.rulebook.hands.are_alike() && (!left.is_empty() || !rules.hand.is_of_one_kind());
    Advice {
        keep,
        points,
        total: step.points(written.unwrap_or(open.turn.total)),
        left: left.len(),
        action,
        of_box,
        value,
        gives_up: 0.0,
        hand: are_told_apart.then(|| left.iter().map(|place| place + 1).join(",")),
        hand_names: are_told_apart
            .then(|| tallied(left.iter().map(|place| rules.hand.dice[*place].name.as_str()))),
        overshoots,
    }
}
