//! Plays games by the model. Strategies only choose; nothing that a solver worked out decides one.

use std::ops::Range;

use super::history::Lead;
use super::press::{RunningGame, ThreadScratch, Turns};
use super::reroll::{HandSampler, RerollTurns};
use super::sampler::{DieSampler, RollSampler};
use super::tally::Tally;
use crate::context::Context;
use crate::dice::{Roll, Space};
use crate::error::Result;
use crate::limits;
use crate::play::game::{GameKind, Prospects, Race, Racer, Solution};
use crate::play::model::{
    BankRules, BySeat, GameModel, KeepTable, Seat, Standing, Standings, Steps, TurnEnd, TurnModel,
    blame_step, ties,
};
use crate::play::press::{Policy, check_can_end};
use crate::play::strategy::Strategy;
use crate::rules::Rules;
use crate::score::ScoreTable;

const MOST_PLAYERS: usize = limits::PLAYERS.most as usize;

/// What a turn is played with.
enum SimulatedTurn<'a> {
    OneThrow {
        rules: &'a Rules,
        dice: Vec<DieSampler>,
        space: Space,
        /// By row, and none for a bust.
        totals: Vec<Option<Steps>>,
    },
    /// Each player has policies for before and after opening.
    Pressed {
        sampler: Box<RollSampler>,
        policies: BySeat<[Vec<Policy>; 2]>,
    },
    Rerolled(Box<RerollTurns<'a>>),
}

pub(super) struct Simulator<'a> {
    pub game: GameModel,
    pub banks: BankRules,
    /// By seat.
    pub start: [Standing; MOST_PLAYERS],
    turn: SimulatedTurn<'a>,
    pub players: &'a [Strategy],
    /// The solved game, if anyone plays optimally.
    pub solution: Option<&'a Solution>,
    pub context: &'a Context,
}

impl<'a> SimulatedTurn<'a> {
    fn one_throw(rules: &'a Rules, game: GameModel, context: &Context) -> Result<Self> {
        let (space, dice) = (rules.space()?, rules.hand.dice.iter().map(DieSampler::new).collect());
        let scores = ScoreTable::new(rules, &space, &context.quiet());
        context.check()?;
        let total = |row| scores.best(row).map(|points| game.step.steps(points));
        Ok(Self::OneThrow { rules, dice, totals: (0..space.len()).map(total).collect(), space })
    }

    fn rerolled(racer: Racer, solved: Option<&'a GameKind>) -> Self {
        let solved = if let Some(GameKind::Rerolled(it)) = solved { Some(it) } else { None };
        let dice = HandSampler::new(&racer.turn.model);
        Self::Rerolled(Box::new(RerollTurns { racer, dice, solved }))
    }
}

impl<'a> Simulator<'a> {
    pub fn new(
        rules: &'a Rules,
        players: &'a [Strategy],
        solved: Option<&'a GameKind>,
        context: &'a Context,
    ) -> Result<Self> {
        let solution = if let Some(GameKind::Pressed(it)) = solved { Some(it) } else { None };
        let game_rules = rules.game_rules()?;
        let start = |game: GameModel| {
            let mut seats = Seat::all(MOST_PLAYERS).map(|seat| game.start(&game_rules, seat));
            std::array::from_fn(|_| seats.next().unwrap_or_default())
        };
        if rules.turn.is_none() {
            let Race { game, banks, .. } = Race::new(&[rules], players.len(), context)?;
            let (banks, start) = (banks[Seat::FIRST].clone(), start(game));
            let turn = match rules.reroll {
                Some(_) => SimulatedTurn::rerolled(
                    Racer::new(rules, game, banks.clone(), context)?,
                    solved,
                ),
                None => SimulatedTurn::one_throw(rules, game, context)?,
            };
            return Ok(Self { game, banks, start, turn, players, solution, context });
        }
        let table = KeepTable::new(rules, context)?;
        let game = GameModel::pressed(rules, table.penalty, table.divisor)?;
        let turn = TurnModel::new(&table, game.step, game.choices(rules), context)?;
        let in_a_game = turn.in_a_game();
        let in_a_game = in_a_game.as_ref().unwrap_or(&turn);
        check_can_end(in_a_game, context)?;
        let banks = BankRules::pressed((rules, players.len()), game, in_a_game, context)?;
        let policies = players.iter().map(|player| {
            Ok([player.policies(&turn, false, context)?, player.policies(&turn, true, context)?])
        });
        let policies = policies.collect::<Result<_>>().map_err(blame_step(rules, game.step))?;
        let sampler = Box::new(RollSampler::new(turn, table, context)?);
        Ok(Self {
            game,
            banks,
            start: start(game),
            turn: SimulatedTurn::Pressed { sampler, policies },
            players,
            solution,
            context,
        })
    }

    /// Whether games that stand alike share a solve, so that many had better be played together.
    pub fn shares_solves(&self) -> bool {
        self.solution.is_some() || matches!(self.turn, SimulatedTurn::Rerolled(_))
    }

    pub fn play(&self, seed: u64, numbers: Range<u64>, tally: &mut Tally) -> Result<()> {
        match (&self.turn, self.solution) {
            (SimulatedTurn::Rerolled(turns), _) => self.play_in_step(turns, (seed, numbers), tally),
            (_, Some(solution)) => self.play_together(solution, seed, numbers, tally),
            (_, None) => self.play_each(seed, numbers, tally),
        }
    }

