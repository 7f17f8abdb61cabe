//! A policy: anything that chooses.

/// Turns each choice of a [`Walk`](crate::play::graph::Walk) into one of its options.
///
/// A policy that makes no mistakes may answer with where its next few choices lead.
#[derive(Clone, Copy)]
pub(crate) struct Policy<Choose> {
    pub choose: Choose,
    pub mistakes: Mistakes,
}

/// How often a player takes another option than the policy means to, each as likely.
#[derive(Clone, Copy)]
pub(crate) enum Mistakes {
    Rate(f64),
    /// So often that the option meant is no likelier than any other.
    ByLot,
}

impl<Choose> Policy<Choose> {
    #[inline(always)]
    pub fn new(choose: Choose) -> Self {
        Self { choose, mistakes: Mistakes::NONE }
    }

    #[inline(always)]
    pub fn with(self, mistakes: Mistakes) -> Self {
        Self { mistakes, ..self }
    }
}

impl Mistakes {
    pub const NONE: Self = Self::Rate(0.0);

    #[inline(always)]
    pub fn are_made(self) -> bool {
        !matches!(self, Self::Rate(0.0))
    }

    /// The chance of a mistake in a choice, whose options are counted only if that matters.
    #[inline(always)]
    pub fn rate(self, options: impl FnOnce() -> usize) -> f64 {
        match self {
            Self::Rate(rate) => rate,
            Self::ByLot => 1.0 - 1.0 / options() as f64,
        }
    }

    /// The chance of one of so many options.
    pub fn chance(self, is_meant: bool, options: usize) -> f64 {
        match (options, is_meant) {
            (..=1, _) => 1.0,
            (_, true) => 1.0 - self.rate(|| options),
            (_, false) => self.rate(|| options) / (options - 1) as f64,
        }
    }
}
