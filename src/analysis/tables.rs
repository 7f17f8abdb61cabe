//! The tables of one throw.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use super::Analysis;
use super::combinations::CombinationOdds;
use super::engines::{EngineComparison, EngineSummary};
use super::sizes::{ScoringDice, SizeOdds, by_dice_thrown};
use super::statistics::Summary;
use super::table::{Cell, Form, ROWS_IN_A_BATCH, Row, Table, row};
use crate::base::{Context, Result};
use crate::rules::{Engine, Rules};
use crate::score::EngineTable;

/// One of the tables of a throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TableName {
    /// Mean, spread and bust chance for each number of dice
    #[default]
    Summary,
    /// Every roll, with its chance, its best partition and each engine's score
    Rolls,
    /// Each engine against the optimum
    Engines,
    /// Every roll that an engine scores otherwise
    Differences,
    /// The chance of each score
    Distribution,
    /// How often each combination fits and is used
    Combinations,
    /// The chance of each combination with each number of dice that it can take
    Sizes,
    /// The same as books print it, with a column for each number of dice thrown
    Grid,
    /// The chance that so many of the dice thrown score
    ScoringDice,
    /// Every set of dice, with whether it may be kept and what it then scores
    Keeps,
}

impl TableName {
    /// Every table.
    pub const ALL: &[Self] = &[
        Self::Summary,
        Self::Rolls,
        Self::Engines,
        Self::Differences,
        Self::Distribution,
        Self::Combinations,
        Self::Sizes,
        Self::Grid,
        Self::ScoringDice,
        Self::Keeps,
    ];

    /// The name on the command line, and the stem of the table's file.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Summary => "summary",
            Self::Rolls => "rolls",
            Self::Engines => "engines",
            Self::Differences => "differences",
            Self::Distribution => "distribution",
            Self::Combinations => "combinations",
            Self::Sizes => "sizes",
            Self::Grid => "grid",
            Self::ScoringDice => "scoring-dice",
            Self::Keeps => "keeps",
        }
    }
}

/// An analysis, with the figures that some tables need. Those that none of them needs are empty.
pub(crate) struct ThrowTables {
    pub analysis: Analysis<'static>,
    pub summary: Vec<Summary>,
    pub combinations: Vec<CombinationOdds>,
    pub sizes: Vec<SizeOdds>,
    pub scoring_dice: Vec<ScoringDice>,
    engines: Vec<(Arc<EngineTable>, Vec<EngineSummary>)>,
}

impl ThrowTables {
    pub fn new(
        rules: &Rules,
        names: &[TableName],
        engines: &[Engine],
        context: &Context,
    ) -> Result<Arc<Self>> {
        use TableName::{
            Combinations, Differences, Engines, Grid, Rolls, ScoringDice, Sizes, Summary,
        };
        let wants = |any: &[TableName]| any.iter().any(|name| names.contains(name));
        let analysis = Analysis::with(Cow::Owned(rules.clone()), context)?;
        let compare = |engine| {
            let compared = analysis.compare(engine)?;
            let summary = if wants(&[Engines]) { compared.summary() } else { Vec::new() };
            Ok((compared.table, summary))
        };
        let engines =
            rules.engines(engines).into_iter().filter(|_| wants(&[Rolls, Engines, Differences]));
        let engines = engines.map(compare).collect::<Result<_>>()?;
        if wants(&[Rolls, Differences]) {
            analysis.partitions();
        }
        let sizes = if wants(&[Combinations, Sizes, Grid]) {
            analysis.sizes_by_combo()
        } else {
            Vec::new()
        };
        Ok(Arc::new(Self {
            summary: if wants(&[Summary, Grid]) { analysis.summary() } else { Vec::new() },
            combinations: if wants(&[Combinations]) {
                analysis.combinations_with(&sizes)
            } else {
                Vec::new()
            },
            sizes: by_dice_thrown(sizes),
            scoring_dice: if wants(&[ScoringDice]) { analysis.scoring_dice() } else { Vec::new() },
            engines,
            analysis: analysis.finished()?,
        }))
    }

