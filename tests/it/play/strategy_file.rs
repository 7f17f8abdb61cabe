//! The strategy file: its decisions are those of `advise`, and the manual's readers make them all.

use hotdice::{AdviseOptions, Context, Rules, Turn};
use itertools::Itertools;
use serde::Deserialize;

use super::toy::Toy;
use crate::rerolls;
use crate::support::{Sandbox, file, rules};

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
#[ignore = "needs Node.js"]
fn the_manuals_readers_make_every_decision() {
    let sandbox = Sandbox::new();
    let blocks = include_str!("../../../docs/strategy-file.md").split("```js\n").skip(1);
    let readers =
        blocks.map(|it| it.split("```").next().unwrap()).filter(|it| it.contains("export"));
    sandbox.write("reader.mjs", readers.collect::<String>());
    sandbox.write("run.mjs", include_str!("../data/run-decisions.js"));
    let presets = Rules::presets().map(|name| file(name).text().to_string());
    let unlike = "[[die]]\nfaces = ['wild', 2, 3, 4, 5, 6]\n[[die]]\nweights = [9, 1, 1, 0, 1, 1]\ncount = 2";
    let texts = presets.filter(|text| text.contains("\n[turn]") || text.contains("\n[reroll]"));
    let texts =
        texts.chain([file("kcd").text().to_string() + unlike]).chain(toys(60)).collect_vec();
    let folders = (0..texts.len()).map(|place| format!("out-{place}")).collect_vec();
    let count: usize =
        folders.iter().zip(&texts).map(|(it, text)| write(&sandbox, it, text).len()).sum();
    let mut node = assert_cmd::Command::new("node");
    node.current_dir(sandbox.path("")).arg("run.mjs").args(&folders);
    node.assert().success().stdout(format!("{count}\n"));
}
