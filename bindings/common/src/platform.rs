//! What differs between a front end that has a disk and one that has none.

use hotdice::{
    Bot, Context, GameLog, Inventory, Question, Report, RuleFile, Rules, Scorer, SweepOptions,
    SweepResult,
};

use crate::{Keywords, Result};

/// Saves the files of a report, and gives their names.
pub type Save = Box<dyn FnOnce(Report, &Context) -> hotdice::Result<Vec<String>>>;

/// A score for each roll, or why there are none.
pub type Scores = std::result::Result<Vec<i64>, String>;

/// The index of an action for each situation, or the words that follow "the bot" in a message.
pub type Choices = std::result::Result<Vec<usize>, String>;

/// A front end's files, cache and callbacks. Each method takes the keywords that it serves.
pub trait Platform {
    /// The rules that a preset's name or a path stands for.
    fn open(&self, rules: &str) -> Result<RuleFile>;

    /// The dice that the file at each path lists.
    fn inventories(
        &self,
        paths: &[&str],
        rules: &Rules,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<Vec<Inventory>>;

    /// The context, with a cache of solved games.
    fn cached(&self, context: Context) -> Context;

    /// Gets ready for the question's files, if `out` asks for them. It comes after all other
    /// keywords are taken, and refuses the rest.
    fn prepare(
        &self,
        question: Question,
        rules: &[RuleFile],
        keywords: &mut Keywords,
    ) -> Result<Option<Save>>;

    /// Is shown a result that is still growing, which a front end may pass on.
    fn see_so_far(&self, _: Report, _: &Context) {}

    /// Sweeps, and refuses the rest of the keywords likewise.
    fn sweep(
        &self,
        file: &RuleFile,
        options: &SweepOptions,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<SweepResult>;

    /// The program or the file of results to check, if the keywords name one.
    fn scorer(&self, by_box: bool, keywords: &mut Keywords) -> Result<Option<Scorer<'static>>>;

    /// The scores that the caller's function gives some rolls, which are a list in JSON. If it
    /// fails, this is the message, and the platform keeps the cause.
    fn call_scorer(&self, of_box: Option<&str>, rolls: String) -> Scores;

    /// The program that plays as a bot, if the keywords name one.
    fn bot(&self, keywords: &mut Keywords) -> Result<Option<Bot<'static>>>;

    /// What the caller's function at that place chooses in some situations, which are a list in
    /// JSON. The keyword `bots` says how many functions there are.
    fn call_bot(&self, place: usize, situations: String) -> Choices;

    /// The games in a file. A table of rolls needs the rules.
    fn log(
        &self,
        path: &str,
        rules: Option<&Rules>,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<GameLog>;
}
