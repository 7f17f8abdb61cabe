//! Changes to a rule file from outside it: `--set` and `--dice`.

use super::source::Located;
use super::{HotDice, RuleFile};
use crate::error::{Error, Result};
use crate::words::{shortened, unknown};

pub(crate) const SETTINGS: [&str; 12] = [
    "dice",
    "min_dice",
    "sides",
    "pick",
    "turn.hot_dice",
    "turn.min_bank",
    "turn.opening",
    "turn.penalty.busts",
    "turn.penalty.points",
    "game.goal",
    "game.final_round",
    "game.floor",
];

/// A sweep's row holds these beside the params, so no param may share their names.
pub(crate) const SWEEP_COLUMNS: [&str; 8] = [
    "mean",
    "bust",
    "greedy_differing",
    "turn_points",
    "first_player_wins",
    "expected_turns",
    "error",
    "off_target",
];

impl RuleFile {
    /// Sets a param or a setting. A setting of `turn` or `game` adds that section if it is absent.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let value = value.trim().trim_matches('"');
        let must_be =
            |what| Error::input(format!("`{name}` must be {what}, not `{}`", shortened(value, 30)));
        let whole = || value.replace('_', "").parse().map_err(|_| must_be("a 64-bit whole number"));
        if let Some((_, param)) = self.params.iter_mut().find(|(param, _)| param == name) {
            *param = whole()?;
            return Ok(());
        }
        let Some(setting) = SETTINGS.into_iter().find(|setting| *setting == name) else {
            let known = self.params.iter().map(|(param, _)| param.as_str()).chain(SETTINGS);
            return Err(Error::input(unknown("param or setting", name, known)));
        };
        match setting {
            "dice" => self.set_dice(whole()?),
            "pick" => self.pick = value.parse()?,
            "turn.hot_dice" => {
                self.hot_dice = Some(Located::nowhere(match value {
                    "true" => HotDice::May,
                    "false" => HotDice::Never,
                    "forced" => HotDice::Must,
                    _ => return Err(must_be("true, false or forced")),
                }));
            }
            "game.final_round" => {
                self.final_round = Some(value.parse().map_err(|_| must_be("true or false"))?);
            }
            _ => self.set_number(setting, whole()?),
        }
        if setting.starts_with("turn.") {
            self.hot_dice.get_or_insert(Located::nowhere(HotDice::May));
        } else if setting.starts_with("game.") {
            self.final_round.get_or_insert(false);
        }
        Ok(())
    }

    /// Replaces `dice`, lowers `min_dice` if need be, and keeps the first listed dice.
    pub fn set_dice(&mut self, dice: i64) {
        self.set_number("dice", dice);
        if self.number("min_dice").is_some_and(|least| least.value > dice) {
            self.set_number("min_dice", dice);
        }
        let mut room = usize::try_from(dice).unwrap_or(0);
        self.dice.retain_mut(|die| {
            die.count = die.count.min(room);
            room -= die.count;
            die.count > 0
        });
    }

    pub fn set_number(&mut self, setting: &'static str, value: i64) {
        self.numbers.retain(|(name, _)| *name != setting);
        self.numbers.push((setting, Located::nowhere(value)));
    }
}
