//! The parts of one roll, packed so that a move is fitted and taken in one subtraction.

use itertools::Itertools;

use crate::dice::Roll;
use crate::rules::Rules;

/// The moves that fit a roll.
pub(super) fn fitting<'a>(rules: &'a Rules, roll: &'a Roll) -> impl Iterator<Item = usize> + 'a {
    let sorted = roll.sorted();
    rules.moves.iter().positions(move |it| it.leaves(roll, &sorted).is_some())
}

/// A count for each face of the roll, lowest face in the lowest bits. Above each count is a spare
/// bit, so that there are at most two bits for each die. No dice is 0.
pub(super) type Part = u128;

pub(super) struct Parts {
    pub whole: Part,
    spare_bits: Part,
    /// For each bit of a count, the place of its face in `faces`.
    face_of_bit: Vec<usize>,
    faces: Vec<Alike>,
}

/// The dice of the roll that show one face.
pub(super) struct Alike {
    pub one: Part,
    /// The bits of their count.
    pub all: Part,
    /// The moves that fit the roll and have no lower face, each with the dice that it takes.
    pub moves: Vec<(usize, Part)>,
}

impl Parts {
    /// `roll` is sorted.
    pub fn new(rules: &Rules, roll: &Roll) -> Self {
        let sides = rules.hand.sides;
        let mut parts =
            Self { whole: 0, spare_bits: 0, face_of_bit: Vec::new(), faces: Vec::new() };
        let mut ones = vec![0; sides + 1];
        for (face, count) in roll.groups() {
            let (one, width) = (1 << parts.face_of_bit.len(), count.ilog2() as usize + 1);
            ones[face.index(sides)] = one;
            parts.whole += one * count as Part;
            parts.spare_bits += one << width;
            parts.face_of_bit.extend(std::iter::repeat_n(parts.faces.len(), width + 1));
            parts.faces.push(Alike { one, all: (one << width) - one, moves: Vec::new() });
        }
        for id in fitting(rules, roll) {
            let faces = rules.moves[id].dice.faces();
            let taken: Part = faces.iter().map(|face| ones[face.index(sides)]).sum();
            parts.faces[parts.face_of_bit[taken.trailing_zeros() as usize]].moves.push((id, taken));
        }
        parts
    }

    /// The lowest face of a part that has dice.
    pub fn lowest(&self, part: Part) -> &Alike {
        &self.faces[self.face_of_bit[part.trailing_zeros() as usize]]
    }

    /// What is left when `taken` is taken away, if it is all there.
    pub fn without(&self, part: Part, taken: Part) -> Option<Part> {
        // A count that falls short borrows its spare bit.
        let rest = (part | self.spare_bits) - taken;
        (rest & self.spare_bits == self.spare_bits).then_some(rest ^ self.spare_bits)
    }
}
