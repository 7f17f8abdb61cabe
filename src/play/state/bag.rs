//! A hand that is a bag: each throw is topped up blind.

use itertools::Itertools;

use super::hands::{Hands, TableDie};
use super::turn::{Phase, TurnState};

impl TurnState {
    /// How many dice of each kind are in the bag.
    pub fn in_the_bag(&self, hands: &Hands) -> Vec<usize> {
        let mut counts = hands.kinds.iter().map(|kind| kind.places.len()).collect_vec();
        self.dice.iter().chain(&self.aside).for_each(|die| counts[die.kind] -= 1);
        counts
    }

    /// How many dice the next throw has, once those on the table are topped up.
    pub fn next_draw(&self, hands: &Hands, draw: usize) -> usize {
        draw.min(self.dice.len() + self.in_the_bag(hands).iter().sum::<usize>())
            .max(self.dice.len())
    }

    /// Whether any die is not locked.
    pub(super) fn can_draw(&self, hands: &Hands) -> bool {
        let all: usize = hands.kinds.iter().map(|kind| kind.places.len()).sum();
        self.aside.iter().filter(|die| die.stays).count() < all
    }

    /// If the bag runs short, all of it is drawn, and the dice that were kept go back in.
    pub(super) fn reach_into_the_bag(&mut self, hands: &Hands, draw: usize) {
        let bag = self.in_the_bag(hands);
        if self.dice.len() + bag.iter().sum::<usize>() < draw {
            self.dice = with_more(&self.dice, &bag);
            self.aside.retain(|die| die.stays);
        }
        self.phase = Phase::Draw;
    }

    /// Each way to top up the dice on the table, with its chance, which is hypergeometric.
    pub(super) fn draws(&self, hands: &Hands, draw: usize) -> Vec<(Vec<TableDie>, f64)> {
        let bag = self.in_the_bag(hands);
        let all: usize = bag.iter().sum();
        let wanted = draw.saturating_sub(self.dice.len()).min(all);
        let with_chance = |kinds: Vec<usize>| {
            let mut counts = vec![0; bag.len()];
            kinds.into_iter().for_each(|kind| counts[kind] += 1);
            let ways: f64 =
                bag.iter().zip(&counts).map(|(all, count)| ways(*all, *count)).product();
            (ways > 0.0).then(|| (with_more(&self.dice, &counts), ways / self::ways(all, wanted)))
        };
        (0..bag.len()).combinations_with_replacement(wanted).filter_map(with_chance).collect()
    }
}

/// `counts` go by kind.
fn with_more(dice: &[TableDie], counts: &[usize]) -> Vec<TableDie> {
    let more =
        counts.iter().enumerate().flat_map(|(kind, count)| vec![TableDie::more_of(kind); *count]);
    dice.iter().copied().chain(more).collect()
}

/// The binomial coefficient, which fits 64 bits for any hand.
fn ways(all: usize, chosen: usize) -> f64 {
    num_integer::binomial(all as u64, chosen as u64) as f64
}
