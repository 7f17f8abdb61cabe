//! What each combination is worth: how rare it is, what it pays, and what is lost without it.

use std::borrow::Cow;
use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigInt;
use rayon::prelude::*;
use serde::Serialize;

use crate::analysis::{Analysis, CombinationOdds, Summary};
use crate::base::{Context, Result};
use crate::dice::Fraction;
use crate::play::solve::SolvedCard;
use crate::play::turn::{Turn, warn_of_dead_combos};
use crate::rules::{Move, Rules};
use crate::score::{BestMoves, ScoreTable};

/// To be called out of line, a combination must be this many times rarer than one that pays more.
const CLEARLY_RARER: f64 = 1.25;

/// Two solves of one turn may differ by so many points within their error.
const SOLVE_ERROR_POINTS: f64 = 1e-7;

/// The same error, as a share of the turn's points.
const SOLVE_ERROR_SHARE: f64 = 1e-8;

/// The part that a combination plays with the whole hand.
///
/// Each change is the figure without this combination, minus the figure with it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Worth {
    /// Its name.
    pub combination: String,
    /// The chance that it fits a throw.
    pub available: f64,
    /// The chance that the optimal partition holds it.
    pub used: f64,
    /// What its best-paying dice pay, on average over the throws that it fits, if any.
    pub pays: Option<f64>,
    /// The least of that.
    pub pays_min: Option<i64>,
    /// The most.
    pub pays_max: Option<i64>,
    /// The mean score of a throw without it.
    pub mean_without: f64,
    /// The change in that.
    pub mean_change: f64,
    /// The chance of a bust without it.
    pub bust_without: f64,
    /// The change in that.
    pub bust_change: f64,
    /// The expected points of the best turn without it.
    pub turn_without: Option<f64>,
    /// The change in that.
    pub turn_change: Option<f64>,
    /// On a card, the best mean final score if its box is crossed out before the game begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card_without: Option<f64>,
    /// The change in that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card_change: Option<f64>,
    /// Without it, no roll of any size scores otherwise, and the best turn scores no less. That is
    /// never said of a box.
    pub never_worth_taking: bool,
    /// The best-paid of the clearly commoner combinations that pay more, except on a card.
    pub outpaid_by: Option<String>,
    /// If it fits only later in a turn than the first throw, the least and the most that it pays.
    #[serde(skip)]
    pub(crate) pays_later: Option<(i64, i64)>,
}

/// Figures of a throw of all the dice, and of the best turn.
pub(super) struct ThrowAndTurn {
    pub throw: Summary,
    /// Absent if a turn is one throw.
    pub turn: Option<Result<f64>>,
}

struct Pay {
    mean: f64,
    least: i64,
    most: i64,
}

impl ThrowAndTurn {
    fn of(analysis: &Analysis, context: &Context) -> Self {
        let rules = &analysis.rules;
        Self { throw: analysis.summarize(rules.dice()), turn: Turn::points_if_any(rules, context) }
    }

    pub fn turn_points(&self) -> Option<f64> {
        self.turn.as_ref()?.as_ref().ok().copied()
    }
}

/// The figures of the rules as they are, and the worth of each combination in file order.
pub(super) fn worths(
    rules: &Rules,
    card: Option<&SolvedCard>,
    context: &Context,
) -> Result<(ThrowAndTurn, Vec<Worth>)> {
    let (analysis, quiet) = (Analysis::with(Cow::Borrowed(rules), context)?, context.quiet());
    let figures = ThrowAndTurn::of(&analysis, &quiet);
    let odds =
        analysis.combinations().into_iter().filter(|odds| odds.n == rules.dice()).collect_vec();
    context.begin("Leaving out each combination", odds.len() as u64);
    let worths = odds
        .into_par_iter()
        .enumerate()
        .map(|numbered| worth(&analysis, &figures, numbered, &quiet));
    let mut worths: Vec<Worth> = worths.inspect(|_| context.advance(1)).collect::<Result<_>>()?;
    let dead = figures.turn_points().map(|_| warn_of_dead_combos(rules, context)).transpose()?;
    for combo in 0..worths.len() {
        let is_dead = !rules.has_turn() || dead.iter().flatten().contains(&combo);
        if worths[combo].available == 0.0 && !is_dead {
            let moves =
                rules.moves.all().filter(|fit| fit.combo == combo && fit.can_occur(&rules.hand));
            worths[combo].pays_later = moves.map(|fit| fit.points).minmax().into_option();
        }
        if let Some(card) = card {
            let mean = card.mean_without(combo, &quiet)?;
            (worths[combo].card_without, worths[combo].card_change) =
                (Some(mean), Some(mean - card.mean()));
        }
        // Where a keep may pay nothing, what it leads to counts for more than its points.
        if is_only_points(rules, combo) && rules.has_regular_turn() {
            worths[combo].outpaid_by = outpaid_by(&worths[combo], &worths);
        }
    }
    Ok((figures, worths))
}

