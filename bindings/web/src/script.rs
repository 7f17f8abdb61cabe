//! The script that asks: its callbacks, and its lack of a disk.

use std::sync::Arc;

use hotdice::{
    Bot, Cancel, Context, GameLog, Inventory, Progress, Question, Report, RuleFile, Rules, Scorer,
    Spelling, SweepOptions, SweepResult,
};
use hotdice_bindings::{Choices, Failure, Keywords, Language, Platform, Result, Save, Scores};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use crate::memory::Memory;
use crate::playground::{self, Controls};

#[wasm_bindgen(typescript_custom_section)]
const LISTENER: &str = "
/** No method may throw. Those that give false end the work. */
export interface Listener {
  begin(task: string, steps: number): boolean;
  advance(steps: number): boolean;
  note(message: string): boolean;
  warn(message: string): boolean;
  /** The sections of a result that is still growing, as `Answer.sections` gives them. */
  see(sections: string): boolean;
  score(box: string | undefined, rolls: string): BigInt64Array | undefined;
  choose(bot: number, situations: string): Uint32Array | undefined;
  /** The contents of a table that a keyword names. */
  table(name: string): Uint8Array | undefined;
  /** Why `score` or `choose` last gave nothing. */
  failure(): string;
}";

#[wasm_bindgen]
extern "C" {
    /// The callbacks of one question.
    #[wasm_bindgen(typescript_type = "Listener")]
    #[derive(Debug)]
    pub type Listener;
    #[wasm_bindgen(method)]
    fn begin(this: &Listener, task: &str, steps: f64) -> bool;
    #[wasm_bindgen(method)]
    fn advance(this: &Listener, steps: f64) -> bool;
    #[wasm_bindgen(method)]
    fn note(this: &Listener, message: &str) -> bool;
    #[wasm_bindgen(method)]
    fn warn(this: &Listener, message: &str) -> bool;
    #[wasm_bindgen(method)]
    fn see(this: &Listener, sections: &str) -> bool;
    #[wasm_bindgen(method)]
    fn score(this: &Listener, of_box: Option<&str>, rolls: &str) -> Option<Vec<i64>>;
    #[wasm_bindgen(method)]
    fn choose(this: &Listener, bot: usize, situations: &str) -> Option<Vec<u32>>;
    #[wasm_bindgen(method)]
    fn table(this: &Listener, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn failure(this: &Listener) -> String;
}

pub struct Script {
    // There is only one thread, but `Progress` cannot know that.
    listener: SendWrapper<Listener>,
    cancel: Cancel,
    is_playground: bool,
}

/// What one call that may take long is made with.
pub struct Asking {
    pub script: Arc<Script>,
    pub context: Context,
    pub spelling: &'static dyn Spelling,
}

impl Asking {
    pub fn new(listener: Listener, is_playground: bool) -> Self {
        let (spelling, limits): (&'static dyn Spelling, _) = if is_playground {
            (&Controls, playground::limits())
        } else {
            (&Language::JavaScript, Default::default())
        };
        let cancel = Cancel::default();
        let context = Context::default().spelling(spelling).limits(limits).cancel(cancel.clone());
        let script =
            Arc::new(Script { listener: SendWrapper::new(listener), cancel, is_playground });
        Self { context: context.progress(script.clone()), script, spelling }
    }
}

/// Refuses what the playground never asks, so that the linker leaves out the code that follows.
#[inline(always)]
fn in_the_package() -> Result<()> {
    cfg!(feature = "package")
        .then_some(())
        .ok_or_else(|| Failure::input("it needs the npm package"))
}

impl Script {
    fn table(&self, name: &str) -> Result<Vec<u8>> {
        self.listener.table(name).ok_or_else(|| {
            Failure::input(format!(
                "{name:?} cannot be read here\nhelp: give it as {{ table: text }}"
            ))
        })
    }

    fn go_on_if(&self, is_wanted: bool) {
        if !is_wanted {
            self.cancel.cancel();
        }
    }
}

impl Progress for Script {
    fn begin(&self, task: &str, steps: u64) {
        self.go_on_if(self.listener.begin(task, steps as f64));
    }

    fn advance(&self, steps: u64) {
        self.go_on_if(self.listener.advance(steps as f64));
    }

    fn note(&self, message: &str) {
        self.go_on_if(self.listener.note(message));
    }

    fn warn(&self, message: &str) {
        self.go_on_if(self.listener.warn(message));
    }
}

impl Platform for Script {
    fn open(&self, rules: &str) -> Result<RuleFile> {
        Ok(RuleFile::preset(rules)?)
    }

    fn inventories(
        &self,
        paths: &[&str],
        rules: &Rules,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<Vec<Inventory>> {
        if !cfg!(feature = "package") && paths.is_empty() {
            return Ok(Vec::new());
        }
        in_the_package()?;
        let layout = keywords.options()?;
        let read =
            |name| Ok(Inventory::from_bytes(name, &self.table(name)?, rules, &layout, context)?);
        paths.iter().copied().map(read).collect()
    }

    fn cached(&self, context: Context) -> Context {
        context.cache(Arc::new(Memory))
    }

    /// The script takes the files from the answer.
    fn prepare(
        &self,
        _: Question,
        _: &[RuleFile],
        keywords: &mut Keywords,
    ) -> Result<Option<Save>> {
        let save: Save = Box::new(|report, context| {
            Ok(report.documents(context).iter().map(|document| document.name().into()).collect())
        });
        Ok(wants_files(keywords)?.then_some(save))
    }

    fn see_so_far(&self, report: Report, context: &Context) {
        if self.is_playground
            && let Ok(sections) = report.sections(context)
        {
            self.go_on_if(self.listener.see(&serde_json::json!(sections).to_string()));
        }
    }

    fn sweep(
        &self,
        file: &RuleFile,
        options: &SweepOptions,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<SweepResult> {
        in_the_package()?;
        wants_files(keywords)?;
        Ok(hotdice::sweep(file, options, context)?)
    }

    fn scorer(&self, by_box: bool, keywords: &mut Keywords) -> Result<Option<Scorer<'static>>> {
        in_the_package()?;
        let Some(name) = keywords.take::<String>("results")? else { return Ok(None) };
        if by_box {
            return Err(Failure::of("boxes", "a table of results names its boxes in a column"));
        }
        Ok(Some(Scorer::results_from_bytes(&name, self.table(&name)?, keywords.options()?)))
    }

    fn call_scorer(&self, of_box: Option<&str>, rolls: String) -> Scores {
        self.listener.score(of_box, &rolls).ok_or_else(|| self.listener.failure())
    }

    fn bot(&self, _: &mut Keywords) -> Result<Option<Bot<'static>>> {
        Ok(None)
    }

    fn call_bot(&self, place: usize, situations: String) -> Choices {
        let chosen = self.listener.choose(place, &situations);
        let indices = chosen.map(|chosen| chosen.into_iter().map(|index| index as usize).collect());
        indices.ok_or_else(|| self.listener.failure())
    }

    fn log(
        &self,
        name: &str,
        rules: Option<&Rules>,
        keywords: &mut Keywords,
        context: &Context,
    ) -> Result<GameLog> {
        in_the_package()?;
        Ok(GameLog::from_bytes(name, &self.table(name)?, rules, &keywords.options()?, context)?)
    }
}

/// Takes the last keyword of a call.
fn wants_files(keywords: &mut Keywords) -> Result<bool> {
    let is_wanted = keywords.or_default("out")?;
    keywords.refuse_the_rest().map(|()| is_wanted)
}
