//! `[counters]`: whole numbers that triggers change, for a turn or for the game.

use std::ops::{Index, IndexMut};

use itertools::Itertools;

use super::expression::{Binding, Expression};
use super::fields::Field;
use super::names::check_spelling;
use super::parser::read_formula;
use super::shape::{self, Declared, Shape, optional, required};
use super::source::{ByteRange, Checked, Fault, Located};
use super::visible::{Names, Viewer, is_built_in};
use crate::base::limits;
use crate::base::words::unknown;
use crate::dice::Faces;

pub(super) const COUNTER_KEYS: [Declared; 3] = [
    required("most", Shape::FORMULA, "Its highest value: a number, or an expression of params."),
    optional(
        "start",
        Shape::Either(&[Shape::FORMULA, Shape::List(&Shape::FORMULA)]),
        "Its first value, which is 0 by default. One that lasts the game may have a list, by seat.",
    ),
    optional(
        "lasts",
        Shape::Words(&["turn", "game"]),
        "With \"turn\", the default, it starts afresh each turn. With \"game\", each player has one.",
    ),
];

/// A counter as the file has it.
#[derive(Clone, Debug)]
pub(crate) struct WrittenCounter {
    pub name: Located<String>,
    most: Expression,
    pub starts: Vec<Expression>,
    pub lasts_the_game: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    pub name: String,
    pub most: u16,
    /// By seat. The last stands for all later seats.
    pub starts: Vec<u16>,
    pub lasts_the_game: bool,
}

/// The value of each counter, by its place in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Counters([u16; limits::COUNTERS.most as usize]);

impl Index<usize> for Counters {
    type Output = u16;

    fn index(&self, counter: usize) -> &u16 {
        &self.0[counter]
    }
}

impl IndexMut<usize> for Counters {
    fn index_mut(&mut self, counter: usize) -> &mut u16 {
        &mut self.0[counter]
    }
}

impl FromIterator<u16> for Counters {
    fn from_iter<I: IntoIterator<Item = u16>>(values: I) -> Self {
        let mut counters = Self::default();
        counters.0.iter_mut().zip(values).for_each(|(counter, value)| *counter = value);
        counters
    }
}

impl Counters {
    /// As a seat starts the game.
    pub fn at_the_start(all: &[Counter], seat: usize) -> Self {
        all.iter().map(|counter| counter.starts[seat.min(counter.starts.len() - 1)]).collect()
    }

    /// As the same player starts the next turn.
    pub fn carried_over(self, all: &[Counter]) -> Self {
        let carried = |(counter, value): (&Counter, u16)| {
            if counter.lasts_the_game { value } else { counter.starts[0] }
        };
        all.iter().zip(self.0).map(carried).collect()
    }

    /// "saves = 1, heat = 2"
    pub fn spelled<'a>(
        self,
        all: &'a [Counter],
        which: impl IntoIterator<Item = &'a usize>,
    ) -> String {
        which.into_iter().map(|place| format!("{} = {}", all[*place].name, self[*place])).join(", ")
    }
}

pub(super) fn read_counters(
    field: Field,
    params: &[(String, i64)],
    faces: Option<Faces>,
) -> Checked<Vec<WrittenCounter>> {
    let names = Names { params, faces: None, counters: &[], viewer: Viewer::Constant };
    let read = |(span, counter): (ByteRange, Field)| {
        check_name(counter.name, &span, Names { faces, ..names })?;
        let [most, start, lasts] = counter
            .entries()
            .map_err(|_| counter.must_be("a table such as `{ most = 3 }`"))
            .and_then(|_| counter.keys(const { shape::names(&COUNTER_KEYS) }))?;
        let lasts_the_game = lasts.optional(read_lasts)?.unwrap_or(false);
        let starts = match start.get().map(|start| (start, start.list())) {
            None => vec![Expression::number(0, None)],
            Some((start, Err(_))) => vec![read_formula(start, &names)?],
            Some((start, Ok(_))) if !lasts_the_game => {
                let message = "a start for each seat needs `lasts = \"game\"`";
                return Err(Fault::new(message, &start.span()));
            }
            Some((start, Ok(list))) if list.is_empty() => {
                return Err(start.must_be("a number, or a list of one or more"));
            }
            Some((start, Ok(list))) => {
                limits::PLAYERS.check(list.len()).map_err(Fault::at(&start.span()))?;
                list.into_iter().map(|start| read_formula(start, &names)).try_collect()?
            }
        };
        let most = most.get().ok_or_else(|| counter.must_be("given its highest value, `most`"))?;
        let name = Located { value: counter.name.into(), span };
        Ok(WrittenCounter { name, most: read_formula(most, &names)?, starts, lasts_the_game })
    };
    let entries = field.entries()?;
    limits::COUNTERS.check(entries.len()).map_err(Fault::at(&field.span()))?;
    entries.into_iter().map(read).collect()
}

fn check_name(name: &str, span: &ByteRange, names: Names) -> Checked<()> {
    check_spelling("counter", name, span)?;
    let problem = if is_built_in(name) {
        "is a built-in"
    } else if name.starts_with("their_") {
        "starts with `their_`, which names another player's counter"
    } else if names.find(name).is_some() {
        "is a param or a face too"
    } else {
        return Ok(());
    };
    Err(Fault::new(format!("`{name}` {problem}; rename the counter"), span))
}

fn read_lasts(field: Field) -> Checked<bool> {
    match field.text()? {
        "turn" => Ok(false),
        "game" => Ok(true),
        other => Err(Fault::new(unknown("lasts", other, ["turn", "game"]), &field.span())),
    }
}

impl WrittenCounter {
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.starts.iter().chain([&self.most])
    }

    pub fn check(&self, params: &[i64]) -> Checked<Counter> {
        let (name, binding) = (&self.name.value, Binding { params, ..Binding::default() });
        let within = |formula: &Expression, key, most: u16| {
            let value = formula.evaluate(&binding)?;
            u16::try_from(value).ok().filter(|value| *value <= most).ok_or_else(|| {
                let message =
                    format!("the `{key}` of `{name}` must be from 0 to {most}, not {value}");
                Fault::new(message, &formula.span)
            })
        };
        let most = within(&self.most, "most", u16::MAX)?;
        let starts = self.starts.iter().map(|start| within(start, "start", most)).try_collect()?;
        Ok(Counter { name: name.clone(), most, starts, lasts_the_game: self.lasts_the_game })
    }
}
