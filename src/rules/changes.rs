//! Changes to a rule file from outside it.

use std::fmt::Display;

use itertools::Itertools;

use super::RuleFile;
use super::section::{Setting, Value};
use super::settings::Settings;
use super::source::Located;
use crate::base::words::unknown;
use crate::base::{Error, Result};

/// Changes to a [`RuleFile`]. All are made before the rules are checked, so that settings which
/// need each other can be given together.
///
/// ```
/// use hotdice::{Changes, RuleFile};
///
/// let changes = Changes::default().set("turn.penalty.busts", 3).set("turn.penalty.points", 500);
/// let rules = RuleFile::preset("farkle")?.rules(&changes.dice(5))?;
/// assert_eq!(rules.dice(), 5);
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Changes {
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) min_dice: Option<i64>,
    pub(crate) dice: Option<i64>,
}

impl Changes {
    /// Sets a param, or a setting such as `game.goal`. Of two values for one name, the later stands.
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.settings.push((name.into(), value.to_string()));
        self
    }

    /// Plays with a hand of so many dice, which are the first that the file lists.
    pub fn dice(self, dice: impl Into<Option<usize>>) -> Self {
        Self { dice: dice.into().map(whole), ..self }
    }

    /// Starts tables at so many dice.
    pub fn min_dice(self, min_dice: impl Into<Option<usize>>) -> Self {
        Self { min_dice: min_dice.into().map(whole), ..self }
    }

    /// What [`Self::set`] was given: `straight=2000 game.goal=4000`.
    pub(crate) fn spelled(&self) -> String {
        self.settings.iter().map(|(name, value)| format!("{name}={value}")).join(" ")
    }

    /// `5`, `3..5`, or nothing.
    pub(crate) fn spelled_dice(&self) -> String {
        let least = self.min_dice.map(|least| format!("{least}.."));
        least.into_iter().chain(self.dice.map(|most| most.to_string())).join("")
    }

    /// The option by which these changes give a param or a setting a value, if they do.
    pub(crate) fn option_that_sets(&self, name: &str) -> Option<&'static str> {
        let by_dice =
            name == "dice" && self.dice.is_some() || name == "min_dice" && self.min_dice.is_some();
        by_dice.then_some("dice").or(self
            .settings
            .iter()
            .any(|setting| setting.0 == name)
            .then_some("set"))
    }
}

fn whole(dice: usize) -> i64 {
    i64::try_from(dice).unwrap_or(i64::MAX)
}

impl RuleFile {
    /// The file with these changes made, and still unchecked.
    pub fn changed(&self, changes: &Changes) -> Result<Self> {
        let mut file = self.clone();
        let dice = Some(changes.spelled_dice())
            .filter(|count| !count.is_empty())
            .map(|count| format!("dice={count}"));
        let spelled = [self.changes.to_string(), changes.spelled()].into_iter().chain(dice);
        file.changes = spelled.filter(|setting| !setting.is_empty()).join(" ").into();
        let last_dice = changes.settings.iter().rposition(|(name, _)| name == "dice");
        let mut made = self.settings_made.to_vec();
        for (place, (name, value)) in changes.settings.iter().enumerate() {
            // A smaller hand drops listed dice, which a later, larger one would lack.
            if name == "dice" && (Some(place) != last_dice || changes.dice.is_some()) {
                file.clone().set(name, value).map_err(|error| error.in_option("set"))?;
                continue;
            }
            file.set(name, value).map_err(|error| error.in_option("set"))?;
            made.push((name.clone(), value.clone()));
        }
        if let Some(dice) = changes.dice {
            file.set_dice(dice);
            made.push(("dice".into(), dice.to_string()));
        }
        file.settings_made = made.into();
        if let Some(least) = changes.min_dice {
            file.settings.min_dice = Some(Located::nowhere(least));
        }
        Ok(file)
    }

    /// Sets a param or a setting. A setting of a section adds that section if it is absent.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let value = value.trim().trim_matches('"');
        if let Some((_, param)) = self.params.iter_mut().find(|(param, _)| param == name) {
            *param = i64::parse(name, value)?;
            return Ok(());
        }
        let settings = Settings::names("");
        if !settings.iter().any(|setting| setting == name) {
            let known = self.params.iter().map(|(param, _)| param).chain(&settings);
            return Err(Error::input(unknown("param or setting", name, known.map(String::as_str))));
        }
        if name == "dice" {
            self.set_dice(i64::parse(name, value)?);
        }
        self.settings.set(name, name, value)
    }

    /// The value of a param, or of a whole-number setting that is given.
    pub(crate) fn whole(&self, name: &str) -> Option<i64> {
        let param = self.params.iter().find(|(param, _)| param == name);
        param.map(|(_, value)| *value).or_else(|| self.settings.whole(name))
    }

    /// Replaces `dice`, lowers `min_dice` if need be, and keeps the first listed dice.
    pub(crate) fn set_dice(&mut self, dice: i64) {
        self.settings.dice = Some(Located::nowhere(dice));
        if let Some(least) = self.settings.min_dice.as_mut().filter(|least| least.value > dice) {
            *least = Located::nowhere(dice);
        }
        let mut room = usize::try_from(dice).unwrap_or(0);
        self.dice.retain_mut(|die| {
            die.count = die.count.min(room);
            room -= die.count;
            die.count > 0
        });
    }
}
