//! Grades a bot by asking it about every situation that it comes to.
//!
//! Each turn is followed from its start, as a flow of chance through its throws and decisions. That gives
//! how often the turn comes to each mistake, and to the start of each later turn. The turns then make
//! a chain, which gives how often a game comes to each of them.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::mistakes::{Examined, Fault, Mistakes, Origin};
use super::questioning::Questioning;
use crate::base::{Context, Result, limits};
use crate::play::graph::{Components, FxIndexSet, StateGraph};
use crate::play::matches::{Arena, Board, Contest, Player, SolvedGame, first_best};
use crate::play::state::{Steps, TurnState};

/// A point of a turn is followed once it has this chance. What is left over is far below the rounding
/// of any figure, even where a turn has no highest total.
const NEGLIGIBLE: f64 = 1e-17;
/// So many turns are followed side by side, so that the bot gets batches.
const TURNS_AT_ONCE: usize = 2_000;
/// So many points are worked on between two looks at the limits.
const POINTS_AT_ONCE: usize = 20_000;
/// For each situation that may be asked, so many outcomes of throws may be followed.
const OUTCOMES_A_SITUATION: u64 = 4;

/// A point of a turn: the number of the turn, that of its state without the total, and the total.
type Point = (u32, u32, Steps);

/// A fault, the point of the throw that led to it with the place of its outcome, and how often its turn
/// comes to it.
type Noted = (Fault, Point, Option<u32>, f64);

struct Examiner<'a> {
    solved: &'a SolvedGame,
    arena: &'a Arena,
    seat: usize,
    context: &'a Context,
    /// The board at the start of each turn.
    turns: FxIndexSet<Board>,
    states: FxIndexSet<TurnState>,
    /// For each turn that was followed, the chance of each turn that comes next.
    onward: Vec<Vec<(u32, f64)>>,
    faults: Vec<Noted>,
    outcomes: usize,
}

/// The flow through some turns.
#[derive(Default)]
struct Flow {
    points: FxIndexSet<Point>,
    nodes: Vec<Node>,
    edges: Vec<(u32, f64)>,
}

struct Node {
    /// Absent until it is followed, and for the end of a turn.
    edges: Option<Range<usize>>,
    has_ended: bool,
    /// The first throw that led here, and the place of its outcome.
    from: Option<(u32, u32)>,
    waiting: f64,
    visits: f64,
    fault: Option<Fault>,
}

/// Nothing, if there are too many situations.
pub(super) fn examine<'a>(
    solved: &'a SolvedGame,
    player: &mut Player,
    seat: usize,
    context: &Context,
) -> Result<Option<Examined<'a>>> {
    let arena = &**solved.arena();
    if fewest_situations(arena) > limits::GRADED_SITUATIONS.most as f64 {
        return Ok(None);
    }
    context.begin("Asking the bot", 0);
    let (turns, mut bot) = (FxIndexSet::from_iter([arena.start()]), Questioning::new(player));
    let (states, onward, faults) = Default::default();
    let mut examiner =
        Examiner { solved, arena, seat, context, turns, states, onward, faults, outcomes: 0 };
    while examiner.onward.len() < examiner.turns.len() {
        if !examiner.follow_some_turns(&mut bot)? {
            return Ok(None);
        }
    }
    let (situations, visits) = (bot.asked, examiner.visits()?);
    let Examiner { turns, states, faults, .. } = examiner;
    let weighed = faults
        .iter()
        .map(|(fault, (turn, ..), _, within)| (*fault, visits[*turn as usize] * within));
    let weighed = weighed.collect();
    let origin = move |place: usize| -> Result<Origin> {
        let (_, point, outcome, _) = faults[place];
        let board = board_at(point, &turns, &states);
        let thrown = outcome.map(|outcome| {
            arena.outcomes(&board.turn).map(|mut all| all.swap_remove(outcome as usize).0)
        });
        Ok((board, thrown.transpose()?.unwrap_or_default()))
    };
    let mistakes = Mistakes { faults: weighed, origin: Box::new(origin) };
    Ok(Some(Examined { mistakes, situations, games: None, margin: 0.0 }))
}

/// A low guess, from the first throws of all the turns that a game has.
fn fewest_situations(arena: &Arena) -> f64 {
    let turns = match arena.contest {
        Contest::Race => (arena.rulebook().race().scores() as f64).powi(2),
        Contest::Card => 3.0_f64.powi(arena.rules().combos().len() as i32),
        Contest::Rounds(_) => 1.0,
    };
    let has_choices = arena.rules().has_turn() || arena.contest == Contest::Card;
    if has_choices { turns * arena.count_outcomes(&arena.start().turn) as f64 } else { 0.0 }
}

fn board_at(
    (turn, state, total): Point,
    turns: &FxIndexSet<Board>,
    states: &FxIndexSet<TurnState>,
) -> Board {
    let Board { standings, pad, .. } = &turns[turn as usize];
    let turn = TurnState { total, ..states[state as usize].clone() };
    Board { standings: standings.clone(), pad: pad.clone(), turn }
}

