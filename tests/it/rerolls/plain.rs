//! A plain solver of re-rolls. It tells every die apart, tries every hold, and knows a card by
//! all that is written on it.

use std::collections::HashMap;

use itertools::Itertools;

use super::toy::{Combo, JOKER, Toy};

/// What a choice is made by, and the least and the most that some other figure can come to,
/// however ties are broken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Worth {
    pub fn new(value: f64, figure: f64) -> Self {
        Self { value, low: figure, high: figure }
    }

    fn or(self, other: Self) -> Self {
        match self.value - other.value {
            gap if gap > 1e-9 => self,
            gap if gap < -1e-9 => other,
            _ => Self { low: self.low.min(other.low), high: self.high.max(other.high), ..self },
        }
    }

    #[track_caller]
    pub fn assert_allows(self, figure: f64, context: &str) {
        let allowed = self.low - 1e-7..=self.high + 1e-7;
        assert!(allowed.contains(&figure), "{figure}, not {self:?}: {context}");
    }
}

/// The face of each die that is held.
pub type Held = Vec<Option<usize>>;

pub struct PlainTurn<'a, Stop> {
    toy: &'a Toy,
    /// The worth of stopping on a roll after so many re-rolls.
    stop: Stop,
    thrown: HashMap<(Held, usize), Worth>,
}

impl<'a, Stop: FnMut(&[usize], usize) -> Worth> PlainTurn<'a, Stop> {
    pub fn new(toy: &'a Toy, stop: Stop) -> Self {
        Self { toy, stop, thrown: HashMap::new() }
    }

    pub fn start(&mut self) -> Worth {
        self.throw(vec![None; self.toy.dice.len()], 0)
    }

    /// The throw after which so many re-rolls have been made.
    pub fn throw(&mut self, held: Held, rerolls: usize) -> Worth {
        if let Some(worth) = self.thrown.get(&(held.clone(), rerolls)) {
            return *worth;
        }
        let faces = self.toy.dice.iter().zip(&held).map(|(die, held)| {
            let chance = |face: usize| (face, die[face] as f64 / die.iter().sum::<i64>() as f64);
            held.map_or((0..4).map(chance).filter(|it| it.1 > 0.0).collect(), |it| vec![(it, 1.0)])
        });
        let mut mean = Worth::default();
        for dice in faces.multi_cartesian_product() {
            let roll = dice.iter().map(|it| it.0).collect_vec();
            let chance: f64 = dice.iter().map(|it| it.1).product();
            let stop = (self.stop)(&roll, rerolls);
            let holds = self.holds(&roll, &held, rerolls).into_iter();
            let best = holds.map(|it| self.throw(it, rerolls + 1)).fold(stop, Worth::or);
            mean.value += chance * best.value;
            mean.low += chance * best.low;
            mean.high += chance * best.high;
        }
        self.thrown.insert((held, rerolls), mean);
        mean
    }

    pub fn holds(&self, roll: &[usize], before: &Held, rerolls: usize) -> Vec<Held> {
        let is_allowed = |held: &Held| {
            let all_stay = before.iter().zip(held).all(|(old, new)| old.is_none() || new.is_some());
            match self.toy.hold {
                "free" => true,
                "stays" => all_stay,
                _ => all_stay && held != before,
            }
        };
        let all = roll.iter().map(|face| [None, Some(*face)]).multi_cartesian_product();
        all.filter(|it| rerolls < self.toy.times && it.contains(&None) && is_allowed(it)).collect()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Card {
    pub boxes: Vec<Option<i64>>,
    /// How many were paid.
    pub repeats: usize,
}

impl Card {
    pub fn empty(toy: &Toy) -> Self {
        Self { boxes: vec![None; toy.combos.len()], repeats: 0 }
    }

    pub fn wins_bonus(&self, toy: &Toy) -> bool {
        let in_bonus = (0..self.boxes.len()).filter(|it| toy.is_in_bonus(*it));
        let sum: i64 = in_bonus.filter_map(|it| self.boxes[it]).sum();
        toy.bonus.is_some_and(|(from, _)| sum >= from)
    }

    fn without_bonus(&self, toy: &Toy) -> i64 {
        let repeats = toy.repeat.map_or(0, |(points, _)| points * self.repeats as i64);
        self.boxes.iter().flatten().sum::<i64>() + repeats
    }

    pub fn total(&self, toy: &Toy) -> i64 {
        self.without_bonus(toy) + toy.bonus.filter(|_| self.wins_bonus(toy)).map_or(0, |it| it.1)
    }

    /// Each box that a roll may go into, with the card that it leaves.
    pub fn entries(&self, toy: &Toy, roll: &[usize], rerolls: usize) -> Vec<(usize, Self)> {
        let pays = |of_box: usize| toy.combos[of_box].pays(roll, rerolls);
        let alike = toy.combos.iter().position(|it| *it == Combo::AllAlike).unwrap();
        let repeat = toy.repeat.filter(|_| self.boxes[alike].is_some() && pays(alike).is_some());
        let is_paid = repeat.is_some_and(|it| it.0 != 0) && self.boxes[alike] > Some(0);
        let joker = repeat.map_or("false", |it| it.1);
        let open = self.boxes.iter().positions(Option::is_none).collect_vec();
        let (in_bonus, outside): (Vec<_>, Vec<_>) =
            open.iter().partition(|it| toy.is_in_bonus(**it));
        let own = in_bonus.into_iter().filter(|it| pays(*it).is_some()).collect_vec();
        let is_joker = joker != "false" && own.is_empty();
        let allowed = match joker {
            "'forced'" if !own.is_empty() => own,
            "'forced'" if !outside.is_empty() => outside,
            _ => open,
        };
        let write = |of_box: usize| {
            let mut card = Self { repeats: self.repeats + usize::from(is_paid), ..self.clone() };
            let as_joker = (is_joker && toy.combos[of_box] == Combo::Run).then_some(JOKER);
            card.boxes[of_box] = as_joker.or(pays(of_box)).or(Some(0));
            (of_box, card)
        };
        allowed.into_iter().map(write).collect()
    }
}

pub struct PlainCard<'a> {
    toy: &'a Toy,
    is_greedy: bool,
    /// Of a full card.
    figure: &'a dyn Fn(&Card) -> f64,
    known: HashMap<Card, Worth>,
}

impl<'a> PlainCard<'a> {
    pub fn new(toy: &'a Toy, is_greedy: bool, figure: &'a dyn Fn(&Card) -> f64) -> Self {
        Self { toy, is_greedy, figure, known: HashMap::new() }
    }

