//! `review`: its figures are those of the other questions, and its sentences hold for unlike games.

use hotdice::{
    BalanceOptions, Context, ErrorKind, Gauge, ReviewFigure, ReviewOptions, ReviewResult, RuleFile,
    Rules, SimulateOptions, Strategy, Topic, TurnOptions,
};
use itertools::Itertools;

use crate::support::{
    Sandbox, ask, assert_mentions, changes, file, files_in, full_game, on_threads, records, rules,
    turn,
};

const GAMES: u64 = 2_000;
const TOPICS: [Topic; 7] = [
    Topic::Length,
    Topic::Seats,
    Topic::Skill,
    Topic::Decisions,
    Topic::Comebacks,
    Topic::Rules,
    Topic::Play,
];

fn review_of(files: &[RuleFile], games: u64) -> ReviewResult {
    hotdice::review(files, &ReviewOptions::default().games(games), &Context::default()).unwrap()
}

/// Of one version, which has the settings from the start.
fn review(name: &str, settings: &str, games: u64) -> ReviewResult {
    review_of(&[file(name).changed(&changes(settings)).unwrap()], games)
}

/// `of` is empty for a figure that is about nothing in particular.
fn figure<'a>(
    review: &'a ReviewResult,
    gauge: Gauge,
    players: Option<usize>,
    of: &str,
) -> &'a ReviewFigure {
    let is_it = |figure: &&ReviewFigure| {
        (figure.figure, figure.players, figure.of.as_deref().unwrap_or("")) == (gauge, players, of)
    };
    review.figures.iter().rfind(is_it).unwrap_or_else(|| panic!("no {gauge:?} of {of:?}"))
}

fn words(review: &ReviewResult, topic: Topic) -> String {
    let section = review.sections.iter().find(|section| section.topic == topic).unwrap();
    section.findings.iter().join(" ")
}

/// Twice its margin is about four standard errors.
fn assert_near(figure: &ReviewFigure, exact: f64) {
    let margin = (figure.high.unwrap() - figure.low.unwrap()) / 2.0;
    assert!((figure.value - exact).abs() <= 2.0 * margin, "{figure:?} is far from {exact}");
}

#[test]
fn its_simulated_figures_are_those_of_simulate_with_the_settings_that_it_states() {
    for (name, settings) in [("pig", ""), ("generala", ""), ("great-rolled-ones", "game.goal=20")] {
        let review = review(name, settings, 300);
        assert_mentions(review.sections[0].method.as_ref().unwrap(), &["300 games", "seed 1"]);
        for seats in [2, 5] {
            let options = SimulateOptions::default().seats(seats).games(300);
            let games = ask(hotdice::simulate, &rules(name, settings), options).statistics;
            let gauges = [
                (Gauge::Throws, "throws_mean"),
                (Gauge::Rounds, "rounds_mean"),
                (Gauge::Comebacks, "comebacks"),
                (Gauge::LeadChanges, "lead_changes_mean"),
            ];
            for (gauge, statistic) in gauges {
                let (ours, theirs) = (
                    figure(&review, gauge, Some(seats), ""),
                    games.get(statistic.parse().unwrap()),
                );
                let theirs = theirs.map(|theirs| (theirs.value, theirs.high, Some(300)));
                assert_eq!(Some((ours.value, ours.high, ours.sample)), theirs, "{name} {gauge:?}");
            }
        }
    }
}

#[test]
fn its_exact_figures_are_those_of_game_turn_and_balance() {
    let (settings, name) = ("game.goal=2000 dice=4", "farkle");
    let (review, rules) = (review(name, settings, 100), rules(name, settings));
    let (game, balance) =
        (full_game(&rules), ask(hotdice::balance, &rules, BalanceOptions::default()));
    let points = turn(&rules).expected_points;
    let worth = balance.combinations.iter().find(|worth| worth.combination == "single five");
    let known = [
        (Gauge::FirstSeatToWin, Some(2), "", game.first_player_wins),
        (Gauge::HeadStart, Some(2), "seat 2", game.head_start as f64),
        (Gauge::BestPlayWins, None, "points", game.optimal_beats_max_points.unwrap()),
        (Gauge::Points, None, "", points),
        (
            Gauge::PointsWithout,
            None,
            "\"single five\"",
            worth.unwrap().turn_change.unwrap() / points,
        ),
    ];
    for (gauge, players, of, value) in known {
        let found = figure(&review, gauge, players, of);
        assert!((found.value - value).abs() < 1e-9 && found.sample.is_none(), "{found:?} {value}");
    }
    // Four dice make no straight.
    assert_mentions(&words(&review, Topic::Rules), &["\"straight\"", "scores just the same"]);
}

/// In Pig the best turn banks from 20, so a throw from a total is worth this.
fn throwing_pig(total: usize) -> f64 {
    let best = |total: usize| if total >= 20 { total as f64 } else { throwing_pig(total) };
    (2..=6).map(|pips| best(total + pips)).sum::<f64>() / 6.0
}

