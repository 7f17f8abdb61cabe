//! A turn by recursion over the whole state, as plainly as it can be written. It shares no code
//! with the product, and merges nothing.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::toy::{Held, Hot, Toy, WILD, chosen};

/// What play is worth, and a figure that follows from it: a bust chance or a length. Equally good
/// choices may differ in that figure, so it is a range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

pub fn worth(value: f64, figure: f64) -> Worth {
    Worth { value, low: figure, high: figure }
}

impl Worth {
    fn add(&mut self, chance: f64, other: Self) {
        self.value += chance * other.value;
        self.low += chance * other.low;
        self.high += chance * other.high;
    }

    pub fn or(self, other: Self) -> Self {
        if (self.value - other.value).abs() < 1e-9 {
            let (low, high) = (self.low.min(other.low), self.high.max(other.high));
            Self { value: self.value.max(other.value), low, high }
        } else if self.value > other.value {
            self
        } else {
            other
        }
    }

    /// The opponent's position, as seen by the player whose turn leads to it.
    pub fn handed_over(self) -> Self {
        Self { value: 1.0 - self.value, low: self.low + 1.0, high: self.high + 1.0 }
    }
}

/// A mask of the dice in hand, and what has left it.
pub type Hand = (usize, Held);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Keep {
    pub points: i64,
    /// A place in [`Plain::hands`].
    pub hand: usize,
    is_hot: bool,
    must_throw: bool,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Throw {
    /// Each with a mask of the dice thrown.
    pub keeps: Vec<(Keep, usize)>,
    pub wipes: bool,
    pub wins: bool,
}

#[derive(Clone, Copy)]
pub enum End {
    Bust,
    Wipe,
    Win,
    Bank { total: i64, hand: usize, is_forced: bool },
}

pub struct Plain<'a> {
    pub toy: &'a Toy,
    /// The whole hand comes first.
    pub hands: Vec<Hand>,
    /// The places of those that a turn can throw from.
    pub reached: Vec<usize>,
    throws: Vec<Vec<(Throw, f64)>>,
    /// Always bank from this total, and never below it.
    pub bank_at: Option<i64>,
}

/// One turn, given what its ends are worth.
pub struct PlainTurn<'a> {
    pub plain: &'a Plain<'a>,
    /// What was banked before. A turn that is played for points has none.
    score: Option<i64>,
    /// Totals past this count as this.
    cap: i64,
    pub end: Box<dyn Fn(End) -> Worth + 'a>,
    known: Vec<Option<Worth>>,
}

impl PlainTurn<'_> {
    pub fn start(&mut self) -> Worth {
        self.throw(0, 0)
    }

    pub fn throw(&mut self, total: i64, hand: usize) -> Worth {
        let (total, hands) = (total.min(self.cap), self.plain.hands.len());
        let at = total as usize * hands;
        if self.known[at + hand].is_none() && total < self.cap {
            self.known[at + hand] = Some(self.weigh(total, hand));
        } else if self.known[at + hand].is_none() {
            // At the cap every keep leads back to the cap, so this is iterated.
            self.known[at..].fill(Some(Worth::default()));
            let mut change = 1.0;
            while change > 1e-13 {
                change = 0.0;
                for hand in self.plain.reached.iter().copied().rev() {
                    let new = self.weigh(total, hand);
                    let old = self.known[at + hand].replace(new).unwrap();
                    change += (new.value - old.value).abs() / new.value.abs().max(1.0);
                    change += (new.high - old.high).abs() / new.high.max(1.0);
                }
            }
        }
        self.known[at + hand].unwrap()
    }

    fn weigh(&mut self, total: i64, hand: usize) -> Worth {
        let mut sum = Worth::default();
        for (throw, chance) in &self.plain.throws[hand] {
            let best = self.ended_by(throw).unwrap_or_else(|| {
                let keeps = throw.keeps.iter().map(|(keep, _)| {
                    let choices = self.choices(total, keep).into_iter().flatten();
                    choices.reduce(Worth::or).unwrap_or_else(|| (self.end)(End::Bust))
                });
                keeps.reduce(Worth::or).unwrap()
            });
            sum.add(*chance, best);
        }
        sum
    }

    /// What a throw is worth that leaves nothing to choose.
    pub fn ended_by(&self, throw: &Throw) -> Option<Worth> {
        let end = match throw {
            Throw { wipes: true, .. } => End::Wipe,
            Throw { keeps, .. } if keeps.is_empty() => End::Bust,
            Throw { wins: true, .. } if self.score.is_some() => End::Win,
            _ => return None,
        };
        Some((self.end)(end))
    }

    /// What banking and throwing are worth after a keep, where they are allowed.
    pub fn choices(&mut self, before: i64, keep: &Keep) -> [Option<Worth>; 2] {
        let (plain, toy, total) = (self.plain, self.plain.toy, before + keep.points);
        if self.score.is_some_and(|score| toy.exact && score + total > toy.goal) {
            return [None, None];
        }
        let is_forced = toy.race || keep.is_hot && toy.hot == Hot::Ends;
        let must_throw = !is_forced && (keep.must_throw || keep.is_hot && toy.hot == Hot::Must);
        let opening = if self.score.is_some_and(|score| score <= 0) { toy.opening } else { 0 };
        let mut may_bank = (toy.race || total >= toy.min_bank.max(opening))
            && self.score.is_none_or(|score| toy.may_bank(score, total))
            && !must_throw;
        let mut may_throw = !is_forced;
        if let Some(from) = plain.bank_at.filter(|_| may_bank && may_throw) {
            (may_bank, may_throw) = (total >= from, total < from);
        }
        let bank = End::Bank { total: total.min(self.cap), hand: keep.hand, is_forced };
        [may_bank.then(|| (self.end)(bank)), may_throw.then(|| self.throw(total, keep.hand))]
    }
}