    /// For the best play, the value is the mean final score.
    pub fn worth(&mut self, card: &Card) -> Worth {
        if !card.boxes.contains(&None) {
            return Worth::new(card.total(self.toy) as f64, (self.figure)(card));
        }
        if !self.known.contains_key(card) {
            let worth = self.turn(card).start();
            self.known.insert(card.clone(), worth);
        }
        self.known[card]
    }

    pub fn turn(&mut self, card: &Card) -> PlainTurn<'a, impl FnMut(&[usize], usize) -> Worth> {
        let (toy, mut stops) = (self.toy, HashMap::new());
        PlainTurn::new(toy, move |roll, rerolls| {
            let weigh = |(_, next): (usize, Card)| {
                if self.is_greedy {
                    Worth { value: next.without_bonus(toy) as f64, ..self.worth(&next) }
                } else {
                    self.worth(&next)
                }
            };
            let best = || card.entries(toy, roll, rerolls).into_iter().map(weigh).reduce(Worth::or);
            stops.entry((roll.to_vec(), rerolls)).or_insert_with(best).unwrap()
        })
    }
}

pub struct PlainRace<'a> {
    pub toy: &'a Toy,
    pub goal: i64,
    pub is_exact: bool,
    pub has_final_round: bool,
}

impl PlainRace<'_> {
    /// The mover's chance by both scores, by value iteration.
    pub fn wins(&self) -> HashMap<(i64, i64), f64> {
        let states = (0..self.goal).rev().cartesian_product((0..self.goal).rev()).collect_vec();
        let mut wins: HashMap<_, _> = states.iter().map(|state| (*state, 0.5)).collect();
        let last_turn = |needed: i64| {
            let stop =
                |roll: &[usize], rerolls| f64::from(self.toy.score(roll, rerolls) >= Some(needed));
            PlainTurn::new(self.toy, |roll, rerolls| Worth::new(stop(roll, rerolls), 0.0))
                .start()
                .value
        };
        let last_turns = (0..2 * self.goal + 10).map(last_turn).collect_vec();
        loop {
            let mut moved = 0.0_f64;
            for &(mine, theirs) in &states {
                let win = |roll: &[usize], rerolls| match mine
                    + self.toy.score(roll, rerolls).unwrap_or(0)
                {
                    score if score < self.goal => 1.0 - wins[&(theirs, score.max(0))],
                    score if score > self.goal && self.is_exact => 1.0 - wins[&(theirs, mine)],
                    score if self.has_final_round => {
                        1.0 - last_turns[(score + 1 - theirs) as usize]
                    }
                    _ => 1.0,
                };
                let stop = |roll: &[usize], rerolls| Worth::new(win(roll, rerolls), 0.0);
                let value = PlainTurn::new(self.toy, stop).start().value;
                moved = moved.max((wins.insert((mine, theirs), value).unwrap() - value).abs());
            }
            if moved < 1e-11 {
                return wins;
            }
        }
    }
}
