//! The dice that a player owns: `[[die]]` entries, or a table with a row for each die.

use std::path::Path;

use derive_setters::Setters;
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::number::{is_number, parse_whole};
use super::table::{self, DataTable, Heading, Items, Layout, Reader, Role, Row, named};
use crate::context::Context;
use crate::dice::{Die, Face, Faces, parse_face, parse_weight};
use crate::error::{Error, Result};
use crate::message::{Message, message, option, option_with};
use crate::rules::{Inventory, Rules};
use crate::setters::name_setters;
use crate::words::{counted, printable};
use crate::{limits, text};

const NAME: Role = Role { option: "name_column", is_needed: false, find: names };
const WEIGHT: Role = Role { option: "weight_column", is_needed: true, find: weights };
const COUNT: Role = Role { option: "count_column", is_needed: false, find: counts };
const WILD: Role = Role { option: "wild_column", is_needed: false, find: wilds };

const CHANCE: &str = "weights weight probabilities probability probs prob chances chance odds";

fn names(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let words = "die name dice diename dicename item kostka název würfel dé nom кость название";
    let columns =
        words.split(' ').flat_map(|word| headings.iter().positions(move |it| it.name == word));
    not_of_faces(columns.map(|it| vec![it]), headings, faces).take(1).collect()
}

/// A face may be called `joker` or `count`, and its column then holds a weight and nothing else.
fn not_of_faces(
    sets: impl IntoIterator<Item = Vec<usize>>,
    headings: &[Heading],
    faces: Faces,
) -> impl Iterator<Item = Vec<usize>> {
    let taken =
        if faces.are_numbered() { Vec::new() } else { listed_faces(headings, faces).concat() };
    sets.into_iter().filter(move |set| !taken.contains(&set[0]))
}

/// Any headings that mention each face; or one that lists all the weights.
fn weights(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let sets = match faces.are_numbered() {
        true => numbered_faces(headings, faces.sides),
        false => listed_faces(headings, faces),
    };
    if sets.is_empty() { named(headings, CHANCE, "side face die dice of") } else { sets }
}

/// Headings that differ only in the face that they mention, in the order of the rule file.
fn listed_faces(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let first = faces.at(0);
    let set = |beside: String| {
        let column = |face| {
            let mentions = |it: &Heading| it.beside(face, faces).as_ref() == Some(&beside);
            headings.iter().position(mentions)
        };
        faces.as_listed().map(column).collect::<Option<Vec<_>>>()
    };
    headings.iter().filter_map(|it| it.beside(first, faces)).unique().filter_map(set).collect()
}

/// A column numbered 0 is a joker's.
fn numbered_faces(headings: &[Heading], sides: usize) -> Vec<Vec<usize>> {
    let mut all = table::numbered(headings);
    all.retain(|(_, letters, _)| !["die", "dice"].contains(letters));
    let mut by_letters = all.iter().into_group_map_by(|it| it.1);
    let alike = all.iter().filter_map(|first| by_letters.remove(first.1));
    let is_whole = |faces: Vec<usize>| faces == (0..=sides).collect_vec()[faces[0].min(1)..];
    let sets = alike.chain([all.iter().collect()]).filter(|set| !set.is_empty()).unique();
    let sets = sets.filter(|set| is_whole(set.iter().map(|it| it.0).collect()));
    sets.map(|set| set.iter().map(|it| it.2).collect()).collect()
}

fn counts(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let words = "count quantity qty owned amount copies anzahl počet quantité количество";
    not_of_faces(named(headings, words, "number num of dice die"), headings, faces).collect()
}

fn wilds(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let wilds = named(headings, "wild wildcard joker", &format!("face side of w p {CHANCE}"));
    not_of_faces(wilds, headings, faces).collect()
}

/// A die, and how many there are of it.
type Owned = (Die, usize);

/// Settles what a table of dice leaves open. A column goes by its heading, or by its place from 1.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct InventoryLayout {
    #[setters(skip)]
    name_column: Option<String>,
    #[setters(skip)]
    weight_column: Vec<String>,
    #[setters(skip)]
    count_column: Option<String>,
    #[setters(skip)]
    wild_column: Option<String>,
    /// What parts the columns.
    delimiter: Option<u8>,
}

