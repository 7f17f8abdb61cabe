//! A rule file as written: well formed, but not yet checked as a whole.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::combo::{Combo, read_combos};
use super::fields::{Field, Section, TOP_KEYS, parse_toml};
use super::listed_die::{ListedDie, read_dice};
use super::parser::BUILT_INS;
use super::presets::preset_text;
use super::settings::{SETTINGS, SWEEP_COLUMNS};
use super::source::{Checked, Fault, Located, Source, Span};
use super::{Engine, HotDice, Pick};
use crate::error::{Error, Result};
use crate::files::text;
use crate::limits;
use crate::words::printable;

/// The newest version of the file format.
const FORMAT: i64 = 1;

/// Cheap to clone, since every setting and every variant of a sweep starts from a copy.
#[derive(Clone, Debug)]
pub(crate) struct RuleFile {
    pub source: Arc<Source>,
    pub name: String,
    pub about: String,
    pub bust: String,
    pub pick: Pick,
    pub engines: Vec<Engine>,
    /// `dice` as the file has it, whatever was set since.
    pub written_dice: i64,
    /// The whole-number settings that are given, under their names in [`SETTINGS`].
    pub numbers: Vec<(&'static str, Located<i64>)>,
    pub params: Vec<(String, i64)>,
    pub combos: Arc<Vec<Combo>>,
    pub dice: Vec<ListedDie>,
    /// Present if there is a `[turn]`.
    pub hot_dice: Option<Located<HotDice>>,
    /// Present if there is a `[game]`.
    pub final_round: Option<bool>,
}

impl RuleFile {
    pub fn preset(name: &str) -> Result<Self> {
        Self::parse(name, preset_text(name)?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        // Format 1 promises Windows-1252, so a file that reads well in it must stay in it.
        const WESTERN: &str = "fr";
        let decoded = text::decode(&text::read(path, limits::RULE_FILE_BYTES)?, WESTERN);
        let (text, _) = decoded.map_err(|error| error.at(path.display()))?;
        Self::parse(&path.display().to_string(), &text)
    }

    /// `origin` names the text in messages, and the rules if they have no name.
    pub fn parse(origin: &str, text: &str) -> Result<Self> {
        limits::RULE_FILE_BYTES.check(text.len())?;
        let source = Arc::new(Source { name: printable(origin), text: text::tidy(text) });
        Self::from_source(&source).map_err(|fault| source.error(fault))
    }

    fn from_source(source: &Arc<Source>) -> Checked<Self> {
        let document = parse_toml(&source.text)?;
        let root = Field::root("rule file", &document, &source.text);
        let top = top_section(root)?;
        let turn = top.optional("turn", |turn| {
            turn.section(&["hot_dice", "min_bank", "opening", "penalty"])
        })?;
        let game = top.optional("game", |game| game.section(&["goal", "final_round", "floor"]))?;
        let params = top.optional("params", read_params)?.unwrap_or_default();
        let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            source: source.clone(),
            name: top.optional("name", Field::label)?.unwrap_or_else(|| stem.into()),
            about: top
                .optional("about", Field::text)?
                .map(|about| printable(&about.split_whitespace().join(" ")))
                .unwrap_or_default(),
            bust: top.optional("bust", Field::label)?.unwrap_or_else(|| "Bust".into()),
            pick: top.optional("pick", read_word)?.unwrap_or(Pick::Many),
            engines: top.optional("engines", read_engines)?.unwrap_or(Engine::DEFAULT.into()),
            written_dice: top.required("dice")?.whole()?,
            numbers: read_numbers(&top, turn.as_ref(), game.as_ref())?,
            combos: Arc::new(read_combos(&top, &params)?),
            params,
            dice: top.optional("die", read_dice)?.unwrap_or_default(),
            hot_dice: top.get("turn").zip(turn).map(read_hot_dice).transpose()?,
            final_round: game
                .map(|game| Ok(game.optional("final_round", Field::flag)?.unwrap_or(false)))
                .transpose()?,
        })
    }

