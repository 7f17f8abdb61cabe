//! Someone's bot, run as a command. It reads a situation a line and prints an index a line.

use std::ffi::OsString;
use std::io::Write;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::children::ProcessGroup;
use super::pipes::{
    Event, GRACE, LONGEST_LINE, POLL_INTERVAL, StderrTail, forward, not_started, plain_line,
};
use crate::base::words::{counted, grouped, shortened};
use crate::base::{Context, Error, ErrorKind, Message, Result, message, option, option_with};
use crate::play::matches::{Bot, Situation};

/// A bot that takes longer for an answer gets a note, once it has taken [`PATIENCE`] in all.
const SLOW: Duration = Duration::from_millis(1);
const PATIENCE: Duration = Duration::from_secs(3);

impl Bot<'static> {
    /// A program that reads a [`Situation`] a line as JSON, and prints the index of its action a line.
    /// It must flush each answer. It is started once, and is stopped when the bot is dropped.
    ///
    /// It is given up on if it gives no answer for as long as `timeout`.
    pub fn command(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        timeout: Duration,
    ) -> Self {
        let mut command = Command::new(program.into());
        command.args(arguments.into_iter().map(Into::into));
        // Python would otherwise hold its answers back until it has many.
        command.env("PYTHONUNBUFFERED", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = None;
        Self::answering(move |situations, context| {
            let running = match &mut running {
                Some(running) => running,
                None => running.insert(Conversation::start(&mut command, timeout)?),
            };
            running.ask(situations, context)
        })
    }
}

struct Conversation {
    group: ProcessGroup,
    input: Sender<Vec<u8>>,
    events: Receiver<Event>,
    timeout: Duration,
    /// The line being read.
    line: Vec<u8>,
    stderr: StderrTail,
    answered: u32,
    /// The time that its answers have taken since the first, until it has been called slow.
    waited: Option<Duration>,
}

/// On failure, what follows "the bot" in the message.
type Heard<T> = std::result::Result<T, Message>;

impl Conversation {
    fn start(command: &mut Command, timeout: Duration) -> Result<Self> {
        let program = command.get_program().to_owned();
        let mut start = || {
            let (mut group, (sender, events), (input, batches)) =
                (ProcessGroup::start(command)?, sync_channel(16), channel::<Vec<u8>>());
            let write = |mut stdin: ChildStdin| {
                move || batches.iter().all(|bytes| stdin.write_all(&bytes).is_ok())
            };
            group
                .0
                .stdin
                .take()
                .map(|stdin| thread::Builder::new().spawn(write(stdin)))
                .transpose()?;
            forward(&mut group, sender)?;
            let (line, stderr, waited) = (Vec::new(), StderrTail::default(), Some(Duration::ZERO));
            Ok(Self { group, input, events, timeout, line, stderr, answered: 0, waited })
        };
        start().map_err(|cause| not_started(ErrorKind::Bot, "bot", &program, cause))
    }

    fn ask(&mut self, situations: &[Situation], context: &Context) -> Result<Vec<usize>> {
        let encode = |some: &[Situation]| {
            let mut bytes = Vec::new();
            for situation in some {
                serde_json::to_writer(&mut bytes, situation).ok();
                bytes.push(b'\n');
            }
            bytes
        };
        let batches: Vec<_> = situations.par_chunks(256).map(encode).collect();
        batches.into_iter().for_each(|bytes| drop(self.input.send(bytes)));
        self.listen(situations, context).or_else(|problem| {
            self.group.kill();
            context.check()?;
            let tail = self.stderr.with_the_rest_of(&self.events);
            Err(Error::new(ErrorKind::Bot, message!["the bot ", problem, tail]))
        })
    }

    fn listen(&mut self, situations: &[Situation], context: &Context) -> Heard<Vec<usize>> {
        let (mut answers, mut last_answer, mut ended) = (Vec::new(), Instant::now(), None);
        while let Some(asked) = situations.get(answers.len()) {
            let (before, event) = (answers.len(), self.events.recv_timeout(POLL_INTERVAL));
            match &event {
                Ok(Event::Stdout(bytes)) => self.take(bytes, situations, &mut answers)?,
                Ok(Event::Stderr(bytes)) => self.stderr.keep(bytes),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL_INTERVAL),
                _ => {}
            }
            if answers.len() > before {
                self.time(
                    answers.len() - before,
                    std::mem::replace(&mut last_answer, Instant::now()).elapsed(),
                    context,
                );
            } else if let (None, Ok(Some(status))) = (ended, self.group.0.try_wait()) {
                ended = Some((status, Instant::now()));
            }
            let so_far = || {
                format!(
                    "after {}, when it was asked\n  {}",
                    counted(self.answered, "answer"),
                    asked.quoted()
                )
            };
            match ended {
                _ if context.is_cancelled() => return Err(Message::default()),
                Some((status, at))
                    if matches!(event, Err(RecvTimeoutError::Disconnected))
                        || at.elapsed() > GRACE =>
                {
                    let advice = "it must go on reading situations, and print an index for each";
                    return Err(format!("ended ({status}) {}\nhelp: {advice}", so_far()).into());
                }
                None if last_answer.elapsed() > self.timeout => {
                    let problem =
                        format!("gave no answer for {} s {}", self.timeout.as_secs_f64(), so_far());
                    let advice = "it must print each answer on a line and flush it, before it reads on; if it is only slow, raise ";
                    return Err(message![problem, "\nhelp: ", advice, option("timeout")]);
                }
                _ => {}
            }
        }
        Ok(answers)
    }

    fn take(
        &mut self,
        bytes: &[u8],
        situations: &[Situation],
        answers: &mut Vec<usize>,
    ) -> Heard<()> {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend(piece);
            if self.line.len() > LONGEST_LINE {
                return Err(
                    format!("printed a line of over {} bytes", grouped(LONGEST_LINE)).into()
                );
            }
            if !piece.ends_with(b"\n") {
                continue;
            }
            let text = plain_line(&self.line);
            let advice = "help: print the index of one action for each situation, from 0, and all else to standard error";
            match (situations.get(answers.len()), text.parse()) {
                (Some(_), Ok(index)) => answers.push(index),
                (Some(asked), _) => {
                    let printed = if text.is_empty() {
                        "a blank line".into()
                    } else {
                        format!("`{}`", shortened(&text, 60))
                    };
                    return Err(format!(
                        "printed {printed}, which is no index, when it was asked\n  {}\n{advice}",
                        asked.quoted()
                    )
                    .into());
                }
                (None, _) => {
                    return Err(format!(
                        "printed more lines than it was asked situations\n{advice}"
                    )
                    .into());
                }
            }
            self.line.clear();
        }
        Ok(())
    }

    /// The first answer waits for the program to start, and so does not count.
    fn time(&mut self, answers: usize, took: Duration, context: &Context) {
        self.waited =
            self.waited.map(|waited| if self.answered > 0 { waited + took } else { waited });
        self.answered = self.answered.saturating_add(answers as u32);
        let answered = self.answered;
        if let Some(waited) =
            self.waited.take_if(|waited| *waited > PATIENCE && *waited > SLOW * answered)
        {
            let each = waited.as_secs_f64() / f64::from(answered);
            context.note(message![
                format!("the bot is slow: at {:.0} ms an answer, 100,000 situations take {:.0} minutes; to ask fewer, give ", 1e3 * each, 1e5 * each / 60.0),
                option_with("games", 100)
            ]);
        }
    }
}