/// A combination with an effect does more than pay, one that reads a counter pays otherwise later,
/// and a box must be filled whatever it pays.
fn is_only_points(rules: &Rules, combo: usize) -> bool {
    let written = &rules.combos()[combo];
    written.effect.is_none() && rules.card.is_none() && written.counters.is_empty()
}

fn worth(
    analysis: &Analysis,
    with: &ThrowAndTurn,
    (combo, odds): (usize, CombinationOdds),
    context: &Context,
) -> Result<Worth> {
    let lesser = Analysis::with(Cow::Owned(analysis.rules.only(|other| other != combo)), context)?;
    let (without, pay) = (ThrowAndTurn::of(&lesser, context), pay(analysis, combo, context));
    let turns = with.turn_points().zip(without.turn_points());
    let written = &analysis.rules.combos()[combo];
    let same_turn = match turns {
        Some((with, without)) => with - without <= SOLVE_ERROR_SHARE * with.abs(),
        None if !analysis.rules.has_regular_turn()
            || written.reads_held
            || written.reads_rerolls =>
        {
            false
        }
        None => with.turn.is_none() || scores_alike(analysis, &lesser.scores, ScoreTable::keep),
    };
    let change = |without: &Fraction, with: &Fraction| Fraction(&without.0 - &with.0).to_f64();
    let turn_change = turns.map(|(with, without)| without - with);
    Ok(Worth {
        combination: odds.combination,
        available: odds.available.to_f64(),
        used: odds.used.to_f64(),
        pays: pay.as_ref().map(|pay| pay.mean),
        pays_min: pay.as_ref().map(|pay| pay.least),
        pays_max: pay.as_ref().map(|pay| pay.most),
        mean_without: without.throw.mean.to_f64(),
        mean_change: change(&without.throw.mean, &with.throw.mean),
        bust_without: without.throw.bust.to_f64(),
        bust_change: change(&without.throw.bust, &with.throw.bust),
        turn_without: without.turn_points(),
        turn_change: turn_change
            .map(|change| if change.abs() < SOLVE_ERROR_POINTS { 0.0 } else { change }),
        card_without: None,
        card_change: None,
        never_worth_taking: is_only_points(&analysis.rules, combo)
            && same_turn
            && scores_alike(analysis, &lesser.scores, ScoreTable::best),
        outpaid_by: None,
        pays_later: None,
    })
}

fn outpaid_by(worth: &Worth, all: &[Worth]) -> Option<String> {
    // A combination that costs points is a penalty, and is not paid by its rarity.
    let pays = worth.pays.filter(|pays| *pays > 0.0)?;
    let commoner = all.iter().filter(|other| other.available >= CLEARLY_RARER * worth.available);
    let richer =
        commoner.filter_map(|other| Some((other.pays.filter(|more| *more > pays)?, other)));
    richer.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other.combination.clone())
}

fn scores_alike(
    analysis: &Analysis,
    other: &ScoreTable,
    score: fn(&ScoreTable, usize) -> Option<i64>,
) -> bool {
    let mut differing =
        analysis.rows().filter(|row| score(&analysis.scores, *row) != score(other, *row));
    !differing.any(|row| analysis.rules.can_show(&analysis.space.roll(row)))
}

/// What a combination's best-paying dice pay, over the throws that it fits.
fn pay(analysis: &Analysis, combo: usize, context: &Context) -> Option<Pay> {
    let (rules, moves) = (&analysis.rules, &analysis.rules.moves.scoring);
    let (is_its, richest) =
        (|fit: &Move| fit.combo == combo, |id: usize| Reverse(moves[id].points));
    let best = BestMoves::by_throw((rules, moves), &analysis.space, is_its, richest, context);
    let weights = analysis.odds.tally(rules.dice(), |row| best.get(row).map(|id| moves[id].points));
    let (least, most) = (weights.first()?.0, weights.last()?.0);
    let sum: BigInt = weights.iter().map(|(points, weight)| weight * points).sum();
    let mean = Fraction::new(sum, weights.iter().map(|(_, weight)| weight).sum::<BigInt>());
    Some(Pay { mean: mean.to_f64(), least, most })
}
