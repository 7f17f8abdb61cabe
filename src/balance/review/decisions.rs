//! How many decisions are real ones: those in which some worse action is nearly as good as the best.

use itertools::Itertools;

use super::figure::{Gauge, ReviewFigure};
use super::reviewer::Draft;
use super::sample::{Move, Play, Sample};
use crate::base::Result;
use crate::base::words::{listed, rounded};
use crate::play::simulate::Estimate;
use crate::questions::TurnResult;

/// What a figure calls each kind of move, and what a sentence or a chart does.
pub(crate) const KINDS_OF_MOVE: [(&str, &str); 4] = [
    ("real", "are real decisions"),
    ("clear", "have one clear answer"),
    ("idle", "make no difference"),
    ("forced", "are forced"),
];
const REAL: usize = 0;

/// A near action is within this share of the standard deviation of a turn, which scales with any points.
const NEAR: f64 = 0.1;

fn spread(turn: &TurnResult) -> f64 {
    let totals = || turn.distribution.iter().map(|odds| (odds.total as f64, odds.probability));
    let mean: f64 = totals().map(|(total, chance)| total * chance).sum();
    totals().map(|(total, chance)| (total - mean).powi(2) * chance).sum::<f64>().sqrt()
}

pub(super) fn count(draft: &mut Draft, sample: &Sample, turn: &TurnResult) -> Result<()> {
    let near = NEAR * spread(turn);
    let kind = |of: &Move| match *of {
        Move::Gap(gap) => usize::from(gap > near),
        Move::Idle => 2,
        Move::Forced => 3,
    };
    let of_kind = |wanted: usize, play: &Play| {
        play.moves.iter().filter(|of| kind(of) == wanted).count() as f64
    };
    let ratio = |wanted, whole: &dyn Fn(&Play) -> usize| {
        let pairs = sample.plays.iter().map(|play| (of_kind(wanted, play), whole(play) as f64));
        Estimate::ratio(&pairs.collect_vec())
    };
    if turn.one_throw && turn.rules.card.is_none() {
        draft.keep(ReviewFigure::exact(Gauge::RealDecisions, 0.0));
        draft.say("None, as a turn is one throw.".into());
        draft.method.push("Exact.".into());
        return Ok(());
    }
    let figure = |gauge, estimate| ReviewFigure::simulated(gauge, estimate, sample.turns());
    let real =
        ratio(REAL, &|_| sample.turns_in_a_play).map(|real| figure(Gauge::RealDecisions, real));
    if let Some(real) = real.map(|real| draft.keep(real)) {
        draft.say(format!(
            "A turn has {} on average. {} A decision is real if it is close: \
             some action is worse than the best, but by at most {} points.",
            real.counting("real decision"),
            draft.beside(&real),
            rounded(near)
        ));
    }
    let mut shares = Vec::new();
    for (place, (key, words)) in KINDS_OF_MOVE.into_iter().enumerate() {
        let Some(share) = ratio(place, &|play| play.moves.len()) else { continue };
        let share = draft.keep(figure(Gauge::Moves, share).about(key));
        shares.extend((share.value > 0.0).then(|| format!("{} {words}", share.with_margin())));
    }
    if !shares.is_empty() {
        draft.say(format!("Of all a player's moves, {}.", listed(shares)));
    }
    draft.method.push(format!(
        "Simulated: {}. The worth of each action is exact, and close is a tenth of the standard \
         deviation of a turn. Margins are at 95%.",
        sample.settings()
    ));
    Ok(())
}
