//! The named strategies, as policies for each shape of graph.
//!
//! Players are given many games at once, so that those which stand alike share a solve.

mod card;
mod general;
mod holds;
mod keeps;
mod one_throw;
mod turns;

use card::CardPlayers;
use general::GeneralPlayers;
use holds::HoldPlayers;
use keeps::KeepPlayers;
use one_throw::Throwers;
use turns::Seating;
pub(crate) use turns::{Alike, PlayTurns, Players, RunningGame};

use crate::base::{Context, Result};
use crate::play::graph::{Graph, Shape};
use crate::play::policy::Strategy;
use crate::play::solve::Game;

/// The players of a game, by seat. `game` is its solution, if anyone plays to win.
pub(crate) fn seat_players<'a>(
    graph: &'a Graph,
    strategies: &'a [Strategy],
    game: Option<&'a Game>,
    context: &'a Context,
) -> Result<Box<dyn Players + 'a>> {
    let seats = Seating { rulebook: &graph.rulebook, strategies, game, context };
    Ok(match &graph.shape {
        Shape::Rising(turn) => Box::new(KeepPlayers::new(seats, turn)?),
        Shape::Lattice(turn) => Box::new(HoldPlayers { seats, turn }),
        Shape::Layered(card) => Box::new(CardPlayers::new(seats, card)?),
        Shape::General(graphs) => Box::new(GeneralPlayers::new(seats, graphs)),
        Shape::NoChoice(throw) => {
            Box::new(Throwers { seats, odds: throw.odds(graph.rulebook.rules, context)? })
        }
    })
}
