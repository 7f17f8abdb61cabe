//! A solved game of either kind, and what is read off it.

use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;

use super::optimal::Solution;
use super::press_game::PressGame;
use super::race::Race;
use super::states::State;
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{GameModel, Seat, Steps};
use crate::rules::Rules;

/// A game for two, with both playing to win.
///
/// ```
/// let game = hotdice::Game::solve(&hotdice::Rules::preset("pig")?)?;
/// assert!((game.first_player_wins() - 0.530592725).abs() < 1e-9);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub struct Game {
    pub(in crate::play) kind: GameKind,
    first_player_wins: f64,
    error: f64,
}

pub(in crate::play) enum GameKind {
    Pressed(Solution),
    OneThrow(Race),
}

impl Game {
    /// Solves the game. It is refused at once if that would take too much memory or work.
    ///
    /// [`game`](crate::game) finds more about it, and takes a [`Context`].
    pub fn solve(rules: &Rules) -> Result<Self> {
        Self::between(&[rules], &Context::default())
    }

    /// `players` holds the rules of both or, if their dice differ, of the first and the second.
    pub(crate) fn between(players: &[&Rules], context: &Context) -> Result<Self> {
        let rules = players[0].game_rules()?;
        if players[0].turn.is_none() {
            let race = Race::new(players, rules, context)?;
            race.size().check(&race.size_reason, context)?;
            let run = |seat| race.run(seat, Steps::ZERO, context);
            let (first, second) = (run(Seat::FIRST)?, run(Seat::SECOND)?);
            let first_player_wins = race.first_wins(&first, &second);
            let error = first.unfinished() + second.unfinished();
            return Ok(Self { kind: GameKind::OneThrow(race), first_player_wins, error });
        }
        let solution = PressGame::new(players, rules, context)?.solve(context)?;
        let first_player_wins =
            solution.wins[solution.game.states.index(State::start(Seat::FIRST))];
        Ok(Self { first_player_wins, error: solution.error, kind: GameKind::Pressed(solution) })
    }

    /// The chance that the player who starts wins.
    pub fn first_player_wins(&self) -> f64 {
        self.first_player_wins
    }

    /// The most by which any state's chance may differ from what one more turn of play gives it.
    pub fn error(&self) -> f64 {
        self.error
    }

    pub(in crate::play) fn model(&self) -> GameModel {
        match &self.kind {
            GameKind::Pressed(solution) => solution.game.states.game,
            GameKind::OneThrow(race) => race.game,
        }
    }

    /// The mover's chance at each pair of scores, with no busts behind either player.
    pub(super) fn chances(
        &self,
        mover: Seat,
        mine: &[Steps],
        theirs: &[Steps],
        context: &Context,
    ) -> Result<Vec<f64>> {
        match &self.kind {
            GameKind::Pressed(Solution { game, wins, .. }) => {
                let pairs = mine.iter().cartesian_product(theirs);
                let states = pairs.map(|(mine, theirs)| State::with_scores(mover, *mine, *theirs));
                Ok(states.map(|state| wins[game.states.index(state)]).collect())
            }
            GameKind::OneThrow(race) => {
                let runs = |seat, starts: &[Steps]| -> Result<Vec<_>> {
                    starts.par_iter().map(|start| race.run(seat, *start, context)).collect()
                };
                let (ours, theirs) = (runs(mover, mine)?, runs(mover.next(2), theirs)?);
                let pairs = ours.iter().cartesian_product(&theirs);
                pairs
                    .map(|(ours, theirs)| context.check().map(|()| race.first_wins(ours, theirs)))
                    .collect()
            }
        }
    }

    /// The second player's head start that brings the first's chance nearest a half, and
    /// that chance.
    pub(super) fn fairest_head_start(&self, context: &Context) -> Result<(i64, f64)> {
        let chances = |starts: &[Steps]| self.chances(Seat::FIRST, &[Steps::ZERO], starts, context);
        let (mut low, mut high) = (Steps::ZERO, self.model().goal);
        // A race costs a run for each head start, so it is narrowed down first.
        while matches!(self.kind, GameKind::OneThrow(_)) && high - low > Steps(3) {
            let middle = Steps(low.0.midpoint(high.0));
            let is_still_ahead = chances(&[middle])?[0] > 0.5;
            (low, high) = if is_still_ahead { (middle, high) } else { (low, middle + Steps::ONE) };
        }
        let starts = low.until(high).collect_vec();
        let unfairness = |(_, chance): &(Steps, f64)| (chance - 0.5).abs();
        let tried = low.until(high).zip(chances(&starts)?);
        let fairest = tried.min_by(|a, b| unfairness(a).total_cmp(&unfairness(b)));
        let (start, chance) = fairest.unwrap_or((Steps::ZERO, self.first_player_wins));
        Ok((self.model().step.points(start), chance))
    }

    /// The expected number of turns of both players together.
    pub(crate) fn length(&self, context: &Context) -> Result<f64> {
        match &self.kind {
            GameKind::Pressed(solution) => solution.length(context),
            GameKind::OneThrow(race) => {
                let run = |seat| race.run(seat, Steps::ZERO, context);
                Ok(race.length(&run(Seat::FIRST)?, &run(Seat::SECOND)?))
            }
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("first_player_wins", &self.first_player_wins)
            .finish_non_exhaustive()
    }
}
