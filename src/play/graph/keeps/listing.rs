//! The keeps of a position as plain lists, for a program that does not know the rules.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::positions::Position;
use super::table::KeepTable;
use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::play::state::{PartEnumerator, ThrownDie};
use crate::rules::Rules;

/// What may be kept in the throws of one size, with some dice held.
#[derive(Default)]
pub(crate) struct KeepList {
    pub points: BTreeMap<Roll, i64>,
    /// The rolls that allow only some of the keeps among their dice, each with those.
    pub only: BTreeMap<Roll, Vec<Roll>>,
    /// The keeps that call for another throw.
    pub forcing: BTreeSet<Roll>,
}

impl KeepTable {
    /// Equal for the positions that have the same [`KeepList`].
    pub fn list_key(&self, position: Position) -> (usize, u32) {
        (self.positions.size(position), self.positions.state(position))
    }

    pub fn keep_list(
        &self,
        rules: &Rules,
        position: Position,
        context: &Context,
    ) -> Result<KeepList> {
        let (rolls, scoring) = (&self.keeps.rolls, &self.state(position).scoring);
        let (mut list, mut parts) =
            (KeepList::default(), PartEnumerator::new(&self.keeps, scoring));
        let throws = rolls.level(self.positions.size(position)).map(|row| rolls.roll(row));
        for roll in throws.filter(|roll| rules.can_show(roll)) {
            context.check()?;
            parts.truncate(0);
            roll.faces().iter().for_each(|&face| parts.push(ThrownDie { stride: 1, face }));
            let legal = parts.legal().collect_vec();
            if legal.len() < parts.scored().count() {
                list.only.insert(roll, legal.iter().map(|keep| rolls.roll(keep.row)).collect());
            }
            for keep in legal {
                list.points.insert(rolls.roll(keep.row), keep.points);
                list.forcing.extend(scoring.forces_a_throw(keep.row).then(|| rolls.roll(keep.row)));
            }
        }
        Ok(list)
    }

    /// Every part of the hand with every set of dice that is remembered beside it: those dice, the
    /// position that they make, and the one that they make after a keep that forces a throw.
    pub fn positions_by_held(&self) -> impl Iterator<Item = (Roll, [Position; 2])> {
        (0..self.positions.hands.count).flat_map(move |part| {
            let states = self.states.by_held(self.positions.hands.dice(part).count());
            states.map(move |(held, state)| {
                (held, [false, true].map(|is_forced| self.positions.find(part, state, is_forced)))
            })
        })
    }
}
