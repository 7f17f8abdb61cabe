//! A two-player game of pressing one's luck, and one turn of it played for the win.

use std::array::from_fn;
use std::hash::Hash;

use itertools::Itertools;
use num_integer::Integer;
use xxhash_rust::xxh3::Xxh3;

use super::fixed_point::{USUAL_PASSES, USUAL_SWEEPS};
use super::size::Size;
use super::states::{State, States};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::play::model::{
    BySeat, Choice, Choices, Freedom, GameModel, KeepTable, Position, Seat, Steps, TurnModel,
    explain_step, step_settings,
};
use crate::play::press::kernel::{
    BARRED, Figures, LANES, Lanes, Stakes, WIDE, backward_induction, lane, lanes, set_lane,
    with_table,
};
use crate::play::press::{ForcedThrow, HOPELESS, LastTurn, MaxTree, NodeOrder, check_can_end};
use crate::rules::{GameRules, Rules};

/// Raise it with any change that moves a solved figure, or the order in which they are stored.
const SOLVER_VERSION: u32 = 2;

/// What one player throws with.
pub(crate) struct Player {
    pub turn: TurnModel,
    /// Present if there is a final round.
    pub last_turn: Option<LastTurn>,
    tree: MaxTree,
    /// A smaller tree, right as long as the whole hand is the best position and more points never
    /// hurt. Each pass checks the first.
    shortcut: Option<MaxTree>,
    forced: Option<ForcedThrow>,
    /// The least chance of a bust that a player runs by not banking.
    least_risk: f64,
}

pub(crate) struct PressGame {
    pub states: States,
    pub players: BySeat<Player>,
    /// What makes the game as large as it is.
    pub(super) size_reason: String,
}

/// What each end of a turn gives for one figure, such as the chance to win.
///
/// The mover's figure is `offset + factor ×` the opponent's, in the turn that follows.
#[derive(Clone, Copy)]
pub(super) struct Payoff<'a> {
    pub offset: f64,
    pub factor: f64,
    /// The opponent's figure after a bust.
    pub after_bust: f64,
    /// The same after a bank that stays short of the goal, by its total.
    pub after_banks: &'a [f64],
    /// The same in a last turn, by the total that it needs.
    pub in_last_turn: &'a [f64],
    /// The same where the last turn is hopeless, or there is none.
    pub when_beaten: f64,
}

impl Payoff<'_> {
    #[inline]
    pub fn bust(&self) -> f64 {
        self.offset + self.factor * self.after_bust
    }
}

impl PressGame {
    /// `players` holds the rules of both, or of each if their dice differ.
    pub(super) fn new(players: &[&Rules], rules: GameRules, context: &Context) -> Result<Self> {
        let tables: Vec<_> = players.iter().map(|it| KeepTable::new(it, context)).try_collect()?;
        let divisor = tables.iter().fold(0, |divisor, it| it.divisor.gcd(&divisor));
        let game = GameModel::pressed(rules, tables[0].penalty, divisor);
        let size_reason = explain_step(players[0], game.step, &step_settings(rules, game.penalty));
        let prepare = |table: &KeepTable| {
            let listed = if game.final_round { Choices::All } else { Choices::Richest };
            let turn = TurnModel::new(table, game.step, listed, context)?;
            check_can_end(&turn, context)?;
            if game.final_round && turn.can_score_for_ever() {
                let message = "the final round has no best play: a player can go on scoring with \
                               no risk of a bust";
                return Err(Error::new(ErrorKind::Rules, message));
            }
            let last_turn = game.final_round.then(|| LastTurn::new(&turn, Steps::MAX, context));
            let last_turn = last_turn.transpose();
            context.check()?;
            Ok((turn, last_turn.map_err(|error| error.help(size_reason.as_str()))?))
        };
        let turns: Vec<_> = tables.iter().map(prepare).try_collect()?;
        let states = States { game, seats: players.len() };
        Self::of(states, turns, NodeOrder::Commonest, size_reason, context)
    }

    /// The same game, ready for figures that follow the choices, and so depend on their ties.
    pub(super) fn breaking_ties(&self, context: &Context) -> Result<Self> {
        let turns = self.players.iter().map(|it| (it.turn.clone(), it.last_turn.clone())).collect();
        Self::of(self.states, turns, NodeOrder::Ties, self.size_reason.clone(), context)
    }

