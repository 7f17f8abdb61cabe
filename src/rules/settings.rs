//! The settings of a rule file: the keys that can also be set from outside it, and swept.
//!
//! Each section stands beside the checked rules that it becomes.

use super::fields::Field;
use super::section::{Entry, Key, Section, Value, at_least, fault, must_be, or_default, section};
use super::source::{Checked, Fault};
use crate::error::{Error, Result};
use crate::words::unknown;

section! {
    /// The settings at the top of the file.
    Settings needs [dice] {
        dice: Key<i64>,
        min_dice: Key<i64>,
        sides: Key<i64>,
        pick: Key<Pick>,
        turn: Section<TurnSection>,
        game: Section<GameSection>,
    }
}

section! {
    /// `[turn]`
    TurnSection needs [] {
        hot_dice: Key<HotDice>,
        min_bank: Key<i64>,
        opening: Key<i64>,
        penalty: Section<PenaltySection>,
    }
}

section! {
    /// `penalty`, in `[turn]`
    PenaltySection needs [busts, points] {
        busts: Key<i64>,
        points: Key<i64>,
    }
}

section! {
    /// `[game]`
    GameSection needs [goal] {
        goal: Key<i64>,
        final_round: Key<bool>,
        floor: Key<i64>,
    }
}

/// How many combinations a roll scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Many,
    One,
}

/// Whether a player who has kept all the dice throws them again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HotDice {
    May,
    Must,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnRules {
    pub hot_dice: HotDice,
    pub min_bank: i64,
    pub opening: i64,
    pub penalty: Option<Penalty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Penalty {
    pub busts: i64,
    pub points: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameRules {
    pub goal: i64,
    pub final_round: bool,
    pub floor: i64,
}

impl Settings {
    pub fn pick(&self) -> Pick {
        or_default(&self.pick, Pick::Many)
    }

    pub fn check_turn(&self) -> Checked<Option<TurnRules>> {
        let Some(section) = &self.turn.0 else { return Ok(None) };
        if self.pick() == Pick::One {
            return Err(Fault::new("`[turn]` needs `pick = \"many\"`", &section.span));
        }
        let TurnSection { hot_dice, min_bank, opening, penalty } = &section.value;
        let penalty = penalty.0.as_ref().map(|penalty| penalty.value.check()).transpose()?;
        Ok(Some(TurnRules {
            hot_dice: or_default(hot_dice, HotDice::May),
            min_bank: at_least("turn.min_bank", min_bank, 0)?.unwrap_or(0),
            opening: at_least("turn.opening", opening, 0)?.unwrap_or(0),
            penalty: penalty.filter(|penalty| penalty.points > 0),
        }))
    }

    pub fn check_game(&self) -> Checked<Option<GameRules>> {
        let Some(section) = &self.game.0 else { return Ok(None) };
        let GameSection { goal, final_round, floor } = &section.value;
        let unset = || fault("game.goal", goal, "must be set too");
        let goal = at_least("game.goal", goal, 1)?.ok_or_else(unset)?;
        if or_default(floor, 0) > 0 {
            return Err(fault("game.floor", floor, "must be 0 or less, as scores start at 0"));
        }
        let (final_round, floor) = (or_default(final_round, false), or_default(floor, 0));
        Ok(Some(GameRules { goal, final_round, floor }))
    }
}

impl PenaltySection {
    fn check(&self) -> Checked<Penalty> {
        let (busts, points) = ("turn.penalty.busts", "turn.penalty.points");
        match (at_least(busts, &self.busts, 1)?, at_least(points, &self.points, 0)?) {
            (Some(busts), Some(points)) => Ok(Penalty { busts, points }),
            (None, _) => Err(fault(points, &self.points, &format!("needs `{busts}` too"))),
            (_, None) => Err(fault(busts, &self.busts, &format!("needs `{points}` too"))),
        }
    }
}

impl Value for Pick {
    fn read(field: Field) -> Checked<Self> {
        Self::parse(field.name, field.text()?).map_err(Fault::at(&field.span()))
    }

    fn parse(_: &str, text: &str) -> Result<Self> {
        match text {
            "many" => Ok(Self::Many),
            "one" => Ok(Self::One),
            _ => Err(Error::input(unknown("pick", text, ["many", "one"]))),
        }
    }
}

impl Value for HotDice {
    fn read(field: Field) -> Checked<Self> {
        match field.flag() {
            Ok(true) => Ok(Self::May),
            Ok(false) => Ok(Self::Never),
            Err(_) if field.text().is_ok_and(|word| word == "forced") => Ok(Self::Must),
            Err(_) => Err(field.must_be("true, false or \"forced\"")),
        }
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        match text {
            "true" => Ok(Self::May),
            "false" => Ok(Self::Never),
            "forced" => Ok(Self::Must),
            _ => Err(must_be(name, "true, false or forced", text)),
        }
    }
}
