//! The computer that plays to win where no one solve has it all: on a card, and in a race of three or
//! more. It solves each turn when it comes to it.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::arena::{Arena, Board, Contest};
use super::solved::SolvedGame;
use crate::base::{Context, Error, Result, limits, lock};
use crate::play::graph::{Shape, TurnGraphs};
use crate::play::policy::{Field, WEIGHT_OF_THE_MEAN};
use crate::play::solve::Values;
use crate::play::state::{Menu, Standings, State};

/// So many turns are remembered, which is more than the matches that are played side by side.
const MOST_TURNS: usize = 1_000;

pub(super) struct ToWin {
    /// The card for its mean, or the race for two. A race of more needs none.
    solved: Option<SolvedGame>,
    field: Mutex<Option<Arc<Field>>>,
    turns: Mutex<FxHashMap<Standings, Option<Arc<Values>>>>,
    context: Context,
}

fn has_a_field(arena: &Arena) -> bool {
    arena.contest == Contest::Race && arena.seats > 2 && Field::obstacle(arena.rules()).is_none()
}

impl ToWin {
    pub fn new(
        arena: &Arena,
        solve: impl FnOnce() -> Result<SolvedGame>,
        context: &Context,
    ) -> Result<Self> {
        let (field, turns) = Default::default();
        let mut player = Self { solved: None, field, turns, context: context.lasting() };
        if has_a_field(arena) {
            player.field(arena, context)?;
        } else {
            player.solved = Some(solve()?);
        }
        Ok(player)
    }

    /// What each legal action is worth.
    pub fn worths(&self, arena: &Arena, board: &Board, menu: &Menu) -> Result<Vec<f64>> {
        let as_solved = || {
            let solved = self.solved.as_ref();
            solved
                .ok_or_else(|| Error::input("this player was made for another game"))?
                .worths(arena, board, menu)
        };
        let state = State::new(arena.rulebook(), board.standings.clone());
        let Some(values) = self.values(arena, &state)? else { return as_solved() };
        let means =
            if arena.contest == Contest::Card { as_solved()? } else { vec![0.0; menu.legal.len()] };
        let worth = |(action, mean): (usize, f64)| {
            Ok(values.value(&state.with_turn(menu.after(action)))? + WEIGHT_OF_THE_MEAN * mean)
        };
        means.into_iter().enumerate().map(worth).collect()
    }

    /// For the turn that a state is in, if it has a solve of its own. No lock is held meanwhile.
    fn values(&self, arena: &Arena, state: &State) -> Result<Option<Arc<Values>>> {
        if arena.contest != Contest::Card && !has_a_field(arena) {
            return Ok(None);
        }
        if let Some(known) = lock(&self.turns).get(&state.standings) {
            return Ok(known.clone());
        }
        let (graph, foresight, context) = (arena.graph(), arena.foresight, &self.context);
        let values = if let Shape::Layered(card) = &graph.shape {
            let objective = foresight.objective(card, &state.standings, context)?;
            objective.map(|objective| Values::new(graph, objective, state, context)).transpose()?
        } else {
            Some(self.field(arena, context)?.values(state, context)?)
        };
        let mut turns = lock(&self.turns);
        if turns.len() >= MOST_TURNS {
            turns.clear();
        }
        Ok(turns.entry(state.standings.clone()).or_insert(values.map(Arc::new)).clone())
    }

    fn field(&self, arena: &Arena, context: &Context) -> Result<Arc<Field>> {
        if let Some(field) = &*lock(&self.field) {
            return Ok(field.clone());
        }
        let (rulebook, seats) = (arena.rulebook(), limits::PLAYERS.most as usize);
        let graphs = TurnGraphs::stopping_at_a_win(rulebook).into();
        let field =
            Field::new(rulebook, graphs, rulebook.start(seats).scores(), arena.foresight, context)?;
        Ok(lock(&self.field).insert(field.into()).clone())
    }
}
