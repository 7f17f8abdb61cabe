//! The turns of a player who plays for points, whatever the opponent's score.

use std::ops::Range;

use rayon::prelude::*;

use super::fixed_point::Played;
use super::payoff::{Payoff, Reply, WithOffer};
use super::player::Player;
use super::press_game::PressGame;
use super::states::{State, States};
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{Aim, Ends, Offer, Position, Seat, Standing, Steps};
use crate::play::press::kernel::LANES;
use crate::play::press::{Course, Outcomes, Policy, Terms, TurnSolver};

/// Its lists go by busts in a row.
pub(super) struct Rival<'a> {
    states: &'a States,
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

impl<'a> Rival<'a> {
    pub fn new(game: &'a PressGame, context: &Context) -> Result<Self> {
        let (model, player) = (game.states.game, &game.players[Seat::FIRST]);
        context.begin("Following the turn strategy", 0);
        let solver = TurnSolver::new(player.for_points(), context)?;
        let policies = |opened| -> Result<Vec<_>> {
            let strategy = solver.strategy(Terms::at_least(player.turn.least(opened)))?;
            Ok(strategy.plans.into_iter().map(Policy::Planned).collect())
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
            let last_turns = [last(false)?, last(true)?];
            rival.turns.push(turns);
            rival.last_turns.push(last_turns);
        }
        Ok(rival)
    }

    fn turn(&self, policy: &Policy, standing: Standing, context: &Context) -> Result<RivalTurn> {
        let (game, aim) = (self.states.game, self.player.banks.aim(standing, None));
        Ok(match game.has_piggyback() {
            true => RivalTurn::ByOffer(self.course(
                policy,
                &aim,
                Steps::ONE..game.goal - game.floor,
                context,
            )?),
            false => RivalTurn::ByTotal(policy.outcomes(&self.player.turn, &aim, context)?),
        })
    }

    fn course(
        &self,
        policy: &Policy,
        aim: &Aim,
        offers: Range<Steps>,
        context: &Context,
    ) -> Result<Course> {
        policy.course([&self.player.turn, self.player.for_points()], aim, offers, context)
    }

    fn last_turns(&self, policy: &Policy, opened: bool, context: &Context) -> Result<LastTurns> {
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
                |it| f64::from(it.total >= needed),
                last.offers(needed),
            ))
        };
        let all = (0..=(best.horizon() + spread).row()).into_par_iter().map(Steps::of_row);
        (last.afresh, last.with_offers) = all.map(chances).collect::<Result<_>>()?;
        Ok(last)
    }

    /// The figures of a turn from each state.
    pub fn play<'p>(&self, states: &[State], payoff: impl Fn(State) -> Payoff<'p>) -> Played {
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
