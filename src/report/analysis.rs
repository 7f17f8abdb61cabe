//! The report of `analyze`: one throw, and the turn where the rules have one.

use std::io::{self, Write};

use itertools::Itertools;

use super::format::json;
use super::page::{Page, Section};
use super::throw::{self, explain_engines};
use super::{Answer, Block, Document, rules, turn};
use crate::analysis::TableName;
use crate::analyze::AnalyzeResult;
use crate::context::Context;
use crate::finding::Finding;
use crate::table::Table;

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

    fn documents(&self, context: &Context) -> Vec<Document<'_>> {
        let tables = TableName::ALL.iter().map(|name| self.table(*name));
        let tables = tables.chain(self.turn.iter().flat_map(turn::tables)).collect_vec();
        let charts =
            throw::charts(&self.throw).into_iter().chain(self.turn.iter().flat_map(turn::charts));
        let page = page(self, &tables, context);
        Document::all(tables, charts, Some(page))
    }
}

fn page(result: &AnalyzeResult, tables: &[Table], context: &Context) -> Page {
    let (throw, rules) = (&*result.throw, result.throw.rules());
    // A page has readers who play, and for them the engines come last.
    let mut of_engines = result.findings.iter().cloned();
    let (overview, of_turn) = (of_engines.next(), rules.turn.and_then(|_| of_engines.next_back()));
    let banking = result.turn.as_ref().and_then(turn::rule_of_thumb).map(Finding::new);
    let explained = explain_engines(throw.engines().map(|(it, _)| it.engine())).map(Finding::new);
    let sections = vec![
        Section::findings(
            [overview, of_turn, banking, explained].into_iter().flatten().chain(of_engines),
        ),
        Section::new("Rules").with(rules::describe(rules)),
        Section::new("Charts").with(throw::charts(throw)),
        throw::odds_section(throw),
        throw::differences_section(throw),
        Section::new("The turn").with(result.turn.iter().flat_map(|it| turn::parts(it, context))),
        throw::explorer_section(throw),
        Section::files(tables.iter().map(|table| table.name)),
    ];
    Page::about(rules, result.name.clone(), sections)
}
