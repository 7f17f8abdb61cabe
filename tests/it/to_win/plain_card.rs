//! Small random cards, each as a rule file and as a game written out by hand. It shares no code with
//! the library: dice keep their order, a card keeps every entry, and nothing is merged.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use itertools::Itertools;

use crate::play::toy::Random;

pub const BOXES: [&str; 4] = ["ones", "twos", "run", "pair"];
pub const COUNTERS: [&str; 3] = ["saved", "mulligans", "doubles"];
const WEIGHTS: [f64; 3] = [7.0, 11.0, 5.0];
const MOST_SAVED: i64 = 2;

/// Two dice of three sides.
#[derive(Debug)]
pub struct Toy {
    in_order: bool,
    /// A 3 may not be thrown again.
    locks: bool,
    /// Unused re-rolls are saved.
    saves: bool,
    /// Once a game, a player may throw one die again at no cost.
    has_a_mulligan: bool,
    /// Once a game, a player may double what a box gets.
    has_a_double: bool,
    /// A 1 and a 3 after a re-roll are a bust.
    has_a_jinx: bool,
    /// Each first throw that shows a 3 adds a point to the box.
    has_a_tip: bool,
    /// What a second pair pays, and whether its joker is forced.
    repeat: Option<(i64, bool)>,
    bonus_from: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    pub boxes: [Option<i64>; 4],
    pub repeats: usize,
    pub counters: [i64; 3],
}

/// What is played for, and with it the chance of each final score.
#[derive(Clone, Default)]
pub struct Worth(pub f64, pub BTreeMap<i64, f64>);

/// A turn after some throw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Turn {
    card: Card,
    dice: [i64; 2],
    /// The dice that were locked before this throw.
    stay: [bool; 2],
    rerolls: i64,
    total: i64,
}

/// What each card after a turn is worth, and each throw of that turn which has been weighed.
struct Ahead<'a> {
    card: &'a mut dyn FnMut(Card) -> Worth,
    throws: HashMap<Turn, Worth>,
}

fn best(options: impl IntoIterator<Item = Worth>) -> Worth {
    options
        .into_iter()
        .reduce(|best, other| if other.0 > best.0 + 1e-12 { other } else { best })
        .unwrap()
}

impl Card {
    pub fn open(&self) -> usize {
        self.boxes.iter().filter(|points| points.is_none()).count()
    }
}

impl Toy {
    /// One seed in three has a turn with no trigger, lock or counter.
    pub fn new(seed: u64) -> Self {
        let mut random = Random(seed);
        let mut has = || !seed.is_multiple_of(3) && random.one_in(3);
        let [locks, saves, has_a_mulligan, has_a_double, has_a_jinx, has_a_tip] =
            [(); 6].map(|()| has());
        Self {
            in_order: random.one_in(4),
            locks,
            saves,
            has_a_mulligan,
            has_a_double,
            has_a_jinx,
            has_a_tip,
            repeat: random.one_in(2).then(|| (random.within(0, 2) * 4, random.one_in(2))),
            bonus_from: random.within(2, 6),
        }
    }

