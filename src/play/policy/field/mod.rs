//! The best reply in a race of three or more, to a *field* of others who play for points.
//!
//! Such players ignore each other until the final round, so each one's score is a chain of its own.
//! With t counting the asker's turns from now, the asker's chance from a score x solves
//!
//! ```text
//! U(t, x) = max over plans of  Σ P(x → y) × R(t, y) + Σ P(x → a last score L) × A(t, L)
//! R(t, y) = U(t + 1, y) + Σ C(t, L) × P(a last turn from y passes L)
//! ```
//!
//! A(t, L) is the chance that nobody has finished before turn t, and that nobody then passes L.
//! C(t, L) is the chance that someone finishes on L before the next turn, and no other passes it.
//! The asker's later turns take one of eight plans, and do not see the others' scores again.
//! The turn at hand is solved in full, with R(0, y) as the worth of each end.

mod last_round;
mod outlook;
mod plans;
mod scores;

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::Foresight;
use crate::base::{Context, Error, ErrorKind, Result, limits, message, option};
use crate::play::graph::{StateGraph, TurnGraphs};
use crate::play::solve::Values;
use crate::play::state::{RaceRules, Rulebook, State, Steps};
use crate::rules::{Moment, Rules};
use last_round::LastTurns;
use plans::Plans;
use scores::Scores;

/// The rounds are followed until no player has more than this chance to finish in one.
const NEGLIGIBLE: f64 = 1e-9;

pub(crate) struct Field {
    graphs: Arc<TurnGraphs>,
    graph: Arc<StateGraph>,
    race: RaceRules,
    foresight: Foresight,
    scores: Scores,
    last_turns: LastTurns,
    /// By standing, and then by last score: the best chance to pass that in a last turn.
    passes: Vec<f64>,
    plans: Plans,
    /// By the turns that a player for points has taken, and then by their standing before those, a
    /// [`Course`].
    courses: Vec<Vec<f64>>,
}

/// What may come of a player for points, after some turns.
#[derive(Clone, Copy)]
struct Course<'a> {
    /// The chance to be short of the goal.
    short: f64,
    /// By last score: to be short of it, and to fail to pass that score in a last turn.
    fails: &'a [f64],
    /// By last score: to be short of it, and to finish on that score with the next turn.
    finishes: &'a [f64],
}

impl Field {
    /// The rule under which players for points do not play apart, if there is one.
    pub fn obstacle(rules: &Rules) -> Option<&'static str> {
        if rules.game.is_some_and(|game| game.piggyback) {
            Some("game.piggyback")
        } else if rules.triggers_on(Moment::End).next().is_some() {
            Some("a trigger on `end`")
        } else {
            let differ = rules.counters.iter().any(|counter| !counter.starts.iter().all_equal());
            (differ || rules.carries_counters()).then_some("a counter that lasts the game")
        }
    }

    /// It serves every game that starts from these scores, or from the same plus some banks.
    pub fn new(
        rulebook: &Rulebook,
        graphs: Arc<TurnGraphs>,
        starts: impl IntoIterator<Item = Steps>,
        foresight: Foresight,
        context: &Context,
    ) -> Result<Self> {
        context.begin("Following the other players", 0);
        let start = rulebook.fresh_turn(rulebook.start(1).counters_of_the_mover());
        let (graph, race) = (graphs.of_a_start(rulebook, &start, context)?, *rulebook.race());
        let mut scores = Scores::new(&race, starts.into_iter().chain([graph.grain()]))?;
        let last_turns = LastTurns::new(rulebook, &graph, scores.grain, context)?;
        scores.lasts = last_turns.reach();
        let passes = scores.standings().flat_map(|standing| {
            let (last_turns, top) = (&last_turns, scores.lasts - 1);
            let pass = move |last| last_turns.passes(standing, scores.last(last));
            (0..top).map(pass).chain([0.0])
        });
        let passes = passes.collect_vec();
        let mut plans = Plans::for_points(rulebook, &graph, &scores, context)?;
        let courses = follow(&plans, &scores, &passes, context)?;
        let mut field = Self {
            graphs,
            graph,
            race,
            foresight,
            scores,
            last_turns,
            passes,
            plans: Plans::default(),
            courses,
        };
        plans.add_hurried(rulebook, &field, context)?;
        field.plans = plans;
        Ok(field)
    }

    fn course(&self, turns: usize, standing: usize) -> Course<'_> {
        let lasts = self.scores.lasts;
        let row = &self.courses[turns][standing * (2 * lasts + 1)..];
        Course { short: row[0], fails: &row[1..][..lasts], finishes: &row[1 + lasts..][..lasts] }
    }

    /// For the turn that a state is in.
    pub fn values(self: &Arc<Self>, state: &State, context: &Context) -> Result<Values> {
        let (field, outlook) =
            (self.clone(), self.outlook(state.rulebook, &state.standings, context)?);
        Ok(Values::of_a_reply(
            self.graphs.clone(),
            move |next| field.chance(&outlook, next),
            context,
        ))
    }
}

/// Refuses rules under which there is no such reply. `instead` says what there is.
pub(crate) fn check_has_a_field(
    rules: &Rules,
    instead: &str,
    of_option: &'static str,
) -> Result<()> {
    let Some(obstacle) = Field::obstacle(rules) else { return Ok(()) };
    let problem = format!(" has three players or more, but with {obstacle} only two are solved");
    Err(Error::input(message![option(of_option), problem]).help(instead))
}

/// The courses, each of which is the mean of those that one turn leads to.
fn follow(
    plans: &Plans,
    scores: &Scores,
    passes: &[f64],
    context: &Context,
) -> Result<Vec<Vec<f64>>> {
    let (count, lasts) = (scores.count(), scores.lasts);
    let width = 2 * lasts + 1;
    let mut first = vec![0.0; count * width];
    for (standing, row) in first.chunks_mut(width).enumerate() {
        row[0] = 1.0;
        row[1..]
            .iter_mut()
            .zip(&passes[standing * lasts..][..lasts])
            .for_each(|(fails, pass)| *fails = 1.0 - pass);
        for (next, chance) in plans.of_points(standing).filter(|(next, _)| *next >= count) {
            row[1 + lasts + next - count] = chance;
        }
    }
    let (mut courses, mut has_begun) = (vec![first], false);
    loop {
        context.check()?;
        let (before, mut after) = (&courses[courses.len() - 1], vec![0.0; count * width]);
        after.par_chunks_mut(width).enumerate().for_each(|(standing, row)| {
            for (next, chance) in plans.of_points(standing).filter(|(next, _)| *next < count) {
                row.iter_mut()
                    .zip(&before[next * width..])
                    .for_each(|(sum, part)| *sum += chance * part);
            }
        });
        let finishing =
            before.iter().zip(&after).step_by(width).map(|(before, after)| before - after);
        let is_finishing = finishing.fold(0.0, f64::max) > NEGLIGIBLE;
        courses.push(after);
        if has_begun && !is_finishing {
            return Ok(courses);
        }
        has_begun |= is_finishing;
        context
            .limits
            .check_game((courses.len() * count * width * size_of::<f64>()) as f64, 0.0)
            .map_err(|error| error.help(limits::SMALLER_RACE))?;
        if courses.len() as u64 > limits::FIELD_ROUNDS.most {
            let problem =
                "players for points hardly get nearer the goal, so there is no reply to them";
            return Err(Error::new(ErrorKind::Limit, problem).help(limits::SMALLER_RACE));
        }
    }
}
