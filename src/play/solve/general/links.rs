//! All the standings that a game can come to, and where each end of a turn leads from each.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::words::{counted, grouped, listed};
use crate::base::{Context, Error, ErrorKind, Result, limits, message, question};
use crate::play::graph::{FxIndexSet, StateGraph, TurnGraphs};
use crate::play::solve::objective::Objective;
use crate::play::solve::size::Size;
use crate::play::solve::vector::BARRED;
use crate::play::state::{BySeat, Phase, Rulebook, Standings, State, TurnState};
use crate::rules::{Counter, Moment};

/// A turn is played about so many times until its chance has settled.
const USUAL_PASSES: f64 = 5.0;

/// About what the standings of a turn take, with its figures and the tables that find it.
const BYTES_A_TURN: usize = 500;

/// The start of a turn.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TurnAhead {
    pub standings: Standings,
    pub offer: Option<Box<TurnState>>,
}

/// The worth of an end is `offset`, plus a factor times the worth of any turn that follows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sequel {
    offset: u64,
    pub next: Option<u32>,
}

pub(super) type Seated<'a> = BySeat<(&'a Rulebook<'a>, &'a TurnGraphs)>;

#[derive(Default)]
pub(super) struct Links {
    pub turns: FxIndexSet<TurnAhead>,
    pub graphs: Vec<Arc<StateGraph>>,
    /// For each turn, the place of its graph and that of its first link.
    pub rows: Vec<(u32, usize)>,
    /// For each open end of each turn, `ways` places among the sequels, of which the player picks.
    pub links: Vec<u32>,
    pub ways: usize,
    pub sequels: FxIndexSet<Sequel>,
    pub size: Size,
}

impl Sequel {
    #[inline]
    pub fn offset(self) -> f64 {
        f64::from_bits(self.offset)
    }
}

impl TurnAhead {
    pub fn of(state: &State) -> Self {
        let offer = (state.turn.phase == Phase::Offered).then(|| state.turn.clone().into());
        Self { standings: state.standings.clone(), offer }
    }

    pub fn start(&self, rulebook: &Rulebook) -> TurnState {
        self.offer
            .as_deref()
            .cloned()
            .unwrap_or_else(|| rulebook.fresh_turn(self.standings.counters_of_the_mover()))
    }
}

impl Links {
    pub fn new(
        seats: &Seated,
        objective: Objective,
        roots: impl IntoIterator<Item = TurnAhead>,
        context: &Context,
    ) -> Result<Self> {
        let (first, are_alike) = (seats.iter().as_slice()[0].0, seats.iter().len() == 1);
        // On a card, a player picks a box, and then uses or declines each optional trigger.
        let asked = first.rules.triggers_on(Moment::Bank).filter(|trigger| trigger.is_optional());
        let ways = first.boxes.as_ref().map_or(1, |boxes| boxes.count << asked.count().min(16));
        let mut links = Self { ways, ..Self::default() };
        let simplify = |standings: &mut Standings| {
            if objective == Objective::Win {
                first.simplify(standings, are_alike);
            }
        };
        let mut places = FxHashMap::default();
        let link_all = || {
            for mut root in roots {
                simplify(&mut root.standings);
                links.turns.insert(root);
                context.limits.check_growing(limits::STANDINGS, links.turns.len())?;
            }
            while let Some(turn) = links.turns.get_index(links.rows.len()).cloned() {
                context.check()?;
                let (rulebook, graphs) = seats[turn.standings.mover];
                let graph = graphs.of_a_start(rulebook, &turn.start(rulebook), context)?;
                let place = *places.entry(Arc::as_ptr(&graph)).or_insert_with(|| {
                    links.graphs.push(graph.clone());
                    links.graphs.len() as u32 - 1
                });
                links.rows.push((place, links.links.len()));
                links.add_row((rulebook, &graph), &turn.standings, objective, simplify)?;
                links.check_size(&graph, context)?;
            }
            Ok(())
        };
        let linked: Result<()> = { link_all }();
        linked.map_err(|error| links.blame_size(error, first)).map(|()| links)
    }

