//! The entries that each end of a turn can make, where a turn on a card has no special shape.
//!
//! Such a turn has a graph for each value of the counters that it can start with. Every end of one is
//! a *stop*: a roll that stands, and waits for its box.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::entries::Listed;
use crate::base::{Context, Result, limits};
use crate::play::graph::general::{FxIndexSet, StateGraph, TurnGraphs};
use crate::play::state::{Boxes, Decision, Entry, Filled, Rulebook, State, TurnEnd};
use crate::rules::{Counters, Rules};

#[derive(PartialEq, Eq, Hash)]
struct Stop {
    /// If the roll fits the box of the repeat, its own boxes.
    own: Option<u32>,
    /// An optional trigger on `bank` makes more than one entry of a box.
    entries: Vec<u32>,
    /// Where each box's start among those, by what the roll counts as and then by box.
    starts: Vec<u32>,
}

/// The turn that starts with some counters.
#[derive(Hash)]
pub(crate) struct StoppingTurn {
    pub graph: Arc<StateGraph>,
    /// For each end, the place of its stop. Ends that make the same entries share one.
    pub stop_of: Vec<u32>,
    stops: Vec<Stop>,
}

/// Entries go by their places.
pub(crate) struct GeneralEntries {
    pub graphs: Arc<TurnGraphs>,
    /// By the place of their counters.
    pub turns: Vec<StoppingTurn>,
}

/// What has been found so far, in the order of finding.
struct Found {
    entries: FxIndexSet<(Entry, u32)>,
    counters: FxIndexSet<Counters>,
}

impl GeneralEntries {
    pub(super) fn new(rules: &Rules, boxes: &Boxes, context: &Context) -> Result<(Self, Listed)> {
        let (rulebook, graphs) = (Rulebook::of_a_card(rules, context)?, TurnGraphs::default());
        let counters = FxIndexSet::from_iter([Counters::at_the_start(&rules.counters, 0)]);
        let (mut found, mut turns) =
            (Found { entries: FxIndexSet::default(), counters }, Vec::new());
        context.begin("Listing the turns of the card", 0);
        while let Some(counters) = found.counters.get_index(turns.len()) {
            let graph = graphs.of_a_start(&rulebook, &rulebook.fresh_turn(*counters), context)?;
            let (mut stops, mut stop_of) = (FxIndexSet::default(), Vec::new());
            for end in 0..graph.ends {
                context.check()?;
                let stop = found.stop(&State::of_a_turn(&rulebook, graph.turn(end)), boxes)?;
                stop_of.push(stops.insert_full(stop).0 as u32);
            }
            turns.push(StoppingTurn { graph, stop_of, stops: stops.into_iter().collect() });
            let advice = "lower the `most` of the counters that last the game";
            limits::CARD_COUNTERS
                .check(found.counters.len())
                .map_err(|error| error.help(advice))?;
        }
        let entries = found.entries.iter().copied().sorted_unstable().collect_vec();
        let places = found.entries.iter().map(|own| entries.partition_point(|other| other < own));
        let places = places.collect_vec();
        let all =
            turns.iter_mut().flat_map(|turn| &mut turn.stops).flat_map(|stop| &mut stop.entries);
        all.for_each(|entry| *entry = places[*entry as usize] as u32);
        let made = |turn: &StoppingTurn| {
            turn.stops
                .iter()
                .flat_map(|stop| &stop.entries)
                .copied()
                .sorted_unstable()
                .dedup()
                .collect()
        };
        let (made, counters) = (turns.iter().map(made).collect(), Vec::from_iter(found.counters));
        Ok((Self { graphs: graphs.into(), turns }, Listed { entries, counters, made }))
    }

    /// That of a turn up to its stop, and how many stops there are, on average.
    pub(super) fn work(&self) -> (f64, usize) {
        let mean = |count: fn(&StoppingTurn) -> usize| {
            self.turns.iter().map(count).sum::<usize>() / self.turns.len()
        };
        (mean(|turn| turn.graph.edge_count()) as f64, mean(|turn| turn.stops.len()))
    }
}

impl Found {
    fn stop(&mut self, stopped: &State, boxes: &Boxes) -> Result<Stop> {
        let fits = stopped.rulebook.fits(&stopped.turn)?;
        let mut stop = Stop { own: boxes.own_boxes(&fits), entries: Vec::new(), starts: vec![0] };
        for (role, of_box) in iproduct!(boxes.roles(&fits), 0..boxes.count) {
            let picked = stopped.apply(&Decision::Fill(boxes.entry(&fits, of_box, *role)))?;
            for way in picked.ways_on()? {
                let ended = &way.last().map_or(&picked, |(_, last)| last).turn;
                if let TurnEnd::Fill(entry) = ended.end() {
                    let counters = self.counters.insert_full(ended.counters).0 as u32;
                    stop.entries.push(self.entries.insert_full((entry, counters)).0 as u32);
                }
            }
            stop.starts.push(stop.entries.len() as u32);
        }
        Ok(stop)
    }
}

impl StoppingTurn {
    pub fn stop_count(&self) -> usize {
        self.stops.len()
    }

    /// The entries that a stop may make, in the order that breaks ties.
    #[inline]
    pub fn entries_for(
        &self,
        boxes: &Boxes,
        filled: Filled,
        stop: usize,
    ) -> impl Iterator<Item = &u32> {
        let Stop { own, entries, starts } = &self.stops[stop];
        let (allowed, role) = boxes.allowed(filled, *own);
        let starts = &starts[role as usize * boxes.count..];
        allowed.flat_map(|of_box| &entries[starts[of_box] as usize..starts[of_box + 1] as usize])
    }
}

impl Hash for GeneralEntries {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.turns.hash(state);
    }
}
