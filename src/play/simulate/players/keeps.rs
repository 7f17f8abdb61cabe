//! Players of a race in rising turns.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::turns::{Alike, PlayTurns, Players, RunningGame, Seating};
use crate::base::Result;
use crate::play::graph::{KeepChoice, KeepGraph, KeepWalk, Node, Offer, Spot};
use crate::play::policy::{ByRote, KeepPolicy, Memory, Policy, Remembered, Sampler, Strategy};
use crate::play::solve::{Game, LANES, LastTurn, Prospects, Solution};
use crate::play::state::{Aim, BySeat, Standings, Steps, blame_step, ties};

/// Only so many policies get a memory, which bounds what each thread takes.
const MOST_MEMORIES: usize = 8;

pub(super) struct KeepPlayers<'a> {
    seats: Seating<'a>,
    turn: Arc<KeepGraph>,
    /// The same for a player who counts a throw that wins at its score.
    for_points: &'a KeepGraph,
    sampler: Sampler,
    /// Each is here once, however many seats play it.
    policies: Vec<KeepPolicy>,
    /// Before opening and after, a seat's policies by busts in a row. One who plays to win has none.
    policies_of: BySeat<[Range<usize>; 2]>,
    /// By the place of a score, the least total that a condition bars.
    first_barred: Vec<Steps>,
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
    /// One for each policy.
    memories: Vec<Memory>,
    /// Of the turn that was last played to win.
    memory_to_win: Memory,
}

