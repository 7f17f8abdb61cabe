//! The reports of balance research.

pub(crate) mod compare;
pub(crate) mod loadout;
pub(crate) mod sweep;
pub(crate) mod worth;
