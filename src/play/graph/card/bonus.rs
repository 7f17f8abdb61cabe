//! The sums towards a card's bonus that are worth telling apart.
//!
//! Once the bonus is sure, it is counted as paid. From then on the card plays as one whose bonus
//! is out of reach, so both are one state: *settled*.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::play::state::StepSize;
use crate::rules::Bonus;

/// A place among the [`Sums`] of some filled boxes.
pub(crate) type SumPlace = usize;

/// The sums, in steps, with which the bonus is still open once some of its boxes are filled.
#[derive(Default)]
pub(crate) struct Sums {
    /// By place. The first stands for a bonus that is settled, and is too low to be in reach.
    sums: Vec<i64>,
    /// The place of each sum from `lowest` on.
    places: Vec<u32>,
    lowest: i64,
    /// From this sum on, the bonus is sure.
    sure: i64,
}

pub(crate) struct BonusSums {
    /// Its boxes, each with all that it can hold, in steps and in ascending order.
    boxes: Vec<(usize, Vec<i64>)>,
    pub step: StepSize,
    from: i64,
    pub points: i64,
    /// By which of `boxes` are filled. They may be too many, and so are listed when first needed.
    sums: OnceLock<Vec<Sums>>,
}

impl Sums {
    pub const SETTLED: i64 = i64::MIN / 2;

    pub fn len(&self) -> usize {
        self.sums.len()
    }

    /// A place past the last counts as settled.
    #[inline(always)]
    pub fn sum(&self, place: SumPlace) -> i64 {
        self.sums.get(place).copied().unwrap_or(Self::SETTLED)
    }

    /// The place of a sum, and whether it makes the bonus sure.
    #[inline(always)]
    pub fn place(&self, sum: i64) -> (SumPlace, bool) {
        let place =
            usize::try_from(sum - self.lowest).ok().and_then(|offset| self.places.get(offset));
        (place.map_or(0, |place| *place as usize), sum >= self.sure)
    }
}

impl BonusSums {
    /// `holds` gives the points that a box can hold.
    pub fn new(bonus: Option<&Bonus>, holds: impl Fn(usize) -> Vec<i64>) -> Self {
        let boxes = bonus
            .iter()
            .flat_map(|bonus| &bonus.boxes)
            .map(|of_box| (*of_box, holds(*of_box)))
            .collect_vec();
        let step = StepSize::dividing(boxes.iter().flat_map(|(_, points)| points).copied());
        // Any box may hold 0, so that a card with a box crossed out has a state.
        let in_steps = |points: Vec<i64>| {
            points
                .into_iter()
                .chain([0])
                .map(|holds| step.steps(holds).0)
                .sorted()
                .dedup()
                .collect()
        };
        Self {
            boxes: boxes.into_iter().map(|(of_box, points)| (of_box, in_steps(points))).collect(),
            step,
            // Far past any sum, but still far from overflow.
            from: step.steps(bonus.map_or(1, |bonus| bonus.from)).0.clamp(-1 << 60, 1 << 60),
            points: bonus.map_or(0, |bonus| bonus.points),
            sums: OnceLock::new(),
        }
    }

    /// The ways to have filled its boxes, each a bit.
    fn subsets(&self) -> std::ops::Range<usize> {
        0..1 << self.boxes.len()
    }

    /// The open sums lie from the first figure up to just below the second. The third is sure.
    fn window(&self, subset: usize) -> (i64, i64, i64) {
        let (mut filled, mut open) = ([0, 0], [0, 0]);
        for (bit, (_, holds)) in self.boxes.iter().enumerate() {
            let [least, most] = if subset >> bit & 1 == 1 { &mut filled } else { &mut open };
            (*least, *most) = (*least + holds[0], *most + holds[holds.len() - 1]);
        }
        let sure = self.from - open[0];
        (filled[0].max(self.from - open[1]), sure.min(filled[1] + 1), sure)
    }

    /// The most sums that there can be, on average over the ways to have filled its boxes.
    pub fn mean_width(&self) -> f64 {
        let width = |(lowest, end, _): (i64, i64, i64)| 1.0 + (end - lowest).max(0) as f64;
        self.subsets().map(|subset| width(self.window(subset))).sum::<f64>()
            / self.subsets().len() as f64
    }

    /// The bytes that [`Self::list_sums`] takes at most.
    pub fn bytes(&self) -> f64 {
        self.subsets().len() as f64 * (size_of::<Sums>() as f64 + 12.0 * self.mean_width())
    }

    fn list_sums(&self) -> Vec<Sums> {
        let mut all = Vec::<Sums>::new();
        for subset in self.subsets() {
            let (lowest, end, sure) = self.window(subset);
            let mut places = vec![0; (end - lowest).max(0) as usize];
            let mut mark = |sum: i64| {
                if (lowest..end).contains(&sum) {
                    places[(sum - lowest) as usize] = 1;
                }
            };
            match self.boxes.get(subset.trailing_zeros() as usize) {
                Some((_, holds)) => {
                    let before = &all[subset & (subset - 1)].sums;
                    before.iter().cartesian_product(holds).for_each(|(a, b)| mark(a + b));
                }
                None => mark(0),
            }
            let mut sums = vec![Sums::SETTLED];
            for (place, sum) in places.iter_mut().zip(lowest..).filter(|(place, _)| **place > 0) {
                *place = sums.len() as u32;
                sums.push(sum);
            }
            all.push(Sums { sums, places, lowest, sure });
        }
        all
    }

    /// The mean of a figure of the number of sums, over the ways to have filled more of its boxes.
    pub fn mean_over_sums(&self, filled: u32, figure: fn(usize) -> usize) -> f64 {
        let (first, all) = (self.subset(filled), self.sums.get_or_init(|| self.list_sums()));
        let later = self.subsets().filter(|subset| subset & first == first);
        later.clone().map(|subset| figure(all[subset].len())).sum::<usize>() as f64
            / later.count() as f64
    }

    #[inline]
    fn subset(&self, filled: u32) -> usize {
        let bits = self.boxes.iter().rev().map(|(of_box, _)| (filled >> of_box & 1) as usize);
        bits.fold(0, |subset, bit| 2 * subset + bit)
    }

    /// `filled` has a bit for each box of the card.
    #[inline]
    pub fn sums(&self, filled: u32) -> &Sums {
        &self.sums.get_or_init(|| self.list_sums())[self.subset(filled)]
    }
}
