//! Ways to play a turn, and how the turn then ends.

use std::collections::VecDeque;

use crate::play::hands::WHOLE;
use crate::play::throws::{Keep, Throws};

/// A chance too small to move any figure that is reported.
const NEGLIGIBLE: f64 = 1e-22;

/// The worth of every total and hand left, below a cut. Past it, the player banks.
#[derive(Clone)]
pub(crate) struct Plan {
    width: usize,
    least: usize,
    /// The worth of a bust, where that is all that is sure of forced hot dice.
    forced: Option<f64>,
    worths: Vec<f64>,
    /// For each hand, the total from which banking is always best, if that is below the cut.
    pub bank_from: Vec<Option<usize>>,
}

impl Plan {
    /// `worths` and `high` bound the true worths from below and above.
    pub(super) fn new(
        throws: &Throws,
        least: usize,
        bust: f64,
        worths: Vec<f64>,
        high: impl Iterator<Item = f64>,
    ) -> Self {
        let (width, mut bank_from) = (throws.hands.count, vec![None; throws.hands.count]);
        for ((total, hand), high) in itertools::iproduct!(0..usize::MAX, 0..width)
            .zip(high)
            .skip(least.saturating_mul(width))
        {
            let banks = throws.may_bank(hand) && high <= total as f64 * (1.0 + 1e-12);
            bank_from[hand] = bank_from[hand].or(Some(total)).filter(|_| banks);
        }
        Self { width, least, forced: (!throws.may_bank(WHOLE)).then_some(bust), worths, bank_from }
    }

    #[inline]
    pub fn worth(&self, total: usize, left: usize) -> f64 {
        let known = self.worths.get(total.saturating_mul(self.width).saturating_add(left)).copied();
        known.or(self.forced.filter(|_| left == WHOLE)).unwrap_or(total as f64)
    }

    /// The totals at which the cut cannot have swayed the choice with this hand.
    pub fn sure_totals(&self, hand: usize) -> std::ops::Range<usize> {
        let cut = self.worths.len() / self.width;
        let is_sure = self.bank_from[hand].is_some() || (hand == WHOLE && self.forced.is_some());
        1..if is_sure {
            cut
        } else {
            (1..cut).rfind(|total| !self.banks(*total, hand)).map_or(1, |total| total + 1)
        }
    }

    /// A tie, which rounding may blur, goes to the bank.
    #[inline]
    pub fn banks(&self, total: usize, left: usize) -> bool {
        total >= self.least && self.worth(total, left) <= total as f64 * (1.0 + 1e-12)
    }
}

/// How a player who looks at the turn alone chooses.
#[derive(Clone)]
pub(crate) struct Policy {
    /// If given, the player keeps the most points, with these tie-breaks by hand left.
    most_points: Option<Vec<f64>>,
    banking: Banking,
}

#[derive(Clone)]
enum Banking {
    Planned(Plan),
    At(usize),
}

/// What the game asks of a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Aim {
    /// The least total that may be banked.
    pub least: usize,
    /// The total that reaches the goal, or in a last turn beats the leader.
    pub enough: usize,
    /// Less than enough loses the game.
    pub last: bool,
}

/// How turns end.
#[derive(Clone, Default)]
pub(crate) struct Outcomes {
    pub bust: f64,
    /// Totals in ascending order, each with the chance that it is banked.
    pub banked: Vec<(usize, f64)>,
}

impl Aim {
    /// A turn that is part of no game.
    pub fn free(least: usize) -> Self {
        Self { least, enough: usize::MAX, last: false }
    }
}

impl Policy {
    pub fn planned(plan: Plan) -> Self {
        Self { most_points: None, banking: Banking::Planned(plan) }
    }

    pub fn bank_at(total: usize, throws: &Throws) -> Self {
        Self { most_points: Some(throws.hands.preferences()), banking: Banking::At(total) }
    }

    pub fn keeping_most(self, throws: &Throws) -> Self {
        Self { most_points: Some(throws.hands.preferences()), ..self }
    }

    pub fn plan(&self) -> Option<&Plan> {
        if let Banking::Planned(plan) = &self.banking { Some(plan) } else { None }
    }

    /// The player takes the keep for which this is highest. `total` counts the keep.
    #[inline]
    pub fn liking(&self, throws: &Throws, aim: Aim, total: usize, left: usize) -> f64 {
        match (&self.most_points, &self.banking) {
            _ if total >= aim.enough.max(aim.least) && throws.may_bank(left) => {
                1e100 * total as f64
            }
            (Some(ties), _) => total as f64 + ties[left],
            (None, Banking::Planned(plan)) => plan.worth(total, left),
            (None, Banking::At(_)) => total as f64,
        }
    }

    /// Whether the player banks, given the choice.
    #[inline]
    pub fn banks(&self, aim: Aim, total: usize, left: usize) -> bool {
        match &self.banking {
            _ if total >= aim.enough => true,
            _ if aim.last => false,
            Banking::Planned(plan) => plan.banks(total, left),
            Banking::At(least) => total >= *least,
        }
    }

    /// Follows the chance of every total and hand forward through a turn.
    pub fn outcomes(&self, throws: &Throws, aim: Aim) -> Outcomes {
        let mut outcomes = Outcomes::default();
        let width = throws.hands.count;
        // The chances at the present total and those above it, by hand left.
        let mut ahead =
            VecDeque::from([Vec::from_iter((0..width).map(|hand| f64::from(hand == WHOLE)))]);
        let mut total = 0;
        while let Some(row) = ahead.pop_front() {
            let mut banked = 0.0;
            for (hand, chance) in
                row.into_iter().enumerate().filter(|(_, chance)| *chance > NEGLIGIBLE)
            {
                let must_end = total > 0 && !throws.may_throw(hand);
                if total >= aim.least
                    && throws.may_bank(hand)
                    && (must_end || self.banks(aim, total, hand))
                {
                    banked += chance;
                    continue;
                }
                outcomes.bust += chance * if must_end { 1.0 } else { throws.throws[hand].bust };
                for class in throws.throws[hand].classes.iter().filter(|_| !must_end) {
                    let liking =
                        |keep: Keep| self.liking(throws, aim, total + keep.points, keep.left);
                    let Some(Keep { points, left }) = Keep::best(&class.keeps, liking) else {
                        continue;
                    };
                    ahead.resize(ahead.len().max(points), Vec::new());
                    ahead[points - 1].resize(width, 0.0);
                    ahead[points - 1][left] += chance * class.chance;
                }
            }
            outcomes.banked.extend((banked > 0.0).then_some((total, banked)));
            total += 1;
        }
        outcomes
    }
}

impl Outcomes {
    /// The mean of something that a banked total gives, with a bust giving 0.
    pub fn mean(&self, value: impl Fn(usize) -> f64) -> f64 {
        self.banked.iter().fold(0.0, |sum, (total, chance)| sum + chance * value(*total))
    }
}