    pub fn toml(&self) -> String {
        let mut text = format!(
            "dice = 2\nsides = 3\npick = 'one'\n[[die]]\ncount = 2\nweights = [7, 11, 5]\n\
             [[combo]]\nname = 'ones'\ndice = '1{{1,}}'\nscore = 'sum'\n\
             [[combo]]\nname = 'twos'\ndice = '2{{1,}}'\nscore = 'sum'\n\
             [[combo]]\nname = 'run'\ndice = 'a a+1'\nscore = 3\njoker = 5\n\
             [[combo]]\nname = 'pair'\ndice = 'a a'\nscore = 4\n\
             [counters]\nsaved = {{ most = {MOST_SAVED}, lasts = 'game' }}\n\
             mulligans = {{ most = 1, start = {}, lasts = 'game' }}\n\
             doubles = {{ most = 1, start = {}, lasts = 'game' }}\n\
             [reroll]\ntimes = '1 + saved'\nlock = [{}]\n[card]\norder = {}\n\
             bonus = {{ boxes = ['ones', 'twos'], from = {}, points = 3 }}\n",
            i64::from(self.has_a_mulligan),
            i64::from(self.has_a_double),
            if self.locks { "3" } else { "" },
            self.in_order,
            self.bonus_from,
        );
        if let Some((points, is_forced)) = self.repeat {
            let joker = if is_forced { "forced" } else { "free" };
            writeln!(text, "repeat = {{ box = 'pair', points = {points}, joker = '{joker}' }}")
                .unwrap();
        }
        let triggers = [
            (
                self.has_a_tip,
                "throw",
                "dice = '3'\nwhere = 'rerolls == 0'\nset = 'total = total + 1'",
            ),
            (
                self.has_a_mulligan,
                "throw",
                "optional = true\nwhere = 'mulligans > 0'\nset = 'mulligans = 0'\nreroll = 1",
            ),
            (self.has_a_jinx, "throw", "dice = '1 3'\nwhere = 'rerolls > 0'\ndo = 'bust'"),
            (
                self.has_a_double,
                "bank",
                "optional = true\nwhere = 'doubles > 0'\nset = ['doubles = 0', 'total = 2 * total']",
            ),
            (self.saves, "bank", "set = 'saved = saved + 1 - rerolls'"),
        ];
        for (place, (_, moment, rest)) in
            triggers.iter().enumerate().filter(|(_, trigger)| trigger.0)
        {
            writeln!(text, "[[trigger]]\nname = 'trigger {place}'\non = '{moment}'\n{rest}")
                .unwrap();
        }
        text
    }

    pub fn empty(&self) -> Card {
        Card {
            boxes: [None; 4],
            repeats: 0,
            counters: [0, self.has_a_mulligan.into(), self.has_a_double.into()],
        }
    }

    pub fn score(&self, card: &Card) -> i64 {
        let upper: i64 = card.boxes[..2].iter().flatten().sum();
        let repeats = self.repeat.map_or(0, |(points, _)| points * card.repeats as i64);
        card.boxes.iter().flatten().sum::<i64>()
            + repeats
            + if upper >= self.bonus_from { 3 } else { 0 }
    }

    /// The best turn, given what each card after it is worth.
    pub fn turn(&self, card: Card, after: &mut dyn FnMut(Card) -> Worth) -> Worth {
        let turn = Turn { card, dice: [0; 2], stay: [false; 2], rerolls: 0, total: 0 };
        let mut known = HashMap::new();
        let card = &mut |card| known.entry(card).or_insert_with(|| after(card)).clone();
        let mut after = Ahead { card, throws: HashMap::new() };
        self.throw(turn, [true; 2], &mut |turn| self.landed(turn, &mut after))
    }

    /// Every card that a turn can make of one.
    pub fn next_cards(&self, card: Card) -> Vec<Card> {
        let mut all = Vec::new();
        self.turn(card, &mut |next| {
            all.push(next);
            Worth::default()
        });
        all
    }

    fn throw(&self, turn: Turn, thrown: [bool; 2], then: &mut dyn FnMut(Turn) -> Worth) -> Worth {
        let Some(die) = thrown.iter().position(|is_thrown| *is_thrown) else { return then(turn) };
        let mut mean = Worth::default();
        for (face, weight) in (1..).zip(WEIGHTS) {
            let (mut turn, mut thrown, chance) =
                (turn, thrown, weight / WEIGHTS.iter().sum::<f64>());
            (turn.dice[die], thrown[die]) = (face, false);
            let Worth(worth, scores) = self.throw(turn, thrown, then);
            mean.0 += chance * worth;
            scores
                .into_iter()
                .for_each(|(score, share)| *mean.1.entry(score).or_default() += chance * share);
        }
        mean
    }

    fn landed(&self, mut turn: Turn, after: &mut Ahead) -> Worth {
        turn.total += i64::from(self.has_a_tip && turn.rerolls == 0 && turn.dice.contains(&3));
        if let Some(worth) = after.throws.get(&turn) {
            return worth.clone();
        }
        let mut options = vec![self.judged(turn, after)];
        for die in (0..2).filter(|die| turn.card.counters[1] > 0 && !turn.stay[*die]) {
            let mut turn = turn;
            turn.card.counters[1] = 0;
            options
                .push(self.throw(turn, [die == 0, die == 1], &mut |turn| self.judged(turn, after)));
        }
        after.throws.entry(turn).or_insert(best(options)).clone()
    }

