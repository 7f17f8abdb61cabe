//! The named strategies, as policies for each shape of graph.
//!
//! Players are given many games at once, so that those which stand alike share a solve.

mod card;
mod general;
mod holds;
mod keeps;
mod one_throw;
mod table;
mod turns;

use std::sync::Arc;

use card::CardPlayers;
use general::GeneralPlayers;
use holds::HoldPlayers;
use keeps::KeepPlayers;
use one_throw::Throwers;
use turns::Seating;
pub(crate) use turns::{Alike, PlayTurns, Players, RunningGame};

use crate::base::{Context, Error, Result};
use crate::play::graph::{CardTurns, Graph, Shape, TurnGraphs};
use crate::play::policy::Strategy;
use crate::play::solve::Game;

/// Whether someone plays a race to win by something other than its solve for two.
pub(crate) fn is_a_table(strategies: &[Strategy]) -> bool {
    let has_a_field = strategies.len() > 2 && strategies.iter().any(Strategy::plays_to_win);
    has_a_field || strategies.iter().any(|player| *player.meant() == Strategy::AgainstLeader)
}

/// The players of a game, by seat. `game` is its solution, if one of two plays to win.
pub(crate) fn seat_players<'a>(
    graph: &'a Graph,
    strategies: &'a [Strategy],
    game: Option<&'a Game>,
    context: &'a Context,
) -> Result<Box<dyn Players + 'a>> {
    let seats = Seating { rulebook: &graph.rulebook, strategies, game, context };
    Ok(match &graph.shape {
        Shape::Layered(card) => match &card.turns {
            CardTurns::Lattice(rolls) => Box::new(CardPlayers::new(seats, card, rolls)?),
            CardTurns::General(_) => return Err(Error::input("this card is played on real dice")),
        },
        Shape::General(graphs) => Box::new(GeneralPlayers::new(seats, graph, graphs.clone())?),
        _ if is_a_table(strategies) && graph.rulebook.rules.has_turn() => {
            let may_slip = Strategy::any_makes_mistakes(strategies);
            let graphs = (!may_slip).then(|| TurnGraphs::stopping_at_a_win(&graph.rulebook));
            Box::new(GeneralPlayers::new(seats, graph, Arc::new(graphs.unwrap_or_default()))?)
        }
        Shape::Rising(turn) => Box::new(KeepPlayers::new(seats, turn)?),
        Shape::Lattice(turn) => Box::new(HoldPlayers { seats, turn }),
        Shape::NoChoice(throw) => {
            Box::new(Throwers { seats, odds: throw.odds(graph.rulebook.rules, context)? })
        }
    })
}
