//! Faces that a rule file lists: names, and numbers other than 1 to `sides`.

use hotdice::{Check, Roll, Rules};
use itertools::Itertools;

use crate::brute::with_numbered_faces;
use crate::support::{Sandbox, assert_mentions};

/// Listed out of order, with a 0 and a negative face.
const FUDGE: &str = r#"
dice = 3
faces = [2, -1, 0]
pick = "one"
[[combo]]
name = "sum"
dice = ["a", "a b", "a b c"]
distinct = false
where = "n == thrown"
score = "sum"
"#;

fn sum(roll: &Roll) -> i64 {
    roll.values().into_iter().flatten().sum()
}

#[test]
fn a_name_is_its_place_in_every_table_and_nothing_more() {
    let text = Sandbox::new().stdout("rules wreck-divers");
    let sandbox = Sandbox::with_rules(with_numbered_faces(&text));
    for table in ["rolls", "differences", "engines", "combinations"] {
        let named = sandbox.stdout(&format!("table wreck-divers {table} --format csv"));
        assert!(named.contains("coin"), "{named}");
        let numbered = sandbox.stdout(&format!("table house.toml {table} --format csv"));
        assert_eq!(with_numbered_faces(&named), numbered);
    }
}

#[test]
fn names_are_typed_in_any_case_and_spelling() {
    let rules = Rules::preset("wreck-divers").unwrap();
    for text in
        ["coin shark w", "Shark, COIN, wild", r#"["w", "shark", "coin"]"#, "shark-coin-W", "4 1 w"]
    {
        assert_eq!(rules.roll(text).unwrap().to_string(), "coin shark w", "{text}");
    }
    let refusal = rules.roll("coin fish").unwrap_err().to_string();
    assert_mentions(&refusal, &["`fish`", "coin, pearl, map, shark and weed"]);
}

#[test]
fn numbers_keep_their_values_and_sort_by_them() {
    let rules = Rules::from_toml(FUDGE).unwrap();
    let roll = rules.roll("2 -1 -1").unwrap();
    assert_eq!((roll.to_string(), rules.score(&roll).unwrap().points()), ("-1 -1 2".into(), 0));
    assert!(rules.roll("1").is_err() && rules.roll_of(&[0]).is_err());
    let sandbox = Sandbox::with_rules(format!("{FUDGE}[[die]]\nweights = [3, 1, 0]"));
    // Weights go by the order of the list.
    assert_eq!(sandbox.csv("table house.toml")[0]["mean"], "1.25");
    assert_eq!(sandbox.json("score house.toml -1 -1 0")["optimal"], -2);
    assert_eq!(sandbox.json("score house.toml -1,-1,2")["dice"], "-1 -1 2");
    sandbox.run_args(&["score", "house.toml", "-1 0", "--all"]).success();
    assert_mentions(&sandbox.refusal("score house.toml 2-1"), &["`2-1` is not a face"]);
    assert_eq!(sandbox.json("advise house.toml -1 0 2 --hand 1,2,3")["value"], 1.0);
}

#[test]
fn a_roll_of_other_rules_counts_by_what_it_shows() {
    let (fudge, pig) = (Rules::from_toml(FUDGE).unwrap(), Rules::preset("pig").unwrap());
    assert_eq!(pig.score(&fudge.roll("2").unwrap()).unwrap().points(), 2);
    assert!(pig.score(&fudge.roll("0").unwrap()).is_err());
    assert!(pig.score(&Rules::preset("wreck-divers").unwrap().roll("map").unwrap()).is_err());
    let compared = Sandbox::with_rules(FUDGE).json("compare house.toml pig");
    assert_eq!((&compared["compared"], &compared["differing"]), (&1.into(), &0.into()));
}

#[test]
fn a_closure_sees_the_faces_and_pips_keep_their_meaning() {
    let fudge = Rules::from_toml(FUDGE).unwrap();
    Check::new(&fudge).assert_with_faces(sum);
    assert!(!Check::new(&fudge).run_with_faces(|roll| sum(roll).abs()).unwrap().is_right());
    let refusal = Check::new(&fudge).run(|dice| dice[0]).unwrap_err().to_string();
    assert_mentions(&refusal, &["-1", "run_with_faces"]);
    let even = Rules::from_toml(&FUDGE.replace("2, -1, 0", "6, 'two', 4")).unwrap();
    Check::new(&even).assert(|pips| pips.iter().sum::<u8>());
}

#[cfg(unix)]
#[test]
fn a_command_gets_names() {
    let rules =
        "dice = 2\nfaces = ['coin', 'weed']\ncombo = [{ name = 'coin', dice = 'coin', score = 1 }]";
    let count = "n=0; for die in $dice; do [ $die = coin ] && n=$((n + 1)); done; echo $n";
    let sandbox = Sandbox::with_rules(rules);
    let (lines, once) =
        (format!("while read -r dice; do {count}; done"), format!("dice=$*; {count}"));
    sandbox.run_args(&["check", "house.toml", "--", "sh", "-c", &lines]).success();
    sandbox.run_args(&["check", "house.toml", "--", "sh", "-c", &once, "sh", "{}"]).success();
}

#[test]
fn tables_read_back_and_a_zero_is_no_wild() {
    let sandbox = Sandbox::with_rules(FUDGE);
    for (rules, format) in
        ["house.toml", "wreck-divers"].into_iter().cartesian_product(["csv", "json", "md"])
    {
        sandbox.write("rolls", sandbox.stdout(&format!("table {rules} rolls --format {format}")));
        let verdict = sandbox.json(&format!("check {rules} --results rolls"));
        assert_eq!((&verdict["differing"], &verdict["covered"]), (&0.into(), &verdict["rolls"]));
    }
    sandbox.write("cells.csv", "d1,d2,d3,points\n0,-1,2,1\n0,0,,0\n");
    assert_eq!(sandbox.json("check house.toml --results cells.csv")["covered"], 2);
    sandbox.write("from-zero.csv", "dice,score\n0 1 2,7\n");
    assert_mentions(
        &sandbox.refusal("check wreck-divers --results from-zero.csv"),
        &["`0` is not a face"],
    );
}

#[test]
fn an_inventory_names_its_faces_in_any_order() {
    let sandbox = Sandbox::with_rules(FUDGE);
    let best = |rules: &str, text: &str| {
        sandbox.write("dice", text);
        sandbox.stdout(&format!("loadout {rules} --inventory dice --by throw --out out --force"));
        sandbox.read("out/best-hand.toml")
    };
    let rich = "[[die]]\nname = \"Rich\"\nfaces = [\"coin\", \"pearl\", \"map\", \"shark\"]\nweights = [5, 3, 2, 1]\ncount = 6\n";
    for text in [
        rich,
        "die,shark,coin,pearl,weed,map,count\nRich,1,5,3,0,2,6\n",
        "Name;P(Coin);P(Pearl);P(Map);P(Shark);P(Weed);Qty\nRich;5;3;2;1;0;6\n",
        "die,w1,w2,w3,w4,w5,count\nRich,5,3,2,1,0,6\n",
        "die,weights,count\nRich,5 3 2 1 0,6\n",
    ] {
        assert_eq!(best("wreck-divers", text), rich, "{text}");
    }
    let odd = "[[die]]\nname = \"Odd\"\nfaces = [-1, 0, 2]\nweights = [1, 2, 4]\ncount = 3\n";
    for text in [odd, "die,-1,0,2,count\nOdd,1,2,4,3\n", "die,weights,count\nOdd,4 1 2,3\n"] {
        assert_eq!(best("house.toml", text), odd, "{text}");
    }
    sandbox.write("dice", "die,w1,w2,w3\nOdd,1,2,4\n");
    assert_mentions(&sandbox.refusal("loadout house.toml --inventory dice"), &["2, -1 and 0"]);
}

#[test]
fn the_page_draws_names_and_no_pips() {
    let sandbox = Sandbox::new();
    sandbox.stdout("analyze wreck-divers --out out");
    let page = sandbox.read("out/index.html");
    assert_mentions(&page, &["<i class=\"named\">shark</i>", "holding shark", "coin:\u{a0}33.33%"]);
    assert!(!page.contains("<i class=\"d") && !page.contains("class=\"pips\""));
    assert_mentions(&sandbox.read("out/turn-map.svg"), &["holding shark shark"]);
}

#[test]
fn a_face_may_have_the_name_of_a_column_or_of_a_gap() {
    let faces = "dice = 2\nfaces = ['null', 'joker', 'count', 0]";
    let sandbox = Sandbox::with_rules(format!(
        "{faces}\ncombo = [{{ name = 'c', dice = 'count', score = 9 }}]"
    ));
    sandbox.write("dice.csv", "die,null,joker,count,0\nA,5,1,3,0\n");
    // One such die, and a fair one.
    assert_eq!(sandbox.json("loadout house.toml --inventory dice.csv")[0]["value"], 3.0 + 2.25);
    sandbox.write("dice.csv", "die,null,joker,count,0,wild\nA,5,1,3,1,0\n");
    assert_mentions(&sandbox.refusal("loadout house.toml --inventory dice.csv"), &["`0` could be"]);
    sandbox.write("cases.csv", "d1,d2,score\nnull,count,0\n");
    let verdict = sandbox.run("check house.toml --results cases.csv --format json").json();
    assert_eq!(verdict["differences"][0]["dice"], "null count");
}
