//! Answers that each name a combination, in which alone their roll is scored.

use itertools::Itertools;

use super::summary::headline;
use super::{Sample, Verdict, judge};
use crate::dice::Roll;
use crate::error::Result;
use crate::files::table::{DataTable, Items, Role, Row, named};
use crate::progress::Progress;
use crate::rules::{Pick, Rules};
use crate::words::{counted, plain};

/// A row of a results file: its sample, and the combination that it names.
pub(crate) type Record = (Sample, Option<usize>);

/// A column with no known heading is judged by so many rows.
const ROWS_TO_TELL: usize = 100;

pub(crate) const CATEGORY: Role = Role {
    flag: "--category-column",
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
    if column.is_empty() && table.flags(&CATEGORY).is_empty() && rules.pick() == Pick::One {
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
        Err(error) if !table.flags(&CATEGORY).is_empty() || could_matter() => {
            return Err(error.help("name it as the rules do, or give --category-column none"));
        }
        Err(_) => table.used.retain(|it| !column.contains(it)),
    }
    Ok(())
}

/// Drops the rows that name another combination, and gives a note on them. The rest then name none.
pub(crate) fn keep_only(combo: usize, answers: &mut Items<Record>) -> Option<String> {
    let others =
        answers.extract_if(.., |(_, it)| it.1.take().is_some_and(|it| it != combo)).count();
    (others > 0).then(|| format!("passed over {} of other combinations", counted(others, "row")))
}

/// Judges each combination's answers by themselves. Those that name none get the whole rules.
pub(crate) fn judge_by_category(
    rules: &Rules,
    all: &[Roll],
    answers: Vec<Record>,
    as_keeps: bool,
    progress: &dyn Progress,
) -> Result<Verdict> {
    if answers.iter().all(|(_, combo)| combo.is_none()) {
        return judge(rules, all, answers.into_iter().map(|it| it.0).collect(), as_keeps, progress);
    }
    let rolls = answers.iter().map(|(sample, _)| rules.arrange(sample.dice)).unique();
    let coverage = (rolls.filter(|roll| all.binary_search(roll).is_ok()).count(), all.len());
    let mut whole = Verdict { answers: answers.len(), coverage, ..Verdict::empty() };
    let groups = answers.into_iter().map(|(sample, combo)| (combo, sample)).into_group_map();
    let named = groups.keys().flatten().count();
    for (combo, samples) in groups.into_iter().sorted_by_key(|(combo, _)| *combo) {
        let alone = combo.map_or_else(|| Ok(rules.clone()), |combo| rules.in_combo(combo))?;
        let mut part = judge(&alone, &[], samples, as_keeps, progress)?;
        if let Some(name) = combo.map(|combo| rules.combo_name(combo)) {
            part.mismatches.iter_mut().for_each(|it| it.category = Some(name.into()));
            for finding in part.findings.iter_mut().filter(|it| it.combination.is_none()) {
                finding.sentences = format!("Under \"{name}\": {}", finding.sentences);
                finding.combination = Some(name.into());
            }
        }
        whole.checked += part.checked;
        whole.mismatches.append(&mut part.mismatches);
        whole.findings.append(&mut part.findings);
    }
    whole.findings.sort_by_key(|finding| std::cmp::Reverse(finding.rolls));
    let (answers, combos) = (counted(whole.answers, "answer"), rules.combos().len());
    whole.summary = vec![
        format!(
            "{}, each in the combination that its row names.",
            headline(&whole, rules, as_keeps)
        ),
        format!("With {answers}, that covers {named} of the {}.", counted(combos, "combination")),
    ];
    Ok(whole)
}
