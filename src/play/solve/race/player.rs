//! What one player of a game throws with, in the forms that the solver reads.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::graph::KeepGraph;
use crate::play::solve::keeps::{LastTurn, MaxTree};
use crate::play::state::{BankRules, RaceRules, Steps};

#[derive(Clone)]
pub(crate) struct Player {
    pub turn: Arc<KeepGraph>,
    /// The same for a player who counts a throw that wins at its score.
    pub for_points: Arc<KeepGraph>,
    pub banks: BankRules,
    /// Present if there is a final round.
    pub last_turn: Option<LastTurn>,
}

/// A player's turn as the kernel reads it.
pub(super) struct Trees {
    pub full: MaxTree,
    /// For the totals so high that more points change nothing, if a player may still throw there.
    /// Its choices gain nothing, so one row of the table is iterated with it.
    pub stationary: Option<MaxTree>,
    /// The least chance of a bust that a player runs by not banking.
    pub least_risk: f64,
}

impl Player {
    pub(super) fn new(
        (banks, for_points): (&BankRules, &Arc<KeepGraph>),
        size_reason: &str,
        context: &Context,
    ) -> Result<Self> {
        let (game, turn) = (banks.race, for_points.in_a_game());
        if game.has_final_round() && turn.can_score_for_ever() {
            let message = "the final round has no best play: a player can go on scoring with no \
                           risk of a bust";
            return Err(Error::new(ErrorKind::Rules, message));
        }
        let farthest = if game.has_final_round() { Steps::MAX } else { turn.least(false) };
        let chances = LastTurn::new(&turn, farthest, context);
        context.check()?;
        let chances = chances.map_err(|error| error.help(size_reason))?;
        chances.check_banks_at_times(&turn)?;
        let last_turn = game.has_final_round().then_some(chances);
        Ok(Self { turn, for_points: for_points.clone(), banks: banks.clone(), last_turn })
    }

    /// No total past `highest` needs telling apart. A lead `can_be_lost` if a reply has a chance
    /// that no lead takes away.
    pub(super) fn trees(
        &self,
        game: RaceRules,
        (highest, can_be_lost): (Steps, bool),
        context: &Context,
    ) -> Result<Trees> {
        let turn = &self.turn;
        // A game too large for these offsets is refused before it is played.
        let farthest = Steps::of_row(u32::MAX as usize / (turn.positions.count() + 1));
        let reach = highest.max(turn.least(false)).min(farthest);
        let throws_on = can_be_lost || turn.can_force_a_throw();
        Ok(Trees {
            // Under these rules, more points or more dice are too often worse.
            full: if game.is_exact() || game.has_piggyback() {
                MaxTree::new(turn, reach, context)?
            } else {
                MaxTree::with_pruning(turn, reach, context)?
            },
            stationary: throws_on.then(|| MaxTree::new(turn, Steps::ZERO, context)).transpose()?,
            least_risk: turn.throws.iter().map(|throw| throw.bust).fold(1.0, f64::min),
        })
    }
}

/// Hashes all that the solve reads.
impl Hash for Player {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.turn, &self.banks).hash(state);
    }
}
