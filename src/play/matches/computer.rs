//! The program as a player of matches.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::arena::{Arena, Board, Contest};
use super::game::Match;
use super::habits::Habits;
use super::solved::{SolvedGame, first_best};
use super::strength::{Handicap, Misjudging};
use super::to_win::ToWin;
use crate::base::{Context, Error, Result, Tape};
use crate::play::policy::{Random, Strategy};
use crate::play::solve::Objective;
use crate::play::state::Menu;

/// Plays a [`Strategy`] in the matches of one game. A clone shares what it has worked out.
///
/// ```
/// use hotdice::{Context, Rules, SolvedGame};
///
/// let context = Context::default();
/// let solved = SolvedGame::new(&Rules::preset("pig")?.with("game.goal", 40)?, &context)?;
/// let rival = solved.computer(&"wins:40%".parse()?, &context)?;
///
/// let mut game = solved.start(7);
/// game.roll("5")?;
/// game.apply(rival.choose(&game)?)?;
/// assert!(rival.handicap().is_some_and(|handicap| handicap.margin < 0.02));
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone)]
pub struct Computer {
    strategy: Strategy,
    /// That of a match which it can play.
    arena: Arc<Arena>,
    style: Style,
}

#[derive(Clone)]
enum Style {
    Best(SolvedGame),
    ToWin(Arc<ToWin>),
    Misjudging(SolvedGame, Misjudging, Handicap),
    Habits(Arc<Habits>),
}

impl SolvedGame {
    /// A player of this game, which needs no second solve.
    pub fn computer(&self, strategy: &Strategy, context: &Context) -> Result<Computer> {
        Computer::in_arena(self.arena(), strategy, || Ok(self.clone()), context)
    }
}

impl Computer {
    /// A player of matches such as this one. The game is solved only if the strategy needs that.
    pub fn new(game: &Match, strategy: &Strategy, context: &Context) -> Result<Self> {
        Self::in_arena(&game.arena, strategy, || SolvedGame::of(game, context), context)
    }

    pub(crate) fn in_arena(
        arena: &Arc<Arena>,
        strategy: &Strategy,
        solve: impl FnOnce() -> Result<SolvedGame>,
        context: &Context,
    ) -> Result<Self> {
        let is_a_race = arena.contest == Contest::Race;
        strategy.check(arena.rules())?;
        let style = match strategy.meant() {
            Strategy::Bot => {
                return Err(Error::input("`bot` needs a bot to play for it").in_option("players"));
            }
            Strategy::Optimal => Style::ToWin(ToWin::new(arena, solve, context)?.into()),
            Strategy::AgainstLeader => Style::Best(solve()?),
            Strategy::MaxPoints if !is_a_race => Style::Best(solve()?),
            Strategy::Greedy if arena.contest == Contest::Card => {
                let aim = (Contest::Card, Objective::Points);
                Style::Best(SolvedGame::for_objective(
                    arena.rules(),
                    aim,
                    Tape::default(),
                    context,
                )?)
            }
            Strategy::OfStrength(strength) => {
                strength.check_suits(is_a_race)?;
                let solved = solve()?;
                let (misjudging, handicap) = Misjudging::fit(&solved, *strength, context)?;
                Style::Misjudging(solved, misjudging, handicap)
            }
            _ => Style::Habits(Habits::new(strategy, context).into()),
        };
        Ok(Self { strategy: strategy.clone(), arena: arena.clone(), style })
    }

    /// What it plays.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// How strong it is, if its strategy is one of a stated strength.
    pub fn handicap(&self) -> Option<&Handicap> {
        if let Style::Misjudging(.., handicap) = &self.style { Some(handicap) } else { None }
    }

    /// The index of the action that it takes.
    pub fn choose(&self, game: &Match) -> Result<usize> {
        let (own, other) = (&self.arena, &game.arena);
        if own.fingerprint != other.fingerprint
            || own.contest.rounds().is_some() != other.contest.rounds().is_some()
        {
            return Err(Error::input("this player was made for another game"));
        }
        self.choose_on(other, &game.board, game.choices()?, game.luck())
    }

    /// Each decision within an action may be a mistake, after which the rest is meant again.
    pub(super) fn choose_on(
        &self,
        arena: &Arena,
        board: &Board,
        menu: &Menu,
        mut luck: Random,
    ) -> Result<usize> {
        let (mut action, mistakes) =
            (self.meant(arena, board, menu, &[])?, self.strategy.mistakes());
        for depth in (0..).take_while(|_| mistakes.are_made()) {
            let mut path = menu.way(action).path.clone();
            let Some(&meant) = path.get(depth) else { break };
            path.truncate(depth);
            let paths = (0..menu.legal.len()).map(|other| &menu.way(other).path);
            let steps = paths.filter_map(|other| other.strip_prefix(&path[..])?.first().copied());
            let others = steps.filter(|step| *step != meant).unique().collect_vec();
            if !others.is_empty() && luck.happens(mistakes.rate(|| others.len() + 1)) {
                path.push(others[luck.below(others.len())]);
                action = self.meant(arena, board, menu, &path)?;
            }
        }
        Ok(action)
    }

    fn meant(&self, arena: &Arena, board: &Board, menu: &Menu, begun: &[usize]) -> Result<usize> {
        let mut worths = match &self.style {
            Style::Habits(habits) => return habits.choose(arena, board, menu, begun),
            Style::Best(solved) => solved.worths(arena, board, menu)?,
            Style::ToWin(player) => player.worths(arena, board, menu)?,
            Style::Misjudging(solved, misjudging, _) => {
                misjudging.judged(board, &solved.worths(arena, board, menu)?)
            }
        };
        for (action, worth) in worths.iter_mut().enumerate().filter(|_| !begun.is_empty()) {
            if !menu.way(action).path.starts_with(begun) {
                *worth = f64::MIN;
            }
        }
        Ok(first_best(&worths))
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computer").field("strategy", &self.strategy).finish_non_exhaustive()
    }
}
