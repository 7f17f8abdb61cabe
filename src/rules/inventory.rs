//! The dice that a player owns.

use itertools::Itertools;

use super::Rules;
use super::file::read_top;
use super::listed_die::{ListedDie, read_dice};
use super::source::{Checked, Source};
use crate::base::text::tidy;
use crate::base::words::{counted, printable};
use crate::base::{Error, Result, limits, message, question};
use crate::dice::{Die, Faces};

/// Dice, each with how many there are of it: a hand to play with, or a stock to choose from.
///
/// The default lists none, and so gives a hand of fair dice.
///
/// ```
/// use hotdice::{Context, Inventory, Rules, TurnOptions};
///
/// let rules = Rules::preset("pig")?;
/// let hand = Inventory::from_toml("[[die]]\nweights = [1, 0, 0, 0, 0, 1]", &rules)?;
/// let turn = hotdice::turn(&rules, &TurnOptions::default().hand(hand), &Context::default())?;
/// assert_eq!(turn.expected_points, 3.0);
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// What messages call it.
    name: String,
    pub(crate) dice: Vec<(Die, usize)>,
    /// Those of the rules that it was read for.
    pub(crate) faces: Option<Faces>,
}

impl Inventory {
    /// Reads `[[die]]` entries for these rules' dice. The text may be a whole rule file.
    pub fn from_toml(text: &str, rules: &Rules) -> Result<Self> {
        Self::parse("the inventory", &tidy(text), rules)
    }

    pub(crate) fn parse(name: &str, text: &str, rules: &Rules) -> Result<Self> {
        let source = Source { name: printable(name), text: text.into() };
        let dice = read_top("inventory", text, |top| {
            let listed = top.key("die").optional(read_dice)?.unwrap_or_default();
            listed.iter().map(|die| Ok((die.check(rules.hand.faces)?, die.count))).collect()
        });
        Self::new(name, dice.map_err(|fault| source.error(fault))?, rules)
    }

    pub(crate) fn new(name: &str, dice: Vec<(Die, usize)>, rules: &Rules) -> Result<Self> {
        limits::INVENTORY_DICE.check(dice.len()).map_err(|error| error.at(name))?;
        Ok(Self { name: name.into(), dice, faces: Some(rules.hand.faces) })
    }

    pub(crate) fn count(&self) -> usize {
        self.dice.iter().map(|(_, count)| *count).fold(0, usize::saturating_add)
    }

    /// The same dice under rules that may have other faces. They must have all that the dice show.
    pub(crate) fn for_rules(&self, rules: &Rules) -> Result<Self> {
        let (theirs, ours) = (rules.hand.faces, self.faces.unwrap_or(rules.hand.faces));
        let die =
            |(die, count): &(Die, usize)| Ok((ListedDie::of(die, ours).check(theirs)?, *count));
        let dice = self.dice.iter().map(die).collect::<Checked<_>>();
        Self::new(
            &self.name,
            dice.map_err(|fault| Error::input(fault.message).at(&self.name))?,
            rules,
        )
    }
}

impl Rules {
    /// These rules with the dice of a hand, if one is given. `option` is what gave it.
    pub(crate) fn with_hand(&self, hand: Option<&Inventory>, option: &'static str) -> Result<Self> {
        let Some(hand) = hand else { return Ok(self.clone()) };
        let hand = hand.for_rules(self).map_err(|error| error.in_option(option))?;
        let size = self.hand.all().len();
        if hand.count() > size {
            let (name, count) = (&hand.name, counted(hand.count(), "die"));
            let error = Error::input(format!("{name} lists {count}, and a hand has {size}"));
            let advice = message![question("loadout"), " finds the best hand of an inventory"];
            return Err(error.help(advice).in_option(option));
        }
        let dice = hand.dice.iter().flat_map(|(die, count)| std::iter::repeat_n(die, *count));
        // With no dice listed, fair ones are asked for.
        let own = self.hand.all().iter().skip(hand.count()).filter(|_| hand.count() > 0);
        self.with_dice(&dice.chain(own).cloned().collect_vec())
    }

    /// The dice of a player who owns none: fair ones, unless the rule file lists every die.
    pub(crate) fn standard_dice(&self) -> Vec<Die> {
        let listed: usize = self.file.dice.iter().map(|die| die.count).sum();
        if listed == self.hand.all().len() { self.hand.all().into() } else { Vec::new() }
    }
}
