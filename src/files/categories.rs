//! The column of a results file that names each row's combination.

use super::table::{DataTable, Items, Role, Row, named};
use crate::check::{Record, Sample};
use crate::error::Result;
use crate::message::{message, option_with};
use crate::rules::{Pick, Rules};
use crate::words::{counted, plain};

/// A column with no known heading is judged by so many rows.
const ROWS_TO_TELL: usize = 100;

pub(super) const CATEGORY: Role = Role {
    option: "category_column",
    is_needed: false,
    find: |headings, _| named(headings, "category combination combo box catégorie", "name"),
};

/// Gives each answer the combination of its row. A column with other names may only label the
/// rows, and is passed over, unless a roll scores one combination and the labels could matter.
pub(super) fn read_categories(
    rules: &Rules,
    table: &mut DataTable,
    answers: &mut Items<Record>,
) -> Result<()> {
    let find = |row: &Row, column: &[usize]| match column.first().map_or("", |it| row.cell(*it)) {
        name if name.is_empty() || plain(name) == plain(&rules.file.bust) => Ok(None),
        name => rules.find_combo(name).map(Some),
    };
    let mut column = table.columns(&CATEGORY, find)?;
    let names_some = |column: &usize| {
        let named = table
            .rows
            .iter()
            .take(ROWS_TO_TELL)
            .filter(|row| matches!(find(row, &[*column]), Ok(Some(_))));
        2 * named.count() > table.rows.len().min(ROWS_TO_TELL)
    };
    // Where a roll scores one combination, a column of their names is meant so under any heading.
    if column.is_empty() && table.given(&CATEGORY).is_empty() && rules.pick() == Pick::One {
        column.extend((0..table.width()).filter(|it| !table.used.contains(it)).find(names_some));
        table.used.extend(&column);
    }
    if column.is_empty() {
        return Ok(());
    }
    let is_best = |it: &Sample| rules.score(&it.dice).is_ok_and(|best| best.points() == it.score);
    let could_matter = || rules.pick() == Pick::One && !answers.iter().all(|it| is_best(&it.1.0));
    match table.read_rows(|row| find(row, &column)) {
        Ok(combos) => answers.iter_mut().zip(combos).for_each(|((_, it), (_, combo))| it.1 = combo),
        Err(error) if !table.given(&CATEGORY).is_empty() || could_matter() => {
            return Err(error.help(message![
                "name it as the rules do, or give ",
                option_with("category_column", "none")
            ]));
        }
        Err(_) => table.used.retain(|it| !column.contains(it)),
    }
    Ok(())
}

/// Where rows name their combinations, drops all but those of this one, and gives a note on them.
/// The rest then name none.
pub(super) fn keep_only(combo: usize, answers: &mut Items<Record>) -> Option<String> {
    answers.iter().find_map(|(_, it)| it.1)?;
    let others = answers.extract_if(.., |(_, it)| it.1.take() != Some(combo)).count();
    (others > 0)
        .then(|| format!("passed over {} of other combinations or of none", counted(others, "row")))
}
