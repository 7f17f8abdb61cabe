//! Reading text as people save it, and writing files whole or not at all.

#[cfg(feature = "cli")]
pub(crate) mod folder;
pub(crate) mod number;
pub(crate) mod sheet;
pub(crate) mod text;
