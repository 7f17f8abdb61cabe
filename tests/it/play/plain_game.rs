//! A game for two by value iteration over the whole state, with the turns of `plain`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use super::plain::{End, Plain, PlainTurn, Worth, worth};
use super::toy::{Round, Toy};

/// How far past the goal a lead is followed before a final round, as so many of the highest score.
const OVERSHOOT: i64 = 16;

/// The mover's seat, then both scores and both counts of busts, the mover's first.
pub type Position = (usize, i64, i64, usize, usize);

/// What a turn is worth afresh, and with each total and hand that may be offered.
#[derive(Clone, Default)]
struct Start {
    afresh: Worth,
    offers: BTreeMap<(i64, usize), Worth>,
}

pub struct PlainGame<'a> {
    plain: &'a Plain<'a>,
    starts: BTreeMap<Position, Start>,
    /// By the score of the chaser and that of the leader.
    last_turns: RefCell<BTreeMap<(i64, i64), Start>>,
    /// The scores from which the goal can be reached.
    pub live: BTreeSet<i64>,
}

impl Plain<'_> {
    /// The mover's score and count of busts after a turn. A win is the goal.
    fn after(&self, score: i64, busts: usize, end: End) -> (i64, usize) {
        let (more, cost) = self.busted(busts);
        let (score, busts) = match end {
            End::Bank { total, .. } => (score + total, 0),
            End::Bust => (score - cost, more),
            End::Wipe => (score.min(0) - cost, more),
            End::Win => (self.toy.goal, 0),
        };
        (score.max(self.toy.floor), busts)
    }

    /// No rule tells totals apart past this, short of a final round.
    fn cap(&self) -> i64 {
        let Toy { goal, floor, min_bank, opening, .. } = *self.toy;
        (goal - floor + 1).max(min_bank).max(opening)
    }

    /// The scores that a turn can end on, and whether the player has no say in it.
    fn landings(&self, score: i64) -> BTreeSet<(i64, bool)> {
        let ends = RefCell::new(Vec::new());
        let note = |end| {
            ends.borrow_mut().push(end);
            Worth::default()
        };
        self.turn(Some(score), self.cap(), note).start();
        let is_forced = |end| !matches!(end, End::Bank { is_forced: false, .. });
        let ends = ends.take().into_iter().cartesian_product(0..self.counts());
        ends.map(|(end, busts)| (self.after(score, busts, end).0, is_forced(end))).collect()
    }

    /// The last turn of a final round, which must beat `lead`.
    pub fn last_turn(&self, mine: i64, lead: i64) -> PlainTurn<'_> {
        self.turn(Some(mine), self.cap().max(lead + 1 - mine), move |end| match end {
            End::Bank { total, .. } => worth(f64::from(mine + total > lead), 1.0),
            End::Win => worth(1.0, 1.0),
            End::Bust | End::Wipe => worth(0.0, 1.0),
        })
    }

    fn start(&self, mut turn: PlainTurn, mine: i64, theirs: i64) -> Start {
        let (toy, afresh) = (self.toy, turn.start());
        let may_take = toy.piggyback && (toy.opening == 0 || mine > 0);
        let offers =
            iproduct!(1..=theirs - toy.floor, self.reached.iter().copied()).filter(|_| may_take);
        Start { afresh, offers: offers.map(|it| (it, afresh.or(turn.throw(it.0, it.1)))).collect() }
    }

    /// It is `None` if a player can be stuck for ever.
    pub fn game(&self) -> Option<PlainGame<'_>> {
        let Toy { floor, goal, start, .. } = *self.toy;
        let landings: BTreeMap<_, _> = (floor..goal).map(|it| (it, self.landings(it))).collect();
        let (mut live, mut reached) = (BTreeSet::new(), BTreeSet::from(start));
        for (_, (score, ends)) in iproduct!(floor..goal, &landings) {
            if ends.iter().any(|(end, _)| *end >= goal || live.contains(end)) {
                live.insert(*score);
            }
        }
        for (_, (score, ends)) in iproduct!(floor..goal, &landings) {
            let taken =
                ends.iter().filter(|(end, forced)| *end < goal && (*forced || live.contains(end)));
            if reached.contains(score) {
                reached.extend(taken.map(|(end, _)| end));
            }
        }
        reached.is_subset(&live).then_some(())?;

        let mut game = PlainGame {
            plain: self,
            starts: BTreeMap::new(),
            last_turns: RefCell::default(),
            live,
        };
        game.iterate().then_some(game)
    }
}

