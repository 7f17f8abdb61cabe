//! A turn of throwing, holding and throwing again.
//!
//! Both of its steps go one die at a time. A throw adds a die to a [`Set`], until it is the whole
//! hand. A hold takes a die away from a roll, until the player likes what is left. So the mean over
//! all throws and the best of all holds are each one pass over the edges between sets.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use itertools::Itertools;

use super::sets::{Set, Sets, ShownDie};
use crate::base::{Result, limits};
use crate::dice::{Roll, Space};
use crate::play::state::{TableDie, TurnState};
use crate::rules::{RerollRules, Rules};

/// Rows of one width, laid end to end. Each starts with the set that it is about.
pub(crate) struct Rows {
    pub width: usize,
    pub sets: Vec<Set>,
}

pub(crate) struct HoldGraph {
    pub rules: RerollRules,
    pub sets: Sets,
    /// The rows of `space` that the whole hand can show. A *roll* is a place in this list.
    pub rolls: Vec<usize>,
    pub space: Space,
    /// How many numbers of re-rolls score differently: one, or all.
    pub scorings: usize,
    /// A set, and what each face of one more die makes of it. Each list has the kind of that die.
    /// A row reads only sets whose rows come before it.
    pub throws: Vec<(usize, Rows)>,
    /// A set that is not the whole hand, the set from which the throw starts if it is held, and
    /// each that picking up a die leaves. Smaller sets come first.
    pub holds: Vec<Rows>,
    /// The same for the whole hand, with its roll in the second place.
    pub hands: Vec<Rows>,
    /// Each whole hand that the first throw can show, with its chance.
    pub first_throw: Vec<(Set, f64)>,
    /// For each set, its list among `holds` and then `hands`, and where its row starts.
    row_of: Vec<(u32, u32)>,
}

impl Rows {
    #[inline(always)]
    pub fn iter(&self) -> std::slice::ChunksExact<'_, Set> {
        self.sets.chunks_exact(self.width)
    }
}

impl HoldGraph {
    /// The set with no dice, from which a turn starts.
    pub const EMPTY: Set = 0;

    /// Without `[reroll]`, the turn is one throw.
    pub fn new(rules: &Rules) -> Result<Self> {
        let reroll = RerollRules::of(rules);
        let stays = reroll.held_dice_stay();
        let count = Sets::count(rules, stays).saturating_mul(reroll.times as u128 + 1);
        let advice = "use fewer dice, fewer kinds of them or fewer re-rolls";
        limits::HOLDS.check(count).map_err(|error| error.help(advice))?;
        let (space, sets) = (rules.space()?, Sets::new(rules, stays));
        let mut model = Self {
            rules: reroll,
            rolls: Vec::new(),
            space,
            scorings: RerollRules::scorings(rules),
            throws: list_throws(&sets),
            holds: Vec::new(),
            hands: Vec::new(),
            first_throw: Vec::new(),
            row_of: vec![(0, 0); sets.len],
            sets,
        };
        model.list_holds(rules);
        let mut start = vec![0.0; model.sets.len];
        start[Self::EMPTY as usize] = 1.0;
        model.first_throw = model.throw(start);
        Ok(model)
    }

    /// Stands where a hold is not allowed. It is one past the last set.
    pub fn barred(&self) -> Set {
        self.sets.len as Set
    }

    /// Whether it has no bearing on a roll what was held before, or how many re-rolls were made.
    pub fn is_memoryless(&self) -> bool {
        !self.rules.held_dice_stay() && self.scorings == 1
    }

    /// The scoring that counts after so many re-rolls.
    #[inline]
    pub fn scoring(&self, rerolls: usize) -> usize {
        rerolls.min(self.scorings - 1)
    }

    /// The second entry of a set's row, and the sets that picking up a die leaves, in the order
    /// that breaks ties.
    #[inline(always)]
    pub fn row(&self, set: Set) -> (u32, &[Set]) {
        let (list, start) = self.row_of[set as usize];
        let rows = self.holds.get(list as usize);
        let rows = rows.unwrap_or_else(|| &self.hands[list as usize - self.holds.len()]);
        let row = &rows.sets[start as usize..][..rows.width];
        (row[1], &row[2..])
    }

    /// The roll that a whole hand shows.
    #[inline]
    pub fn roll(&self, hand: Set) -> usize {
        self.row(hand).0 as usize
    }

    /// Whether a set that is not the whole hand may be held.
    pub fn may_hold(&self, set: Set) -> bool {
        self.row(set).0 != self.barred()
    }

    /// Every hold that a whole hand allows while a re-roll is left.
    pub fn holds_within(&self, hand: Set) -> impl Iterator<Item = Set> {
        let (mut holds, mut unseen) = (BTreeSet::new(), vec![hand]);
        while let Some(set) = unseen.pop() {
            unseen.extend(self.row(set).1.iter().filter(|smaller| holds.insert(**smaller)));
        }
        holds.into_iter().rev().filter(|set| self.may_hold(*set))
    }

