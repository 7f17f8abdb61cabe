//! The states of a card and their numbers, if they are few enough to solve.

use std::ops::Range;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::base::limits::{BOXES, SMALLER_CARD};
use crate::base::words::{counted, grouped};
use crate::base::{Context, Result};
use crate::play::graph::{CardGraph, Filling, NumberedCard};
use crate::play::solve::size::{Size, allocate};
use crate::play::solve::vector::Vector;
use crate::play::state::Filled;
use crate::rules::Rules;

/// Numbers the states that follow some card, the fullest first. Those that differ only in their sum
/// towards the bonus lie side by side.
pub(crate) struct CardStates {
    pub model: Arc<CardGraph>,
    /// What that card has filled.
    pub first_filled: Filled,
    pub len: usize,
    /// By the number of open boxes.
    layers: Vec<Vec<Filling>>,
    /// What the lower and the upper half of the boxes add to the place of a [`Filling`].
    halves: [Vec<u32>; 2],
    /// How many ways there are to have filled the boxes.
    subsets: usize,
    /// The number of the first state of each [`Filling`], by its place.
    firsts: Vec<usize>,
}

/// What makes a card as large as it is.
struct Extent {
    /// Those that are open.
    boxes: usize,
    /// Ways to have filled them, with any counters.
    fillings: f64,
    /// For each of those, on average.
    sums: f64,
    vectors: f64,
    turn_work: f64,
}

impl Extent {
    /// What a card of so many boxes takes at least.
    fn least(boxes: usize, in_order: bool) -> Self {
        let fillings = if in_order { boxes as f64 + 1.0 } else { 2.0_f64.powi(boxes as i32) };
        Self { boxes, fillings, sums: 1.0, vectors: 1.0, turn_work: 0.0 }
    }

    /// Without the sums towards the bonus.
    fn of(model: &CardGraph, filled: Filled) -> Self {
        let least = Self::least(model.boxes.open(filled).count(), model.boxes.rules.in_order);
        // A filled box of a repeat holds 0 or more than that.
        let may_pay = model.boxes.paid_repeat().is_some_and(|repeat| !filled.has(repeat.of_box));
        let fillings =
            least.fillings * if may_pay { 1.5 } else { 1.0 } * model.counters.len() as f64;
        Self { fillings, turn_work: model.turn_work(), ..least }
    }

    fn with_sums(model: &CardGraph, filled: Filled) -> Self {
        let mean = |figure| model.bonus.mean_over_sums(filled.boxes, figure);
        let (sums, vectors) = (mean(|sums| sums), mean(|sums| sums.div_ceil(Vector::LANES)));
        Self { sums, vectors, ..Self::of(model, filled) }
    }

    fn size(&self) -> Size {
        /// Each filling stands in two lists, of which one has gaps.
        const BYTES_OF_A_FILLING: f64 = 28.0;
        let bytes = self.fillings * (BYTES_OF_A_FILLING + self.sums * size_of::<f64>() as f64);
        Size { bytes, work: self.fillings * self.vectors * Vector::LANES as f64 * self.turn_work }
    }

    /// `bound` is "at least ", "up to " or nothing.
    fn check(&self, bound: &str, more_bytes: f64, context: &Context) -> Result<()> {
        let size = Size { bytes: self.size().bytes + more_bytes, ..self.size() };
        let whole =
            |count: f64| if count < 1e18 { grouped(count.ceil()) } else { format!("{count:.1e}") };
        let reason = format!(
            "a card of {} has {bound}{} states, which take {bound}{} MB",
            counted(self.boxes, "box"),
            whole(self.fillings * self.sums),
            whole(size.bytes / 1e6),
        );
        BOXES.check(self.boxes).map_err(|error| error.help(&*reason))?;
        size.check(&reason, SMALLER_CARD, context)
    }
}

impl CardStates {
    /// Refuses a card whose boxes alone are past the limits.
    pub fn check_boxes(rules: &Rules, context: &Context) -> Result<()> {
        let least =
            rules.card.as_ref().map(|card| Extent::least(rules.combos().len(), card.in_order));
        least.map_or(Ok(()), |least| least.check("at least ", 0.0, context))
    }

    /// Refuses a card at once if it is past the limits.
    pub fn new(model: &Arc<CardGraph>, filled: Filled, context: &Context) -> Result<Self> {
        Self::with_room(model, filled, 0, context)
    }

