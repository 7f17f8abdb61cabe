//! The module `hotdice._native`. The package around it has the signatures, results and exceptions.

mod disk;
mod worker;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use hotdice::{Format, Progress, Report, RuleFile};
use hotdice_bindings::describe_rules;
use pyo3::prelude::*;

use disk::Disk;
use worker::{Refusal, Worker, refusal};

#[pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::{Answer, Refusal, ask, describe, preset_text, read_text, run_command};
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
        self.worker.run(py, None, |context, _| {
            let (table, mut json) = (table.with_fractions().unwrap_or(table.clone()), Vec::new());
            Report::from(&table).write(Format::Json, &mut json, &context)?;
            Ok(Some((table.columns().into(), String::from_utf8_lossy(&json).into())))
        })
    }

    fn text(&self, py: Python, format: &str) -> PyResult<String> {
        self.worker.run(py, None, |context, _| self.answer.text(format, &context))
    }

    fn html(&self, py: Python) -> PyResult<String> {
        self.worker.run(py, None, |context, _| Ok(self.answer.report().html(&context)))
    }

    fn document_names(&self, py: Python) -> PyResult<Vec<String>> {
        self.worker.run(py, None, |context, _| Ok(self.answer.document_names(&context)))
    }

    fn texts(&self, py: Python, ending: &str) -> PyResult<Vec<(String, String)>> {
        self.worker.run(py, None, |context, _| self.answer.texts(ending, &context))
    }

    fn document(&self, py: Python, name: &str) -> PyResult<Vec<u8>> {
        self.worker.run(py, None, |context, _| self.answer.document(name, &context))
    }
}

/// The notes, the warnings, and what was saved.
#[derive(Default)]
struct Remarks(Mutex<[Vec<String>; 3]>);

impl Remarks {
    fn with<T>(&self, change: impl FnOnce(&mut [Vec<String>; 3]) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Progress for Remarks {
    fn note(&self, message: &str) {
        self.with(|[notes, ..]| notes.push(message.into()));
    }

    fn warn(&self, message: &str) {
        self.with(|[_, warnings, _]| warnings.push(message.into()));
    }

    fn saved(&self, message: &str) {
        self.with(|[.., saved]| saved.push(message.into()));
    }
}

#[pyfunction]
fn ask(
    py: Python,
    question: &str,
    keywords: &str,
    threads: Option<NonZeroUsize>,
    scorer: Option<Bound<PyAny>>,
) -> PyResult<Answer> {
    let (worker, remarks) = (Worker { threads }, Arc::new(Remarks::default()));
    let answer = worker.run(py, scorer, |context, caller| {
        hotdice_bindings::ask(question, keywords, &Disk(caller), remarks.clone(), context)
    })?;
    let [notes, warnings, saved] = remarks.with(std::mem::take);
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
