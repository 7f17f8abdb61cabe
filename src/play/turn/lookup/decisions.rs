//! What the solver decides in many situations, to hold a reader of the strategy file to.

use std::iter::repeat_n;

use itertools::Itertools;
use serde::Serialize;

use crate::base::{Context, Result};
use crate::dice::{Face, Roll};
use crate::play::graph::{
    Choice, KeepEnumerator, KeepGraph, KeepTable, NumberedKeep, Position, Rows, Set, best_choice,
};
use crate::play::solve::{Plan, TurnPass};
use crate::play::state::{Action, Aim, Steps, ThrownDie};
use crate::rules::{Holding, Rules};

/// Of more rolls than this, an even sample is taken.
const MOST_ROLLS: usize = 2_000;
/// The sample is smaller still where its rolls times the totals and the plans would pass this.
const MOST_SITUATIONS: usize = 20_000_000;

/// A situation, and what to do in it. What is 0, empty or true of most rules is left out.
#[derive(Clone, Default, Serialize)]
pub(crate) struct ListedDecision {
    roll: Vec<String>,
    /// Where the dice differ, the place in the hand of each die of the roll, from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    places: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    total: i64,
    #[serde(skip_serializing_if = "is_default")]
    busts: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    opened: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    held: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    rerolls: usize,
    /// The dice that must stay, and those to keep, by their indices in the roll.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stay: Vec<usize>,
    keep: Vec<usize>,
    action: Option<Action>,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A plan, whom it is for, and what it takes a bust to be worth.
pub(super) struct PlanFor {
    pub opened: bool,
    pub busts: usize,
    pub bust: f64,
    pub plan: Plan,
}

/// Each roll of each position, at the first and the last total of each run of the same decision.
pub(super) fn pressing(
    rules: &Rules,
    turn: &KeepGraph,
    plans: &[PlanFor],
    context: &Context,
) -> Result<Vec<ListedDecision>> {
    let table = &*turn.table;
    let thrown_from = [Position::WHOLE].into_iter().chain(turn.reached()).dedup();
    let thrown_from =
        thrown_from.filter(|position| !turn.positions.is_forced(*position)).collect_vec();
    let totals: usize = plans.iter().map(|plan| plan.plan.cut.row()).sum();
    let all_rolls: usize =
        thrown_from.iter().map(|position| throws(turn, *position).size_hint().0).sum();
    let stride = all_rolls.div_ceil(MOST_ROLLS.min(MOST_SITUATIONS / totals).max(1));
    let mut decisions = Vec::new();
    for position in thrown_from {
        let in_hand = turn.positions.dice(position);
        let places = in_hand.map(|(kind, before)| kind.places[before] + 1).collect_vec();
        for dice in throws(turn, position).step_by(stride) {
            context.check()?;
            let (mut enumerator, mut keeps) = (KeepEnumerator::new(table, position), Vec::new());
            dice.iter().for_each(|die| enumerator.push(*die));
            enumerator.list(&mut keeps, |keep| keep);
            keeps.sort_by_key(|keep| turn.ties.key(&turn.choice(*keep)));
            let choices = keeps.iter().map(|keep| turn.choice(*keep)).collect_vec();
            let situation = ListedDecision {
                roll: Roll::of(rules.hand.faces, dice.iter().map(|die| die.face)).names(),
                places: if turn.positions.are_alike() { Vec::new() } else { places.clone() },
                held: turn.positions.held(position).map(|held| held.names()).unwrap_or_default(),
                ..ListedDecision::default()
            };
            for plan in plans {
                let totals = plan.totals(turn, position);
                for ((choice, action), run) in
                    &totals.chunk_by(|total| plan.decide(turn, *total, &choices))
                {
                    let keep = choices
                        .iter()
                        .position(|other| Some(*other) == choice)
                        .map(|place| keeps[place]);
                    let keep =
                        keep.map(|keep| indices(rules, table, &dice, keep)).unwrap_or_default();
                    let ends = run.minmax().into_option().into_iter().flat_map(<[_; 2]>::from);
                    decisions.extend(ends.dedup().map(|total| ListedDecision {
                        total: turn.step.points(total),
                        busts: plan.busts,
                        opened: (!plan.opened).then_some(false),
                        keep: keep.clone(),
                        action: Some(action),
                        ..situation.clone()
                    }));
                }
            }
        }
    }
    Ok(decisions)
}

impl PlanFor {
    /// The totals that a throw from a position is tested at.
    fn totals(&self, turn: &KeepGraph, position: Position) -> impl Iterator<Item = Steps> {
        let plan = &self.plan;
        // Where some position may pay to throw from past the cut, the worths near it are too low.
        let is_settled = plan.bank_from.iter().all(Option::is_some);
        let end = if is_settled { plan.cut } else { Steps(plan.cut.0 / 2) };
        let first = if position == Position::WHOLE { Steps::ZERO } else { Steps::ONE };
        first.until(if turn.may_throw(position) { end.max(Steps::ONE) } else { Steps::ONE })
    }

