//! The tables, summed roll by roll.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::model::{Die, Face, Game, Partition, dice_used, points, written};

pub const ENGINES: [&str; 4] = ["greedy", "pipeline", "longest", "greedy-recount"];

/// One roll, with all that the tables say of it.
pub struct Scored {
    pub roll: Vec<Face>,
    pub chance: BigRational,
    pub partitions: Vec<Partition>,
    pub optimal: Partition,
    /// In the order of `ENGINES`.
    pub engines: [Partition; 4],
}

#[derive(Debug)]
pub enum Cell {
    Text(String),
    Exact(BigRational),
    /// Irrational, so compared within rounding.
    Root(f64),
}

pub struct Table {
    pub name: &'static str,
    /// A name that ends in `*` also has columns for its numerator and denominator.
    pub columns: &'static str,
    pub rows: Vec<Vec<Cell>>,
}

fn text(value: impl fmt::Display) -> Cell {
    Cell::Text(value.to_string())
}

fn mean(rolls: &[Scored], value: impl Fn(&Scored) -> i64) -> BigRational {
    let terms = rolls.iter().map(|it| (&it.chance, value(it))).filter(|(_, value)| *value != 0);
    terms.map(|(chance, value)| chance * BigRational::from_integer(value.into())).sum()
}

fn chance(rolls: &[Scored], holds: impl Fn(&Scored) -> bool) -> BigRational {
    mean(rolls, |it| holds(it).into())
}

impl Scored {
    fn best(&self) -> i64 {
        points(&self.optimal)
    }

    fn gap(&self, engine: usize) -> i64 {
        points(&self.engines[engine]) - self.best()
    }
}

/// `scored` is in table order.
pub fn tables(game: &Game, scored: &[Scored]) -> [Table; 8] {
    let sizes = scored.chunk_by(|x, y| x.roll.len() == y.roll.len()).collect_vec();
    let engines = 0..ENGINES.len();
    [
        Table {
            name: "summary",
            columns: "n rolls mean* std_dev median max bust* all_score",
            rows: sizes.iter().map(|rolls| summary(rolls)).collect(),
        },
        Table {
            name: "rolls",
            columns: "n dice probability* optimal partition greedy pipeline longest greedy-recount",
            rows: scored.iter().map(|it| roll(game, it)).collect(),
        },
        Table {
            name: "engines",
            columns: "engine n differing probability mean* mean_difference worst_roll",
            rows: engines.clone().cartesian_product(&sizes).map(|(e, it)| engine(e, it)).collect(),
        },
        Table {
            name: "differences",
            columns: "engine n dice probability optimal score optimal_partition engine_partition",
            rows: (engines.cartesian_product(scored).filter(|(engine, it)| it.gap(*engine) != 0))
                .map(|(engine, it)| difference(game, engine, it))
                .collect(),
        },
        Table {
            name: "distribution",
            columns: "n score probability* at_least",
            rows: sizes.iter().flat_map(|rolls| distribution(rolls)).collect(),
        },
        Table {
            name: "combinations",
            columns: "n combination available* used* points_share*",
            rows: (sizes.iter().cartesian_product(0..game.combos.len()))
                .map(|(rolls, combo)| combination(game, combo, rolls))
                .collect(),
        },
        Table {
            name: "sizes",
            columns: "n combination size exactly* at_least*",
            rows: (sizes.iter().cartesian_product(0..game.combos.len()))
                .flat_map(|(rolls, combo)| sizes_of(game, combo, rolls))
                .collect(),
        },
        Table {
            name: "scoring-dice",
            columns: "n scoring probability*",
            rows: sizes.iter().flat_map(|rolls| scoring_dice(rolls)).collect(),
        },
    ]
}

fn scores(rolls: &[Scored]) -> Vec<i64> {
    rolls.iter().map(Scored::best).sorted().dedup().collect()
}

fn summary(rolls: &[Scored]) -> Vec<Cell> {
    let (n, average, scores) = (rolls[0].roll.len(), mean(rolls, Scored::best), scores(rolls));
    let variance = mean(rolls, |it| it.best().pow(2)) - &average * &average;
    let half = BigRational::new(1.into(), 2.into());
    let median = scores.iter().find(|score| chance(rolls, |it| it.best() <= **score) >= half);
    vec![
        text(n),
        text(rolls.len()),
        Cell::Exact(average),
        Cell::Root(variance.to_f64().unwrap().sqrt()),
        text(median.unwrap()),
        text(scores.last().unwrap()),
        Cell::Exact(chance(rolls, |it| it.partitions.is_empty())),
        Cell::Exact(chance(rolls, |it| it.partitions.iter().any(|it| dice_used(it) == n))),
    ]
}