impl<'a> Plain<'a> {
    pub fn new(toy: &'a Toy) -> Self {
        Self::keeping(toy, false)
    }

    /// With `most`, only the keeps worth most are made, and of those the ones that leave most dice.
    pub fn keeping(toy: &'a Toy, most: bool) -> Self {
        let size = toy.dice.len();
        let all = iproduct!((1_usize..1 << size).rev(), 0..size, 0..size, 0..size);
        let hands = all.filter(|(mask, a, b, c)| mask.count_ones() as usize + a + b + c <= size);
        let hands = hands.map(|(mask, a, b, c)| (mask, [0, a, b, c])).collect();
        let mut plain = Self { toy, hands, reached: vec![0], throws: Vec::new(), bank_at: None };
        plain.throws = plain.hands.iter().map(|hand| plain.throws_of(*hand, most)).collect();
        for _ in toy.dice.iter().filter(|_| !toy.race) {
            let keeps = plain.reached.iter().flat_map(|hand| plain.keeps_from(*hand));
            plain.reached = keeps.map(|keep| keep.hand).chain([0]).sorted().dedup().collect();
        }
        plain
    }

    fn throws_of(&self, hand: Hand, most: bool) -> Vec<(Throw, f64)> {
        let (toy, dice) = (self.toy, chosen(&[0, 1, 2], hand.0));
        let mut throws = BTreeMap::<Throw, f64>::new();
        for faces in dice.iter().map(|_| 0..4).multi_cartesian_product() {
            let odds = |(&die, &face): (&usize, &usize)| {
                toy.dice[die][face] as f64 / toy.dice[die].iter().sum::<i64>() as f64
            };
            let chance: f64 = dice.iter().zip(&faces).map(odds).product();
            let mut throw = self.throw(hand, &dice, &faces);
            if most || toy.race {
                let merit =
                    |(it, _): &(Keep, usize)| (it.points, self.hands[it.hand].0.count_ones());
                throw.keeps = throw.keeps.into_iter().max_set_by_key(merit);
            }
            throw.keeps = throw.keeps.iter().map(|(keep, _)| (*keep, 0)).sorted().dedup().collect();
            if chance > 0.0 {
                *throws.entry(throw).or_default() += chance;
            }
        }
        throws.into_iter().collect()
    }