    fn decide(
        &self,
        turn: &KeepGraph,
        total: Steps,
        choices: &[Choice],
    ) -> (Option<Choice>, Action) {
        let (aim, plan) = (Aim::for_points(turn.least(self.opened)), &self.plan);
        let choice = best_choice(choices, |keep| plan.worth(keep.added_to(total), keep.next));
        let act = |keep: Choice| {
            let total = keep.added_to(total);
            aim.act(turn.freedoms[keep.next], total, || plan.banks(total, keep.next))
        };
        (choice, choice.map_or(Action::Bust, act))
    }
}

/// Every throw from a position, with its dice in the order of the hand's kinds.
fn throws(turn: &KeepGraph, position: Position) -> impl Iterator<Item = Vec<ThrownDie>> {
    let kinds = turn.positions.dice(position).map(|(kind, _)| kind);
    let of_kind = kinds.dedup_by_with_count(|a, b| a.stride == b.stride).map(|(count, kind)| {
        let dice =
            kind.die.weights().iter().map(|&(face, _)| ThrownDie { stride: kind.stride, face });
        dice.combinations_with_replacement(count).collect_vec()
    });
    of_kind.multi_cartesian_product().map(|kinds| kinds.concat())
}

/// The dice of a throw that make a keep. Of equal dice, the first are taken.
fn indices(rules: &Rules, table: &KeepTable, dice: &[ThrownDie], keep: NumberedKeep) -> Vec<usize> {
    let (faces, positions) = (table.keeps.rolls.roll(keep.row), &table.positions);
    let left = positions.dice(keep.next).filter(|_| !positions.is_whole(keep.next));
    let left = left.map(|(kind, _)| kind.stride).collect_vec();
    // Those that show a face of the keep, with the ways to choose among them, earliest first.
    let ways = faces.groups().map(|(face, count)| {
        let showing = dice.iter().positions(|die| die.face == face).collect_vec();
        let runs = showing.chunk_by(|a, b| dice[*a] == dice[*b]).collect_vec();
        let takes = runs.iter().map(|run| (0..=run.len()).map(|count| &run[..count]));
        takes
            .multi_cartesian_product()
            .map(|dice| dice.concat())
            .filter(|dice| dice.len() == count)
            .collect_vec()
    });
    let leaves_those = |kept: &Vec<usize>| {
        let stay = |(index, die): &(usize, &ThrownDie)| {
            !kept.contains(index) && !rules.lock.contains(&die.face)
        };
        dice.iter().enumerate().filter(stay).map(|(_, die)| die.stride).eq(left.iter().copied())
    };
    let all =
        ways.multi_cartesian_product().map(|dice| dice.into_iter().flatten().sorted().collect());
    all.filter(leaves_those).min_by(|a, b| a.iter().rev().cmp(b.iter().rev())).unwrap_or_default()
}

/// Each whole hand after each number of re-rolls that leaves one more.
pub(super) fn rerolling(rules: &Rules, pass: &TurnPass) -> Vec<ListedDecision> {
    let model = &*pass.model;
    let hands = model.hands.iter().flat_map(Rows::iter).map(|row| row[0]).sorted_unstable();
    let hands = hands.collect_vec();
    let can_occur = |rerolls: usize, hand: Set| {
        let stay = model.sets.dice(hand).filter(|die| die.stays).count();
        let least = if model.rules.hold == Holding::OneMore { rerolls } else { 0 };
        (least..if rerolls == 0 { 1 } else { rules.dice() }).contains(&stay)
    };
    let decision = |rerolls: usize, hand: Set| {
        let dice = model
            .sets
            .dice(hand)
            .sorted_by_key(|die| (die.kind, die.face, die.stays))
            .collect_vec();
        let hold = pass.hold(0, rerolls, hand);
        let mut keep = Vec::new();
        // Of equal dice, the first are picked up.
        for held in model.sets.dice(hold.unwrap_or(hand)) {
            keep.extend(
                (0..dice.len()).rfind(|index| dice[*index] == held && !keep.contains(index)),
            );
        }
        let places = model.sets.kinds.iter().flat_map(|kind| &kind.places).map(|place| place + 1);
        let faces: Vec<Face> = dice.iter().map(|die| die.face).collect();
        ListedDecision {
            roll: Roll::of(rules.hand.faces, faces).names(),
            places: places.filter(|_| model.sets.kinds.len() > 1).collect(),
            rerolls,
            stay: dice.iter().positions(|die| die.stays).collect(),
            keep: keep.into_iter().sorted().collect(),
            action: Some(if hold.is_some() { Action::Reroll } else { Action::Score }),
            ..ListedDecision::default()
        }
    };
    let of_level = |(rerolls, hands): (usize, &Vec<Set>)| {
        let hands = hands.iter().filter(|hand| can_occur(rerolls, **hand)).collect_vec();
        let stride = hands.len().div_ceil(MOST_ROLLS).max(1);
        hands.into_iter().step_by(stride).map(|hand| decision(rerolls, *hand)).collect_vec()
    };
    repeat_n(&hands, model.rules.times).enumerate().flat_map(of_level).collect()
}
