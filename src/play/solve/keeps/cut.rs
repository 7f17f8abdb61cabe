//! Where to cut off the turn total, and what lies beyond the cut.
//!
//! The constants here decide only how many tries a solve takes. Its error is proved by its bounds.

use crate::play::graph::{ByPosition, KeepGraph, Position};
use crate::play::state::Steps;

const WHOLE: Position = Position::WHOLE;

/// The error allowed, as a share of the expected points, or of one step where that is more.
pub(super) const TOLERANCE: f64 = 1e-10;

/// The cut to try first.
pub(super) fn first_cut(turn: &KeepGraph) -> Steps {
    /// A throw stops paying at its break-even total, `mean gain / P(bust)`, if nothing follows it.
    /// What follows raises that a little, and a quarter more covers it on the presets.
    const PAST_BREAK_EVEN: f64 = 1.25;
    /// A turn passes k times its mean with a chance of about e^-k. As e^-23 is the tolerance, at
    /// 40 times nothing matters any more, however far off the break-even total is.
    const OUT_OF_REACH: f64 = 40.0;
    /// A whole hand that cannot bust has no break-even total. This is about half of those 23, as
    /// the bound that it multiplies is for a player with nothing to lose, and so is generous.
    const WITH_NO_BREAK_EVEN: f64 = 11.0;

    let risky = turn.throws.iter().filter(|throw| throw.bust > 0.0);
    let break_evens = risky.map(|throw| throw.worth(0.0, |keep| keep.gain.to_f64()) / throw.bust);
    let most = most_to_gain(turn, 0.0)[WHOLE];
    let cut = if turn.throws[WHOLE].bust > 0.0 {
        (PAST_BREAK_EVEN * break_evens.fold(0.0, f64::max)).min(OUT_OF_REACH * most)
    } else {
        WITH_NO_BREAK_EVEN * most
    };
    // One step rounds it up, and one lets the table hold that total.
    Steps(cut as i64) + Steps(2)
}

/// The factor by which a cut must grow for the relative `gap` between the bounds to meet the
/// tolerance, as it shrinks about as e^(-k × cut).
fn growth_for(gap: f64) -> f64 {
    TOLERANCE.ln() / gap.ln()
}

pub(super) fn needed_cut(cut: Steps, gap: f64) -> Steps {
    Steps((cut.to_f64() * growth_for(gap.min(0.99))) as i64)
}

/// The cut to try next, if the gap is too wide.
///
/// A tenth is added so that one more try is usually the last. The growth is kept from 1.25 to 6, so
/// that tries neither crawl nor trust a far extrapolation.
pub(super) fn higher_cut(cut: Steps, gap: f64) -> Option<Steps> {
    let growth = (1.1 * growth_for(gap.min(0.5))).clamp(1.25, 6.0);
    (gap > TOLERANCE).then_some(Steps((cut.to_f64() * growth) as i64) + Steps::ONE)
}

/// For each position, a bound on what playing on can add to a total of `at_risk` or more.
///
/// It holds the stake at `at_risk`, though it really grows, and solves
/// `G(p) = max(0, −P(bust) × at_risk + Σ P(class) × max (gain + G(next)))` from above.
pub(super) fn most_to_gain(turn: &KeepGraph, at_risk: f64) -> ByPosition<f64> {
    let order = turn.positions.by_size();
    // One round of the hand, if what follows hot dice adds `after`.
    let round = |after: f64| {
        let mut gains = turn.positions.map(|_| after);
        for &position in &order {
            let throw = &turn.throws[position];
            gains[position] =
                throw.worth(-at_risk, |keep| keep.gain.to_f64() + gains[keep.next]).max(0.0);
        }
        gains
    };
    let mut gains = round(0.0);
    if !turn.may_throw(WHOLE) {
        gains[WHOLE] = 0.0;
    }
    // Any guess that a round does not raise is a bound.
    let mut guess = 0.0;
    while gains[WHOLE] > guess {
        guess = 2.0 * gains[WHOLE];
        gains = round(guess);
    }
    gains
}
