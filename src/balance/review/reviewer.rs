//! Works out the sections of one rule set, in order, and what they share side by side.

use itertools::Itertools;

use super::figure::ReviewFigure;
use super::games::Games;
use super::sample::Sample;
use super::{ReviewOptions, ReviewResult, ReviewSection, Topic, decisions, parts, play, skill};
use crate::analysis::Finding;
use crate::base::words::{capitalized, listed};
use crate::base::{Context, Error, Result};
use crate::questions::{TurnOptions, TurnResult, turn};
use crate::rules::Rules;

const SPENDS_FREELY: &str = "The figures of a turn are those of a first turn that spends its counters \
    freely. In a game they have to last.";

pub(super) struct Reviewer<'a> {
    pub rules: &'a Rules,
    /// What its figures call the rules.
    pub name: String,
    pub options: &'a ReviewOptions,
    pub context: &'a Context,
    pub result: &'a mut ReviewResult,
    pub see: &'a mut dyn FnMut(&ReviewResult),
}

/// A section in the making.
pub(super) struct Draft<'a> {
    presets: &'a [ReviewFigure],
    pub findings: Vec<Finding>,
    pub figures: Vec<ReviewFigure>,
    pub method: Vec<String>,
}

impl Draft<'_> {
    /// Adds a paragraph. A sentence of it may be empty, and then leaves no gap.
    pub fn say(&mut self, sentences: String) {
        self.findings.push(Finding::new(sentences.split_whitespace().join(" ")));
    }

    /// Keeps a figure, and gives it back.
    pub fn keep(&mut self, figure: ReviewFigure) -> ReviewFigure {
        self.figures.push(figure.clone());
        figure
    }

    /// "In Pig it is 17.1, in Farkle 19.0 and in Yahtzee 13." It is empty if no preset has the figure.
    pub fn beside(&self, figure: &ReviewFigure) -> String {
        let alike = self.presets.iter().filter(|preset| preset.is_like(figure));
        let clauses = alike.enumerate().map(|(place, preset)| {
            let verb = if place == 0 { " it is" } else { "" };
            format!("in {}{verb} {}", preset.rules, preset.written())
        });
        let clauses = capitalized(&listed(clauses));
        if clauses.is_empty() { clauses } else { clauses + "." }
    }

    pub fn presets(&self) -> &[ReviewFigure] {
        self.presets
    }
}

impl Reviewer<'_> {
    pub fn review(mut self) -> Result<()> {
        let (rules, options, context) = (self.rules, self.options, self.context);
        let quiet = context.quiet();
        let (games, best_turn) = beside(
            || {
                let mut games = Games::play(rules, options, context)?;
                self.add(Topic::Length, |draft| games.length(draft))?;
                self.add(Topic::Seats, |draft| games.seats(draft, options, context))?;
                Ok::<_, Error>(games)
            },
            || turn(rules, &TurnOptions::in_brief(), &quiet),
        );
        let games = games?;
        let best_turn = || best_turn.as_ref().map_err(Error::clone);
        let (sample, weights) = beside(
            || {
                let (skill, sample) = beside(
                    || {
                        self.add(Topic::Skill, |draft| {
                            skill::judge(draft, &games, best_turn().ok())
                        })
                    },
                    || Sample::play(&games, &quiet),
                );
                skill?;
                self.add(Topic::Decisions, |draft| {
                    decisions::count(draft, sample.as_ref().map_err(Error::clone)?, best_turn()?)
                })?;
                self.add(Topic::Comebacks, |draft| games.comebacks(draft))?;
                Ok::<_, Error>(sample)
            },
            || {
                let limits = if options.full { quiet.limits } else { quiet.limits.for_a_trial() };
                parts::weigh(&games, best_turn()?, &quiet.clone().limits(limits))
            },
        );
        let sample = sample?;
        self.add(Topic::Rules, |draft| weights?.describe(draft))?;
        self.result.turn = best_turn().ok().map(|turn| TurnResult::clone(turn).into());
        self.result.stops = sample.as_ref().map(Sample::stops).unwrap_or_default();
        self.add(Topic::Play, |draft| play::describe(draft, &sample?, best_turn()?, context))
    }

    /// A section that cannot be found says why, and is no reason to withhold the rest.
    fn add(&mut self, topic: Topic, write: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
        let (findings, figures, method) = Default::default();
        let mut draft = Draft { presets: &self.result.presets, findings, figures, method };
        let written = write(&mut draft);
        self.context.check()?;
        if let Err(error) = written {
            let cause = error.on_one_line(self.context.spelling);
            draft.say(format!("This could not be worked out: {cause}."));
        }
        let is_of_a_turn = matches!(topic, Topic::Decisions | Topic::Rules | Topic::Play);
        if is_of_a_turn && self.rules.game.is_some() && self.rules.carries_counters() {
            draft.say(SPENDS_FREELY.into());
        }
        let Draft { findings, figures, method, .. } = draft;
        let method = (!method.is_empty()).then(|| method.iter().join(" "));
        let named = |figure| ReviewFigure { rules: self.name.clone(), ..figure };
        self.result.figures.extend(figures.into_iter().map(named));
        self.result.sections.push(ReviewSection { topic, title: topic.title(), findings, method });
        (self.see)(self.result);
        Ok(())
    }
}

/// As `rayon::join`, but the first stays on this thread, where a front end's callback must run.
fn beside<A, B: Send>(here: impl FnOnce() -> A, elsewhere: impl FnOnce() -> B + Send) -> (A, B) {
    let mut second = None;
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| second = Some(elsewhere()));
        here()
    });
    (first, second.expect("a scope waits for what it spawns"))
}