name_setters!(InventoryLayout {
    /// The column of the names.
    name_column,
    /// The column of the number owned, or `none` for one of each.
    count_column,
    /// The column of the joker's face or weight, or `none`.
    wild_column,
});

impl InventoryLayout {
    /// The column that lists the weights or, with a column for each face, several or a range.
    pub fn weight_column(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { weight_column: columns.into_iter().map(Into::into).collect(), ..self }
    }
}

impl Inventory {
    /// Reads `[[die]]` entries, or a table with a row for each die, for these rules' dice.
    ///
    /// What it passes over in a table goes to the context as notes.
    pub fn read(
        path: impl AsRef<Path>,
        rules: &Rules,
        layout: &InventoryLayout,
        context: &Context,
    ) -> Result<Self> {
        let bytes = text::read(path.as_ref(), limits::INVENTORY_BYTES)?;
        let name = path.as_ref().display().to_string();
        let has_entries = |text: &str| text.lines().any(|it| it.trim().starts_with("[[die"));
        let is_toml = |text: &str| name.to_lowercase().ends_with(".toml") || has_entries(text);
        let (inventory, notes) = match text::decode(&bytes, table::REGION) {
            Ok((text, _)) if is_toml(&text) => (Self::parse(&name, &text, rules)?, Vec::new()),
            _ => {
                let read = read_tables(&bytes, layout.clone(), rules.hand.faces, context);
                let (dice, notes) = read.map_err(|error| error.at(&name))?;
                (Self::new(&name, dice, rules)?, notes)
            }
        };
        if inventory.count() == 0 {
            let none = Error::input("it lists no dice, or none with a count above 0");
            return Err(none.at(&name).help(name_the_columns()));
        }
        notes.into_iter().for_each(|note| context.note(note));
        Ok(inventory)
    }
}

fn name_the_columns() -> Message {
    let columns =
        message![option(NAME.option), ", ", option(WEIGHT.option), " and ", option(COUNT.option)];
    message!["name the columns, as in die,w1,w2,…,count; or give ", columns, ", by name or from 1"]
}

fn read_tables(
    bytes: &[u8],
    layout: InventoryLayout,
    faces: Faces,
    context: &Context,
) -> Result<(Vec<Owned>, Vec<String>)> {
    let columns = vec![
        (&NAME, Vec::from_iter(layout.name_column)),
        (&WEIGHT, layout.weight_column),
        (&COUNT, Vec::from_iter(layout.count_column)),
        (&WILD, Vec::from_iter(layout.wild_column)),
    ];
    let layout = &Layout { delimiter: layout.delimiter, columns };
    let is_figure = &|cell: &str| is_number(cell) || weight(cell).is_ok();
    let (rows, notes) =
        Reader { layout, faces, context, is_figure }.read(bytes, |it| dice(it, faces))?;
    let names = rows.iter().map(|(_, ((die, _), table))| (&die.name, table)).unique();
    if let Some((twice, _)) = names.duplicates_by(|it| it.0).next() {
        let error = Error::input(format!("two of its tables list `{twice}`"));
        return Err(error.help(message!["keep one, or pick it with ", option(WEIGHT.option)]));
    }
    Ok((rows.into_iter().map(|(_, (owned, _))| owned).collect(), notes))
}

