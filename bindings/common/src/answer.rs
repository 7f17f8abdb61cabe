//! The result of any question.

use std::fmt;

use hotdice::{Context, Document, Format, Report, Table};
use serde::Deserialize;
use serde_json::Value;

use crate::{Failure, Result};

/// The result of any question, which is written out only when that is asked for.
pub struct Answer {
    result: Box<dyn Reported>,
    /// Tables whose JSON says less than they know: it has no fractions, and no columns where there
    /// are no rows. Each comes after the name of its field, which is empty for the result itself.
    pub tables: Vec<(&'static str, Table<'static>)>,
}

pub(crate) trait Reported: Send + Sync + 'static {
    fn report(&self) -> Report<'_>;
}

impl<T: Send + Sync + 'static> Reported for T
where
    for<'a> &'a T: Into<Report<'a>>,
{
    fn report(&self) -> Report<'_> {
        self.into()
    }
}

impl Answer {
    pub(crate) fn new(result: impl Reported) -> Self {
        Self::with_tables([], result)
    }

    pub(crate) fn with_tables(
        tables: impl Into<Vec<(&'static str, Table<'static>)>>,
        result: impl Reported,
    ) -> Self {
        Self { result: Box::new(result), tables: tables.into() }
    }

    /// The library's report on it.
    pub fn report(&self) -> Report<'_> {
        self.result.report()
    }

    /// What the command prints in the format of that name.
    pub fn text(&self, format: &str, context: &Context) -> Result<String> {
        let format = Format::deserialize(Value::from(format));
        let (format, mut text) =
            (format.map_err(|error| Failure::of("format", error))?, Vec::new());
        self.report().write(format, &mut text, context)?;
        Ok(String::from_utf8_lossy(&text).into())
    }

    /// The names of the files that the command would write.
    pub fn document_names(&self, context: &Context) -> Vec<String> {
        self.report().documents(context).iter().map(|document| document.name().into()).collect()
    }

    /// The bytes of one of those files.
    pub fn document(&self, name: &str, context: &Context) -> Result<Vec<u8>> {
        let documents = self.report().documents(context);
        let Some(document) = documents.iter().find(|document| document.name() == name) else {
            let names = self.document_names(context).join(", ");
            return Err(Failure::input(format!("there is no file {name:?}; choose from {names}")));
        };
        bytes(document, context)
    }

    /// The name and the text of each file whose name ends so, from one making of the report.
    /// It is not for PNG files.
    pub fn texts(&self, ending: &str, context: &Context) -> Result<Vec<(String, String)>> {
        let text = |document: &Document| {
            Ok((document.name().into(), String::from_utf8_lossy(&bytes(document, context)?).into()))
        };
        let documents = self.report().documents(context);
        documents.iter().filter(|document| document.name().ends_with(ending)).map(text).collect()
    }
}

fn bytes(document: &Document, context: &Context) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    document.write(&mut bytes, context)?;
    Ok(bytes)
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").finish_non_exhaustive()
    }
}
