//! A policy: anything that chooses.

/// Turns each choice of a [`Walk`](crate::play::graph::Walk) into one of its options.
///
/// A policy that makes no mistakes may answer with where its next few choices lead.
#[derive(Clone, Copy)]
pub(crate) struct Policy<Choose> {
    pub choose: Choose,
    pub mistakes: Mistakes,
}

/// The chance that a player takes another option than the policy means to, each as likely.
#[derive(Clone, Copy)]
pub(crate) struct Mistakes(pub f64);

impl<Choose> Policy<Choose> {
    #[inline(always)]
    pub fn new(choose: Choose) -> Self {
        Self { choose, mistakes: Mistakes(0.0) }
    }

    #[inline(always)]
    pub fn with(self, mistakes: Mistakes) -> Self {
        Self { mistakes, ..self }
    }
}

impl Mistakes {
    #[inline(always)]
    pub fn are_made(self) -> bool {
        self.0 > 0.0
    }

    /// The chance of one of so many options.
    pub fn chance(self, is_meant: bool, options: usize) -> f64 {
        match (options, is_meant) {
            (..=1, _) => 1.0,
            (_, true) => 1.0 - self.0,
            (_, false) => self.0 / (options - 1) as f64,
        }
    }
}
