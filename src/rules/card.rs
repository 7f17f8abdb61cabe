//! `[card]`: a scorecard with a box for each combination.

use itertools::Itertools;

use super::combo::Combo;
use super::expression::Binding;
use super::fields::Field;
use super::section::{Key, List, Section, Setting, Value, fault, must_be, or_default, section};
use super::shape::Shape;
use super::source::{Checked, Fault, Located};
use crate::base::Result;
use crate::base::words::unknown;

section! {
    /// `[card]`
    CardSection {
        /// Points that are paid once, if some boxes hold enough together.
        optional bonus: Section<BonusSection>,
        /// The rules for a roll that fits a box after the box is filled.
        optional repeat: Section<RepeatSection>,
        /// true has the boxes filled in file order, jokers too.
        optional order: Key<bool>,
    }
}

section! {
    /// `bonus`, in `[card]`
    BonusSection {
        /// The names of the combinations that count towards the bonus.
        required boxes: List<String>,
        /// The least that those boxes must hold together.
        required from: Key<i64>,
        /// What the bonus pays.
        required points: Key<i64>,
    }
}

section! {
    /// `repeat`, in `[card]`
    RepeatSection {
        /// The box whose rolls count as repeats once it is filled.
        required of_box = "box": Key<String>,
        /// What a repeat pays besides, if that box holds more than 0. The default is 0.
        optional points: Key<i64>,
        /// With false, the default, a repeat scores as any roll would. With "free" it is a joker
        /// once its own boxes are filled. With "forced" it must also go into an own box if one is
        /// open.
        optional joker: Key<Joker>,
    }
}

/// Boxes go by the places of their combinations in the file.
#[derive(Clone, Debug, Hash)]
pub(crate) struct CardRules {
    pub bonus: Option<Bonus>,
    pub repeat: Option<Repeat>,
    /// Each turn must fill the first box that is open.
    pub in_order: bool,
    /// What each box pays for a joker, if it has that key.
    pub jokers: Vec<Option<i64>>,
}

/// Points that are paid once, if some boxes hold `from` or more together.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Bonus {
    pub boxes: Vec<usize>,
    pub from: i64,
    pub points: i64,
}

/// The rules for a roll that fits a box after the box is filled.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Repeat {
    pub of_box: usize,
    /// Paid as well, if that box holds more than 0.
    pub points: i64,
    pub joker: Joker,
}

/// Whether a repeat may stand in for other combinations, once its own boxes are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Joker {
    Never,
    Free,
    /// It must go into an own box, or else one outside the bonus, if it can.
    Forced,
}

impl CardSection {
    pub fn check(&self, combos: &[Combo], params: &[(String, i64)]) -> Checked<CardRules> {
        let bonus = self.bonus.0.as_ref().map(|bonus| bonus.value.check(combos)).transpose()?;
        let repeat = self.repeat.0.as_ref().map(|repeat| repeat.value.check(combos)).transpose()?;
        let params = params.iter().map(|(_, value)| *value).collect_vec();
        let joker = |(place, combo): (usize, &Combo)| match &combo.joker {
            Some(joker) if bonus.as_ref().is_some_and(|bonus| bonus.boxes.contains(&place)) => {
                Err(Fault::new("a box of the bonus takes no joker; remove this key", &joker.span))
            }
            Some(joker) => {
                joker.evaluate(&Binding { params: &params, ..Binding::default() }).map(Some)
            }
            None => Ok(None),
        };
        let jokers = combos.iter().enumerate().map(joker).try_collect()?;
        Ok(CardRules { bonus, repeat, in_order: or_default(&self.order, false), jokers })
    }
}

impl BonusSection {
    fn check(&self, combos: &[Combo]) -> Checked<Bonus> {
        let (Some(list), Some(from), Some(points)) = (&self.boxes.0, &self.from, &self.points)
        else {
            let message = "`card.bonus` needs its `boxes`, which only the rule file can give";
            return Err(Fault::new(message, &None));
        };
        if let Some(twin) = list.value.iter().duplicates_by(|name| &name.value).next() {
            return Err(Fault::new(format!("`{}` is listed twice", twin.value), &twin.span));
        }
        if list.value.is_empty() {
            return Err(Fault::new("`boxes` must name at least one combination", &list.span));
        }
        let boxes = list.value.iter().map(|name| find_box(name, combos)).try_collect()?;
        Ok(Bonus { boxes, from: from.value, points: points.value })
    }
}

impl RepeatSection {
    fn check(&self, combos: &[Combo]) -> Checked<Repeat> {
        let unset = || fault("card.repeat.box", &self.of_box, "must be set too");
        Ok(Repeat {
            of_box: find_box(self.of_box.as_ref().ok_or_else(unset)?, combos)?,
            points: or_default(&self.points, 0),
            joker: or_default(&self.joker, Joker::Never),
        })
    }
}

fn find_box(name: &Located<String>, combos: &[Combo]) -> Checked<usize> {
    let names = || combos.iter().map(|combo| combo.name.value.as_str());
    let place = names().position(|other| other == name.value);
    place.ok_or_else(|| Fault::new(unknown("box", &name.value, names()), &name.span))
}

impl Value for Joker {
    const SHAPE: Shape = Shape::Either(&[Shape::False, Shape::Words(&["free", "forced"])]);

    fn read(field: Field) -> Checked<Self> {
        match (field.flag(), field.text()) {
            (Ok(false), _) => Ok(Self::Never),
            (_, Ok("free")) => Ok(Self::Free),
            (_, Ok("forced")) => Ok(Self::Forced),
            _ => Err(field.must_be("false, \"free\" or \"forced\"")),
        }
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        match text {
            "false" => Ok(Self::Never),
            "free" => Ok(Self::Free),
            "forced" => Ok(Self::Forced),
            _ => Err(must_be(name, "false, free or forced", text)),
        }
    }
}
