//! The question `loadout`: the best hands from the dice that a player owns.

mod by_card;
mod by_throw;
mod by_turn;
mod coverage;
mod stock;

use derive_setters::Setters;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{message, option};
use crate::rules::{Inventory, Rules, Scope};
use coverage::{Coverage, Shortlist};
use stock::{Picks, Stock, count_hands, drop_weakest, merge, rules_with, whole_throw};

/// How many hands are ranked by turn.
struct Breadth {
    /// Up to so many, all are.
    all: u128,
    /// Past that, so many of the best by throw are,
    shortlist: usize,
    /// and all that are one die away from so many of the best by turn.
    swapped: usize,
}

const WITH_QUICK_BOUNDS: Breadth = Breadth { all: 100_000, shortlist: 4_000, swapped: 10 };
/// Where each hand's bound takes a rough solve.
const WITH_SLOW_BOUNDS: Breadth = Breadth { all: 1_500, shortlist: 200, swapped: 1 };
/// So many of the best by turn have their card solved.
const CARD_SHORTLIST: usize = 20;

/// What hands are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RankBy {
    /// The mean score of one throw
    Throw,
    /// The expected points of the best turn
    Turn,
    /// The best mean final score on a card
    Card,
}

/// The options of [`loadout`].
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct LoadoutOptions {
    /// What to rank by. By default it is the card or, without one, the turn. Rules whose turn is
    /// one throw go by that throw.
    #[setters(into)]
    by: Option<RankBy>,
    /// How many hands to list, which is 10 by default.
    top: usize,
    /// Allows any number of fair dice, and not only as many as the inventory lacks.
    fair: bool,
    /// Ranks the turns of so many of the best hands by throw. By default that is all of up to
    /// 100,000 hands, and otherwise 4,000, or fewer under rules whose turns are slow to bound. By
    /// card, it is the cards of the best by turn, 20 by default.
    #[setters(into)]
    shortlist: Option<usize>,
}

impl Default for LoadoutOptions {
    fn default() -> Self {
        Self { by: None, top: 10, fair: false, shortlist: None }
    }
}

/// What [`loadout`] finds. It is serialized as its `hands`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct LoadoutResult {
    /// The best hands, best first.
    pub hands: Vec<RankedHand>,
    /// Says what was ranked and, if not every hand was, how the shortlist was chosen.
    #[serde(skip)]
    pub method: String,
    /// The dice of the best hand, ready to play with.
    #[serde(skip)]
    pub best: Inventory,
}

/// One of the best hands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RankedHand {
    /// Its place, from 1.
    pub rank: usize,
    /// The figure that it was ranked by.
    pub value: f64,
    /// The mean score of its throw.
    pub mean: f64,
    /// The chance that its throw busts.
    pub bust: f64,
    /// Whether every possible hand was ranked.
    pub exhaustive: bool,
    /// The names of its dice.
    pub dice: String,
}

