//! What the commands print and write.

use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions, files_in, records};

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
        "cheat-sheet.html strategy-decisions.json strategy.json turn-distribution.csv \
         turn-distribution.png turn-distribution.svg turn-habits.csv turn-map.csv turn-map.png \
         turn-map.svg turn-strategy.csv turn-targets.csv turn-targets.png turn-targets.svg"
    );
    assert_eq!(
        written("game pig --set game.goal=10", "game"),
        "game.csv win-chance.csv win-chance.png win-chance.svg"
    );
    assert_eq!(
        written("simulate pig --player max-points --games 9", "played"),
        "index.html simulation-distribution.csv simulation-length.png simulation-length.svg \
         simulation-statistics.csv simulation.csv"
    );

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
    assert_mentions(
        &sandbox.stdout("analyze sure.toml --out pig --force"),
        &["not solved", "infinite"],
    );
    assert!(!sandbox.path("pig/turn-map.svg").exists());

    assert!(sandbox.json("analyze cul-de-chouette --out race")["turn"].is_null());
}

#[test]
fn play_for_points_says_when_a_total_reaches_the_goal() {
    let sandbox = Sandbox::new();
    let advice = sandbox.stdout("advise kcd 111555 --total 3000").replace('\n', " ");
    assert!(advice.starts_with("This turn can total 4,500, which reaches the goal of 4,000"));
    assert_mentions(&advice, &["--scores"]);
    for (flags, reaches) in [("2500", true), ("2450", false), ("3000 --scores 0,0", false)] {
        let advice = sandbox.json(&format!("advise kcd 111555 --total {flags}"));
        assert_eq!(advice["reaches_goal"], reaches, "{flags}");
    }
    assert_mentions(&sandbox.stdout("turn kcd"), &["ignores the goal of 4,000", "--scores"]);
    assert!(!sandbox.stdout("turn pig").contains("goal"));
}

const LOADED: &str = "[[die]]\nname = 'Loaded'\nweights = [10, 1, 1, 1, 1, 1]\ncount = 2\n";

#[test]
fn the_cut_is_no_threshold() {
    let sandbox = Sandbox::new();
    sandbox.write("hand.toml", LOADED.replace("10,", "1000,").replace("2\n", "1\n"));
    let turn = sandbox.stdout("turn kcd --hand hand.toml");
    assert!(!turn.lines().any(|it| it.starts_with("  ") && it.contains("or more")), "{turn}");
    assert_mentions(&turn, &["at no total that was solved"]);
}

#[test]
fn a_hand_from_a_file_plays_as_dice_in_the_rules_do_and_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("hand.toml", LOADED);
    sandbox.write("house.toml", sandbox.stdout("rules kcd") + LOADED);
    for line in ["turn", "simulate --player max-points --games 100"] {
        let given = sandbox.stdout(&format!("{line} kcd --hand hand.toml"));
        assert_eq!(given, sandbox.stdout(&format!("{line} house.toml")));
    }
    let turn = sandbox.stdout("turn house.toml --out out");
    for text in [turn, sandbox.read("out/turn-map.svg")] {
        assert_mentions(&text, &["2 × Loaded, fair die"]);
    }
    let advice = sandbox.stdout("advise house.toml 1 2 3 4 --hand 3,1,2,4");
    assert_mentions(&advice, &["throw 3 dice: 2 × Loaded, fair die."]);
    let refusal = sandbox.refusal("advise kcd 1 5 --hand hand.toml");
    assert_mentions(&refusal, &["such as 1,4,6", "[[die]] entries to the rule file"]);
}

#[test]
fn charts_print_thresholds_and_the_even_chance() {
    let sandbox = Sandbox::new();
    sandbox.stdout("turn pig --out out");
    assert_mentions(&sandbox.read("out/turn-map.svg"), &[">\nbank from 20\n<", "<desc>"]);
    sandbox.stdout("game pig --set game.goal=30 --out out --force");
    assert_mentions(&sandbox.read("out/win-chance.svg"), &["stroke=\"#FFFFFF\"", ">\n50%\n<"]);
}
