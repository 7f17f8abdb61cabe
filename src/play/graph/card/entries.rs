//! A card by number: every entry that a turn can make, and the card that follows it.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use itertools::Itertools;

use super::bonus::{BonusSums, SumPlace, Sums};
use super::rolls::RollEntries;
use super::stops::GeneralEntries;
use crate::base::{Context, Error, Result, limits};
use crate::play::state::{Boxes, Entry, Filled, Seat, Standings, StepSize};
use crate::rules::{CardRules, Counters, Rules};

/// All that a turn on a card depends on, but for the sum towards the bonus.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Filling {
    pub filled: Filled,
    /// The place of the counters that the turn starts with.
    pub counters: u32,
}

impl Filling {
    pub const EMPTY: Self = Self { filled: Filled { boxes: 0, repeats_pay: false }, counters: 0 };
}

/// All that the rest of a game depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NumberedCard {
    pub filling: Filling,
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

/// How a turn comes to its entry.
#[derive(Hash)]
pub(crate) enum CardTurns {
    Lattice(Box<RollEntries>),
    General(GeneralEntries),
}

/// What the turns of a card can come to. Entries go by their places.
pub(super) struct Listed {
    /// In order, each with the place of the counters that it leaves.
    pub entries: Vec<(Entry, u32)>,
    /// The first are those of a game's start.
    pub counters: Vec<Counters>,
    /// By those, the entries that a turn can make.
    pub made: Vec<Vec<u32>>,
}

pub(crate) struct CardGraph {
    pub turns: CardTurns,
    pub boxes: Boxes,
    pub bonus: BonusSums,
    /// Every entry that a turn can make, in order. One is here for each value that it can leave the
    /// counters at.
    pub entries: Vec<Entry>,
    /// The places of each box's entries.
    pub entries_of: Vec<Range<usize>>,
    /// Every value that the counters can have as a turn starts.
    pub counters: Vec<Counters>,
    /// It divides all that a card can be paid.
    pub step: StepSize,
    /// By entry: the place of the counters that it leaves, and its steps towards the bonus.
    effects: Vec<(u32, i64)>,
    /// By counters, the entries that a turn can make.
    made: Vec<Vec<u32>>,
    /// The same, but only the least and the most of those that lead to one card.
    extremes: Vec<Vec<u32>>,
}

/// The places of each box's entries, among all in their order.
pub(super) fn by_box(entries: &[Entry], boxes: &Boxes) -> Vec<Range<usize>> {
    let start = |of_box| entries.partition_point(|entry| entry.of_box < of_box);
    (0..boxes.count).map(|of_box| start(of_box)..start(of_box + 1)).collect()
}

