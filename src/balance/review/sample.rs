//! Turns of the best player for points, on real dice, with what each of their choices was worth.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::games::Games;
use crate::base::words::counted;
use crate::base::{Context, Result, limits};
use crate::play::matches::{Next, SolvedGame, first_best};
use crate::play::policy::Random;
use crate::play::state::{Action, LegalAction, ties};

const MOST_TURNS: u64 = 4_000;

pub(super) struct Sample {
    /// Each is a turn, or a whole card.
    pub plays: Vec<Play>,
    pub turns_in_a_play: usize,
    /// What the best play scores, exactly.
    pub mean: f64,
    seed: u64,
}

#[derive(Default)]
pub(super) struct Play {
    pub throws: usize,
    pub moves: Vec<Move>,
    /// Each total at which the player could both bank and throw, and whether they banked.
    stops: Vec<(i64, bool)>,
    /// On a card, each box in the order that it was filled, and whether it was given nothing.
    pub fills: Vec<(String, bool)>,
}

/// A point at which the player acts.
#[derive(Clone, Copy)]
pub(super) enum Move {
    Forced,
    /// Every action is worth the same.
    Idle,
    /// The best action is worth so much more than the best of those that are worse.
    Gap(f64),
}

impl Sample {
    pub fn play(games: &Games, context: &Context) -> Result<Self> {
        let solved = games.venue.for_points()?;
        let turns_in_a_play = games.rules.card.as_ref().map_or(1, |_| games.rules.combos().len());
        let count = (MOST_TURNS / turns_in_a_play as u64).min(games.count);
        let play = |number| Play::new(&solved, Random::seed_of_game(games.seed, number), context);
        let plays = (0..count).into_par_iter().map(play).collect::<Result<_>>()?;
        Ok(Self { plays, turns_in_a_play, mean: solved.start_value(), seed: games.seed })
    }

    pub fn turns(&self) -> u64 {
        (self.plays.len() * self.turns_in_a_play) as u64
    }

    /// "4,000 turns of `max-points`, with seed 1"
    pub fn settings(&self) -> String {
        let what = if self.turns_in_a_play > 1 { "card" } else { "turn" };
        format!("{} of `max-points`, with seed {}", counted(self.plays.len(), what), self.seed)
    }

    /// Each total at which the player often had the choice, with the share of times that they banked.
    pub fn stops(&self) -> Vec<(i64, f64)> {
        const OFTEN: usize = 20;
        let mut totals = BTreeMap::<_, Vec<_>>::new();
        for (total, banks) in self.plays.iter().flat_map(|play| &play.stops) {
            totals.entry(*total).or_default().push(f64::from(*banks));
        }
        let often = totals.into_iter().filter(|(_, banks)| banks.len() >= OFTEN);
        often
            .map(|(total, banks)| (total, banks.iter().sum::<f64>() / banks.len() as f64))
            .collect()
    }
}

impl Play {
    fn new(solved: &SolvedGame, seed: u64, context: &Context) -> Result<Self> {
        let (mut game, mut play) = (solved.start(seed), Self::default());
        for _ in 0..limits::MATCH_STEPS.most {
            context.check()?;
            match game.next() {
                Next::Nobody => return Ok(play),
                Next::Dice => {
                    play.throws += 1;
                    game.throw()?;
                }
                Next::Player => {
                    let worths = solved.action_values(&game)?;
                    let best = first_best(&worths);
                    play.note(&worths, &game.actions(), best);
                    game.apply(best)?;
                }
            }
        }
        Err(limits::MATCH_STEPS.passed())
    }

    fn note(&mut self, worths: &[f64], actions: &[LegalAction], best: usize) {
        let worse = worths.iter().filter(|worth| ties::beats(worths[best], **worth));
        self.moves.push(match worse.copied().reduce(f64::max) {
            Some(next) => Move::Gap(worths[best] - next),
            None if worths.len() == 1 => Move::Forced,
            None => Move::Idle,
        });
        let chosen = &actions[best];
        let is_open = |next| actions.iter().map(|other| other.action).contains(&next);
        if is_open(Action::Bank) && is_open(Action::Throw) {
            let banks = actions.iter().filter(|other| other.action == Action::Bank);
            let on_offer = banks.map(|bank| bank.total).max();
            self.stops.extend(on_offer.map(|total| (total, chosen.action == Action::Bank)));
        }
        self.fills.extend(chosen.of_box.clone().map(|name| (name, chosen.points == 0)));
    }
}
