//! The keywords that several questions share.

use std::sync::Arc;

use hotdice::{
    Bot, Changes, Context, GameLog, Inventory, Limits, Match, Progress, Question, RuleFile, Rules,
    SolvedGame,
};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::Reported;
use crate::loose::{items, read};
use crate::{Answer, Failure, Keywords, Platform, Result};

pub(crate) struct Call<'a> {
    pub keywords: Keywords,
    pub platform: &'a dyn Platform,
    pub listener: Arc<dyn Progress>,
    pub context: Context,
    /// The rules that were read, with their changes.
    pub read: Vec<RuleFile>,
    /// The game that is asked, in place of any rules.
    pub solved: Option<&'a SolvedGame>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a name, a path or `Rules`")]
enum Source {
    Name(String),
    Text { origin: String, text: String },
}

impl Source {
    fn open(self, platform: &dyn Platform) -> Result<RuleFile> {
        match self {
            Self::Name(name) if name.contains('\n') => Err(Failure::of(
                "rules",
                "this is the text of a rule file; make `Rules` of it first",
            )),
            Self::Name(name) => platform.open(&name),
            Self::Text { origin, text } => Ok(RuleFile::parse(&origin, &text)?),
        }
    }
}

/// Checks a rule file, and gives the fields of a front end's `Rules` as JSON.
pub fn describe_rules(file: &RuleFile) -> Result<String> {
    let rules = file.rules(&Changes::default())?;
    let fields = json!({
        "name": rules.name(),
        "dice": rules.dice(),
        "faces": rules.faces().into_iter().map(face).collect_vec(),
        "has_pips": rules.has_pips(),
        "text": file.text(),
        "warnings": rules.warnings(),
    });
    Ok(fields.to_string())
}

/// A number, unless the face has a name or is wild.
pub(crate) fn face(name: String) -> Value {
    name.parse::<i64>().map_or(name.into(), Value::from)
}

impl<'a> Call<'a> {
    pub fn new(
        keywords: &str,
        platform: &'a dyn Platform,
        listener: Arc<dyn Progress>,
        context: Context,
    ) -> Result<Self> {
        let (keywords, context) = (Keywords::new(keywords)?, context.progress(listener.clone()));
        Ok(Self { keywords, platform, listener, context, read: Vec::new(), solved: None })
    }

    pub fn files(&mut self) -> Result<Vec<RuleFile>> {
        let sources = self.keywords.take("rules")?.map(items).unwrap_or_default();
        let open = |rules| read::<Source>("rules", rules)?.open(self.platform);
        sources.into_iter().map(open).collect()
    }

    pub fn file(&mut self) -> Result<RuleFile> {
        let source = self.keywords.or_default("rules")?;
        read::<Source>("rules", source)?.open(self.platform)
    }

    /// The rules with their changes made, once their warnings are told.
    pub fn rules(&mut self) -> Result<Rules> {
        if let Some(solved) = self.solved {
            self.read.push(solved.rules().as_ref().clone());
            return Ok(solved.rules().clone());
        }
        let rules = self.file()?.rules(&self.changes()?)?;
        rules.warnings().iter().for_each(|warning| self.listener.warn(warning));
        self.read.push(rules.as_ref().clone());
        Ok(rules)
    }

    pub fn changes(&mut self) -> Result<Changes> {
        let sizes = self.keywords.words("dice")?;
        let sizes =
            sizes.iter().flat_map(|size| size.split("..")).map(|count| count.trim().parse());
        let mut changes = match sizes.collect::<std::result::Result<Vec<usize>, _>>().as_deref() {
            Ok([]) => Changes::default(),
            Ok(&[dice]) => Changes::default().dice(dice),
            Ok(&[least, most]) if least <= most => Changes::default().dice(most).min_dice(least),
            _ => return Err(Failure::of("dice", "expected a number, or the fewest and the most")),
        };
        for assignment in self.keywords.words("set")? {
            let problem = || Failure::of("set", "expected a map from names to values");
            let (name, value) = assignment.split_once('=').ok_or_else(problem)?;
            changes = changes.set(name.trim(), value);
        }
        Ok(changes)
    }

