//! The cheat sheet for pressing one's luck. Its numbers come from a search, one at a time.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use crate::base::{Context, Result};
use crate::play::graph::{Choice, KeepChoice, KeepGraph, KeepWalk, Node, Position};
use crate::play::policy::{NEGLIGIBLE, Policy, TurnMean};
use crate::play::state::{Steps, TurnEnd};
use crate::play::turn::banking::Banking;

/// While searching, a turn is followed only as far as this chance.
const ROUGH: f64 = 1e-7;
/// A change must gain this share of the best turn, so that no number is odd for nothing.
const WORTH_A_CHANGE: f64 = 2e-5;
/// The search tries at most so many sheets, and fewer once it has weighed so many keeps.
const MOST_TRIES: usize = 300;
const MOST_WORK: usize = 600_000_000;

/// A player picks hot dice if there are any. Otherwise the pick is the keep of the most points or,
/// with more dice than `keep_most_up_to`, of the most points less `die_cost` for each die that
/// leaves the hand. If the most points would bring the total to `bank_from` of the dice that the
/// pick leaves, the player takes those and banks. If not, the player throws on with the pick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct PressSheet {
    /// The points that it counts against each die kept.
    pub die_cost: i64,
    /// With so many dice thrown or fewer, it keeps the most points.
    pub keep_most_up_to: usize,
    /// By dice left, from one up. Under a penalty, a second list is for when a bust would bring it.
    pub bank_from: Vec<Vec<Option<i64>>>,
}

struct SheetSearch<'a> {
    banking: &'a Banking,
    best: PressSheet,
    gain: f64,
    tries_left: usize,
    context: &'a Context,
}

impl PressSheet {
    /// Also gives its mean points and its chance of a bust.
    pub(super) fn search(banking: &Banking, context: &Context) -> Result<(Self, (f64, f64))> {
        let Banking { turn, strategy } = banking;
        let (unit, dice) = (round_unit(banking), turn.positions.size(Position::WHOLE));
        let plans = [0, strategy.plans.len() - 1].into_iter().dedup();
        let bank_from = plans.map(|busts| first_totals(banking, busts, unit)).collect_vec();
        let work = turn.choice_count().max(1) * strategy.cut.row() * bank_from.len();
        let best = Self { die_cost: 0, keep_most_up_to: 0, bank_from };
        let tries_left = MOST_TRIES.min(MOST_WORK / work);
        context.begin("Writing a cheat sheet", tries_left as u64);
        let gain = best.mean(turn, ROUGH, context)?.gain;
        let mut search = SheetSearch { banking, best, gain, tries_left, context };
        let mut before = None;
        while before.replace(search.best.clone()).as_ref() != Some(&search.best) {
            // Neither of these two shows its worth without the other. The likeliest come first, as
            // a large turn has few tries.
            let fews = (1..dice.min(10)).sorted_by_key(|few| few.abs_diff(2 * dice / 3));
            for (few, units) in fews.cartesian_product([3, 2, 4, 1, 6, 8]) {
                let cost = unit.saturating_mul(units);
                search.attempt(|sheet| (sheet.keep_most_up_to, sheet.die_cost) = (few, cost))?;
            }
            for (list, left) in (0..search.best.bank_from.len()).cartesian_product(0..dice) {
                for way in [1, -1] {
                    // High totals move in longer strides, of about a tenth.
                    let moved = |total: i64| {
                        total.saturating_add(way * unit * (1 + total / unit / 10)).max(unit)
                    };
                    while search.attempt(|sheet| {
                        sheet.bank_from[list][left] = sheet.bank_from[list][left].map(moved)
                    })? {}
                }
            }
        }
        let TurnMean { gain, bust } = search.best.mean(turn, NEGLIGIBLE, context)?;
        Ok((search.best, (turn.step.mean_points(gain), bust)))
    }

