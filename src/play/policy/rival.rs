//! Optimal play against a rival who plays for points, whatever the opponent's score.

use std::ops::Range;

use rayon::prelude::*;

use super::course::Course;
use super::keeps::KeepPolicy;
use super::outcomes::Outcomes;
use crate::base::{Context, Result};
use crate::play::graph::{Ends, KeepWalk, Offer, Position};
use crate::play::solve::{
    Game, LANES, Payoff, Played, Player, PressGame, Reply, Solution, SoughtFigure, Terms,
    TurnSolver, TurnStart, TurnStarts, WithOffer, filled,
};
use crate::play::state::{Aim, Seat, Standing, Steps};

/// Its lists go by busts in a row.
struct Rival<'a> {
    states: &'a TurnStarts,
    player: &'a Player,
    /// Then by the place of the player's own score.
    turns: Vec<Vec<RivalTurn>>,
    /// Then by whether the player has opened.
    last_turns: Vec<[LastTurns; 2]>,
}

enum RivalTurn {
    /// All that matters is the total that is banked.
    ByTotal(Outcomes),
    /// Under `piggyback`, it also matters where the turn starts and ends.
    ByOffer(Course),
}

/// The chance to bank each total that may be needed, up to one that stands for all higher ones.
#[derive(Default)]
struct LastTurns {
    afresh: Vec<f64>,
    /// With each offer whose total is within `spread` of that, by total and position.
    with_offers: Vec<Vec<f64>>,
    spread: Steps,
    width: usize,
}

impl Game {
    /// How often optimal play beats the turn that scores most, moving first and moving second. There
    /// is no such figure if nobody has a choice, or no turn scores most. Both have the same dice.
    pub(crate) fn against_max_points(&self, context: &Context) -> Option<Result<[f64; 2]>> {
        if let Some(race) = self.of_rerolls() {
            return Some(race.against_turn_strategy(self.start, context));
        }
        if let Some(race) = self.of_any_shape() {
            return Some(race.against_max_points(context));
        }
        let solution = self.of_keeps()?;
        let has_best_turn = !solution.game.players[Seat::FIRST].for_points.can_score_for_ever();
        has_best_turn.then(|| solution.against_turn_strategy(self.start, context))
    }
}

impl Solution {
    fn against_turn_strategy(&self, start: TurnStart, context: &Context) -> Result<[f64; 2]> {
        let game = &self.game;
        let (states, rival) = (TurnStarts { seats: 2, ..game.states }, Rival::new(game, context)?);
        let solve = |optimal| self.against(&rival, states, optimal, context);
        let chances = solve(Seat::FIRST)?;
        // Where seats are alike, it is the same game whoever starts.
        let rival_starting = if game.states.game.tells_seats_apart() {
            solve(Seat::SECOND)?[states.index(start)]
        } else {
            chances[states.index(TurnStart { mover: Seat::SECOND, ..start })]
        };
        Ok([chances[states.index(start)], 1.0 - rival_starting])
    }

    /// The mover's chance in each state, where only the seat `optimal` plays to win.
    fn against(
        &self,
        rival: &Rival,
        states: TurnStarts,
        optimal: Seat,
        context: &Context,
    ) -> Result<Vec<f64>> {
        let (game, thresholds) = (&self.game, self.game.thresholds(states));
        let turn = |batch: &[TurnStart], chances: &[f64]| {
            if batch[0].mover != optimal {
                return Ok(rival.play(batch, |state| game.win(&states, state, chances)));
            }
            // The optimal player chooses as if the opponent were optimal too.
            let payoffs = |state: TurnStart| {
                let reply = game.last_turn(state).map(|_| rival.reply(state.theirs));
                let banks = &game.opponent(state).banks;
                let real = Payoff::win((&states, chances), state, banks, reply.unwrap_or_default());
                [self.win(state), real]
            };
            game.figures((batch, thresholds.as_ref()), payoffs, context)
        };
        let solver = game.solver((states, SoughtFigure::WIN_AGAINST_POINTS), turn, context);
        Ok(solver.solve(filled(&states, 0.5, context)?)?.values)
    }
}

impl<'a> Rival<'a> {
    pub fn new(game: &'a PressGame, context: &Context) -> Result<Self> {
        let (model, player) = (game.states.game, &game.players[Seat::FIRST]);
        context.begin("Following the turn strategy", 0);
        let for_points = player.for_points.where_points_never_hurt(context)?;
        let solver = TurnSolver::new(&for_points, context)?;
        let policies = |opened| -> Result<Vec<_>> {
            let strategy = solver.strategy(Terms::at_least(player.turn.least(opened)))?;
            Ok(strategy.plans.into_iter().map(KeepPolicy::Planned).collect())
        };
        let policies = policies(false)?.into_iter().zip(policies(true)?).map(<[_; 2]>::from);
        let mut rival =
            Self { states: &game.states, player, turns: Vec::new(), last_turns: Vec::new() };
        for (busts, policies) in policies.enumerate() {
            let turn = |place| {
                let standing = Standing { score: model.score(place), busts };
                let policy = &policies[usize::from(standing.has_opened())];
                rival.turn(policy, standing, context)
            };
            let turns = (0..model.scores()).into_par_iter().map(turn).collect::<Result<_>>()?;
            let last = |opened| rival.last_turns(&policies[usize::from(opened)], opened, context);
            let (unopened, opened) = rayon::join(|| last(false), || last(true));
            rival.turns.push(turns);
            rival.last_turns.push([unopened?, opened?]);
        }
        Ok(rival)
    }

