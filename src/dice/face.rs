//! The faces of a game's dice, and what they are called.

use std::fmt;

use internment::Intern;
use itertools::Itertools;

use crate::base::words::{listed, shortened};

/// What one die shows: one of the rules' faces, or the wild face, which sorts last.
///
/// It knows only its rank among the faces. Where the rules list their `faces`, ask the
/// [`Roll`](crate::Roll) for its [`names`](crate::Roll::names) or [`values`](crate::Roll::values).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face(pub(super) u8);

impl Face {
    /// The face that may stand in for any other.
    pub const WILD: Self = Self(u8::MAX);

    /// The face's rank from 1, or `None` if it is wild. On a die with `sides`, that is its pips.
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

/// A face as files write it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Label {
    Number(i64),
    Name(String),
    Wild,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => f.pad(name),
            Self::Wild => Face::WILD.fmt(f),
        }
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ListedFace {
    value: i64,
    /// In the rule file's list.
    place: usize,
    label: Label,
}

/// What the faces are called, if not 1, 2, 3 and so on. Lists are interned, and so never freed,
/// because every roll points to one and must stay `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Labels(Option<Intern<Vec<ListedFace>>>);

impl Labels {
    pub const PIPS: Self = Self(None);

    fn get(self, face: Face) -> Option<&'static ListedFace> {
        self.0?.as_ref().get(usize::from(face.0) - 1)
    }

    pub fn value(self, face: Face) -> Option<i64> {
        self.get(face).map(|listed| listed.value).or(face.pips().map(i64::from))
    }

    pub fn label(self, face: Face) -> Label {
        let by_pips = || face.pips().map_or(Label::Wild, |pips| Label::Number(pips.into()));
        self.get(face).map_or_else(by_pips, |listed| listed.label.clone())
    }
}

/// The faces that the dice of a game have, but for the wild one, in ascending order of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Faces {
    pub sides: usize,
    pub(super) labels: Labels,
}

impl Faces {
    /// 1 to `sides`, which is within the limit on sides.
    pub fn numbered(sides: usize) -> Self {
        Self { sides, labels: Labels::PIPS }
    }

    /// A rule file's list, in which no two faces have the same [`Self::value_in_list`].
    pub fn of_list(labels: &[Label]) -> Self {
        let sides = labels.len();
        if labels.iter().zip(1..).all(|(label, pips)| *label == Label::Number(pips)) {
            return Self::numbered(sides);
        }
        let face = |(place, label): (usize, &Label)| ListedFace {
            value: Self::value_in_list(place, label),
            place,
            label: label.clone(),
        };
        let list = labels.iter().enumerate().map(face).sorted().collect();
        Self { sides, labels: Labels(Some(Intern::new(list))) }
    }

    /// A name stands for its place, counted from 1.
    pub fn value_in_list(place: usize, label: &Label) -> i64 {
        if let Label::Number(number) = label { *number } else { place as i64 + 1 }
    }

    /// Whether they are 1 to `sides`.
    pub fn are_numbered(self) -> bool {
        self.labels == Labels::PIPS
    }

    /// The face at `index` of these faces and then the wild one.
    #[inline]
    pub fn at(self, index: usize) -> Face {
        if index < self.sides { Face(index as u8 + 1) } else { Face::WILD }
    }

    /// The inverse of [`Self::at`].
    #[inline]
    pub fn index(self, face: Face) -> usize {
        usize::from(face.0 - 1).min(self.sides)
    }

    pub fn all(self) -> impl DoubleEndedIterator<Item = Face> + Clone {
        (0..self.sides).map(move |index| self.at(index))
    }

    /// In the order of the rule file, which is that of a list of weights.
    pub fn as_listed(self) -> impl Iterator<Item = Face> + Clone {
        self.all().sorted_by_key(|face| self.labels.get(*face).map(|listed| listed.place))
    }

    /// The number that a face stands for in an expression. A wild has none.
    pub fn value(self, face: Face) -> Option<i64> {
        self.labels.value(face)
    }

    pub fn with_value(self, value: i64) -> Option<Face> {
        let index = match self.labels.0 {
            Some(list) => list.binary_search_by_key(&value, |listed| listed.value).ok()?,
            None => usize::try_from(value).ok()?.checked_sub(1)?,
        };
        (index < self.sides).then(|| self.at(index))
    }

    pub fn label(self, face: Face) -> Label {
        self.labels.label(face)
    }

    /// A name may be in any letter case, and a named face also answers to its value.
    pub fn find(self, label: &Label) -> Option<Face> {
        match label {
            Label::Number(value) => self.with_value(*value),
            Label::Name(typed) => {
                let typed = typed.to_lowercase();
                self.with_value(self.names().find(|(name, _)| name.to_lowercase() == typed)?.1)
            }
            Label::Wild => Some(Face::WILD),
        }
    }

    /// Each name, with its value.
    pub fn names(self) -> impl Iterator<Item = (&'static str, i64)> {
        self.labels.0.into_iter().flat_map(|list| list.as_ref()).filter_map(|listed| match &listed
            .label
        {
            Label::Name(name) => Some((name.as_str(), listed.value)),
            _ => None,
        })
    }

    /// Whether every face is written as one digit, so that dice may be typed with no spaces.
    pub fn are_digits(self) -> bool {
        match self.labels.0 {
            Some(list) => list.iter().all(|listed| matches!(listed.label, Label::Number(0..=9))),
            None => self.sides <= 9,
        }
    }
}

/// "1 to 6", or "coin, pearl and map".
impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.are_numbered() {
            write!(f, "1 to {}", self.sides)
        } else {
            f.pad(&shortened(&listed(self.as_listed().map(|face| self.label(face))), 200))
        }
    }
}
