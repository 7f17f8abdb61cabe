//! The best turn on a graph of any shape, and the figures that are read off it.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::best::{Ending, Opening};
use super::habits::{Habit, HabitName, best_fixed_total};
use crate::base::{Context, Error, Result};
use crate::play::graph::{Gate, Leeway, StateGraph, TurnGraphs};
use crate::play::policy::{Mistakes, NEGLIGIBLE, Strategy, shares_of_counts};
use crate::play::solve::{ForPoints, beyond_error, mean_of_the_best, target_chances};
use crate::play::state::ties::{self, certain_if_near};
use crate::play::state::{Aim, Rulebook, State, StepSize, Steps, TurnEnd, least_banks};
use crate::rules::Rules;

/// The cut may move the chance of a target by so much.
const TARGET_TOLERANCE: f64 = 1e-12;
/// The table of targets stops after passing over so many edges, which takes about a second.
const MOST_WORK: usize = 300_000_000;

/// It counts in single points.
pub(crate) struct GeneralTurn {
    pub rules: Rules,
    graphs: Arc<TurnGraphs>,
    pub graph: StateGraph,
    pub play: ForPoints,
    pub error: f64,
}

impl GeneralTurn {
    pub(super) fn solve(
        rulebook: &Rulebook,
        graphs: Arc<TurnGraphs>,
        context: &Context,
    ) -> Result<Self> {
        context.begin("Solving the turn", 0);
        let judge = |graph: &StateGraph| {
            let play =
                ForPoints::solve(graph, Leeway::of(graph, &aim(rulebook.rules, true)), rulebook)?;
            let (error, multiple) = play.error(graph)?;
            Ok(((play, error), multiple))
        };
        let (graph, (play, error)) = explore(&graphs, rulebook, judge, context)?;
        Ok(Self { rules: rulebook.rules.clone(), graphs, graph, play, error })
    }

    /// The best mean if points past a goal count for nothing.
    pub(super) fn up_to(
        goal: i64,
        rulebook: &Rulebook,
        graphs: &TurnGraphs,
        context: &Context,
    ) -> Result<f64> {
        let judge = |graph: &StateGraph| {
            let leeway = Leeway::of(graph, &aim(rulebook.rules, true));
            let mean = |beyond: i64| {
                let worth = |vertex: usize| match graph.end(vertex) {
                    TurnEnd::Bank(total) => total.0.min(goal) as f64,
                    _ => {
                        if vertex < graph.ends {
                            0.0
                        } else {
                            beyond as f64
                        }
                    }
                };
                mean_of_the_best(graph, &leeway, worth)
            };
            let least = mean(0)?;
            Ok((least, (mean(goal)? - least) / (TARGET_TOLERANCE * goal as f64)))
        };
        Ok(explore(graphs, rulebook, judge, context)?.1)
    }

    /// A graph with the cut that some other play needs, for a player who has opened or not.
    pub(super) fn explore_again<T>(
        &self,
        opened: bool,
        judge: impl Fn(&StateGraph, Leeway) -> Result<(T, f64)>,
        context: &Context,
    ) -> Result<(StateGraph, T)> {
        let judge = |graph: &StateGraph| judge(graph, Leeway::of(graph, &aim(&self.rules, opened)));
        explore(&self.graphs, &Rulebook::of_a_turn(&self.rules, context)?, judge, context)
    }

    pub(super) fn ending(&self) -> Result<Ending> {
        ending(&self.graph, &self.play, (Mistakes::NONE, &aim(&self.rules, true)))
            .map(|(ending, ..)| ending)
    }

    /// The mean and the chance of a bust of some strategy, for a player who has opened or not.
    pub(super) fn of_a_strategy(
        &self,
        strategy: &Strategy,
        opened: bool,
        context: &Context,
    ) -> Result<Opening> {
        let (rulebook, aim) =
            (Rulebook::of_a_turn(&self.rules, context)?, aim(&self.rules, opened));
        let judge = |graph: &StateGraph| {
            let mut play =
                ForPoints::solve(graph, strategy.leeway(graph, &rulebook, aim.least), &rulebook)?;
            let (_, error) = play.error(graph)?;
            // A player who has yet to open has had no turn, and so no penalty.
            play.values.truncate(if opened { usize::MAX } else { 1 });
            let (ending, beyond, last_bust) = ending(graph, &play, (strategy.mistakes(), &aim))?;
            let banked: f64 =
                ending.totals.iter().map(|(total, chance)| *total as f64 * chance).sum();
            let cost = if opened { last_bust * rulebook.race().penalty.points as f64 } else { 0.0 };
            let figures = Opening { expected_points: banked - cost, bust: ending.bust };
            Ok((figures, error.max(beyond_error(graph, beyond, banked))))
        };
        Ok(explore(&self.graphs, &rulebook, judge, context)?.1)
    }

    pub(super) fn target(&self, target: i64, context: &Context) -> Result<f64> {
        let judge = |graph: &StateGraph| {
            let leeway = Leeway::of(graph, &aim(&self.rules, true));
            let [least, most] =
                target_chances((graph, &leeway), &[Steps(target)], &mut Vec::new())?[0][0];
            Ok((least, (most - least) / TARGET_TOLERANCE))
        };
        Ok(explore(&self.graphs, &Rulebook::of_a_turn(&self.rules, context)?, judge, context)?.1)
    }

