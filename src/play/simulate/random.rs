//! The random numbers of one game.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::play::strategy::Mistakes;

/// SplitMix64, by Steele, Lea and Flood, with the constants of Vigna's reference code.
///
/// `rand` has no generator of one word, and a million games each carry theirs about. Seeds must
/// also keep giving the games that they gave.
#[derive(Clone)]
pub(super) struct Random(u64);

impl Random {
    /// The same dice for a seed and a number, whichever thread plays the game.
    pub fn of_game(seed: u64, number: u64) -> Self {
        Self(xxh3_64_with_seed(&number.to_le_bytes(), seed))
    }

    #[inline]
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// One of `count` equally likely things, each to within 2^-64 of its chance.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }

    /// The option that a player takes, of some that differ. One who makes no mistakes draws no
    /// number, so that a seed keeps its games.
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

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_numbers_of_the_reference_code() {
        let mut random = super::Random(1_234_567);
        let numbers = [(); 3].map(|()| random.next());
        assert_eq!(numbers, [6457827717110365317, 3203168211198807973, 9817491932198370423]);
    }
}
