//! What the command says and refuses, and how the new rules of a card show in its other questions.

use hotdice::{Computer, Context, Match, MatchOptions, Next, Strategy};

use super::assert_near;
use super::plain_card::Toy;
use crate::support::{Sandbox, assert_mentions, files_in, records, rules};

const LATE: &str =
    "--card ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18,straight=20,full-house=30";

#[test]
fn advice_says_where_it_differs_from_play_for_the_mean() {
    let (sandbox, upper) = (Sandbox::new(), "ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18");
    let lower =
        "three-of-a-kind=20,four-of-a-kind=20,small-straight=30,large-straight=40,chance=20";
    let line = format!("advise yahtzee 6 6 6 5 5 --rerolls 1 --card {upper},{lower}");
    // From 228, only five alike get to 270: with the next throw, or else in the last turn.
    let (aimed, five_alike) = (format!("{line} --final 270"), 347897.0 / 7558272.0);
    let advice = sandbox.json(&aimed);
    assert_eq!((&advice["measure"], &advice["final"]), (&"target_chance".into(), &270.into()));
    assert_eq!(advice["options"][0]["keep"], "6 6 6");
    assert_near(advice["value"].as_f64().unwrap(), (1.0 + 35.0 * five_alike) / 36.0, "");
    let other = &advice["options"][advice["for_the_mean"].as_u64().unwrap() as usize];
    assert_near(
        other["mean"].as_f64().unwrap(),
        sandbox.json(&line)["value"].as_f64().unwrap(),
        "",
    );
    assert_mentions(&sandbox.stdout(&aimed), &["would write 25 into \"full house\"", "4.60%"]);

    let agreed = sandbox.stdout(&format!("advise generala 6 6 6 6 1 {LATE} --final 200"));
    assert_mentions(&agreed, &["would do the same"]);
}

#[test]
fn a_decided_game_is_played_for_the_mean() {
    let sandbox = Sandbox::new();
    let ask = |aim: &str| sandbox.json(&format!("advise generala 2 2 5 5 5 {LATE} {aim}"));
    for (aim, value) in [("--final 5", 1.0), ("--final 900", 0.0)] {
        assert_eq!((&ask(aim)["value"], &ask(aim)["for_the_mean"]), (&value.into(), &0.into()));
        assert_eq!(ask(aim)["options"][0]["keep"], ask("")["options"][0]["keep"]);
    }
}

#[test]
fn a_large_card_gets_the_best_reply_and_says_so() {
    let (sandbox, line) =
        (Sandbox::new(), "advise generala --card ones=2 --their-card generala=50");
    let advice = sandbox.json(line);
    assert_eq!((&advice["measure"], &advice["exact"]), (&"win_chance".into(), &false.into()));
    assert_mentions(&sandbox.stdout(line), &["best reply", "their own mean"]);
    // The first of two empty cards can do no worse than to play for the mean too.
    let empty = sandbox.run_args(&["advise", "generala", "--their-card", "", "--format", "json"]);
    assert!((0.5..0.55).contains(&empty.success().json()["value"].as_f64().unwrap()));
}

#[test]
fn every_target_is_written_as_a_table_and_a_chart() {
    let sandbox = Sandbox::new();
    let card = sandbox.json("game generala --target 150 --out out");
    assert_near(card["target_chance"].as_f64().unwrap(), 0.5548173821, "");
    let rows = records(&sandbox.read("out/card-targets.csv"));
    let chances =
        Vec::from_iter(rows.iter().map(|row| row["target_chance"].parse::<f64>().unwrap()));
    assert!(chances[0] == 1.0 && chances.is_sorted_by(|a, b| a >= b));
    assert_eq!(rows.last().unwrap()["target"], "260");
    assert_mentions(&sandbox.read("out/card-targets.svg"), &["playing for that target"]);
    assert!(files_in(&sandbox.path("out")).contains_key("card-targets.png"));
}

