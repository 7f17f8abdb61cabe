//! Rankings of hands, against solving every hand by itself.

use hotdice::{
    Analysis, Context, GameOptions, Inventory, LoadoutOptions, LoadoutResult, RankBy, Rules, Turn,
    TurnOptions,
};
use itertools::Itertools;

use super::{SMALL, assert_close, assert_figures, figures};
use crate::play::targets::mean_up_to_the_goal;
use crate::play::toy::{Random, Toy};
use crate::support::{Sandbox, ask, assert_mentions, race, rules};

const FAIR: &str = "weights = [1, 1, 1, 1, 1, 1]";
const ONES: &str = "weights = [4, 1, 1, 1, 1, 1]";
const MIDDLE: &str = "weights = [1, 2, 5, 3, 1, 0]";
const FIVES: &str = "weights = [1, 1, 1, 2, 6, 1]";
const JOKER: &str = "faces = [1, 2, 'wild', 4, 5, 6]";
const INVENTORY: &str = "\
die,weights,count,wild
Ones,4 1 1 1 1 1,1,
Twin,8 2 2 2 2 2,1,
Middle,1 2 5 3 1 0,2,
Fives,1 1 1 2 6 1,1,
Joker,1 1 1 1 1 1,2,3
";
const OWNED: [&str; 7] = [ONES, ONES, MIDDLE, MIDDLE, FIVES, JOKER, JOKER];

fn mean(rules: &Rules) -> f64 {
    Analysis::new(rules).unwrap().summary().last().unwrap().mean.to_f64()
}

fn turn(rules: &Rules) -> f64 {
    Turn::solve(rules).unwrap().expected_points()
}

/// The value of each distinct hand, best first.
fn brute<'a>(
    rules: &str,
    hands: impl Iterator<Item = Vec<&'a str>>,
    value: fn(&Rules) -> f64,
) -> Vec<f64> {
    let solve = |hand: Vec<&str>| {
        let dice = hand.iter().map(|die| format!("[[die]]\n{die}\n")).join("");
        value(&Rules::from_toml(&format!("{rules}{dice}")).unwrap())
    };
    hands.unique().map(solve).sorted_by(|a, b| b.total_cmp(a)).collect()
}

fn ranking(text: &str, inventory: &str, options: LoadoutOptions) -> LoadoutResult {
    let (sandbox, rules, context) = (Sandbox::new(), rules(text, ""), Context::default());
    sandbox.write("dice.csv", inventory);
    let inventory =
        Inventory::read(sandbox.path("dice.csv"), &rules, &Default::default(), &context);
    hotdice::loadout(&rules, &inventory.unwrap(), &options, &context).unwrap()
}

fn top(hands: usize) -> LoadoutOptions {
    LoadoutOptions::default().top(hands).by(RankBy::Turn)
}

#[track_caller]
fn assert_ranking(ranking: &LoadoutResult, values: &[f64]) {
    for (hand, value) in ranking.hands.iter().zip_eq(values) {
        assert_close(hand.value, *value);
        assert!(hand.exhaustive);
    }
}

#[test]
fn rankings_equal_a_brute_force() {
    for (by, value) in [(RankBy::Throw, mean as fn(&Rules) -> f64), (RankBy::Turn, turn)] {
        for (fair, extra) in [(false, 0), (true, 3)] {
            let dice = OWNED.into_iter().chain([FAIR].repeat(extra));
            let values = brute(SMALL, dice.combinations(3), value);
            // A short list takes the path that prunes hands.
            for hands in [2, 100] {
                let found = ranking(SMALL, INVENTORY, top(hands).by(by).fair(fair));
                assert_ranking(&found, &values[..hands.min(values.len())]);
            }
        }
    }
}

#[test]
fn fair_dice_fill_a_hand() {
    let found = ranking(SMALL, "Ones,4,1,1,1,1,1\n", top(10));
    assert_ranking(&found, &brute(SMALL, [vec![ONES, FAIR, FAIR]].into_iter(), turn));
    assert_eq!(found.hands[0].dice, "Ones, 2 × fair die");
}

#[test]
fn under_ordered_rules_each_arrangement_is_a_hand() {
    let rules = "dice = 3\npick = 'one'\ncombo = [\n\
        { name = 'rise', dice = 'a a+1 a+2', ordered = true, score = '50 * a' },\n\
        { name = 'pair', dice = 'a a', score = 'a' }]\n";
    let values = brute(rules, OWNED[..5].iter().copied().permutations(3), mean);
    let inventory = &INVENTORY[..INVENTORY.find("Joker").unwrap()];
    assert_ranking(&ranking(rules, inventory, top(100)), &values);
    assert_ranking(&ranking(rules, inventory, top(1)), &values[..1]);
}

#[test]
fn a_shortlist_says_so() {
    let found = ranking(SMALL, INVENTORY, top(1).fair(true).shortlist(2));
    assert_mentions(&found.method, &["A shortlist", "2 hands with the best mean throw"]);
    assert!(!found.hands[0].exhaustive);
}

#[test]
fn the_best_hand_is_ready_to_play_with() {
    let found = ranking(SMALL, INVENTORY, top(2));
    let turn = ask(hotdice::turn, &rules(SMALL, ""), TurnOptions::default().hand(found.best));
    assert_close(turn.expected_points, found.hands[0].value);
    assert!(found.hands[0].value > found.hands[1].value);
}

