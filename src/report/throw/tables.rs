//! The six tables.

use std::ops::Range;

use super::ThrowReport;
use crate::report::table::ROWS_IN_A_BATCH;
use crate::report::{Row, Table, row};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TableName {
    /// Mean, spread and bust chance for each number of dice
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
}

impl TableName {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Summary => "summary",
            Self::Rolls => "rolls",
            Self::Engines => "engines",
            Self::Differences => "differences",
            Self::Distribution => "distribution",
            Self::Combinations => "combinations",
        }
    }

    pub fn needs_engines(self) -> bool {
        matches!(self, Self::Rolls | Self::Engines | Self::Differences)
    }
}

impl ThrowReport<'_> {
    pub fn table(&self, name: TableName) -> Table<'_> {
        let stem = name.as_str();
        match name {
            TableName::Summary => self.summary_table(stem),
            TableName::Rolls => self.rolls_table(stem),
            TableName::Engines => self.engines_table(stem),
            TableName::Differences => self.differences_table(stem),
            TableName::Distribution => self.distribution_table(stem),
            TableName::Combinations => {
                let rows = self.combinations().iter().map(|it| {
                    row![it.n, it.combination.as_str(), &it.available, &it.used, &it.points_share]
                });
                Table::new(stem, "n,combination,available,used,points_share", rows)
            }
        }
    }

    fn summary_table(&self, name: &'static str) -> Table<'_> {
        let rules = self.analysis.rules;
        let listed = !rules.file.dice.is_empty();
        let rows = self.summary().iter().map(|it| {
            let mut row = row![
                it.n,
                it.rolls,
                [&it.mean],
                it.std_dev,
                it.median,
                it.max,
                [&it.bust],
                &it.all_score
            ];
            row.extend(listed.then(|| rules.hand.names(it.n).into()));
            row
        });
        let columns =
            "n,rolls,mean,mean_num,mean_den,std_dev,median,max,bust,bust_num,bust_den,all_score";
        let mut table = Table::new(name, columns, rows);
        table.columns.extend(listed.then(|| "hand".into()));
        table
    }

    fn rolls_table(&self, name: &'static str) -> Table<'_> {
        let analysis = self.analysis;
        analysis.partitions();
        let line = move |row: usize| {
            let it = analysis.scored(row);
            let mut line =
                row![it.dice.len(), it.dice, [&it.probability], it.optimal.points(), &it.optimal];
            line.extend(self.engines.iter().map(|engine| engine.table.points(row).into()));
            line
        };
        let columns = "n,dice,probability,probability_num,probability_den,optimal,partition";
        let mut table =
            Table::streamed(name, columns, self.batches(), self.progress, move |batch| {
                self.batch(batch).filter(|row| analysis.odds.can_occur(*row)).map(line).collect()
            });
        table.columns.extend(self.engines.iter().map(|engine| engine.engine().to_string()));
        table
    }

    fn engines_table(&self, name: &'static str) -> Table<'_> {
        let rows = self.engine_summaries().flat_map(|(engine, sizes)| {
            sizes.iter().map(|it| {
                let name = engine.engine().name();
                row![
                    name,
                    it.n,
                    it.differing,
                    &it.probability,
                    [&it.mean],
                    &it.mean_difference,
                    it.worst_roll
                ]
            })
        });
        let columns =
            "engine,n,differing,probability,mean,mean_num,mean_den,mean_difference,worst_roll";
        Table::new(name, columns, rows)
    }

    fn differences_table(&self, name: &'static str) -> Table<'_> {
        self.analysis.partitions();
        let each = self.batches();
        let batch = move |batch: usize| -> Vec<Row> {
            let engine = &self.engines[batch / each];
            let differences = self.batch(batch % each).filter_map(|row| engine.difference(row));
            let lines = differences.map(|it| {
                let (name, best, taken) = (engine.engine().name(), &it.optimal, &it.taken);
                row![
                    name,
                    it.dice.len(),
                    it.dice,
                    &it.probability,
                    best.points(),
                    taken.points(),
                    best,
                    taken
                ]
            });
            lines.collect()
        };
        let columns = "engine,n,dice,probability,optimal,score,optimal_partition,engine_partition";
        Table::streamed(name, columns, each * self.engines.len(), self.progress, batch)
    }

    fn distribution_table(&self, name: &'static str) -> Table<'_> {
        let sizes = self.analysis.rules.sizes();
        let columns = "n,score,probability,probability_num,probability_den,at_least";
        Table::streamed(name, columns, sizes.clone().count(), self.progress, move |batch| {
            let scores = self.analysis.distribution_of(sizes.start() + batch);
            scores.iter().map(|it| row![it.n, it.score, [&it.probability], &it.at_least]).collect()
        })
    }

    fn batches(&self) -> usize {
        self.analysis.rows().len().div_ceil(ROWS_IN_A_BATCH)
    }

    fn batch(&self, batch: usize) -> Range<usize> {
        let rows = self.analysis.rows();
        let first = rows.start + batch * ROWS_IN_A_BATCH;
        first..rows.end.min(first + ROWS_IN_A_BATCH)
    }
}