    pub fn number(&self, setting: &str) -> Option<&Located<i64>> {
        self.numbers.iter().find(|(name, _)| *name == setting).map(|(_, number)| number)
    }
}

pub(super) fn top_section(root: Field<'_>) -> Checked<Section<'_>> {
    check_format(root)?;
    root.section(&[&TOP_KEYS[..], &["params", "combo", "die", "turn", "game"]].concat())
}

/// Comes before all else, as a later format may have keys that this one does not know.
fn check_format(root: Field) -> Checked<()> {
    match root.entries()?.into_iter().find(|(_, field)| field.key == "format") {
        Some((_, format)) if format.whole()? != FORMAT => {
            let message =
                format!("this hotdice reads format {FORMAT} only; a later one needs an upgrade");
            Err(Fault::new(message, &format.span()))
        }
        _ => Ok(()),
    }
}

fn read_numbers(
    top: &Section,
    turn: Option<&Section>,
    game: Option<&Section>,
) -> Checked<Vec<(&'static str, Located<i64>)>> {
    let penalty = turn.and_then(|turn| turn.get("penalty"));
    let penalty = penalty.map(|penalty| penalty.section(&["busts", "points"])).transpose()?;
    let fields = [
        ("dice", top.get("dice")),
        ("min_dice", top.get("min_dice")),
        ("sides", top.get("sides")),
        ("turn.min_bank", turn.and_then(|turn| turn.get("min_bank"))),
        ("turn.opening", turn.and_then(|turn| turn.get("opening"))),
        ("turn.penalty.busts", penalty.as_ref().map(|it| it.required("busts")).transpose()?),
        ("turn.penalty.points", penalty.as_ref().map(|it| it.required("points")).transpose()?),
        ("game.goal", game.map(|game| game.required("goal")).transpose()?),
        ("game.floor", game.and_then(|game| game.get("floor"))),
    ];
    let given = fields.into_iter().filter_map(|(name, field)| Some((name, field?)));
    given.map(|(name, field)| Ok((name, field.located_whole()?))).collect()
}

fn read_word<T: std::str::FromStr<Err = Error>>(field: Field) -> Checked<T> {
    field.text()?.parse().map_err(Fault::at(&field.span()))
}

fn read_engines(field: Field) -> Checked<Vec<Engine>> {
    field.list()?.into_iter().map(read_word).process_results(|engines| engines.unique().collect())
}

fn read_hot_dice((field, turn): (Field, Section)) -> Checked<Located<HotDice>> {
    let read = |field: Field| match field.flag() {
        Ok(true) => Ok(HotDice::May),
        Ok(false) => Ok(HotDice::Never),
        Err(_) if field.text().is_ok_and(|word| word == "forced") => Ok(HotDice::Must),
        Err(_) => Err(field.must_be("true, false or \"forced\"")),
    };
    Ok(field.located(turn.optional("hot_dice", read)?.unwrap_or(HotDice::May)))
}

fn read_params(field: Field) -> Checked<Vec<(String, i64)>> {
    let read = |(span, param): (Span, Field)| {
        let name = param.key;
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_word || name.chars().count() < 2 {
            let message = "a param's name is two or more letters, digits or `_`, a letter first";
            return Err(Fault::new(message, &span));
        }
        for (taken, what) in [
            (&BUILT_INS[..], "a built-in"),
            (&SETTINGS[..], "a setting"),
            (&SWEEP_COLUMNS[..], "a column of `sweep`"),
        ] {
            if taken.contains(&name) {
                return Err(Fault::new(format!("`{name}` is {what}; rename the param"), &span));
            }
        }
        Ok((name.to_string(), param.whole()?))
    };
    let entries = field.entries()?;
    limits::PARAMS.check(entries.len()).map_err(Fault::at(&field.span()))?;
    entries.into_iter().map(read).collect()
}
