//! One throw, as sections of a page.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::analysis::{
    Difference, EngineComparison, EngineSummary, GRID_IN_WORDS, GridRow, ScoreOdds, Summary,
    TableName, ThrowTables,
};
use crate::base::words::{counted, grouped, rounded};
use crate::report::page::{Entry, Grid, Section, explorer, with_code};

/// Scores are listed for this many numbers of dice. Where there are more, their tables are long,
/// and only the few largest are listed.
const MOST_SIZES: usize = 8;
const FEW_SIZES: usize = 3;

pub(in crate::report) fn odds_section(throw: &ThrowTables) -> Section {
    let sizes = throw.rules().sizes();
    let shown = if sizes.clone().count() <= MOST_SIZES { MOST_SIZES } else { FEW_SIZES };
    let fewer = sizes.clone().rev().nth(shown).map(|n| {
        format!("The scores of {} or fewer are only in `distribution.csv`.", counted(n, "die"))
    });
    let lead = "Each chance stands as a percentage, as \"1 in N\" and as an exact fraction. \
                All are of one throw, at its optimal score.";
    Section::new("Odds")
        .with([lead.to_string()])
        .with([summary_grid(throw)])
        .with([GRID_IN_WORDS.to_string()])
        .with([sizes_grid(throw, shown), scoring_dice_grid(throw, shown)])
        .with(sizes.rev().take(shown).map(|n| scores_grid(throw, n)))
        .with(fewer.map(with_code))
        .with([combinations_grid(throw)])
}

fn summary_grid(throw: &ThrowTables) -> Grid {
    let row = |summary: &Summary| {
        vec![
            Entry::whole(summary.n),
            Entry::decimal(summary.mean.to_f64()).with_fraction(&summary.mean),
            Entry::whole(summary.median),
            Entry::whole(summary.max),
            Entry::exact_chance(&summary.bust),
            Entry::exact_chance(&summary.all_score),
        ]
    };
    let columns = ["Dice", "Mean", "Median", "Most", &throw.rules().file.bust, "All dice score"];
    let grid = Grid::new("By number of dice", columns, throw.summary.iter().map(row));
    grid.part_of(throw.summary.len(), TableName::Summary.as_str()).cards()
}

/// `first`, and then a heading for each of the `shown` largest numbers of dice.
fn by_dice_columns(throw: &ThrowTables, first: &[&str], shown: usize) -> Vec<String> {
    let sizes = throw.rules().sizes().tail(shown).map(|n| counted(n, "die"));
    first.iter().copied().map(String::from).chain(sizes).collect()
}

fn sizes_grid(throw: &ThrowTables, shown: usize) -> Grid {
    let row = |GridRow { name, size, chances }| {
        let chances =
            chances.into_iter().tail(shown).map(|chance| chance.map(Entry::exact_chance).into());
        [Entry::text(name), size.map(Entry::whole).into()].into_iter().chain(chances).collect()
    };
    let (rows, columns) = (throw.grid(), by_dice_columns(throw, &["Combination", "Size"], shown));
    let total = rows.len();
    Grid::new("Each combination by dice thrown", columns, rows.into_iter().map(row))
        .part_of(total, TableName::Grid.as_str())
        .cards()
}

fn scoring_dice_grid(throw: &ThrowTables, shown: usize) -> Grid {
    let by_dice = throw.scoring_dice.chunk_by(|a, b| a.n == b.n).tail(shown).collect_vec();
    let row = |scoring: usize| {
        let chances = by_dice.iter().map(|rows| rows.get(scoring));
        let chances =
            chances.map(|odds| odds.map(|odds| Entry::exact_chance(&odds.probability)).into());
        [Entry::whole(scoring)].into_iter().chain(chances).collect()
    };
    let (dice, columns) = (throw.rules().dice(), by_dice_columns(throw, &["Scoring"], shown));
    Grid::new("How many of the dice thrown score", columns, (0..=dice).map(row))
        .part_of(dice + 1, TableName::ScoringDice.as_str())
        .cards()
}

