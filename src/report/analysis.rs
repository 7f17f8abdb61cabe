//! The report of `analyze`: one throw, and any turn and card.

use std::io::{self, Write};

use itertools::{Itertools, chain};

use super::format::json;
use super::page::{Page, Section, words};
use super::throw::explain_engines;
use super::{Answer, Block, Document, card, rules, throw, turn};
use crate::analysis::{Finding, Table, TableName};
use crate::base::Context;
use crate::questions::AnalyzeResult;

impl Answer for AnalyzeResult {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        Block::findings(&self.findings)
    }

    fn csv(&self) -> Table<'_> {
        self.summary.clone()
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn sections(&self, context: &Context) -> Vec<Section> {
        sections(self, context)
    }

    fn documents(&self, context: &Context) -> Vec<Document<'_>> {
        let tables = TableName::ALL.iter().map(|name| self.table(*name));
        let tables = tables.chain(self.turn.iter().flat_map(turn::tables));
        let tables = tables.chain(self.card.iter().flat_map(card::tables)).collect_vec();
        let charts =
            throw::charts(&self.throw).into_iter().chain(self.turn.iter().flat_map(turn::charts));
        let charts = charts.chain(self.card.iter().flat_map(card::charts));
        let mut sections = sections(self, context);
        sections.push(throw::explorer_section(&self.throw));
        sections.push(Section::files(tables.iter().map(|table| table.name)));
        let page = Page::about(self.throw.rules(), self.name.clone(), sections);
        Document::all(tables, charts, Some(page))
    }
}

fn sections(result: &AnalyzeResult, context: &Context) -> Vec<Section> {
    let (throw, rules) = (&*result.throw, result.throw.rules());
    // A page has readers who play, and for them the engines come last.
    let mut of_engines = result.findings.iter().cloned();
    let overview = of_engines.next();
    let of_play = of_engines.by_ref().rev().take(result.findings_on_play).collect_vec();
    let banking = result.turn.iter().flat_map(turn::rule_of_thumb);
    let explained = explain_engines(throw.engines().map(|(comparison, _)| comparison.engine()))
        .map(Finding::new);
    vec![
        Section::findings(chain!(overview, of_play.into_iter().rev()))
            .with(banking)
            .with(chain!(explained, of_engines).map(words)),
        Section::new("Rules").with(rules::describe(rules)),
        Section::new("Charts").with(throw::charts(throw)),
        throw::odds_section(throw),
        throw::differences_section(throw),
        Section::new("The turn")
            .with(result.turn.iter().flat_map(|best| turn::parts(best, context))),
        Section::new("The card").with(result.card.iter().flat_map(card::parts)),
    ]
}
