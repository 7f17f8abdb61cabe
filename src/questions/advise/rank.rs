//! Lists what a player can do, best first.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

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
    // Triggers can lead to one state in many ways, of which the one with fewest is listed.
    let uses = |way: &[(Decision, State)]| {
        way.iter().filter(|(decision, _)| *decision == Decision::Use).count()
    };
    let (ways, mut seen) = (state.ways_on()?, FxHashSet::default());
    for (place, way) in ways.iter().sorted_by_cached_key(|way| uses(way)).enumerate() {
        let last = way.last().map_or(state, |(_, last)| last);
        if way.is_empty() && state.end().is_some() {
            continue;
        }
        let mut turn = last.turn.clone();
        turn.sort_dice(&state.rulebook.hands);
        if !seen.insert(turn) && uses(way) > 0 {
            continue;
        }
        let advice = describe(state, way, values.value(last)?);
        let ends_first = if advice.action == Action::Score { Action::Bank } else { advice.action };
        let points = if advice.of_box.is_none() { advice.points } else { 0 };
        let lowest_first = advice.keep.faces().iter().rev().copied().collect_vec();
        let order = (
            advice.triggers.len(),
            ends_first,
            Reverse((points, held_by_kind(last))),
            lowest_first,
        );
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
    if matches!(state.turn.phase, Phase::Kept(_) | Phase::Throw) {
        keep = showing(state);
    }
    let (mut triggers, mut picked) = (Vec::new(), Roll::of(rules.hand.faces, []));
    // The total and the dice left are those of the last state that the turn has not ended in.
    let (mut open, mut written, mut may_go_on) = (state, None, true);
    for (decision, after) in way {
        match decision {
            Decision::StartAfresh | Decision::TakeOffer | Decision::Decline => {}
            Decision::Use => triggers.push(open.trigger().name().into()),
            Decision::Pick(indices) => {
                let dice =
                    if open.turn.last_keep.is_some() { &open.turn.aside } else { &open.turn.dice };
                indices
                    .iter()
                    .filter_map(|index| dice[*index].face)
                    .take(rules.dice().saturating_sub(picked.len()))
                    .for_each(|face| picked.push(face));
            }
            Decision::Keep(kept) => {
                (keep, points) = (kept.roll(&open.turn.dice, rules.hand.faces), kept.points)
            }
            Decision::Then(then) => {
                may_go_on = open.turn.phase != Phase::Kept(Freedom::MustStop);
                action =
                    if action == Action::Score && *then == Action::Bank { action } else { *then };
            }
            Decision::Reroll(_) => (keep, action) = (showing(after), Action::Reroll),
            Decision::Stop => {
                (keep, action) = (showing(open), Action::Score);
                points = if after.end().is_none() {
                    step.points(after.turn.total - open.turn.total)
                } else {
                    0
                };
            }
            Decision::Fill(entry) => {
                (points, of_box) = (entry.points, Some(rules.combo_name(entry.of_box).into()));
                written = Some(
                    state.rulebook.end_turn(&mut after.standings.clone(), TurnEnd::Fill(*entry)),
                );
            }
        }
        if matches!(decision, Decision::Use | Decision::Decline | Decision::Pick(_))
            && after.turn.phase == Phase::Throw
        {
            (keep, action) = (showing(after), Action::Reroll);
        }
        open = if after.end().is_none() { after } else { open };
    }
    let last = way.last().map_or(state, |(_, last)| last);
    let banked = if let TurnEnd::Bank(total) = last.turn.end() { Some(total) } else { None };
    match last.end() {
        Some(TurnEnd::Win) => action = Action::Win,
        Some(TurnEnd::Bust | TurnEnd::Wipe) if action != Action::Score => action = Action::Bust,
        _ => {}
    }
    let total = written.or(banked).unwrap_or(open.turn.total);
    let overshoots = total > state.rulebook.race().ceiling(state.standings.of_the_mover().score)
        && action == Action::Bust;
    let mut next = open.turn.clone();
    if rules.turn.is_some() && !rules.has_a_bag() {
        state.rulebook.throw_on(&mut next);
    }
    let left = next
        .unthrown()
        .filter(|_| may_go_on && !overshoots)
        .sorted_by_key(|die| die.place)
        .collect_vec();
    let (hands, size) = (&state.rulebook.hands, rules.hand.all().len());
    let are_told_apart = !hands.are_alike() && (!left.is_empty() || !rules.hand.is_of_one_kind());
    let mut added = size + 1..;
    let mut places = left
        .iter()
        .filter_map(|die| if die.place < size { Some(die.place + 1) } else { added.next() });
    Advice {
        keep,
        points,
        total: step.points(total),
        left: left.len(),
        action,
        of_box,
        value,
        gives_up: 0.0,
        hand: are_told_apart.then(|| places.join(",")),
        hand_names: are_told_apart.then(|| tallied(left.iter().map(|die| hands.name(die)))),
        triggers,
        picked: Some(picked.sorted()).filter(|picked| !picked.is_empty()),
        overshoots,
    }
}
