//! What a caller lends to a question: progress, cancelling, limits and the cache.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use super::error::{Error, ErrorKind, Result};
use super::limits::Limits;
use super::memo::Memo;
use super::message::{Library, Message, Spelling};
use super::words::printable;

/// How a question is worked on. It may decide whether a figure is found, but not its value.
///
/// The default tells no one of its progress, cannot be cancelled, keeps to the stated limits and
/// has no cache.
///
/// ```
/// use hotdice::{Cancel, Context, ErrorKind, GameOptions, Rules};
///
/// let cancel = Cancel::default();
/// let context = Context::default().cancel(cancel.clone());
/// cancel.cancel(); // from any thread, at any time
/// let result = hotdice::game(&Rules::preset("farkle")?, &GameOptions::default(), &context);
/// assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone)]
pub struct Context {
    progress: Option<Arc<dyn Progress>>,
    /// Set for the parts of a task that counts its own steps.
    is_quiet: bool,
    cancel: Option<Cancel>,
    pub(crate) limits: Limits,
    pub(crate) cache: Option<Arc<dyn Cache>>,
    /// Present for work on many variants of some rules.
    pub(crate) memo: Option<Arc<Memo>>,
    /// Gets a copy of every solve, however small. What it holds already is not solved again.
    pub(crate) tape: Option<Arc<Tape>>,
    pub(crate) spelling: &'static dyn Spelling,
    pub(crate) uses_general_solver: bool,
}

/// The numbers of some solves, by their keys in the [`Cache`].
pub(crate) type Tape = Mutex<BTreeMap<u128, Vec<f64>>>;

/// Hears how far the work has come, and what is worth a remark. Calls may come from any thread.
pub trait Progress: Send + Sync {
    /// A task of about `steps` steps begins, and the one before it is over. One whose steps cannot
    /// be counted has 0.
    fn begin(&self, _task: &str, _steps: u64) {}

    /// So many more steps are done.
    fn advance(&self, _steps: u64) {}

    /// Something was passed over or assumed, such as a column of a file.
    fn note(&self, _message: &str) {}

    /// Something is probably not as it was meant. The message may have several lines.
    fn warn(&self, _message: &str) {}

    /// Files were written, and this sentence says where.
    fn saved(&self, _message: &str) {}
}

/// A switch that stops the questions whose [`Context`] holds a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// Somewhere to keep games that took long to solve.
///
/// A key changes with the solver's version and with all that the solve reads. The cache only saves
/// time, so an error from it is passed to [`Progress`] and the work goes on.
pub trait Cache: Send + Sync {
    /// The `len` numbers that were saved under a key, if any were.
    fn load(&self, key: u128, len: usize) -> io::Result<Option<Vec<f64>>>;

    /// Keeps numbers under a key.
    fn save(&self, key: u128, numbers: &[f64]) -> io::Result<()>;

    /// Whether it is given every solve, and not only those that take long enough to notice.
    fn keeps_small_solves(&self) -> bool {
        false
    }
}

impl Cancel {
    /// Stops the work, which then fails with [`ErrorKind::Cancelled`]. It cannot be undone.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Default for Context {
    fn default() -> Self {
        Self {
            progress: None,
            is_quiet: false,
            cancel: None,
            limits: Limits::default(),
            cache: None,
            memo: None,
            tape: None,
            spelling: &Library,
            uses_general_solver: false,
        }
    }
}

impl Context {
    /// Tells this listener of progress, notes and warnings.
    #[must_use]
    pub fn progress(self, progress: Arc<dyn Progress>) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Stops when this is cancelled.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Refuses games and tables that are past these limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Looks for solved games in this cache, and keeps them there.
    #[must_use]
    pub fn cache(self, cache: Arc<dyn Cache>) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Names options this way in the sentences of results, and in notes.
    #[must_use]
    pub fn spelling(self, spelling: &'static dyn Spelling) -> Self {
        Self { spelling, ..self }
    }

    /// Has [`advise`](crate::advise) take every step of the game itself, and solve the graph that
    /// they make with no vector kernel. It is far slower, and serves to check one way by the other.
    #[must_use]
    pub fn general_solver(self, uses_general_solver: bool) -> Self {
        Self { uses_general_solver, ..self }
    }

    /// The same, for work whose steps should not show as progress.
    pub(crate) fn quiet(&self) -> Self {
        Self { is_quiet: true, ..self.clone() }
    }

    /// The same, for work that goes on after a question is answered.
    pub(crate) fn lasting(&self) -> Self {
        Self { progress: None, cache: None, tape: None, ..self.clone() }
    }

    /// The same, for many variants of some rules, which then share what they can.
    pub(crate) fn for_variants(&self) -> Self {
        Self { memo: Some(Arc::default()), ..self.quiet() }
    }

    pub(crate) fn is_quiet(&self) -> bool {
        self.is_quiet
    }

    pub(crate) fn begin(&self, task: &str, steps: u64) {
        self.progress
            .iter()
            .filter(|_| !self.is_quiet)
            .for_each(|listener| listener.begin(task, steps));
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.progress
            .iter()
            .filter(|_| !self.is_quiet)
            .for_each(|listener| listener.advance(steps));
    }

    pub(crate) fn note(&self, message: impl Into<Message>) {
        let message = printable(&self.spell(message));
        self.progress.iter().for_each(|listener| listener.note(&message));
    }

    pub(crate) fn warn(&self, message: impl Into<Message>) {
        let message = self.spell(message);
        self.progress.iter().for_each(|listener| listener.warn(&message));
    }

    #[cfg(feature = "files")]
    pub(crate) fn saved(&self, message: &str) {
        self.progress.iter().for_each(|listener| listener.saved(&printable(message)));
    }

    pub(crate) fn spell(&self, message: impl Into<Message>) -> String {
        message.into().spelled(self.spelling)
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|cancel| cancel.0.load(Ordering::Relaxed))
    }

    /// Fails if the work was cancelled. Work that may take long calls this every few milliseconds.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"))
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut context = f.debug_struct("Context");
        context.field("cancel", &self.cancel).field("limits", &self.limits).finish_non_exhaustive()
    }
}
