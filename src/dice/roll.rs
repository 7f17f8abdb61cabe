//! Rolls.

use std::fmt;

use itertools::Itertools;

use super::face::{Face, Faces, Label, Labels};
use crate::base::limits;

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
    labels: Labels,
}

impl Roll {
    /// To add dice, start from [`Self::of`], which knows what their faces are called.
    pub(crate) const EMPTY: Self =
        Self { len: 0, faces: [Face(0); CAPACITY], labels: Labels::PIPS };

    /// The faces showing.
    pub fn faces(&self) -> &[Face] {
        &self.faces[..self.len()]
    }

    /// Each face as the rule file writes it: `5`, `-1` or `shark`. A wild is `w`.
    pub fn names(&self) -> Vec<String> {
        self.labels().map(|label| label.to_string()).collect()
    }

    /// The number that each face stands for, or `None` for a wild. That of a named face is its
    /// place in the rule file's list, from 1.
    ///
    /// ```
    /// let roll = hotdice::Rules::preset("wreck-divers")?.roll("Shark coin")?;
    /// assert_eq!(roll.names(), ["coin", "shark"]);
    /// assert_eq!(roll.values(), [Some(1), Some(4)]);
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    pub fn values(&self) -> Vec<Option<i64>> {
        self.faces().iter().map(|face| self.labels.value(*face)).collect()
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = Label> {
        self.faces().iter().map(|face| self.labels.label(*face))
    }

    /// The same dice among other faces, or else the first die that is none of those.
    pub(crate) fn among(&self, faces: Faces) -> Result<Self, Label> {
        let highest = self.faces().iter().filter_map(|face| face.pips()).max().unwrap_or(0);
        if self.labels == faces.labels && usize::from(highest) <= faces.sides {
            return Ok(*self);
        }
        let same =
            |label| faces.find(&label).filter(|face| faces.label(*face) == label).ok_or(label);
        self.labels().map(same).process_results(|dice| Self::of(faces, dice))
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

    pub(crate) fn truncate(&mut self, len: usize) {
        while self.len() > len {
            self.len -= 1;
            self.faces[self.len()] = Face(0);
        }
    }

    pub(crate) fn of(faces: Faces, dice: impl IntoIterator<Item = Face>) -> Self {
        let mut roll = Self { labels: faces.labels, ..Self::EMPTY };
        dice.into_iter().for_each(|face| roll.push(face));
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
        let mut rest = Self { labels: self.labels, ..Self::EMPTY };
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
        if self.labels != Labels::PIPS || self.faces().iter().any(|face| face.0 > 9) {
            return f.pad(&self.labels().join(" "));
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

crate::base::schema_as!(Roll, String);
