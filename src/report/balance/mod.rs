//! The reports of balance research.

pub(super) mod compare;
pub(super) mod loadout;
pub(super) mod review;
pub(crate) mod sweep;
pub(super) mod worth;
