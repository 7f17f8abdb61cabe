//! Value iteration over the whole state, as plainly as it can be written. It shares no code with
//! the product. A hand is a mask of the dice in it.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::toy::{Hot, Toy, chosen};

/// What play is worth, and a figure that follows from it: a bust chance or a length. Equally good
/// choices may differ in that figure, so it is a range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

fn worth(value: f64, figure: f64) -> Worth {
    Worth { value, low: figure, high: figure }
}

impl Worth {
    fn add(&mut self, chance: f64, other: Self) {
        self.value += chance * other.value;
        self.low += chance * other.low;
        self.high += chance * other.high;
    }

    fn or(self, other: Self) -> Self {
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
    fn handed_over(self) -> Self {
        Self { value: 1.0 - self.value, low: self.low + 1.0, high: self.high + 1.0 }
    }
}

/// What a throw allows, as points and the hand left.
type Keeps = Vec<(i64, usize)>;

/// Both scores, then both counts of busts; the mover's first.
pub type Position = (i64, i64, usize, usize);

pub struct Plain<'a> {
    toy: &'a Toy,
    throws: Vec<Vec<(Keeps, f64)>>,
    /// Always bank from this total, and never below it.
    pub bank_at: Option<i64>,
}

/// One turn, given what its endings are worth.
pub struct PlainTurn<'a> {
    pub plain: &'a Plain<'a>,
    least: i64,
    /// Totals past this count as this.
    cap: i64,
    bank: Box<dyn Fn(i64) -> Worth + 'a>,
    pub bust: Worth,
    known: Vec<Option<Worth>>,
}

impl PlainTurn<'_> {
    fn start(&mut self) -> Worth {
        self.throw(0, self.plain.full())
    }

    fn throw(&mut self, total: i64, hand: usize) -> Worth {
        let (plain, at) = (self.plain, total as usize * 8 + hand);
        if let Some(known) = self.known[at] {
            return known;
        }
        // At the cap, forced hot dice lead back here, so this too is iterated.
        let mut sum = self.bust;
        for _ in 0..if total == self.cap { 60 } else { 1 } {
            self.known[at] = Some(sum);
            let last = std::mem::take(&mut sum);
            for (keeps, chance) in &plain.throws[hand] {
                let mut best: Option<Worth> = None;
                for &(points, left) in keeps {
                    let next = if plain.toy.race {
                        (self.bank)(points)
                    } else {
                        let choices = self.choices(total + points, left, true);
                        choices.into_iter().flatten().reduce(Worth::or).unwrap_or(self.bust)
                    };
                    best = Some(best.map_or(next, |best| best.or(next)));
                }
                sum.add(*chance, best.unwrap_or(self.bust));
            }
            if (sum.value - last.value).abs() + (sum.low - last.low).abs() < 1e-14 {
                break;
            }
        }
        self.known[at] = Some(sum);
        sum
    }

    /// What banking and throwing are worth after a keep, where they are allowed.
    pub fn choices(&mut self, total: i64, left: usize, stop_at_cap: bool) -> [Option<Worth>; 2] {
        let (plain, total) = (self.plain, total.min(self.cap));
        let hot = (left == 0).then_some(plain.toy.hot);
        let mut may_bank = total >= self.least && hot != Some(Hot::Must);
        let mut may_throw = hot != Some(Hot::Ends);
        if may_bank && may_throw {
            may_bank = plain.bank_at.is_none_or(|from| total >= from);
            may_throw = plain.bank_at.is_none_or(|from| total < from)
                && !(stop_at_cap && total == self.cap);
        }
        let hand = if left == 0 { plain.full() } else { left };
        [may_bank.then(|| (self.bank)(total)), may_throw.then(|| self.throw(total, hand))]
    }
}

impl<'a> Plain<'a> {
    pub fn new(toy: &'a Toy) -> Self {
        Self::keeping(toy, false)
    }

    /// With `most`, only the keeps worth most are made, and of those the ones that leave most dice.
    pub fn keeping(toy: &'a Toy, most: bool) -> Self {
        let throws_of = |hand: usize| {
            let dice = chosen(&[0, 1, 2], hand);
            let mut throws = BTreeMap::<Keeps, f64>::new();
            for faces in dice.iter().map(|_| 0..4).multi_cartesian_product() {
                let odds = |(&die, &face): (&usize, &usize)| {
                    toy.dice[die][face] as f64 / toy.dice[die].iter().sum::<i64>() as f64
                };
                let chance: f64 = dice.iter().zip(&faces).map(odds).product();
                let keep = |mask: usize| {
                    let kept = chosen(&faces, mask);
                    let points =
                        if toy.race { toy.scores_of(&kept).max() } else { toy.keep(&kept) };
                    Some((points?, chosen(&dice, !mask).iter().map(|die| 1_usize << die).sum()))
                };
                let mut keeps: Keeps = (1..1 << dice.len()).filter_map(keep).collect();
                if most || toy.race {
                    let in_hand = |left: usize| if left == 0 { 3 } else { left.count_ones() };
                    keeps = keeps.into_iter().max_set_by_key(|it| (it.0, in_hand(it.1)));
                }
                keeps.sort_unstable();
                if chance > 0.0 {
                    *throws.entry(keeps).or_default() += chance;
                }
            }
            throws.into_iter().collect()
        };
        Self { toy, throws: (0..1 << toy.dice.len()).map(throws_of).collect(), bank_at: None }
    }

