//! The cheat sheet for a turn of any shape: rules for when to bank, and ratings for all else.
//!
//! Both speak only of throws and ends, whose vertices are exact positions. So it does not matter
//! that a graph merges rolls which offer the same choices.

mod bank_rules;
mod cases;
mod logistic;
mod measures;
mod player;
mod ratings;

use std::cmp::Ordering;

use itertools::Itertools;
use serde::Serialize;

use cases::Test;
use measures::{Gauge, Measure};
use player::{Draft, Lessons, SheetPlayer};

use crate::base::{Context, Result};
use crate::play::graph::{Leeway, StateGraph, VertexKind};
use crate::play::policy::shares_of_counts;
use crate::play::solve::beyond_error;
use crate::play::state::Penalty;
use crate::play::turn::general::GeneralTurn;
use crate::play::turn::ways::decisions;

/// A sheet is drafted for each of these shares of a usual turn, within which a call counts as close.
const BLURS: [f64; 4] = [0.05, 0.02, 0.08, 0.03];
/// A line of the sheet must gain this share of a usual turn.
const WORTH_A_LINE: f64 = 1.5e-3;
/// The cut may move a sheet's mean by so many times what it may move the best turn's.
const CUT_SLACK: f64 = 100.0;

/// A player who may bank does so by `bank_when`. In any other choice, the player takes the way to
/// the next throw or to the end of the turn that rates highest.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct RatedSheet {
    /// It banks if all the conditions of any one list hold, unless that would be a bust.
    pub bank_when: Vec<Vec<SheetCondition>>,
    /// What a way that ends the turn rates for each point that it scores.
    pub end_rating: i64,
    /// What a way that leads to a throw rates is the sum of these.
    pub throw_ratings: Vec<SheetRating>,
    /// Whether a player ever has the choice to bank.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub may_bank: bool,
    /// Whether a player ever has any other choice.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub may_choose: bool,
}

/// Bounds on a number that a player can see.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SheetCondition {
    /// The number, in the words of the page.
    pub of: String,
    /// The least that it may be.
    pub at_least: Option<i64>,
    /// The most that it may be.
    pub at_most: Option<i64>,
}

/// A line of the rating of a throw.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SheetRating {
    /// What it adds.
    pub add: i64,
    /// A number by which that is multiplied, in the words of the page.
    pub times: Option<String>,
    /// It counts only if all of these hold.
    pub when: Vec<SheetCondition>,
}

impl RatedSheet {
    /// Also gives its mean points and its chance of a bust. There is none for a turn with no choices.
    pub(super) fn search(
        turn: &GeneralTurn,
        context: &Context,
    ) -> Result<Option<(Self, (f64, f64))>> {
        let (graph, leeway, rules) = (&turn.graph, &turn.play.leeway, &turn.rules);
        let is_kept =
            |vertex: &u32| matches!(graph.vertices[*vertex as usize].kind, VertexKind::Kept { .. });
        let (kept, choices): (Vec<_>, Vec<_>) =
            decisions(graph, leeway).into_iter().partition(is_kept);
        if kept.is_empty() && choices.is_empty() {
            return Ok(None);
        }
        context.begin("Writing a cheat sheet", BLURS.len() as u64);
        let (gauge, penalty) = (Gauge::new(rules, graph), Penalty::of(rules)?);
        let visits = turn.play.play(graph, 0).visits()?;
        let usual: f64 = graph.banks().map(|(end, total)| visits[end] * total.to_f64().abs()).sum();
        let usual = if usual > 0.0 { usual } else { 1.0 };
        let mut lessons =
            Lessons { worths: &turn.play.values[0], visits, usual, margin: WORTH_A_LINE * usual };
        let (mut best, mut most) = (Draft::default(), f64::MIN);
        for blur in BLURS {
            let bank_rules = bank_rules::bank_rules(&gauge, &kept, &lessons);
            let mut draft = Draft { bank_rules, scale: ratings::scale(usual), terms: Vec::new() };
            let player = SheetPlayer { gauge: &gauge, leeway, draft: &draft };
            draft.terms = ratings::terms(&player, (&choices, blur), &lessons, context)?;
            let visits = SheetPlayer { gauge: &gauge, leeway, draft: &draft }.visits()?;
            let ((mean, _), _) = mean_of(graph, &visits, penalty);
            let merit = mean - lessons.margin * (draft.bank_rules.len() + draft.terms.len()) as f64;
            if merit > most {
                (best, most) = (draft, merit);
            }
            // The next draft also learns from the positions that this one's mistakes lead to.
            lessons.visits.iter_mut().zip(visits).for_each(|(old, new)| *old = old.midpoint(new));
            context.advance(1);
        }
        let mean = finish(&mut best, turn, !kept.is_empty(), context)?;
        let sheet = Self {
            may_bank: !kept.is_empty(),
            may_choose: !choices.is_empty(),
            ..Self::of(best, &gauge)
        };
        Ok(Some((sheet, mean)))
    }

