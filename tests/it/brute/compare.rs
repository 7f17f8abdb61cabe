//! Holds the library and the command to the brute force.

use hotdice::{Analysis, Engine, Rules};
use itertools::Itertools;
use num_traits::ToPrimitive;
use serde_json::Value;

use super::model::{Face, Game, Partition, best, dice_used, points, unused, written};
use super::tables::{Cell, ENGINES, Scored, Table, keeps, tables};
use crate::support::Sandbox;

macro_rules! strings {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}

fn engines() -> [Engine; 4] {
    ENGINES.map(|name| name.parse().unwrap())
}

/// Checks the scorers of one roll and the analysis of all, and returns the rolls as checked.
pub fn assert_library_agrees(game: &Game, rules: &Rules) -> Vec<Scored> {
    let sizes = game.min_dice..=game.hand.len();
    let rolls = sizes.flat_map(|n| game.rolls(n));
    let scored = rolls.map(|(roll, chance)| {
        let partitions = game.partitions(&roll);
        let engines = ENGINES.map(|engine| game.engine(engine, &roll));
        let optimal = assert_roll_agrees(game, rules, &roll, &partitions, &engines);
        Scored { roll, chance, partitions, optimal, engines }
    });
    let scored = scored.collect_vec();
    let analysis = Analysis::new(rules).unwrap();
    for (table, rows) in tables(game, &scored).iter().zip(library_tables(&analysis)) {
        let place = format!("{}, table {}", rules.name(), table.name);
        for (expected, row) in table.rows.iter().zip(&rows) {
            let agrees = expected.iter().zip_eq(row).all(|(expected, cell)| match expected {
                Cell::Text(text) => cell == text,
                Cell::Exact(number) => *cell == number.to_string(),
                Cell::Root(root) => is_close(cell, *root),
            });
            assert!(agrees, "{place}: {row:?} should be {expected:?}");
        }
        assert_eq!(rows.len(), table.rows.len(), "{place}");
    }
    scored
}

fn is_close(cell: &str, root: f64) -> bool {
    (cell.parse::<f64>().unwrap() - root).abs() <= root * 1e-14
}

/// Returns the optimal partition: of those that tie, the one that the library chose.
fn assert_roll_agrees(
    game: &Game,
    rules: &Rules,
    faces: &[Face],
    partitions: &[Partition],
    taken: &[Partition; 4],
) -> Partition {
    let roll = rules.roll(&written(faces)).unwrap();
    let one_of = |what: &str, found: &hotdice::Partition, allowed: &[&Partition]| {
        let place = format!("{}, {what} of {roll}", rules.name());
        let found_takes = found.combinations().iter();
        let found_takes = found_takes.map(|it| (it.name.clone(), it.dice.to_string(), it.points));
        let found_takes = found_takes.collect_vec();
        let same = |it: &&&Partition| {
            // Takes of one combination may be listed in any order.
            let listed = it.iter().map(|it| &game.combos[it.combo].name);
            listed.eq(found_takes.iter().map(|(name, ..)| name))
                && takes(game, it) == found_takes.iter().cloned().sorted().collect_vec()
        };
        let Some(expected) = allowed.iter().find(same) else {
            let allowed = allowed.iter().map(|it| game.describe(it)).join("; or ");
            panic!("{place}: {found} should be {allowed}");
        };
        let left = found.unused().faces().iter().sorted().join(" ");
        assert_eq!(
            (found.points(), found.is_bust(), left),
            (points(expected), expected.is_empty(), written(&unused(faces, expected))),
            "{place}"
        );
        let as_found = |(_, dice, points): &(String, String, i64), name: &str| {
            let mut takes = expected.iter().filter(|it| game.combos[it.combo].name == name);
            takes.find(|it| written(&it.dice) == *dice && it.points == *points).unwrap().clone()
        };
        found_takes.iter().map(|it| as_found(it, &it.0)).collect_vec()
    };

    for (engine, taken) in engines().into_iter().zip(taken) {
        let found = engine.score(rules, &roll).unwrap();
        assert_eq!(one_of(engine.name(), &found, &[taken]), *taken, "{engine} on {roll}");
    }
    let keeps = best(partitions.iter().filter(|it| dice_used(it) == faces.len()));
    match rules.keep(&roll).unwrap() {
        Some(keep) => drop(one_of("the keep", &keep, &keeps)),
        None => assert!(keeps.is_empty(), "{}: {roll} is a legal keep", rules.name()),
    }
    let bust = Vec::new();
    let allowed = if partitions.is_empty() { vec![&bust] } else { best(partitions) };
    one_of("the optimum", &rules.score(&roll).unwrap(), &allowed)
}

