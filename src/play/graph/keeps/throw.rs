//! What a throw offers. Throws that offer the same choices are one class.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::positions::Position;
use crate::play::state::Steps;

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
        // One number, as it is compared with no branch: by position, and then the richest first.
        (self.next.index() as u128) << 64 | u128::from(!self.gain.0.cast_unsigned())
    }
}

#[derive(Clone)]
pub(crate) struct Class {
    pub chance: f64,
    /// In the order that breaks ties.
    pub choices: Vec<Choice>,
    /// In a game, such a throw wins at once. For points it is like any other.
    pub wins: bool,
}

/// The throws from one position.
#[derive(Clone)]
pub(crate) struct Throw {
    pub bust: f64,
    /// The part of `bust` that also wipes the score.
    pub wipe: f64,
    /// The chance to win at once, where the classes that do so were taken out for a game.
    pub win: f64,
    pub classes: Vec<Class>,
}

/// Something for each way in which a throw can end the turn of a game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ends<T> {
    pub bust: T,
    pub wipe: T,
    pub win: T,
}

impl<T> Ends<T> {
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Ends<U> {
        Ends { bust: change(&self.bust), wipe: change(&self.wipe), win: change(&self.win) }
    }
}

impl Ends<f64> {
    /// The chance to win after each, where no turn follows.
    pub const OF_A_LAST_TURN: Self = Self { bust: 0.0, wipe: 0.0, win: 1.0 };

    /// The sum of each chance times its worth.
    pub fn weighted(self, worths: Self) -> f64 {
        self.bust * worths.bust + self.wipe * worths.wipe + self.win * worths.win
    }
}

impl Throw {
    /// Their chances, with a wipe no longer counted as a bust.
    pub fn ends(&self) -> Ends<f64> {
        Ends { bust: self.bust - self.wipe, wipe: self.wipe, win: self.win }
    }

    /// As [`Self::worth`], where a wipe and a win have worths of their own.
    pub fn worth_in_a_game(&self, ends: Ends<f64>, worth: impl Fn(Choice) -> f64) -> f64 {
        self.ends().weighted(ends) + self.worth(0.0, worth)
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.classes.iter().flat_map(|class| &class.choices)
    }

    /// The worth of this throw to a player who takes the best choice:
    ///
    /// `P(bust) × bust + Σ over classes of P(class) × max over its choices of worth(choice)`
    pub fn worth(&self, bust: f64, worth: impl Fn(Choice) -> f64) -> f64 {
        let best = |class: &Class| {
            class.choices.iter().map(|choice| worth(*choice)).fold(f64::MIN, f64::max)
        };
        self.classes.iter().fold(self.bust * bust, |sum, class| sum + class.chance * best(class))
    }

    /// The same throw with other classes. Sums of floats depend on their order, so the classes are
    /// put in one of their own.
    pub(super) fn with<K: Ord>(
        &self,
        classes: impl Iterator<Item = Class>,
        tie_order: impl Fn(&Choice) -> K,
    ) -> Self {
        let order = |a: &Class, b: &Class| (&a.choices, a.wins).cmp(&(&b.choices, b.wins));
        let mut classes = classes.sorted_unstable_by(order).collect_vec();
        classes.iter_mut().for_each(|class| class.choices.sort_unstable_by_key(&tie_order));
        Self { classes, ..*self }
    }
}

impl Hash for Throw {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { bust, wipe, win, classes } = self;
        ([bust, wipe, win].map(|chance| chance.to_bits()), classes.len()).hash(state);
        for Class { chance, choices, wins } in classes {
            (chance.to_bits(), choices, wins).hash(state);
        }
    }
}
