//! A game in which every turn fills a box, so that no state comes twice.

mod bonus;
mod entries;

pub(crate) use bonus::Sums;
pub(crate) use entries::{CardGraph, NumberedCard, Written, box_points};