impl Examiner<'_> {
    fn board(&self, flow: &Flow, node: u32) -> Board {
        board_at(flow.points[node as usize], &self.turns, &self.states)
    }

    fn node(
        &mut self,
        flow: &mut Flow,
        turn: u32,
        mut state: TurnState,
        from: Option<(u32, u32)>,
    ) -> u32 {
        let (total, has_ended) = (std::mem::take(&mut state.total), state.has_ended());
        let (node, is_new) =
            flow.points.insert_full((turn, self.states.insert_full(state).0 as u32, total));
        if is_new {
            flow.nodes.push(Node {
                edges: None,
                has_ended,
                from,
                waiting: 0.0,
                visits: 0.0,
                fault: None,
            });
        }
        node as u32
    }

    /// Says whether that stayed within the limits.
    fn follow_some_turns(&mut self, bot: &mut Questioning) -> Result<bool> {
        let (first, mut flow) = (self.onward.len(), Flow::default());
        let mut active = Vec::new();
        for turn in first..self.turns.len().min(first + TURNS_AT_ONCE) {
            active.push(self.node(&mut flow, turn as u32, self.turns[turn].turn.clone(), None));
            flow.nodes[turn - first].waiting = 1.0;
            self.onward.push(Vec::new());
        }
        for _ in 0..limits::MATCH_STEPS.most {
            let is_new = |node: &u32| flow.nodes[*node as usize].edges.is_none();
            let is_a_throw = |node: &u32| {
                self.states[flow.points[*node as usize].1 as usize].is_before_a_throw()
            };
            let (throws, decisions): (Vec<_>, Vec<_>) =
                active.iter().copied().filter(is_new).partition(is_a_throw);
            let count = |node: &u32| {
                self.arena.count_outcomes(&self.states[flow.points[*node as usize].1 as usize])
            };
            let counts: Vec<_> = throws.par_iter().map(count).collect();
            self.outcomes = counts.iter().copied().fold(self.outcomes, usize::saturating_add);
            if self.is_too_large(bot.asked + decisions.len()) {
                return Ok(false);
            }
            let most = counts.into_iter().max().unwrap_or(1);
            throws
                .chunks((POINTS_AT_ONCE / most).max(2))
                .try_for_each(|some| self.throw(&mut flow, some))?;
            decisions
                .chunks(POINTS_AT_ONCE)
                .try_for_each(|some| self.decide(&mut flow, some, bot))?;
            active = flow.push(&active);
            if active.is_empty() {
                return self.note(&flow).map(|()| true);
            }
        }
        Err(limits::MATCH_STEPS.passed().help("the bot hardly ever ends a turn"))
    }

    /// Turns that are found and not yet followed are taken to be like those that are.
    fn is_too_large(&self, asked: usize) -> bool {
        let (most, scale) = (
            limits::GRADED_SITUATIONS.most as f64,
            self.turns.len() as f64 / self.onward.len() as f64,
        );
        asked as f64 * scale > most
            || self.outcomes as f64 * scale > most * OUTCOMES_A_SITUATION as f64
    }

    /// Where a turn goes from some point before the bot has a choice.
    fn play_on(&self, board: &mut Board, mut turn: TurnState) -> Result<TurnState> {
        while !turn.has_ended() && !turn.is_before_a_throw() {
            let menu = self.arena.menus().of(self.arena.rulebook(), &board.standings, &turn)?;
            turn = match menu.legal.len() {
                1 => menu.after(0),
                _ if board.mover() == self.seat => break,
                _ => menu.after(first_best(&self.solved.worths(self.arena, board, &menu)?)),
            };
        }
        Ok(turn)
    }

    fn throw(&mut self, flow: &mut Flow, nodes: &[u32]) -> Result<()> {
        let outcomes = |node: &u32| {
            self.context.check()?;
            let mut board = self.board(flow, *node);
            let land = |(thrown, chance): (Vec<_>, f64)| {
                let (landed, _) = self.arena.land(&board.turn, &thrown)?;
                Ok((self.play_on(&mut board, landed)?, chance))
            };
            let all = self.arena.outcomes(&self.states[flow.points[*node as usize].1 as usize])?;
            all.into_iter().map(land).collect::<Result<Vec<_>>>()
        };
        let outcomes: Vec<_> = nodes.par_iter().map(outcomes).collect::<Result<_>>()?;
        for (node, outcomes) in nodes.iter().zip(outcomes) {
            let (first, turn) = (flow.edges.len(), flow.points[*node as usize].0);
            for ((state, chance), place) in outcomes.into_iter().zip(0..) {
                let next = self.node(flow, turn, state, Some((*node, place)));
                flow.edges.push((next, chance));
            }
            flow.nodes[*node as usize].edges = Some(first..flow.edges.len());
        }
        Ok(())
    }

    fn decide(&mut self, flow: &mut Flow, nodes: &[u32], bot: &mut Questioning) -> Result<()> {
        let (arena, solved, seat) = (self.arena, self.solved, self.seat);
        let with_menu = |node: &u32| {
            let board = self.board(flow, *node);
            Ok((arena.menus().of(arena.rulebook(), &board.standings, &board.turn)?, board))
        };
        let all: Vec<_> = nodes.par_iter().map(with_menu).collect::<Result<_>>()?;
        // Only an offer comes here for the opponent, as it starts a turn.
        let own = all
            .iter()
            .filter(|(_, board)| board.mover() == seat)
            .map(|(menu, board)| (board, menu));
        let mut answers = bot.ask(arena, &own.collect_vec(), self.context)?.into_iter();
        let answers = all
            .iter()
            .map(|(_, board)| (board.mover() == seat).then(|| answers.next()).flatten())
            .collect_vec();
        let judge = |((menu, board), chosen): ((_, Board), Option<usize>)| match chosen {
            Some(chosen) => {
                Ok((Fault::of(solved, arena, (&board, &menu), chosen)?, menu.after(chosen)))
            }
            None => Ok((None, menu.after(first_best(&solved.worths(arena, &board, &menu)?)))),
        };
        let judged: Vec<_> = all.into_par_iter().zip(answers).map(judge).collect::<Result<_>>()?;
        for (node, (fault, state)) in nodes.iter().zip(judged) {
            let next = self.node(flow, flow.points[*node as usize].0, state, None);
            flow.edges.push((next, 1.0));
            let node = &mut flow.nodes[*node as usize];
            (node.edges, node.fault) = (Some(flow.edges.len() - 1..flow.edges.len()), fault);
        }
        Ok(())
    }

    /// Keeps what is needed of some turns that have been followed.
    fn note(&mut self, flow: &Flow) -> Result<()> {
        for ((node, point), number) in flow.nodes.iter().zip(&flow.points).zip(0..) {
            if let Some(fault) = node.fault {
                let (throw, outcome) = node.from.unzip();
                self.faults.push((
                    fault,
                    flow.points[throw.unwrap_or(number) as usize],
                    outcome,
                    node.visits,
                ));
            }
            if node.has_ended
                && let Some(next) = self.next_turn(self.board(flow, number))?
            {
                let next = self.turns.insert_full(next).0 as u32;
                self.onward[point.0 as usize].push((next, node.waiting));
            }
        }
        Ok(())
    }

    /// Turns for points go on while there are busts in a row, as those bear on the next.
    fn next_turn(&self, mut board: Board) -> Result<Option<Board>> {
        let ended = board.turn.clone();
        self.arena.go_on(&mut board, ended)?;
        if let (Contest::Rounds(_), busts @ 1..) =
            (self.arena.contest, board.standings.players[0].busts)
        {
            board = self.arena.start();
            board.standings.players[0].busts = busts;
        }
        Ok((!board.is_over()).then_some(board))
    }

    /// How often a game comes to each turn. Of turns for points, it is the share of all in the long run.
    fn visits(&self) -> Result<Vec<f64>> {
        let count = self.onward.len();
        let successors = |turn: u32| self.onward[turn as usize].iter().map(|(next, _)| *next);
        let (components, mut waiting, mut visits) =
            (Components::new(count, 0..1, successors), vec![0.0; count], vec![0.0; count]);
        waiting[0] = 1.0;
        for (turns, _) in components.all().collect_vec().into_iter().rev() {
            StateGraph::settle(|| {
                for turn in turns.iter().rev().map(|turn| *turn as usize) {
                    let chance = std::mem::take(&mut waiting[turn]);
                    visits[turn] += chance;
                    self.onward[turn]
                        .iter()
                        .for_each(|(next, share)| waiting[*next as usize] += chance * share);
                }
                let left: f64 = turns.iter().map(|turn| waiting[*turn as usize]).sum();
                if self.context.is_cancelled() { 0.0 } else { 100.0 * left }
            })?;
        }
        let turns = if self.arena.contest.rounds().is_some() { visits.iter().sum() } else { 1.0 };
        self.context.check().map(|()| visits.into_iter().map(|visits| visits / turns).collect())
    }
}

impl Flow {
    /// Passes on the chance that waits at some nodes. Gives those at which enough of it then waits.
    fn push(&mut self, active: &[u32]) -> Vec<u32> {
        let mut next_active = Vec::new();
        for node in active {
            let node = &mut self.nodes[*node as usize];
            let (chance, edges) =
                (std::mem::take(&mut node.waiting), node.edges.clone().unwrap_or_default());
            node.visits += chance;
            for (next, share) in &self.edges[edges] {
                let Node { waiting, has_ended, .. } = &mut self.nodes[*next as usize];
                let was_active = *waiting >= NEGLIGIBLE;
                *waiting += chance * share;
                next_active.extend(
                    (!was_active && !*has_ended && *waiting >= NEGLIGIBLE).then_some(*next),
                );
            }
        }
        next_active
    }
}
