//! The report of `analyze`: one throw, and the turn where the rules have one.

use itertools::Itertools;
use serde_json::json;

use super::page::{Page, Section};
use super::throw::{TableName, ThrowReport};
use super::turn::TurnReport;
use super::{Answer, Block, Json, rules};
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

    fn turn_finding(&self) -> Option<Block<'static>> {
        match self.turn.as_ref()? {
            Ok(turn) => turn.findings().into_iter().next(),
            Err(error) => {
                Some(Block::Sentences(format!("The turn is not solved: {}.", error.on_one_line())))
            }
        }
    }

    /// `files` are the names of those written.
    pub fn answer(&self, files: &[String]) -> Answer<'a> {
        let findings = self.throw.overview().into_iter().chain(self.throw.engine_findings());
        let blocks = findings.chain(self.turn_finding()).collect_vec();
        let summary = self.throw.table(TableName::Summary);
        let json = json!({
            "name": self.rules.name(),
            "findings": blocks.iter().filter_map(Block::words).collect_vec(),
            "summary": summary.to_json(),
            "engines": self.throw.table(TableName::Engines).to_json(),
            "turn": self.solved_turn().map(TurnReport::json),
            "files": files,
        });
        Answer { blocks, csv: summary, json: Json::Whole(json) }
    }

    pub fn page(&self, files: &[String]) -> Page {
        // A page has readers who play, and for them the engines come last.
        let banking = self.solved_turn().and_then(TurnReport::rule_of_thumb).map(Block::Sentences);
        let play = [self.throw.overview(), self.turn_finding(), banking].into_iter().flatten();
        let engines = self
            .throw
            .engines_explained()
            .map(Block::Sentences)
            .into_iter()
            .chain(self.throw.engine_findings());
        let sections = vec![
            Section::findings(play.chain(engines)),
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
