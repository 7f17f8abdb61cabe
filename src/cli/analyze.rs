//! `hotdice analyze`

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use itertools::Itertools;
use serde_json::{Value, json};

use super::Console;
use super::options::{self, Changes, Engines, Printing, RULES_HELP, Saving};
use crate::analysis::Analysis;
use crate::error::Result;
use crate::files::folder::Folder;
use crate::report::throw::{CHARTS, TableName, ThrowReport};
use crate::report::turn::TurnReport;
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
        let mut files =
            options::file_names(&tables.iter().map(|it| it.as_str()).collect_vec(), &CHARTS);
        let (turn_tables, turn_charts) =
            rules.turn.map_or((&[][..], &[][..]), |_| TurnReport::stems(&rules));
        let turn_files = options::file_names(turn_tables, turn_charts);
        let out = self.saving.out.unwrap_or_else(|| default_folder(&self.rules));
        let folder = Folder::prepare(&out, &[&files[..], &turn_files].concat(), self.saving.force)?;

        let analysis = Analysis::reporting(&rules, console)?;
        let report = ThrowReport::new(&analysis, &self.engines.of(&rules), console)?;
        tables.iter().try_for_each(|name| options::save_table(&folder, &report.table(*name)))?;
        for (stem, chart) in CHARTS.into_iter().zip(report.charts()) {
            options::save_chart(&folder, stem, &chart)?;
        }
        let (mut blocks, summary) = (report.findings(), report.table(TableName::Summary));
        // A turn that cannot be solved is a finding, and no reason to withhold the rest.
        let mut turn_json = Value::Null;
        match rules.turn.map(|_| TurnReport::new(&rules, console)) {
            Some(Ok(turn)) => {
                super::turn::save(&turn, turn_charts, &folder)?;
                files.extend(turn_files);
                blocks.extend(turn.findings().into_iter().take(1));
                turn_json = turn.answer().json;
            }
            Some(Err(error)) => {
                turn_files.iter().try_for_each(|name| folder.remove(name))?;
                blocks.push(Block::Sentences(format!(
                    "The turn is not solved: {}.",
                    error.on_one_line()
                )));
            }
            None => {}
        }
        options::tell_saved(&folder, "tables and charts", console);

        let json = json!({
            "name": rules.name(),
            "findings": blocks.iter().filter_map(Block::words).collect_vec(),
            "summary": summary.to_json(),
            "engines": report.table(TableName::Engines).to_json(),
            "turn": turn_json,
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