#[test]
fn the_command_saves_the_best_hand_and_tells_programs_its_method() {
    let sandbox = Sandbox::with_rules(SMALL);
    sandbox.write("dice.csv", INVENTORY);
    let line = "loadout house.toml --inventory dice.csv --format json";
    assert_mentions(&sandbox.run(line).success().stderr, &["which is proved", "It is not proved"]);
    let run = sandbox.run(&format!("{line} --by turn --out out")).success();
    let best = rules(&(SMALL.to_owned() + &sandbox.read("out/best-hand.toml")), "");
    assert_figures(
        ["mean", "bust", "value"].map(|key| run.json()[0][key].as_f64()),
        figures(&best),
    );
}

#[test]
fn with_a_goal_hands_are_listed_by_their_chance_to_win() {
    let wins = |loaded: &Rules| {
        race(loaded, GameOptions::default().versus(Inventory::default())).first_player_wins
    };
    // Sixes have the higher mean, from points that come after the goal.
    let inventory = "die,weights,count\nSixes,1 1 1 1 1 800,3\nAces,4 0 0 1 4 0,3\n";
    let owned =
        ["weights = [1, 1, 1, 1, 1, 800]", "weights = [4, 0, 0, 1, 4, 0]"].map(|it| [it; 3]);
    let text = &SMALL.replace("goal = 600", "goal = 200");
    let found = ranking(text, inventory, LoadoutOptions::default());
    assert_ranking(&found, &brute(text, owned.concat().into_iter().combinations(3), wins));
    assert_eq!(found.hands[0].dice, "3 × Aces");
    assert_eq!(ranking(text, inventory, top(1)).hands[0].dice, "3 × Sixes");
}

/// The best hand has a poor throw, and is more than one swap away from any that has a good one.
#[test]
fn the_default_finds_a_hand_that_a_shortlist_misses() {
    let sixes = (90..112).map(|weight| format!("Sixes {weight},10 10 10 10 10 {weight},1\n"));
    let inventory = format!("die,weights,count\nTwos,1 1000 1 1 1 1,3\n{}", sixes.format(""));
    let best = |options| ranking(SMALL, &inventory, options).hands.remove(0);
    let twos = brute(SMALL, [vec!["weights = [1, 1000, 1, 1, 1, 1]"; 3]].into_iter(), turn);
    assert_close(best(top(1)).value, twos[0]);
    assert!(best(top(1).shortlist(50)).value < twos[0] / 2.0);
}

#[test]
fn a_short_hand_is_filled_with_the_games_own_dice() {
    let own = format!("{SMALL}[[die]]\n{MIDDLE}\ncount = 3\n");
    let hand = Inventory::from_toml(&format!("[[die]]\n{ONES}"), &rules(&own, "")).unwrap();
    let found = ask(hotdice::turn, &rules(&own, ""), TurnOptions::default().hand(hand));
    let filled = brute(SMALL, [vec![ONES, MIDDLE, MIDDLE]].into_iter(), turn);
    assert_close(found.expected_points, filled[0]);
}

/// Enough hands for bounds to rule most of them out, under rules of every kind.
#[test]
fn bounds_rule_out_no_hand_that_belongs_in_the_ranking() {
    for seed in 0..24 {
        let (mut toy, random) = (Toy::with_house_rules(seed), &mut Random(seed));
        let mut die =
            || [(0, 1), (2, 5), (0, 4), (6, 9)].map(|(low, high)| random.within(low, high));
        let dice = std::iter::repeat_with(&mut die).unique().take(7).collect_vec();
        let (rules, context, is_race) = (toy.rules(), Context::default(), toy.race);
        let listed = dice.iter().map(|weights| {
            let faces = toy.names[1..]
                .iter()
                .map(|it| if it.len() > 1 { format!("'{it}'") } else { it.to_string() });
            format!("[[die]]\nfaces = ['wild', {}]\nweights = {weights:?}\n", faces.format(", "))
        });
        let inventory = Inventory::from_toml(&listed.collect::<String>(), &rules).unwrap();
        let solve = |hand| {
            toy.dice = hand;
            (turn(&toy.rules()), mean_up_to_the_goal(&toy))
        };
        let (means, to_goal) = dice.iter().copied().combinations(rules.dice()).map(solve).unzip();
        let falling = |values: Vec<f64>| values.into_iter().sorted_by(|a, b| b.total_cmp(a));
        let rank = |options| hotdice::loadout(&rules, &inventory, &options, &context).unwrap();
        assert_ranking(&rank(top(3)), &falling(means).collect_vec()[..3]);
        if !is_race {
            let leading = rank(top(10).by(RankBy::Game)).hands;
            let found = falling(leading.iter().map(|it| it.turn_to_goal.unwrap()).collect());
            found.zip_eq(falling(to_goal).take(10)).for_each(|(it, plain)| assert_close(it, plain));
        }
    }
}

/// A long list is ranked with no sieve, so its head is what the sieves must leave.
#[test]
fn sieves_drop_no_hand_that_belongs_in_the_ranking() {
    let random = &mut Random(7);
    let die = |_| format!("[[die]]\nweights = {:?}\n", [(); 6].map(|()| random.within(1, 9)));
    let listed: String = (0..21).map(die).collect();
    for (settings, by) in [("", RankBy::Turn), ("turn.hot_dice=forced game.goal=500", RankBy::Game)]
    {
        let (rules, context) = (rules("kcd", &format!("dice=4 {settings}")), Context::default());
        let inventory = Inventory::from_toml(&listed, &rules).unwrap();
        let rank = |count| {
            let hands =
                hotdice::loadout(&rules, &inventory, &top(count).by(by), &context).unwrap().hands;
            let turns = hands.iter().map(|hand| hand.turn_to_goal.unwrap_or(hand.value));
            turns.sorted_by(|a, b| b.total_cmp(a)).take(10).collect_vec()
        };
        assert_eq!(rank(10), rank(60), "{settings}");
    }
}
