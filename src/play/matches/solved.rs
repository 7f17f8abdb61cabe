//! A solved game that is kept, and says what any point of a match is worth.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::arena::{Arena, Board, Contest};
use super::game::Match;
use crate::base::{Context, Error, Result, Tape, lock, message, option};
use crate::play::solve::{Objective, Values};
use crate::play::state::{Menu, Stage, State, Steps, TurnState, ties};
use crate::rules::Rules;

/// A game, solved once and kept. A clone shares the solve, and any thread may ask it.
///
/// A value is what the player whose turn it is can expect with the best play. In a race, that is the
/// chance to win against an opponent who plays as well. With more than two players, the opponent is
/// taken to be the leader alone. On a card and in rounds for points, it is the mean final score.
///
/// ```
/// use hotdice::{Context, Match, MatchOptions, Rules, SolvedGame};
///
/// let rules = Rules::preset("pig")?;
/// let solved = SolvedGame::new(&rules, &Context::default())?;
/// let mut game = Match::new(&rules, &MatchOptions::default())?;
/// assert!((solved.value(&game)? - 0.530592725).abs() < 1e-9);
///
/// game.roll("6")?;
/// assert_eq!(game.actions()[solved.best(&game)?].to_string(), "keep 6, throw");
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone)]
pub struct SolvedGame(pub(super) Arc<Kept>);

pub(super) struct Kept {
    pub arena: Arc<Arena>,
    objective: Objective,
    values: Values,
    /// What the start of a game is worth, or in rounds that of a turn.
    start: f64,
    pub tape: Arc<Tape>,
}

/// The first of some values that ties with the best of them.
pub(crate) fn first_best(values: &[f64]) -> usize {
    let best = values.iter().copied().fold(f64::MIN, f64::max);
    values.iter().position(|value| !ties::beats(best, *value)).unwrap_or(0)
}

