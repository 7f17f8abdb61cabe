//! The report of `analyze`: one throw, and the turn where the rules have one.

use itertools::Itertools;
use serde_json::json;

use super::page::{Page, Section};
use super::throw::{TableName, ThrowReport};
use super::turn::TurnReport;
use super::{Answer, Block, rules};
use crate::error::Result;
use crate::rules::Rules;

pub(crate) struct AnalysisReport<'a> {
    pub rules: &'a Rules,
    pub throw: &'a ThrowReport<'a>,
    /// A turn that cannot be solved is a finding, and no reason to withhold the rest.
    pub turn: Option<Result<TurnReport<'a>>>,
}

impl<'a> AnalysisReport<'a> {
    pub fn solved_turn(&self) -> Option<&TurnReport<'a>> {
        self.turn.as_ref()?.as_ref().ok()
    }

    fn findings(&self) -> Vec<Block<'static>> {
        let turn = self.turn.iter().flat_map(|turn| match turn {
            Ok(turn) => turn.findings().into_iter().next(),
            Err(error) => {
                Some(Block::Sentences(format!("The turn is not solved: {}.", error.on_one_line())))
            }
        });
        self.throw.findings().into_iter().chain(turn).collect()
    }

    /// `files` are the names of those written.
    pub fn answer(&self, files: &[String]) -> Answer<'a> {
        let (blocks, summary) = (self.findings(), self.throw.table(TableName::Summary));
        let json = json!({
            "name": self.rules.name(),
            "findings": blocks.iter().filter_map(Block::words).collect_vec(),
            "summary": summary.to_json(),
            "engines": self.throw.table(TableName::Engines).to_json(),
            "turn": self.solved_turn().map(|turn| turn.answer().json),
            "files": files,
        });
        Answer { blocks, csv: summary, json }
    }

    pub fn page(&self, files: &[String]) -> Page {
        let sections = vec![
            Section::findings(self.findings()),
            Section::new("Rules").with(rules::describe(self.rules)),
            Section::new("Charts").with(self.throw.charts()),
            self.throw.odds_section(),
            self.throw.differences_section(),
            Section::new("The turn")
                .with(self.solved_turn().into_iter().flat_map(TurnReport::parts)),
            self.throw.explorer_section(),
            Section::files(files.iter().filter_map(|name| name.strip_suffix(".csv"))),
        ];
        Page::about(self.rules, self.rules.name().into(), sections)
    }
}
