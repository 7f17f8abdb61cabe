//! The cells of a page's tables.

use maud::{Markup, html};

use super::{draw_partition, draw_roll};
use crate::analysis::Cell;
use crate::base::words::{from_to, grouped, one_in, percent, rounded, shortened};
use crate::dice::{Fraction, Roll};
use crate::score::Partition;

pub(super) const LONGEST_TEXT: usize = 300;
const WIDEST_FRACTION: usize = 14;

/// Scores may have more digits than a float holds. A column has keys of one kind.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum SortKey {
    Whole(i128),
    Decimal(f64),
}

#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub(super) markup: Markup,
    /// What it sorts by, if not its text.
    pub(super) key: Option<SortKey>,
    pub(super) is_number: bool,
    /// The width of the exact fraction in it, so that a table can line them up.
    pub(super) fraction: usize,
}

impl Entry {
    fn markup(markup: Markup) -> Self {
        Self { markup, ..Self::default() }
    }

    pub fn text(text: &str) -> Self {
        let text = shortened(text, LONGEST_TEXT);
        // A table that is short of room would squeeze a sentence to a word a line.
        Self::markup(html! { @if text.len() > 60 { span.sentence { (text) } } @else { (text) } })
    }

    /// Alternatives in code, each of which stays on one line if it can.
    pub fn choices<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        Self::markup(html! {
            @for (place, text) in texts.enumerate() {
                @if place > 0 { " or " }
                code.choice { (shortened(text, LONGEST_TEXT)) }
            }
        })
    }

    pub fn code(text: &str) -> Self {
        Self::markup(html! { code { (shortened(text, LONGEST_TEXT)) } })
    }

    /// A number in words of the caller's choosing.
    pub fn figure(key: f64, text: &str) -> Self {
        Self { key: Some(SortKey::Decimal(key)), is_number: true, ..Self::text(text) }
    }

    pub fn whole(number: impl TryInto<i128>) -> Self {
        let number = number.try_into().unwrap_or(i128::MAX);
        Self { key: Some(SortKey::Whole(number)), ..Self::figure(0.0, &grouped(number)) }
    }

    pub fn range(least: i64, most: i64) -> Self {
        Self { markup: html! { (from_to(least, most)) }, ..Self::whole(least) }
    }

    pub fn decimal(number: f64) -> Self {
        Self::figure(number, &rounded(number))
    }

    /// A gain has its sign, as a loss has.
    pub fn change(by: f64, write: impl Fn(f64) -> String) -> Self {
        Self::figure(by, &format!("{}{}", if by > 0.0 { "+" } else { "" }, write(by)))
    }

    pub fn percent(share: f64) -> Self {
        Self::figure(share, &percent(share))
    }

    /// As a percentage and as "1 in N".
    pub fn chance(chance: f64) -> Self {
        let odds = (0.0 < chance && chance < 1.0).then(|| one_in(chance));
        let markup = html! { (percent(chance)) " " span.odds { (odds.unwrap_or_default()) } };
        Self { markup, ..Self::percent(chance) }
    }

    /// As a percentage, as "1 in N" and as a fraction.
    pub fn exact_chance(exact: &Fraction) -> Self {
        let chance = exact.to_f64();
        // A float cannot tell a near certainty from a whole one.
        let is_rounded_up = chance == 1.0 && exact.denominator() != "1";
        Self::chance(if is_rounded_up { chance.next_down() } else { chance }).with_fraction(exact)
    }

    pub fn with_fraction(self, exact: &Fraction) -> Self {
        // A whole number has said it all.
        let text = if exact.denominator() == "1" { String::new() } else { exact.to_string() };
        // A long one breaks after its stroke.
        let parts = || text.split_inclusive('/');
        let fraction = match text.len() {
            ..=WIDEST_FRACTION => text.len(),
            _ => parts().map(str::len).max().unwrap_or(0).min(2 * WIDEST_FRACTION),
        };
        let markup = html! {
            (self.markup) " "
            span.exact {
                @for part in parts() { (part) @if text.len() > WIDEST_FRACTION { wbr; } }
            }
        };
        Self { markup, fraction, ..self }
    }

    pub fn roll(roll: &Roll) -> Self {
        // Fewer dice first, as in the CSV. Rolls of one size then go by their text.
        Self { key: Some(SortKey::Whole(roll.len() as i128)), ..Self::markup(draw_roll(roll)) }
    }

    pub fn partition(partition: &Partition) -> Self {
        let key = Some(SortKey::Whole(partition.points().into()));
        Self { key, ..Self::markup(draw_partition(partition)) }
    }

    pub fn cell(cell: &Cell) -> Self {
        match cell {
            Cell::Empty => Self::default(),
            Cell::Text(text) | Cell::Digits(text) => Self::text(text),
            Cell::Whole(number) => Self::whole(*number),
            Cell::Decimal(number) => Self::decimal(*number),
            Cell::Exact(exact) => Self::figure(exact.to_f64(), &exact.to_string()),
            Cell::Flag(flag) => Self::text(&flag.to_string()),
        }
    }
}

impl From<Option<Self>> for Entry {
    fn from(entry: Option<Self>) -> Self {
        entry.unwrap_or_default()
    }
}
