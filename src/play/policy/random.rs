//! The random numbers of one game, and the outcomes that they pick.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::play::graph::Walk;

/// It is the wyrand generator, whose state is small enough for each of a million games to have one.
#[derive(Clone)]
pub(crate) struct Random(fastrand::Rng);

/// Draws from each of the lists of chances of a turn, by Walker's alias method.
///
/// One number picks both a column and a height in it, as a simulation draws hundreds of millions.
pub(crate) struct Sampler(Vec<Vec<AliasColumn>>);

/// All columns are equally likely. Each has its own outcome below some height, and another above.
#[derive(Clone, Copy)]
struct AliasColumn {
    height: u64,
    alias: usize,
}

impl Random {
    /// The same dice for a seed and a number, whichever thread plays the game.
    pub fn of_game(seed: u64, number: u64) -> Self {
        Self(fastrand::Rng::with_seed(Self::seed_of_game(seed, number)))
    }

    pub fn seed_of_game(seed: u64, number: u64) -> u64 {
        xxh3_64_with_seed(&number.to_le_bytes(), seed)
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        (self.0.u64(..) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The place of one of some weights above 0, which have this sum.
    pub fn pick(&mut self, weights: impl ExactSizeIterator<Item = f64>, sum: f64) -> usize {
        let (last, mut left) = (weights.len() - 1, self.unit() * sum);
        let passed = weights.take(last).take_while(|weight| {
            left -= weight;
            left >= 0.0
        });
        passed.count()
    }

    /// One of `count` equally likely things, and what is left of the number that picked it.
    #[inline(always)]
    fn split(&mut self, count: usize) -> (usize, u64) {
        let product = u128::from(self.0.u64(..)) * count as u128;
        ((product >> 64) as usize, product as u64)
    }

    /// One of `count` equally likely things, each to within 2^-64 of its chance.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.split(count).0
    }

    #[inline]
    pub fn happens(&mut self, chance: f64) -> bool {
        // The 53 bits of a float, as a share of their range.
        ((self.0.u64(..) >> 11) as f64) < chance * (1_u64 << 53) as f64
    }
}

impl Sampler {
    pub fn new(walk: &impl Walk) -> Self {
        Self(
            (0..walk.odds_count()).map(|odds| columns(&walk.chances(odds).collect_vec())).collect(),
        )
    }

    /// The index of a chance in one of the lists.
    #[inline(always)]
    pub fn draw(&self, odds: usize, random: &mut Random) -> usize {
        let columns = &self.0[odds];
        let (own, height) = random.split(columns.len());
        let column = columns[own];
        std::hint::select_unpredictable(height < column.height, own, column.alias)
    }
}

/// Fills each column that is short from one that is over, as Vose does.
fn columns(chances: &[f64]) -> Vec<AliasColumn> {
    let scale = chances.len() as f64 / chances.iter().sum::<f64>();
    let mut heights = chances.iter().map(|chance| chance * scale).collect_vec();
    let (mut short, mut over): (Vec<_>, Vec<_>) =
        (0..chances.len()).partition(|index| heights[*index] < 1.0);
    // Rounding leaves some columns unfilled. They are all but full, and the likeliest tops them up.
    let likeliest = chances.iter().position_max_by(|a, b| a.total_cmp(b)).unwrap_or(0);
    let mut aliases = vec![likeliest; chances.len()];
    while let Some(&giver) = over.last()
        && let Some(taker) = short.pop()
    {
        aliases[taker] = giver;
        heights[giver] -= 1.0 - heights[taker];
        short.extend(over.pop_if(|giver| heights[*giver] < 1.0));
    }
    let column = |(height, alias): (f64, usize)| AliasColumn {
        height: (height * 2.0_f64.powi(64)) as u64,
        alias,
    };
    heights.into_iter().zip(aliases).map(column).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_columns_hold_each_chance_and_none_of_what_cannot_happen() {
        let chances = [0.0, 0.5, 1e-9, 0.125, 0.0, 0.375 - 1e-9];
        let mut held = [0.0; 6];
        for (own, column) in columns(&chances).into_iter().enumerate() {
            let share = column.height as f64 / 2.0_f64.powi(64);
            held[own] += share / 6.0;
            held[column.alias] += (1.0 - share) / 6.0;
        }
        for (held, chance) in held.into_iter().zip(chances) {
            assert!((held - chance).abs() <= 1e-15 && (held == 0.0) == (chance == 0.0), "{held}");
        }
    }
}
