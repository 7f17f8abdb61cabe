//! A way to play on, as players and programs see it.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::decision::{Action, Decision, Freedom};
use super::machine::State;
use super::turn::{Phase, TurnEnd};
use crate::base::words::tallied;
use crate::dice::Roll;

/// All that a player does up to the next throw or the end of the turn.
///
/// It displays as a player would type it, such as `keep 1 5, bank`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LegalAction {
    /// Its place among the legal actions, from 0.
    pub index: usize,
    /// The dice to keep, or to hold.
    pub keep: Roll,
    /// What they score.
    pub points: i64,
    /// The turn total with them. On a card, it counts any repeat, and a bonus that it makes sure.
    pub total: i64,
    /// How many dice there then are to throw.
    pub left: usize,
    /// What to do next.
    pub action: Action,
    /// On a card, the box to fill.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub of_box: Option<String>,
    /// Where the dice differ, the places in the rule file of those left to throw: `1,4,6`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<String>,
    /// Their names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand_names: Option<String>,
    /// The optional triggers to use, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<String>,
    /// The dice that those throw again, turn or release.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picked: Option<Roll>,
    /// Under `piggyback`, whether this takes over what the last bank left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<bool>,
    /// Whether the keep takes the score past an exact goal.
    #[serde(skip)]
    pub(crate) overshoots: bool,
}

impl LegalAction {
    /// Some decisions in a row, each with the state that it leads to. It asks no standings.
    pub(super) fn of(state: &State, way: &[(Decision, State)]) -> Self {
        let (rules, step) = (state.rulebook.rules, state.rulebook.step());
        let showing = |state: &State| rules.arrange(state.turn.roll(rules.hand.faces));
        let (mut keep, mut points, mut action) = (Roll::EMPTY, 0, Action::Throw);
        if matches!(state.turn.phase, Phase::Kept(_) | Phase::Throw) {
            keep = showing(state);
        }
        let (mut triggers, mut picked) = (Vec::new(), Roll::of(rules.hand.faces, []));
        // The total and the dice left are those of the last state that the turn has not ended in.
        let (mut open, mut may_go_on, mut offer) = (state, true, None);
        for (decision, after) in way {
            match decision {
                Decision::Decline => {}
                Decision::Fill(_) => action = Action::Score,
                Decision::StartAfresh => offer = Some(false),
                Decision::TakeOffer => offer = Some(true),
                Decision::Use => triggers.push(open.trigger().name().into()),
                Decision::Pick(indices) => {
                    let turn = &open.turn;
                    let dice = if turn.last_keep.is_some() { &turn.aside } else { &turn.dice };
                    let faces = indices.iter().filter_map(|index| dice[*index].face);
                    let room = rules.dice().saturating_sub(picked.len());
                    faces.take(room).for_each(|face| picked.push(face));
                }
                Decision::Keep(kept) => {
                    (keep, points) = (kept.roll(&open.turn.dice, rules.hand.faces), kept.points)
                }
                Decision::Then(then) => {
                    may_go_on = open.turn.phase != Phase::Kept(Freedom::MustStop);
                    if action != Action::Score || *then != Action::Bank {
                        action = *then;
                    }
                }
                Decision::Reroll(_) => (keep, action) = (showing(after), Action::Reroll),
                Decision::Stop => {
                    (keep, action) = (showing(open), Action::Score);
                    let gain = step.points(after.turn.total - open.turn.total);
                    points = if after.turn.has_ended() { 0 } else { gain };
                }
            }
            if matches!(decision, Decision::Use | Decision::Decline | Decision::Pick(_))
                && after.turn.phase == Phase::Throw
            {
                (keep, action) = (showing(after), Action::Reroll);
            }
            open = if after.turn.has_ended() { open } else { after };
        }
        let mut total = open.turn.total;
        match way.last().map_or(state, |(_, last)| last).turn.phase {
            Phase::Ended(TurnEnd::Bank(banked)) => total = banked,
            Phase::Ended(TurnEnd::Win) => action = Action::Win,
            Phase::Ended(_) if action != Action::Score => action = Action::Bust,
            _ => {}
        }
        let (left, hand, hand_names) = dice_left(open, may_go_on);
        Self {
            index: 0,
            keep,
            points,
            total: step.points(total),
            left,
            action,
            of_box: None,
            hand,
            hand_names,
            triggers,
            picked: Some(picked.sorted()).filter(|picked| !picked.is_empty()),
            offer,
            overshoots: false,
        }
    }
}

/// How many dice there are to throw and, if they are told apart, their places and their names.
fn dice_left(open: &State, may_go_on: bool) -> (usize, Option<String>, Option<String>) {
    let (rules, hands, mut next) = (open.rulebook.rules, &open.rulebook.hands, open.turn.clone());
    if rules.turn.is_some() && !rules.has_a_bag() {
        open.rulebook.throw_on(&mut next);
    }
    let left = next.unthrown().filter(|_| may_go_on).sorted_by_key(|die| die.place).collect_vec();
    let are_told_apart = !hands.are_alike() && (!left.is_empty() || !rules.hand.is_of_one_kind());
    (
        left.len(),
        are_told_apart.then(|| hands.numbers(left.iter().copied()).join(",")),
        are_told_apart.then(|| tallied(left.iter().map(|die| hands.name(die)))),
    )
}

impl fmt::Display for LegalAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A trigger that is not optional may still leave a choice of dice.
        let before = if self.triggers.is_empty() { "pick" } else { " on" };
        let picked = self.picked.map(|dice| format!("{before} {dice}")).unwrap_or_default();
        let triggers = self.triggers.iter().map(|name| format!("use {name}")).join(", ") + &picked;
        let keep = match self.action {
            _ if self.keep.is_empty() => String::new(),
            Action::Score => String::new(),
            Action::Reroll => format!("hold {}", self.keep),
            _ => format!("keep {}", self.keep),
        };
        let then = match (self.offer, &self.of_box) {
            (Some(true), _) => "take the offer".into(),
            (Some(false), _) => "start afresh".into(),
            (_, Some(of_box)) => format!("fill {of_box}"),
            _ => self.action.name().into(),
        };
        f.pad(&[triggers, keep, then].iter().filter(|part| !part.is_empty()).join(", "))
    }
}
