//! The causes that a difference can have.

use super::evidence::Case;

/// Combinations are given by their place in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Cause {
    DependsOnOrder,
    /// The same dice in the same order got two answers.
    Inconsistent,
    NeverScored(usize),
    /// Scored as if the combination's `distinct` were the opposite.
    Distinctness(usize),
    PaidOtherwise(usize),
    PaidTwice(SecondPayment),
    /// The combination's price, for dice that do not fit it.
    PaidUnfitting(usize),
    /// Points for a roll that the combination makes a bust.
    BustIgnored(usize),
    FalseBust,
    KeepRefused,
    IllegalKeepPaid,
    TooHigh,
    LargerCombinationTaken,
    SpareDiceDropped,
    WildMisplaced,
    SometimesMissed(usize),
    LesserPartition,
    Unexplained,
}

/// What pays for the dice again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum SecondPayment {
    Singles,
    SmallerCombination,
}

impl Cause {
    /// The name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::DependsOnOrder => "depends-on-order",
            Self::Inconsistent => "inconsistent",
            Self::NeverScored(_) => "never-scored",
            Self::Distinctness(_) => "distinctness",
            Self::PaidOtherwise(_) => "paid-another-amount",
            Self::PaidTwice(_) => "paid-twice",
            Self::PaidUnfitting(_) => "paid-without-fitting",
            Self::BustIgnored(_) => "bust-ignored",
            Self::FalseBust => "false-bust",
            Self::KeepRefused => "keep-refused",
            Self::IllegalKeepPaid => "illegal-keep-paid",
            Self::TooHigh => "too-high",
            Self::LargerCombinationTaken => "larger-combination-taken",
            Self::SpareDiceDropped => "spare-dice-dropped",
            Self::WildMisplaced => "wild-misplaced",
            Self::SometimesMissed(_) => "sometimes-missed",
            Self::LesserPartition => "lesser-partition",
            Self::Unexplained => "unexplained",
        }
    }

    /// The combination that it is about.
    pub fn combo(self) -> Option<usize> {
        use Cause::*;
        let (NeverScored(combo)
        | Distinctness(combo)
        | PaidOtherwise(combo)
        | PaidUnfitting(combo)
        | BustIgnored(combo)
        | SometimesMissed(combo)) = self
        else {
            return None;
        };
        Some(combo)
    }

    /// Whether it rests on a lesser partition that pays what the scorer said.
    pub fn is_lesser_partition(self) -> bool {
        use Cause::*;
        matches!(
            self,
            LargerCombinationTaken
                | SpareDiceDropped
                | WildMisplaced
                | SometimesMissed(_)
                | LesserPartition
        )
    }
}

/// A roll that differs.
pub(super) struct Discrepancy<'a> {
    pub case: Case<'a>,
    pub cause: Cause,
}