#[test]
fn the_real_decisions_of_pig_are_those_of_a_plain_count() {
    // The chance that a turn comes to each total. At 20 the player may do either.
    let mut reached = [0.0; 27];
    reached[0] = 1.0;
    for (total, pips) in (0..20).cartesian_product(2..=6) {
        reached[total + pips] += reached[total] / 6.0;
    }
    let squares: f64 = (20..27).map(|total| reached[total] * (total * total) as f64).sum();
    let near = 0.1 * (squares - throwing_pig(0).powi(2)).sqrt();
    let is_real =
        |total: &usize| (1e-9..=near).contains(&(throwing_pig(*total) - *total as f64).abs());
    let real: f64 = (2..27).filter(is_real).map(|total| reached[total]).sum();

    let review = review("pig", "game.goal=30", 4_000);
    assert_near(figure(&review, Gauge::RealDecisions, None, ""), real);
    assert_near(
        figure(&review, Gauge::Moves, None, "idle"),
        reached[20] / reached[1..].iter().sum::<f64>(),
    );
    assert_mentions(&words(&review, Topic::Decisions), &[&format!("at most {near:.2} points")]);
}

#[test]
fn a_player_who_chooses_by_lot_scores_what_that_comes_to() {
    // Each throw of Pig succeeds 5 times in 6 for 4 points, and is then banked half the time.
    let (pig, exact) = (rules("pig", "game.goal=1000"), 240.0 / 49.0);
    let turn = ask(hotdice::turn, &pig, TurnOptions::default().players([Strategy::Random]));
    assert!((turn.players[0].expected_points - exact).abs() < 1e-9);

    // On the graph, and on real dice beside a player of a stated strength.
    for (other, goal, games) in [("random", 1000, 200), ("wins:50%", 100, 300)] {
        let players = [Strategy::Random, other.parse().unwrap()];
        let options = SimulateOptions::default().players(players).games(games);
        let games = ask(hotdice::simulate, &pig.with("game.goal", goal).unwrap(), options);
        let player = &games.players[0];
        let gap = (player.turn_points.unwrap() - exact).abs();
        assert!(gap < 2.0 * player.turn_points_margin.unwrap(), "{other}: {player:?}");
    }
    let twice = SimulateOptions::default().players(["random:mistakes=0.1".parse().unwrap()]);
    assert!(hotdice::simulate(&pig, &twice, &Context::default()).is_err());
}

#[test]
fn with_no_goal_a_game_is_one_turn_each() {
    // One die, which may be thrown again. The best player holds a 4 or more, and so has 1, 2 and 3
    // once in 12 each. One who chooses by lot has each face alike.
    let text =
        "dice = 1\n[[combo]]\nname = \"pips\"\ndice = \"a\"\nscore = \"a\"\n[reroll]\ntimes = 1";
    let chance = |face: i32| if face > 3 { 0.25 } else { 1.0 / 12.0 };
    let wins: f64 = (1..=6).map(|face| chance(face) * (f64::from(face) - 0.5) / 6.0).sum();
    let review = review_of(&[RuleFile::from_toml(text).unwrap()], GAMES);
    assert_near(figure(&review, Gauge::BestPlayWins, None, "chance"), wins);
    assert_near(figure(&review, Gauge::Throws, Some(2), ""), 3.0);
    assert_mentions(&words(&review, Topic::Length), &["one turn each"]);
    assert_mentions(&words(&review, Topic::Comebacks), &["only one round"]);
}

#[test]
fn the_first_seat_gets_the_head_start_where_the_second_has_the_edge() {
    let settings = "game.goal=30 game.final_round=equal";
    let review = review("pig", settings, 100);
    let start = figure(&review, Gauge::HeadStart, Some(2), "seat 1").value;
    let with_start = |start: f64| {
        let text = file("pig").text().to_string() + &format!("start = [{start}, 0]\n");
        let rules = RuleFile::from_toml(&text).unwrap().rules(&changes(settings)).unwrap();
        (hotdice::Game::solve(&rules).unwrap().first_player_wins() - 0.5).abs()
    };
    assert!(
        start > 0.0 && with_start(start) < with_start(start - 1.0).min(with_start(start + 1.0))
    );
    assert_mentions(&words(&review, Topic::Seats), &[&format!("start = [{start}, 0]")]);
}

#[test]
fn a_race_that_is_slow_to_solve_is_simulated_and_says_so() {
    let review = review("zilch", "", 100);
    assert_mentions(&words(&review, Topic::Seats), &["play for points", "too large", "`full`"]);
    assert!(review.figures.iter().all(|figure| figure.figure != Gauge::FirstSeatToWin));
    assert_mentions(review.sections[2].method.as_ref().unwrap(), &["best player is `max-points`"]);
}

#[test]
fn a_power_that_has_to_last_is_weighed_in_the_race() {
    let review = review("kcd-badges", "dice=3 warlord=1 game.goal=600", 300);
    assert!(figure(&review, Gauge::ThrowsWithout, Some(2), "\"warlord\"").value > 0.0);
    assert_mentions(&words(&review, Topic::Play), &["spends its counters freely"]);
}

