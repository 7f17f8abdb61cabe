//! What each key of a rule file may hold, as far as its type can say.
//!
//! The keys that are read and the keys of the schema are the same declarations.
#![cfg_attr(not(feature = "schema"), allow(dead_code))]

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Whole,
    Number,
    Text,
    Flag,
    False,
    Exactly(i64),
    Words(&'static [&'static str]),
    Either(&'static [Shape]),
    List(&'static Shape),
    /// A table whose keys the file chooses.
    Map(&'static Shape),
    /// A table with the keys of all these lists, and no others.
    Table(&'static [&'static [Declared]]),
}

impl Shape {
    /// A face's number or name.
    pub const FACE: Self = Self::Either(&[Self::Whole, Self::Text]);
    /// A whole number, or an expression in quotes.
    pub const FORMULA: Self = Self::Either(&[Self::Whole, Self::Text]);
}

/// A key of a table.
#[derive(Clone, Copy)]
pub(crate) struct Declared {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
    pub is_required: bool,
}

pub(super) const fn optional(name: &'static str, shape: Shape, about: &'static str) -> Declared {
    Declared { name, shape, about, is_required: false }
}

pub(super) const fn required(name: &'static str, shape: Shape, about: &'static str) -> Declared {
    Declared { name, shape, about, is_required: true }
}

/// The names alone. Taken at compile time, they leave the descriptions out of the WebAssembly.
pub(super) const fn names<const N: usize>(keys: &[Declared; N]) -> [&'static str; N] {
    let (mut names, mut place) = ([""; N], 0);
    while place < N {
        names[place] = keys[place].name;
        place += 1;
    }
    names
}
