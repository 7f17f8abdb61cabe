//! A solved game of any kind, and what is read off it.

use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;

use super::optimal::Solution;
use super::press_game::PressGame;
use super::race::{Race, Run};
use super::reroll_race::RerollRace;
use super::states::{State, States};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::limits::SMALLER_RACE;
use crate::message::{message, option};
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
    pub(super) start: State,
    first_player_wins: f64,
    error: f64,
}

pub(in crate::play) enum GameKind {
    Pressed(Solution),
    Rerolled(RerollRace),
    /// With the runs of both seats from the start.
    OneThrow(Race, Box<[Run; 2]>),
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
        if rules.piggyback && !players.iter().map(|it| it.hand.weights()).all_equal() {
            let problem = "game.piggyback hands dice on, so both players need the same; leave out ";
            return Err(Error::input(message![problem, option("versus")]));
        }
        // A player who takes over dice must number them as the other does.
        let players = if rules.piggyback { &players[..1] } else { players };
        let start = |game: GameModel| {
            let [mine, theirs] = [Seat::FIRST, Seat::SECOND].map(|seat| game.start(&rules, seat));
            State { mover: Seat::FIRST, mine, theirs }
        };
        if players[0].reroll.is_some() {
            let race = RerollRace::solve(players, context)?;
            let (start, error) = (start(race.states.game), race.error);
            let first_player_wins = race.wins[race.states.index(start)];
            return Ok(Self { kind: GameKind::Rerolled(race), start, first_player_wins, error });
        }
        if players[0].turn.is_none() {
            let race = Race::new(players, 2, context)?;
            race.size().check(&race.size_reason, SMALLER_RACE, context)?;
            race.size().note_if_long(SMALLER_RACE, context);
            context.begin("Following each score", 0);
            let start = start(race.game);
            let [first, second] = race.runs(start, context)?;
            let first_player_wins = race.mover_wins(Seat::FIRST, &first, &second);
            let error = first.unfinished() + second.unfinished();
            return Ok(Self {
                kind: GameKind::OneThrow(race, [first, second].into()),
                start,
                first_player_wins,
                error,
            });
        }
        let solution = PressGame::new(players, context)?.solve(context)?;
        let (start, error) = (start(solution.game.states.game), solution.error);
        let first_player_wins = solution.wins[solution.game.states.index(start)];
        Ok(Self { kind: GameKind::Pressed(solution), start, first_player_wins, error })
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
            GameKind::Rerolled(race) => race.states.game,
            GameKind::OneThrow(race, _) => race.game,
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
        let look_up = |states: &States, wins: &[f64]| {
            let state = |(mine, theirs)| State::with_scores(states.told_apart(mover), mine, theirs);
            let pairs = mine.iter().copied().cartesian_product(theirs.iter().copied());
            Ok(pairs.map(|pair| wins[states.index(state(pair))]).collect())
        };
        match &self.kind {
            GameKind::Pressed(Solution { game, wins, .. }) => look_up(&game.states, wins),
            GameKind::Rerolled(RerollRace { states, wins, .. }) => look_up(states, wins),
            GameKind::OneThrow(race, _) => {
                let runs = |seat, starts: &[Steps]| -> Result<Vec<_>> {
                    starts.par_iter().map(|start| race.run(seat, *start, context)).collect()
                };
                let (ours, theirs) = (runs(mover, mine)?, runs(mover.next(2), theirs)?);
                let pairs = ours.iter().cartesian_product(&theirs);
                pairs
                    .map(|(ours, theirs)| {
                        context.check().map(|()| race.mover_wins(mover, ours, theirs))
                    })
                    .collect()
            }
        }
    }

    /// The second player's head start that brings the first's chance nearest a half, and
    /// that chance.
    pub(super) fn fairest_head_start(&self, context: &Context) -> Result<(i64, f64)> {
        let (model, first) = (self.model(), self.start.mine.score);
        let starts = Steps::ZERO.until(model.goal).collect_vec();
        let (chances, banks) = match &self.kind {
            GameKind::Pressed(solution) => (
                self.chances(Seat::FIRST, &[first], &starts, context)?,
                &solution.game.players[Seat::SECOND].banks,
            ),
            GameKind::Rerolled(race) => {
                (self.chances(Seat::FIRST, &[first], &starts, context)?, race.banks(Seat::SECOND))
            }
            GameKind::OneThrow(race, runs) => {
                let mut chances = race.with_head_starts(&runs[0], context)?;
                (chances.split_off(model.place(Steps::ZERO)), &race.banks[Seat::SECOND])
            }
        };
        let unfairness = |(_, chance): &(Steps, f64)| (chance - 0.5).abs();
        let tried =
            starts.into_iter().zip(chances).filter(|(start, _)| !banks.is_out_of_reach(*start));
        let fairest = tried.min_by(|a, b| unfairness(a).total_cmp(&unfairness(b)));
        let (start, chance) = fairest.unwrap_or((self.start.theirs.score, self.first_player_wins));
        Ok((model.step.points(start), chance))
    }

    /// The expected number of turns of both players together.
    pub(crate) fn length(&self, context: &Context) -> Result<f64> {
        match &self.kind {
            GameKind::Pressed(solution) => solution.length(self.start, context),
            GameKind::Rerolled(race) => race.length(self.start, context),
            GameKind::OneThrow(race, runs) => Ok(race.length(&runs[0], &runs[1])),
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
