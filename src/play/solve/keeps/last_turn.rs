//! The best chance to bank at least some total: in the last turn of a final round, or for a target.
//!
//! With n steps still needed in position p, the chance is `C(n, p) = P(win) + Σ P(class) × max
//! C(n − gain, next)`, and `C(0, p)` is 1 wherever the player may bank. With nothing needed, or
//! with more than can ever come, n no longer changes, and the equation is iterated until it holds.

use itertools::Itertools;

use super::max_tree::MaxTree;
use crate::base::{Context, Result, limits};
use crate::play::graph::{ByPosition, Choice, Ends, KeepGraph, Offer, Position};
use crate::play::state::{Action, Steps, cannot_end};

const WHOLE: Position = Position::WHOLE;

/// A chance below this counts as none. It is a ten-thousandth of a game's tolerance.
pub(crate) const HOPELESS: f64 = 1e-13;

/// Whether an iteration has moved a figure by more than rounding.
#[inline]
pub(crate) fn has_moved(old: f64, new: f64) -> bool {
    (new - old).abs() > 4.0 * f64::EPSILON * new.abs().max(1.0)
}

/// The chances in one position.
#[derive(Clone, Copy)]
struct Chances {
    /// Of a player who throws from there.
    throw: f64,
    /// Of one who has just made a keep.
    kept: f64,
}

#[derive(Clone)]
pub(crate) struct LastTurn {
    /// By steps still needed. The last row is for a total that is out of reach, where only a throw
    /// that wins at once can help.
    rows: Vec<ByPosition<Chances>>,
    /// By steps needed, before the first throw.
    pub chances: Vec<f64>,
}

impl LastTurn {
    /// `turn` is that of a game. Totals past `farthest` count as out of reach.
    pub fn new(turn: &KeepGraph, farthest: Steps, context: &Context) -> Result<Self> {
        let has_hope = |last: &Self, out_of_reach: f64| {
            last.chances[last.chances.len() - 1] - out_of_reach > HOPELESS
        };
        Self::while_it_has_hope(turn, (has_hope, HOPELESS), farthest, context)
    }

    /// For a turn that is played for points, from any position and however small the chance.
    pub fn for_target(turn: &KeepGraph, needed: Steps, context: &Context) -> Result<Self> {
        turn.check_can_stop()?;
        Self::down_to(turn, f64::MIN_POSITIVE, needed, context)
    }

    /// The same for every total up to `farthest` that some position makes with chance `rarest`.
    pub fn down_to(
        turn: &KeepGraph,
        rarest: f64,
        farthest: Steps,
        context: &Context,
    ) -> Result<Self> {
        let has_hope = |last: &Self, _| {
            last.rows[last.rows.len() - 1].iter().any(|chances| chances.throw >= rarest)
        };
        Self::while_it_has_hope(turn, (has_hope, rarest), farthest, context)
    }

    /// `has_hope` also gets the chance of a player for whom the total is out of reach. It holds at
    /// least while the whole hand's chance is `rarest` above that.
    fn while_it_has_hope(
        turn: &KeepGraph,
        (has_hope, rarest): (impl Fn(&Self, f64) -> bool, f64),
        farthest: Steps,
        context: &Context,
    ) -> Result<Self> {
        let work_at_a_total = turn.choice_count();
        let can_go_on =
            !turn.can_win() && turn.positions.all().all(|position| turn.may_throw(position));
        let turn = &*turn.where_points_never_hurt(context)?;
        let out_of_reach = settled(turn, false, context)?;
        let mut last = Self { rows: vec![settled(turn, true, context)?], chances: vec![1.0] };
        let most_rows = Steps::of_row(limits::TURN_STATES.most as usize / turn.positions.count());
        let tree = MaxTree::new(turn, farthest.min(most_rows).max(Steps::ONE), context)?;
        // The rows lie back to back with their positions reversed, so that an offset of the tree
        // counts back from the end. Those in front are for keeps that gain more than is needed.
        let reversed = |row: &ByPosition<Chances>| row.iter().rev().map(|it| it.kept).collect_vec();
        let (mut kept, mut maxima) = (reversed(&last.rows[0]).repeat(tree.reach.row()), Vec::new());
        while has_hope(&last, out_of_reach[WHOLE].throw) && last.horizon() <= farthest {
            context.check()?;
            let needed = last.horizon();
            let rows = if can_go_on {
                last.least_horizon(rarest).min(farthest).max(needed)
            } else {
                needed
            };
            for (limit, size) in [
                (limits::TURN_STATES, turn.positions.count()),
                (limits::TURN_WORK, work_at_a_total),
            ] {
                limit.check(rows.0 as u128 * size as u128).map_err(|_| limit.passed())?;
            }
            let end = kept.len() + turn.positions.count() - 1;
            let row = row(turn, false, |position| {
                let tree = &tree.trees[position.index()];
                tree.worth(Ends::OF_A_LAST_TURN, |offset| kept[end - offset], &mut maxima)
            });
            kept.extend(reversed(&row));
            last.chances.push(row[WHOLE].throw);
            last.rows.push(row);
        }
        last.rows.push(out_of_reach);
        Ok(last)
    }

