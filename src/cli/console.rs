//! Standard output for results; standard error for warnings and progress.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clap::builder::styling::AnsiColor;
use hotdice::{Context, Progress};
use indicatif::HumanDuration;

use super::ProgressLine;
use super::failure::{Failure, Flags, Result};

const BETWEEN_DRAWS: Duration = Duration::from_millis(100);
/// A job with more time left says so.
const LONG: Duration = Duration::from_secs(60);

pub(super) struct Console {
    /// Whether CSV opens with a byte order mark.
    pub wants_bom: bool,
    /// The arguments and flags that were typed, each with its value.
    pub given: Vec<(String, String)>,
    /// Tells standard error of progress, and spells options as flags.
    pub context: Context,
    stderr: Arc<Stderr>,
}

struct Stderr {
    line: ProgressLine,
    shown: Mutex<Shown>,
}

struct Shown {
    drawing: OnScreen,
    /// What would shrink the job, until that has been said.
    advice: Option<&'static str>,
}

enum OnScreen {
    Always,
    /// Only when more steps are done than these. Results have gone out, and may be held up by a
    /// pager that reads them.
    OnNews(u64),
    /// Results or typed input are on the terminal, where a line would tear them.
    Never,
}

impl Console {
    /// `advice` says what would shrink a long job.
    pub fn new(
        wants_bom: bool,
        given: Vec<(String, String)>,
        advice: Option<&'static str>,
    ) -> Self {
        let shown = Shown { drawing: OnScreen::Always, advice };
        let stderr = Arc::new(Stderr { line: ProgressLine::default(), shown: shown.into() });
        if io::stderr().is_terminal() {
            let stderr = Arc::downgrade(&stderr);
            let draw = move || {
                while stderr.upgrade().inspect(|terminal| terminal.draw()).is_some() {
                    std::thread::sleep(BETWEEN_DRAWS);
                }
            };
            // Without the thread there is no line, and nothing else is lost.
            std::thread::Builder::new().spawn(draw).ok();
        }
        Self {
            wants_bom,
            given,
            context: Context::default().progress(stderr.clone()).spelling(&Flags),
            stderr,
        }
    }

    /// Writes results. A reader that has seen enough and closed the pipe is no error.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let drawing = if io::stdout().is_terminal() {
            OnScreen::Never
        } else {
            OnScreen::OnNews(self.stderr.line.done())
        };
        self.stderr.set_drawing(drawing);
        let mut out = BufWriter::new(io::stdout().lock());
        let written = write(&mut out).and_then(|()| out.flush());
        self.stderr.set_drawing(OnScreen::OnNews(self.stderr.line.done()));
        judge(written)
    }

    /// The same for results that come bit by bit, with the progress line between them. Nothing is
    /// written before a flush, and the `opening` only with the first.
    pub fn stream(
        &self,
        opening: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut out = BetweenDraws { stderr: &self.stderr, waiting: opening.into() };
        judge(write(&mut out).and_then(|()| out.flush()))
    }

    /// Shows no progress if standard input is typed.
    pub fn await_input(&self) {
        if io::stdin().is_terminal() {
            self.stderr.set_drawing(OnScreen::Never);
        }
    }

    pub fn note(&self, message: &str) {
        self.stderr.note(message);
    }

    pub fn warn(&self, message: &str) {
        self.stderr.warn(message);
    }

    pub fn fail(&self, Failure(message): &Failure) {
        self.stderr.label("error", AnsiColor::Red, message);
    }
}

fn judge(written: io::Result<()>) -> Result<()> {
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause
            .downcast::<hotdice::Error>()
            .map_or_else(|cause| Failure::of("write to standard output", cause), Failure::from)),
        _ => Ok(()),
    }
}

/// Standard output, which takes the progress line away while it is written to.
struct BetweenDraws<'a> {
    stderr: &'a Stderr,
    waiting: Vec<u8>,
}

impl Write for BetweenDraws<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.waiting.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stderr.set_drawing(OnScreen::Never);
        let mut out = io::stdout().lock();
        let written = out.write_all(&std::mem::take(&mut self.waiting)).and_then(|()| out.flush());
        let pager_may_show = OnScreen::OnNews(self.stderr.line.done());
        self.stderr.set_drawing(if out.is_terminal() { OnScreen::Always } else { pager_may_show });
        written
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.stderr.set_drawing(OnScreen::Never);
    }
}

impl Stderr {
    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_drawing(&self, drawing: OnScreen) {
        let mut shown = self.shown();
        shown.drawing = drawing;
        self.line.hide();
    }

    fn draw(&self) {
        let mut shown = self.shown();
        let done = self.line.done();
        match &mut shown.drawing {
            OnScreen::Always => {}
            OnScreen::OnNews(before) if *before != done => *before = done,
            _ => return,
        }
        let left = self.line.draw().filter(|left| *left > LONG);
        if let Some((left, advice)) = left.and_then(|left| Some((left, shown.advice.take()?))) {
            drop(shown);
            self.note(&format!("this takes about {} more; {advice}", HumanDuration(left)));
        }
    }

    /// Writes a line, if anyone is listening.
    fn tell(&self, message: &str) {
        let _no_drawing_meanwhile = self.shown();
        self.line.hide();
        // This stream drops colours unless it is a terminal and `NO_COLOR` is unset.
        writeln!(anstream::stderr(), "{message}").ok();
    }

    fn label(&self, word: &str, colour: AnsiColor, message: &str) {
        let style = colour.on_default().bold();
        self.tell(&format!("{style}{word}:{style:#} {message}"));
    }
}

impl Progress for Stderr {
    fn begin(&self, task: &str, steps: u64) {
        self.line.begin(task, steps);
    }

    fn advance(&self, steps: u64) {
        self.line.advance(steps);
    }

    fn note(&self, message: &str) {
        self.label("note", AnsiColor::Cyan, message);
    }

    fn warn(&self, message: &str) {
        self.label("warning", AnsiColor::Yellow, message);
    }

    fn saved(&self, message: &str) {
        self.tell(message);
    }
}
