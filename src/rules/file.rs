//! A rule file as written: well formed, but not yet checked as a whole.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::Engine;
use super::combo::{COMBO_KEYS, Combo, read_combos};
use super::counters::{COUNTER_KEYS, WrittenCounter, read_counters};
use super::fields::{Field, parse_toml};
use super::listed_die::{DIE_KEYS, ListedDie, read_dice};
use super::names::{read_faces, read_params};
use super::preset_texts::preset_text;
use super::settings::Settings;
use super::shape::{self, Declared, Shape, optional, required};
use super::source::{Checked, Fault, Located, Source};
use super::trigger::{TRIGGER_KEYS, WrittenTrigger, read_triggers};
use super::visible::{Names, Viewer};
use crate::base::words::printable;
use crate::base::{Result, limits, text};
use crate::dice::Faces;

/// The newest version of the file format.
const FORMAT: i64 = 1;

/// The top-level keys that are no [`Settings`].
pub(super) const OTHER_KEYS: [Declared; 11] = [
    optional("format", Shape::Exactly(FORMAT), "The version of the file format."),
    optional("name", Shape::Text, "Shown in findings and titles. The default is the file's stem."),
    optional("about", Shape::Text, "A description in one line."),
    optional("bust", Shape::Text, "The word for a bust in output. The default is \"Bust\"."),
    optional(
        "engines",
        Shape::List(&Shape::Words(&Engine::NAMES)),
        "The engines to compare. The default is greedy, pipeline and longest.",
    ),
    optional("faces", Shape::List(&Shape::FACE), "Names or numbers, in place of `sides`."),
    optional("params", Shape::Map(&Shape::Whole), "Named numbers, which expressions may use."),
    required("combo", Shape::List(&Shape::Table(&[&COMBO_KEYS])), "Dice that score together."),
    optional("die", Shape::List(&Shape::Table(&[&DIE_KEYS])), "A loaded or unusual die."),
    optional(
        "counters",
        Shape::Map(&Shape::Table(&[&COUNTER_KEYS])),
        "Numbers that triggers change.",
    ),
    optional(
        "trigger",
        Shape::List(&Shape::Table(&[&TRIGGER_KEYS])),
        "A rule for a moment of a turn.",
    ),
];
const OTHER_NAMES: [&str; 11] = shape::names(&OTHER_KEYS);
const TABLES: [&str; 9] =
    ["params", "combo", "die", "counters", "trigger", "turn", "reroll", "game", "card"];

/// A rule file that is well formed, but not yet checked as a whole.
///
/// [`Self::rules`] checks it. Only a [`sweep`](crate::sweep) and a [`compare`](crate::compare) take
/// it as it is, since they make changes of their own.
// Cheap to clone, since every variant of a sweep starts from a copy.
#[derive(Clone)]
pub struct RuleFile {
    pub(crate) source: Arc<Source>,
    /// The [`Changes`](super::Changes) that were made since, spelled out.
    pub(crate) changes: Arc<str>,
    /// The same as names and values, which make these rules if they are set one after another.
    pub(crate) settings_made: Arc<[(String, String)]>,
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) bust: String,
    pub(crate) engines: Vec<Engine>,
    /// `dice` as the file has it, whatever was set since.
    pub(crate) written_dice: i64,
    pub(crate) settings: Settings,
    pub(crate) faces: Option<Located<Faces>>,
    pub(crate) params: Vec<(String, i64)>,
    pub(crate) combos: Arc<Vec<Combo>>,
    pub(crate) dice: Vec<ListedDie>,
    pub(crate) counters: Arc<[WrittenCounter]>,
    pub(crate) triggers: Arc<[WrittenTrigger]>,
}

impl RuleFile {
    /// The built-in rules of that name.
    pub fn preset(name: &str) -> Result<Self> {
        Self::parse(name, preset_text(name)?)
    }