    fn of(
        states: States,
        turns: Vec<(TurnModel, Option<LastTurn>)>,
        order: NodeOrder,
        size_reason: String,
        context: &Context,
    ) -> Result<Self> {
        let horizon = turns.iter().flat_map(|(_, last)| last).map(LastTurn::horizon).max();
        let highest = states.game.goal - states.game.floor + horizon.unwrap_or_default();
        let player = |(turn, last_turn)| Player::new(turn, last_turn, highest, order, context);
        Ok(Self { states, players: turns.into_iter().map(player).try_collect()?, size_reason })
    }

    /// A hash of all that the solve reads, so that rules which play alike share it.
    pub(super) fn cache_key(&self) -> u128 {
        let mut hasher = Xxh3::new();
        (SOLVER_VERSION, self.states).hash(&mut hasher);
        self.players.iter().for_each(|player| player.turn.hash(&mut hasher));
        hasher.digest128()
    }

    pub(super) fn size(&self) -> Size {
        let (game, seats) = (self.states.game, self.states.seats as f64);
        let scores = (game.goal - game.floor).to_f64();
        let states = seats * (game.penalty.counts as f64 * scores).powi(2);
        let most = |size: fn(&Player) -> f64| self.players.iter().map(size).fold(0.0, f64::max);
        let least = most(|it| it.turn.least(false).to_f64());
        let beyond = most(|it| it.last_turn.as_ref().map_or(0.0, |it| it.horizon().to_f64()));
        // The mean state is half way to the goal, and its turn stops well short of the horizon.
        let totals = (scores / 2.0).max(least) + beyond / 4.0;
        let table = (scores + least + beyond + most(|it| it.tree.reach.to_f64()))
            * most(|it| it.turn.positions.count() as f64)
            * size_of::<Lanes<WIDE>>() as f64;
        let passes = if game.has_penalty() { USUAL_SWEEPS } else { USUAL_PASSES };
        Size {
            bytes: size_of::<f64>() as f64 * states + 2.0 * table,
            work: states.max(LANES as f64)
                * totals
                * most(|it| it.tree.size() as f64)
                * passes as f64,
        }
    }

    #[inline]
    fn opponent(&self, state: State) -> &Player {
        &self.players[state.mover.next(2)]
    }

    /// The least total that the mover may bank.
    #[inline]
    pub fn least(&self, state: State) -> Steps {
        self.players[state.mover].turn.least(state.mine.has_opened())
    }

    /// The mover's chance to win, from `wins`, the chances in `states`.
    #[inline]
    pub(super) fn win<'a>(&'a self, states: &States, state: State, wins: &'a [f64]) -> Payoff<'a> {
        Payoff {
            offset: 1.0,
            factor: -1.0,
            after_bust: wins[states.after_bust(state)],
            after_banks: states.after_banks(state, wins),
            in_last_turn: self.opponent(state).last_turn.as_ref().map_or(&[], |it| &it.chances),
            when_beaten: 0.0,
        }
    }

    /// The mover's figure after banking a total.
    #[inline(always)]
    pub(super) fn banked(&self, state: State, payoff: &Payoff, total: Steps) -> f64 {
        let theirs = payoff.after_banks.get(total.row()).unwrap_or_else(|| {
            let leader = Some(state.mine.score + total);
            let aim = self.states.game.aim(&self.opponent(state).turn, state.theirs, leader);
            payoff.in_last_turn.get(aim.enough.row()).unwrap_or(&payoff.when_beaten)
        });
        payoff.offset + payoff.factor * theirs
    }

    /// The total from which the mover banks for sure.
    fn top(&self, state: State, win: &Payoff) -> Steps {
        let mover = &self.players[state.mover];
        let to_goal = self.states.game.aim(&mover.turn, state.mine, None).enough;
        // Throwing on can add at most the chance of being caught, and risks the rest.
        let safe_enough = (mover.least_risk * (1.0 - win.bust())).max(HOPELESS);
        let is_safe = |total: &Steps| 1.0 - self.banked(state, win, *total) <= safe_enough;
        to_goal.until(Steps::MAX).find(is_safe).unwrap_or(to_goal)
    }

