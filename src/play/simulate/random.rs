//! The random numbers of one game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::play::strategy::Mistakes;

/// The generator is named, as `SmallRng` would give other games in a browser.
#[derive(Clone)]
pub(super) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The same dice for a seed and a number, whichever thread plays the game.
    pub fn of_game(seed: u64, number: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(&number.to_le_bytes(), seed)))
    }

    #[inline]
    pub fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `count` equally likely things, each to within 2^-64 of its chance.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }

    /// The option that a player takes, of some that differ.
    #[inline(always)]
    pub fn with_mistakes<T: Copy + PartialEq, Options: IntoIterator<Item = T>>(
        &mut self,
        mistakes: Mistakes,
        meant: T,
        options: impl FnOnce() -> Options,
    ) -> T {
        // The 53 bits of a float, as a share of their range.
        if !mistakes.are_made() || (self.next() >> 11) as f64 >= mistakes.0 * (1_u64 << 53) as f64 {
            return meant;
        }
        self.other_than(meant, options)
    }

    #[cold]
    fn other_than<T: Copy + PartialEq, Options: IntoIterator<Item = T>>(
        &mut self,
        meant: T,
        options: impl FnOnce() -> Options,
    ) -> T {
        let others: Vec<T> = options().into_iter().filter(|it| *it != meant).collect();
        others.get(self.below(others.len())).copied().unwrap_or(meant)
    }
}
