//! The rules of scoring, done the slow and plain way: every throw, every set partition.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

pub type Face = i64;
/// Above every face, so that it sorts last.
pub const WILD: Face = Face::MAX;

/// Faces with their weights.
pub type Die = Vec<(Face, u64)>;
/// What exactly these faces pay, if they are the combination. They come sorted, unless it
/// is ordered.
pub type Pays = Box<dyn Fn(&[Face]) -> Option<i64>>;

pub struct Combo {
    pub name: String,
    pub pays: Pays,
    pub wild: bool,
    pub ordered: bool,
    /// Paid as well if it takes the whole throw.
    pub bonus: i64,
    /// A throw that it fits is a bust.
    pub busts: bool,
}

pub struct Game {
    pub hand: Vec<Die>,
    pub min_dice: usize,
    pub sides: Face,
    pub pick_one: bool,
    pub bust: &'static str,
    pub combos: Vec<Combo>,
}

/// A combination on some dice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Take {
    pub combo: usize,
    pub dice: Vec<Face>,
    pub points: i64,
    stands_for: Vec<Face>,
}

pub type Partition = Vec<Take>;

pub fn fair(sides: Face) -> Die {
    (1..=sides).map(|face| (face, 1)).collect()
}

pub fn points(partition: &[Take]) -> i64 {
    partition.iter().map(|take| take.points).sum()
}

pub fn dice_used(partition: &[Take]) -> usize {
    partition.iter().map(|take| take.dice.len()).sum()
}

pub fn written(dice: &[Face]) -> String {
    dice.iter().map(|&face| if face == WILD { "w".into() } else { face.to_string() }).join(" ")
}

/// The best partitions. The tie-breaks can leave several, which differ only in their dice.
pub fn best<'a>(partitions: impl IntoIterator<Item = &'a Partition>) -> Vec<&'a Partition> {
    partitions.into_iter().min_set_by_key(|it| {
        let file_order = it.iter().map(|take| take.combo).collect_vec();
        (Reverse(points(it)), Reverse(dice_used(it)), it.len(), file_order)
    })
}

/// The dice of `roll` that are in no combination.
pub fn unused(roll: &[Face], partition: &[Take]) -> Vec<Face> {
    let mut left = roll.iter().copied().sorted().collect_vec();
    for face in partition.iter().flat_map(|take| &take.dice) {
        left.remove(left.iter().position(|it| it == face).unwrap());
    }
    left
}

impl Game {
    /// Every roll of the first `n` dice that can occur, in table order, with its chance.
    pub fn rolls(&self, n: usize) -> Vec<(Vec<Face>, BigRational)> {
        let ordered = self.combos.iter().any(|combo| combo.ordered);
        let mut weights = BTreeMap::<Vec<Face>, BigInt>::new();
        for throw in self.hand[..n].iter().multi_cartesian_product() {
            let mut roll = throw.iter().map(|(face, _)| *face).collect_vec();
            if !ordered {
                roll.sort();
            }
            let weight: BigInt = throw.iter().map(|(_, weight)| *weight).product();
            *weights.entry(roll).or_default() += weight;
        }
        weights.retain(|_, weight| *weight != BigInt::ZERO);
        let total: BigInt = weights.values().sum();
        weights.into_iter().map(|(roll, it)| (roll, BigRational::new(it, total.clone()))).collect()
    }

    /// Each combination that fits, with the places of its dice as a bit mask.
    pub fn fits(&self, roll: &[Face], thrown: usize) -> Vec<(u32, Take)> {
        let mut fits = Vec::new();
        for places in 1..1_u32 << roll.len() {
            let dice = (0..roll.len()).filter(|at| places >> at & 1 == 1).map(|at| roll[at]);
            let dice = dice.collect_vec();
            let takes = (0..self.combos.len()).filter_map(|it| self.take(it, &dice, thrown));
            fits.extend(takes.map(|take| (places, take)));
        }
        fits
    }

    fn faces(&self) -> Vec<Face> {
        let listed = self.hand.iter().flatten().map(|it| it.0).filter(|face| *face != WILD);
        let listed = listed.sorted().dedup().collect_vec();
        if listed.len() as Face == self.sides { listed } else { (1..=self.sides).collect() }
    }

