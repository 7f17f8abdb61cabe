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

#[derive(Clone, Copy, PartialEq)]
pub enum Round {
    None,
    Everyone,
    Equal,
}

/// How many dice of each face have left the hand.
pub type Held = [usize; 4];

#[derive(Clone, Copy)]
pub enum When {
    Always,
    /// At least so many of a face are held.
    Held(usize, usize),
    NoneHeld(usize),
    Thrown(usize),
}

pub struct Combo {
    pub faces: Vec<usize>,
    pub score: i64,
    /// Whether a wild may stand in.
    pub wild: bool,
    pub when: When,
    /// Paid as well if it takes the whole throw.
    pub bonus: i64,
    pub effect: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum BankIf {
    ScoreBelow(i64),
    /// The new score is not this.
    Avoids(i64),
    /// The total is at least the score less this.
    KeepsUp(i64),
}

pub struct Toy {
    /// The weight of each face of each die.
    pub dice: Vec<[i64; 4]>,
    /// What each face is called.
    pub names: [&'static str; 4],
    pub combos: Vec<Combo>,
    /// A turn is one throw, at its best single combination.
    pub race: bool,
    pub hot: Hot,
    pub keeps_all: bool,
    pub lock: Option<usize>,
    pub min_bank: i64,
    pub opening: i64,
    /// Busts in a row, and what they cost.
    pub penalty: Option<(usize, i64)>,
    pub goal: i64,
    pub floor: i64,
    pub round: Round,
    pub exact: bool,
    pub bank_if: Option<BankIf>,
    pub piggyback: bool,
    pub start: [i64; 2],
    pub has_house_rules: bool,
}

fn combo(faces: Vec<usize>, score: i64, wild: bool) -> Combo {
    Combo { faces, score, wild, when: When::Always, bonus: 0, effect: None }
}

impl Toy {
    /// The seed counts through hot dice, penalties and the final round: 24 in a row give every mix.
    pub fn new(seed: u64) -> Self {
        let random = &mut Random(seed);
        let hot = [Hot::May, Hot::Must, Hot::Ends][seed as usize % 3];
        let busts = seed as usize / 3 % 4;
        let round = [Round::None, Round::Everyone][seed as usize / 12 % 2];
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
        let mut combos = vec![combo(vec![1], step * random.within(1, 2), random.one_in(2))];
        for faces in [vec![2], vec![2, 2], vec![1, 2], vec![1, 1, 1]] {
            if faces.len() <= count && random.one_in(2) {
                let most = 1 + faces.len() as i64;
                combos.push(combo(faces, step * random.within(1, most), !random.one_in(4)));
            }
        }
        // Where hot dice end the turn, one die could not reach a higher threshold.
        let most = if hot == Hot::Ends { combos[0].score * count as i64 } else { 2 * step + 1 };
        Self {
            dice,
            names: ["w", "1", "2", "3"],
            combos,
            race: false,
            hot,
            keeps_all: false,
            lock: None,
            min_bank: random.within(0, 1) * random.within(1, most),
            opening: random.within(0, 1) * random.within(1, most),
            penalty: (busts > 0).then(|| (busts, random.within(1, 3))),
            goal: random.within(3, 5 + step),
            floor: -random.within(0, 3),
            round,
            exact: false,
            bank_if: None,
            piggyback: false,
            start: [0, 0],
            has_house_rules: false,
        }
    }

    pub fn race(seed: u64) -> Self {
        let random = &mut Random(!seed);
        let mut toy = Self::new(seed);
        toy.combos.push(combo(vec![3; toy.dice.len().min(2)], -random.within(1, 3), false));
        let (goal, round) =
            (random.within(3, 12), [Round::None, Round::Everyone][seed as usize % 2]);
        Self { race: true, min_bank: 0, opening: 0, penalty: None, goal, round, ..toy }
    }