    /// The sums and comparisons of one turn.
    pub fn work(&self) -> f64 {
        let lists = self.throws.iter().map(|(_, rows)| rows).chain(&self.holds).chain(&self.hands);
        let edges: usize = lists.map(|rows| rows.sets.len()).sum();
        (edges * self.rules.times + self.first_throw.len()) as f64
    }

    fn list_holds(&mut self, rules: &Rules) {
        let (ranges, smaller) = pick_ups(&self.sets);
        // A counting sort by size, and then by the number of pick-ups, which is at most that.
        let shapes = rules.dice() + 1;
        let mut shaped = vec![Vec::new(); shapes * shapes];
        for set in self.sets.all() {
            shaped[self.sets.size(set) * shapes + ranges[set as usize].len()].push(set);
        }
        let shaped = shaped.iter().enumerate().filter(|(_, alike)| !alike.is_empty());
        let level = self.space.level(rules.dice());
        let mut roll_of_row = vec![None; level.len()];
        for (list, (shape, alike)) in shaped.enumerate() {
            let (is_whole, width) = (shape / shapes == rules.dice(), 2 + shape % shapes);
            let mut sets = Vec::with_capacity(width * alike.len());
            for &set in alike {
                self.row_of[set as usize] = (list as u32, sets.len() as u32);
                let second = if is_whole {
                    let faces = self.sets.dice(set).map(|die| die.face);
                    let row = self.space.row(&rules.arrange(Roll::of(rules.hand.faces, faces)));
                    *roll_of_row[row - level.start].get_or_insert_with(|| {
                        self.rolls.push(row);
                        self.rolls.len() as u32 - 1
                    })
                } else {
                    self.held(set)
                };
                sets.extend([set, second]);
                sets.extend(&smaller[ranges[set as usize].clone()]);
            }
            if is_whole { &mut self.hands } else { &mut self.holds }.push(Rows { width, sets });
        }
    }

    /// The set from which the next throw starts, if these dice are held.
    fn held(&self, set: Set) -> Set {
        let dice = || self.sets.dice(set);
        if !self.rules.may_hold(dice().any(|die| !die.stays)) {
            return self.barred();
        }
        if !self.rules.held_dice_stay() {
            return set;
        }
        self.sets.of(dice().map(|die| ShownDie { stays: true, ..die })).unwrap_or(self.barred())
    }

    /// The set of the dice that have a face, if they can show it.
    pub fn set_of(&self, turn: &TurnState) -> Option<Set> {
        let shown =
            |die: &TableDie| Some(ShownDie { kind: die.kind, face: die.face?, stays: die.stays });
        self.sets.of(turn.dice.iter().filter_map(shown))
    }

    /// Each whole hand that a throw can show, with its chance, given that of each set before it.
    fn throw(&self, mut chances: Vec<f64>) -> Vec<(Set, f64)> {
        for (kind, rows) in self.throws.iter().rev() {
            for row in rows.iter().rev() {
                let before = chances[row[0] as usize];
                for (set, chance) in row[1..].iter().zip(&self.sets.kinds[*kind].chances) {
                    chances[*set as usize] += before * chance;
                }
            }
        }
        let hands = self.hands.iter().flat_map(Rows::iter).map(|row| row[0]);
        hands.map(|set| (set, chances[set as usize])).filter(|outcome| outcome.1 > 0.0).collect()
    }
}

/// All that a solve reads.
impl Hash for HoldGraph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sets.kinds.iter().for_each(|kind| (kind.die.weights(), kind.places.len()).hash(state));
        (self.rules, &self.rolls).hash(state);
    }
}

/// One more die leads to a set of a higher number, whose next die is of the same kind or a later one.
fn list_throws(sets: &Sets) -> Vec<(usize, Rows)> {
    let empty = |kind: usize| Rows { width: 1 + sets.kinds[kind].chances.len(), sets: Vec::new() };
    let mut throws = (0..sets.kinds.len()).rev().map(|kind| (kind, empty(kind))).collect_vec();
    for set in sets.all().rev() {
        if let Some(kind) = sets.next_kind(set) {
            let (_, rows) = &mut throws[sets.kinds.len() - 1 - kind];
            rows.sets.push(set);
            rows.sets.extend(sets.kinds[kind].after_throw(set));
        }
    }
    throws
}

/// For each set, where the sets that picking up a die leaves stand in one list.
fn pick_ups(sets: &Sets) -> (Vec<Range<usize>>, Vec<Set>) {
    let each_edge = |visit: &mut dyn FnMut(Set, usize)| {
        for kind in &sets.kinds {
            // Of two sets that one die leaves, that without the lower face has the higher number.
            for smaller in sets.all().rev().filter(|set| kind.has_room(*set)) {
                kind.after_throw(smaller).for_each(|larger| visit(smaller, larger as usize));
            }
        }
    };
    let (mut ranges, mut edges) = (vec![0..0; sets.len], 0);
    each_edge(&mut |_, larger| ranges[larger].end += 1);
    for range in &mut ranges {
        (*range, edges) = (edges..edges, edges + range.end);
    }
    let mut all = vec![0; edges];
    each_edge(&mut |smaller, larger| {
        all[ranges[larger].end] = smaller;
        ranges[larger].end += 1;
    });
    (ranges, all)
}
