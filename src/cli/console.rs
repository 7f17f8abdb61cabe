//! Standard output for results; standard error for warnings and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::words::printable;

/// Work that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(250);

pub(super) struct Console {
    /// Whether CSV opens with a byte order mark.
    pub wants_bom: bool,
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
        Self {
            wants_bom,
            bar,
            started: Instant::now(),
            may_draw: io::stderr().is_terminal().into(),
        }
    }

    /// Writes results. A reader that has seen enough and closed the pipe is no error.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.hide_bar();
        let could_draw = self.may_draw.fetch_and(!io::stdout().is_terminal(), Ordering::Relaxed);
        let mut out = BufWriter::new(io::stdout().lock());
        let written = write(&mut out).and_then(|()| out.flush());
        self.may_draw.store(could_draw, Ordering::Relaxed);
        match written {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::io("write to", Path::new("standard output"), &cause))
            }
            _ => Ok(()),
        }
    }

    /// Writes a line to standard error, if anyone is listening.
    pub fn tell(&self, message: impl Display) {
        self.hide_bar();
        // This stream drops colours unless it is a terminal and `NO_COLOR` is unset.
        writeln!(anstream::stderr(), "{message}").ok();
    }

    pub fn note(&self, message: impl Display) {
        self.label("note", AnsiColor::Cyan, printable(&message.to_string()));
    }

    pub fn warn(&self, message: impl Display) {
        self.label("warning", AnsiColor::Yellow, message);
    }

    pub fn fail(&self, error: &Error) {
        self.label("error", AnsiColor::Red, error);
    }

    fn label(&self, word: &str, colour: AnsiColor, message: impl Display) {
        let style = colour.on_default().bold();
        self.tell(format_args!("{style}{word}:{style:#} {message}"));
    }

    fn hide_bar(&self) {
        if !self.bar.is_hidden() {
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }
}

impl Progress for Console {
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
}

impl Drop for Console {
    fn drop(&mut self) {
        self.hide_bar();
    }
}