    /// A game in which each house rule has a chance of about one in three.
    pub fn with_house_rules(seed: u64) -> Self {
        let random = &mut Random(seed ^ 0x5eed);
        let mut toy = Self::new(random.within(0, 1 << 30) as u64);
        // One die leaves nothing to hold or to lock.
        if toy.dice.len() == 1 {
            toy.dice.push(toy.dice[0]);
        }
        let (size, face) = (toy.dice.len(), |random: &mut Random| random.within(1, 3) as usize);
        let when = |random: &mut Random| match random.within(0, 5) {
            0 | 1 => When::Held(face(random), random.within(1, size as i64 - 1) as usize),
            2 => When::NoneHeld(face(random)),
            3 => When::Thrown(random.within(1, size as i64) as usize),
            _ => When::Always,
        };
        let step = toy.combos[0].score;
        for effect in [None, Some("throw"), Some("bust"), Some("wipe"), Some("win")] {
            if random.one_in(if effect.is_none() { 2 } else { 3 }) {
                let faces = match effect {
                    None | Some("throw") => vec![random.within(1, 2) as usize],
                    Some("win") => vec![2, 2],
                    _ => vec![face(random).max(2), face(random)],
                };
                let busts = matches!(effect, Some("bust" | "wipe"));
                let plain = combo(faces, step * random.within(1, 2), !busts && random.one_in(2));
                toy.combos.push(Combo { when: when(random), effect, ..plain });
            }
        }
        toy.combos[0].bonus = step * i64::from(random.one_in(3));
        toy.keeps_all = random.one_in(3);
        toy.lock = random.one_in(3).then(|| face(random));
        toy.piggyback = random.one_in(3);
        toy.with_rules_of_the_game(random)
    }

    pub fn race_with_house_rules(seed: u64) -> Self {
        Self::race(seed).with_rules_of_the_game(&mut Random(seed ^ 0x5eed))
    }

    fn with_rules_of_the_game(mut self, random: &mut Random) -> Self {
        if random.one_in(2) {
            self.names = ["w", "coin", "2", "Weed"];
        }
        self.round =
            [Round::None, Round::None, Round::Everyone, Round::Equal][random.within(0, 3) as usize];
        self.exact = self.round == Round::None && random.one_in(2);
        let (kind, score) = (random.within(0, 8), random.within(1, self.goal - 1));
        self.bank_if = [BankIf::ScoreBelow(score), BankIf::Avoids(score), BankIf::KeepsUp(score)]
            .get(kind as usize)
            .copied();
        if random.one_in(3) {
            self.start = [(); 2].map(|()| random.within(self.floor, 2));
        }
        Self { has_house_rules: true, ..self }
    }

    pub fn has_unlike_dice(&self) -> bool {
        !self.dice.iter().all_equal()
    }

    pub fn may_bank(&self, score: i64, total: i64) -> bool {
        match self.bank_if {
            _ if total <= 0 || score + total >= self.goal => true,
            None => true,
            Some(BankIf::ScoreBelow(limit)) => score < limit,
            Some(BankIf::Avoids(pit)) => score + total != pit,
            Some(BankIf::KeepsUp(slack)) => total >= score - slack,
        }
    }

    /// The combinations that exactly these faces make, in a throw of so many.
    fn made_by<'a>(
        &'a self,
        faces: &'a [usize],
        thrown: usize,
        held: Held,
    ) -> impl Iterator<Item = &'a Combo> {
        self.combos.iter().filter(move |combo| {
            let stands =
                |(face, want): (&&usize, &usize)| *face == want || combo.wild && **face == WILD;
            let mut orders = faces.iter().permutations(faces.len());
            let applies = match combo.when {
                When::Always => true,
                When::Held(face, least) => held[face] >= least,
                When::NoneHeld(face) => held[face] == 0,
                When::Thrown(size) => thrown == size,
            };
            applies
                && combo.faces.len() == faces.len()
                && orders.any(|it| it.iter().zip(&combo.faces).all(stands))
        })
    }

    /// Whether a combination with this effect is among some faces of a throw.
    pub fn shows(&self, effect: &str, faces: &[usize], thrown: usize, held: Held) -> bool {
        (1..1 << faces.len()).any(|mask| {
            self.made_by(&chosen(faces, mask), thrown, held).any(|it| it.effect == Some(effect))
        })
    }

    /// The most that one combination pays for exactly these faces.
    pub fn pays(&self, faces: &[usize], thrown: usize, held: Held) -> Option<i64> {
        let scoring = self.made_by(faces, thrown, held).filter(|it| !it.busts());
        scoring.map(|it| it.score + it.bonus * i64::from(faces.len() == thrown)).max()
    }

