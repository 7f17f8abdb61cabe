//! Work on other threads, while the caller's thread watches for Ctrl-C and runs its scorer.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use hotdice::{Cancel, Context};
use hotdice_bindings::{Failure, Language, Result, Scores};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;

/// Python handles signals only when it is given the chance.
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);

pyo3::create_exception!(_native, Refusal, PyException, "A failure, with its fields as JSON.");

pub fn refusal(failure: impl Into<Failure>) -> PyErr {
    Refusal::new_err(failure.into().to_json(&Language::Python))
}

#[derive(Clone, Copy)]
pub struct Worker {
    /// One for each core, if none is given.
    pub threads: Option<NonZeroUsize>,
}

/// The way back to the caller's thread. It is dropped when the work ends.
pub struct Caller(Sender<Rolls>);

struct Rolls {
    of_box: Option<String>,
    json: String,
    scores: Sender<Scores>,
}

impl Caller {
    pub fn score(&self, of_box: Option<&str>, json: String) -> Scores {
        let (scores, reply) = mpsc::channel();
        self.0.send(Rolls { of_box: of_box.map(String::from), json, scores }).ok();
        reply.recv().unwrap_or_else(|_| Err("the scorer was stopped".into()))
    }
}

impl Worker {
    /// Each call has a pool of its own. A shared one would hang in a forked process, and when a
    /// scorer asks a question of its own.
    pub fn run<T: Send>(
        self,
        py: Python,
        scorer: Option<Bound<PyAny>>,
        work: impl FnOnce(Context, Caller) -> Result<T> + Send,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let pool = pool.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let (cancel, (caller, requests)) = (Cancel::default(), mpsc::channel());
        let context = Context::default().cancel(cancel.clone()).spelling(&Language::Python);
        let mut result = None;
        pool.in_place_scope(|scope| {
            scope.spawn(|_| result = Some(work(context, Caller(caller))));
            serve(py, scorer, requests).inspect_err(|_| cancel.cancel())
        })?;
        result.ok_or_else(|| PyRuntimeError::new_err("the work was lost"))?.map_err(refusal)
    }
}

/// Waits without the GIL, until the work ends or Python raises an exception.
fn serve(
    py: Python,
    scorer: Option<Bound<PyAny>>,
    mut requests: mpsc::Receiver<Rolls>,
) -> PyResult<()> {
    loop {
        // A receiver may cross to another thread only by an exclusive borrow.
        let requests = &mut requests;
        match (py.detach(move || requests.recv_timeout(BETWEEN_SIGNAL_CHECKS)), &scorer) {
            (Ok(Rolls { of_box, json, scores }), Some(scorer)) => {
                let reply = scorer.call1((of_box, json))?;
                let failure = reply.extract::<String>().ok().map(Err);
                scores.send(failure.map_or_else(|| reply.extract().map(Ok), Ok)?).ok();
            }
            (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
            _ => py.check_signals()?,
        }
    }
}