    /// Plays some games one after another. No player in them may be optimal, or have a choice.
    fn play_each(&self, seed: u64, numbers: Range<u64>, tally: &mut Tally) -> Result<()> {
        let start = Standings::new(self.start, self.players.len(), Seat::FIRST);
        let mut scratch = None;
        for number in numbers.clone() {
            self.play_out(start, RunningGame::new(seed, number), &mut scratch, tally)?;
        }
        self.context.advance(numbers.end - numbers.start);
        Ok(())
    }

    /// Plays one game to its end, from where no player needs the prospects of a state.
    pub fn play_out<'s, const N: usize>(
        &'s self,
        mut standings: Standings<N>,
        mut game: RunningGame,
        scratch: &mut Option<ThreadScratch<'s>>,
        tally: &mut Tally,
    ) -> Result<()> {
        loop {
            self.context.check()?;
            let end = match &self.turn {
                SimulatedTurn::OneThrow { rules, dice, space, totals } => {
                    let roll = Roll::of(
                        rules.hand.faces,
                        dice.iter().map(|die| die.draw(&mut game.random)),
                    );
                    game.history.add_throws(1);
                    let stop = |total| self.banks.stop(standings.of(standings.mover), total);
                    totals[space.row(&rules.arrange(roll))].map_or(TurnEnd::Bust, stop)
                }
                _ => {
                    self.play_turns(&standings, std::array::from_mut(&mut game), None, scratch)?;
                    game.take_end(self.game.has_piggyback())
                }
            };
            if !self.end_turn(&mut standings, &mut game, end, tally)? {
                return Ok(());
            }
        }
    }

    /// Scores and tallies the mover's turn, and says whether the game goes on.
    #[inline(always)]
    pub fn end_turn<const N: usize>(
        &self,
        standings: &mut Standings<N>,
        game: &mut RunningGame,
        end: TurnEnd,
        tally: &mut Tally,
    ) -> Result<bool> {
        let mover = standings.mover;
        tally.add_turn(mover, self.game.gain(standings.of(mover), end), end.is_bust());
        game.turns += 1;
        if let Some(winner) = self.game.end_turn(standings, end) {
            let scores = standings.scores().map(|score| score.0);
            tally.add_game(Some(winner), (game.turns, game.history), scores);
            return Ok(false);
        }
        if standings.mover == Seat::FIRST {
            let scores = Seat::all(N).zip(standings.scores().map(|score| score.0));
            let Lead { score, leaders } = scores.fold(Lead::NOBODY, Lead::with);
            game.history.end_round(leaders, Steps(score) + Steps(score) >= self.game.goal);
        }
        if u64::from(game.turns) >= limits::SIMULATED_TURNS.most {
            return Err(limits::SIMULATED_TURNS
                .passed()
                .help("these players hardly get nearer the goal"));
        }
        Ok(true)
    }

    /// Plays the mover's turn in each of some games that stand alike.
    #[inline(always)]
    pub fn play_turns<'s, const N: usize>(
        &'s self,
        standings: &Standings<N>,
        games: &mut [RunningGame],
        prospects: Option<&Prospects>,
        scratch: &mut Option<ThreadScratch<'s>>,
    ) -> Result<()> {
        // Two copies, so that mistakes cost nothing to players who make none.
        match self.players[standings.mover.index()].mistakes().are_made() {
            true => self.play_turns_as::<N, true>(standings, games, prospects, scratch),
            false => self.play_turns_as::<N, false>(standings, games, prospects, scratch),
        }
    }

    #[inline(always)]
    fn play_turns_as<'s, const N: usize, const ERRS: bool>(
        &'s self,
        standings: &Standings<N>,
        games: &mut [RunningGame],
        prospects: Option<&Prospects>,
        scratch: &mut Option<ThreadScratch<'s>>,
    ) -> Result<()> {
        let SimulatedTurn::Pressed { sampler, policies } = &self.turn else { return Ok(()) };
        let (turn, standing) = (&sampler.turn, standings.of(standings.mover));
        let aim = self.banks.aim(standing, standings.leader());
        let policies = &policies[standings.mover][usize::from(standing.has_opened())];
        let scratch = scratch.get_or_insert_with(|| ThreadScratch::new(sampler));
        let mistakes = self.players[standings.mover.index()].mistakes();
        let mut turns = Turns { games, sampler, aim, mistakes, scratch };
        let policy = policies.get(standing.busts).or(policies.first());
        let last_turn = || self.solution?.game.players[Seat::FIRST].last_turn.as_ref();
        if self.game.has_piggyback() {
            turns.weigh_offers(|offer| match (policy, prospects) {
                _ if !self.game.may_piggyback(standing) => false,
                (Some(policy), _) => policy.takes(turn, &aim, offer),
                (_, Some(prospects)) => prospects.takes(offer),
                _ => last_turn().is_some_and(|it| {
                    ties::beats(it.taking(offer, aim.enough), it.chance(aim.enough))
                }),
            });
        }
        match (policy, self.solution, prospects) {
            (Some(policy), ..) => turns.play::<ERRS>(
                move |total, next| policy.priority(turn, &aim, total, next),
                move |total, next| policy.banks(&aim, total, next),
            ),
            (_, Some(solution), Some(prospects)) => {
                let after_bank = solution.after_bank(solution.game.states.of(standings));
                turns.play::<ERRS>(
                    |total, next| prospects.worth(total, next),
                    |total, next| {
                        ties::banks(after_bank(total, next), prospects.worth(total, next))
                    },
                )
            }
            _ => {
                let last_turn = last_turn();
                turns.play::<ERRS>(
                    |total, next| {
                        last_turn.map_or(0.0, |it| it.worth(total.short_of(aim.enough), next))
                    },
                    |total, _| total >= aim.enough,
                )
            }
        }
    }
}
