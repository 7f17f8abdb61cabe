//! The entries that each roll can make, where a turn on a card is a lattice.

use std::sync::Arc;

use itertools::Itertools;

use super::entries::{Listed, by_box};
use crate::base::{Context, Result};
use crate::play::graph::holds::{HoldGraph, Rows, Set};
use crate::play::state::{Boxes, CountsAs, Entry, Filled, Fits};
use crate::rules::{CardRules, Counters, Rules};
use crate::score::BestMoves;

/// A roll that fits the box of the repeat.
#[derive(Hash)]
struct RepeatRoll {
    roll: usize,
    /// The boxes of the bonus that it fits.
    own: u32,
    /// As a repeat and as a joker, its entry for each box.
    entries: [Vec<u32>; 2],
}

/// What each roll comes to after some number of re-rolls.
#[derive(Hash)]
struct Scoring {
    /// By roll, and then by box.
    entries: Vec<u32>,
    /// The same by entry, but for each `least_entry`.
    rolls: Vec<Vec<u32>>,
    repeats: Vec<RepeatRoll>,
}

/// Entries go by their places.
#[derive(Hash)]
pub(crate) struct RollEntries {
    pub turn: Arc<HoldGraph>,
    /// For each box, the place of its entry of 0, if every other entry there is worth more.
    pub least_entry: Vec<Option<usize>>,
    boxes: Boxes,
    scorings: Vec<Scoring>,
    /// By roll, the whole hands that show it.
    pub hands_of: Vec<Vec<Set>>,
    /// By entry, those of [`Self::rolls_making`] in the first throw.
    pub hands_making: Vec<Vec<Set>>,
}

impl RollEntries {
    pub(super) fn new(rules: &Rules, boxes: &Boxes, context: &Context) -> Result<(Self, Listed)> {
        let (count, CardRules { bonus, repeat, .. }) = (boxes.count, &boxes.rules);
        let turn = Arc::new(HoldGraph::new(rules)?);
        let fits = (0..turn.scorings)
            .map(|rerolls| box_points(&rules.after_rerolls(rerolls), &turn, context));
        let fits: Vec<_> = fits.try_collect()?;
        let rolls = fits.iter().flat_map(|fits| fits.chunks(count));
        let entries = rolls.flat_map(|fits| boxes.all_entries(fits)).sorted_unstable().dedup();
        let entries = entries.collect_vec();

        let place = |entry: Entry| entries.partition_point(|other| *other < entry) as u32;
        let mut others =
            bonus.iter().map(|bonus| bonus.points).chain(repeat.map(|repeat| repeat.points));
        let more_is_better = others.all(|points| points >= 0);
        let least_entry = by_box(&entries, boxes).into_iter().map(|places| {
            Some(places.start).filter(|lowest| {
                more_is_better && entries[*lowest].points == 0 && !entries[*lowest].is_repeat
            })
        });
        let least_entry = least_entry.collect_vec();
        let scoring = |fits: &Vec<Option<i64>>| {
            let as_a = |role: CountsAs, fits: &Fits| {
                (0..count).map(|of_box| place(boxes.entry(fits, of_box, role))).collect_vec()
            };
            let plain =
                fits.chunks(count).flat_map(|fits| as_a(CountsAs::Plain, fits)).collect_vec();
            let mut rolls = vec![Vec::new(); entries.len()];
            for (cell, place) in plain.iter().map(|place| *place as usize).enumerate() {
                if least_entry[cell % count] != Some(place) {
                    rolls[place].push((cell / count) as u32);
                }
            }
            let repeat = |(roll, fits): (usize, &Fits)| {
                let own = boxes.own_boxes(fits)?;
                let entries = [CountsAs::Repeat, CountsAs::Joker].map(|role| as_a(role, fits));
                Some(RepeatRoll { roll, own, entries })
            };
            let repeats = fits.chunks(count).enumerate().filter_map(repeat).collect();
            Scoring { entries: plain, rolls, repeats }
        };
        let scorings = fits.iter().map(scoring).collect_vec();
        let mut hands_of = vec![Vec::new(); turn.rolls.len()];
        turn.hands
            .iter()
            .flat_map(Rows::iter)
            .for_each(|row| hands_of[row[1] as usize].push(row[0]));
        let hands = |rolls: &Vec<u32>| {
            rolls.iter().flat_map(|roll| &hands_of[*roll as usize]).copied().collect()
        };
        let hands_making = scorings[0].rolls.iter().map(hands).collect();
        let listed = Listed {
            made: vec![(0..entries.len() as u32).collect()],
            entries: entries.into_iter().map(|entry| (entry, 0)).collect(),
            counters: vec![Counters::at_the_start(&rules.counters, 0)],
        };
        Ok((
            Self { turn, least_entry, boxes: boxes.clone(), scorings, hands_of, hands_making },
            listed,
        ))
    }

    /// That of a turn up to its stop, and how many stops there are.
    pub(super) fn work(&self) -> (f64, usize) {
        (self.turn.work(), self.turn.scorings * self.turn.rolls.len())
    }

    /// The rolls that make an entry, unless they are repeats or it is a `least_entry`.
    #[inline]
    pub fn rolls_making(&self, scoring: usize, entry: usize) -> &[u32] {
        &self.scorings[scoring].rolls[entry]
    }

    /// The rolls that are repeats on such a card.
    #[inline]
    pub fn repeats(&self, filled: Filled, scoring: usize) -> impl Iterator<Item = usize> {
        self.repeat_rolls(filled, scoring).iter().map(|repeat| repeat.roll)
    }

    #[inline]
    fn repeat_rolls(&self, filled: Filled, scoring: usize) -> &[RepeatRoll] {
        if self.boxes.has_repeats(filled) { &self.scorings[scoring].repeats } else { &[] }
    }

    /// The places of the entries that a roll may make, in the order of their boxes.
    #[inline]
    pub fn entries_for(
        &self,
        filled: Filled,
        scoring: usize,
        roll: usize,
    ) -> impl Iterator<Item = u32> {
        let repeats = self.repeat_rolls(filled, scoring);
        let repeat = repeats
            .binary_search_by_key(&roll, |repeat| repeat.roll)
            .ok()
            .map(|place| &repeats[place]);
        let (allowed, role) = self.boxes.allowed(filled, repeat.map(|repeat| repeat.own));
        let entries = match repeat {
            Some(repeat) => &repeat.entries[usize::from(role == CountsAs::Joker)][..],
            None => &self.scorings[scoring].entries[roll * self.boxes.count..],
        };
        allowed.map(|of_box| entries[of_box])
    }
}

/// By roll and then by box, what the box's combination pays if it fits.
pub(crate) fn box_points(
    rules: &Rules,
    turn: &HoldGraph,
    context: &Context,
) -> Result<Vec<Option<i64>>> {
    let (moves, boxes, quiet) = (&rules.moves.scoring, rules.combos().len(), context.quiet());
    let mut points = vec![None; turn.rolls.len() * boxes];
    for of_box in 0..boxes {
        let ids = moves.iter().positions(|fit| fit.combo == of_box && fit.counts_in(rules.dice()));
        let richest = |id: usize| std::cmp::Reverse(moves[id].points);
        let best = BestMoves::new(moves, &turn.space, ids, richest, &quiet);
        for (of_roll, row) in points.chunks_mut(boxes).zip(&turn.rolls) {
            of_roll[of_box] = best.get(*row).map(|id| moves[id].points);
        }
    }
    context.check().map(|()| points)
}
