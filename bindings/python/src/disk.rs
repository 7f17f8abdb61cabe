//! The keywords that name files and programs.

use std::path::PathBuf;
use std::time::Duration;

use hotdice::{
    Context, DecimalMark, Folder, Inventory, InventoryLayout, Question, ResultsLayout, RuleFile,
    Rules, SaveOptions, Scorer, SweepOptions, SweepResult,
};
use hotdice_bindings::{Failure, Keywords, Platform, Result, Save, Scores};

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
        let layout = InventoryLayout::default()
            .name_column(column(keywords, "name_column")?.as_deref())
            .weight_column(keywords.words("weight_column")?)
            .count_column(column(keywords, "count_column")?.as_deref())
            .wild_column(column(keywords, "wild_column")?.as_deref())
            .face_column(keywords.words("face_column")?)
            .skip_rows(keywords.words("skip_rows")?)
            .read_rows(keywords.words("read_rows")?)
            .delimiter(delimiter(keywords)?)
            .decimal(keywords.take::<DecimalMark>("decimal")?);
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
        let timeout = Duration::try_from_secs_f64(keywords.or_default("timeout")?);
        let timeout = timeout.ok().filter(|it| !it.is_zero());
        let timeout = timeout.ok_or_else(|| Failure::of("timeout", "expected seconds above 0"))?;
        if let Some((program, arguments)) = keywords.words("command")?.split_first() {
            let command = if by_box { Scorer::command_by_box } else { Scorer::command };
            return Ok(Some(command(program, arguments, timeout)));
        }
        let Some(results) = keywords.take::<PathBuf>("results")? else { return Ok(None) };
        if by_box {
            return Err(Failure::of("boxes", "a file of `results` names its boxes in a column"));
        }
        let layout = ResultsLayout::default()
            .dice_column(keywords.words("dice_column")?)
            .score_column(column(keywords, "score_column")?.as_deref())
            .category_column(column(keywords, "category_column")?.as_deref())
            .category(keywords.assignments("category")?)
            .skip_rows(keywords.words("skip_rows")?)
            .read_rows(keywords.words("read_rows")?)
            .delimiter(delimiter(keywords)?)
            .decimal(keywords.take::<DecimalMark>("decimal")?);
        Ok(Some(Scorer::results(results, layout)))
    }

    fn call_scorer(&self, of_box: Option<&str>, rolls: String) -> Scores {
        self.0.score(of_box, rolls)
    }
}

/// Takes the last keywords of a call.
fn saving(keywords: &mut Keywords) -> Result<Option<SaveOptions>> {
    let (force, bom) = (keywords.or_default("force")?, keywords.or_default("bom")?);
    let out = keywords.take::<PathBuf>("out")?;
    keywords.refuse_the_rest()?;
    let saving = out.map(|out| SaveOptions::new(out).force(force).bom(bom));
    Ok(saving.map(|it| keywords.spelled().fold(it, |it, (name, value)| it.option(name, value))))
}

fn column(keywords: &mut Keywords, name: &'static str) -> Result<Option<String>> {
    match &mut keywords.words(name)?[..] {
        [] => Ok(None),
        [column] => Ok(Some(std::mem::take(column))),
        _ => Err(Failure::of(name, "expected one heading, or one place from 1")),
    }
}

fn delimiter(keywords: &mut Keywords) -> Result<Option<u8>> {
    match keywords.take::<String>("delimiter")?.as_ref().map(String::as_bytes) {
        None => Ok(None),
        Some(b"tab") => Ok(Some(b'\t')),
        Some(&[byte]) if !b"\"\n\r".contains(&byte) => Ok(Some(byte)),
        Some(_) => Err(Failure::of("delimiter", "expected one character, such as \";\"")),
    }
}
