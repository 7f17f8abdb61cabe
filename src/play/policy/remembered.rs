//! A rising turn with a policy's choices already made, as far as they have come up before.
//!
//! Which keep is best is as good as random to a processor, so weighing keeps is most of what a
//! simulation would do. Most throws are at low totals, where the same few choices come again and again.

use std::cell::Cell;
use std::convert::Infallible;

use itertools::Itertools;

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
    era: u32,
}

#[derive(Clone, Copy)]
struct Remembrance {
    era: u32,
    position: u32,
    total: u8,
    /// The highest total that any of the keeps would have made.
    highest: u8,
    then: Then,
}

#[derive(Clone, Copy)]
enum Then {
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

impl Remembrance {
    /// Rare ends and high totals are not remembered.
    #[inline(always)]
    fn of(next: Node<Infallible>, highest: Steps, era: u32) -> Option<Self> {
        let (then, total, position) = match next {
            Node::Throw(spot) => (Then::Throw, spot.level, spot.place),
            Node::End(TurnEnd::Bank(total), place) => (Then::Bank, total.0, place),
            Node::End(TurnEnd::Bust, _) => (Then::Bust, 0, 0),
            _ => return None,
        };
        debug_assert!(total <= highest.0, "the first keep of a class is the richest");
        let highest = highest.0.try_into().ok()?;
        Some(Self { era, position: position as u32, total: total as u8, highest, then })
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
        let nothing = Remembrance { era: 0, position: 0, total: 0, highest: 0, then: Then::Bust };
        let cells = vec![Cell::new(nothing); MOST_TOTALS.min(MOST_CELLS / outcomes) * outcomes];
        Self { firsts: firsts.collect_vec(), outcomes, cells, era: 1 }
    }

    /// One with no room.
    pub fn blank(walk: &KeepWalk) -> Self {
        Self { firsts: vec![0; walk.places()], outcomes: 0, cells: Vec::new(), era: 1 }
    }

    pub fn forget(&mut self) {
        self.era += 1;
    }
}

impl<'a, Choose: Fn(KeepChoice<'a>) -> Node<KeepChoice<'a>>> Remembered<'a, Choose> {
    /// Makes the choices, and notes where they lead if there is a cell for that.
    #[inline(never)]
    fn work_out(
        &self,
        spot: Spot,
        index: usize,
        cell: Option<&Cell<Remembrance>>,
    ) -> Node<Infallible> {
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
            && let Some((cell, noted)) = cell.zip(Remembrance::of(next, highest, self.memory.era))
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
        let Memory { firsts, outcomes, cells, era } = self.memory;
        let row = spot.level.min(MOST_TOTALS as i64) as usize;
        let cell = cells.get(row * outcomes + firsts[spot.place] + index);
        match cell.map(Cell::get) {
            Some(known) if known.era == *era && Steps(known.highest.into()) < self.alike_below => {
                known.next()
            }
            _ => self.work_out(spot, index, cell),
        }
    }

    fn options(&self, choice: Infallible) -> Vec<Node<Infallible>> {
        match choice {}
    }
}
