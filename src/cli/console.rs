//! Standard output for results; standard error for warnings and progress.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use hotdice::{Context, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::failure::{Failure, Flags, Result};

/// Work that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(250);

pub(super) struct Console {
    /// Whether CSV opens with a byte order mark.
    pub wants_bom: bool,
    /// Tells standard error of progress, and spells options as flags.
    pub context: Context,
    stderr: Arc<Stderr>,
}

struct Stderr {
    bar: ProgressBar,
    started: Instant,
    /// Cleared while results go to the terminal, where a bar would tear them.
    may_draw: AtomicBool,
}

impl Console {
    pub fn new(wants_bom: bool) -> Self {
        let template = "{msg} [{wide_bar}] {percent:>3}%, {eta} left";
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        let may_draw = io::stderr().is_terminal().into();
        let stderr = Arc::new(Stderr { bar, started: Instant::now(), may_draw });
        Self {
            wants_bom,
            context: Context::default().progress(stderr.clone()).spelling(&Flags),
            stderr,
        }
    }

    /// Writes results. A reader that has seen enough and closed the pipe is no error.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.stderr.hide_bar();
        let may_draw = &self.stderr.may_draw;
        let could_draw = may_draw.fetch_and(!io::stdout().is_terminal(), Ordering::Relaxed);
        let mut out = BufWriter::new(io::stdout().lock());
        let written = write(&mut out).and_then(|()| out.flush());
        may_draw.store(could_draw, Ordering::Relaxed);
        match written {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(cause.downcast::<hotdice::Error>().map_or_else(
                    |cause| Failure::of("write to standard output", cause),
                    Failure::from,
                ))
            }
            _ => Ok(()),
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

impl Drop for Console {
    fn drop(&mut self) {
        self.stderr.hide_bar();
    }
}

impl Stderr {
    /// Writes a line, if anyone is listening.
    fn tell(&self, message: &str) {
        self.hide_bar();
        // This stream drops colours unless it is a terminal and `NO_COLOR` is unset.
        writeln!(anstream::stderr(), "{message}").ok();
    }

    fn label(&self, word: &str, colour: AnsiColor, message: &str) {
        let style = colour.on_default().bold();
        self.tell(&format!("{style}{word}:{style:#} {message}"));
    }

    fn hide_bar(&self) {
        if !self.bar.is_hidden() {
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }
}

impl Progress for Stderr {
    fn begin(&self, task: &str, steps: u64) {
        self.bar.set_message(task.to_string());
        self.bar.set_length(steps);
        self.bar.reset();
    }

    fn advance(&self, steps: u64) {
        if self.may_draw.load(Ordering::Relaxed) {
            if self.bar.is_hidden() && self.started.elapsed() > PATIENCE {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.inc(steps);
        }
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
