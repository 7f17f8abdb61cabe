//! The turn strategy that scores most in the long run.
//!
//! A turn has no highest total, so it is cut off, and solved twice: once as if nothing more could
//! be gained past the cut, once as if the most could. The truth lies between, and the cut moves up
//! until the two agree.
//!
//! With a penalty, turns are tied together by the count c of busts in a row. The gain g a turn and
//! the relative worths h, with `h(0) = 0`, solve the average-reward equation `g + h(c) = T(b(c))`.
//! There `T(b)` is the worth of a turn in which a bust is worth b, and `b(c)` is `h` of the count
//! after a bust, less any penalty then due.

use std::cell::OnceCell;

use itertools::Itertools;

use super::cut::{TOLERANCE, first_cut, higher_cut, most_to_gain, needed_cut};
use super::kernel::{LANES, Stakes, WIDE, backward_induction, lane, lanes, with_table};
use super::max_tree::MaxTree;
use super::plan::Plan;
use crate::base::{Context, Error, ErrorKind, Result, limits};
use crate::play::graph::{ByPosition, Choice, Ends, KeepGraph, Position};
use crate::play::solve::vector::BARRED;
use crate::play::state::Steps;

const MOST_ROUNDS: usize = 200;
/// The most keeps to weigh on a first try, from which a large turn learns how far it must go.
const FIRST_WORK: usize = 5_000_000;
/// A change in the worth of a bust, by which the chance of one is read off as a slope.
const NUDGE: f64 = 1e-4;
/// A plan takes three lanes: the low bound, the high bound and the nudged low bound.
const LANES_OF_A_PLAN: usize = 3;

/// A plan for each number of busts in a row. All figures are in steps.
#[derive(Clone)]
pub(crate) struct TurnStrategy {
    pub plans: Vec<Plan>,
    /// The worth of a bust under each, beside banking nothing.
    pub bust_worths: Vec<f64>,
    /// Per turn in the long run.
    pub gain: f64,
    pub error: f64,
    pub cut: Steps,
}

pub(crate) struct TurnSolver<'a> {
    pub(super) turn: &'a KeepGraph,
    pub(super) tree: MaxTree,
    /// From some total on most positions provably bank, and a far smaller tree serves.
    high_totals: OnceCell<Result<(Steps, MaxTree)>>,
    /// About where the turn must be cut.
    likely_cut: Steps,
    /// Whether to stop after one try, however far apart the bounds are.
    pub is_rough: bool,
    pub(super) context: &'a Context,
}

/// The terms of one turn.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// The least total that is banked.
    pub least: Steps,
    /// Whether the player banks from `least` on, and has no say in it.
    pub is_fixed: bool,
}

/// One turn solved for one worth of a bust.
struct Solved {
    low: f64,
    high: f64,
    bust_chance: f64,
    plan: Plan,
}

impl Terms {
    pub fn at_least(least: Steps) -> Self {
        Self { least, is_fixed: false }
    }
}

impl<'a> TurnSolver<'a> {
    pub fn new(turn: &'a KeepGraph, context: &'a Context) -> Result<Self> {
        turn.check_can_stop()?;
        if turn.can_score_for_ever() {
            let message = "a turn's expected points are infinite: a player can go on scoring \
                           with no risk of a bust";
            return Err(Error::new(ErrorKind::Rules, message));
        }
        check_states(turn, Steps::ONE + turn.most_gain())?;
        let tree = MaxTree::new(turn, Steps::MAX, context)?;
        let likely_cut = first_cut(turn);
        Ok(Self { turn, tree, high_totals: OnceCell::new(), likely_cut, is_rough: false, context })
    }

