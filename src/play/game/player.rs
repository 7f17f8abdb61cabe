//! What one player of a game throws with, in the forms that the solver reads.

use std::hash::{Hash, Hasher};

use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::play::model::{
    BankRules, Choice, Choices, Freedom, GameModel, KeepTable, Position, Steps, TurnModel,
};
use crate::play::press::{LastTurn, MaxTree, NodeOrder, check_can_end};
use crate::rules::Rules;

#[derive(Clone)]
pub(crate) struct Player {
    pub turn: TurnModel,
    /// The same for a player who only counts points, if a throw can win and so it differs.
    for_points: Option<TurnModel>,
    pub banks: BankRules,
    /// Present if there is a final round.
    pub last_turn: Option<LastTurn>,
    listed: Choices,
}

/// A player's turn as the kernel reads it.
pub(super) struct Trees {
    pub full: MaxTree,
    /// A smaller tree, right as long as the whole hand is the best position and more points never
    /// hurt. Each pass checks the first.
    pub shortcut: Option<MaxTree>,
    /// For the totals so high that more points change nothing, if a player may still throw there.
    /// Its choices gain nothing, so one row of the table is iterated with it.
    pub stationary: Option<MaxTree>,
    /// The least chance of a bust that a player runs by not banking.
    pub least_risk: f64,
}

impl Player {
    pub(super) fn new(
        rules: &Rules,
        table: &KeepTable,
        (game, size_reason): (GameModel, &str),
        context: &Context,
    ) -> Result<Self> {
        let listed = game.choices(rules);
        let for_points = TurnModel::new(table, game.step, listed, context)?;
        let (turn, for_points) = match for_points.in_a_game() {
            Some(turn) => (turn, Some(for_points)),
            None => (for_points, None),
        };
        check_can_end(&turn, context)?;
        if game.has_final_round() && turn.can_score_for_ever() {
            let message = "the final round has no best play: a player can go on scoring with no \
                           risk of a bust";
            return Err(Error::new(ErrorKind::Rules, message));
        }
        let last_turn = game.has_final_round().then(|| LastTurn::new(&turn, Steps::MAX, context));
        context.check()?;
        let last_turn = last_turn.transpose().map_err(|error| error.help(size_reason))?;
        let banks = BankRules::pressed((rules, 2), game, &turn, context)?;
        Ok(Self { turn, for_points, banks, last_turn, listed })
    }

    /// The turn of a player who counts a throw that wins at its score.
    pub fn for_points(&self) -> &TurnModel {
        self.for_points.as_ref().unwrap_or(&self.turn)
    }

    /// No total past `highest` needs telling apart. A lead `can_be_lost` if a reply has a chance
    /// that no lead takes away.
    pub(super) fn trees(
        &self,
        highest: Steps,
        can_be_lost: bool,
        order: NodeOrder,
        context: &Context,
    ) -> Result<Trees> {
        let turn = &self.turn;
        // A game too large for these offsets is refused before it is played.
        let farthest = Steps::of_row(u32::MAX as usize / (turn.positions.count() + 1));
        let reach = highest.max(turn.least(false)).min(farthest);
        let tree = |turn: &TurnModel, reach| MaxTree::new(turn, reach, order, context);
        let may_cut =
            self.listed == Choices::Richest && turn.freedoms[Position::WHOLE] == Freedom::Free;
        let throws_on = can_be_lost || turn.can_force_a_throw();
        Ok(Trees {
            full: tree(turn, reach)?,
            shortcut: may_cut.then(|| tree(&taking_hot_dice(turn, context)?, reach)).transpose()?,
            stationary: throws_on.then(|| tree(turn, Steps::ZERO)).transpose()?,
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

/// The turn of a player who takes hot dice whenever no other choice gains more.
fn taking_hot_dice(turn: &TurnModel, context: &Context) -> Result<TurnModel> {
    let is_hot = |choice: &Choice| choice.next == Position::WHOLE;
    let weighed = |_, choices: &[Choice]| {
        let hot = choices.iter().copied().filter(is_hot).map(|it| it.gain).max();
        Some(choices.iter().copied().filter(|it| is_hot(it) || Some(it.gain) > hot).collect())
    };
    turn.narrowed(weighed, context)
}
