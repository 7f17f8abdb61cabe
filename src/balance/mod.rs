//! Balance research: what each rule is worth, what a change does, and which dice to bring.

pub(crate) mod compare;
pub(crate) mod grid;
pub(crate) mod inventory;
pub(crate) mod loadout;
pub(crate) mod safe_ranges;
pub(crate) mod sweep;
pub(crate) mod worth;