    /// Policy iteration on the number of busts in a row, which is one turn if there is no penalty.
    pub fn strategy(&self, terms: Terms) -> Result<TurnStrategy> {
        let penalty = self.turn.penalty;
        let cost = self.turn.step.fractional_steps(penalty.points);
        let mut bust_worths = (0..penalty.counts).map(|count| self.due(count)).collect_vec();
        let (mut cut, mut rounds) = (self.first_cut(terms), 0);
        if penalty.counts > 1 && !terms.is_fixed {
            // Two rounds of a short turn give the worths nearly right, for a third of the work.
            let short = Steps(cut.0 / 6).max(terms.least + Steps::ONE);
            for _ in 0..2 {
                let turns = self.passes(terms, &bust_worths, short)?;
                bust_worths = next_bust_worths(&turns, &bust_worths, cost);
            }
        }
        loop {
            let turns = self.passes(terms, &bust_worths, cut)?;
            // The gain lies between the least and the most of `T(b(c)) − h(c)` (Odoni's bounds).
            let worths_of_counts = || [0.0].into_iter().chain(bust_worths.iter().copied());
            let gains = |bound: fn(&Solved) -> f64| {
                turns.iter().map(bound).zip(worths_of_counts()).map(|(turn, worth)| turn - worth)
            };
            let least = gains(|turn| turn.low).fold(f64::MAX, f64::min);
            let most = gains(|turn| turn.high).fold(f64::MIN, f64::max);
            rounds += 1;
            // Looser than the cut's own tolerance, which leaves room for the error of the worths.
            let has_converged = most - least <= 4.0 * TOLERANCE * most.abs().max(cost).max(1.0);
            if has_converged || rounds == MOST_ROUNDS || self.is_rough {
                return Ok(TurnStrategy {
                    plans: turns.into_iter().map(|turn| turn.plan).collect(),
                    bust_worths,
                    gain: settled_gain(least),
                    error: (most - least).max(0.0),
                    cut,
                });
            }
            cut = self.higher_cut(cut, &turns)?.unwrap_or(cut);
            bust_worths = next_bust_worths(&turns, &bust_worths, cost);
        }
    }

    /// What a bust after so many others costs at once.
    pub(super) fn due(&self, count: usize) -> f64 {
        let penalty = self.turn.penalty;
        if penalty.is_due(count) { -self.turn.step.fractional_steps(penalty.points) } else { 0.0 }
    }

    /// The plan of a turn in which a bust has this worth.
    pub fn plan(&self, terms: Terms, bust_worth: f64) -> Result<Plan> {
        let mut cut = self.first_cut(terms);
        loop {
            let mut turns = self.passes(terms, &[bust_worth], cut)?;
            match self.higher_cut(cut, &turns)? {
                Some(higher) => cut = higher,
                None => return Ok(turns.swap_remove(0).plan),
            }
        }
    }

    /// What a turn is worth on throwing from some total in each position, if a bust has this worth.
    pub fn worths_of_throwing(&self, total: Steps, bust_worth: f64) -> Result<ByPosition<f64>> {
        // To hold a total is to start a turn in which a bust costs that much more.
        let (least, bust) = (self.turn.least(true) - total, bust_worth - total.to_f64());
        let plan = self.plan(Terms::at_least(least.max(Steps::ONE)), bust)?;
        Ok(self.turn.positions.map(|position| {
            let throw = &self.turn.throws[position];
            total.to_f64() + throw.worth(bust, |keep| plan.worth(keep.gain, keep.next))
        }))
    }

    fn first_cut(&self, terms: Terms) -> Steps {
        // A few totals more, so that even the largest turn learns something from its first try.
        let cut = self.likely_cut.min(Steps::of_row(FIRST_WORK / self.tree.size() + 16));
        if terms.is_fixed { terms.least } else { cut.max(terms.least + Steps::ONE) }
    }

    pub(super) fn check_size(&self, cut: Steps) -> Result<()> {
        check_states(self.turn, cut + self.tree.reach)?;
        limits::TURN_WORK.check(cut.0 as u128 * self.tree.size() as u128)
    }