    fn full(&self) -> usize {
        self.throws.len() - 1
    }

    /// What every total is a multiple of.
    pub fn step(&self) -> i64 {
        self.throws.iter().flatten().flat_map(|it| &it.0).fold(0, |step, keep| keep.0.gcd(&step))
    }

    /// Whether any throw leaves a choice of keeps.
    pub fn has_choices(&self) -> bool {
        self.throws.iter().flatten().any(|(keeps, _)| keeps.len() > 1)
    }

    pub fn counts(&self) -> usize {
        self.toy.penalty.map_or(1, |it| it.0)
    }

    /// The count of busts after one more, and the points that it costs.
    fn busted(&self, busts: usize) -> (usize, i64) {
        match self.toy.penalty {
            Some((most, points)) if busts + 1 == most => (0, points),
            Some(_) => (busts + 1, 0),
            None => (0, 0),
        }
    }

    fn least(&self, score: i64) -> i64 {
        self.toy.min_bank.max(if score <= 0 { self.toy.opening } else { 0 })
    }

    fn turn<'b>(
        &'b self,
        least: i64,
        cap: i64,
        bust: Worth,
        bank: impl Fn(i64) -> Worth + 'b,
    ) -> PlainTurn<'b> {
        let known = vec![None; (cap as usize + 1) * 8];
        PlainTurn { plain: self, least, cap, bank: Box::new(bank), bust, known }
    }

    /// A turn for points. `ahead` is what each count of busts is worth beside none.
    pub fn for_points(&self, busts: usize, ahead: &[f64]) -> PlainTurn<'_> {
        let (next, cost) = self.busted(busts);
        let bust = worth(ahead[next] - cost as f64, 1.0);
        self.turn(self.least(1), 300, bust, |total| worth(total as f64, 0.0))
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

    /// The last turn of a final round, which must beat `lead`.
    pub fn last_turn(&self, mine: i64, lead: i64) -> PlainTurn<'_> {
        let (least, wins) = (self.least(mine), move |total| f64::from(mine + total > lead));
        let cap = (lead + 1 - mine).max(least);
        self.turn(least, cap, worth(0.0, 1.0), move |total| worth(wins(total), 1.0))
    }

    pub fn game(&'a self) -> PlainGame<'a> {
        let Toy { floor, goal, final_round, .. } = *self.toy;
        let (scores, counts) = ((floor..goal).rev(), 0..self.counts());
        let positions = iproduct!(scores.clone(), scores, counts.clone(), counts).collect_vec();
        let leads = |mine| (0..=OVERSHOOT).map(move |it| self.last_turn(mine, goal + it).start());
        let chases = (floor..goal).filter(|_| final_round).map(|it| leads(it).collect()).collect();
        let starts = vec![worth(0.5, 0.0); positions.len()];
        let mut game = PlainGame { plain: self, starts, chases };
        loop {
            let mut change: f64 = 0.0;
            for &position in &positions {
                let (at, new) = (game.index(position), game.turn(position).start());
                let old = std::mem::replace(&mut game.starts[at], new);
                change = change.max((new.value - old.value).abs() * 10.0);
                change = change.max((new.low - old.low).abs()).max((new.high - old.high).abs());
            }
            if change < 1e-10 {
                return game;
            }
        }
    }
}

/// How far past the goal a lead is followed, before a final round.
const OVERSHOOT: i64 = 70;

pub struct PlainGame<'a> {
    plain: &'a Plain<'a>,
    starts: Vec<Worth>,
    chases: Vec<Vec<Worth>>,
}

impl PlainGame<'_> {
    fn index(&self, (mine, theirs, my_busts, their_busts): Position) -> usize {
        let (Toy { floor, goal, .. }, counts) = (self.plain.toy, self.plain.counts());
        let scores = ((mine - floor) * (goal - floor) + theirs - floor) as usize;
        (scores * counts + my_busts) * counts + their_busts
    }

    /// The mover's chance to win, and the turns still to be played.
    pub fn start(&self, position: Position) -> Worth {
        self.starts[self.index(position)]
    }

    pub fn turn(&self, (mine, theirs, my_busts, their_busts): Position) -> PlainTurn<'_> {
        let (plain, Toy { floor, goal, final_round, .. }) = (self.plain, self.plain.toy);
        let end = move |score: i64, busts| match score - goal {
            ..0 => self.start((theirs, score.max(*floor), their_busts, busts)).handed_over(),
            _ if !final_round => worth(1.0, 1.0),
            past => {
                self.chases[(theirs - floor) as usize][past.min(OVERSHOOT) as usize].handed_over()
            }
        };
        let ((busts, cost), least) = (plain.busted(my_busts), plain.least(mine));
        let cap = (goal - mine + if *final_round { OVERSHOOT } else { 0 }).max(least);
        plain.turn(least, cap, end(mine - cost, busts), move |total| end(mine + total, 0))
    }
}
