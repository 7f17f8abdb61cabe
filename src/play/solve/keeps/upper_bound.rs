//! Upper bounds on the best turns of many hands, for a small part of the work of solving them.
//!
//! Let D(t) be what the best play adds to a stake t by throwing the whole hand, if any total may be
//! banked. Each strategy adds `a − P(bust) × t`, and D is the greatest of these lines. So D is
//! convex, and falls with a slope between 0 and −1. Bounds at a few stakes therefore bound it
//! everywhere: by chords between them, and past the highest by its value there.
//!
//! One round played with such bounds gives a bound again. They are renewed from the highest stake
//! down, as a round reads only those at its own stake and above. Its gain is convex in the bound x
//! at its own stake, with a slope below 1, so D is at most the x at which a chord of it equals x.
//!
//! If points past a goal count for nothing, D still bounds the turn. So does W(0), where W(t) is the
//! worth of a throw of the whole hand with a total t. W rises with t, so it is worked out at some
//! totals from the goal down, and each stands for those just below it.

use itertools::Itertools;
use num_rational::BigRational;

use super::round::{Round, RoundGraph};
use crate::base::{Context, Result};
use crate::dice::{Die, Face};
use crate::play::graph::KeepGraph;
use crate::play::solve::vector::Vector;
use crate::play::state::Steps;
use crate::rules::Rules;

/// The most throws, of all parts of a hand together, that are listed one by one. Seven dice of six
/// faces have 823,543.
const MOST_THROWS: f64 = 1e6;
/// The share by which a bound is raised, which is far more than rounding can take from it.
const ROUNDING: f64 = 1e-11;

/// What is known of one hand.
pub(crate) struct UpperBound {
    /// On the expected points of its best turn.
    pub points: f64,
    chords: Chords,
}

/// Stakes, the highest first and the last 0, each with a bound on D. All are in steps.
#[derive(Clone, Default)]
struct Chords(Vec<(f64, f64)>);

/// Bounds the hands that can be picked from some dice. A hand is the places of its dice.
pub(crate) struct TurnBounds {
    pub(super) rules: Rules,
    /// Those that any die can show.
    pub(super) faces: Vec<Face>,
    pub(super) model: RoundGraph,
    /// For each die, the chance of each of those faces.
    pub(super) chances: Vec<Vec<f64>>,
    goal: Option<i64>,
}

/// The memory in which one thread bounds up to [`Self::HANDS`] hands at a time.
pub(crate) struct TurnBounder<'a> {
    pub(super) round: Round<'a>,
    chances: &'a [Vec<f64>],
    pub(super) goal: Option<i64>,
}

impl UpperBound {
    /// Only solving the hand can say more.
    pub fn of_points(points: f64) -> Self {
        Self { points, chords: Chords::default() }
    }

    pub fn can_tighten(&self) -> bool {
        !self.chords.0.is_empty()
    }
}

impl TurnBounds {
    /// It is `None` for rules with no `[turn]`, and for those whose model would be too large.
    pub fn new(
        rules: &Rules,
        dice: &[&Die],
        goal: Option<i64>,
        context: &Context,
    ) -> Result<Option<Self>> {
        let faces = dice.iter().flat_map(|die| die.weights()).map(|(face, _)| *face);
        let faces = faces.sorted().dedup().collect_vec();
        let throws = (faces.len() as f64 + 1.0).powi(rules.dice() as i32);
        if rules.turn.is_none()
            || !rules.has_regular_turn()
            || faces.len() < 2
            || throws > MOST_THROWS
        {
            return Ok(None);
        }
        let of_die = |die: &&Die| faces.iter().map(|face| die.chance(*face)).collect();
        let chances = dice.iter().map(of_die).collect();
        let model = round_of_any_hand(rules, &faces, rules.dice(), context)?;
        Ok(model.map(|model| Self { rules: rules.clone(), faces, model, chances, goal }))
    }

    pub fn bounder(&self) -> TurnBounder<'_> {
        self.bounder_of(&self.model)
    }

    pub(super) fn bounder_of<'a>(&'a self, model: &'a RoundGraph) -> TurnBounder<'a> {
        TurnBounder { round: Round::new(model), chances: &self.chances, goal: self.goal }
    }
}

