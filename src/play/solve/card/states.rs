//! The states of a card and their numbers, if they are few enough to solve.

use std::ops::Range;

use itertools::Itertools;

use crate::base::limits::{BOXES, SMALLER_CARD};
use crate::base::words::{counted, grouped};
use crate::base::{Context, Result};
use crate::play::graph::{CardGraph, NumberedCard};
use crate::play::solve::size::{Size, allocate};
use crate::play::solve::vector::Vector;
use crate::play::state::Filled;
use crate::rules::Rules;

/// Numbers the states, the fullest cards first. Those that differ only in their sum towards the
/// bonus lie side by side.
pub(crate) struct CardStates {
    pub model: CardGraph,
    pub len: usize,
    /// By the number of open boxes.
    layers: Vec<Vec<Filled>>,
    /// The number of the first state of each [`Filled`], by its bits.
    firsts: Vec<usize>,
}

/// What makes a card as large as it is.
struct Extent {
    boxes: usize,
    /// Ways to have filled the boxes.
    fillings: f64,
    /// For each of those, on average.
    sums: f64,
    vectors: f64,
    turn_work: f64,
}

impl Extent {
    /// What a card of so many boxes takes at least.
    fn least(boxes: usize) -> Self {
        let fillings = 2.0_f64.powi(boxes as i32);
        Self { boxes, fillings, sums: 1.0, vectors: 1.0, turn_work: 0.0 }
    }

    fn of(model: &CardGraph) -> Self {
        let least = Self::least(model.boxes.count);
        // Half the boxes are open, on average.
        let entries = model.turn.scorings * model.turn.rolls.len() * model.boxes.count / 2;
        // A filled box of a repeat holds 0 or more than that.
        let fillings = least.fillings * if model.boxes.paid_repeat().is_some() { 1.5 } else { 1.0 };
        Self { fillings, turn_work: model.turn.work() + entries as f64, ..least }
    }

    fn size(&self) -> Size {
        /// Each filling stands in two lists, of which one has gaps.
        const BYTES_OF_A_FILLING: f64 = 24.0;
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
    /// Refuses a card at once if it is past the limits.
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        /// Listing sums of so many bytes takes about a second.
        const QUICKLY_LISTED: f64 = 2e8;
        let boxes = if rules.card.is_some() { rules.combos().len() } else { 0 };
        Extent::least(boxes).check("at least ", 0.0, context)?;
        let mut model = CardGraph::new(rules, context)?;
        let (least, bytes) = (Extent::of(&model), model.bonus.bytes());
        if bytes > QUICKLY_LISTED {
            let sums = model.bonus.mean_width();
            let most = Extent { sums, vectors: (sums / Vector::LANES as f64).ceil(), ..least };
            most.check("up to ", bytes, context)?;
        }
        model.bonus.list_sums();
        let states = Self { model, len: 0, layers: Vec::new(), firsts: Vec::new() };
        states.extent().check("", 0.0, context)?;
        states.numbered(context)
    }

    fn extent(&self) -> Extent {
        let bonus = &self.model.bonus;
        let vectors = bonus.mean_over_sums(|sums| sums.len().div_ceil(Vector::LANES));
        Extent { sums: bonus.mean_over_sums(|sums| sums.len()), vectors, ..Extent::of(&self.model) }
    }

    pub(super) fn size(&self) -> Size {
        self.extent().size()
    }

    /// Gives each state its number.
    fn numbered(mut self, context: &Context) -> Result<Self> {
        let (boxes, repeat) = (self.model.boxes.count, self.model.boxes.paid_repeat());
        self.firsts = allocate(1 << (boxes + usize::from(repeat.is_some())), 0, context)?;
        self.layers = vec![Vec::new(); boxes + 1];
        for (bits, repeats_pay) in (0..1_u32 << boxes).cartesian_product([false, true]) {
            let filled = Filled { boxes: bits, repeats_pay };
            if !repeats_pay || repeat.is_some_and(|repeat| filled.has(repeat.of_box)) {
                self.layers[boxes - bits.count_ones() as usize].push(filled);
            }
        }
        for &filled in self.layers.iter().flatten() {
            context.check()?;
            let place = self.place(filled);
            self.firsts[place] = self.len;
            self.len += self.model.bonus.sums(filled.boxes).len();
        }
        Ok(self)
    }

    #[inline]
    fn place(&self, filled: Filled) -> usize {
        filled.boxes as usize | usize::from(filled.repeats_pay) << self.model.boxes.count
    }

    /// The ways to have so many boxes open, and the numbers of their states.
    pub(super) fn layer(&self, open: usize) -> (&[Filled], Range<usize>) {
        let start = |layer: &Vec<Filled>| self.first(layer[0]);
        let end = self.layers.get(open + 1).map_or(self.len, start);
        (&self.layers[open], start(&self.layers[open])..end)
    }

    /// The number of the first of the states with these boxes filled.
    #[inline]
    pub(super) fn first(&self, filled: Filled) -> usize {
        self.firsts[self.place(filled)]
    }

    #[inline]
    pub(super) fn number(&self, card: NumberedCard) -> usize {
        self.first(card.filled) + card.sum
    }
}
