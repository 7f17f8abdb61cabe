//! Dice and partitions as markup. The style sheet draws the pips, and the text stays `1 1 5`.

use maud::{Markup, html};

use crate::base::words::{grouped, shortened};
use crate::dice::{Label, Roll};
use crate::score::{Combination, Partition};

/// A name stands in a page many times over.
const LONGEST_NAME: usize = 60;

pub(super) fn draw_die(face: &Label) -> Markup {
    match face {
        Label::Name(name) => html! { i.named { (name) } },
        _ => html! { i class={ "d" (face) } { (face) } },
    }
}

pub(crate) fn draw_roll(roll: &Roll) -> Markup {
    html! { span.dice { @for face in roll.labels() { (draw_die(&face)) " " } } }
}

/// The total, and then the pieces.
pub(super) fn draw_partition(partition: &Partition) -> Markup {
    html! {
        span.partition {
            b { (grouped(partition.points())) } " "
            span { @for piece in pieces(partition) { (piece) } }
        }
    }
}

/// Each combination, and then the dice that score nothing.
pub(super) fn pieces(partition: &Partition) -> impl Iterator<Item = Markup> {
    let taken = partition.combinations().iter().map(|Combination { name, dice, points }| {
        let name = shortened(name, LONGEST_NAME);
        html! {
            span.piece { (draw_roll(dice)) small { bdi { (name) } " " (grouped(points)) } } " "
        }
    });
    let unused = (!partition.unused().is_empty()).then(|| {
        let name = if partition.is_bust() { partition.to_string() } else { "unused".into() };
        let name = shortened(&name, LONGEST_NAME);
        html! { span.piece.unused { (draw_roll(partition.unused())) small { (name) } } }
    });
    taken.chain(unused)
}
