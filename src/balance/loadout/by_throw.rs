//! Ranks every hand by its mean throw.
//!
//! The mean is linear in each die's chances. So choosing a die folds the table of scores into one
//! for a die fewer, hands that start alike share those folds, and the last die costs a dot product.

use itertools::Itertools;
use rayon::prelude::*;

use super::stock::{Picks, Stock, count_hands, rules_with, whole_throw};
use crate::base::{Context, Result, limits};
use crate::dice::Face;
use crate::rules::Rules;
use crate::score::ScoreTable;

struct Folds<'a> {
    stock: &'a [Stock],
    /// For each kind of die, the chance of each face.
    chances: Vec<Vec<f64>>,
    /// For each number of dice, for each roll and face: the roll with that face added, in
    /// its level.
    next: Vec<Vec<u32>>,
    faces: usize,
    /// If order matters, every arrangement is a hand of its own.
    ordered: bool,
    keep: usize,
    context: &'a Context,
}

/// The best hands so far. None that is worth less than `floor` can join them.
struct Best {
    hands: Vec<(f64, Picks)>,
    floor: f64,
}

/// The `keep` best hands, best first, with their means to about fifteen digits. Points past a
/// `goal` count for nothing.
pub(super) fn rank(
    (rules, stock): (&Rules, &[Stock]),
    keep: usize,
    goal: Option<i64>,
    context: &Context,
) -> Result<Vec<(f64, Picks)>> {
    if rules.has_a_bag() {
        return rank_bags((rules, stock), keep, context);
    }
    let jokers = stock
        .iter()
        .filter(|owned| owned.die.weight(Face::WILD) > 0)
        .map(|owned| owned.names.len());
    let widened = rules.widened(0, jokers.sum::<usize>().min(rules.dice()))?;
    let space = widened.space()?;
    let (scores, all) = (ScoreTable::new(&widened, &space, &context.quiet()), rules.hand.faces);
    context.check()?;
    let faces = (0..if space.is_ordered() { all.sides } else { space.multisets.kinds })
        .map(|index| all.at(index))
        .collect_vec();
    let with_face = |(row, face): (usize, &Face)| {
        let mut roll = space.roll(row);
        roll.push(*face);
        (space.row(&rules.arrange(roll)) - space.level(roll.len()).start) as u32
    };
    let chances = |owned: &Stock| faces.iter().map(|face| owned.die.chance(*face)).collect();
    let folds = Folds {
        stock,
        chances: stock.iter().map(chances).collect(),
        next: (0..rules.dice())
            .map(|n| space.level(n).cartesian_product(&faces).map(with_face).collect())
            .collect(),
        faces: faces.len(),
        ordered: space.is_ordered(),
        keep,
        context,
    };
    let table = space
        .level(rules.dice())
        .map(|row| scores.optimal(row).min(goal.unwrap_or(i64::MAX)) as f64)
        .collect_vec();
    context.begin("Ranking hands by throw", stock.len() as u64);
    let starting_with = |kind: usize| {
        let mut best = Best { hands: Vec::new(), floor: f64::NEG_INFINITY };
        folds.choose(kind, &table, &mut Vec::new(), &mut best);
        context.advance(1);
        best.trim(keep);
        best
    };
    let merge = |mut ours: Best, theirs: Best| {
        ours.hands.extend(theirs.hands);
        ours.trim(keep);
        ours
    };
    let best =
        (0..stock.len()).into_par_iter().with_max_len(1).map(starting_with).reduce_with(merge);
    context.check()?;
    Ok(best.map_or(Vec::new(), |best| best.hands))
}

/// The mean of a draw is not linear in each die's chances alone, so each bag is worked out by itself.
fn rank_bags(
    (rules, stock): (&Rules, &[Stock]),
    keep: usize,
    context: &Context,
) -> Result<Vec<(f64, Picks)>> {
    limits::BAGS_BY_THROW.check(count_hands(rules, stock))?;
    let size = rules.hand.all().len();
    let mut bags = vec![Picks::new()];
    for (kind, owned) in stock.iter().enumerate() {
        let later: usize = stock[kind + 1..].iter().map(|owned| owned.names.len()).sum();
        let with_more = |bag: &Picks| {
            let room = size - bag.len();
            let counts = room.saturating_sub(later)..=room.min(owned.names.len());
            counts.map(|count| [bag.clone(), vec![kind; count]].concat()).collect_vec()
        };
        bags = bags.iter().flat_map(with_more).collect();
    }
    let mean = |bag: Picks| {
        Ok((whole_throw(&rules_with(rules, stock, &bag)?, context)?.mean.to_f64(), bag))
    };
    let mut best =
        Best { hands: bags.into_par_iter().map(mean).collect::<Result<_>>()?, floor: f64::MIN };
    best.trim(keep);
    Ok(best.hands)
}

impl Folds<'_> {
    /// Adds a die of `kind` to `picks`. `table` holds the mean, given what the dice yet to
    /// pick show.
    fn choose(&self, kind: usize, table: &[f64], picks: &mut Picks, best: &mut Best) {
        if picks.iter().filter(|picked| **picked == kind).count() == self.stock[kind].names.len() {
            return;
        }
        picks.push(kind);
        let left = self.next.len() - picks.len();
        let fold = |rolls: &[u32]| {
            rolls
                .iter()
                .zip(&self.chances[kind])
                .map(|(roll, chance)| chance * table[*roll as usize])
                .sum::<f64>()
        };
        if left > 0 && !self.context.is_cancelled() {
            let folded = self.next[left].chunks(self.faces).map(fold).collect_vec();
            (if self.ordered { 0 } else { kind }..self.stock.len())
                .for_each(|kind| self.choose(kind, &folded, picks, best));
        } else if left == 0 && fold(&self.next[0]) >= best.floor {
            // The die picked first is the one thrown last.
            let hand =
                if self.ordered { picks.iter().rev().copied().collect() } else { picks.clone() };
            best.hands.push((fold(&self.next[0]), hand));
            if best.hands.len() > 2 * self.keep {
                best.trim(self.keep);
            }
        }
        picks.pop();
    }
}

impl Best {
    fn trim(&mut self, keep: usize) {
        self.hands.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        self.hands.truncate(keep);
        self.floor = self.hands.get(keep - 1).map_or(self.floor, |(mean, _)| *mean);
    }
}
