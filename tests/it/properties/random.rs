//! Random rules, each as a rule file for the product and as a game for the brute force.

use std::collections::HashMap;
use std::fmt::{self, Write};

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::brute::model::{Combo, Die, Face, Game, WILD, fair};

/// The values of `a`, `b`, `c`, `n` and `sum`.
type Binding = [i64; 5];

/// An expression beside its meaning.
#[derive(Clone, Copy, Debug)]
struct Formula(&'static str, fn(Binding) -> i64);

const FACES: &[Formula] = &[
    Formula("1", |_| 1),
    Formula("2", |_| 2),
    Formula("a", |[a, ..]| a),
    Formula("a", |[a, ..]| a),
    Formula("a", |[a, ..]| a),
    Formula("b", |[_, b, ..]| b),
    Formula("b", |[_, b, ..]| b),
    Formula("c", |[_, _, c, ..]| c),
    Formula("a+1", |[a, ..]| a + 1),
    Formula("a+b", |[a, b, ..]| a + b),
    Formula("2*a", |[a, ..]| 2 * a),
];

/// As written, with the fewest and the most dice.
const REPEATS: &[(&str, usize, usize)] = &[
    ("", 1, 1),
    ("", 1, 1),
    ("", 1, 1),
    ("{2}", 2, 2),
    ("{1,2}", 1, 2),
    ("{1,}", 1, 9),
    ("{2,}", 2, 9),
];

const CONDITIONS: &[Formula] = &[
    Formula("a != 1", |[a, ..]| (a != 1).into()),
    Formula("a < b", |[a, b, ..]| (a < b).into()),
    Formula("sum % 2", |[.., sum]| sum % 2),
    Formula("not n == 2 or sum > 4", |[.., n, sum]| (n != 2 || sum > 4).into()),
];

/// Small, so that partitions often tie.
const SCORES: &[Formula] = &[
    Formula("1", |_| 1),
    Formula("2", |_| 2),
    Formula("3", |_| 3),
    Formula("n", |[.., n, _]| n),
    Formula("n", |[.., n, _]| n),
    Formula("sum", |[.., sum]| sum),
    Formula("a", |[a, ..]| a),
    Formula("a * 2 ^ (n - 1)", |[a, _, _, n, _]| a << (n - 1)),
    Formula("abs(a - b)", |[a, b, ..]| (a - b).abs()),
    Formula("(-sum) % 3", |[.., sum]| (-sum).rem_euclid(3)),
    Formula("if(a == 1, 7, max(n, a))", |[a, _, _, n, _]| if a == 1 { 7 } else { n.max(a) }),
];

type Pattern = Vec<(Formula, (&'static str, usize, usize))>;

#[derive(Clone, Debug)]
struct RandomCombo {
    patterns: Vec<Pattern>,
    condition: Option<Formula>,
    score: Formula,
    /// Taken off the score, so that some are negative.
    fine: i64,
    distinct: bool,
    wild: bool,
    ordered: bool,
}

#[derive(Clone, Debug)]
struct RandomDie {
    weights: Die,
    /// The file gives the weights divided by ten to this power.
    decimals: u32,
    count: usize,
}

#[derive(Clone)]
pub struct RandomRules {
    dice: usize,
    min_dice: usize,
    sides: Face,
    pick_one: bool,
    combos: Vec<RandomCombo>,
    listed: Vec<RandomDie>,
}

/// What sort of rules to draw.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub pick_one: bool,
    pub ordered: bool,
    pub wild: bool,
    pub huge_weights: bool,
}

impl Formula {
    fn has(&self, letter: usize) -> bool {
        self.0.split(|c: char| !c.is_alphabetic()).contains(&["a", "b", "c"][letter])
    }
}

fn combo(kind: Kind) -> impl Strategy<Value = RandomCombo> {
    let patterns = vec(vec((select(FACES), select(REPEATS)), 1..=3), 1..=2);
    let formulas = (proptest::option::weighted(0.3, select(CONDITIONS)), select(SCORES));
    let flags = (any::<bool>(), proptest::bool::weighted(0.75), any::<bool>());
    (patterns, formulas, 0..4_i64, flags).prop_map(
        move |(patterns, (condition, score), fine, (distinct, wild, ordered))| {
            let bound = |letter| patterns.iter().all(|it| it.iter().any(|term| term.0.has(letter)));
            let usable = |it: &Formula| (0..3).all(|letter| !it.has(letter) || bound(letter));
            RandomCombo {
                condition: condition.filter(usable),
                score: if usable(&score) { score } else { SCORES[fine as usize] },
                fine: if kind.pick_one { fine } else { 0 },
                ordered: ordered && kind.ordered,
                patterns,
                distinct,
                wild,
            }
        },
    )
}

fn die(kind: Kind, sides: Face) -> impl Strategy<Value = RandomDie> {
    let weight = if kind.huge_weights { 1 << 60..1_u64 << 62 } else { 0..12 };
    let weights = vec((1..=sides, weight), 2..=5);
    (weights, any::<bool>(), 0..3_u32, 1..=2_usize).prop_map(
        move |(mut weights, wild, decimals, count)| {
            // One face at least must be able to show.
            weights[0].1 += 1;
            if kind.wild && wild {
                weights[0].0 = WILD;
            }
            RandomDie { weights, decimals, count }
        },
    )
}

pub fn rules(kind: Kind) -> impl Strategy<Value = RandomRules> {
    let (fewest_dice, fewest_listed) =
        if kind.huge_weights { (4, 4) } else { (2, kind.wild.into()) };
    let most_dice: usize = if kind.ordered { 4 } else { 5 };
    (fewest_dice..=most_dice, 2..=4_i64).prop_flat_map(move |(dice, sides)| {
        let parts = (1..=dice, vec(combo(kind), 1..=4), vec(die(kind, sides), fewest_listed..=4));
        parts.prop_map(move |(min_dice, combos, mut listed)| {
            while listed.iter().map(|die| die.count).sum::<usize>() > dice {
                listed.pop();
            }
            RandomRules { dice, min_dice, sides, pick_one: kind.pick_one, combos, listed }
        })
    })
}

impl RandomCombo {
    /// The best score of each handful of faces, from every binding and every repeat.
    fn scores(&self, sides: Face, most_dice: usize) -> HashMap<Vec<Face>, i64> {
        let mut scores = HashMap::new();
        for pattern in &self.patterns {
            let used = (0..3).filter(|it| pattern.iter().any(|term| term.0.has(*it))).collect_vec();
            let repeats = pattern.iter().map(|(_, (_, least, most))| *least..=most_dice.min(*most));
            let repeats = repeats.multi_cartesian_product().collect_vec();
            for (a, b, c) in itertools::iproduct!(1..=sides, 1..=sides, 1..=sides) {
                let faces = pattern.iter().map(|(face, _)| face.1([a, b, c, 0, 0])).collect_vec();
                let clash = self.distinct && !used.iter().map(|it| [a, b, c][*it]).all_unique();
                if clash || faces.iter().any(|face| *face > sides) {
                    continue;
                }
                for counts in &repeats {
                    let mut dice = faces.iter().zip(counts).map(|(it, n)| vec![*it; *n]).concat();
                    if !self.ordered {
                        dice.sort();
                    }
                    let binding = [a, b, c, dice.len() as i64, dice.iter().sum()];
                    if self.condition.is_none_or(|it| it.1(binding) != 0) {
                        let points = self.score.1(binding) - self.fine;
                        let best = scores.entry(dice).or_insert(points);
                        *best = points.max(*best);
                    }
                }
            }
        }
        scores
    }
}

impl RandomRules {
    pub fn game(&self) -> Game {
        let mut hand = self.listed.iter().map(|die| vec![die.weights.clone(); die.count]).concat();
        hand.resize(self.dice, fair(self.sides));
        let combos = self.combos.iter().enumerate().map(|(place, it)| {
            let scores = it.scores(self.sides, self.dice);
            let pays = Box::new(move |dice: &[Face]| scores.get(dice).copied());
            Combo {
                name: format!("c{place}"),
                pays,
                wild: it.wild,
                ordered: it.ordered,
                bonus: 0,
                busts: false,
            }
        });
        let Self { min_dice, sides, pick_one, .. } = *self;
        Game { hand, min_dice, sides, pick_one, bust: "Bust", combos: combos.collect() }
    }

    pub fn toml(&self) -> String {
        let Self { dice, min_dice, sides, .. } = self;
        let pick = if self.pick_one { "one" } else { "many" };
        let mut text =
            format!("dice = {dice}\nmin_dice = {min_dice}\nsides = {sides}\npick = {pick:?}\n");
        for (place, it) in self.combos.iter().enumerate() {
            let RandomCombo { score: Formula(score, _), fine, distinct, wild, ordered, .. } = it;
            let term = |(face, repeat): &(Formula, (&str, _, _))| format!("{}{}", face.0, repeat.0);
            let patterns = it.patterns.iter().map(|it| it.iter().map(term).join(" ")).collect_vec();
            writeln!(text, "\n[[combo]]\nname = \"c{place}\"\ndice = {patterns:?}").unwrap();
            writeln!(text, "score = \"{score} - {fine}\"").unwrap();
            writeln!(text, "distinct = {distinct}\nwild = {wild}\nordered = {ordered}").unwrap();
            text.extend(it.condition.map(|it| format!("where = {:?}\n", it.0)));
        }
        for RandomDie { weights, decimals, count } in &self.listed {
            let (scale, width) = (10_u64.pow(*decimals), *decimals as usize);
            let faces = weights.iter().map(|(face, _)| match *face {
                WILD => "\"wild\"".into(),
                pips => pips.to_string(),
            });
            let weights = weights.iter().map(|(_, weight)| match decimals {
                0 => weight.to_string(),
                _ => format!("{}.{:0width$}", weight / scale, weight % scale),
            });
            writeln!(text, "\n[[die]]\ncount = {count}\nfaces = [{}]", faces.format(", ")).unwrap();
            writeln!(text, "weights = [{}]", weights.format(", ")).unwrap();
        }
        text
    }
}

/// A failing case prints as a rule file, ready to run.
impl fmt::Debug for RandomRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.toml())
    }
}
