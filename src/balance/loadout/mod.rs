//! The question `loadout`: the best hands from the dice that a player owns.

mod badges;
mod by_card;
mod by_game;
mod by_throw;
mod by_turn;
mod coverage;
mod stock;

use derive_setters::Setters;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::limits::Limit;
use crate::base::words::percent;
use crate::base::{Context, Error, Result, limits, message, option, option_with};
use crate::rules::{Inventory, Rules, Scope};
pub use badges::RankedBadge;
use coverage::{Coverage, RankedFigure, Shortlist};
use stock::{Picks, Stock, count_hands, drop_weakest, merge, rules_with, whole_throw};

/// How many hands are listed by default.
const TOP: usize = 10;
/// At least so many of the leading hands play a game against fair dice.
const LEADING_HANDS: usize = 10;
/// In a shortlist by turn, each die of so many leading hands is swapped for every other.
const HANDS_TO_SWAP_IN: usize = 10;
/// A shortlist of cards is drawn from all hands by turn if they are few, or else from so many.
const TURNS_FOR_CARDS: usize = 200;

/// What hands are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
    /// The chance to win against fair dice, among the hands whose turns score most up to the goal
    Game,
}

/// The options of [`loadout`]. By default it lists 10 hands.
#[derive(Clone, Debug, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct LoadoutOptions {
    /// What to rank by. The default is the card or the game if the rules have one, else the turn.
    #[setters(into)]
    #[cfg_attr(feature = "cli", arg(long))]
    by: Option<RankBy>,
    /// How many hands to list.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = TOP))]
    top: usize,
    /// Allow any number of fair dice, not only as many as the inventory lacks.
    #[cfg_attr(feature = "cli", arg(long))]
    fair: bool,
    /// Rank only this many likely hands, which is quicker but may miss the best.
    #[setters(into)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    shortlist: Option<usize>,
}

impl Default for LoadoutOptions {
    fn default() -> Self {
        Self { by: None, top: TOP, fair: false, shortlist: None }
    }
}

/// What [`loadout`] finds. It is serialized as its `hands`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[non_exhaustive]
pub struct LoadoutResult {
    /// The best hands, best first.
    pub hands: Vec<RankedHand>,
    /// Says what was ranked and, if not every hand was, how the shortlist was chosen.
    #[serde(skip)]
    pub method: String,
    /// Whether the order leaves anything unproved.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) has_caveat: bool,
    /// The dice of the best hand, ready to play with.
    #[serde(skip)]
    pub best: Inventory,
}

/// One of the best hands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// Whether every possible hand was ranked. By game, that is by `turn_to_goal`.
    pub exhaustive: bool,
    /// The names of its dice.
    pub dice: String,
    /// By game, the mean of its best turn if points past the goal count for nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_to_goal: Option<f64>,
    /// By game, the best hand has the badges of `game.badges` that are owned, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub badges: Vec<RankedBadge>,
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
    let wanted = RankBy::chosen(options.by, rules)?;
    // Hands are ranked with no badge, which takes a small part of the work.
    let owned = if wanted == RankBy::Game { badges::owned(rules) } else { Vec::new() };
    let rules = &if owned.is_empty() { rules.clone() } else { badges::wearing(rules, None)? };
    let (inventory, fair) =
        (&inventory.for_rules(rules)?, rules.with_dice(&rules.standard_dice())?);
    if !rules.file.dice.is_empty() && fair.hand.is_fair() {
        context.note("the inventory takes the place of the dice that the rule file lists");
    }
    let mut stock = merge(&fair, inventory, options.fair);
    let (kinds, possible, rules) = (stock.len(), count_hands(&fair, &stock), &fair);
    if options.shortlist.is_some() {
        drop_weakest(rules, &mut stock, context)?;
    }
    let dropped = kinds - stock.len();
    let mut coverage = Coverage { kinds, possible, dropped, shortlist: None, games: None };
    let measure = RankedFigure::of(wanted, rules);
    let leading = if wanted == RankBy::Game { options.top.max(LEADING_HANDS) } else { options.top };
    let best =
        rank((rules, &stock), measure, (leading, options.shortlist), &mut coverage, context)?;
    let describe = |(value, picks): (f64, Picks)| {
        let rules = rules_with(rules, &stock, &picks)?;
        let throw = whole_throw(&rules, context)?;
        let (mean, bust, dice) =
            (throw.mean.to_f64(), throw.bust.to_f64(), rules.hand.names(rules.dice()));
        // A mean is known exactly, so the ranking's rounding need not show.
        let value = if measure == RankedFigure::Throw(None) { mean } else { value };
        let (exhaustive, turn_to_goal) =
            (coverage.is_whole(), (wanted == RankBy::Game).then_some(value));
        Ok((
            RankedHand {
                rank: 0,
                value,
                mean,
                bust,
                exhaustive,
                dice,
                turn_to_goal,
                badges: Vec::new(),
            },
            rules,
        ))
    };
    let mut hands: Vec<_> = best.into_par_iter().map(describe).collect::<Result<_>>()?;
    hands.sort_by(|a, b| b.0.value.total_cmp(&a.0.value));
    if wanted == RankBy::Game {
        let played = by_game::rank(&mut hands, rules, context);
        context.check()?;
        coverage.games =
            Some(played.map(|()| hands.len()).map_err(|error| error.on_one_line(context.spelling)));
    }
    hands.truncate(options.top);
    if let Some((best, hand)) = hands.first_mut().filter(|_| matches!(coverage.games, Some(Ok(_))))
    {
        best.badges = badges::rank(&owned, [hand, rules], best.value, context)?;
    }
    let best = hands.first().map_or(rules, |(_, rules)| rules).hand.all().iter().cloned();
    let best = best.dedup_with_count().map(|(count, die)| (die, count)).collect();
    let left_out = match wanted {
        RankBy::Throw => rules.left_out(Scope::Roll),
        RankBy::Turn => rules.left_out(Scope::Turn),
        RankBy::Card | RankBy::Game => None,
    };
    let on_badges = hands.first().and_then(|(hand, _)| hand.badges.first()).map(|best| {
        format!(
            "Hands are ranked with no badge. With the best of them, wear `{}`: it wins {} of games.",
            best.badge, percent(best.wins)
        )
    });
    Ok(LoadoutResult {
        hands: (1..).zip(hands).map(|(rank, (hand, _))| RankedHand { rank, ..hand }).collect(),
        has_caveat: !coverage.is_whole() || coverage.games.is_some() || left_out.is_some(),
        method: [coverage.describe(rules, measure, wanted, context)]
            .into_iter()
            .chain(left_out)
            .chain(on_badges)
            .join(" "),
        best: Inventory::new("the best hand", best, rules)?,
    })
}

