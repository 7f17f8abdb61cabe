//! Turns of pressing one's luck, played by the rules.

use rand::SeedableRng;
use rand_xoshiro::SplitMix64;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cup::{Cup, Scratch};
use crate::error::{Error, Result};
use crate::limits;
use crate::play::hands::WHOLE;
use crate::play::throws::{Keep, Throws};

/// The hand of a turn that has ended.
const OVER: u32 = u32::MAX;

/// What a game has of its own, beside its position. It is small, as a million of them move about.
#[derive(Clone)]
pub(super) struct Match {
    pub random: SplitMix64,
    pub turns: u32,
    hand: u32,
    /// In steps. Once a turn is over, 0 is a bust.
    total: usize,
}

impl Match {
    /// The same dice for a seed and a number, whichever thread plays the game.
    pub fn new(seed: u64, number: u64) -> Self {
        let random = SplitMix64::seed_from_u64(xxh3_64_with_seed(&number.to_le_bytes(), seed));
        Self { random, turns: 0, hand: WHOLE as u32, total: 0 }
    }

    /// What the turn just played banks, or `None` for a bust. The next can then start.
    #[inline]
    pub fn take_banked(&mut self) -> Option<i64> {
        self.hand = WHOLE as u32;
        let total = std::mem::take(&mut self.total);
        (total > 0).then_some(i64::try_from(total).unwrap_or(i64::MAX))
    }
}

/// With fewer games than this in one position, their choices seldom repeat.
const FEWEST_TO_SHARE: usize = 16;
/// Choices at higher totals are rare, and are not remembered.
const TOTALS_REMEMBERED: usize = 64;

/// What one thread plays with.
pub(super) struct Desk<'a> {
    scratch: Scratch<'a>,
    /// Counts the sets of turns played side by side.
    set: u32,
    /// By total and offer: the set in which a choice was made, and the hand and total it leads to.
    choices: Vec<(u32, u32, usize)>,
}

impl<'a> Desk<'a> {
    pub fn new(cup: &'a Cup) -> Self {
        Self { scratch: cup.scratch(), set: 0, choices: Vec::new() }
    }
}

/// A turn in each of some games, which all stand in one position.
pub(super) struct Turns<'a, 'd> {
    pub games: &'a mut [Match],
    pub cup: &'a Cup,
    pub throws: &'a Throws,
    pub least: usize,
    pub desk: &'a mut Desk<'d>,
}

impl Turns<'_, '_> {
    /// Plays them out, and leaves the games in any order. Both functions take the total with a
    /// keep, and the hand that it leaves.
    #[inline(always)]
    pub fn press(
        self,
        liking: impl Fn(usize, usize) -> f64,
        banks: impl Fn(usize, usize) -> bool,
    ) -> Result<()> {
        let (throws, least) = (self.throws, self.least);
        let choose = |total: usize, keeps: &[Keep]| {
            let with = |keep: Keep| total.saturating_add(keep.points);
            let Some(keep) = Keep::best(keeps, |keep| liking(with(keep), keep.left)) else {
                return (OVER, 0);
            };
            let total = with(keep);
            match (total >= least && throws.may_bank(keep.left), throws.may_throw(keep.left)) {
                (true, may_throw) if !may_throw || banks(total, keep.left) => (OVER, total),
                (_, true) => (keep.left as u32, total),
                (_, false) => (OVER, 0),
            }
        };
        match (self.games.len() >= FEWEST_TO_SHARE).then(|| self.cup.listed_offers()).flatten() {
            Some(offers) => self.side_by_side(offers, choose),
            None => self.one_by_one(choose),
        }
    }

    #[inline(always)]
    fn one_by_one(self, choose: impl Fn(usize, &[Keep]) -> (u32, usize)) -> Result<()> {
        'games: for game in self.games {
            let (mut random, mut hand, mut total) = (game.random.clone(), WHOLE as u32, 0);
            for _ in 0..limits::SIMULATED_THROWS.most {
                let keeps = self.cup.throw(hand as usize, &mut random, &mut self.desk.scratch);
                (hand, total) = choose(total, keeps);
                if hand == OVER {
                    (game.random, game.total) = (random, total);
                    continue 'games;
                }
            }
            return Err(endless());
        }
        Ok(())
    }

    /// The same games, a throw of each at a time, so that none waits for the one before it and a
    /// choice is made only once.
    #[inline(never)]
    fn side_by_side(
        self,
        offers: usize,
        choose: impl Fn(usize, &[Keep]) -> (u32, usize),
    ) -> Result<()> {
        let Self { mut games, cup, desk: Desk { set, choices, .. }, .. } = self;
        *set += 1;
        choices.resize(TOTALS_REMEMBERED * offers, (0, 0, 0));
        for _ in 0..limits::SIMULATED_THROWS.most {
            for game in games.iter_mut() {
                let offer = cup.throw_listed(game.hand as usize, &mut game.random);
                let known = choices.get_mut(game.total.min(TOTALS_REMEMBERED) * offers + offer);
                (game.hand, game.total) = match known {
                    Some(&mut (made_in, hand, total)) if made_in == *set => (hand, total),
                    known => {
                        let (hand, total) = choose(game.total, cup.offer(offer));
                        known.into_iter().for_each(|known| *known = (*set, hand, total));
                        (hand, total)
                    }
                };
            }
            // Which turns go on is as good as random, so they are gathered with no branch.
            let mut going_on = 0;
            for place in 0..games.len() {
                let goes_on = games[place].hand != OVER;
                games.swap(going_on, place);
                going_on += usize::from(goes_on);
            }
            games = &mut games[..going_on];
            if games.is_empty() {
                return Ok(());
            }
        }
        Err(endless())
    }
}

fn endless() -> Error {
    limits::SIMULATED_THROWS.passed().help("a strategy neither banks nor busts")
}
