//! A solved game of any kind, and what is read off it.

use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;

use super::doubling::LongRace;
use super::in_general::GeneralRace;
use super::optimal::{Prospects, Solution};
use super::press_game::PressGame;
use super::reroll_race::RerollRace;
use super::runs::{GoalRun, Runs};
use super::states::{TurnStart, TurnStarts};
use crate::base::{Context, Error, Result, message, option};
use crate::play::graph::{Graph, Shape};
use crate::play::solve::general::TurnAhead;
use crate::play::state::{RaceRules, Rulebook, Seat, State, Steps};
use crate::rules::Rules;

/// A game for two, with both playing to win.
///
/// ```
/// let game = hotdice::Game::solve(&hotdice::Rules::preset("pig")?)?;
/// assert!((game.first_player_wins() - 0.530592725).abs() < 1e-9);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub struct Game {
    kind: GameKind,
    pub(crate) start: TurnStart,
    first_player_wins: f64,
    error: f64,
}

/// By the shape of a turn.
enum GameKind {
    Pressed(Solution),
    Rerolled(RerollRace),
    /// With the runs of both seats from the start.
    OneThrow(Runs, Box<[GoalRun; 2]>),
    Long(LongRace),
    General(Box<GeneralRace>),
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
        if rules.piggyback && !players.iter().map(|player| player.hand.weights()).all_equal() {
            let problem = "game.piggyback hands dice on, so both players need the same; leave out ";
            return Err(Error::input(message![problem, option("versus")]));
        }
        // A player who takes over dice must number them as the other does.
        let players = if rules.piggyback { &players[..1] } else { players };
        Self::of(&Graph::of_a_race(players, 2, context)?, context)
    }

    /// `graphs` holds that of both players, or of each if their dice differ.
    pub(crate) fn of(graphs: &[Graph], context: &Context) -> Result<Self> {
        let (mut rising, mut lattices, mut throws) = (Vec::new(), Vec::new(), Vec::new());
        for Graph { rulebook: Rulebook { rules, banks, .. }, shape } in graphs {
            match shape {
                Shape::Rising(turn) => rising.push((banks, turn)),
                Shape::Lattice(turn) => lattices.push((banks, turn)),
                Shape::NoChoice(throw) => throws.push((banks, throw.odds(rules, context)?)),
                Shape::General(_) => return Self::in_general(graphs, context),
                Shape::Layered(_) => return Err(Error::input("a card is no race")),
            }
        }
        let (rulebook, standings) = (&graphs[0].rulebook, graphs[0].rulebook.start(2));
        let start = TurnStart {
            mover: Seat::FIRST,
            mine: standings.players[0],
            theirs: standings.players[1],
        };
        let means = lattices
            .iter()
            .map(|(_, turn)| turn.mean())
            .chain(throws.iter().map(|(_, odds)| odds.mean));
        let size_reason = if means.fold(f64::MAX, f64::min) <= 0.0 {
            "a throw gains nothing on average, so the game is very long".into()
        } else {
            rulebook.race().explain_step(rulebook.rules)
        };
        let (first_player_wins, error, kind) = if !rising.is_empty() {
            let solution = PressGame::new(&rising, size_reason, context)?.solve(context)?;
            (
                solution.wins[solution.game.states.index(start)],
                solution.error,
                GameKind::Pressed(solution),
            )
        } else if !lattices.is_empty() {
            let race = RerollRace::solve(&lattices, &size_reason, context)?;
            (race.wins[race.states.index(start)], race.error, GameKind::Rerolled(race))
        } else {
            let race = Runs::new(&throws, size_reason);
            if let Some(size) = race.size_by_doubling() {
                let race = LongRace::solve(race, size, context)?;
                (race.wins[race.states.index(start)], race.error, GameKind::Long(race))
            } else {
                let [first, second] = race.runs(start, context)?;
                let (wins, error) = (
                    race.mover_wins(Seat::FIRST, &first, &second),
                    first.unfinished() + second.unfinished(),
                );
                (wins, error, GameKind::OneThrow(race, [first, second].into()))
            }
        };
        Ok(Self { kind, start, first_player_wins, error })
    }

    fn in_general(graphs: &[Graph], context: &Context) -> Result<Self> {
        let race = GeneralRace::solve(graphs, context)?;
        let (mine, theirs) = (race.start.players[0], race.start.players[1]);
        let start = TurnStart { mover: Seat::FIRST, mine, theirs };
        let (first_player_wins, error) = (race.game.value(0), race.game.error);
        Ok(Self { kind: GameKind::General(race.into()), start, first_player_wins, error })
    }

    /// The mover's chance at the start of a turn. In a rising turn, it may be before any throw.
    pub(crate) fn chance(&self, state: &State, context: &Context) -> Result<f64> {
        self.chance_in(state, &OnceLock::new(), context)
    }

    /// The same, where `prospects` keeps what is worked out for the state's turn.
    pub(crate) fn chance_in(
        &self,
        state: &State,
        prospects: &OnceLock<Result<Prospects>>,
        context: &Context,
    ) -> Result<f64> {
        match &self.kind {
            GameKind::Pressed(solution) => solution.chance(state, prospects, context),
            GameKind::Rerolled(race) => Ok(race.chance(&state.standings)),
            GameKind::OneThrow(race, _) => race.chance(&state.standings, context),
            GameKind::Long(race) => Ok(race.chance(&state.standings)),
            GameKind::General(race) => {
                Ok(race.game.value(race.game.find(TurnAhead::of(state), state.rulebook)?))
            }
        }
    }

    pub(crate) fn of_keeps(&self) -> Option<&Solution> {
        if let GameKind::Pressed(solution) = &self.kind { Some(solution) } else { None }
    }

    pub(crate) fn of_rerolls(&self) -> Option<&RerollRace> {
        if let GameKind::Rerolled(race) = &self.kind { Some(race) } else { None }
    }

    pub(crate) fn of_any_shape(&self) -> Option<&GeneralRace> {
        if let GameKind::General(race) = &self.kind { Some(race) } else { None }
    }

    pub(crate) fn has_choices(&self) -> bool {
        !matches!(self.kind, GameKind::OneThrow(..) | GameKind::Long(_))
    }

    /// The scores that [`Self::chances`] knows lie so far apart.
    pub(crate) fn grain(&self) -> usize {
        self.of_any_shape().map_or(1, |race| race.grain.row())
    }

    /// The numbers of its states, if a kernel has solved them.
    pub(crate) fn states(&self) -> Option<&TurnStarts> {
        self.of_keeps()
            .map(|solution| &solution.game.states)
            .or(self.of_rerolls().map(|race| &race.states))
    }

    /// The chance that the player who starts wins.
    pub fn first_player_wins(&self) -> f64 {
        self.first_player_wins
    }

    /// The most by which any state's chance may differ from what one more turn of play gives it.
    pub fn error(&self) -> f64 {
        self.error
    }

    pub(crate) fn model(&self) -> RaceRules {
        match &self.kind {
            GameKind::Pressed(solution) => solution.game.states.game,
            GameKind::Rerolled(race) => race.states.game,
            GameKind::OneThrow(race, _) | GameKind::Long(LongRace { race, .. }) => race.game,
            GameKind::General(race) => race.game.banks[Seat::FIRST].race,
        }
    }

    /// The mover's chance at each pair of scores, with no busts behind either player.
    pub(crate) fn chances(
        &self,
        mover: Seat,
        mine: &[Steps],
        theirs: &[Steps],
        context: &Context,
    ) -> Result<Vec<f64>> {
        let look_up = |states: &TurnStarts, wins: &[f64]| {
            let state =
                |(mine, theirs)| TurnStart::with_scores(states.told_apart(mover), mine, theirs);
            let pairs = mine.iter().copied().cartesian_product(theirs.iter().copied());
            Ok(pairs.map(|pair| wins[states.index(state(pair))]).collect())
        };
        match &self.kind {
            GameKind::Pressed(Solution { game, wins, .. }) => look_up(&game.states, wins),
            GameKind::Rerolled(RerollRace { states, wins, .. })
            | GameKind::Long(LongRace { states, wins, .. }) => look_up(states, wins),
            GameKind::General(race) => {
                let pairs = mine.iter().cartesian_product(theirs);
                pairs.map(|(mine, theirs)| race.chance(mover, [*mine, *theirs])).collect()
            }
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
    pub(crate) fn fairest_head_start(&self, context: &Context) -> Result<(i64, f64)> {
        let (model, first) = (self.model(), self.start.mine.score);
        let starts = Steps::ZERO.until(model.goal).step_by(self.grain()).collect_vec();
        let chances = match &self.kind {
            GameKind::OneThrow(race, runs) => {
                race.with_head_starts(&runs[0], context)?.split_off(model.place(Steps::ZERO))
            }
            _ => self.chances(Seat::FIRST, &[first], &starts, context)?,
        };
        let banks = match &self.kind {
            GameKind::Pressed(solution) => &solution.game.players[Seat::SECOND].banks,
            GameKind::Rerolled(race) => race.banks(Seat::SECOND),
            GameKind::General(race) => &race.game.banks[Seat::SECOND],
            GameKind::Long(LongRace { race, .. }) | GameKind::OneThrow(race, _) => {
                &race.banks[Seat::SECOND]
            }
        };
        let unfairness = |(_, chance): &(Steps, f64)| (chance - 0.5).abs();
        let tried =
            starts.into_iter().zip(chances).filter(|(start, _)| !banks.is_out_of_reach(*start));
        let fairest = tried.min_by(|a, b| unfairness(a).total_cmp(&unfairness(b)));
        let (start, chance) = fairest.unwrap_or((self.start.theirs.score, self.first_player_wins));
        Ok((model.step.points(start), chance))
    }

    /// The same for the first player, where the second has the edge.
    pub(crate) fn fairest_first_start(&self, context: &Context) -> Result<(i64, f64)> {
        let (model, second) = (self.model(), self.start.theirs.score);
        let mut fairest = (self.start.mine.score, self.first_player_wins);
        for start in Steps::ZERO.until(model.goal).step_by(self.grain()) {
            let chance = self.chances(Seat::FIRST, &[start], &[second], context)?[0];
            if (chance - 0.5).abs() < (fairest.1 - 0.5).abs() {
                fairest = (start, chance);
            }
            if chance >= 0.5 {
                break;
            }
        }
        Ok((model.step.points(fairest.0), fairest.1))
    }

    /// The expected number of turns of both players together.
    pub(crate) fn length(&self, context: &Context) -> Result<f64> {
        match &self.kind {
            GameKind::Pressed(solution) => solution.length(self.start, context),
            GameKind::Rerolled(race) => race.length(self.start, context),
            GameKind::OneThrow(race, runs) => Ok(race.length(&runs[0], &runs[1])),
            GameKind::Long(race) => race.length(self.start, context),
            GameKind::General(race) => race.game.chain(0, context)?.length(context),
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
