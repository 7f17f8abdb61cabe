//! The best partition of one roll, with no table.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Partition;
use super::best_moves::best_single;
use super::parts::{Parts, RollPart, fitting};
use super::trail::Trail;
use crate::base::{Result, limits};
use crate::dice::Roll;
use crate::rules::{Pick, Rules};

impl Rules {
    /// The partition of a roll that scores most.
    ///
    /// Ties go to most dice used, then fewest combinations, then file order. The roll may have
    /// more dice, or more wild faces, than the hand.
    pub fn score(&self, roll: &Roll) -> Result<Partition> {
        let (rules, roll) = self.fitted_to(roll)?;
        Ok(Partition::of(&rules, &roll, best_moves(&rules, &roll, false)?.unwrap_or_default()))
    }

    /// The best partition that uses every die, or `None` if these dice are not a legal keep.
    ///
    /// ```
    /// let rules = hotdice::Rules::preset("greed")?;
    /// assert_eq!(rules.keep(&rules.roll("1 5")?)?.map(|keep| keep.points()), Some(150));
    /// assert_eq!(rules.keep(&rules.roll("1 5 2")?)?, None);
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    pub fn keep(&self, roll: &Roll) -> Result<Option<Partition>> {
        let (rules, roll) = self.fitted_to(roll)?;
        let moves = best_moves(&rules, &roll, true)?.filter(|moves| !moves.is_empty());
        Ok(moves.map(|moves| Partition::of(&rules, &roll, moves)))
    }
}

fn best_moves(rules: &Rules, roll: &Roll, use_all: bool) -> Result<Option<Vec<usize>>> {
    if rules.pick() == Pick::One {
        let allowed = |id: &usize| !use_all || rules.moves.scoring[*id].dice.len() == roll.len();
        let best = fitting(rules, roll, roll.len())
            .filter(allowed)
            .min_by_key(|id| best_single(rules, *id));
        return Ok(best.map(|id| vec![id]));
    }
    let parts = Parts::new(rules, roll);
    let mut search = PartitionSearch {
        rules,
        use_all,
        parts: &parts,
        trails: vec![Trail::default()],
        known: FxHashMap::from_iter([(0, Some(0))]),
    };
    let best = search.best(parts.whole)?;
    Ok(best.map(|best| search.trails[best].moves(&search.trails).sorted().collect()))
}

/// Either the lowest die is unused, or some move holds it: no other choice need be tried.
struct PartitionSearch<'a> {
    rules: &'a Rules,
    use_all: bool,
    parts: &'a Parts,
    trails: Vec<Trail>,
    /// The place in `trails` of each part of the roll met so far, if it has a partition.
    known: FxHashMap<RollPart, Option<usize>>,
}

impl PartitionSearch<'_> {
    fn best(&mut self, part: RollPart) -> Result<Option<usize>> {
        if let Some(known) = self.known.get(&part) {
            return Ok(*known);
        }
        if self.known.len() as u64 > limits::SEARCH.most {
            return Err(limits::SEARCH.passed().help("score fewer dice"));
        }
        let moves = &self.rules.moves.scoring;
        let lowest = self.parts.lowest(part);
        let mut best = None;
        if !self.use_all {
            best = self.best(part - lowest.one)?.map(|rest| self.trails[rest]);
        }
        for &(id, taken) in &lowest.moves {
            let Some(rest) = self.parts.without(part, taken) else { continue };
            if let Some(rest) = self.best(rest)? {
                let trail = Trail::step(moves, id, &self.trails, rest);
                best.get_or_insert_default().improve(trail, moves, &self.trails);
            }
        }
        let place = best.map(|_| self.trails.len());
        self.trails.extend(best);
        self.known.insert(part, place);
        Ok(place)
    }
}
