//! The report on a checked scorer.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Block, Json, Table, row};
use crate::check::{Likeness, Mismatch, Verdict};

pub(crate) const DIFFERENCES: &str = "check";

pub(crate) fn answer(verdict: &Verdict) -> Answer<'_> {
    let differences = || {
        let row = |_, it: &Mismatch| row![it.dice, it.optimal, it.score, it.cause.key()];
        Table::of_items(DIFFERENCES, "dice,optimal,score,cause", &verdict.mismatches, row)
    };
    let causes = verdict.findings.iter().map(|it| {
        json!({
            "cause": it.cause.key(),
            "combination": it.combination,
            "rolls": it.rolls,
            "smallest": it.smallest.to_string(),
            "text": Block::Listing(it.sentences.clone(), it.example.clone()).words(),
        })
    });
    let likeness = |likeness: &Likeness| match likeness {
        Likeness::Constant(score) => json!({ "kind": "constant", "score": score }),
        Likeness::Keeps => json!({ "kind": "keeps" }),
        Likeness::Rolls => json!({ "kind": "rolls" }),
        Likeness::Engine(engine) => json!({ "kind": "engine", "name": engine.name() }),
        Likeness::Preset(name) => json!({ "kind": "preset", "name": name }),
    };
    let effect = verdict
        .effect
        .map(|it| json!({ "n": it.n, "share": it.share, "lost": it.lost, "gained": it.gained }));
    let json = json!({
        "checked": verdict.checked,
        "differing": verdict.mismatches.len(),
        "answers": verdict.answers,
        "covered": verdict.coverage.0,
        "rolls": verdict.coverage.1,
        "summary": verdict.summary,
        "effect": effect,
        "matches": verdict.likenesses.iter().map(likeness).collect::<Value>(),
        "causes": causes.collect_vec(),
    });
    let summary = verdict.summary.iter().cloned().map(Block::Sentences);
    let findings =
        verdict.findings.iter().map(|it| Block::Listing(it.sentences.clone(), it.example.clone()));
    Answer {
        blocks: summary.chain(findings).collect(),
        csv: differences(),
        json: Json::Ending(json, "differences", differences()),
    }
}
