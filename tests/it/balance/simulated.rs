//! The figures of simulated games in `sweep` and `compare`.

use itertools::Itertools;

use crate::support::{Record, Sandbox, assert_mentions, decimal, records};

/// Holds a row to what `simulate` says.
fn assert_as_simulated(sandbox: &Sandbox, row: &Record, line: &str) {
    let games = sandbox.json(&format!("simulate {line}"));
    let ends = [("", "value"), ("_low", "low"), ("_high", "high")];
    for ((name, estimate), (ending, key)) in
        games["statistics"].as_object().unwrap().iter().cartesian_product(ends)
    {
        assert_eq!(
            decimal(&row[&format!("{name}{ending}")]),
            estimate[key].as_f64(),
            "{name}{ending}"
        );
    }
}

#[test]
fn a_sweep_varies_the_number_of_players() {
    let (sandbox, games) = (Sandbox::new(), "--player bank-at:15 --games 300 --seed 4");
    let rows =
        sandbox.csv(&format!("sweep pig --vary game.goal=30,50 --vary players=1..3 {games}"));
    assert_eq!(rows.len(), 6);
    for row in &rows {
        let line = format!(
            "pig --set game.goal={} --players {} {games}",
            row["game.goal"], row["players"]
        );
        assert_as_simulated(&sandbox, row, &line);
        assert_eq!(row["seat_3_wins"].is_empty(), row["players"] != "3");
    }
    let nearest = sandbox
        .csv("sweep pig --vary game.goal=20..100:20 --players 4 --games 300 --target rounds_p90=1");
    assert_eq!(nearest[0]["game.goal"], "20");
}

#[test]
fn a_target_says_how_many_variants_lack_its_figure() {
    let line = "sweep pig --vary players=2..4 --games 100 --target seat_4_wins=0.25";
    let run = Sandbox::new().run(line).success();
    assert_mentions(&run.stderr, &["leave out 2 of 3 variants, with no `seat_4_wins`"]);
}

#[test]
fn such_a_sweep_resumes_only_with_the_same_games() {
    let (sandbox, sweep) = (Sandbox::new(), "sweep pig --vary players=2..5 --games 200 --out grid");
    let text = sandbox.stdout(sweep);
    assert!(text.contains("comebacks") && !text.contains("comebacks_low"), "{text}");
    let whole = sandbox.read("grid/sweep.csv");
    assert_eq!(records(&whole).len(), 4);
    assert_mentions(&sandbox.read("grid/index.html"), &["Median rounds in a game"]);
    sandbox.write("grid/sweep.partial.csv", &whole[..whole.len() * 2 / 3]);
    assert_mentions(&sandbox.refusal(&format!("{sweep} --resume --seed 2")), &["another sweep"]);
    assert_eq!(sandbox.stdout(&format!("{sweep} --resume")), text);
    assert_eq!(sandbox.read("grid/sweep.csv"), whole);
    sandbox.stdout("sweep pig --vary game.goal=5,6 --out grid --force");
    assert!(!sandbox.path("grid/sweep-comebacks.svg").exists());
}

#[test]
fn a_param_named_players_is_still_a_param() {
    let sandbox = Sandbox::with_rules(
        "dice = 1\n[params]\nplayers = 1\n[[combo]]\nname = 'a'\ndice = 'a'\nscore = 'players'",
    );
    let rows = sandbox.csv("sweep house.toml --vary players=20");
    assert_eq!((rows[0]["mean"].as_str(), rows[0].get("comebacks")), ("20", None));
}

#[test]
fn a_sweep_refuses_players_that_cannot_be() {
    for (line, cause) in [
        ("--vary players=2..1000000000", "`players` must be from 1 to 8, not `9`"),
        ("--vary dice=1,2 --games 5", "a number of --players"),
        ("--vary players=2,3 --players 3", "give no --players"),
        ("--vary dice=1,2 --target comebacks=0.3", "needs games with enough --players"),
        ("--vary dice=1,2 --players 1 --player optimal", "two players or more"),
    ] {
        assert_mentions(&Sandbox::new().refusal(&format!("sweep pig {line}")), &[cause]);
    }
}

#[test]
fn a_comparison_has_the_figures_of_each_game_that_can_be_played() {
    let (sandbox, games) = (Sandbox::new(), "--players 3 --games 300");
    let rows = sandbox.csv(&format!("compare pig generala threes {games}"));
    assert_as_simulated(&sandbox, &rows[0], &format!("pig {games}"));
    assert_as_simulated(&sandbox, &rows[1], &format!("generala {games}"));
    assert_eq!(rows[2]["comebacks"], "");
    assert_mentions(
        &sandbox.stdout(&format!("compare pig threes {games}")),
        &["seat_3_wins", "no `[game]`"],
    );
}
