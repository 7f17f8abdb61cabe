//! The strategy file of a turn of pressing one's luck.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::decisions::{ListedDecision, PlanFor};
use super::{decisions, key, kinds, roll_key};
use crate::base::{Context, Result, limits};
use crate::dice::{Face, Roll};
use crate::play::graph::{KeepGraph, KeepList, Position};
use crate::play::solve::{Terms, TurnSolver};
use crate::play::state::Steps;
use crate::play::turn::banking::Banking;
use crate::rules::Rules;

#[derive(Clone, Serialize)]
pub(super) struct PressLookup {
    step: i64,
    kinds: Vec<usize>,
    locked: Vec<String>,
    remembered: Vec<String>,
    /// Places in `positions`, by the kinds in hand, the dice remembered and whether a throw is due.
    index: BTreeMap<String, usize>,
    positions: Vec<ListedPosition>,
    scorings: Vec<ListedScoring>,
    plans: Vec<ListedPlan>,
}

#[derive(Clone, Serialize)]
struct ListedPosition {
    scoring: usize,
    may_bank: bool,
    may_throw: bool,
}

#[derive(Clone, Serialize)]
struct ListedScoring {
    keeps: BTreeMap<String, i64>,
    only: BTreeMap<String, Vec<String>>,
    forcing: Vec<String>,
}

#[derive(Clone, Serialize)]
struct ListedPlan {
    opened: bool,
    busts: usize,
    least: i64,
    bust: f64,
    /// By position, and then by total in steps.
    worths: Vec<Vec<f64>>,
}

impl PressLookup {
    pub fn new(
        rules: &Rules,
        banking: &Banking,
        context: &Context,
    ) -> Result<(Self, Vec<ListedDecision>)> {
        let (turn, table) = (&*banking.turn, &*banking.turn.table);
        let plans = plans(banking, context)?;
        let listed = plans.iter().map(|plan| ListedPlan::new(turn, plan)).collect_vec();
        limits::STRATEGY_NUMBERS
            .check(listed.iter().flat_map(|plan| &plan.worths).flatten().count())?;

        let (mut scorings, mut scoring_of, mut positions) =
            (Vec::new(), BTreeMap::new(), Vec::new());
        for position in turn.positions.all() {
            let scoring = *scoring_of.entry(table.list_key(position)).or_insert(scorings.len());
            if scoring == scorings.len() {
                scorings.push(table.keep_list(rules, position, context)?.into());
            }
            let (may_bank, may_throw) = (turn.may_bank(position), turn.may_throw(position));
            positions.push(ListedPosition { scoring, may_bank, may_throw });
        }
        let names = |faces: &[Face]| {
            faces.iter().map(|face| rules.hand.faces.label(*face).to_string()).collect()
        };
        let kinds = kinds(turn.positions.hands.kinds.iter().map(|kind| &kind.places[..]));
        let can_force = scorings.iter().any(|scoring: &ListedScoring| !scoring.forcing.is_empty());
        let entries = |(held, [free, forced]): (Roll, [Position; 2])| {
            let in_hand =
                turn.positions.dice(free).map(|(kind, _)| kinds[kind.places[0]].to_string());
            let name = format!("{}/{}", key(in_hand), roll_key(&held));
            let forced = can_force.then(|| (format!("{name}!"), forced.index()));
            forced.into_iter().chain([(name, free.index())])
        };
        let lookup = Self {
            step: turn.step.points(Steps::ONE),
            locked: names(&rules.lock),
            remembered: names(&rules.moves.held_faces()),
            index: table.positions_by_held().flat_map(entries).collect(),
            kinds,
            positions,
            scorings,
            plans: listed,
        };
        Ok((lookup, decisions::pressing(rules, turn, &plans, context)?))
    }
}

/// A plan for each count of busts, and again for a player who has yet to open, if that differs.
fn plans(Banking { turn, strategy }: &Banking, context: &Context) -> Result<Vec<PlanFor>> {
    let by_busts = strategy.plans.iter().zip(&strategy.bust_worths).enumerate();
    let plan =
        |(busts, (plan, &bust))| PlanFor { opened: true, busts, bust, plan: Clone::clone(plan) };
    let mut plans = by_busts.map(plan).collect_vec();
    if turn.least(false) > turn.least(true) {
        let solver = TurnSolver::new(turn, context)?;
        for (busts, &bust) in strategy.bust_worths.iter().enumerate() {
            let plan = solver.plan(Terms::at_least(turn.least(false)), bust)?;
            plans.push(PlanFor { opened: false, busts, bust, plan });
        }
    }
    Ok(plans)
}

impl ListedPlan {
    fn new(turn: &KeepGraph, PlanFor { opened, busts, bust, plan }: &PlanFor) -> Self {
        let worths = |position: Position| {
            // A reader takes a total past the list to be worth itself.
            let is_listed = |total: &Steps| {
                !turn.may_bank(position) || plan.worth(*total, position) != total.to_f64()
            };
            let last = Steps::ONE.until(plan.cut).rfind(is_listed).unwrap_or_default();
            // No keep leads to a total of 0.
            let worths =
                Steps::ONE.until(last + Steps::ONE).map(|total| plan.worth(total, position));
            [0.0].into_iter().chain(worths).map(|worth| turn.step.mean_points(worth)).collect()
        };
        Self {
            opened: *opened,
            busts: *busts,
            least: turn.step.points(turn.least(*opened)),
            bust: turn.step.mean_points(*bust),
            worths: turn.positions.all().map(worths).collect(),
        }
    }
}

impl From<KeepList> for ListedScoring {
    fn from(KeepList { points, only, forcing }: KeepList) -> Self {
        let only =
            only.iter().map(|(roll, keeps)| (roll_key(roll), keeps.iter().map(roll_key).collect()));
        Self {
            keeps: points.iter().map(|(keep, points)| (roll_key(keep), *points)).collect(),
            only: only.collect(),
            forcing: forcing.iter().map(roll_key).collect(),
        }
    }
}