    fn turn(
        &self,
        policy: &KeepPolicy,
        standing: Standing,
        context: &Context,
    ) -> Result<RivalTurn> {
        let (game, aim) = (self.states.game, self.player.banks.aim(standing, None));
        Ok(if game.has_piggyback() {
            RivalTurn::ByOffer(self.course(
                policy,
                &aim,
                Steps::ONE..game.goal - game.floor,
                context,
            )?)
        } else {
            RivalTurn::ByTotal(policy.outcomes(KeepWalk { turn: &self.player.turn, aim }, context)?)
        })
    }

    fn course(
        &self,
        policy: &KeepPolicy,
        aim: &Aim,
        offers: Range<Steps>,
        context: &Context,
    ) -> Result<Course> {
        let walk = KeepWalk { turn: &self.player.turn, aim: *aim };
        Course::new(policy, (walk, &self.player.for_points), offers, context)
    }

    fn last_turns(
        &self,
        policy: &KeepPolicy,
        opened: bool,
        context: &Context,
    ) -> Result<LastTurns> {
        let (game, turn) = (self.states.game, &self.player.turn);
        let Some(best) = &self.player.last_turn else { return Ok(LastTurns::default()) };
        let least = turn.least(opened);
        if !game.has_piggyback() {
            let afresh = policy.last_turns(turn, (least, best.horizon()), context)?;
            return Ok(LastTurns { afresh, ..LastTurns::default() });
        }
        // An offer and the total needed differ by no more than two scores can, or than a minimum.
        let spread = (game.goal - game.floor).max(turn.least(false));
        let mut last = LastTurns { spread, width: turn.positions.count(), ..LastTurns::default() };
        context.begin("Following the turn strategy", (best.horizon() + spread).0 as u64 + 1);
        let chances = |needed: Steps| {
            context.advance(1);
            let aim = Aim::last(least, needed);
            let course = self.course(policy, &aim, last.offers(needed), context)?;
            Ok(course.figures(
                Ends::OF_A_LAST_TURN,
                |offer| f64::from(offer.total >= needed),
                last.offers(needed),
            ))
        };
        let all = (0..=(best.horizon() + spread).row()).into_par_iter().map(Steps::of_row);
        (last.afresh, last.with_offers) = all.map(chances).collect::<Result<_>>()?;
        Ok(last)
    }

    /// The figures of a turn from each state.
    pub fn play<'p>(
        &self,
        states: &[TurnStart],
        payoff: impl Fn(TurnStart) -> Payoff<'p>,
    ) -> Played {
        let mut played = Played { starts: [0.0; LANES], offers: Vec::new() };
        for (start, &state) in played.starts.iter_mut().zip(states) {
            let (win, place) = (payoff(state), self.states.game.place(state.mine.score));
            let (figure, offers) = match &self.turns[state.mine.busts][place] {
                RivalTurn::ByTotal(outcomes) => {
                    let bank = |total| win.bank(Offer { total, position: Position::WHOLE });
                    (outcomes.ends.weighted(win.ends()) + outcomes.mean(bank), Vec::new())
                }
                RivalTurn::ByOffer(course) => {
                    course.figures(win.ends(), |offer| win.bank(offer), self.states.offered(state))
                }
            };
            *start = win.if_decided(&self.player.banks).unwrap_or(figure);
            played.offers.extend(offers);
        }
        played
    }

    /// The chance to win a last turn that starts from this standing.
    pub fn reply(&self, standing: Standing) -> Reply<'_> {
        let last = &self.last_turns[standing.busts][usize::from(standing.has_opened())];
        let otherwise = last.afresh.last().copied().unwrap_or_default();
        Reply { by_needed: &last.afresh, otherwise, with_offer: Some(last) }
    }
}

impl LastTurns {
    /// The totals that can be offered to a player who needs this much.
    fn offers(&self, needed: Steps) -> Range<Steps> {
        (needed - self.spread).max(Steps::ONE)..needed + self.spread + Steps::ONE
    }
}

impl WithOffer for LastTurns {
    fn figure(&self, offer: Offer, enough: Steps) -> f64 {
        // At high totals, all that matters is how far the offer falls short.
        let excess = Steps::of_row(self.afresh.len() - 1).short_of(enough);
        let (enough, total) = (enough - excess, offer.total - excess);
        let row = (total - self.offers(enough).start).row();
        self.with_offers[enough.row()][row * self.width + offer.position.index()]
    }
}
