//! What a throw offers. Throws that offer the same choices are one class.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::positions::Position;
use super::steps::Steps;

/// A keep, as far as the rest of the turn cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Choice {
    pub next: Position,
    /// What it adds to the turn total, which is above 0.
    pub gain: Steps,
}

impl Choice {
    /// The turn total with this choice. Neither is below 0, which makes saturating cheap.
    #[inline(always)]
    pub fn added_to(self, total: Steps) -> Steps {
        Steps(total.0.checked_add(self.gain.0).unwrap_or(i64::MAX))
    }

    /// The order of a class's choices while it is looked up or summed.
    pub(super) fn canonical(&self) -> impl Ord + use<> {
        (self.next, Reverse(self.gain))
    }
}

#[derive(Clone)]
pub(crate) struct Class {
    pub chance: f64,
    /// In the order that breaks ties.
    pub choices: Vec<Choice>,
}

/// The throws from one position.
#[derive(Clone)]
pub(crate) struct Throw {
    pub bust: f64,
    pub classes: Vec<Class>,
}

impl Throw {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.classes.iter().flat_map(|class| &class.choices)
    }

    /// The worth of this throw to a player who takes the best choice:
    ///
    /// `P(bust) × bust + Σ over classes of P(class) × max over its choices of worth(choice)`
    pub fn worth(&self, bust: f64, worth: impl Fn(Choice) -> f64) -> f64 {
        let best =
            |class: &Class| class.choices.iter().map(|it| worth(*it)).fold(f64::MIN, f64::max);
        self.classes.iter().fold(self.bust * bust, |sum, class| sum + class.chance * best(class))
    }

    /// Sums of floats depend on their order, so the classes are put in one of their own.
    pub(super) fn of<K: Ord>(
        bust: f64,
        classes: impl IntoIterator<Item = (Vec<Choice>, f64)>,
        tie_order: impl Fn(&Choice) -> K,
    ) -> Self {
        let classes = classes.into_iter().map(|(choices, chance)| Class { chance, choices });
        let mut classes =
            classes.sorted_unstable_by(|a, b| a.choices.cmp(&b.choices)).collect_vec();
        classes.iter_mut().for_each(|class| class.choices.sort_unstable_by_key(&tie_order));
        Self { bust, classes }
    }
}

impl Hash for Throw {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { bust, classes } = self;
        (bust.to_bits(), classes.len()).hash(state);
        classes
            .iter()
            .for_each(|Class { chance, choices }| (chance.to_bits(), choices).hash(state));
    }
}
