//! A rising turn with a policy's choices already made, as far as they have come up before.
//!
//! Which keep is best is as good as random to a processor, so weighing keeps is most of what a
//! simulation would do. Most throws are at low totals, where the same few choices come again and again.

use std::cell::Cell;
use std::convert::Infallible;

use itertools::Itertools;

use super::random::{Random, Sampler};
use crate::play::graph::{KeepChoice, KeepWalk, Node, Spot, Walk};
use crate::play::state::{Steps, TurnEnd};

/// Choices are remembered at so many totals, or at fewer if that would take too many cells.
const MOST_TOTALS: usize = 64;
const MOST_CELLS: usize = 1 << 16;

/// Where each outcome of a throw from each low total has led.
pub(crate) struct Memory {
    /// For each position, the place of its first outcome among those of all.
    firsts: Vec<usize>,
    outcomes: usize,
    cells: Vec<Cell<Remembrance>>,
    /// Only what was noted in this era is remembered.
    era: u16,
}

/// It is one word, and so moves in one step.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Remembrance {
    era: u16,
    position: u16,
    total: u8,
    /// The highest total that any of the keeps would have made.
    highest: u8,
    then: Then,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Then {
    #[default]
    Throw,
    Bank,
    Bust,
}

/// `choose` must choose as it did before, among keeps that all stay below the total `alike_below`.
pub(crate) struct Remembered<'a, Choose> {
    pub walk: KeepWalk<'a>,
    pub choose: Choose,
    pub memory: &'a Memory,
    pub alike_below: Steps,
}

/// A turn that is played from memory alone, for as long as that goes.
pub(crate) struct ByRote<'a> {
    pub random: Random,
    pub throws: u32,
    memory: &'a Memory,
    alike_below: Steps,
    last: Remembrance,
}

impl<'a> ByRote<'a> {
    #[inline(always)]
    pub fn new(memory: &'a Memory, alike_below: Steps, random: Random) -> Self {
        Self { random, throws: 0, memory, alike_below, last: Remembrance::default() }
    }

    /// Plays the turns a throw of each at a time. When a turn ends is as good as random, so this way
    /// no branch depends on it. A turn stops before any throw whose outcome is not remembered.
    pub fn play_all(turns: &mut [Self], sampler: &Sampler) {
        let mut running = (0..turns.len() as u32).collect_vec();
        while !running.is_empty() {
            let mut going_on = 0;
            for place in 0..running.len() {
                let number = running[place];
                let turn = &mut turns[number as usize];
                let (spot, mut random) = (turn.spot(), turn.random.clone());
                let index = sampler.draw(spot.place, &mut random);
                if let Some(next) = turn.memory.recall(spot, index, turn.alike_below) {
                    (turn.last, turn.random, turn.throws) = (next.get(), random, turn.throws + 1);
                    running[going_on] = number;
                    going_on += usize::from(turn.last.then == Then::Throw);
                }
            }
            running.truncate(going_on);
        }
    }

    /// The total and position that it has come to.
    #[inline(always)]
    pub fn spot(&self) -> Spot {
        Spot { level: self.last.total.into(), place: self.last.position as usize }
    }

    #[inline(always)]
    pub fn has_ended(&self) -> bool {
        self.last.then != Then::Throw
    }

    #[inline(always)]
    pub fn end(&self) -> TurnEnd {
        if self.last.then == Then::Bank {
            TurnEnd::Bank(Steps(self.last.total.into()))
        } else {
            TurnEnd::Bust
        }
    }
}

impl Remembrance {
    /// Rare ends and high totals are not remembered.
    #[inline(always)]
    fn of(next: Node<Infallible>, highest: Steps, era: u16) -> Option<Self> {
        let (then, total, position) = match next {
            Node::Throw(spot) => (Then::Throw, spot.level, spot.place),
            Node::End(TurnEnd::Bank(total), place) => (Then::Bank, total.0, place),
            Node::End(TurnEnd::Bust, _) => (Then::Bust, 0, 0),
            _ => return None,
        };
        debug_assert!(total <= highest.0, "the first keep of a class is the richest");
        let highest = highest.0.try_into().ok()?;
        Some(Self { era, position: position.try_into().ok()?, total: total as u8, highest, then })
    }

