//! The report on a checked scorer.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Block, Json, Table, row};
use crate::check::{Fit, Likeness, Mismatch, Verdict};

pub(crate) const DIFFERENCES: &str = "check";

pub(crate) fn answer(verdict: &Verdict) -> Answer<'_> {
    let differences = || {
        let has_categories = verdict.mismatches.iter().any(|it| it.category.is_some());
        let row = move |_, it: &Mismatch| {
            let mut row = row![it.dice, it.optimal, it.score, it.cause.key()];
            row.extend(has_categories.then(|| it.category.as_deref().into()));
            row
        };
        let columns =
            format!("dice,optimal,score,cause{}", if has_categories { ",category" } else { "" });
        Table::of_items(DIFFERENCES, &columns, &verdict.mismatches, row)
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
    let likeness = |fit: &Fit| match &fit.likeness {
        Likeness::Constant(score) => json!({ "kind": "constant", "score": score }),
        Likeness::Keeps => json!({ "kind": "keeps" }),
        Likeness::Rolls => json!({ "kind": "rolls" }),
        Likeness::Set(params) => {
            json!({ "kind": "set", "params": params.iter().cloned().collect::<Value>() })
        }
        Likeness::Engine(engine) => json!({ "kind": "engine", "name": engine.name() }),
        Likeness::Preset(name) => json!({ "kind": "preset", "name": name }),
    };
    let (exact, near): (Vec<_>, Vec<_>) = verdict.fits.iter().partition(|fit| fit.left.is_empty());
    let nearly = |fit: &Fit| {
        let mut fields = likeness(fit);
        fields["differing"] = fit.left.len().into();
        fields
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
        "matches": exact.into_iter().map(likeness).collect::<Value>(),
        "near_matches": near.into_iter().map(nearly).collect::<Value>(),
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
