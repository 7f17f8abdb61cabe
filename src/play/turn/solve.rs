//! The turn strategy that scores most in the long run.
//!
//! A turn has no highest total, so it is cut off, and solved twice: once as if nothing more could
//! be gained past the cut, once as if the most could. The truth lies between, and the cut moves up
//! until the two agree.

use std::cell::OnceCell;

use super::policy::{Plan, Policy};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::play::hands::WHOLE;
use crate::play::kernel::{BARRED, LANES, Stakes, WIDE, lane, lanes, play_back, with_table};
use crate::play::program::Program;
use crate::play::throws::Throws;

/// The error allowed, as a share of the expected points, or of one step where that is more.
const TOLERANCE: f64 = 1e-10;
const MOST_ROUNDS: usize = 200;
/// The most keeps to weigh on a first try, from which a large turn learns how far it must go.
const FIRST_WORK: usize = 5_000_000;
/// A change in the worth of a bust, by which the chance of one is read off as a slope.
const NUDGE: f64 = 1e-4;
/// A strategy takes three lanes: the low bound, the high bound and the nudged low bound.
const PLANS_IN_A_PASS: usize = LANES / 3;

/// A policy for each number of busts in a row. All figures are in steps.
pub(crate) struct Strategy {
    pub policies: Vec<Policy>,
    /// The worth of a bust under each, beside banking nothing.
    pub bust_worths: Vec<f64>,
    /// Per turn in the long run.
    pub gain: f64,
    pub error: f64,
    pub cut: usize,
}

pub(crate) struct Solver<'a> {
    throws: &'a Throws,
    program: Program,
    /// From some total on most hands provably bank, and a far shorter program serves.
    high_totals: OnceCell<(usize, Program)>,
    /// The cut to try first.
    first_cut: usize,
    /// Whether to stop after one try, however far apart the bounds are.
    pub rough: bool,
}

/// The terms of one turn.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// The least total that is banked.
    pub least: usize,
    /// Whether the player banks from `least` on, and has no say in it.
    pub fixed: bool,
}

/// One turn solved for one worth of a bust.
struct Solved {
    low: f64,
    high: f64,
    bust_chance: f64,
    plan: Plan,
}

impl<'a> Solver<'a> {
    pub fn new(throws: &'a Throws) -> Result<Self> {
        if throws.is_endless() {
            let message =
                "a turn cannot end: every throw scores with all its dice, and hot dice are forced";
            return Err(Error::new(ErrorKind::Rules, message));
        }
        if throws.can_score_for_ever() {
            let message = "a turn's expected points are infinite: a player can go on scoring \
                           with no risk of a bust";
            return Err(Error::new(ErrorKind::Rules, message));
        }
        check_size(throws, 1, 0)?;
        // Past its mean over its risk, a throw stops paying. Far past what a whole turn can be
        // expected to gather, it no longer matters.
        let risky = throws.throws.iter().filter(|throw| throw.bust > 0.0);
        let break_even = risky
            .map(|throw| throw.worth(0.0, |keep| keep.points as f64) / throw.bust)
            .fold(0.0, f64::max);
        let gathered = most_to_gain(throws, 0.0)[WHOLE];
        let first_cut = if throws.throws[WHOLE].bust > 0.0 {
            (1.25 * break_even).min(40.0 * gathered)
        } else {
            11.0 * gathered
        } as usize
            + 2;
        let program = Program::new(throws, usize::MAX);
        Ok(Self {
            throws,
            first_cut: first_cut.min(FIRST_WORK / program.size() + 16),
            program,
            high_totals: OnceCell::new(),
            rough: false,
        })
    }