    /// What a roll allows. `dice` are those of the hand, in the order of `faces`.
    pub fn throw(&self, (_, held): Hand, dice: &[usize], faces: &[usize]) -> Throw {
        let (toy, thrown) = (self.toy, faces.len());
        let shows = |effect, faces: &[usize]| toy.shows(effect, faces, thrown, held);
        if shows("bust", faces) || shows("wipe", faces) {
            return Throw { wipes: shows("wipe", faces), ..Throw::default() };
        }
        let keep = |mask: usize| {
            let kept = chosen(faces, mask);
            let points = if toy.race {
                toy.pays(&kept, thrown, held)
            } else {
                toy.keep(&kept, thrown, held)
            };
            let (mut left, mut held) = (0, held);
            for (place, (die, face)) in dice.iter().zip(faces).enumerate() {
                if mask >> place & 1 == 1 || toy.lock == Some(*face) {
                    held[*face] += usize::from(*face != WILD)
                } else {
                    left += 1 << die
                }
            }
            let hand = self.hands.iter().position(|it| left == 0 || *it == (left, held)).unwrap();
            Some((
                Keep {
                    points: points?,
                    hand,
                    is_hot: left == 0,
                    must_throw: shows("throw", &kept),
                },
                mask,
            ))
        };
        let mut keeps = (1..1 << thrown).filter_map(keep).collect_vec();
        if toy.keeps_all {
            keeps =
                keeps.into_iter().max_set_by_key(|(keep, mask)| (keep.points, mask.count_ones()));
        }
        Throw { keeps, wipes: false, wins: shows("win", faces) }
    }

    fn keeps_from(&self, hand: usize) -> impl Iterator<Item = &Keep> {
        self.throws[hand].iter().flat_map(|(throw, _)| &throw.keeps).map(|(keep, _)| keep)
    }

    /// What every total is a multiple of.
    pub fn step(&self) -> i64 {
        self.reached
            .iter()
            .flat_map(|hand| self.keeps_from(*hand))
            .fold(0, |step, it| it.points.gcd(&step))
    }

    /// Whether any throw leaves a choice of keeps.
    pub fn has_choices(&self) -> bool {
        self.throws.iter().flatten().any(|(throw, _)| throw.keeps.len() > 1)
    }

    pub fn counts(&self) -> usize {
        self.toy.penalty.map_or(1, |it| it.0)
    }

    /// The count of busts after one more, and the points that it costs.
    pub fn busted(&self, busts: usize) -> (usize, i64) {
        match self.toy.penalty {
            Some((most, points)) if busts + 1 == most => (0, points),
            Some(_) => (busts + 1, 0),
            None => (0, 0),
        }
    }

    pub fn turn<'b>(
        &'b self,
        score: Option<i64>,
        cap: i64,
        end: impl Fn(End) -> Worth + 'b,
    ) -> PlainTurn<'b> {
        let known = vec![None; (cap as usize + 1) * self.hands.len()];
        PlainTurn { plain: self, score, cap, end: Box::new(end), known }
    }

    /// A turn for points. `ahead` is what each count of busts is worth beside none.
    pub fn for_points(&self, busts: usize, ahead: &[f64]) -> PlainTurn<'_> {
        let (next, cost) = self.busted(busts);
        let bust = worth(ahead[next] - cost as f64, 1.0);
        self.turn(None, 300, move |end| match end {
            End::Bank { total, .. } => worth(total as f64, 0.0),
            _ => bust,
        })
    }

    /// Points a turn in the long run with the bust chance, and `ahead`.
    pub fn average(&self) -> (Worth, Vec<f64>) {
        let mut ahead = vec![0.0; self.counts()];
        loop {
            let turns = (0..ahead.len()).map(|it| self.for_points(it, &ahead).start());
            let turns = turns.collect_vec();
            // Half steps, as a cycle of busts would make whole ones swing.
            let step = |(old, new): (&f64, &Worth)| (old + new.value - turns[0].value) / 2.0;
            let next = ahead.iter().zip(&turns).map(step).collect_vec();
            if next.iter().zip(&ahead).all(|(new, old)| (new - old).abs() < 1e-12) {
                let bust = |of: fn(&Worth) -> f64| {
                    let (mut reach, mut visits, mut busts) = (1.0, 0.0, 0.0);
                    for turn in &turns {
                        visits += reach;
                        reach *= of(turn);
                        busts += reach;
                    }
                    busts / visits
                };
                let (low, high) = (bust(|it| it.low), bust(|it| it.high));
                return (Worth { value: turns[0].value, low, high }, ahead);
            }
            ahead = next;
        }
    }
}
