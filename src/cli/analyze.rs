//! `hotdice analyze`

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use itertools::Itertools;
use serde_json::json;

use super::Console;
use super::options::{self, Changes, Engines, Printing, RULES_HELP, Saving};
use crate::analysis::Analysis;
use crate::error::Result;
use crate::files::folder::Folder;
use crate::report::throw::{CHARTS, TableName, ThrowReport};
use crate::report::{Answer, Block};

/// Score every roll; write all tables and charts, and say what they show
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help("Write files to this folder [default: reports/<rules>]")))]
#[command(after_help = "\
Examples:
  hotdice analyze
  hotdice analyze farkle --set straight=2000 --out farkle-2000
  hotdice analyze house.toml --dice 8 --engine greedy")]
pub(super) struct Args {
    #[arg(default_value = "greed", help = RULES_HELP)]
    rules: PathBuf,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        // Too large an analysis is refused before it leaves an empty folder.
        rules.space()?;
        let tables = TableName::value_variants();
        let files =
            options::file_names(&tables.iter().map(|it| it.as_str()).collect_vec(), &CHARTS);
        let out = self.saving.out.unwrap_or_else(|| default_folder(&self.rules));
        let folder = Folder::prepare(&out, &files, self.saving.force)?;

        let analysis = Analysis::reporting(&rules, console)?;
        let report = ThrowReport::new(&analysis, &self.engines.of(&rules), console)?;
        tables.iter().try_for_each(|name| options::save_table(&folder, &report.table(*name)))?;
        for (stem, chart) in CHARTS.into_iter().zip(report.charts()) {
            options::save_chart(&folder, stem, &chart)?;
        }
        options::tell_saved(&folder, "tables and charts", console);

        let (blocks, summary) = (report.findings(), report.table(TableName::Summary));
        let json = json!({
            "name": rules.name(),
            "findings": blocks.iter().filter_map(Block::words).collect_vec(),
            "summary": summary.to_json(),
            "engines": report.table(TableName::Engines).to_json(),
            "files": files,
        });
        self.printing.answer(&Answer { blocks, csv: summary, json }, console)
    }
}

/// Named after the preset or the file, never after anything inside it.
fn default_folder(rules: &Path) -> PathBuf {
    let stem = rules.file_stem().filter(|stem| *stem != "." && *stem != "..");
    Path::new("reports").join(stem.unwrap_or("rules".as_ref()))
}
