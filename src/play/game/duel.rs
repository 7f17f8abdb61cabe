//! A two-player game of pressing one's luck, and one turn of it played for the win.

use std::array::from_fn;

use itertools::Itertools;
use num_integer::Integer;

use super::board::{Board, State};
use super::chase::{Chase, Forced, HOPELESS};
use super::settle::{USUAL_PASSES, USUAL_SWEEPS};
use super::{Size, cannot_end};
use crate::error::{Error, ErrorKind, Result};
use crate::play::grid::{explain_step, steps_to_cover};
use crate::play::hands::WHOLE;
use crate::play::keeps::Keeper;
use crate::play::kernel::{
    BARRED, Cell, LANES, Lanes, Stakes, WIDE, lane, lanes, play_back, set_lane, with_table,
};
use crate::play::program::Program;
use crate::play::throws::{Throws, Weigh};
use crate::rules::{GameRules, HotDice, Rules};

/// What one player throws with.
pub(crate) struct Seat {
    pub throws: Throws,
    /// Present if there is a final round.
    pub chase: Option<Chase>,
    program: Program,
    /// A shorter program, right as long as the whole hand is the best to hold and more points
    /// never hurt. Each pass checks the first.
    shortcut: Option<Program>,
    forced: Option<Forced>,
    /// The least chance of a bust that a player runs by not banking.
    least_risk: f64,
}

pub(crate) struct Duel {
    pub board: Board,
    pub step: i64,
    /// One for each side of the board.
    pub seats: Vec<Seat>,
    /// What makes the game as large as it is.
    pub size_reason: String,
}

/// One figure of a state, as each end of its turn gives it.
pub(super) struct Figure<'a> {
    pub bust: f64,
    /// By the score banked: the opponent's figure, which `line` turns into the mover's.
    pub handed_over: &'a [f64],
    /// `(offset, factor)`
    pub line: (f64, f64),
    /// By the score banked, if that reaches the goal.
    pub finished: Box<dyn Fn(usize) -> f64 + 'a>,
}

impl Figure<'_> {
    #[inline]
    pub fn banked(&self, score: usize) -> f64 {
        self.handed_over
            .get(score)
            .map_or_else(|| (self.finished)(score), |it| self.line.0 + self.line.1 * it)
    }
}