    /// How far the rows are sure to go, so that too many are refused early. A player who makes the
    /// last row's total with a chance c from any position makes k times that with a chance of cᵏ,
    /// if the turn can always go on.
    fn least_horizon(&self, rarest: f64) -> Steps {
        let total = self.rows.len() - 1;
        let least = self.rows[total].iter().map(|chances| chances.throw).fold(0.5, f64::min);
        Steps::of_row(total * (rarest.ln() / least.ln()) as usize)
    }

    /// Refuses a turn that so rarely banks that rounding would swamp the figures of a game.
    pub fn check_banks_at_times(&self, turn: &KeepGraph) -> Result<()> {
        const RAREST_BANK: f64 = 1e-7;
        if self.chance(turn.least(false)) < RAREST_BANK {
            let why = "less than one turn in ten million can reach turn.min_bank and turn.opening";
            return Err(cannot_end(why));
        }
        Ok(())
    }

    /// The least total that is out of reach.
    pub fn horizon(&self) -> Steps {
        Steps::of_row(self.chances.len())
    }

    /// The chance to bank `needed` or more in a turn.
    #[inline]
    pub fn chance(&self, needed: Steps) -> f64 {
        self.chances.get(needed.row()).copied().unwrap_or_else(|| self.throw(needed, WHOLE))
    }

    /// The chance of a player who has just made a keep.
    #[inline]
    pub fn worth(&self, needed: Steps, position: Position) -> f64 {
        self.at(needed, position).kept
    }

    /// The chance of a player who throws from a position.
    #[inline]
    pub fn throw(&self, needed: Steps, position: Position) -> f64 {
        self.at(needed, position).throw
    }

    /// The chance of a player who takes an offer, and needs `enough` in all.
    #[inline]
    pub fn taking(&self, offer: Offer, enough: Steps) -> f64 {
        self.throw(offer.total.short_of(enough), offer.position)
    }

    #[inline]
    fn at(&self, needed: Steps, position: Position) -> Chances {
        self.rows[needed.row().min(self.rows.len() - 1)][position]
    }
}

fn row(
    turn: &KeepGraph,
    has_enough: bool,
    mut throw: impl FnMut(Position) -> f64,
) -> ByPosition<Chances> {
    turn.positions.map(|position| {
        let throw = throw(position);
        let kept = match turn.freedoms[position].act(has_enough, || true) {
            Action::Bank => 1.0,
            Action::Throw => throw,
            _ => 0.0,
        };
        Chances { throw, kept }
    })
}

/// The chances of a player who has enough, or who never will have.
fn settled(turn: &KeepGraph, has_enough: bool, context: &Context) -> Result<ByPosition<Chances>> {
    let mut chances = turn.positions.map(|_| Chances { throw: 0.0, kept: f64::from(has_enough) });
    for _ in 0..limits::FORCED_THROWS.most {
        context.check()?;
        let next = row(turn, has_enough, |position| {
            let worth = |keep: Choice| chances[keep.next].kept;
            turn.throws[position].worth_in_a_game(Ends::OF_A_LAST_TURN, worth)
        });
        if !chances.iter().zip(next.iter()).any(|(old, new)| has_moved(old.kept, new.kept)) {
            return Ok(next);
        }
        chances = next;
    }
    Err(limits::FORCED_THROWS.passed())
}