    fn fillable(&self, card: &Card) -> Vec<usize> {
        card.boxes
            .iter()
            .positions(Option::is_none)
            .take(if self.in_order { 1 } else { 4 })
            .collect()
    }

    fn judged(&self, turn: Turn, after: &mut Ahead) -> Worth {
        if self.has_a_jinx && turn.rerolls > 0 && turn.dice.contains(&1) && turn.dice.contains(&3) {
            return best(self.fillable(&turn.card).into_iter().map(|of_box| {
                let mut card = turn.card;
                card.boxes[of_box] = Some(0);
                (after.card)(card)
            }));
        }
        let mut options = self.stopped(turn).into_iter().map(&mut *after.card).collect_vec();
        let stay = turn.dice.map(|face| self.locks && face == 3);
        for thrown in [[true, false], [false, true], [true, true]] {
            if turn.rerolls < 1 + turn.card.counters[0]
                && (0..2).all(|die| !(thrown[die] && stay[die]))
            {
                let turn = Turn { rerolls: turn.rerolls + 1, stay, ..turn };
                options.push(self.throw(turn, thrown, &mut |turn| self.landed(turn, after)));
            }
        }
        best(options)
    }

    /// The cards that a roll which stands can make.
    fn stopped(&self, Turn { card, dice: [first, second], rerolls, total, .. }: Turn) -> Vec<Card> {
        let is_a_repeat = self.repeat.is_some() && first == second && card.boxes[3].is_some();
        let own = (first < 3).then(|| first as usize - 1).filter(|own| card.boxes[*own].is_none());
        let mut boxes = self.fillable(&card);
        if is_a_repeat && self.repeat.is_some_and(|(_, is_forced)| is_forced) {
            let mut forced = own.into_iter().chain([2]);
            boxes =
                forced.find(|of_box| boxes.contains(of_box)).map_or(boxes, |of_box| vec![of_box]);
        }
        let mut cards = Vec::new();
        for of_box in boxes {
            let points = match of_box {
                0 | 1 => {
                    [first, second].into_iter().filter(|face| *face == of_box as i64 + 1).sum()
                }
                2 if is_a_repeat && own.is_none() => 5,
                2 => 3 * i64::from((first - second).abs() == 1),
                _ => 4 * i64::from(first == second),
            };
            for doubles in 0..=card.counters[2] {
                let mut next = card;
                next.boxes[of_box] = Some((total + points) << doubles);
                next.repeats += usize::from(
                    is_a_repeat
                        && card.boxes[3] > Some(0)
                        && self.repeat.is_some_and(|repeat| repeat.0 > 0),
                );
                next.counters[2] -= doubles;
                if self.saves {
                    next.counters[0] = (card.counters[0] + 1 - rerolls).min(MOST_SAVED);
                }
                cards.push(next);
            }
        }
        cards
    }

    /// The best play of one card, for a worth of each final score.
    pub fn alone(
        &self,
        card: Card,
        worth: &dyn Fn(i64) -> f64,
        known: &mut HashMap<Card, Worth>,
    ) -> Worth {
        if card.open() == 0 {
            return Worth(worth(self.score(&card)), [(self.score(&card), 1.0)].into());
        }
        if !known.contains_key(&card) {
            let best = self.turn(card, &mut |next| self.alone(next, worth, known));
            known.insert(card, best);
        }
        known[&card].clone()
    }

    /// The mover's share of the win, if both play for that.
    pub fn duel(&self, mine: Card, theirs: Card, known: &mut HashMap<[Card; 2], f64>) -> f64 {
        if mine.open() == 0 {
            return 0.5 + 0.5 * (self.score(&mine) - self.score(&theirs)).signum() as f64;
        }
        if !known.contains_key(&[mine, theirs]) {
            let best = self.turn(mine, &mut |next| {
                Worth(1.0 - self.duel(theirs, next, known), BTreeMap::new())
            });
            known.insert([mine, theirs], best.0);
        }
        known[&[mine, theirs]]
    }
}
