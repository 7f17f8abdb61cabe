//! What a child process prints. Each pipe has a thread, so that the child cannot block us.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::sync::mpsc::{Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::children::ProcessGroup;
use crate::base::{Error, ErrorKind};

pub(super) const LONGEST_LINE: usize = 4096;
const STDERR_BYTES_KEPT: usize = 4096;
const STDERR_LINES_SHOWN: usize = 12;
/// How long to wait for pipes that something still holds open after the child is gone.
pub(super) const GRACE: Duration = Duration::from_millis(500);
/// How often to look whether the child has ended or the work was cancelled.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub(super) enum Event {
    TookInput,
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// The end of what a child has written to standard error.
#[derive(Default)]
pub(super) struct StderrTail(VecDeque<u8>);

impl StderrTail {
    pub fn keep(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(STDERR_BYTES_KEPT));
    }

    /// As the end of a message, once the child has been killed.
    pub fn with_the_rest_of(&mut self, events: &Receiver<Event>) -> String {
        let deadline = Instant::now() + GRACE;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = events.recv_timeout(left)
        {
            if let Event::Stderr(bytes) = event {
                self.keep(&bytes);
            }
        }
        let text = String::from_utf8_lossy(self.0.make_contiguous()).replace('\t', "    ");
        let text = anstream::adapter::strip_str(&text).to_string();
        let mut lines = text.trim_end().lines().tail(STDERR_LINES_SHOWN);
        match lines.join("\n  ") {
            tail if tail.is_empty() => tail,
            tail => format!("\nIts standard error ends:\n  {tail}"),
        }
    }
}

/// Without space or colours, which Node gives the numbers that it logs if `FORCE_COLOR` is set.
pub(super) fn plain_line(line: &[u8]) -> String {
    let mut line = String::from_utf8_lossy(line);
    if line.contains('\u{1b}') {
        line = anstream::adapter::strip_str(&line).to_string().into();
    }
    line.trim_start_matches('\u{feff}').trim().into()
}

/// Starts the threads that read. They end with the pipes, and the channel's bound holds a flood back.
pub(super) fn forward(group: &mut ProcessGroup, sender: SyncSender<Event>) -> io::Result<()> {
    group.0.stdout.take().map(|pipe| pass_on(pipe, Event::Stdout, sender.clone())).transpose()?;
    group.0.stderr.take().map(|pipe| pass_on(pipe, Event::Stderr, sender)).transpose().map(drop)
}

fn pass_on(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let read = move || {
        let mut buffer = [0; 1 << 14];
        loop {
            match pipe.read(&mut buffer) {
                Ok(size @ 1..) if sender.send(event(buffer[..size].into())).is_ok() => {}
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// `role` is what the program is called in the message.
pub(super) fn not_started(kind: ErrorKind, role: &str, program: &OsStr, cause: io::Error) -> Error {
    let name = program.to_string_lossy();
    let error =
        Error::new(kind, format!("cannot start the {role} `{name}`: {cause}")).caused_by(cause);
    if std::path::Path::new(program).is_file() {
        error.help("put its interpreter first, or make it executable and start its path with ./")
    } else if name.contains(' ') {
        error.help("no shell is involved: give the program and its arguments as separate words")
    } else {
        error
    }
}