#[test]
fn what_has_no_meaning_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (line, causes) in [
        (
            "advise generala --card ones=1,twos=2 --their-card ones=1",
            &["--their-card has 1 box", "2 boxes"][..],
        ),
        ("advise generala --their-card twos=3", &["opponent's box \"twos\" cannot hold 3"]),
        ("advise generala --their-card ones=1 --final 100", &["--final", "--their-card"]),
        ("advise generala --their-card ones=1 --their-repeats 1", &["--their-repeats"]),
        ("advise generala 1 2 3 4 5 --scores 0,0", &["--their-card"]),
        ("advise generala --box ones --card ones=2", &["\"ones\" is filled"]),
        ("advise generala --box strait", &["straight"]),
        ("advise generala --final 100 --fractions", &["--fractions", "one turn"]),
        ("advise forced-yatzy 1 2 3 4 5 --card twos=4", &["\"ones\" is open", "in order"]),
        ("advise pig 2 --final 100", &["--final", "[card]"]),
        ("advise pig 2 --box pips", &["--box", "[reroll]"]),
        ("advise pig 2 --scores 5", &["--scores", "opponent"]),
        ("advise pig 2 --scores 1,2,3,4,5,6,7,8,9", &["the limit is 8"]),
        ("advise pig 2 --scores 0,100,5", &["the game is over"]),
        ("advise pig 2 --scores 0,0,0 --seat 4", &["from 1 to 3"]),
        ("advise farkle 1 --scores 2,000,3,000", &["not 1,000"]),
        ("advise pig 2 --scores 0,0,0 --set game.piggyback=true", &["piggyback", "leader's"]),
        (
            "simulate pig --player optimal --players 3 --set game.piggyback=true",
            &["against-leader"],
        ),
        ("simulate generala --player optimal", &["two players or more"]),
        ("simulate generala --player against-leader --players 2", &["optimal"]),
        ("game pig --target 50", &["--target", "[card]"]),
        ("game generala --players 3", &["--players must be 1 or 2"]),
        ("game yahtzee --players 2", &["every lead", "--their-card"]),
        ("game maxi-yatzy --target 400", &["--no-limit"]),
        ("turn farkle --fractions", &["no last throw"]),
        ("turn generala --set reroll.times=spare", &["reroll.times", "spare"]),
    ] {
        assert_mentions(&sandbox.refusal(line), causes);
    }
    let trigger = |keys: &str| format!("{}[[trigger]]\nname = 't'\n{keys}", Toy::new(0).toml());
    for (text, cause) in [
        (trigger("on = 'bust'\ndo = 'throw'"), "only the moments `throw` and `bank`"),
        (trigger("on = 'throw'\ndo = 'win'"), "no trigger can `win`"),
        (
            trigger("on = 'bank'\nset = 'saved = 2'").replace("1 + saved", "1 - saved"),
            "not -1, when saved = 2",
        ),
    ] {
        assert_mentions(&Sandbox::with_rules(text).refusal("game house.toml"), &[cause, "^"]);
    }
}

#[test]
fn the_computer_plays_a_match_as_the_advice_says() {
    let context = Context::default();
    let (mut compared, pig) = (0, rules("pig", "game.goal=30 game.final_round=true"));
    let mut game = Match::new(&pig, &MatchOptions::default().seats(4).seed(3)).unwrap();
    let computer = Computer::new(&game, &Strategy::Optimal, &context).unwrap();
    while game.next() != Next::Nobody {
        if game.next() == Next::Dice {
            game.throw().unwrap();
            continue;
        }
        let (situation, mut scores) = (game.situation(), game.scores());
        scores.rotate_left(situation.mover);
        let options = hotdice::AdviseOptions::default().total(situation.total).scores(scores);
        let advice =
            hotdice::advise(&pig, &situation.roll.to_string(), &options, &context).unwrap();
        let action = computer.choose(&game).unwrap();
        let taken =
            advice.options.iter().find(|option| option.action == game.actions()[action].action);
        assert!(taken.unwrap().gives_up < 1e-9, "{situation:?}");
        game.apply(action).unwrap();
        compared += 1;
    }
    assert!(compared > 20);
}

#[test]
fn a_card_with_triggers_or_in_order_serves_every_question() {
    for seed in [1, 2, 4, 5, 7, 8] {
        let sandbox = Sandbox::with_rules(Toy::new(seed).toml());
        let mean = sandbox.json("game house.toml")["expected_points"].as_f64().unwrap();
        assert_near(
            sandbox.json("balance house.toml")["card_points"].as_f64().unwrap(),
            mean,
            "balance",
        );
        assert_near(
            sandbox.json("export house.toml --games 5 --out out")["value"].as_f64().unwrap(),
            mean,
            "export",
        );
        let greedy = sandbox.json("game house.toml --full")["habits"][0]["expected_points"]
            .as_f64()
            .unwrap();
        let grade = sandbox.json("grade house.toml --player greedy");
        assert!(greedy < mean && grade["exact"] == true, "seed {seed}");
        assert_near(grade["optimal"].as_f64().unwrap(), mean, "grade");
        assert_mentions(&sandbox.stdout("analyze house.toml --out page"), &["card"]);
    }
}
