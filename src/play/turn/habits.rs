//! What simpler ways of playing a turn score.

use super::solve::{Solver, Terms};
use crate::error::Result;
use crate::play::throws::Throws;
use crate::progress::Progress;

/// Points are per turn in the long run.
pub(crate) struct Habit {
    /// The player always keeps the most points.
    pub keeps_most: bool,
    /// The player banks from this total on, however many dice are left.
    pub banks_at: Option<i64>,
    pub points: f64,
}

/// Keeping the most, banking at the best fixed total, and both. `best` is the optimal gain
/// in steps.
pub(super) fn habits(throws: &Throws, best: f64, progress: &dyn Progress) -> Result<[Habit; 3]> {
    let (step, least, reduced) = (throws.step, throws.least(true), throws.keeping_most());
    let (free, most) = (Solver::new(throws)?, Solver::new(&reduced)?);
    let fixed = |solver, keeps_most| {
        let (total, gain) = best_fixed_total(solver, least, best, progress)?;
        Ok(Habit {
            keeps_most,
            banks_at: Some((total as i64).saturating_mul(step)),
            points: gain * step as f64 + 0.0,
        })
    };
    let points = most.strategy(Terms { least, fixed: false })?.gain * step as f64 + 0.0;
    Ok([
        Habit { keeps_most: true, banks_at: None, points },
        fixed(&free, false)?,
        fixed(&most, true)?,
    ])
}

/// Tries totals up to twice as far above `least` as the best so far.
/// On a fine grid it does so coarsely and then ever closer.
fn best_fixed_total(
    solver: &Solver,
    least: usize,
    optimal_gain: f64,
    progress: &dyn Progress,
) -> Result<(usize, f64)> {
    /// About how many totals a search tries.
    const USUAL_ATTEMPTS: u64 = 40;
    progress.begin("Trying fixed totals", USUAL_ATTEMPTS);
    let mut best = (least, f64::MIN);
    let attempt = |total: usize, best: &mut (usize, f64)| {
        let gain = solver.strategy(Terms { least: total, fixed: true })?.gain;
        progress.advance(1);
        // Of totals that do equally well, the highest is the one at which banking really starts.
        if gain > best.1 + 1e-11 * gain.abs()
            || (total > best.0 && gain > 0.0 && gain >= best.1 - 1e-11 * gain)
        {
            *best = (total, gain);
        }
        Ok(())
    };
    let mut stride = (optimal_gain / 8.0).ceil().max(1.0) as usize;
    let mut total = least;
    while total - least <= 2 * (best.0 - least).max(optimal_gain as usize) + 2 * stride {
        attempt(total, &mut best)?;
        total += stride;
    }
    while stride > 1 {
        let near = best.0.saturating_sub(stride).max(least)..best.0 + stride;
        stride = stride.div_ceil(4);
        near.step_by(stride).try_for_each(|total| attempt(total, &mut best))?;
    }
    Ok(best)
}