    /// Policy iteration on the number of busts in a row, which is one turn if there is no penalty.
    pub fn strategy(&self, terms: Terms) -> Result<Strategy> {
        let counts = self.throws.bust_counts();
        let penalty =
            self.throws.rules.penalty.map_or(0.0, |it| it.points as f64 / self.throws.step as f64);
        let mut bust_worths = vec![0.0; counts];
        bust_worths[counts - 1] = -penalty;
        let (mut cut, mut rounds) = (self.first_cut(terms), 0);
        if counts > 1 && !terms.fixed {
            // A short turn gives the worths nearly right, for a part of the work.
            let short = (cut / 6).max(terms.least.saturating_add(1));
            for _ in 0..2 {
                bust_worths = next_bust_worths(
                    &self.passes(terms, &bust_worths, short)?,
                    &bust_worths,
                    penalty,
                );
            }
        }
        loop {
            let turns = self.passes(terms, &bust_worths, cut)?;
            // Banking leaves a count of 0, whose worth is the origin. The gain lies between the
            // least and the most by which a turn beats the worth of its count.
            let worths_of_counts = || [0.0].into_iter().chain(bust_worths.iter().copied());
            let beats = |bound: fn(&Solved) -> f64| {
                turns.iter().map(bound).zip(worths_of_counts()).map(|(turn, worth)| turn - worth)
            };
            let (least, most) = (
                beats(|it| it.low).fold(f64::MAX, f64::min),
                beats(|it| it.high).fold(f64::MIN, f64::max),
            );
            rounds += 1;
            if most - least <= 4.0 * TOLERANCE * most.abs().max(penalty).max(1.0)
                || rounds == MOST_ROUNDS
                || self.rough
            {
                let policies = turns.into_iter().map(|it| Policy::planned(it.plan)).collect();
                return Ok(Strategy {
                    policies,
                    bust_worths,
                    // Near underflow only rounding is left, under which all strategies would tie.
                    gain: if least.abs() < 1e-100 { 0.0 } else { least },
                    error: (most - least).max(0.0),
                    cut,
                });
            }
            cut = higher_cut(&turns, cut).unwrap_or(cut);
            bust_worths = next_bust_worths(&turns, &bust_worths, penalty);
        }
    }

    /// The plan of a turn in which a bust has this worth.
    pub fn plan(&self, terms: Terms, bust_worth: f64) -> Result<Plan> {
        let mut cut = self.first_cut(terms);
        loop {
            let mut turns = self.passes(terms, &[bust_worth], cut)?;
            match higher_cut(&turns, cut) {
                Some(higher) => cut = higher,
                None => return Ok(turns.swap_remove(0).plan),
            }
        }
    }

    fn first_cut(&self, terms: Terms) -> usize {
        if terms.fixed { terms.least } else { self.first_cut.max(terms.least.saturating_add(1)) }
    }

    fn passes(&self, terms: Terms, bust_worths: &[f64], cut: usize) -> Result<Vec<Solved>> {
        check_size(self.throws, cut, self.program.size())?;
        Ok(bust_worths
            .chunks(PLANS_IN_A_PASS)
            .flat_map(|worths| match 3 * worths.len() {
                ..=8 => self.pass::<1>(terms, worths, cut),
                _ => self.pass::<WIDE>(terms, worths, cut),
            })
            .collect())
    }

    /// The short program and its least total, if it holds and the turn is long enough to repay it.
    fn high_totals(
        &self,
        terms: Terms,
        bust_worths: &[f64],
        cut: usize,
    ) -> Option<&(usize, Program)> {
        let narrow = || {
            let from = cut / 5;
            let gains = most_to_gain(self.throws, from as f64);
            (
                from,
                Program::new(
                    &self.throws.banking_with(|hand| hand != WHOLE && gains[hand] == 0.0),
                    usize::MAX,
                ),
            )
        };
        let holds = !terms.fixed && cut >= 200 && bust_worths.iter().all(|worth| *worth <= 0.0);
        let high = holds.then(|| self.high_totals.get_or_init(narrow))?;
        (terms.least..cut).contains(&high.0).then_some(high)
    }