    /// The caller's own players: a program, or as many functions as `bots` says.
    pub fn bots(&mut self) -> Result<Vec<Bot<'a>>> {
        let platform = self.platform;
        let function = |place| {
            Bot::batch(move |situations| {
                let json = serde_json::to_string(situations).map_err(|cause| cause.to_string())?;
                platform.call_bot(place, json)
            })
        };
        let functions = self.keywords.take_hidden("bots")?.unwrap_or(0);
        Ok(platform
            .bot(&mut self.keywords)?
            .into_iter()
            .chain((0..functions).map(function))
            .collect())
    }

    /// The games in the file `log`, or else those of `matches`, whose players have the `names`.
    pub fn log(&mut self) -> Result<GameLog> {
        let has_rules = self.solved.is_some() || self.keywords.has("rules");
        let rules = has_rules.then(|| self.rules()).transpose()?;
        if let Some(path) = self.keywords.take::<String>("log")? {
            return self.platform.log(&path, rules.as_ref(), &mut self.keywords, &self.context);
        }
        let saved: Vec<String> = self.keywords.take_hidden("matches")?.unwrap_or_default();
        let (games, names) =
            (Match::all_from_json(&saved.join("\n"))?, self.keywords.words("names")?);
        let seats = games.iter().map(|game| game.scores().len()).max().unwrap_or(0);
        if !names.is_empty() && !games.is_empty() && names.len() != seats {
            return Err(Failure::of("names", format!("expected {seats}, one for each player")));
        }
        if rules.is_some() && self.solved.is_none() {
            return Err(Failure::of("rules", "a match brings its own"));
        }
        Ok(games.into_iter().fold(GameLog::default(), |log, game| log.with(game, &names)))
    }

    /// The dice that each keyword gives. They are taken together, as they share those on layout.
    pub fn inventories<const N: usize>(
        &mut self,
        names: [&'static str; N],
        rules: &Rules,
    ) -> Result<[Option<Inventory>; N]> {
        let (mut inventories, mut paths) = ([const { None }; N], Vec::new());
        for (place, name) in names.into_iter().enumerate() {
            match self.keywords.take(name)? {
                Some(Source::Name(name)) if name == "fair" => {
                    inventories[place] = Some(Inventory::default());
                }
                Some(Source::Name(path)) => paths.push((place, path)),
                Some(Source::Text { text, .. }) => {
                    inventories[place] = Some(Inventory::from_toml(&text, rules)?);
                }
                None => {}
            }
        }
        let files = paths.iter().map(|(_, path)| path.as_str()).collect_vec();
        let read = self.platform.inventories(&files, rules, &mut self.keywords, &self.context)?;
        paths
            .iter()
            .zip(read)
            .for_each(|((place, _), inventory)| inventories[*place] = Some(inventory));
        Ok(inventories)
    }

    pub fn take_limits(&mut self) -> Result<()> {
        if self.keywords.or_default("no_limit")? {
            self.context = self.context.clone().limits(Limits::NONE);
        }
        Ok(())
    }

    pub fn take_limits_and_cache(&mut self) -> Result<()> {
        if !self.keywords.or_default::<bool>("no_cache")? {
            self.context = self.platform.cached(self.context.clone());
        }
        self.take_limits()
    }

    /// Answers a question that has files, and saves them if that is asked for.
    /// `work` is told whether it is.
    pub fn answer<T: Reported>(
        &mut self,
        question: Question,
        work: impl FnOnce(bool, &Context) -> hotdice::Result<T>,
    ) -> Result<Answer> {
        self.saved(question, work).map(|(result, _)| Answer::new(result))
    }

    /// The result of such a question, and the names of the files that were saved.
    pub fn saved<T: Reported>(
        &mut self,
        question: Question,
        work: impl FnOnce(bool, &Context) -> hotdice::Result<T>,
    ) -> Result<(T, Vec<String>)> {
        let save = self.platform.prepare(question, &self.read, &mut self.keywords)?;
        let result = work(save.is_some(), &self.context)?;
        let files = save.map(|save| save(result.report(), &self.context)).transpose()?;
        Ok((result, files.unwrap_or_default()))
    }
}
