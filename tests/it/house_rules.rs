//! House rules beyond the solvers' plain twins: known figures, what is merged, what is refused,
//! and what each command says that it leaves out.

use hotdice::{Analysis, Check, Engine, Game, Roll, Rules};
use itertools::Itertools;

use crate::play::toy::{Toy, chosen};
use crate::support::{Sandbox, assert_mentions, rules, turn};

fn with_lines(preset: &str, lines: &str) -> String {
    crate::support::file(preset).text().to_string() + lines
}

#[track_caller]
fn assert_first_wins(rules: &Rules, expected: &str) {
    assert_eq!(format!("{:.10}", Game::solve(rules).unwrap().first_player_wins()), expected);
}

/// These come from other programs.
#[test]
fn short_games_have_their_figures() {
    assert_first_wins(&rules("two-dice-pig", ""), "0.5195588939");
    assert_first_wins(&rules("wreck-divers", ""), "0.5485819435");
    assert_first_wins(&rules("greed-koans", ""), "0.5399030657");
    assert_first_wins(&rules("pig", "game.exact=true"), "0.5243529281");
    assert_first_wins(&rules("pig", "game.final_round=equal"), "0.4564204297");
    assert_first_wins(
        &rules("farkle-simple", "game.piggyback=true game.goal=2000"),
        "0.5754778850",
    );
    assert_eq!(
        format!("{:.6}", turn(&rules("greed-koans", "turn.keep=any")).expected_points),
        "293.600946"
    );
}

#[test]
#[ignore = "too slow for a debug build"]
fn long_games_have_their_figures() {
    assert_first_wins(&rules("farkle-simple", "game.exact=true"), "0.5363980774");
    assert_first_wins(&rules("farkle-simple", "game.piggyback=true"), "0.5341597702");
    assert_first_wins(&rules(&with_lines("farkle-simple", "start = [0, 200]"), ""), "0.5040021883");
}

#[test]
fn rolls_that_stand_alone_score_as_by_hand() {
    for toy in (0..60).map(Toy::with_house_rules) {
        let (rules, none) = (toy.rules(), [0; 4]);
        let faces =
            |roll: &Roll| roll.values().iter().map(|it| it.unwrap_or(0) as usize).collect_vec();
        let busts =
            |all: &[usize]| ["bust", "wipe"].iter().any(|it| toy.shows(it, all, all.len(), none));
        let keep = |all: &[usize], mask| {
            toy.keep(&chosen(all, mask), all.len(), none).filter(|_| !busts(all))
        };
        let best = |all: Vec<usize>| (0..8).filter_map(|mask| keep(&all, mask)).max().unwrap_or(0);
        Check::new(&rules).assert_with_faces(|roll| best(faces(roll)));
        Check::new(&rules).keeps().assert_with_faces(|roll| keep(&faces(roll), 7).unwrap_or(0));
        let analysis = Analysis::new(&rules).unwrap();
        for engine in Engine::ALL {
            let differences = analysis.compare(*engine).unwrap().differences().collect_vec();
            for roll in analysis.rolls() {
                assert_eq!(roll.optimal.points(), best(faces(&roll.dice)), "{}", toy.toml());
                assert_eq!(roll.optimal, rules.score(&roll.dice).unwrap(), "{}", toy.toml());
                let listed = differences.iter().find(|it| it.dice == roll.dice);
                let points = listed.map_or(&roll.optimal, |it| &it.taken).points();
                assert_eq!(
                    engine.score(&rules, &roll.dice).unwrap().points(),
                    points,
                    "{}",
                    toy.toml()
                );
            }
        }
    }
}