fn scores_grid(throw: &ThrowTables, n: usize) -> Grid {
    let mut scores = throw.analysis.distribution_of(n);
    scores.sort_by_cached_key(|odds| Reverse(odds.probability.to_f64().to_bits()));
    let row = |odds: &ScoreOdds| {
        let chances = [&odds.probability, &odds.at_least].map(Entry::exact_chance);
        [Entry::whole(odds.score)].into_iter().chain(chances).collect()
    };
    let title = format!("Scores with {}", counted(n, "die"));
    Grid::new(title, ["Score", "Exactly", "At least"], scores.iter().map(row))
        .part_of(scores.len(), TableName::Distribution.as_str())
        .likeliest_first()
        .foldable(n == throw.rules().dice())
}

fn combinations_grid(throw: &ThrowTables) -> Grid {
    let all = throw.combinations.iter().filter(|odds| !odds.available.is_zero());
    let rows = all.sorted_by_key(|odds| Reverse(odds.n)).map(|odds| {
        vec![
            Entry::text(&odds.combination),
            Entry::whole(odds.n),
            Entry::exact_chance(&odds.available),
            Entry::exact_chance(&odds.used),
            Entry::percent(odds.points_share.to_f64()),
        ]
    });
    let columns = ["Combination", "Dice", "Fits the roll", "In best partition", "Share of points"];
    let total = rows.len();
    let grid = Grid::new("Odds of each combination", columns, rows);
    grid.part_of(total, TableName::Combinations.as_str()).cards()
}

pub(in crate::report) fn differences_section(throw: &ThrowTables) -> Section {
    let wrong = throw.engines().filter(|(_, sizes)| differing(sizes) > 0).collect_vec();
    let grids = wrong.iter().enumerate().map(|(place, (engine, sizes))| {
        differences_grid(engine, differing(sizes)).foldable(place == 0)
    });
    Section::new("Differences").with(engines_grid(throw)).with(grids)
}

fn engines_grid(throw: &ThrowTables) -> Option<Grid> {
    let rows = throw.engines().flat_map(|(engine, sizes)| {
        sizes.iter().filter(|size| size.differing > 0).map(move |size| {
            vec![
                Entry::text(engine.engine().name()),
                Entry::whole(size.n),
                Entry::whole(size.differing),
                Entry::exact_chance(&size.probability),
                Entry::change(size.mean_difference.to_f64(), rounded),
                size.worst_roll.as_ref().map(Entry::roll).into(),
            ]
        })
    });
    let rows = rows.collect_vec();
    let columns = ["Engine", "Dice", "Rolls wrong", "Chance", "Mean off by", "Worst roll"];
    let total = rows.len();
    let grid = Grid::new("How often each engine is wrong", columns, rows);
    (total > 0).then(|| grid.part_of(total, TableName::Engines.as_str()).cards())
}

pub(in crate::report) fn explorer_section(throw: &ThrowTables) -> Section {
    Section::new("Roll explorer")
        .with([explorer(&throw.analysis, &throw.engines().map(|(engine, _)| engine).collect_vec())])
}

fn differing(sizes: &[EngineSummary]) -> usize {
    sizes.iter().map(|size| size.differing).sum()
}

fn differences_grid(engine: &EngineComparison, total: usize) -> Grid {
    let row = |difference: Difference| {
        let gap = i128::from(difference.taken.points()) - i128::from(difference.optimal.points());
        vec![
            Entry::roll(&difference.dice),
            Entry::partition(&difference.optimal),
            Entry::partition(&difference.taken),
            Entry::change(gap as f64, |_| grouped(gap)),
            Entry::percent(difference.probability.to_f64()),
        ]
    };
    let name = engine.engine().name();
    let title = format!("Rolls that {name} gets wrong ({})", grouped(total));
    Grid::new(title, ["Roll", "optimal", name, "Off by", "Chance"], engine.differences().map(row))
        .part_of(total, TableName::Differences.as_str())
        .cards()
}
