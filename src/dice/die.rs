//! Dice with their weights, and a hand of them.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::{Face, Faces, Label, Roll};
use crate::base::words::{counted, shortened, tallied};
use crate::base::{Error, Result, limits};

/// One die: the faces that it can show, each with a whole weight, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Die {
    pub name: String,
    weights: Vec<(Face, u128)>,
}

impl Die {
    pub fn fair(faces: Faces) -> Self {
        let weights = faces.all().map(|face| (face, 1)).collect();
        Self { name: "fair die".into(), weights }
    }

    /// A face given twice has both its weights.
    pub fn new(name: String, faces: impl IntoIterator<Item = (Face, BigRational)>) -> Result<Self> {
        let mut shares = BTreeMap::<Face, BigRational>::new();
        for (face, weight) in faces.into_iter().filter(|(_, weight)| !weight.is_zero()) {
            *shares.entry(face).or_default() += weight;
        }
        let total: BigRational = shares.values().sum();
        if total.is_zero() {
            return Err(Error::input("a die needs a face with a weight above 0"));
        }
        shares.values_mut().for_each(|share| *share /= &total);
        let scale = shares.values().fold(BigInt::one(), |scale, share| scale.lcm(share.denom()));
        limits::WEIGHT_DIGITS.check(scale.to_string().len())?;
        let whole = |share: BigRational| (share * &scale).to_u128().unwrap_or_default();
        let weights = shares.into_iter().map(|(face, share)| (face, whole(share))).collect();
        Ok(Self { name, weights })
    }

    /// The faces that can show, in order, with their weights.
    pub fn weights(&self) -> &[(Face, u128)] {
        &self.weights
    }

    pub fn weight(&self, face: Face) -> u128 {
        let found = self.weights.binary_search_by_key(&face, |(face, _)| *face);
        found.map_or(0, |place| self.weights[place].1)
    }

    pub fn chance(&self, face: Face) -> f64 {
        self.weight(face) as f64 / self.total() as f64
    }

    pub fn total(&self) -> u128 {
        self.weights.iter().map(|(_, weight)| weight).sum()
    }
}

/// Reads a weight such as `3`, `28.6` or `1e-3` exactly.
pub(crate) fn parse_weight(text: &str) -> Result<BigRational> {
    let wrong = || Error::input(format!("`{}` is not a weight", shortened(text, 30)));
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let exponent: i32 = exponent.parse().map_err(|_| wrong())?;
    let whole = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    let mut typed = whole.bytes().chain(decimals.bytes()).peekable();
    if typed.peek().is_none() || !typed.all(|c| c.is_ascii_digit()) {
        return Err(wrong());
    }
    let decimals = decimals.trim_end_matches('0');
    limits::WEIGHT_DIGITS.check(whole.len() + decimals.len() + exponent.unsigned_abs() as usize)?;
    let digits: BigInt = format!("0{whole}{decimals}").parse().map_err(|_| wrong())?;
    if number.starts_with('-') && !digits.is_zero() {
        return Err(Error::input("a weight cannot be negative"));
    }
    let ten = BigRational::from_integer(10.into());
    Ok(ten.pow(exponent - decimals.len() as i32) * digits)
}

/// The dice that a player throws, in the rule file's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hand {
    pub faces: Faces,
    /// With a bag, each stands for a die drawn blind: it has every face, but not their true chances.
    pub dice: Vec<Die>,
    /// Empty unless the dice are drawn from one.
    pub bag: Vec<Die>,
}

impl Hand {
    pub fn from_a_bag(faces: Faces, bag: Vec<Die>, draw: usize) -> Self {
        let shown = bag.iter().flat_map(Die::weights).map(|(face, _)| (*face, 1));
        let drawn =
            Die { name: "die from the bag".into(), weights: shown.sorted().dedup().collect() };
        Self { faces, dice: vec![drawn; draw], bag }
    }

    /// The dice that the rule file has.
    pub fn all(&self) -> &[Die] {
        if self.bag.is_empty() { &self.dice } else { &self.bag }
    }

    /// How many of the dice have a wild face.
    pub fn wilds(&self) -> usize {
        self.dice.iter().filter(|die| die.weight(Face::WILD) > 0).count()
    }

    /// The faces that some die can show, in order.
    pub fn possible_faces(&self) -> impl Iterator<Item = Label> {
        let faces = self.dice.iter().flat_map(Die::weights).map(|(face, _)| *face);
        faces.sorted().dedup().map(|face| self.faces.label(face))
    }

    /// The weights of each die, in an order that does not depend on that of the dice.
    pub fn weights(&self) -> Vec<&[(Face, u128)]> {
        self.all().iter().map(Die::weights).sorted().collect()
    }

    /// Whether all its dice have the same weights.
    pub fn is_of_one_kind(&self) -> bool {
        self.weights().iter().all_equal()
    }

    pub fn is_fair(&self) -> bool {
        let fair = Die::fair(self.faces);
        self.all().iter().all(|die| die.weights == fair.weights)
    }

    /// Names the first `n` dice: "2 × Weighted die, fair die".
    pub fn names(&self, n: usize) -> String {
        if self.bag.is_empty() {
            tallied(self.dice[..n].iter().map(|die| die.name.as_str()))
        } else {
            format!("{n} drawn from {}", tallied(self.bag.iter().map(|die| die.name.as_str())))
        }
    }

    /// "6 dice", with the faces where they are not 1 to 6.
    pub fn describe(&self, n: usize) -> String {
        match self.faces.sides {
            _ if !self.faces.are_numbered() => {
                format!("{} with the faces {}", counted(n, "die"), self.faces)
            }
            6 => counted(n, "die"),
            sides => format!("{} of {}", counted(n, "die"), counted(sides, "side")),
        }
    }

    /// Whether some of the dice can show these faces, a die each.
    pub fn can_show(&self, roll: &Roll) -> bool {
        let mut showing = vec![None; self.all().len()];
        let mut place = |face| self.find_die(face, &mut showing, &mut 0);
        roll.len() <= self.dice.len() && roll.faces().iter().all(|&face| place(face))
    }

    /// Gives `face` a die, moving other faces to other dice if need be (Kuhn's matching).
    fn find_die(&self, face: Face, showing: &mut [Option<Face>], tried: &mut u64) -> bool {
        let able = |place: &usize| self.all()[*place].weight(face) > 0;
        let free = (0..showing.len()).filter(|place| showing[*place].is_none()).find(able);
        for place in free.into_iter().chain((0..showing.len()).filter(able)) {
            if *tried & (1 << place) == 0 {
                *tried |= 1 << place;
                if showing[place].is_none_or(|other| self.find_die(other, showing, tried)) {
                    showing[place] = Some(face);
                    return true;
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_a_plain_decimal() {
        let widest = format!("+{}", "9".repeat(30));
        for (text, weight) in
            [(".0", "0"), ("-0.0", "0"), ("+.5", "1/2"), ("2.e-1", "1/5"), (&widest, &widest[1..])]
        {
            assert_eq!(parse_weight(text).unwrap().to_string(), weight);
        }
        for text in ["", ".", "+", "e1", "1e", "1_", "1__0.5", "+-1", "-.5", "1.-5"] {
            assert!(parse_weight(text).is_err(), "{text}");
        }
    }
}
