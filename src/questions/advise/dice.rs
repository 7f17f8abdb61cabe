//! Which die of the hand each one is that was typed.

use itertools::Itertools;

use super::situation::Situation;
use crate::base::words::counted;
use crate::base::{Error, Result, limits, message, option};
use crate::dice::Face;
use crate::play::state::{Hands, Rulebook, TableDie};
use crate::rules::Deed;

impl Situation<'_> {
    /// The die of a place from 1. Those past the last are the ones that a trigger has added.
    pub(super) fn die(&self, hands: &Hands, number: usize, face: Option<Face>) -> Result<TableDie> {
        let (size, place) = (self.rules.hand.all().len(), number.wrapping_sub(1));
        let die = match hands.kinds.iter().position(|kind| kind.places.contains(&place)) {
            Some(kind) => TableDie { kind, stays: false, face, place },
            None if number > size && self.rules.adds_dice() => {
                TableDie { face, ..TableDie::more_of(hands.fair) }
            }
            None => {
                let problem = format!(" has the place {number}, but places are 1 to {size}");
                return Err(Error::input(message![option("places"), problem]));
            }
        };
        let can_be_turned = |face: &Face| {
            self.rules.triggers.iter().any(|trigger| {
                [Deed::Change(*face), Deed::ChangeBy(())].map(Some).contains(&trigger.deed)
            })
        };
        match face
            .filter(|face| hands.kinds[die.kind].die.weight(*face) == 0 && !can_be_turned(face))
        {
            Some(face) => {
                let (name, face) = (hands.name(&die), self.rules.hand.faces.label(face));
                Err(Error::input(format!("die {number} ({name}) cannot show {face}")))
            }
            None => Ok(die),
        }
    }

    pub(super) fn held_dice(&self, rulebook: &Rulebook) -> Result<Vec<TableDie>> {
        let faces = self.held.faces().iter().copied().map(Some);
        if !self.held_places.is_empty() {
            return self
                .held_places
                .iter()
                .zip(faces)
                .map(|(place, face)| self.die(&rulebook.hands, *place, face))
                .collect();
        }
        if rulebook.tells_held_kinds_apart() && !self.held.is_empty() {
            let kind = self.rules.hand.all()[0].name.replace(' ', "-");
            let example = format!(" needs the kind of each, as in {kind}:{}", self.held.names()[0]);
            return Err(Error::input(message!["the dice differ, so ", option("held"), example]));
        }
        Ok(faces.map(|face| TableDie { face, ..TableDie::more_of(0) }).collect())
    }

    pub(super) fn dice_in_hand(&self) -> Result<Vec<TableDie>> {
        let hands = Hands::new(self.rules);
        let lying = if self.holds_before_a_throw() { &self.held } else { &self.roll };
        let faces = lying.faces().iter().copied().map(Some).chain(std::iter::repeat(None));
        self.places()?
            .into_iter()
            .zip(faces)
            .map(|(place, face)| self.die(&hands, place, face))
            .collect()
    }

    /// Whether the dice `left` are about to be thrown again, beside any that are held.
    pub(super) fn holds_before_a_throw(&self) -> bool {
        self.options.left.is_some() && self.rules.reroll.is_some()
    }

    /// The place in the rule file of each die of the roll, from 1.
    pub(super) fn places(&self) -> Result<Vec<usize>> {
        let unthrown = self.options.offer.or(self.options.left);
        let lying = if self.holds_before_a_throw() { self.held.len() } else { self.roll.len() };
        let (thrown, size) = (unthrown.unwrap_or(0) + lying, self.rules.dice());
        let has_a_bag = !self.rules.hand.bag.is_empty();
        let fewest = if self.rules.turn.is_some() {
            usize::from(!has_a_bag || unthrown.is_none())
        } else {
            size
        };
        if !(fewest..=self.most_dice()).contains(&thrown) {
            let (from, size) = (if fewest < size { "1 to " } else { "" }, counted(size, "die"));
            return Err(Error::input(format!("a throw has {from}{size}, not {thrown}")));
        }
        match Some(&self.places).filter(|places| !places.is_empty()) {
            Some(places) if places.len() == thrown && places.iter().all_unique() => {
                Ok(places.clone())
            }
            Some(_) => {
                let problem =
                    format!(" needs a different place for each of the {}", counted(thrown, "die"));
                Err(Error::input(message![option("places"), problem]))
            }
            None if self.rules.hand.is_of_one_kind()
                || unthrown == Some(if has_a_bag { 0 } else { size }) =>
            {
                Ok((1..=thrown).collect())
            }
            None => {
                let dice = (1..).zip(self.rules.hand.all());
                let dice = dice.map(|(place, die)| format!("{place} is {}", die.name)).join(", ");
                let kind = self.rules.hand.all()[0].name.replace(' ', "-");
                let other_way = self
                    .roll
                    .names()
                    .first()
                    .map(|face| format!("; or type each with its kind, as in {kind}:{face}"));
                let need = " must give the place in the rule file of each die typed";
                Err(Error::input(message!["the dice differ, so ", option("places"), need])
                    .help(dice + &other_way.unwrap_or_default()))
            }
        }
    }

    pub(super) fn most_dice(&self) -> usize {
        if self.rules.adds_dice() { limits::DICE.most as usize } else { self.rules.dice() }
    }
}
