//! How much of what is possible was ranked, in words.

use super::RankBy;
use crate::base::words::{counted, grouped};
use crate::base::{Context, option};
use crate::rules::Rules;

pub(super) struct Coverage {
    pub kinds: usize,
    pub possible: u128,
    /// The kinds left out as too weak, where there were too many hands to rank by throw.
    pub dropped: usize,
    /// Absent if every hand of the other kinds was ranked.
    pub shortlist: Option<Shortlist>,
    /// By game, how many of the leading hands played one, or why none could.
    pub games: Option<Result<usize, String>>,
}

pub(super) struct Shortlist {
    /// What its first hands were the best by, and how many those are.
    pub by: RankedFigure,
    pub first: usize,
    /// How many more were found by swapping dice, if that was tried.
    pub swapped: Option<usize>,
}

/// What all hands are ranked by. Points past a goal, if it has one, count for nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RankedFigure {
    Throw(Option<i64>),
    Turn(Option<i64>),
    Card,
}

impl RankedFigure {
    /// A turn with no choices is a throw.
    pub fn of(by: RankBy, rules: &Rules) -> Self {
        let goal = rules.game.filter(|_| by == RankBy::Game).map(|game| game.goal);
        match by {
            RankBy::Card => Self::Card,
            RankBy::Turn | RankBy::Game if rules.has_turn() => Self::Turn(goal),
            _ => Self::Throw(goal),
        }
    }

    fn in_words(self) -> String {
        let (name, goal) = match self {
            Self::Throw(goal) => ("mean throw", goal),
            Self::Turn(goal) => ("best turn", goal),
            Self::Card => ("best mean on the card", None),
        };
        goal.map_or(name.into(), |goal| format!("{name} up to the goal of {}", grouped(goal)))
    }
}

impl Coverage {
    pub fn is_whole(&self) -> bool {
        self.dropped == 0 && self.shortlist.is_none()
    }

    pub fn describe(
        &self,
        rules: &Rules,
        measure: RankedFigure,
        wanted: RankBy,
        context: &Context,
    ) -> String {
        let mut words = measure.in_words();
        if wanted == RankBy::Turn && !rules.has_turn() {
            words += &format!(", as these rules have no {}", rules.turn_section());
        }
        let fair = if rules.hand.is_fair() { "fair dice" } else { "the game's own dice" };
        let chance = format!("chance to win when moving first against {fair}");
        match &self.games {
            None => self.of_measure(&words, context),
            Some(Ok(games)) if *games as u128 == self.possible => {
                format!("Every hand was ranked by its {chance}, which is its value.")
            }
            Some(Ok(games)) => format!(
                "{} The {games} that lead by that{} were then ranked by their {chance}, which is their \
                 value. It is not proved that no other hand wins more often.",
                self.of_measure(&words, context),
                if self.is_whole() { ", which is proved," } else { "" },
            ),
            Some(Err(cause)) => format!(
                "{} That is their value, as their games against {fair} are not solved: {cause}.",
                self.of_measure(&words, context)
            ),
        }
    }

    fn of_measure(&self, measure: &str, context: &Context) -> String {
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
                " It holds the {} with the {}{}. {} widens it.",
                counted(first, "hand"),
                format_args!("best {}", by.in_words().trim_start_matches("best ")),
                swapped.unwrap_or_default(),
                context.spell(option("shortlist")),
            );
        }
        text
    }
}
