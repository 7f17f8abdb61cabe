//! The module `hotdice._native`. The package around it has the signatures, results and exceptions.

mod batch;
mod disk;
mod matches;
mod remarks;
mod solved;
mod worker;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use hotdice::{Format, Report, RuleFile};
use hotdice_bindings::{ask_solved, describe_rules};
use pyo3::prelude::*;

use disk::Disk;
use matches::{Computer, Match};
use remarks::Said;
use solved::SolvedGame;
use worker::{Refusal, Worker, refusal};

#[pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::{
        Answer, Computer, Match, Refusal, SolvedGame, ask, describe, preset_text, read_text,
        run_command,
    };
}

/// A result, which stays in Rust until some form of it is asked for.
#[pyclass(frozen)]
struct Answer {
    answer: hotdice_bindings::Answer,
    worker: Worker,
    #[pyo3(get)]
    notes: Vec<String>,
    #[pyo3(get)]
    warnings: Vec<String>,
    #[pyo3(get)]
    saved: Vec<String>,
}

#[pymethods]
impl Answer {
    /// The columns and the rows, with their fractions, of the table in a field.
    fn table(&self, py: Python, field: &str) -> PyResult<Option<(Vec<String>, String)>> {
        let Some((_, table)) = self.answer.tables.iter().find(|(name, _)| *name == field) else {
            return Ok(None);
        };
        self.worker.run(py, |context, _| {
            let (table, mut json) = (table.with_fractions().unwrap_or(table.clone()), Vec::new());
            Report::from(&table).write(Format::Json, &mut json, &context)?;
            Ok(Some((table.columns().into(), String::from_utf8_lossy(&json).into())))
        })
    }

    fn text(&self, py: Python, format: &str) -> PyResult<String> {
        self.worker.run(py, |context, _| self.answer.text(format, &context))
    }

    fn html(&self, py: Python) -> PyResult<String> {
        self.worker.run(py, |context, _| Ok(self.answer.report().html(&context)))
    }

    fn document_names(&self, py: Python) -> PyResult<Vec<String>> {
        self.worker.run(py, |context, _| Ok(self.answer.document_names(&context)))
    }

    fn texts(&self, py: Python, ending: &str) -> PyResult<Vec<(String, String)>> {
        self.worker.run(py, |context, _| self.answer.texts(ending, &context))
    }

    fn document(&self, py: Python, name: &str) -> PyResult<Vec<u8>> {
        self.worker.run(py, |context, _| self.answer.document(name, &context))
    }
}

/// `function` is the caller's scorer or bots. A game that is `solved` answers in place of any rules.
#[pyfunction]
fn ask(
    py: Python,
    question: &str,
    keywords: &str,
    threads: Option<NonZeroUsize>,
    function: Option<Bound<PyAny>>,
    solved: Option<&SolvedGame>,
) -> PyResult<Answer> {
    let worker = Worker { threads };
    let (answer, said) = worker.listen(py, function, |context, caller, listener| {
        let disk = Disk(caller);
        match solved {
            Some(solved) => ask_solved(&solved.0, question, keywords, &disk, listener, context),
            None => hotdice_bindings::ask(question, keywords, &disk, listener, context),
        }
    })?;
    let Said { notes, warnings, saved } = said;
    Ok(Answer { answer, worker, notes, warnings, saved })
}

#[pyfunction]
fn describe(py: Python, origin: &str, text: &str) -> PyResult<String> {
    py.detach(|| describe_rules(&RuleFile::parse(origin, text)?)).map_err(refusal)
}

#[pyfunction]
fn preset_text(name: &str) -> PyResult<String> {
    Ok(RuleFile::preset(name).map_err(refusal)?.text().into())
}

#[pyfunction]
fn read_text(path: PathBuf) -> PyResult<String> {
    Ok(RuleFile::read(path).map_err(refusal)?.text().into())
}

#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| hotdice::run_command_with(arguments))
}
