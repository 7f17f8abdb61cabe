//! Someone's program, which a command runs as a scorer or a bot.

use std::ffi::OsString;
use std::time::Duration;

use hotdice::Bot;

use super::{Failure, Parsed, Result};

pub(super) fn seconds(text: &str) -> Parsed<Duration> {
    let seconds =
        text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|seconds| *seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds above 0")
}

/// So that Ctrl-C stops the program too.
pub(super) fn watch_signals() -> Result<()> {
    hotdice::stop_scorers_on_signals().map_err(|cause| Failure::of("watch for Ctrl-C", cause))
}

#[derive(clap::Args)]
pub(super) struct BotCommand {
    /// The bot. It reads a situation a line as JSON, and prints the index of its action
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Give up when the bot gives no answer for so many seconds
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

impl BotCommand {
    /// The bot, if a command was given.
    pub fn bot(&self) -> Result<Option<Bot<'static>>> {
        let Some((program, arguments)) = self.command.split_first() else { return Ok(None) };
        watch_signals().map(|()| Some(Bot::command(program, arguments, self.timeout)))
    }
}