    #[inline(always)]
    fn next(self) -> Node<Infallible> {
        let (total, place) = (i64::from(self.total), self.position as usize);
        match self.then {
            Then::Throw => Node::Throw(Spot { level: total, place }),
            Then::Bank => Node::End(TurnEnd::Bank(Steps(total)), place),
            Then::Bust => Node::End(TurnEnd::Bust, 0),
        }
    }
}

impl Memory {
    pub fn new(walk: &KeepWalk) -> Self {
        let counts = (0..walk.places()).map(|position| walk.chances(position).count());
        let firsts =
            counts.clone().scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count)));
        let outcomes: usize = counts.sum();
        let cells = vec![Cell::default(); MOST_TOTALS.min(MOST_CELLS / outcomes) * outcomes];
        Self { firsts: firsts.collect_vec(), outcomes, cells, era: 1 }
    }

    /// One with no room.
    pub fn blank(walk: &KeepWalk) -> Self {
        Self { firsts: vec![0; walk.places()], outcomes: 0, cells: Vec::new(), era: 1 }
    }

    pub fn forget(&mut self) {
        self.era = self.era.checked_add(1).unwrap_or_else(|| {
            self.cells.fill(Cell::default());
            1
        });
    }

    #[inline(always)]
    fn cell(&self, spot: Spot, index: usize) -> Option<&Cell<Remembrance>> {
        let row = spot.level.min(MOST_TOTALS as i64) as usize;
        self.cells.get(row * self.outcomes + self.firsts[spot.place] + index)
    }

    /// Where an outcome has led, if that holds for a policy that is the same below some total.
    #[inline(always)]
    fn recall(&self, spot: Spot, index: usize, alike_below: Steps) -> Option<&Cell<Remembrance>> {
        let holds =
            |known: Remembrance| known.era == self.era && Steps(known.highest.into()) < alike_below;
        self.cell(spot, index).filter(|cell| holds(cell.get()))
    }
}

impl<'a, Choose: Fn(KeepChoice<'a>) -> Node<KeepChoice<'a>>> Remembered<'a, Choose> {
    /// Makes the choices, and notes where they lead if there is a cell for that.
    #[inline(never)]
    fn work_out(&self, spot: Spot, index: usize) -> Node<Infallible> {
        let mut node = self.walk.outcome(spot, index);
        let highest = match node {
            Node::Choice(KeepChoice::Keep(from, [richest, ..])) => from.after(*richest).total,
            _ => Steps(spot.level),
        };
        let next = loop {
            match node {
                Node::Choice(choice) => node = (self.choose)(choice),
                Node::Throw(next) => break Node::Throw(next),
                Node::End(end, place) => break Node::End(end, place),
            }
        };
        if highest < self.alike_below
            && let Some((cell, noted)) =
                self.memory.cell(spot, index).zip(Remembrance::of(next, highest, self.memory.era))
        {
            cell.set(noted);
        }
        next
    }
}

impl<'a, Choose: Fn(KeepChoice<'a>) -> Node<KeepChoice<'a>>> Walk for Remembered<'a, Choose> {
    type Choice = Infallible;

    fn places(&self) -> usize {
        self.walk.places()
    }

    fn odds_count(&self) -> usize {
        self.walk.odds_count()
    }

    #[inline(always)]
    fn odds_at(&self, spot: Spot) -> usize {
        self.walk.odds_at(spot)
    }

    fn chances(&self, odds: usize) -> impl Iterator<Item = f64> {
        self.walk.chances(odds)
    }

    #[inline(always)]
    fn outcome(&self, spot: Spot, index: usize) -> Node<Infallible> {
        let known = self.memory.recall(spot, index, self.alike_below);
        known.map_or_else(|| self.work_out(spot, index), |known| known.get().next())
    }

    fn options(&self, choice: Infallible) -> Vec<Node<Infallible>> {
        match choice {}
    }
}
