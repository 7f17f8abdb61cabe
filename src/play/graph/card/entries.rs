//! A card by number: every entry that a roll can make, and the card that follows it.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::bonus::{BonusSums, SumPlace, Sums};
use crate::base::{Context, Result, limits};
use crate::play::graph::holds::HoldGraph;
use crate::play::state::{Boxes, Card, CountsAs, Entry, Filled, Fits};
use crate::rules::{CardRules, Rules};
use crate::score::BestMoves;

/// All that the rest of a game depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NumberedCard {
    pub filled: Filled,
    pub sum: SumPlace,
}

/// What an entry leads to.
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub card: NumberedCard,
    /// With any repeat and bonus.
    pub points: i64,
    pub wins_bonus: bool,
}

/// A roll that fits the box of the repeat.
#[derive(Hash)]
struct RepeatRoll {
    roll: usize,
    /// The boxes of the bonus that it fits.
    own: u32,
    /// As a repeat and as a joker, its entry for each box.
    entries: [Vec<u32>; 2],
}

/// What each roll comes to after some number of re-rolls. Entries go by their places.
#[derive(Hash)]
struct RollEntries {
    /// By roll, and then by box.
    entries: Vec<u32>,
    /// The same by entry, but for each `least_entry`.
    rolls: Vec<Vec<u32>>,
    repeats: Vec<RepeatRoll>,
}

pub(crate) struct CardGraph {
    pub turn: Arc<HoldGraph>,
    pub boxes: Boxes,
    pub bonus: BonusSums,
    /// Every entry that a roll can make, in order.
    pub entries: Vec<Entry>,
    /// The places of each box's entries.
    pub entries_of: Vec<Range<usize>>,
    /// For each box, the place of its entry of 0, if every other entry there is worth more.
    pub least_entry: Vec<Option<usize>>,
    scorings: Vec<RollEntries>,
}

impl CardGraph {
    /// The sums of its bonus are not listed yet, as they may be too many.
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        let card = Boxes::new(rules)?;
        let (boxes, CardRules { bonus, repeat, .. }) = (card.count, &card.rules);
        let turn = Arc::new(HoldGraph::new(rules)?);
        let fits = (0..turn.scorings)
            .map(|rerolls| box_points(&rules.after_rerolls(rerolls), &turn, context));
        let fits: Vec<_> = fits.try_collect()?;
        let entries_of_roll = |fits: &Fits| {
            let roles = [CountsAs::Plain, CountsAs::Repeat, CountsAs::Joker];
            let roles = &roles[..if card.own_boxes(fits).is_some() { 3 } else { 1 }];
            iproduct!(0..boxes, roles)
                .map(|(of_box, role)| card.entry(fits, of_box, *role))
                .collect_vec()
        };
        let entries = fits.iter().flat_map(|fits| fits.chunks(boxes)).flat_map(entries_of_roll);
        let entries = entries.sorted_unstable().dedup().collect_vec();
        let mut others =
            bonus.iter().map(|bonus| bonus.points).chain(repeat.map(|repeat| repeat.points));
        let all_points = entries.iter().map(|entry| entry.points).chain(others.clone());
        limits::CARD_POINTS.check(all_points.map(i64::unsigned_abs).max().unwrap_or(0))?;

        let place = |entry: Entry| entries.partition_point(|other| *other < entry) as u32;
        let start = |of_box| entries.partition_point(|entry| entry.of_box < of_box);
        let entries_of = (0..boxes).map(|of_box| start(of_box)..start(of_box + 1)).collect_vec();
        let more_is_better = others.all(|points| points >= 0);
        let least_entry = entries_of.iter().map(|places| {
            Some(places.start).filter(|lowest| {
                more_is_better && entries[*lowest].points == 0 && !entries[*lowest].is_repeat
            })
        });
        let least_entry = least_entry.collect_vec();
        let scoring = |fits: &Vec<Option<i64>>| {
            let as_a = |role: CountsAs, fits: &Fits| {
                (0..boxes).map(|of_box| place(card.entry(fits, of_box, role))).collect_vec()
            };
            let plain =
                fits.chunks(boxes).flat_map(|fits| as_a(CountsAs::Plain, fits)).collect_vec();
            let mut rolls = vec![Vec::new(); entries.len()];
            for (cell, place) in plain.iter().map(|place| *place as usize).enumerate() {
                if least_entry[cell % boxes] != Some(place) {
                    rolls[place].push((cell / boxes) as u32);
                }
            }
            let repeat = |(roll, fits): (usize, &Fits)| {
                let own = card.own_boxes(fits)?;
                let entries = [CountsAs::Repeat, CountsAs::Joker].map(|role| as_a(role, fits));
                Some(RepeatRoll { roll, own, entries })
            };
            let repeats = fits.chunks(boxes).enumerate().filter_map(repeat).collect();
            RollEntries { entries: plain, rolls, repeats }
        };
        let holds = |of_box: usize| {
            entries[entries_of[of_box].clone()].iter().map(|entry| entry.points).collect()
        };
        let (bonus, scorings) =
            (BonusSums::new(bonus.as_ref(), holds), fits.iter().map(scoring).collect());
        Ok(Self { turn, boxes: card, bonus, entries, entries_of, least_entry, scorings })
    }

    /// An empty card. Its bonus may be sure from the start.
    pub fn start(&self) -> Written {
        self.with_sum(Filled::default(), 0, 0)
    }

    /// The number of a card, with its bonus if that is sure here and not yet paid.
    pub fn number(&self, card: Card) -> Written {
        let sum = card.towards_bonus.map_or(Sums::SETTLED, |sum| self.bonus.step.steps(sum).0);
        self.with_sum(card.filled, sum, 0)
    }

    /// What an entry adds to the sum towards the bonus, in steps.
    #[inline]
    pub fn towards_bonus(&self, entry: Entry) -> i64 {
        self.bonus.step.steps(self.boxes.towards_bonus(entry)).0
    }

    pub fn write(&self, NumberedCard { filled, sum }: NumberedCard, entry: Entry) -> Written {
        let sum = self.bonus.sums(filled.boxes).sum(sum) + self.towards_bonus(entry);
        let points = entry.points + self.boxes.repeat_points(filled, entry);
        self.with_sum(self.boxes.fill(filled, entry), sum, points)
    }

    fn with_sum(&self, filled: Filled, sum: i64, points: i64) -> Written {
        let (sum, wins_bonus) = self.bonus.sums(filled.boxes).place(sum);
        let points = points + if wins_bonus { self.bonus.points } else { 0 };
        Written { card: NumberedCard { filled, sum }, points, wins_bonus }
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

/// All that a solve reads.
impl Hash for CardGraph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.turn, &self.boxes, &self.entries, &self.scorings).hash(state);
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