    /// Each total that can be banked, as far as the cut leaves its chance sure.
    pub(super) fn targets(&self, rarest: f64, context: &Context) -> Result<Vec<(i64, f64)>> {
        let (graph, mut values, mut found) = (&self.graph, Vec::new(), Vec::new());
        let totals = graph
            .banks()
            .map(|(_, total)| total)
            .filter(|total| self.rules.turn.is_none() || total.0 > 0);
        let (totals, pays_in_full) =
            (totals.sorted().dedup().collect_vec(), graph.banks_pay_in_full());
        for targets in totals.chunks(4).take(MOST_WORK / graph.edge_count().max(1)) {
            context.check()?;
            let enough = if pays_in_full { targets[targets.len() - 1] } else { Steps::MAX };
            let leeway = self.play.leeway.clone().stopping_at(graph, enough);
            let chances = target_chances((graph, &leeway), targets, &mut values)?;
            for (target, [least, most]) in targets.iter().zip(chances[0].iter().copied()) {
                if least < rarest || most - least > 1e-3 * rarest {
                    return Ok(found);
                }
                found.push((target.0, least));
            }
        }
        Ok(found)
    }

    pub(super) fn habits(&self, context: &Context) -> Result<Vec<Habit>> {
        let (graph, rulebook) = (&self.graph, Rulebook::of_a_turn(&self.rules, context)?);
        let gain = |leeway: Leeway, keeps_most| {
            context.check()?;
            Ok(ForPoints::solve(graph, Leeway { keeps_most, ..leeway }, &rulebook)?.gain)
        };
        let habit = |habit, bank_at, gain: f64| Habit {
            habit,
            bank_at,
            expected_points: gain,
            cost: ties::loss(self.play.gain, gain),
        };
        let free = || {
            graph
                .gates
                .iter()
                .zip(&self.play.leeway.actions)
                .filter(|(_, actions)| actions.len() > 1)
        };
        let step = StepSize::dividing(free().map(|(gate, _)| gate.total.0));
        let Some(least) = free().map(|(gate, _)| step.steps(gate.total.0)).min() else {
            return Ok(Vec::new());
        };
        // A trigger on `bank` may pay in other units than the total's.
        let usual = self.usual_total()? / step.points(Steps::ONE) as f64;
        let fixed = |name, keeps_most| {
            let attempt = |total: Steps| {
                let banks = |gate: &Gate| Some(gate.total.0 >= step.points(total));
                let leeway = self.play.leeway.clone().banking(graph, banks);
                gain(leeway.stopping_at(graph, Steps(step.points(total))), keeps_most)
            };
            let attempts = |totals: &[Steps]| totals.iter().copied().map(attempt).collect();
            let highest = free().map(|(gate, _)| step.steps(gate.total.0)).max().unwrap_or(least);
            let (total, gain) =
                best_fixed_total(attempts, least..highest + Steps(2), usual, context)?;
            Ok::<_, Error>(habit(name, Some(step.points(total)), gain))
        };
        Ok(vec![
            habit(HabitName::KeepMost, None, gain(self.play.leeway.clone(), true)?),
            fixed(HabitName::FixedTotal, false)?,
            fixed(HabitName::Both, true)?,
        ])
    }

    /// The mean total at which the best play has the choice to bank.
    fn usual_total(&self) -> Result<f64> {
        let visits = self.play.play(&self.graph, 0).visits()?;
        let (sum, all) = self.graph.kept().fold((0.0, 0.0), |(sum, all), (vertex, gate)| {
            (sum + visits[vertex] * self.graph.gates[gate].total.to_f64(), all + visits[vertex])
        });
        Ok(if all > 0.0 { sum / all } else { 0.0 })
    }
}

fn aim(rules: &Rules, opened: bool) -> Aim<'static> {
    Aim::for_points(least_banks(rules, StepSize::POINT)[usize::from(opened)])
}

/// A turn starts from the first seat's counters.
fn explore<T>(
    graphs: &TurnGraphs,
    rulebook: &Rulebook,
    judge: impl Fn(&StateGraph) -> Result<(T, f64)>,
    context: &Context,
) -> Result<(StateGraph, T)> {
    graphs.explore((rulebook, &[State::new(rulebook, rulebook.start(1)).turn]), judge, context)
}

/// How turns end in the long run. With that come the share of them that pass the cut, and the share
/// that bust at the last count of busts.
fn ending(
    graph: &StateGraph,
    play: &ForPoints,
    (mistakes, aim): (Mistakes, &Aim),
) -> Result<(Ending, f64, f64)> {
    let chances =
        |busts| Ok(mistakes.visits(&play.play(graph, busts), aim)?[..graph.beyond.end].to_vec());
    let chances: Vec<Vec<f64>> = (0..play.values.len()).map(chances).collect::<Result<_>>()?;
    let bust = |chances: &Vec<f64>| -> f64 {
        chances
            .iter()
            .enumerate()
            .filter(|(end, _)| graph.end(*end).is_bust())
            .map(|(_, chance)| chance)
            .sum()
    };
    let (mut totals, mut all, mut beyond, mut last_bust) = (BTreeMap::new(), 0.0, 0.0, 0.0);
    for (chances, share) in chances.iter().zip(shares_of_counts(chances.iter().map(bust))) {
        last_bust = share * bust(chances);
        all += last_bust;
        beyond += share * chances[graph.beyond.clone()].iter().sum::<f64>();
        *totals.entry(0).or_insert(0.0) += last_bust;
        graph
            .banks()
            .for_each(|(end, total)| *totals.entry(total.0).or_insert(0.0) += share * chances[end]);
    }
    let totals = totals.into_iter().filter(|(_, chance)| *chance > NEGLIGIBLE);
    let totals = totals.map(|(total, chance)| (total, certain_if_near(chance))).collect();
    Ok((Ending { bust: certain_if_near(all) + 0.0, totals }, beyond, last_bust))
}