/// The round of dice that can show these faces, of which so many are told apart. What refuses these
/// dice need not refuse any real hand, and so gives `None`.
pub(super) fn round_of_any_hand(
    rules: &Rules,
    faces: &[Face],
    apart: usize,
    context: &Context,
) -> Result<Option<RoundGraph>> {
    // Any weights serve that tell the dice apart.
    let unlike = |place: usize| {
        let weight = |face| if face == faces[0] { place.min(apart) + 1 } else { 1 };
        let weighted = |face: &_| (*face, BigRational::from_integer(weight(*face).into()));
        Die::new("any die".into(), faces.iter().map(weighted))
    };
    let model = || {
        let (dice, quiet): (Vec<_>, _) =
            ((0..rules.dice()).map(unlike).try_collect()?, context.quiet());
        let turn = KeepGraph::of(&rules.with_dice(&dice)?, &quiet)?;
        turn.map(|turn| RoundGraph::new(turn, &quiet)).transpose()
    };
    let model = model().ok().flatten();
    context.check().map(|()| model)
}

impl TurnBounder<'_> {
    pub const HANDS: usize = Vector::LANES;

    /// Bounds from about one round each. They are best for hands that score a little under `guess`.
    pub fn first(&mut self, hands: &[&[usize]], guess: f64) -> Vec<UpperBound> {
        /// A hand that needs more doublings of the guess may have no finite bound.
        const DOUBLINGS: usize = 20;
        self.set_hands(hands);
        let mut guess = (guess / self.points(1.0)).max(1.0);
        let mut gains = [f64::INFINITY; Self::HANDS];
        for _ in 0..DOUBLINGS {
            // A guess that a round lowers is a bound, and then so is what the round gives.
            let tried = self.round.gain(Vector::ZERO, Steps::ZERO, |_, _| guess);
            for (gain, tried) in gains.iter_mut().zip(tried.0.map(raised)) {
                *gain = gain.min(if tried < guess { tried } else { f64::INFINITY });
            }
            if gains.iter().all(|gain| gain.is_finite()) {
                break;
            }
            guess *= 2.0;
        }
        let bound = |&gain: &f64| {
            if gain.is_finite() {
                UpperBound { points: self.points(gain), chords: Chords(vec![(0.0, gain)]) }
            } else {
                UpperBound::of_points(gain)
            }
        };
        gains[..hands.len()].iter().map(bound).collect()
    }

    /// Tightens bounds by a round or two at each of so many stakes, and at 0.
    pub fn tighten(
        &mut self,
        (hands, bounds): (&[&[usize]], &mut [UpperBound]),
        stakes: usize,
        context: &Context,
    ) -> Result<()> {
        self.set_hands(hands);
        let spaced = |lane: usize| bounds[lane % bounds.len()].chords.at_stakes(stakes);
        let mut chords: [_; Vector::LANES] = std::array::from_fn(spaced);
        for place in 0..=stakes {
            context.check()?;
            self.renew(place, &mut chords);
        }
        let long_run = match self.goal {
            Some(goal) => self.up_to(goal, &chords, stakes),
            None => self.in_the_long_run(&chords, stakes),
        };
        for ((bound, chords), gain) in bounds.iter_mut().zip(chords).zip(long_run.0) {
            *bound = UpperBound { points: bound.points.min(self.points(raised(gain))), chords };
        }
        Ok(())
    }

    /// Lowers the bounds at one stake, after those above it.
    fn renew(&mut self, place: usize, chords: &mut [Chords]) {
        let stake = Vector::from_fn(|lane| chords[lane].0[place].0);
        let above = |lane: usize| chords[lane].0[..place].last().unwrap_or(&(f64::INFINITY, 0.0));
        let (gap, low) = (
            Vector::from_fn(|lane| above(lane).0 - stake.0[lane]),
            Vector::from_fn(|lane| above(lane).1),
        );
        let high = Vector::from_fn(|lane| chords[lane].0[place].1.min(low.0[lane] + gap.0[lane]));
        let reads_its_own = gap.0.iter().any(|gap| *gap > self.round.model.least_gain.to_f64());
        let mut gain_with = |tried: Vector| {
            chords.iter_mut().zip(tried.0).for_each(|(bound, tried)| bound.0[place].1 = tried);
            let after =
                |lane: usize, gained: Steps| chords[lane].at(stake.0[lane] + gained.to_f64());
            self.round.gain(stake, Steps::ZERO, after)
        };
        let from_high = gain_with(high);
        let from_low = if reads_its_own { gain_with(low) } else { from_high };
        for (lane, Chords(points)) in chords.iter_mut().enumerate() {
            let (low, high) = (low.0[lane], high.0[lane]);
            let bound = match (from_low.0[lane] - low, high - from_high.0[lane]) {
                (_, fall) if fall <= 0.0 => high,
                (rise, fall) if rise <= 0.0 => (low + rise).min(high - fall),
                (rise, fall) => low + (high - low) * rise / (rise + fall),
            };
            points[place].1 = raised(bound);
        }
    }

    /// A bound on one turn in which points past the goal count for nothing.
    fn up_to(&mut self, goal: i64, chords: &[Chords], stakes: usize) -> Vector {
        let turn = &self.round.model.turn;
        let (least, most) = (turn.least(true), turn.step.fractional_steps(goal));
        let enough = turn.step.steps(goal).max(least);
        let stride = enough.row().div_ceil(stakes).max(1);
        // By strides short of enough. The last total may lie below 0, and then 0 takes its place.
        let mut worths = vec![Vector([most; Self::HANDS])];
        for strides in 1..=enough.row().div_ceil(stride) {
            let total = Steps::of_row(strides.saturating_mul(stride)).short_of(enough);
            let after = |lane: usize, gained: Steps| {
                let reached = total + gained;
                let above = worths[(reached.short_of(enough).row() / stride).min(worths.len() - 1)];
                (above.0[lane] - reached.to_f64()).min(chords[lane].at(reached.to_f64()))
            };
            let (stake, banks) = (total.to_f64(), (total.short_of(least), most - total.to_f64()));
            let gain = self.round.gain_up_to(Vector([stake; Self::HANDS]), banks, after);
            worths.push(Vector(gain.0.map(|gain| stake + gain)));
        }
        worths[worths.len() - 1]
    }

    /// A bound that allows for the least total to bank, and for a penalty.
    ///
    /// In the terms of [`super::solve`], any worths h give `g ≤ max T(b(c)) − h(c)`. Each try takes
    /// the worths that some gain would have, and the secant method seeks the gain with `h(0) = 0`.
    fn in_the_long_run(&mut self, chords: &[Chords], stakes: usize) -> Vector {
        let turn = &self.round.model.turn;
        let (counts, least) = (turn.penalty.counts, turn.least(true));
        let cost = turn.step.fractional_steps(turn.penalty.points);
        let mut gain = Vector::from_fn(|lane| chords[lane].at(0.0));
        let (mut bound, mut before) = (gain, None);
        let tries =
            if counts == 1 { u32::from(least > Steps::ONE || cost > 0.0) } else { stakes.ilog2() };
        for _ in 0..tries {
            // A bust with the worth b is a stake of −b.
            let mut stake = Vector([cost; Self::HANDS]);
            let (mut worth, mut most) = (Vector::ZERO, Vector([f64::MIN; Self::HANDS]));
            for count in (0..counts).rev() {
                worth = self.turn(stake, chords, stakes);
                let lost = |lane: usize| (gain.0[lane] - worth.0[lane]).max(0.0);
                stake = if count > 0 { Vector::from_fn(lost) } else { Vector::ZERO };
                most = Vector::from_fn(|lane| most.0[lane].max(worth.0[lane] + stake.0[lane]));
            }
            bound = Vector::from_fn(|lane| bound.0[lane].min(most.0[lane]));
            let (last_gain, last_worth) = before.replace((gain, worth)).unwrap_or((gain, worth));
            gain = Vector::from_fn(|lane| {
                let slope =
                    (last_worth.0[lane] - worth.0[lane]) / (gain.0[lane] - last_gain.0[lane]);
                // With no slope yet it is NaN, which `max` passes over.
                gain.0[lane] + (worth.0[lane] - gain.0[lane]) / (1.0 + slope.max(0.0))
            });
        }
        bound
    }

    /// A bound on a turn whose bust costs `stake`, with the least total to bank.
    ///
    /// Hot dice that fall short of that total are worth less than D says. They are bounded at some
    /// totals, from the highest down, and each total stands for those just below it.
    fn turn(&mut self, stake: Vector, chords: &[Chords], stakes: usize) -> Vector {
        let (least, lowest) = (self.round.model.turn.least(true), self.round.model.least_gain);
        let stride = lowest.short_of(least).row() / (2 * stakes) + 1;
        let short = lowest.until(least + Steps::ONE).rev().step_by(stride).skip(1);
        let mut worths = vec![Vector([f64::INFINITY; Self::HANDS])];
        for total in short.chain([Steps::ZERO]) {
            let after = |lane: usize, gained: Steps| {
                let reached = total + gained;
                let above = worths[(reached.short_of(least).row() / stride).min(worths.len() - 1)];
                let if_free = chords[lane].at(stake.0[lane] + reached.to_f64());
                if_free.min(above.0[lane] - reached.to_f64())
            };
            let plus_total =
                |figures: Vector| Vector(figures.0.map(|figure| figure + total.to_f64()));
            worths.push(plus_total(self.round.gain(
                plus_total(stake),
                total.short_of(least),
                after,
            )));
        }
        worths[worths.len() - 1]
    }

    /// Spare lanes repeat the hands.
    pub(super) fn set_hands(&mut self, hands: &[&[usize]]) {
        let die = |place: usize| {
            let chances = |lane: usize| &self.chances[hands[lane % hands.len()][place]];
            let face = |face: usize| Vector::from_fn(|lane| chances(lane)[face]);
            (0..chances(0).len()).map(face).collect()
        };
        self.round.set_dice(&(0..hands[0].len()).map(die).collect_vec());
    }

    pub(super) fn points(&self, steps: f64) -> f64 {
        self.round.model.turn.step.mean_points(steps)
    }
}