    /// Reads the text of a rule file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::parse("rules", text)
    }

    /// The file at a path or, where there is no such file, the preset of that name.
    pub fn open(rules: impl AsRef<Path>) -> Result<Self> {
        let path = rules.as_ref();
        let looks_like_a_path = path.extension().is_some() || path.components().count() > 1;
        if looks_like_a_path || (path.exists() && !path.is_dir()) {
            return Self::read(path);
        }
        Self::preset(&path.to_string_lossy()).map_err(|error| match path.with_extension("toml") {
            file if file.is_file() => error.help(format!("for the file, write {}", file.display())),
            _ => error.help("no file has that name either"),
        })
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub(crate) fn has_card(&self) -> bool {
        self.settings.card.0.is_some()
    }

    /// The file at a path, even if a preset has that name.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = Self::decode(&text::read(path, limits::RULE_FILE_BYTES)?);
        Self::parse(&path.display().to_string(), &text.map_err(|error| error.at(path.display()))?)
    }

    /// The text of a file in UTF-8, UTF-16 or a legacy encoding such as Windows-1252.
    pub fn decode(bytes: &[u8]) -> Result<String> {
        limits::RULE_FILE_BYTES.check(bytes.len())?;
        text::decode(bytes).map(|(text, _)| text)
    }

    /// As [`Self::from_toml`]. `origin` names the text in messages, and the rules if they have no
    /// name.
    pub fn parse(origin: &str, text: &str) -> Result<Self> {
        limits::RULE_FILE_BYTES.check(text.len())?;
        let source = Arc::new(Source { name: printable(origin), text: text::tidy(text) });
        Self::from_source(&source).map_err(|fault| source.error(fault))
    }

    fn from_source(source: &Arc<Source>) -> Checked<Self> {
        let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        read_top("rule file", &source.text, |top| {
            let [_, name, about, bust, engines, faces, params, combos, dice, counters, triggers] =
                OTHER_NAMES.map(|name| top.key(name));
            let params = params.optional(read_params)?.unwrap_or_default();
            let faces = faces.optional(|faces| read_faces(faces, &params))?;
            let listed = faces.as_ref().map(|faces| faces.value);
            let counters = counters
                .optional(|field| read_counters(field, &params, listed))?
                .unwrap_or_default();
            let names = Names {
                params: &params,
                faces: listed,
                counters: &counters,
                viewer: Viewer::Combination,
            };
            let about = about.optional(Field::text)?.unwrap_or_default();
            Ok(Self {
                source: source.clone(),
                changes: "".into(),
                settings_made: [].into(),
                name: name.optional(Field::label)?.unwrap_or_else(|| stem.into()),
                about: printable(&about.split_whitespace().join(" ")),
                bust: bust.optional(Field::label)?.unwrap_or_else(|| "Bust".into()),
                engines: engines.optional(read_engines)?.unwrap_or(Engine::DEFAULT.into()),
                settings: Settings::read_keys(top)?,
                written_dice: top.key("dice").required()?.whole()?,
                combos: Arc::new(read_combos(combos, &names)?),
                triggers: triggers
                    .optional(|field| read_triggers(field, &names))?
                    .unwrap_or_default()
                    .into(),
                counters: counters.into(),
                faces,
                params,
                dice: dice.optional(read_dice)?.unwrap_or_default(),
            })
        })
    }
}

impl AsRef<Self> for RuleFile {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleFile").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Gives `read` the top-level table, once its format and its keys are known to be right.
pub(super) fn read_top<T>(
    what: &str,
    text: &str,
    read: impl FnOnce(Field) -> Checked<T>,
) -> Checked<T> {
    let (document, keys) = (parse_toml(text)?, [&OTHER_NAMES, Settings::KEYS].concat());
    let plain = keys.iter().copied().filter(|key| !TABLES.contains(key)).collect_vec();
    let top = Field::root(what, &document, text, &plain);
    check_format(top)?;
    top.refuse_other_keys(&keys)?;
    read(top)
}

/// Comes before all else, as a later format may have keys that this one does not know.
fn check_format(root: Field) -> Checked<()> {
    match root.key("format").get() {
        Some(format) if format.whole()? != FORMAT => {
            let message =
                format!("this hotdice reads format {FORMAT} only; a later one needs an upgrade");
            Err(Fault::new(message, &format.span()))
        }
        _ => Ok(()),
    }
}

fn read_engines(field: Field) -> Checked<Vec<Engine>> {
    let engine = |item: Field| item.text()?.parse().map_err(Fault::at(&item.span()));
    field.list()?.into_iter().map(engine).process_results(|engines| engines.unique().collect())
}
