//! One run of a scorer: rolls in, numbers out, and every way in which that fails.

use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::Program;
use crate::base::words::{counted, grouped, shortened};
use crate::base::{Context, Error, ErrorKind, Message, Result, message, option, question};
use crate::dice::Roll;
use crate::files::children::ProcessGroup;
use crate::files::number::{DecimalMark, parse_whole};
use crate::files::pipes::{
    Event, GRACE, LONGEST_LINE, POLL_INTERVAL, StderrTail, forward, not_started, plain_line,
};

/// A scorer that has closed its pipes is about to end, so the wait for that starts short.
const FIRST_BACKOFF: Duration = Duration::from_micros(50);
/// So many blank lines may follow the last answer.
const MOST_TRAILING_LINES: usize = 100;

/// On failure, what follows "the scorer" in the message.
type Outcome = std::result::Result<(), Message>;

pub(super) struct Exchange<'a> {
    scorer: &'a Program,
    rolls: &'a [Roll],
    context: &'a Context,
    answers: Vec<i64>,
    /// The line being read.
    line: Vec<u8>,
    /// Blank space after the last answer, which is harmless unless it never ends.
    trailing_lines: usize,
    stderr: StderrTail,
}

impl<'a> Exchange<'a> {
    pub fn run(
        scorer: &'a Program,
        arguments: &[OsString],
        input: String,
        rolls: &'a [Roll],
        context: &'a Context,
    ) -> Result<Vec<i64>> {
        let mut command = Command::new(&scorer.name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let not_started = |cause| not_started(ErrorKind::Scorer, "scorer", &scorer.name, cause);
        let mut group = ProcessGroup::start(&mut command).map_err(not_started)?;
        let events = connect(&mut group, input).map_err(not_started)?;
        let (answers, line, stderr) =
            (Vec::with_capacity(rolls.len()), Vec::new(), StderrTail::default());
        let mut exchange =
            Self { scorer, rolls, context, answers, line, trailing_lines: 0, stderr };
        let Err(problem) = exchange.listen(&mut group, &events) else {
            return Ok(exchange.answers);
        };
        group.kill();
        context.check()?;
        let tail = exchange.stderr.with_the_rest_of(&events);
        Err(Error::new(ErrorKind::Scorer, message!["the scorer ", problem, tail]))
    }

    fn listen(&mut self, group: &mut ProcessGroup, events: &Receiver<Event>) -> Outcome {
        let (mut status, mut last_activity, mut backoff) = (None, Instant::now(), FIRST_BACKOFF);
        loop {
            let answered = self.answers.len();
            let event = events.recv_timeout(POLL_INTERVAL);
            match &event {
                Ok(Event::TookInput) => last_activity = Instant::now(),
                Ok(Event::Stdout(bytes)) => self.take(bytes)?,
                Ok(Event::Stderr(bytes)) => self.stderr.keep(bytes),
                Err(_) => {}
            }
            if self.answers.len() > answered {
                self.context.advance((self.answers.len() - answered) as u64);
                last_activity = Instant::now();
            }
            if status.is_none()
                && let Ok(Some(ended)) = group.0.try_wait()
            {
                // Whatever it left running would hold the pipes open.
                group.kill();
                (status, last_activity) = (Some(ended), Instant::now());
            }
            let closed = matches!(event, Err(RecvTimeoutError::Disconnected));
            match status {
                _ if self.context.is_cancelled() => return Err(Message::default()),
                Some(status) if closed || last_activity.elapsed() > GRACE => {
                    return self.finish(status);
                }
                None if last_activity.elapsed() > self.scorer.timeout => {
                    return Err(self.timed_out());
                }
                None if closed => {
                    thread::sleep(backoff);
                    backoff = (2 * backoff).min(POLL_INTERVAL);
                }
                _ => {}
            }
        }
    }

    fn take(&mut self, bytes: &[u8]) -> Outcome {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend(piece);
            if self.line.len() > LONGEST_LINE {
                return Err(format!(
                    "printed a line of over {} bytes{}",
                    grouped(LONGEST_LINE),
                    self.for_roll()
                )
                .into());
            }
            if piece.ends_with(b"\n") {
                self.end_line()?;
            }
        }
        Ok(())
    }

