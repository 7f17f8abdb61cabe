//! The part of a cheat sheet that goes by the dice held.

use itertools::Itertools;
use maud::{Markup, html};

use crate::base::words::{grouped, listed};
use crate::dice::{Face, Roll};
use crate::play::turn::HeldSheet;
use crate::rules::Rules;

/// A longer table is cut in two, which stand side by side.
const MOST_ROWS: usize = 12;

pub(super) fn by_held(rules: &Rules, sheet: &HeldSheet) -> Markup {
    let label = |face: &Face| rules.hand.faces.label(*face).to_string();
    let by_counts =
        |held: &Roll| sheet.counted.iter().map(|(face, _)| held.count(*face)).collect_vec();
    let rows = sheet.by_held.iter().into_group_map_by(|entry| by_counts(&entry.held));
    let rows = rows.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
    let columns = sheet.by_held.iter().map(|entry| entry.left).sorted().dedup().collect_vec();
    let parts = if rows.len() > MOST_ROWS { 2 } else { 1 };
    html! {
        section {
            h2 { "What to keep, and when to bank" }
            p {
                "For each keep that you could take, find the row for the dice that you would then \
                 hold, counting only " (listed(sheet.counted.iter().map(|(face, _)| label(face))))
                ", and the column for the dice left to throw. If your turn total would reach the " b { "bold figure" }
                ", the keep rates that total. Otherwise add the figure after it. Take the keep that \
                 rates highest and, of two that tie, the one with more points. Then bank if you \
                 have reached its bold figure and the rules let you, and otherwise throw on. A \
                 dash means that you never bank. A keep that ends the turn rates its total."
            }
            div.by-held {
                @for rows in rows.chunks(rows.len().div_ceil(parts).max(1)) {
                    table.figures tabindex="0" {
                        tr {
                            th scope="colgroup" colspan=(sheet.counted.len()) { "Held" }
                            th scope="colgroup" colspan=(columns.len()) { "Dice to throw" }
                        }
                        tr {
                            @for (face, _) in &sheet.counted { th scope="col" { bdi { (label(face)) } } }
                            @for left in &columns { th scope="col" { (left) } }
                        }
                        @for (counts, entries) in rows {
                            tr {
                                @for (count, (_, most)) in counts.iter().zip(&sheet.counted) {
                                    th scope="row" { (count) @if count == most { "+" } }
                                }
                                @for left in &columns {
                                    td {
                                        @if let Some(entry) = entries.iter().find(|entry| entry.left == *left) {
                                            b { (entry.bank_from.map_or("–".into(), grouped)) }
                                            " " span { (format!("{:+}", entry.bonus)) }
                                        }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
