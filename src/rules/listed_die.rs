//! Dice as a file lists them.

use std::fmt::Display;

use itertools::Itertools;
use num_rational::BigRational;

use super::fields::Field;
use super::names::read_label;
use super::shape::{self, Declared, Shape, optional};
use super::source::{ByteRange, Checked, Fault, Located};
use crate::base::words::{counted, unknown};
use crate::dice::{Die, Face, Faces, Label, parse_weight};

pub(super) const DIE_KEYS: [Declared; 4] = [
    optional(
        "name",
        Shape::Text,
        "What output calls it. The default is `die 1`, `die 2` and so on.",
    ),
    optional(
        "faces",
        Shape::List(&Shape::FACE),
        "Any faces of the rules, or \"wild\". The default is each face of the rules.",
    ),
    optional(
        "weights",
        Shape::List(&Shape::Number),
        "The relative chance of each face. By default all are equal.",
    ),
    optional("count", Shape::Whole, "How many copies of this die there are. The default is 1."),
];

/// A `[[die]]`. Its faces wait for the number of sides, which a setting may change.
#[derive(Clone, Debug)]
pub(crate) struct ListedDie {
    pub name: Located<String>,
    faces: Option<Vec<Located<Label>>>,
    weights: Option<Located<Vec<BigRational>>>,
    pub count: usize,
}

pub(crate) fn read_dice(field: Field) -> Checked<Vec<ListedDie>> {
    field.tables()?.into_iter().enumerate().map(ListedDie::read).collect()
}

impl ListedDie {
    /// `faces` are those that the die was read for.
    pub fn of(die: &Die, faces: Faces) -> Self {
        let faces = die.weights().iter().map(|(face, _)| Located::nowhere(faces.label(*face)));
        let weights =
            die.weights().iter().map(|(_, weight)| BigRational::from_integer((*weight).into()));
        Self {
            name: Located::nowhere(die.name.clone()),
            faces: Some(faces.collect()),
            weights: Some(Located::nowhere(weights.collect())),
            count: 1,
        }
    }

    fn read((place, field): (usize, Field)) -> Checked<Self> {
        let [name, faces, weights, count] = field.keys(const { shape::names(&DIE_KEYS) })?;
        let weight = |item: Field| parse_weight(&item.digits()?).map_err(Fault::at(&item.span()));
        let read_weights =
            |list: Field| Ok(list.located(list.list()?.into_iter().map(weight).try_collect()?));
        let read_count = |item: Field| {
            let count = usize::try_from(item.whole()?).ok().filter(|count| *count > 0);
            count.ok_or_else(|| item.must_be("at least 1"))
        };
        let name = name.optional(Field::label)?.unwrap_or(format!("die {}", place + 1));
        Ok(Self {
            name: field.located(name),
            faces: faces.optional(|faces| faces.list()?.into_iter().map(read_label).collect())?,
            weights: weights.optional(read_weights)?,
            count: count.optional(read_count)?.unwrap_or(1),
        })
    }

    pub fn check(&self, all: Faces) -> Checked<Die> {
        let faces: Vec<Face> = match &self.faces {
            Some(faces) => faces.iter().map(|face| find_face(face, all)).try_collect()?,
            None => all.as_listed().collect(),
        };
        let equal = vec![BigRational::from_integer(1.into()); faces.len()];
        let equal = Located { value: equal, span: self.name.span.clone() };
        let weights = self.weights.as_ref().unwrap_or(&equal);
        if weights.value.len() != faces.len() {
            let (given, needed) =
                (counted(weights.value.len(), "weight"), counted(faces.len(), "face"));
            return Err(Fault::new(format!("{given} for {needed}"), &weights.span));
        }
        Die::new(self.name.value.clone(), faces.into_iter().zip(weights.value.iter().cloned()))
            .map_err(Fault::at(&weights.span))
    }
}

pub(super) fn find_face(Located { value, span }: &Located<Label>, faces: Faces) -> Checked<Face> {
    faces.find(value).ok_or_else(|| match value {
        Label::Name(name) if faces.names().next().is_some() => {
            let names = faces.names().map(|(name, _)| name);
            Fault::new(unknown("face", name, names.chain(["wild"])), span)
        }
        number => no_such_face(number, faces, span),
    })
}

pub(super) fn no_such_face(face: impl Display, faces: Faces, span: &ByteRange) -> Fault {
    Fault::new(format!("the dice have no face {face}: they show {faces}"), span)
}
