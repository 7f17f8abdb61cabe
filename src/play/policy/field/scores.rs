//! Numbers the standings of one player, and after them the *last scores*, which reach the goal.

use itertools::iproduct;

use crate::base::words::counted;
use crate::base::{Result, limits};
use crate::play::state::{RaceRules, Standing, StepSize, Steps};

#[derive(Clone, Copy)]
pub(super) struct Scores {
    /// It divides every score.
    pub grain: Steps,
    floor: Steps,
    /// How many scores are short of the goal, and how many counts of busts each can have.
    short: usize,
    counts: usize,
    /// How many last scores are told apart. The highest stands for all that nobody passes.
    pub lasts: usize,
}

impl Scores {
    /// All scores are made of these `parts`, and of the rules' own.
    pub fn new(race: &RaceRules, parts: impl Iterator<Item = Steps>) -> Result<Self> {
        let divisor = StepSize::dividing(parts.chain([race.floor, race.cost]).map(|steps| steps.0));
        let (short, counts) =
            (divisor.steps((race.goal - race.floor).0).row(), race.penalty.counts);
        let grain = Steps(divisor.points(Steps::ONE));
        limits::FIELD_STANDINGS.check(short.saturating_mul(counts)).map_err(|error| {
            let step = counted(race.step.points(grain), "point");
            error.help(format!("scores move in steps of {step}")).help(limits::SMALLER_RACE)
        })?;
        Ok(Self { grain, floor: race.floor, short, counts, lasts: 1 })
    }

    /// Of the standings.
    pub fn count(&self) -> usize {
        self.short * self.counts
    }

    pub fn standings(self) -> impl Iterator<Item = Standing> {
        let standing = move |(place, busts)| Standing { score: self.score(place), busts };
        iproduct!(0..self.short, 0..self.counts).map(standing)
    }

    fn score(&self, place: usize) -> Steps {
        self.floor + Steps(place as i64 * self.grain.0)
    }

    pub fn last(&self, place: usize) -> Steps {
        self.score(self.short + place)
    }

    /// That of a standing or of a last score.
    #[inline]
    pub fn number(&self, Standing { score, busts }: Standing) -> usize {
        let place = Steps((score - self.floor).0 / self.grain.0).row();
        match place.checked_sub(self.short) {
            Some(last) => self.count() + last.min(self.lasts - 1),
            None => place * self.counts + busts,
        }
    }

    /// The number of a win at once.
    pub fn win(&self) -> usize {
        self.count() + self.lasts - 1
    }
}