    pub fn rules(&self) -> &Rules {
        &self.analysis.rules
    }

    /// Each engine, with its summary for each number of dice.
    pub fn engines(&self) -> impl Iterator<Item = (EngineComparison<'_>, &[EngineSummary])> {
        self.engines.iter().map(|(table, summary)| {
            (EngineComparison { analysis: &self.analysis, table: table.clone() }, &summary[..])
        })
    }

    /// One of the tables that it was made for.
    pub fn table(self: &Arc<Self>, name: TableName) -> Table<'static> {
        let tables = self.clone();
        let with_fractions = Arc::new(move || tables.table_in(name, Form::Fraction));
        Table { with_fractions: Some(with_fractions), ..self.table_in(name, Form::Decimal) }
    }

    fn table_in(self: &Arc<Self>, name: TableName, form: Form) -> Table<'static> {
        let stem = name.as_str();
        match name {
            TableName::Summary => self.summary_table(stem, form),
            TableName::Rolls => self.clone().rolls_table(stem, form),
            TableName::Engines => self.engines_table(stem, form),
            TableName::Differences => self.clone().differences_table(stem, form),
            TableName::Distribution => self.clone().distribution_table(stem, form),
            TableName::Combinations => self.combinations_table(stem, form),
            TableName::Sizes => self.sizes_table(stem, form),
            TableName::Grid => self.grid_table(stem, form),
            TableName::ScoringDice => {
                let rows = self
                    .scoring_dice
                    .iter()
                    .map(|odds| row![odds.n, odds.scoring, form.cells(&odds.probability)]);
                Table::new(stem, "n,scoring,probability,probability_num,probability_den", rows)
            }
            TableName::Keeps => self.clone().keeps_table(stem),
        }
    }

    fn combinations_table(&self, name: &'static str, form: Form) -> Table<'static> {
        let rows = self.combinations.iter().map(|odds| {
            let figures = [&odds.available, &odds.used, &odds.points_share];
            let mut row =
                row![odds.n, odds.combination.as_str(), figures.map(|figure| form.cell(figure))];
            for exact in figures {
                row.extend([exact.numerator(), exact.denominator()].map(Cell::Digits));
            }
            row
        });
        let columns = "n,combination,available,used,points_share,available_num,available_den,\
                       used_num,used_den,points_share_num,points_share_den";
        Table::new(name, columns, rows)
    }

    fn sizes_table(&self, name: &'static str, form: Form) -> Table<'static> {
        let rows = self.sizes.iter().map(|odds| {
            row![
                odds.n,
                odds.combination.as_str(),
                odds.size,
                form.cells(&odds.exactly),
                form.cells(&odds.at_least)
            ]
        });
        let columns = "n,combination,size,exactly,exactly_num,exactly_den,at_least,at_least_num,\
                       at_least_den";
        Table::new(name, columns, rows)
    }

    /// A keep may be any dice of the hand, and not only the first so many.
    fn keeps_table(self: Arc<Self>, name: &'static str) -> Table<'static> {
        let rows = self.analysis.space.level(1).start..self.analysis.space.len();
        Table::streamed(name, "dice,legal,score", batches(&rows), move |number| {
            let Analysis { rules, space, odds, scores, .. } = &self.analysis;
            let line = |row: usize| {
                let (dice, points) = (space.roll(row), scores.keep(row));
                let can_show = odds.can_occur(row) || rules.can_show(&dice);
                can_show.then(|| row![dice, points.is_some(), points.unwrap_or(0)])
            };
            batch(&rows, number).filter_map(line).collect()
        })
    }

    fn summary_table(&self, name: &'static str, form: Form) -> Table<'static> {
        let rules = self.rules();
        let listed = !rules.file.dice.is_empty();
        let rows = self.summary.iter().map(|summary| {
            let mut row = row![
                summary.n,
                summary.rolls,
                form.cells(&summary.mean),
                summary.std_dev,
                summary.median,
                summary.max
            ];
            row.extend(row![form.cells(&summary.bust), form.cell(&summary.all_score)]);
            row.extend(listed.then(|| rules.hand.names(summary.n).into()));
            row
        });
        let columns =
            "n,rolls,mean,mean_num,mean_den,std_dev,median,max,bust,bust_num,bust_den,all_score";
        let mut table = Table::new(name, columns, rows);
        table.columns.extend(listed.then(|| "hand".into()));
        table
    }

    fn rolls_table(self: Arc<Self>, name: &'static str, form: Form) -> Table<'static> {
        let mut columns =
            "n,dice,probability,probability_num,probability_den,optimal,partition".to_string();
        columns.extend(self.engines.iter().map(|(table, _)| format!(",{}", table.engine)));
        let rows = self.analysis.rows();
        Table::streamed(name, &columns, batches(&rows), move |number| {
            let line = |row: usize| {
                let roll = self.analysis.scored(row);
                let mut line = row![
                    roll.dice.len(),
                    roll.dice,
                    form.cells(&roll.probability),
                    roll.optimal.points(),
                    &roll.optimal
                ];
                line.extend(self.engines.iter().map(|(table, _)| table.points(row).into()));
                line
            };
            batch(&rows, number)
                .filter(|row| self.analysis.odds.can_occur(*row))
                .map(line)
                .collect()
        })
    }

    fn engines_table(&self, name: &'static str, form: Form) -> Table<'static> {
        let rows = self.engines.iter().flat_map(|(table, sizes)| {
            sizes.iter().map(|summary| {
                let mut row = row![
                    table.engine.name(),
                    summary.n,
                    summary.differing,
                    form.cell(&summary.probability)
                ];
                row.extend(row![
                    form.cells(&summary.mean),
                    form.cell(&summary.mean_difference),
                    summary.worst_roll
                ]);
                row
            })
        });
        let columns =
            "engine,n,differing,probability,mean,mean_num,mean_den,mean_difference,worst_roll";
        Table::new(name, columns, rows)
    }

    fn differences_table(self: Arc<Self>, name: &'static str, form: Form) -> Table<'static> {
        let rows = self.analysis.rows();
        let (each, engines) = (batches(&rows), self.engines.len());
        let lines = move |number: usize| -> Vec<Row> {
            let Some((engine, _)) = self.engines().nth(number / each) else { return Vec::new() };
            let differences = batch(&rows, number % each).filter_map(|row| engine.difference(row));
            let lines = differences.map(|difference| {
                let mut row = row![
                    engine.engine().name(),
                    difference.dice.len(),
                    difference.dice,
                    form.cell(&difference.probability)
                ];
                row.extend(row![
                    difference.optimal.points(),
                    difference.taken.points(),
                    &difference.optimal,
                    &difference.taken
                ]);
                row
            });
            lines.collect()
        };
        let columns = "engine,n,dice,probability,optimal,score,optimal_partition,engine_partition";
        Table::streamed(name, columns, each * engines, lines)
    }

    fn distribution_table(self: Arc<Self>, name: &'static str, form: Form) -> Table<'static> {
        let sizes = self.rules().sizes();
        let columns = "n,score,probability,probability_num,probability_den,at_least";
        Table::streamed(name, columns, sizes.clone().count(), move |batch| {
            let scores = self.analysis.distribution_of(sizes.start() + batch);
            scores
                .iter()
                .map(|odds| {
                    row![
                        odds.n,
                        odds.score,
                        form.cells(&odds.probability),
                        form.cell(&odds.at_least)
                    ]
                })
                .collect()
        })
    }
}

fn batches(rows: &Range<usize>) -> usize {
    rows.len().div_ceil(ROWS_IN_A_BATCH)
}

fn batch(rows: &Range<usize>, number: usize) -> Range<usize> {
    let first = rows.start + number * ROWS_IN_A_BATCH;
    first..rows.end.min(first + ROWS_IN_A_BATCH)
}
