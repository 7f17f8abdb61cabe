//! Players who have nothing to choose.

use super::turns::{PlayTurns, Players, Seating};
use crate::play::graph::{Spot, ThrowOdds, ThrowWalk};
use crate::play::policy::{Policy, Sampler};
use crate::play::state::Standing;

pub(super) struct Throwers<'a> {
    pub seats: Seating<'a>,
    pub odds: &'a ThrowOdds,
}

impl Players for Throwers<'_> {
    fn on_this_thread(&self) -> PlayTurns<'_> {
        let walk =
            |standing| ThrowWalk { odds: self.odds, banks: &self.seats.rulebook.banks, standing };
        let sampler = Sampler::new(&walk(Standing::default()));
        Box::new(move |turns| {
            turns.iter_mut().try_for_each(|alike| {
                let walk = walk(alike.standings.of_the_mover());
                self.seats.play(
                    alike,
                    (&walk, &sampler),
                    &Policy::new(|never| match never {}),
                    |_| Spot::START,
                )
            })
        })
    }

    fn share_solves(&self) -> bool {
        false
    }
}
