//! The best hands from the dice that a player owns.

mod by_throw;
mod by_turn;

use itertools::Itertools;
use rayon::prelude::*;

use super::inventory::Inventory;
use crate::analysis::Analysis;
use crate::dice::{Die, Hand};
use crate::error::Result;
use crate::limits;
use crate::progress::Progress;
use crate::rules::Rules;

/// Up to this many hands, all have their turn solved.
const ALL_BY_TURN: u128 = 1_500;
/// Past that, so many of the best by throw do.
const SHORTLIST: usize = 200;
/// Past this many hands, weak dice are left out of the ranking by throw.
const ALL_BY_THROW: u128 = 1_000_000_000;

/// Identical dice, with the name of each that a hand could hold.
struct Stock {
    die: Die,
    names: Vec<String>,
}

/// For each die of a hand, its place in the stock.
type Picks = Vec<usize>;

pub(crate) struct Request {
    pub by_turn: bool,
    pub top: usize,
    /// Any number of fair dice may be taken, and not just enough to fill the hand.
    pub fair: bool,
    /// How many hands at most to take from the ranking by throw to that by turn.
    pub shortlist: Option<usize>,
}

pub(crate) struct Ranked {
    picks: Picks,
    /// The names of the dice.
    pub dice: String,
    pub value: f64,
    pub mean: f64,
    pub bust: f64,
}

pub(crate) struct Loadout {
    /// Best first.
    pub hands: Vec<Ranked>,
    pub best: Option<Hand>,
    pub kinds: usize,
    pub possible: u128,
    /// The kinds left out as too weak, where there were too many hands to rank by throw.
    pub dropped: usize,
    /// Where not all were ranked by turn: how many came from the ranking by throw, and how
    /// many in all.
    pub shortlist: Option<(usize, usize)>,
}

pub(crate) fn loadout(
    rules: &Rules,
    inventory: &Inventory,
    request: &Request,
    progress: &dyn Progress,
) -> Result<Loadout> {
    limits::LISTED_HANDS.check(request.top.max(request.shortlist.unwrap_or(0)))?;
    let mut stock = merge(rules, inventory, request.fair);
    let (kinds, possible) = (stock.len(), count_hands(rules, &stock));
    drop_weakest(rules, &mut stock)?;
    let (best, shortlist) = if request.by_turn && rules.turn.is_some() {
        let usual = if possible <= ALL_BY_TURN { possible as usize } else { SHORTLIST };
        let hands = by_throw::rank(
            rules,
            &stock,
            request.shortlist.unwrap_or(usual).max(request.top),
            progress,
        )?;
        let (from_throw, mut ranking) = (
            hands.len(),
            by_turn::Ranking { rules, stock: &stock, progress, bounds: Default::default() },
        );
        ranking.consider(hands.into_iter().map(|(_, hand)| hand))?;
        ranking.climb()?;
        let considered = ranking.bounds.len();
        (
            ranking.best(request.top)?,
            ((considered as u128) < possible).then_some((from_throw, considered)),
        )
    } else {
        (by_throw::rank(rules, &stock, request.top, progress)?, None)
    };
    let ranked = |(value, hand): (f64, Picks)| {
        let rules = rules_with(rules, &stock, &hand)?;
        let summary = Analysis::new(&rules)?.summarize(rules.dice());
        // A mean is known exactly, so the ranking's rounding need not show.
        let value =
            if request.by_turn && rules.turn.is_some() { value } else { summary.mean.to_f64() };
        Ok(Ranked {
            picks: hand,
            dice: rules.hand.names(rules.dice()),
            value,
            mean: summary.mean.to_f64(),
            bust: summary.bust.to_f64(),
        })
    };
    let mut hands: Vec<Ranked> = best.into_par_iter().map(ranked).collect::<Result<_>>()?;
    hands.sort_by(|a, b| b.value.total_cmp(&a.value));
    let best = hands.first().map(|it| rules_with(rules, &stock, &it.picks)).transpose()?;
    Ok(Loadout {
        hands,
        best: best.map(|rules| rules.hand),
        kinds,
        possible,
        dropped: kinds - stock.len(),
        shortlist,
    })
}

fn merge(rules: &Rules, inventory: &Inventory, fair: bool) -> Vec<Stock> {
    let size = rules.dice();
    let owned = inventory.dice.iter().map(|(_, count)| *count).fold(0, usize::saturating_add);
    let filling =
        (Die::fair(rules.hand.sides), if fair { size } else { size.saturating_sub(owned) });
    let mut stock: Vec<Stock> = Vec::new();
    for (die, count) in inventory.dice.iter().chain([&filling]).filter(|(_, count)| *count > 0) {
        let place =
            stock.iter().position(|it| it.die.weights() == die.weights()).unwrap_or_else(|| {
                stock.push(Stock { die: die.clone(), names: Vec::new() });
                stock.len() - 1
            });
        let names = &mut stock[place].names;
        names.resize(names.len().saturating_add(*count).min(size), die.name.clone());
    }
    stock
}

/// Multiplies out a polynomial for each kind. Where order matters, its dice take any places.
fn count_hands(rules: &Rules, stock: &[Stock]) -> u128 {
    let mut hands = vec![0_u128; rules.dice() + 1];
    hands[0] = 1;
    for (kind, size) in stock.iter().cartesian_product((0..hands.len()).rev()) {
        let places = |taken: usize| {
            if rules.is_ordered() { num_integer::binomial(size as u128, taken as u128) } else { 1 }
        };
        let ways = (0..=kind.names.len().min(size))
            .map(|taken| hands[size - taken].saturating_mul(places(taken)));
        hands[size] = ways.fold(0, u128::saturating_add);
    }
    hands[rules.dice()]
}

/// Leaves out the dice of which a whole hand would throw least, until the rest can all be ranked.
fn drop_weakest(rules: &Rules, stock: &mut Vec<Stock>) -> Result<()> {
    if count_hands(rules, stock) <= ALL_BY_THROW {
        return Ok(());
    }
    let mean = |it: &Stock| {
        let rules = rules.with_dice(&vec![it.die.clone(); rules.dice()])?;
        Ok(Analysis::new(&rules)?.summarize(rules.dice()).mean)
    };
    let means: Vec<_> = stock.iter().map(mean).collect::<Result<_>>()?;
    *stock = stock.drain(..).zip(means).sorted_by(|a, b| b.1.cmp(&a.1)).map(|(it, _)| it).collect();
    while count_hands(rules, stock) > ALL_BY_THROW {
        stock.pop();
    }
    Ok(())
}

fn rules_with(rules: &Rules, stock: &[Stock], picks: &[usize]) -> Result<Rules> {
    let die = |(place, kind): (usize, &usize)| {
        let mut die = stock[*kind].die.clone();
        die.name.clone_from(
            &stock[*kind].names[picks[..place].iter().filter(|it| *it == kind).count()],
        );
        die
    };
    rules.with_dice(&picks.iter().enumerate().map(die).collect_vec())
}