    /// The same, if so many more bytes are needed for each state.
    pub(super) fn with_room(
        model: &Arc<CardGraph>,
        filled: Filled,
        bytes_a_state: usize,
        context: &Context,
    ) -> Result<Self> {
        /// Listing sums of so many bytes takes about a second.
        const QUICKLY_LISTED: f64 = 2e8;
        let (least, bytes) = (Extent::of(model, filled), model.bonus.bytes());
        least.check("at least ", 0.0, context)?;
        if bytes > QUICKLY_LISTED {
            let sums = model.bonus.mean_width();
            let most = Extent { sums, vectors: (sums / Vector::LANES as f64).ceil(), ..least };
            most.check("up to ", bytes, context)?;
        }
        let extent = Extent::with_sums(model, filled);
        extent.check("", extent.fillings * extent.sums * bytes_a_state as f64, context)?;
        Self::numbered(model.clone(), filled, context)
    }

    pub(super) fn size(&self) -> Size {
        Extent::with_sums(&self.model, self.first_filled).size()
    }

    /// Gives each state its number.
    fn numbered(model: Arc<CardGraph>, first_filled: Filled, context: &Context) -> Result<Self> {
        let (boxes, open) = (&model.boxes, model.boxes.open(first_filled).collect_vec());
        // The boxes that have been filled since are digits of a place, or in order are counted.
        let (mut weights, mut subsets) = (vec![0; boxes.count], vec![first_filled.boxes]);
        for of_box in open.iter().copied() {
            let before = if boxes.rules.in_order { subsets.len() - 1 } else { 0 }..subsets.len();
            weights[of_box] = before.len() as u32;
            before.for_each(|place| subsets.push(subsets[place] | 1 << of_box));
        }
        let sums = |weights: &[u32]| {
            weights.iter().fold(vec![0], |sums, weight| {
                sums.iter().copied().chain(sums.iter().map(|sum| sum + weight)).collect()
            })
        };
        let halves = <[_; 2]>::from(weights.split_at(boxes.count / 2)).map(sums);
        let mut layers = vec![Vec::new(); open.len() + 1];
        let repeat = boxes.paid_repeat().filter(|repeat| !first_filled.has(repeat.of_box));
        let all = iproduct!(subsets.iter().copied(), [false, true], 0..model.counters.len() as u32);
        for (bits, repeats_pay, counters) in all {
            let filled = Filled { boxes: bits, repeats_pay };
            let is_new = repeat.is_some_and(|repeat| filled.has(repeat.of_box));
            if repeats_pay == first_filled.repeats_pay || is_new {
                layers[boxes.count - bits.count_ones() as usize].push(Filling { filled, counters });
            }
        }
        let (subsets, pays) = (subsets.len(), 1 + usize::from(boxes.paid_repeat().is_some()));
        let firsts = allocate(subsets * pays * model.counters.len(), 0, context)?;
        let mut states = Self { model, first_filled, len: 0, layers, halves, subsets, firsts };
        for &filling in states.layers.iter().flatten() {
            context.check()?;
            let place = states.place(filling);
            states.firsts[place] = states.len;
            states.len += states.model.bonus.sums(filling.filled.boxes).len();
        }
        Ok(states)
    }

    #[inline]
    fn place(&self, Filling { filled, counters }: Filling) -> usize {
        let ([lower, upper], bits) = (&self.halves, filled.boxes as usize);
        let subset = lower[bits & (lower.len() - 1)] + upper[bits >> lower.len().trailing_zeros()];
        let rest = usize::from(filled.repeats_pay) * self.model.counters.len() + counters as usize;
        subset as usize + self.subsets * rest
    }

    pub(super) fn most_open(&self) -> usize {
        self.layers.len() - 1
    }

    /// The ways to have so many boxes open, and the numbers of their states.
    pub(super) fn layer(&self, open: usize) -> (&[Filling], Range<usize>) {
        let start = |layer: &Vec<Filling>| self.first(layer[0]);
        let end = self.layers.get(open + 1).map_or(self.len, start);
        (&self.layers[open], start(&self.layers[open])..end)
    }

    /// The number of the first of the states with these boxes filled.
    #[inline]
    pub(super) fn first(&self, filling: Filling) -> usize {
        self.firsts[self.place(filling)]
    }

    #[inline]
    pub(super) fn number(&self, card: NumberedCard) -> usize {
        self.first(card.filling) + card.sum
    }
}