/// Name, dice and points of each combination, sorted.
fn takes(game: &Game, partition: &Partition) -> Vec<(String, String, i64)> {
    let takes = partition.iter();
    let takes = takes.map(|it| (game.combos[it.combo].name.clone(), written(&it.dice), it.points));
    takes.sorted().collect()
}

fn library_tables(analysis: &Analysis) -> [Vec<Vec<String>>; 8] {
    let compared = engines().map(|engine| analysis.compare(engine).unwrap());
    let differences = compared.each_ref().map(|it| it.differences().collect_vec());
    let summary = analysis.summary().into_iter().map(|it| {
        strings![it.n, it.rolls, it.mean, it.std_dev, it.median, it.max, it.bust, it.all_score]
    });
    let rolls = analysis.rolls().map(|it| {
        let mut row =
            strings![it.dice.len(), it.dice, it.probability, it.optimal.points(), it.optimal];
        row.extend(differences.iter().map(|differences| {
            let difference = differences.iter().find(|other| other.dice == it.dice);
            difference.map_or(&it.optimal, |it| &it.taken).points().to_string()
        }));
        row
    });
    let engines = compared.iter().flat_map(|compared| {
        compared.summary().into_iter().map(|it| {
            let worst = it.worst_roll.map(|roll| roll.to_string()).unwrap_or_default();
            let engine = compared.engine();
            strings![engine, it.n, it.differing, it.probability, it.mean, it.mean_difference, worst]
        })
    });
    let differing = ENGINES.iter().zip(&differences).flat_map(|(engine, differences)| {
        differences.iter().map(move |it| {
            let (n, best, taken) = (it.dice.len(), &it.optimal, &it.taken);
            strings![engine, n, it.dice, it.probability, best.points(), taken.points(), best, taken]
        })
    });
    let distribution = (analysis.distribution().into_iter())
        .map(|it| strings![it.n, it.score, it.probability, it.at_least]);
    let combinations = (analysis.combinations().into_iter())
        .map(|it| strings![it.n, it.combination, it.available, it.used, it.points_share]);
    [
        summary.collect(),
        rolls.collect(),
        engines.collect(),
        differing.collect(),
        distribution.collect(),
        combinations.collect(),
        analysis
            .sizes()
            .into_iter()
            .map(|it| strings![it.n, it.combination, it.size, it.exactly, it.at_least])
            .collect(),
        analysis
            .scoring_dice()
            .into_iter()
            .map(|it| strings![it.n, it.scoring, it.probability])
            .collect(),
    ]
}

/// Checks every column that `hotdice table` prints.
pub fn assert_tables_agree(game: &Game, scored: &[Scored], sandbox: &Sandbox, rules: &str) {
    let engines = ENGINES.map(|name| format!("--engine {name}")).join(" ");
    for Table { name, columns, rows } in tables(game, scored).into_iter().chain([keeps(game)]) {
        let printed = sandbox.csv(&format!("table {rules} {name} {engines}"));
        assert_eq!(printed.len(), rows.len(), "{rules}, table {name}");
        for (record, row) in printed.iter().zip(rows) {
            for (marked, expected) in columns.split(' ').zip_eq(row) {
                let column = marked.trim_end_matches('*');
                let cell = &record[column];
                let agrees = match &expected {
                    Cell::Text(text) => cell == text,
                    Cell::Root(root) => is_close(cell, *root),
                    Cell::Exact(number) => {
                        let part = |end| &record[&format!("{column}_{end}")];
                        cell.parse().ok() == number.to_f64()
                            && (marked == column
                                || (*part("num") == number.numer().to_string()
                                    && *part("den") == number.denom().to_string()))
                    }
                };
                assert!(agrees, "{rules}, {name}: {column} should be {expected:?} in {record:?}");
            }
        }
    }
}

/// Checks `hotdice score --all`: each partition once, and none after one that pays less.
pub fn assert_listing_agrees(game: &Game, scored: &Scored, sandbox: &Sandbox, rules: &str) {
    let line = format!("score {rules} {} --all", written(&scored.roll));
    let answer = sandbox.json(&line);
    assert_eq!(answer["optimal"], points(&scored.optimal), "{line}");
    assert_eq!(answer["bust"], scored.partitions.is_empty(), "{line}");

    let listed = answer["partitions"].as_array().unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_string();
    let number = |value: &Value| value.as_i64().unwrap();
    let found = listed.iter().map(|partition| {
        let takes = partition["combinations"].as_array().unwrap().iter();
        let takes = takes.map(|it| (text(&it["name"]), text(&it["dice"]), number(&it["points"])));
        (number(&partition["points"]), takes.sorted().collect_vec())
    });
    let expected = scored.partitions.iter().map(|it| (points(it), takes(game, it)));
    assert_eq!(found.sorted().collect_vec(), expected.sorted().collect_vec(), "{line}");
    assert!(listed.iter().rev().map(|it| number(&it["points"])).is_sorted(), "{line}");
}