    /// The cut to try next. It refuses a turn at once if the last try and the break-even totals both
    /// say that the last cut will be well past the limits. Either is good to about a quarter.
    fn higher_cut(&self, cut: Steps, turns: &[Solved]) -> Result<Option<Steps>> {
        let gap = widest_gap(turns);
        let higher = higher_cut(cut, gap);
        if higher.is_some() {
            let needed = needed_cut(cut, gap).min(self.likely_cut);
            self.check_size(needed - Steps(needed.0 / 5)).or_else(|_| self.check_size(needed))?;
        }
        Ok(higher)
    }

    fn passes(&self, terms: Terms, bust_worths: &[f64], cut: Steps) -> Result<Vec<Solved>> {
        self.check_size(cut)?;
        let pass = |worths: &[f64]| match LANES_OF_A_PLAN * worths.len() {
            ..=8 => self.pass::<1>(terms, worths, cut),
            _ => self.pass::<WIDE>(terms, worths, cut),
        };
        bust_worths.chunks(LANES / LANES_OF_A_PLAN).map(pass).flatten_ok().collect()
    }

    /// The small tree and its least total, if it holds and the turn is long enough to repay it.
    fn high_totals(
        &self,
        terms: Terms,
        bust_worths: &[f64],
        cut: Steps,
    ) -> Result<Option<&(Steps, MaxTree)>> {
        /// On a shorter turn, building the second tree costs more than it saves.
        const LEAST_CUT: Steps = Steps(200);
        if terms.is_fixed || cut < LEAST_CUT || bust_worths.iter().any(|worth| *worth > 0.0) {
            return Ok(None);
        }
        let narrow = || {
            // The cut follows the safest position, and the others bank far sooner.
            let from = Steps(cut.0 / 5);
            let turn = banking_from(self.turn, from, self.context)?;
            Ok((from, MaxTree::new(&turn, Steps::MAX, self.context)?))
        };
        let high = self.high_totals.get_or_init(narrow).as_ref().map_err(Error::clone)?;
        Ok((terms.least..cut).contains(&high.0).then_some(high))
    }

    fn pass<const V: usize>(
        &self,
        terms: Terms,
        bust_worths: &[f64],
        cut: Steps,
    ) -> Result<Vec<Solved>> {
        let (turn, width) = (self.turn, self.turn.positions.count());
        let bust = lanes::<V>(|index| {
            let nudge = [0.0, 0.0, NUDGE][index % LANES_OF_A_PLAN];
            bust_worths.get(index / LANES_OF_A_PLAN).map_or(0.0, |worth| worth - nudge)
        });
        let at_risk = cut.to_f64() - bust_worths.iter().copied().fold(f64::MIN, f64::max);
        // A fixed banker who is never forced on gains nothing past the cut.
        let gains = if terms.is_fixed && !turn.can_force_a_throw() {
            turn.positions.map(|_| 0.0)
        } else {
            most_to_gain(turn, at_risk)
        };
        let bank = |total: Steps, _| {
            [lanes(|_| if total >= terms.least { total.to_f64() } else { BARRED })]
        };
        let thresholds = turn.positions.map(|position| {
            if terms.is_fixed && turn.may_bank(position) { terms.least } else { Steps::MAX }
        });
        // For points, a wipe is a plain bust, and no throw wins.
        let (totals, ends) = (Steps::ZERO..cut, Ends { bust: [bust], wipe: [bust], win: [bust] });
        let mut stakes = Stakes {
            totals,
            ends,
            bank,
            depends_on_position: false,
            can_overshoot: false,
            thresholds,
            moot_from: Steps::MAX,
        };
        let high_totals = self.high_totals(terms, bust_worths, cut)?;
        with_table(self.tree.cells(cut), |table| {
            let beyond = table[cut.row() * width..].chunks_mut(width).zip(cut.until(Steps::MAX));
            for (row, total) in beyond {
                for (cell, position) in row.iter_mut().zip(turn.positions.all()) {
                    let low = |index| {
                        if turn.may_bank(position) { total.to_f64() } else { lane(&bust, index) }
                    };
                    let high = total.to_f64() + gains[position];
                    *cell = [lanes(
                        |index| if index % LANES_OF_A_PLAN == 1 { high } else { low(index) },
                    )];
                }
            }
            if let Some((from, tree)) = high_totals {
                stakes.totals = *from..cut;
                backward_induction(tree, table, &mut [], &stakes, self.context);
                stakes.totals = Steps::ZERO..*from;
            }
            let [first] = backward_induction(&self.tree, table, &mut [], &stakes, self.context);
            let solved = |index: usize| {
                self.context.check()?;
                let [low, high, nudged] = [0, 1, 2].map(|bound| lane(&first, index + bound));
                let worths =
                    table[..cut.row() * width].iter().map(|[cell]| lane(cell, index)).collect();
                let highs = |cell: usize| lane(&table[cell][0], index + 1);
                let plan = Plan::new(turn, terms.least, lane(&bust, index), worths, highs);
                Ok(Solved {
                    low,
                    high,
                    bust_chance: ((low - nudged) / NUDGE).clamp(0.0, 1.0),
                    plan,
                })
            };
            (0..bust_worths.len()).map(|plan| solved(LANES_OF_A_PLAN * plan)).collect()
        })
    }
}

