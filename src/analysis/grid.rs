//! The odds of the combinations as books print them, with a column for each number of dice.

use itertools::Itertools;

use super::sizes::SizeOdds;
use super::table::{Cell, Form, Table, row};
use super::tables::ThrowTables;
use crate::dice::Fraction;

pub(crate) const GRID_IN_WORDS: &str = "Each column is a number of dice thrown. A roll counts for \
    a combination at the largest size that fits, whatever else it holds, so rows overlap.";

/// One combination at one size, or the bust.
pub(crate) struct GridRow<'a> {
    pub name: &'a str,
    pub size: Option<usize>,
    /// For each number of dice that tables cover, unless the row has no place among so many.
    pub chances: Vec<Option<&'a Fraction>>,
}

impl ThrowTables {
    /// The combinations in file order, and last the bust.
    pub fn grid(&self) -> Vec<GridRow<'_>> {
        let rules = self.rules();
        let by_name = self.sizes.iter().into_group_map_by(|odds| odds.combination.as_str());
        let of_combo = |combo| {
            let name = rules.combo_name(combo);
            let odds: &[&SizeOdds] = by_name.get(name).map_or(&[], Vec::as_slice);
            let row = move |size| {
                let find = |n| odds.iter().find(|row| (row.n, row.size) == (n, size));
                let chances = rules.sizes().map(|n| find(n).map(|row| &row.exactly)).collect();
                GridRow { name, size: Some(size), chances }
            };
            odds.iter().map(|row| row.size).sorted_unstable().dedup().map(row)
        };
        let chances = self.summary.iter().map(|summary| Some(&summary.bust)).collect();
        let bust = GridRow { name: &rules.file.bust, size: None, chances };
        (0..rules.combos().len()).flat_map(of_combo).chain([bust]).collect()
    }

    pub(super) fn grid_table(&self, name: &'static str, form: Form) -> Table<'static> {
        let cells = |GridRow { name, size, chances }| {
            let chances = chances
                .into_iter()
                .map(|chance| chance.map_or(Cell::Empty, |exact| form.cell(exact)));
            row![name, size].into_iter().chain(chances).collect()
        };
        let columns = format!("combination,size,{}", self.rules().sizes().format(","));
        let table = Table::new(name, &columns, self.grid().into_iter().map(cells));
        Table { remark: Some(GRID_IN_WORDS.into()), is_in_percent: true, ..table }
    }
}