#[test]
fn positions_that_play_alike_are_one() {
    let rows = |rules: &str| {
        let strategy = turn(&crate::support::rules(rules, "")).strategy;
        let name = |it: &hotdice::BankFrom| format!("{} {}", it.left, it.held.iter().join(""));
        strategy.iter().map(|it| name(it).trim().to_string()).collect_vec()
    };
    // A set of each of four faces, with one to three dice left. Ones and fives never matter.
    assert_eq!(rows("ten-thousand").len(), 6 + 4 * 3);
    // Sharks matter only if a throw could bring the third beside a die that scores.
    let sharks =
        ["1", "2", "2 shark shark", "3", "3 shark", "3 shark shark", "4", "4 shark", "5", "6"];
    assert_eq!(rows("wreck-divers").into_iter().sorted().collect_vec(), sharks);
    // What is read but changes no keep costs nothing.
    let idle = "[[combo]]\nname = 'less'\ndice = '1'\nscore = '10 * held(1) + held(5) + 1'";
    assert_eq!(rows(&with_lines("farkle-simple", idle)), rows("farkle-simple"));
}

#[test]
fn games_that_may_never_end_are_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("pig --set game.exact=true --set game.goal=1", &["game.exact", "out of reach from 0"][..]),
        (
            "greed --set game.exact=true --set game.goal=1025",
            &["game.exact", "out of reach from 0"],
        ),
        (
            "pig --set game.exact=true --set turn.hot_dice=false",
            &["may never end", "a score of 99"],
        ),
        (
            "yacht --set game.goal=60 --set game.exact=true --set game.bank_if=total>50",
            &["game.bank_if", "from 0"],
        ),
        (
            "pig --set turn.hot_dice=false --set game.bank_if=score!=50",
            &["may never end", "a score of 50"],
        ),
        ("pig --set game.bank_if=10/(score-7)", &["division by zero", "score = 7"]),
        ("pig --set game.exact=true --set game.goal=10001", &["10,001", "10,000"]),
    ] {
        assert_mentions(&sandbox.refusal(&format!("game {line}")), cause);
        assert_mentions(&sandbox.refusal(&format!("simulate {line} --player bank-at:20")), cause);
    }
    let stalling = "pig --set game.goal=20 --set game.piggyback=true --set game.final_round=true";
    assert_mentions(
        &sandbox.refusal(&format!("game {stalling}")),
        &["may never end", "game.piggyback"],
    );
    sandbox.json(&format!("simulate {stalling} --player max-points --player bank-at:9 --games 9"));
    let endless =
        "dice = 2\ncombo = [{ name = 'any', dice = 'a', score = 1, effect = 'throw' }]\n[turn]";
    assert_mentions(
        &Sandbox::with_rules(endless).refusal("turn house.toml"),
        &["cannot end", "calls for another"],
    );
    sandbox.write("loaded.toml", "[[die]]\nweights = [1, 1, 1, 1, 1, 2]");
    let refusal = sandbox.refusal("game pig --set game.piggyback=true --versus loaded.toml");
    assert_mentions(&refusal, &["game.piggyback", "the same"]);
}

#[test]
fn no_strategy_banks_a_score_from_which_an_exact_goal_is_out_of_reach() {
    let sandbox = Sandbox::new();
    // From 99 no face scores 1, so a player alone who banked it would never finish.
    for player in ["max-points", "keep-most", "bank-at:2"] {
        sandbox.json(&format!("simulate pig --set game.exact=true --games 500 --player {player}"));
    }
    let actions = |line: &str| {
        let options = sandbox.csv(&format!("advise pig {line} --set game.exact=true"));
        options.iter().map(|it| it["action"].clone()).sorted().join(" ")
    };
    assert_eq!(
        ["3", "4", "5", "6"].map(|die| actions(&format!("{die} --scores 95,0"))),
        ["bank throw", "throw", "bank throw", "bust"]
    );
}

