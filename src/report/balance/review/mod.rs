//! The report on a review.

mod charts;

use std::io::{self, Write};

use itertools::Itertools;
use maud::html;

pub(in crate::report) use charts::CHARTS;

use crate::analysis::Table;
use crate::balance::{ReviewResult, ReviewSection, Topic};
use crate::base::Context;
use crate::report::format::json;
use crate::report::page::{Page, Section, code_set_off, list};
use crate::report::{Answer, Block, Document, rules};

pub(in crate::report) const TABLES: [&str; 2] = ["review", "review-presets"];
const COLUMNS: &str = "rules,figure,players,of,value,low,high,sample";

impl Answer for ReviewSection {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let method = self.method.clone().map(Block::sentences);
        let heading = [Block::Heading(self.title)].into_iter();
        heading.chain(Block::findings(&self.findings)).chain(method).collect()
    }

    fn csv(&self) -> Table<'_> {
        let rows = self.findings.iter().map(|finding| vec![finding.to_string().into()]);
        Table::new(TABLES[0], "finding", rows)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }
}

impl Answer for ReviewResult {
    fn blocks(&self, context: &Context) -> Vec<Block<'_>> {
        self.sections.iter().flat_map(|section| section.blocks(context)).collect()
    }

    fn csv(&self) -> Table<'_> {
        Table::of_records(TABLES[0], COLUMNS, &self.figures)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    /// On a page, what changed comes first.
    fn sections(&self, _: &Context) -> Vec<Section> {
        let sections =
            self.sections.iter().sorted_by_key(|section| section.topic != Topic::Changes);
        sections.map(|section| on_a_page(self, section)).collect()
    }

    fn documents(&self, context: &Context) -> Vec<Document<'_>> {
        let tables = [self.csv(), Table::of_records(TABLES[1], COLUMNS, &self.presets)];
        let mut sections = self.sections(context);
        sections.push(Section::new("Rules").with(rules::describe(&self.rules)));
        sections.push(Section::files(TABLES));
        let page = Page::about(&self.rules, format!("A review of {}", self.rules.name()), sections);
        let charts = self.sections.iter().flat_map(|section| charts::of(self, section.topic));
        Document::all(tables, charts, Some(page))
    }
}

fn on_a_page(review: &ReviewResult, section: &ReviewSection) -> Section {
    let findings = (section.findings.iter())
        .map(|finding| html! { p { (code_set_off(&finding.paragraph())) } (list(finding)) });
    let method = section.method.iter().map(|method| html! { p.note { (code_set_off(method)) } });
    Section::new(section.title).with(findings).with(charts::of(review, section.topic)).with(method)
}
