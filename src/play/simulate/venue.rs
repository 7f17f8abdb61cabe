//! Many series of games under one set of rules, which share what is explored and solved.

use super::estimate::Estimate;
use super::figures::{Series, SimulateResult, play_on_a_graph};
use super::matches::Company;
use crate::base::{Context, Result};
use crate::play::graph::{Graph, Shape};
use crate::play::matches::SolvedGame;
use crate::play::policy::Strategy;
use crate::play::solve::Game;
use crate::rules::Rules;

/// Under rules with no `[game]` and no `[card]`, a game is one turn each, for the higher total.
pub(crate) struct Venue<'a> {
    rules: &'a Rules,
    floor: Floor<'a>,
    /// The race for two, if it was solved.
    pub game: Option<Game>,
    context: Context,
}

enum Floor<'a> {
    /// Of a game for two, and for players who make mistakes if they need another.
    Graph(Box<(Graph<'a>, Option<Graph<'a>>)>),
    RealDice(SolvedGame),
}

impl<'a> Venue<'a> {
    pub fn new(rules: &'a Rules, context: &Context) -> Result<Self> {
        let mut context = context.clone();
        context.tape.get_or_insert_default();
        let floor = if rules.game.is_some() || (rules.card.is_some() && rules.has_regular_turn()) {
            let graph = Graph::of_a_game(rules, 2, &context)?;
            let wider = graph.with_every_throw();
            Floor::Graph((graph, wider).into())
        } else {
            Floor::RealDice(SolvedGame::new(rules, &context)?)
        };
        Ok(Self { rules, floor, game: None, context })
    }

    /// Solves the race for two, within the limits of another context.
    pub fn solve(&mut self, context: &Context) -> Result<()> {
        if let Floor::Graph(graphs) = &self.floor {
            self.game = Some(Game::of(std::slice::from_ref(&graphs.0), context)?);
        }
        Ok(())
    }

    /// It holds the solves that were made here, so that none is made twice.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// A turn that is played for points, or the card.
    pub fn for_points(&self) -> Result<SolvedGame> {
        match &self.floor {
            Floor::RealDice(solved) => Ok(solved.clone()),
            Floor::Graph(_) => SolvedGame::of_a_turn(self.rules, &self.context.quiet()),
        }
    }

    /// `optimal` may play only in a race for two that is solved.
    pub fn play(&self, players: &[Strategy], series: Series) -> Result<SimulateResult> {
        let (rules, context) = (self.rules, &self.context);
        match &self.floor {
            Floor::Graph(graphs) => {
                let (graph, game) = match &**graphs {
                    (_, Some(wider)) if Strategy::any_makes_mistakes(players) => (wider, None),
                    (graph, _) => (graph, self.game.as_ref()),
                };
                // Only a graph of no special shape is slow to make, and it serves any seats.
                let serves = players.len() == 2 || matches!(graph.shape, Shape::General(_));
                let own = (!serves).then(|| Graph::of_a_game(rules, players.len(), context));
                let own = own.transpose()?;
                play_on_a_graph(own.as_ref().unwrap_or(graph), game, players, &series, context)
            }
            Floor::RealDice(solved) => {
                Company::new(rules, players, Vec::new(), Some(solved.clone()), context)?
                    .series(players, &series, context)
            }
        }
    }

    /// How often a strategy beats another, with so many games in each seat. A tie is half a win.
    pub fn duel(&self, [own, other]: [&Strategy; 2], games: u64, seed: u64) -> Result<Estimate> {
        let mut wins = 0.0;
        for (seat, players) in [[own, other], [other, own]].into_iter().enumerate() {
            let series = Series::of(games, seed.wrapping_add(seat as u64));
            let played = self.play(&players.map(Strategy::clone), series)?;
            wins += (1.0 + played.players[seat].wins - played.players[1 - seat].wins) / 4.0;
        }
        Ok(Estimate::of_a_share(wins, 2 * games))
    }
}
