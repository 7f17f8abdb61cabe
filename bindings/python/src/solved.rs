//! A solved game that Python keeps.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use hotdice::Strategy;
use hotdice_bindings::{Batch, to_json};
use pyo3::prelude::*;

use crate::batch::{Packed, unpack, values};
use crate::disk::Disk;
use crate::matches::{Computer, Match};
use crate::worker::{Worker, refusal};

#[pyclass(frozen)]
#[derive(Debug)]
pub struct SolvedGame(pub hotdice::SolvedGame);

#[pymethods]
impl SolvedGame {
    /// The game, with the warnings and the notes of its solve.
    #[staticmethod]
    fn solve(
        py: Python,
        keywords: &str,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<(Self, Vec<String>, Vec<String>)> {
        let (solved, said) = Worker { threads }.listen(py, None, |context, caller, listener| {
            hotdice_bindings::solve(keywords, &Disk(caller), listener, context)
        })?;
        Ok((Self(solved), said.warnings, said.notes))
    }

    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Self> {
        Worker::ALL_CORES
            .run(py, |context, _| Ok(Self(hotdice::SolvedGame::from_bytes(bytes, &context)?)))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        Worker::ALL_CORES.run(py, |context, _| Ok(Self(hotdice::SolvedGame::load(path, &context)?)))
    }

    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_bytes()).map_err(refusal)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).map_err(refusal)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.rules().name()
    }

    #[getter]
    fn start_value(&self) -> f64 {
        self.0.start_value()
    }

    fn measure(&self) -> PyResult<String> {
        to_json(&self.0.measure()).map_err(refusal)
    }

    fn start(&self, seed: u64) -> Match {
        Match(self.0.start(seed))
    }

    fn value(&self, game: &Match) -> PyResult<f64> {
        self.0.value(&game.0).map_err(refusal)
    }

    fn action_values(&self, game: &Match) -> PyResult<Vec<f64>> {
        self.0.action_values(&game.0).map_err(refusal)
    }

    fn best(&self, game: &Match) -> PyResult<usize> {
        self.0.best(&game.0).map_err(refusal)
    }

    fn value_at(&self, keywords: &str) -> PyResult<f64> {
        hotdice_bindings::value_at(&self.0, keywords).map_err(refusal)
    }

    fn values_at(
        &self,
        py: Python,
        size: usize,
        rolls: Vec<String>,
        held: Vec<String>,
        columns: Vec<Packed>,
    ) -> PyResult<Vec<u8>> {
        let batch = Batch { rolls, held, columns: columns.into_iter().map(unpack).collect() };
        Worker::ALL_CORES.run(py, |context, _| values(&batch, size, &self.0, &context))
    }

    fn computer(&self, py: Python, strategy: &str) -> PyResult<Computer> {
        let strategy: Strategy = strategy.parse().map_err(refusal)?;
        Worker::ALL_CORES.run(py, |context, _| Ok(Computer(self.0.computer(&strategy, &context)?)))
    }
}
