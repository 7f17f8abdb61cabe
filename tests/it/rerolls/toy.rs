//! Small random games of re-rolls, each as a rule file and as a scorer written by hand.

use std::fmt::Write;

use hotdice::Rules;
use itertools::Itertools;

use crate::play::toy::{Random, WILD};

#[derive(Clone, Copy, PartialEq)]
pub enum Combo {
    /// The sum of the dice of this face.
    Face(usize),
    AllAlike,
    Run,
    /// Pays less with each re-roll.
    Served,
    /// Costs points.
    Pair,
    /// Needs the dice in the order 1 2 or 1 2 3.
    Rising,
}

pub struct Toy {
    /// The weights of a wild and of the faces 1 to 3.
    pub dice: Vec<[i64; 4]>,
    pub combos: Vec<Combo>,
    pub times: usize,
    pub hold: &'static str,
    /// What it is paid from, and its points. Its boxes are the faces.
    pub bonus: Option<(i64, i64)>,
    /// The points for a repeat of all alike, and the key `joker` as it is written.
    pub repeat: Option<(i64, &'static str)>,
}

/// What a run pays for a joker.
pub const JOKER: i64 = 6;

impl Combo {
    pub fn name(self) -> String {
        match self {
            Self::Face(face) => format!("face {face}"),
            Self::AllAlike => "all alike".into(),
            Self::Run => "run".into(),
            Self::Served => "served".into(),
            Self::Pair => "pair".into(),
            Self::Rising => "rising".into(),
        }
    }

    /// What it pays if it fits, with each wild as the face that pays most.
    pub fn pays(self, roll: &[usize], rerolls: usize) -> Option<i64> {
        if let Some(wild) = roll.iter().position(|face| *face == WILD) {
            let with = |face| [&roll[..wild], &[face], &roll[wild + 1..]].concat();
            return (1..=3).filter_map(|face| self.pays(&with(face), rerolls)).max();
        }
        let has = |face| roll.contains(&face);
        match self {
            Self::Face(face) => {
                has(face).then(|| roll.iter().filter(|it| **it == face).sum::<usize>() as i64)
            }
            Self::AllAlike => roll.iter().all_equal().then_some(7),
            Self::Run => (has(2) && (has(1) || has(3))).then_some(4),
            Self::Served => has(3).then_some(5 - 2 * rerolls as i64),
            Self::Pair => (!roll.iter().all_unique()).then_some(-2),
            Self::Rising => roll.iter().copied().eq(1..=roll.len()).then_some(9),
        }
    }

    fn toml(self, dice: usize) -> String {
        match self {
            Self::Face(face) => format!("dice = '{face}{{1,}}'\nscore = 'sum'"),
            Self::AllAlike => format!("dice = 'a{{{dice}}}'\nscore = 7"),
            Self::Run => "dice = 'a a+1'\nscore = 4".into(),
            Self::Served => "dice = '3'\nscore = '5 - 2 * rerolls'".into(),
            Self::Pair => "dice = 'a a'\nscore = -2".into(),
            Self::Rising => format!("dice = '{}'\nordered = true\nscore = 9", (1..=dice).join(" ")),
        }
    }
}

impl Toy {
    /// Any 3 seeds in a row have every `hold`, and any 12 every `joker` with each.
    pub fn new(seed: u64) -> Self {
        let mut rng = Random(seed);
        let (is_ordered, dice) = (rng.one_in(6), rng.within(2, 3) as usize);
        let has_wilds = !is_ordered && rng.one_in(4);
        let mut die = || [has_wilds.into(), rng.within(1, 4), rng.within(1, 4), rng.within(0, 3)];
        let (first, second) = (die(), die());
        let dice = match rng.within(0, 2) {
            0 => vec![[0, 1, 1, 1]; dice],
            1 => vec![first; dice],
            _ => [first, second, first][..dice].into(),
        };
        let other = [Combo::Served, Combo::Pair, Combo::Face(3)][rng.within(0, 2) as usize];
        let mut combos = vec![Combo::Face(1), Combo::Run, Combo::AllAlike, Combo::Face(2)];
        combos.extend(if is_ordered {
            Some(Combo::Rising)
        } else {
            (!rng.one_in(3)).then_some(other)
        });
        let joker = [None, Some("false"), Some("'free'"), Some("'forced'")][seed as usize / 3 % 4];
        Self {
            dice,
            combos,
            times: [0, 1, 1, 2, 2, 3][rng.within(0, 5) as usize],
            hold: ["free", "stays", "one-more"][seed as usize % 3],
            bonus: (!rng.one_in(4)).then(|| (rng.within(0, 9), rng.within(-2, 9))),
            repeat: joker.map(|joker| (4 * rng.within(-1, 3), joker)),
        }
    }

    pub fn is_in_bonus(&self, of_box: usize) -> bool {
        self.bonus.is_some() && matches!(self.combos[of_box], Combo::Face(_))
    }

    /// The optimal score of a roll, or `None` for a bust.
    pub fn score(&self, roll: &[usize], rerolls: usize) -> Option<i64> {
        self.combos.iter().filter_map(|combo| combo.pays(roll, rerolls)).max()
    }

    /// The rules up to the turn, and then `ending`. A card makes the run take a joker.
    pub fn toml(&self, ending: &str) -> String {
        let dice = self.dice.len();
        let mut text = format!("dice = {dice}\nmin_dice = {dice}\nsides = 3\npick = 'one'\n");
        for combo in &self.combos {
            writeln!(text, "[[combo]]\nname = '{}'\n{}", combo.name(), combo.toml(dice)).unwrap();
            if *combo == Combo::Run && ending.contains("repeat") {
                writeln!(text, "joker = {JOKER}").unwrap();
            }
        }
        for die in &self.dice {
            let shown =
                die.iter().zip(["'wild'", "1", "2", "3"]).filter(|(weight, _)| **weight > 0);
            let (weights, faces): (Vec<i64>, Vec<_>) = shown.unzip();
            writeln!(text, "[[die]]\nfaces = [{}]\nweights = {weights:?}", faces.join(", "))
                .unwrap();
        }
        format!("{text}[reroll]\ntimes = {}\nhold = '{}'\n{ending}", self.times, self.hold)
    }

    pub fn card_toml(&self) -> String {
        let mut card = "[card]\n".to_string();
        if let Some((from, points)) = self.bonus {
            let boxes = (0..self.combos.len()).filter(|it| self.is_in_bonus(*it));
            let boxes = boxes.map(|it| self.combos[it].name()).collect_vec();
            writeln!(card, "bonus = {{ boxes = {boxes:?}, from = {from}, points = {points} }}")
                .unwrap();
        }
        if let Some((points, joker)) = self.repeat {
            writeln!(card, "repeat = {{ box = 'all alike', points = {points}, joker = {joker} }}")
                .unwrap();
        }
        self.toml(&card)
    }
}

#[track_caller]
pub fn read(toml: &str) -> Rules {
    Rules::from_toml(toml).unwrap_or_else(|error| panic!("{error}\n{toml}"))
}