    fn mean(&self, turn: &KeepGraph, negligible: f64, context: &Context) -> Result<TurnMean> {
        let follow = |bank_from: &Vec<Option<i64>>| {
            let walk = KeepWalk::for_points(turn);
            Policy::new(|choice| self.choose(walk, bank_from, choice))
                .mean(&walk, negligible, context)
        };
        let means: Vec<_> = self.bank_from.iter().map(follow).try_collect()?;
        let mut by_busts = vec![means[0]; turn.penalty.counts - 1];
        by_busts.extend(means.last());
        Ok(TurnMean::in_the_long_run(turn, &by_busts))
    }

    /// Picks a keep and what to do after it, both at once.
    fn choose<'a>(
        &self,
        walk: KeepWalk<'a>,
        bank_from: &[Option<i64>],
        choice: KeepChoice<'a>,
    ) -> Node<KeepChoice<'a>> {
        // Keeps are in the order that breaks ties, which has the most points first.
        let KeepChoice::Keep(from, keeps @ [most, ..]) = choice else {
            return Node::End(TurnEnd::Bust, 0);
        };
        let (positions, step) = (&walk.turn.positions, walk.turn.step);
        let cost =
            if positions.size(from.position) > self.keep_most_up_to { self.die_cost } else { 0 };
        let merit = |keep: &&Choice| {
            let saved = cost.saturating_mul(positions.size(keep.next) as i64);
            Reverse((positions.is_whole(keep.next), step.points(keep.gain).saturating_add(saved)))
        };
        let (pick, most) =
            (from.after(*keeps.iter().min_by_key(merit).unwrap_or(most)), from.after(*most));
        let is_enough = bank_from[positions.size(pick.position) - 1]
            .is_some_and(|least| step.points(most.total) >= least);
        match walk.act(most, || true) {
            banked @ Node::End(TurnEnd::Bank(_), _) if is_enough => banked,
            _ => walk.act(pick, || false),
        }
    }
}

impl SheetSearch<'_> {
    /// Keeps a change if it scores more, and says whether it did.
    fn attempt(&mut self, change: impl Fn(&mut PressSheet)) -> Result<bool> {
        let (Banking { turn, strategy }, mut sheet) = (self.banking, self.best.clone());
        change(&mut sheet);
        if sheet == self.best || self.tries_left == 0 {
            return Ok(false);
        }
        self.tries_left -= 1;
        self.context.advance(1);
        let gain = sheet.mean(turn, ROUGH, self.context)?.gain;
        let is_better = gain > self.gain + WORTH_A_CHANGE * strategy.gain.abs();
        if is_better {
            (self.best, self.gain) = (sheet, gain);
        }
        Ok(is_better)
    }
}

/// The points of 1, 2, 5, 10, 20 or so on steps: the most that is within a tenth of the best turn.
fn round_unit(Banking { turn, strategy }: &Banking) -> i64 {
    let round = (0..15).flat_map(|power| [1, 2, 5].map(|lead| lead * 10_i64.pow(power)));
    let steps = round.take_while(|steps| *steps as f64 <= strategy.gain / 10.0).last();
    turn.step.points(Steps(steps.unwrap_or(1)))
}

/// Where the best turn banks with each number of dice and nothing held. Where it matters which dice
/// they are, it is the middle one of those totals.
fn first_totals(Banking { turn, strategy }: &Banking, busts: usize, unit: i64) -> Vec<Option<i64>> {
    let (positions, plan) = (&turn.positions, &strategy.plans[busts]);
    let total = |left: usize| {
        if left == positions.size(Position::WHOLE) && !turn.may_throw(Position::WHOLE) {
            return Some(0);
        }
        let free = positions
            .all()
            .filter(|position| turn.may_bank(*position) && turn.may_throw(*position));
        let totals = free
            .filter(|position| {
                positions.size(*position) == left && positions.held(*position).is_none()
            })
            .map(|position| plan.bank_from[position]);
        let totals = totals.sorted_by_key(|total| total.unwrap_or(Steps::MAX)).collect_vec();
        let points = turn.step.points((*totals.get(totals.len().saturating_sub(1) / 2)?)?);
        Some(num_integer::Integer::div_ceil(&points, &unit).saturating_mul(unit))
    };
    (1..=positions.size(Position::WHOLE)).map(total).collect()
}
