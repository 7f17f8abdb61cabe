//! hotdice as WebAssembly. The TypeScript around it has the signatures, results and errors.
//!
//! A failure is thrown as a string of JSON.

mod batch;
mod editing;
mod entries;
mod matches;
mod memory;
mod playground;
mod script;
mod solved;

use hotdice::{Changes, Context, RuleFile, Spelling};
use hotdice_bindings::{Failure, Language, describe_rules};
use serde_json::json;
use wasm_bindgen::prelude::*;

use script::{Asking, Listener};

/// A result, which stays in WebAssembly until it is freed.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Answer {
    answer: hotdice_bindings::Answer,
    context: Context,
}

fn thrown(failure: impl Into<Failure>) -> String {
    failure.into().to_json(&Language::JavaScript)
}

/// Answers a question. In the playground, limits are lower and messages name its controls.
#[wasm_bindgen]
pub fn ask(
    question: &str,
    keywords: &str,
    listener: Listener,
    is_playground: bool,
) -> Result<Answer, String> {
    let Asking { script, context, spelling } = Asking::new(listener, is_playground);
    let answer = hotdice_bindings::ask(question, keywords, &*script, script.clone(), context);
    Answer::new(answer, spelling)
}

impl Answer {
    fn new(
        answer: hotdice_bindings::Result<hotdice_bindings::Answer>,
        spelling: &'static dyn Spelling,
    ) -> Result<Self, String> {
        let answer = answer.map_err(|failure| failure.to_json(spelling))?;
        Ok(Self { answer, context: Context::default().spelling(spelling) })
    }
}

#[wasm_bindgen]
impl Answer {
    /// What the command prints in a format.
    pub fn text(&self, format: &str) -> Result<String, String> {
        self.answer.text(format, &self.context).map_err(thrown)
    }

    /// A list of titles, each with its HTML, as JSON.
    pub fn sections(&self) -> Result<String, String> {
        Ok(json!(self.answer.report().sections(&self.context).map_err(thrown)?).to_string())
    }

    /// The same, with tables that are not cut to keep the sections small.
    pub fn long_sections(&self) -> Result<String, String> {
        Ok(json!(self.answer.report().long_sections(&self.context).map_err(thrown)?).to_string())
    }

    /// The names of the files that the command would write.
    pub fn document_names(&self) -> Vec<String> {
        self.answer.document_names(&self.context)
    }

    /// A list of the files whose names end so, each a name and a text, as JSON.
    pub fn texts(&self, ending: &str) -> Result<String, String> {
        Ok(json!(self.answer.texts(ending, &self.context).map_err(thrown)?).to_string())
    }

    /// The text of one file.
    pub fn document(&self, name: &str) -> Result<String, String> {
        let bytes = self.answer.document(name, &self.context).map_err(thrown)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// Checks a rule file, and gives the fields of `Rules` as JSON.
#[wasm_bindgen]
pub fn describe(origin: &str, text: &str) -> Result<String, String> {
    describe_rules(&RuleFile::parse(origin, text).map_err(thrown)?).map_err(thrown)
}

/// What the playground's form for advice asks about under some rules, as JSON.
#[wasm_bindgen]
pub fn pieces(origin: &str, text: &str) -> Result<String, String> {
    let rules = RuleFile::parse(origin, text).and_then(|file| file.rules(&Changes::default()));
    Ok(json!(rules.map_err(thrown)?.pieces()).to_string())
}

/// The rule file of a preset.
#[wasm_bindgen]
pub fn preset_text(name: &str) -> Result<String, String> {
    Ok(RuleFile::preset(name).map_err(thrown)?.text().into())
}

/// The text of a rule file, in whichever encoding it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    RuleFile::decode(bytes).map_err(thrown)
}
