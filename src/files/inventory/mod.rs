//! The dice that a player owns: `[[die]]` entries, or a table with a row for each die.

mod cells;
mod roles;

use std::path::Path;

use itertools::Itertools;

use super::number::{DecimalMark, is_near, is_number, parse_whole, value};
use super::table::{DataTable, Heading, Items, Layout, Reader, Row, in_row, layout};
use crate::base::words::printable;
use crate::base::{Context, Error, Message, Result, limits, message, option, option_with, text};
use crate::dice::{Die, Faces, parse_face};
use crate::rules::{Inventory, Rules};
use cells::{Sides, items, weight, words};
use roles::{CHANCE, COUNT, FACE, NAME, WEIGHT, WILD};

/// Headings over whole numbers that are no counts.
const NO_COUNT: &str =
    "id no nr index rank tier level price cost value total sum totalweight sides";

/// A die, and how many there are of it.
type Owned = (Die, usize);

layout! {
    /// Settles what a table of dice leaves open. A column goes by its heading, or its place from 1.
    InventoryLayout under "Where a table of dice is ambiguous"
    one {
        /// The column of the names, by its heading or its place from 1.
        name_column: "COLUMN",
        /// The column of the number owned, or `none` for one of each.
        count_column: "COLUMN",
        /// The column of the joker's face or weight, or `none`.
        wild_column: "COLUMN",
    }
    many {
        /// The column that lists the weights; for a column a face, give several or 2..7 (repeats).
        weight_column: "COLUMN",
        /// The column that lists each die's faces; for a column a side, give several or 2..7
        /// (repeats).
        face_column: "COLUMN",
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
        Self::from_bytes(&path.as_ref().display().to_string(), &bytes, rules, layout, context)
    }

    /// As [`Self::read`], for the contents of a file of that name.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        rules: &Rules,
        layout: &InventoryLayout,
        context: &Context,
    ) -> Result<Self> {
        limits::INVENTORY_BYTES.check(bytes.len()).map_err(|error| error.at(name))?;
        let has_entries = |text: &str| text.lines().any(|line| line.trim().starts_with("[[die"));
        let is_toml = |text: &str| name.to_lowercase().ends_with(".toml") || has_entries(text);
        let (inventory, notes) = match text::decode(bytes) {
            Ok((text, _)) if is_toml(&text) => (Self::parse(name, &text, rules)?, Vec::new()),
            _ => {
                let read = read_tables(bytes, &layout.by_name(), rules.hand.faces, context);
                let (dice, notes) = read.map_err(|error| error.at(name))?;
                (Self::new(name, dice, rules)?, notes)
            }
        };
        if inventory.count() == 0 {
            let none = Error::input("it lists no dice, or none with a count above 0");
            return Err(none.at(name).help(name_the_columns()));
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
    layout: &Layout,
    faces: Faces,
    context: &Context,
) -> Result<(Vec<Owned>, Vec<String>)> {
    let is_item = |word: &&str| {
        is_number(word)
            || weight(word, DecimalMark::Point).is_ok()
            || parse_face(word, faces).is_ok()
    };
    let is_list = |cell: &str| 2 * items(cell).filter(is_item).count() > items(cell).count().max(2);
    let is_figure =
        &|cell: &str| is_number(cell) || weight(cell, DecimalMark::Point).is_ok() || is_list(cell);
    let is_record = &|row: &Row| {
        row.cells().flat_map(items).filter(is_item).count() >= faces.sides
            && !numbers_the_faces(row)
    };
    let (needed, optional) = (&[&[&WEIGHT, &FACE][..]], &[&NAME, &COUNT, &WILD]);
    let reader = Reader { layout, needed, optional, faces, context, is_figure, is_record };
    let (rows, notes) = reader.read(bytes, |table| dice(table, layout, faces))?;
    let names = rows.iter().map(|(_, ((die, _), table))| (&die.name, table)).unique();
    if let Some((twice, _)) = names.duplicates_by(|named| named.0).next() {
        let error = Error::input(format!("two of its tables list `{twice}`"));
        return Err(error.help(message!["keep one, or pick it with ", option(WEIGHT.option)]));
    }
    Ok((rows.into_iter().map(|(_, (owned, _))| owned).collect(), notes))
}

/// Each die, with the place of its table.
fn dice(table: &mut DataTable, layout: &Layout, all: Faces) -> Result<Items<(Owned, usize)>> {
    for row in table.rows.extract_if(.., |row| numbers_the_faces(row)) {
        table.notes.push(format!("passed over row {}, which numbers the faces", row.number));
    }
    table.drop_totals(|_| true)?;
    let Some(first) = table.rows.first().copied() else { return Ok(Vec::new()) };
    let decimal = layout.decimal.or_else(|| shown_mark(table));
    let mut sides = Sides { all, weights: Vec::new(), faces: Vec::new(), wild: None, decimal };
    let die = |sides: Sides, row: &Row| sides.die(String::new(), row);
    sides.faces = table.columns(&FACE, |row, columns| {
        die(Sides { faces: columns.into(), ..sides.clone() }, row)
    })?;
    let with_weights =
        |row: &Row, columns: &[usize]| die(Sides { weights: columns.into(), ..sides.clone() }, row);
    sides.weights = table.columns(&WEIGHT, with_weights)?;
    settle_sides(table, &mut sides)?;
    let mut count = table.columns(&COUNT, |row, columns| copies(row.cell(columns[0])))?.pop();
    sides.wild = table.columns(&WILD, |row, columns| Ok(row.cell(columns[0]).to_string()))?.pop();
    let name = table.columns(&NAME, |_, _| Ok(()))?.pop();
    if sides.weights.is_empty() && sides.faces.is_empty() {
        let (columns, last) = by_place(table, all)?;
        (sides.weights, count) = (columns, count.or(last));
    }
    let has_letters =
        |column| table.rows.iter().any(|row| row.cell(column).contains(char::is_alphabetic));
    let mut unused = (0..table.width()).filter(|column| !table.used.contains(column));
    let name = name.or(unused.find(|column| has_letters(*column) || *column == 0 && first.has(0)));
    table.used.extend(name);
    if count.is_none() && table.given(&COUNT).is_empty() {
        refuse_possible_count(table)?;
    }
    let is_weight =
        |column: &usize| sides.weights.len() == all.sides && holds_weights(table, *column, &sides);
    if let Some(joker) = sides.wild.filter(is_weight) {
        sides.wild = None;
        sides.weights.insert(0, joker);
    }
    if let Some(row) = table.rows.iter().find(|row| count.is_some_and(|column| !row.has(column))) {
        table.notes.push(format!("read an empty count as 1, from row {}", row.number));
    }
    table.read_rows(|row| {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let name = Some(printable(cell(name))).filter(|name| !name.is_empty());
        let name = name.unwrap_or(format!("die in row {}", row.number));
        Ok(((sides.die(name, row)?, copies(cell(count))?), table.place))
    })
}

/// Whether a row has no name and counts up from 0 or 1, as a data frame's header does.
fn numbers_the_faces(row: &Row) -> bool {
    let numbers = row.cells().skip(1).map(|cell| cell.parse().unwrap_or(usize::MAX));
    !row.has(0)
        && row.len() > 2
        && [0, 1].iter().any(|&from| numbers.clone().eq(from..from + row.len() - 1))
}

/// The decimal mark that a table's own numbers show. Those of JSON and workbooks have a point.
fn shown_mark(table: &DataTable) -> Option<DecimalMark> {
    let columns = table.candidates(&WEIGHT).concat();
    let only_mark = |cell: &str| {
        let reads = |mark: &DecimalMark| mark.read(cell.trim_end_matches(['%', ' '])).is_ok();
        DecimalMark::BOTH.into_iter().filter(reads).exactly_one().ok()
    };
    let mut cells = table.rows.iter().flat_map(|row| words(row, &columns));
    cells.find_map(only_mark).or((table.delimiter() == 0).then_some(DecimalMark::Point))
}

/// Under `Side 1`, `Side 2` and so on may stand the weight of that face, or what that side shows.
fn settle_sides(table: &DataTable, sides: &mut Sides) -> Result<()> {
    let (Some(first), Some(last)) = (sides.faces.first(), sides.faces.last()) else {
        return Ok(());
    };
    let cells = || table.rows.iter().flat_map(|row| words(row, &sides.faces));
    let are_faces = cells().all(|cell| parse_face(cell, sides.all).is_ok());
    let has_words = cells().any(|cell| cell.starts_with(char::is_alphabetic));
    if !sides.weights.iter().any(|column| sides.faces.contains(column)) {
        return Ok(());
    } else if !table.given(&FACE).is_empty() || are_faces && has_words {
        sides.weights.clear();
    } else if !table.given(&WEIGHT).is_empty() || !are_faces {
        sides.faces.clear();
    } else {
        let columns = table.name(&sides.faces);
        let error = Error::input(format!("the columns {columns} could hold weights, or faces"));
        let range = format!("{}..{}", first + 1, last + 1);
        let [weights, faces] = [WEIGHT, FACE].map(|role| option_with(role.option, &range));
        return Err(error.help(message!["give ", weights, " or ", faces]));
    }
    Ok(())
}

/// With no column for the count, any other column of whole numbers could be that.
fn refuse_possible_count(table: &DataTable) -> Result<()> {
    let is_possible = |column: &usize| {
        let heading = table.headings.get(*column).map_or("", |heading| &heading.name);
        let counts = table.rows.iter().filter_map(|row| copies(row.cell(*column)).ok());
        let has_fractions = table
            .rows
            .iter()
            .filter_map(|row| value(row.cell(*column)))
            .any(|number| number.fract() > 0.0);
        let numbers_the_rows = *column == 0 && table.numbers_the_rows(0);
        let is_other = NO_COUNT.split(' ').contains(&heading) || has_fractions || numbers_the_rows;
        !table.used.contains(column) && !is_other && counts.clone().any(|count| count != 1)
    };
    (0..table.width()).find(is_possible).map_or(Ok(()), |column| Err(possible_count(table, column)))
}

fn possible_count(table: &DataTable, column: usize) -> Error {
    let error = Error::input(format!("column {} may or may not be a count", table.name(&[column])));
    let [count, none] =
        [(column + 1).to_string(), "none".into()].map(|given| option_with(COUNT.option, given));
    error.help(message!["give ", count, " or ", none])
}

/// With no header, a row is a name, the weights and perhaps a count. Gives the last two's columns.
fn by_place(table: &mut DataTable, all: Faces) -> Result<(Vec<usize>, Option<usize>)> {
    let (first, width, sides) = (table.rows[0], table.width(), all.sides);
    let name = usize::from(table.delimiter() == b'|' && table.rows.iter().all(|row| !row.has(0)));
    let extra = name + 1 + if width == name + 2 { 1 } else { sides };
    let weights = (name + 1..extra).collect_vec();
    // A first row that counts up could be a header whose first word is not known.
    let counts_up = values(first, &weights).is_sorted_by(|a, b| a + 1.0 == *b) && weights.len() > 1;
    let is_named = !roles::names(&[Heading::new(first.cell(name))], all).is_empty();
    if counts_up && is_named {
        table.title = Some(first);
    } else if counts_up && !table.is_to_be_read(first)? {
        return Err(table.unsettled(first, "it could be a header, or a die"));
    }
    let wanted = if all.are_numbered() { format!("w1 to w{sides}") } else { format!("of {all}") };
    if let Some((_, error)) = table.under_title(&format!("the weights {wanted}")) {
        return Err(error.help(name_the_columns()));
    }
    let is_unclear = |row: &&&Row| value(row.cell(name)).is_some() || row.len() > extra + 1;
    if let Some(row) = table.rows.iter().find(is_unclear) {
        let error = Error::input("with no header, it is unclear which cell is a name or a weight");
        return Err(in_row(row.number)(error.help(name_the_columns())));
    }
    let count = (table.given(&COUNT).is_empty() && width > extra).then_some(extra);
    if count.is_some() {
        // For one copy, or for a fair die, a total and a count come to the same.
        let split = |row: &&Row| Some((values(row, &weights), value(row.cell(extra))?));
        let rows = table.rows.iter().filter_map(split);
        let rows = rows.filter(|(weights, last)| *last != 1.0 && !weights.iter().all_equal());
        let totals = rows.counts_by(|(weights, last)| is_near(last, weights.iter().sum()));
        if totals.get(&true) > totals.get(&false) {
            return Err(possible_count(table, extra));
        }
        table.notes.push(format!("read column {} as the count", extra + 1));
    }
    table.used.extend(weights.iter().chain(&count));
    Ok((weights, count))
}

fn values(row: &Row, columns: &[usize]) -> Vec<f64> {
    columns.iter().filter_map(|column| value(row.cell(*column))).collect()
}

/// Whether a joker's column holds its weight, and not the face that shows it: it is headed as a
/// chance, or has a fraction, or would name a face that never shows.
fn holds_weights(table: &DataTable, wild: usize, Sides { all, weights, .. }: &Sides) -> bool {
    let place = |value: f64| all.as_listed().position(|face| all.value(face) == Some(value as i64));
    let is_weight = |row: &&Row| {
        let never_shows = |place: usize| value(row.cell(weights[place])) == Some(0.0);
        row.cell(wild).contains(['%', '/'])
            || value(row.cell(wild)).is_some_and(|number| {
                number.fract() > 0.0 || place(number).is_some_and(never_shows)
            })
    };
    let heading = table.headings.get(wild).map_or("", |heading| &heading.name);
    CHANCE.split(' ').any(|word| heading.contains(word)) || table.rows.iter().any(is_weight)
}

fn copies(cell: &str) -> Result<usize> {
    let times =
        cell.strip_prefix(['x', '×']).or(cell.strip_suffix(['x', '×'])).unwrap_or(cell).trim();
    let count = if cell.is_empty() { 1 } else { parse_whole(times, None)? };
    usize::try_from(count).map_err(|_| Error::input("a count cannot be negative"))
}
