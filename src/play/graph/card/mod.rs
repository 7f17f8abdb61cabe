//! A game in which every turn fills a box, so that no state comes twice.

mod bonus;
mod entries;
mod rolls;
mod stops;

pub(crate) use bonus::Sums;
pub(crate) use entries::{CardGraph, CardTurns, Filling, NumberedCard, Written};
pub(crate) use rolls::{RollEntries, box_points};
pub(crate) use stops::GeneralEntries;