    /// Plays a turn from each of up to [`LANES`] states of one seat, choosing by the first payoff.
    /// `read` gets the figures of the first throw, and those of each total and position.
    pub(super) fn play_turns<'a, const C: usize, T>(
        &self,
        states: &[State],
        payoffs: impl Fn(State) -> [Payoff<'a>; C],
        context: &Context,
        read: impl FnOnce(Figures<C, WIDE>, &[Figures<C, WIDE>]) -> T,
    ) -> Result<T> {
        context.check()?;
        let player = &self.players[states.first().map_or(Seat::FIRST, |state| state.mover)];
        let movers = states.iter().map(|&it| (it, self.least(it), payoffs(it))).collect_vec();
        let tops = movers.iter().map(|(state, _, payoffs)| self.top(*state, &payoffs[0]));
        let top = tops.max().unwrap_or(Steps::ONE);
        let bust =
            from_fn(|figure| lanes(|it| movers.get(it).map_or(0.0, |it| it.2[figure].bust())));
        let bank = |total: Steps| {
            let mut figures = [lanes(|_| BARRED); C];
            for (it, (state, least, payoffs)) in movers.iter().enumerate() {
                for figure in (0..C).filter(|_| total >= *least) {
                    set_lane(
                        &mut figures[figure],
                        it,
                        self.banked(*state, &payoffs[figure], total),
                    );
                }
            }
            figures
        };
        let width = player.turn.positions.count();
        with_table(player.tree.cells(top), |table| {
            let mut stop = bank(top);
            for (row, total) in
                table[top.row() * width..].chunks_mut(width).zip(top.until(Steps::MAX))
            {
                if player.last_turn.is_some() {
                    stop = bank(total);
                }
                row.fill(stop);
                if let Some(forced) = player.forced {
                    let worth = |figure: usize, it| {
                        forced.worth(lane(&stop[figure], it), lane(&bust[figure], it))
                    };
                    row[Position::WHOLE.index()] = from_fn(|figure| lanes(|it| worth(figure, it)));
                }
            }
            let stakes = Stakes { totals: Steps::ZERO..top, bust, bank, stop: Steps::MAX };
            let mut pass = |tree| backward_induction(tree, table, &stakes, context);
            let first = match player.shortcut.as_ref().map(&mut pass) {
                Some((first, true)) => first,
                _ => pass(&player.tree).0,
            };
            context.check()?;
            Ok(read(first, table))
        })
    }

    /// The figure of the last payoff, at the start of a turn from each state.
    pub(super) fn figures<'a, const C: usize>(
        &self,
        states: &[State],
        payoffs: impl Fn(State) -> [Payoff<'a>; C],
        context: &Context,
    ) -> Result<[f64; LANES]> {
        self.play_turns(states, payoffs, context, |first, _| from_fn(|it| lane(&first[C - 1], it)))
    }
}

impl Player {
    /// No total past `highest` needs telling apart.
    fn new(
        turn: TurnModel,
        last_turn: Option<LastTurn>,
        highest: Steps,
        order: NodeOrder,
        context: &Context,
    ) -> Result<Self> {
        let forced = (!turn.may_bank(Position::WHOLE)).then(|| ForcedThrow::new(&turn));
        let risks = turn.throws.iter().map(|throw| throw.bust);
        // Forced hot dice make a player throw on at any total, so no total is safe before all are.
        let least_risk = if forced.is_some() { 0.0 } else { risks.fold(1.0, f64::min) };
        // A game too large for these offsets is refused before it is played.
        let farthest = Steps::of_row(u32::MAX as usize / (turn.positions.count() + 1));
        let reach = highest.max(turn.least(false)).min(farthest);
        let tree = |turn: &TurnModel| MaxTree::new(turn, reach, order, context);
        let may_cut = last_turn.is_none() && turn.freedoms[Position::WHOLE] == Freedom::Free;
        let shortcut = may_cut.then(|| tree(&taking_hot_dice(&turn, context)?)).transpose()?;
        Ok(Self { tree: tree(&turn)?, shortcut, turn, last_turn, forced, least_risk })
    }
}

/// The turn of a player who takes hot dice whenever no other choice gains more.
fn taking_hot_dice(turn: &TurnModel, context: &Context) -> Result<TurnModel> {
    let is_hot = |choice: &Choice| choice.next == Position::WHOLE;
    let weighed = |_, choices: &[Choice]| {
        let hot = choices.iter().copied().filter(is_hot).map(|it| it.gain).max();
        Some(choices.iter().copied().filter(|it| is_hot(it) || Some(it.gain) > hot).collect())
    };
    turn.narrowed(weighed, context)
}