/// The step of a game's scores, and the settings that have a share in it.
pub(crate) fn game_step(
    rules: &Rules,
    game: GameRules,
    keep_step: i64,
) -> (i64, Vec<(&'static str, i64)>) {
    let penalty = rules.turn.and_then(|turn| turn.penalty);
    let settings = penalty.map_or(Vec::new(), |it| {
        vec![("turn.penalty.points", it.points), ("game.floor", game.floor.max(-i64::MAX))]
    });
    (settings.iter().fold(keep_step, |step, (_, points)| step.gcd(points)).max(1), settings)
}

/// Refuses throws with which no game could be won.
pub(crate) fn check_can_end(throws: &Throws) -> Result<()> {
    /// With rarer banks, rounding would swamp the figures.
    const RAREST_BANK: f64 = 1e-7;
    let least = throws.least(false);
    match (throws.can_bank(1), throws.can_bank(least)) {
        (false, _) => Err(cannot_end("no turn can ever bank anything")),
        (_, false) => Err(cannot_end("no turn can reach the least total that may be banked")),
        _ if Chase::new(throws, least)?.chance(least) < RAREST_BANK => Err(cannot_end(
            "less than one turn in ten million can reach turn.min_bank and turn.opening",
        )),
        _ => Ok(()),
    }
}

impl Duel {
    /// `players` holds the rules of both, or of each if their dice differ.
    pub fn new(players: &[&Rules], game: GameRules) -> Result<Self> {
        let keepers: Vec<_> = players.iter().map(|rules| Keeper::new(rules)).try_collect()?;
        let (step, settings) =
            game_step(players[0], game, keepers.iter().fold(0, |step, it| it.step.gcd(&step)));
        let size_reason = explain_step(players[0], step, &settings);
        let steps = |points| steps_to_cover(points, step);
        let penalty = keepers[0].turn.penalty;
        let zero = penalty.map_or(0, |_| steps(game.floor));
        let board = Board {
            sides: players.len(),
            zero,
            goal: zero.saturating_add(steps(game.goal)),
            bust_counts: penalty.map_or(1, |it| it.busts),
            penalty: penalty.map_or(0, |it| steps(it.points)),
        };
        let throws = keepers
            .iter()
            .map(|keeper| {
                Throws::new(
                    keeper,
                    step,
                    if game.final_round { Weigh::All } else { Weigh::Richest },
                )
            })
            .collect_vec();
        let chase = |throws: &Throws| {
            check_can_end(throws)?;
            if game.final_round && throws.can_score_for_ever() {
                let message = "the final round has no best play: a player can go on scoring with \
                               no risk of a bust";
                return Err(Error::new(ErrorKind::Rules, message));
            }
            game.final_round
                .then(|| Chase::new(throws, usize::MAX))
                .transpose()
                .map_err(|error| error.help(&size_reason))
        };
        let chases: Vec<_> = throws.iter().map(chase).try_collect()?;
        let horizon = chases.iter().flatten().map(Chase::horizon).max().unwrap_or(0);
        let seats = throws
            .into_iter()
            .zip(chases)
            .map(|(throws, chase)| Seat::new(throws, chase, board.goal.saturating_add(horizon)));
        Ok(Self { board, step, seats: seats.collect(), size_reason })
    }

    pub fn size(&self) -> Size {
        let Board { sides, goal, bust_counts, penalty, .. } = self.board;
        let starts = sides as f64 * (bust_counts as f64 * goal as f64).powi(2);
        let most =
            |size: &dyn Fn(&Seat) -> usize| self.seats.iter().map(size).max().unwrap_or(0) as f64;
        let (hands, least) =
            (most(&|it| it.throws.hands.count), most(&|it| it.throws.least(false)));
        let beyond = most(&|it| it.chase.as_ref().map_or(0, Chase::horizon));
        let totals = (goal as f64 / 2.0).max(least) + beyond / 4.0;
        let table = (goal as f64 + least + beyond + most(&|it| it.program.reach))
            * hands
            * size_of::<Lanes<WIDE>>() as f64;
        let passes = if penalty == 0 { USUAL_PASSES } else { USUAL_SWEEPS };
        Size {
            bytes: 8.0 * starts + 2.0 * table,
            work: starts.max(LANES as f64) * totals * most(&|it| it.program.size()) * passes as f64,
        }
    }

    pub fn seat(&self, side: usize) -> &Seat {
        &self.seats[side % self.seats.len()]
    }

    /// The least total that the mover may bank.
    pub fn least(&self, state: State) -> usize {
        self.seat(state.side).throws.least(state.mine > self.board.zero)
    }

    /// The steps that the opponent must bank in a last turn, once the mover has `score`.
    pub fn to_beat(&self, state: State, score: usize) -> usize {
        (score + 1 - state.theirs)
            .max(self.seat(state.side + 1).throws.least(state.theirs > self.board.zero))
    }

    /// The mover's chance once the goal is reached with `score`, against the best last turn.
    pub fn holds(&self, state: State, score: usize) -> f64 {
        self.seat(state.side + 1)
            .chase
            .as_ref()
            .map_or(1.0, |chase| 1.0 - chase.chance(self.to_beat(state, score)))
    }

    /// The mover's chance to win, from `wins`, the chances on `board`.
    pub(super) fn win<'a>(&'a self, board: &Board, state: State, wins: &'a [f64]) -> Figure<'a> {
        Figure {
            bust: 1.0 - wins[board.index(board.after_bust(state))],
            handed_over: &wins[board.index(board.hand_over(state, 0, 0))..][..board.goal],
            line: (1.0, -1.0),
            finished: Box::new(move |score| self.holds(state, score)),
        }
    }

    /// The total from which the mover banks for sure, if a bust leaves this chance to win.
    fn top(&self, state: State, bust: f64) -> usize {
        let to_goal = (self.board.goal - state.mine).max(self.least(state));
        // Throwing on can add at most the chance of being caught, and risks the rest.
        let safe_enough = (self.seat(state.side).least_risk * (1.0 - bust)).max(HOPELESS);
        (to_goal..)
            .find(|total| 1.0 - self.holds(state, state.mine + total) <= safe_enough)
            .unwrap_or(to_goal)
    }

    /// Plays a turn from each of some states of one side, choosing by the first of `figures`.
    /// `read` gets the figures of the first throw, and those of each total and hand left.
    pub(super) fn turn<'a, const C: usize, T>(
        &self,
        states: &[State],
        figures: impl Fn(State) -> [Figure<'a>; C],
        read: impl FnOnce(Cell<C, WIDE>, &[Cell<C, WIDE>]) -> T,
    ) -> T {
        let seat = self.seat(states[0].side);
        let movers =
            states.iter().map(|&state| (state, self.least(state), figures(state))).collect_vec();
        let top = movers
            .iter()
            .map(|(state, _, figures)| self.top(*state, figures[0].bust))
            .max()
            .unwrap_or(1);
        let bust =
            from_fn(|figure| lanes(|it| movers.get(it).map_or(0.0, |mover| mover.2[figure].bust)));
        let bank = |total: usize| {
            let mut cell = [lanes(|_| BARRED); C];
            for (it, (state, least, figures)) in movers.iter().enumerate() {
                for figure in (0..C).filter(|_| total >= *least) {
                    set_lane(&mut cell[figure], it, figures[figure].banked(state.mine + total));
                }
            }
            cell
        };
        let width = seat.throws.hands.count;
        with_table(seat.program.cells(top), |table| {
            let mut stop = bank(top);
            for (row, total) in table[top * width..].chunks_mut(width).zip(top..) {
                if seat.chase.is_some() {
                    stop = bank(total);
                }
                row.fill(stop);
                if let Some(forced) = seat.forced {
                    let worth = |figure: usize, it| {
                        forced.worth(lane(&stop[figure], it), lane(&bust[figure], it))
                    };
                    row[WHOLE] = from_fn(|figure| lanes(|it| worth(figure, it)));
                }
            }
            let stakes = Stakes { totals: 0..top, bust, bank, stop: usize::MAX };
            let first = match seat.shortcut.as_ref().map(|it| play_back(it, table, &stakes)) {
                Some((first, true)) => first,
                _ => play_back(&seat.program, table, &stakes).0,
            };
            read(first, table)
        })
    }

    /// The last of `figures` at the start of a turn from each state.
    pub(super) fn figure<'a, const C: usize>(
        &self,
        states: &[State],
        figures: impl Fn(State) -> [Figure<'a>; C],
    ) -> [f64; LANES] {
        self.turn(states, figures, |first, _| from_fn(|it| lane(&first[C - 1], it)))
    }
}

impl Seat {
    /// No total past `highest` needs telling apart.
    fn new(throws: Throws, chase: Option<Chase>, highest: usize) -> Self {
        let forced = (!throws.may_bank(WHOLE)).then(|| Forced::new(&throws));
        let risks = throws.throws.iter().map(|throw| throw.bust);
        // Forced hot dice make a player throw on at any total, so no total is safe before all are.
        let least_risk = if forced.is_some() { 0.0 } else { risks.fold(1.0, f64::min) };
        // A board too large for these offsets is refused before it is played.
        let reach =
            highest.max(throws.least(false)).min(u32::MAX as usize / (throws.hands.count + 1));
        let may_cut = chase.is_none() && throws.rules.hot_dice == HotDice::May;
        let shortcut = may_cut.then(|| Program::new(&throws.taking_hot_dice(), reach));
        Self { program: Program::new(&throws, reach), shortcut, throws, chase, forced, least_risk }
    }
}