    fn pass<const V: usize>(&self, terms: Terms, bust_worths: &[f64], cut: usize) -> Vec<Solved> {
        let (throws, width) = (self.throws, self.throws.hands.count);
        let bust = lanes::<V>(|it| {
            bust_worths.get(it / 3).map_or(0.0, |worth| worth - [0.0, 0.0, NUDGE][it % 3])
        });
        // A fixed banker who is never forced on gains nothing past the cut.
        let at_risk = cut as f64 - bust_worths.iter().copied().fold(f64::MIN, f64::max);
        let gains = if terms.fixed && throws.may_bank(WHOLE) {
            vec![0.0; width]
        } else {
            most_to_gain(throws, at_risk)
        };
        let bank = |total| [lanes(|_| if total >= terms.least { total as f64 } else { BARRED })];
        let mut stakes = Stakes {
            totals: 0..cut,
            bust: [bust],
            bank,
            stop: if terms.fixed { terms.least } else { usize::MAX },
        };
        with_table(self.program.cells(cut), |table| {
            for (row, total) in table[cut * width..].chunks_mut(width).zip(cut..) {
                for (hand, cell) in row.iter_mut().enumerate() {
                    let (low, high) =
                        (throws.may_bank(hand).then_some(total as f64), total as f64 + gains[hand]);
                    *cell =
                        [lanes(
                            |it| if it % 3 == 1 { high } else { low.unwrap_or(lane(&bust, it)) },
                        )];
                }
            }
            if let Some((from, program)) = self.high_totals(terms, bust_worths, cut) {
                stakes.totals = *from..cut;
                play_back(program, table, &stakes);
                stakes.totals = 0..*from;
            }
            let ([first], _) = play_back(&self.program, table, &stakes);
            let solved = |it: usize| {
                let bound =
                    |it: usize| table[..cut * width].iter().map(move |[cell]| lane(cell, it));
                Solved {
                    low: lane(&first, it),
                    high: lane(&first, it + 1),
                    bust_chance: ((lane(&first, it) - lane(&first, it + 2)) / NUDGE)
                        .clamp(0.0, 1.0),
                    plan: Plan::new(
                        throws,
                        terms.least,
                        lane(&bust, it),
                        bound(it).collect(),
                        bound(it + 1),
                    ),
                }
            };
            (0..3 * bust_worths.len()).step_by(3).map(solved).collect()
        })
    }
}

/// The cut to try next, if the bounds are too far apart. Their gap shrinks about exponentially.
fn higher_cut(turns: &[Solved], cut: usize) -> Option<usize> {
    let gap =
        turns.iter().map(|it| (it.high - it.low) / it.high.abs().max(1.0)).fold(0.0, f64::max);
    let growth = (1.1 * TOLERANCE.ln() / gap.min(0.5).ln()).clamp(1.25, 6.0);
    (gap > TOLERANCE).then_some((cut as f64 * growth) as usize + 1)
}

fn check_size(throws: &Throws, cut: usize, work_at_a_total: usize) -> Result<()> {
    let totals = cut as u128 + throws.reach as u128;
    limits::TURN_STATES.check(totals * throws.hands.count as u128)?;
    limits::TURN_WORK.check(cut as u128 * work_at_a_total as u128)
}

/// For each hand left, a bound on what playing on can add to a total of `at_risk` or more.
fn most_to_gain(throws: &Throws, at_risk: f64) -> Vec<f64> {
    let order = throws.hands.by_size();
    // One round of the hand, if what follows hot dice adds `after`.
    let round = |after: f64| {
        let mut gains = vec![after; throws.hands.count];
        for &hand in &order {
            gains[hand] = throws.throws[hand]
                .worth(-at_risk, |keep| keep.points as f64 + gains[keep.left])
                .max(0.0);
        }
        gains
    };
    let mut gains = round(0.0);
    if !throws.may_throw(WHOLE) {
        gains[WHOLE] = 0.0;
    }
    // Any guess that a round does not raise is a bound.
    let mut guess = 0.0;
    while gains[WHOLE] > guess {
        guess = 2.0 * gains[WHOLE];
        gains = round(guess);
    }
    gains
}

/// The worths of a bust that would hold if each turn kept to its policy.
fn next_bust_worths(turns: &[Solved], bust_worths: &[f64], penalty: f64) -> Vec<f64> {
    // From the last count down, the worth of each is `base - weight × gain`.
    let mut lines = vec![(-penalty, 0.0)];
    for (turn, tried) in turns.iter().zip(bust_worths).rev() {
        let (base, weight) = lines[lines.len() - 1];
        lines.push((turn.low + turn.bust_chance * (base - tried), 1.0 + turn.bust_chance * weight));
    }
    let (base, weight) = lines[turns.len()];
    lines[..turns.len()].iter().rev().map(|line| line.0 - line.1 * base / weight).collect()
}