/// Each die, with the place of its table.
fn dice(table: &mut DataTable, all: Faces) -> Result<Items<(Owned, usize)>> {
    let chances = |row: &Row, it: &[usize]| Die::new(String::new(), faces(row, it, all)?);
    let mut weights = table.columns(&WEIGHT, chances)?;
    let mut count = table.columns(&COUNT, |row, it| copies(row.cell(it[0])))?.pop();
    let mut wild = table.columns(&WILD, |row, it| Ok(row.cell(it[0]).to_string()))?.pop();
    let name = table.columns(&NAME, |_, _| Ok(()))?.pop();
    if weights.is_empty() {
        let (columns, last) = by_place(table, all)?;
        (weights, count) = (columns, count.or(last));
    }
    let has_letters = |it| table.rows.iter().any(|row| row.cell(it).contains(char::is_alphabetic));
    let mut unused = (0..table.width()).filter(|it| !table.used.contains(it));
    let name = name.or(unused.find(|it| has_letters(*it) || *it == 0 && table.rows[0].has(0)));
    table.used.extend(name);
    let joker =
        wild.take_if(|it| weights.len() == all.sides && holds_weights(table, *it, &weights, all));
    weights.splice(..0, joker);
    if let Some(row) = table.rows.iter().find(|row| count.is_some_and(|it| !row.has(it))) {
        table.notes.push(format!("read an empty count as 1, from row {}", row.number));
    }
    name.inspect(|name| drop_unnamed(table, *name, &weights));
    table.read_rows(|row| {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let wilds = wild_faces(cell(wild), all)?;
        let shown = |face| if wilds.contains(&face) { Face::WILD } else { face };
        let faces = faces(row, &weights, all)?.into_iter().map(|it| (shown(it.0), it.1));
        let name = Some(printable(cell(name))).filter(|name| !name.is_empty());
        let name = name.unwrap_or(format!("die in row {}", row.number));
        Ok(((Die::new(name, faces)?, copies(cell(count))?), table.place))
    })
}

/// Passes over a row with no name that numbers the faces, or that sums up the other rows.
fn drop_unnamed(table: &mut DataTable, name: usize, weights: &[usize]) {
    let all = table.rows.iter().map(|row| values(row, weights)).collect_vec();
    let half = |face| all.iter().filter_map(|it| it.get(face)).sum::<f64>() / 2.0;
    let is_sum = |it: &[f64]| it.iter().enumerate().all(|(face, it)| is_near(*it, half(face)));
    let is_no_die = |it: &[f64]| counts_up(it) || all.len() > 2 && it.len() > 1 && is_sum(it);
    for row in table.rows.extract_if(.., |row| !row.has(name) && is_no_die(&values(row, weights))) {
        table.notes.push(format!("passed over row {}, a header or a total", row.number));
    }
}

/// With no header, a row is a name, the weights and perhaps a count. Gives the last two's columns.
fn by_place(table: &mut DataTable, all: Faces) -> Result<(Vec<usize>, Option<usize>)> {
    let (first, width, sides) = (table.rows[0], table.width(), all.sides);
    let name = usize::from(table.delimiter == b'|' && table.rows.iter().all(|row| !row.has(0)));
    let extra = name + 1 + if width == name + 2 { 1 } else { sides };
    let (weights, label) = ((name + 1..extra).collect_vec(), first.cell(name));
    if counts_up(&values(first, &weights)) && !label.is_empty() {
        table.title = names(&[Heading::new(label)], all).first().and(Some(first)).or(table.title);
        let note = format!("read `{label}` as a die; if it is a heading, see ");
        table.notes.push(table.spell(message![note, option(NAME.option)]));
    }
    let wanted = match all.are_numbered() {
        true => format!("the weights w1 to w{sides}"),
        false => format!("the weights of {all}"),
    };
    if let Some((_, error)) = table.under_title(&wanted) {
        return Err(error.help(name_the_columns()));
    }
    let is_unclear = |row: &&&Row| weight(row.cell(name)).is_ok() || row.len() > extra + 1;
    if let Some(row) = table.rows.iter().find(is_unclear) {
        let error = Error::input("with no header, it is unclear which cell is a name or a weight");
        return Err(table::in_row(row.number)(error.help(name_the_columns())));
    }
    let count = (table.given(&COUNT).is_empty() && width > extra).then_some(extra);
    if count.is_some() {
        // For one copy, or for a fair die, a total and a count come to the same.
        let split = |row: &&Row| Some((values(row, &weights), values(row, &[extra]).pop()?));
        let rows = table.rows.iter().filter_map(split);
        let rows = rows.filter(|(weights, last)| *last != 1.0 && !weights.iter().all_equal());
        let (totals, place) = (rows.counts_by(|it| is_near(it.0.iter().sum(), it.1)), extra + 1);
        if totals.get(&true) > totals.get(&false) {
            let error = Error::input(format!("column {place} could be a count, or a total weight"));
            let (count, none) =
                (option_with(COUNT.option, place), option_with(COUNT.option, "none"));
            return Err(error.help(message!["give ", count, " or ", none]));
        }
        table.notes.push(format!("read column {place} as the count"));
    }
    table.used.extend(weights.iter().chain(&count));
    Ok((weights, count))
}

