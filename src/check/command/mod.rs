//! Someone's scorer, run as a command.

mod children;
mod exchange;

use std::ffi::OsString;
use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;

pub(crate) use children::stop_children_on_signals;

use crate::dice::Roll;
use crate::error::Result;
use crate::limits;
use crate::progress::{Progress, Silent};
use exchange::Exchange;

/// The argument that stands for the dice.
const PLACEHOLDER: &str = "{}";

pub(crate) struct Scorer<'a> {
    pub program: &'a OsString,
    pub arguments: &'a [OsString],
    /// How long it may go without reading a roll or giving an answer.
    pub timeout: Duration,
}

impl Scorer<'_> {
    pub fn runs_once_a_roll(&self) -> bool {
        self.arguments.iter().any(|argument| argument == PLACEHOLDER)
    }

    /// The scorer's answer to each roll.
    pub fn ask(&self, rolls: &[Roll], progress: &dyn Progress) -> Result<Vec<i64>> {
        progress.begin("Asking the scorer", rolls.len() as u64);
        if self.runs_once_a_roll() {
            return self.ask_one_by_one(rolls, progress);
        }
        let mut input = String::new();
        for roll in rolls {
            writeln!(input, "{roll}").ok();
        }
        let embedded = self.arguments.iter().any(|it| it.to_string_lossy().contains(PLACEHOLDER));
        Exchange::run(self, self.arguments, input, rolls, progress).map_err(
            |error| match embedded {
                true => error.help("{} stands for the dice only as an argument by itself"),
                false => error,
            },
        )
    }

    fn ask_one_by_one(&self, rolls: &[Roll], progress: &dyn Progress) -> Result<Vec<i64>> {
        limits::SCORER_RUNS
            .check(rolls.len())
            .map_err(|error| error.help("leave out {}, and read the rolls from standard input"))?;
        // Rolls before a failure still run, so that the one reported is the first.
        let first_failure = AtomicUsize::new(usize::MAX);
        let ask = |(place, roll): (usize, &Roll)| {
            let fill = |argument: &OsString| match argument == PLACEHOLDER {
                true => roll.faces().iter().map(|face| face.to_string().into()).collect(),
                false => vec![argument.clone()],
            };
            let arguments: Vec<_> = self.arguments.iter().flat_map(fill).collect();
            let answers = Exchange::run(self, &arguments, String::new(), &[*roll], &Silent);
            if answers.is_err() {
                first_failure.fetch_min(place, Ordering::Relaxed);
            }
            progress.advance(1);
            (place, answers.map(|answers| answers[0]))
        };
        let wanted = rolls
            .iter()
            .enumerate()
            .take_while(|(place, _)| *place < first_failure.load(Ordering::Relaxed));
        let mut answers: Vec<_> = wanted.par_bridge().map(ask).collect();
        answers.sort_unstable_by_key(|(place, _)| *place);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }
}