impl SolvedGame {
    /// Solves the race or the card of some rules or, if they have neither, their turn.
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        Self::of_rules(rules, Contest::of(rules, None)?, Tape::default(), context)
    }

    /// Solves a turn that is played for points, as those of a match with `rounds` are.
    pub fn of_a_turn(rules: &Rules, context: &Context) -> Result<Self> {
        let contest = if rules.card.is_some() { Contest::Card } else { Contest::Rounds(1) };
        let known = context.tape.as_deref().map(|tape| lock(tape).clone()).unwrap_or_default();
        Self::of_rules(rules, contest, known.into(), context)
    }

    /// Solves whichever of those a match plays.
    pub fn of(game: &Match, context: &Context) -> Result<Self> {
        Self::of_arena(&game.arena, context)
    }

    pub(crate) fn of_arena(arena: &Arena, context: &Context) -> Result<Self> {
        check_has_a_rival(arena)?;
        let contest = arena.contest.rounds().map_or(arena.contest, |_| Contest::Rounds(1));
        Self::of_rules(arena.rules(), contest, Tape::default(), context)
    }

    pub(super) fn of_rules(
        rules: &Rules,
        contest: Contest,
        tape: Tape,
        context: &Context,
    ) -> Result<Self> {
        let objective = match contest {
            Contest::Race => Objective::Win,
            Contest::Card => Objective::FinalScore,
            Contest::Rounds(_) => Objective::Points,
        };
        Self::for_objective(rules, (contest, objective), tape, context)
    }

    pub(super) fn for_objective(
        rules: &Rules,
        (contest, objective): (Contest, Objective),
        tape: Tape,
        context: &Context,
    ) -> Result<Self> {
        let seats = if contest == Contest::Race { 2 } else { 1 };
        let (arena, tape) = (Arena::new(rules, contest, seats, context)?, Arc::new(tape));
        let mut context = context.clone();
        context.tape = Some(tape.clone());
        let start = State::new(arena.rulebook(), arena.start().standings);
        let values = Values::new(arena.graph(), objective, &start, &context)?;
        let start = values.value(&start)?;
        Ok(Self(Kept { arena: arena.into(), objective, values, start, tape }.into()))
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.0.arena.rules()
    }

    /// What the start of a race or a card is worth to the first player, or else the mean of a turn.
    pub fn start_value(&self) -> f64 {
        self.0.start
    }

    /// Whether its values are chances to win, and not points.
    pub fn is_of_a_race(&self) -> bool {
        self.0.objective == Objective::Win
    }

    /// A new match of this game: for two in a race, and otherwise for one.
    pub fn start(&self, seed: u64) -> Match {
        Match::in_arena(self.0.arena.clone(), seed)
    }

    /// What a match is worth to its mover. Once it is over, that is the mover's result.
    pub fn value(&self, game: &Match) -> Result<f64> {
        self.check(&game.arena)?;
        match &game.menu {
            _ if game.board.is_over() => Ok(self.result(&game.arena, &game.board, game.mover())),
            Some(_) => Ok(self.action_values(game)?.into_iter().fold(f64::MIN, f64::max)),
            None => self.worth(&game.arena, &game.board, game.board.turn.clone()),
        }
    }

    /// The same after each legal action, by its index.
    pub fn action_values(&self, game: &Match) -> Result<Vec<f64>> {
        self.check(&game.arena)?;
        let worths = game.menu.as_ref().map(|menu| self.worths(&game.arena, &game.board, menu));
        worths.unwrap_or(Ok(Vec::new()))
    }

    /// The index of the best action. Of those that are worth the same, it is the first.
    pub fn best(&self, game: &Match) -> Result<usize> {
        game.choices()?;
        Ok(first_best(&self.action_values(game)?))
    }

    pub(crate) fn arena(&self) -> &Arc<Arena> {
        &self.0.arena
    }

    pub(crate) fn values(&self) -> (Objective, &Values) {
        (self.0.objective, &self.0.values)
    }

    /// About how large the solve of its first turn is.
    pub(super) fn bytes_of_a_turn(&self) -> Result<usize> {
        let arena = self.arena();
        self.0.values.bytes_of_a_turn(&State::new(arena.rulebook(), arena.start().standings))
    }

    /// Refuses a match of another game.
    pub(crate) fn check(&self, arena: &Arena) -> Result<()> {
        let own = &self.0.arena;
        if arena.fingerprint != own.fingerprint {
            return Err(Error::input("the match has other rules than the game that was solved"));
        }
        match (arena.contest, own.contest) {
            (Contest::Rounds(_), Contest::Race) => {
                Err(Error::input("the match is of rounds for points, but the race was solved"))
            }
            (Contest::Race, Contest::Rounds(_)) => {
                Err(Error::input("the match is a race, but only a turn was solved"))
            }
            _ => check_has_a_rival(arena),
        }
    }

    /// What a seat has made of a game that is over.
    pub(crate) fn result(&self, arena: &Arena, board: &Board, seat: usize) -> f64 {
        match (arena.contest, board.standings.stage) {
            (Contest::Race, Stage::Over(winner)) => {
                winner.map_or(0.5, |won| f64::from(won.index() == seat))
            }
            _ => arena.scores(board)[seat] as f64,
        }
    }

    /// What a board is worth to its mover, if the turn were at this point.
    pub(crate) fn worth(&self, arena: &Arena, board: &Board, turn: TurnState) -> Result<f64> {
        let (mut state, so_far) = self.view(arena, board);
        state.turn = turn;
        Ok(so_far + self.0.values.value(&state)?)
    }

    /// The same after each legal action.
    pub(crate) fn worths(&self, arena: &Arena, board: &Board, menu: &Menu) -> Result<Vec<f64>> {
        let (mut state, so_far) = self.view(arena, board);
        let worth = |action| {
            state.turn = menu.after(action);
            Ok(so_far + self.0.values.value(&state)?)
        };
        (0..menu.legal.len()).map(worth).try_collect()
    }

    /// A board as the solve knows it, and the points that it leaves out.
    fn view(&self, arena: &Arena, board: &Board) -> (State<'_>, f64) {
        let (all, mover) = (&board.standings, board.mover());
        let alone = || {
            let mut alone = all.alone(all.mover);
            alone.players[0].score = Steps::ZERO;
            alone
        };
        let (standings, so_far) = match arena.contest {
            Contest::Race => (all.as_a_duel(), 0.0),
            Contest::Card => (alone(), all.of_the_mover().score.to_f64()),
            Contest::Rounds(rounds) => {
                let later = rounds - 1 - board.pad.turns / arena.seats;
                (alone(), board.pad.points[mover] as f64 + later as f64 * self.0.start)
            }
        };
        let turn = TurnState::cleared(board.turn.phase, board.turn.counters);
        (State { standings, ..State::of_a_turn(self.0.arena.rulebook(), turn) }, so_far)
    }
}

fn check_has_a_rival(arena: &Arena) -> Result<()> {
    if arena.contest == Contest::Race && arena.seats == 1 {
        let advice = message!["add a player, or play for points with ", option("rounds")];
        return Err(Error::input("a race for one has no chance to win").help(advice));
    }
    Ok(())
}

impl fmt::Debug for SolvedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solved = f.debug_struct("SolvedGame");
        solved
            .field("rules", self.rules())
            .field("start_value", &self.0.start)
            .finish_non_exhaustive()
    }
}