#[test]
fn a_command_says_what_it_leaves_out() {
    let sandbox =
        Sandbox::with_rules(with_lines("two-dice-pig", "exact = true\n[params]\nidle = 1"));
    sandbox.write("cases.csv", "dice,score\n2 3,5\n");
    sandbox.write("dice.csv", "die,w1,w2,w3,w4,w5,w6\nLoaded,1,1,1,1,1,2\n");
    for line in [
        "table house.toml",
        "score house.toml 2 3",
        "check house.toml --results cases.csv",
        "analyze house.toml --out out",
        "turn house.toml",
        "advise house.toml 2 3",
        "balance house.toml",
        "compare house.toml pig",
        "sweep house.toml --vary idle=1,2",
        "loadout house.toml --inventory dice.csv --by turn",
    ] {
        for format in ["table", "json"] {
            let run = sandbox.run(&format!("{line} --format {format}")).success();
            let said = (run.stdout + &run.stderr).split_whitespace().join(" ");
            assert_mentions(&said, &["counts as a plain bust", "game.exact plays no part"]);
        }
    }
    for line in
        ["game house.toml", "advise house.toml 2 3 --scores 0,0", "table pig", "turn greed-koans"]
    {
        let run = sandbox.run(line).success();
        assert!(!(run.stdout + &run.stderr).contains("no part"), "{line}");
    }
}

#[test]
fn advice_needs_the_dice_held_and_the_seat() {
    let sandbox = Sandbox::new();
    let keeps =
        |line: &str| sandbox.csv(line).iter().map(|it| it["keep"].clone()).unique().collect_vec();
    assert_eq!(keeps("advise ten-thousand 4 2 6 --total 400 --held 4 4 4"), ["4"]);
    assert_mentions(
        &sandbox.stdout("advise ten-thousand 4 2 6"),
        &["Nothing in 4 2 6 scores", "--held"],
    );
    assert_mentions(
        &sandbox.refusal("advise ten-thousand 4 2 6 --held 4444"),
        &["--held has 4 dice"],
    );
    assert_mentions(
        &sandbox.refusal("advise wreck-divers 1 1 1 1 --held shark shark"),
        &["no turn comes"],
    );
    let advice = sandbox.json("advise wreck-divers shark coin --held shark,shark");
    assert_eq!((&advice["bust"], &advice["effect"]), (&true.into(), &"bust".into()));

    let line = "advise pig 6 --scores 94,90 --set game.final_round=equal";
    assert_mentions(&sandbox.stdout(line), &["--seat 2"]);
    assert!(sandbox.json(line)["value"].as_f64().unwrap() < 0.9);
    assert_eq!(sandbox.json(&format!("{line} --seat 2"))["value"], 1.0);
}

#[test]
fn a_scorer_that_pays_for_a_bust_is_told_which() {
    let rules = rules("two-dice-pig", "");
    let verdict = Check::new(&rules)
        .run(|it| if it == [1, 1] || !it.contains(&1) { it[0] + it[1] } else { 0 });
    assert_mentions(
        &verdict.unwrap().to_string(),
        &["\"snake eyes\" makes the throw a bust: 1 roll"],
    );
}

/// Each of two hands is solved in the seat that it starts in.
#[test]
fn two_hands_change_seats_where_the_round_is_finished() {
    let sandbox = Sandbox::new();
    sandbox.write("loaded.toml", "[[die]]\nweights = [1, 1, 1, 1, 1, 2]");
    let game = |hands: &str| {
        sandbox.json(&format!("game pig --set game.goal=20 --set game.final_round=equal {hands}"))
    };
    let (one, other) =
        (game("--hand fair --versus loaded.toml"), game("--hand loaded.toml --versus fair"));
    assert_eq!(one["versus_wins_moving_first"], other["first_player_wins"]);
    assert_ne!(one["first_player_wins"], other["first_player_wins"]);
}

#[test]
fn only_the_seats_that_play_need_a_way_to_the_goal() {
    let sandbox = Sandbox::with_rules(with_lines("pig", "exact = true\nstart = [0, 0, 99]"));
    assert_mentions(
        &sandbox.stdout("game house.toml"),
        &["0.524352928", "later seats play no part"],
    );
    let three = "simulate house.toml --player keep-most --player keep-most --player keep-most";
    assert_mentions(&sandbox.refusal(three), &["out of reach from 99"]);
    assert_mentions(&sandbox.refusal("game pig --set game.start=5"), &["is a list"]);
}