    fn add_row(
        &mut self,
        (rulebook, graph): (&Rulebook, &StateGraph),
        standings: &Standings,
        objective: Objective,
        simplify: impl Fn(&mut Standings),
    ) -> Result<()> {
        let mut next = TurnAhead { standings: standings.clone(), offer: None };
        let mut link = |ended: &TurnState| {
            next.standings.copy_from(standings);
            let worth = objective.worth(rulebook, ended, &mut next.standings)?;
            let number = worth.goes_on.then(|| {
                next.offer = worth.offer.map(Box::new);
                simplify(&mut next.standings);
                self.turns
                    .get_index_of(&next)
                    .unwrap_or_else(|| self.turns.insert_full(next.clone()).0)
                    as u32
            });
            Ok::<_, Error>(Sequel { offset: worth.offset.to_bits(), next: number })
        };
        let barred = Sequel { offset: BARRED.to_bits(), next: None };
        for end in 0..graph.open_ends {
            let last = graph.position(end);
            let mut add = |sequel| self.links.push(self.sequels.insert_full(sequel).0 as u32);
            if last.has_ended() {
                add(link(last)?);
                (1..self.ways).for_each(|_| add(barred));
                continue;
            }
            let state = State {
                standings: standings.clone(),
                ..State::of_a_turn(rulebook, graph.turn(end))
            };
            let ways = state.ways_on()?;
            let sequels: Vec<_> = ways
                .iter()
                .filter_map(|way| way.last())
                .map(|(_, ended)| link(&ended.turn))
                .try_collect()?;
            sequels.into_iter().pad_using(self.ways, |_| barred).for_each(add);
        }
        Ok(())
    }

    /// Turns that are found and not yet linked are taken to be like those that are.
    fn check_size(&mut self, graph: &StateGraph, context: &Context) -> Result<()> {
        self.size.work += graph.edge_count() as f64 * USUAL_PASSES;
        self.size.bytes =
            (self.links.len() * size_of::<u32>() + self.rows.len() * BYTES_A_TURN) as f64;
        let scale = self.turns.len() as f64 / self.rows.len() as f64;
        context.limits.check_growing(limits::STANDINGS, self.turns.len())?;
        context.limits.check_growing(limits::LINKS, (self.links.len() as f64 * scale) as usize)?;
        context.limits.check_game(self.size.bytes * scale, self.size.work * scale)
    }

    /// Adds to a refusal for size the things that take most values.
    fn blame_size(&self, error: Error, rulebook: &Rulebook) -> Error {
        if error.kind() != ErrorKind::Limit || self.turns.len() < 100 {
            return error;
        }
        let (rules, all) = (rulebook.rules, || self.turns.iter().map(|turn| &turn.standings));
        let scores = all().flat_map(Standings::scores).unique().count();
        let of_counter = |counter: &usize| {
            let Counter { name, most, lasts_the_game, .. } = &rules.counters[*counter];
            lasts_the_game
                .then(|| format!("the counter `{name}` up to {}", grouped(u32::from(*most) + 1)))
        };
        let scores = format!("a score takes {} or more", counted(scores, "value"));
        let causes = [scores].into_iter().chain(rules.changing.iter().filter_map(of_counter));
        error
            .help(format!("these multiply, once for each player: {}", listed(causes)))
            .help(message![limits::SMALLER_RACE, "; ", question("simulate"), " needs no solve"])
    }

    /// The places among the sequels of all that a turn can lead to.
    #[inline]
    pub fn row(&self, turn: u32) -> &[u32] {
        let (graph, first) = self.rows[turn as usize];
        &self.links[first..][..self.graphs[graph as usize].open_ends * self.ways]
    }

    pub fn successors(&self, turn: u32) -> impl Iterator<Item = u32> {
        self.row(turn).iter().filter_map(|link| self.sequels[*link as usize].next)
    }

    pub fn graph(&self, turn: u32) -> &Arc<StateGraph> {
        &self.graphs[self.rows[turn as usize].0 as usize]
    }
}
