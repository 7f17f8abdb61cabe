//! A card that is played for a target or to win. Each is one [`Contest`], with a worth for every end.

use std::sync::Arc;

use itertools::Itertools;

use super::ahead::Ahead;
use super::contest::{Contest, Layer};
use super::forecast::Forecast;
use super::mean::SolvedCard;
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::graph::{CardGraph, Written};
use crate::play::solve::objective::Objective;
use crate::play::solve::odds::{TotalOdds, at_least, distribution};
use crate::play::state::{Seat, Standings, Steps};

/// Far past any lead, but still far from overflow.
const FAR: i64 = 1 << 58;
/// A final score that wins this rarely is worth 0, and one that fails to so rarely is worth 1.
const NEGLIGIBLE: f64 = 1e-14;

/// The mover's chance at the start of a turn, and after each way to end it.
pub(crate) struct CardChances {
    contest: Contest,
    /// The mover's card, with its score.
    first: Written,
    layers: [Layer; 2],
}

impl CardChances {
    /// The objective must be a chance that rests on the final scores.
    pub fn new(
        model: &Arc<CardGraph>,
        objective: Objective,
        standings: &Standings,
        context: &Context,
    ) -> Result<Self> {
        let (contest, first) = contest(model, objective, standings, context)?;
        Ok(Self { layers: contest.solve(context)?, contest, first })
    }

    /// How to play to win: exactly if there is one opponent and that takes at most so much work, and
    /// otherwise as the best reply.
    pub fn objective_to_win(
        model: &Arc<CardGraph>,
        standings: &Standings,
        most_work: f64,
        context: &Context,
    ) -> Result<Objective> {
        let open = standings.cards.iter().map(|card| model.boxes.open(card.filled).count() as i32);
        // A small part of the ways to fill both cards are met, each of which takes a turn.
        let least = if model.boxes.rules.in_order { 1.0 } else { 2.0_f64.powi(open.sum()) / 8.0 };
        if standings.cards.len() != 2 || least * model.turn_work() > most_work {
            return Ok(Objective::BestReply);
        }
        let duel = contest(model, Objective::Win, standings, context)?.0;
        // To count the leads of a pair of cards takes as long as about 100 steps of a turn.
        let is_small = 100.0 * duel.least_size().work <= most_work && duel.size().work <= most_work;
        Ok(if is_small { Objective::Win } else { Objective::BestReply })
    }

    /// Each final score that can be reached, with the best chance of it or more from an empty card.
    pub fn of_every_target(model: &Arc<CardGraph>, context: &Context) -> Result<Vec<(i64, f64)>> {
        let (first, worths) = (model.start(), (0, Vec::new()));
        let mine = Ahead::new(model, first.card, context)?;
        let [least, most] = mine.stages[0][0].to_come;
        let [now, _] = Contest { mine, theirs: None, worths, leads: [-FAR, FAR] }.solve(context)?;
        let target =
            |steps| (first.points + model.step.points(Steps(steps)), now.row(0).at(-steps));
        Ok((least..=most).map(target).filter(|(_, chance)| *chance > 0.0).collect())
    }

    pub fn now(&self) -> f64 {
        self.layers[0].row(0).at(self.contest.leads[0])
    }

    /// After the entry of some place.
    pub fn after_entry(&self, entry: usize) -> f64 {
        let (place, steps) = self.contest.mine.after(self.first.card, entry);
        self.layers[1].row(place).at(self.contest.leads[0] + steps)
    }

    /// The same, given the standings that the turn has led to.
    pub fn after(&self, next: &Standings) -> Result<f64> {
        let (mine, model) = (&self.contest.mine, &self.contest.mine.states.model);
        let Written { card, points, .. } = model.number(next, next.last_mover())?;
        let place = mine.stages[1].iter().position(|reached| reached.card == card);
        let place = place.ok_or_else(|| Error::input("no turn comes to that card"))?;
        let steps = model.step.steps(points - self.first.points).0;
        Ok(self.layers[1].row(place).at(self.contest.leads[0] + steps))
    }
}

fn contest(
    model: &Arc<CardGraph>,
    objective: Objective,
    standings: &Standings,
    context: &Context,
) -> Result<(Contest, Written)> {
    let first = model.number(standings, standings.mover)?;
    let (mine, mut theirs) = (Ahead::new(model, first.card, context)?, None);
    // The steps that the mover must gain for some score, and the score that so many make.
    let needed =
        |score: i64| model.step.steps(score.saturating_sub(first.points)).0.clamp(-FAR, FAR);
    let score = |steps: i64| first.points + model.step.points(Steps(steps));
    let worths = match objective {
        Objective::FinalTarget(target) => (needed(target), Vec::new()),
        Objective::Win => {
            let other = model.number(standings, standings.mover.next(2))?;
            theirs = Some(Ahead::new(model, other.card, context)?);
            let can_tie = score(needed(other.points)) == other.points;
            (needed(other.points), Vec::from_iter(can_tie.then_some(0.5)))
        }
        _ => {
            let others = standings.others(standings.mover);
            let others: Vec<_> =
                others.map(|seat| final_scores(model, standings, seat, context)).try_collect()?;
            let totals = others.iter().flatten().map(|odds| odds.total);
            let (lowest, highest) = totals.minmax().into_option().unwrap_or_default();
            let [least, most] = mine.stages[0][0].to_come;
            let gains = needed(lowest).max(least)..=needed(highest).min(most);
            let shares = gains.clone().map(|steps| share_of(score(steps), &others));
            let mut shares = shares.take_while(|share| *share < 1.0 - NEGLIGIBLE).collect_vec();
            let hopeless = shares.partition_point(|share| *share < NEGLIGIBLE);
            (gains.start() + hopeless as i64, shares.split_off(hopeless))
        }
    };
    Ok((Contest { mine, theirs, worths, leads: [0, 0] }, first))
}

/// Of a player who plays for the best mean.
fn final_scores(
    model: &Arc<CardGraph>,
    standings: &Standings,
    seat: Seat,
    context: &Context,
) -> Result<Vec<TotalOdds>> {
    let first = model.number(standings, seat)?;
    let solved = SolvedCard::after(model, first.card.filling.filled, context)?;
    let scores = Forecast::new(&solved.states, (solved.play(), first), true, context)?.distribution;
    scores.as_deref().map(distribution).ok_or_else(|| {
        let problem = "an opponent's final scores are too many and too fine to follow";
        Error::new(ErrorKind::Limit, problem).help("ask later in the game, or use rounder scores")
    })
}

/// The mean share of the win that a final score has. It is 1/(k + 1) if k others tie and none beats it.
fn share_of(score: i64, others: &[Vec<TotalOdds>]) -> f64 {
    let mut by_ties = vec![1.0];
    for other in others {
        let (at_or_above, above) = (at_least(other, score), at_least(other, score + 1));
        let below = other.iter().take_while(|odds| odds.total < score).map(|odds| odds.probability);
        let (below, tied) = (below.sum::<f64>(), at_or_above - above);
        let padded = [0.0].into_iter().chain(by_ties).chain([0.0]);
        by_ties =
            padded.tuple_windows().map(|(fewer, as_many)| fewer * tied + as_many * below).collect();
    }
    by_ties.iter().zip(1..).map(|(chance, sharing)| chance / f64::from(sharing)).sum()
}