#[test]
fn two_versions_differ_only_where_the_change_shows() {
    let options = ReviewOptions::default().games(GAMES).changes(changes("game.goal=30"));
    let review = hotdice::review(&[file("pig")], &options, &Context::default()).unwrap();
    let changes = &review.sections.last().unwrap().findings;
    assert_mentions(
        &changes[0].to_string(),
        &["throws in a game for two: down from 7", "up from 53.06%"],
    );
    assert_mentions(&changes[1].to_string(), &["no clear difference", "the best player's points"]);
    assert_eq!(
        review.figures.iter().map(|figure| &figure.rules).dedup().collect_vec(),
        ["Before", "After"]
    );
    assert_eq!(
        review.presets.iter().map(|figure| &figure.rules).dedup().collect_vec(),
        ["Farkle", "Yahtzee"]
    );

    let with_a_comment =
        RuleFile::from_toml(&format!("{}# the same\n", file("pig").text())).unwrap();
    let same = review_of(&[file("pig"), with_a_comment], 100);
    assert_mentions(&words(&same, Topic::Changes), &["none of the main figures differs"]);
}

#[test]
fn a_house_rule_is_set_beside_the_preset_of_its_name() {
    let review = review("pig", "game.goal=30", 100);
    assert_mentions(&words(&review, Topic::Seats), &["In Pig as built in it is 53.06%"]);
}

#[test]
fn it_grows_a_section_at_a_time_and_is_the_same_on_any_threads() {
    let on = |threads| {
        on_threads(threads, || {
            let (options, mut seen) = (ReviewOptions::default().games(200), Vec::new());
            let see = |so_far: &ReviewResult| seen.push(so_far.sections.last().unwrap().topic);
            let files = [file("wreck-divers")];
            let review = hotdice::review_step_by_step(&files, &options, see, &Context::default());
            assert_eq!(seen, TOPICS);
            serde_json::to_string(&review.unwrap()).unwrap()
        })
    };
    assert_eq!(on(1), on(3));
}

fn assert_reads_well(review: &ReviewResult) {
    assert_eq!(review.sections.iter().map(|section| section.topic).collect_vec(), TOPICS);
    let text = TOPICS.map(|topic| words(review, topic)).join(" ");
    for fault in
        ["could not be", "NaN", "inf", " .", "..", " 1 points", " 1 rounds", "-0 ", "±0.0)"]
    {
        assert!(!text.contains(fault), "{fault:?} in {text}");
    }
    assert!(review.figures.iter().all(|figure| figure.value.is_finite()));
}

#[test]
fn games_of_no_choice_one_round_or_one_box_read_well() {
    let one_box =
        "dice = 1\npick = \"one\"\n[[combo]]\nname = \"six\"\ndice = \"6\"\nscore = 1\n[card]";
    assert_reads_well(&review_of(&[RuleFile::from_toml(one_box).unwrap()], 50));
    let cases = [("yacht", ""), ("cul-de-chouette", ""), ("pig", "game.goal=1"), ("threes", "")];
    cases.iter().for_each(|(name, settings)| assert_reads_well(&review(name, settings, 50)));
}

#[test]
#[ignore = "reviews every preset"]
fn every_preset_reads_well() {
    let presets = Rules::presets().filter(|name| *name != "maxi-yatzy");
    presets.for_each(|name| assert_reads_well(&review(name, "", 100)));
}

#[test]
fn what_is_no_review_is_refused() {
    let refusal = |files: &[RuleFile], options| {
        hotdice::review(files, &options, &Context::default()).unwrap_err()
    };
    let (pig, options) = (file("pig"), ReviewOptions::default);
    let three = refusal(&[pig.clone(), file("kcd"), file("zilch")], options());
    assert_mentions(&three.to_string(), &["two versions", "compare"]);
    assert_mentions(&refusal(&[], options()).to_string(), &["one rule set"]);
    assert_mentions(
        &refusal(std::slice::from_ref(&pig), options().games(1)).to_string(),
        &["at least 10"],
    );
    assert_eq!(refusal(&[pig], options().games(u64::MAX)).kind(), ErrorKind::Limit);
}

#[test]
fn the_command_prints_its_sections_and_saves_a_chart_for_each() {
    let sandbox = Sandbox::new();
    let line = "review farkle-simple --dice 3 --games 200";
    let text = sandbox.stdout(&format!("{line} --out review"));
    assert_mentions(
        &text,
        &["How long is a game?\n===", "\n\nWhich rules matter?\n", "In Pig it is"],
    );
    assert!(sandbox.stdout(&format!("{line} --format md")).starts_with("## How long"));
    let files = files_in(&sandbox.path("review"));
    assert_eq!(files.keys().filter(|name| name.ends_with(".svg")).count(), TOPICS.len());
    assert_eq!(sandbox.read("review/index.html").matches("<figure>").count(), TOPICS.len());
    let rows = records(&sandbox.read("review/review.csv"));
    assert_eq!(rows, sandbox.csv(line));
    assert_eq!(rows.len(), sandbox.json(line)["figures"].as_array().unwrap().len());
}
