//! The weights and the faces in one row of a table of dice.

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::roles::WEIGHT;
use crate::base::words::counted;
use crate::base::{Error, Result, message, option};
use crate::dice::{Die, Face, Faces, parse_face};
use crate::files::number::{DecimalMark, ambiguous};
use crate::files::table::Row;

/// Where a table has what each die shows, and how often.
#[derive(Clone)]
pub(super) struct Sides {
    pub all: Faces,
    /// A column for each face, after a joker's if there is one more; or one that lists them.
    pub weights: Vec<usize>,
    /// With none, a die has each face of the rules once.
    pub faces: Vec<usize>,
    pub wild: Option<usize>,
    pub decimal: Option<DecimalMark>,
}

impl Sides {
    pub fn die(&self, name: String, row: &Row) -> Result<Die> {
        let face = |word| parse_face(word, self.all);
        let listed: Vec<_> = words(row, &self.faces).into_iter().map(face).try_collect()?;
        let mut faces = if listed.len() > 1 { listed } else { self.all.as_listed().collect() };
        let (joker, columns) =
            self.weights.split_at(usize::from(self.weights.len() == faces.len() + 1));
        let mut cells = words(row, columns);
        // A list may end in a remark such as `wild: 3`.
        let is_remark = |word: &&str| ["wild", "joker"].contains(&&*word.to_lowercase());
        let remark = cells.split_off(cells.iter().position(is_remark).unwrap_or(cells.len()));
        if columns.is_empty() && !words(row, &self.faces).is_empty() {
            cells = vec!["1"; faces.len()];
        }
        if cells.len() != faces.len() || columns.len() > faces.len() || remark.len() == 1 {
            let (given, faces) = (counted(cells.len(), "weight"), counted(faces.len(), "face"));
            let advice = "write 0 for a face that never shows; ";
            let advice = message![advice, option(WEIGHT.option), " picks other columns"];
            return Err(Error::input(format!("it has {given} for {faces}")).help(advice));
        }
        for cell in joker.iter().map(|column| row.cell(*column)).filter(|cell| !"-".contains(cell))
        {
            cells.push(cell);
            faces.push(Face::WILD);
        }
        let wild = words(row, self.wild.as_slice());
        let wilds = self.wild_faces(wild.iter().chain(remark.iter().skip(1)))?;
        let shown =
            faces.into_iter().map(|face| if wilds.contains(&face) { Face::WILD } else { face });
        Die::new(name, shown.zip(self.weights(&cells)?))
    }

    fn wild_faces<'a>(&self, words: impl Iterator<Item = &'a &'a str>) -> Result<Vec<Face>> {
        let face = |word: &&str| {
            let is_none = ["-", "no", "none", "false", "0"].contains(&&*word.to_lowercase());
            match parse_face(word, self.all) {
                Ok(_) if is_none => {
                    let error =
                        Error::input(format!("`{word}` could be that face, or stand for no joker"));
                    Err(error
                        .help("leave the cell empty for none, or list the dice as [[die]] entries"))
                }
                Err(error) if !is_none => Err(error.help(
                    "this column gives the face that shows a joker; for its weight, head it 0",
                )),
                face => Ok(face.ok()),
            }
        };
        words.map(face).flatten_ok().collect()
    }

    /// `1.200`, and `10%` beside `0.1`, have two readings. One whose chances add up is meant.
    fn weights(&self, cells: &[&str]) -> Result<Vec<BigRational>> {
        let read = |mark| {
            cells.iter().map(|cell| weight(cell, self.decimal.unwrap_or(mark))).try_collect()
        };
        let [point, comma]: [Result<Vec<_>>; 2] = DecimalMark::BOTH.map(read);
        let (point, comma) = (point?, comma?);
        let in_step = |a: &[BigRational], b: &[BigRational]| {
            a.iter().zip(b).filter(|(_, b)| !b.is_zero()).map(|(a, b)| a / b).all_equal()
        };
        let Some(mut weights) = (in_step(&point, &comma).then(|| point.clone())).or_else(|| {
            [&point, &comma].into_iter().find(|reading| add_up(reading, 100.0)).cloned()
        }) else {
            return Err(ambiguous(
                cells[point.iter().zip(&comma).take_while(|(a, b)| a == b).count()],
            ));
        };
        let shares = cells.iter().zip(&weights).filter(|(_, weight)| !weight.is_zero());
        if !shares.map(|(cell, _)| cell.ends_with('%')).all_equal() && !add_up(&weights, 100.0) {
            let shares = cells.iter().zip(&mut weights).filter(|(cell, _)| cell.ends_with('%'));
            shares.for_each(|(_, weight)| *weight /= BigRational::from_integer(100.into()));
            if !add_up(&weights, 1.0) {
                let error = Error::input("only some of its weights are percentages");
                return Err(error.help("write them all alike"));
            }
        }
        Ok(weights)
    }
}

fn add_up(weights: &[BigRational], whole: f64) -> bool {
    weights
        .iter()
        .sum::<BigRational>()
        .to_f64()
        .is_some_and(|sum| (sum / whole - 1.0).abs() <= 0.005)
}

/// The cells of several columns, or the items that one column lists.
pub(super) fn words<'a>(row: &'a Row, columns: &[usize]) -> Vec<&'a str> {
    match columns {
        [column] => items(row.cell(*column)).collect(),
        _ => {
            columns.iter().map(|column| row.cell(*column)).filter(|cell| !cell.is_empty()).collect()
        }
    }
}

pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c.is_whitespace() || ",;:=[]()\"".contains(c))
        .filter(|word| !word.is_empty())
}

/// Reads `3`, `28.6 %` or `1/6`, with the other mark if it does not read with this one.
pub(super) fn weight(cell: &str, mark: DecimalMark) -> Result<BigRational> {
    let read = |text: &str| {
        let by_either = || DecimalMark::BOTH.iter().find_map(|mark| mark.read(text).ok());
        mark.read(text).or_else(|error| by_either().ok_or(error))
    };
    let number = cell.trim_start_matches(['\'', '+']).trim_end_matches('%').trim();
    match number.split_once('/').map(|(over, under)| (read(over), read(under))) {
        Some((Ok(over), Ok(under))) if !under.is_zero() => Ok(over / under),
        _ => read(number),
    }
}