impl CardGraph {
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        let boxes = Boxes::new(rules)?;
        let (turns, Listed { entries, counters, made }) = if rules.has_regular_turn() {
            let (turns, listed) = RollEntries::new(rules, &boxes, context)?;
            (CardTurns::Lattice(Box::new(turns)), listed)
        } else {
            let (turns, listed) = GeneralEntries::new(rules, &boxes, context)?;
            (CardTurns::General(turns), listed)
        };
        let (entries, left): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let CardRules { bonus, repeat, .. } = &boxes.rules;
        let others =
            bonus.iter().map(|bonus| bonus.points).chain(repeat.map(|repeat| repeat.points));
        let all_points = entries.iter().map(|entry| entry.points).chain(others);
        limits::CARD_POINTS.check(all_points.clone().map(i64::unsigned_abs).max().unwrap_or(0))?;
        let (step, entries_of) = (StepSize::dividing(all_points), by_box(&entries, &boxes));
        let holds = |of_box: usize| {
            entries[entries_of[of_box].clone()].iter().map(|entry| entry.points).collect()
        };
        let bonus = BonusSums::new(bonus.as_ref(), holds);
        let steps = entries.iter().map(|entry| bonus.step.steps(boxes.towards_bonus(*entry)).0);
        let effects = left.into_iter().zip(steps).collect_vec();
        let extremes = |made: &Vec<u32>| {
            let leads_to = |place: &u32| {
                let entry = entries[*place as usize];
                (entry.of_box, entry.is_repeat, entry.points > 0, effects[*place as usize])
            };
            let alike = made.iter().copied().into_group_map_by(leads_to).into_values();
            alike.flat_map(|alike| [alike[0], alike[alike.len() - 1]]).sorted().dedup().collect()
        };
        let extremes = made.iter().map(extremes).collect();
        Ok(Self {
            turns,
            boxes,
            bonus,
            entries,
            entries_of,
            counters,
            step,
            effects,
            made,
            extremes,
        })
    }

    /// The sums and comparisons of one turn, on average. Half the boxes are then open.
    pub fn turn_work(&self) -> f64 {
        let (turn, stops) = match &self.turns {
            CardTurns::Lattice(rolls) => rolls.work(),
            CardTurns::General(stops) => stops.work(),
        };
        turn + (stops * self.boxes.count / 2) as f64
    }

    /// An empty card. Its bonus may be sure from the start.
    pub fn start(&self) -> Written {
        self.with_sum(Filling::EMPTY, 0, 0)
    }

    /// The number of a player's card, and their score with any bonus that is sure here.
    pub fn number(&self, standings: &Standings, seat: Seat) -> Result<Written> {
        let (card, counters) = (standings.cards[seat.index()], standings.counters_of(seat));
        let counters = self.counters.iter().position(|other| *other == counters);
        let counters = counters.ok_or_else(|| {
            Error::input("no turn starts with those counters").in_option("counters")
        })?;
        let sum = card.towards_bonus.map_or(Sums::SETTLED, |sum| self.bonus.step.steps(sum).0);
        let filling = Filling { filled: card.filled, counters: counters as u32 };
        Ok(self.with_sum(filling, sum, standings.of(seat).score.0))
    }

    /// The entries that a turn may come to, by their places.
    #[inline]
    pub fn made(&self, filling: Filling) -> impl Iterator<Item = usize> {
        self.taken(&self.made, filling)
    }

    /// Enough of those to reach every card that follows, with the least and the most points.
    #[inline]
    pub fn extremes(&self, filling: Filling) -> impl Iterator<Item = usize> {
        self.taken(&self.extremes, filling)
    }

    #[inline]
    fn taken(&self, lists: &[Vec<u32>], filling: Filling) -> impl Iterator<Item = usize> {
        let places = lists[filling.counters as usize].iter().map(|place| *place as usize);
        places.filter(move |place| self.boxes.takes(filling.filled, self.entries[*place]))
    }

    /// Where an entry leads, its points with any repeat, and its steps towards the bonus.
    #[inline]
    pub fn effect(&self, filled: Filled, place: usize) -> (Filling, i64, i64) {
        let (entry, (counters, steps)) = (self.entries[place], self.effects[place]);
        let points = entry.points + self.boxes.repeat_points(filled, entry);
        (Filling { filled: self.boxes.fill(filled, entry), counters }, points, steps)
    }

    #[inline]
    pub fn write(&self, NumberedCard { filling, sum }: NumberedCard, place: usize) -> Written {
        self.writer(filling, place)(sum)
    }

    /// The same for any of the sums that go with some filled boxes.
    #[inline(always)]
    pub fn writer(&self, filling: Filling, place: usize) -> impl Fn(SumPlace) -> Written {
        let (next, points, steps) = self.effect(filling.filled, place);
        let is_of_the_bonus = self.boxes.is_of_the_bonus(self.entries[place].of_box);
        let sums =
            is_of_the_bonus.then(|| [filling, next].map(|at| self.bonus.sums(at.filled.boxes)));
        move |sum| match sums {
            Some([before, after]) => {
                self.at_place(next, after.place(before.sum(sum) + steps), points)
            }
            None => self.at_place(next, (sum, false), points),
        }
    }

    /// The empty card, but for a 0 in one box. Its points are all that it has.
    pub fn without(&self, of_box: usize) -> Written {
        let filled = Filled { boxes: 1 << of_box, repeats_pay: false };
        self.with_sum(Filling { filled, ..Filling::EMPTY }, 0, 0)
    }

    #[inline]
    fn with_sum(&self, filling: Filling, sum: i64, points: i64) -> Written {
        self.at_place(filling, self.bonus.sums(filling.filled.boxes).place(sum), points)
    }

    #[inline(always)]
    fn at_place(
        &self,
        filling: Filling,
        (sum, wins_bonus): (SumPlace, bool),
        points: i64,
    ) -> Written {
        let points = points + if wins_bonus { self.bonus.points } else { 0 };
        Written { card: NumberedCard { filling, sum }, points, wins_bonus }
    }
}

/// All that a solve reads.
impl Hash for CardGraph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.turns, &self.boxes, &self.entries, &self.effects).hash(state);
    }
}