fn values(row: &Row, columns: &[usize]) -> Vec<f64> {
    columns.iter().filter_map(|column| weight(row.cell(*column)).ok()?.to_f64()).collect()
}

fn counts_up(values: &[f64]) -> bool {
    values.len() > 1 && values[0] <= 1.0 && values.is_sorted_by(|a, b| a + 1.0 == *b)
}

/// A total is often of figures that were rounded.
fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 0.005 * b
}

/// Whether a joker's column holds its weight, and not the face that shows it: it is headed as a
/// chance, or has a fraction, or would name a face that never shows.
fn holds_weights(table: &DataTable, wild: usize, weights: &[usize], all: Faces) -> bool {
    let place = |value: f64| all.as_listed().position(|it| all.value(it) == Some(value as i64));
    let is_weight = |row: &&Row| match (&values(row, &[wild])[..], row.cell(wild).contains('%')) {
        (&[value], is_share) if is_share || value.fract() > 0.0 => true,
        (&[face], _) => place(face).is_some_and(|it| values(row, weights).get(it) == Some(&0.0)),
        _ => false,
    };
    let heading = table.headings.get(wild).map_or("", |heading| &heading.name);
    CHANCE.split(' ').any(|word| heading.contains(word)) || table.rows.iter().any(is_weight)
}

fn wild_faces(cell: &str, all: Faces) -> Result<Vec<Face>> {
    let is_none = ["-", "no", "none", "false", "0"].iter().any(|it| it.eq_ignore_ascii_case(cell));
    if is_none && parse_face(cell, all).is_ok() {
        let error = Error::input(format!("`{cell}` could be that face, or stand for no joker"));
        return Err(
            error.help("leave the cell empty for none, or list the dice as [[die]] entries")
        );
    }
    let advice = "this column gives the face that shows a joker; for its weight, head it 0";
    let face = |word| parse_face(word, all).map_err(|error| error.help(advice));
    list(cell).filter(|_| !is_none).map(face).collect()
}

/// From a column for each face, after a joker's if there is one more; or from one that lists them.
fn faces(row: &Row, columns: &[usize], all: Faces) -> Result<Vec<(Face, BigRational)>> {
    let sides = all.sides;
    let (joker, columns) = columns.split_at(usize::from(columns.len() == sides + 1));
    let cells = match columns {
        [column] => list(row.cell(*column)).collect_vec(),
        _ => columns.iter().map(|it| row.cell(*it)).filter(|it| !it.is_empty()).collect(),
    };
    if cells.len() != sides || ![1, sides].contains(&columns.len()) {
        let (given, faces) = (counted(cells.len(), "weight"), counted(sides, "face"));
        let advice = message![
            "write 0 for a face that never shows; ",
            option(WEIGHT.option),
            " picks other columns"
        ];
        return Err(Error::input(format!("it has {given} for {faces}")).help(advice));
    }
    let joker = joker.iter().map(|it| (Face::WILD, row.cell(*it))).filter(|it| !"-".contains(it.1));
    let faces = all.as_listed().zip(cells).chain(joker);
    faces.map(|(face, cell)| Ok((face, weight(cell)?))).collect()
}

fn copies(cell: &str) -> Result<usize> {
    let count = if cell.is_empty() { 1 } else { parse_whole(cell, None)? };
    usize::try_from(count).map_err(|_| Error::input("a count cannot be negative"))
}

fn list(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c)).filter(|word| !word.is_empty())
}

/// Also reads `28,6`, `28.6 %` and `1/6`.
fn weight(cell: &str) -> Result<BigRational> {
    let number = cell.trim_start_matches(['\'', '+']).trim_end_matches('%').trim();
    let (over, under) = number.split_once('/').unwrap_or((number, "1"));
    if over.split_once(',').is_some_and(|(whole, decimals)| decimals.len() == 3 && whole != "0") {
        let error = Error::input(format!("`{cell}` is ambiguous"));
        return Err(error.help("write it with a decimal point, or with no mark"));
    }
    match parse_weight(under).ok().filter(|under| !under.is_zero()) {
        Some(under) => Ok(parse_weight(&over.replacen(',', ".", 1))? / under),
        None => parse_weight(number),
    }
}
