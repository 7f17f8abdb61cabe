//! What the worth of the combinations and the safe ranges show, in plain sentences.

use itertools::Itertools;

use super::safe_ranges::{SafeValues, Stretch};
use super::{BalanceResult, Worth};
use crate::analysis::{Finding, engines_named};
use crate::base::words::{busts, counted, grouped, listed, one_in, rounded};
use crate::rules::{Engine, Scope};

impl BalanceResult {
    pub(super) fn describe(&self) -> Vec<Finding> {
        let lead =
            self.overview() + " The last columns say how these change without each combination.";
        let sentences = self.most_important().into_iter().chain([lead]).chain(self.oddities());
        let left_out = self.rules.left_out(Scope::RollAndTurn);
        sentences.chain(left_out).map(Finding::new).chain(self.safety()).collect()
    }

    /// The combination whose loss most moves the card, or else the best turn or the mean throw.
    pub(crate) fn most_important(&self) -> Option<String> {
        let all = || self.combinations.iter();
        let by_turn = all().all(|worth| worth.turn_change.is_some());
        let change = |worth: &Worth| {
            worth.card_change.or(worth.turn_change.filter(|_| by_turn)).unwrap_or(worth.mean_change)
        };
        let most = all().map(change).max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        let tied = all().filter(|worth| rounded(change(worth)) == rounded(most));
        let names = tied.map(|worth| format!("\"{}\"", worth.combination)).collect_vec();
        let (verb, which) =
            if names.len() > 1 { ("matter", "any one of them") } else { ("matters", "it") };
        let what = match self.card_points {
            Some(_) => "the card",
            None if by_turn => "the best turn",
            None => "a throw",
        };
        let way = if most < 0.0 { "less" } else { "more" };
        (most != 0.0).then(|| {
            let (names, points) = (listed(names), rounded(most.abs()));
            format!(
                "{names} {verb} most: without {which}, {what} scores {points} points {way} \
                 on average."
            )
        })
    }

    pub(crate) fn overview(&self) -> String {
        let turn =
            self.turn_points.map(|points| format!(" The best turn scores {}.", rounded(points)));
        let card =
            self.card_points.map(|points| format!(" The whole card scores {}.", rounded(points)));
        let unsolved = self
            .unsolved
            .iter()
            .map(|(what, cause)| format!(" The {what} is not solved: {cause}."));
        let play = turn.into_iter().chain(card).chain(unsolved).join("");
        format!(
            "In {}, a throw of {} scores {} on average and {}.{play}",
            self.rules.name(),
            counted(self.rules.dice(), "die"),
            rounded(self.mean),
            busts(self.bust),
        )
    }

    /// The combinations that are never worth taking, or that pay too little for their rarity.
    pub(crate) fn oddities(&self) -> impl Iterator<Item = String> {
        let idle = self.combinations.iter().filter(|worth| worth.never_worth_taking);
        let idle = idle.map(|worth| {
            format!("\"{}\" is never worth taking: nothing is lost without it.", worth.combination)
        });
        let paid = |worth: &Worth| rounded(worth.pays.unwrap_or(0.0));
        let underpaid = self.combinations.iter().filter_map(move |worth| {
            let other = self
                .combinations
                .iter()
                .find(|other| worth.outpaid_by.as_ref() == Some(&other.combination))?;
            Some(format!(
                "\"{}\" pays out of line with its rarity: it fits {} and pays {} on average, \
                 while \"{}\" fits {} and pays {}.",
                worth.combination,
                one_in(worth.available),
                paid(worth),
                other.combination,
                one_in(other.available),
                paid(other),
            ))
        });
        let otherwise = match self.rules.card {
            Some(_) => "A card without a box has 0 in it from the start, and so has one turn less.",
            None if !self.rules.has_regular_turn() || self.combinations.len() == 1 => {
                "Every combination is worth taking somewhere."
            }
            None => {
                "Every combination is worth taking somewhere, and none pays less than a clearly \
                 commoner one."
            }
        };
        let unsolved = self.triggers.iter().filter_map(|worth| {
            Some(format!("Without \"{}\", {}.", worth.trigger, worth.error.as_ref()?))
        });
        idle.chain(underpaid).pad_using(1, |_| otherwise.into()).chain(unsolved)
    }

    pub(crate) fn safety(&self) -> Vec<Finding> {
        let all = match &self.searches {
            Ok(all) => all,
            Err(cause) => {
                return vec![Finding::new(format!(
                    "The safe ranges of params are not searched: {cause}."
                ))];
            }
        };
        let wrong = all.iter().filter(|range| range.around_its_value().is_none());
        let wrong = wrong.map(|range| range.engine).unique().collect_vec();
        let wrong = (!wrong.is_empty()).then(|| {
            format!("{} is wrong on some rolls as the rules stand.", engines_named(&wrong))
        });
        let params = all.chunk_by(|a, b| a.param == b.param).map(of_param);
        wrong.map(Finding::new).into_iter().chain(params).collect()
    }
}

/// `searches` are those of one param.
fn of_param(searches: &[SafeValues]) -> Finding {
    let ranges = searches.iter().flat_map(|search| {
        let ranges =
            search.stretches.iter().map(|stretch| describe(stretch, *search.searched.end()));
        ranges.pad_using(1, |_| "at no value".into()).map(|range| (search.engine, range))
    });
    let (first, groups) = (&searches[0], engines_alike(ranges));
    let width = groups.iter().map(|(engines, _)| listed(engines).len()).max().unwrap_or(0);
    let lines = groups.iter().map(|(group, range)| format!("{:width$}  {range}", listed(group)));
    let (from, to) = (grouped(first.searched.start()), grouped(first.searched.end()));
    let sentence = format!(
        "`{}` is {}. The values that keep an engine optimal, from {from} to {to}:",
        first.param,
        grouped(first.value)
    );
    Finding::with_lines(sentence, lines.collect())
}

/// Each thing that is said of an engine, once, with all the engines of which it is said.
pub(crate) fn engines_alike<T: PartialEq>(
    said: impl Iterator<Item = (Engine, T)>,
) -> Vec<(Vec<Engine>, T)> {
    let mut groups: Vec<(Vec<Engine>, T)> = Vec::new();
    for (engine, words) in said {
        match groups.iter_mut().find(|(_, other)| *other == words) {
            Some((engines, _)) => engines.push(engine),
            None => groups.push((vec![engine], words)),
        }
    }
    groups
}

fn describe(stretch: &Stretch, highest_searched: i64) -> String {
    let (from, to) = stretch.values.clone().into_inner();
    let outside = [from.saturating_sub(1), to.saturating_add(1)].into_iter().zip(stretch.breaks);
    let breaks =
        outside.filter_map(|(value, roll)| Some(format!("at {} on {}", grouped(value), roll?)));
    let values = match to {
        _ if to == from => format!("at {}", grouped(from)),
        _ if to == highest_searched => format!("from {} up", grouped(from)),
        _ => format!("from {} to {}", grouped(from), grouped(to)),
    };
    match listed(breaks) {
        breaks if breaks.is_empty() => values,
        breaks => format!("{values}; it breaks {breaks}"),
    }
}