fn roll(game: &Game, it: &Scored) -> Vec<Cell> {
    let mut row = vec![
        text(it.roll.len()),
        text(written(&it.roll)),
        Cell::Exact(it.chance.clone()),
        text(it.best()),
        text(game.describe(&it.optimal)),
    ];
    row.extend(it.engines.iter().map(|taken| text(points(taken))));
    row
}

fn engine(engine: usize, rolls: &[Scored]) -> Vec<Cell> {
    let differing = rolls.iter().filter(|it| it.gap(engine) != 0).collect_vec();
    let worst = differing.iter().min_by_key(|it| Reverse(it.gap(engine).abs()));
    vec![
        text(ENGINES[engine]),
        text(rolls[0].roll.len()),
        text(differing.len()),
        Cell::Exact(chance(rolls, |it| it.gap(engine) != 0)),
        Cell::Exact(mean(rolls, |it| points(&it.engines[engine]))),
        Cell::Exact(mean(rolls, |it| it.gap(engine))),
        text(worst.map(|it| written(&it.roll)).unwrap_or_default()),
    ]
}

fn difference(game: &Game, engine: usize, it: &Scored) -> Vec<Cell> {
    vec![
        text(ENGINES[engine]),
        text(it.roll.len()),
        text(written(&it.roll)),
        Cell::Exact(it.chance.clone()),
        text(it.best()),
        text(points(&it.engines[engine])),
        text(game.describe(&it.optimal)),
        text(game.describe(&it.engines[engine])),
    ]
}

fn distribution(rolls: &[Scored]) -> Vec<Vec<Cell>> {
    let row = |score| {
        vec![
            text(rolls[0].roll.len()),
            text(score),
            Cell::Exact(chance(rolls, |it| it.best() == score)),
            Cell::Exact(chance(rolls, |it| it.best() >= score)),
        ]
    };
    scores(rolls).into_iter().map(row).collect()
}

fn combination(game: &Game, combo: usize, rolls: &[Scored]) -> Vec<Cell> {
    let holds = |partition: &Partition| partition.iter().any(|take| take.combo == combo);
    let earned = mean(rolls, |it| {
        it.optimal.iter().filter(|take| take.combo == combo).map(|take| take.points).sum()
    });
    let total = mean(rolls, Scored::best);
    vec![
        text(rolls[0].roll.len()),
        text(&game.combos[combo].name),
        Cell::Exact(chance(rolls, |it| {
            game.fits(&it.roll, it.roll.len()).iter().any(|(_, take)| take.combo == combo)
        })),
        Cell::Exact(chance(rolls, |it| holds(&it.optimal))),
        Cell::Exact(if total.is_zero() { total } else { earned / total }),
    ]
}

fn sizes_of(game: &Game, combo: usize, rolls: &[Scored]) -> Vec<Vec<Cell>> {
    let n = rolls[0].roll.len();
    let largest = |it: &Scored| {
        let fits = game.fits(&it.roll, n).into_iter().filter(|(_, take)| take.combo == combo);
        fits.map(|(_, take)| take.dice.len()).max().unwrap_or(0)
    };
    let largest = rolls.iter().map(largest).collect_vec();
    let chance = |holds: &dyn Fn(usize) -> bool| {
        Cell::Exact(
            rolls.iter().zip(&largest).filter(|it| holds(*it.1)).map(|it| &it.0.chance).sum(),
        )
    };
    let row = |size| {
        let odds = [chance(&|it| it == size), chance(&|it| it >= size)];
        [text(n), text(&game.combos[combo].name), text(size)].into_iter().chain(odds).collect()
    };
    (1..=n).filter(|size| game.can_take(combo, *size, n)).map(row).collect()
}

fn scoring_dice(rolls: &[Scored]) -> Vec<Vec<Cell>> {
    let n = rolls[0].roll.len();
    let row =
        |k| vec![text(n), text(k), Cell::Exact(chance(rolls, |it| dice_used(&it.optimal) == k))];
    (0..=n).map(row).collect()
}

/// What every choice of dice from the hand can show.
pub fn keeps(game: &Game) -> Table {
    let is_ordered = game.combos.iter().any(|combo| combo.ordered);
    let shown = |die: &Die| die.iter().filter(|it| it.1 > 0).map(|it| it.0).collect_vec();
    let mut parts = BTreeSet::from([Vec::new()]);
    for die in &game.hand {
        for (mut part, face) in parts.clone().into_iter().cartesian_product(shown(die)) {
            part.push(face);
            if !is_ordered {
                part.sort();
            }
            parts.insert(part);
        }
    }
    let row = |part: Vec<Face>| {
        let partitions = game.partitions(&part);
        let most =
            partitions.iter().filter(|it| dice_used(it) == part.len()).map(|it| points(it)).max();
        vec![text(written(&part)), text(most.is_some()), text(most.unwrap_or(0))]
    };
    let rows = parts.into_iter().skip(1).sorted_by_key(Vec::len).map(row).collect();
    Table { name: "keeps", columns: "dice legal score", rows }
}
