//! The settings of a rule file: the keys that can also be set from outside it, and swept.
//!
//! Each section stands beside the checked rules that it becomes.

use itertools::Itertools;

use super::bank_if::Formula;
use super::card::{CardRules, CardSection};
use super::combo::Combo;
use super::fields::Field;
use super::listed_die::find_face;
use super::reroll::RerollSection;
use super::section::{
    Key, List, Section, Setting, Value, at_least, fault, or_default, parse_flag_or, read_flag_or,
    section,
};
use super::shape::Shape;
use super::source::{Checked, Fault, Located};
use crate::base::words::unknown;
use crate::base::{Error, Result, limits};
use crate::dice::{Face, Faces, Label};

section! {
    /// The settings at the top of the file.
    Settings {
        /// The size of the hand.
        required dice: Key<i64>,
        /// The smallest throw in the tables, which is at most `dice`. The default is 1.
        optional min_dice: Key<i64>,
        /// Faces are numbered from 1 to this. The default is 6.
        optional sides: Key<i64>,
        /// With "many", the default, a roll scores any number of combinations. With "one" it scores
        /// a single one, which cannot be declined.
        optional pick: Key<Pick>,
        /// A turn of pressing one's luck: keep some dice, and then bank or throw the rest.
        optional turn: Section<TurnSection>,
        /// A turn of throwing, holding and throwing again, in place of `[turn]`.
        optional reroll: Section<RerollSection>,
        /// A race to a goal.
        optional game: Section<GameSection>,
        /// A scorecard with a box for each combination, in place of `[game]`.
        optional card: Section<CardSection>,
    }
}

section! {
    /// `[turn]`
    TurnSection {
        /// Once every die is kept, a fresh hand is optional (true, the default), compulsory
        /// ("forced") or not allowed (false).
        optional hot_dice: Key<HotDice>,
        /// The smallest total that can be banked, even to win. The default is 0.
        optional min_bank: Key<i64>,
        /// The smallest total that a player with no positive score can bank. The default is 0.
        optional opening: Key<i64>,
        /// What a run of busts costs.
        optional penalty: Section<PenaltySection>,
        /// "any", the default, allows every legal keep. "all" allows only a keep of the most
        /// points, and among those only one of the most dice. "face" allows only a keep that takes
        /// every die of each face that it takes.
        optional keep: Key<Keeping>,
        /// Dice that show these faces and are not in the keep leave the hand with it, for no
        /// points.
        optional lock: List<Label>,
        /// false makes a throw with nothing to keep no bust: the player keeps nothing and plays on.
        optional must_score: Key<bool>,
        /// The hand is a bag, and each throw is topped up blind to so many dice.
        optional draw: Key<i64>,
    }
}

section! {
    /// `penalty`, in `[turn]`
    PenaltySection {
        /// How many busts in a row bring the penalty.
        required busts: Key<i64>,
        /// The points that it takes away.
        required points: Key<i64>,
    }
}

