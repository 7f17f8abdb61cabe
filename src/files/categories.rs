//! The column of a results file that names each row's combination.

use std::collections::HashMap;

use itertools::Itertools;

use super::number::is_number;
use super::table::{DataTable, Items, Layout, Role, Row, in_row, named};
use crate::base::words::{counted, listed, plain, shortened};
use crate::base::{Error, Result, message, option, option_with};
use crate::check::{Record, Sample};
use crate::rules::{Pick, Rules};

/// A column with no known heading is judged by so many rows.
const ROWS_TO_TELL: usize = 100;

pub(super) const CATEGORY: Role = Role {
    option: "category_column",
    find: |headings, _| named(headings, "category combination combo box catégorie", "name"),
};

/// Gives each answer the combination of its row. A column with other names may only label the
/// rows, and is passed over, unless a roll scores one combination and the labels could matter.
pub(super) fn read_categories(
    rules: &Rules,
    layout: &Layout,
    table: &mut DataTable,
    answers: &mut Items<Record>,
) -> Result<()> {
    let mapping = |typed: &String| {
        let usage = || Error::input(message![option("category"), " takes NAME=COMBINATION"]);
        let (name, combo) = typed.rsplit_once('=').ok_or_else(usage)?;
        Ok((
            plain(name),
            rules.find_combo(combo.trim()).map_err(|error| error.in_option("category"))?,
        ))
    };
    let mapped: HashMap<_, _> =
        layout.given("category").iter().map(mapping).collect::<Result<_>>()?;
    let find = |row: &Row, column: &[usize]| match column
        .first()
        .map_or("", |first| row.cell(*first))
    {
        name if name.is_empty() || plain(name) == plain(&rules.file.bust) => Ok(None),
        name => {
            mapped.get(&plain(name)).copied().map_or_else(|| rules.find_combo(name), Ok).map(Some)
        }
    };
    let mut column = table.columns(&CATEGORY, find)?;
    let names_some = |column: &usize| {
        let named = table
            .rows
            .iter()
            .take(ROWS_TO_TELL)
            .filter(|row| !is_number(row.cell(*column)))
            .filter(|row| matches!(find(row, &[*column]), Ok(Some(_))));
        2 * named.count() > table.rows.len().min(ROWS_TO_TELL)
    };
    // Where a roll scores one combination, a column of their names is meant so under any heading.
    if column.is_empty() && table.given(&CATEGORY).is_empty() && rules.pick() == Pick::One {
        column.extend(
            (0..table.width()).filter(|other| !table.used.contains(other)).find(names_some),
        );
        table.used.extend(&column);
        let guess =
            column.first().map(|_| format!("read column {} as the category", table.name(&column)));
        table.notes.extend(guess);
    }
    if column.is_empty() {
        return Ok(());
    }
    let is_best =
        |sample: &Sample| rules.score(&sample.dice).is_ok_and(|best| best.points() == sample.score);
    let (combos, errors): (Vec<_>, Vec<_>) = table
        .rows
        .iter()
        .map(|row| find(row, &column).map_err(|error| (*row, error)))
        .partition_result();
    let is_meant = !table.given(&CATEGORY).is_empty() || !mapped.is_empty();
    let could_matter =
        || combos.iter().any(Option::is_some) || !answers.iter().all(|answer| is_best(&answer.1.0));
    match errors.first() {
        None => answers.iter_mut().zip(combos).for_each(|((_, answer), combo)| answer.1 = combo),
        Some((row, error)) if is_meant || rules.pick() == Pick::One && could_matter() => {
            let names = errors.iter().map(|(row, _)| format!("`{}`", row.cell(column[0])));
            let names = shortened(&listed(names.unique()), 200);
            let map = option_with("category", format_args!("{}=COMBINATION", row.cell(column[0])));
            let none = option_with(CATEGORY.option, "none");
            let advice = message![format!("map {names}, as in "), map, "; or give ", none];
            return Err(in_row(row.number)(error.clone().help(advice)));
        }
        Some(_) => table.used.retain(|other| !column.contains(other)),
    }
    Ok(())
}

/// Where rows name their combinations, drops all but those of this one, and gives a note on them.
/// The rest then name none.
pub(super) fn keep_only(combo: usize, answers: &mut Items<Record>) -> Option<String> {
    answers.iter().find_map(|(_, answer)| answer.1)?;
    let others = answers.extract_if(.., |(_, answer)| answer.1.take() != Some(combo)).count();
    (others > 0)
        .then(|| format!("passed over {} of other combinations or of none", counted(others, "row")))
}
