//! Players of a race in rising turns.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::turns::{Alike, PlayTurns, Players, RunningGame, Seating};
use crate::base::Result;
use crate::play::graph::{KeepChoice, KeepGraph, KeepWalk, Node, Offer, Spot};
use crate::play::policy::{KeepPolicy, Memory, Policy, Remembered, Sampler, Strategy};
use crate::play::solve::{Game, LANES, Prospects, Solution, check_banks_at_times};
use crate::play::state::{BySeat, Standings, Steps, TurnEnd, blame_step, ties};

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

/// What one thread keeps from turn to turn.
struct Scratch {
    prospects: KnownProspects,
    /// One for each policy, once it is played, and last one for those who play to win.
    memories: Vec<Option<Memory>>,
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
    fn play(&self, alike: &mut Alike, Scratch { prospects, memories }: &mut Scratch) -> Result<()> {
        let (standings, standing) = (alike.standings, alike.standings.of_the_mover());
        let banks = &self.seats.rulebook.banks;
        let (aim, opened) =
            (banks.aim(standing, standings.leader()), usize::from(standing.has_opened()));
        let walk = KeepWalk { turn: &self.turn, aim };
        let policies = &self.policies[standings.mover][opened];
        if let Some(policy) = policies.get(standing.busts).or(policies.first()) {
            let number =
                (standings.mover.index() * 2 + opened) * self.turn.penalty.counts + standing.busts;
            let memory = memories[number].get_or_insert_with(|| Memory::new(&walk));
            // Short of the goal, the score has no bearing on such a policy.
            let alike_below =
                if aim.is_last || banks.are_conditional() { Steps::ZERO } else { aim.enough };
            let turn = Remembered { walk, choose: policy.on(walk).choose, memory, alike_below };
            return self.play_by(alike, turn, |offer| policy.takes(self.for_points, &aim, offer));
        }
        let (Some(solution), Some(memory)) = (self.solution, memories.last_mut()) else {
            return Ok(());
        };
        let (memory, alike_below) = (memory.get_or_insert_with(|| Memory::new(&walk)), Steps::MAX);
        memory.forget();
        if let Some(last) = solution.last_turn().filter(|_| aim.is_last) {
            let worth = |at: Offer| last.worth(at.total.short_of(aim.enough), at.position);
            let choose = walk.by_worth(worth, |at| at.total >= aim.enough);
            let takes =
                |offer| ties::beats(last.taking(offer, aim.enough), last.chance(aim.enough));
            return self.play_by(alike, Remembered { walk, choose, memory, alike_below }, takes);
        }
        let state = solution.game.states.of(standings);
        let prospects = &prospects.by_state[&solution.game.states.index(state)];
        let (worth, after_bank) =
            (|at: Offer| prospects.worth(at.total, at.position), solution.after_bank(state));
        let choose =
            walk.by_worth(worth, |at| ties::banks(after_bank(at.total, at.position), worth(at)));
        self.play_by(alike, Remembered { walk, choose, memory, alike_below }, |offer| {
            prospects.takes(offer)
        })
    }

    #[inline(always)]
    fn play_by<'w>(
        &self,
        Alike { standings, games }: &mut Alike,
        turn: Remembered<'w, impl Fn(KeepChoice<'w>) -> Node<KeepChoice<'w>>>,
        takes: impl Fn(Offer) -> bool,
    ) -> Result<()> {
        let has_offers = self.seats.rulebook.race().may_piggyback(standings.of_the_mover());
        let start = |game: &RunningGame| {
            if has_offers && let TurnEnd::Bank(total) = game.end {
                let spot = Spot { level: total.0, place: game.place as usize };
                return if takes(Offer::at(spot)) { spot } else { Spot::START };
            }
            Spot::START
        };
        let mistakes = self.seats.strategy(standings).mistakes();
        if mistakes.are_made() {
            let policy = Policy::new(turn.choose).with(mistakes);
            return self.seats.play(games, (&turn.walk, &self.sampler), &policy, start);
        }
        self.seats.play(games, (&turn, &self.sampler), &Policy::new(|never| match never {}), start)
    }
}

impl Players for KeepPlayers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let policies = self.seats.strategies.len() * 2 * self.turn.penalty.counts;
        let memories = (0..=policies).map(|_| None).collect();
        let mut scratch = Scratch { prospects: KnownProspects::default(), memories };
        Box::new(move |turns| {
            if let Some(solution) = self.solution {
                self.prepare(solution, turns, &mut scratch.prospects)?;
            }
            turns.iter_mut().try_for_each(|alike| self.play(alike, &mut scratch))
        })
    }

    fn share_solves(&self) -> bool {
        self.solution.is_some()
    }
}
