//! What each combination is worth: how rare it is, what it pays, and what is lost without it.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigInt;
use rayon::prelude::*;

use crate::analysis::{Analysis, CombinationOdds, Summary};
use crate::dice::Fraction;
use crate::error::Result;
use crate::play::Turn;
use crate::progress::{Progress, Silent};
use crate::rules::Rules;
use crate::score::{Choices, ScoreTable};

/// To be called out of line, a combination must be this many times rarer than one that pays more.
const CLEARLY_RARER: f64 = 1.25;

/// Figures of a throw of all the dice, and of the best turn.
pub(crate) struct Figures {
    pub throw: Summary,
    /// Absent if the rules have no `[turn]`.
    pub turn: Option<Result<f64>>,
}

pub(crate) struct Worth {
    pub name: String,
    pub available: f64,
    pub used: f64,
    /// Absent if it never fits.
    pub pay: Option<Pay>,
    pub without: Figures,
    /// Without it, no roll of any size scores otherwise, and the best turn scores no less.
    pub never_worth_taking: bool,
    /// The best-paid of the clearly commoner combinations that pay more, by its place in the file.
    pub outpaid_by: Option<usize>,
}

/// What a combination's best-paying dice pay, over the throws that it fits.
#[derive(Clone, Copy)]
pub(crate) struct Pay {
    pub mean: f64,
    pub least: i64,
    pub most: i64,
}

impl Figures {
    fn of(analysis: &Analysis) -> Self {
        let rules = analysis.rules;
        Self { throw: analysis.summarize(rules.dice()), turn: Turn::points_if_any(rules) }
    }

    pub fn turn_points(&self) -> Option<f64> {
        self.turn.as_ref()?.as_ref().ok().copied()
    }
}

/// The figures of the rules as they are, and the worth of each combination in file order.
pub(crate) fn worths(rules: &Rules, progress: &dyn Progress) -> Result<(Figures, Vec<Worth>)> {
    let analysis = Analysis::reporting(rules, progress)?;
    let (figures, n) = (Figures::of(&analysis), rules.dice());
    let odds = analysis.combinations().into_iter().filter(|it| it.n == n).collect_vec();
    progress.begin("Leaving out each combination", odds.len() as u64);
    let worth = |(combo, odds): (usize, CombinationOdds)| {
        let reduced = rules.only(|other| other != combo);
        let lesser = Analysis::new(&reduced)?;
        let without = Figures::of(&lesser);
        let same_turn = match (figures.turn_points(), without.turn_points()) {
            (Some(with), Some(without)) => with - without <= 1e-8 * with.abs(),
            _ => rules.turn.is_none() || scores_alike(&analysis, &lesser.scores, ScoreTable::keep),
        };
        progress.advance(1);
        Ok(Worth {
            name: odds.combination,
            available: odds.available.to_f64(),
            used: odds.used.to_f64(),
            pay: pay(&analysis, combo),
            never_worth_taking: same_turn
                && scores_alike(&analysis, &lesser.scores, ScoreTable::best),
            without,
            outpaid_by: None,
        })
    };
    let mut worths: Vec<Worth> =
        odds.into_par_iter().enumerate().map(worth).collect::<Result<_>>()?;
    let pays =
        worths.iter().map(|it| (it.available, it.pay.map_or(0.0, |pay| pay.mean))).collect_vec();
    // A combination that costs points is a penalty, and is not paid by its rarity.
    for (worth, ours) in worths.iter_mut().zip(&pays).filter(|(_, (_, pay))| *pay > 0.0) {
        let richer = pays
            .iter()
            .enumerate()
            .filter(|(_, theirs)| theirs.0 >= CLEARLY_RARER * ours.0 && theirs.1 > ours.1);
        worth.outpaid_by = richer.max_by(|a, b| a.1.1.total_cmp(&b.1.1)).map(|(combo, _)| combo);
    }
    Ok((figures, worths))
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

fn pay(analysis: &Analysis, combo: usize) -> Option<Pay> {
    let (rules, moves) = (analysis.rules, &analysis.rules.moves);
    let its_moves = moves.iter().positions(|it| it.combo == combo);
    let best =
        Choices::new(rules, &analysis.space, its_moves, |id| Reverse(moves[id].points), &Silent);
    let weights = analysis.odds.tally(rules.dice(), |row| best.get(row).map(|id| moves[id].points));
    let (least, most) = (weights.first()?.0, weights.last()?.0);
    let sum: BigInt = weights.iter().map(|(points, weight)| weight * points).sum();
    let mean = Fraction::new(sum, weights.iter().map(|(_, weight)| weight).sum::<BigInt>());
    Some(Pay { mean: mean.to_f64(), least, most })
}
