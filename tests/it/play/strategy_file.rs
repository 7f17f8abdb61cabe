//! The strategy file: its decisions are those of `advise`, and the manual's readers make them all.

use hotdice::{AdviseOptions, Context, Rules, Turn};
use itertools::Itertools;
use serde::Deserialize;

use super::toy::Toy;
use crate::support::{Sandbox, file, rules};
use crate::{rerolls, triggers};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Decision {
    roll: Vec<String>,
    places: Vec<usize>,
    total: i64,
    busts: usize,
    opened: Option<bool>,
    held: Vec<String>,
    rerolls: usize,
    stay: Vec<usize>,
    keep: Vec<usize>,
    action: String,
}

/// The texts of small rules of every kind that has choices.
fn toys(count: u64) -> impl Iterator<Item = String> {
    let pressing = (0..count).flat_map(|seed| [Toy::new(seed), Toy::with_house_rules(seed)]);
    let rerolling = (0..count).map(|seed| rerolls::toy::Toy::new(seed).toml(""));
    let all = pressing.map(|toy| toy.toml()).chain(rerolling);
    all.filter(|text| Turn::solve(&rules(text, "")).is_ok())
}

fn write(sandbox: &Sandbox, folder: &str, text: &str) -> Vec<Decision> {
    sandbox.write("house.toml", text);
    sandbox.stdout(&format!("turn house.toml --out {folder}"));
    serde_json::from_str(&sandbox.read(&format!("{folder}/strategy-decisions.json"))).unwrap()
}

#[test]
fn the_decisions_are_those_of_advise() {
    let sandbox = Sandbox::new();
    for text in toys(8).chain([file("zilch").text().into(), file("ten-thousand").text().into()]) {
        let (rules, decisions) = (rules(&text, ""), write(&sandbox, "out", &text));
        let opened = decisions.iter().filter(|it| it.opened.is_none());
        for it in opened.step_by(decisions.len() / 30 + 1) {
            let faces = |indices: &[usize]| indices.iter().map(|index| &it.roll[*index]).join(" ");
            let held = it.held.join(" ") + &faces(&it.stay);
            // `advise` takes the last of the dice that show a face to be those that stay.
            let order =
                (0..it.roll.len()).sorted_by_key(|index| it.stay.contains(index)).collect_vec();
            let places =
                order.iter().filter_map(|index| it.places.get(*index).copied()).collect_vec();
            let options =
                AdviseOptions::default().total(it.total).busts([it.busts, 0]).places(places);
            let options = options.rerolls(it.rerolls).held(held.as_str());
            let advice =
                hotdice::advise(&rules, &faces(&order), &options, &Context::default()).unwrap();
            let is_it = |option: &&hotdice::Advice| {
                option.keep.names().iter().sorted().eq(it
                    .keep
                    .iter()
                    .map(|index| &it.roll[*index])
                    .sorted())
                    && serde_json::to_value(option.action).unwrap() == it.action.as_str()
            };
            match advice.options.iter().find(is_it) {
                Some(option) => assert!(option.gives_up < 1e-7, "{it:?}: {option:?}\n{text}"),
                None => assert!(advice.bust && it.action == "bust", "{it:?}\n{text}"),
            }
        }
    }
}

#[test]
fn farkles_file_is_small_and_has_every_roll_tested() {
    let sandbox = Sandbox::new();
    let decisions = write(&sandbox, "out", file("farkle").text());
    assert_eq!(decisions.iter().map(|it| &it.roll).unique().count(), 923);
    let text = sandbox.read("out/strategy.json");
    assert!(text.starts_with(r#"{"format":1,"#) && text.len() < 25_000, "{}", text.len());
}

#[test]
fn rules_with_triggers_have_format_2() {
    let sandbox = Sandbox::new();
    sandbox.stdout("turn midnight --out out");
    assert!(sandbox.read("out/strategy.json").starts_with(r#"{"format":2,"#));
}

/// A sandbox that holds the manual's readers as `reader.mjs`, and a script as `run.mjs`.
fn with_readers(script: &str) -> (Sandbox, assert_cmd::Command) {
    let sandbox = Sandbox::new();
    let blocks = include_str!("../../../docs/strategy-file.md").split("```js\n").skip(1);
    let readers = blocks
        .map(|block| block.split("```").next().unwrap())
        .filter(|code| code.contains("export"));
    sandbox.write("reader.mjs", readers.collect::<String>());
    sandbox.write("run.mjs", script);
    let mut node = assert_cmd::Command::new("node");
    node.current_dir(sandbox.path("")).arg("run.mjs");
    (sandbox, node)
}

#[test]
#[ignore = "needs Node.js"]
fn the_manuals_readers_make_every_decision() {
    let (sandbox, mut node) = with_readers(include_str!("../data/run-decisions.js"));
    let presets = Rules::presets().map(|name| file(name).text().to_string());
    let unlike = "[[die]]\nfaces = ['wild', 2, 3, 4, 5, 6]\n[[die]]\nweights = [9, 1, 1, 0, 1, 1]\ncount = 2";
    let texts = presets.filter(|text| text.contains("\n[turn]") || text.contains("\n[reroll]"));
    let badges = ["resurrection", "doppelganger", "warlord", "might", "transmutation", "fortune"];
    let worn = |badge| {
        file("kcd-badges").text().replace(&format!("\n{badge} = 0"), &format!("\n{badge} = 1"))
    };
    let texts = texts.chain([file("kcd").text().to_string() + unlike]).chain(badges.map(worn));
    let with_triggers = (0..120).map(|seed| triggers::toy::Toy::new(seed).toml());
    let mut count = 0;
    for (place, text) in texts.chain(toys(60)).chain(with_triggers).enumerate() {
        sandbox.write("house.toml", &text);
        let turn = sandbox.json(&format!("turn house.toml --out out-{place}"));
        let path = format!("out-{place}/strategy-decisions.json");
        // A turn with no choices has neither a sheet nor a file.
        if !turn["cheat_sheet"].is_null() || sandbox.path(&path).exists() {
            count +=
                serde_json::from_str::<Vec<serde_json::Value>>(&sandbox.read(&path)).unwrap().len();
            node.arg(format!("out-{place}"));
        }
    }
    node.assert().success().stdout(format!("{count}\n"));
}

#[test]
#[ignore = "needs Node.js"]
fn an_app_with_its_own_rules_scores_the_best_mean() {
    let (sandbox, mut node) = with_readers(include_str!("../data/play-midnight.js"));
    let best = sandbox.json("turn midnight --out out")["expected_points"].as_f64().unwrap();
    let output = node.arg("out/strategy.json").assert().success().get_output().stdout.clone();
    super::assert_near(String::from_utf8(output).unwrap().trim().parse().ok(), best, "midnight");
}
