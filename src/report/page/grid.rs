//! A table for a page: worded for people, sortable, and cut to keep the page small.

use std::cmp::Ordering;

use itertools::Itertools;
use maud::{Markup, html};

use super::entry::{Entry, LONGEST_TEXT, SortKey};
use super::link;
use crate::base::words::{counted, grouped, shortened};

const MOST_ROWS: usize = 1_000;

/// On a card, a column's name stands in every row.
const LONGEST_LABEL: usize = 40;

pub(crate) struct Grid {
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<Entry>>,
    /// How many rows there are in all, and the file that has them.
    total: usize,
    file: Option<String>,
    likeliest_first: bool,
    as_cards: bool,
    /// How many columns say what a row is about.
    pinned: usize,
    /// Set if it can be folded away: whether it starts open.
    open: Option<bool>,
}

impl Grid {
    /// Rows that do not fit the page are dropped from the end, with a note that says so.
    /// If `rows` does not know its length, give it with [`Self::part_of`].
    /// A column that is empty throughout is left out.
    pub fn new(
        title: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Entry>>,
    ) -> Self {
        let all = rows.into_iter();
        let total = all.size_hint().0;
        let mut rows = all.take(MOST_ROWS).collect_vec();
        let mut columns = columns.into_iter().map(Into::into).collect_vec();
        for column in (1..columns.len()).rev() {
            if rows.iter().all(|row| row[column].markup.0.is_empty()) {
                columns.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        Self {
            title: shortened(&title.into(), LONGEST_TEXT),
            columns,
            total: total.max(rows.len()),
            rows,
            file: None,
            likeliest_first: false,
            as_cards: false,
            pinned: 1,
            open: None,
        }
    }

    /// Says that there are `total` rows, and the stem of the file that has them all.
    pub fn part_of(self, total: usize, file: &str) -> Self {
        Self { total, file: Some(format!("{file}.csv")), ..self }
    }

    /// For rows that came likeliest first. Those that fit are shown in order of their first cell.
    pub fn likeliest_first(self) -> Self {
        Self { likeliest_first: true, ..self }
    }

    /// On a phone, each row becomes a card. It suits a few wide rows, not many numbers.
    pub fn cards(self) -> Self {
        Self { as_cards: true, ..self }
    }

    /// So many columns stay in view while the rest scroll sideways.
    pub fn pinned(self, columns: usize) -> Self {
        Self { pinned: columns, ..self }
    }

    pub fn foldable(self, open: bool) -> Self {
        Self { open: Some(open), ..self }
    }

    pub(super) fn bytes(&self) -> usize {
        self.rendered_rows().map(|(_, row)| row.0.len()).sum()
    }

    /// Text is set to the left, and numbers to the right.
    fn class(&self, column: usize) -> Option<&'static str> {
        self.rows.iter().any(|row| row[column].is_number).then_some("n")
    }

    /// Each row, after the rank of its first cell. A script sorts by ranks, which are short.
    fn rendered_rows(&self) -> impl Iterator<Item = (Option<usize>, Markup)> {
        let describe = |(place, name): (usize, &String)| {
            let keys = self.rows.iter().filter_map(|row| row[place].key);
            let label = self.as_cards.then(|| shortened(name, LONGEST_LABEL));
            (
                keys.sorted_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal)).collect_vec(),
                self.class(place),
                label,
            )
        };
        let columns = self.columns.iter().enumerate().map(describe).collect_vec();
        let rank = |keys: &[SortKey], entry: &Entry| {
            entry.key.map(|key| keys.partition_point(|other| *other < key))
        };
        self.rows.iter().map(move |row| {
            let markup = html! {
                tr {
                    @for (entry, (keys, class, label)) in row.iter().zip(&columns) {
                        td class=[class] data-rank=[rank(keys, entry)] data-label=[label] {
                            (entry.markup)
                        }
                    }
                }
                "\n"
            };
            (rank(&columns[0].0, &row[0]), markup)
        })
    }

    pub(super) fn render(&self, most_bytes: usize) -> Markup {
        let mut bytes = 0;
        let fits = |(_, row): &(_, Markup)| {
            bytes += row.0.len();
            bytes <= most_bytes
        };
        let mut rows = self.rendered_rows().take_while(fits).collect_vec();
        if self.likeliest_first {
            rows.sort_by_key(|(rank, _)| *rank);
        }
        let fraction = self.rows.iter().flatten().map(|entry| entry.fraction).max().unwrap_or(0);
        let style = (fraction > 0).then(|| format!("--exact:{fraction}ch"));
        let is_long = self.as_cards && rows.len() > self.most_cards_unscrolled();
        let body = html! {
            // It can take the focus, so that the keyboard can scroll it.
            div.scroll.long[is_long] role="group" aria-label=(self.title) tabindex="0" {
                table.cards[self.as_cards] style=[style] data-pinned=(self.pinned) data-rows=(self.total) {
                    thead {
                        tr {
                            @for (place, name) in self.columns.iter().enumerate() {
                                th scope="col" class=[self.class(place)] {
                                    @for word in shortened(name, LONGEST_TEXT).split_inclusive(['_', '.']) {
                                        (word) @if word.ends_with(['_', '.']) { wbr; }
                                    }
                                }
                            }
                        }
                    }
                    tbody { @for (_, row) in &rows { (row) } }
                }
            }
            @if rows.len() < self.total { (self.what_is_missing(rows.len())) }
        };
        html! {
            @match self.open {
                Some(open) => details.grid open[open] data-file=[&self.file] { summary { h3 { (self.title) } } (body) },
                None => div.grid data-file=[&self.file] { h3 { (self.title) } (body) },
            }
        }
    }

    /// More cards than this scroll in a box. Those that fold are the tallest.
    fn most_cards_unscrolled(&self) -> usize {
        if self.open.is_some() { 5 } else { 12 }
    }

    fn what_is_missing(&self, shown: usize) -> Markup {
        let total = counted(self.total, "row");
        let which = if self.likeliest_first { "likeliest" } else { "first" };
        html! {
            p.note {
                "These are the " (which) " " (grouped(shown)) " of " (total) "."
                @if let Some(file) = &self.file { " The rest are only in " (link(file)) "." }
            }
        }
    }
}
