//! The parts of one roll, packed so that a move is fitted and taken in one subtraction.

use itertools::Itertools;

use crate::dice::Roll;
use crate::rules::{Move, Rules};

/// The moves that fit some dice of a throw of `thrown`. None does if a combination busts them.
pub(super) fn fitting<'a>(
    rules: &'a Rules,
    dice: &'a Roll,
    thrown: usize,
) -> impl Iterator<Item = usize> + 'a {
    let sorted = dice.sorted();
    let fits = move |fit: &Move| fit.counts_in(thrown) && fit.leaves(dice, &sorted).is_some();
    let is_bust = rules.moves.busting.iter().any(fits);
    rules.moves.scoring.iter().positions(move |fit| !is_bust && fits(fit))
}

/// A count for each face of the roll, lowest face in the lowest bits. Above each count is a spare
/// bit, so that there are at most two bits for each die. No dice is 0.
pub(super) type RollPart = u128;

pub(super) struct Parts {
    pub whole: RollPart,
    spare_bits: RollPart,
    /// For each bit of a count, the place of its face in `faces`.
    face_of_bit: Vec<usize>,
    faces: Vec<FaceDice>,
}

/// The dice of the roll that show one face.
pub(super) struct FaceDice {
    pub one: RollPart,
    /// The bits of their count.
    pub all: RollPart,
    /// The moves that fit the roll and have no lower face, each with the dice that it takes.
    pub moves: Vec<(usize, RollPart)>,
}

impl Parts {
    /// `roll` is sorted.
    pub fn new(rules: &Rules, roll: &Roll) -> Self {
        let all = rules.hand.faces;
        let mut parts =
            Self { whole: 0, spare_bits: 0, face_of_bit: Vec::new(), faces: Vec::new() };
        let mut ones = vec![0; all.sides + 1];
        for (face, count) in roll.groups() {
            let (one, width) = (1 << parts.face_of_bit.len(), count.ilog2() as usize + 1);
            ones[all.index(face)] = one;
            parts.whole += one * count as RollPart;
            parts.spare_bits += one << width;
            parts.face_of_bit.extend(std::iter::repeat_n(parts.faces.len(), width + 1));
            parts.faces.push(FaceDice { one, all: (one << width) - one, moves: Vec::new() });
        }
        for id in fitting(rules, roll, roll.len()) {
            let faces = rules.moves.scoring[id].dice.faces();
            let taken: RollPart = faces.iter().map(|face| ones[all.index(*face)]).sum();
            parts.faces[parts.face_of_bit[taken.trailing_zeros() as usize]].moves.push((id, taken));
        }
        parts
    }

    /// The lowest face of a part that has dice.
    pub fn lowest(&self, part: RollPart) -> &FaceDice {
        &self.faces[self.face_of_bit[part.trailing_zeros() as usize]]
    }

    /// What is left when `taken` is taken away, if it is all there.
    pub fn without(&self, part: RollPart, taken: RollPart) -> Option<RollPart> {
        // A count that falls short borrows its spare bit.
        let rest = (part | self.spare_bits) - taken;
        (rest & self.spare_bits == self.spare_bits).then_some(rest ^ self.spare_bits)
    }
}
