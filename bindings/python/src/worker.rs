//! Work on other threads, while the caller's thread watches for Ctrl-C and runs its functions.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use hotdice::{Cancel, Context, Progress, ProgressLine};
use hotdice_bindings::{Choices, Failure, Language, Result, Scores};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;

use crate::remarks::{Remarks, Said};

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
pub struct Caller(Sender<Request>);

/// Rolls to score or situations to decide, as a list in JSON.
struct Request {
    of: Asked,
    json: String,
    reply: Sender<Scores>,
}

#[derive(IntoPyObject)]
enum Asked {
    /// With the name of a box, if it scores by box.
    Scorer(Option<String>),
    /// By its place among the caller's.
    Bot(usize),
}

impl Caller {
    pub fn score(&self, of_box: Option<&str>, json: String) -> Scores {
        let scores = self.ask(Asked::Scorer(of_box.map(String::from)), json);
        scores.unwrap_or_else(|| Err("the scorer was stopped".into()))
    }

    pub fn choose(&self, place: usize, json: String) -> Choices {
        let actions = self.ask(Asked::Bot(place), json).ok_or("was stopped")??;
        let index = |action| usize::try_from(action).map_err(|_| format!("chose action {action}"));
        actions.into_iter().map(index).collect()
    }

    fn ask(&self, of: Asked, json: String) -> Option<Scores> {
        let (reply, replies) = mpsc::channel();
        self.0.send(Request { of, json, reply }).ok()?;
        replies.recv().ok()
    }
}

impl Worker {
    pub const ALL_CORES: Self = Self { threads: None };

    /// For work that calls no function of the caller's, and whose remarks are not wanted.
    pub fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(Context, Caller) -> Result<T> + Send,
    ) -> PyResult<T> {
        Ok(self.listen(py, None, |context, caller, _| work(context, caller))?.0)
    }

    /// Each call has a pool of its own. A shared one would hang in a forked process, and when a
    /// scorer asks a question of its own.
    pub fn listen<T: Send>(
        self,
        py: Python,
        function: Option<Bound<PyAny>>,
        work: impl FnOnce(Context, Caller, Arc<dyn Progress>) -> Result<T> + Send,
    ) -> PyResult<(T, Said)> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let pool = pool.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let (cancel, (caller, requests)) = (Cancel::default(), mpsc::channel());
        let context = Context::default().cancel(cancel.clone()).spelling(&Language::Python);
        let (remarks, mut result) = (Arc::new(Remarks::default()), None);
        let context = context.progress(remarks.clone());
        pool.in_place_scope(|scope| {
            scope.spawn(|_| result = Some(work(context, Caller(caller), remarks.clone())));
            let served = serve(py, function, requests, &remarks.line);
            remarks.line.hide();
            served.inspect_err(|_| cancel.cancel())
        })?;
        let result = result.ok_or_else(|| PyRuntimeError::new_err("the work was lost"))?;
        Ok((result.map_err(refusal)?, remarks.take()))
    }
}

/// Waits without the GIL, until the work ends or Python raises an exception.
fn serve(
    py: Python,
    function: Option<Bound<PyAny>>,
    mut requests: mpsc::Receiver<Request>,
    line: &ProgressLine,
) -> PyResult<()> {
    loop {
        // A receiver may cross to another thread only by an exclusive borrow.
        let requests = &mut requests;
        match (py.detach(move || requests.recv_timeout(BETWEEN_SIGNAL_CHECKS)), &function) {
            (Ok(Request { of, json, reply }), Some(function)) => {
                let given = function.call1((of, json))?;
                let failure = given.extract::<String>().ok().map(Err);
                reply.send(failure.map_or_else(|| given.extract().map(Ok), Ok)?).ok();
            }
            (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
            _ => py.check_signals()?,
        }
        // The line would tear what a function of the caller's prints.
        if function.is_none() && has_its_own_stderr(py)? {
            line.draw();
        }
    }
}

/// A notebook replaces it, and so does a program that wants quiet.
fn has_its_own_stderr(py: Python) -> PyResult<bool> {
    let sys = py.import("sys")?;
    Ok(sys.getattr("stderr")?.is(sys.getattr("__stderr__")?))
}
