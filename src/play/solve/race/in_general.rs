//! A race that the general solver has solved, from its start and from every pair of scores.

use itertools::Itertools;

use crate::base::words::counted;
use crate::base::{Context, Error, Result, limits};
use crate::play::graph::{Graph, Shape};
use crate::play::solve::general::{GeneralGame, TurnAhead};
use crate::play::solve::objective::Objective;
use crate::play::state::{Seat, Standing, Standings, Steps};
use crate::rules::Rules;

pub(crate) struct GeneralRace {
    /// Its first turn is that of the start.
    pub game: GeneralGame,
    pub start: Standings,
    /// The scores that are solved for sure lie so far apart.
    pub grain: Steps,
    /// Those of the first player.
    pub rules: Rules,
}

impl GeneralRace {
    pub(super) fn solve(graphs: &[Graph], context: &Context) -> Result<Self> {
        let seats = graphs.iter().filter_map(|graph| match &graph.shape {
            Shape::General(turns) => Some((&graph.rulebook, &**turns)),
            _ => None,
        });
        let (rulebook, grain) = (&graphs[0].rulebook, graphs[0].grain(context)?);
        let (start, race) = (rulebook.start(2), rulebook.race());
        let lowest = race.floor + Steps(race.place(Steps::ZERO) as i64 % grain.0);
        let count = (race.goal - lowest).row().div_ceil(grain.row());
        context.limits.check_growing(limits::STANDINGS, count.saturating_mul(count)).map_err(
            |error| {
                let step = counted(grain.0, "point");
                error
                    .help(format!("a score takes {}, in steps of {step}", counted(count, "value")))
                    .help(limits::SMALLER_RACE)
            },
        )?;
        let scores = lowest.until(race.goal).step_by(grain.row());
        let pairs =
            [start.players[0].score].into_iter().chain(scores.clone()).cartesian_product(scores);
        let others = pairs.map(|(mine, theirs)| at_scores(&start, Seat::FIRST, [mine, theirs]));
        let swapped = (graphs.len() > 1)
            .then(|| at_scores(&start, Seat::SECOND, [0, 1].map(|seat| start.players[seat].score)));
        let roots = [TurnAhead { standings: start.clone(), offer: None }]
            .into_iter()
            .chain(swapped)
            .chain(others);
        let game = GeneralGame::solve(&seats.collect(), Objective::Win, roots, context)?;
        game.check_ends(rulebook, context)?;
        Ok(Self { game, start, grain, rules: rulebook.rules.clone() })
    }

    /// The mover's chance at two scores, with the counters as a game starts.
    pub(super) fn chance(&self, mover: Seat, scores: [Steps; 2]) -> Result<f64> {
        let turn = self.game.find_as_it_is(&at_scores(&self.start, mover, scores));
        turn.map(|turn| self.game.value(turn))
            .ok_or_else(|| Error::input("no game comes to those scores"))
    }
}

/// The mover has the first score.
fn at_scores(start: &Standings, mover: Seat, scores: [Steps; 2]) -> TurnAhead {
    let [mine, theirs] = scores.map(Standing::with_score);
    let standings =
        Standings { counters: start.counters.clone(), ..Standings::of_two(mover, mine, theirs) };
    TurnAhead { standings, offer: None }
}