/// Near underflow only rounding is left, under which all strategies would tie.
pub(super) fn settled_gain(gain: f64) -> f64 {
    if gain.abs() < 1e-100 { 0.0 } else { gain }
}

fn widest_gap(turns: &[Solved]) -> f64 {
    turns.iter().map(|turn| (turn.high - turn.low) / turn.high.abs().max(1.0)).fold(0.0, f64::max)
}

fn check_states(turn: &KeepGraph, totals: Steps) -> Result<()> {
    limits::TURN_STATES.check(totals.0 as u128 * turn.positions.count() as u128)?;
    turn.step.check(totals)
}

/// The turn from a total on. Of the choices that lead to where the player then provably banks,
/// only the richest counts, and the throws from there are dropped.
fn banking_from(turn: &KeepGraph, total: Steps, context: &Context) -> Result<KeepGraph> {
    let gains = most_to_gain(turn, total.to_f64());
    let banks = |position: Position| {
        position != Position::WHOLE && turn.may_bank(position) && gains[position] == 0.0
    };
    let any_banking = turn.positions.all().find(|position| banks(*position));
    let weighed = |choices: &[Choice]| {
        let richest =
            choices.iter().filter(|choice| banks(choice.next)).map(|choice| choice.gain).max();
        let mut thrown = Vec::with_capacity(choices.len());
        thrown.extend(choices.iter().filter(|choice| !banks(choice.next)));
        thrown.extend(richest.zip(any_banking).map(|(gain, next)| Choice { next, gain }));
        thrown
    };
    turn.narrowed(|position, choices| (!banks(position)).then(|| weighed(choices)), context)
}

/// The worths of a bust that would hold if each turn kept to its plan.
///
/// Under one plan `T(b) = T(tried) + P(bust) × (b − tried)`. So, from the last count down, each
/// `h(c)` is a line `base − weight × g`, and `h(0) = 0` then gives g.
fn next_bust_worths(turns: &[Solved], bust_worths: &[f64], cost: f64) -> Vec<f64> {
    let mut lines = vec![(-cost, 0.0)];
    for (turn, tried) in turns.iter().zip(bust_worths).rev() {
        let (base, weight) = lines[lines.len() - 1];
        lines.push((turn.low + turn.bust_chance * (base - tried), 1.0 + turn.bust_chance * weight));
    }
    let (base, weight) = lines[turns.len()];
    lines[..turns.len()].iter().rev().map(|line| line.0 - line.1 * base / weight).collect()
}
