//! Small random games, each as a rule file and as a scorer written by hand.

use std::fmt::Write;

use hotdice::Rules;
use itertools::Itertools;

/// Faces are 1 to 3, and this.
pub const WILD: usize = 0;

/// A generator of its own, so that no update of a crate changes the cases.
pub struct Random(pub u64);

impl Random {
    pub fn within(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (mixed >> 33) as i64 % (high - low + 1)
    }

    pub fn one_in(&mut self, n: i64) -> bool {
        self.within(1, n) == 1
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hot {
    May,
    Must,
    Ends,
}

pub struct Toy {
    /// The weight of each face of each die.
    pub dice: Vec<[i64; 4]>,
    /// Faces, score, and whether a wild may stand in.
    pub combos: Vec<(Vec<usize>, i64, bool)>,
    /// A turn is one throw, at its best single combination.
    pub race: bool,
    pub hot: Hot,
    pub min_bank: i64,
    pub opening: i64,
    /// Busts in a row, and what they cost.
    pub penalty: Option<(usize, i64)>,
    pub goal: i64,
    pub floor: i64,
    pub final_round: bool,
}

impl Toy {
    /// The seed counts through hot dice, penalties and the final round: 24 in a row give every mix.
    pub fn new(seed: u64) -> Self {
        let random = &mut Random(seed);
        let hot = [Hot::May, Hot::Must, Hot::Ends][seed as usize % 3];
        let busts = seed as usize / 3 % 4;
        let final_round = seed / 12 % 2 == 1;
        let count = random.within(if hot == Hot::Must { 2 } else { 1 }, 3) as usize;
        let wild = i64::from(random.one_in(3));
        let mut dice: Vec<[i64; 4]> = Vec::new();
        for _ in 0..count {
            // A heavy 3, which never scores, keeps turns short.
            let fresh = [
                wild * random.within(0, 2),
                random.within(2, 5),
                random.within(0, 4),
                random.within(6, 9),
            ];
            dice.push(dice.last().copied().filter(|_| random.one_in(3)).unwrap_or(fresh));
        }
        // In steps of 2, odd thresholds fall between the totals.
        let step = random.within(1, 2);
        let mut combos = vec![(vec![1], step * random.within(1, 2), random.one_in(2))];
        for faces in [vec![2], vec![2, 2], vec![1, 2], vec![1, 1, 1]] {
            if faces.len() <= count && random.one_in(2) {
                let most = 1 + faces.len() as i64;
                combos.push((faces, step * random.within(1, most), !random.one_in(4)));
            }
        }
        // Where hot dice end the turn, one die could not reach a higher threshold.
        let most = if hot == Hot::Ends { combos[0].1 * count as i64 } else { 2 * step + 1 };
        Self {
            dice,
            combos,
            race: false,
            hot,
            min_bank: random.within(0, 1) * random.within(1, most),
            opening: random.within(0, 1) * random.within(1, most),
            penalty: (busts > 0).then(|| (busts, random.within(1, 3))),
            goal: random.within(3, 5 + step),
            floor: -random.within(0, 3),
            final_round,
        }
    }

    pub fn race(seed: u64) -> Self {
        let random = &mut Random(!seed);
        let mut toy = Self::new(seed);
        toy.combos.push((vec![3; toy.dice.len().min(2)], -random.within(1, 3), false));
        let (goal, final_round) = (random.within(3, 12), seed % 2 == 1);
        Self { race: true, min_bank: 0, opening: 0, penalty: None, goal, final_round, ..toy }
    }

    pub fn has_unlike_dice(&self) -> bool {
        !self.dice.iter().all_equal()
    }

    /// The combinations that exactly these faces make.
    pub fn scores_of<'a>(&'a self, faces: &'a [usize]) -> impl Iterator<Item = i64> + 'a {
        let fits = |(wanted, _, wild): &&(Vec<usize>, i64, bool)| {
            let stands = |(face, want): (&&usize, &usize)| *face == want || *wild && **face == WILD;
            let mut orders = faces.iter().permutations(faces.len());
            wanted.len() == faces.len() && orders.any(|it| it.iter().zip(wanted).all(stands))
        };
        self.combos.iter().filter(fits).map(|combo| combo.1)
    }

    /// The most that these faces score with none unused.
    pub fn keep(&self, faces: &[usize]) -> Option<i64> {
        if faces.is_empty() {
            return Some(0);
        }
        let split = |mask: usize| {
            let (taken, rest) = (chosen(faces, mask), chosen(faces, !mask));
            Some(self.scores_of(&taken).max()? + self.keep(&rest)?)
        };
        (1..1 << faces.len()).filter_map(split).max()
    }

    pub fn rules(&self) -> Rules {
        Rules::from_toml(&self.toml()).unwrap()
    }

    pub fn toml(&self) -> String {
        let pick = if self.race { "one" } else { "many" };
        let mut text = format!("dice = {}\nsides = 3\npick = '{pick}'\n", self.dice.len());
        for weights in &self.dice {
            writeln!(text, "[[die]]\nfaces = ['wild', 1, 2, 3]\nweights = {weights:?}").unwrap();
        }
        for (faces, score, wild) in &self.combos {
            let dice = faces.iter().join(" ");
            writeln!(text, "[[combo]]\nname = '{dice}'\ndice = '{dice}'").unwrap();
            writeln!(text, "score = {score}\nwild = {wild}").unwrap();
        }
        if !self.race {
            let hot = ["true", "'forced'", "false"][self.hot as usize];
            writeln!(text, "[turn]\nhot_dice = {hot}").unwrap();
            writeln!(text, "min_bank = {}\nopening = {}", self.min_bank, self.opening).unwrap();
        }
        if let Some((busts, points)) = self.penalty {
            writeln!(text, "penalty = {{ busts = {busts}, points = {points} }}").unwrap();
        }
        let Self { goal, floor, final_round, .. } = self;
        text + &format!("[game]\ngoal = {goal}\nfloor = {floor}\nfinal_round = {final_round}\n")
    }
}

/// The items whose bits are set.
pub fn chosen(items: &[usize], mask: usize) -> Vec<usize> {
    items.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1).map(|(_, it)| *it).collect()
}
