//! The question `loadout`: the best hands from the dice that a player owns.

mod by_throw;
mod by_turn;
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
use crate::words::{counted, grouped};
use stock::{Picks, Stock, count_hands, drop_weakest, merge, rules_with, whole_throw};

/// Up to this many hands, all have their turn solved.
const ALL_BY_TURN: u128 = 1_500;
/// Past that, so many of the best by throw do.
const SHORTLIST: usize = 200;

/// What hands are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum RankBy {
    /// The mean score of one throw
    Throw,
    /// The expected points of the best turn
    Turn,
}

/// The options of [`loadout`].
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct LoadoutOptions {
    /// What to rank by, which is the turn by default. Rules with no `[turn]` go by the throw.
    by: RankBy,
    /// How many hands to list, which is 10 by default.
    top: usize,
    /// Allows any number of fair dice, and not only as many as the inventory lacks.
    fair: bool,
    /// Solves the turns of so many of the best hands by throw. By default that is all of up to
    /// 1,500 hands, and otherwise 200.
    #[setters(into)]
    shortlist: Option<usize>,
}

impl Default for LoadoutOptions {
    fn default() -> Self {
        Self { by: RankBy::Turn, top: 10, fair: false, shortlist: None }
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

/// How much of what is possible was ranked.
struct Coverage {
    kinds: usize,
    possible: u128,
    /// The kinds left out as too weak, where there were too many hands to rank by throw.
    dropped: usize,
    /// Where not all were ranked by turn: how many came from the ranking by throw, and how
    /// many in all.
    shortlist: Option<(usize, usize)>,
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
    let inventory = &inventory.for_rules(rules)?;
    if !rules.file.dice.is_empty() {
        context.note("the inventory takes the place of the dice that the rule file lists");
    }
    let rules = &rules.with_dice(&[])?;
    let mut stock = merge(rules, inventory, options.fair);
    let (kinds, possible) = (stock.len(), count_hands(rules, &stock));
    drop_weakest(rules, &mut stock, context)?;
    let mut coverage = Coverage { kinds, possible, dropped: kinds - stock.len(), shortlist: None };
    let by_turn = options.by == RankBy::Turn && rules.turn.is_some();
    let best = match by_turn {
        true => rank_by_turn(rules, &stock, options, &mut coverage, context)?,
        false => by_throw::rank(rules, &stock, options.top, context)?,
    };
    let describe = |(value, picks): (f64, Picks)| {
        let rules = rules_with(rules, &stock, &picks)?;
        let throw = whole_throw(&rules, context)?;
        let (mean, bust, dice) =
            (throw.mean.to_f64(), throw.bust.to_f64(), rules.hand.names(rules.dice()));
        // A mean is known exactly, so the ranking's rounding need not show.
        let value = if by_turn { value } else { mean };
        Ok((
            RankedHand { rank: 0, value, mean, bust, exhaustive: coverage.is_whole(), dice },
            picks,
        ))
    };
    let mut hands: Vec<_> = best.into_par_iter().map(describe).collect::<Result<_>>()?;
    hands.sort_by(|a, b| b.0.value.total_cmp(&a.0.value));
    let best = rules_with(rules, &stock, hands.first().map_or(&[], |(_, picks)| picks))?.hand.dice;
    let best = best.into_iter().dedup_with_count().map(|(count, die)| (die, count)).collect();
    let left_out = rules.left_out(if by_turn { Scope::Turn } else { Scope::Roll });
    Ok(LoadoutResult {
        hands: (1..).zip(hands).map(|(rank, (hand, _))| RankedHand { rank, ..hand }).collect(),
        method: [coverage.describe(rules, options.by, context)]
            .into_iter()
            .chain(left_out)
            .join(" "),
        best: Inventory::new("the best hand", best, rules)?,
    })
}

/// Solves the turns of a shortlist, and of the hands that differ from the best in one die.
fn rank_by_turn(
    rules: &Rules,
    stock: &[Stock],
    options: &LoadoutOptions,
    coverage: &mut Coverage,
    context: &Context,
) -> Result<Vec<(f64, Picks)>> {
    let usual =
        if coverage.possible <= ALL_BY_TURN { coverage.possible as usize } else { SHORTLIST };
    let hands =
        by_throw::rank(rules, stock, options.shortlist.unwrap_or(usual).max(options.top), context)?;
    let from_throw = hands.len();
    let mut ranking = by_turn::Ranking { rules, stock, context, bounds: Default::default() };
    ranking.consider(hands.into_iter().map(|(_, hand)| hand))?;
    ranking.climb()?;
    let considered = ranking.bounds.len();
    coverage.shortlist =
        ((considered as u128) < coverage.possible).then_some((from_throw, considered));
    ranking.best(options.top)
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

impl Coverage {
    fn is_whole(&self) -> bool {
        self.dropped == 0 && self.shortlist.is_none()
    }

    fn describe(&self, rules: &Rules, by: RankBy, context: &Context) -> String {
        let measure = match (by, rules.turn) {
            (RankBy::Turn, Some(_)) => "best turn",
            (RankBy::Turn, None) => "mean throw, as these rules have no [turn]",
            (RankBy::Throw, _) => "mean throw",
        };
        let hands = format!(
            "{} of {} of dice",
            counted(self.possible, "hand"),
            counted(self.kinds, "kind")
        );
        if self.is_whole() {
            if self.possible == 1 {
                return format!("The dice make only one hand. Its value is its {measure}.");
            }
            return format!("All {hands} were ranked by {measure}.");
        }
        let mut text = format!(
            "A shortlist was ranked by {measure}, not all {hands}, so a better hand may exist."
        );
        if self.dropped > 0 {
            text += &format!(
                " It leaves out the {} of which a whole hand would throw least.",
                counted(self.dropped, "kind")
            );
        }
        if let Some((from_throw, all)) = self.shortlist {
            text += &format!(
                " It holds the {} with the best mean throw, and {} more found by swapping one die \
                 of the best hand until no swap helped. {} widens it.",
                counted(from_throw, "hand"),
                grouped(all - from_throw),
                context.spell(option("shortlist")),
            );
        }
        text
    }
}
