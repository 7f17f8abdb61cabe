//! Faces and rolls.

use std::fmt;

use itertools::Itertools;

use crate::limits;

/// What one die shows: a number of pips, or the wild face, which sorts last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face(u8);

impl Face {
    /// The face that may stand in for any other.
    pub const WILD: Self = Self(u8::MAX);

    /// The face with these pips, if a die of so many sides has it.
    pub(crate) fn new(pips: impl TryInto<u8>, sides: usize) -> Option<Self> {
        let pips = pips.try_into().ok()?;
        (1..=sides).contains(&pips.into()).then_some(Self(pips))
    }

    /// The face at `index` of the list 1, 2, … `sides`, wild.
    pub(crate) fn at(index: usize, sides: usize) -> Self {
        Self::new(index + 1, sides).unwrap_or(Self::WILD)
    }

    /// The inverse of [`Self::at`].
    pub(crate) fn index(self, sides: usize) -> usize {
        usize::from(self.0 - 1).min(sides)
    }

    /// The number on the face, or `None` if it is wild.
    pub fn pips(self) -> Option<u8> {
        (self != Self::WILD).then_some(self.0)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pips() {
            Some(pips) => pips.fmt(f),
            None => f.pad("w"),
        }
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

const CAPACITY: usize = limits::DICE.most as usize;

/// The faces that some dice show. [`Rules::roll`](crate::Rules::roll) makes one.
///
/// The faces are in ascending order, unless the rules have an ordered combination.
/// Rolls compare in table order: fewer dice first, then face by face.
///
/// ```
/// let roll = hotdice::Rules::preset("greed")?.roll("5 1 1")?;
/// assert_eq!(roll.to_string(), "1 1 5");
/// assert_eq!(roll.faces()[2].pips(), Some(5));
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll {
    len: u8,
    /// Zero past `len`, so that the derived comparisons hold.
    faces: [Face; CAPACITY],
}

impl Roll {
    pub(crate) const EMPTY: Self = Self { len: 0, faces: [Face(0); CAPACITY] };

    /// The faces showing.
    pub fn faces(&self) -> &[Face] {
        &self.faces[..self.len()]
    }

    /// The number of dice.
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether there are no dice.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn faces_mut(&mut self) -> &mut [Face] {
        &mut self.faces[..self.len.into()]
    }

    /// Adds a die. Callers have checked their size against [`limits::DICE`].
    pub(crate) fn push(&mut self, face: Face) {
        self.faces[self.len()] = face;
        self.len += 1;
    }

    pub(crate) fn of(faces: impl IntoIterator<Item = Face>) -> Self {
        let mut roll = Self::EMPTY;
        faces.into_iter().for_each(|face| roll.push(face));
        roll
    }

    pub(crate) fn sorted(mut self) -> Self {
        self.faces_mut().sort_unstable();
        self
    }

    pub(crate) fn count(&self, face: Face) -> usize {
        self.faces().iter().filter(|shown| **shown == face).count()
    }

    /// Each face of a sorted roll, with the number of dice that show it.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (Face, usize)> + '_ {
        self.faces().chunk_by(Face::eq).map(|alike| (alike[0], alike.len()))
    }

    /// What is left when `part` is taken away, if it is all there. Both are sorted.
    pub(crate) fn without(&self, part: &Self) -> Option<Self> {
        let mut rest = Self::EMPTY;
        let mut wanted = part.faces();
        for &face in self.faces() {
            match wanted {
                [next, others @ ..] if *next == face => wanted = others,
                [next, ..] if *next < face => return None,
                _ => rest.push(face),
            }
        }
        wanted.is_empty().then_some(rest)
    }
}

impl std::hash::Hash for Roll {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(&self.faces.map(|face| face.0)[..self.len()]);
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Tables write millions of rolls, so one-digit faces skip the formatting machinery.
        if self.faces().iter().any(|face| face.0 > 9) {
            return f.pad(&self.faces().iter().join(" "));
        }
        let mut text = [b' '; 2 * CAPACITY];
        for (place, face) in self.faces().iter().enumerate() {
            text[2 * place] = b'0' + face.0;
        }
        f.pad(String::from_utf8_lossy(&text[..2 * self.len()]).trim_end())
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// As it displays: `1 1 5`.
impl serde::Serialize for Roll {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
