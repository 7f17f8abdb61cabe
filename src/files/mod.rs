//! Reading text as people save it, and writing files whole or not at all.

#[cfg(feature = "cli")]
pub(crate) mod folder;
#[cfg(feature = "cli")]
pub(crate) mod number;
#[cfg(feature = "cli")]
pub(crate) mod table;
pub(crate) mod text;
