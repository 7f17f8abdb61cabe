//! Every partition of one roll.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Partition;
use super::parts::{Parts, RollPart, fitting};
use super::trail::file_order;
use crate::base::{Error, Result, limits, message, option};
use crate::dice::Roll;
use crate::rules::{Pick, Rules};

/// Every way to take one or more combinations from a roll that the rules fit, best first.
pub(crate) fn all_partitions(rules: &Rules, roll: &Roll) -> Result<Vec<Partition>> {
    let refuse =
        |error: Error| error.help(message!["leave out ", option("all"), ", or score fewer dice"]);
    let mut lists = Vec::new();
    if rules.pick() == Pick::One {
        limits::PARTITIONS.check(fitting(rules, roll, roll.len()).count()).map_err(refuse)?;
        lists.extend(fitting(rules, roll, roll.len()).map(|id| vec![id]));
    } else {
        let tree = ListingTree { parts: Parts::new(rules, roll) };
        let root = (tree.parts.whole, 0);
        let with_empty = tree.count(root, &mut FxHashMap::default()).map_err(refuse)?;
        limits::PARTITIONS.check(with_empty - 1).map_err(refuse)?;
        tree.list(root, &mut Vec::new(), &mut lists);
    }
    let merit = |list: &[usize]| {
        let taken = list.iter().map(|id| &rules.moves.scoring[*id]);
        let (points, used) =
            taken.fold((0, 0), |sum, fit| (sum.0 + fit.points, sum.1 + fit.dice.len()));
        (Reverse(points), Reverse(used), list.len())
    };
    lists.sort_by(|a, b| {
        merit(a).cmp(&merit(b)).then_with(|| file_order(&rules.moves.scoring, a, b))
    });
    Ok(lists.into_iter().map(|list| Partition::of(rules, roll, list)).collect())
}

/// The dice left, and how many of the moves that hold their lowest face are ruled out.
type ListingNode = (RollPart, usize);

/// Meets each partition once, by taking moves in order of lowest face and then of file.
struct ListingTree {
    parts: Parts,
}

impl ListingTree {
    /// Each move that may come next, then the choice to leave the lowest face unused.
    fn branches(
        &self,
        (part, ruled_out): ListingNode,
    ) -> impl Iterator<Item = (Option<usize>, ListingNode)> {
        let lowest = self.parts.lowest(part);
        let moves = lowest.moves.iter().enumerate();
        let takes = moves.skip(ruled_out).filter_map(move |(place, &(id, taken))| {
            let rest = self.parts.without(part, taken)?;
            Some((Some(id), (rest, if rest & lowest.all != 0 { place } else { 0 })))
        });
        takes.chain([(None, (part & !lowest.all, 0))])
    }

    fn count(&self, node: ListingNode, known: &mut FxHashMap<ListingNode, u128>) -> Result<u128> {
        if node.0 == 0 {
            return Ok(1);
        }
        if let Some(count) = known.get(&node) {
            return Ok(*count);
        }
        if known.len() as u64 > limits::SEARCH.most {
            return Err(limits::SEARCH.passed());
        }
        let counts = self.branches(node).map(|(_, next)| self.count(next, known));
        let count = counts.process_results(|counts| counts.fold(0, u128::saturating_add))?;
        known.insert(node, count);
        Ok(count)
    }

    fn list(&self, node: ListingNode, taken: &mut Vec<usize>, lists: &mut Vec<Vec<usize>>) {
        if node.0 == 0 {
            lists.extend((!taken.is_empty()).then(|| taken.iter().copied().sorted().collect()));
            return;
        }
        for (id, next) in self.branches(node) {
            let before = taken.len();
            taken.extend(id);
            self.list(next, taken, lists);
            taken.truncate(before);
        }
    }
}
