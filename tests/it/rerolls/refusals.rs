//! Rules and positions that have no meaning, and games that are too large.

use super::SMALL;
use crate::support::{Sandbox, assert_mentions};

#[test]
fn rules_without_a_meaning_are_refused_with_a_caret() {
    for (old, new, cause) in [
        ("[reroll]", "[turn]\n[reroll]", "[turn]"),
        ("[card]", "[game]\ngoal = 9\n[card]", "[game]"),
        ("pick = \"one\"", "", "pick"),
        ("times = 1", "times = -1", "times"),
        ("times = 1", "times = 51", "the limit is 50"),
        ("times = 1", "times = 1\nhold = 'stay'", "stays"),
        ("[\"ones\", \"twos\"]", "[\"ones\", \"two\"]", "twos"),
        ("[\"ones\", \"twos\"]", "[\"ones\", \"ones\"]", "twice"),
        ("points = 10", "points = 10, joker = true", "forced"),
        ("name = \"ones\"", "name = \"ones\"\njoker = 3", "bonus"),
        ("score = \"pair\"", "score = \"held(1)\"", "held"),
        ("score = \"pair\"", "effect = \"bust\"", "[turn]"),
    ] {
        let refusal = Sandbox::with_rules(SMALL.replace(old, new)).refusal("game house.toml");
        assert_mentions(&refusal, &[cause, "^"]);
    }
}

#[test]
fn an_impossible_position_is_refused_with_the_box_or_option_at_fault() {
    let sandbox = Sandbox::new();
    for (flags, causes) in [
        ("--card twos=3", &["\"twos\" cannot hold 3", "2, 4, 6, 8 and 10"][..]),
        ("--card full_house=24", &["\"full house\" cannot hold 24"]),
        ("--card chance=0", &["\"chance\" cannot hold 0"]),
        ("--card yahtzee=150", &["\"yahtzee\"", "--repeats"]),
        ("--card ones=1,ones=2", &["\"ones\" is given twice"]),
        ("--card onse=1", &["onse", "ones"]),
        ("--card ones", &["ones=3"]),
        ("--card yahtzee=0,ones=5 --repeats 1", &["--repeats"]),
        ("--card upper_bonus=35", &["follows from the boxes"]),
        ("--rerolls 3", &["--rerolls", "at most 2"]),
        ("--scores 0,0", &["--scores"]),
        ("--total 5", &["--total"]),
        ("6", &["5 dice, not 6"]),
    ] {
        assert_mentions(&sandbox.refusal(&format!("advise yahtzee 1 2 3 4 5 {flags}")), causes);
    }
    assert_mentions(&sandbox.refusal("advise threes 0 1 2 4 5 --rerolls 2 --held 0"), &["--held"]);
    assert_mentions(&sandbox.refusal("advise pig 2 --rerolls 1"), &["[reroll]"]);
    assert_mentions(&sandbox.refusal("advise threes 0 1 2 4 5 --card sum=0"), &["[card]"]);
    assert_mentions(&sandbox.refusal("advise yatzy 1 2 3 4 5 --repeats 1"), &["repeat pays"]);
    let full =
        Sandbox::with_rules(SMALL).refusal("advise house.toml 1 2 --card ones=1,twos=0,apair=5");
    assert_mentions(&full, &["the game is over with 6"]);
}

#[test]
fn a_card_too_large_is_refused_with_its_states_and_memory() {
    for (boxes, size, way_out) in
        [(28, "268,435,456 states", "--no-limit"), (100, "1.3e30 states", "the limit is 30")]
    {
        let combo =
            |place| format!("[[combo]]\nname = 'box {place}'\ndice = 'a'\nscore = {place}\n");
        let combos: String = (1..=boxes).map(combo).collect();
        let sandbox = Sandbox::with_rules(format!("dice = 2\npick = 'one'\n{combos}[card]"));
        for line in
            ["game house.toml", "advise house.toml 1 2", "simulate house.toml --player max-points"]
        {
            let refusal = sandbox.refusal(line);
            assert_mentions(&refusal, &[size, way_out]);
            assert!(boxes > 30 || refusal.contains(" MB"), "{refusal}");
        }
        let greedy = "simulate house.toml --player greedy --games 2";
        match boxes {
            28 => assert_eq!(sandbox.json(greedy)["players"][0]["score"], 406.0),
            _ => assert_mentions(&sandbox.refusal(greedy), &[way_out]),
        }
    }
}

#[test]
fn a_race_too_large_to_solve_is_left_to_simulate() {
    let (sandbox, race) = (Sandbox::new(), "yacht --set reroll.times=2 --set game.goal=20000");
    assert_mentions(&sandbox.refusal(&format!("game {race}")), &["too many", "simulate"]);
    let games = sandbox.json(&format!("simulate {race} --player max-points --games 3"));
    assert_eq!(games["players"][0]["wins"], 1.0);
}

#[test]
fn a_strategy_needs_the_rules_that_it_plays() {
    for (line, cause) in [
        ("simulate generala --player optimal", "max-points"),
        ("simulate generala --player bank-at:5", "[turn]"),
        ("simulate pig --player greedy", "[reroll]"),
        ("game threes", "`hotdice turn`"),
        ("game generala --versus fair", "the same dice"),
    ] {
        assert_mentions(&Sandbox::new().refusal(line), &[cause]);
    }
}