    /// Whether some faces make a combination with so many dice, in a throw of `thrown`.
    pub fn can_take(&self, combo: usize, size: usize, thrown: usize) -> bool {
        let mut faces = std::iter::repeat_n(self.faces(), size).multi_cartesian_product();
        faces.any(|dice| {
            (self.combos[combo].ordered || dice.is_sorted())
                && self.take(combo, &dice, thrown).is_some()
        })
    }

    fn choices(&self, roll: &[Face], thrown: usize) -> Vec<(u32, Take)> {
        let fits = self.fits(roll, thrown);
        if fits.iter().any(|(_, take)| self.combos[take.combo].busts) { Vec::new() } else { fits }
    }

    fn take(&self, place: usize, dice: &[Face], rolled: usize) -> Option<Take> {
        let combo = &self.combos[place];
        if (combo.ordered && dice.len() < rolled) || (!combo.wild && dice.contains(&WILD)) {
            return None;
        }
        let arranged = |mut faces: Vec<Face>| {
            if !combo.ordered {
                faces.sort();
            }
            faces
        };
        let meanings = |&face: &Face| if face == WILD { 1..=self.sides } else { face..=face };
        let (Reverse(points), stands_for) = (dice.iter().map(meanings).multi_cartesian_product())
            .map(arranged)
            .filter_map(|faces| Some((Reverse((combo.pays)(&faces)?), faces)))
            .min()?;
        let points = points + if dice.len() == rolled { combo.bonus } else { 0 };
        let take = Take { combo: place, dice: arranged(dice.to_vec()), points, stands_for };
        (self.pick_one || points != 0).then_some(take)
    }

    /// Every distinct partition that takes something, each in file order.
    pub fn partitions(&self, roll: &[Face]) -> Vec<Partition> {
        let mut found: Vec<(u32, Partition)> = vec![(0, Vec::new())];
        for (places, take) in self.choices(roll, roll.len()) {
            let has_room =
                |taken: u32| if self.pick_one { taken == 0 } else { taken & places == 0 };
            let longer = (found.iter().filter(|(taken, _)| has_room(*taken)))
                .map(|(taken, it)| (taken | places, [it, std::slice::from_ref(&take)].concat()))
                .collect_vec();
            found.extend(longer);
        }
        let in_file_order = |(_, it): (u32, Partition)| it.into_iter().sorted().collect_vec();
        found.into_iter().skip(1).map(in_file_order).sorted().dedup().collect()
    }

    /// What the engine of this name takes, in the order that it takes it.
    pub fn engine(&self, engine: &str, roll: &[Face]) -> Partition {
        let (mut left, mut taken) = (roll.to_vec(), Vec::new());
        while !self.pick_one || taken.is_empty() {
            let mut choices =
                self.choices(&left, roll.len()).into_iter().map(|(_, take)| take).collect_vec();
            for take in &mut choices {
                if engine == "greedy-recount" && take.dice.len() == 1 && take.dice != [WILD] {
                    take.points *= left.iter().filter(|face| **face == take.dice[0]).count() as i64;
                }
            }
            let choice = choices.into_iter().min_by_key(|take| {
                let priority = match engine {
                    "greedy" | "greedy-recount" => (0, take.points),
                    "longest" => (take.dice.len(), take.points),
                    "pipeline" => (0, 0),
                    _ => panic!("no engine is named {engine}"),
                };
                let wilds = take.dice.iter().filter(|face| **face == WILD).count();
                let lower_faces = (take.stands_for.clone(), wilds, take.dice.clone());
                (Reverse(priority), take.combo, Reverse(take.dice.len()), lower_faces)
            });
            let Some(take) = choice else { break };
            left = unused(&left, std::slice::from_ref(&take));
            taken.push(take);
        }
        taken
    }

    /// A partition as tables write it.
    pub fn describe(&self, partition: &[Take]) -> String {
        let one = |it: &Take| {
            format!("{} [{}] {}", self.combos[it.combo].name, written(&it.dice), it.points)
        };
        if partition.is_empty() { self.bust.into() } else { partition.iter().map(one).join(" + ") }
    }
}
