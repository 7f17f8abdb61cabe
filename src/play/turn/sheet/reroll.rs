//! The cheat sheet for a turn of re-rolls: a short list of holds, and when to stop.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::base::{Context, Result, limits};
use crate::dice::Roll;
use crate::play::graph::{HoldGraph, Node, ScoredTurn, Set, ShownDie, Spot};
use crate::play::policy::Flow;
use crate::play::solve::TurnPass;
use crate::rules::Rules;

/// The list starts from so many of the holds that the best turn makes most often.
const CANDIDATES: usize = 48;
/// It is then cut down to this, and further while that costs next to nothing.
const MOST_HOLDS: usize = 24;
const NEXT_TO_NOTHING: f64 = 1e-3;
const MOST_SCORES_TRIED: usize = 40;

/// A player stops on a score of `stop_from`. Otherwise the player holds the first of `holds` that
/// is among the dice that may be thrown, or else nothing, and stops if that allows no re-roll.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct RerollSheet {
    /// With re-rolls, the dice to hold.
    pub holds: Vec<Roll>,
    /// With re-rolls, the score from which to stop, by re-rolls made.
    pub stop_from: Vec<Option<i64>>,
}

/// A hold that may be listed, and for each set of the model, what holding it comes to.
struct Candidate {
    faces: Roll,
    fits: Vec<HoldFit>,
}

#[derive(Clone, Copy, PartialEq)]
enum HoldFit {
    No,
    Stop,
    Hold(Set),
}

impl RerollSheet {
    /// Also gives its mean points and its chance of a bust.
    pub(super) fn search(
        rules: &Rules,
        turn: &ScoredTurn,
        context: &Context,
    ) -> Result<(Self, (f64, f64))> {
        let model = &*turn.model;
        limits::SHEET_HOLDS.check(model.sets.len * model.rules.times)?;
        let candidates = candidates(rules, turn, context)?;
        let nothing = Candidate::new(model, Roll::EMPTY);
        let follow = |list: &[&Candidate], stop_from: &[Option<i64>]| {
            let hold = |rerolls: usize, hand: Set| {
                let score = turn.score(rerolls, model.roll(hand)).unwrap_or(0);
                let mut fits =
                    list.iter().copied().chain([&nothing]).map(|hold| hold.fits[hand as usize]);
                match fits.find(|fit| *fit != HoldFit::No) {
                    _ if stop_from[rerolls].is_some_and(|from| score >= from) => None,
                    Some(HoldFit::Hold(set)) => Some(set),
                    _ => None,
                }
            };
            turn.holding(hold).mean(&turn.walk(), 0.0, context).map(|mean| (mean.gain, mean.bust))
        };
        let scores =
            turn.scores.iter().rev().step_by(turn.scores.len().div_ceil(MOST_SCORES_TRIED));
        let tune_stops = |list: &[&Candidate], stop_from: &mut [Option<i64>]| {
            for rerolls in (0..stop_from.len()).rev() {
                let mut best = (f64::MIN, None);
                for from in [None].into_iter().chain(scores.clone().copied()) {
                    stop_from[rerolls] = from;
                    let (mean, _) = follow(list, stop_from)?;
                    best = if mean > best.0 { (mean, from) } else { best };
                }
                stop_from[rerolls] = best.1;
            }
            Result::Ok(())
        };

        context.begin("Writing a cheat sheet", candidates.len() as u64);
        let (mut list, mut stop_from) =
            (candidates.iter().collect_vec(), vec![None; model.rules.times]);
        tune_stops(&list, &mut stop_from)?;
        let (with_all, _) = follow(&list, &stop_from)?;
        loop {
            let without = |place: usize| {
                follow(&[&list[..place], &list[place + 1..]].concat(), &stop_from)
                    .map(|mean| mean.0)
            };
            let means: Vec<f64> = (0..list.len()).map(without).try_collect()?;
            let Some(least_missed) = means.iter().position_max_by(|a, b| a.total_cmp(b)) else {
                break;
            };
            let is_missed = means[least_missed] < with_all - NEXT_TO_NOTHING * with_all.abs();
            if is_missed && list.len() <= MOST_HOLDS {
                break;
            }
            list.remove(least_missed);
            context.advance(1);
        }
        tune_stops(&list, &mut stop_from)?;
        let mean = follow(&list, &stop_from)?;
        Ok((Self { holds: list.iter().map(|hold| hold.faces).collect(), stop_from }, mean))
    }
}

/// The holds that the best turn makes most often, with those first that are worth most.
fn candidates(rules: &Rules, turn: &ScoredTurn, context: &Context) -> Result<Vec<Candidate>> {
    let (model, mut pass) = (&*turn.model, TurnPass::new(&turn.model));
    turn.solve_for_points(&mut pass);
    let mut uses = BTreeMap::<Roll, (f64, Set)>::new();
    let hear = |node, chance| {
        let Node::Throw(Spot { level, place }) = node else { return };
        let is_whole = model.sets.next_kind(place as Set).is_none();
        let hold = is_whole.then(|| pass.hold(0, level as usize, place as Set)).flatten();
        let fresh = hold.iter().flat_map(|set| model.sets.dice(*set)).filter(|die| !die.stays);
        let faces = Roll::of(rules.hand.faces, fresh.clone().map(|die| die.face)).sorted();
        if let Some(set) = model.sets.of(fresh).filter(|_| !faces.is_empty()) {
            uses.entry(faces).or_insert((0.0, set)).0 += chance;
        }
    };
    let (walk, best) = (turn.walk(), turn.holding(|rerolls, hand| pass.hold(0, rerolls, hand)));
    best.follow(&walk, (&mut Flow::new(&walk, 0.0), i64::MAX), hear, context)?;
    let commonest = uses.into_iter().sorted_by(|a, b| b.1.0.total_cmp(&a.1.0)).take(CANDIDATES);
    let worth = |set| pass.worth_of_holding(0, 0, set).unwrap_or(f64::MIN);
    let ranked = commonest.sorted_by(|a, b| worth(b.1.1).total_cmp(&worth(a.1.1)));
    Ok(ranked.map(|(faces, _)| Candidate::new(model, faces)).collect())
}

impl Candidate {
    fn new(model: &HoldGraph, faces: Roll) -> Self {
        let fit = |hand: Set| {
            let (mut held, mut free): (Vec<ShownDie>, Vec<_>) =
                model.sets.dice(hand).partition(|die| die.stays);
            for face in faces.faces() {
                held.push(free.remove(free.iter().position(|die| die.face == *face)?));
            }
            let set = model.sets.of(held).filter(|set| !free.is_empty() && model.may_hold(*set));
            Some(set.map_or(HoldFit::Stop, HoldFit::Hold))
        };
        let is_whole = |set: &Set| model.sets.next_kind(*set).is_none();
        let fits = model.sets.all().map(|set| Some(set).filter(is_whole).and_then(fit));
        Self { faces, fits: fits.map(|fit| fit.unwrap_or(HoldFit::No)).collect() }
    }
}