section! {
    /// `[game]`
    GameSection {
        /// The score to reach, 1 or more.
        required goal: Key<i64>,
        /// true gives the others one last turn to beat whoever reached the goal. "equal" gives it
        /// only to the later seats. The default is false.
        optional final_round: Key<FinalRound>,
        /// The lowest possible score, 0 or less. The default is 0.
        optional floor: Key<i64>,
        /// true makes a bust of any keep that takes the score past the goal. It cannot go with a
        /// final round.
        optional exact: Key<bool>,
        /// An expression that a bank must meet unless it reaches the goal. It sees params, `score`
        /// and `total`.
        optional bank_if: Key<Formula>,
        /// true lets a player take over the dice and the total that the last player banked. It
        /// needs a `[turn]`.
        optional piggyback: Key<bool>,
        /// The scores to start with, by seat. Each is at least the floor and below the goal.
        optional start: List<i64>,
        /// Params of which a player may have one above 0. `loadout` says which wins most often.
        optional badges: List<String>,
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

/// Which keeps a player may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeping {
    Any,
    /// Only those of the most points, and among them of the most dice.
    All,
    /// Only those that take every die of each face that they take.
    Face,
}

/// Who gets a last turn once a player has reached the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FinalRound {
    Nobody,
    Everyone,
    LaterSeats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnRules {
    pub keep: Keeping,
    pub hot_dice: HotDice,
    pub min_bank: i64,
    pub opening: i64,
    pub penalty: Option<PenaltyKeys>,
    pub must_score: bool,
    /// The dice of a throw, if the hand is a bag.
    pub draw: Option<usize>,
}

impl TurnRules {
    /// Whether a player who has not opened needs more to bank than one who has.
    pub fn has_opening(self) -> bool {
        self.opening > self.min_bank
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PenaltyKeys {
    pub busts: i64,
    pub points: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameRules {
    pub goal: i64,
    pub final_round: FinalRound,
    pub floor: i64,
    pub exact: bool,
    pub piggyback: bool,
    /// The score that each seat starts with.
    pub start: [i64; limits::PLAYERS.most as usize],
}

impl Settings {
    pub fn pick(&self) -> Pick {
        or_default(&self.pick, Pick::Many)
    }

    pub fn draw(&self) -> &Key<i64> {
        self.turn.0.as_ref().map_or(&None, |turn| &turn.value.draw)
    }

    pub fn check_turn(&self) -> Checked<Option<TurnRules>> {
        let Some(section) = &self.turn.0 else { return Ok(None) };
        if let Some(card) = &self.card.0 {
            let message = "`[card]` cannot go with `[turn]`; its turns take `[reroll]`";
            return Err(Fault::new(message, &section.span.clone().or(card.span.clone())));
        }
        let TurnSection { hot_dice, min_bank, opening, penalty, keep, must_score, draw, .. } =
            &section.value;
        if draw.is_some() && hot_dice.is_some() {
            return Err(fault(
                "turn.hot_dice",
                hot_dice,
                "cannot go with `turn.draw`, as a bag has no hot dice",
            ));
        }
        let penalty = penalty.0.as_ref().map(|penalty| penalty.value.check()).transpose()?;
        Ok(Some(TurnRules {
            keep: or_default(keep, Keeping::Any),
            hot_dice: or_default(hot_dice, HotDice::May),
            min_bank: at_least("turn.min_bank", min_bank, 0)?.unwrap_or(0),
            opening: at_least("turn.opening", opening, 0)?.unwrap_or(0),
            penalty: penalty.filter(|penalty| penalty.points > 0),
            must_score: or_default(must_score, true),
            draw: at_least("turn.draw", draw, 1)?.map(|draw| draw.try_into().unwrap_or(usize::MAX)),
        }))
    }

    pub fn check_reroll(&self) -> Checked<Option<&RerollSection>> {
        let Some(section) = &self.reroll.0 else { return Ok(None) };
        if let Some(turn) = &self.turn.0 {
            let message = "`[reroll]` stands in place of `[turn]`; give only one";
            return Err(Fault::new(message, &section.span.clone().or(turn.span.clone())));
        }
        Ok(Some(&section.value))
    }

    pub fn check_card(
        &self,
        combos: &[Combo],
        params: &[(String, i64)],
    ) -> Checked<Option<CardRules>> {
        let Some(section) = &self.card.0 else {
            return match combos.iter().find_map(|combo| combo.joker.as_ref()) {
                Some(joker) => Err(Fault::new("`joker` needs `[card]`", &joker.span)),
                None => Ok(None),
            };
        };
        if self.pick() == Pick::Many {
            return Err(Fault::new("`[card]` needs `pick = \"one\"`", &section.span));
        }
        if let Some(game) = &self.game.0 {
            let message = "`[card]` stands in place of `[game]`; give only one";
            return Err(Fault::new(message, &section.span.clone().or(game.span.clone())));
        }
        section.value.check(combos, params).map(Some)
    }

    /// The faces whose dice are not thrown again, whether or not they are kept.
    pub fn check_lock(&self, faces: Faces) -> Checked<Vec<Face>> {
        let labels = self.turn.0.iter().flat_map(|turn| turn.value.lock.items());
        let labels = labels.chain(self.reroll.0.iter().flat_map(|turn| turn.value.lock.items()));
        labels.map(|label| find_face(label, faces)).collect()
    }

    /// The places of the params that are badges.
    pub fn check_badges(&self, params: &[(String, i64)]) -> Checked<Vec<usize>> {
        let names = || params.iter().map(|(name, _)| name.as_str());
        let badges = self.game.0.iter().flat_map(|game| game.value.badges.items());
        let place = |badge: &Located<String>| {
            let place = names().position(|name| name == badge.value);
            place.ok_or_else(|| Fault::new(unknown("param", &badge.value, names()), &badge.span))
        };
        badges.unique_by(|badge| &badge.value).map(place).collect()
    }

    pub fn check_game(&self) -> Checked<Option<GameRules>> {
        let Some(section) = &self.game.0 else { return Ok(None) };
        let GameSection { goal, final_round, floor, exact, piggyback, .. } = &section.value;
        let unset = || fault("game.goal", goal, "must be set too");
        let goal = at_least("game.goal", goal, 1)?.ok_or_else(unset)?;
        if or_default(floor, 0) > 0 {
            return Err(fault("game.floor", floor, "must be 0 or less, as scores start at 0"));
        }
        let (final_round, floor) =
            (or_default(final_round, FinalRound::Nobody), or_default(floor, 0));
        if or_default(exact, false) && final_round != FinalRound::Nobody {
            let problem = "cannot go with a final round, as nobody could beat an exact goal";
            return Err(fault("game.exact", exact, problem));
        }
        if or_default(piggyback, false) && self.turn.0.is_none() {
            let problem = "needs `[turn]`, as no other turn leaves dice to take over";
            return Err(fault("game.piggyback", piggyback, problem));
        }
        if or_default(piggyback, false) && self.draw().is_some() {
            let problem = "cannot go with `turn.draw`, as it is not clear what becomes of the bag";
            return Err(fault("game.piggyback", piggyback, problem));
        }
        let (exact, piggyback) = (or_default(exact, false), or_default(piggyback, false));
        let mut game =
            GameRules { goal, final_round, floor, exact, piggyback, start: Default::default() };
        section.value.check_start(&mut game)?;
        Ok(Some(game))
    }
}

impl GameSection {
    fn check_start(&self, GameRules { goal, floor, start, .. }: &mut GameRules) -> Checked<()> {
        let Some(list) = &self.start.0 else { return Ok(()) };
        limits::PLAYERS.check(list.value.len()).map_err(Fault::at(&list.span))?;
        for (start, listed) in start.iter_mut().zip(&list.value) {
            if !(*floor..*goal).contains(&listed.value) {
                let message = format!(
                    "a score to start with must be at least the floor, {floor}, and below the \
                     goal, {goal}"
                );
                return Err(Fault::new(message, &listed.span));
            }
            *start = listed.value;
        }
        Ok(())
    }
}

impl PenaltySection {
    fn check(&self) -> Checked<PenaltyKeys> {
        let (busts, points) = ("turn.penalty.busts", "turn.penalty.points");
        match (at_least(busts, &self.busts, 1)?, at_least(points, &self.points, 0)?) {
            (Some(busts), Some(points)) => Ok(PenaltyKeys { busts, points }),
            (None, _) => Err(fault(points, &self.points, &format!("needs `{busts}` too"))),
            (_, None) => Err(fault(busts, &self.busts, &format!("needs `{points}` too"))),
        }
    }
}

impl Value for Pick {
    const SHAPE: Shape = Shape::Words(&["many", "one"]);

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

impl Value for Keeping {
    const SHAPE: Shape = Shape::Words(&["any", "all", "face"]);

    fn read(field: Field) -> Checked<Self> {
        Self::parse(field.name, field.text()?).map_err(Fault::at(&field.span()))
    }

    fn parse(_: &str, text: &str) -> Result<Self> {
        match text {
            "any" => Ok(Self::Any),
            "all" => Ok(Self::All),
            "face" => Ok(Self::Face),
            _ => Err(Error::input(unknown("keep", text, ["any", "all", "face"]))),
        }
    }
}

impl Value for HotDice {
    const SHAPE: Shape = Shape::Either(&[Shape::Flag, Shape::Words(&["forced"])]);

    fn read(field: Field) -> Checked<Self> {
        read_flag_or(field, "forced", [Self::May, Self::Never, Self::Must])
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        parse_flag_or(name, text, "forced", [Self::May, Self::Never, Self::Must])
    }
}

impl Value for FinalRound {
    const SHAPE: Shape = Shape::Either(&[Shape::Flag, Shape::Words(&["equal"])]);

    fn read(field: Field) -> Checked<Self> {
        read_flag_or(field, "equal", [Self::Everyone, Self::Nobody, Self::LaterSeats])
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        parse_flag_or(name, text, "equal", [Self::Everyone, Self::Nobody, Self::LaterSeats])
    }
}
