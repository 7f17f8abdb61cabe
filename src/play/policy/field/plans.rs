//! Eight ways to play a turn from each standing, from the one for points to the one for the goal.
//!
//! A *hurried* plan plays the turn for `E[γ^T]`, where T is the turns that play for points would still
//! need. That is the chance to be first if the others leave the race open each round with a chance γ.
//! Before a final round, some plans also fear a rival just short of the goal, and so go well past it.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::Field;
use super::scores::Scores;
use crate::base::{Context, Result};
use crate::play::graph::{Leeway, StateGraph};
use crate::play::policy::{PointsPlayer, Strategy};
use crate::play::solve::{BestPlay, Vector, visits, weigh};
use crate::play::state::{Rulebook, Standing, Standings, Steps, TurnEnd};

/// The γ of each hurried plan. They crowd towards 0, where the best turn changes fastest.
const OPEN_RACE: [f64; Vector::LANES - 1] = [0.0, 0.03, 0.1, 0.25, 0.45, 0.7, 0.95];
/// For each, the chance that it gives to such a rival.
const RIVAL: [f64; Vector::LANES - 1] = [0.0, 1.0, 0.0, 1.0, 0.0, 0.5, 0.0];
/// No plan goes on from a lead that the rival passes this rarely.
const SAFE_LEAD: f64 = 0.05;
const FOR_POINTS: usize = OPEN_RACE.len();
/// An end that every plan comes to this rarely is left out.
const NEGLIGIBLE: f64 = 1e-12;

/// By standing: the number of each standing or last score that it leads to, and the chance of that
/// under each plan.
#[derive(Default)]
pub(super) struct Plans(pub Vec<Vec<(usize, Vector)>>);

fn alone(rulebook: &Rulebook, standing: Standing) -> Standings {
    Standings { players: vec![standing], ..rulebook.start(1) }
}

/// The number that each end of a turn leads to, and after those each throw from past the cut.
fn onward(
    rulebook: &Rulebook,
    graph: &StateGraph,
    scores: &Scores,
    standing: Standing,
) -> Vec<usize> {
    let standings = alone(rulebook, standing);
    let number = |end: usize| match rulebook.banks.judge(&standings, graph.end(end)) {
        TurnEnd::Win => scores.win(),
        end => scores.number(rulebook.race().after_turn(standing, end)),
    };
    (0..graph.beyond.end).map(number).collect()
}

/// Adds the chance of each end to one lane of a list.
fn merged(
    list: &[(usize, Vector)],
    lane: usize,
    ends: (&[usize], Vec<f64>),
) -> Vec<(usize, Vector)> {
    let mut all = BTreeMap::from_iter(list.iter().copied());
    for (next, chance) in ends.0.iter().zip(ends.1).filter(|(_, chance)| *chance > NEGLIGIBLE) {
        all.entry(*next).or_insert(Vector::ZERO).0[lane] += chance;
    }
    all.into_iter().collect()
}

impl Plans {
    /// Only the plan for points.
    pub fn for_points(
        rulebook: &Rulebook,
        graph: &Arc<StateGraph>,
        scores: &Scores,
        context: &Context,
    ) -> Result<Self> {
        let player = |score| {
            let least = rulebook.banks.aim(Standing::with_score(score), None).least;
            PointsPlayer::new(&Strategy::MaxPoints, graph.clone(), rulebook, least)
        };
        let players = [player(Steps::ZERO)?, player(Steps::ONE)?];
        let plan = |standing: Standing| {
            context.check()?;
            let player = &players[usize::from(standing.has_opened())];
            let choose = player.choosing(rulebook, &alone(rulebook, standing));
            let chances = visits(graph, |vertex, go| go(choose(vertex), 1.0))?;
            Ok(merged(&[], FOR_POINTS, (&onward(rulebook, graph, scores, standing), chances)))
        };
        scores.standings().collect_vec().into_par_iter().map(plan).collect::<Result<_>>().map(Self)
    }

    pub fn of_points(&self, standing: usize) -> impl Iterator<Item = (usize, f64)> {
        let all = self.0[standing].iter().map(|(next, chances)| (*next, chances.0[FOR_POINTS]));
        all.filter(|(_, chance)| *chance > 0.0)
    }

    /// Adds the other plans. The field must have its courses.
    pub fn add_hurried(
        &mut self,
        rulebook: &Rulebook,
        field: &Field,
        context: &Context,
    ) -> Result<()> {
        let (graph, scores) = (&*field.graph, &field.scores);
        let discounted = |standing: usize| {
            let short = (0..field.courses.len()).map(|turns| field.course(turns, standing).short);
            let finishing =
                short.tuple_windows().map(|(before, after)| before - after).collect_vec();
            let mean = |open: &f64| finishing.iter().rfold(0.0, |later, now| open * (now + later));
            Vector::from_fn(|lane| OPEN_RACE.get(lane).map_or(0.0, mean))
        };
        let rival = Standing::with_score(field.race.goal - scores.grain);
        let passes = &field.passes[scores.number(rival) * scores.lasts..][..scores.lasts];
        let lead = |pass: &f64| {
            Vector::from_fn(|lane| RIVAL.get(lane).map_or(1.0, |rival| 1.0 - rival * pass))
        };
        let worths =
            (0..scores.count()).map(discounted).chain(passes.iter().map(lead)).collect_vec();
        let safe = scores.last(passes.partition_point(|pass| *pass > SAFE_LEAD)) - field.race.goal;
        context.begin("Planning later turns", scores.count() as u64);
        let add = |values: &mut Vec<Vector>,
                   (list, standing): (&mut Vec<(_, Vector)>, Standing)| {
            context.check()?;
            let (aim, onward) =
                (rulebook.banks.aim(standing, None), onward(rulebook, graph, scores, standing));
            let mut leeway = Leeway::of(graph, &aim);
            if graph.banks_pay_in_full() {
                leeway = leeway.stopping_at(graph, aim.enough + safe);
            }
            weigh(graph, &[&leeway], |end| worths[onward[end]], values)?;
            for lane in 0..OPEN_RACE.len() {
                let chances = BestPlay { graph, leeway: &leeway, values, lane }.visits()?;
                *list = merged(list, lane, (&onward, chances));
            }
            let rarest = field.foresight.rarest / 10.0;
            list.retain(|(_, chances)| chances.0.iter().any(|chance| *chance > rarest));
            context.advance(1);
            Ok(())
        };
        self.0.par_iter_mut().zip(scores.standings().collect_vec()).try_for_each_init(Vec::new, add)
    }
}
