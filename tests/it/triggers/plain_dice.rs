//! What dice can show and what they then score, by trying every subset.

use itertools::Itertools;

use super::toy::{Combo, Effect, Keep, Pattern, Seen, Tally, Toy, Trigger};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die {
    pub face: i64,
    /// A place in [`Toy::kinds`].
    pub kind: usize,
    /// It was locked, or it may not be thrown in a later re-roll.
    pub stays: bool,
}

pub fn faces(dice: &[Die]) -> Vec<i64> {
    dice.iter().map(|die| die.face).sorted().collect()
}

pub fn kinds(dice: &[Die]) -> Vec<usize> {
    dice.iter().map(|die| die.kind).sorted().collect()
}

pub fn tally(faces: &[i64]) -> Tally {
    let mut tally = Tally::default();
    for face in faces {
        tally[*face as usize] += 1;
    }
    tally
}

/// Every way to take some of the items, with those that remain.
pub fn splits<T: Copy>(items: &[T]) -> impl Iterator<Item = (Vec<T>, Vec<T>)> {
    let chosen = |mask: usize| {
        let places = (0..items.len()).filter(|place| mask >> place & 1 == 1);
        places.map(|place| items[place]).collect()
    };
    (0..1 << items.len()).map(move |mask| (chosen(mask), chosen(!mask)))
}

/// What is seen if exactly these faces make the pattern.
fn bind(pattern: Pattern, faces: &[i64], seen: Seen) -> Option<Seen> {
    Some(Seen { a: pattern.1(faces)?, n: faces.len() as i64, sum: faces.iter().sum(), ..seen })
}

impl Trigger {
    /// What the trigger sees if it fits, given the faces of the moment.
    pub fn fit(&self, faces: &[i64], seen: Seen) -> Option<Seen> {
        let (n, sum) = (faces.len() as i64, faces.iter().sum());
        let seen = Seen { n, sum, count: tally(faces), ..seen };
        let holds = |seen: &Seen| self.when.is_none_or(|test| test.1(seen));
        let Some(pattern) = self.dice else { return Some(seen).filter(holds) };
        let fits = splits(faces).filter_map(|(some, _)| bind(pattern, &some, seen));
        fits.filter(holds).max_by_key(|fit| (fit.n, fit.sum, fit.a))
    }
}

/// A legal keep.
pub struct Taking {
    pub kept: Vec<Die>,
    pub rest: Vec<Die>,
    pub points: i64,
    pub must_throw: bool,
}

/// All that follows from a roll once the `throw` triggers are done.
pub struct Verdict {
    /// The wipe, bust or win that outranks the others.
    pub effect: Option<Effect>,
    pub keeps: Vec<Taking>,
}

impl Toy {
    /// Each roll of dice of these kinds, with its chance.
    pub fn rolls(&self, kinds: &[usize]) -> Vec<(Vec<Die>, f64)> {
        let sides = |&kind: &usize| {
            let weights = &self.kinds[kind].weights;
            let all = weights.iter().sum::<i64>() as f64;
            let side =
                move |(face, &weight)| (Die { face, kind, stays: false }, weight as f64 / all);
            (1..).zip(weights).map(side).collect_vec()
        };
        let mut rolls = std::collections::BTreeMap::new();
        for sides in kinds.iter().map(sides).multi_cartesian_product() {
            let roll = sides.iter().map(|(die, _)| *die).sorted().collect_vec();
            *rolls.entry(roll).or_default() += sides.iter().map(|side| side.1).product::<f64>();
        }
        rolls.into_iter().collect()
    }

    /// What a combination pays for exactly these faces. A bust or a wipe pays 0.
    fn pays(&self, combo: &Combo, faces: &[i64], seen: Seen) -> Option<i64> {
        let seen = bind(combo.dice, faces, Seen { count: tally(faces), ..seen })?;
        if combo.when.is_some_and(|test| !test.1(&seen)) {
            return None;
        }
        let Some(score) = combo.score else { return Some(0) };
        Some(score.1(&seen)).filter(|points| self.picks_one || *points > 0)
    }

    fn shows(&self, effect: Effect, faces: &[i64], seen: Seen) -> bool {
        let mut combos = self.combos.iter().filter(|combo| combo.effect == Some(effect));
        combos.any(|combo| splits(faces).any(|(some, _)| self.pays(combo, &some, seen).is_some()))
    }

    /// The most that these faces score with none unused.
    fn points(&self, faces: &[i64], seen: Seen) -> Option<i64> {
        let as_one = |faces: &[i64]| {
            let scoring = self.combos.iter().filter(|combo| combo.score.is_some());
            scoring.filter_map(|combo| self.pays(combo, faces, seen)).max()
        };
        let as_several = splits(faces)
            .filter(|(first, rest)| !self.picks_one && !first.is_empty() && !rest.is_empty())
            .filter_map(|(first, rest)| Some(as_one(&first)? + self.points(&rest, seen)?));
        as_several.chain(as_one(faces)).max()
    }

    pub fn judge(&self, roll: &[Die], seen: Seen) -> Verdict {
        let taking = |(kept, rest): (Vec<Die>, Vec<Die>)| {
            let points = self.points(&faces(&kept), seen)?;
            let must_throw = self.shows(Effect::Throw, &faces(&kept), seen);
            Some(Taking { kept, rest, points, must_throw })
        };
        let mut keeps = splits(roll).unique().filter_map(taking).collect_vec();
        match self.keep {
            Keep::Any => {}
            Keep::All => {
                keeps = keeps.into_iter().max_set_by_key(|keep| (keep.points, keep.kept.len()));
            }
            Keep::Face => keeps
                .retain(|keep| keep.rest.iter().all(|die| !faces(&keep.kept).contains(&die.face))),
        }
        if keeps.is_empty() && self.may_keep_nothing {
            keeps.push(Taking { kept: vec![], rest: roll.to_vec(), points: 0, must_throw: false });
        }
        let mut ranked = [Effect::Wipe, Effect::Bust, Effect::Win].into_iter();
        Verdict { effect: ranked.find(|effect| self.shows(*effect, &faces(roll), seen)), keeps }
    }
}
