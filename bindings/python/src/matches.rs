//! A match, and the program as one of its players. A step takes microseconds, and so keeps the GIL.

use std::path::PathBuf;

use hotdice::Next;
use hotdice_bindings::{dice_from_json, to_json};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::disk::Disk;
use crate::worker::{Worker, refusal};

#[pyclass]
#[derive(Debug)]
pub struct Match(pub hotdice::Match);

#[pymethods]
impl Match {
    /// A new match, and any warnings about its rules.
    #[staticmethod]
    fn start(py: Python, keywords: &str) -> PyResult<(Self, Vec<String>)> {
        let (game, said) = Worker::ALL_CORES.listen(py, None, |_, caller, listener| {
            hotdice_bindings::start(keywords, &Disk(caller), listener)
        })?;
        Ok((Self(game), said.warnings))
    }

    #[staticmethod]
    fn from_json(py: Python, json: &str) -> PyResult<Self> {
        Worker::ALL_CORES.run(py, |_, _| Ok(Self(hotdice::Match::from_json(json)?)))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        Worker::ALL_CORES.run(py, |_, _| Ok(Self(hotdice::Match::load(path)?)))
    }

    fn to_json(&self) -> PyResult<String> {
        self.0.to_json().map_err(refusal)
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).map_err(refusal)
    }

    fn again(&self, seed: u64) -> Self {
        Self(self.0.again(seed))
    }

    fn with_seed(&self, seed: u64) -> Self {
        Self(self.0.with_seed(seed))
    }

    #[getter]
    fn next<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        match self.0.next() {
            Next::Dice => intern!(py, "dice"),
            Next::Player => intern!(py, "player"),
            Next::Nobody => intern!(py, "nobody"),
        }
        .clone()
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.rules().name()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed()
    }

    #[getter]
    fn mover(&self) -> usize {
        self.0.mover()
    }

    #[getter]
    fn scores(&self) -> Vec<i64> {
        self.0.scores()
    }

    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    fn situation(&self) -> PyResult<String> {
        to_json(&self.0.situation()).map_err(refusal)
    }

    fn actions(&self) -> PyResult<String> {
        to_json(&self.0.actions()).map_err(refusal)
    }

    fn action_words(&self) -> Vec<String> {
        self.0.actions().iter().map(ToString::to_string).collect()
    }

    fn outcomes(&self) -> PyResult<String> {
        to_json(&self.0.outcomes().map_err(refusal)?).map_err(refusal)
    }

    fn steps(&self) -> PyResult<String> {
        to_json(&self.0.steps().map_err(refusal)?).map_err(refusal)
    }

    /// The hand's size, its faces and the other pieces of the rules, as JSON.
    fn pieces(&self) -> PyResult<String> {
        let rules = self.0.rules();
        to_json(&(rules.dice(), rules.faces(), rules.pieces())).map_err(refusal)
    }

    fn find(&self, words: &str) -> PyResult<usize> {
        self.0.find(words).map_err(refusal)
    }

    fn throw(&mut self) -> PyResult<()> {
        self.0.throw().map_err(refusal)
    }

    fn roll(&mut self, json: &str) -> PyResult<()> {
        let dice = dice_from_json(json, self.0.rules()).map_err(refusal)?;
        self.0.roll(&dice).map_err(refusal)
    }

    fn apply(&mut self, action: usize) -> PyResult<()> {
        self.0.apply(action).map_err(refusal)
    }

    fn undo(&mut self) -> PyResult<bool> {
        self.0.undo().map_err(refusal)
    }
}

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Computer(pub hotdice::Computer);

#[pymethods]
impl Computer {
    #[staticmethod]
    fn of(game: &Bound<Match>, strategy: &str) -> PyResult<Self> {
        // Another thread may step the match while its game is solved.
        let (py, game) = (game.py(), game.borrow().0.clone());
        Worker::ALL_CORES.run(py, |context, caller| {
            hotdice_bindings::computer(&game, strategy, &Disk(caller), context).map(Self)
        })
    }

    #[getter]
    fn strategy(&self) -> String {
        self.0.strategy().to_string()
    }

    fn handicap(&self) -> PyResult<String> {
        to_json(&self.0.handicap()).map_err(refusal)
    }

    fn choose(&self, game: &Match) -> PyResult<usize> {
        self.0.choose(&game.0).map_err(refusal)
    }
}
