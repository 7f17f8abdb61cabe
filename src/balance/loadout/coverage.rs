//! How much of what is possible was ranked, in words.

use super::RankBy;
use crate::context::Context;
use crate::message::option;
use crate::rules::Rules;
use crate::words::{counted, grouped};

pub(super) struct Coverage {
    pub kinds: usize,
    pub possible: u128,
    /// The kinds left out as too weak, where there were too many hands to rank by throw.
    pub dropped: usize,
    /// Absent if every hand of the other kinds was ranked.
    pub shortlist: Option<Shortlist>,
}

pub(super) struct Shortlist {
    /// What its first hands were the best by, and how many those are.
    pub by: RankBy,
    pub first: usize,
    /// How many more were found by swapping dice, if that was tried.
    pub swapped: Option<usize>,
}

impl RankBy {
    fn in_words(self) -> &'static str {
        match self {
            Self::Throw => "mean throw",
            Self::Turn => "best turn",
            Self::Card => "best mean on the card",
        }
    }
}

impl Coverage {
    pub fn is_whole(&self) -> bool {
        self.dropped == 0 && self.shortlist.is_none()
    }

    /// The hands were ranked `by` what was `wanted`, or else by their throw.
    pub fn describe(&self, rules: &Rules, [by, wanted]: [RankBy; 2], context: &Context) -> String {
        let measure = match by == wanted {
            true => by.in_words().into(),
            false => format!("{}, as these rules have no {}", by.in_words(), rules.turn_section()),
        };
        let hands = format!(
            "{} of {} of dice",
            counted(self.possible, "hand"),
            counted(self.kinds, "kind")
        );
        if self.is_whole() {
            if self.possible == 1 {
                return format!("The dice make only one hand. Its value is its {measure}.");
            }
            return format!("All {hands} were ranked by {measure}.");
        }
        let mut text = format!(
            "A shortlist was ranked by {measure}, not all {hands}, so a better hand may exist."
        );
        if self.dropped > 0 {
            text += &format!(
                " It leaves out the {} of which a whole hand would throw least.",
                counted(self.dropped, "kind")
            );
        }
        if let Some(Shortlist { by, first, swapped }) = self.shortlist {
            let swapped = swapped.map(|more| {
                let how = "found by swapping one die of a leading hand until no swap helped";
                format!(", and {} more {how}", grouped(more))
            });
            text += &format!(
                " It holds the {} with the best {}{}. {} widens it.",
                counted(first, "hand"),
                if by == RankBy::Turn { "turn" } else { by.in_words() },
                swapped.unwrap_or_default(),
                context.spell(option("shortlist")),
            );
        }
        text
    }
}
