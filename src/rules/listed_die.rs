//! Dice as a file lists them.

use itertools::Itertools;
use num_rational::BigRational;

use super::fields::Field;
use super::source::{ByteRange, Checked, Fault, Located};
use crate::dice::{Die, Face, parse_weight};
use crate::words::{counted, unknown};

/// A `[[die]]`. Its faces wait for the number of sides, which a setting may change.
#[derive(Clone, Debug)]
pub(crate) struct ListedDie {
    pub name: Located<String>,
    /// Pips, or `None` for wild.
    faces: Option<Vec<Located<Option<i64>>>>,
    weights: Option<Located<Vec<BigRational>>>,
    pub count: usize,
}

pub(crate) fn read_dice(field: Field) -> Checked<Vec<ListedDie>> {
    field.tables()?.into_iter().enumerate().map(ListedDie::read).collect()
}

impl ListedDie {
    pub fn of(die: &Die) -> Self {
        let faces =
            die.weights().iter().map(|(face, _)| Located::nowhere(face.pips().map(i64::from)));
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
        let [name, faces, weights, count] = field.keys(["name", "faces", "weights", "count"])?;
        let face = |face: Field| match face.text() {
            Ok("wild") => Ok(face.located(None)),
            Ok(word) => Err(Fault::new(unknown("face", word, ["wild"]), &face.span())),
            Err(_) => Ok(face.located(Some(face.whole()?))),
        };
        let weight = |it: Field| parse_weight(&it.digits()?).map_err(Fault::at(&it.span()));
        let read_weights =
            |it: Field| Ok(it.located(it.list()?.into_iter().map(weight).try_collect()?));
        let read_count = |it: Field| {
            let count = usize::try_from(it.whole()?).ok().filter(|count| *count > 0);
            count.ok_or_else(|| it.must_be("at least 1"))
        };
        let name = name.optional(Field::label)?.unwrap_or(format!("die {}", place + 1));
        Ok(Self {
            name: field.located(name),
            faces: faces.optional(|faces| faces.list()?.into_iter().map(face).collect())?,
            weights: weights.optional(read_weights)?,
            count: count.optional(read_count)?.unwrap_or(1),
        })
    }

    pub fn check(&self, sides: usize) -> Checked<Die> {
        let check_face = |face: &Located<Option<i64>>| match face.value {
            None => Ok(Face::WILD),
            Some(pips) => {
                Face::new(pips, sides).ok_or_else(|| no_such_face(pips, sides, &face.span))
            }
        };
        let faces: Vec<Face> = match &self.faces {
            Some(faces) => faces.iter().map(check_face).try_collect()?,
            None => (0..sides).map(|index| Face::at(index, sides)).collect(),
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

pub(crate) fn no_such_face(pips: i64, sides: usize, span: &ByteRange) -> Fault {
    Fault::new(format!("the dice have no face {pips}: they show 1 to {sides}"), span)
}