    fn of(mut draft: Draft, gauge: &Gauge) -> Self {
        let all = draft.terms.iter_mut().map(|term| &mut term.tests).chain(&mut draft.bank_rules);
        all.for_each(|tests| tests.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal)));
        draft.bank_rules.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        draft.terms.sort_by(|a, b| {
            (a.for_each, &a.tests).partial_cmp(&(b.for_each, &b.tests)).unwrap_or(Ordering::Equal)
        });
        let conditions = |tests: &[Test]| {
            let condition = |alike: &[Test]| {
                let bounds = |floors| alike.iter().filter(move |test| test.is_a_floor == floors);
                let at_most = bounds(false).map(|test| test.bound).min();
                let is_none = at_most == Some(0) && !alike[0].measure.can_be_negative();
                SheetCondition {
                    of: gauge.name(alike[0].measure),
                    at_least: bounds(true).map(|test| test.bound).max().or(is_none.then_some(0)),
                    at_most,
                }
            };
            tests.chunk_by(|a, b| a.measure == b.measure).map(condition).collect_vec()
        };
        let ratings = draft.terms.iter().map(|term| SheetRating {
            add: term.weight as i64,
            times: term.for_each.map(|measure| gauge.name(measure)),
            when: conditions(&term.tests),
        });
        Self {
            bank_when: draft.bank_rules.iter().map(|rule| conditions(rule)).collect(),
            end_rating: draft.scale as i64,
            throw_ratings: ratings.collect(),
            may_bank: true,
            may_choose: true,
        }
    }
}

/// The exact mean of a draft and its chance of a bust.
///
/// A draft may throw on from higher totals than the best turn does. It then gets one more rule, to
/// bank short of the cut. If that is not enough, the cut is raised.
fn finish(
    draft: &mut Draft,
    turn: &GeneralTurn,
    may_bank: bool,
    context: &Context,
) -> Result<(f64, f64)> {
    let penalty = Penalty::of(&turn.rules)?;
    let judge = |draft: &Draft, graph: &StateGraph, leeway: &Leeway| {
        let player = SheetPlayer { gauge: &Gauge::new(&turn.rules, graph), leeway, draft };
        player.visits().map(|visits| mean_of(graph, &visits, penalty))
    };
    let (mut mean, mut error) = judge(draft, &turn.graph, &turn.play.leeway)?;
    if error > 1.0 && may_bank {
        let cut = turn.graph.cut.0.max(1);
        let bound = cut - cut % 10_i64.pow(cut.ilog10());
        draft.bank_rules.push(vec![Test { measure: Measure::Total, bound, is_a_floor: true }]);
        (mean, error) = judge(draft, &turn.graph, &turn.play.leeway)?;
    }
    if error > 1.0 {
        mean = turn.explore_again(true, |graph, leeway| judge(draft, graph, &leeway), context)?.1;
    }
    Ok(mean)
}

/// The mean net of penalties and the chance of a bust. With those comes the error that the cut
/// causes, as a multiple of the most that it may be.
fn mean_of(graph: &StateGraph, visits: &[f64], penalty: Penalty) -> ((f64, f64), f64) {
    let banked: f64 = graph.banks().map(|(end, total)| visits[end] * total.to_f64()).sum();
    let busts = (0..graph.beyond.end).filter(|end| graph.end(*end).is_bust());
    let bust = busts.map(|end| visits[end]).sum::<f64>() + 0.0;
    let at_stake = shares_of_counts(vec![bust; penalty.counts].into_iter())[penalty.counts - 1];
    let beyond = visits[graph.beyond.clone()].iter().sum();
    let mean = banked - at_stake * bust * penalty.points as f64 + 0.0;
    ((mean, bust), beyond_error(graph, beyond, banked) / CUT_SLACK)
}