/// The `top` best hands, best first. `shortlist` is how many to rank, if not all.
fn rank(
    (rules, stock): (&Rules, &[Stock]),
    measure: RankedFigure,
    (top, shortlist): (usize, Option<usize>),
    coverage: &mut Coverage,
    context: &Context,
) -> Result<Vec<(f64, Picks)>> {
    let possible = count_hands(rules, stock);
    let count_within = |limit: Limit| match shortlist {
        Some(count) => Ok(count.max(top)),
        None => limit.check(possible).map(|()| possible as usize).map_err(|error| {
            let shortlist = option_with("shortlist", "N");
            error.help(message![
                "list fewer dice, or rank only the N likeliest hands with ",
                shortlist
            ])
        }),
    };
    let hands = |ranked: Vec<(f64, Picks)>| ranked.into_iter().map(|(_, hand)| hand).collect_vec();
    let (mut best, ranked) = match measure {
        RankedFigure::Throw(goal) => {
            count_within(limits::HANDS_BY_THROW)?;
            return by_throw::rank((rules, stock), top, goal, context);
        }
        RankedFigure::Turn(goal) => {
            let mut ranking = by_turn::Ranking::new((rules, stock), possible, goal, context)?;
            let is_quick = ranking.bounds_quickly();
            let first = count_within(if is_quick {
                limits::HANDS_TO_BOUND
            } else {
                limits::HANDS_TO_SOLVE
            })?;
            let first = hands(by_throw::rank((rules, stock), first, goal, context)?);
            let count = first.len();
            let swapped = if (count as u128) < possible {
                ranking.climb(first, if is_quick { HANDS_TO_SWAP_IN.min(top) } else { 1 })?.len()
                    - count
            } else {
                ranking.consider_all(first, top).map(|()| 0)?
            };
            (
                ranking.best(top)?,
                Shortlist { by: RankedFigure::Throw(goal), first: count, swapped: Some(swapped) },
            )
        }
        RankedFigure::Card => {
            let count = count_within(limits::CARDS_TO_SOLVE)?;
            let by = if (count as u128) < possible {
                RankedFigure::of(RankBy::Turn, rules)
            } else {
                RankedFigure::Throw(None)
            };
            let turns = limits::HANDS_TO_SOLVE.check(possible).is_err().then_some(TURNS_FOR_CARDS);
            let first = hands(rank((rules, stock), by, (count, turns), coverage, context)?);
            let ranked = Shortlist { by, first: first.len(), swapped: None };
            (by_card::rank(rules, stock, first, context)?, ranked)
        }
    };
    let is_short = ((ranked.first + ranked.swapped.unwrap_or(0)) as u128) < possible;
    coverage.shortlist = is_short.then_some(ranked);
    best.truncate(top);
    Ok(best)
}

impl RankBy {
    fn chosen(by: Option<Self>, rules: &Rules) -> Result<Self> {
        let lacks = |section| {
            Err(Error::input(format!("{} has no `{section}`", rules.name())).in_option("by"))
        };
        match by {
            Some(Self::Card) if rules.card.is_none() => lacks("[card]"),
            Some(Self::Game) if rules.game.is_none() => lacks("[game]"),
            Some(by) => Ok(by),
            None if rules.card.is_some() => Ok(Self::Card),
            None if rules.game.is_some() => Ok(Self::Game),
            None => Ok(Self::Turn),
        }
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
