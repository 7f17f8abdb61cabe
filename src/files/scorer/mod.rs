//! Someone's scorer, run as a command.

mod children;
mod exchange;

use std::ffi::OsString;
use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;

pub use children::stop_scorers_on_signals;

use crate::check::{Sample, Scorer};
use crate::context::Context;
use crate::dice::Roll;
use crate::error::Result;
use crate::limits;
use exchange::Exchange;

/// The argument that stands for the dice.
const PLACEHOLDER: &str = "{}";

impl Scorer<'static> {
    /// A program that reads a roll a line and prints a number a line. With `{}` among its
    /// arguments, it is run once for each roll, with the dice in that place.
    ///
    /// It is given up on if it neither reads nor answers for as long as `timeout`.
    pub fn command(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        timeout: Duration,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let program = Program { name: program.into(), arguments, timeout };
        Self(Box::new(move |exam| {
            let rolls =
                if program.runs_once_a_roll() { exam.rolls.into() } else { exam.orderings() };
            let scores = program.ask(&rolls, exam.context)?;
            Ok(rolls
                .into_iter()
                .zip(scores)
                .map(|(dice, score)| (Sample { dice, score }, None))
                .collect())
        }))
    }
}

struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    timeout: Duration,
}

impl Program {
    fn runs_once_a_roll(&self) -> bool {
        self.arguments.iter().any(|argument| argument == PLACEHOLDER)
    }

    /// The scorer's answer to each roll.
    fn ask(&self, rolls: &[Roll], context: &Context) -> Result<Vec<i64>> {
        context.begin("Asking the scorer", rolls.len() as u64);
        if self.runs_once_a_roll() {
            return self.ask_one_by_one(rolls, context);
        }
        let mut input = String::new();
        for roll in rolls {
            writeln!(input, "{roll}").ok();
        }
        let embedded = self.arguments.iter().any(|it| it.to_string_lossy().contains(PLACEHOLDER));
        Exchange::run(self, &self.arguments, input, rolls, context).map_err(
            |error| match embedded {
                true => error.help("{} stands for the dice only as an argument by itself"),
                false => error,
            },
        )
    }

    fn ask_one_by_one(&self, rolls: &[Roll], context: &Context) -> Result<Vec<i64>> {
        limits::SCORER_RUNS
            .check(rolls.len())
            .map_err(|error| error.help("leave out {}, and read the rolls from standard input"))?;
        // Rolls before a failure still run, so that the one reported is the first.
        let first_failure = AtomicUsize::new(usize::MAX);
        let ask = |(place, roll): (usize, &Roll)| {
            let fill = |argument: &OsString| match argument == PLACEHOLDER {
                true => roll.names().into_iter().map(OsString::from).collect(),
                false => vec![argument.clone()],
            };
            let arguments: Vec<_> = self.arguments.iter().flat_map(fill).collect();
            let answers =
                Exchange::run(self, &arguments, String::new(), &[*roll], &context.quiet());
            if answers.is_err() {
                first_failure.fetch_min(place, Ordering::Relaxed);
            }
            context.advance(1);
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
