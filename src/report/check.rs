//! The report on a checked scorer.

use std::io::{self, Write};

use super::format::json;
use super::{Answer, Block};
use crate::analysis::Table;
use crate::base::Context;
use crate::check::{Verdict, differences_table};

impl Answer for Verdict {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let causes = self.causes.iter().map(|cause| Block::Text(cause.text.clone()));
        self.summary.iter().cloned().map(Block::sentences).chain(causes).collect()
    }

    fn csv(&self) -> Table<'_> {
        differences_table(&self.differences)
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }
}
