//! How far a player who plays to win looks ahead, where each turn takes a solve of its own.

use std::sync::Arc;

use crate::base::{Context, Result};
use crate::play::graph::CardGraph;
use crate::play::solve::{CardChances, Objective};
use crate::play::state::Standings;

/// The weight of the mean beside the chance to win. It is too small to outweigh any real gain, and
/// keeps a player playing well in a game that is decided.
pub(crate) const WEIGHT_OF_THE_MEAN: f64 = 1e-10;

#[derive(Clone, Copy)]
pub(crate) struct Foresight {
    /// With more boxes open than this, a card is played for the mean.
    boxes: usize,
    /// Two cards are solved exactly if that takes no more work than this.
    exact_work: f64,
    /// Whether the later players of a final round are taken to play for their own win. Otherwise they
    /// bank as soon as they lead, which is far quicker to find.
    pub solves_final_round: bool,
    /// In a race of three or more, totals and later rounds that are this rare are not planned for.
    pub rarest: f64,
}

impl Foresight {
    /// One thread does this exact work in about half a second.
    pub const OF_ADVICE: Self =
        Self { boxes: usize::MAX, exact_work: 1e10, solves_final_round: true, rarest: 1e-10 };
    /// A person waits for each move.
    pub const OF_A_MATCH: Self = Self { boxes: 8, ..Self::OF_ADVICE };
    /// There are many thousands of games to play.
    pub const OF_A_SIMULATION: Self =
        Self { boxes: 4, exact_work: 5e7, solves_final_round: false, rarest: 1e-4 };

    /// What the mover plays a card for, unless that is the mean.
    pub fn objective(
        self,
        model: &Arc<CardGraph>,
        standings: &Standings,
        context: &Context,
    ) -> Result<Option<Objective>> {
        let open = model.boxes.open(standings.card_of_the_mover().filled).count();
        let plays_to_win = standings.players.len() > 1 && open <= self.boxes;
        let objective =
            || CardChances::objective_to_win(model, standings, self.exact_work, context);
        plays_to_win.then(objective).transpose()
    }
}