impl<'a> KeepPlayers<'a> {
    pub fn new(seats: Seating<'a>, for_points: &'a Arc<KeepGraph>) -> Result<Self> {
        let Seating { rulebook, strategies, context, .. } = seats;
        let mut turn = for_points.in_a_game();
        LastTurn::new(&turn, turn.least(false), context)?.check_banks_at_times(&turn)?;
        if Strategy::any_makes_mistakes(strategies) {
            turn = Arc::new(for_points.with_all_choices(rulebook.rules, context)?).in_a_game();
        }
        let (mut policies, mut known) = (Vec::new(), Vec::<(_, Range<usize>)>::new());
        let mut list = |player: &'a Strategy, opened: bool| {
            let terms = (player.meant(), turn.least(opened));
            if let Some((_, places)) = known.iter().find(|(other, _)| *other == terms) {
                return Ok(places.clone());
            }
            let first = policies.len();
            policies.extend(player.policies(for_points, opened, context)?);
            known.push((terms, first..policies.len()));
            Result::Ok(first..policies.len())
        };
        let policies_of =
            strategies.iter().map(|player| Ok([list(player, false)?, list(player, true)?]));
        let policies_of =
            policies_of.collect::<Result<_>>().map_err(blame_step(rulebook.rules, turn.step))?;
        Ok(Self {
            policies,
            policies_of,
            first_barred: rulebook.banks.first_barred(),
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

    /// The place of the mover's policy, unless they play to win, and the total below which the
    /// score has no bearing on it: that of the goal, or the first that is barred.
    #[inline(always)]
    fn policy(&self, standings: &Standings, aim: &Aim) -> Option<(usize, Steps)> {
        let standing = standings.of_the_mover();
        let places = &self.policies_of[standings.mover][usize::from(standing.has_opened())];
        let barred = self.first_barred.get(self.seats.rulebook.race().place(standing.score));
        let alike_below =
            if aim.is_last { Steps::ZERO } else { aim.enough.min(*barred.unwrap_or(&Steps::MAX)) };
        // A policy that is the same after any number of busts is listed once.
        (!places.is_empty())
            .then(|| ((places.start + standing.busts).min(places.end - 1), alike_below))
    }

    #[inline(always)]
    fn aim(&self, standings: &Standings) -> Aim<'_> {
        self.seats.rulebook.banks.aim(standings.of_the_mover(), standings.leader())
    }

    /// Plays turns that have one game each, as far as they are remembered, and then to their ends.
    fn play_by_rote(&self, turns: &mut [Alike], scratch: &mut Scratch) -> Result<()> {
        let start = |Alike { standings, games, .. }: &Alike| {
            let (place, alike_below) =
                self.policy(standings, &self.aim(standings)).unwrap_or_default();
            ByRote::new(&scratch.memories[place], alike_below, games[0].random.clone())
        };
        let (mut by_rote, mut unfinished) = (turns.iter().map(start).collect_vec(), Vec::new());
        ByRote::play_all(&mut by_rote, &self.sampler);
        for (alike, turn) in turns.iter_mut().zip(&by_rote) {
            let game = &mut alike.games[0];
            game.random = turn.random.clone();
            if turn.has_ended() {
                game.history.add_turn(turn.throws as usize);
                alike.ends[0] = turn.end();
            } else {
                game.history.add_throws(turn.throws as usize);
                unfinished.push((alike, turn.spot()));
            }
        }
        self.seats.context.check()?;
        unfinished.into_iter().try_for_each(|(alike, spot)| self.play(alike, spot, scratch))
    }

    /// The turn goes on from a spot, which for a player with an offer must be its start.
    #[inline(always)]
    fn play(&self, alike: &mut Alike, from: Spot, scratch: &mut Scratch) -> Result<()> {
        let aim = self.aim(alike.standings);
        let (walk, policy) =
            (KeepWalk { turn: &self.turn, aim }, self.policy(alike.standings, &aim));
        if let Some(solution) = self.solution.filter(|_| policy.is_none()) {
            return self.play_to_win(alike, walk, solution, scratch);
        }
        let (place, alike_below) = policy.unwrap_or_default();
        let (policy, memory) = (&self.policies[place], &scratch.memories[place]);
        let turn = Remembered { walk, choose: policy.on(walk).choose, memory, alike_below };
        self.play_by((alike, from), turn, |offer| policy.takes(self.for_points, &aim, offer))
    }

    fn play_to_win(
        &self,
        alike: &mut Alike,
        walk: KeepWalk,
        solution: &Solution,
        Scratch { prospects, memory_to_win: memory, .. }: &mut Scratch,
    ) -> Result<()> {
        let (standings, aim, alike_below) = (alike.standings, walk.aim, Steps::MAX);
        memory.forget();
        if let Some(last) = solution.last_turn().filter(|_| aim.is_last) {
            let worth = |at: Offer| last.worth(at.total.short_of(aim.enough), at.position);
            let choose = walk.by_worth(worth, |at| at.total >= aim.enough);
            let takes =
                |offer| ties::beats(last.taking(offer, aim.enough), last.chance(aim.enough));
            return self.play_by(
                (alike, Spot::START),
                Remembered { walk, choose, memory, alike_below },
                takes,
            );
        }
        let state = solution.game.states.of(standings);
        let prospects = &prospects.by_state[&solution.game.states.index(state)];
        let (worth, after_bank) =
            (|at: Offer| prospects.worth(at.total, at.position), solution.after_bank(state));
        let choose =
            walk.by_worth(worth, |at| ties::banks(after_bank(at.total, at.position), worth(at)));
        self.play_by(
            (alike, Spot::START),
            Remembered { walk, choose, memory, alike_below },
            |offer| prospects.takes(offer),
        )
    }

    #[inline(always)]
    fn play_by<'w>(
        &self,
        (alike, from): (&mut Alike, Spot),
        turn: Remembered<'w, impl Fn(KeepChoice<'w>) -> Node<KeepChoice<'w>>>,
        takes: impl Fn(Offer) -> bool,
    ) -> Result<()> {
        let standings = alike.standings;
        let has_offers = self.seats.rulebook.race().may_piggyback(standings.of_the_mover());
        let start = |game: &RunningGame| {
            if has_offers && game.banked > Steps::ZERO {
                let spot = Spot { level: game.banked.0, place: game.place as usize };
                return if takes(Offer::at(spot)) { spot } else { Spot::START };
            }
            from
        };
        let mistakes = self.seats.strategy(standings).mistakes();
        if mistakes.are_made() {
            let policy = Policy::new(turn.choose).with(mistakes);
            return self.seats.play(alike, (&turn.walk, &self.sampler), &policy, start);
        }
        self.seats.play(alike, (&turn, &self.sampler), &Policy::new(|never| match never {}), start)
    }
}

impl Players for KeepPlayers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let walk = KeepWalk::for_points(&self.turn);
        let memory =
            |is_wanted: bool| if is_wanted { Memory::new(&walk) } else { Memory::blank(&walk) };
        let mut scratch = Scratch {
            prospects: KnownProspects::default(),
            memories: (0..self.policies.len()).map(|place| memory(place < MOST_MEMORIES)).collect(),
            memory_to_win: memory(self.solution.is_some()),
        };
        let is_by_rote = !self.seats.rulebook.race().has_piggyback()
            && !Strategy::any_makes_mistakes(self.seats.strategies);
        Box::new(move |turns| {
            if let Some(solution) = self.solution {
                self.prepare(solution, turns, &mut scratch.prospects)?;
            } else if is_by_rote && turns.iter().all(|alike| alike.games.len() == 1) {
                return self.play_by_rote(turns, &mut scratch);
            }
            turns.iter_mut().try_for_each(|alike| self.play(alike, Spot::START, &mut scratch))
        })
    }

    fn share_solves(&self) -> bool {
        self.solution.is_some()
    }
}
