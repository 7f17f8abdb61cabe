//! `[reroll]`: a turn of throwing, holding and throwing again.

use super::fields::Field;
use super::section::{Key, Setting, Value, at_least, fault, or_default, section, span_of};
use super::shape::Shape;
use super::source::{Checked, Fault};
use crate::base::words::unknown;
use crate::base::{Error, Result, limits};

section! {
    /// `[reroll]`
    RerollSection {
        /// The most re-rolls in a turn. The player may stop sooner.
        required times: Key<i64>,
        /// With "free", the default, held dice may be thrown later. With "stays" they may not. With
        /// "one-more" they stay, and each re-roll needs at least one more die held.
        optional hold: Key<Holding>,
    }
}

/// Whether a die that was held may be thrown again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holding {
    /// It may.
    Free,
    /// It may not.
    Stays,
    /// It may not, and each re-roll needs at least one more die held.
    OneMore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RerollRules {
    /// The most re-rolls in a turn.
    pub times: usize,
    pub hold: Holding,
}

impl RerollRules {
    /// A turn of one throw.
    pub const NONE: Self = Self { times: 0, hold: Holding::Free };

    /// The most re-rolls that so many dice allow. Under `one-more`, they run out.
    pub fn times_with(self, dice: usize) -> usize {
        if self.hold == Holding::OneMore { self.times.min(dice - 1) } else { self.times }
    }
}

impl RerollSection {
    pub fn check(&self) -> Checked<RerollRules> {
        let unset = || fault("reroll.times", &self.times, "must be set too");
        let times = at_least("reroll.times", &self.times, 0)?.ok_or_else(unset)?;
        limits::REROLLS.check(times).map_err(Fault::at(&span_of(&self.times)))?;
        Ok(RerollRules { times: times as usize, hold: or_default(&self.hold, Holding::Free) })
    }
}

impl Value for Holding {
    const SHAPE: Shape = Shape::Words(&["free", "stays", "one-more"]);

    fn read(field: Field) -> Checked<Self> {
        Self::parse(field.name, field.text()?).map_err(Fault::at(&field.span()))
    }

    fn parse(_: &str, text: &str) -> Result<Self> {
        match text {
            "free" => Ok(Self::Free),
            "stays" => Ok(Self::Stays),
            "one-more" => Ok(Self::OneMore),
            _ => Err(Error::input(unknown("hold", text, ["free", "stays", "one-more"]))),
        }
    }
}