impl PlainGame<'_> {
    /// Says whether players who play their best ever finish.
    fn iterate(&mut self) -> bool {
        let (&Toy { floor, goal, round, .. }, counts) = (self.plain.toy, 0..self.plain.counts());
        let (seats, scores) = (0..if round == Round::Equal { 2 } else { 1 }, (floor..goal).rev());
        let all = iproduct!(scores.clone(), scores, counts.clone(), counts, seats);
        let positions =
            all.map(|(mine, theirs, a, b, seat)| (seat, mine, theirs, a, b)).collect_vec();
        let even = Start { afresh: worth(0.5, 0.0), ..Start::default() };
        self.starts = positions.iter().map(|position| (*position, even.clone())).collect();
        for round in 0.. {
            let (mut change, mut growth) = (0.0_f64, 0.0_f64);
            for &position @ (_, mine, theirs, ..) in &positions {
                let new = match [mine, theirs].map(|score| self.live.contains(&score)) {
                    [true, true] => self.plain.start(self.turn(position), mine, theirs),
                    // Whoever alone can still reach the goal wins in the end.
                    [wins, _] => Start { afresh: worth(wins.into(), 0.0), ..Start::default() },
                };
                let (new, old) = (new.afresh, self.starts.insert(position, new).unwrap().afresh);
                change = change.max((new.value - old.value).abs() * 10.0);
                change = change.max((new.low - old.low).abs()).max((new.high - old.high).abs());
                growth = growth.max(new.low - old.low);
            }
            // A game that still grows by a whole turn each round has no end.
            if change < 1e-10 || self.plain.toy.piggyback && round > 100 && growth > 0.9999 {
                return change < 1e-10;
            }
        }
        unreachable!()
    }

    /// The mover's chance to win, and the turns still to be played.
    pub fn start(&self, position: Position) -> Worth {
        self.starts[&position].afresh
    }

    pub fn turn(&self, (seat, mine, theirs, my_busts, their_busts): Position) -> PlainTurn<'_> {
        let (plain, &Toy { goal, round, .. }) = (self.plain, self.plain.toy);
        let has_reply = round == Round::Everyone || round == Round::Equal && seat == 0;
        let next_seat = if round == Round::Equal { 1 - seat } else { 0 };
        let highest = plain.toy.combos.iter().map(|it| it.score + it.bonus).max().unwrap();
        let cap = plain.cap() + if has_reply { OVERSHOOT * highest.max(4) } else { 0 };
        plain.turn(Some(mine), cap, move |end| {
            let mut last_turns = self.last_turns.borrow_mut();
            let next = match plain.after(mine, my_busts, end) {
                (score, busts) if score < goal => {
                    &self.starts[&(next_seat, theirs, score, their_busts, busts)]
                }
                _ if !has_reply || matches!(end, End::Win) => return worth(1.0, 1.0),
                (lead, _) => last_turns
                    .entry((theirs, lead))
                    .or_insert_with(|| plain.start(plain.last_turn(theirs, lead), theirs, lead)),
            };
            let offer = if let End::Bank { total, hand, .. } = end {
                next.offers.get(&(total, hand))
            } else {
                None
            };
            offer.unwrap_or(&next.afresh).handed_over()
        })
    }
}
