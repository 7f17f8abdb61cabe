//! The keywords that name files and programs.

use std::path::PathBuf;
use std::time::Duration;

use hotdice::{
    Bot, Context, Folder, GameLog, Inventory, Question, RuleFile, Rules, SaveOptions, Scorer,
    SweepOptions, SweepResult,
};
use hotdice_bindings::{Choices, Failure, Keywords, Platform, Result, Save, Scores};

use crate::worker::Caller;

pub struct Disk(pub Caller);

impl Platform for Disk {
    fn open(&self, rules: &str) -> Result<RuleFile> {
        Ok(RuleFile::open(rules)?)
    }

    fn inventories(
        &self,
        paths: &[&str],
        rules: &Rules,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<Vec<Inventory>> {
        let layout = keywords.options()?;
        paths.iter().map(|path| Ok(Inventory::read(path, rules, &layout, context)?)).collect()
    }

    fn cached(&self, context: Context) -> Context {
        context.users_cache()
    }

    fn prepare(
        &self,
        question: Question,
        rules: &[RuleFile],
        keywords: &mut Keywords,
    ) -> Result<Option<Save>> {
        let Some(saving) = saving(keywords)? else { return Ok(None) };
        let folder = Folder::prepare(&saving.rules(rules), question)?;
        Ok(Some(Box::new(move |report, context| folder.save(report, context))))
    }

    fn sweep(
        &self,
        file: &RuleFile,
        options: &SweepOptions,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<SweepResult> {
        let resume = keywords.or_default("resume")?;
        let saving = saving(keywords)?.map(|saving| saving.resume(resume));
        if resume && saving.is_none() {
            return Err(Failure::of("resume", "it needs the folder `out`"));
        }
        Ok(hotdice::sweep_on_disk(file, options, saving.as_ref(), context)?)
    }

    fn scorer(&self, by_box: bool, keywords: &mut Keywords) -> Result<Option<Scorer<'static>>> {
        let timeout = timeout(keywords)?;
        if let Some((program, arguments)) = keywords.words("command")?.split_first() {
            let command = if by_box { Scorer::command_by_box } else { Scorer::command };
            return Ok(Some(command(program, arguments, timeout)));
        }
        let Some(results) = keywords.take::<PathBuf>("results")? else { return Ok(None) };
        if by_box {
            return Err(Failure::of("boxes", "a file of `results` names its boxes in a column"));
        }
        Ok(Some(Scorer::results(results, keywords.options()?)))
    }

    fn call_scorer(&self, of_box: Option<&str>, rolls: String) -> Scores {
        self.0.score(of_box, rolls)
    }

    fn bot(&self, keywords: &mut Keywords) -> Result<Option<Bot<'static>>> {
        let (timeout, command) = (timeout(keywords)?, keywords.words("command")?);
        Ok(command
            .split_first()
            .map(|(program, arguments)| Bot::command(program, arguments, timeout)))
    }

    fn call_bot(&self, place: usize, situations: String) -> Choices {
        self.0.choose(place, situations)
    }

    fn log(
        &self,
        path: &str,
        rules: Option<&Rules>,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<GameLog> {
        Ok(GameLog::read(path, rules, &keywords.options()?, context)?)
    }
}

fn timeout(keywords: &mut Keywords) -> Result<Duration> {
    let timeout = Duration::try_from_secs_f64(keywords.or_default("timeout")?);
    let timeout = timeout.ok().filter(|timeout| !timeout.is_zero());
    timeout.ok_or_else(|| Failure::of("timeout", "expected seconds above 0"))
}

/// Takes the last keywords of a call.
fn saving(keywords: &mut Keywords) -> Result<Option<SaveOptions>> {
    let (force, bom) = (keywords.or_default("force")?, keywords.or_default("bom")?);
    let out = keywords.take::<PathBuf>("out")?;
    keywords.refuse_the_rest()?;
    let saving = out.map(|out| SaveOptions::new(out).force(force).bom(bom));
    Ok(saving.map(|options| {
        keywords.spelled().fold(options, |options, (name, value)| options.option(name, value))
    }))
}
