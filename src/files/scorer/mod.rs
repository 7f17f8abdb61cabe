//! Someone's scorer, run as a command.

mod exchange;

use std::ffi::OsString;
use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;

use crate::base::{Context, Error, Result, limits};
use crate::check::{Exam, Scorer, recorded};
use crate::dice::Roll;
use exchange::Exchange;

/// The argument that stands for the dice.
const PLACEHOLDER: &str = "{}";
/// The argument that stands for the name of a box.
const BOX_PLACEHOLDER: &str = "{box}";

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
        let program = Program::new(program, arguments, timeout);
        Self(Box::new(move |exam| {
            let rolls = program.rolls(exam);
            Ok(recorded(&rolls, program.ask(&rolls, "", exam.context)?, None))
        }))
    }

    /// As [`Self::command`], for a program that scores a roll in one box. It is run for each
    /// combination, whose name stands where the argument `{box}` does. Without that argument, each
    /// line starts with the name and a tab.
    pub fn command_by_box(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        timeout: Duration,
    ) -> Self {
        let program = Program::new(program, arguments, timeout);
        Self(Box::new(move |exam| {
            let (rolls, takes_name) = (program.rolls(exam), program.has(BOX_PLACEHOLDER));
            if program.has(PLACEHOLDER) && !takes_name {
                let problem = "a scorer that takes its dice as {} needs {box} too, for the box";
                return Err(Error::input(problem));
            }
            exam.in_each_box(&rolls, |name| {
                let fill = |argument: &OsString| {
                    if argument == BOX_PLACEHOLDER { name.into() } else { argument.clone() }
                };
                let for_box =
                    Program::new(&program.name, program.arguments.iter().map(fill), timeout);
                let opening = if takes_name { String::new() } else { format!("{name}\t") };
                for_box.ask(&rolls, &opening, exam.context)
            })
        }))
    }
}

struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    timeout: Duration,
}

impl Program {
    fn new(
        name: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        timeout: Duration,
    ) -> Self {
        Self {
            name: name.into(),
            arguments: arguments.into_iter().map(Into::into).collect(),
            timeout,
        }
    }

    fn has(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|argument| argument == placeholder)
    }

    /// A run for each roll is slow, so it gets each in one order.
    fn rolls(&self, exam: &Exam) -> Vec<Roll> {
        if self.has(PLACEHOLDER) { exam.rolls.into() } else { exam.orderings() }
    }

    /// The scorer's answer to each roll. Each line that it reads starts with `opening`.
    fn ask(&self, rolls: &[Roll], opening: &str, context: &Context) -> Result<Vec<i64>> {
        context.begin("Asking the scorer", rolls.len() as u64);
        if self.has(PLACEHOLDER) {
            return self.ask_one_by_one(rolls, context);
        }
        let mut input = String::new();
        for roll in rolls {
            writeln!(input, "{opening}{roll}").ok();
        }
        let embedded =
            self.arguments.iter().any(|argument| argument.to_string_lossy().contains(PLACEHOLDER));
        Exchange::run(self, &self.arguments, input, rolls, context).map_err(|error| {
            if embedded {
                error.help("{} stands for the dice only as an argument by itself")
            } else {
                error
            }
        })
    }

    fn ask_one_by_one(&self, rolls: &[Roll], context: &Context) -> Result<Vec<i64>> {
        limits::SCORER_RUNS.check(rolls.len())?;
        // Rolls before a failure still run, so that the one reported is the first.
        let first_failure = AtomicUsize::new(usize::MAX);
        let ask = |(place, roll): (usize, &Roll)| {
            let fill = |argument: &OsString| {
                if argument == PLACEHOLDER {
                    roll.names().into_iter().map(OsString::from).collect()
                } else {
                    vec![argument.clone()]
                }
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