/// Finds the best hands in an inventory, which takes the place of any dice that the rules list.
///
/// ```
/// use hotdice::{Context, Inventory, LoadoutOptions, Rules};
///
/// let rules = Rules::preset("pig")?;
/// let owned = Inventory::from_toml("[[die]]\nname = 'Six'\nweights = [1, 1, 1, 1, 1, 5]", &rules)?;
/// let options = LoadoutOptions::default().fair(true);
/// let best = hotdice::loadout(&rules, &owned, &options, &Context::default())?;
/// assert_eq!((best.hands.len(), best.hands[0].dice.as_str()), (2, "Six"));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn loadout(
    rules: &Rules,
    inventory: &Inventory,
    options: &LoadoutOptions,
    context: &Context,
) -> Result<LoadoutResult> {
    options.check()?;
    let wanted = match (options.by, &rules.card) {
        (Some(RankBy::Card), None) => {
            return Err(Error::input(format!("{} has no `[card]`", rules.name())).in_option("by"));
        }
        (by, Some(_)) => by.unwrap_or(RankBy::Card),
        (by, None) => by.unwrap_or(RankBy::Turn),
    };
    let inventory = &inventory.for_rules(rules)?;
    if !rules.file.dice.is_empty() {
        context.note("the inventory takes the place of the dice that the rule file lists");
    }
    let rules = &rules.with_dice(&[])?;
    let mut stock = merge(rules, inventory, options.fair);
    let (kinds, possible) = (stock.len(), count_hands(rules, &stock));
    drop_weakest(rules, &mut stock, context)?;
    let mut coverage = Coverage { kinds, possible, dropped: kinds - stock.len(), shortlist: None };
    let by = wanted.as_far_as(rules);
    let best = rank((rules, &stock), by, (options.top, options.shortlist), &mut coverage, context)?;
    let describe = |(value, picks): (f64, Picks)| {
        let rules = rules_with(rules, &stock, &picks)?;
        let throw = whole_throw(&rules, context)?;
        let (mean, bust, dice) =
            (throw.mean.to_f64(), throw.bust.to_f64(), rules.hand.names(rules.dice()));
        // A mean is known exactly, so the ranking's rounding need not show.
        let value = if by == RankBy::Throw { mean } else { value };
        Ok((
            RankedHand { rank: 0, value, mean, bust, exhaustive: coverage.is_whole(), dice },
            picks,
        ))
    };
    let mut hands: Vec<_> = best.into_par_iter().map(describe).collect::<Result<_>>()?;
    hands.sort_by(|a, b| b.0.value.total_cmp(&a.0.value));
    let best = rules_with(rules, &stock, hands.first().map_or(&[], |(_, picks)| picks))?.hand.dice;
    let best = best.into_iter().dedup_with_count().map(|(count, die)| (die, count)).collect();
    let left_out = match by {
        RankBy::Throw => rules.left_out(Scope::Roll),
        RankBy::Turn => rules.left_out(Scope::Turn),
        RankBy::Card => None,
    };
    Ok(LoadoutResult {
        hands: (1..).zip(hands).map(|(rank, (hand, _))| RankedHand { rank, ..hand }).collect(),
        method: [coverage.describe(rules, [by, wanted], context)]
            .into_iter()
            .chain(left_out)
            .join(" "),
        best: Inventory::new("the best hand", best, rules)?,
    })
}

/// The `top` best hands, best first. `shortlist` is how many to rank, if that was chosen.
fn rank(
    (rules, stock): (&Rules, &[Stock]),
    by: RankBy,
    (top, shortlist): (usize, Option<usize>),
    coverage: &mut Coverage,
    context: &Context,
) -> Result<Vec<(f64, Picks)>> {
    let first_hands = |rougher: RankBy, usual: usize, coverage: &mut Coverage| {
        let wanted = (shortlist.unwrap_or(usual).max(top), None);
        let hands = rank((rules, stock), rougher, wanted, coverage, context)?;
        Ok::<_, Error>(hands.into_iter().map(|(_, hand)| hand).collect_vec())
    };
    let (mut best, ranked) = match by {
        RankBy::Throw => return by_throw::rank(rules, stock, top, context),
        RankBy::Turn => {
            let mut ranking = by_turn::Ranking::new((rules, stock), coverage.possible, context)?;
            let Breadth { all, shortlist: few, swapped } =
                if ranking.bounds_quickly() { WITH_QUICK_BOUNDS } else { WITH_SLOW_BOUNDS };
            let usual = if coverage.possible <= all { coverage.possible as usize } else { few };
            ranking.consider(first_hands(RankBy::Throw, usual, coverage)?.into_iter())?;
            let first = ranking.considered();
            ranking.climb(swapped.min(top))?;
            let swapped = Some(ranking.considered() - first);
            (ranking.best(top)?, Shortlist { by: RankBy::Throw, first, swapped })
        }
        RankBy::Card => {
            let by = RankBy::Turn.as_far_as(rules);
            let hands = first_hands(by, CARD_SHORTLIST, coverage)?;
            let ranked = Shortlist { by, first: hands.len(), swapped: None };
            (by_card::rank(rules, stock, hands, context)?, ranked)
        }
    };
    let is_short = ((ranked.first + ranked.swapped.unwrap_or(0)) as u128) < coverage.possible;
    coverage.shortlist = is_short.then_some(ranked);
    best.truncate(top);
    Ok(best)
}

impl RankBy {
    /// A turn with no choices is a throw.
    fn as_far_as(self, rules: &Rules) -> Self {
        if self == Self::Turn && !rules.has_turn() { Self::Throw } else { self }
    }
}

impl LoadoutOptions {
    fn check(&self) -> Result<()> {
        for (name, count) in [("top", self.top), ("shortlist", self.shortlist.unwrap_or(1))] {
            limits::LISTED_HANDS.check(count).map_err(|error| error.in_option(name))?;
            if count == 0 {
                return Err(Error::input(message![option(name), " must be at least 1"]));
            }
        }
        Ok(())
    }
}