    /// The most that these faces score with none unused.
    pub fn keep(&self, faces: &[usize], thrown: usize, held: Held) -> Option<i64> {
        if faces.is_empty() {
            return Some(0);
        }
        let split = |mask: usize| {
            let (taken, rest) = (chosen(faces, mask), chosen(faces, !mask));
            Some(self.pays(&taken, thrown, held)? + self.keep(&rest, thrown, held)?)
        };
        (1..1 << faces.len()).filter_map(split).max()
    }

    pub fn spell(&self, faces: &[usize]) -> String {
        faces.iter().map(|face| self.names[*face]).join(" ")
    }

    pub fn rules(&self) -> Rules {
        Rules::from_toml(&self.toml()).unwrap()
    }

    pub fn toml(&self) -> String {
        let quoted = |face: usize| match self.names[face] {
            name if name.len() > 1 => format!("'{name}'"),
            number => number.into(),
        };
        let (pick, faces) = (if self.race { "one" } else { "many" }, (1..4).map(quoted).join(", "));
        let sides =
            if self.names[1] == "1" { "sides = 3".into() } else { format!("faces = [{faces}]") };
        let mut text = format!("dice = {}\n{sides}\npick = '{pick}'\n", self.dice.len());
        for weights in &self.dice {
            writeln!(text, "[[die]]\nfaces = ['wild', {faces}]\nweights = {weights:?}").unwrap();
        }
        for (place, combo) in self.combos.iter().enumerate() {
            let dice = self.spell(&combo.faces);
            writeln!(text, "[[combo]]\nname = '{place}: {dice}'\ndice = '{dice}'").unwrap();
            text += &combo.keys(&self.names);
        }
        if !self.race {
            let (hot, keep) = (["true", "'forced'", "false"][self.hot as usize], ["any", "all"]);
            writeln!(
                text,
                "[turn]\nhot_dice = {hot}\nkeep = '{}'",
                keep[usize::from(self.keeps_all)]
            )
            .unwrap();
            writeln!(text, "lock = [{}]", self.lock.map(quoted).unwrap_or_default()).unwrap();
            writeln!(text, "min_bank = {}\nopening = {}", self.min_bank, self.opening).unwrap();
        }
        if let Some((busts, points)) = self.penalty {
            writeln!(text, "penalty = {{ busts = {busts}, points = {points} }}").unwrap();
        }
        let Self { goal, floor, exact, piggyback, start, .. } = self;
        let round = ["false", "true", "'equal'"][self.round as usize];
        writeln!(text, "[game]\ngoal = {goal}\nfloor = {floor}\nfinal_round = {round}").unwrap();
        writeln!(text, "exact = {exact}\npiggyback = {piggyback}\nstart = {start:?}").unwrap();
        text + &match self.bank_if {
            None => String::new(),
            Some(BankIf::ScoreBelow(limit)) => format!("bank_if = 'score < {limit}'"),
            Some(BankIf::Avoids(pit)) => format!("bank_if = 'score + total != {pit}'"),
            Some(BankIf::KeepsUp(slack)) => format!("bank_if = 'total >= score - {slack}'"),
        }
    }
}

impl Combo {
    fn busts(&self) -> bool {
        matches!(self.effect, Some("bust" | "wipe"))
    }

    fn keys(&self, names: &[&str; 4]) -> String {
        let Self { score, wild, bonus, .. } = self;
        let score = match bonus {
            _ if self.busts() => String::new(),
            0 => format!("score = {score}\nwild = {wild}\n"),
            _ => format!("score = '{score} + {bonus} * (n == thrown)'\nwild = {wild}\n"),
        };
        let condition = match self.when {
            When::Always => String::new(),
            When::Held(face, least) => format!("where = 'held({}) >= {least}'\n", names[face]),
            When::NoneHeld(face) => format!("where = 'not held({})'\n", names[face]),
            When::Thrown(size) => format!("where = 'thrown == {size}'\n"),
        };
        score + &condition + &self.effect.map(|it| format!("effect = '{it}'\n")).unwrap_or_default()
    }
}

/// The items whose bits are set.
pub fn chosen(items: &[usize], mask: usize) -> Vec<usize> {
    items.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1).map(|(_, it)| *it).collect()
}