pub(super) fn raised(bound: f64) -> f64 {
    bound + ROUNDING * bound.abs().max(1.0)
}

impl Chords {
    /// The same bounds at so many other stakes, and at 0.
    ///
    /// A turn passes k times its mean with a chance of about e^-k, and D bends most near 0. The
    /// spacing is the best of those tried on fair and on loaded dice. Any would give true bounds.
    /// A total is whole steps, so where every whole stake has its own bound, no chord adds slack.
    fn at_stakes(&self, count: usize) -> Self {
        let highest = self.at(0.0).max(1.0) * (count as f64).powf(0.6);
        let mut least = 0.0;
        let stake = |place: usize| {
            let share = place as f64 / count as f64;
            let stake = (highest * (share + 3.0 * share.powi(4)) / 4.0).round().max(least);
            least = stake + 1.0;
            stake
        };
        let stakes = (0..=count).map(stake).collect_vec().into_iter().rev();
        Self(stakes.map(|stake| (stake, self.at(stake))).collect())
    }

    fn at(&self, stake: f64) -> f64 {
        let above = self.0.partition_point(|(at_stake, _)| *at_stake > stake);
        let (from, bound) = self.0[above.min(self.0.len() - 1)];
        let chord =
            |(to, there): (f64, f64)| bound + (there - bound) * (stake - from) / (to - from);
        above.checked_sub(1).map_or(bound, |place| chord(self.0[place]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::turn::Turn;
    use crate::rules::Inventory;

    #[test]
    fn bounds_close_in_on_the_best_turn_from_above() {
        let dice = "[[die]]\nweights = [9, 1, 1, 1, 4, 1]\n[[die]]\nweights = [1, 3, 3, 1, 0, 2]\n\
                    [[die]]\nweights = [1, 1, 1, 1, 1, 1]";
        let cases = [
            ("kcd", "turn.hot_dice", "true"),
            ("kcd", "turn.hot_dice", "forced"),
            ("kcd", "turn.hot_dice", "false"),
            ("kcd", "turn.keep", "all"),
            ("kcd", "turn.min_bank", "1500"),
            ("zilch", "turn.min_bank", "200"),
            ("ten-thousand", "turn.min_bank", "0"),
        ];
        for ((preset, name, value), goal) in cases.into_iter().cartesian_product([None, Some(1025)])
        {
            let rules = Rules::preset(preset)
                .and_then(|preset| preset.with("dice", 4)?.with(name, value))
                .unwrap();
            let (owned, context) =
                (Inventory::from_toml(dice, &rules).unwrap(), Context::default());
            let dice = owned.dice.iter().map(|(die, _)| die).collect_vec();
            let hands: [&[usize]; 4] = [&[0, 0, 0, 0], &[0, 0, 1, 2], &[1, 1, 1, 2], &[2, 2, 2, 2]];
            let exact = hands.map(|hand| {
                let hand = hand.iter().map(|place| dice[*place].clone()).collect_vec();
                let rules = rules.with_dice(&hand).unwrap();
                let to_goal = goal.map(|goal| Turn::up_to(goal, &rules, &context).unwrap());
                to_goal.unwrap_or_else(|| Turn::solve(&rules).unwrap().expected_points())
            });
            let bounds = TurnBounds::new(&rules, &dice, goal, &context).unwrap().unwrap();
            let all = hands.map(Vec::from).to_vec();
            for (hand, exact) in all.iter().zip(exact) {
                let kept = |floor| bounds.sieve(all.clone(), floor, &context).unwrap();
                assert!(kept(exact).contains(hand), "{preset} {value}: {hand:?}");
                assert!(!kept(1e5).contains(hand), "{preset} {value}: {hand:?}");
            }
            let mut bounder = bounds.bounder();
            let mut bounds = bounder.first(&hands, exact[3]);
            for stakes in [1, 8, 72, 216] {
                bounder.tighten((&hands, &mut bounds), stakes, &context).unwrap();
                for (bound, exact) in bounds.iter().zip(exact) {
                    // Past a goal, the bound leaves out the risk of throws that are forced.
                    let most = if stakes == 216
                        && (goal.is_none() || value != "forced" && preset != "ten-thousand")
                    {
                        1.002 * exact
                    } else {
                        f64::MAX
                    };
                    assert!(
                        (exact..most).contains(&bound.points),
                        "{preset} {value}: {} for {exact}",
                        bound.points
                    );
                }
            }
        }
    }
}
