//! Players of a race in rising turns.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::turns::{Alike, PlayTurns, Players, RunningGame, Seating};
use crate::base::Result;
use crate::play::graph::{KeepChoice, KeepGraph, KeepWalk, Node, Offer, Spot};
use crate::play::policy::{KeepPolicy, Sampler, Strategy};
use crate::play::solve::{Game, LANES, Prospects, Solution, check_banks_at_times};
use crate::play::state::{BySeat, Standings, TurnEnd, blame_step, ties};

pub(super) struct KeepPlayers<'a> {
    seats: Seating<'a>,
    turn: Arc<KeepGraph>,
    /// The same for a player who counts a throw that wins at its score.
    for_points: &'a KeepGraph,
    sampler: Sampler,
    /// Before opening and after, and then by busts in a row. One who plays to win has none.
    policies: BySeat<[Vec<KeepPolicy>; 2]>,
    solution: Option<&'a Solution>,
}

/// The prospects of the states that have some sum of scores. A bust leaves that sum as it was.
#[derive(Default)]
struct KnownProspects {
    sum: usize,
    by_state: FxHashMap<usize, Prospects>,
}

impl<'a> KeepPlayers<'a> {
    pub fn new(seats: Seating<'a>, for_points: &'a Arc<KeepGraph>) -> Result<Self> {
        let Seating { rulebook, strategies, context, .. } = seats;
        let mut turn = for_points.in_a_game();
        check_banks_at_times(&turn, context)?;
        if strategies.iter().any(|player| player.mistakes().are_made()) {
            turn = Arc::new(for_points.with_all_choices(rulebook.rules, context)?).in_a_game();
        }
        let of_player = |player: &Strategy| {
            Ok([
                player.policies(for_points, false, context)?,
                player.policies(for_points, true, context)?,
            ])
        };
        let policies = strategies.iter().map(of_player).collect::<Result<_>>();
        Ok(Self {
            policies: policies.map_err(blame_step(rulebook.rules, turn.step))?,
            sampler: Sampler::new(&KeepWalk::for_points(&turn)),
            solution: seats.game.and_then(Game::of_keeps),
            seats,
            turn,
            for_points,
        })
    }

    /// Works out the prospects that some turns need, which all have one sum of scores.
    fn prepare(
        &self,
        solution: &Solution,
        turns: &[Alike],
        known: &mut KnownProspects,
    ) -> Result<()> {
        let states = &solution.game.states;
        let needs_them = |standings: &&Standings| {
            standings.leader().is_none()
                && *self.seats.strategy(standings).meant() == Strategy::Optimal
        };
        let needed = turns.iter().map(|alike| alike.standings).filter(needs_them);
        let mut needed = needed.map(|standings| states.of(standings)).dedup().collect_vec();
        if let Some(sum) =
            needed.first().map(|state| states.sum(*state)).filter(|sum| *sum != known.sum)
        {
            *known = KnownProspects { sum, ..KnownProspects::default() };
        }
        needed.retain(|state| !known.by_state.contains_key(&states.index(*state)));
        for batch in needed.chunks(LANES) {
            let numbers = batch.iter().map(|state| states.index(*state));
            known.by_state.extend(numbers.zip(solution.prospects(batch, self.seats.context)?));
        }
        Ok(())
    }

    #[inline(always)]
    fn play(&self, alike: &mut Alike, known: &KnownProspects) -> Result<()> {
        let (standings, standing) = (alike.standings, alike.standings.of_the_mover());
        let aim = self.seats.rulebook.banks.aim(standing, standings.leader());
        let walk = KeepWalk { turn: &self.turn, aim };
        let policies = &self.policies[standings.mover][usize::from(standing.has_opened())];
        if let Some(policy) = policies.get(standing.busts).or(policies.first()) {
            let takes = |offer| policy.takes(self.for_points, &aim, offer);
            return self.play_by(alike, walk, policy.on(walk).choose, takes);
        }
        let Some(solution) = self.solution else { return Ok(()) };
        if let Some(last) = solution.last_turn().filter(|_| aim.is_last) {
            let worth = |at: Offer| last.worth(at.total.short_of(aim.enough), at.position);
            let takes =
                |offer| ties::beats(last.taking(offer, aim.enough), last.chance(aim.enough));
            return self.play_by(
                alike,
                walk,
                walk.by_worth(worth, |at| at.total >= aim.enough),
                takes,
            );
        }
        let state = solution.game.states.of(standings);
        let prospects = &known.by_state[&solution.game.states.index(state)];
        let (worth, after_bank) =
            (|at: Offer| prospects.worth(at.total, at.position), solution.after_bank(state));
        let banks = |at: Offer| ties::banks(after_bank(at.total, at.position), worth(at));
        self.play_by(alike, walk, walk.by_worth(worth, banks), |offer| prospects.takes(offer))
    }

    #[inline(always)]
    fn play_by<'w>(
        &self,
        alike: &mut Alike,
        walk: KeepWalk<'w>,
        choose: impl Fn(KeepChoice<'w>) -> Node<KeepChoice<'w>>,
        takes: impl Fn(Offer) -> bool,
    ) -> Result<()> {
        let has_offers = self.seats.rulebook.race().may_piggyback(alike.standings.of_the_mover());
        let start = |game: &RunningGame| {
            if has_offers && let TurnEnd::Bank(total) = game.end {
                let spot = Spot { level: total.0, place: game.place as usize };
                return if takes(Offer::at(spot)) { spot } else { Spot::START };
            }
            Spot::START
        };
        self.seats.play(alike, (&walk, &self.sampler), choose, start)
    }
}

impl Players for KeepPlayers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let mut known = KnownProspects::default();
        Box::new(move |turns| {
            self.solution.map_or(Ok(()), |solution| self.prepare(solution, turns, &mut known))?;
            turns.iter_mut().try_for_each(|alike| self.play(alike, &known))
        })
    }

    fn share_solves(&self) -> bool {
        self.solution.is_some()
    }
}