    fn end_line(&mut self) -> Outcome {
        let text = &*plain_line(&self.line);
        let all_answered = self.answers.len() == self.rolls.len();
        match parse_whole(text, Some(DecimalMark::Point)) {
            // A comma or a space is more likely a list of dice than a large number.
            Ok(score) if !all_answered && !text.contains([',', ' ']) => self.answers.push(score),
            _ if all_answered && text.is_empty() && self.trailing_lines < MOST_TRAILING_LINES => {
                self.trailing_lines += 1
            }
            _ if all_answered => {
                let (rolls, extra) = (counted(self.rolls.len(), "roll"), shortened(text, 60));
                return Err(format!(
                    "printed too many lines: after its answers to {rolls}{} came `{extra}`",
                    self.which()
                )
                .into());
            }
            _ => {
                let printed = if text.is_empty() {
                    "a blank line".into()
                } else {
                    format!("`{}`", shortened(text, 60))
                };
                return Err(format!(
                    "printed {printed}{}, which is not a 64-bit whole number\n\
                     help: print one number for each roll, and all else to standard error",
                    self.for_roll()
                )
                .into());
            }
        }
        self.line.clear();
        Ok(())
    }

    fn finish(&mut self, status: ExitStatus) -> Outcome {
        if !status.success() {
            return Err(format!("failed ({status}){}", self.how_far()).into());
        }
        if !self.line.is_empty() {
            self.end_line()?;
        }
        match self.answers.len() < self.rolls.len() {
            true if self.answers.is_empty() && self.rolls.len() > 1 => {
                let advice = "it must read rolls and print scores; the help of ";
                Err(message![
                    "printed too few lines: none\nhelp: ",
                    advice,
                    question("check"),
                    " shows how"
                ])
            }
            true => Err(format!("printed too few lines, and ended{}", self.how_far()).into()),
            false => Ok(()),
        }
    }

    fn timed_out(&self) -> Message {
        let what = if self.answers.len() < self.rolls.len() {
            "gave no answer for"
        } else {
            "did not end within"
        };
        let seconds = self.scorer.timeout.as_secs_f64();
        let problem = format!("{what} {seconds} s{}", self.how_far());
        message![problem, "\nhelp: if it is only slow, raise ", option("timeout")]
    }

    fn for_roll(&self) -> String {
        self.rolls
            .get(self.answers.len())
            .map_or_else(|| self.which(), |roll| format!(" for the roll {roll}"))
    }

    /// Names the roll, where the run has only one.
    fn which(&self) -> String {
        if let [roll] = self.rolls { format!(" ({roll})") } else { String::new() }
    }

    fn how_far(&self) -> String {
        let (answered, asked) = (grouped(self.answers.len()), grouped(self.rolls.len()));
        match (self.rolls, self.rolls.get(self.answers.len())) {
            ([roll], _) => format!(" on the roll {roll}"),
            (_, None) => format!(" after answering all {asked} rolls"),
            (_, Some(next)) => format!(
                " after answering {answered} of {asked} rolls\n\
                 note: it was on the roll {next}, unless it holds back or skips answers"
            ),
        }
    }
}

fn connect(group: &mut ProcessGroup, input: String) -> std::io::Result<Receiver<Event>> {
    let (sender, events) = sync_channel(16);
    let child = &mut group.0;
    if let Some(mut stdin) = child.stdin.take().filter(|_| !input.is_empty()) {
        let sender = sender.clone();
        let mut send = move |piece: &[u8]| {
            stdin.write_all(piece).is_ok() && sender.send(Event::TookInput).is_ok()
        };
        thread::Builder::new().spawn(move || input.as_bytes().chunks(4096).all(&mut send))?;
    }
    forward(group, sender).map(|()| events)
}
