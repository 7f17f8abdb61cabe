//! What the commands print and write.

use itertools::Itertools;

use super::number;
use crate::support::{Sandbox, assert_mentions, files_in, records};

#[test]
fn zilch_cannot_bust_on_six_dice_yet_is_finite() {
    let turn = Sandbox::new().json("turn zilch");
    let six = turn["strategy"].as_array().unwrap().iter().find(|it| it["left"] == 6).unwrap();
    assert_eq!((number(&six["bust"]), six["bank_from"].is_null()), (0.0, true));
    assert!(number(&turn["error"]) < 1e-6, "{}", turn["error"]);
}

#[test]
fn the_portable_path_and_any_threads_give_the_same_bytes() {
    for line in [
        "turn zilch",
        "game farkle --set game.goal=1000 --full",
        "game farkle-facebook --set game.goal=600 --set game.floor=-200 --full",
        "advise pig 4 --scores 20,60 --total 11",
    ] {
        let (sandbox, line) = (Sandbox::new(), format!("{line} --format json"));
        let mut command = sandbox.command();
        command.env("HOTDICE_PORTABLE", "1").args(line.split(' ')).args(["--threads", "1"]);
        let portable = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert_eq!(portable, sandbox.stdout(&format!("{line} --threads 3")), "{line}");
    }
}

#[test]
fn out_holds_tables_and_charts() {
    let sandbox = Sandbox::new();
    let written = |line: &str, out: &str| {
        sandbox.stdout(&format!("{line} --out {out}"));
        files_in(&sandbox.path(out)).into_keys().filter(|it| !it.starts_with('.')).join(" ")
    };
    assert_eq!(
        written("turn pig", "turn"),
        "turn-distribution.csv turn-distribution.png turn-distribution.svg turn-habits.csv \
         turn-map.csv turn-map.png turn-map.svg turn-strategy.csv"
    );
    assert_eq!(
        written("game pig --set game.goal=10", "game"),
        "game.csv win-chance.csv win-chance.png win-chance.svg"
    );
    assert_eq!(written("simulate pig --player max-points --games 9", "played"), "simulation.csv");

    let table = |name| records(&sandbox.read(name));
    let decimal = |cell: &String| cell.parse::<f64>().unwrap();
    let totals = table("turn/turn-distribution.csv");
    let mean: f64 =
        totals.iter().map(|it| decimal(&it["total"]) * decimal(&it["probability"])).sum();
    assert_eq!(format!("{mean:.6}"), "8.141795");
    assert_eq!(table("turn/turn-strategy.csv")[0]["bank_from"], "20");
    let map = table("turn/turn-map.csv");
    assert_eq!([&map[0]["action"], &map[0]["to"], &map[1]["action"]], ["throw", "19", "bank"]);
    let chances = table("game/win-chance.csv");
    assert_eq!(chances.len(), 100);
    assert_eq!(chances[0]["wins"], table("game/game.csv")[0]["first_player_wins"]);
}

#[test]
fn analyze_includes_the_turn_where_there_is_one() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("analyze pig --out pig")["turn"], sandbox.json("turn pig"));
    assert!(sandbox.path("pig/turn-map.svg").exists());

    // A turn that cannot be solved is a finding, and its old files go.
    sandbox.write("sure.toml", "dice = 1\n[[combo]]\nname = 'any'\ndice = 'a'\nscore = 1\n[turn]");
    assert_mentions(&sandbox.stdout("analyze sure.toml --out pig"), &["not solved", "infinite"]);
    assert!(!sandbox.path("pig/turn-map.svg").exists());

    assert!(sandbox.json("analyze cul-de-chouette --out race")["turn"].is_null());
}
